// How pedestrians get past each other: turns, priority, making way, and noticing a better route.

#include "support/ruler.h"
#include "support/stage.h"

#include <math.h>

static amble_agent_id add_sized(const stage *scene, double x, double y, double radius,
                                int priority) {
    amble_agent_def def = amble_agent_defaults();
    def.position = (amble_point){x, y};
    def.radius = radius;
    def.priority = priority;
    amble_agent_id id;
    assert_ok(amble_agent_add(scene->world, &def, &id));
    return id;
}

static void send(const stage *scene, amble_agent_id id, double x, double y) {
    assert_ok(amble_agent_go(scene->world, id, (amble_point){x, y}));
}

static double distance_from(const stage *scene, amble_agent_id id, double x, double y) {
    return point_distance(stage_read(scene, id).pose.position, (amble_point){x, y});
}

// Steps until the agent has arrived, which must be within the limit. Returns the time taken.
static double await(const stage *scene, amble_agent_id id, double limit) {
    int steps = 0;
    for (; stage_read(scene, id).activity != AMBLE_ACTIVITY_STANDING; steps++) {
        assert_at_most(steps * STAGE_STEP, limit);
        assert_ok(amble_world_step(scene->world, STAGE_STEP));
    }
    return steps * STAGE_STEP;
}

static stage open_plan(amble_shape floor, const amble_shape *obstacles, size_t count) {
    stage scene = stage_plan(floor, obstacles, count);
    stage_open(&scene);
    return scene;
}

// Two rooms either side of x = 0, joined by a way 0.7 m wide and twice `half` long.
static stage two_rooms(double half) {
    amble_shape walls[] = {amble_box(-half, -4, half, -0.35), amble_box(-half, 0.35, half, 4)};
    return open_plan(amble_box(-10, -4, 10, 4), walls, LENGTH(walls));
}

// The tag is 0 for those going east, and 1 for west.
static void add_crosser(const stage *scene, dice *luck, const amble_place_id exits[2],
                        uint64_t tag) {
    amble_agent_def def = amble_agent_defaults();
    def.position = dice_point(luck, (amble_box_shape){{5, -3.5}, {8, 3.5}});
    def.position.x *= tag ? 1 : -1;
    def.tag = tag;
    amble_agent_id id;
    assert_ok(amble_agent_add(scene->world, &def, &id));
    assert_ok(
        amble_agent_send(scene->world, id, &(amble_order){.place = exits[tag], .pass = true}));
}

// Whoever gets through is replaced, so both queues stay as long as they were.
static void check_shares(int eastward, int westward) {
    const int seconds = 400;
    stage scene = two_rooms(0.1);
    amble_shape ends[] = {amble_box(9, -4, 10, 4), amble_box(-10, -4, -9, 4)};
    amble_place_id exits[2];
    assert_ok(amble_place_add(scene.world, (amble_shapes){&ends[0], 1}, &exits[0]));
    assert_ok(amble_place_add(scene.world, (amble_shapes){&ends[1], 1}, &exits[1]));
    dice luck = {(uint64_t)eastward};
    for (int i = 0; i < eastward + westward; i++) {
        add_crosser(&scene, &luck, exits, i >= eastward);
    }

    double through[2] = {0, 0};
    for (int step = 0; step * STAGE_STEP < seconds; step++) {
        assert_ok(amble_world_step(scene.world, STAGE_STEP));
        amble_events events = amble_world_events(scene.world);
        for (size_t i = 0; i < events.count; i++) {
            if (events.items[i].kind == AMBLE_EVENT_ARRIVED) {
                through[events.items[i].tag]++;
                assert_ok(amble_agent_remove(scene.world, events.items[i].agent));
                add_crosser(&scene, &luck, exits, events.items[i].tag);
            }
        }
    }
    print_message("queues of %d and %d: %.0f and %.0f through\n", eastward, westward, through[0],
                  through[1]);
    assert_between(through[0] / (through[0] + through[1]), 0.4, 0.6);
    assert_at_least((through[0] + through[1]) / seconds, 0.6);
    stage_close(&scene);
}

static void both_sides_of_a_narrow_door_get_their_share(void **state) {
    (void)state;
    check_shares(30, 30);
    check_shares(50, 25);
}

static void the_higher_priority_goes_first(void **state) {
    (void)state;
    for (int west_is_urgent = 0; west_is_urgent < 2; west_is_urgent++) {
        stage scene = two_rooms(4);
        amble_agent_id west = add_sized(&scene, -1, 0, 0.2, west_is_urgent);
        amble_agent_id east = add_sized(&scene, 1, 0, 0.2, !west_is_urgent);
        send(&scene, west, 7, 2);
        send(&scene, east, -7, 2);
        await(&scene, west_is_urgent ? west : east, 20);
        assert_at_least(stage_read(&scene, west_is_urgent ? east : west).remaining, 5);
        await(&scene, west_is_urgent ? east : west, 20);
        stage_close(&scene);
    }
}

static void one_who_stands_in_a_passage_lets_a_walker_by_and_goes_back(void **state) {
    (void)state;
    stage scene = two_rooms(1);
    amble_agent_id idler = stage_agent(&scene, 0, 0);
    amble_agent_id walker = stage_agent(&scene, -5, 0);
    send(&scene, walker, 6, 0);
    await(&scene, walker, 20);
    stage_run(&scene, 5);
    assert_at_most(distance_from(&scene, idler, 0, 0), 0.05);
    stage_close(&scene);
}

static void a_walker_stops_beside_one_who_covers_its_goal_in_a_corner(void **state) {
    (void)state;
    stage scene = stage_room(5, 5);
    add_sized(&scene, 0.7, 0.7, 0.3, 0);
    amble_agent_id walker = add_sized(&scene, 3, 3, 0.2, 0);
    send(&scene, walker, 0.25, 0.25);
    await(&scene, walker, 15);
    assert_at_most(distance_from(&scene, walker, 0.25, 0.25), 0.8);
    stage_close(&scene);
}

// The way is too narrow for the bystander, which is wedged in its mouth by the walker.
static void one_who_plugs_a_gap_walks_out_of_it(void **state) {
    (void)state;
    amble_shape walls[] = {amble_box(0, -3, 3, -0.35), amble_box(0, 0.35, 3, 3),
                           amble_box(1, -1, 3, -0.22), amble_box(1, 0.22, 3, 1)};
    stage scene = open_plan(amble_box(-4, -3, 6, 3), walls, LENGTH(walls));
    add_sized(&scene, 0.6, 0, 0.3, 0);
    amble_agent_id walker = add_sized(&scene, -2, 0, 0.18, 0);
    send(&scene, walker, 5, 0);
    await(&scene, walker, 60);
    assert_at_most(distance_from(&scene, walker, 5, 0), 0.15);
    stage_close(&scene);
}

// This bystander is in a chamber that it cannot leave.
static void a_way_that_stays_blocked_is_given_up_for_another(void **state) {
    (void)state;
    amble_shape walls[] = {amble_box(0, -3, 2, -0.35),   amble_box(0, 0.35, 2, 5),
                           amble_box(0, -1, 0.6, -0.22), amble_box(0, 0.22, 0.6, 1),
                           amble_box(1.4, -1, 2, -0.22), amble_box(1.4, 0.22, 2, 1)};
    stage scene = open_plan(amble_box(-4, -3, 6, 7), walls, LENGTH(walls));
    add_sized(&scene, 1, 0, 0.3, 0);
    amble_agent_id walker = add_sized(&scene, -2, 0, 0.18, 0);
    send(&scene, walker, 5, 0);
    assert_at_least(await(&scene, walker, 60), 20);
    assert_at_most(distance_from(&scene, walker, 5, 0), 0.15);
    stage_close(&scene);
}

static void a_body_passes_a_gap_that_it_only_just_fits(void **state) {
    (void)state;
    const double width = 2 * (0.2 + AMBLE_ROUTE_MARGIN) + 0.001;
    amble_shape walls[] = {amble_box(-0.1, -5, 0.1, 0), amble_box(-1, width, 1, 5)};
    stage scene = open_plan(amble_box(-5, -5, 5, 5), walls, LENGTH(walls));
    amble_agent_id walker = stage_agent(&scene, -3, -2);
    send(&scene, walker, 3, -2);
    await(&scene, walker, 10);
    stage_close(&scene);
}

// The gap narrows to 3 mm more than the bystander, which no route would take it through.
static void one_who_is_wedged_in_a_gap_of_its_own_width_lets_a_walker_by(void **state) {
    (void)state;
    amble_point side[] = {{-2, 0.28}, {0, 0.2015}, {0, 3}, {-2, 3}};
    amble_shape walls[] = {amble_polygon(side, LENGTH(side)), amble_box(-2, -3, 0, -0.2015)};
    stage scene = open_plan(amble_box(-6, -3, 4, 3), walls, LENGTH(walls));
    amble_agent_id idler = add_sized(&scene, -0.05, 0, 0.2, 0);
    amble_agent_id walker = add_sized(&scene, -5, 0, 0.17, 0);
    send(&scene, walker, 3, 0);
    await(&scene, walker, 25);
    stage_run(&scene, 20);
    assert_at_most(point_distance(stage_read(&scene, idler).pose.velocity, (amble_point){0, 0}),
                   0.01);
    stage_close(&scene);
}

static void three_who_meet_in_a_long_lane_all_get_out(void **state) {
    (void)state;
    stage scene = two_rooms(7);
    amble_agent_id idler = stage_agent(&scene, -5, 0);
    amble_agent_id west = stage_agent(&scene, -6, 0);
    amble_agent_id east = stage_agent(&scene, 6, 0);
    send(&scene, west, 9, 3);
    send(&scene, east, -9, 3);
    stage_run(&scene, 3);
    send(&scene, idler, -9, -3);
    await(&scene, west, 90);
    await(&scene, east, 60);
    await(&scene, idler, 60);
    stage_close(&scene);
}

static void those_who_stop_in_a_room_leave_its_door_free(void **state) {
    (void)state;
    stage scene = two_rooms(0.1);
    amble_shape room = amble_box(0.1, -3, 5, 3);
    amble_order order = {0};
    assert_ok(amble_place_add(scene.world, (amble_shapes){&room, 1}, &order.place));
    amble_agent_id ids[30];
    for (size_t i = 0; i < LENGTH(ids); i++) {
        ids[i] = stage_agent(&scene, -4, 0);
        assert_ok(amble_agent_send(scene.world, ids[i], &order));
    }
    for (size_t i = 0; i < LENGTH(ids); i++) {
        await(&scene, ids[i], 90);
    }
    stage_run(&scene, 10);
    for (size_t i = 0; i < LENGTH(ids); i++) {
        assert_between(stage_read(&scene, ids[i]).pose.position.x, 0.1, 5.2);
        assert_at_least(distance_from(&scene, ids[i], 0.1, 0), 1);
    }
    stage_close(&scene);
}

static void those_who_queue_at_a_door_go_on_to_their_gathering(void **state) {
    (void)state;
    amble_shape walls[] = {amble_box(-0.2, -8, 0.2, -0.6), amble_box(-0.2, 0.6, 0.2, 8)};
    stage scene = open_plan(amble_box(-8, -8, 10, 8), walls, LENGTH(walls));
    dice luck = {1};
    amble_agent_id ids[120];
    for (size_t i = 0; i < LENGTH(ids); i++) {
        amble_point start = dice_point(&luck, (amble_box_shape){{-7, -7}, {-1, 7}});
        ids[i] = stage_agent(&scene, start.x, start.y);
        send(&scene, ids[i], 5, 0);
    }
    for (size_t i = 0; i < LENGTH(ids); i++) {
        await(&scene, ids[i], 150);
        assert_at_most(distance_from(&scene, ids[i], 5, 0), 4.8); // nearer than the door
    }
    stage_close(&scene);
}

static void nobody_overshoots_or_circles_a_goal(void **state) {
    (void)state;
    const double steps[] = {0.001, 1.0 / 120, 0.05, 0.5};
    for (size_t i = 0; i < LENGTH(steps); i++) {
        stage scene = stage_room(10, 10);
        amble_agent_id walker = stage_agent(&scene, 1, 5);
        send(&scene, walker, 6, 5);
        for (int step = 0; step * steps[i] < 7; step++) {
            assert_ok(amble_world_step(scene.world, steps[i]));
            assert_at_most(stage_read(&scene, walker).pose.position.x, 6.001);
        }
        assert_int_equal(stage_read(&scene, walker).activity, AMBLE_ACTIVITY_STANDING);
        assert_at_most(distance_from(&scene, walker, 6, 5), 0.021);
        stage_close(&scene);
    }
}

static void the_same_order_every_frame_is_harmless(void **state) {
    (void)state;
    stage scene = stage_room(20, 20);
    amble_shape half = amble_box(8, 0, 20, 20);
    amble_order order = {0};
    assert_ok(amble_place_add(scene.world, (amble_shapes){&half, 1}, &order.place));
    amble_agent_id walker = stage_agent(&scene, 1, 10);
    for (int step = 0; amble_world_events(scene.world).count == 0; step++) {
        assert_at_most(step * STAGE_STEP, 20);
        assert_ok(amble_agent_send(scene.world, walker, &order));
        assert_ok(amble_world_step(scene.world, STAGE_STEP));
    }
    assert_int_equal(amble_world_events(scene.world).items[0].kind, AMBLE_EVENT_ARRIVED);
    stage_close(&scene);
}

static void long_and_short_steps_in_turn_do_not_carry_anyone_past_a_goal(void **state) {
    (void)state;
    stage scene = stage_room(10, 10);
    amble_agent_id walker = stage_agent(&scene, 1, 5);
    send(&scene, walker, 6, 5);
    for (int step = 0; step < 40; step++) {
        assert_ok(amble_world_step(scene.world, step % 2 ? 0.5 : 1.0 / 60));
        assert_at_most(stage_read(&scene, walker).pose.position.x, 6.001);
    }
    assert_int_equal(stage_read(&scene, walker).activity, AMBLE_ACTIVITY_STANDING);
    stage_close(&scene);
}

static double distance_from_home(const stage *scene, amble_agent_id id) {
    amble_point at = stage_read(scene, id).pose.position;
    return hypot(at.x - 5, at.y - 5);
}

static void one_who_cannot_quite_get_home_does_not_settle_for_less(void **state) {
    (void)state;
    stage scene = stage_room(10, 10);
    amble_agent_id stander = stage_agent(&scene, 5, 5);
    amble_agent_id player = stage_agent(&scene, 3, 5);
    assert_ok(amble_agent_drive(scene.world, player, (amble_point){1, 0}));
    for (int step = 0; distance_from_home(&scene, stander) < 0.45; step++) {
        assert_at_most(step * STAGE_STEP, 20);
        amble_point at = stage_read(&scene, stander).pose.position;
        amble_point from = stage_read(&scene, player).pose.position;
        assert_ok(amble_agent_drive(scene.world, player,
                                    (amble_point){3 * (at.x - from.x), 3 * (at.y - from.y)}));
        stage_run(&scene, STAGE_STEP);
    }

    // The player takes up a little of its place, and leaves later.
    amble_point at = stage_read(&scene, stander).pose.position;
    double scale = -0.36 / distance_from_home(&scene, stander);
    amble_location beside = {{5 + scale * (at.x - 5), 5 + scale * (at.y - 5)}, 0};
    assert_ok(amble_agent_teleport(scene.world, player, beside, 0, NULL));
    assert_ok(amble_agent_drive(scene.world, player, (amble_point){0, 0}));
    stage_run(&scene, 8);
    assert_ok(amble_agent_remove(scene.world, player));
    stage_run(&scene, 5);
    assert_at_most(distance_from_home(&scene, stander), 0.025);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(both_sides_of_a_narrow_door_get_their_share),
        cmocka_unit_test(the_higher_priority_goes_first),
        cmocka_unit_test(one_who_stands_in_a_passage_lets_a_walker_by_and_goes_back),
        cmocka_unit_test(a_walker_stops_beside_one_who_covers_its_goal_in_a_corner),
        cmocka_unit_test(one_who_cannot_quite_get_home_does_not_settle_for_less),
        cmocka_unit_test(one_who_plugs_a_gap_walks_out_of_it),
        cmocka_unit_test(a_way_that_stays_blocked_is_given_up_for_another),
        cmocka_unit_test(a_body_passes_a_gap_that_it_only_just_fits),
        cmocka_unit_test(one_who_is_wedged_in_a_gap_of_its_own_width_lets_a_walker_by),
        cmocka_unit_test(three_who_meet_in_a_long_lane_all_get_out),
        cmocka_unit_test(those_who_stop_in_a_room_leave_its_door_free),
        cmocka_unit_test(those_who_queue_at_a_door_go_on_to_their_gathering),
        cmocka_unit_test(nobody_overshoots_or_circles_a_goal),
        cmocka_unit_test(the_same_order_every_frame_is_harmless),
        cmocka_unit_test(long_and_short_steps_in_turn_do_not_carry_anyone_past_a_goal),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
