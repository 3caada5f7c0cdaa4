// Walking in buildings: floors, stairs, doors and costly places.

#include "support/ruler.h"
#include "support/stage.h"

#include <math.h>

static const double STOREYS[] = {0, 3};

static amble_agent_id add_on(const stage *scene, amble_point position, int floor, double radius) {
    amble_agent_def def = amble_agent_defaults();
    def.position = position;
    def.floor = floor;
    def.radius = radius;
    amble_agent_id id;
    assert_ok(amble_agent_add(scene->world, &def, &id));
    return id;
}

static void send_to(const stage *scene, amble_agent_id id, amble_point point, int floor) {
    assert_ok(amble_agent_send(scene->world, id, &(amble_order){.point = point, .floor = floor}));
}

static stage open_map(const amble_map_def *plan) {
    stage scene = {0};
    assert_ok(amble_map_create(plan, &scene.map, NULL));
    scene.def = amble_world_defaults(scene.map);
    stage_open(&scene);
    return scene;
}

static stage two_storeys(amble_stair_def stair) {
    amble_shape floors[] = {amble_box(-8, -8, 8, 8), amble_box(-8, -8, 8, 8)};
    floors[1].floor = 1;
    amble_map_def plan = amble_map_defaults();
    plan.walkable = (amble_shapes){floors, 2};
    plan.elevations = STOREYS;
    plan.floor_count = 2;
    plan.stairs = &stair;
    plan.stair_count = 1;
    return open_map(&plan);
}

static amble_stair_def flight(amble_point uphill, double length, double width) {
    amble_point along = {uphill.x * length / 2, uphill.y * length / 2};
    amble_point across = {-uphill.y * width / 2, uphill.x * width / 2};
    return (amble_stair_def){.bottom = {{-along.x - across.x, -along.y - across.y},
                                        {across.x - along.x, across.y - along.y},
                                        0},
                             .top = {{along.x - across.x, along.y - across.y},
                                     {along.x + across.x, along.y + across.y},
                                     1}};
}

static void stairs_are_walked_at_stair_speed_and_at_a_smooth_height(void **state) {
    (void)state;
    for (int from = 0; from < 2; from++) {
        stage scene = two_storeys(flight((amble_point){1, 0}, 6, 2));
        amble_agent_id walker = add_on(&scene, (amble_point){from ? 6 : -6, 0}, from, 0.2);
        send_to(&scene, walker, (amble_point){from ? -6 : 6, 0}, !from);
        double on_stair = 0;
        for (int step = 0; step < 400; step++) {
            assert_ok(amble_world_step(scene.world, STAGE_STEP));
            amble_pose pose = stage_read(&scene, walker).pose;
            assert_near(pose.height, fmin(fmax((pose.position.x + 3) / 2, 0), 3), 1e-3);
            on_stair += pose.floor == 2 ? STAGE_STEP : 0;
        }
        assert_near(6 / on_stair, from ? 0.694 : 0.61, 0.01);
        assert_int_equal(stage_read(&scene, walker).pose.floor, !from);
        stage_close(&scene);
    }
}

static void a_goal_right_overhead_is_reached_by_the_stair(void **state) {
    (void)state;
    stage scene = two_storeys(flight((amble_point){1, 0}, 6, 2));
    amble_agent_id walker = add_on(&scene, (amble_point){0, 5}, 0, 0.2);
    send_to(&scene, walker, (amble_point){0, 5}, 1);
    stage_run(&scene, 2);
    assert_at_least(stage_read(&scene, walker).remaining, 10);
    stage_run(&scene, 25);
    amble_agent_state end = stage_read(&scene, walker);
    assert_int_equal(end.activity, AMBLE_ACTIVITY_STANDING);
    assert_near(end.pose.height, 3, 0);
    stage_close(&scene);
}

// Bodies on the steps are near in height to the walls of both floors.
static void a_few_steps_between_split_levels_are_walked(void **state) {
    (void)state;
    amble_shape floors[] = {amble_box(-8, -3, 0.6, 3), amble_box(0.5, -1, 8, 1)};
    floors[1].floor = 1;
    amble_stair_def steps = flight((amble_point){1, 0}, 1.2, 2);
    amble_map_def plan = amble_map_defaults();
    plan.walkable = (amble_shapes){floors, 2};
    plan.elevations = (const double[]){0, 0.6};
    plan.floor_count = 2;
    plan.stairs = &steps;
    plan.stair_count = 1;
    stage scene = open_map(&plan);

    amble_agent_id up = add_on(&scene, (amble_point){-4, 2}, 0, 0.25);
    amble_agent_id down = add_on(&scene, (amble_point){5, 0}, 1, 0.25);
    send_to(&scene, up, (amble_point){0.7, 0}, 1);
    send_to(&scene, down, (amble_point){-4, -2}, 0);
    stage_run(&scene, 15);
    assert_near(stage_read(&scene, up).pose.position.x, 0.7, 0.03);
    assert_near(stage_read(&scene, down).pose.position.y, -2, 0.03);
    stage_close(&scene);
}

// Returns how many are still under way.
static int check_bodies(const stage *scene, amble_stair_def stair) {
    amble_line sides[] = {{.from = stair.bottom.from, .to = stair.top.from},
                          {.from = stair.bottom.to, .to = stair.top.to}};
    amble_poses poses = amble_world_poses(scene->world);
    int walking = 0;
    for (size_t i = 0; i < poses.count; i++) {
        const amble_pose *pose = &poses.items[i];
        walking += stage_read(scene, pose->id).activity != AMBLE_ACTIVITY_STANDING;
        assert_at_least(wall_distance(pose->position, sides[0]), pose->radius);
        assert_at_least(wall_distance(pose->position, sides[1]), pose->radius);
        for (size_t k = 0; k < i; k++) {
            if (fabs(pose->height - poses.items[k].height) < AMBLE_HEADROOM) {
                assert_at_least(body_gap(pose, &poses.items[k]), 0);
            }
        }
    }
    return walking;
}

static void crowds_swap_floors_on_random_stairs_without_touching(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 10; seed++) {
        dice luck = {seed};
        double angle = dice_roll(&luck, 0, 7);
        double length = dice_roll(&luck, 3, 7);
        amble_stair_def stair =
            flight((amble_point){cos(angle), sin(angle)}, length, dice_roll(&luck, 0.7, 2));
        stage scene = two_storeys(stair);
        for (int i = 0; i < 16; i++) {
            amble_point from = dice_point(&luck, (amble_box_shape){{-7, -7}, {7, 7}});
            amble_agent_id id = add_on(&scene, from, i % 2, dice_roll(&luck, 0.15, 0.28));
            send_to(&scene, id, (amble_point){-7.5 + i, i % 2 ? 7 : -7}, !(i % 2));
        }
        for (int step = 0; check_bodies(&scene, stair) > 0; step++) {
            assert_at_most(step * 0.1, 300);
            assert_ok(amble_world_step(scene.world, 0.1));
        }
        stage_close(&scene);
    }
}

// A wall along x = 0, with door 0 at y = 0 and door 1 at y = 8.
static stage two_doors(void) {
    amble_shape floor = amble_box(-6, -2, 6, 10);
    amble_shape walls[] = {amble_box(-0.1, -2, 0.1, -0.5), amble_box(-0.1, 0.5, 0.1, 7.5),
                           amble_box(-0.1, 8.5, 0.1, 10)};
    amble_door_def doors[] = {{.line = {{0, -0.5}, {0, 0.5}, 0}},
                              {.line = {{0, 7.5}, {0, 8.5}, 0}}};
    amble_map_def plan = amble_map_defaults();
    plan.walkable = (amble_shapes){&floor, 1};
    plan.obstacles = (amble_shapes){walls, LENGTH(walls)};
    plan.doors = doors;
    plan.door_count = LENGTH(doors);
    return open_map(&plan);
}

static void routes_follow_doors_in_the_next_step(void **state) {
    (void)state;
    stage scene = two_doors();
    amble_agent_id walker = stage_agent(&scene, -5, 0);
    send_to(&scene, walker, (amble_point){5, 0}, 0);
    stage_run(&scene, 0.5);
    for (int change = 0; change < 2; change++) {
        bool shut = change % 2 == 0;
        assert_ok(amble_door_set_shut(scene.world, 0, shut));
        assert_ok(amble_world_step(scene.world, STAGE_STEP));
        assert_int_equal(stage_read(&scene, walker).remaining > 15, shut);
    }
    assert_int_equal(amble_door_set_shut(scene.world, 2, true), AMBLE_BAD_INPUT);
    stage_close(&scene);
}

static void a_door_that_has_opened_before_is_waited_for_but_not_for_ever(void **state) {
    (void)state;
    stage scene = two_doors();
    assert_ok(amble_door_set_shut(scene.world, 0, true));
    stage_run(&scene, 4);
    assert_ok(amble_door_set_shut(scene.world, 0, false));
    stage_run(&scene, 1);
    assert_ok(amble_door_set_shut(scene.world, 0, true));
    amble_agent_id walker = stage_agent(&scene, -3, 0);
    send_to(&scene, walker, (amble_point){3, 0}, 0);
    stage_run(&scene, 4);
    amble_wait wait = stage_read(&scene, walker).wait;
    assert_int_equal(wait.cause, AMBLE_WAIT_DOOR);
    assert_int_equal(wait.which, 0);
    assert_at_most(point_distance(wait.where, (amble_point){0, 0}), 0.01);

    stage_run(&scene, 35);
    assert_near(stage_read(&scene, walker).pose.position.x, 3, 0.03);
    stage_close(&scene);
}

static void with_every_door_shut_agents_wait_and_then_go(void **state) {
    (void)state;
    stage scene = two_doors();
    assert_ok(amble_door_set_shut(scene.world, 0, true));
    assert_ok(amble_door_set_shut(scene.world, 1, true));
    amble_agent_id walker = stage_agent(&scene, -5, 0);
    send_to(&scene, walker, (amble_point){5, 0}, 0);
    stage_run(&scene, 30);
    assert_int_equal(stage_read(&scene, walker).activity, AMBLE_ACTIVITY_WAITING);
    assert_between(stage_read(&scene, walker).pose.position.x, -2, -0.2);

    assert_ok(amble_door_set_shut(scene.world, 1, false));
    stage_run(&scene, 20);
    assert_near(stage_read(&scene, walker).pose.position.x, 5, 0.03);
    stage_close(&scene);
}

static void one_who_is_in_a_door_as_it_shuts_gets_through_and_the_next_does_not(void **state) {
    (void)state;
    stage scene = two_doors();
    amble_agent_id first = stage_agent(&scene, -0.1, 0);
    amble_agent_id second = stage_agent(&scene, -0.6, 0);
    send_to(&scene, first, (amble_point){3, 0}, 0);
    send_to(&scene, second, (amble_point){3, 1}, 0);
    assert_ok(amble_world_step(scene.world, STAGE_STEP));
    assert_ok(amble_door_set_shut(scene.world, 0, true));
    stage_run(&scene, 4);
    assert_near(stage_read(&scene, first).pose.position.x, 3, 0.03);
    assert_at_most(stage_read(&scene, second).pose.position.x, -0.1);
    assert_at_least(stage_read(&scene, second).pose.position.y, 2);
    stage_close(&scene);
}

// The lawn is 4 m across, and going round it adds about 5 m.
static bool crosses_lawn(double cost, amble_point goal) {
    stage scene = stage_room(20, 20);
    amble_shape lawn = amble_box(8, 4, 12, 16);
    amble_place_id place;
    assert_ok(amble_place_add(scene.world, (amble_shapes){&lawn, 1}, &place));
    assert_ok(amble_place_set_cost(scene.world, place, cost));
    amble_agent_id walker = stage_agent(&scene, 2, 10);
    send_to(&scene, walker, goal, 0);

    bool crosses = false;
    for (int step = 0; step < 500; step++) {
        assert_ok(amble_world_step(scene.world, STAGE_STEP));
        amble_point at = stage_read(&scene, walker).pose.position;
        crosses |= fabs(at.x - 10) < 2 && fabs(at.y - 10) < 6;
    }
    assert_at_most(point_distance(stage_read(&scene, walker).pose.position, goal), 0.03);
    stage_close(&scene);
    return crosses;
}

static void a_costly_place_is_crossed_only_when_that_is_cheaper(void **state) {
    (void)state;
    assert_true(crosses_lawn(2, (amble_point){18, 10}));
    assert_false(crosses_lawn(2.6, (amble_point){18, 10}));
    assert_true(crosses_lawn(100, (amble_point){8.3, 10}));
}

static void a_path_has_heights_and_a_point_at_each_end_of_its_stair(void **state) {
    (void)state;
    stage scene = two_storeys(flight((amble_point){1, 0}, 6, 2));
    amble_path path;
    assert_ok(amble_query_path(scene.query, (amble_location){{-7, -0.7}, 0},
                               (amble_location){{7, 0.7}, 1}, 0.2, &path));
    const double xs[] = {-7, -3, 3, 7};
    assert_int_equal(path.count, LENGTH(xs));
    for (size_t i = 0; i < LENGTH(xs); i++) {
        assert_near(path.points[i].x, xs[i], 1e-4);
        assert_near(path.points[i].y, xs[i] / 10, 1e-4);
        assert_near(path.heights[i], xs[i] > 0 ? 3 : 0, 1e-4);
    }

    assert_ok(amble_query_path(scene.query, (amble_location){{0, 5}, 1},
                               (amble_location){{0, 5}, 0}, 0.2, &path));
    assert_near(path.heights[0], 3, 0);
    assert_near(path.heights[path.count - 1], 0, 0);
    for (size_t i = 1; i < path.count; i++) {
        double run = path.points[i].x - path.points[i - 1].x;
        bool on_stair = path.heights[i] < 3 - 1e-4 && path.heights[i - 1] > 1e-4;
        assert_near(path.heights[i] - path.heights[i - 1], on_stair ? run / 2 : 0, 1e-3);
    }
    stage_close(&scene);
}

static void an_agents_route_climbs_the_stair_and_asking_changes_nothing(void **state) {
    (void)state;
    stage scene = two_storeys(flight((amble_point){1, 0}, 6, 2));
    amble_agent_id walker = add_on(&scene, (amble_point){0, -5}, 0, 0.2);
    amble_path ahead;
    assert_ok(amble_query_route(scene.query, walker, &ahead));
    assert_int_equal(ahead.count, 0);

    send_to(&scene, walker, (amble_point){0, 5}, 1);
    stage_run(&scene, 1);
    uint64_t hash = amble_world_hash(scene.world);
    assert_ok(amble_query_route(scene.query, walker, &ahead));
    assert_int_equal(amble_world_hash(scene.world), hash);

    amble_agent_state now = stage_read(&scene, walker);
    assert_near(ahead.points[0].x, now.pose.position.x, 0);
    assert_near(ahead.points[0].y, now.pose.position.y, 0);
    assert_near(ahead.points[ahead.count - 1].x, 0, 0.01);
    assert_near(ahead.points[ahead.count - 1].y, 5, 0.01);
    assert_near(ahead.length, now.remaining, 0.05 * now.remaining);
    for (size_t i = 0; i < ahead.count; i++) {
        amble_point point = ahead.points[i];
        bool on_stair = fabs(point.x) < 3 && fabs(point.y) < 1;
        double level = point.x >= 3 || point.y >= 1 ? 3 : 0;
        assert_near(ahead.heights[i], on_stair ? (point.x + 3) / 2 : level, 1e-3);
    }

    assert_ok(amble_agent_remove(scene.world, walker));
    assert_int_equal(amble_query_route(scene.query, walker, &ahead), AMBLE_STALE_ID);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stairs_are_walked_at_stair_speed_and_at_a_smooth_height),
        cmocka_unit_test(a_goal_right_overhead_is_reached_by_the_stair),
        cmocka_unit_test(a_few_steps_between_split_levels_are_walked),
        cmocka_unit_test(crowds_swap_floors_on_random_stairs_without_touching),
        cmocka_unit_test(routes_follow_doors_in_the_next_step),
        cmocka_unit_test(a_door_that_has_opened_before_is_waited_for_but_not_for_ever),
        cmocka_unit_test(with_every_door_shut_agents_wait_and_then_go),
        cmocka_unit_test(one_who_is_in_a_door_as_it_shuts_gets_through_and_the_next_does_not),
        cmocka_unit_test(a_costly_place_is_crossed_only_when_that_is_cheaper),
        cmocka_unit_test(a_path_has_heights_and_a_point_at_each_end_of_its_stair),
        cmocka_unit_test(an_agents_route_climbs_the_stair_and_asking_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
