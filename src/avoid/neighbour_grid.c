// Sorting the agents: one counting sort by column, then a stable one by strip.

#include "avoid/neighbour_grid.h"

#include "base/prefetch.h"

#include <string.h>

enum {
    FINEST_COLUMN_SHIFT = 15, // half a metre
    MOST_STRIPS = 2 * (GRID_LIMIT / STRIP_HEIGHT + 1),
};

// Columns are widened until there are no more than this, so that a sort stays linear in the count.
static int32_t most_columns(int32_t count) {
    return count + 256;
}

static bool reserve(neighbour_grid *grid, heap *memory, int32_t count, bool with_method_states) {
    if (count <= grid->capacity) {
        return true;
    }
    size_t capacity = (size_t)count + (size_t)count / 8 + MOST_LANES;
    bool reserved = HEAP_RESIZE(memory, grid->bodies, capacity) &&
                    (!with_method_states || HEAP_RESIZE(memory, grid->method_states, capacity)) &&
                    HEAP_RESIZE(memory, grid->sources, capacity) &&
                    HEAP_RESIZE(memory, grid->xs, capacity + MOST_LANES) &&
                    HEAP_RESIZE(memory, grid->ys, capacity + MOST_LANES) &&
                    ARRAY_RESERVE(memory, grid->strip_starts, MOST_STRIPS + 2) &&
                    ARRAY_RESERVE(memory, grid->column_starts, most_columns((int32_t)capacity) + 2);
    if (reserved) {
        grid->capacity = (int32_t)capacity;
    }
    return reserved;
}

// What some of the bodies span.
typedef struct spread {
    grid_box extent;
    float lowest, highest;
    float largest_radius;
} spread;

static const spread NO_SPREAD = {
    {{INT32_MAX, INT32_MAX}, {INT32_MIN, INT32_MIN}}, INFINITY, -INFINITY, 0};

static inline void widen(spread *all, spread more) {
    grid_box *box = &all->extent;
    box->low.x = more.extent.low.x < box->low.x ? more.extent.low.x : box->low.x;
    box->low.y = more.extent.low.y < box->low.y ? more.extent.low.y : box->low.y;
    box->high.x = more.extent.high.x > box->high.x ? more.extent.high.x : box->high.x;
    box->high.y = more.extent.high.y > box->high.y ? more.extent.high.y : box->high.y;
    all->lowest = more.lowest < all->lowest ? more.lowest : all->lowest;
    all->highest = more.highest > all->highest ? more.highest : all->highest;
    all->largest_radius =
        more.largest_radius > all->largest_radius ? more.largest_radius : all->largest_radius;
}

typedef struct sorting {
    neighbour_grid *grid;
    const body *bodies;
    const method_state *method_states;
    grid_point *points; // of the bodies, packed, for the part of the sort that is on one thread
    spread *spreads;    // one per worker
} sorting;

static void measure_some(void *data, int worker, int32_t first, int32_t end) {
    const sorting *job = data;
    grid_point *points = job->points;
    spread all = job->spreads[worker];
    for (int32_t i = first; i < end; i++) {
        prefetch_item(&job->bodies[index_ahead(i, end)], sizeof(body));
        const body *one = &job->bodies[i];
        widen(&all, (spread){{one->at, one->at}, one->height, one->height, one->radius});
        points[i] = one->at;
    }
    job->spreads[worker] = all;
}

static void measure(sorting *job, const task_runner *runner) {
    neighbour_grid *grid = job->grid;
    for (int worker = 0; worker < runner->size; worker++) {
        job->spreads[worker] = NO_SPREAD;
    }
    am_run_tasks(runner, measure_some, job, grid->count, LIGHT_CHUNK);

    spread all = NO_SPREAD;
    for (int worker = 0; worker < runner->size; worker++) {
        widen(&all, job->spreads[worker]);
    }
    grid->extent = all.extent;
    grid->largest_radius = all.largest_radius;
    grid->layered = all.lowest != all.highest;

    grid->column_shift = FINEST_COLUMN_SHIFT;
    while ((all.extent.high.x - all.extent.low.x) >> grid->column_shift >=
           most_columns(grid->count)) {
        grid->column_shift++;
    }
}

static void sum_up(int32_t *counts, int32_t length) {
    for (int32_t i = 1; i < length; i++) {
        counts[i] += counts[i - 1];
    }
}

// Counts go two places up, so that after summing and dealing each entry is its bucket's start.
static void find_order(neighbour_grid *grid, const grid_point *points) {
    int32_t left = grid->extent.low.x;
    int32_t bottom = grid->extent.low.y;
    int shift = grid->column_shift;
    int32_t columns = ((grid->extent.high.x - left) >> shift) + 1;
    int32_t strips = neighbours_strip(grid, grid->extent.high.y) + 1;
    int32_t *column_starts = memset(grid->column_starts.items, 0, 4 * ((size_t)columns + 2));
    int32_t *strip_starts = memset(grid->strip_starts.items, 0, 4 * ((size_t)strips + 2));
    int32_t count = grid->count;

    for (int32_t i = 0; i < count; i++) {
        column_starts[((points[i].x - left) >> shift) + 2]++;
    }
    sum_up(column_starts, columns + 2);

    int32_t *by_column = grid->xs; // both are free until the agents are copied
    int32_t *strip_of = grid->ys;
    for (int32_t i = 0; i < count; i++) {
        int32_t place = column_starts[((points[i].x - left) >> shift) + 1]++;
        int32_t strip = (points[i].y - bottom) / STRIP_HEIGHT;
        by_column[place] = i;
        strip_of[place] = strip;
        strip_starts[strip + 2]++;
    }
    sum_up(strip_starts, strips + 2);

    for (int32_t i = 0; i < count; i++) {
        grid->sources[strip_starts[strip_of[i] + 1]++] = by_column[i];
    }
}

static void copy_agents(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    const sorting *job = data;
    neighbour_grid *grid = job->grid;
    const int32_t *sources = grid->sources;
    for (int32_t i = first; i < end; i++) {
        prefetch_item(&job->bodies[sources[index_ahead(i, end)]], sizeof(body));
        prefetch_item(&grid->bodies[index_ahead(i, end)], sizeof(body));
        const body *source = &job->bodies[sources[i]];
        grid->bodies[i] = *source;
        grid->xs[i] = source->at.x;
        grid->ys[i] = source->at.y;
    }
    for (int32_t i = first; job->method_states && i < end; i++) {
        prefetch_bytes(&job->method_states[sources[index_ahead(i, end)]], sizeof(method_state));
        prefetch(&grid->method_states[index_ahead(i, end)]);
        grid->method_states[i] = job->method_states[sources[i]];
    }
}

bool am_neighbours_sort(neighbour_grid *grid, heap *memory, const task_runner *runner,
                        const body *bodies, const method_state *method_states, int32_t count) {
    if (!reserve(grid, memory, count, method_states != NULL)) {
        return false;
    }
    grid->count = count;
    if (count == 0) {
        return true;
    }

    // The neighbour grid's own bodies are free until the agents are copied.
    spread spreads[AMBLE_MAX_THREADS];
    sorting job = {grid, bodies, method_states, (grid_point *)grid->bodies, spreads};
    measure(&job, runner);
    find_order(grid, job.points);
    am_run_tasks(runner, copy_agents, &job, count, LIGHT_CHUNK);
    memset(grid->xs + count, 0, MOST_LANES * sizeof *grid->xs);
    memset(grid->ys + count, 0, MOST_LANES * sizeof *grid->ys);
    return true;
}

void am_neighbours_restore(const neighbour_grid *grid, body *bodies, method_state *method_states) {
    for (int32_t i = 0; i < grid->count; i++) {
        bodies[grid->sources[i]] = grid->bodies[i];
        if (method_states) {
            method_states[grid->sources[i]] = grid->method_states[i];
        }
    }
}

// Each cycle of the permutation is moved round by one place. `sources` is marked, and put back.
void am_neighbours_arrange(neighbour_grid *grid, void *items, size_t size) {
    char held[MOST_ARRANGED_SIZE];
    char *bytes = items;
    int32_t *sources = grid->sources;
    for (int32_t start = 0; start < grid->count; start++) {
        if (sources[start] >= 0) {
            memcpy(held, bytes + (size_t)start * size, size);
            int32_t place = start;
            for (int32_t source; (source = sources[place]) != start; place = source) {
                memcpy(bytes + (size_t)place * size, bytes + (size_t)source * size, size);
                sources[place] = ~source;
            }
            memcpy(bytes + (size_t)place * size, held, size);
            sources[place] = ~start;
        }
        sources[start] = ~sources[start];
    }
}
