// Picks a trajectory's format, and sees its file through from draft to name.

#include "output/trajectory_format.h"
#include "text/file_names.h"

static const trajectory_format *format_of(const char *path) {
    static const struct {
        const char *extension;
        const trajectory_format *format;
    } FORMATS[] = {
        {".csv", &am_csv_format},
        {".txt", &am_juelich_format},
        {".sqlite", &am_sqlite_format},
    };
    for (size_t i = 0; i < COUNT_OF(FORMATS); i++) {
        if (am_has_extension(path, FORMATS[i].extension)) {
            return FORMATS[i].format;
        }
    }
    return NULL;
}

bool am_trajectory_open(trajectory_def def, trajectory **opened, problem *trouble) {
    const trajectory_format *format = format_of(def.path);
    if (!format) {
        return REFUSE(trouble, (source){.name = "amble"},
                      "cannot tell the format of '%s'; end its name in .csv, .txt or .sqlite",
                      def.path);
    }

    heap memory = am_heap_create((amble_allocator){0});
    trajectory *out = HEAP_NEW(&memory, trajectory, 1);
    if (!out) {
        return NO_MEMORY(trouble);
    }
    *out = (trajectory){
        .memory = memory, .def = def, .format = format, .frame_number = def.first_frame};
    if (!am_output_open(&out->file, def.path, trouble)) {
        am_heap_destroy(&out->memory);
        return false;
    }
    if (!format->begin(out, trouble)) {
        am_trajectory_discard(out);
        return false;
    }
    *opened = out;
    return true;
}

bool am_trajectory_write(trajectory *out, const amble_frame *picture, problem *trouble) {
    bool written = out->format->write(out, picture, trouble);
    out->frame_number++;
    return written;
}

static void release_format(trajectory *out) {
    if (out->format->release) {
        out->format->release(out);
    }
}

bool am_trajectory_finish(trajectory *out, problem *trouble) {
    return (!out->format->end || out->format->end(out, trouble)) &&
           am_output_flush(&out->file, trouble);
}

bool am_trajectory_keep(trajectory *out, problem *trouble) {
    release_format(out);
    bool kept = am_output_keep(&out->file, trouble) &&
                (!out->format->tidy || out->format->tidy(out, trouble));
    am_heap_destroy(&out->memory);
    return kept;
}

void am_trajectory_discard(trajectory *out) {
    release_format(out);
    am_output_discard(&out->file);
    am_heap_destroy(&out->memory);
}
