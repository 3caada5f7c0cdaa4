// Opens, fills and keeps the files of a run.

#include "cli/outputs.h"

#include "cli/terminal.h"
#include "output/run_file.h"
#include "output/timesheets.h"

static bool open_snapshot(outputs *files, const amble_run *play, problem *trouble) {
    am_defer_interrupts();
    return am_run_can_be_saved(play, trouble) &&
           am_output_open(&files->snapshot, files->def.snapshot_path, trouble);
}

static bool open_timed(outputs *files, const amble_run *play, problem *trouble) {
    outputs_def def = files->def;
    if (!def.report_path && !def.times_path) {
        return true;
    }
    if (files->scene->stepper == STEPPER_STUDY) {
        return REFUSE(trouble, files->scene->stepper_source,
                      "the study's stepper keeps no times for --report or --times; add `--set "
                      "stepper=world`");
    }
    am_defer_interrupts();
    return (!def.times_path || am_output_open(&files->times, def.times_path, trouble)) &&
           (!def.report_path || (am_output_open(&files->report, def.report_path, trouble) &&
                                 am_record_create(&files->notes, files->scene,
                                                  amble_run_progress(play).agents, trouble)));
}

static bool open_trajectory(outputs *files, const amble_run *play, problem *trouble) {
    am_defer_interrupts();
    int64_t every = (int64_t)files->def.every;
    trajectory_def def = {files->def.trajectory_path, files->scene,
                          files->scene->step * (double)every,
                          (amble_run_progress(play).steps + every - 1) / every};
    return am_trajectory_open(def, &files->tracks, trouble);
}

bool am_outputs_open(outputs *files, outputs_def def, const amble_scenario *scene,
                     const amble_run *play, problem *trouble) {
    *files = (outputs){.def = def, .scene = scene};
    return (!def.snapshot_path || open_snapshot(files, play, trouble)) &&
           open_timed(files, play, trouble) &&
           (!def.trajectory_path || open_trajectory(files, play, trouble));
}

static bool write_frame(outputs *files, amble_run *play, problem *trouble) {
    amble_frame picture;
    return amble_run_frame(play, &picture, trouble) == AMBLE_OK &&
           am_trajectory_write(files->tracks, &picture, trouble);
}

bool am_outputs_follow(outputs *files, amble_run *play, problem *trouble) {
    bool frame_is_due = files->tracks && amble_run_progress(play).steps % files->def.every == 0;
    return (!frame_is_due || write_frame(files, play, trouble)) &&
           (!files->report.stream || am_record_take(&files->notes, play, trouble));
}

static bool keep(output_file *file, problem *trouble) {
    bool kept = !file->stream || am_output_keep(file, trouble);
    file->stream = NULL;
    return kept;
}

static bool flush(const output_file *file, problem *trouble) {
    return !file->stream || am_output_flush(file, trouble);
}

bool am_outputs_write(outputs *files, amble_run *play, const amble_summary *result,
                      problem *trouble) {
    if (files->times.stream) {
        am_timesheets_write(files->times.stream, files->scene, play);
    }
    return (!files->report.stream || am_report_write(files->report.stream, &files->notes, play,
                                                     result, files->def.request, trouble)) &&
           (!files->snapshot.stream || am_run_file_write(&files->snapshot, play, trouble)) &&
           flush(&files->snapshot, trouble) && flush(&files->times, trouble) &&
           flush(&files->report, trouble) &&
           (!files->tracks || am_trajectory_finish(files->tracks, trouble));
}

bool am_outputs_keep(outputs *files, problem *trouble) {
    trajectory *tracks = files->tracks;
    files->tracks = NULL;
    return (!tracks || am_trajectory_keep(tracks, trouble)) && keep(&files->snapshot, trouble) &&
           keep(&files->times, trouble) && keep(&files->report, trouble);
}

void am_outputs_close(outputs *files) {
    if (files->tracks) {
        am_trajectory_discard(files->tracks);
    }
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
