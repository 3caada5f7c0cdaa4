// The social force model (Helbing and Molnár 1995). The paper's figures and details are at second
// hand, as Sven Kreiss's implementation has them (github.com/svenkreiss/socialforce).
//
// An agent relaxes towards its preferred velocity, and runs down the slopes of potentials that
// decay exponentially with the distance from each neighbour and wall. A neighbour's potential is
// round, where the paper stretches it along the neighbour's stride. Its attractions and random
// fluctuations are left out.

#include "avoid/kernels/classic.h"

enum {
    NEIGHBOURS,
    RANGE,
    RELAXATION,
    STRENGTH,
    DECAY,
    BEHIND,
    WALL_STRENGTH,
    WALL_DECAY,
    BODY_FORCE
};

static const amble_setting_info SETTINGS[] = {
    [NEIGHBOURS] = NEIGHBOURS_SETTING,
    [RANGE] = RANGE_SETTING(3),
    [RELAXATION] = {"relaxation", "how long it takes to regain the preferred velocity, in seconds",
                    0.5, 0.01, 100, false},
    [STRENGTH] = {"strength", "the height of an agent's potential, in m^2/s^2", 2.1, 0, 1000,
                  false},
    [DECAY] = {"decay", "metres over which an agent's potential falls by a factor of e", 0.3, 0.01,
               10, false},
    [BEHIND] = {"behind", "the share of its force that is felt from out of view", 0.5, 0, 1, false},
    [WALL_STRENGTH] = {"wall-strength", "the height of a wall's potential, in m^2/s^2", 10, 0, 1000,
                       false},
    [WALL_DECAY] = {"wall-decay", "metres over which a wall's potential falls by a factor of e",
                    0.2, 0.01, 1, false},
    [BODY_FORCE] = {"body-force", "how hard solid bodies push back as they touch, in m/s^2", 10, 0,
                    1000, false},
};

_Static_assert(COUNT_OF(SETTINGS) <= MOST_SETTINGS, "a job has no room for them");

// The field of view is 200 degrees wide: this is the cosine of half of that.
static const float EDGE_OF_VIEW = -0.17364818F;

// The paper's people are points. Its distances are taken to be those between people of this radius,
// in metres, so that a larger or a smaller body feels the same force across the same gap.
static const float PERSON_RADIUS = 0.2F;

// Solid bodies that press on each other push back, as in Helbing, Farkas and Vicsek 2000. The guard
// lets none overlap, so that begins a little before they touch. Without it no push would be passed
// on, and an arch at a door would stand for ever.
static const float YIELDING = 0.05F; // metres

static const float WALL_REACH = 10;   // in decay distances: the force has all but gone
static const float OTHER_WALL = 0.5F; // the cosine of the least angle between two walls' forces

// exp(-x) for x >= 0, to five digits while it matters: a series for exp(x/32), to the power -32.
WIDE_INLINE wide exp_minus(wide x) {
    wide part = wide_at_most(x, 32) * (1.0F / 32);
    wide power = 1 + part * (1 + part * (1.0F / 2 + part * (1.0F / 6 + part * (1.0F / 24))));
    for (int squaring = 0; squaring < 5; squaring++) {
        power *= power;
    }
    return 1 / power;
}

// How steeply the potential strength * exp(-distance / decay) falls.
WIDE_INLINE wide slope(float strength, float decay, wide distance) {
    return strength / decay * exp_minus(wide_at_least(distance, 0) / decay);
}

WIDE_INLINE wide_vec agent_force(const group *agents, const neighbour *other) {
    const float *settings = agents->job->settings;
    wide gap = other->distance - other->touching;
    wide size = slope(settings[STRENGTH], settings[DECAY], gap + 2 * PERSON_RADIUS);
    wide_mask behind = wide_dot(agents->self.direction, other->normal) < EDGE_OF_VIEW;
    size = wide_pick(behind, size * settings[BEHIND], size);
    if (agents->job->guard) {
        size += settings[BODY_FORCE] * wide_clamp(1 - gap * (1 / YIELDING), 0, 1);
    }
    return wide_vec_only(other->present, wide_scale(other->normal, -size));
}

// Each lane's nearest wall within `reach`, apart from those that lie the way of `taken`. Where
// there is none, the normal is zero.
static wall_row nearest_wall(const group *agents, float reach, wide_vec taken) {
    wall_row best = {.gap = wide_all(reach)};
    for (int32_t i = 0; i < agents->wall_count; i++) {
        const wall_row *row = &agents->walls[i];
        wide_mask nearer =
            (row->gap < best.gap) & (row->facing > 0) & (wide_dot(row->normal, taken) < OTHER_WALL);
        best.normal = wide_vec_pick(nearer, row->normal, best.normal);
        best.gap = wide_pick(nearer, row->gap, best.gap);
    }
    return best;
}

// At the paper's strength, the posts of a door under a metre wide would turn a lone walker back,
// and nobody could stand near a wall. So a wall never pushes against the route, and lets go of an
// agent as that slows to a stop.
WIDE_INLINE wide_vec wall_force(const group *agents, const wall_row *row) {
    const float *settings = agents->job->settings;
    const wide_body *self = &agents->self;
    wide against = wide_at_least(wide_dot(row->normal, self->direction), 0);
    wide size = slope(settings[WALL_STRENGTH], settings[WALL_DECAY], row->gap + PERSON_RADIUS);
    return wide_scale(wide_along(row->normal, self->direction, -against),
                      -size * self->pace * wide_inverse(self->speed));
}

// The paper takes the nearest point of each border. A map cuts a border into many walls, so this
// takes the nearest wall, and the nearest that lies another way.
static wide_vec force_of_walls(group *agents) {
    float reach = WALL_REACH * agents->job->settings[WALL_DECAY];
    am_find_walls(agents, agents->self.radius + reach);

    wide_vec total = {0};
    wall_row row = {0};
    for (int border = 0; border < 2; border++) {
        row = nearest_wall(agents, reach, row.normal);
        wide_vec force = wall_force(agents, &row);
        explain_force(agents, BY_WALL, force);
        total = wide_add(total, force);
    }
    return total;
}

static void choose(group *agents) {
    const float *settings = agents->job->settings;
    const wide_body *self = &agents->self;
    wide_int nearest[MOST_NEAREST];
    int count = am_find_nearest(agents, settings[RANGE], (int)settings[NEIGHBOURS], nearest);

    wide_vec total = force_of_walls(agents);
    for (int i = 0; i < count; i++) {
        neighbour other = neighbour_at(agents, nearest[i]);
        wide_vec force = agent_force(agents, &other);
        explain_force(agents, nearest[i][0], force);
        total = wide_add(total, force);
    }

    wide_vec drive =
        wide_times(wide_sub(preferred_velocity(agents), self->velocity), 1 / settings[RELAXATION]);
    explain_force(agents, BY_SELF, drive);

    // Forces that acted for longer than the relaxation time would overshoot.
    float seconds = (float)least(agents->job->seconds, settings[RELAXATION]);
    wide_vec change = wide_times(wide_add(total, drive), seconds);
    agents->chosen = wide_cap(wide_add(self->velocity, change), self->speed);
    blame_nearest(agents, nearest, count);
}

const method WIDE(am_social_force) = {
    {"social-force", "neighbours and walls push, as in Helbing and Molnar's model", SETTINGS,
     COUNT_OF(SETTINGS)},
    false,
    choose,
};
