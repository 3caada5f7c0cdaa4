// The end of a step: arrivals, stalls, and the events that tell of them.

#include "world/world.h"

bool am_reserve_events(amble_world *world) {
    return ARRAY_RESERVE(&world->memory, world->events,
                         world->events.count + (size_t)world->all.count);
}

void am_raise(amble_world *world, int32_t index, amble_event_kind kind) {
    const agent *who = &world->all.agents[index];
    world->events.items[world->events.count++] = (amble_event){
        .kind = kind,
        .agent = who->id,
        .tag = who->tag,
        .position = world_from_local(world, world->all.bodies[index].at),
        .floor = world->all.bodies[index].surface,
        .blocker = kind == AMBLE_EVENT_STALLED ? who->blocker : (amble_agent_id){0},
    };
}

// Ends the agent's errand where it is.
void am_stand(amble_world *world, int32_t index) {
    agent *who = &world->all.agents[index];
    body *self = &world->all.bodies[index];
    am_corridor_release(&world->corridors, &who->way);
    claim_ground(world, self, location_of(self));
    who->errand = ERRAND_NONE;
    who->journey = (trip){0};
    who->wants_route = false;
    who->refusal = AMBLE_OK;
    who->turn = TURN_NONE;
    who->stalled_for = 0;
    who->home = location_of(self);
    who->slack = 0;
    self->fresh = -1;
    am_steer(world, who, self);
}

static void arrive(amble_world *world, int32_t index) {
    agent *who = &world->all.agents[index];
    if (is_diverted(&who->journey)) {
        am_continue_trip(world, index);
        return;
    }
    if (has_order(who) && am_visit_arrive(world, index)) {
        am_raise(world, index, AMBLE_EVENT_ARRIVED);
    }
    location goal = {who->way.end[0], who->way.end_surface};
    bool returned = who->errand == ERRAND_RETURN;
    bool is_gathered = who->errand == ERRAND_STOP || returned;
    am_stand(world, index);

    double shortfall = grid_distance(goal.at, who->home.at);
    if (is_gathered && shortfall > world->all.bodies[index].radius) {
        who->home = goal;
        who->slack = (float)shortfall;
    } else if (returned) {
        who->home = goal; // or homes would creep onto each other with every push
    }
}

static void see_to(amble_world *world, int32_t index, uint8_t notices) {
    agent *who = &world->all.agents[index];
    if (who->wants_route) {
        return; // it has just been told to make way
    }
    if (notices & NOTICE_ARRIVED || (notices & NOTICE_HELD_UP && am_is_near_enough(world, index))) {
        arrive(world, index);
        return;
    }
    if (notices & NOTICE_HELD_UP) {
        am_clear_way(world, index);
        am_pass_sitter(world, index);
    }
    if (notices & NOTICE_STALLED && has_order(who)) {
        am_raise(world, index, AMBLE_EVENT_STALLED);
    }
    if (notices & (NOTICE_DISPLACED | NOTICE_CORRIDOR_FULL)) {
        who->errand = notices & NOTICE_DISPLACED ? ERRAND_RETURN : who->errand;
        ask_for_route(world, who);
    }
}

void am_see_to_notices(amble_world *world) {
    for (int32_t i = 0; i < world->all.count; i++) {
        if (world->all.notices[i]) {
            see_to(world, i, world->all.notices[i]);
        }
    }
}

amble_events amble_world_events(const amble_world *world) {
    return world ? (amble_events){world->events.items, world->events.count} : (amble_events){0};
}
