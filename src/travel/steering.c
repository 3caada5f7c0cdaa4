// Steering: what an agent asks of the next step, from its route or its home.

#include "travel/walkers.h"

static const double OVERSHOOT = 0.3; // metres past a corner's tangent point at which an agent aims

// An agent aims again after this share of the way to its aim, but within these many metres.
static const double AIM_SHARE = 0.25;
static const double SHORTEST_AIM = 0.03;
static const double LONGEST_AIM = 1;

// The metres to go carry over from the old aim, so that they change smoothly.
void am_aim_again(const travel_state *travel, int32_t index) {
    traveller *who = &travel->travellers[index];
    const body *self = &travel->all->bodies[index];
    vec at = grid_metres(self->at);
    double to_go = metres_to_go(travel, index);
    double scale = scale_of(self);
    aim next = am_aim(&who->way, network_of(travel, who)->mesh, at, route_radius(self->radius),
                      &who->keeping);

    double length = next.line.length + (next.is_last ? 0 : OVERSHOOT * scale);
    vec point = vec_along(at, next.line.direction, length);
    double straight =
        distance_to_segment(at, grid_metres(who->way.end[0]), grid_metres(who->way.end[1]));
    who->aim = grid_snap(point);
    who->aim_is_last = next.is_last;
    who->beyond = next.is_last ? 0 : (float)(most(to_go, straight) - length);
    who->aim_lasts =
        (float)clamp(AIM_SHARE * next.line.length, SHORTEST_AIM * scale, LONGEST_AIM * scale);
}

void am_steer_home(const travel_state *travel, int32_t index) {
    const leg *now = &travel->legs[index];
    body *self = &travel->all->bodies[index];
    vec offset = vec_sub(grid_metres(now->home.at), grid_metres(self->at));
    double distance = vec_length(offset);
    bool is_home = distance <= at_the_goal(self) || now->slack > 0;
    double pace = least(least(self->speed, sqrt(2 * BRAKING * scale_of(self) * distance) / 2),
                        distance / travel->seconds);
    self->direction = is_home ? (float_vec){0, 0} : vec_narrow(vec_scale(offset, 1 / distance));
    self->pace = is_home ? 0 : (float)pace;
    self->remaining = (float)distance;
    self->tier = travel->travellers[index].firm_for > 0 ? TIER_PLANTED : TIER_STANDING;
}

void am_steer(const travel_state *travel, int32_t index) {
    traveller *who = &travel->travellers[index];
    who->uneventful = 0;
    if (is_driven(&travel->legs[index])) {
        am_steer_driven(travel, index);
    } else if (!is_on_route(who)) {
        am_steer_home(travel, index);
    } else {
        if (who->aim_lasts <= 0) {
            am_aim_again(travel, index);
        }
        am_steer_walker(travel, index);
    }
}

static void steer_some(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    const travel_state *travel = data;
    for (int32_t i = first; i < end; i++) {
        am_steer(travel, i);
    }
}

// Paces were set so that a step of the last length would not overshoot.
void am_set_step_length(travel_state *travel, float seconds) {
    bool is_longer = seconds > travel->seconds;
    travel->seconds = seconds;
    if (is_longer) {
        am_run_tasks(travel->runner, steer_some, travel, travel->all->count, LIGHT_CHUNK);
    }
}

amble_pose am_pose_of(const travel_state *travel, int32_t index) {
    const agent *who = &travel->all->agents[index];
    const body *self = &travel->all->bodies[index];
    return (amble_pose){
        .id = who->id,
        .tag = who->tag,
        .position = nav_from_local(travel->nav, self->at),
        .height = self->height,
        .floor = self->surface,
        .velocity = vec_widen(self->velocity),
        .heading = vec_widen(travel->travellers[index].heading),
        .radius = self->radius,
    };
}
