// Orders that are given every frame: the same one, and one whose point moves.

#include "support/meddler.h"
#include "support/ruler.h"

#include <math.h>

static int count_events(const stage *scene, amble_event_kind kind) {
    amble_events events = amble_world_events(scene->world);
    int count = 0;
    for (size_t i = 0; i < events.count; i++) {
        count += events.items[i].kind == kind;
    }
    return count;
}

// Half make for a point upstairs, and half for a place. It goes on long after they have arrived.
static uint64_t hash_of_walk(uint64_t seed, bool repeats) {
    stage scene = meddler_stage();
    stage_open(&scene);
    meddler hand = meddler_start(&scene, seed);
    const amble_order orders[] = {{.point = {15, 8}, .floor = 1}, {.place = hand.places[1]}};
    amble_agent_id ids[8];
    for (size_t i = 0; i < LENGTH(ids); i++) {
        ids[i] = stage_agent(&scene, 2, 1 + 0.5 * (double)i);
    }

    for (int step = 0; step < 600; step++) {
        for (size_t i = 0; i < LENGTH(ids) && (repeats || step == 0); i++) {
            assert_ok(amble_agent_send(scene.world, ids[i], &orders[i % 2]));
        }
        assert_ok(amble_world_step(scene.world, 0.1));
    }
    assert_int_equal(count_events(&scene, AMBLE_EVENT_ARRIVED), repeats ? LENGTH(ids) : 0);
    uint64_t hash = amble_world_hash(scene.world);
    stage_close(&scene);
    return hash;
}

static void the_same_order_every_frame_changes_not_a_bit(void **state) {
    (void)state;
    assert_int_equal(hash_of_walk(1, true), hash_of_walk(1, false));
    assert_int_equal(hash_of_walk(3, true), hash_of_walk(3, false)); // with walkways
}

static void an_agent_that_is_stopped_first_picks_another_point_of_the_place(void **state) {
    (void)state;
    stage scene = stage_room(10, 10);
    amble_shape all = amble_box(0, 0, 10, 10);
    amble_order order = {0};
    assert_ok(amble_place_add(scene.world, (amble_shapes){&all, 1}, &order.place));
    amble_agent_id id = stage_agent(&scene, 1, 1);
    assert_ok(amble_agent_send(scene.world, id, &order));
    stage_run(&scene, 15);
    amble_point first = stage_read(&scene, id).pose.position;

    assert_ok(amble_agent_stop(scene.world, id));
    assert_ok(amble_agent_send(scene.world, id, &order));
    stage_run(&scene, 15);
    assert_at_least(point_distance(stage_read(&scene, id).pose.position, first), 0.2);
    stage_close(&scene);
}

static void send_after(const stage *scene, amble_agent_id follower, amble_agent_id leader) {
    amble_pose pose = stage_read(scene, leader).pose;
    amble_order order = {.point = pose.position, .floor = pose.floor};
    assert_ok(amble_agent_send(scene->world, follower, &order));
}

static void followers_keep_up_through_doors_and_up_stairs_and_gather_round(void **state) {
    (void)state;
    stage scene = meddler_stage();
    stage_open(&scene);
    amble_agent_id leader = stage_agent(&scene, 4, 5);
    amble_agent_id followers[4];
    for (size_t i = 0; i < LENGTH(followers); i++) {
        followers[i] = stage_agent(&scene, 2, 4 + 0.6 * (double)i);
    }
    assert_ok(amble_agent_set_speed(scene.world, leader, 1));
    assert_ok(amble_agent_set_priority(scene.world, leader, 1));
    assert_ok(amble_agent_send(scene.world, leader, &(amble_order){.point = {10, 8}, .floor = 1}));

    for (int step = 0; step < 45 * 30; step++) {
        amble_point ahead = stage_read(&scene, leader).pose.position;
        for (size_t i = 0; i < LENGTH(followers); i++) {
            send_after(&scene, followers[i], leader);
            assert_at_most(point_distance(stage_read(&scene, followers[i]).pose.position, ahead),
                           5);
        }
        assert_ok(amble_world_step(scene.world, 1.0 / 30));
        assert_int_equal(count_events(&scene, AMBLE_EVENT_STALLED), 0);
    }
    for (size_t i = 0; i < LENGTH(followers); i++) {
        amble_agent_state end = stage_read(&scene, followers[i]);
        assert_int_equal(end.pose.floor, 1);
        assert_int_equal(end.activity, AMBLE_ACTIVITY_STANDING);
        assert_at_most(point_distance(end.pose.position, (amble_point){10, 8}), 1.2);
    }
    stage_close(&scene);
}

static void one_who_cannot_gain_on_its_target_has_not_stalled(void **state) {
    (void)state;
    stage scene = stage_room(100, 4);
    amble_agent_id id = stage_agent(&scene, 1, 2);
    for (int step = 0; step < 500; step++) {
        assert_ok(amble_agent_go(scene.world, id, (amble_point){5 + 2 * STAGE_STEP * step, 2}));
        assert_ok(amble_world_step(scene.world, STAGE_STEP));
        assert_at_most(stage_read(&scene, id).stalled_for, 0.3);
    }
    assert_near(stage_read(&scene, id).pose.position.x, 1 + 25 * 1.34, 0.5);
    stage_close(&scene);
}

static void one_who_is_blocked_stalls_though_its_target_moves(void **state) {
    (void)state;
    stage scene = stage_room(20, 0.6);
    amble_agent_id id = stage_agent(&scene, 4, 0.3);
    amble_agent_id guard = stage_agent(&scene, 5, 0.3);
    assert_ok(amble_agent_drive(scene.world, guard, (amble_point){0, 0}));

    int stalls = 0;
    for (int step = 0; step < 300; step++) {
        assert_ok(amble_agent_go(scene.world, id, (amble_point){15 + 3 * sin(0.02 * step), 0.3}));
        assert_ok(amble_world_step(scene.world, STAGE_STEP));
        stalls += count_events(&scene, AMBLE_EVENT_STALLED);
    }
    assert_int_equal(stalls, 1);
    assert_true(same_agent(stage_read(&scene, id).blocker, guard));
    stage_close(&scene);
}

static void a_target_that_circles_a_pillar_does_not_wind_the_route_round_it(void **state) {
    (void)state;
    amble_shape pillar = amble_circle(15, 5, 1);
    stage scene = stage_plan(amble_box(0, 0, 20, 10), &pillar, 1);
    stage_open(&scene);
    amble_agent_id id = stage_agent(&scene, 2, 5);
    assert_ok(amble_agent_set_speed(scene.world, id, 0));

    for (int step = 0; step < 400; step++) {
        amble_location target = {{15 + 2 * cos(0.05 * step), 5 + 2 * sin(0.05 * step)}, 0};
        amble_path best;
        assert_ok(amble_agent_go(scene.world, id, target.point));
        assert_ok(amble_world_step(scene.world, STAGE_STEP));
        assert_ok(amble_query_path(scene.query, (amble_location){{2, 5}, 0}, target, 0.2, &best));
        assert_near(stage_read(&scene, id).remaining, best.length, 0.25 * best.length);
    }
    stage_close(&scene);
}

// The walkways begin at (3, 2.5), which is off the shortest way.
static void a_target_that_moves_keeps_its_follower_on_the_walkways(void **state) {
    (void)state;
    stage scene = meddler_stage();
    stage_open(&scene);
    meddler_start(&scene, 0);
    amble_agent_id id = stage_agent(&scene, 3, 7.4);

    double lowest = INFINITY;
    for (int step = 0; step < 800; step++) {
        amble_order order = {.point = {14 + sin(0.01 * step), 8}, .floor = 1};
        assert_ok(amble_agent_send(scene.world, id, &order));
        assert_ok(amble_world_step(scene.world, STAGE_STEP));
        amble_point at = stage_read(&scene, id).pose.position;
        lowest = at.x < 3.6 ? fmin(lowest, at.y) : lowest;
    }
    assert_at_most(lowest, 3.1);
    assert_near(stage_read(&scene, id).pose.position.y, 8, 0.2);
    assert_int_equal(stage_read(&scene, id).pose.floor, 1);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_same_order_every_frame_changes_not_a_bit),
        cmocka_unit_test(an_agent_that_is_stopped_first_picks_another_point_of_the_place),
        cmocka_unit_test(followers_keep_up_through_doors_and_up_stairs_and_gather_round),
        cmocka_unit_test(one_who_cannot_gain_on_its_target_has_not_stalled),
        cmocka_unit_test(one_who_is_blocked_stalls_though_its_target_moves),
        cmocka_unit_test(a_target_that_circles_a_pillar_does_not_wind_the_route_round_it),
        cmocka_unit_test(a_target_that_moves_keeps_its_follower_on_the_walkways),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
