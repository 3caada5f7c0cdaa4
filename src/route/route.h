// A route, as a search gives it.

#ifndef AMBLE_ROUTE_ROUTE_H
#define AMBLE_ROUTE_ROUTE_H

#include "route/corridor.h"
#include "route/goal_segment.h"

typedef struct route {
    amble_status status;  // AMBLE_OK, AMBLE_NO_ROUTE or AMBLE_TOO_WIDE
    int32_t triangle;     // where it starts
    const int32_t *edges; // the portals to cross, the last first
    int32_t edge_count;
    const route_bend *bends; // likewise
    int32_t bend_count;
    goal_segment end;
    double length;

    // If it takes a link: the number of the end at which it stops for now, plus one; and the metres
    // that are left from there.
    int32_t link;
    double beyond;

    double cost;  // of all of it, in metres
    double tolls; // metres more for its stairs, unless they are weighed in that
    double delay; // metres that the jams and shut doors on it are worth
} route;

#endif
