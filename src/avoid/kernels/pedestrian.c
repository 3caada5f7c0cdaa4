// The pedestrian method: people who walk round each other (walking.c) and who, where there is no
// way round, agree on who goes first (right_of_way.c).

#include "avoid/kernels/pedestrian.h"
#include "avoid/kernels/program.h"

// The defaults are fitted to laboratory experiments: see docs/explanation/validation.md.
static const amble_setting_info SETTINGS[] = {
    [STRIDE_AREA] = {"stride-area", "the floor needed to stride at 1.34 m/s, in square metres", 0.8,
                     0.01, 10, false},
    [JAM_DENSITY] = {"jam-density", "agents per square metre that leave no room to stride", 4.7, 1,
                     100, false},
    [SHUFFLE] = {"shuffle", "the share of its speed that an agent keeps in a jam", 0.28, 0.01, 1,
                 false},
    [CAUTION] = {"caution", "the share of its speed that a stream gives up beside an oncoming one",
                 0.56, 0, 0.9, false},
    [FILE_GAP] = {"file-gap", "the time kept to the one ahead in single file, in seconds", 0.85, 0,
                  10, false},
};

// A direction starts to bend this far from a wall, and runs along it at the second gap, in metres.
static const float BENDING_GAP = 0.1F;
static const float SLIDING_GAP = 0.003F; // less than a route's margin

wide_vec am_slide(group *agents, wide_vec direction) {
    int32_t count = 0;
    wide per_gap = agents->per_scale * (1 / BENDING_GAP);
    for (int32_t i = 0; i < agents->wall_count; i++) {
        const wall_row *row = &agents->walls[i];
        wide limit = wide_at_least(row->gap - SLIDING_GAP, 0) * per_gap;
        agents->planes[count] = half_plane_only(limit < 1, row->normal, limit);
        count += wide_any(limit < 1);
    }
    solution slid = am_nearest_allowed(agents->planes, count, wide_unit(direction), wide_all(1));
    wide_mask left = slid.found & (wide_dot(slid.velocity, slid.velocity) > 1e-6F);
    return wide_vec_only(left, wide_unit(slid.velocity));
}

// Giving way comes first: the walk is changed until it goes at least as fast that way.
static wide_vec combine(const group *agents, wide_vec walk, wide_vec yield) {
    const float full_effect = 0.1F; // metres per second of yielding
    wide speed = wide_length(yield);
    wide_vec way = wide_scale(yield, wide_inverse(speed));
    wide shortfall = wide_at_least(speed - wide_dot(walk, way), 0);
    return wide_along(walk, way,
                      shortfall * wide_at_most(speed * agents->per_scale * (1 / full_effect), 1));
}

// Nothing is going on in it that a long stride would leave hanging.
static wide_mask is_at_ease(const pedestrians *people) {
    const group *agents = people->agents;
    const wide_method_state *ours = &people->state;
    return (agents->blocker == agents->index) & (ours->hops == 0) & (ours->lifted == 0) &
           (ours->yield.x == 0) & (ours->yield.y == 0) & (people->oncoming == 0) &
           (ours->lag < PRESSING_LAG / 2);
}

static void choose(group *agents) {
    const wide_body *self = &agents->self;
    pedestrians people = {.agents = agents};
    agents->scale = self->radius * (1 / USUAL_RADIUS);
    agents->per_scale = USUAL_RADIUS / self->radius;
    gather_method_states(agents, &agents->index, 0, sizeof(method_state), &people.state);

    am_find_company(&people);
    am_give_way(&people);
    agents->chosen = wide_cap(combine(agents, am_walk(&people), people.state.yield), self->speed);
    am_note_progress(&people);
    agents->at_ease &= is_at_ease(&people);
    memcpy(agents->method_state, &people.state, sizeof agents->method_state);
}

const method WIDE(am_pedestrian) = {
    {"pedestrian", "people who side-step, queue and give way", SETTINGS, COUNT_OF(SETTINGS)},
    true,
    choose,
};
