// Strides: walkers who decide only now and then, at a game's frame rate.

#include "support/meddler.h"
#include "support/ruler.h"
#include "support/stored.h"

#include <math.h>
#include <stdlib.h>

#define FRAME (1.0 / 60)

static stage plan_with_door(amble_shape floor, amble_shapes walls, amble_line line) {
    amble_door_def door = {.line = line};
    amble_map_def def = {
        .walkable = {&floor, 1}, .obstacles = walls, .doors = &door, .door_count = 1};
    stage scene = {0};
    assert_ok(amble_map_create(&def, &scene.map, NULL));
    scene.def = amble_world_defaults(scene.map);
    return scene;
}

// A hall of 30 m by 12, with a door in a wall across its middle.
static stage plan_hall(void) {
    amble_shape walls[] = {amble_box(14.9, -1, 15.1, 4), amble_box(14.9, 8, 15.1, 13),
                           amble_circle(7, 6, 0.5)};
    return plan_with_door(amble_box(0, 0, 30, 12), (amble_shapes){walls, LENGTH(walls)},
                          (amble_line){{15, 4}, {15, 8}, 0});
}

static void take_frames(const stage *scene, int count) {
    for (int frame = 0; frame < count; frame++) {
        assert_ok(amble_world_step(scene->world, FRAME));
    }
}

static amble_pose pose_of(const stage *scene, amble_agent_id id) {
    return stage_read(scene, id).pose;
}

static void assert_apart(const stage *scene) {
    amble_poses poses = amble_world_poses(scene->world);
    for (size_t i = 0; i < poses.count; i++) {
        for (size_t k = 0; k < i; k++) {
            assert_at_least(body_gap(&poses.items[i], &poses.items[k]), AMBLE_LEAST_GAP / 2);
        }
    }
}

static void a_body_put_in_front_of_a_lone_walker_is_not_walked_into(void **state) {
    (void)state;
    for (int frames = 60; frames < 120; frames++) {
        stage scene = stage_room(30, 6);
        amble_agent_id walker = stage_agent(&scene, 1, 3);
        amble_agent_id other = stage_agent(&scene, 28, 1);
        assert_ok(amble_agent_go(scene.world, walker, (amble_point){25, 3}));
        take_frames(&scene, frames);

        amble_location ahead = {{pose_of(&scene, walker).position.x + 0.405, 3}, 0};
        if (frames % 2) {
            assert_ok(amble_agent_teleport(scene.world, other, ahead, 0, NULL));
        } else {
            stage_agent(&scene, ahead.point.x, ahead.point.y);
        }
        for (int frame = 0; frame < 30; frame++) {
            take_frames(&scene, 1);
            assert_apart(&scene);
        }
        stage_close(&scene);
    }
}

// The second is not bound through the door, but would pass into it on its way.
static void a_door_that_shuts_in_front_of_a_lone_walker_holds_it(void **state) {
    (void)state;
    for (int shift = 0; shift < 14; shift++) {
        double start = 9 + 0.1 * shift;
        stage scene = plan_hall();
        stage_open(&scene);
        amble_agent_id ids[] = {stage_agent(&scene, start, 7.5), stage_agent(&scene, start, 4.5)};
        assert_ok(amble_agent_go(scene.world, ids[0], (amble_point){25, 7.5}));
        amble_order through = {.point = {14.99, 4.5}, .pass = true};
        assert_ok(amble_agent_send(scene.world, ids[1], &through));
        while (pose_of(&scene, ids[0]).position.x < 14.6) {
            take_frames(&scene, 1);
        }
        assert_ok(amble_door_set_shut(scene.world, 0, true));
        for (int frame = 0; frame < 60; frame++) {
            take_frames(&scene, 1);
            assert_at_most(pose_of(&scene, ids[0]).position.x, 14.8);
            assert_at_most(pose_of(&scene, ids[1]).position.x, 14.8);
        }
        stage_close(&scene);
    }
}

static void an_order_is_heeded_in_the_next_step_by_one_asleep_or_in_its_stride(void **state) {
    (void)state;
    stage scene = stage_room(30, 6);
    amble_agent_id id = stage_agent(&scene, 1, 3);
    take_frames(&scene, 50);
    assert_ok(amble_agent_go(scene.world, id, (amble_point){25, 3}));
    take_frames(&scene, 1);
    assert_at_least(pose_of(&scene, id).velocity.x, 0.05);

    take_frames(&scene, 150);
    assert_ok(amble_agent_set_speed(scene.world, id, 0.5));
    take_frames(&scene, 1);
    assert_near(pose_of(&scene, id).velocity.x, 0.5, 1e-3);
    stage_close(&scene);
}

static void a_player_is_never_kept_back_by_where_a_walker_meant_to_go(void **state) {
    (void)state;
    for (int shift = 0; shift < 11; shift++) {
        double ahead = 0.9 + 0.1 * shift;
        stage scene = stage_room(30, 10);
        amble_agent_id walker = stage_agent(&scene, 1, 5);
        amble_agent_id player = stage_agent(&scene, 8, 4);
        assert_ok(amble_agent_set_speed(scene.world, player, 12));
        assert_ok(amble_agent_go(scene.world, walker, (amble_point){25, 5}));
        while (pose_of(&scene, walker).position.x < 8 - ahead) {
            take_frames(&scene, 1);
        }
        assert_ok(amble_agent_drive(scene.world, player, (amble_point){0, 12}));
        take_frames(&scene, 10);
        assert_near(pose_of(&scene, player).position.y, 6, 1e-3);
        stage_close(&scene);
    }
}

static void a_sleeper_who_is_pressed_steps_aside_at_once(void **state) {
    (void)state;
    stage scene = stage_room(20, 1.1);
    amble_agent_id walker = stage_agent(&scene, 1, 0.55);
    stage_agent(&scene, 8, 0.55);
    assert_ok(amble_agent_go(scene.world, walker, (amble_point){19, 0.55}));
    take_frames(&scene, 18 * 60);
    assert_near(pose_of(&scene, walker).position.x, 19, 0.05);
    assert_at_most(stage_read(&scene, walker).waiting_time, 1.5);
    stage_close(&scene);
}

static void poses_and_times_move_on_in_every_frame_of_any_length(void **state) {
    (void)state;
    stage scene = meddler_stage();
    stage_open(&scene);
    amble_agent_id id = stage_agent(&scene, 2, 2);
    assert_ok(amble_agent_send(scene.world, id, &(amble_order){.point = {15, 8}, .floor = 1}));

    dice luck = {4};
    double time = 0;
    amble_agent_state last = stage_read(&scene, id);
    while (last.activity != AMBLE_ACTIVITY_STANDING) {
        double seconds = dice_roll(&luck, 1.0 / 240, 1.0 / 30);
        assert_ok(amble_world_step(scene.world, seconds));
        time += seconds;
        amble_agent_state now = stage_read(&scene, id);
        amble_point moved = {last.pose.position.x + seconds * now.pose.velocity.x,
                             last.pose.position.y + seconds * now.pose.velocity.y};
        assert_at_most(point_distance(now.pose.position, moved), 5 * POSITION_GRID);
        assert_at_most(point_distance(now.pose.heading, last.pose.heading), 15 * seconds);
        assert_at_most(fabs(now.pose.height - last.pose.height), 1.5 * seconds);
        assert_near(now.travel_time, time, 1e-3);
        assert_at_most(time, 60);
        last = now;
    }
    assert_int_equal(last.pose.floor, 1);
    stage_close(&scene);
}

// So many among pillars, whose new routes take many frames to find.
static void walkers_do_not_stop_dead_while_they_wait_for_new_routes(void **state) {
    (void)state;
    uses_one_thread();
    amble_shape floor = amble_box(0, 0, 100, 100);
    amble_shape walls[1 + 19 * 19] = {amble_box(1, 0, 1.2, 1)};
    for (size_t i = 1; i < LENGTH(walls); i++) {
        size_t row = (i - 1) / 19;
        walls[i] = amble_circle(5 + 5 * (double)((i - 1) % 19), 5 + 5 * (double)row, 0.7);
    }
    stage scene = plan_with_door(floor, (amble_shapes){walls, LENGTH(walls)},
                                 (amble_line){{0, 0.5}, {1, 0.5}, 0});
    stage_open(&scene);
    assert_ok(amble_door_set_shut(scene.world, 0, true));
    const amble_box_shape west = {{2, 2}, {45, 98}};
    const amble_box_shape east = {{60, 2}, {98, 98}};
    stage_add_crowd(&scene, &(dice){1}, (stage_crowd){300, west, east, 0.2, 0.2});

    amble_shape crate = amble_circle(99, 99, 0.2);
    for (int change = 0; change < 2; change++) {
        take_frames(&scene, 150);
        assert_ok(change == 0 ? amble_door_set_shut(scene.world, 0, false)
                              : amble_obstacle_add(scene.world, (amble_shapes){&crate, 1}, NULL));
        take_frames(&scene, 3);
        amble_poses poses = amble_world_poses(scene.world);
        int stopped = 0;
        for (size_t i = 0; i < poses.count; i++) {
            stopped += hypot(poses.items[i].velocity.x, poses.items[i].velocity.y) < 0.3;
        }
        assert_at_most(stopped, 15);
    }
    stage_close(&scene);
}

static void restore_elsewhere(const stage *from, const stage *to) {
    stored bytes = store_world(from->world);
    amble_error error;
    assert_ok(load_world(to->world, bytes, &error));
    free(bytes.items);
}

static void a_thin_crowd_stays_apart_and_has_the_same_bits_after_any_restore(void **state) {
    (void)state;
    uses_one_thread();
    for (uint64_t seed = 1; seed <= 3; seed++) {
        stage scene = plan_hall();
        stage twin = scene;
        twin.def.simd = "scalar";
        stage_open(&scene);
        stage_open(&twin);
        dice luck = {seed};
        const amble_box_shape all = {{1, 1}, {29, 11}};
        stage_add_crowd(&scene, &luck, (stage_crowd){40, all, all, 0.15, 0.35});

        for (int frame = 0; frame < 1200; frame++) {
            amble_agent_id id = amble_world_poses(scene.world).items[frame % 40].id;
            if (frame % 7 == 0) {
                assert_ok(amble_agent_go(scene.world, id, dice_point(&luck, all)));
            } else if (frame % 21 == 1) {
                amble_location to = {dice_point(&luck, all), 0};
                assert_ok(amble_agent_teleport(scene.world, id, to, 10, NULL));
            }
            if (frame % 7 <= 1) {
                restore_elsewhere(&scene, &twin);
            }
            double seconds = seed == 1 ? FRAME : dice_roll(&luck, 1.0 / 144, 1.0 / 25);
            assert_ok(amble_world_step(scene.world, seconds));
            assert_ok(amble_world_step(twin.world, seconds));
            assert_int_equal(amble_world_hash(twin.world), amble_world_hash(scene.world));
            assert_apart(&scene);
        }
        stage_clear(&twin);
        stage_close(&scene);
    }
}

enum {
    PASSAGES = 200,
    BYSTANDERS = 16400, // so many that reviews are shared out in bands
};

// A street 600 m long, on which two walkers come from either end of each of its narrow passages.
static stage plan_passages(void) {
    amble_shape walls[2 * PASSAGES];
    for (size_t i = 0; i < PASSAGES; i++) {
        double x = 1.5 + 6 * (double)(i % 2);
        double y = 3 * (double)i;
        walls[2 * i] = amble_box(x - 1, y, x - 0.3, y + 4);
        walls[2 * i + 1] = amble_box(x + 0.3, y, x + 1, y + 4);
    }
    return stage_plan(amble_box(-2, -2, 40, 3 * PASSAGES + 4), walls, LENGTH(walls));
}

static void in_a_vast_crowd_walkers_take_turns_wherever_its_bands_meet(void **state) {
    (void)state;
    stage scene = plan_passages();
    stage twin = scene;
    twin.def.threads = 3;
    stage_open(&scene);
    stage_open(&twin);
    amble_agent_id ids[2 * PASSAGES];
    for (size_t i = 0; i < LENGTH(ids); i++) {
        size_t passage = i / 2;
        double x = 1.5 + 6 * (double)(passage % 2);
        double ends[] = {3 * (double)passage - 0.7, 3 * (double)passage + 4.7};
        ids[i] = stage_agent(&scene, x, ends[i % 2]);
        assert_ok(amble_agent_go(scene.world, ids[i], (amble_point){x, ends[1 - i % 2]}));
    }
    for (int i = 0; i < BYSTANDERS; i++) {
        int row = i / 28;
        stage_agent(&scene, 11 + i % 28, row);
    }

    for (int step = 0; step < 400; step++) {
        if (step == 43) {
            restore_elsewhere(&scene, &twin);
        }
        assert_ok(amble_world_step(scene.world, STAGE_STEP));
        if (step >= 43 && step < 100) {
            assert_ok(amble_world_step(twin.world, STAGE_STEP));
            assert_int_equal(amble_world_hash(twin.world), amble_world_hash(scene.world));
        }
    }
    for (size_t i = 0; i < LENGTH(ids); i++) {
        amble_agent_state walker = stage_read(&scene, ids[i]);
        assert_int_equal(walker.activity, AMBLE_ACTIVITY_STANDING);
        assert_at_most(walker.travel_time, 14);
    }
    amble_decision decision;
    assert_ok(amble_agent_explain(scene.world, ids[0], &decision));
    stage_clear(&twin);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_put_in_front_of_a_lone_walker_is_not_walked_into),
        cmocka_unit_test(a_door_that_shuts_in_front_of_a_lone_walker_holds_it),
        cmocka_unit_test(an_order_is_heeded_in_the_next_step_by_one_asleep_or_in_its_stride),
        cmocka_unit_test(a_player_is_never_kept_back_by_where_a_walker_meant_to_go),
        cmocka_unit_test(a_sleeper_who_is_pressed_steps_aside_at_once),
        cmocka_unit_test(poses_and_times_move_on_in_every_frame_of_any_length),
        cmocka_unit_test(walkers_do_not_stop_dead_while_they_wait_for_new_routes),
        cmocka_unit_test(a_thin_crowd_stays_apart_and_has_the_same_bits_after_any_restore),
        cmocka_unit_test(in_a_vast_crowd_walkers_take_turns_wherever_its_bands_meet),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
