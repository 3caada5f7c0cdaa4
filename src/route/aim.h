// Aiming: the first straight leg of the taut route along a corridor.

#ifndef AMBLE_ROUTE_AIM_H
#define AMBLE_ROUTE_AIM_H

#include "route/corridor.h"
#include "route/tangent.h"

#define FREE_BERTH 2 // radii of a berth that need not be kept, as bodies find that room themselves

// How an agent takes corners. Alone, it hugs them. In a crowd it leaves room for those on its
// inside, so that the crowd uses the whole width.
typedef struct cornering {
    float berth; // metres that they need
    float share; // of the width, that is theirs if there is too little

    // Of the corner that it is going round, or will next:
    bool has_corner, on_left;
    grid_point corner;
    float extra; // metres that it keeps from it
} cornering;

typedef struct aim {
    tangent_line line;
    bool is_last; // it ends on the goal segment, not at a corner
} aim;

// Updates the lane's corner.
aim am_aim(const corridor *way, const navmesh *mesh, vec from, double radius, cornering *keeping);

#endif
