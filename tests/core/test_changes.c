// Changing agents during a run, frames of any length, and drawing between steps.

#include "support/meddler.h"
#include "support/ruler.h"

#include <math.h>

static amble_point position_of(const stage *scene, amble_agent_id id) {
    return stage_read(scene, id).pose.position;
}

static void a_stopped_agent_stays_and_raises_no_event(void **state) {
    (void)state;
    stage scene = stage_room(20, 4);
    amble_agent_id id = stage_agent(&scene, 1, 2);
    assert_ok(amble_agent_go(scene.world, id, (amble_point){19, 2}));
    stage_run(&scene, 3);
    amble_point there = position_of(&scene, id);

    assert_ok(amble_agent_stop(scene.world, id));
    for (int step = 0; step < 40; step++) {
        assert_ok(amble_world_step(scene.world, STAGE_STEP));
        assert_int_equal(amble_world_events(scene.world).count, 0);
    }
    assert_near(point_distance(position_of(&scene, id), there), 0, 0);
    stage_close(&scene);
}

static void a_teleported_agent_keeps_its_order_or_stays_where_it_is_put(void **state) {
    (void)state;
    stage scene = meddler_stage();
    stage_open(&scene);
    amble_agent_id walker = stage_agent(&scene, 1, 1);
    amble_agent_id idler = stage_agent(&scene, 1, 8);
    assert_ok(amble_agent_go(scene.world, walker, (amble_point){4, 4}));
    stage_run(&scene, 1);

    assert_ok(amble_agent_teleport(scene.world, walker, (amble_location){{12, 1}, 2}, 0, NULL));
    assert_ok(amble_agent_teleport(scene.world, idler, (amble_location){{12, 8}, 1}, 0, NULL));
    assert_near(stage_read(&scene, walker).pose.height, 1.5, 1e-3);
    stage_run(&scene, 15);
    assert_near(point_distance(position_of(&scene, walker), (amble_point){4, 4}), 0, 0.05);
    assert_near(point_distance(position_of(&scene, idler), (amble_point){12, 8}), 0, 0);
    assert_near(stage_read(&scene, idler).pose.height, 3, 0);
    stage_close(&scene);
}

static void a_position_that_is_taken_or_off_the_map_becomes_the_nearest_free_one(void **state) {
    (void)state;
    stage scene = stage_room(10, 10);
    amble_agent_id id = stage_agent(&scene, 1, 1);
    stage_agent(&scene, 5, 5);

    amble_point placed;
    assert_ok(amble_agent_teleport(scene.world, id, (amble_location){{5.1, 5}, 0}, 1, &placed));
    assert_near(point_distance(placed, (amble_point){5.4, 5}), 0, 1e-3);
    assert_ok(amble_agent_teleport(scene.world, id, (amble_location){{13, 2}, 0}, 5, &placed));
    assert_near(point_distance(placed, (amble_point){9.8, 2}), 0, 1e-3);

    uint64_t hash = amble_world_hash(scene.world);
    assert_int_equal(
        amble_agent_teleport(scene.world, id, (amble_location){{13, 7}, 0}, 3, &placed),
        AMBLE_NO_ROOM);
    assert_int_equal(amble_world_hash(scene.world), hash);
    assert_at_least(point_distance(position_of(&scene, stage_agent(&scene, 9.8, 2)), placed), 0.4);
    stage_close(&scene);
}

static void a_body_that_grows_moves_clear_and_takes_a_way_that_fits(void **state) {
    (void)state;
    stage scene = meddler_stage();
    stage_open(&scene);
    amble_agent_id id = stage_agent(&scene, 0.2, 7.4);
    assert_ok(amble_agent_go(scene.world, id, (amble_point){9, 7.4}));
    assert_ok(amble_world_step(scene.world, 0));
    assert_near(stage_read(&scene, id).remaining, 8.8, 0.01);

    amble_point placed;
    assert_int_equal(amble_agent_resize(scene.world, id, 0.45, 0, NULL), AMBLE_NO_ROOM);
    assert_ok(amble_agent_resize(scene.world, id, 0.45, 1, &placed));
    assert_near(placed.x, 0.45, 1e-3);
    assert_ok(amble_world_step(scene.world, 0));
    assert_at_least(stage_read(&scene, id).remaining, 12);

    assert_ok(amble_agent_resize(scene.world, id, 0.6, 1, NULL));
    stage_run(&scene, 1);
    assert_int_equal(stage_read(&scene, id).activity, AMBLE_ACTIVITY_TOO_WIDE);
    assert_ok(amble_agent_resize(scene.world, id, 0.2, 0, NULL));
    stage_run(&scene, 10);
    assert_near(position_of(&scene, id).x, 9, 0.05);
    stage_close(&scene);
}

static void a_walker_that_is_resized_every_frame_is_not_taken_to_have_stalled(void **state) {
    (void)state;
    stage scene = stage_room(30, 4);
    amble_agent_id id = stage_agent(&scene, 1, 2);
    assert_ok(amble_agent_go(scene.world, id, (amble_point){29, 2}));
    for (int frame = 0; frame < 2000 && amble_world_events(scene.world).count == 0; frame++) {
        assert_ok(amble_agent_resize(scene.world, id, 0.2 + 1e-4 * frame, 0, NULL));
        assert_ok(amble_world_step(scene.world, 1.0 / 60));
        assert_at_most(stage_read(&scene, id).stalled_for, 0.5);
    }
    assert_int_equal(amble_world_events(scene.world).count, 1);
    assert_int_equal(amble_world_events(scene.world).items[0].kind, AMBLE_EVENT_ARRIVED);
    stage_close(&scene);
}

static void a_body_never_grows_its_way_through_a_wall(void **state) {
    (void)state;
    amble_shape wall = amble_box(0.6, 0, 0.65, 10);
    stage scene = stage_plan(amble_box(0, 0, 10, 10), &wall, 1);
    stage_open(&scene);
    amble_agent_id id = stage_agent(&scene, 0.3, 5);
    assert_int_equal(amble_agent_resize(scene.world, id, 0.5, 3, NULL), AMBLE_NO_ROOM);
    stage_close(&scene);
}

// A room from (10, 10) to (12.5, 12.5) in a field, with a gap of this width in its eastern wall.
static stage room_in_a_field(double gap) {
    amble_shape walls[] = {amble_box(9.8, 9.8, 12.7, 10), amble_box(9.8, 12.5, 12.7, 12.7),
                           amble_box(9.8, 10, 10, 12.5), amble_box(12.5, 10, 12.7, 11),
                           amble_box(12.5, 11 + gap, 12.7, 12.5)};
    stage scene = stage_plan(amble_box(0, 0, 30, 30), walls, LENGTH(walls));
    stage_open(&scene);
    return scene;
}

static void a_full_room_spills_through_its_door_but_not_through_walls_or_slits(void **state) {
    (void)state;
    const double gaps[] = {0, 0.3, 1};
    for (size_t i = 0; i < LENGTH(gaps); i++) {
        stage scene = room_in_a_field(gaps[i]);
        amble_agent_def def = amble_agent_defaults();
        def.position = (amble_point){11, 11.15};
        def.radius = 0.4;
        int outside = 0;
        amble_agent_id id;
        for (int k = 0; k < 20 && amble_agent_add(scene.world, &def, &id) == AMBLE_OK; k++) {
            amble_point at = stage_read(&scene, id).pose.position;
            assert_true(at.x > 10 && (at.x > 12.5 || (at.y > 10 && at.y < 12.5)));
            outside += at.x > 12.5;
        }
        assert_true(amble_world_poses(scene.world).count >= 4);
        assert_int_equal(outside > 0, gaps[i] > 2 * def.radius);

        if (outside == 0) {
            amble_location full = {def.position, 0};
            def.position = (amble_point){20, 20};
            assert_ok(amble_agent_add(scene.world, &def, &id));
            assert_int_equal(amble_agent_teleport(scene.world, id, full, 10, NULL), AMBLE_NO_ROOM);
        }
        stage_close(&scene);
    }
}

static void a_full_passage_fills_on_round_its_corner(void **state) {
    (void)state;
    amble_shape block = amble_box(1, 1, 10, 10);
    stage scene = stage_plan(amble_box(0, 0, 3, 6), &block, 1);
    stage_open(&scene);
    for (int i = 0; i < 20; i++) {
        stage_agent(&scene, 2.5, 0.5);
    }
    assert_true(stage_read(&scene, stage_agent(&scene, 2.5, 0.5)).pose.position.y > 1.5);
    stage_close(&scene);
}

static void a_body_never_grows_its_way_through_a_slit(void **state) {
    (void)state;
    stage scene = room_in_a_field(0.3);
    amble_agent_id id = stage_agent(&scene, 11.5, 11.15);
    assert_int_equal(amble_agent_resize(scene.world, id, 1.5, 10, NULL), AMBLE_NO_ROOM);
    stage_close(&scene);
}

static void a_new_speed_holds_from_the_next_step(void **state) {
    (void)state;
    stage scene = stage_room(50, 4);
    amble_agent_id id = stage_agent(&scene, 1, 2);
    assert_ok(amble_agent_go(scene.world, id, (amble_point){49, 2}));
    stage_run(&scene, 2);

    assert_ok(amble_agent_set_speed(scene.world, id, 0.5));
    stage_run(&scene, STAGE_STEP);
    assert_near(stage_read(&scene, id).pose.velocity.x, 0.5, 1e-3);
    assert_ok(amble_agent_set_speed(scene.world, id, 4));
    stage_run(&scene, 2);
    assert_near(stage_read(&scene, id).pose.velocity.x, 4, 0.01);
    assert_near(stage_read(&scene, id).speed, 4, 0);
    stage_close(&scene);
}

static void a_new_priority_decides_who_backs_out_of_a_passage(void **state) {
    (void)state;
    for (int winner = 0; winner < 2; winner++) {
        stage scene = stage_room(40, 0.6);
        amble_agent_id ids[] = {stage_agent(&scene, 18, 0.3), stage_agent(&scene, 22, 0.3)};
        assert_ok(amble_agent_prefer(scene.world, ids[0], (amble_point){1, 0}));
        assert_ok(amble_agent_prefer(scene.world, ids[1], (amble_point){-1, 0}));
        stage_run(&scene, 1);

        assert_ok(amble_agent_set_priority(scene.world, ids[winner], 5));
        stage_run(&scene, 8);
        assert_at_least((position_of(&scene, ids[winner]).x - 20) * (winner ? -1 : 1), 1);
        assert_int_equal(stage_read(&scene, ids[winner]).priority, 5);
        stage_close(&scene);
    }
}

static void agents_can_be_removed_and_added_while_their_events_are_read(void **state) {
    (void)state;
    stage scene = stage_room(50, 50);
    for (int i = 0; i < 40; i++) {
        amble_agent_id id = stage_agent(&scene, 1, 1 + i);
        assert_ok(amble_agent_go(scene.world, id, (amble_point){1.01, 1 + i}));
    }
    assert_ok(amble_world_step(scene.world, STAGE_STEP));

    amble_events events = amble_world_events(scene.world);
    assert_int_equal(events.count, 40);
    for (size_t i = 0; i < events.count; i++) {
        assert_ok(amble_agent_remove(scene.world, events.items[i].agent));
        for (int k = 0; k < 5; k++) {
            stage_agent(&scene, 10 + k, events.items[i].position.y);
        }
        assert_int_equal(amble_agent_stop(scene.world, events.items[i].agent), AMBLE_STALE_ID);
    }
    assert_int_equal(amble_world_poses(scene.world).count, 200);
    stage_close(&scene);
}

// Zero for frames of random lengths, with a hitch now and then.
static double time_upstairs(double frame) {
    stage scene = meddler_stage();
    stage_open(&scene);
    amble_agent_id id = stage_agent(&scene, 1, 9);
    assert_ok(amble_agent_send(scene.world, id, &(amble_order){.point = {9, 9}, .floor = 1}));

    dice luck = {1};
    double time = 0;
    while (time < 60 && amble_world_events(scene.world).count == 0) {
        double longest = dice_roll(&luck, 0, 1) < 0.02 ? 0.3 : 0.04;
        double seconds = frame > 0 ? frame : dice_roll(&luck, 0, longest);
        assert_ok(amble_world_step(scene.world, seconds));
        time += seconds;
    }
    stage_close(&scene);
    return time;
}

static void a_walk_takes_as_long_whatever_the_frames(void **state) {
    (void)state;
    double steady = time_upstairs(1.0 / 60);
    assert_between(steady, 20, 30);
    assert_near(time_upstairs(0), steady, 0.02 * steady);
    assert_near(time_upstairs(1.0 / 240), steady, 0.02 * steady);
}

static void poses_between_steps_lead_from_the_last_ones_to_the_present_ones(void **state) {
    (void)state;
    stage scene = meddler_stage();
    stage_open(&scene);
    amble_agent_id id = stage_agent(&scene, 8, 4);
    assert_ok(amble_agent_send(scene.world, id, &(amble_order){.point = {15, 5}, .floor = 1}));

    for (int step = 0; step < 80; step++) {
        amble_pose last = stage_read(&scene, id).pose;
        assert_ok(amble_world_step(scene.world, 0.25));
        amble_pose now = stage_read(&scene, id).pose;
        amble_pose start = amble_world_poses_before(scene.world, INFINITY).items[0];
        amble_pose middle = amble_world_poses_before(scene.world, 0.125).items[0];

        assert_near(point_distance(start.position, last.position), 0, 2 * POSITION_GRID);
        assert_near(start.height, last.height, 1e-4);
        assert_int_equal(start.floor, last.floor);
        assert_near(middle.position.x, (last.position.x + now.position.x) / 2, 2 * POSITION_GRID);
        assert_between(middle.height, last.height - 1e-4, now.height + 1e-4);
    }
    assert_int_equal(stage_read(&scene, id).pose.floor, 1);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stopped_agent_stays_and_raises_no_event),
        cmocka_unit_test(a_teleported_agent_keeps_its_order_or_stays_where_it_is_put),
        cmocka_unit_test(a_position_that_is_taken_or_off_the_map_becomes_the_nearest_free_one),
        cmocka_unit_test(a_body_that_grows_moves_clear_and_takes_a_way_that_fits),
        cmocka_unit_test(a_walker_that_is_resized_every_frame_is_not_taken_to_have_stalled),
        cmocka_unit_test(a_body_never_grows_its_way_through_a_wall),
        cmocka_unit_test(a_full_room_spills_through_its_door_but_not_through_walls_or_slits),
        cmocka_unit_test(a_full_passage_fills_on_round_its_corner),
        cmocka_unit_test(a_body_never_grows_its_way_through_a_slit),
        cmocka_unit_test(a_new_speed_holds_from_the_next_step),
        cmocka_unit_test(a_new_priority_decides_who_backs_out_of_a_passage),
        cmocka_unit_test(agents_can_be_removed_and_added_while_their_events_are_read),
        cmocka_unit_test(a_walk_takes_as_long_whatever_the_frames),
        cmocka_unit_test(poses_between_steps_lead_from_the_last_ones_to_the_present_ones),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
