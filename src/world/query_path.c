// The path that a body of some radius would take, for a caller who only wants to see it.

#include "base/error.h"
#include "route/free_point.h"
#include "world/query.h"

typedef struct path_search {
    amble_query *query;
    route found; // but for its lists
} path_search;

static bool add_on_edge(amble_query *query, const navmesh *mesh, int32_t edge, grid_point from,
                        grid_point to) {
    return add_to_path(query, grid_metres(exit_point(mesh, edge, from, to)),
                       mesh->surface_of[edge_triangle(edge)]);
}

// On a level, a straight stretch has a point every so often, so that its heights follow the ground.
static int pieces_of(const navmesh *mesh, vec from, vec to) {
    const double interval = 0.5; // metres
    return mesh->terrain ? 1 + (int)(vec_distance(from, to) / interval) : 1;
}

// Drops the last point but one if it is in line with its neighbours, in height too.
static void drop_if_even(amble_query *query) {
    const double tolerance = 0.002; // metres
    size_t last = query->points.count - 1;
    vec *points = query->points.items;
    double *heights = query->heights.items;
    double share = vec_distance(points[last - 2], points[last - 1]) /
                   vec_distance(points[last - 2], points[last]);
    if (fabs(heights[last - 2] + share * (heights[last] - heights[last - 2]) - heights[last - 1]) <
            tolerance &&
        query->marks.items[last - 1].floor == query->marks.items[last].floor) {
        points[last - 1] = points[last];
        heights[last - 1] = heights[last];
        query->points.count = query->heights.count = query->marks.count = last;
    }
}

// Follows a line over the floor, and adds a point wherever it steps on or off a stair.
static bool go_over(amble_query *query, const navmesh *mesh, int32_t *triangle, grid_point from,
                    vec end) {
    grid_point to = grid_snap(end);
    for (int32_t edge; has_seams(mesh) &&
                       (edge = exit_edge(mesh, *triangle, from, to)) != NOWHERE &&
                       mesh->twins[edge] != NOWHERE;) {
        int32_t on = mesh->surface_of[*triangle];
        *triangle = edge_triangle(mesh->twins[edge]);
        if (!mesh->terrain && mesh->surface_of[*triangle] != on &&
            !add_on_edge(query, mesh, edge, from, to)) {
            return false;
        }
    }
    return add_to_path(query, end, mesh->surface_of[*triangle]);
}

// Adds the traced line to the path.
static bool drape(amble_query *query, const navmesh *mesh, int32_t triangle) {
    const vec *corners = query->traced.items;
    grid_point from = grid_snap(corners[0]);
    bool added = go_over(query, mesh, &triangle, from, corners[0]);
    for (size_t i = 1; i < query->traced.count; i++) {
        int pieces = pieces_of(mesh, corners[i - 1], corners[i]);
        for (int k = 1; added && k <= pieces; k++) {
            vec end = k == pieces ? corners[i]
                                  : vec_along(corners[i - 1], vec_sub(corners[i], corners[i - 1]),
                                              (double)k / pieces);
            added = go_over(query, mesh, &triangle, from, end);
            from = grid_snap(end);
            if (added && k > 1) {
                drop_if_even(query);
            }
        }
    }
    return added;
}

static bool receive_path(void *context, const route_request *request, const route *found) {
    path_search *search = context;
    amble_query *query = search->query;
    const navmesh *mesh = nav_mesh(query->nav);
    search->found = *found;
    return found->status != AMBLE_OK ||
           (am_trace_route(&query->memory, mesh, found, grid_metres(request->from.at),
                           route_radius(request->radius), &query->traced) &&
            drape(query, mesh, found->triangle));
}

// Adds the way to the goal, or to the next link. A start where the body does not fit is refused as
// a route from there would be.
static amble_status add_leg(amble_query *query, route_request request, route *found) {
    amble_status start = am_fit_start(nav_mesh(query->nav), &request);
    if (start == AMBLE_NO_ROUTE) {
        return start;
    }
    path_search search = {.query = query};
    query->finder.requests.count = 0;
    if (!ARRAY_PUSH(&query->memory, query->finder.requests, request) ||
        !am_router_run(&query->finder, &query->nav->ways, false, receive_path, &search)) {
        return AMBLE_OUT_OF_MEMORY;
    }
    *found = search.found;
    return found->status == AMBLE_OK ? start : found->status;
}

// As an agent does, it looks again after each link. None is worth taking twice.
static amble_status find_path(amble_query *query, route_request request, amble_path *path) {
    const link_list *links = &query->nav->links;
    route found;
    clear_path(query);
    amble_status status = add_leg(query, request, &found);
    route whole = status == AMBLE_OK ? found : (route){0};
    for (size_t taken = 0; status == AMBLE_OK && found.link != 0; taken++) {
        query->marks.items[query->marks.count - 1].link.number = (uint32_t)(found.link + 1) / 2;
        request.from = link_end(links, (found.link - 1) ^ 1);
        status = taken < links->laid ? add_leg(query, request, &found) : AMBLE_NO_ROUTE;
    }
    if (status == AMBLE_OK) {
        *path = lend_path(query);
        path->cost = request.is_on_foot ? path->length : whole.cost + whole.tolls;
        path->is_barred = whole.delay > 0;
    }
    return status;
}

static amble_status find_partial_path(amble_query *query, route_request request, amble_path *path) {
    amble_status status = am_fit_start(nav_mesh(query->nav), &request);
    if (status != AMBLE_OK) {
        return status;
    }
    if (!am_flood(&query->reach, &query->memory, &query->nav->ways, &request, INFINITY)) {
        return AMBLE_OUT_OF_MEMORY;
    }
    request.goal.point = am_nearest_reached(&query->reach, request.goal.point, request.from);
    status = query->reach.map.has_failed ? AMBLE_OUT_OF_MEMORY : find_path(query, request, path);
    if (status == AMBLE_OK) {
        path->is_partial = true;
    }
    return status;
}

amble_status am_request_for(amble_query *query, const amble_traveller *who,
                            route_request *request) {
    if (!who || !within(who->radius, AMBLE_MIN_RADIUS, AMBLE_MAX_RADIUS)) {
        return FAIL(&query->error, AMBLE_BAD_INPUT, "a body needs a radius from %g to %g m",
                    AMBLE_MIN_RADIUS, AMBLE_MAX_RADIUS);
    }
    if (!RESERVED_IS_CLEAR(who)) {
        return FAIL(&query->error, AMBLE_BAD_INPUT, "the traveller " RESERVED_FAULT);
    }
    if (!within(who->speed, 0, AMBLE_MAX_SPEED)) {
        return FAIL(&query->error, AMBLE_BAD_INPUT, "the speed is %g m/s, but must be from 0 to %g",
                    who->speed, AMBLE_MAX_SPEED);
    }
    if (am_check_filter(query->nav, who->filter, &query->error) != AMBLE_OK) {
        return AMBLE_STALE_ID;
    }
    *request = (route_request){.radius = (float)who->radius,
                               .filter_number = (uint16_t)who->filter.number,
                               .rates = nav_filter(query->nav, who->filter.number),
                               .speed = who->speed > 0 ? (float)who->speed : USUAL_SPEED};
    return AMBLE_OK;
}

static amble_status answer(amble_query *query, route_request request, amble_location from,
                           amble_location to, bool partial, amble_path *path) {
    if (!path) {
        return FAIL(&query->error, AMBLE_BAD_INPUT, "`path` must not be null");
    }
    if (am_check_location(query->nav, from, "the start", &query->error) != AMBLE_OK ||
        am_check_location(query->nav, to, "the end", &query->error) != AMBLE_OK) {
        return AMBLE_BAD_INPUT;
    }
    request.from = nav_snap(query->nav, from);
    request.goal.point = nav_snap(query->nav, to);
    amble_status status = find_path(query, request, path);
    if (partial && (status == AMBLE_NO_ROUTE || status == AMBLE_TOO_WIDE)) {
        status = find_partial_path(query, request, path);
    }
    if (status == AMBLE_OUT_OF_MEMORY) {
        return OUT_OF_MEMORY(&query->error);
    }
    return status == AMBLE_OK ? status
                              : FAIL(&query->error, status, "there is no route%s",
                                     status == AMBLE_TOO_WIDE ? " wide enough for this body" : "");
}

amble_status amble_query_path(amble_query *query, amble_location from, amble_location to,
                              double radius, amble_path *path) {
    route_request request = {0};
    amble_status status =
        query ? am_request_for(query, &(amble_traveller){.radius = radius}, &request)
              : AMBLE_BAD_INPUT;
    request.is_on_foot = true;
    return status == AMBLE_OK ? answer(query, request, from, to, false, path) : status;
}

amble_status amble_query_trip(amble_query *query, amble_location from, amble_location to,
                              const amble_traveller *who, bool partial, amble_path *path) {
    route_request request;
    amble_status status = query ? am_request_for(query, who, &request) : AMBLE_BAD_INPUT;
    return status == AMBLE_OK ? answer(query, request, from, to, partial, path) : status;
}
