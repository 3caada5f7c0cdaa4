// Following routes: after each move, where the agent is on its route and what it asks for next.

#include "world/world.h"

// All in metres.
static const double OVERSHOOT = 0.3; // how far past a corner's tangent point an agent aims
static const double RUN_ON = 2;      // added for an agent that will not stop, so it does not fade
static const double THERE = 0.02;    // this near its goal, it has arrived
static const double NEARLY_THERE = 0.15;  // likewise, if it is getting no nearer
static const double PASSING = 0.25;       // this near a point, it has passed it
static const double WAYPOINT_REACH = 0.5; // likewise, a waypoint
static const double DISPLACED = 0.4;      // this far from home, it takes a route back
static const double PROGRESS = 0.05;
static const double STIRRED = 0.15;

static const double MOST_LEEWAY = 4; // times those reaches, for one who is diverted and stalled

static const double BRAKING = 1.5;       // metres per second squared, before a stop
static const double SIDLING = 0.6;       // metres per second
static const double LEAST_WEAR = 0.25;   // metres per second, of an aim
static const double TURNING_TIME = 0.15; // seconds, for the way it faces
static const double PATIENCE = 0.5;      // seconds without progress, when nearly there

static const double WAITING = 1.0 / 3; // the share of its pace below which an agent is waiting

// How wide corners are taken grows with the crowding, in agents per square metre.
static const double SPARSE = 0.15;
static const double CROWDED = 0.6;

double am_metres_to_go(const agent *who, const body *self) {
    return most(vec_distance(grid_metres(self->at), grid_metres(who->aim)) + who->beyond, 0);
}

// The metres to go carry over from the old aim, so that they change smoothly.
static void aim_again(const amble_world *world, agent *who, const body *self) {
    vec at = grid_metres(self->at);
    double to_go = am_metres_to_go(who, self);
    double crowdedness = clamp((self->crowding - SPARSE) / (CROWDED - SPARSE), 0, 1);
    who->keeping.share = (float)crowdedness;
    aim next = am_aim(&who->way, network_of(world, who)->floor, at, route_radius(self->radius),
                      &who->keeping);

    double length = next.line.length + (next.is_last ? 0 : OVERSHOOT);
    vec point = vec_along(at, next.line.direction, length);
    double straight =
        distance_to_segment(at, grid_metres(who->way.end[0]), grid_metres(who->way.end[1]));
    who->aim = grid_snap(point);
    who->aim_is_last = next.is_last;
    who->beyond = next.is_last ? 0 : (float)(most(to_go, straight) - length);
    who->aim_lasts = (float)clamp(next.line.length / 4, 0.03, 1);
}

static double stopping_pace(double distance) {
    return sqrt(2 * BRAKING * distance);
}

static void steer_home(const amble_world *world, const agent *who, body *self) {
    vec offset = vec_sub(grid_metres(who->home.at), grid_metres(self->at));
    double distance = vec_length(offset);
    bool is_home = distance <= THERE || who->slack > 0;
    double pace = least(least(self->speed, stopping_pace(distance) / 2), distance / world->seconds);
    self->direction = is_home ? (float_vec){0, 0} : vec_narrow(vec_scale(offset, 1 / distance));
    self->pace = is_home ? 0 : (float)pace;
    self->remaining = (float)distance;
    self->tier = TIER_STANDING;
}

static int32_t tier_on_route(const agent *who) {
    if (who->errand == ERRAND_RETURN) {
        return TIER_RETURNING;
    }
    if (who->errand == ERRAND_EVADE) {
        return TIER_EVADING;
    }
    return who->turn == TURN_WAITING || who->turn == TURN_HALTED ? TIER_WAITING : -who->priority;
}

static inline void steer(const amble_world *world, agent *who, body *self) {
    if (is_driven(who)) {
        am_steer_driven(world, who, self);
        return;
    }
    if (!is_on_route(who)) {
        steer_home(world, who, self);
        return;
    }
    if (who->aim_lasts <= 0) {
        aim_again(world, who, self);
    }

    vec offset = vec_sub(grid_metres(who->aim), grid_metres(self->at));
    double distance = vec_length(offset);
    double run_on = who->errand == ERRAND_PASS ? RUN_ON : 0;
    double remaining = most(distance + who->beyond, 0) + run_on;
    double pace = least(self->speed, (distance + (who->aim_is_last ? run_on : 0)) / world->seconds);
    if (who->aim_is_last && run_on == 0 && 2 * BRAKING * distance < pace * pace) {
        pace = stopping_pace(distance);
    }

    self->direction = vec_narrow(vec_scale(offset, distance > 0 ? 1 / distance : 0));
    self->pace = who->turn == TURN_HALTED ? 0 : (float)pace;
    self->remaining = (float)remaining;
    self->tier = tier_on_route(who);
    if (who->sidling_for > 0) {
        self->direction = who->aside;
        self->pace = (float)least(pace, SIDLING);
    }
}

void am_steer(const amble_world *world, agent *who, body *self) {
    who->uneventful = 0;
    steer(world, who, self);
}

static inline void turn_towards(agent *who, vec wanted, double seconds) {
    vec heading = vec_widen(who->heading);
    if (vec_dot(heading, wanted) < 0) {
        wanted = vec_scale(vec_left(heading), vec_cross(heading, wanted) < 0 ? -1 : 1);
    }
    vec turned = vec_along(heading, vec_sub(wanted, heading), least(seconds / TURNING_TIME, 1));
    who->heading = vec_narrow(vec_unit(turned));
}

// An agent faces the way it moves, unless it is being pushed back.
static void turn_to_face(agent *who, const body *self, double speed, double seconds) {
    const double least_speed = 0.1;
    vec velocity = vec_widen(self->velocity);
    if (speed >= least_speed && vec_dot(velocity, vec_widen(self->direction)) > 0) {
        turn_towards(who, vec_scale(velocity, 1 / speed), seconds);
    }
}

// A waypoint need not be trodden on, least of all when somebody is in the way.
static double passing_distance(const agent *who) {
    bool is_waypoint = who->journey.waypoint != 0 && !who->journey.is_skirting;
    double reach = is_waypoint ? WAYPOINT_REACH : PASSING;
    return is_diverted(&who->journey) ? reach * clamp(who->stalled_for, 1, MOST_LEEWAY) : reach;
}

static bool has_arrived(const amble_world *world, const agent *who, const body *self, vec from) {
    vec to = grid_metres(self->at);
    double end_height =
        mesh_height(&world->map->floor, (location){who->way.end[0], who->way.end_surface});
    bool is_level = fabs(end_height - self->height) < AMBLE_HEADROOM;
    vec first = grid_metres(who->way.end[0]);
    vec second = grid_metres(who->way.end[1]);
    if (who->errand != ERRAND_PASS && who->errand != ERRAND_ENTER) {
        double near = who->stalled_for > PATIENCE ? NEARLY_THERE : THERE;
        return is_level && vec_dot(vec_sub(to, first), vec_sub(to, first)) <= near * near;
    }
    if (who->place &&
        am_area_part_at(&world->places.items[who->place - 1], location_of(self)) >= 0) {
        return true;
    }
    double near = grid_equal(who->way.end[0], who->way.end[1]) ? passing_distance(who) : THERE;
    return who->aim_is_last && is_level && !who->end_is_barred &&
           distance_to_segment(nearest_on_segment(to, first, second), from, to) <= near;
}

// No more than the distance to where has_arrived could be true.
static double distance_to_arrival(const amble_world *world, const agent *who, vec at) {
    double to_end =
        distance_to_segment(at, grid_metres(who->way.end[0]), grid_metres(who->way.end[1]));
    if (who->errand != ERRAND_PASS && who->errand != ERRAND_ENTER) {
        return to_end - NEARLY_THERE;
    }
    double distance =
        to_end - (is_diverted(&who->journey) ? MOST_LEEWAY * WAYPOINT_REACH : PASSING);
    return who->place ? least(distance, am_area_distance(&world->places.items[who->place - 1], at))
                      : distance;
}

// Until it has walked that far, an agent can neither arrive nor cross a portal.
static float uneventful_distance(const amble_world *world, const agent *who, const body *self) {
    const mesh *map = &world->map->floor;
    const mesh *floor = network_of(world, who)->floor;
    if (self->surface >= map->floor_count) {
        return 0;
    }
    double distance = least(distance_to_arrival(world, who, grid_metres(self->at)),
                            distance_to_portals(floor, who->way.triangle, self->at));
    if (has_stairs(map) && (floor != map || who->triangle != who->way.triangle)) {
        distance = least(distance, distance_to_portals(map, who->triangle, self->at));
    }
    return (float)(distance * (1 - 1e-3));
}

static uint8_t note_progress(const amble_world *world, agent *who, const body *self) {
    if (self->blocker != NOBODY &&
        (self->blocker != (int32_t)who->blocker.slot || who->blocker.generation == 0)) {
        uint32_t generation = world->all.slots.items[self->blocker].generation;
        who->blocker = (amble_agent_id){(uint32_t)self->blocker, generation};
    }
    who->still_for += world->seconds;
    who->pushed_for += self->blocker == NOBODY ? 0 : world->seconds;
    vec stir = vec_sub(grid_metres(self->at), grid_metres(who->anchor));
    if (vec_dot(stir, stir) > STIRRED * STIRRED) {
        who->anchor = self->at;
        who->still_for = 0;
        who->pushed_for = 0;
    }

    float to_go = self->remaining - (who->errand == ERRAND_PASS ? (float)RUN_ON : 0);
    if (to_go < who->record - PROGRESS) {
        who->record = to_go;
        who->stalled_for = 0;
        return 0;
    }
    bool was_stalled = who->stalled_for >= AMBLE_STALL_TIME;
    who->stalled_for += world->seconds;
    return !was_stalled && who->stalled_for >= AMBLE_STALL_TIME ? NOTICE_STALLED : 0;
}

static void keep_time(agent *who, const body *self, double seconds) {
    if (has_order(who) || who->stay.stage == VISIT_WAITING) {
        double headway = vec_dot(vec_widen(self->velocity), vec_widen(self->direction));
        who->travel_time += seconds;
        who->waiting_time +=
            is_walking(who) && headway > WAITING * self->pace && self->pace > 0 ? 0 : seconds;
    }
}

static uint8_t follow_without_route(const amble_world *world, agent *who, body *self,
                                    grid_point from) {
    am_follow_stairs(world, who, self, from);
    if (is_driven(who)) {
        turn_to_face(who, self, vec_length(vec_widen(self->velocity)), world->seconds);
        am_follow_driven(world, who, self);
        return 0;
    }
    if (who->stay.facing.x != 0 || who->stay.facing.y != 0) {
        turn_towards(who, vec_widen(who->stay.facing), world->seconds);
    }
    steer_home(world, who, self);
    return self->remaining > who->slack + DISPLACED && who->errand == ERRAND_NONE ? NOTICE_DISPLACED
                                                                                  : 0;
}

static uint8_t follow_route(const amble_world *world, agent *who, body *self, grid_point from) {
    am_follow_stairs(world, who, self, from);
    if (has_arrived(world, who, self, grid_metres(from))) {
        return NOTICE_ARRIVED;
    }
    if (!am_corridor_follow(&who->way, network_of(world, who)->floor, from, self->at)) {
        return NOTICE_CORRIDOR_FULL;
    }
    who->uneventful = uneventful_distance(world, who, self);
    return 0;
}

// Only somebody who is idle can have taken its goal, or be asked to make way.
static bool is_held_up(const agent *who, const body *self) {
    return (self->blocker_tier >= TIER_RETURNING || who->errand == ERRAND_EVADE) &&
           self->blocker != NOBODY &&
           vec_dot(vec_widen(self->velocity), vec_widen(self->direction)) < 0.25 * self->pace;
}

static uint8_t follow_move(const amble_world *world, agent *who, body *self) {
    grid_point from = who->last_at;
    who->last_at = self->at;
    who->stepped = true;
    self->fresh = 0;
    keep_time(who, self, world->seconds);
    if (!is_on_route(who)) {
        return follow_without_route(world, who, self, from);
    }

    double speed = vec_length(vec_widen(self->velocity));
    turn_to_face(who, self, speed, world->seconds);
    who->uneventful -= (float)(speed * world->seconds + 4 * GRID_UNIT);
    uint8_t notice = who->uneventful > 0 ? 0 : follow_route(world, who, self, from);
    if (notice) {
        return notice;
    }

    who->sidling_for = (float)most(who->sidling_for - world->seconds, 0);
    // An aim wears out even on the spot, in case it has led into a nook.
    who->aim_lasts -= (float)most(speed, LEAST_WEAR) * world->seconds;
    steer(world, who, self);
    return note_progress(world, who, self) | (is_held_up(who, self) ? NOTICE_HELD_UP : 0);
}

// Whether the next step is likely to need more of an agent than its front, and some of the map.
static bool is_due(const agent *who, const body *self, float seconds) {
    float stride = self->speed * seconds;
    return is_on_route(who) & ((who->uneventful < stride) | (who->aim_lasts < stride));
}

// Each lookup depends on the one before, so they are asked for in turn as an agent comes nearer.
static inline void prefetch_ahead(const amble_world *world, int32_t index, int32_t end) {
    const roster *all = &world->all;
    int32_t far = index_ahead(index, end);
    prefetch_bytes(&all->agents[far], AGENT_FRONT);
    prefetch_item(&all->bodies[far], sizeof(body));

    int32_t middle = (index + far) / 2;
    const agent *who = &all->agents[middle];
    int32_t blocker = all->bodies[middle].blocker;
    prefetch(&all->slots.items[blocker == NOBODY ? 0 : blocker]);
    if (!is_on_route(who)) {
        prefetch(&who->home);
    } else if (is_due(who, &all->bodies[middle], world->seconds)) {
        const mesh *floor = network_of(world, who)->floor;
        prefetch_bytes((const char *)who + AGENT_FRONT,
                       offsetof(agent, journey.point) - AGENT_FRONT);
        prefetch(&who->way.edges[who->way.count]);
        prefetch(&floor->starts[(ptrdiff_t)3 * who->way.triangle]);
        prefetch(&floor->twins[(ptrdiff_t)3 * who->way.triangle]);
        prefetch(&floor->surface_of[who->way.triangle]);
    }

    int32_t near = (index + middle) / 2;
    who = &all->agents[near];
    if (is_due(who, &all->bodies[near], world->seconds)) {
        const mesh *floor = network_of(world, who)->floor;
        for (int32_t edge = 3 * who->way.triangle; edge < 3 * who->way.triangle + 3; edge++) {
            prefetch(&floor->vertices[floor->starts[edge]]);
        }
    }
}

static void follow_moves(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    const amble_world *world = data;
    const roster *all = &world->all;
    for (int32_t i = first; i < end; i++) {
        if (all->count > CACHED_CROWD) {
            prefetch_ahead(world, i, end);
        }
        all->notices[i] = follow_move(world, &all->agents[i], &all->bodies[i]);
    }
}

void am_follow_moves(amble_world *world) {
    am_crew_run(&world->team, follow_moves, world, world->all.count, LIGHT_CHUNK);
}

static void steer_some(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    const amble_world *world = data;
    for (int32_t i = first; i < end; i++) {
        am_steer(world, &world->all.agents[i], &world->all.bodies[i]);
    }
}

void am_steer_all(amble_world *world) {
    am_crew_run(&world->team, steer_some, world, world->all.count, LIGHT_CHUNK);
}
