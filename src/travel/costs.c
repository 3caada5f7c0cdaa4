// Costly places. An agent whose shortest route crosses any also looks for the shortest that avoids
// the costliest, then the two costliest, and so on, and takes whichever costs least. Those run on
// networks from which the places are cut out, so pulling them taut never cuts across one.

#include "travel/travel.h"

static const double SAMPLE_SPACING = 0.2; // metres
static const double SAME_END = 0.01;      // metres

// What the `path` costs beyond its length.
static double surcharge(const travel_state *travel, const navmesh *mesh, int32_t triangle) {
    const vec *points = travel->path.items;
    grid_point last = grid_snap(points[0]);
    double sum = 0;
    for (size_t i = 1; i < travel->path.count; i++) {
        vec span = vec_sub(points[i], points[i - 1]);
        int samples = (int)(vec_length(span) / SAMPLE_SPACING) + 1;
        for (int k = 1; k <= samples; k++) {
            grid_point at = grid_snap(vec_along(points[i - 1], span, (double)k / samples));
            triangle = triangle_reached(mesh, triangle, last, at);
            double cost = am_cost_at(travel->nav, (location){at, mesh->surface_of[triangle]});
            sum += (cost - 1) * vec_length(span) / samples;
            last = at;
        }
    }
    return sum;
}

static bool price(travel_state *travel, int32_t index, const navmesh *mesh, const route *found,
                  double *extra) {
    const body *self = &travel->all->bodies[index];
    if (!am_trace_route(travel->memory, mesh, found, grid_metres(self->at),
                        route_radius(self->radius), &travel->path)) {
        return false;
    }
    *extra = surcharge(travel, mesh, found->triangle);
    return true;
}

bool am_weigh_route(travel_state *travel, int32_t index, const route *found) {
    traveller *who = &travel->travellers[index];
    double extra = 0;
    if (travel->nav->costly.count > 0 && has_order(&travel->legs[index]) &&
        !price(travel, index, nav_plain_mesh(travel->nav), found, &extra)) {
        return false;
    }
    who->cost_across = extra > 0 ? (float)(found->length + found->delay + extra) : 0;
    travel->detours_wanted |= extra > 0;
    return true;
}

typedef struct detours {
    travel_state *travel;
    int network_number;
} detours;

// A point inside a costly place would be moved out of it, which will not do.
static bool receive(void *context, const route_request *request, const route *found) {
    const detours *batch = context;
    travel_state *travel = batch->travel;
    traveller *who = &travel->travellers[request->who];
    if (found->status != AMBLE_OK ||
        (!request->goal.place &&
         vec_distance(found->end.edge.from, grid_metres(who->way.end[0])) > SAME_END)) {
        return true;
    }

    double extra;
    if (!price(travel, request->who, travel->nav->ways[batch->network_number].mesh, found,
               &extra)) {
        return false;
    }
    float cost = (float)(found->length + found->delay + extra);
    if (cost >= who->cost_across) {
        return true;
    }
    if (!am_take_route(travel, request->who, batch->network_number, found)) {
        return false;
    }
    who->cost_across = cost;
    return true;
}

static bool try_network(travel_state *travel, int number) {
    const network *ways = &travel->nav->ways[number];
    travel->finder.requests.count = 0;
    for (int32_t i = 0; i < travel->all->count; i++) {
        const traveller *who = &travel->travellers[i];
        if (who->cost_across > 0 && is_walking(travel, i) &&
            am_mesh_locate_on(ways->mesh, location_of(&travel->all->bodies[i])) != NOWHERE &&
            !am_request_route(travel, i)) {
            return false;
        }
    }
    return am_router_run(&travel->finder, ways, true, receive, &(detours){travel, number});
}

bool am_avoid_costs(travel_state *travel) {
    if (!travel->detours_wanted) {
        return true;
    }
    for (int number = 1; number < NETWORKS && travel->nav->ways[number].mesh; number++) {
        if (!try_network(travel, number)) {
            return false;
        }
    }
    for (int32_t i = 0; i < travel->all->count; i++) {
        travel->travellers[i].cost_across = 0;
    }
    travel->detours_wanted = false;
    return true;
}
