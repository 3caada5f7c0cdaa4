// How characters gather speed, brake and turn.

#include "support/characters.h"

static void a_fast_unit_brakes_within_a_few_metres_and_not_in_one_frame(void **state) {
    (void)state;
    stage scene = open_with(NULL, 0);
    amble_agent_id id = add(&scene, unit_at(5, 5, 10));
    assert_ok(amble_agent_go(scene.world, id, (amble_point){55, 5}));
    assert_between(await(&scene, AMBLE_EVENT_ARRIVED, 0), 5, 5.7);

    assert_ok(amble_agent_go(scene.world, id, (amble_point){5, 5}));
    play(&scene, 2);
    double x = pose_of(&scene, id).position.x;
    assert_ok(amble_agent_stop(scene.world, id));
    play(&scene, 3 * FRAME);
    assert_between(speed_of(&scene, id), 4, 9);
    assert_int_equal(stage_read(&scene, id).activity, AMBLE_ACTIVITY_STANDING);
    assert_int_equal(play(&scene, 3), 0);
    assert_between(x - pose_of(&scene, id).position.x, 0.5, 1.1);
    stage_close(&scene);
}

static void acceleration_and_braking_are_as_given_under_any_method(void **state) {
    (void)state;
    const char *const methods[] = {"pedestrian", "orca", "none"};
    for (size_t i = 0; i < LENGTH(methods); i++) {
        stage scene = stage_plan(amble_box(0, 0, 100, 40), NULL, 0);
        scene.def.method = methods[i];
        stage_open(&scene);
        amble_agent_def def = unit_at(5, 5, 6);
        def.handling = (amble_handling){.acceleration = 2, .braking = 3};
        amble_agent_id cart = add(&scene, def);
        assert_ok(amble_agent_go(scene.world, cart, (amble_point){65, 5}));
        play(&scene, 2);
        assert_near(speed_of(&scene, cart), 4, 0.1);
        assert_near(2 + await(&scene, AMBLE_EVENT_ARRIVED, 0), 10 + 1.5 + 1, 0.3);
        play(&scene, 1);

        assert_ok(amble_agent_set_handling(scene.world, cart,
                                           (amble_handling){.acceleration = 30, .braking = 3}));
        assert_ok(amble_agent_go(scene.world, cart, (amble_point){5, 5}));
        play(&scene, 0.25);
        assert_near(speed_of(&scene, cart), 6, 0.1);
        double x = pose_of(&scene, cart).position.x;
        assert_ok(amble_agent_stop(scene.world, cart));
        play(&scene, 4);
        assert_near(x - pose_of(&scene, cart).position.x, 6, 0.2);

        assert_ok(amble_agent_drive(scene.world, cart, (amble_point){0, 6}));
        play(&scene, 1);
        assert_ok(amble_agent_drive(scene.world, cart, (amble_point){0, -6}));
        play(&scene, 1);
        assert_near(pose_of(&scene, cart).velocity.y, 3, 0.1);
        stage_close(&scene);
    }
}

static void a_tank_turns_at_its_rate_and_never_circles(void **state) {
    (void)state;
    const amble_shape walls[] = {amble_box(10, 0, 11, 15), amble_box(14, 5, 15, 40)};
    stage scene = open_with(walls, LENGTH(walls));
    amble_agent_def def = unit_at(5, 5, 5);
    def.heading = (amble_point){0, -2};
    def.handling = (amble_handling){3, 4, 1};
    amble_agent_id tank = add(&scene, def);
    assert_near(pose_of(&scene, tank).heading.y, -1, 0);

    dice luck = {1};
    for (int trip = 0; trip < 30; trip++) {
        amble_point at = pose_of(&scene, tank).position;
        amble_box_shape near = {{at.x - 1.5, at.y - 1.5}, {at.x + 1.5, at.y + 1.5}};
        amble_order order = {
            .point = dice_point(&luck, trip % 2 ? near : (amble_box_shape){{1, 1}, {25, 20}}),
            .flags = AMBLE_ORDER_NEAREST};
        assert_ok(amble_agent_send(scene.world, tank, &order));
        double turned = 0;
        for (size_t events = 0; events == 0;) {
            amble_point before = pose_of(&scene, tank).heading;
            events = play(&scene, FRAME);
            double turn = point_distance(before, pose_of(&scene, tank).heading);
            assert_at_most(turn, 1.001 * FRAME);
            turned += turn;
        }
        assert_int_not_equal(amble_world_events(scene.world).items->kind, AMBLE_EVENT_STALLED);
        assert_at_most(turned, trip % 2 ? 7 : 13);
    }
    stage_close(&scene);
}

static void nobody_orbits_a_goal_whatever_their_handling(void **state) {
    (void)state;
    const float limits[] = {0, 2, 8};
    dice luck = {7};
    for (int trial = 0; trial < 36; trial++) {
        stage scene = open_with(NULL, 0);
        amble_agent_def def = unit_at(10, 20, trial / 9 % 2 ? 4 : 1.5);
        def.radius = 0.2;
        def.handling = (amble_handling){limits[trial % 3], limits[trial / 3 % 3], 0};
        amble_agent_id id = add(&scene, def);
        for (int trip = 0; trip < 4; trip++) {
            // At full speed, it is sent to a point beside it.
            amble_point at = pose_of(&scene, id).position;
            amble_order far = {.point = {at.x < 50 ? 99 : 1, 20}};
            assert_ok(amble_agent_send(scene.world, id, &far));
            stage_run(&scene, 2);
            at = pose_of(&scene, id).position;
            amble_box_shape near = {{at.x - 1, at.y - 1}, {at.x + 1, at.y + 1}};
            amble_order order = {.point = dice_point(&luck, near), .pass = trial >= 18};
            assert_ok(amble_agent_send(scene.world, id, &order));
            assert_at_most(await(&scene, AMBLE_EVENT_ARRIVED, 0), 8);
        }
        stage_close(&scene);
    }
}

static amble_agent_def tank_at(double x, double y) {
    amble_agent_def def = unit_at(x, y, 5);
    def.radius = 1.5;
    def.handling = (amble_handling){1, 2, 0.7F};
    return def;
}

static void a_tank_brakes_for_a_corner_and_for_its_range(void **state) {
    (void)state;
    amble_shape blocks[] = {amble_box(0, 5, 30, 40), amble_box(35, 0, 100, 40)};
    stage scene = open_with(blocks, 2);
    amble_agent_id tank = add(&scene, tank_at(3, 2.5));
    assert_ok(
        amble_agent_send(scene.world, tank, &(amble_order){.point = {32.5, 38}, .within = 8}));
    for (int frame = 0; frame < 30 * 60; frame++) {
        double before = speed_of(&scene, tank);
        play(&scene, FRAME);
        assert_true(speed_of(&scene, tank) > before - 0.5);
        assert_true(pose_of(&scene, tank).position.x < 33.2);
    }
    assert_between(distance_to(&scene, tank, 32.5, 38), 7.8, 8);
    stage_close(&scene);
}

static void a_follower_stops_just_within_range_of_a_leader_held_or_not(void **state) {
    (void)state;
    for (int variant = 0; variant < 4; variant++) {
        stage scene = open_with(NULL, 0);
        amble_agent_id leader = add(&scene, variant % 2 ? tank_at(20, 20) : unit_at(20, 20, 2));
        amble_agent_id follower = add(&scene, variant % 2 ? unit_at(45, 25, 3) : tank_at(45, 25));
        assert_ok(amble_agent_hold(scene.world, leader, variant >= 2));
        assert_ok(amble_agent_follow(scene.world, follower, leader, 8, 0));
        await(&scene, AMBLE_EVENT_ARRIVED, 0);
        play(&scene, 2);
        assert_between(distance_to(&scene, follower, 20, 20) - 1.8, 7.7, 8);
        stage_close(&scene);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fast_unit_brakes_within_a_few_metres_and_not_in_one_frame),
        cmocka_unit_test(acceleration_and_braking_are_as_given_under_any_method),
        cmocka_unit_test(a_tank_turns_at_its_rate_and_never_circles),
        cmocka_unit_test(nobody_orbits_a_goal_whatever_their_handling),
        cmocka_unit_test(a_tank_brakes_for_a_corner_and_for_its_range),
        cmocka_unit_test(a_follower_stops_just_within_range_of_a_leader_held_or_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
