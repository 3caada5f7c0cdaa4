// A corridor: the portals that are left to cross, kept true as the walker moves.

#ifndef AMBLE_ROUTE_CORRIDOR_H
#define AMBLE_ROUTE_CORRIDOR_H

#include "map/mesh.h"

typedef struct corridor {
    int32_t *edges;   // the last first, so that edges[count - 1] is the next
    float narrowest;  // no portal that is left is narrower
    int32_t strayed;  // how many of the next portals only lead back to the route that it was given
    int32_t triangle; // the walker's
    int32_t count, capacity;
    grid_point end[2]; // the goal segment
    int32_t end_surface;
} corridor;

// Follows a move. A portal that is crossed off the route is added, as the way back. False if there
// was no room for that: make some, and call it again.
bool am_corridor_follow(corridor *way, const navmesh *mesh, grid_point from, grid_point to);

enum {
    CORRIDOR_SIZES = 32 // a capacity is a power of two, from 4
};

// Corridors' edges come from blocks of a few sizes, which are reused, so that giving out routes
// soon stops allocating. All zeros, but for the heap, is ready for use.
typedef struct corridor_store {
    heap *memory;
    void *unused[CORRIDOR_SIZES]; // per power of two, a list of blocks
    char *slab;
    size_t slab_left;
} corridor_store;

// Gives the corridor room for this many edges and a few more, keeping those that it has. False
// when memory runs out.
bool am_corridor_reserve(corridor_store *store, corridor *way, int32_t count);

void am_corridor_release(corridor_store *store, corridor *way);

// Makes sure of so many unused blocks of this capacity. False when memory runs out.
bool am_corridor_stock(corridor_store *store, int32_t capacity, int32_t count);

// Gives a corridor whose edges are somebody else's a copy of them, in a block that is in stock.
void am_corridor_own(corridor_store *store, corridor *way);

#endif
