// A whole route as a line of points, for callers who want to see it.

#ifndef AMBLE_ROUTE_PATH_H
#define AMBLE_ROUTE_PATH_H

#include "route/corridor.h"
#include "route/router.h"

typedef ARRAY(vec) point_list;

// Makes the corridor that of a route. False when memory runs out.
bool am_corridor_adopt(corridor_store *store, corridor *way, const navmesh *mesh,
                       const route *found);

// Replaces the list with the points of the taut route from `from`. False when memory runs out.
bool am_trace_route(heap *memory, const navmesh *mesh, const route *found, vec from, double radius,
                    point_list *points);

#endif
