// The files that `amble run` writes once the run is over: the report, the agents' times and the
// snapshot.

#ifndef AMBLE_CLI_OUTPUTS_H
#define AMBLE_CLI_OUTPUTS_H

#include "output/output_file.h"
#include "report/report.h"

// All zeros is none. A file is open while it has a stream.
typedef struct outputs {
    const scenario *scene;
    run_request asked;
    output_file report, times, snapshot;
    record notes;
} outputs;

// A null path is a file that is not wanted.
typedef struct outputs_def {
    const char *report_path, *times_path, *snapshot_path;
    const scenario *scene;
    const amble_map *map;
    const run *play;
    run_request asked;
} outputs_def;

// Opens them before the run, so that a bad path costs no time. Close them even if this fails.
bool am_outputs_open(outputs *files, outputs_def def, problem *trouble);

// To be called at the start and after every step.
bool am_outputs_follow(outputs *files, run *play, problem *trouble);

// All of a run's files are written before any is kept, so that a full disk replaces none.
bool am_outputs_write(outputs *files, run *play, const outcome *result, problem *trouble);
bool am_outputs_keep(outputs *files, problem *trouble);

// Discards what has not been kept.
void am_outputs_close(outputs *files);

#endif
