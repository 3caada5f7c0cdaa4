// Tells the route that an agent has left, with the waypoints that it has yet to pass.

#include "itinerary.h"

#include "amble/query.h"
#include "amble/walkway.h"
#include "host.h"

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
static void put_trip(amble_world *world, const amble_map *map, amble_agent_id id, vec origin) {
    amble_location ahead[MOST_WAYPOINTS];
    size_t count = 0;
    amble_agent_waypoints(world, id, ahead, MOST_WAYPOINTS, &count);
    for (size_t i = 0; i < count; i++) {
        put_route_point(vec_sub(ahead[i].point, origin), amble_map_height(map, ahead[i]));
    }
}

void put_route(amble_world *world, const amble_map *map, amble_agent_id id, vec origin) {
    amble_query *query = NULL;
    amble_path path = {0};
    amble_query_create(world, (amble_allocator){0}, &query, NULL);
    amble_query_route(query, id, &path);
    open_list("route");
    for (size_t i = 0; i < path.count; i++) {
        put_route_point(vec_sub(path.points[i], origin), path.heights[i]);
    }
    if (path.count > 0) {
        put_trip(world, map, id, origin);
    }
    close_value();
    amble_query_destroy(query);
}
