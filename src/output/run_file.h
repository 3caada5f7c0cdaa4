// A run's snapshot as a file.

#ifndef AMBLE_OUTPUT_RUN_FILE_H
#define AMBLE_OUTPUT_RUN_FILE_H

#include "output/output_file.h"

// The file is open, and is for the caller to keep or discard.
bool am_run_file_write(output_file *file, amble_run *play, problem *trouble);

// As amble_run_restore.
bool am_run_file_read(const char *path, const amble_run_def *def, amble_run **play,
                      problem *trouble);

#endif
