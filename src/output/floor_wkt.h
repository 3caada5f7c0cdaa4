// A map's floor as well-known text, through GEOS.

#ifndef AMBLE_OUTPUT_FLOOR_WKT_H
#define AMBLE_OUTPUT_FLOOR_WKT_H

#include "amble/map.h"
#include "base/heap.h"
#include "map/shape.h"
#include "scenario/scenario.h"

typedef struct floor_outline {
    const char *wkt;
    extent box;
} floor_outline;

// Gives the pieces of the floor in which somebody stands, or the largest if there is nobody. The
// others are pockets, such as a corner that a column cuts off, and PedPy takes only one piece.
bool am_outline_of_floor(heap *memory, const amble_map *map, const vec *people, size_t count,
                         floor_outline *outline, problem *trouble);

#endif
