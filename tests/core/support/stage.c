// Maps, worlds and crowds for tests.

#include "support/stage.h"

#include <stdlib.h>
#include <string.h>

stage stage_plan(amble_shape floor, const amble_shape *obstacles, size_t obstacle_count) {
    amble_map_def plan = amble_map_defaults();
    plan.walkable = (amble_shapes){&floor, 1};
    plan.obstacles = (amble_shapes){obstacles, obstacle_count};

    stage scene = {0};
    amble_error error;
    if (amble_map_create(&plan, &scene.map, &error) != AMBLE_OK) {
        fail_msg("%s", error.message);
    }
    scene.def = amble_world_defaults(scene.map);
    return scene;
}

void stage_open(stage *scene) {
    amble_error error;
    if (amble_world_create(&scene->def, &scene->world, &error) != AMBLE_OK ||
        amble_query_create(scene->world, (amble_allocator){0}, &scene->query, &error) != AMBLE_OK) {
        fail_msg("%s", error.message);
    }
}

void stage_clear(stage *scene) {
    amble_query_destroy(scene->query);
    amble_world_destroy(scene->world);
}

void stage_close(stage *scene) {
    stage_clear(scene);
    amble_map_destroy(scene->map);
}

stage stage_room(double width, double height) {
    stage scene = stage_plan(amble_box(0, 0, width, height), NULL, 0);
    stage_open(&scene);
    return scene;
}

amble_agent_id stage_agent(const stage *scene, double x, double y) {
    amble_agent_def def = amble_agent_defaults();
    def.position = (amble_point){x, y};
    def.tag = amble_world_poses(scene->world).count;

    amble_agent_id id;
    assert_ok(amble_agent_add(scene->world, &def, &id));
    return id;
}

void stage_add_crowd(const stage *scene, dice *luck, stage_crowd crowd) {
    size_t first_tag = amble_world_poses(scene->world).count;
    for (size_t i = 0; i < crowd.count; i++) {
        amble_agent_def def = amble_agent_defaults();
        def.position = dice_point(luck, crowd.from);
        def.radius = dice_roll(luck, crowd.least_radius, crowd.most_radius);
        def.speed = dice_roll(luck, 0.8, 1.8);
        def.tag = first_tag + i;

        amble_agent_id id;
        assert_ok(amble_agent_add(scene->world, &def, &id));
        assert_ok(amble_agent_go(scene->world, id, dice_point(luck, crowd.to)));
    }
}

amble_agent_state stage_read(const stage *scene, amble_agent_id id) {
    amble_agent_state state;
    assert_ok(amble_agent_read(scene->world, id, &state));
    return state;
}

amble_pose *stage_poses(const stage *scene) {
    amble_poses poses = amble_world_poses(scene->world);
    amble_pose *sorted = calloc(poses.count, sizeof *sorted);
    assert_non_null(sorted);
    for (size_t i = 0; i < poses.count; i++) {
        assert_true(poses.items[i].tag < poses.count);
        sorted[poses.items[i].tag] = poses.items[i];
    }
    return sorted;
}

void stage_run(const stage *scene, double seconds) {
    int steps = (int)(seconds / STAGE_STEP);
    for (int step = 0; step < steps; step++) {
        assert_ok(amble_world_step(scene->world, STAGE_STEP));
    }
}

bool same_agent(amble_agent_id a, amble_agent_id b) {
    return a.slot == b.slot && a.generation == b.generation;
}

bool stage_moves_straight(const stage *scene, double seconds) {
    const char *method = scene->def.method;
    return seconds <= 0.1 || (method && strcmp(method, "pedestrian") != 0);
}
