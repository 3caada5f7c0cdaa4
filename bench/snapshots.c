// What it costs to save and restore the mill of 1,000, beside its step, on one thread. Each of its
// steps is saved, taken, undone and taken again. Prints the median microseconds of each, as JSON.
//
//     snapshots METHOD SIMD

#include "amble/amble.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

enum {
    AGENTS = 1000,
    STEPS = 120,
    KEPT = 8, // snapshots, which are used in turn as a game's would be
};

enum {
    SAVE,
    STEP,
    RESTORE,
    STEP_AGAIN,
    ENCODE,
    DECODE,
    TIMED
};

static const char *const NAMES[TIMED] = {"save",       "step",   "restore",
                                         "step again", "encode", "decode"};
static const double SIDE = 31.6; // metres

static void check(bool fine) {
    if (!fine) {
        fputs("snapshots: a call failed\n", stderr);
        exit(1);
    }
}

// Since it was last called.
static double lap(void) {
    static double last;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    double before = last;
    last = (double)now.tv_sec * 1e6 + (double)now.tv_nsec * 1e-3;
    return last - before;
}

static amble_point anywhere(unsigned short state[3]) {
    double x = SIDE * erand48(state);
    return (amble_point){x, SIDE * erand48(state)};
}

// As in mill.py, `orca` has RVO2's settings and no guard.
static amble_world *make_mill(const amble_map *map, const char *method, const char *simd) {
    const amble_setting as_rvo2[] = {{"neighbours", 10}, {"range", 3}, {"horizon", 2}};
    amble_world_def def = amble_world_defaults(map);
    def.method = method;
    def.simd = strcmp(simd, "auto") == 0 ? NULL : simd;
    if (strcmp(method, "orca") == 0) {
        def.settings = as_rvo2;
        def.setting_count = sizeof as_rvo2 / sizeof *as_rvo2;
        def.guard = false;
    }
    amble_world *world;
    check(amble_world_create(&def, &world, NULL) == AMBLE_OK);

    unsigned short state[3] = {1, 2, 3};
    for (int i = 0; i < AGENTS; i++) {
        amble_agent_def walker = amble_agent_defaults();
        walker.position = anywhere(state);
        walker.radius = 0.25;
        walker.speed = 1.3;
        amble_agent_id id;
        check(amble_agent_add(world, &walker, &id) == AMBLE_OK &&
              amble_agent_go(world, id, anywhere(state)) == AMBLE_OK);
    }
    return world;
}

static void time_rollbacks(amble_world *world, amble_snapshot *kept[KEPT], double times[][STEPS]) {
    for (int step = 0; step < STEPS; step++) {
        lap();
        check(amble_world_save(world, kept[step % KEPT]) == AMBLE_OK);
        times[SAVE][step] = lap();
        check(amble_world_step(world, 0.1) == AMBLE_OK);
        times[STEP][step] = lap();
        check(amble_world_restore(world, kept[step % KEPT]) == AMBLE_OK);
        times[RESTORE][step] = lap();
        check(amble_world_step(world, 0.1) == AMBLE_OK);
        times[STEP_AGAIN][step] = lap();
    }
}

// Returns their size.
static size_t time_bytes(const amble_snapshot *snapshot, double times[][STEPS]) {
    size_t size = amble_snapshot_encode(snapshot, NULL, 0);
    void *bytes = malloc(size);
    for (int round = 0; round < STEPS; round++) {
        amble_snapshot *decoded;
        lap();
        check(bytes && amble_snapshot_encode(snapshot, bytes, size) == size);
        times[ENCODE][round] = lap();
        check(amble_snapshot_decode(bytes, size, (amble_allocator){0}, &decoded, NULL) == AMBLE_OK);
        times[DECODE][round] = lap();
        amble_snapshot_destroy(decoded);
    }
    free(bytes);
    return size;
}

static int compare(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

int main(int count, char **arguments) {
    if (count != 3) {
        fputs("Usage: snapshots METHOD SIMD\n", stderr);
        return EXIT_FAILURE;
    }
    amble_shape floor = amble_box(-20, -20, SIDE + 20, SIDE + 20);
    amble_map *map;
    check(amble_map_create(&(amble_map_def){.walkable = {&floor, 1}}, &map, NULL) == AMBLE_OK);
    amble_world *world = make_mill(map, arguments[1], arguments[2]);
    amble_snapshot *kept[KEPT];
    for (int i = 0; i < KEPT; i++) {
        check(amble_snapshot_create((amble_allocator){0}, &kept[i], NULL) == AMBLE_OK);
    }

    double times[TIMED][STEPS];
    time_rollbacks(world, kept, times);
    printf("{\"bytes\": %zu", time_bytes(kept[0], times));
    for (int i = 0; i < TIMED; i++) {
        qsort(times[i], STEPS, sizeof(double), compare);
        printf(", \"%s\": %.1f", NAMES[i], times[i][STEPS / 2]);
    }
    puts("}");

    for (int i = 0; i < KEPT; i++) {
        amble_snapshot_destroy(kept[i]);
    }
    amble_world_destroy(world);
    amble_map_destroy(map);
    return EXIT_SUCCESS;
}
