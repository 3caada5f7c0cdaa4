// Reading a whole file of text.

#ifndef AMBLE_TEXT_TEXT_FILE_H
#define AMBLE_TEXT_TEXT_FILE_H

#include "base/heap.h"
#include "scenario/problem.h"

enum {
    MAX_FILE_MEGABYTES = 32
};

typedef struct text_file {
    const char *path;
    char *bytes; // with a zero after the last
    size_t size;
} text_file;

// `wanted_by` is blamed if the file cannot be read.
bool am_text_file_read(heap *memory, const char *path, source wanted_by, text_file *file,
                       problem *trouble);

// The line and column of a byte.
source am_text_file_locate(const text_file *file, size_t offset);

#endif
