// Two floors with a stair, a pillar, a narrow door and a fixed agent, crossed by a mixed crowd.

#include "support/golden.h"

#include "support/dice.h"

enum {
    AGENT_COUNT = 120,
    STEP_COUNT = 400
};

static amble_status build_map(amble_map **map) {
    amble_shape floors[] = {amble_box(0, 0, 24, 12), amble_box(0, 0, 12, 12)};
    floors[1].floor = 1;
    const amble_shape obstacles[] = {amble_circle(7, 8, 0.8), amble_box(15, 0, 15.3, 5.6),
                                     amble_box(15, 6.4, 15.3, 12)};
    const amble_stair_def stair = {.bottom = {{9, 1}, {8.5, 2.8}, 0},
                                   .top = {{4, 0.5}, {3.5, 2.3}, 1}};

    amble_map_def plan = amble_map_defaults();
    plan.walkable = (amble_shapes){floors, 2};
    plan.obstacles = (amble_shapes){obstacles, 3};
    plan.elevations = (const double[]){0, 3};
    plan.floor_count = 2;
    plan.stairs = &stair;
    plan.stair_count = 1;
    return amble_map_create(&plan, map, NULL);
}

static bool play(amble_world *world) {
    amble_shape ends[] = {amble_box(18, 1, 23, 11), amble_circle(6, 8, 3)};
    ends[1].floor = 1;
    amble_place_id places[2];
    bool ok = amble_place_add(world, (amble_shapes){&ends[0], 1}, &places[0]) == AMBLE_OK &&
              amble_place_add(world, (amble_shapes){&ends[1], 1}, &places[1]) == AMBLE_OK;

    dice luck = {1};
    for (int i = 0; ok && i < AGENT_COUNT; i++) {
        amble_agent_def def = amble_agent_defaults();
        def.floor = i % 3 == 0;
        def.position = dice_point(&luck, (amble_box_shape){{1, 1}, {def.floor ? 11 : 23, 11}});
        def.radius = dice_roll(&luck, 0.16, 0.26);
        def.speed = dice_roll(&luck, 0.9, 1.8);
        def.fixed = i == 1;
        amble_agent_id id;
        ok = amble_agent_add(world, &def, &id) == AMBLE_OK &&
             (i < 8 ||
              amble_agent_send(world, id, &(amble_order){.place = places[i % 2]}) == AMBLE_OK);
    }
    for (int step = 0; ok && step < STEP_COUNT; step++) {
        ok = amble_world_step(world, 0.05) == AMBLE_OK;
    }
    return ok;
}

uint64_t golden_hash(const char *method) {
    amble_map *map = NULL;
    amble_world *world = NULL;
    uint64_t hash = 0;
    if (build_map(&map) == AMBLE_OK) {
        amble_world_def def = amble_world_defaults(map);
        def.method = method;
        if (amble_world_create(&def, &world, NULL) == AMBLE_OK && play(world)) {
            hash = amble_world_hash(world);
        }
    }
    amble_world_destroy(world);
    amble_map_destroy(map);
    return hash;
}
