// Crowds that are given the same goal, chase, wait and are stepped in long strides.

#include "support/ruler.h"
#include "support/stage.h"

#include <stdlib.h>

static const double FRAME = 1.0 / 60;

static amble_pose pose_of(const stage *scene, amble_agent_id id) {
    return stage_read(scene, id).pose;
}

static double speed_of(const stage *scene, amble_agent_id id) {
    return point_distance(pose_of(scene, id).velocity, (amble_point){0, 0});
}

static amble_agent_id add_runner(const stage *scene, double x, double y, double speed) {
    amble_agent_id id = stage_agent(scene, x, y);
    assert_ok(amble_agent_set_speed(scene->world, id, speed));
    return id;
}

static void followers_leave_their_leader_where_it_is_and_come_to_rest(void **state) {
    (void)state;
    stage scene = stage_room(40, 40);
    amble_agent_id leader = stage_agent(&scene, 20, 20);
    amble_agent_id party[15];
    for (size_t i = 0; i < LENGTH(party); i++) {
        party[i] = stage_agent(&scene, 10 + (double)(i % 3), 18 + 0.3 * (double)i);
    }
    for (int frame = 0; frame < 40 * 60; frame++) {
        amble_point there = pose_of(&scene, leader).position;
        assert_at_most(point_distance(there, (amble_point){20, 20}), 0.3);
        for (size_t i = 0; i < LENGTH(party); i++) {
            assert_ok(amble_agent_go(scene.world, party[i], there));
            assert_true(frame < 30 * 60 || speed_of(&scene, party[i]) < 0.05);
        }
        assert_ok(amble_world_step(scene.world, FRAME));
    }
    stage_close(&scene);
}

static void a_chaser_catches_a_slower_runner(void **state) {
    (void)state;
    stage scene = stage_room(120, 10);
    amble_agent_id runner = add_runner(&scene, 10, 5, 4);
    amble_agent_id chaser = add_runner(&scene, 2, 5, 5);
    assert_ok(amble_agent_drive(scene.world, runner, (amble_point){4, 0}));
    for (int frame = 0; frame < 20 * 60; frame++) {
        assert_ok(amble_agent_go(scene.world, chaser, pose_of(&scene, runner).position));
        assert_ok(amble_world_step(scene.world, FRAME));
    }
    assert_at_most(pose_of(&scene, runner).position.x - pose_of(&scene, chaser).position.x, 1.3);
    stage_close(&scene);
}

static void a_runner_who_is_called_back_brakes_before_it_turns(void **state) {
    (void)state;
    stage scene = stage_room(100, 10);
    amble_agent_id runner = add_runner(&scene, 10, 5, 6);
    assert_ok(amble_agent_go(scene.world, runner, (amble_point){95, 5}));
    stage_run(&scene, 4);
    assert_ok(amble_agent_go(scene.world, runner, (amble_point){5, 5}));
    for (int frame = 0; frame < 120; frame++) {
        amble_point before = pose_of(&scene, runner).velocity;
        assert_ok(amble_world_step(scene.world, FRAME));
        assert_at_most(point_distance(before, pose_of(&scene, runner).velocity), 0.25 * 6);
    }
    assert_at_most(pose_of(&scene, runner).velocity.x, -5);
    stage_close(&scene);
}

static void a_wait_names_the_narrow_way_or_the_body(void **state) {
    (void)state;
    amble_shape walls[] = {amble_box(-4, -4, 4, -0.3), amble_box(-4, 0.3, 4, 4)};
    stage scene = stage_plan(amble_box(-9, -4, 9, 4), walls, LENGTH(walls));
    stage_open(&scene);
    amble_agent_id first = stage_agent(&scene, -4.5, 0);
    amble_agent_id second = stage_agent(&scene, 7, 0);
    assert_ok(amble_agent_go(scene.world, first, (amble_point){8, 0}));
    assert_ok(amble_agent_go(scene.world, second, (amble_point){-8, 0}));
    stage_run(&scene, 5.5);
    assert_int_equal(stage_read(&scene, first).wait.cause, AMBLE_WAIT_NONE);
    assert_int_equal(stage_read(&scene, second).wait.cause, AMBLE_WAIT_TURN);
    assert_between(stage_read(&scene, second).wait.where.x, 0, 4.01);

    assert_ok(amble_agent_drive(scene.world, first, (amble_point){0, 0}));
    stage_run(&scene, 15);
    amble_agent_state held = stage_read(&scene, second);
    assert_int_equal(held.wait.cause, AMBLE_WAIT_BODY);
    assert_true(same_agent(held.blocker, first));
    stage_close(&scene);
}

static stage milling_crowd(void) {
    stage scene = stage_room(12, 12);
    dice luck = {1};
    amble_box_shape all = {{0.5, 0.5}, {11.5, 11.5}};
    stage_add_crowd(&scene, &luck, (stage_crowd){60, all, all, 0.2, 0.3});
    return scene;
}

// So whatever holds of short steps holds within long ones.
static void a_long_step_gives_the_bits_of_its_parts(void **state) {
    (void)state;
    stage whole = milling_crowd();
    stage parts = milling_crowd();
    for (int second = 0; second < 8; second++) {
        assert_ok(amble_world_step(whole.world, 1));
        for (int part = 0; part < 20; part++) {
            assert_ok(amble_world_step(parts.world, 0.05));
        }
        assert_int_equal(amble_world_hash(whole.world), amble_world_hash(parts.world));
    }
    stage_close(&whole);
    stage_close(&parts);
}

static void poses_go_back_to_the_start_of_a_long_step(void **state) {
    (void)state;
    stage scene = milling_crowd();
    amble_pose *before = stage_poses(&scene);
    assert_ok(amble_world_step(scene.world, 0.8));
    amble_poses then = amble_world_poses_before(scene.world, 5);
    for (size_t i = 0; i < then.count; i++) {
        amble_point start = before[then.items[i].tag].position;
        assert_at_most(point_distance(then.items[i].position, start), 0.001);
    }
    free(before);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(followers_leave_their_leader_where_it_is_and_come_to_rest),
        cmocka_unit_test(a_chaser_catches_a_slower_runner),
        cmocka_unit_test(a_runner_who_is_called_back_brakes_before_it_turns),
        cmocka_unit_test(a_wait_names_the_narrow_way_or_the_body),
        cmocka_unit_test(a_long_step_gives_the_bits_of_its_parts),
        cmocka_unit_test(poses_go_back_to_the_start_of_a_long_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
