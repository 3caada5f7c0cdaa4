// Times amble's maps and routes through its public API, for routing.py.

#include "amble/amble.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

typedef struct trip {
    amble_point from, to;
} trip;

// From a polygon's rings, one after another and the outline first. Null on failure. Writes the
// seconds that it took.
AMBLE_API amble_map *streets_create(const amble_point *points, const int *ring_sizes,
                                    int ring_count, double *seconds);

// Writes each trip's length, or NaN, and returns the seconds taken; negative on failure.
AMBLE_API double streets_paths(const amble_map *map, const trip *trips, int count, double radius,
                               double *lengths);

// Puts an agent at the start of each trip, takes a step, and then sends them all at once. Writes,
// for each step from there on, its seconds and how many have set off. False on failure.
AMBLE_API bool streets_send(const amble_map *map, const trip *trips, int count, double radius,
                            double step, int steps, double *seconds, int *under_way);

AMBLE_API void streets_destroy(amble_map *map);

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + 1e-9 * (double)time.tv_nsec;
}

amble_map *streets_create(const amble_point *points, const int *ring_sizes, int ring_count,
                          double *seconds) {
    amble_ring *rings = calloc((size_t)ring_count, sizeof *rings);
    if (!rings) {
        return NULL;
    }
    for (int i = 0; i < ring_count; i++) {
        rings[i] = (amble_ring){points, (size_t)ring_sizes[i]};
        points += ring_sizes[i];
    }
    amble_shape floor = {.kind = AMBLE_SHAPE_POLYGON,
                         .polygon = {rings[0], rings + 1, (size_t)ring_count - 1}};
    amble_map_def def = amble_map_defaults();
    def.walkable = (amble_shapes){&floor, 1};

    amble_map *map = NULL;
    double began = now();
    amble_map_create(&def, &map, NULL);
    *seconds = now() - began;
    free(rings);
    return map;
}

void streets_destroy(amble_map *map) {
    amble_map_destroy(map);
}

double streets_paths(const amble_map *map, const trip *trips, int count, double radius,
                     double *lengths) {
    amble_world_def def = amble_world_defaults(map);
    amble_world *world = NULL;
    amble_query *query = NULL;
    double seconds = -1;
    if (amble_world_create(&def, &world, NULL) == AMBLE_OK &&
        amble_query_create(world, (amble_allocator){0}, &query, NULL) == AMBLE_OK) {
        double began = now();
        for (int i = 0; i < count; i++) {
            amble_path path;
            amble_status status = amble_query_path(query, (amble_location){trips[i].from, 0},
                                                   (amble_location){trips[i].to, 0}, radius, &path);
            lengths[i] = status == AMBLE_OK ? path.length : NAN;
        }
        seconds = now() - began;
    }
    amble_query_destroy(query);
    amble_world_destroy(world);
    return seconds;
}

static bool add_agents(amble_world *world, const trip *trips, int count, double radius,
                       amble_agent_id *ids) {
    amble_agent_def def = amble_agent_defaults();
    def.radius = radius;
    def.leeway = 2; // metres, as two trips may start at much the same point
    for (int i = 0; i < count; i++) {
        def.position = trips[i].from;
        if (amble_agent_add(world, &def, &ids[i]) != AMBLE_OK) {
            return false;
        }
    }
    return true;
}

// Those who have a route, or have come to its end.
static int count_under_way(const amble_world *world, const amble_agent_id *ids, int count) {
    int under_way = 0;
    for (int i = 0; i < count; i++) {
        amble_agent_state state;
        under_way += amble_agent_read(world, ids[i], &state) == AMBLE_OK &&
                     (state.remaining > 0 || state.activity == AMBLE_ACTIVITY_STANDING);
    }
    return under_way;
}

bool streets_send(const amble_map *map, const trip *trips, int count, double radius, double step,
                  int steps, double *seconds, int *under_way) {
    amble_world_def def = amble_world_defaults(map);
    amble_world *world = NULL;
    amble_agent_id *ids = calloc((size_t)count, sizeof *ids);
    bool works = ids && amble_world_create(&def, &world, NULL) == AMBLE_OK &&
                 add_agents(world, trips, count, radius, ids) &&
                 amble_world_step(world, step) == AMBLE_OK;

    double began = now();
    for (int i = 0; works && i < count; i++) {
        works = amble_agent_go(world, ids[i], trips[i].to) == AMBLE_OK;
    }
    for (int i = 0; works && i < steps; i++) {
        works = amble_world_step(world, step) == AMBLE_OK;
        seconds[i] = now() - began;
        under_way[i] = count_under_way(world, ids, count);
        began = now();
    }
    amble_world_destroy(world);
    free(ids);
    return works;
}
