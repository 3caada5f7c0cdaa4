// What the classic methods share: they look at their nearest few neighbours, one at a time.
//
// Where one lane has more neighbours than another, the other's terms are zero. A sum of such terms
// starts from zero, as adding zero to anything else might turn -0 into +0.

#ifndef AMBLE_AVOID_KERNELS_CLASSIC_H
#define AMBLE_AVOID_KERNELS_CLASSIC_H

#include "avoid/kernels/factors.h"

#define NEIGHBOURS_SETTING                                                                         \
    { "neighbours", "how many of the nearest agents to avoid", 10, 1, MOST_NEAREST, true }
#define RANGE_SETTING(metres)                                                                      \
    { "range", "how far off an agent is noticed, in metres", metres, 0.01, 100, false }

// One neighbour of each lane.
typedef struct neighbour {
    wide_mask present;
    wide_body body;
    wide_vec offset;
    wide_vec normal; // the unit vector towards it
    wide distance;
    wide touching; // the distance at which the two bodies touch
} neighbour;

// For an index from am_find_nearest. Two bodies on the very same point count as side by side.
WIDE_INLINE neighbour neighbour_at(const group *agents, wide_int index) {
    neighbour other;
    gather_bodies(agents, &index, offsetof(body, blocker), &other.body);
    other.present = index != agents->index;
    other.offset = offset_to(agents, other.body.at);
    other.distance = wide_length(other.offset);
    other.touching = agents->self.radius + other.body.radius;

    wide_vec beside = {wide_pick(index > agents->index, wide_all(1), wide_all(-1)), wide_all(0)};
    other.normal = wide_vec_pick(other.distance > 0,
                                 wide_scale(other.offset, wide_inverse(other.distance)), beside);
    return other;
}

// The lanes that get less than half of their pace: from the method now, or from the guard in the
// last step.
WIDE_INLINE wide_mask is_held_up(const group *agents) {
    const wide_body *self = &agents->self;
    wide half = 0.5F * self->pace;
    return (wide_dot(agents->chosen, self->direction) < half) |
           (~self->fresh & (wide_dot(self->velocity, self->direction) < half));
}

// Once a velocity is chosen: an agent that is held up has its nearest neighbour as its blocker.
WIDE_INLINE void blame_nearest(group *agents, const wide_int *nearest, int count) {
    if (count > 0) {
        agents->blocker = wide_pick_int(is_held_up(agents), nearest[0], agents->index);
    }
}

#endif
