// Orders that a game gives its characters, and what it can read back.

#include "support/characters.h"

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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_order_has_a_range_a_facing_and_a_tag),
        cmocka_unit_test(a_click_on_a_building_or_across_a_river_is_approached),
        cmocka_unit_test(one_who_stopped_short_goes_on_when_a_way_opens_and_only_then),
        cmocka_unit_test(a_follower_does_not_arrive_through_a_wall),
        cmocka_unit_test(a_follower_keeps_up_in_silence_until_its_leader_is_gone),
        cmocka_unit_test(a_horde_is_ordered_once_and_closes_round_the_player),
        cmocka_unit_test(a_game_can_read_back_routes_bodies_and_the_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
