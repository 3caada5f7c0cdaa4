// What a query keeps: memory of its own, so that it never writes to its world.

#ifndef AMBLE_WORLD_QUERY_H
#define AMBLE_WORLD_QUERY_H

#include "amble/query.h"
#include "world/world.h"

struct amble_query {
    heap memory;
    amble_error error;
    const amble_world *world;

    // For paths:
    router finder;
    point_list path;
    ARRAY(double) heights;

    // For agents near a point:
    disc_index bodies;
    uint64_t revision; // of the world, when they were indexed
    ARRAY(keyed) ranking;
    ARRAY(amble_pose) poses;
};

#endif
