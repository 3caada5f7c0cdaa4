// Spots are reserved, seats hold, queues are fair, and those who wait keep out of the way.

#include "support/stage.h"

#include <math.h>

static double distance(amble_point a, amble_point b) {
    return hypot(a.x - b.x, a.y - b.y);
}

static amble_point position(const stage *scene, amble_agent_id id) {
    return stage_read(scene, id).pose.position;
}

static amble_spots_id add_spots(const stage *scene, const amble_spot *spots, size_t count,
                                const amble_point queue[2]) {
    amble_spots_def def = amble_spots_defaults();
    def.spots = spots;
    def.count = count;
    def.queue = queue;
    def.queue_count = queue ? 2 : 0;
    amble_spots_id id;
    assert_ok(amble_spots_add(scene->world, &def, &id));
    return id;
}

static amble_spots_id add_spot(const stage *scene, double x, double y) {
    return add_spots(scene, &(amble_spot){.at = {{x, y}, 0}}, 1, NULL);
}

static amble_agent_id add_user(const stage *scene, double x, double y, amble_spots_id spots) {
    amble_agent_id id = stage_agent(scene, x, y);
    assert_ok(amble_agent_use(scene->world, id, spots));
    return id;
}

static bool holds(const stage *scene, amble_agent_id id, amble_spots_id spots, size_t index) {
    amble_agent_id holder;
    assert_ok(amble_spots_holder(scene->world, spots, index, &holder));
    return same_agent(holder, id);
}

static int count_events(const stage *scene, double seconds, amble_event_kind kind) {
    int count = 0;
    for (int step = 0; step < (int)(seconds / STAGE_STEP); step++) {
        assert_ok(amble_world_step(scene->world, STAGE_STEP));
        amble_events events = amble_world_events(scene->world);
        for (size_t i = 0; i < events.count; i++) {
            count += events.items[i].kind == kind;
        }
    }
    return count;
}

static void a_spot_is_reserved_before_the_walk_and_freed_by_an_order_or_removal(void **state) {
    (void)state;
    stage scene = stage_room(20, 10);
    amble_spots_id tap = add_spot(&scene, 18, 5);
    amble_agent_id far = add_user(&scene, 1, 5, tap);
    amble_agent_id near = add_user(&scene, 16, 5, tap);
    stage_run(&scene, 0.1);
    assert_true(holds(&scene, far, tap, 0));
    assert_int_equal(count_events(&scene, 20, AMBLE_EVENT_ARRIVED), 1);
    assert_at_most(distance(position(&scene, far), (amble_point){18, 5}), 0.05);
    assert_int_equal(stage_read(&scene, near).activity, AMBLE_ACTIVITY_WAITING);

    assert_ok(amble_agent_go(scene.world, far, (amble_point){10, 5}));
    stage_run(&scene, 3);
    assert_true(holds(&scene, near, tap, 0));

    assert_ok(amble_agent_use(scene.world, far, tap));
    assert_ok(amble_agent_remove(scene.world, near));
    stage_run(&scene, 0.1);
    assert_true(holds(&scene, far, tap, 0));
    stage_close(&scene);
}

static void a_spot_is_taken_while_one_near_it_is_reserved(void **state) {
    (void)state;
    stage scene = stage_room(20, 10);
    amble_spots_id middle = add_spot(&scene, 15, 5);
    amble_spots_id too_near = add_spot(&scene, 15, 5.85);
    amble_spots_id far_enough = add_spot(&scene, 15, 4.1);
    add_user(&scene, 1, 5, middle);
    amble_agent_id refused = add_user(&scene, 1, 7, too_near);
    amble_agent_id served = add_user(&scene, 1, 3, far_enough);
    stage_run(&scene, 1);
    assert_false(holds(&scene, refused, too_near, 0));
    assert_true(holds(&scene, served, far_enough, 0));
    stage_close(&scene);
}

static void a_spot_is_taken_while_anybody_is_near_it_and_an_idler_steps_away(void **state) {
    (void)state;
    stage scene = stage_room(20, 10);
    amble_spots_id tap = add_spot(&scene, 15, 5);
    amble_agent_id idler = stage_agent(&scene, 15.5, 5);
    amble_agent_id user = add_user(&scene, 1, 5, tap);
    for (int step = 0; step < 100 && !holds(&scene, user, tap, 0); step++) {
        assert_ok(amble_world_step(scene.world, STAGE_STEP));
    }
    assert_true(holds(&scene, user, tap, 0));
    assert_at_least(distance(position(&scene, idler), (amble_point){15, 5}), 0.599);
    stage_close(&scene);
}

static void seated_agents_are_never_pushed_and_can_get_up(void **state) {
    (void)state;
    for (size_t method = 0; amble_method_at(method); method++) {
        stage scene = stage_plan(amble_box(0, 0, 20, 3), NULL, 0);
        scene.def.method = amble_method_at(method)->name;
        stage_open(&scene);
        amble_spot chair = {.at = {{10, 1.5}, 0}, .facing = {-3, 0}, .seat = true};
        amble_agent_id sitter = add_user(&scene, 9, 1.5, add_spots(&scene, &chair, 1, NULL));
        assert_false(stage_read(&scene, sitter).seated);
        assert_int_equal(count_events(&scene, 6, AMBLE_EVENT_ARRIVED), 1);

        amble_point seat = position(&scene, sitter);
        stage_crowd stream = {40, {{1, 0}, {8, 3}}, {{14, 0}, {20, 3}}, 0.2, 0.25};
        stage_add_crowd(&scene, &(dice){1}, stream);
        for (int step = 0; step < 300; step++) {
            assert_ok(amble_world_step(scene.world, STAGE_STEP));
            assert_at_most(distance(position(&scene, sitter), seat), 0);
        }
        assert_near(stage_read(&scene, sitter).pose.heading.x, -1, 1e-3);
        assert_true(stage_read(&scene, sitter).seated);

        assert_ok(amble_agent_go(scene.world, sitter, (amble_point){12, 1.5}));
        assert_false(stage_read(&scene, sitter).seated);
        stage_run(&scene, 5);
        assert_at_least(distance(position(&scene, sitter), seat), 0.5);
        stage_close(&scene);
    }
}

static void a_route_along_a_table_gets_past_those_seated_at_it(void **state) {
    (void)state;
    amble_shape table = amble_circle(10, 10, 2);
    amble_spot chairs[4];
    for (size_t i = 0; i < LENGTH(chairs); i++) {
        double angle = 0.9 + 0.45 * (double)i;
        chairs[i] = (amble_spot){{{10 + 2.3 * cos(angle), 10 + 2.3 * sin(angle)}, 0}, .seat = true};
    }
    stage scene = stage_plan(amble_box(0, 0, 20, 20), &table, 1);
    stage_open(&scene);
    amble_spots_id seats = add_spots(&scene, chairs, LENGTH(chairs), NULL);
    for (size_t i = 0; i < LENGTH(chairs); i++) {
        add_user(&scene, chairs[i].at.point.x, chairs[i].at.point.y, seats);
    }
    assert_int_equal(count_events(&scene, 1, AMBLE_EVENT_ARRIVED), LENGTH(chairs));

    amble_agent_id walker = stage_agent(&scene, 7.7, 10.2);
    assert_ok(amble_agent_go(scene.world, walker, (amble_point){12.3, 10.2}));
    assert_int_equal(count_events(&scene, 18, AMBLE_EVENT_ARRIVED), 1);
    assert_at_most(distance(position(&scene, walker), (amble_point){12.3, 10.2}), 0.05);
    stage_close(&scene);
}

static void an_owned_spot_is_for_its_owner_alone(void **state) {
    (void)state;
    stage scene = stage_room(20, 10);
    const amble_spot spots[] = {{.at = {{3, 5}, 0}, .owned = true, .owner = 1},
                                {.at = {{17, 5}, 0}}};
    amble_spots_id desks = add_spots(&scene, spots, 2, NULL);
    amble_agent_id guest = add_user(&scene, 4, 5, desks);
    amble_agent_id owner = add_user(&scene, 16, 5, desks);
    stage_run(&scene, 0.1);
    assert_true(holds(&scene, owner, desks, 0));
    assert_true(holds(&scene, guest, desks, 1));
    assert_int_equal(amble_agent_use(scene.world, guest, add_spots(&scene, spots, 1, NULL)),
                     AMBLE_BAD_INPUT);
    assert_true(holds(&scene, guest, desks, 1));
    stage_close(&scene);
}

// The furthest asks first, so the order of asking is the reverse of the order of coming.
static void a_queue_stands_along_its_line_and_the_first_to_come_is_served_first(void **state) {
    (void)state;
    stage scene = stage_room(30, 10);
    const amble_point line[] = {{3, 5}, {8, 5}};
    amble_spots_id counter = add_spots(&scene, &(amble_spot){.at = {{1, 5}, 0}}, 1, line);
    amble_agent_id served = add_user(&scene, 1, 5, counter);
    amble_agent_id waiters[5];
    for (size_t i = LENGTH(waiters); i-- > 0;) {
        waiters[i] = add_user(&scene, 10 + 4 * (double)i, 6, counter);
    }
    stage_run(&scene, 25);
    for (size_t i = 0; i < LENGTH(waiters); i++) {
        amble_agent_state waiter = stage_read(&scene, waiters[i]);
        assert_at_most(distance(waiter.pose.position, (amble_point){3 + 0.65 * (double)i, 5}), 0.2);
        assert_near(waiter.pose.heading.x, -1, 0.01);
    }

    // Whoever has been served asks again on the spot, and has to go to the back.
    for (size_t i = 0; i < LENGTH(waiters); i++) {
        assert_ok(amble_agent_use(scene.world, served, counter));
        stage_run(&scene, 10);
        served = waiters[i];
        assert_true(holds(&scene, served, counter, 0));
    }
    stage_close(&scene);
}

static void those_for_whom_the_line_has_no_room_wait_nearby_and_clear_of_the_door(void **state) {
    (void)state;
    const amble_shape walls[] = {amble_box(10, 0, 10.2, 4.5), amble_box(10, 5.5, 10.2, 10)};
    stage scene = stage_plan(amble_box(0, 0, 20, 10), walls, LENGTH(walls));
    stage_open(&scene);
    const amble_point line[] = {{6, 5}, {7.5, 5}};
    amble_spots_id counter = add_spots(&scene, &(amble_spot){.at = {{4, 5}, 0}}, 1, line);
    amble_agent_id users[16];
    for (size_t i = 0; i < LENGTH(users); i++) {
        users[i] = add_user(&scene, 15 + (double)(i % 4), 3 + (double)(i >> 2), counter);
    }
    stage_run(&scene, 40);

    int in_line = 0;
    for (size_t i = 1; i < LENGTH(users); i++) {
        amble_point at = position(&scene, users[i]);
        assert_int_equal(stage_read(&scene, users[i]).activity, AMBLE_ACTIVITY_WAITING);
        assert_at_least(distance(at, (amble_point){10.1, 5}), 1.2);
        assert_at_most(distance(at, line[1]), 6);
        in_line += fabs(at.y - 5) < 0.3 && at.x > 5.7 && at.x < 7.8;
    }
    assert_int_equal(in_line, 3);
    stage_close(&scene);
}

static void a_spot_out_of_reach_is_passed_over_or_reported(void **state) {
    (void)state;
    const amble_shape walls[] = {amble_box(5, 0, 5.2, 4.85), amble_box(5, 5.15, 5.2, 10)};
    stage scene = stage_plan(amble_box(0, 0, 20, 10), walls, LENGTH(walls));
    stage_open(&scene);
    const amble_spot spots[] = {{.at = {{4, 5}, 0}}, {.at = {{18, 5}, 0}}};
    amble_spots_id either = add_spots(&scene, spots, 2, NULL);
    amble_agent_id lucky = add_user(&scene, 6, 5, either);
    amble_agent_id barred = add_user(&scene, 6, 2, add_spot(&scene, 2, 2));
    assert_int_equal(count_events(&scene, 2, AMBLE_EVENT_TOO_WIDE), 1);
    assert_true(holds(&scene, lucky, either, 1));
    assert_int_equal(stage_read(&scene, barred).activity, AMBLE_ACTIVITY_TOO_WIDE);
    stage_close(&scene);
}

static void bad_spots_are_refused(void **state) {
    (void)state;
    stage scene = stage_room(10, 10);
    const amble_spot bad[] = {{.at = {{11, 5}, 0}},
                              {.at = {{5, 5}, 1}},
                              {.at = {{NAN, 5}, 0}},
                              {.at = {{5, 5}, 0}, .facing = {INFINITY, 0}}};
    amble_spots_id id = {1};
    amble_spots_def def = amble_spots_defaults();
    assert_int_equal(amble_spots_add(scene.world, &def, &id), AMBLE_BAD_INPUT);
    def.count = 1;
    for (size_t i = 0; i < LENGTH(bad); i++) {
        def.spots = &bad[i];
        assert_int_equal(amble_spots_add(scene.world, &def, &id), AMBLE_BAD_INPUT);
    }
    assert_int_equal(amble_agent_use(scene.world, stage_agent(&scene, 1, 1), id), AMBLE_STALE_ID);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spot_is_reserved_before_the_walk_and_freed_by_an_order_or_removal),
        cmocka_unit_test(a_spot_is_taken_while_one_near_it_is_reserved),
        cmocka_unit_test(a_spot_is_taken_while_anybody_is_near_it_and_an_idler_steps_away),
        cmocka_unit_test(seated_agents_are_never_pushed_and_can_get_up),
        cmocka_unit_test(a_route_along_a_table_gets_past_those_seated_at_it),
        cmocka_unit_test(an_owned_spot_is_for_its_owner_alone),
        cmocka_unit_test(a_queue_stands_along_its_line_and_the_first_to_come_is_served_first),
        cmocka_unit_test(those_for_whom_the_line_has_no_room_wait_nearby_and_clear_of_the_door),
        cmocka_unit_test(a_spot_out_of_reach_is_passed_over_or_reported),
        cmocka_unit_test(bad_spots_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
