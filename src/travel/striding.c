// Taking strides: every body moves on, and whoever has come to the end of a stride is steered for
// the next.
//
// The few whom a step has brought anything new are gathered in batches, and their memory is asked
// for all at once.

#include "agents/placing.h"
#include "travel/walkers.h"

enum {
    BATCH = 64
};

static const double DISPLACED = 0.3; // metres from home, at which it takes a route back
static const float EDGING_TIME = 2;  // seconds, after which one who cannot edge home takes a route

// In metres per second. An aim wears out even on the spot, in case it has led into a nook.
static const float LEAST_WEAR = 0.25F;

// Shares of its pace, below which an agent is waiting; and looks about for a better lane.
static const float WAITING = 1.0F / 3;
static const float HINDERED = 0.75F;

static float float_dot(float_vec a, float_vec b) {
    return a.x * b.x + a.y * b.y;
}

static inline float count_down(float left, float seconds) {
    return left > seconds ? left - seconds : 0;
}

static inline void add_times(const traveller *who, const leg *now, const body *self,
                             const stride *own, double *travel_time, double *waiting_time) {
    int is_timed = has_order(now) | who->is_queuing;
    int gets_on = (float_dot(self->velocity, self->direction) > WAITING * self->pace) &
                  (self->pace > 0) & (int)has_order(now) & (int)is_on_route(who);
    *travel_time += is_timed * (double)own->elapsed;
    *waiting_time += (is_timed & ~(gets_on | own->is_aloft)) * (double)own->elapsed;
}

void am_read_times(const travel_state *travel, int32_t index, amble_agent_state *state) {
    const traveller *who = &travel->travellers[index];
    state->travel_time = who->travel_time;
    state->waiting_time = who->waiting_time;
    add_times(who, &travel->legs[index], &travel->all->bodies[index], &travel->all->strides[index],
              &state->travel_time, &state->waiting_time);
}

static inline void note_blocker(const slot *slots, traveller *who, const body *self) {
    uint32_t number = (uint32_t)self->blocker;
    uint32_t keeps = -(uint32_t)(self->blocker == NOBODY);
    uint32_t generation = slots[number & ~keeps].generation;
    who->blocker.slot = (who->blocker.slot & keeps) | (number & ~keeps);
    who->blocker.generation = (who->blocker.generation & keeps) | (generation & ~keeps);
}

// It has no branches, as they could not be foreseen.
static inline void wear_on_route(traveller *who, const body *self, float speed, float seconds,
                                 bool are_people) {
    const float soon = 1e-6F; // seconds
    who->sidling_for = count_down(who->sidling_for, seconds);
    float least_wear = LEAST_WEAR / USUAL_RADIUS * self->radius;
    who->aim_lasts -= (speed > least_wear ? speed : least_wear) * seconds;

    // It looks about while it is hindered, or is still doing something about that.
    float headway = float_dot(self->velocity, self->direction);
    int is_hindered = ((headway < HINDERED * self->pace) & (self->blocker != NOBODY)) |
                      (self->crowding > IN_COMPANY) | (who->sidling_for > 0) |
                      (who->keeping.berth > 0);
    float looks_in = who->looks_in - seconds;
    who->looks_in = looks_in > 0 ? looks_in : (float)!(are_people & is_hindered) * soon;
}

// One agent's row of the columns, so that a loop looks each up once.
typedef struct row {
    traveller *who;
    const leg *now;
    body *self;
    stride *own;
} row;

static inline row row_after(row first, int32_t count) {
    return (row){first.who + count, first.now + count, first.self + count, first.own + count};
}

static inline row first_row(const travel_state *travel) {
    return (row){travel->travellers, travel->legs, travel->all->bodies, travel->all->strides};
}

static inline float speed_of(const body *self) {
    return sqrtf(float_dot(self->velocity, self->velocity));
}

// Ends a stride, and counts it against the traveller's times and distances.
static inline __attribute__((always_inline)) void wear(const travel_state *travel, int32_t index,
                                                       row one, float speed) {
    traveller *who = one.who;
    float seconds = one.own->elapsed;
    one.own->left = 0;
    add_times(who, one.now, one.self, one.own, &who->travel_time, &who->waiting_time);
    who->uneventful -= speed * seconds + 2 * STRAY;
    who->alert_for = count_down(who->alert_for, seconds);
    who->stepped |= seconds > 0;
    one.self->fresh = 0;
    if (is_on_route(who)) {
        note_blocker(travel->all->slots.items, who, one.self);
        wear_on_route(who, one.self, speed, seconds, travel->are_people);
    } else {
        who->firm_for = count_down(who->firm_for, seconds);
    }
    if (bearing_of(travel, index)) {
        am_wear_bearing(travel, index);
    }
    if (is_uneven(&travel->nav->map->mesh, one.self->surface) && speed > 0) {
        am_note_climb(travel->all, index);
    }
}

// Steers one that has no route, and returns its flags.
static uint8_t steer_without_route(const travel_state *travel, int32_t index, steering *asked) {
    traveller *who = &travel->travellers[index];
    const leg *now = &travel->legs[index];
    const body *self = &travel->all->bodies[index];
    if (is_driven(now)) {
        *asked = (steering){.flags = STEER_FACES_AHEAD};
        am_follow_driven(travel, index);
        return now->state == MOVE_HALT && self->pace == 0 ? FLAG_HALTED : 0;
    }
    *asked = (steering){.facing = who->facing};
    am_steer_home(travel, index);
    bool rests = now->state == MOVE_REST;
    who->stalled_for =
        rests && self->pace > 0 ? who->stalled_for + travel->all->strides[index].elapsed : 0;
    double leeway =
        most(now->slack + (now->is_gathered ? 1 : 0.5) * self->radius, DISPLACED * scale_of(self));
    return rests && (self->remaining > leeway || who->stalled_for > EDGING_TIME) ? FLAG_DISPLACED
                                                                                 : 0;
}

static inline void ask_of_walker(const travel_state *travel, int32_t index, steering *asked) {
    asked->facing = (float_vec){0, 0};
    set_walker_steering(&travel->travellers[index], &travel->legs[index],
                        travel->all->agents[index].priority, asked);
}

static inline void close_stride(stride *own) {
    *own = own->is_aloft ? (stride){own->to, LONGEST_STRIDE, .is_aloft = true}
                         : (stride){.intrudes = own->intrudes};
}

// It does not look at the map, which may have become another.
void am_end_stride(const travel_state *travel, int32_t index) {
    if (travel->all->strides[index].left == 0) {
        return;
    }
    steering asked;
    row one = row_after(first_row(travel), index);
    wear(travel, index, one, speed_of(one.self));
    if (is_on_route(&travel->travellers[index])) {
        ask_of_walker(travel, index, &asked);
    } else {
        steer_without_route(travel, index, &asked);
    }
    am_advance_walkers(travel, &index, &asked, 1);
    close_stride(&travel->all->strides[index]);
}

static inline int stride_ends(const stride *own, float seconds) {
    return (int)!stride_lasts(own, seconds) | own->is_cut;
}

// Agents whom the step may have brought something new.
typedef struct batch {
    int32_t count;
    int32_t indices[BATCH];
    grid_point origins[BATCH]; // where each was before the step
} batch;

// Moves the agents from `next` on until the batch is full, and returns the first that is left.
static int32_t move_some(const travel_state *travel, batch *some, int32_t next, int32_t end) {
    stride *strides = travel->all->strides;
    body *bodies = travel->all->bodies;
    float seconds = travel->seconds;
    int32_t count = 0;
    for (; next < end && count < BATCH; next++) {
        stride *own = &strides[next];
        body *self = &bodies[next];
        prefetch_item(&bodies[index_ahead(next, end)], sizeof(body));
        float left = own->left - seconds;
        own->left = left > STEP_ROUNDING * seconds ? left : 0;
        own->elapsed += seconds;
        own->uneventful -= seconds;
        some->indices[count] = next;
        some->origins[count] = self->at;
        self->at = stride_position(own, self->velocity);
        count += stride_ends(own, seconds) | (own->uneventful <= 0);
    }
    some->count = count;
    return next;
}

static inline void prefetch_row(const travel_state *travel, row first, int32_t index) {
    prefetch_bytes(&first.who[index], sizeof(traveller));
    prefetch(&first.now[index]);
    prefetch(&travel->all->agents[index].priority);
    int32_t blocker = first.self[index].blocker;
    prefetch(&travel->all->slots.items[blocker > 0 ? blocker : 0]);
}

// Each lookup depends on the one before, so each is asked for, for all, before the next.
static void prefetch_surroundings(const travel_state *travel, const int32_t *indices,
                                  int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const traveller *who = &travel->travellers[indices[i]];
        const navmesh *mesh = ways_of(travel)->mesh;
        ptrdiff_t edge = (ptrdiff_t)3 * who->way.triangle;
        prefetch(is_on_route(who) ? &who->way.edges[who->way.count] : NULL);
        prefetch_item(&mesh->starts[edge], 3 * sizeof(int32_t));
        prefetch_item(&mesh->twins[edge], 3 * sizeof(int32_t));
        prefetch(&mesh->surface_of[who->way.triangle]);
    }
    for (int32_t i = 0; i < count; i++) {
        const traveller *who = &travel->travellers[indices[i]];
        const navmesh *mesh = ways_of(travel)->mesh;
        int32_t first = 3 * who->way.triangle;
        for (int32_t edge = first; is_on_route(who) && edge < first + 3; edge++) {
            prefetch(&mesh->vertices[mesh->starts[edge]]);
            prefetch(&mesh->starts[mesh->twins[edge] == NOWHERE ? edge : mesh->twins[edge]]);
            prefetch(&mesh->twins[mesh->twins[edge] == NOWHERE ? edge : mesh->twins[edge]]);
        }
    }
}

// A batch, sorted by what is to be done.
typedef struct sifted_batch {
    int32_t ended[BATCH]; // whose strides have
    steering steerings[BATCH];
    int32_t ended_count;

    // Those who have to look at the map; and their places in the batch, and among the ended.
    int32_t due[BATCH];
    uint8_t places[BATCH], ended_places[BATCH];
    int32_t due_count;
} sifted_batch;

static void sift(const travel_state *travel, const batch *some, const batch *next,
                 sifted_batch *sifted) {
    const row first = first_row(travel);
    float seconds = travel->seconds;
    int32_t ahead = travel->all->count > CACHED_CROWD ? next->count : 0;
    int32_t ended = 0;
    int32_t due = 0;
    for (int32_t i = 0; i < some->count; i++) {
        if (i < ahead) {
            prefetch_row(travel, first, next->indices[i]);
        }
        int32_t index = some->indices[i];
        row one = row_after(first, index);
        float speed = speed_of(one.self);
        sifted->due[due] = index;
        sifted->places[due] = (uint8_t)i;
        sifted->ended_places[due] = (uint8_t)ended;
        if (stride_ends(one.own, seconds)) {
            wear(travel, index, one, speed);
            ask_of_walker(travel, index, &sifted->steerings[ended]);
            sifted->ended[ended++] = index;
            due += (int)!is_on_route(one.who) | (one.who->aim_lasts <= 0) |
                   (one.who->looks_in == 0) | (one.who->uneventful <= 0);
        } else {
            float leeway = one.who->uneventful - speed * one.own->elapsed - STRAY;
            one.own->uneventful = leeway / (speed + 1e-9F);
            due += leeway <= 0;
        }
    }
    sifted->ended_count = ended;
    sifted->due_count = due;
}

static void look_on_the_way(const travel_state *travel, int32_t index, grid_point from) {
    uint8_t flags = am_track(travel, index, from);
    travel->flags[index] |= flags;
    if (flags || travel->all->strides[index].is_cut) {
        am_end_stride(travel, index);
    }
}

static void look_at_the_end(const travel_state *travel, int32_t index, grid_point from,
                            steering *asked) {
    const traveller *who = &travel->travellers[index];
    bool is_due = who->uneventful <= 0 && travel->all->strides[index].uneventful <= 0;
    uint8_t flags = is_due ? am_track(travel, index, from) : 0;
    if (!is_on_route(who)) {
        flags = steer_without_route(travel, index, asked);
    } else if (flags) {
        // One that has come to a link may be kept waiting there, and so may stall.
        asked->flags = travel->legs[index].link != 0 ? asked->flags : STEER_FACES_AHEAD;
    } else {
        if (who->aim_lasts <= 0) {
            am_aim_again(travel, index);
        }
        if (who->looks_in == 0) {
            am_look_about(travel, index);
        }
        ask_of_walker(travel, index, asked);
    }
    travel->flags[index] |= flags;
}

static void see_to(const travel_state *travel, const batch *some, const batch *next,
                   sifted_batch *sifted) {
    sift(travel, some, next, sifted);
    if (travel->all->count > CACHED_CROWD) {
        prefetch_surroundings(travel, sifted->due, sifted->due_count);
    }
    for (int32_t i = 0; i < sifted->due_count; i++) {
        int32_t index = sifted->due[i];
        grid_point from = some->origins[sifted->places[i]];
        if (travel->all->strides[index].left > 0) {
            look_on_the_way(travel, index, from);
        } else {
            look_at_the_end(travel, index, from, &sifted->steerings[sifted->ended_places[i]]);
        }
    }
    am_advance_walkers(travel, sifted->ended, sifted->steerings, sifted->ended_count);
    stride *strides = travel->all->strides;
    for (int32_t i = 0; i < sifted->ended_count; i++) {
        close_stride(&strides[sifted->ended[i]]);
    }
}

// The memory of each batch is asked for while the one before is seen to.
static void take_strides(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    batch both[2] = {0};
    sifted_batch sifted = {0};
    first = move_some(data, &both[0], first, end);
    for (int now = 0; both[now].count > 0; now = !now) {
        first = move_some(data, &both[!now], first, end);
        see_to(data, &both[now], &both[!now], &sifted);
    }
}

void am_take_strides(travel_state *travel) {
    am_run_tasks(travel->runner, take_strides, travel, travel->all->count, LIGHT_CHUNK);
}
