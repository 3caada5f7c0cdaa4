// Explanations: why an agent took the velocity that it did, as data to draw or to check.

#ifndef AMBLE_EXPLAIN_H
#define AMBLE_EXPLAIN_H

#include "amble/world.h"

// The velocities that lead to a collision within the method's horizon: those in the disc, and
// those beyond it as seen from the apex.
typedef struct amble_cone {
    amble_point apex;
    amble_point centre;
    double radius;
} amble_cone;

// A velocity that was tried. The first with the least cost wins.
typedef struct amble_candidate {
    amble_point velocity;
    double cost;
} amble_candidate;

// Allows the velocities v with normal . v <= limit. The normal is of length one.
typedef struct amble_half_plane {
    amble_point normal;
    double limit;
} amble_half_plane;

// Each names a member of amble_factor. Later versions may add kinds: ignore those that you do not
// know.
typedef enum amble_factor_kind {
    AMBLE_FACTOR_CONE,
    AMBLE_FACTOR_CANDIDATE,
    AMBLE_FACTOR_HALF_PLANE,
    AMBLE_FACTOR_FORCE,
    AMBLE_FACTOR_NUDGE,
} amble_factor_kind;

typedef enum amble_cause {
    AMBLE_CAUSE_SELF,
    AMBLE_CAUSE_AGENT,
    AMBLE_CAUSE_WALL,
} amble_cause;

// One thing that went into a decision.
typedef struct amble_factor {
    amble_factor_kind kind;
    amble_cause cause;
    amble_agent_id agent; // the cause, if that is an agent which is still there; otherwise nobody
    union {
        amble_cone cone;
        amble_candidate candidate;
        amble_half_plane half_plane;
        amble_point force; // in metres per second squared
        amble_point nudge; // a velocity that is added to the preferred one
    };
} amble_factor;

// An agent's decision in the last step.
typedef struct amble_decision {
    amble_point position;  // where the step found it
    amble_point velocity;  // likewise
    double speed;          // the fastest that it moves
    amble_point preferred; // the velocity that its route asked for
    amble_point chosen;    // the method's answer, before the guard

    const amble_agent_id *neighbours; // those whom the method considered, nearest first
    size_t neighbour_count;

    const amble_factor *factors; // docs/explanation/methods.md says which kinds each method gives
    size_t factor_count;
    uint64_t reserved[4];
} amble_decision;

// Works the agent's last decision out again, so steps pay nothing for it. For a pedestrian that was
// in the middle of a stride, it is what it would have decided in the last step. It is
// AMBLE_BAD_INPUT if the agent has not been through a step. The lists are valid until the next call
// of this function.
AMBLE_API amble_status amble_agent_explain(amble_world *world, amble_agent_id id,
                                           amble_decision *decision);

#endif
