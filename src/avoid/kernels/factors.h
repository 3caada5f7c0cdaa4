// Telling an explanation what went into a decision. In a step, each of these is one untaken branch.
//
// The agent being explained is in the first lane. A cause is a neighbour grid index, or one of the
// two below.

#ifndef AMBLE_AVOID_KERNELS_FACTORS_H
#define AMBLE_AVOID_KERNELS_FACTORS_H

#include "avoid/kernels/group.h"

enum {
    BY_SELF = -1,
    BY_WALL = -2,
};

static inline void add_factor(const group *agents, int32_t cause, amble_factor factor) {
    if (cause >= 0) {
        factor.cause = AMBLE_CAUSE_AGENT;
        factor.agent.slot = (uint32_t)agents->job->grid->bodies[cause].slot;
    } else {
        factor.cause = cause == BY_WALL ? AMBLE_CAUSE_WALL : AMBLE_CAUSE_SELF;
    }

    explanation *explained = agents->job->explained;
    if (explained->factor_count < explained->factor_room) {
        explained->factors[explained->factor_count] = factor;
    }
    explained->factor_count++;
}

WIDE_INLINE amble_point first_lane(wide_vec value) {
    return (amble_point){value.x[0], value.y[0]};
}

WIDE_INLINE void explain_cone(const group *agents, int32_t cause, wide_vec apex, wide_vec centre,
                              wide radius) {
    if (agents->job->explained) {
        amble_cone cone = {first_lane(apex), first_lane(centre), radius[0]};
        add_factor(agents, cause, (amble_factor){AMBLE_FACTOR_CONE, .cone = cone});
    }
}

WIDE_INLINE void explain_candidate(const group *agents, wide_vec velocity, wide cost) {
    if (agents->job->explained) {
        amble_candidate tried = {first_lane(velocity), cost[0]};
        add_factor(agents, BY_SELF, (amble_factor){AMBLE_FACTOR_CANDIDATE, .candidate = tried});
    }
}

WIDE_INLINE void explain_half_plane(const group *agents, int32_t cause, half_plane plane) {
    if (agents->job->explained) {
        amble_half_plane allowed = {first_lane(plane.normal), plane.limit[0]};
        add_factor(agents, cause, (amble_factor){AMBLE_FACTOR_HALF_PLANE, .half_plane = allowed});
    }
}

// A force or a nudge of zero is left out.

WIDE_INLINE void explain_force(const group *agents, int32_t cause, wide_vec force) {
    if (agents->job->explained && wide_dot(force, force)[0] > 0) {
        add_factor(agents, cause, (amble_factor){AMBLE_FACTOR_FORCE, .force = first_lane(force)});
    }
}

WIDE_INLINE void explain_nudge(const group *agents, int32_t cause, wide_vec nudge) {
    if (agents->job->explained && wide_dot(nudge, nudge)[0] > 0) {
        add_factor(agents, cause, (amble_factor){AMBLE_FACTOR_NUDGE, .nudge = first_lane(nudge)});
    }
}

#endif
