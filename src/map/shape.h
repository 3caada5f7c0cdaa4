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

#endif
