// The outline of the baked ground, as rings of edges that can be moved outwards a triangle at a
// time.

#ifndef AMBLE_LEVEL_FRONT_H
#define AMBLE_LEVEL_FRONT_H

#include "base/key_table.h"
#include "level/barriers.h"

// In metres. The core closes any crack that is narrower, and drops a triangle that is thinner.
#define WIDEST_CRACK 0.007
#define THINNEST_TRIANGLE 0.003

// A corner of the outline, and the edge from there to the next. The ground is on its left.
typedef struct front_corner {
    vec at;
    double height;
    double moved; // metres from where Recast had the outline
    int32_t previous, next;
    bool is_gone;
    bool is_part;   // whether its edge is only a part of a triangle's side
    bool is_listed; // as yet to be moved
    bool is_final;  // its edge has no further to go
} front_corner;

typedef struct front_entry {
    int32_t corner, next; // the next in its square, plus one
} front_entry;

typedef struct front {
    heap *memory;
    ARRAY(front_corner) corners;

    // An edge is entered in each square of a grid that it comes near, and is never taken out.
    key_table squares;
    ARRAY(int32_t) first_entries; // per square, plus one
    ARRAY(front_entry) entries;
} front;

// Those that return a bool are false when memory runs out.

// It is left empty if the core would refuse the ground.
bool am_front_trace(heap *memory, const mesh3d *ground, front *outline);

// Closing a crack bends edges by a few millimetres, which once in a while makes two triangles
// overlap. This takes out those from `first` on for which the core would refuse the ground.
bool am_drop_overlaps(amble_allocator allocator, mesh3d *ground, size_t first);

// Puts a corner after this one. It is the last in the list.
bool am_front_insert(front *outline, int32_t before, front_corner added);
bool am_front_remove(front *outline, int32_t corner);

// Whether the triangle from a corner's edge to an apex keeps clear of all the other edges. The apex
// is a neighbour of that edge, or else `apex_corner` is negative. `may_close` says of the edge
// before, and of the one after, that no harm is done if the core closes the crack between it and
// the triangle.
bool am_front_has_room(const front *outline, int32_t corner, vec apex, int32_t apex_corner,
                       const bool may_close[2]);

static inline ground_edge front_edge(const front *outline, int32_t corner) {
    const front_corner *from = &outline->corners.items[corner];
    const front_corner *to = &outline->corners.items[from->next];
    return (ground_edge){{from->at, to->at}, {from->height, to->height}};
}

// Whether a segment passes through a triangle that runs anticlockwise.
static inline bool enters_triangle(segment line, const vec corners[3]) {
    stretch part = {0, 1};
    for (int k = 0; k < 3 && part.first < part.last; k++) {
        part = part_left_of((segment){corners[k], corners[(k + 1) % 3]}, line, part);
    }
    return part.first < part.last;
}

#endif
