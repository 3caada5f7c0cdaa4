// Velocity obstacles (Fiorini and Shiller 1998) and reciprocal ones (van den Berg, Lin and Manocha
// 2008), which differ only in the velocity that a candidate is tested with.
//
// An agent tries candidate velocities and takes the cheapest. The cost is that of the second paper,
// as Inria's simulator UMANS has it: the distance from the preferred velocity, plus `caution` over
// the time to the first collision. Candidates come from a fixed pattern, or from DetourCrowd's
// adaptive one.

#include "avoid/kernels/classic.h"

enum {
    NEIGHBOURS,
    RANGE,
    HORIZON,
    CAUTION,
    DIRECTIONS,
    SPEEDS,
    ADAPTIVE,
    ROUNDS
};

static const amble_setting_info SETTINGS[] = {
    [NEIGHBOURS] = NEIGHBOURS_SETTING,
    [RANGE] = RANGE_SETTING(5),
    [HORIZON] = {"horizon", "how far ahead collisions count, in seconds", 1.5, 0.01, 100, false},
    [CAUTION] = {"caution", "what a collision one second ahead costs, in metres per second", 1, 0,
                 1000, false},
    [DIRECTIONS] = {"directions", "how many directions the fixed pattern has", 16, 1, 360, true},
    [SPEEDS] = {"speeds", "how many speeds the fixed pattern has in each direction", 3, 1, 32,
                true},
    [ADAPTIVE] = {"adaptive", "1 for Detour's adaptive pattern, which also avoids walls", 0, 0, 1,
                  true},
    [ROUNDS] = {"rounds", "how often the adaptive pattern is laid, at half the size each time", 5,
                1, 16, true},
};

// The rule for bodies that overlap is ours. They are taken to be this far apart, in metres, and to
// be closing unless they part fast enough to be clear in this many seconds.
static const float LEAST_GAP = 0.001F;
static const float PARTING_TIME = 0.5F;

// DetourCrowd's defaults.
static const float ADAPTIVE_BIAS = 0.4F; // the first centre, as a share of the preferred velocity
static const float WALL_LENIENCE = 2;    // a wall counts as so many times as far off as it is
enum {
    ADAPTIVE_DIRECTIONS = 7,
    ADAPTIVE_RINGS = 2
};

// A neighbour's velocity obstacle.
typedef struct cone {
    wide_vec apex;
    wide_vec offset;
    wide leg_squared; // of the tangent from the agent to the disc in which the two would touch
    wide weight;      // the gain over that; zero in lanes without this neighbour
} cone;

typedef struct sampler {
    const group *agents;
    wide_vec preferred;
    wide_vec forward; // of length one: patterns are turned to face this way
    cone cones[MOST_NEAREST];
    int cone_count;
    int32_t wall_count; // of the group's walls, if they are scored

    wide_vec best;
    wide least_cost;
} sampler;

// The reciprocal test is of 2 * candidate - own velocity. That moves the apex to the mean of the
// two velocities, and gives a gain of two in how fast they close. A fixed body does not
// reciprocate.
WIDE_INLINE cone cone_of(const group *agents, wide_int index, bool reciprocal) {
    neighbour other = neighbour_at(agents, index);
    wide_mask shared = wide_all_int(reciprocal ? -1 : 0) & (other.body.speed > 0);
    wide_vec mean = wide_times(wide_add(agents->self.velocity, other.body.velocity), 0.5F);
    wide_vec apex = wide_vec_pick(shared, mean, other.body.velocity);
    wide gain = wide_pick(shared, wide_all(2), wide_all(1));

    wide depth = wide_at_least(other.touching - other.distance, 0);
    apex = wide_along(apex, other.normal, -depth / (gain * PARTING_TIME));
    wide distance = wide_at_least(other.distance, 2 * LEAST_GAP);
    wide radius = wide_least(other.touching, distance - LEAST_GAP);
    wide_vec offset = wide_scale(other.normal, distance);
    wide leg_squared = (distance - radius) * (distance + radius);

    wide rate = 1 / (gain * agents->job->settings[HORIZON]);
    explain_cone(agents, index[0], apex, wide_along(apex, offset, rate), radius * rate);
    return (cone){apex, offset, leg_squared, wide_only(other.present, gain / leg_squared)};
}

// Urgency is one over the time to collision, and zero or less if there is none.
WIDE_INLINE wide agent_urgency(const cone *obstacle, wide_vec velocity) {
    wide_vec closing = wide_sub(velocity, obstacle->apex);
    wide ahead = wide_dot(closing, obstacle->offset);
    wide discriminant = ahead * ahead - wide_dot(closing, closing) * obstacle->leg_squared;
    return wide_only(discriminant > 0,
                     (ahead + wide_sqrt(wide_at_least(discriminant, 0))) * obstacle->weight);
}

// As in Detour, it is the agent's centre that must not reach the wall.
WIDE_INLINE wide wall_urgency(const wall_row *row, wide_vec velocity) {
    wide span = row->facing;
    wide past_start = wide_cross(row->from, velocity);
    wide before_end = wide_cross(velocity, row->to);
    return wide_only((span > 0) & (past_start >= 0) & (before_end >= 0),
                     (past_start + before_end) * wide_inverse(WALL_LENIENCE * span));
}

// Scores a candidate in the given lanes, and keeps it if it is the best so far.
WIDE_INLINE void try_velocity(sampler *search, wide_vec velocity, wide_mask lanes) {
    const group *agents = search->agents;
    wide urgency = {0};
    for (int i = 0; i < search->cone_count; i++) {
        urgency = wide_most(urgency, agent_urgency(&search->cones[i], velocity));
    }
    for (int32_t i = 0; i < search->wall_count; i++) {
        urgency = wide_most(urgency, wall_urgency(&agents->walls[i], velocity));
    }

    const float *settings = agents->job->settings;
    wide cost = wide_length(wide_sub(velocity, search->preferred)) +
                wide_only(urgency * settings[HORIZON] > 1, urgency * settings[CAUTION]);
    explain_candidate(agents, velocity, cost);

    wide_mask better = lanes & (cost < search->least_cost);
    search->best = wide_vec_pick(better, velocity, search->best);
    search->least_cost = wide_pick(better, cost, search->least_cost);
}

// Passes over a candidate that is too fast, or too far from the preferred velocity to win. An
// explanation lists the latter all the same.
static void consider(sampler *search, wide_vec velocity) {
    const float rounding = 1.0001F;
    const group *agents = search->agents;
    wide_mask lanes = wide_length(velocity) <= agents->self.speed * rounding;
    if (!agents->job->explained) {
        lanes &= wide_length(wide_sub(velocity, search->preferred)) < search->least_cost;
    }
    if (wide_any(lanes)) {
        try_velocity(search, velocity, lanes);
    }
}

// Considers a ring of candidates from straight ahead to straight back, right before left, so that
// agents that meet head on pass on the same side. `turn` is the angle from each to the next.
static void consider_ring(sampler *search, wide_vec centre, wide radius, int count, vec turn) {
    wide_vec ahead = wide_scale(search->forward, radius);
    vec way = {1, 0};
    for (int i = 0; i < count; i++) {
        if (i % 2 == 1) {
            way = vec_along(vec_scale(way, turn.x), vec_left(way), turn.y);
        }
        float leftward = (float)(i % 2 == 1 ? -way.y : way.y);
        wide_vec spoke =
            wide_add(wide_times(ahead, (float)way.x), wide_times(wide_left(ahead), leftward));
        consider(search, wide_add(centre, spoke));
    }
}

// Rings of even spacing, from the outermost in, and then their centre.
static void consider_pattern(sampler *search, wide_vec centre, wide radius, int rings,
                             int directions) {
    vec turn = am_direction(1.0 / directions);
    for (int ring = rings; ring > 0; ring--) {
        consider_ring(search, centre, radius * ((float)ring / (float)rings), directions, turn);
    }
    consider(search, centre);
}

static void refine(sampler *search, int rounds) {
    wide_vec centre = wide_times(search->preferred, ADAPTIVE_BIAS);
    wide radius = search->agents->self.speed * (1 - ADAPTIVE_BIAS);
    for (int round = 0; round < rounds; round++) {
        consider_pattern(search, centre, radius, ADAPTIVE_RINGS, ADAPTIVE_DIRECTIONS);
        centre = search->best;
        radius *= 0.5F;
    }
}

static void sample(group *agents, bool reciprocal) {
    const float *settings = agents->job->settings;
    const wide_body *self = &agents->self;
    wide_int nearest[MOST_NEAREST];
    int count = am_find_nearest(agents, settings[RANGE], (int)settings[NEIGHBOURS], nearest);

    sampler search; // not zeroed, as most of its cones are never used
    search.agents = agents;
    search.preferred = search.best = preferred_velocity(agents);
    search.least_cost = wide_all(INFINITY);
    search.forward = wide_vec_pick(wide_dot(self->direction, self->direction) > 0, self->direction,
                                   wide_vec_all((float_vec){1, 0}));
    search.cone_count = count;
    for (int i = 0; i < count; i++) {
        search.cones[i] = cone_of(agents, nearest[i], reciprocal);
    }

    bool adaptive = settings[ADAPTIVE] > 0;
    if (adaptive) {
        am_find_walls(agents, self->radius + self->speed * (settings[HORIZON] / WALL_LENIENCE));
    }
    search.wall_count = adaptive ? agents->wall_count : 0;

    consider(&search, search.preferred);
    if (adaptive) {
        refine(&search, (int)settings[ROUNDS]);
    } else {
        consider_pattern(&search, (wide_vec){0}, self->speed, (int)settings[SPEEDS],
                         (int)settings[DIRECTIONS]);
    }
    agents->chosen = search.best;
    blame_nearest(agents, nearest, count);
}

static void choose_alone(group *agents) {
    sample(agents, false);
}

static void choose_reciprocally(group *agents) {
    sample(agents, true);
}

const method WIDE(am_vo) = {
    {"vo", "sampled velocity obstacles", SETTINGS, COUNT_OF(SETTINGS)},
    false,
    choose_alone,
};

const method WIDE(am_rvo) = {
    {"rvo", "sampled reciprocal velocity obstacles", SETTINGS, COUNT_OF(SETTINGS)},
    false,
    choose_reciprocally,
};
