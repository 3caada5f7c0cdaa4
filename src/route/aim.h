// Aiming: the first straight leg of the taut route along a corridor.

#ifndef AMBLE_ROUTE_AIM_H
#define AMBLE_ROUTE_AIM_H

#include "route/corridor.h"
#include "route/tangent.h"

// How an agent takes corners. Alone, it hugs them. In a crowd it keeps to its own part of the way,
// so that the crowd uses the whole width.
typedef struct cornering {
    float share; // from 0 to 1: how much of its present distance from the inside it keeps

    // Of the corner that it is going round, if any:
    float extra; // metres
    bool on_left;
    grid_point corner;
} cornering;

typedef struct aim {
    tangent_line line;
    bool is_last; // it ends on the goal segment, not at a corner
} aim;

// Updates the lane's corner.
aim am_aim(const corridor *way, const navmesh *mesh, vec from, double radius, cornering *keeping);

#endif
