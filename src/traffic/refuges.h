// The ground that a walker needs, and where somebody else can stand clear of it.

#ifndef AMBLE_TRAFFIC_REFUGES_H
#define AMBLE_TRAFFIC_REFUGES_H

#include "traffic/traffic.h"

// In radii.
#define PATH_RANGE 60.0   // of a walker's route, that is kept clear
#define PASSING_SLACK 0.5 // beside two bodies, for them to pass

// The next stretch of a walker's taut route.
typedef struct path_ahead {
    vec points[256];
    size_t count;
} path_ahead;

// Traces so many radii of it, or a little more.
void am_trace_ahead(const traffic_state *traffic, int32_t index, double radii, path_ahead *path);

// Also gives the way that the path runs there.
double am_distance_from_path(const path_ahead *path, vec point, vec *along);

// Picks a point near the agent that is clear of the walker's way, and returns the trouble of going
// there, in radii; infinite if it finds none.
double am_pick_refuge(traffic_state *traffic, int32_t index, int32_t walker, location *refuge);

#endif
