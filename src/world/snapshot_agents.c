// The stored fields of agents, each with its range. Enums are stored as their numbers.

#include "world/snapshot.h"

// The others are worked out again on restoring: an agent's `last_at` and `id.generation`, and a
// body's `height` and `slot`. The hints, `uneventful` and `view`, start from zero.
STORED_SIZE_IS(offsetof(agent, journey) + sizeof(trip), 368);
STORED_SIZE_IS(sizeof(body), 80);
STORED_SIZE_IS(sizeof(corridor), 48);
STORED_SIZE_IS(sizeof(given_order), 24);
STORED_SIZE_IS(sizeof(cornering), 20);
STORED_SIZE_IS(sizeof(profile_parameters), 32);
STORED_SIZE_IS(sizeof(method_state), 64);
STORED_SIZE_IS(sizeof(roster), 96);
STORED_SIZE_IS(sizeof(trip), 40);
STORED_SIZE_IS(sizeof(visit), 20);

// Stairs may double the top speed, and a velocity is rounded to the grid. In metres per second.
static const double FASTEST = 4 * AMBLE_MAX_SPEED;

void am_code_agent_id(codec *bytes, amble_agent_id *id) {
    CODE_WHOLE(bytes, id->slot, 0, INT32_MAX);
    CODE_WHOLE(bytes, id->generation, 0, UINT32_MAX);
}

void am_code_grid_point(codec *bytes, grid_point *point) {
    CODE_WHOLE(bytes, point->x, -GRID_LIMIT, GRID_LIMIT);
    CODE_WHOLE(bytes, point->y, -GRID_LIMIT, GRID_LIMIT);
}

void am_code_location(codec *bytes, const amble_snapshot *snapshot, location *where) {
    am_code_grid_point(bytes, &where->at);
    CODE_INDEX(bytes, where->surface, snapshot->origin.surface_count);
}

void am_code_direction(codec *bytes, float_vec *direction) {
    const double longest = 1.01;
    CODE_REAL(bytes, direction->x, -longest, longest);
    CODE_REAL(bytes, direction->y, -longest, longest);
}

static void code_velocity(codec *bytes, float_vec *velocity) {
    CODE_REAL(bytes, velocity->x, -FASTEST, FASTEST);
    CODE_REAL(bytes, velocity->y, -FASTEST, FASTEST);
}

static void code_body(codec *bytes, const amble_snapshot *snapshot, body *self) {
    am_code_grid_point(bytes, &self->at);
    CODE_INDEX(bytes, self->surface, snapshot->origin.surface_count);
    code_velocity(bytes, &self->velocity);
    CODE_REAL(bytes, self->radius, (float)AMBLE_MIN_RADIUS, AMBLE_MAX_RADIUS);
    CODE_REAL(bytes, self->speed, 0, FASTEST);
    am_code_direction(bytes, &self->direction);
    CODE_REAL(bytes, self->remaining, -VAST, VAST);
    CODE_WHOLE(bytes, self->tier, TIER_DRIVEN, TIER_PLANTED);
    CODE_WHOLE(bytes, self->fresh, -1, 0);
    CODE_REAL(bytes, self->pace, 0, FASTEST);
    CODE_WHOLE(bytes, self->blocker, NOBODY, (int64_t)snapshot->state.all.slots.count - 1);
    CODE_WHOLE(bytes, self->blocker_tier, TIER_DRIVEN, TIER_PLANTED);
    CODE_REAL(bytes, self->crowding, -VAST, VAST);
}

// A whole number in a method state is small, and so passes for a float too.
static void code_method_states(codec *bytes, amble_snapshot *snapshot) {
    CODE_WHOLE(bytes, snapshot->method_state_layout, 0, INT32_MAX);
    CODE_ARRAY(bytes, snapshot->method_states, AMBLE_MAX_AGENTS);
    for (size_t i = 0; i < snapshot->method_states.count; i++) {
        method_state *memory = &snapshot->method_states.items[i];
        for (size_t word = 0; word < COUNT_OF(memory->words); word++) {
            am_code_float(bytes, (float *)(void *)&memory->words[word], -VAST, VAST, "mind");
        }
    }
}

static void code_traits(codec *bytes, const amble_snapshot *snapshot, agent *who) {
    CODE_INDEX(bytes, who->id.slot, snapshot->state.all.slots.count);
    am_code_bits(bytes, &who->tag);
    CODE_WHOLE(bytes, who->priority, -AMBLE_MAX_PRIORITY, AMBLE_MAX_PRIORITY);
    CODE_REAL(bytes, who->speed, 0, AMBLE_MAX_SPEED);
    CODE_REAL(bytes, who->upstairs, 0, MOST_STAIR_SHARE);
    CODE_REAL(bytes, who->downstairs, 0, MOST_STAIR_SHARE);
    CODE_FLAG(bytes, who->ignores_walkways);
    CODE_WHOLE(bytes, who->triangle, 0, INT32_MAX);
    CODE_INDEX(bytes, who->floor, snapshot->origin.floor_count);
    am_code_direction(bytes, &who->heading);
    CODE_FLAG(bytes, who->stepped);
}

static void code_order(codec *bytes, const amble_snapshot *snapshot, agent *who) {
    size_t places = snapshot->state.places.count;
    CODE_WHOLE(bytes, who->errand, 0, ERRAND_PASS);
    CODE_WHOLE(bytes, who->orders, 0, UINT32_MAX);
    CODE_WHOLE(bytes, who->place, 0, places);
    am_code_location(bytes, snapshot, &who->point);
    am_code_location(bytes, snapshot, &who->home);
    CODE_REAL(bytes, who->slack, 0, VAST);
    code_velocity(bytes, &who->wish);
    CODE_WHOLE(bytes, who->refusal, 0, AMBLE_TOO_WIDE);
    CODE_WHOLE(bytes, who->redraws, 0, UINT8_MAX);
    CODE_FLAG(bytes, who->stop_is_point);

    given_order *given = &who->given;
    CODE_WHOLE(bytes, given->state, 0, ORDER_REPEATED);
    am_code_location(bytes, snapshot, &given->point);
    CODE_WHOLE(bytes, given->place, 0, places);
    CODE_REAL(bytes, given->drift, 0, VAST);
    CODE_FLAG(bytes, given->pass);
}

static void code_edges(codec *bytes, amble_snapshot *snapshot, corridor *way) {
    size_t count = (size_t)way->count;
    am_code_count(bytes, &count, (size_t)way->capacity, sizeof *way->edges, "way.count");
    if (bytes->is_reading &&
        am_codec_require(bytes, count <= snapshot->edges.capacity - snapshot->edges.count,
                         "its routes have more edges than it said")) {
        way->count = (int32_t)count;
        way->edges = snapshot->edges.items + snapshot->edges.count;
        snapshot->edges.count += count;
    }
    for (int32_t i = 0; i < way->count; i++) {
        CODE_WHOLE(bytes, way->edges[i], 0, INT32_MAX);
    }
}

// Without a capacity it is all zeros.
static void code_corridor(codec *bytes, amble_snapshot *snapshot, corridor *way) {
    CODE_WHOLE(bytes, way->capacity, 0, 1 << 30);
    if (way->capacity == 0) {
        return;
    }
    code_edges(bytes, snapshot, way);
    CODE_REAL(bytes, way->narrowest, 0, INFINITY);
    CODE_WHOLE(bytes, way->strayed, 0, 1 << 30);
    CODE_WHOLE(bytes, way->triangle, 0, INT32_MAX);
    am_code_grid_point(bytes, &way->end[0]);
    am_code_grid_point(bytes, &way->end[1]);
    CODE_INDEX(bytes, way->end_surface, snapshot->origin.surface_count);
}

static void code_route(codec *bytes, amble_snapshot *snapshot, agent *who) {
    CODE_FLAG(bytes, who->wants_route);
    CODE_INDEX(bytes, who->network, NETWORKS);
    code_corridor(bytes, snapshot, &who->way);
    CODE_REAL(bytes, who->cost_across, 0, VAST);
    CODE_REAL(bytes, who->settled_for, 0, VAST);
    CODE_FLAG(bytes, who->behind_door);
    CODE_FLAG(bytes, who->end_is_barred);
    CODE_FLAG(bytes, who->minded_doors);

    am_code_grid_point(bytes, &who->aim);
    CODE_FLAG(bytes, who->aim_is_last);
    CODE_REAL(bytes, who->beyond, -VAST, VAST);
    CODE_REAL(bytes, who->aim_lasts, -VAST, VAST);
    CODE_REAL(bytes, who->keeping.share, 0, 1);
    CODE_REAL(bytes, who->keeping.extra, -VAST, VAST);
    CODE_FLAG(bytes, who->keeping.on_left);
    am_code_grid_point(bytes, &who->keeping.corner);
}

static void code_progress(codec *bytes, agent *who) {
    CODE_REAL(bytes, who->travel_time, 0, VAST);
    CODE_REAL(bytes, who->waiting_time, 0, VAST);
    CODE_REAL(bytes, who->record, -VAST, VAST);
    CODE_REAL(bytes, who->stalled_for, 0, VAST);
    am_code_grid_point(bytes, &who->anchor);
    CODE_REAL(bytes, who->still_for, 0, VAST);
    CODE_REAL(bytes, who->pushed_for, 0, VAST);
    am_code_agent_id(bytes, &who->blocker);
}

static void code_turn(codec *bytes, agent *who) {
    CODE_WHOLE(bytes, who->turn, 0, TURN_ENTERED);
    CODE_REAL(bytes, who->waited, 0, VAST);
    CODE_WHOLE(bytes, who->passage_end, 0, 1 << 30);
    CODE_WHOLE(bytes, who->passage_exit, 0, INT32_MAX);
    am_code_direction(bytes, &who->aside);
    CODE_REAL(bytes, who->sidling_for, 0, VAST);
}

static void code_visit(codec *bytes, const amble_snapshot *snapshot, visit *stay) {
    CODE_WHOLE(bytes, stay->stage, 0, VISIT_THERE);
    if (stay->stage != VISIT_NONE) {
        CODE_INDEX(bytes, stay->group, snapshot->state.book.groups.count);
        CODE_WHOLE(bytes, stay->spot, 0, AMBLE_MAX_AGENTS);
        am_code_direction(bytes, &stay->facing);
    }
}

static void code_trip(codec *bytes, const amble_snapshot *snapshot, trip *journey) {
    CODE_WHOLE(bytes, journey->waypoint, 0, snapshot->state.graph.waypoints.count);
    CODE_FLAG(bytes, journey->is_planned);
    CODE_FLAG(bytes, journey->is_skirting);
    CODE_WHOLE(bytes, journey->skirted, 0, UINT8_MAX);
    CODE_WHOLE(bytes, journey->errand, 0, ERRAND_PASS);
    CODE_WHOLE(bytes, journey->place, 0, snapshot->state.places.count);
    am_code_location(bytes, snapshot, &journey->point);
    am_code_location(bytes, snapshot, &journey->goal);
    CODE_REAL(bytes, journey->beyond, 0, VAST);
}

static void code_agent(codec *bytes, amble_snapshot *snapshot, int32_t index) {
    const roster *all = &snapshot->state.all;
    agent *who = &all->agents[index];
    code_traits(bytes, snapshot, who);
    code_body(bytes, snapshot, &all->bodies[index]);
    code_order(bytes, snapshot, who);
    code_route(bytes, snapshot, who);
    code_progress(bytes, who);
    code_turn(bytes, who);
    code_visit(bytes, snapshot, &who->stay);
    code_trip(bytes, snapshot, &who->journey);
}

static void code_profiles(codec *bytes, profile_parameters_table *table) {
    CODE_ARRAY(bytes, *table, INT32_MAX);
    for (size_t i = 0; i < table->count; i++) {
        profile_parameters *parameters = &table->items[i];
        CODE_REAL(bytes, parameters->compliance, 0, 1);
        CODE_REAL(bytes, parameters->horizon, (float)AMBLE_MIN_PROFILE_FACTOR,
                  AMBLE_MAX_PROFILE_FACTOR);
        CODE_REAL(bytes, parameters->padding, (float)AMBLE_MIN_PROFILE_FACTOR,
                  AMBLE_MAX_PROFILE_FACTOR);
        CODE_REAL(bytes, parameters->side, -1, 1);
        CODE_REAL(bytes, parameters->sideways, 0, NO_GAIT_LIMIT);
        CODE_REAL(bytes, parameters->backwards, 0, NO_GAIT_LIMIT);
    }
}

static void code_slots(codec *bytes, roster *all) {
    CODE_ARRAY(bytes, all->slots, INT32_MAX);
    for (size_t i = 0; i < all->slots.count; i++) {
        slot *one = &all->slots.items[i];
        CODE_WHOLE(bytes, one->generation, 1, UINT32_MAX);
    }
    CODE_ARRAY(bytes, all->free_slots, all->slots.count);
    for (size_t i = 0; i < all->free_slots.count; i++) {
        CODE_INDEX(bytes, all->free_slots.items[i], all->slots.count);
    }
}

static void make_room(codec *bytes, amble_snapshot *snapshot, size_t count, size_t edge_count) {
    roster *all = &snapshot->state.all;
    all->agents = HEAP_NEW(bytes->memory, agent, count);
    all->bodies = HEAP_NEW(bytes->memory, body, count);
    all->notices = HEAP_NEW(bytes->memory, uint8_t, count);
    if (am_codec_allocated(bytes,
                           all->agents && all->bodies && all->notices &&
                               ARRAY_RESERVE(bytes->memory, snapshot->edges, edge_count + 1))) {
        all->count = all->capacity = (int32_t)count;
    }
}

void am_code_roster(codec *bytes, amble_snapshot *snapshot) {
    roster *all = &snapshot->state.all;
    code_slots(bytes, all);
    code_profiles(bytes, &snapshot->state.profiles);
    CODE_REAL(bytes, all->arranged_age, 0, VAST);
    CODE_WHOLE(bytes, all->arranged_count, 0, AMBLE_MAX_AGENTS);
    code_method_states(bytes, snapshot);

    size_t count = (size_t)all->count;
    size_t edge_count = snapshot->edges.count;
    am_code_count(bytes, &count, AMBLE_MAX_AGENTS, sizeof(agent), "agents");
    am_code_count(bytes, &edge_count, SIZE_MAX / 2, sizeof(int32_t), "edges");
    if (codec_has_read(bytes)) {
        make_room(bytes, snapshot, count, edge_count);
    }
    for (int32_t i = 0; codec_goes_on(bytes) && i < all->count; i++) {
        code_agent(bytes, snapshot, i);
    }
}
