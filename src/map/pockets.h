// Pockets: parts of a mesh that have only one portal to the rest, such as a dead end or a house
// with one front door. A route enters or leaves a pocket only if one of its ends is inside.

#ifndef AMBLE_MAP_POCKETS_H
#define AMBLE_MAP_POCKETS_H

#include "map/mesh.h"

// Triangles are ranked so that those of each pocket are in a row.
typedef struct pocket {
    int32_t rank;
    int32_t end; // if the triangle is the first of a pocket, the rank after its last; else zero
} pocket;

// Fills in `pockets`, in `memory`, for a mesh that has its triangles. False when memory runs out.
bool am_mesh_find_pockets(heap *memory, heap *scratch, navmesh *mesh);

#endif
