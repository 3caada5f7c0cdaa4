// Crossings: the flow that some times of passing amount to, and the way on through an exit.

#ifndef AMBLE_SURVEY_CROSSINGS_H
#define AMBLE_SURVEY_CROSSINGS_H

#include "amble/map.h"
#include "base/maths.h"

// In agents per second, as amble_line_figures has them. The times are in order.
double am_flow(const double *times, size_t count);
double am_busy_flow(const double *times, size_t count);

// 1 if the move crosses the line to its left, -1 if to its right, and otherwise 0. A move that ends
// on the line has not crossed it yet, and one that starts there and leaves has.
int am_side_crossed_to(amble_line line, vec from, vec to);

// Until a body is, a crossing that it undoes was only a sway, or a push.
static inline bool am_is_clear_of(amble_line line, vec centre, double radius) {
    return distance_to_segment(centre, line.from, line.to) >= radius;
}

// Of these shapes, the one that the point is in or nearest to; null if there are none.
const amble_shape *am_nearest_exit(amble_shapes shapes, amble_location at);

// Where somebody who has just come from `before` to `at`, in or beside an exit, would get to by
// walking straight through it.
vec am_beyond_exit(const amble_shape *exit, vec before, vec at);

// Whether the line lies on or in the exit, and reaches as far across it as somebody who leaves at
// this point. That counts too, as an exit on open floor may be entered from the side.
bool am_leaves_over(const amble_shape *exit, amble_line line, vec at);

// Whether the one goes on from an end of the other.
bool am_lines_adjoin(amble_line a, amble_line b);

#endif
