// An output file that appears whole or not at all: it is written as a draft and then renamed, so a
// failure never destroys what was there before.

#ifndef AMBLE_OUTPUT_OUTPUT_FILE_H
#define AMBLE_OUTPUT_OUTPUT_FILE_H

#include "scenario/problem.h"

#include <limits.h>
#include <stdio.h>

// What an output's name leads to.
typedef struct output_target {
    char path[PATH_MAX]; // absolute, with links followed, even to a file that does not exist yet
    int descriptor;      // the one that /dev/stdout, /dev/fd/3 and their like stand for, or else -1
    bool direct;         // a descriptor, a pipe or a device is written to, and never replaced
} output_target;

typedef struct output_file {
    const char *name; // as the user gave it
    output_target target;
    char draft[PATH_MAX]; // a direct target has none
    FILE *stream;
} output_file;

// False, with the reason in errno, if the name leads to no folder.
bool am_output_locate(const char *name, output_target *target);

bool am_output_open(output_file *file, const char *name, problem *trouble);

// False, with the reason, if a write to the stream has failed.
bool am_output_check(const output_file *file, problem *trouble);

// Puts all that has been written on the disk, so that keeping it cannot fail for want of room.
bool am_output_flush(const output_file *file, problem *trouble);

// An open file ends with one of these two. If keeping it fails, it has been discarded.
bool am_output_keep(output_file *file, problem *trouble);
void am_output_discard(output_file *file);

#endif
