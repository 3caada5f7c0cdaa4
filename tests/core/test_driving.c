// Agents that are given a velocity: a player, and avoidance with no map.

#include "support/meddler.h"
#include "support/ruler.h"

#include <math.h>

static amble_point position_of(const stage *scene, amble_agent_id id) {
    return stage_read(scene, id).pose.position;
}

static void a_player_moves_as_told_up_to_its_speed_under_every_method(void **state) {
    (void)state;
    for (size_t method = 0; amble_method_at(method); method++) {
        stage scene = stage_plan(amble_box(0, 0, 20, 20), NULL, 0);
        scene.def.method = amble_method_at(method)->name;
        stage_open(&scene);
        amble_agent_id player = stage_agent(&scene, 5, 5);

        assert_ok(amble_agent_drive(scene.world, player, (amble_point){0.6, -0.8}));
        assert_ok(amble_world_step(scene.world, 0.5));
        assert_near(point_distance(position_of(&scene, player), (amble_point){5.3, 4.6}), 0, 1e-4);
        assert_int_equal(stage_read(&scene, player).activity, AMBLE_ACTIVITY_DRIVEN);

        assert_ok(amble_agent_drive(scene.world, player, (amble_point){0, 1e300}));
        stage_run(&scene, 2);
        assert_near(position_of(&scene, player).y, 4.6 + 2 * 1.34, 1e-3);
        assert_near(stage_read(&scene, player).pose.heading.y, 1, 1e-3);

        assert_ok(amble_agent_stop(scene.world, player));
        stage_run(&scene, 5);
        assert_near(stage_read(&scene, player).pose.velocity.y, 0, 0.05);
        assert_int_equal(stage_read(&scene, player).activity, AMBLE_ACTIVITY_STANDING);
        stage_close(&scene);
    }
}

static void a_player_slides_along_a_wall_and_stops_in_a_corner(void **state) {
    (void)state;
    stage scene = stage_room(10, 4);
    amble_agent_id player = stage_agent(&scene, 1, 1);
    assert_ok(amble_agent_drive(scene.world, player, (amble_point){0.8, -0.8}));

    stage_run(&scene, 5);
    assert_near(position_of(&scene, player).x, 5, 0.01);
    assert_between(position_of(&scene, player).y, 0.2, 0.202);
    stage_run(&scene, 20);
    assert_between(position_of(&scene, player).x, 9.798, 9.8);
    assert_int_equal(amble_world_events(scene.world).count, 0);
    stage_close(&scene);
}

static void a_player_climbs_stairs_at_its_speed_for_them(void **state) {
    (void)state;
    stage scene = meddler_stage();
    stage_open(&scene);
    amble_agent_id player = stage_agent(&scene, 9, 1);
    assert_ok(amble_agent_drive(scene.world, player, (amble_point){5, 0}));

    stage_run(&scene, 4);
    amble_pose pose = stage_read(&scene, player).pose;
    assert_int_equal(pose.floor, 2);
    assert_near(pose.velocity.x, 0.61, 1e-3);
    assert_near(pose.height, (pose.position.x - 10) * 3 / 4, 1e-3);

    stage_run(&scene, 6);
    assert_int_equal(stage_read(&scene, player).pose.floor, 1);
    stage_close(&scene);
}

static void a_player_who_could_clear_a_stair_in_one_step_meets_what_is_at_the_top(void **state) {
    (void)state;
    for (int is_body = 0; is_body < 2; is_body++) {
        stage scene = meddler_stage();
        stage_open(&scene);
        amble_agent_id player = stage_agent(&scene, 9, 1);
        amble_agent_def statue = amble_agent_defaults();
        statue.position = (amble_point){15, is_body ? 1 : 9};
        statue.floor = 1;
        statue.fixed = true;
        assert_ok(amble_agent_add(scene.world, &statue, NULL));
        assert_ok(amble_agent_set_speed(scene.world, player, 20));
        assert_ok(amble_agent_drive(scene.world, player, (amble_point){20, 0}));

        for (int step = 0; step < 20; step++) {
            assert_ok(amble_world_step(scene.world, 0.5));
        }
        assert_near(position_of(&scene, player).x, is_body ? 14.6 : 15.8, 0.002);
        stage_close(&scene);
    }
}

static void a_standing_crowd_makes_way_for_a_player(void **state) {
    (void)state;
    stage scene = stage_room(20, 4);
    for (int column = 0; column < 8; column++) {
        for (int row = 0; row < 6; row++) {
            stage_agent(&scene, 6 + 0.6 * column, 0.5 + 0.6 * row);
        }
    }
    amble_agent_id player = stage_agent(&scene, 2, 1.7);
    assert_ok(amble_agent_drive(scene.world, player, (amble_point){1.3, 0}));

    stage_run(&scene, 25);
    amble_spacing spacing;
    assert_ok(amble_world_spacing(scene.world, &spacing));
    assert_at_least(position_of(&scene, player).x, 15);
    assert_near(spacing.deepest_overlap, 0, 0);
    stage_close(&scene);
}

// It stands in the middle, or pushes at the wall that the stream runs along.
static void a_stream_goes_round_a_player_who_stays_put_and_never_moves_it(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 8; seed++) {
        bool leans = seed % 2;
        amble_point spot = {10, leans ? 0.2005 : 1.5};
        stage scene = stage_room(20, 3);
        stage_crowd stream = {20, {{1, 0.3}, {6, 2}}, {{14, 0.3}, {19, 2}}, 0.2, 0.2};
        stage_add_crowd(&scene, &(dice){seed}, stream);
        amble_agent_id player = stage_agent(&scene, spot.x, spot.y);
        assert_ok(amble_agent_drive(scene.world, player, (amble_point){0, leans ? -1 : 0}));

        stage_run(&scene, 40);
        assert_near(point_distance(position_of(&scene, player), spot), 0, 1e-3);
        amble_poses poses = amble_world_poses(scene.world);
        for (size_t i = 0; i < poses.count; i++) {
            assert_true(poses.items[i].position.x > 12 || same_agent(poses.items[i].id, player));
        }
        stage_close(&scene);
    }
}

static stage open_plane(const char *method) {
    stage scene = {.def = amble_world_defaults(NULL)};
    scene.def.method = method;
    stage_open(&scene);
    return scene;
}

static amble_point towards(amble_point from, amble_point to) {
    double distance = fmax(point_distance(from, to), 0.5);
    return (amble_point){1.3 * (to.x - from.x) / distance, 1.3 * (to.y - from.y) / distance};
}

static void preferred_velocities_take_two_rows_through_each_other_on_an_open_plane(void **state) {
    (void)state;
    const char *const methods[] = {"orca", "pedestrian"};
    for (size_t method = 0; method < LENGTH(methods); method++) {
        stage scene = open_plane(methods[method]);
        amble_agent_id ids[12];
        amble_point goals[LENGTH(ids)];
        dice luck = {3};
        for (size_t i = 0; i < LENGTH(ids); i++) {
            double side = i % 2 ? 6 : -6;
            double y = 0.5 * (double)i + dice_roll(&luck, -0.2, 0.2);
            ids[i] = stage_agent(&scene, 7000 + side, y);
            goals[i] = (amble_point){7000 - side, y + side / 6};
        }

        for (int step = 0; step < 600; step++) {
            for (size_t i = 0; i < LENGTH(ids); i++) {
                amble_point wish = towards(position_of(&scene, ids[i]), goals[i]);
                assert_ok(amble_agent_prefer(scene.world, ids[i], wish));
            }
            assert_ok(amble_world_step(scene.world, STAGE_STEP));
            assert_near(spacing_of(amble_world_poses(scene.world)).deepest_overlap, 0, 0);
        }
        for (size_t i = 0; i < LENGTH(ids); i++) {
            assert_near(point_distance(position_of(&scene, ids[i]), goals[i]), 0, 0.05);
        }
        stage_close(&scene);
    }
}

static void a_preferred_velocity_is_bent_before_a_collision_and_a_driven_one_is_not(void **state) {
    (void)state;
    stage scene = open_plane("orca");
    amble_agent_id guided = stage_agent(&scene, 0, 0);
    amble_agent_id driven = stage_agent(&scene, 2.9, 0.1);
    assert_ok(amble_agent_prefer(scene.world, guided, (amble_point){1, 0}));
    assert_ok(amble_agent_drive(scene.world, driven, (amble_point){-1, 0}));

    stage_run(&scene, 0.5);
    assert_at_most(stage_read(&scene, guided).pose.velocity.y, -0.05);
    assert_near(stage_read(&scene, driven).pose.velocity.y, 0, 0);
    stage_close(&scene);
}

static void a_wall_segment_holds_from_both_sides(void **state) {
    (void)state;
    stage scene = open_plane("orca");
    assert_ok(amble_obstacle_add_wall(scene.world, (amble_line){{0, -5}, {0, 5}, 0}, NULL));
    amble_agent_id west = stage_agent(&scene, -2, 1);
    amble_agent_id east = stage_agent(&scene, 2, -1);
    assert_ok(amble_agent_prefer(scene.world, west, (amble_point){1, 0}));
    assert_ok(amble_agent_prefer(scene.world, east, (amble_point){-1, 0}));

    stage_run(&scene, 10);
    assert_between(position_of(&scene, west).x, -0.21, -0.2);
    assert_between(position_of(&scene, east).x, 0.2, 0.21);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_player_moves_as_told_up_to_its_speed_under_every_method),
        cmocka_unit_test(a_player_slides_along_a_wall_and_stops_in_a_corner),
        cmocka_unit_test(a_player_climbs_stairs_at_its_speed_for_them),
        cmocka_unit_test(a_player_who_could_clear_a_stair_in_one_step_meets_what_is_at_the_top),
        cmocka_unit_test(a_standing_crowd_makes_way_for_a_player),
        cmocka_unit_test(a_stream_goes_round_a_player_who_stays_put_and_never_moves_it),
        cmocka_unit_test(preferred_velocities_take_two_rows_through_each_other_on_an_open_plane),
        cmocka_unit_test(a_preferred_velocity_is_bent_before_a_collision_and_a_driven_one_is_not),
        cmocka_unit_test(a_wall_segment_holds_from_both_sides),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
