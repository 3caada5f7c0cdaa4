// Questions about one shape, in the user's own coordinates.

#ifndef AMBLE_MAP_SHAPE_H
#define AMBLE_MAP_SHAPE_H

#include "amble/shape.h"
#include "base/heap.h"
#include "base/maths.h"

typedef struct extent {
    vec low, high;
} extent;

// AMBLE_BAD_INPUT unless every number is finite and every ring has three points. The message
// names the list by its `role`, such as "obstacle".
amble_status am_shapes_check(amble_shapes shapes, const char *role, amble_error *error);

// Copies shapes that have been checked, with their points, into one block. False when memory runs
// out.
bool am_shapes_copy(heap *memory, amble_shapes shapes, amble_shapes *copy);

// The least upright box round all the shapes, of which there is at least one.
extent am_shapes_extent(amble_shapes shapes);

// Takes time in proportion to the shape's vertices.
bool am_shape_contains(const amble_shape *shape, vec point);

// The point of the shape's outline that is nearest to this one, from within or without.
vec am_shape_nearest_edge(const amble_shape *shape, vec point);

// Where a ray from a point of the outline next meets it; that point, if it never does.
vec am_shape_far_side(const amble_shape *shape, vec start, vec direction);

// Among a million lists of shapes, two that differ share this by chance once in 10^7 times.
uint64_t am_shapes_fingerprint(amble_shapes shapes);

#endif
