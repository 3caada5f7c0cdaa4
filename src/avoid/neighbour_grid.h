// The neighbour grid: a copy of every agent as the step found it, sorted by where it is.
//
// The floor is cut into strips along x, and each strip is sorted by column. So a few agents in a
// row form a compact patch, which a kernel takes one per lane, and those near a patch are a short
// run of each strip near it. Empty space costs nothing.

#ifndef AMBLE_AVOID_NEIGHBOUR_GRID_H
#define AMBLE_AVOID_NEIGHBOUR_GRID_H

#include "avoid/body.h"
#include "base/heap.h"
#include "base/task_runner.h"

enum {
    STRIP_HEIGHT = 3 << 16, // 3 m in grid units
    MOST_LANES = 16,
    CACHED_CROWD = 2048,      // agents: so few stay in the cache, in whatever order they are
    MOST_ARRANGED_SIZE = 512, // bytes
};

typedef struct neighbour_grid {
    int32_t count, capacity;
    body *bodies;
    method_state *method_states; // null if the method keeps none
    int32_t *sources;            // where each came from in the arrays that were sorted
    int32_t *xs, *ys; // positions again, for scanning; readable for MOST_LANES past the end
    float largest_radius;
    bool layered; // whether they are at more than one height

    grid_box extent;
    int column_shift;            // a column is 2^column_shift grid units wide
    ARRAY(int32_t) strip_starts; // and where the last one ends
    ARRAY(int32_t) column_starts;
} neighbour_grid;

// False when memory runs out. `method_states` may be null.
bool am_neighbours_sort(neighbour_grid *grid, heap *memory, const task_runner *runner,
                        const body *bodies, const method_state *method_states, int32_t count);

// Copies the agents back to where they came from.
void am_neighbours_restore(const neighbour_grid *grid, body *bodies, method_state *method_states);

// Puts an array with an item for each agent, in the order that they came from, into the neighbour
// grid's.
void am_neighbours_arrange(neighbour_grid *grid, void *items, size_t size);

// The area of the bodies that overlap a disc, but for the one with this slot.
double am_neighbours_cover(const neighbour_grid *grid, vec centre, double height, double radius,
                           int32_t slot);

// The least x in the column of this one, or in the first if this is left of the extent.
static inline int32_t neighbours_column_start(const neighbour_grid *grid, int32_t x) {
    int32_t offset = x > grid->extent.low.x ? x - grid->extent.low.x : 0;
    return grid->extent.low.x + (offset >> grid->column_shift << grid->column_shift);
}

// The first of a strip's agents that is in the column of this x or a later one.
static inline int32_t neighbours_first_from(const neighbour_grid *grid, int32_t strip, int32_t x) {
    int32_t edge = neighbours_column_start(grid, x);
    int32_t first = grid->strip_starts.items[strip];
    int32_t length = grid->strip_starts.items[strip + 1] - first;
    for (; length > 1; length -= length / 2) {
        first += grid->xs[first + length / 2 - 1] < edge ? length / 2 : 0;
    }
    return first + (length > 0 && grid->xs[first] < edge);
}

// The greatest x in the column of this one, which is not left of the extent.
static inline int32_t neighbours_column_end(const neighbour_grid *grid, int32_t x) {
    return grid->extent.low.x + ((x - grid->extent.low.x) | ((1 << grid->column_shift) - 1));
}

// For a y within the extent.
static inline int32_t neighbours_strip(const neighbour_grid *grid, int32_t y) {
    return (y - grid->extent.low.y) / STRIP_HEIGHT;
}

#endif
