// Sorting the agents: one counting sort by column, then a stable one by strip.

#include "avoid/lineup.h"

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

static bool reserve(lineup *line, heap *memory, int32_t count, bool with_minds) {
    if (count <= line->capacity) {
        return true;
    }
    size_t capacity = (size_t)count + (size_t)count / 8 + MOST_LANES;
    bool reserved = HEAP_RESIZE(memory, line->bodies, capacity) &&
                    (!with_minds || HEAP_RESIZE(memory, line->minds, capacity)) &&
                    HEAP_RESIZE(memory, line->sources, capacity) &&
                    HEAP_RESIZE(memory, line->xs, capacity + MOST_LANES) &&
                    HEAP_RESIZE(memory, line->ys, capacity + MOST_LANES) &&
                    ARRAY_RESERVE(memory, line->strip_starts, MOST_STRIPS + 2) &&
                    ARRAY_RESERVE(memory, line->column_starts, most_columns((int32_t)capacity) + 2);
    if (reserved) {
        line->capacity = (int32_t)capacity;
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
    lineup *line;
    const body *bodies;
    const mind *minds;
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

static void measure(sorting *job, const crew *team) {
    lineup *line = job->line;
    for (int worker = 0; worker < team->size; worker++) {
        job->spreads[worker] = NO_SPREAD;
    }
    am_crew_run(team, measure_some, job, line->count, LIGHT_CHUNK);

    spread all = NO_SPREAD;
    for (int worker = 0; worker < team->size; worker++) {
        widen(&all, job->spreads[worker]);
    }
    line->extent = all.extent;
    line->largest_radius = all.largest_radius;
    line->layered = all.lowest != all.highest;

    line->column_shift = FINEST_COLUMN_SHIFT;
    while ((all.extent.high.x - all.extent.low.x) >> line->column_shift >=
           most_columns(line->count)) {
        line->column_shift++;
    }
}

static void sum_up(int32_t *counts, int32_t length) {
    for (int32_t i = 1; i < length; i++) {
        counts[i] += counts[i - 1];
    }
}

// Counts go two places up, so that after summing and dealing each entry is its bucket's start.
static void find_order(lineup *line, const grid_point *points) {
    int32_t left = line->extent.low.x;
    int32_t bottom = line->extent.low.y;
    int shift = line->column_shift;
    int32_t columns = ((line->extent.high.x - left) >> shift) + 1;
    int32_t strips = lineup_strip(line, line->extent.high.y) + 1;
    int32_t *column_starts = memset(line->column_starts.items, 0, 4 * ((size_t)columns + 2));
    int32_t *strip_starts = memset(line->strip_starts.items, 0, 4 * ((size_t)strips + 2));
    int32_t count = line->count;

    for (int32_t i = 0; i < count; i++) {
        column_starts[((points[i].x - left) >> shift) + 2]++;
    }
    sum_up(column_starts, columns + 2);

    int32_t *by_column = line->xs; // both are free until the agents are copied
    int32_t *strip_of = line->ys;
    for (int32_t i = 0; i < count; i++) {
        int32_t place = column_starts[((points[i].x - left) >> shift) + 1]++;
        int32_t strip = (points[i].y - bottom) / STRIP_HEIGHT;
        by_column[place] = i;
        strip_of[place] = strip;
        strip_starts[strip + 2]++;
    }
    sum_up(strip_starts, strips + 2);

    for (int32_t i = 0; i < count; i++) {
        line->sources[strip_starts[strip_of[i] + 1]++] = by_column[i];
    }
}

static void copy_agents(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    const sorting *job = data;
    lineup *line = job->line;
    const int32_t *sources = line->sources;
    for (int32_t i = first; i < end; i++) {
        prefetch_item(&job->bodies[sources[index_ahead(i, end)]], sizeof(body));
        prefetch_item(&line->bodies[index_ahead(i, end)], sizeof(body));
        const body *source = &job->bodies[sources[i]];
        line->bodies[i] = *source;
        line->xs[i] = source->at.x;
        line->ys[i] = source->at.y;
    }
    for (int32_t i = first; job->minds && i < end; i++) {
        prefetch_bytes(&job->minds[sources[index_ahead(i, end)]], sizeof(mind));
        prefetch(&line->minds[index_ahead(i, end)]);
        line->minds[i] = job->minds[sources[i]];
    }
}

bool am_lineup_sort(lineup *line, heap *memory, const crew *team, const body *bodies,
                    const mind *minds, int32_t count) {
    if (!reserve(line, memory, count, minds != NULL)) {
        return false;
    }
    line->count = count;
    if (count == 0) {
        return true;
    }

    // The lineup's own bodies are free until the agents are copied.
    spread spreads[AMBLE_MAX_THREADS];
    sorting job = {line, bodies, minds, (grid_point *)line->bodies, spreads};
    measure(&job, team);
    find_order(line, job.points);
    am_crew_run(team, copy_agents, &job, count, LIGHT_CHUNK);
    memset(line->xs + count, 0, MOST_LANES * sizeof *line->xs);
    memset(line->ys + count, 0, MOST_LANES * sizeof *line->ys);
    return true;
}

void am_lineup_restore(const lineup *line, body *bodies, mind *minds) {
    for (int32_t i = 0; i < line->count; i++) {
        bodies[line->sources[i]] = line->bodies[i];
        if (minds) {
            minds[line->sources[i]] = line->minds[i];
        }
    }
}

// Each cycle of the permutation is moved round by one place. `sources` is marked, and put back.
void am_lineup_arrange(lineup *line, void *items, size_t size) {
    char held[MOST_ARRANGED_SIZE];
    char *bytes = items;
    int32_t *sources = line->sources;
    for (int32_t start = 0; start < line->count; start++) {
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

double am_lineup_cover(const lineup *line, vec centre, double height, double radius, int32_t slot) {
    grid_box box = grid_box_round(centre, centre, radius + line->largest_radius);
    if (line->count == 0 || !grid_boxes_meet(box, line->extent)) {
        return 0;
    }
    double cover = 0;
    int32_t lowest = lineup_strip(line, (int32_t)most(box.low.y, line->extent.low.y));
    int32_t highest = lineup_strip(line, (int32_t)least(box.high.y, line->extent.high.y));
    int32_t right = lineup_column_end(line, box.high.x);
    for (int32_t strip = lowest; strip <= highest; strip++) {
        int32_t end = line->strip_starts.items[strip + 1];
        for (int32_t i = lineup_first_from(line, strip, box.low.x); i < end && line->xs[i] <= right;
             i++) {
            const body *other = &line->bodies[i];
            if (other->slot != slot && fabs(other->height - height) < AMBLE_HEADROOM &&
                vec_distance(grid_metres(other->at), centre) < radius + other->radius) {
                cover += PI * other->radius * other->radius;
            }
        }
    }
    return cover;
}
