// Giving routes to the agents that want them.
//
// A step searches only so much, and the next goes on from the agent at which it stopped. Those who
// are left merely go on wanting a route, so no search is ever half done between steps.

#include "world/world.h"

enum {
    MOST_REDRAWS = 24,
    SMALL_WORLD = 1000,   // agents: up to so many never wait for a route
    FREE_EFFORT = 100000, // of searching in any step: a few milliseconds' worth
};

// Seconds in which everybody gets a route, however much effort that takes. There is a step to spare
// before the two seconds that are promised.
static const double LONGEST_WAIT = 1.9;

// A point that is under a fixed agent stands for one beside it.
static float leeway_at(const amble_world *world, location point) {
    const navmesh *mesh = world->ways[NETWORK_PLAIN].mesh;
    bool is_covered = mesh != &world->map->mesh && am_mesh_locate_on(mesh, point) == NOWHERE &&
                      am_mesh_locate_on(&world->map->mesh, point) != NOWHERE;
    return is_covered ? world->claimed.largest_radius : 0;
}

bool am_request_route(amble_world *world, int32_t index) {
    const agent *who = &world->all.agents[index];
    const body *self = &world->all.bodies[index];
    route_request request = {index, location_of(self), self->radius, {NULL, who->point, 0}, 0};
    if (!has_order(who)) {
        request.goal.point = who->home;
    } else if (who->place && who->errand != ERRAND_STOP) {
        request.goal.place = &world->places.items[who->place - 1];
        request.place_number = who->place;
    }
    request.goal.leeway = request.goal.place ? 0 : leeway_at(world, request.goal.point);
    return ARRAY_PUSH(&world->memory, world->finder.requests, request);
}

bool am_take_route(amble_world *world, int32_t index, int network_number, const route *found) {
    agent *who = &world->all.agents[index];
    body *self = &world->all.bodies[index];
    double behind_record = is_on_route(who) ? am_metres_to_go(who, self) - who->record : 0;
    const network *ways = &world->ways[network_number];
    if (!am_corridor_adopt(&world->corridors, &who->way, ways->mesh, found)) {
        return false;
    }

    who->network = (uint8_t)network_number;
    who->minded_doors = world->shut_count > 0;
    am_note_doors(world, index);
    who->wants_route = false;
    who->refusal = AMBLE_OK;
    who->turn = TURN_NONE;
    who->aim = self->at;
    who->beyond = (float)found->length;
    who->aim_lasts = 0;
    am_steer(world, who, self);
    who->record = (float)(am_metres_to_go(who, self) - behind_record);
    self->fresh = -1;
    who->still_for = 0;
    who->sidling_for = 0;
    if (who->errand == ERRAND_STOP) {
        claim_ground(world, self, (location){who->way.end[0], who->way.end_surface});
    }
    return true;
}

// The agent stands, and keeps its order for when the network changes.
static void refuse(amble_world *world, int32_t index, amble_status reason) {
    agent *who = &world->all.agents[index];
    uint8_t order = who->errand;
    bool had_order = has_order(who);
    bool is_news = who->refusal != reason;
    am_stand(world, index);
    if (!had_order) {
        return;
    }
    who->errand = order;
    who->refusal = (uint8_t)reason;
    if (is_news) {
        am_raise(world, index,
                 reason == AMBLE_NO_ROUTE ? AMBLE_EVENT_NO_ROUTE : AMBLE_EVENT_TOO_WIDE);
    }
}

static bool act_on(amble_world *world, const route_request *request, const route *found) {
    agent *who = &world->all.agents[request->who];
    if (is_diverted(&who->journey) && (found->status != AMBLE_OK || found->delay >= SHUT_DELAY)) {
        am_resume_order(world, request->who);
        return true;
    }
    if (found->status != AMBLE_OK) {
        refuse(world, request->who, found->status);
        return true;
    }
    // A point that it drew behind a shut door is drawn again, as there may be others on this side.
    if (who->errand == ERRAND_STOP && who->place && !who->stop_is_point &&
        found->delay >= SHUT_DELAY && who->redraws < MOST_REDRAWS) {
        who->redraws++;
        who->orders++;
        who->errand = ERRAND_ENTER;
        am_discs_remove(&world->claimed, who->id.slot);
        return true;
    }
    // Now that the quickest part of its place is known, it can pick a point there.
    if (who->errand == ERRAND_ENTER && am_pick_stop(world, request->who, found->end.part)) {
        return true;
    }
    if (!am_weigh_route(world, request->who, found) ||
        !am_take_route(world, request->who, NETWORK_PLAIN, found)) {
        return false;
    }
    am_begin_trip(world, request->who);
    return true;
}

// An answer that only leads to another request does not count as one.
static bool receive(void *context, const route_request *request, const route *found) {
    amble_world *world = context;
    bool done = act_on(world, request, found);
    bool asks_again = world->all.agents[request->who].wants_route;
    world->searching.answers += asks_again;
    world->routes_wanted |= asks_again;
    return done;
}

// Settles what can be settled without a route, and returns whether one is still wanted.
static bool needs_route(amble_world *world, int32_t index) {
    agent *who = &world->all.agents[index];
    if (who->errand != ERRAND_ENTER && (who->errand != ERRAND_PASS || !who->place)) {
        return true;
    }
    const area *place = &world->places.items[who->place - 1];
    int32_t part = am_area_part_at(place, location_of(&world->all.bodies[index]));
    bool is_inside = part >= 0;
    if (who->errand == ERRAND_ENTER && (is_inside || place->part_count == 1) &&
        am_pick_stop(world, index, is_inside ? part : 0)) {
        return true;
    }
    if (is_inside) {
        am_stand(world, index);
        am_raise(world, index, AMBLE_EVENT_ARRIVED);
    }
    return !is_inside;
}

// Serves a batch of the agents from `*next` on, and moves that past them. If the allowance runs
// out, it stays at the first of them that still wants a route.
static bool serve_batch(amble_world *world, int32_t *next, int32_t end) {
    router *finder = &world->finder;
    int32_t first = *next;
    finder->requests.count = 0;
    for (; *next < end && finder->requests.count < ROUTE_BATCH; ++*next) {
        prefetch_errands(&world->all, *next);
        if (world->all.agents[*next].wants_route && needs_route(world, *next) &&
            !am_request_route(world, *next)) {
            return false;
        }
    }
    if (!am_router_run_within(finder, &world->searching, &world->ways[NETWORK_PLAIN], true, receive,
                              world)) {
        return false;
    }

    if (allowance_is_spent(&world->searching)) {
        while (first < *next && !world->all.agents[first].wants_route) {
            first++;
        }
        *next = first;
    }
    return true;
}

// Goes once round the agents, or until the allowance is spent.
static bool serve_lap(amble_world *world) {
    int32_t start = world->next_routed < world->all.count ? world->next_routed : 0;
    int32_t stretches[2][2] = {{start, world->all.count}, {0, start}};
    for (int i = 0; i < 2; i++) {
        for (int32_t next = stretches[i][0]; next < stretches[i][1];) {
            if (!serve_batch(world, &next, stretches[i][1])) {
                return false;
            }
            if (allowance_is_spent(&world->searching)) {
                world->next_routed = next;
                return true;
            }
        }
    }
    return true;
}

// Those who must wait for a later step stand where they are.
static void keep_waiting(amble_world *world) {
    for (int32_t i = 0; i < world->all.count; i++) {
        prefetch_errands(&world->all, i);
        agent *who = &world->all.agents[i];
        body *self = &world->all.bodies[i];
        if (who->wants_route) {
            am_corridor_release(&world->corridors, &who->way);
            who->turn = TURN_NONE;
            who->home = has_order(who) ? location_of(self) : who->home;
            am_steer(world, who, self);
        }
        world->routes_wanted |= who->wants_route;
    }
}

// An agent that picks its point during one lap is routed to it in the next.
bool am_give_routes(amble_world *world) {
    int64_t share = 1 + (int64_t)(world->all.count * world->seconds / LONGEST_WAIT);
    world->searching =
        (allowance){FREE_EFFORT, world->all.count <= SMALL_WORLD ? INT64_MAX : share};
    while (world->routes_wanted) {
        world->routes_wanted = false;
        if (!serve_lap(world)) {
            world->routes_wanted = true;
            return false;
        }
        if (allowance_is_spent(&world->searching)) {
            keep_waiting(world);
            return true;
        }
    }
    world->next_routed = 0;
    return true;
}
