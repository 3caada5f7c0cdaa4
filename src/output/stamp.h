// A stamp says which job of `amble batch` a file of results is of. It is one line: the first of a
// journal, or the only one of FILE.stamp beside a finished file.
//
//     # amble batch 5c1e0f0d8a3b7e21 {"format":2,"scenario":"hall.yaml","name":"Hall",
//         "options":["--set guard=false"],"rows":"90d4c3a1be77f018"}
//
// In format 1, which amble 0.1 wrote, the line ends after the job's fingerprint.

#ifndef AMBLE_OUTPUT_STAMP_H
#define AMBLE_OUTPUT_STAMP_H

#include "base/heap.h"
#include "scenario/problem.h"

#include <limits.h>
#include <stdio.h>

#define STAMP_SUFFIX ".stamp"

typedef enum stamp_format {
    NO_STAMP,
    STAMP_OF_0_1,
    STAMP_FORMAT, // the one that is written
} stamp_format;

typedef struct stamp {
    stamp_format format;
    uint64_t job;                // its fingerprint
    const char *scenario, *name; // the file as it was given, and what it calls itself
    ARRAY(const char *) options; // those that decide the rows, each with its value
    uint64_t rows;               // the digest of the finished file; zero in a journal
} stamp;

bool am_stamp_write(FILE *stream, const stamp *mark, problem *trouble);

// From the first line of the text. The format is NO_STAMP if that is something else.
bool am_stamp_parse(heap *memory, const char *text, stamp *mark, problem *trouble);

// From the file beside these results. The format is NO_STAMP if there is none.
bool am_stamp_read(heap *memory, const char *results, stamp *mark, problem *trouble);

// Whether a regular file has a stamp beside it, as results do, or begins with one, as a journal
// and a stamp's own file do.
bool am_belongs_to_a_batch(const char *path);

// The sum of the hashes of a text's lines. So the digest of a file is the sum of those of its
// parts, and neither the order of its rows nor the kind of its line ends counts.
uint64_t am_digest_lines(const char *text);

// Names a file that belongs beside the results, such as their stamp. Behind a link it is beside
// the file that the link leads to, so that every name of that file finds it. False, with the
// reason in errno, if there is no such place.
bool am_name_beside(const char *results, const char *suffix, char name[PATH_MAX]);

#endif
