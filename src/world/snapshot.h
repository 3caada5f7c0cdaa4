// The inside of a snapshot, shared by the files that save, restore, store and check one.
//
// A snapshot keeps its state in a world of its own, which has no map, meshes or mover and is never
// stepped. So one function copies it either way. Meshes are not kept, but carved again if the world
// that is restored has others.

#ifndef AMBLE_WORLD_SNAPSHOT_H
#define AMBLE_WORLD_SNAPSHOT_H

#include "world/snapshot_bytes.h"
#include "world/world.h"

#include <string.h>

enum {
    METHOD_NAME_SIZE = 32
};

// What a world must share with the one that was saved.
typedef struct lineage {
    uint64_t map; // its fingerprint
    int32_t floor_count, surface_count, door_count;
    char method[METHOD_NAME_SIZE];
    uint64_t settings; // a hash of those that differ from the method's standard ones
    bool guard;
} lineage;

typedef struct jam_mark {
    int32_t portal;
    float delay;
} jam_mark;

typedef struct held_mark {
    int32_t edge;
    uint32_t reviews; // before the last, in an unbroken run of which it was held
} held_mark;

typedef struct network_marks {
    uint64_t mesh; // its fingerprint; zero if the network is not in use
    ARRAY(jam_mark) jams;
    ARRAY(held_mark) held;
} network_marks;

struct amble_snapshot {
    amble_world state; // its heap is the snapshot's
    bool is_filled;
    bool is_decoded; // and so is not to be trusted, and lacks what follows from the map
    lineage origin;
    ARRAY(method_state) method_states; // none if the method has none
    int32_t method_state_layout;
    ARRAY(int32_t) edges; // of all the corridors, which point into it
    ARRAY(bool) shut;
    network_marks marks[NETWORKS];
};

// A copy of one world's state into another, in two halves so that it happens whole or not at all.
typedef struct copying {
    amble_world *to;
    const amble_world *from;

    // The first so many can stay. The others are replaced by new ones.
    size_t same_places, same_groups;
    area *places;
    spot_group *groups;
    heap fresh; // holds those; destroy it to give the copy up
} copying;

// With no items, the pointers may be null.
static inline void copy_items(void *to, const void *from, size_t count, size_t size) {
    if (count > 0) {
        memcpy(to, from, count * size);
    }
}

// copying.c: all that can fail, which changes no state. False when memory runs out.
bool am_copy_prepare(copying *copy, amble_world *to, const amble_world *from);

// copying.c: leaves out method states, doors and networks, and the corridors still have `from`'s
// edges.
void am_copy_commit(copying *copy);

// snapshot.c
lineage am_lineage_of(const amble_world *world);

// snapshot_agents.c: the roster, once the places, spots and walkways have been coded.
void am_code_roster(codec *bytes, amble_snapshot *snapshot);
void am_code_grid_point(codec *bytes, grid_point *point);
void am_code_location(codec *bytes, const amble_snapshot *snapshot, location *where);
void am_code_direction(codec *bytes, float_vec *direction);

// snapshot_check.c. These say what is wrong with a decoded snapshot; null if nothing is.

// Works out who has which slot and which spot.
const char *am_snapshot_link(amble_snapshot *snapshot);

// `state` is the snapshot's, with a map and networks.
const char *am_snapshot_floor_fault(const amble_world *state);
const char *am_snapshot_route_fault(const amble_snapshot *snapshot, const amble_world *state);

#endif
