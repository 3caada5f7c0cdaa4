// Writing a command's one output file, so that a failure or Ctrl-C leaves an earlier one as it was.

#ifndef AMBLE_CLI_SAVING_H
#define AMBLE_CLI_SAVING_H

#include "scenario/problem.h"

#include <stdio.h>

// It need not check its writes.
typedef bool file_writer(FILE *stream, const void *contents, problem *trouble);

// After an interrupt, this removes its draft and ends the program.
bool am_save_file(const char *path, file_writer *write, const void *contents, problem *trouble);

#endif
