// Characters that a game directs, judged by what a player would see.

#include "support/ruler.h"
#include "support/stage.h"

#include <math.h>
#include <stdlib.h>

static const double FRAME = 1.0 / 60;

enum {
    RED = 2,
    BLUE = 4
};

static amble_agent_def unit_at(double x, double y, double speed) {
    amble_agent_def def = amble_agent_defaults();
    def.position = (amble_point){x, y};
    def.radius = 0.3;
    def.speed = speed;
    return def;
}

static amble_agent_id add(const stage *scene, amble_agent_def def) {
    amble_agent_id id;
    assert_ok(amble_agent_add(scene->world, &def, &id));
    return id;
}

static stage open_with(const amble_shape *walls, size_t count) {
    stage scene = stage_plan(amble_box(0, 0, 100, 40), walls, count);
    stage_open(&scene);
    return scene;
}

static amble_pose pose_of(const stage *scene, amble_agent_id id) {
    return stage_read(scene, id).pose;
}

static double speed_of(const stage *scene, amble_agent_id id) {
    return point_distance(pose_of(scene, id).velocity, (amble_point){0, 0});
}

static double distance_to(const stage *scene, amble_agent_id id, double x, double y) {
    return point_distance(pose_of(scene, id).position, (amble_point){x, y});
}

// Returns how many events there were.
static size_t play(const stage *scene, double seconds) {
    size_t events = 0;
    for (int frame = 0; frame < (int)(seconds / FRAME + 0.5); frame++) {
        assert_ok(amble_world_step(scene->world, FRAME));
        events += amble_world_events(scene->world).count;
    }
    return events;
}

// The next event must be this one. Returns the seconds until it came.
static double await(const stage *scene, amble_event_kind kind, uint32_t order) {
    int frames = 1;
    while (play(scene, FRAME) == 0) {
        assert_at_most(++frames * FRAME, 120);
    }
    assert_int_equal(amble_world_events(scene->world).items->kind, kind);
    assert_int_equal(amble_world_events(scene->world).items->order, order);
    return frames * FRAME;
}

static void an_order_has_a_range_a_facing_and_a_tag(void **state) {
    (void)state;
    amble_shape wall = amble_box(50, 0, 50.2, 30);
    stage scene = open_with(&wall, 1);
    amble_agent_id archer = add(&scene, unit_at(5, 5, 5));
    amble_order order = {.point = {30, 5}, .within = 8, .tag = 7, .facing = {0, -3}};
    assert_ok(amble_agent_send(scene.world, archer, &order));
    assert_at_most(await(&scene, AMBLE_EVENT_ARRIVED, 7), 4.5);
    assert_between(distance_to(&scene, archer, 30, 5), 7.8, 8);
    assert_int_equal(play(&scene, 2), 0);
    assert_between(distance_to(&scene, archer, 30, 5), 7.7, 8);
    assert_near(pose_of(&scene, archer).heading.y, -1, 0.001);

    // Its range does not reach through a wall.
    order = (amble_order){.point = {51, 5}, .within = 4, .tag = 8};
    assert_ok(amble_agent_send(scene.world, archer, &order));
    await(&scene, AMBLE_EVENT_ARRIVED, 8);
    assert_at_least(pose_of(&scene, archer).position.x, 50.2);
    stage_close(&scene);
}

static void a_click_on_a_building_or_across_a_river_is_approached(void **state) {
    (void)state;
    const amble_shape walls[] = {amble_box(20, 10, 30, 20), amble_box(60, 0, 64, 40)};
    stage scene = open_with(walls, LENGTH(walls));
    amble_agent_id id = add(&scene, unit_at(5, 5, 5));
    const amble_point clicks[][2] = {
        {{26, 18}, {26, 20.3}}, {{80, 30}, {59.7, 30}}, {{63, 9}, {59.7, 9}}};
    for (uint32_t i = 0; i < LENGTH(clicks); i++) {
        amble_order order = {.point = clicks[i][0], .flags = AMBLE_ORDER_NEAREST, .tag = i};
        amble_course course;
        assert_ok(amble_agent_send(scene.world, id, &order));
        play(&scene, 0.5);
        assert_ok(amble_agent_course(scene.world, id, &course));
        assert_false(course.ends_at_target);
        assert_at_most(point_distance(course.end.point, clicks[i][1]), 0.05);
        await(&scene, AMBLE_EVENT_STOPPED_SHORT, i);
        assert_at_most(distance_to(&scene, id, clicks[i][1].x, clicks[i][1].y), 0.1);
    }

    // A building can be come in range of. So can the far bank, but there is no getting to that.
    amble_order siege = {.point = {25, 15}, .flags = AMBLE_ORDER_NEAREST, .within = 8};
    assert_ok(amble_agent_send(scene.world, id, &siege));
    await(&scene, AMBLE_EVENT_ARRIVED, 0);
    amble_order order = {.point = {66, 30}, .flags = AMBLE_ORDER_NEAREST, .within = 8};
    assert_ok(amble_agent_send(scene.world, id, &order));
    await(&scene, AMBLE_EVENT_STOPPED_SHORT, 0);
    assert_between(distance_to(&scene, id, 66, 30), 7.5, 8.1);
    order = (amble_order){.point = {40, 30}, .flags = AMBLE_ORDER_NEAREST};
    assert_ok(amble_agent_send(scene.world, id, &order));
    await(&scene, AMBLE_EVENT_ARRIVED, 0);
    stage_close(&scene);
}

static amble_obstacle_id put(const stage *scene, amble_shape shape) {
    amble_obstacle_id id;
    assert_ok(amble_obstacle_add(scene->world, (amble_shapes){&shape, 1}, &id));
    return id;
}

static void one_who_stopped_short_goes_on_when_a_way_opens_and_only_then(void **state) {
    (void)state;
    stage scene = open_with(NULL, 0);
    amble_obstacle_id first = put(&scene, amble_box(10, -1, 11, 41));
    amble_obstacle_id second = put(&scene, amble_box(15, -1, 16, 41));
    amble_obstacle_id cover = put(&scene, amble_box(19, 4, 21, 6));
    amble_obstacle_id aside = put(&scene, amble_box(2, 20, 3, 21));
    amble_agent_id id = add(&scene, unit_at(5, 5, 5));
    amble_order order = {.point = {20, 5}, .flags = AMBLE_ORDER_NEAREST, .tag = 4};
    assert_ok(amble_agent_send(scene.world, id, &order));
    await(&scene, AMBLE_EVENT_STOPPED_SHORT, 4);
    assert_ok(amble_obstacle_remove(scene.world, aside));
    assert_int_equal(play(&scene, 1), 0);

    assert_ok(amble_obstacle_remove(scene.world, first));
    await(&scene, AMBLE_EVENT_STOPPED_SHORT, 4);
    assert_at_most(distance_to(&scene, id, 14.7, 5), 0.1);
    assert_ok(amble_obstacle_remove(scene.world, second));
    await(&scene, AMBLE_EVENT_STOPPED_SHORT, 4);
    assert_at_most(distance_to(&scene, id, 20, 5), 1.4);
    assert_ok(amble_obstacle_remove(scene.world, cover));
    await(&scene, AMBLE_EVENT_ARRIVED, 4);

    // One that has been stopped has no order to go on with.
    first = put(&scene, amble_box(10, -1, 11, 41));
    order.point.x = 5;
    assert_ok(amble_agent_send(scene.world, id, &order));
    await(&scene, AMBLE_EVENT_STOPPED_SHORT, 4);
    assert_ok(amble_agent_stop(scene.world, id));
    assert_ok(amble_obstacle_remove(scene.world, first));
    assert_int_equal(play(&scene, 3), 0);
    stage_close(&scene);
}

// The second room is too small for the follower, so the floor nearest to its leader is outside.
static void a_follower_does_not_arrive_through_a_wall(void **state) {
    (void)state;
    const double far_ends[] = {20, 10.7};
    for (size_t i = 0; i < LENGTH(far_ends); i++) {
        amble_shape rock = amble_box(far_ends[i], 0, 30, 40);
        stage scene = open_with(&rock, 1);
        amble_obstacle_id wall = put(&scene, amble_box(10, -1, 10.2, 41));
        amble_agent_def small = unit_at(10.45, 5, 2);
        small.radius = 0.2;
        amble_agent_id leader = add(&scene, small);
        amble_agent_id dog = add(&scene, unit_at(5, 5, 5));
        assert_ok(amble_agent_follow(scene.world, dog, leader, 1, 3));
        await(&scene, AMBLE_EVENT_STOPPED_SHORT, 3);
        assert_int_equal(play(&scene, 1), 0);
        assert_ok(amble_obstacle_remove(scene.world, wall));
        await(&scene, AMBLE_EVENT_ARRIVED, 3);
        stage_close(&scene);
    }
}

static void a_follower_keeps_up_in_silence_until_its_leader_is_gone(void **state) {
    (void)state;
    amble_shape wall = amble_box(40, 0, 41, 30);
    stage scene = open_with(&wall, 1);
    amble_agent_id leader = add(&scene, unit_at(20, 5, 2));
    amble_agent_id dog = add(&scene, unit_at(5, 5, 5));
    assert_ok(amble_agent_go(scene.world, leader, (amble_point){95, 5}));
    assert_ok(amble_agent_follow(scene.world, dog, leader, 2, 3));
    assert_at_most(await(&scene, AMBLE_EVENT_ARRIVED, 3), 7);
    for (int second = 0; second < 30; second++) {
        assert_int_equal(play(&scene, 1), 0);
        amble_pose poses[] = {pose_of(&scene, leader), pose_of(&scene, dog)};
        assert_between(body_gap(&poses[0], &poses[1]), 1, 3);
        assert_between(speed_of(&scene, dog), 1, 3.5);
    }
    assert_ok(amble_agent_teleport(scene.world, leader, (amble_location){{5, 35}, 0}, 1, NULL));
    assert_ok(amble_agent_stop(scene.world, leader));
    await(&scene, AMBLE_EVENT_ARRIVED, 3);
    assert_at_most(distance_to(&scene, dog, 5, 35), 3.5);
    assert_ok(amble_agent_remove(scene.world, leader));
    await(&scene, AMBLE_EVENT_STOPPED_SHORT, 3);
    stage_close(&scene);
}

static void a_horde_is_ordered_once_and_closes_round_the_player(void **state) {
    (void)state;
    enum {
        HORDE = 200
    };
    stage scene = open_with(NULL, 0);
    amble_agent_id player = add(&scene, unit_at(60, 20, 4));
    dice luck = {1};
    for (int i = 0; i < HORDE; i++) {
        amble_point at = dice_point(&luck, (amble_box_shape){{1, 1}, {40, 39}});
        assert_ok(
            amble_agent_follow(scene.world, add(&scene, unit_at(at.x, at.y, 3)), player, 0, 0));
    }
    assert_ok(amble_agent_drive(scene.world, player, (amble_point){2, 0}));
    size_t events = play(&scene, 10);
    assert_ok(amble_agent_drive(scene.world, player, (amble_point){0, 0}));
    events += play(&scene, 80);
    assert_between(events, HORDE, 3 * HORDE);
    assert_at_most(play(&scene, 5), 5);

    amble_poses near;
    amble_location middle = {pose_of(&scene, player).position, 0};
    assert_ok(amble_query_agents(scene.query, middle, 8, &near));
    assert_int_equal(near.count, HORDE + 1);
    assert_at_least(spacing_of(near).closest_distance, 0.6);
    stage_close(&scene);
}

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

static void a_game_can_read_back_routes_bodies_and_the_floor(void **state) {
    (void)state;
    const amble_shape walls[] = {amble_box(20, 0, 21, 10), amble_box(20, 12, 21, 40)};
    amble_shape floor = amble_box(0, 0, 40, 40);
    amble_map_def plan = {.walkable = {&floor, 1},
                          .obstacles = {walls, 2},
                          .doors = &(amble_door_def){.line = {{20.5, 10}, {20.5, 12}, 0}},
                          .door_count = 1};
    stage scene = {0};
    assert_ok(amble_map_create(&plan, &scene.map, NULL));
    scene.def = amble_world_defaults(scene.map);
    stage_open(&scene);
    amble_shape crate = amble_box(5, 20, 7, 22);
    amble_agent_id id = add(&scene, unit_at(5, 2, 2));
    assert_ok(amble_obstacle_add(scene.world, (amble_shapes){&crate, 1}, NULL));
    assert_ok(amble_agent_send(scene.world, id, &(amble_order){.point = {30, 2}, .tag = 9}));
    assert_ok(amble_world_step(scene.world, 0));

    amble_course course;
    assert_ok(amble_agent_course(scene.world, id, &course));
    assert_true(course.has_route && course.ends_at_target && course.order == 9);
    assert_near(point_distance(course.corner.point, (amble_point){20, 10}), 0.305, 0.001);
    assert_at_most(point_distance(course.end.point, (amble_point){30, 2}), 0.001);

    amble_poses found;
    assert_ok(amble_query_agents(scene.query, (amble_location){{6.2, 2}, 0}, 1, &found));
    assert_int_equal(found.count, 0);
    assert_ok(amble_query_bodies(scene.query, (amble_location){{6.2, 2}, 0}, 1, &found));
    assert_int_equal(found.count, 1);

    amble_facet triangles[99];
    size_t count = amble_query_triangles(scene.query, triangles, LENGTH(triangles));
    double area = 0;
    double perimeter = 0;
    for (size_t i = 0; i < 3 * count; i++) {
        amble_point from = triangles[i / 3].corners[i % 3];
        amble_point to = triangles[i / 3].corners[(i + 1) % 3];
        area += (from.x * to.y - from.y * to.x) / 2;
        perimeter += triangles[i / 3].is_wall[i % 3] ? point_distance(from, to) : 0;
    }
    assert_near(area, 1600 - 38 - 4, 0.001);
    assert_near(perimeter, 160 + 2 * 38 + 8, 0.001);

    double clearance;
    amble_path path;
    assert_ok(amble_query_clearance(scene.query, (amble_location){{8, 21}, 0}, 9, &clearance));
    assert_near(clearance, 1, 0.001);
    for (int shut = 0; shut < 2; shut++) {
        assert_ok(amble_door_set_shut(scene.world, 0, shut));
        assert_ok(amble_world_step(scene.world, 0));
        assert_ok(
            amble_query_clearance(scene.query, (amble_location){{20.1, 11}, 0}, 9, &clearance));
        assert_near(clearance, shut ? 0.4 : 1, 0.001);
        assert_ok(amble_query_path(scene.query, (amble_location){{5, 5}, 0},
                                   (amble_location){{30, 5}, 0}, 0.2, &path));
        assert_int_equal(path.is_barred, shut);
    }
    stage_close(&scene);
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
        cmocka_unit_test(an_order_has_a_range_a_facing_and_a_tag),
        cmocka_unit_test(a_click_on_a_building_or_across_a_river_is_approached),
        cmocka_unit_test(one_who_stopped_short_goes_on_when_a_way_opens_and_only_then),
        cmocka_unit_test(a_follower_does_not_arrive_through_a_wall),
        cmocka_unit_test(a_follower_keeps_up_in_silence_until_its_leader_is_gone),
        cmocka_unit_test(a_horde_is_ordered_once_and_closes_round_the_player),
        cmocka_unit_test(a_fast_unit_brakes_within_a_few_metres_and_not_in_one_frame),
        cmocka_unit_test(acceleration_and_braking_are_as_given_under_any_method),
        cmocka_unit_test(a_tank_turns_at_its_rate_and_never_circles),
        cmocka_unit_test(nobody_orbits_a_goal_whatever_their_handling),
        cmocka_unit_test(enemies_go_round_a_shield_wall_which_then_marches_on),
        cmocka_unit_test(one_who_is_up_against_an_enemy_beside_a_wall_steps_round),
        cmocka_unit_test(a_knock_slides_along_things_and_keeps_order_and_facing),
        cmocka_unit_test(ghosts_and_ignored_layers_are_walked_through),
        cmocka_unit_test(a_guard_makes_way_for_friends_and_not_for_foes),
        cmocka_unit_test(idle_infantry_part_for_a_tank_and_for_a_player),
        cmocka_unit_test(a_game_can_read_back_routes_bodies_and_the_floor),
        cmocka_unit_test(a_tank_brakes_for_a_corner_and_for_its_range),
        cmocka_unit_test(a_follower_stops_just_within_range_of_a_leader_held_or_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
