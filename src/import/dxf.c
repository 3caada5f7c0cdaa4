// Runs the reader of DXF, and takes in the lines of JSON that it prints.

#include "import/dxf.h"

#include "drawing/python.h"

#include <cJSON.h>
#include <string.h>

enum {
    UNIT_CODES = 25, // that DXF defines
    TAIL_SIZE = 64   // bytes, within which a whole drawing has its EOF
};

static const char PURPOSE[] = "reading DXF";

bool am_dxf_units(const dxf_summary *summary, source where, const unit **stated, problem *trouble) {
    static const unit YARDS = {"yards", 0.9144};
    static const unit DECIMETRES = {"decimetres", 0.1};
    static const unit SURVEY_FEET = {"US survey feet", 1200.0 / 3937};
    static const unit *const BY_CODE[UNIT_CODES] = {
        [1] = &am_inches, [2] = &am_feet, [4] = &am_millimetres, [5] = &am_centimetres,
        [6] = &am_metres, [10] = &YARDS,  [14] = &DECIMETRES,    [21] = &SURVEY_FEET};
    int code = summary->units_code;
    *stated = code >= 0 && code < UNIT_CODES ? BY_CODE[code] : NULL;
    return code == 0 || *stated ||
           REFUSE(trouble, where,
                  "amble does not know the units with the code %d in $INSUNITS; give --units",
                  code);
}

static const char *text_at(const cJSON *object, const char *key) {
    return cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
}

static int count_at(const cJSON *object, const char *key) {
    const cJSON *value = cJSON_GetObjectItem(object, key);
    return value ? value->valueint : 0;
}

static bool read_figure(const cJSON *figure, feature_set *set, problem *trouble) {
    const char *stroke = text_at(figure, "stroke");
    size_t first = set->all.count;
    bool read = am_features_from_json(set, figure, trouble);
    const cJSON *height = cJSON_GetObjectItem(figure, "height");
    for (size_t i = first; i < set->all.count; i++) {
        feature *one = &set->all.items[i];
        one->has_height = cJSON_IsNumber(height);
        one->height = one->has_height ? cJSON_GetNumberValue(height) : 0;
        if (stroke) {
            one->stroke =
                strcmp(stroke, "closed") == 0 ? STROKE_OF_CLOSED_LINE : STROKE_OF_OPEN_LINE;
        }
    }
    return read;
}

static bool read_summary(const cJSON *object, feature_set *set, dxf_summary *summary,
                         problem *trouble) {
    summary->units_code = count_at(object, "units");
    summary->hidden = (size_t)count_at(object, "hidden");
    const cJSON *item;
    cJSON_ArrayForEach(item, cJSON_GetObjectItem(object, "omitted")) {
        omission missed = {.count = (size_t)count_at(item, "count")};
        if (!am_features_keep_text(set, text_at(item, "layer"), &missed.layer, trouble) ||
            !am_features_keep_text(set, text_at(item, "what"), &missed.what, trouble) ||
            !am_features_keep_text(set, text_at(item, "why"), &missed.why, trouble) ||
            !(ARRAY_PUSH(set->memory, summary->omitted, missed) || NO_MEMORY(trouble))) {
            return false;
        }
        if (!missed.layer || !missed.what || !missed.why) {
            return am_python_refuse_output(PURPOSE, trouble);
        }
    }
    return true;
}

static bool read_lines(char *lines, feature_set *set, dxf_summary *summary, problem *trouble) {
    bool read = true;
    for (char *end; read && (end = strchr(lines, '\n')); lines = end + 1) {
        cJSON *object = cJSON_ParseWithLength(lines, (size_t)(end - lines));
        read = !object
                   ? REFUSE(trouble, set->where, "a number or a name in this drawing is damaged")
               : end[1] ? read_figure(object, set, trouble)
                        : read_summary(object, set, summary, trouble);
        cJSON_Delete(object);
    }
    return read;
}

bool am_dxf_read(const text_file *file, feature_set *set, dxf_summary *summary, problem *trouble) {
    set->where = (source){file->path, 1, 1};
    size_t tail = file->size < TAIL_SIZE ? file->size : TAIL_SIZE;
    if (!memmem(file->bytes + file->size - tail, tail, "EOF", 3)) {
        return REFUSE(trouble, am_text_file_locate(file, file->size),
                      "this drawing is cut short, as it does not end in EOF; save it again");
    }

    python_job job = {"dxf", PURPOSE, am_skip_byte_order_mark(file->bytes), set->where, NULL};
    char *lines = NULL;
    bool read = am_python_run(set->memory, job, &lines, trouble) &&
                read_lines(lines, set, summary, trouble);
    am_heap_release(set->memory, lines);
    return read;
}
