// Floor parts: the floor cut up by a grid, and further by walls and doors.
//
// A cell in the open is one part, and a cell that a thin wall runs through is two. Cells are cut
// when they are first needed, so the cost follows the floor that is used, and not the whole site.

#ifndef AMBLE_USAGE_FLOOR_PARTS_H
#define AMBLE_USAGE_FLOOR_PARTS_H

#include "base/key_table.h"
#include "map/map.h"

#define FLOOR_CELL 0.5 // metres along a side

// A square of one floor or stair.
typedef struct floor_cell {
    int32_t surface;
    int32_t column, row; // from the map's origin
} floor_cell;

// Consecutive items of an array.
typedef struct index_range {
    int32_t first, count;
} index_range;

typedef struct floor_part {
    floor_cell cell;
    bool is_linked;
    index_range links;     // the parts next to it, once it is linked
    index_range triangles; // those of the map that it lies on
    double size;           // square metres
    uint64_t visit;        // the last search that reached it; see usage/neighbourhood.h
} floor_part;

// For one map. All zeros is an empty one. Parts keep their indices.
typedef struct floor_parts {
    key_table index;
    ARRAY(index_range) cells; // the parts of each
    ARRAY(floor_part) all;
    index_list links, triangles;
} floor_parts;

// A map is far less than 2^20 cells across, so their lowest bits tell them apart.
static inline uint64_t cell_key(int surface_number, int64_t column, int64_t row) {
    const int bits = 20;
    const uint64_t lowest = (UINT64_C(1) << bits) - 1;
    return ((uint64_t)surface_number << bits | ((uint64_t)column & lowest)) << bits |
           ((uint64_t)row & lowest);
}

// The index of the part that a point is on; NOWHERE when memory runs out.
int32_t am_part_under(heap *memory, const amble_map *map, floor_parts *parts, amble_location where);

// Finds which parts of the eight cells around can be walked to from this one, without passing a
// door. False when memory runs out.
bool am_part_link(heap *memory, const amble_map *map, floor_parts *parts, int32_t part);

#endif
