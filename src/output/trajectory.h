// Trajectory files, written a frame at a time so that memory does not grow with the run.

#ifndef AMBLE_OUTPUT_TRAJECTORY_H
#define AMBLE_OUTPUT_TRAJECTORY_H

#include "scenario/scenario.h"

typedef struct trajectory trajectory;

typedef struct trajectory_def {
    const char *path; // its extension picks the format
    const scenario *scene;
    double interval;     // seconds between frames
    int64_t first_frame; // its number
} trajectory_def;

bool am_trajectory_open(trajectory_def def, trajectory **opened, problem *trouble);
bool am_trajectory_write(trajectory *out, const amble_frame *picture, problem *trouble);

// Puts all of it on the disk, after the last frame.
bool am_trajectory_finish(trajectory *out, problem *trouble);

// A trajectory ends with one of these two. Only one that is finished may be kept, and only
// that replaces an earlier file.
bool am_trajectory_keep(trajectory *out, problem *trouble);
void am_trajectory_discard(trajectory *out);

#endif
