// The shortest way for a disc among walls, by brute force.

#ifndef AMBLE_TESTS_VISIBILITY_GRAPH_H
#define AMBLE_TESTS_VISIBILITY_GRAPH_H

#include "amble/amble.h"

// The exact length of the shortest path that keeps `radius` from every wall; infinite if there is
// none. Walls may face either way, and may cross.
double shortest_disc_path(const amble_line *walls, size_t wall_count, amble_point from,
                          amble_point to, double radius);

// The least distance between two segments.
double segment_distance(amble_line a, amble_line b);

#endif
