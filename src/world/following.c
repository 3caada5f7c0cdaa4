// Orders that are given again, frame after frame: the same one, or one whose point has moved a
// little. The agent carries on, with its stall clock, its waypoint and its turn at a passage.

#include "route/free_point.h"
#include "route/retarget.h"
#include "world/world.h"

// All in metres.
static const double A_LITTLE = 2;

// A stretched corridor may cease to be the best. So there is a new search once the point has moved
// this far in all, or this share of the way left if that is more.
static const double LEAST_DRIFT = 1;
static const double DRIFT_SHARE = 0.2;

static const float GETTING_ON = 0.5F; // seconds since the last progress

// How far the corridor's end lies from its last portal, or from the walker if it has none.
static double last_leg(const navmesh *mesh, const corridor *way, vec at, grid_point end) {
    return way->count > 0 ? edge_distance(mesh, way->edges[0], grid_metres(end))
                          : vec_distance(at, grid_metres(end));
}

// A point that is clear of the walls may still be off the floor, but then no corridor reaches it.
static bool find_end(const navmesh *mesh, location point, double radius, location *end) {
    fitting disc = {.mesh = mesh, .radius = radius, .leeway = radius + AMBLE_POINT_LEEWAY};
    *end = point;
    return am_mesh_wall_distance_on(mesh, point, radius) >= radius ||
           (am_mesh_locate_on(mesh, point) != NOWHERE && am_nearest_free_point(&disc, point, end));
}

// False if it takes a search.
static bool stretch_route(amble_world *world, agent *who, body *self) {
    const network *ways = network_of(world, who);
    double to_go = am_metres_to_go(who, self);
    double radius = route_radius(self->radius);
    location end;
    grid_point old_end = who->way.end[0];
    int32_t old_count = who->way.count;
    if (who->given.drift > most(LEAST_DRIFT, DRIFT_SHARE * to_go) ||
        !find_end(ways->mesh, who->point, radius, &end) ||
        !am_corridor_retarget(&who->way, ways, end, radius)) {
        return false;
    }

    // Portals are counted from the end.
    who->passage_end = (int32_t)most(who->passage_end + who->way.count - old_count, 0);
    if (who->aim_is_last) {
        who->aim_lasts = 0;
    } else {
        vec at = grid_metres(self->at);
        who->beyond += (float)(last_leg(ways->mesh, &who->way, at, end.at) -
                               last_leg(ways->mesh, &who->way, at, old_end));
    }
    am_steer(world, who, self);

    // Only its own walking counts as progress, and the target's does not count against it.
    who->record += (float)(am_metres_to_go(who, self) - to_go);
    self->fresh |= who->stalled_for < GETTING_ON ? -1 : 0;
    if (who->errand == ERRAND_STOP) {
        claim_ground(world, self, end);
    }
    return true;
}

static void move_target(amble_world *world, int32_t index, location point) {
    agent *who = &world->all.agents[index];
    who->given.drift += (float)location_distance(who->given.point, point);
    who->given.point = point;
    if (is_diverted(&who->journey)) {
        who->journey.point = who->journey.goal = point;
        return;
    }
    who->point = point;
    if (who->wants_route || !is_on_route(who) ||
        !stretch_route(world, who, &world->all.bodies[index])) {
        who->given.drift = 0;
        ask_for_route(world, who);
    }
}

bool am_amend_order(amble_world *world, int32_t index, given_order order) {
    agent *who = &world->all.agents[index];
    given_order *old = &who->given;
    if (old->state == ORDER_NONE || who->refusal != AMBLE_OK || old->pass != order.pass ||
        old->place != order.place) {
        return false;
    }

    if (location_equal(old->point, order.point)) {
        old->state = has_order(who) ? ORDER_GIVEN : ORDER_REPEATED;
        world->orders_repeated |= !has_order(who);
        return true;
    }

    const navmesh *mesh = &world->map->mesh;
    double climb = mesh_height(mesh, order.point) - mesh_height(mesh, old->point);
    if (!has_order(who) || location_distance(old->point, order.point) > A_LITTLE ||
        fabs(climb) >= AMBLE_HEADROOM) {
        return false;
    }
    move_target(world, index, order.point);
    return true;
}

bool am_answer_repeats(amble_world *world) {
    if (!world->orders_repeated) {
        return true;
    }
    if (!am_reserve_events(world)) {
        return false;
    }
    for (int32_t i = 0; i < world->all.count; i++) {
        given_order *given = &world->all.agents[i].given;
        if (given->state == ORDER_REPEATED) {
            given->state = ORDER_GIVEN;
            am_raise(world, i, AMBLE_EVENT_ARRIVED);
        }
    }
    world->orders_repeated = false;
    return true;
}
