// Costly places. An agent whose shortest route crosses any also looks for the shortest that avoids
// the costliest, then the two costliest, and so on, and takes whichever costs least. Those run on
// networks from which the places are cut out, so pulling them taut never cuts across one.

#include "base/error.h"
#include "world/world.h"

static const double SAMPLE_SPACING = 0.2; // metres
static const double SAME_END = 0.01;      // metres

amble_status amble_place_set_cost(amble_world *world, amble_place_id place, double cost) {
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    if (am_check_place(world, place) != AMBLE_OK) {
        return AMBLE_STALE_ID;
    }
    if (!within(cost, 1, AMBLE_MAX_COST)) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "the cost is %g, but must be from 1 to %g",
                    cost, AMBLE_MAX_COST);
    }
    if (!ARRAY_RESERVE(&world->memory, world->costly, world->costly.count + 1)) {
        return OUT_OF_MEMORY(&world->error);
    }

    area *changed = &world->places.items[place.number - 1];
    world->cutouts_changed |= changed->cost != (float)cost;
    changed->cost = (float)cost;

    size_t kept = 0;
    for (size_t i = 0; i < world->costly.count; i++) {
        world->costly.items[kept] = world->costly.items[i];
        kept += world->costly.items[i] != place.number;
    }
    world->costly.items[kept] = place.number;
    world->costly.count = kept + (changed->cost > 1);
    return AMBLE_OK;
}

static double cost_at(const amble_world *world, location where) {
    double cost = 1;
    for (size_t i = 0; i < world->costly.count; i++) {
        const area *place = &world->places.items[world->costly.items[i] - 1];
        cost = am_area_part_at(place, where) >= 0 ? most(cost, place->cost) : cost;
    }
    return cost;
}

// What the world's `path` costs beyond its length.
static double surcharge(const amble_world *world, const navmesh *mesh, int32_t triangle) {
    const vec *points = world->path.items;
    grid_point last = grid_snap(points[0]);
    double sum = 0;
    for (size_t i = 1; i < world->path.count; i++) {
        vec span = vec_sub(points[i], points[i - 1]);
        int samples = (int)(vec_length(span) / SAMPLE_SPACING) + 1;
        for (int k = 1; k <= samples; k++) {
            grid_point at = grid_snap(vec_along(points[i - 1], span, (double)k / samples));
            triangle = triangle_reached(mesh, triangle, last, at);
            double cost = cost_at(world, (location){at, mesh->surface_of[triangle]});
            sum += (cost - 1) * vec_length(span) / samples;
            last = at;
        }
    }
    return sum;
}

static bool price(amble_world *world, int32_t index, const navmesh *mesh, const route *found,
                  double *extra) {
    const body *self = &world->all.bodies[index];
    if (!am_trace_route(&world->memory, mesh, found, grid_metres(self->at),
                        route_radius(self->radius), &world->path)) {
        return false;
    }
    *extra = surcharge(world, mesh, found->triangle);
    return true;
}

bool am_weigh_route(amble_world *world, int32_t index, const route *found) {
    agent *who = &world->all.agents[index];
    double extra = 0;
    if (world->costly.count > 0 && has_order(who) &&
        !price(world, index, world->ways[NETWORK_PLAIN].mesh, found, &extra)) {
        return false;
    }
    who->cost_across = extra > 0 ? (float)(found->length + found->delay + extra) : 0;
    world->detours_wanted |= extra > 0;
    return true;
}

typedef struct detours {
    amble_world *world;
    int network_number;
} detours;

// A point inside a costly place would be moved out of it, which will not do.
static bool receive(void *context, const route_request *request, const route *found) {
    const detours *batch = context;
    amble_world *world = batch->world;
    agent *who = &world->all.agents[request->who];
    if (found->status != AMBLE_OK ||
        (!request->goal.place &&
         vec_distance(found->end.edge.from, grid_metres(who->way.end[0])) > SAME_END)) {
        return true;
    }

    double extra;
    if (!price(world, request->who, world->ways[batch->network_number].mesh, found, &extra)) {
        return false;
    }
    float cost = (float)(found->length + found->delay + extra);
    if (cost >= who->cost_across) {
        return true;
    }
    if (!am_take_route(world, request->who, batch->network_number, found)) {
        return false;
    }
    who->cost_across = cost;
    return true;
}

static bool try_network(amble_world *world, int number) {
    const network *ways = &world->ways[number];
    world->finder.requests.count = 0;
    for (int32_t i = 0; i < world->all.count; i++) {
        const agent *who = &world->all.agents[i];
        if (who->cost_across > 0 && is_walking(who) &&
            am_mesh_locate_on(ways->mesh, location_of(&world->all.bodies[i])) != NOWHERE &&
            !am_request_route(world, i)) {
            return false;
        }
    }
    return am_router_run(&world->finder, ways, true, receive, &(detours){world, number});
}

bool am_avoid_costs(amble_world *world) {
    if (!world->detours_wanted) {
        return true;
    }
    for (int number = 1; number < NETWORKS && world->ways[number].mesh; number++) {
        if (!try_network(world, number)) {
            return false;
        }
    }
    for (int32_t i = 0; i < world->all.count; i++) {
        world->all.agents[i].cost_across = 0;
    }
    world->detours_wanted = false;
    return true;
}
