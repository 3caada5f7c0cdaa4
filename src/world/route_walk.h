// Walking along the route that an agent has left, for as far as the caller wants to see it.

#ifndef AMBLE_WORLD_ROUTE_WALK_H
#define AMBLE_WORLD_ROUTE_WALK_H

#include "amble/world.h"

// Is told of a point every quarter of a metre or less, from the agent's own to the route's last,
// and gives whether to go on.
typedef struct route_visitor {
    bool (*visit)(void *context, amble_location at);
    void *context;
} route_visitor;

// The route is that of amble_query_route; nothing is visited if there is none. It only reads the
// world. False when memory runs out.
bool am_walk_route(const amble_world *world, amble_allocator allocator, amble_agent_id id,
                   route_visitor visitor);

#endif
