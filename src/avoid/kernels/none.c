// No avoidance: the baseline that the other methods are measured against.

#include "avoid/kernels/classic.h"

// A body that the guard has stopped is no further than this from what stopped it, in metres.
static const float STOPPING_GAP = 0.1F;

// The method looks at nobody, but the world still needs to know who is behind whom.
static void blame_whoever_is_in_the_way(group *agents) {
    const move_job *job = agents->job;
    if (job->guard && !job->explained && wide_any(is_held_up(agents))) {
        wide_int nearest[MOST_NEAREST];
        float range = 2 * job->grid->largest_radius + STOPPING_GAP;
        blame_nearest(agents, nearest, am_find_nearest(agents, range, 1, nearest));
    }
}

static void choose(group *agents) {
    agents->chosen = preferred_velocity(agents);
    blame_whoever_is_in_the_way(agents);
}

const method WIDE(am_none) = {
    {"none", "the preferred velocity, whoever is in the way", NULL, 0},
    false,
    choose,
};
