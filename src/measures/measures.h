// Measures of how well a crowd moved, taken from the frames of a run. docs/explanation/methods.md
// defines them.

#ifndef AMBLE_MEASURES_MEASURES_H
#define AMBLE_MEASURES_MEASURES_H

#include "base/sort.h"
#include "scenario/scenario.h"

typedef struct measures {
    double overlap; // metre-seconds: depth, summed over pairs and time
    double detour;  // distance walked over straight distance; NaN if all end where they began
    double turning; // radians per agent
} measures;

typedef struct meter {
    heap memory;
    struct track *tracks; // one per agent
    size_t track_count;
    ARRAY(keyed) cells;
    double time; // of the last frame
    double overlap;
} meter;

// For agents numbered from 1 to `agents`. Whether or not it succeeds, the meter is to be destroyed.
bool am_meter_create(meter *gauge, size_t agents, problem *trouble);
void am_meter_destroy(meter *gauge);

// Between two that were created for as many agents. The second gives the bytes that it copies.
void am_meter_copy(meter *to, const meter *from);
size_t am_meter_size(const meter *gauge);

// Takes every frame of a run in turn, from the first.
bool am_meter_take(meter *gauge, const amble_frame *picture, problem *trouble);

measures am_meter_read(const meter *gauge);

// Whether somebody who did not finish had got no further for AMBLE_STALL_TIME.
bool am_ended_in_jam(const amble_summary *result);

#endif
