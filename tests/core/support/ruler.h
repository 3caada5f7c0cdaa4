// Plain geometry, apart from the library's own, by which tests judge it.

#ifndef AMBLE_TESTS_RULER_H
#define AMBLE_TESTS_RULER_H

#include "amble/amble.h"

// Agents stand on a grid this fine, in metres.
#define POSITION_GRID 0x1p-16

double point_distance(amble_point a, amble_point b);
double wall_distance(amble_point point, amble_line wall);

// Whether the line from `a` to `b` passes through the wall, and does not merely touch it.
bool crosses_wall(amble_point a, amble_point b, amble_line wall);

// The space between two bodies; negative if they overlap.
double body_gap(const amble_pose *a, const amble_pose *b);

// The spacing of the agents as they stand, from every pair.
amble_spacing spacing_of(amble_poses poses);

#endif
