// Changing an agent during a run: where it is, its size, its speed and its priority.

#include "base/error.h"
#include "route/ray.h"
#include "world/world.h"

static const double NUDGE = 1; // metres: after a longer jump, an agent finds its route anew

// Whether its corridor has followed the jump, as it would a step.
static bool keeps_route(amble_world *world, int32_t index, location from) {
    agent *who = &world->all.agents[index];
    const body *self = &world->all.bodies[index];
    if (!is_on_route(who) || grid_distance(from.at, self->at) > NUDGE) {
        return false;
    }
    const navmesh *mesh = network_of(world, who)->mesh;
    ray jump = am_cast_ray(mesh, world->shut, from, self->at);
    return !jump.is_stopped && jump.end.surface == self->surface &&
           am_corridor_follow(&who->way, mesh, from.at, self->at);
}

static void find_route_anew(amble_world *world, int32_t index) {
    agent *who = &world->all.agents[index];
    if (is_diverted(&who->journey)) {
        am_resume_order(world, index);
    }
    am_corridor_release(&world->corridors, &who->way);
    who->journey = (trip){0};
    who->turn = TURN_NONE;
    who->home = location_of(&world->all.bodies[index]);
    ask_for_route(world, who);
}

// One without an order is at home where it now is, unless it has a place in a queue to go back to.
static void stand_anew(amble_world *world, int32_t index) {
    agent *who = &world->all.agents[index];
    if (who->stay.stage == VISIT_THERE) {
        am_end_visit(world, index);
    }
    location post = who->home;
    am_stand(world, index);
    who->home = who->stay.stage == VISIT_WAITING ? post : who->home;
    who->given.state = ORDER_NONE;
}

static void set_radius(amble_world *world, body *self, float radius) {
    self->radius = radius;
    am_discs_resize(&world->claimed, (uint32_t)self->slot, radius);
    am_discs_resize(&world->book.reserved, (uint32_t)self->slot, radius);
}

amble_status am_relocate(amble_world *world, int32_t index, room_request wanted,
                         amble_error *error) {
    agent *who = &world->all.agents[index];
    body *self = &world->all.bodies[index];
    location from = location_of(self);
    location to;
    am_update_occupied(world);
    am_discs_remove(&world->occupied, who->id.slot);
    wanted.bodies = &world->occupied;
    amble_status status = am_find_room(world, wanted, &to, error);
    if (status != AMBLE_OK) {
        am_discs_put(&world->occupied, who->id.slot, self->at, self->height, self->radius);
        return status;
    }

    bool has_moved = !location_equal(from, to);
    bool is_resized = self->radius != (float)wanted.radius;
    set_radius(world, self, (float)wanted.radius);
    am_put_body(world, index, to);
    if (!has_moved && !is_resized) {
        return AMBLE_OK;
    }

    world->cutouts_changed |= is_fixed(who);
    if (is_driven(who)) {
        who->home = to;
    } else if (keeps_route(world, index, from)) {
        // A body of another size may need another way, but its trip and its progress still count.
        if (is_resized) {
            ask_for_route(world, who);
        } else {
            who->aim_lasts = 0;
        }
    } else if (has_order(who)) {
        find_route_anew(world, index);
    } else if (has_moved || is_on_route(who)) {
        stand_anew(world, index);
    }
    self->speed = self->speed > 0 && to.surface != from.surface ? who->speed : self->speed;
    am_steer(world, who, self);
    return AMBLE_OK;
}

static amble_status relocate(amble_world *world, int32_t index, room_request wanted,
                             amble_point *placed) {
    amble_status status = am_relocate(world, index, wanted, &world->error);
    if (status == AMBLE_OK && placed) {
        *placed = world_from_local(world, world->all.bodies[index].at);
    }
    return status;
}

amble_status amble_agent_teleport(amble_world *world, amble_agent_id id, amble_location to,
                                  double leeway, amble_point *placed) {
    int32_t index;
    amble_status status = am_check_agent(world, id, &index);
    if (status != AMBLE_OK) {
        return status;
    }
    double radius = radius_as_given(&world->all.bodies[index]);
    return relocate(world, index, (room_request){.where = to, .radius = radius, .leeway = leeway},
                    placed);
}

amble_status amble_agent_resize(amble_world *world, amble_agent_id id, double radius, double leeway,
                                amble_point *placed) {
    int32_t index;
    amble_status status = am_check_agent(world, id, &index);
    if (status != AMBLE_OK) {
        return status;
    }
    const body *self = &world->all.bodies[index];
    room_request wanted = {.where = {world_from_local(world, self->at), self->surface},
                           .radius = radius,
                           .present_radius = self->radius,
                           .leeway = leeway};
    return relocate(world, index, wanted, placed);
}

amble_status amble_agent_set_speed(amble_world *world, amble_agent_id id, double speed) {
    int32_t index;
    amble_status status = am_check_walker(world, id, &index);
    if (status != AMBLE_OK || (status = am_check_speed(speed, &world->error)) != AMBLE_OK) {
        return status;
    }
    agent *who = &world->all.agents[index];
    body *self = &world->all.bodies[index];
    float share = self->speed / who->speed; // less than one on a stair, and zero on a seat
    who->speed = (float)most(speed, LEAST_SPEED);
    self->speed = who->speed * share;
    am_steer(world, who, self);
    return AMBLE_OK;
}

amble_status amble_agent_set_priority(amble_world *world, amble_agent_id id, int priority) {
    int32_t index;
    amble_status status = am_check_agent(world, id, &index);
    if (status != AMBLE_OK || (status = am_check_priority(priority, &world->error)) != AMBLE_OK) {
        return status;
    }
    world->all.agents[index].priority = (int8_t)priority;
    am_steer(world, &world->all.agents[index], &world->all.bodies[index]);
    return AMBLE_OK;
}
