// After each move: where an agent is on its route, and whether it has arrived.
//
// Most steps bring an agent nowhere new. So a batch is first sifted for the few that have to look
// at the map, whose memory is then asked for all at once.

#include "agents/placing.h"
#include "travel/walkers.h"

#include <string.h>

enum {
    BATCH = 64
};

// All in metres.
static const double NEARLY_THERE = 0.1;   // it has arrived, if it is getting no nearer
static const double PASSING = 0.25;       // this near a point, it has passed it
static const double WAYPOINT_REACH = 0.5; // likewise, a waypoint
static const double CROWD_REACH = 2.6;    // more, at a crowding of one agent per square metre
static const double DISPLACED = 0.3;      // this far from home, it takes a route back

static const double TURNING_TIME = 0.15; // seconds before a point, at which a runner has passed it
static const float EDGING_TIME = 2; // seconds, after which one who cannot edge home takes a route
static const double PATIENCE = 0.5; // seconds without progress, when nearly there

// In metres per second. An aim wears out even on the spot, in case it has led into a nook.
static const float LEAST_WEAR = 0.25F;

// Shares of its pace, below which an agent is waiting; and looks about for a better lane.
static const float WAITING = 1.0F / 3;
static const float HINDERED = 0.75F;

static const float IN_COMPANY = 0.3F; // agents per square metre going its way

// A third of the way across the least part of its place; infinite if that is of no account.
static double target_size(const travel_state *travel, int32_t index) {
    const traveller *who = &travel->travellers[index];
    const leg *now = &travel->legs[index];
    if (!now->place) {
        return 0;
    }
    const area *place = nav_place(travel->nav, now->place);
    bool counts = now->is_waypoint || grid_equal(who->way.end[0], who->way.end[1]);
    double size = INFINITY;
    for (int32_t i = 0; counts && i < place->part_count; i++) {
        size =
            least(size, vec_distance(place->parts[i].bounds.low, place->parts[i].bounds.high) / 3);
    }
    return size;
}

// How near counts as having passed its place or point. One that is only on the way need not be
// trodden on by a crowd, so far as there is open floor round it.
static double passing_distance(const travel_state *travel, int32_t index) {
    const traveller *who = &travel->travellers[index];
    const leg *now = &travel->legs[index];
    const body *self = &travel->all->bodies[index];
    double scale = scale_of(self);
    double size = target_size(travel, index);
    double reach =
        size > 0 ? at_the_goal(self) : (now->diverted ? WAYPOINT_REACH : PASSING) * scale;
    if (!now->is_waypoint) {
        return reach;
    }
    double hindrance = least(self->crowding + who->stalled_for / AMBLE_STALL_TIME, 1);
    double spread = CROWD_REACH * scale * hindrance;
    if (spread > size) {
        spread = am_mesh_wall_distance_on(network_of(travel, who)->mesh, route_end(who), spread);
    }
    return most(reach + most(spread - size, 0), TURNING_TIME * self->speed - size);
}

static bool has_arrived(const travel_state *travel, int32_t index, vec from) {
    const traveller *who = &travel->travellers[index];
    const leg *now = &travel->legs[index];
    const body *self = &travel->all->bodies[index];
    vec to = grid_metres(self->at);
    bool is_level = fabs(nav_height(travel->nav, route_end(who)) - self->height) < AMBLE_HEADROOM;
    vec first = grid_metres(who->way.end[0]);
    vec second = grid_metres(who->way.end[1]);
    if (stops_at_end(now)) {
        double near =
            who->stalled_for > PATIENCE ? NEARLY_THERE * scale_of(self) : at_the_goal(self);
        return is_level && vec_dot(vec_sub(to, first), vec_sub(to, first)) <= near * near;
    }
    if (now->place && am_area_part_at(nav_place(travel->nav, now->place), location_of(self)) >= 0) {
        return true;
    }
    double near = passing_distance(travel, index);
    return who->aim_is_last && is_level && !who->end_is_barred &&
           distance_to_segment(nearest_on_segment(to, first, second), from, to) <= near;
}

// No more than the distance to where has_arrived could be true.
static double distance_to_arrival(const travel_state *travel, const traveller *who, const leg *now,
                                  const body *self) {
    vec at = grid_metres(self->at);
    double to_end =
        distance_to_segment(at, grid_metres(who->way.end[0]), grid_metres(who->way.end[1]));
    if (stops_at_end(now)) {
        return to_end - NEARLY_THERE * scale_of(self);
    }
    double widest =
        most((WAYPOINT_REACH + CROWD_REACH) * scale_of(self), TURNING_TIME * self->speed);
    double distance = to_end - (now->is_waypoint ? widest : PASSING * scale_of(self));
    return now->place ? least(distance, am_area_distance(nav_place(travel->nav, now->place), at))
                      : distance;
}

// Until it has walked that far, an agent can neither arrive nor cross a portal.
static float uneventful_distance(const travel_state *travel, int32_t index) {
    const traveller *who = &travel->travellers[index];
    const body *self = &travel->all->bodies[index];
    int32_t triangle = travel->all->agents[index].triangle;
    const navmesh *map = &travel->nav->map->mesh;
    const navmesh *mesh = network_of(travel, who)->mesh;
    if (self->surface >= map->floor_count) {
        return 0;
    }
    double distance = least(distance_to_arrival(travel, who, &travel->legs[index], self),
                            distance_to_portals(mesh, who->way.triangle, self->at));
    if (has_stairs(map) && (mesh != map || triangle != who->way.triangle)) {
        distance = least(distance, distance_to_portals(map, triangle, self->at));
    }
    return (float)(distance * (1 - 1e-3));
}

// Agents that are stored one after another.
typedef struct batch {
    const travel_state *travel;
    int32_t first, count;

    steering steerings[BATCH];
    grid_point origins[BATCH]; // where each was before the step
    uint8_t due[BATCH];        // those on routes who have to look at the map
    uint8_t routeless[BATCH];
    int32_t due_count, routeless_count;
} batch;

static float float_dot(float_vec a, float_vec b) {
    return a.x * b.x + a.y * b.y;
}

static inline void note_blocker(const slot *slots, traveller *who, const body *self) {
    uint32_t number = (uint32_t)self->blocker;
    uint32_t keeps = -(uint32_t)(self->blocker == NOBODY);
    uint32_t generation = slots[number & ~keeps].generation;
    who->blocker.slot = (who->blocker.slot & keeps) | (number & ~keeps);
    who->blocker.generation = (who->blocker.generation & keeps) | (generation & ~keeps);
}

// Returns whether it has to look at the map. It has no branches, as they could not be foreseen.
static inline bool wear_on(traveller *who, const leg *now, const body *self, float seconds,
                           bool are_people) {
    float speed = sqrtf(float_dot(self->velocity, self->velocity));
    float headway = float_dot(self->velocity, self->direction);
    int gets_on = (headway > WAITING * self->pace) & (self->pace > 0);
    int is_timed = has_order(now) | who->is_queuing;
    who->travel_time += is_timed * (double)seconds;
    who->waiting_time += (is_timed & ~(gets_on & has_order(now))) * (double)seconds;

    float sidling_for = who->sidling_for - seconds;
    who->sidling_for = sidling_for > 0 ? sidling_for : 0;
    who->uneventful -= speed * seconds + 4 * (float)GRID_UNIT;
    float least_wear = LEAST_WEAR / USUAL_RADIUS * self->radius;
    who->aim_lasts -= (speed > least_wear ? speed : least_wear) * seconds;

    // It looks about while it is hindered, or is still doing something about that.
    int is_hindered = ((headway < HINDERED * self->pace) & (self->blocker != NOBODY)) |
                      (self->crowding > IN_COMPANY) | (who->sidling_for > 0) |
                      (who->keeping.berth > 0);
    float looks_in = who->looks_in - seconds;
    who->looks_in = looks_in > 0 ? looks_in : (float)!(are_people & is_hindered) * seconds;
    return ((who->uneventful < who->aim_lasts ? who->uneventful : who->aim_lasts) <= 0) |
           (who->looks_in == 0);
}

static inline void prefetch_later(const travel_state *travel, int32_t index, int32_t end) {
    const roster *all = travel->all;
    int32_t later = index + BATCH < end ? index + BATCH : index;
    prefetch_bytes(&travel->travellers[later], sizeof(traveller));
    prefetch(&travel->legs[later]);
    prefetch(&all->agents[later]);
    prefetch_item(&all->bodies[later], sizeof(body));

    int32_t blocker = all->bodies[index_ahead(index, end)].blocker;
    prefetch(&all->slots.items[blocker > 0 ? blocker : 0]);
}

static void sift(batch *some, int32_t end) {
    const travel_state *travel = some->travel;
    traveller *travellers = travel->travellers + some->first;
    const leg *legs = travel->legs + some->first;
    const agent *agents = travel->all->agents + some->first;
    body *bodies = travel->all->bodies + some->first;
    const slot *slots = travel->all->slots.items;
    bool is_cached = travel->all->count <= CACHED_CROWD;
    float seconds = travel->seconds;
    int32_t due_count = 0;
    int32_t routeless_count = 0;
    for (int32_t i = 0, count = some->count; i < count; i++) {
        if (!is_cached) {
            prefetch_later(travel, some->first + i, end);
        }

        traveller *who = &travellers[i];
        body *self = &bodies[i];
        some->origins[i] = who->last_at;
        who->last_at = self->at;
        who->stepped = true;
        self->fresh = 0;
        if (is_on_route(who)) {
            some->steerings[i].facing = (float_vec){0, 0};
            set_walker_steering(who, &legs[i], agents[i].priority, &some->steerings[i]);
            note_blocker(slots, who, self);
            some->due[due_count] = (uint8_t)i;
            due_count += wear_on(who, &legs[i], self, seconds, travel->are_people);
        } else {
            some->routeless[routeless_count++] = (uint8_t)i;
        }
    }
    some->due_count = due_count;
    some->routeless_count = routeless_count;
}

// Each lookup depends on the one before, so each is asked for, for all, before the next.
static void prefetch_surroundings(const batch *some) {
    const travel_state *travel = some->travel;
    for (int32_t i = 0; i < some->due_count; i++) {
        const traveller *who = &travel->travellers[some->first + some->due[i]];
        const navmesh *mesh = network_of(travel, who)->mesh;
        ptrdiff_t edge = (ptrdiff_t)3 * who->way.triangle;
        prefetch(&who->way.edges[who->way.count]);
        prefetch_item(&mesh->starts[edge], 3 * sizeof(int32_t));
        prefetch_item(&mesh->twins[edge], 3 * sizeof(int32_t));
        prefetch(&mesh->surface_of[who->way.triangle]);
    }
    for (int32_t i = 0; i < some->due_count; i++) {
        const traveller *who = &travel->travellers[some->first + some->due[i]];
        const navmesh *mesh = network_of(travel, who)->mesh;
        for (int32_t edge = 3 * who->way.triangle; edge < 3 * who->way.triangle + 3; edge++) {
            prefetch(&mesh->vertices[mesh->starts[edge]]);
            prefetch(&mesh->starts[mesh->twins[edge] == NOWHERE ? edge : mesh->twins[edge]]);
            prefetch(&mesh->twins[mesh->twins[edge] == NOWHERE ? edge : mesh->twins[edge]]);
        }
    }
}

static uint8_t follow_route(const travel_state *travel, int32_t index, grid_point from) {
    traveller *who = &travel->travellers[index];
    if (who->uneventful <= 0) {
        am_follow_stairs(travel->all, index, from);
        if (has_arrived(travel, index, grid_metres(from))) {
            return FLAG_ARRIVED;
        }
        if (!am_corridor_follow(&who->way, network_of(travel, who)->mesh, from, who->last_at)) {
            return FLAG_CORRIDOR_FULL;
        }
        who->uneventful = uneventful_distance(travel, index);
    }
    if (who->aim_lasts <= 0) {
        am_aim_again(travel, index);
    }
    if (who->looks_in == 0) {
        am_look_about(travel, index);
    }
    return 0;
}

static uint8_t follow_without_route(const travel_state *travel, int32_t index, grid_point from,
                                    steering *asked) {
    traveller *who = &travel->travellers[index];
    const leg *now = &travel->legs[index];
    const body *self = &travel->all->bodies[index];
    if (has_order(now) || who->is_queuing) {
        who->travel_time += travel->seconds;
        who->waiting_time += travel->seconds;
    }
    if (!grid_equal(from, self->at)) {
        am_follow_stairs(travel->all, index, from);
    }
    if (is_driven(now)) {
        *asked = (steering){.flags = STEER_FACES_AHEAD};
        am_follow_driven(travel, index);
        return 0;
    }
    who->firm_for = who->firm_for > travel->seconds ? who->firm_for - travel->seconds : 0;
    *asked = (steering){.facing = who->facing};
    am_steer_home(travel, index);
    bool rests = now->state == MOVE_REST;
    who->stalled_for = rests && self->pace > 0 ? who->stalled_for + travel->seconds : 0;
    double leeway =
        most(now->slack + (now->is_gathered ? 1 : 0.5) * self->radius, DISPLACED * scale_of(self));
    return rests && (self->remaining > leeway || who->stalled_for > EDGING_TIME) ? FLAG_DISPLACED
                                                                                 : 0;
}

static void follow_batch(batch *some, int32_t end) {
    const travel_state *travel = some->travel;
    uint8_t *flags = memset(travel->flags + some->first, 0, (size_t)some->count);
    sift(some, end);
    if (travel->all->count > CACHED_CROWD) {
        prefetch_surroundings(some);
    }
    for (int32_t k = 0; k < some->routeless_count; k++) {
        int32_t i = some->routeless[k];
        flags[i] =
            follow_without_route(travel, some->first + i, some->origins[i], &some->steerings[i]);
    }
    for (int32_t k = 0; k < some->due_count; k++) {
        int32_t i = some->due[k];
        int32_t index = some->first + i;
        flags[i] = follow_route(travel, index, some->origins[i]);
        set_walker_steering(&travel->travellers[index], &travel->legs[index],
                            travel->all->agents[index].priority, &some->steerings[i]);
        some->steerings[i].flags = flags[i] ? STEER_FACES_AHEAD : some->steerings[i].flags;
    }
    am_advance_walkers(travel, some->first, some->count, some->steerings);
}

static void follow_moves(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    batch some = {.travel = data};
    for (some.first = first; some.first < end; some.first += BATCH) {
        some.count = end - some.first < BATCH ? end - some.first : BATCH;
        follow_batch(&some, end);
    }
}

void am_follow_moves(travel_state *travel) {
    am_run_tasks(travel->runner, follow_moves, travel, travel->all->count, LIGHT_CHUNK);
}
