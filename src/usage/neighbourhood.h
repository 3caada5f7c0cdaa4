// Neighbourhoods: the floor over which the density about a point is taken.
//
// A neighbourhood has a given area. It grows from the point, one ring of cells at a time, and stops
// at walls, at doors and at the ends of stairs. So it is a square in the open, and a longer strip
// in a corridor. Of its last ring, only the share that makes up the area counts.

#ifndef AMBLE_USAGE_NEIGHBOURHOOD_H
#define AMBLE_USAGE_NEIGHBOURHOOD_H

#include "usage/floor_parts.h"

// For one map. All zeros is an empty one. What it keeps spares work, and changes no result.
typedef struct neighbourhood_finder {
    floor_parts parts;
    index_list reached;
    uint64_t searches;
} neighbourhood_finder;

typedef struct neighbourhood {
    const int32_t *parts; // valid until the finder's next search
    size_t inner, count;  // those before the last ring, and all
    double last_share;    // of the last ring
    double size;          // square metres: less than was asked for if there is no more floor
} neighbourhood;

// `centre` is one of the finder's parts. False when memory runs out.
bool am_neighbourhood_find(heap *memory, const amble_map *map, neighbourhood_finder *finder,
                           int32_t centre, double size, neighbourhood *found);

// How many people are on each part. All zeros is nobody.
typedef struct part_heads {
    ARRAY(uint32_t) counts; // the parts beyond these have none
    index_list occupied;
} part_heads;

// Counts one more. False when memory runs out.
bool am_heads_add(heap *memory, part_heads *heads, int32_t part);
void am_heads_clear(part_heads *heads);

double am_heads_in(const part_heads *heads, const neighbourhood *around);

#endif
