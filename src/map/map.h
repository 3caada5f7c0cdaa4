// What the rest of the library sees of a map.

#ifndef AMBLE_MAP_MAP_H
#define AMBLE_MAP_MAP_H

#include "amble/map.h"
#include "map/mesh.h"

struct amble_map {
    heap memory;
    vec origin; // in whole metres; a local point is the user's less this
    navmesh mesh;

    // Its def, as it is stored:
    uint8_t *bytes;
    size_t size;
    uint64_t fingerprint;
};

// All of amble_map_create but the landmarks, which take a search to measure; see route/bake.c.
amble_status am_map_build(const amble_map_def *def, amble_map **map, amble_error *error);

#endif
