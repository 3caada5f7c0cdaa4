// What a game's changes cost: an obstacle added, and targets that are repeated or move. The map is
// a square of 5 m rooms with a door in each wall. Times are of the processor, on one thread.
//
//     changes ROOMS_PER_SIDE AGENTS

#include "amble/amble.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
    ROUNDS = 5,
    STEPS = 60
};

static const double ROOM = 5;  // metres
static const double TRIP = 12; // metres along x and y from an agent to its target
static const double STEP = 1.0 / 60;

typedef struct walker {
    amble_agent_id id;
    amble_point target;
} walker;

static void check(bool fine) {
    if (!fine) {
        fputs("changes: a call failed\n", stderr);
        exit(1);
    }
}

static double milliseconds(void) {
    return 1e3 * (double)clock() / CLOCKS_PER_SEC;
}

// The walls are crosses, one at each corner of a room.
static amble_map *build_rooms(int side) {
    amble_shape *walls = calloc(2 * (size_t)(side + 1) * (size_t)(side + 1), sizeof *walls);
    size_t count = 0;
    check(walls != NULL);
    for (int row = 0; row <= side; row++) {
        for (int column = 0; column <= side; column++) {
            double x = ROOM * column;
            double y = ROOM * row;
            walls[count++] = amble_box(x - 1.9, y - 0.1, x + 1.9, y + 0.1);
            walls[count++] = amble_box(x - 0.1, y - 1.9, x + 0.1, y + 1.9);
        }
    }
    amble_shape floor = amble_box(0, 0, ROOM * side, ROOM * side);
    amble_map_def plan = {.walkable = {&floor, 1}, .obstacles = {walls, count}};
    amble_map *map;
    check(amble_map_create(&plan, &map, NULL) == AMBLE_OK);
    free(walls);
    return map;
}

static void add_walkers(amble_world *world, walker *all, int count, int side) {
    for (int i = 0; i < count; i++) {
        amble_agent_def def = amble_agent_defaults();
        double width = ROOM * side;
        def.position = (amble_point){fmod(0.7549 * i, 1) * width, fmod(0.5698 * i, 1) * width};
        double x = def.position.x + (def.position.x < width / 2 ? TRIP : -TRIP);
        double y = def.position.y + (def.position.y < width / 2 ? TRIP : -TRIP);
        all[i].target =
            (amble_point){(floor(x / ROOM) + 0.5) * ROOM, (floor(y / ROOM) + 0.5) * ROOM};
        all[i].target.y += fmod(0.618 * i, 1);
        check(amble_agent_add(world, &def, &all[i].id) == AMBLE_OK &&
              amble_agent_go(world, all[i].id, all[i].target) == AMBLE_OK);
    }
}

// Per frame, with `count` walkers given their orders in each. Their targets move at `speed`.
static double time_frames(amble_world *world, walker *all, int count, double speed) {
    double start = milliseconds();
    for (int step = 0; step < STEPS; step++) {
        for (int i = 0; i < count; i++) {
            all[i].target.x += speed * STEP;
            amble_agent_go(world, all[i].id, all[i].target);
        }
        check(amble_world_step(world, STEP) == AMBLE_OK);
    }
    return (milliseconds() - start) / STEPS;
}

static double time_obstacle(amble_world *world, double x) {
    amble_shape crate = amble_box(x, 1, x + 0.5, 1.5);
    double start = milliseconds();
    check(amble_obstacle_add(world, (amble_shapes){&crate, 1}, NULL) == AMBLE_OK &&
          amble_world_step(world, STEP) == AMBLE_OK);
    return milliseconds() - start;
}

int main(int argc, char **argv) {
    int side = argc == 3 ? (int)strtol(argv[1], NULL, 10) : 0;
    int count = argc == 3 ? (int)strtol(argv[2], NULL, 10) : 0;
    if (side < 5 || count < 1) {
        fputs("usage: changes ROOMS_PER_SIDE AGENTS, with 5 rooms or more\n", stderr);
        return 2;
    }
    amble_map *map = build_rooms(side);
    amble_world_def def = amble_world_defaults(map);
    amble_world *world = NULL;
    walker *all = calloc((size_t)count, sizeof *all);
    check(all && amble_world_create(&def, &world, NULL) == AMBLE_OK);
    add_walkers(world, all, count, side);

    // The kinds of frame take turns, and the quickest of each counts.
    double best[] = {INFINITY, INFINITY, INFINITY, INFINITY};
    for (int round = 0; round < ROUNDS; round++) {
        time_frames(world, all, 0, 0); // two seconds, until everybody has a route again
        time_frames(world, all, 0, 0);
        best[0] = fmin(best[0], time_frames(world, all, 0, 0));
        best[1] = fmin(best[1], time_frames(world, all, count, 0));
        best[2] = fmin(best[2], time_frames(world, all, count, round % 2 ? -1 : 1));
        best[3] = fmin(best[3], time_obstacle(world, 1 + 0.6 * round));
    }
    printf(
        "%zu walls, %d agents, ms per frame: plain %.3f, same targets %.3f, moving targets %.3f, "
        "new obstacle %.1f\n",
        amble_map_walls(map, 0, NULL, 0), count, best[0], best[1], best[2], best[3]);
    amble_world_destroy(world);
    amble_map_destroy(map);
    free(all);
    return 0;
}
