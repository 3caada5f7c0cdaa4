// A run's snapshot as a file.

#ifndef AMBLE_OUTPUT_RUN_FILE_H
#define AMBLE_OUTPUT_RUN_FILE_H

#include "output/output_file.h"
#include "run/run.h"

// The file is open, and is for the caller to keep or discard.
bool am_run_file_write(output_file *file, run *play, problem *trouble);

// As am_run_restore.
bool am_run_file_read(const char *path, run *play, problem *trouble);

#endif
