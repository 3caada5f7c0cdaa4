// The inside of a snapshot.
//
// A snapshot keeps its state in a world of its own, which has no map, meshes or mover and is never
// stepped. So each module copies its state either way with the same functions.

#ifndef AMBLE_WORLD_SNAPSHOT_H
#define AMBLE_WORLD_SNAPSHOT_H

#include "traffic/saving.h"
#include "world/snapshot_bytes.h"
#include "world/world.h"

enum {
    METHOD_NAME_SIZE = 32
};

// What a world must share with the one that was saved, besides its map.
typedef struct method_identity {
    char name[METHOD_NAME_SIZE];
    uint64_t settings; // a hash of those that differ from the method's standard ones
    bool guard;
} method_identity;

struct amble_snapshot {
    amble_world state; // its heap is the snapshot's
    method_identity method;
    bool is_filled;
    bool is_decoded; // and so is not to be trusted, and lacks what follows from the map
};

#endif
