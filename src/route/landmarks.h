// Landmarks: a few far-flung points, with the walking distance from each to every vertex. Two
// points are at least as far apart as their distances from any landmark differ (Goldberg and
// Harrelson 2005), which in a network of streets says far more than a straight line does.
//
// The distances are for a point on the map's own mesh. A body's size, an obstacle and a delay only
// make routes longer, so the bound holds for every body and every carved copy.

#ifndef AMBLE_ROUTE_LANDMARKS_H
#define AMBLE_ROUTE_LANDMARKS_H

#include "map/mesh.h"

// For each landmark, a range that holds the distances of some points from it.
typedef struct bearings {
    float low[LANDMARKS], high[LANDMARKS];
} bearings;

// Those of no point at all.
bearings am_no_bearings(void);

// Widens the bearings to take in a point of a triangle.
void am_take_bearings(const navmesh *mesh, int32_t triangle, vec point, bearings *sighted);

// No way from a portal to any of the sighted points is shorter. Zero if there are no landmarks.
double am_distance_at_least(const navmesh *mesh, int32_t edge, const bearings *sighted);

#endif
