// What the world keeps of spots, and of the agents who use them or wait for them.

#ifndef AMBLE_WORLD_SPOTS_H
#define AMBLE_WORLD_SPOTS_H

#include "amble/spot.h"
#include "map/mesh.h"
#include "world/disc_index.h"

typedef enum visit_stage {
    VISIT_NONE,
    VISIT_WAITING,
    VISIT_NO_ROUTE, // to any spot that it may use; it keeps its turn for when a way opens
    VISIT_TOO_WIDE, // likewise
    VISIT_BOUND,    // for the spot that it has reserved
    VISIT_THERE,
} visit_stage;

// An agent's dealings with one group of spots. All zeros is none.
typedef struct visit {
    uint32_t group, spot; // indices
    float_vec facing;     // while it stands; zero for any way
    uint8_t stage;
} visit;

typedef struct spot {
    location at;
    float_vec facing;
    bool is_seat, is_owned;
    uint64_t owner;        // a tag
    amble_agent_id holder; // all zeros for nobody
} spot;

typedef enum post_kind {
    POST_NONE,
    POST_IN_LINE,
    POST_NEARBY,
} post_kind;

typedef struct waiter {
    uint32_t slot;
    bool is_owner; // of a spot of this group
    post_kind kind;
    location post; // where it has been told to wait
} waiter;

typedef struct spot_group {
    spot *spots;
    uint32_t count, held;
    double spacing, clearance;

    vec *line; // in local coordinates, from its head
    size_t line_count;
    int32_t line_floor;

    // The first `joined` have reached the queue, in that order. The rest are on their way, in the
    // order in which they asked.
    ARRAY(waiter) waiters;
    size_t joined;
} spot_group;

typedef struct spot_book {
    ARRAY(spot_group) groups;
    disc_index reserved; // each holder's body, as it will be on its spot
    float age;           // seconds since the last review
    bool asked;          // whether anybody has since then
} spot_book;

static inline bool holds_spot(const visit *stay) {
    return stay->stage >= VISIT_BOUND;
}

static inline bool may_use(const spot *candidate, const waiter *one, uint64_t tag) {
    return candidate->is_owned ? candidate->owner == tag : !one->is_owner;
}

// spots.c: gives up the agent's spot or its turn.
void am_end_visit(amble_world *world, int32_t index);

// spots.c: for an agent that has ended a walk. False if that was only to somewhere to wait.
bool am_visit_arrive(amble_world *world, int32_t index);

// sitters.c
bool am_is_seated(const amble_world *world, const visit *stay);

// sitters.c: for a walker who is held up, diverts it round its blocker if that is seated.
void am_pass_sitter(amble_world *world, int32_t index);

// reserving.c: gives free spots to those who wait.
void am_review_spots(amble_world *world);

// reserving.c: AMBLE_OK if the agent has a route to the point, or else why not.
amble_status am_reach(const amble_world *world, int32_t index, location point);

// queues.c: tells a group's waiters where to stand.
void am_arrange_queue(amble_world *world, spot_group *group);

// queues.c: sends an idle agent to stand clear of the group's spots.
void am_clear_spot(amble_world *world, const spot_group *group, int32_t index);

#endif
