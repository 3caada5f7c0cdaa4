// Moving the end of a corridor, for a target that has moved a little.

#ifndef AMBLE_ROUTE_RETARGET_H
#define AMBLE_ROUTE_RETARGET_H

#include "route/corridor.h"
#include "route/network.h"

// The corridor ends at a point, and a disc of this radius fits at the new one. False, having
// changed nothing, if a wall, a shut door or too narrow a gap lies between the two, or if the
// corridor has no room for more portals.
bool am_corridor_retarget(corridor *way, const network *ways, location end, double radius);

#endif
