// The neighbour grid: a copy of every agent as the step found it, sorted by where it is.
//
// The floor is cut into strips along x, and each strip is sorted by column. So a few agents in a
// row form a compact patch, which a kernel takes one per lane, and those near a patch are a short
// run of each strip near it. Empty space costs nothing.

#ifndef AMBLE_AVOID_NEIGHBOUR_GRID_H
#define AMBLE_AVOID_NEIGHBOUR_GRID_H

#include "amble/map.h"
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

// Goes through the bodies of one storey in a square about a point, and a few more.
typedef struct neighbour_scan {
    const neighbour_grid *grid;
    grid_box box;
    float height;
    int32_t strip, last_strip, next, end;
} neighbour_scan;

static inline neighbour_scan neighbours_round(const neighbour_grid *grid, vec centre, double height,
                                              double reach) {
    neighbour_scan scan = {
        .grid = grid, .box = grid_box_round(centre, centre, reach), .height = (float)height};
    if (grid->count > 0 && grid_boxes_meet(scan.box, grid->extent)) {
        scan.strip = neighbours_strip(grid, (int32_t)most(scan.box.low.y, grid->extent.low.y));
        scan.last_strip =
            neighbours_strip(grid, (int32_t)least(scan.box.high.y, grid->extent.high.y)) + 1;
        scan.box.high.x = neighbours_column_end(grid, scan.box.high.x);
    }
    return scan;
}

// Null after the last.
static inline const body *next_neighbour(neighbour_scan *scan) {
    const neighbour_grid *grid = scan->grid;
    for (;;) {
        while (scan->next < scan->end && grid->xs[scan->next] <= scan->box.high.x) {
            int32_t i = scan->next++;
            if (grid->ys[i] >= scan->box.low.y && grid->ys[i] <= scan->box.high.y &&
                (!grid->layered || fabsf(grid->bodies[i].height - scan->height) < AMBLE_HEADROOM)) {
                return &grid->bodies[i];
            }
        }
        if (scan->strip >= scan->last_strip) {
            return NULL;
        }
        scan->next = neighbours_first_from(grid, scan->strip, scan->box.low.x);
        scan->end = grid->strip_starts.items[++scan->strip];
    }
}

#endif
