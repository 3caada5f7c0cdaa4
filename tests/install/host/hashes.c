// Prints hashes and a message that must be the same however amble was built and wherever it runs.

#include "support/golden.h"

#include <amble/amble.h>

#include <inttypes.h>
#include <stdio.h>

enum {
    SIDE = 36, // enough agents to be shared among threads
    STEP_COUNT = 20
};

// Rows of agents walk past each other.
static bool play(amble_world *world) {
    bool ok = true;
    for (int row = 1; row <= SIDE; row++) {
        for (int column = 1; ok && column <= SIDE; column++) {
            amble_agent_def def = amble_agent_defaults();
            def.position = (amble_point){column, 0.6 * row};
            amble_point goal = {SIDE + 1 - column, def.position.y};
            amble_agent_id id;
            ok = amble_agent_add(world, &def, &id) == AMBLE_OK &&
                 amble_agent_go(world, id, goal) == AMBLE_OK;
        }
    }
    for (int step = 0; ok && step < STEP_COUNT; step++) {
        ok = amble_world_step(world, 0.1) == AMBLE_OK;
    }
    return ok;
}

// Zero on failure.
static uint64_t crowd_hash(const amble_map *map, const char *simd, int threads) {
    amble_world_def def = amble_world_defaults(map);
    def.simd = simd;
    def.threads = threads;

    amble_world *world = NULL;
    bool ok = amble_world_create(&def, &world, NULL) == AMBLE_OK && play(world);
    uint64_t hash = ok ? amble_world_hash(world) : 0;
    amble_world_destroy(world);
    return hash;
}

int main(void) {
    for (size_t i = 0; amble_method_at(i); i++) {
        const char *method = amble_method_at(i)->name;
        printf("%s %016" PRIx64 "\n", method, golden_hash(method));
    }

    amble_shape hall = amble_box(0, 0, SIDE + 1, SIDE + 1);
    amble_map_def plan = amble_map_defaults();
    plan.walkable = (amble_shapes){&hall, 1};
    amble_map *map;
    if (amble_map_create(&plan, &map, NULL) != AMBLE_OK) {
        return 1;
    }

    uint64_t plain = crowd_hash(map, NULL, 1);
    printf("crowd %016" PRIx64 "\n", plain);
    for (size_t i = 0; amble_simd_at(i); i++) {
        if (crowd_hash(map, amble_simd_at(i), 3) != plain) {
            printf("%s on three threads differs\n", amble_simd_at(i));
        }
    }
    amble_map_destroy(map);

    // Messages go through the platform's own printf.
    amble_error error = {""};
    hall = amble_circle(0, 0, -1);
    if (amble_map_create(&plan, &map, &error) != AMBLE_BAD_INPUT) {
        return 1;
    }
    puts(error.message);
    return 0;
}
