// Obstacles that are added and removed during a run.

#include "support/meddler.h"
#include "support/ruler.h"

static amble_obstacle_id add(const stage *scene, amble_shape shape) {
    amble_obstacle_id id;
    assert_ok(amble_obstacle_add(scene->world, (amble_shapes){&shape, 1}, &id));
    return id;
}

static amble_event only_event(const stage *scene) {
    assert_ok(amble_world_step(scene->world, 0));
    assert_int_equal(amble_world_events(scene->world).count, 1);
    return amble_world_events(scene->world).items[0];
}

static void routes_change_in_the_step_after_an_obstacle_comes_or_goes(void **state) {
    (void)state;
    stage scene = meddler_stage();
    stage_open(&scene);
    amble_agent_id id = stage_agent(&scene, 2, 7.4);
    assert_ok(amble_agent_go(scene.world, id, (amble_point){9, 7.4}));
    stage_run(&scene, 1);
    double direct = stage_read(&scene, id).remaining;

    amble_obstacle_id north = add(&scene, amble_circle(6, 7.4, 0.3));
    assert_ok(amble_world_step(scene.world, 0));
    assert_at_least(stage_read(&scene, id).remaining, direct + 4);

    add(&scene, amble_box(5.5, 1.5, 6.5, 3.5));
    assert_int_equal(only_event(&scene).kind, AMBLE_EVENT_TOO_WIDE);

    assert_ok(amble_obstacle_remove(scene.world, north));
    assert_int_equal(amble_obstacle_remove(scene.world, north), AMBLE_STALE_ID);
    assert_ok(amble_world_step(scene.world, 0));
    assert_near(stage_read(&scene, id).remaining, direct, 0.01);
    stage_run(&scene, 8);
    assert_near(stage_read(&scene, id).pose.position.x, 9, 0.05);
    stage_close(&scene);
}

static void an_obstacle_holds_a_player_until_it_is_removed(void **state) {
    (void)state;
    stage scene = stage_room(20, 10);
    amble_agent_id player = stage_agent(&scene, 1, 5);
    assert_ok(amble_agent_set_speed(scene.world, player, AMBLE_MAX_SPEED));
    assert_ok(amble_agent_drive(scene.world, player, (amble_point){AMBLE_MAX_SPEED, 0}));
    amble_obstacle_id crate = add(&scene, amble_box(5, 4, 5.01, 6));

    assert_ok(amble_world_step(scene.world, AMBLE_MAX_STEP));
    assert_between(stage_read(&scene, player).pose.position.x, 4.79, 4.8);
    assert_ok(amble_obstacle_remove(scene.world, crate));
    stage_run(&scene, 0.5);
    assert_at_least(stage_read(&scene, player).pose.position.x, 19);
    stage_close(&scene);
}

static void an_agent_under_a_new_obstacle_is_put_beside_it_and_keeps_its_order(void **state) {
    (void)state;
    stage scene = stage_room(20, 10);
    amble_agent_id id = stage_agent(&scene, 5, 5);
    assert_ok(amble_agent_go(scene.world, id, (amble_point){15, 5}));
    add(&scene, amble_box(4.5, 3, 7, 7));

    amble_event event = only_event(&scene);
    assert_int_equal(event.kind, AMBLE_EVENT_DISPLACED);
    assert_near(point_distance(event.position, (amble_point){4.3, 5}), 0, 1e-3);
    stage_run(&scene, 15);
    assert_near(stage_read(&scene, id).pose.position.x, 15, 0.05);
    stage_close(&scene);
}

static void it_stays_on_its_own_side_of_a_wall_though_the_other_is_nearer(void **state) {
    (void)state;
    for (int is_in_map = 0; is_in_map < 2; is_in_map++) {
        amble_shape wall = amble_box(10, 0, 10.05, 10);
        stage scene = stage_plan(amble_box(0, 0, 20, 10), &wall, (size_t)is_in_map);
        stage_open(&scene);
        if (!is_in_map) {
            add(&scene, wall);
            assert_ok(amble_world_step(scene.world, 0));
        }
        stage_agent(&scene, 9.7, 5);
        add(&scene, amble_box(7, 2, 10, 8));
        assert_at_most(only_event(&scene).position.x, 9.8);
        stage_close(&scene);
    }
}

static void an_agent_on_a_stair_that_is_filled_goes_back_to_its_floor(void **state) {
    (void)state;
    stage scene = meddler_stage();
    stage_open(&scene);
    amble_agent_id id = stage_agent(&scene, 9, 1);
    assert_ok(amble_agent_drive(scene.world, id, (amble_point){1, 0}));
    stage_run(&scene, 2);

    amble_shape rubble = amble_box(9, -1, 15, 3);
    rubble.floor = 2;
    add(&scene, rubble);
    assert_int_equal(only_event(&scene).floor, 0);
    stage_run(&scene, 2);
    assert_between(stage_read(&scene, id).pose.position.x, 9.79, 9.8);
    stage_close(&scene);
}

static void an_agent_with_no_room_left_is_crushed_and_a_fixed_one_stays(void **state) {
    (void)state;
    stage scene = stage_room(10, 10);
    amble_agent_id id = stage_agent(&scene, 5, 5);
    amble_agent_def statue = amble_agent_defaults();
    statue.position = (amble_point){2, 2};
    statue.fixed = true;
    assert_ok(amble_agent_add(scene.world, &statue, NULL));
    amble_obstacle_id all = add(&scene, amble_box(-1, -1, 11, 11));

    assert_int_equal(only_event(&scene).kind, AMBLE_EVENT_CRUSHED);
    assert_int_equal(amble_agent_stop(scene.world, id), AMBLE_STALE_ID);
    assert_int_equal(amble_agent_add(scene.world, &statue, NULL), AMBLE_NO_ROOM);
    stage_run(&scene, 1);
    assert_near(amble_world_poses(scene.world).items[0].position.x, 2, 0);

    assert_ok(amble_obstacle_remove(scene.world, all));
    stage_run(&scene, 1);
    stage_agent(&scene, 5, 5);
    stage_close(&scene);
}

static void an_obstacle_keeps_its_holes_and_a_copy_of_its_points(void **state) {
    (void)state;
    stage scene = stage_room(10, 10);
    amble_obstacle_id first = add(&scene, amble_circle(9, 9, 0.5));
    amble_point outline[] = {{2, 2}, {8, 2}, {8, 8}, {2, 8}};
    amble_point hole[] = {{4, 4}, {6, 4}, {6, 6}, {4, 6}};
    amble_shape pen = amble_polygon(outline, LENGTH(outline));
    pen.polygon.holes = &(amble_ring){hole, LENGTH(hole)};
    pen.polygon.hole_count = 1;
    add(&scene, pen);
    outline[0] = hole[1] = (amble_point){0, 0};
    amble_agent_id id = stage_agent(&scene, 5, 5);
    assert_ok(amble_agent_drive(scene.world, id, (amble_point){1, -1}));
    stage_run(&scene, 0.5);

    assert_ok(amble_obstacle_remove(scene.world, first));
    stage_run(&scene, 3);
    assert_near(point_distance(stage_read(&scene, id).pose.position, (amble_point){5.8, 4.2}), 0,
                0.005);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_change_in_the_step_after_an_obstacle_comes_or_goes),
        cmocka_unit_test(an_obstacle_holds_a_player_until_it_is_removed),
        cmocka_unit_test(an_agent_under_a_new_obstacle_is_put_beside_it_and_keeps_its_order),
        cmocka_unit_test(it_stays_on_its_own_side_of_a_wall_though_the_other_is_nearer),
        cmocka_unit_test(an_agent_on_a_stair_that_is_filled_goes_back_to_its_floor),
        cmocka_unit_test(an_agent_with_no_room_left_is_crushed_and_a_fixed_one_stays),
        cmocka_unit_test(an_obstacle_keeps_its_holes_and_a_copy_of_its_points),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
