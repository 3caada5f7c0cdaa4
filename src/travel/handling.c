// Characters: limits on how quickly they gather speed, brake and turn, and what a group asks.
//
// All of it shapes the velocity that a body asks for. The method and the guard then have their say.

#include "travel/walkers.h"

static const double PLANNED_BRAKING = 0.9; // of the most, so that there is some to spare
static const double CREEPING = 0.06;       // seconds from rest, at which it comes within range
static const double SWINGING_WIDE = 0.5;   // radii by which it may overshoot a corner
static const double CLOSING_TIME = 0.4;    // seconds in which it makes up its distance to a leader
static const double DAWDLING = 0.4; // of its speed: one who waits for its party gives way to all
static const double BLOCKED = 0.3;  // of its impetus: one that makes less has lost some of that

// Cosines of the angle between its heading and its way.
static const double SETS_OFF = 0.6;
static const double FULL_PACE = 0.85;
static const double FACES_VELOCITY = 0.85; // and here, between its velocity and its way

static const double LEAST_BEND = 1e-3; // a sine, so that a straight way gives a finite pace

static const double TURNING_SPEED =
    0.1; // metres per second, from which it may face the way it moves

float am_braking_of(const travel_state *travel, int32_t index) {
    const bearing *own = bearing_of(travel, index);
    const body *self = &travel->all->bodies[index];
    return own && own->handling.braking > 0
               ? own->handling.braking
               : (float)most(BRAKING * scale_of(self),
                             HARDER_BRAKING * (self->speed - BRISK_WALK * scale_of(self)));
}

// Zero for any way.
static vec way_to_face(const travel_state *travel, int32_t index) {
    const traveller *who = &travel->travellers[index];
    const body *self = &travel->all->bodies[index];
    const leg *now = &travel->legs[index];
    if (!is_on_route(who)) {
        return is_driven(now) ? vec_unit(vec_widen(now->wish)) : vec_widen(who->facing);
    }
    vec ahead = vec_sub(grid_metres(who->aim), grid_metres(self->at));
    vec velocity = vec_widen(self->velocity);
    if (vec_length(velocity) > TURNING_SPEED * scale_of(self) &&
        vec_dot(vec_unit(velocity), vec_unit(ahead)) > FACES_VELOCITY) {
        return vec_unit(velocity);
    }
    return vec_length(ahead) > at_the_goal(self) ? vec_unit(ahead) : (vec){0, 0};
}

float_vec am_turn_at_rate(const travel_state *travel, int32_t index, double seconds) {
    vec heading = vec_widen(travel->travellers[index].heading);
    vec wanted = way_to_face(travel, index);
    if (vec_length(wanted) == 0 || seconds == 0) {
        return travel->travellers[index].heading;
    }
    vec turn = am_direction(
        least(bearing_of(travel, index)->handling.turn_rate * seconds / (2 * PI), 0.5));
    if (vec_dot(heading, wanted) >= turn.x) {
        return vec_narrow(wanted);
    }
    double leftwards = vec_cross(heading, wanted) < 0 ? -turn.y : turn.y;
    return vec_narrow(
        vec_unit(vec_along(vec_scale(heading, turn.x), vec_left(heading), leftwards)));
}

void am_wear_bearing(const travel_state *travel, int32_t index) {
    bearing *own = bearing_of(travel, index);
    const body *self = &travel->all->bodies[index];
    float elapsed = travel->all->strides[index].elapsed;
    if (own->handling.turn_rate > 0) {
        travel->travellers[index].heading = am_turn_at_rate(travel, index, elapsed);
    }
    if (elapsed > 0 && own->handling.acceleration + own->handling.braking > 0) {
        double pace = least(self->pace, vec_length(vec_widen(self->velocity)) / BLOCKED);
        own->impetus = vec_narrow(vec_scale(vec_widen(self->direction), pace));
    }
}

static double limit_or_none(float limit) {
    return limit > 0 ? limit : INFINITY;
}

// What goes the wrong way is braked, and only then does it gather speed. It gathers none that would
// take it above its pace in all, or it could orbit its goal.
static vec within_handling(const bearing *own, vec direction, double pace, double seconds) {
    double gain = limit_or_none(own->handling.acceleration) * seconds;
    double loss = limit_or_none(own->handling.braking) * seconds;
    vec impetus = vec_widen(own->impetus);
    double along = most(vec_dot(impetus, direction), 0);
    vec astray = vec_along(impetus, direction, -along);
    double left =
        most(vec_length(astray) - (along > 0 && gain < INFINITY ? most(gain, loss) : loss), 0);
    bool goes_back = vec_dot(astray, direction) < 0 && left > 0 && along == 0;
    double wanted = sqrt(most(pace * pace - left * left, 0));
    along = goes_back ? 0 : clamp(wanted, along - loss, along + gain);
    return vec_along(vec_scale(vec_unit(astray), left), direction, along);
}

void am_measure_corner(const travel_state *travel, int32_t index) {
    bearing *own = bearing_of(travel, index);
    const traveller *who = &travel->travellers[index];
    if (own->handling.braking == 0 || who->aim_is_last) {
        return;
    }
    const body *self = &travel->all->bodies[index];
    const navmesh *mesh = nav_mesh(travel->nav);
    corridor rest = corridor_to_bend(&who->way);
    for (int32_t edge; (edge = exit_edge(mesh, rest.triangle, self->at, who->aim)) != NOWHERE &&
                       rest.count > 0 && edge == rest.edges[rest.count - 1];
         rest.count--) {
        rest.triangle = edge_triangle(mesh->twins[edge]);
    }
    vec corner = grid_metres(who->aim);
    vec before = vec_unit(vec_sub(corner, grid_metres(self->at)));
    vec after =
        am_aim(&rest, mesh, corner, route_radius(self->radius), &(cornering){0}).line.direction;
    own->sharpness =
        vec_dot(before, after) < 0 ? 1 : (float)least(fabs(vec_cross(before, after)), 1);
}

// The fastest from which it can slow to that speed in so many metres.
static double braking_pace(double braking, double speed, double metres) {
    return sqrt(speed * speed + 2 * PLANNED_BRAKING * braking * most(metres, 0));
}

static double pace_for_corner(const travel_state *travel, int32_t index, const bearing *own) {
    const body *self = &travel->all->bodies[index];
    double braking = own->handling.braking;
    double to_corner =
        grid_distance(self->at, travel->travellers[index].aim) - OVERSHOOT * scale_of(self);
    double squarely = sqrt(2 * braking * SWINGING_WIDE * self->radius);
    return braking_pace(braking, squarely / most(own->sharpness, LEAST_BEND), to_corner);
}

// The fastest at which it can curve from the way that it is going to its goal. That is a circle of
// radius d / (2 sin a), for a goal d away at an angle a. Any faster, and it would orbit the goal.
static double pace_for_curve(const body *self, grid_point goal, double braking) {
    vec ahead = vec_sub(grid_metres(goal), grid_metres(self->at));
    double sine = fabs(vec_cross(vec_unit(vec_widen(self->velocity)), vec_unit(ahead)));
    return sqrt(braking * vec_length(ahead) / (2 * most(sine, LEAST_BEND)));
}

static double pace_on_route(const travel_state *travel, int32_t index, const bearing *own) {
    const traveller *who = &travel->travellers[index];
    const leg *now = &travel->legs[index];
    const body *self = &travel->all->bodies[index];
    double pace = least(self->pace, has_order(now) ? limit_or_none(own->top_pace) : INFINITY);
    if (own->handling.braking > 0) {
        pace = least(pace,
                     who->aim_is_last
                         ? who->goal_speed + pace_for_curve(self, who->aim, own->handling.braking)
                         : pace_for_corner(travel, index, own));
    }
    if (stops_at_end(now) && own->short_by + own->handling.braking > 0) {
        double short_by = has_order(now) && !now->diverted ? own->short_by : 0;
        double to_go = metres_to_go(travel, index) - short_by;
        double braking = am_braking_of(travel, index);
        double creeping = to_go > 0 ? CREEPING * braking : 0;
        double braked =
            braking_pace(braking, creeping, to_go - (short_by > 0 ? 0 : at_the_goal(self)));
        braked =
            who->goal_speed > 0 ? least(braked, creeping + most(to_go, 0) / CLOSING_TIME) : braked;
        pace = least(pace, who->goal_speed + braked);
        pace = to_go < 0 ? most(pace + to_go / CLOSING_TIME, 0) : pace;
    }
    if (own->handling.turn_rate > 0 && has_order(now) && who->sidling_for == 0) {
        double agreement = vec_dot(vec_widen(who->heading), vec_widen(self->direction));
        pace *= clamp((agreement - SETS_OFF) / (FULL_PACE - SETS_OFF), 0, 1);
    }
    return pace;
}

bool am_apply_bearing(const travel_state *travel, int32_t index) {
    const bearing *own = bearing_of(travel, index);
    const traveller *who = &travel->travellers[index];
    const leg *now = &travel->legs[index];
    body *self = &travel->all->bodies[index];
    bool has_limits = own->handling.acceleration + own->handling.braking > 0;
    if (!has_limits && own->handling.turn_rate + own->short_by + own->top_pace == 0) {
        return false;
    }
    double pace = is_on_route(who) ? pace_on_route(travel, index, own) : self->pace;
    vec direction = vec_widen(self->direction);
    if (has_order(now) && own->veer != 0 && who->sidling_for == 0) {
        direction = vec_unit(vec_along(direction, vec_left(direction), own->veer));
    }
    if (own->party != 0 && own->top_pace > 0 && own->top_pace < DAWDLING * self->speed &&
        is_walking(travel, index) && self->tier == 0) {
        self->tier = TIER_WAITING;
    }
    self->foresight = (float)least(self->foresight, BEAT);
    if (has_limits && who->restrained != HALTS) {
        vec asked = within_handling(own, direction, pace, travel->seconds);
        bool is_limited = vec_distance(asked, vec_scale(direction, pace)) > 1e-6 * pace;
        self->foresight = is_limited ? 0 : self->foresight;
        pace = vec_length(asked);
        direction = pace > 0 ? vec_unit(asked) : direction;
    }
    self->direction = vec_narrow(direction);
    self->pace = (float)least(pace, self->speed);
    return is_walking(travel, index) && !now->diverted && own->short_by > 0 &&
           metres_to_go(travel, index) <= own->short_by;
}
