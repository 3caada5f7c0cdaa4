// The path that a body of some radius would take, for a caller who only wants to see it.

#include "base/error.h"
#include "route/free_point.h"
#include "world/query.h"

typedef struct path_search {
    amble_query *query;
    amble_status status;
} path_search;

// Follows the traced line over the floor, and adds a point wherever it steps on or off a stair.
static bool drape(amble_query *query, const navmesh *mesh, int32_t triangle) {
    const vec *corners = query->traced.items;
    grid_point from = grid_snap(corners[0]);
    clear_path(query);
    for (size_t i = 0; i < query->traced.count; i++) {
        grid_point to = grid_snap(corners[i]);
        int32_t edge;
        while (has_stairs(mesh) && (edge = exit_edge(mesh, triangle, from, to)) != NOWHERE &&
               mesh->twins[edge] != NOWHERE) {
            int32_t on = mesh->surface_of[triangle];
            triangle = edge_triangle(mesh->twins[edge]);
            if (mesh->surface_of[triangle] != on &&
                !add_to_path(query, grid_metres(exit_point(mesh, edge, from, to)), on)) {
                return false;
            }
        }
        if (!add_to_path(query, corners[i], mesh->surface_of[triangle])) {
            return false;
        }
        from = to;
    }
    return true;
}

static bool receive_path(void *context, const route_request *request, const route *found) {
    path_search *search = context;
    amble_query *query = search->query;
    const navmesh *mesh = nav_plain_mesh(query->nav);
    search->status = found->status;
    return found->status != AMBLE_OK ||
           (am_trace_route(&query->memory, mesh, found, grid_metres(request->from.at),
                           route_radius(request->radius), &query->traced) &&
            drape(query, mesh, found->triangle));
}

// A start where the body does not fit is refused as a route from there would be.
static amble_status find_path(amble_query *query, location from, location to, double radius) {
    const network *ways = &query->nav->ways[NETWORK_PLAIN];
    const navmesh *mesh = ways->mesh;
    route_request request = {0, from, (float)radius, {NULL, to, 0}, 0};
    fitting disc = {
        .mesh = mesh, .radius = route_radius(radius), .leeway = radius + AMBLE_POINT_LEEWAY};
    location start;
    bool fits = am_nearest_free_point(&disc, request.from, &start);
    if (!fits && am_mesh_locate_on(mesh, request.from) == NOWHERE) {
        return AMBLE_NO_ROUTE;
    }
    request.from = fits ? start : request.from;

    path_search search = {query, AMBLE_OK};
    query->finder.requests.count = 0;
    if (!ARRAY_PUSH(&query->memory, query->finder.requests, request) ||
        !am_router_run(&query->finder, ways, false, receive_path, &search)) {
        return AMBLE_OUT_OF_MEMORY;
    }
    return search.status == AMBLE_OK && !fits ? AMBLE_TOO_WIDE : search.status;
}

amble_status amble_query_path(amble_query *query, amble_location from, amble_location to,
                              double radius, amble_path *path) {
    if (!query) {
        return AMBLE_BAD_INPUT;
    }
    if (!path || !within(radius, AMBLE_MIN_RADIUS, AMBLE_MAX_RADIUS)) {
        return FAIL(&query->error, AMBLE_BAD_INPUT,
                    "a path needs a radius from %g to %g m, and `path` to fill in",
                    AMBLE_MIN_RADIUS, AMBLE_MAX_RADIUS);
    }
    if (am_check_location(query->nav, from, "the start", &query->error) != AMBLE_OK ||
        am_check_location(query->nav, to, "the end", &query->error) != AMBLE_OK) {
        return AMBLE_BAD_INPUT;
    }

    amble_status status =
        find_path(query, nav_snap(query->nav, from), nav_snap(query->nav, to), radius);
    if (status == AMBLE_OUT_OF_MEMORY) {
        return OUT_OF_MEMORY(&query->error);
    }
    if (status != AMBLE_OK) {
        return FAIL(&query->error, status, "there is no route%s",
                    status == AMBLE_TOO_WIDE ? " wide enough for this body" : "");
    }
    *path = lend_path(query);
    return AMBLE_OK;
}
