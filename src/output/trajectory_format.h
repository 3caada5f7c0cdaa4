// What each format of trajectory file provides.

#ifndef AMBLE_OUTPUT_TRAJECTORY_FORMAT_H
#define AMBLE_OUTPUT_TRAJECTORY_FORMAT_H

#include "output/output_file.h"
#include "output/trajectory.h"

typedef struct trajectory_format {
    bool (*begin)(trajectory *out, problem *trouble);
    bool (*write)(trajectory *out, const amble_frame *picture, problem *trouble);
    bool (*end)(trajectory *out, problem *trouble);        // may be null
    void (*release)(trajectory *out);                      // likewise; called whatever has failed
    bool (*tidy)(const trajectory *out, problem *trouble); // likewise; once the file has its name
} trajectory_format;

struct trajectory {
    heap memory;
    trajectory_def def;
    const trajectory_format *format;
    output_file file;
    int64_t frame_number; // of the frame that is being written
    void *state;          // the format's own
};

extern const trajectory_format am_csv_format, am_juelich_format, am_sqlite_format;

#endif
