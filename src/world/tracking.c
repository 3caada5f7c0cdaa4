// After each move: where an agent is on its route, and whether it has arrived.
//
// Most steps bring an agent nowhere new. So a batch is first sifted for the few that have to look
// at the map, whose memory is then asked for all at once.

#include "world/walkers.h"

enum {
    BATCH = 64
};

// All in metres.
static const double NEARLY_THERE = 0.15;  // it has arrived, if it is getting no nearer
static const double PASSING = 0.25;       // this near a point, it has passed it
static const double WAYPOINT_REACH = 0.5; // likewise, a waypoint
static const double DISPLACED = 0.4;      // this far from home, it takes a route back

static const double MOST_LEEWAY = 4; // times those reaches, for one who is diverted and stalled
static const double PATIENCE = 0.5;  // seconds without progress, when nearly there

// In metres per second. An aim wears out even on the spot, in case it has led into a nook.
static const float LEAST_WEAR = 0.25F;

static const float WAITING = 1.0F / 3; // the share of its pace below which an agent is waiting

// A waypoint need not be trodden on, least of all when somebody is in the way.
static double passing_distance(const agent *who) {
    bool is_waypoint = who->journey.waypoint != 0 && !who->journey.is_skirting;
    double reach = is_waypoint ? WAYPOINT_REACH : PASSING;
    return is_diverted(&who->journey) ? reach * clamp(who->stalled_for, 1, MOST_LEEWAY) : reach;
}

static bool has_arrived(const amble_world *world, const agent *who, const body *self, vec from) {
    vec to = grid_metres(self->at);
    double end_height =
        mesh_height(&world->map->mesh, (location){who->way.end[0], who->way.end_surface});
    bool is_level = fabs(end_height - self->height) < AMBLE_HEADROOM;
    vec first = grid_metres(who->way.end[0]);
    vec second = grid_metres(who->way.end[1]);
    if (who->errand != ERRAND_PASS && who->errand != ERRAND_ENTER) {
        double near = who->stalled_for > PATIENCE ? NEARLY_THERE : AT_THE_GOAL;
        return is_level && vec_dot(vec_sub(to, first), vec_sub(to, first)) <= near * near;
    }
    if (who->place &&
        am_area_part_at(&world->places.items[who->place - 1], location_of(self)) >= 0) {
        return true;
    }
    double near =
        grid_equal(who->way.end[0], who->way.end[1]) ? passing_distance(who) : AT_THE_GOAL;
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
    const navmesh *map = &world->map->mesh;
    const navmesh *mesh = network_of(world, who)->mesh;
    if (self->surface >= map->floor_count) {
        return 0;
    }
    double distance = least(distance_to_arrival(world, who, grid_metres(self->at)),
                            distance_to_portals(mesh, who->way.triangle, self->at));
    if (has_stairs(map) && (mesh != map || who->triangle != who->way.triangle)) {
        distance = least(distance, distance_to_portals(map, who->triangle, self->at));
    }
    return (float)(distance * (1 - 1e-3));
}

// Agents that are stored one after another.
typedef struct batch {
    const amble_world *world;
    int32_t first, count;
    agent *agents;
    body *bodies;
    uint8_t *notices;

    cue cues[BATCH];
    grid_point origins[BATCH]; // where each was before the step
    uint8_t due[BATCH];        // those on routes who have to look at the map
    uint8_t routeless[BATCH];
    int32_t due_count, routeless_count;
} batch;

static float float_dot(float_vec a, float_vec b) {
    return a.x * b.x + a.y * b.y;
}

static inline void note_blocker(const roster *all, agent *who, const body *self) {
    uint32_t number = (uint32_t)self->blocker;
    uint32_t keeps = -(uint32_t)(self->blocker == NOBODY);
    uint32_t generation = all->slots.items[number & ~keeps].generation;
    who->blocker.slot = (who->blocker.slot & keeps) | (number & ~keeps);
    who->blocker.generation = (who->blocker.generation & keeps) | (generation & ~keeps);
}

// Returns whether it has to look at the map. It has no branches, as they could not be foreseen.
static inline bool wear_on(const roster *all, agent *who, const body *self, cue *asked,
                           float seconds) {
    float speed = sqrtf(float_dot(self->velocity, self->velocity));
    float headway = float_dot(self->velocity, self->direction);
    int gets_on = (headway > WAITING * self->pace) & (self->pace > 0);
    int is_timed = has_order(who) || who->stay.stage == VISIT_WAITING;
    who->travel_time += is_timed * (double)seconds;
    who->waiting_time += (is_timed & ~(gets_on & has_order(who))) * (double)seconds;

    asked->facing = (float_vec){0, 0};
    cue_walker(who, asked);
    note_blocker(all, who, self);

    float sidling_for = who->sidling_for - seconds;
    who->sidling_for = sidling_for > 0 ? sidling_for : 0;
    who->uneventful -= speed * seconds + 4 * (float)GRID_UNIT;
    who->aim_lasts -= (speed > LEAST_WEAR ? speed : LEAST_WEAR) * seconds;
    return (who->uneventful < who->aim_lasts ? who->uneventful : who->aim_lasts) <= 0;
}

static inline void prefetch_later(const roster *all, int32_t index, int32_t end) {
    int32_t later = index + BATCH < end ? index + BATCH : index;
    prefetch_bytes(&all->agents[later], AGENT_FRONT);
    prefetch_item(&all->bodies[later], sizeof(body));

    int32_t blocker = all->bodies[index_ahead(index, end)].blocker;
    prefetch(&all->slots.items[blocker > 0 ? blocker : 0]);
}

static void sift(batch *some, int32_t end) {
    roster all = some->world->all;
    float seconds = some->world->seconds;
    int32_t due_count = 0;
    int32_t routeless_count = 0;
    for (int32_t i = 0, count = some->count; i < count; i++) {
        int32_t index = some->first + i;
        if (all.count > CACHED_CROWD) {
            prefetch_later(&all, index, end);
        }

        agent *who = &all.agents[index];
        body *self = &all.bodies[index];
        some->origins[i] = who->last_at;
        who->last_at = self->at;
        who->stepped = true;
        self->fresh = 0;
        all.notices[index] = 0;
        if (is_on_route(who)) {
            some->due[due_count] = (uint8_t)i;
            due_count += wear_on(&all, who, self, &some->cues[i], seconds);
        } else {
            some->routeless[routeless_count++] = (uint8_t)i;
            prefetch(&who->home);
        }
    }
    some->due_count = due_count;
    some->routeless_count = routeless_count;
}

// Each lookup depends on the one before, so each is asked for, for all, before the next.
static void prefetch_surroundings(const batch *some) {
    const amble_world *world = some->world;
    for (int32_t i = 0; i < some->due_count; i++) {
        const agent *who = &some->agents[some->due[i]];
        const navmesh *mesh = network_of(world, who)->mesh;
        ptrdiff_t edge = (ptrdiff_t)3 * who->way.triangle;
        prefetch_bytes((const char *)who + AGENT_FRONT,
                       offsetof(agent, journey.point) - AGENT_FRONT);
        prefetch(&who->way.edges[who->way.count]);
        prefetch_item(&mesh->starts[edge], 3 * sizeof(int32_t));
        prefetch_item(&mesh->twins[edge], 3 * sizeof(int32_t));
        prefetch(&mesh->surface_of[who->way.triangle]);
    }
    for (int32_t i = 0; i < some->due_count; i++) {
        const agent *who = &some->agents[some->due[i]];
        const navmesh *mesh = network_of(world, who)->mesh;
        for (int32_t edge = 3 * who->way.triangle; edge < 3 * who->way.triangle + 3; edge++) {
            prefetch(&mesh->vertices[mesh->starts[edge]]);
            prefetch(&mesh->starts[mesh->twins[edge] == NOWHERE ? edge : mesh->twins[edge]]);
            prefetch(&mesh->twins[mesh->twins[edge] == NOWHERE ? edge : mesh->twins[edge]]);
        }
    }
}

static uint8_t follow_route(const amble_world *world, agent *who, body *self, grid_point from) {
    if (who->uneventful <= 0) {
        am_follow_stairs(world, who, self, from);
        if (has_arrived(world, who, self, grid_metres(from))) {
            return NOTICE_ARRIVED;
        }
        if (!am_corridor_follow(&who->way, network_of(world, who)->mesh, from, self->at)) {
            return NOTICE_CORRIDOR_FULL;
        }
        who->uneventful = uneventful_distance(world, who, self);
    }
    if (who->aim_lasts <= 0) {
        am_aim_again(world, who, self);
    }
    return 0;
}

static uint8_t follow_without_route(const amble_world *world, agent *who, body *self,
                                    grid_point from, cue *asked) {
    if (has_order(who) || who->stay.stage == VISIT_WAITING) {
        who->travel_time += world->seconds;
        who->waiting_time += world->seconds;
    }
    if (!grid_equal(from, self->at)) {
        am_follow_stairs(world, who, self, from);
    }
    if (is_driven(who)) {
        *asked = (cue){.flags = CUE_FACES_AHEAD};
        am_follow_driven(world, who, self);
        return 0;
    }
    *asked = (cue){.facing = who->stay.facing};
    am_steer_home(world, who, self);
    bool is_displaced = self->remaining > who->slack + DISPLACED && who->errand == ERRAND_NONE;
    return is_displaced ? NOTICE_DISPLACED : 0;
}

static void follow_batch(batch *some, int32_t end) {
    const amble_world *world = some->world;
    sift(some, end);
    if (world->all.count > CACHED_CROWD) {
        prefetch_surroundings(some);
    }
    for (int32_t k = 0; k < some->routeless_count; k++) {
        int32_t i = some->routeless[k];
        some->notices[i] = follow_without_route(world, &some->agents[i], &some->bodies[i],
                                                some->origins[i], &some->cues[i]);
    }
    for (int32_t k = 0; k < some->due_count; k++) {
        int32_t i = some->due[k];
        some->notices[i] =
            follow_route(world, &some->agents[i], &some->bodies[i], some->origins[i]);
        cue_walker(&some->agents[i], &some->cues[i]);
        some->cues[i].flags = some->notices[i] ? CUE_FACES_AHEAD : some->cues[i].flags;
    }
    am_advance_walkers(world, some->first, some->count, some->cues);
}

static void follow_moves(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    const roster *all = &((const amble_world *)data)->all;
    batch some = {.world = data};
    for (some.first = first; some.first < end; some.first += BATCH) {
        some.count = end - some.first < BATCH ? end - some.first : BATCH;
        some.agents = all->agents + some.first;
        some.bodies = all->bodies + some.first;
        some.notices = all->notices + some.first;
        follow_batch(&some, end);
    }
}

void am_follow_moves(amble_world *world) {
    am_run_tasks(&world->runner, follow_moves, world, world->all.count, LIGHT_CHUNK);
}
