// Turning, steering and progress, one walker per lane.

#include "travel/walkers.h"

#include "avoid/wide_body.h"
#include "base/wide_memory.h"

// All in metres.
static const float RUN_ON = 2; // added for an agent that will not stop, so it does not fade
static const float PROGRESS = 0.05F;
static const float STIRRED = 0.15F;

static const float SIDLING = 0.6F;       // metres per second
static const float TURNING_SPEED = 0.1F; // metres per second, from which it faces the way it moves
static const float TURNING_TIME = 0.15F; // seconds, for the way it faces

typedef struct wide_course {
    COURSE_FIELDS(wide, wide_point, wide_vec)
} wide_course;

typedef struct wide_steering {
    STEERING_FIELDS(wide_int, wide_vec)
} wide_steering;

// Agents that are stored one after another. Spare lanes repeat the last.
typedef struct walkers {
    traveller *agents;
    body *bodies;
    int32_t count;
    wide_course course;
    wide_body self;
    wide_steering asked;
    wide scale;
} walkers;

WIDE_INLINE void load(walkers *some, const steering *steerings) {
    const char *agents[LANES];
    const char *bodies[LANES];
    const char *asked[LANES];
    for (int32_t lane = 0; lane < LANES; lane++) {
        int32_t index = lane < some->count ? lane : some->count - 1;
        agents[lane] = (const char *)&some->agents[index];
        bodies[lane] = (const char *)&some->bodies[index];
        asked[lane] = (const char *)&steerings[index];
    }
    wide_gather_from(&some->course, 0, offsetof(traveller, restrained), agents);
    wide_gather_from(&some->self, 0, sizeof(body), bodies);
    wide_gather_from(&some->asked, 0, sizeof(steering), asked);
    some->scale = some->self.radius * (1 / USUAL_RADIUS);
}

WIDE_INLINE void store(const walkers *some) {
    static const int32_t IN_ORDER[] = {0, 1, 2, 3};
    _Static_assert(COUNT_OF(IN_ORDER) == LANES, "this file is compiled for four lanes");
    wide_scatter(&some->course, offsetof(traveller, heading), offsetof(traveller, restrained),
                 some->agents, sizeof(traveller), IN_ORDER, some->count);
    wide_scatter(&some->self, offsetof(body, radius), offsetof(body, blocker), some->bodies,
                 sizeof(body), IN_ORDER, some->count);
}

WIDE_INLINE wide_mask has_flag(const walkers *some, int32_t flag) {
    return (some->asked.flags & flag) != 0;
}

WIDE_INLINE wide run_on(const walkers *some) {
    return wide_only(has_flag(some, STEER_PASSES), RUN_ON * some->scale);
}

WIDE_INLINE void turn(walkers *some, float seconds) {
    wide_vec heading = some->course.heading;
    const wide_body *self = &some->self;
    wide speed = wide_length(self->velocity);
    wide_mask goes_ahead = has_flag(some, STEER_FACES_AHEAD) &
                           (speed >= TURNING_SPEED * some->scale) &
                           (wide_dot(self->velocity, self->direction) > 0);
    wide_vec wanted = wide_vec_pick(goes_ahead, wide_scale(self->velocity, wide_inverse(speed)),
                                    some->asked.facing);
    wide_mask turns = (wanted.x != 0) | (wanted.y != 0);
    wide side = wide_pick(wide_cross(heading, wanted) < 0, wide_all(-1), wide_all(1));
    wanted =
        wide_vec_pick(wide_dot(heading, wanted) < 0, wide_scale(wide_left(heading), side), wanted);

    float share = seconds < TURNING_TIME ? seconds / TURNING_TIME : 1;
    wide_vec turned = wide_unit(wide_add(heading, wide_times(wide_sub(wanted, heading), share)));

    // What is left of a part that dies away becomes zero, and not a subnormal number.
    turned = (wide_vec){wide_only(wide_abs(turned.x) > 1e-9F, turned.x),
                        wide_only(wide_abs(turned.y) > 1e-9F, turned.y)};
    some->course.heading = wide_vec_pick(turns, turned, heading);
}

WIDE_INLINE void steer(walkers *some, float seconds) {
    wide_body *self = &some->self;
    wide_vec offset = wide_offset(self->at, some->course.aim);
    wide distance = wide_length(offset);
    wide_mask is_last = has_flag(some, STEER_ON_LAST_STRETCH);
    wide pace = wide_least(self->speed, (distance + wide_only(is_last, run_on(some))) / seconds);
    wide goal_speed = {0};
    wide_mask chases = has_flag(some, STEER_CHASES);
    for (unsigned bits = wide_bits(chases) & ((1U << some->count) - 1); bits; bits &= bits - 1) {
        goal_speed[__builtin_ctz(bits)] = some->agents[__builtin_ctz(bits)].goal_speed;
    }
    wide braked = goal_speed + wide_sqrt(2 * BRAKING * some->scale * distance);
    pace = wide_pick(is_last & ~has_flag(some, STEER_PASSES), wide_least(pace, braked), pace);

    wide_mask walks = has_flag(some, STEER_WALKS);
    wide_mask sidles = walks & (some->course.sidling_for > 0);
    wide_vec direction = wide_scale(offset, wide_inverse(distance));
    for (unsigned bits = wide_bits(sidles) & ((1U << some->count) - 1); bits; bits &= bits - 1) {
        int lane = __builtin_ctz(bits);
        direction.x[lane] = some->agents[lane].aside.x;
        direction.y[lane] = some->agents[lane].aside.y;
    }
    pace = wide_pick(sidles & (some->asked.tier == TIER_WAITING),
                     wide_least(pace, SIDLING * some->scale),
                     wide_only(~has_flag(some, STEER_HALTS), pace));

    wide remaining = wide_at_least(distance + some->course.beyond, 0) + run_on(some);
    self->direction = wide_vec_pick(walks, direction, self->direction);
    self->pace = wide_pick(walks, pace, self->pace);
    self->remaining = wide_pick(walks, remaining, self->remaining);
    self->tier = wide_pick_int(walks, some->asked.tier, self->tier);
}

// Returns the lanes that have just stalled.
WIDE_INLINE wide_mask note_progress(walkers *some, float seconds) {
    const wide_body *self = &some->self;
    wide_course *course = &some->course;
    wide_mask walks = has_flag(some, STEER_WALKS);
    wide passed = wide_only(walks, wide_all(seconds));

    wide_vec stir = wide_offset(course->anchor, self->at);
    wide_mask stirred =
        walks & (wide_dot(stir, stir) > STIRRED * STIRRED * some->scale * some->scale);
    course->anchor.x = wide_pick_int(stirred, self->at.x, course->anchor.x);
    course->anchor.y = wide_pick_int(stirred, self->at.y, course->anchor.y);
    course->still_for = wide_only(~stirred, course->still_for + passed);

    wide to_go = self->remaining - run_on(some);
    wide_mask got_on = walks & (to_go < course->record - PROGRESS * some->scale);
    wide_mask was_stalled = course->stalled_for >= (float)AMBLE_STALL_TIME;
    course->record = wide_pick(got_on, to_go, course->record);
    course->stalled_for = wide_only(~got_on, course->stalled_for + passed);
    return ~was_stalled & (course->stalled_for >= (float)AMBLE_STALL_TIME);
}

void am_steer_walker(const travel_state *travel, int32_t index) {
    traveller *who = &travel->travellers[index];
    steering asked = {0};
    set_walker_steering(who, &travel->legs[index], travel->all->agents[index].priority, &asked);
    walkers one = {.agents = who, .bodies = &travel->all->bodies[index], .count = 1};
    load(&one, &asked);
    steer(&one, travel->seconds);
    store(&one);
}

WIDE_INLINE void advance(const travel_state *travel, int32_t first, int32_t count,
                         const steering *steerings, float seconds) {
    walkers some;
    some.agents = travel->travellers + first;
    some.bodies = travel->all->bodies + first;
    some.count = count;
    load(&some, steerings);
    turn(&some, seconds);
    steer(&some, seconds);
    wide_int flags = note_progress(&some, seconds) & FLAG_STALLED;
    store(&some);
    uint8_t *raised = travel->flags + first;
    for (int32_t lane = 0; lane < count; lane++) {
        raised[lane] |= (uint8_t)flags[lane];
    }
}

void am_advance_walkers(const travel_state *travel, int32_t first, int32_t count,
                        const steering *steerings) {
    float seconds = travel->seconds;
    int32_t done = 0;
    for (; done + LANES <= count; done += LANES) {
        advance(travel, first + done, LANES, steerings + done, seconds);
    }
    if (done < count) {
        advance(travel, first + done, count - done, steerings + done, seconds);
    }
}
