// Opens, fills and keeps the files that sum a run up.

#include "cli/outputs.h"

#include "cli/terminal.h"
#include "output/run_file.h"
#include "output/timesheets.h"

static bool open_snapshot(outputs *files, outputs_def def, problem *trouble) {
    am_defer_interrupts();
    return am_run_can_be_saved(def.play, trouble) &&
           am_output_open(&files->snapshot, def.snapshot_path, trouble);
}

bool am_outputs_open(outputs *files, outputs_def def, problem *trouble) {
    files->scene = def.scene;
    files->asked = def.asked;
    if (def.snapshot_path && !open_snapshot(files, def, trouble)) {
        return false;
    }
    if (!def.report_path && !def.times_path) {
        return true;
    }
    if (def.scene->stepper == STEPPER_STUDY) {
        return REFUSE(trouble, def.scene->stepper_source,
                      "the study's stepper keeps no times for --report or --times; add `--set "
                      "stepper=world`");
    }
    am_defer_interrupts();
    return (!def.times_path || am_output_open(&files->times, def.times_path, trouble)) &&
           (!def.report_path || (am_output_open(&files->report, def.report_path, trouble) &&
                                 am_record_create(&files->notes, def.scene, def.map,
                                                  am_run_progress(def.play).agents, trouble)));
}

bool am_outputs_follow(outputs *files, run *play, problem *trouble) {
    return !files->report.stream || am_record_take(&files->notes, play, trouble);
}

static bool keep(output_file *file, problem *trouble) {
    bool kept = !file->stream || am_output_keep(file, trouble);
    file->stream = NULL;
    return kept;
}

static bool flush(const output_file *file, problem *trouble) {
    return !file->stream || am_output_flush(file, trouble);
}

bool am_outputs_write(outputs *files, run *play, const outcome *result, problem *trouble) {
    if (files->times.stream) {
        am_timesheets_write(files->times.stream, files->scene, play);
    }
    return (!files->report.stream || am_report_write(files->report.stream, &files->notes, play,
                                                     result, files->asked, trouble)) &&
           (!files->snapshot.stream || am_run_file_write(&files->snapshot, play, trouble)) &&
           flush(&files->snapshot, trouble) && flush(&files->times, trouble) &&
           flush(&files->report, trouble);
}

bool am_outputs_keep(outputs *files, problem *trouble) {
    return keep(&files->snapshot, trouble) && keep(&files->times, trouble) &&
           keep(&files->report, trouble);
}

void am_outputs_close(outputs *files) {
    if (files->report.stream) {
        am_output_discard(&files->report);
    }
    if (files->times.stream) {
        am_output_discard(&files->times);
    }
    if (files->snapshot.stream) {
        am_output_discard(&files->snapshot);
    }
    am_record_destroy(&files->notes);
}
