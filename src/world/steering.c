// Steering: what an agent asks of the next step, from its route or its home.

#include "world/walkers.h"

static const double OVERSHOOT = 0.3; // metres past a corner's tangent point at which an agent aims

// An agent aims again after this share of the way to its aim, but within these many metres.
static const double AIM_SHARE = 0.25;
static const double SHORTEST_AIM = 0.03;
static const double LONGEST_AIM = 1;

// How wide corners are taken grows with the crowding, in agents per square metre.
static const double SPARSE = 0.15;
static const double CROWDED = 0.6;

double am_metres_to_go(const agent *who, const body *self) {
    return most(grid_distance(self->at, who->aim) + who->beyond, 0);
}

// The metres to go carry over from the old aim, so that they change smoothly.
void am_aim_again(const amble_world *world, agent *who, const body *self) {
    vec at = grid_metres(self->at);
    double to_go = am_metres_to_go(who, self);
    double crowdedness = clamp((self->crowding - SPARSE) / (CROWDED - SPARSE), 0, 1);
    who->keeping.share = (float)crowdedness;
    aim next = am_aim(&who->way, network_of(world, who)->mesh, at, route_radius(self->radius),
                      &who->keeping);

    double length = next.line.length + (next.is_last ? 0 : OVERSHOOT);
    vec point = vec_along(at, next.line.direction, length);
    double straight =
        distance_to_segment(at, grid_metres(who->way.end[0]), grid_metres(who->way.end[1]));
    who->aim = grid_snap(point);
    who->aim_is_last = next.is_last;
    who->beyond = next.is_last ? 0 : (float)(most(to_go, straight) - length);
    who->aim_lasts = (float)clamp(AIM_SHARE * next.line.length, SHORTEST_AIM, LONGEST_AIM);
}

void am_steer_home(const amble_world *world, const agent *who, body *self) {
    vec offset = vec_sub(grid_metres(who->home.at), grid_metres(self->at));
    double distance = vec_length(offset);
    bool is_home = distance <= AT_THE_GOAL || who->slack > 0;
    double pace =
        least(least(self->speed, sqrt(2 * BRAKING * distance) / 2), distance / world->seconds);
    self->direction = is_home ? (float_vec){0, 0} : vec_narrow(vec_scale(offset, 1 / distance));
    self->pace = is_home ? 0 : (float)pace;
    self->remaining = (float)distance;
    self->tier = TIER_STANDING;
}

void am_steer(const amble_world *world, agent *who, body *self) {
    who->uneventful = 0;
    if (is_driven(who)) {
        am_steer_driven(world, who, self);
    } else if (!is_on_route(who)) {
        am_steer_home(world, who, self);
    } else {
        if (who->aim_lasts <= 0) {
            am_aim_again(world, who, self);
        }
        am_steer_walker(who, self, world->seconds);
    }
}

static void steer_some(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    const amble_world *world = data;
    for (int32_t i = first; i < end; i++) {
        am_steer(world, &world->all.agents[i], &world->all.bodies[i]);
    }
}

void am_steer_all(amble_world *world) {
    am_run_tasks(&world->runner, steer_some, world, world->all.count, LIGHT_CHUNK);
}
