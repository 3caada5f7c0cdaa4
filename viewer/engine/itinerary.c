// Tells the route that an agent has left, with the waypoints that it has yet to pass.

#include "itinerary.h"

#include "amble/query.h"
#include "host.h"
#include "world/world.h"

enum {
    MOST_WAYPOINTS = 256 // that are told
};

static void put_route_point(vec at, double height) {
    open_object(NULL);
    put_vec("at", at);
    put_number("height", height);
    close_value();
}

// On walkways, a route ends at the next waypoint. The rest goes straight from one to another.
static void put_trip(amble_world *world, amble_agent_id id, vec origin) {
    location ahead[MOST_WAYPOINTS];
    size_t count = am_trip_ahead(world, am_find_agent(world, id), ahead, COUNT_OF(ahead));
    for (size_t i = 0; i < count; i++) {
        put_route_point(vec_sub(world_from_local(world, ahead[i].at), origin),
                        mesh_height(&world->map->mesh, ahead[i]));
    }
}

void put_route(amble_world *world, amble_agent_id id, vec origin) {
    amble_query *query = NULL;
    amble_path path = {0};
    amble_query_create(world, (amble_allocator){0}, &query, NULL);
    amble_query_route(query, id, &path);
    open_list("route");
    for (size_t i = 0; i < path.count; i++) {
        put_route_point(vec_sub(path.points[i], origin), path.heights[i]);
    }
    if (path.count > 0) {
        put_trip(world, id, origin);
    }
    close_value();
    amble_query_destroy(query);
}
