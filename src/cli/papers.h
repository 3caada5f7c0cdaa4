// The files that `amble run` writes once the run is over: the report, the agents' times and the
// snapshot.

#ifndef AMBLE_CLI_PAPERS_H
#define AMBLE_CLI_PAPERS_H

#include "output/output_file.h"
#include "report/report.h"

// All zeros is none. A file is open while it has a stream.
typedef struct papers {
    const scenario *scene;
    run_request asked;
    output_file report, times, snapshot;
    record notes;
} papers;

// A null path is a file that is not wanted.
typedef struct papers_def {
    const char *report_path, *times_path, *snapshot_path;
    const scenario *scene;
    const amble_map *map;
    const run *play;
    run_request asked;
} papers_def;

// Opens them before the run, so that a bad path costs no time. Close them even if this fails.
bool am_papers_open(papers *files, papers_def def, problem *trouble);

// To be called at the start and after every step.
bool am_papers_follow(papers *files, run *play, problem *trouble);

// All of a run's files are written before any is kept, so that a full disk replaces none.
bool am_papers_write(papers *files, run *play, const outcome *result, problem *trouble);
bool am_papers_keep(papers *files, problem *trouble);

// Discards what has not been kept.
void am_papers_close(papers *files);

#endif
