// Who gives way to whom: friends, enemies, ghosts, and those who are knocked aside.

#include "support/characters.h"

enum {
    RED = 2,
    BLUE = 4
};

static void enemies_go_round_a_shield_wall_which_then_marches_on(void **state) {
    (void)state;
    const amble_shape walls[] = {amble_box(50, 0, 51, 18), amble_box(50, 22, 51, 30),
                                 amble_box(50, 33, 51, 40)};
    stage scene = open_with(walls, LENGTH(walls));
    amble_agent_id shields[6];
    for (int i = 0; i < 6; i++) {
        shields[i] = add(&scene, unit_at(50.5, 18.35 + 0.66 * i, 2));
        amble_order order = {.point = {30, 10 + 3 * i}, .tag = 5};
        assert_ok(amble_agent_hold(scene.world, shields[i], i % 2));
        assert_ok(amble_agent_send(scene.world, shields[i], &order));
        assert_ok(amble_agent_hold(scene.world, shields[i], true));
    }
    for (int i = 0; i < 20; i++) {
        amble_agent_id enemy = add(&scene, unit_at(45, 10 + i, 3));
        assert_ok(amble_agent_go(scene.world, enemy, (amble_point){60, 10 + i}));
    }
    assert_int_equal(play(&scene, 30), 20);
    for (int i = 0; i < 6; i++) {
        assert_at_most(distance_to(&scene, shields[i], 50.5, 18.35 + 0.66 * i), 1e-4);
        assert_int_equal(stage_read(&scene, shields[i]).activity, AMBLE_ACTIVITY_HELD);
        assert_ok(amble_agent_hold(scene.world, shields[i], false));
    }
    assert_int_equal(play(&scene, 20), 6);
    assert_at_most(distance_to(&scene, shields[5], 30, 25), 0.1);
    stage_close(&scene);
}

static void one_who_is_up_against_an_enemy_beside_a_wall_steps_round(void **state) {
    (void)state;
    const amble_shape wall = amble_box(6, 3, 6.1, 6.5);
    for (int i = 0; i < 8; i++) {
        stage scene = open_with(&wall, 1);
        amble_agent_def enemy = unit_at(6.65, 4.42, 2);
        enemy.radius = 0.25;
        enemy.layers.resists = 1;
        add(&scene, enemy);
        amble_agent_def walker = unit_at(6.275 + 0.02 * i, 4.07, 4.2);
        walker.radius = 0.17;
        walker.handling = (amble_handling){4, 2, 2};
        amble_agent_id id = add(&scene, walker);
        assert_ok(amble_agent_go(scene.world, id, (amble_point){6.71, 6.29}));
        play(&scene, 20);
        assert_at_most(distance_to(&scene, id, 6.71, 6.29), 0.1);
        stage_close(&scene);
    }
}

static void a_knock_slides_along_things_and_keeps_order_and_facing(void **state) {
    (void)state;
    const amble_shape walls[] = {amble_box(20, 0, 20.01, 19.71), amble_box(20, 20.29, 20.01, 30)};
    stage scene = open_with(walls, LENGTH(walls));
    amble_agent_id id = add(&scene, unit_at(15, 5, 2));
    amble_agent_id other = add(&scene, unit_at(10, 10.1, 2));
    assert_ok(amble_agent_send(scene.world, id, &(amble_order){.point = {2, 2}, .tag = 4}));
    play(&scene, 1);
    amble_pose before = pose_of(&scene, id);
    amble_location placed;
    assert_ok(
        amble_agent_move(scene.world, id, (amble_point){30, 10 - before.position.y}, &placed));
    assert_near(placed.point.x, 19.7, 0.002);
    assert_near(placed.point.y, 10, 0.02);
    assert_near(point_distance(pose_of(&scene, id).heading, before.heading), 0, 1e-6);

    assert_ok(amble_agent_move(scene.world, id, (amble_point){-12, 0}, &placed));
    assert_between(placed.point.x, 7.7, 9.4);
    assert_between(placed.point.y, 9.4, 9.6);
    assert_at_most(distance_to(&scene, other, 10, 10.1), 1e-4);

    // The gap is 2 cm too narrow.
    assert_ok(amble_agent_teleport(scene.world, id, (amble_location){{18, 20}, 0}, 0, NULL));
    assert_ok(amble_agent_move(scene.world, id, (amble_point){5, 0}, &placed));
    assert_between(placed.point.x, 19.7, 19.95);
    await(&scene, AMBLE_EVENT_ARRIVED, 4);
    stage_close(&scene);
}

static void ghosts_and_ignored_layers_are_walked_through(void **state) {
    (void)state;
    const amble_layers pairs[][2] = {{{.is_ghost = true}, {0}},
                                     {{.on = RED, .ignores = BLUE}, {.on = BLUE, .ignores = RED}}};
    const amble_shape walls[] = {amble_box(10, 0, 30, 19.6), amble_box(10, 20.4, 30, 40)};
    for (size_t i = 0; i < LENGTH(pairs); i++) {
        stage scene = open_with(walls, LENGTH(walls));
        amble_agent_id ids[2];
        for (int side = 0; side < 2; side++) {
            amble_agent_def def = unit_at(side ? 35 : 5, 20, 3);
            def.layers = pairs[i][side];
            ids[side] = add(&scene, def);
            assert_ok(amble_agent_go(scene.world, ids[side], (amble_point){side ? 5 : 35, 20}));
        }
        assert_int_equal(play(&scene, 11.5), 2);

        // One that becomes solid inside another is moved out.
        assert_ok(amble_agent_teleport(scene.world, ids[0], (amble_location){{5, 20}, 0}, 0, NULL));
        assert_int_equal(amble_agent_set_layers(scene.world, ids[0], (amble_layers){0}, 0),
                         AMBLE_NO_ROOM);
        assert_ok(amble_agent_set_layers(scene.world, ids[0], (amble_layers){0}, 1));
        assert_at_least(spacing_of(amble_world_poses(scene.world)).closest_distance, 0.6);
        stage_close(&scene);
    }
}

static void a_guard_makes_way_for_friends_and_not_for_foes(void **state) {
    (void)state;
    const amble_shape walls[] = {amble_box(10, 0, 10.2, 19.5), amble_box(10, 20.5, 10.2, 40)};
    for (uint32_t team = RED; team <= BLUE; team *= 2) {
        stage scene = open_with(walls, LENGTH(walls));
        amble_agent_def def = unit_at(10.1, 20, 2);
        def.layers = (amble_layers){.on = RED, .resists = BLUE};
        amble_agent_id guard = add(&scene, def);
        def = unit_at(5, 20, 2);
        def.layers.on = team;
        assert_ok(amble_agent_go(scene.world, add(&scene, def), (amble_point){20, 20}));
        await(&scene, team == RED ? AMBLE_EVENT_ARRIVED : AMBLE_EVENT_STALLED, 0);
        assert_true(team == RED || distance_to(&scene, guard, 10.1, 20) < 1e-4);
        stage_close(&scene);
    }
}

static double seconds_through_infantry(double radius, double pitch, bool is_driven) {
    stage scene = open_with(NULL, 0);
    amble_agent_def def = unit_at(20, 20.1, 2);
    def.radius = radius;
    def.priority = 10;
    amble_agent_id tank = add(&scene, def);
    for (int file = 0; file * pitch < 15; file++) {
        for (int rank = 1; rank * pitch < 39; rank++) {
            add(&scene, unit_at(28 + file * pitch, rank * pitch, 1.5));
        }
    }
    assert_ok(is_driven ? amble_agent_drive(scene.world, tank, (amble_point){2, 0})
                        : amble_agent_go(scene.world, tank, (amble_point){60, 20}));
    double time = 0;
    while (time < 90 && pose_of(&scene, tank).position.x < 50) {
        time += FRAME;
        play(&scene, FRAME);
    }
    amble_spacing record;
    assert_ok(amble_world_spacing(scene.world, &record));
    assert_at_most(record.deepest_overlap, 0);
    stage_close(&scene);
    print_message("Radius %g among infantry %g m apart: %.1f s for 15\n", radius, pitch, time);
    return time;
}

static void idle_infantry_part_for_a_tank_and_for_a_player(void **state) {
    (void)state;
    assert_at_most(seconds_through_infantry(1.2, 1.2, false), 20);
    assert_at_most(seconds_through_infantry(0.8, 0.9, false), 22);
    assert_at_most(seconds_through_infantry(0.3, 1, true), 17);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(enemies_go_round_a_shield_wall_which_then_marches_on),
        cmocka_unit_test(one_who_is_up_against_an_enemy_beside_a_wall_steps_round),
        cmocka_unit_test(a_knock_slides_along_things_and_keeps_order_and_facing),
        cmocka_unit_test(ghosts_and_ignored_layers_are_walked_through),
        cmocka_unit_test(a_guard_makes_way_for_friends_and_not_for_foes),
        cmocka_unit_test(idle_infantry_part_for_a_tank_and_for_a_player),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
