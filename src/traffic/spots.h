// Spots, and the agents who use them or wait for them.

#ifndef AMBLE_TRAFFIC_SPOTS_H
#define AMBLE_TRAFFIC_SPOTS_H

#include "agents/disc_index.h"
#include "amble/spot.h"
#include "base/box_tree.h"
#include "map/mesh.h"

#define SPACING_ROUNDING 0.001 // metres, so that spots exactly `spacing` apart will do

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

    box_tree tree;
    keyed *by_owner; // it has room for all, and begins with the `owned`
    uint32_t owned;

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

void am_release_group(heap *memory, spot_group *group);

// Builds the tree and the list by owners. False when memory runs out.
bool am_index_spots(heap *memory, spot_group *group);

bool am_owns_spot(const spot_group *group, uint64_t tag);

// Of the spots that an agent with this tag may use, which are its own if it has any, and else those
// that nobody owns: the cheapest, or NOWHERE.
int32_t am_cheapest_spot(const spot_group *group, uint64_t tag, vec from, item_cost *cost,
                         void *context);

static inline box_search spots_round(const spot_group *group, vec point, double reach) {
    return box_search_start(&group->tree, grid_box_round(point, point, reach));
}

#endif
