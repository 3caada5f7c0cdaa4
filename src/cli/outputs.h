// The files that `amble run` writes: the trajectory, the report, the agents' times and the
// snapshot.

#ifndef AMBLE_CLI_OUTPUTS_H
#define AMBLE_CLI_OUTPUTS_H

#include "output/output_file.h"
#include "output/trajectory.h"
#include "report/report.h"

// A null path is a file that is not wanted.
typedef struct outputs_def {
    const char *trajectory_path, *report_path, *times_path, *snapshot_path;
    uint64_t every; // steps between the trajectory's frames
    run_request request;
} outputs_def;

// All zeros is none. A file is open while it has a stream.
typedef struct outputs {
    outputs_def def;
    const amble_scenario *scene;
    trajectory *tracks;
    output_file report, times, snapshot;
    record notes;
} outputs;

// Opens them before the run, so that a bad path costs no time. Close them even if this fails.
bool am_outputs_open(outputs *files, outputs_def def, const amble_scenario *scene,
                     const amble_run *play, problem *trouble);

// To be called at the start and after every step.
bool am_outputs_follow(outputs *files, amble_run *play, problem *trouble);

// All of a run's files are written before any is kept, so that a full disk replaces none.
bool am_outputs_write(outputs *files, amble_run *play, const amble_summary *result,
                      problem *trouble);
bool am_outputs_keep(outputs *files, problem *trouble);

// Discards what has not been kept.
void am_outputs_close(outputs *files);

#endif
