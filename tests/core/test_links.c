// Links: taking turns at them, landing, switching them off, and animating them.

#include "support/ration.h"
#include "support/ruler.h"
#include "support/stored.h"

#include <math.h>
#include <stdlib.h>

enum {
    YARD,
    ROOF,
    MOST_AGENTS = 64
};

// A yard from (0, 0) to (10, 10), and beside it a roof from (11, 0) to (21, 10).
static stage yard_and_roof(void) {
    amble_shape floors[] = {amble_box(0, 0, 10, 10), amble_box(11, 0, 21, 10)};
    floors[ROOF].floor = ROOF;
    amble_map_def plan = amble_map_defaults();
    plan.walkable = (amble_shapes){floors, 2};
    plan.elevations = (const double[]){0, 4};
    plan.floor_count = 2;
    stage scene = {0};
    assert_ok(amble_map_create(&plan, &scene.map, NULL));
    scene.def = amble_world_defaults(scene.map);
    stage_open(&scene);
    return scene;
}

static amble_link_def ladder_at(double y) {
    amble_link_def def = amble_link_defaults();
    def.from = (amble_location){{9.5, y}, YARD};
    def.to = (amble_location){{11.5, y}, ROOF};
    def.time = 3;
    return def;
}

static amble_link_id add_link(const stage *scene, amble_link_def def) {
    amble_link_id id;
    assert_ok(amble_link_add(scene->world, &def, &id));
    return id;
}

static amble_agent_id add_climber(const stage *scene, dice *luck, int from) {
    const amble_box_shape sides[] = {{{1, 1}, {7, 9}}, {{14, 1}, {20, 9}}};
    amble_agent_def def = amble_agent_defaults();
    def.position = dice_point(luck, sides[from]);
    def.floor = from;
    def.radius = dice_roll(luck, 0.18, 0.35);
    def.tag = amble_world_poses(scene->world).count;
    amble_order order = {.point = dice_point(luck, sides[!from]), .floor = !from};
    amble_agent_id id;
    assert_ok(amble_agent_add(scene->world, &def, &id));
    assert_ok(amble_agent_send(scene->world, id, &order));
    return id;
}

typedef struct tally {
    int events[AMBLE_EVENT_STOPPED_SHORT + 1];
    int by_link[3];
    int most_riders;
    double time;
} tally;

// Nobody who is on the ground may be in anybody else.
static void step(const stage *scene, tally *seen) {
    assert_ok(amble_world_step(scene->world, STAGE_STEP));
    seen->time += STAGE_STEP;
    amble_events events = amble_world_events(scene->world);
    for (const amble_event *event = events.items; event < events.items + events.count; event++) {
        seen->events[event->kind]++;
        seen->by_link[event->link.number] += event->kind == AMBLE_EVENT_LINK_ENTERED;
    }

    amble_poses poses = amble_world_poses(scene->world);
    bool rides[MOST_AGENTS];
    int riders = 0;
    for (size_t i = 0; i < poses.count; i++) {
        rides[i] = stage_read(scene, poses.items[i].id).activity == AMBLE_ACTIVITY_ON_LINK;
        riders += rides[i];
        for (size_t k = 0; k < i; k++) {
            assert_true(rides[i] || rides[k] || body_gap(&poses.items[i], &poses.items[k]) >= 0);
        }
    }
    seen->most_riders = riders > seen->most_riders ? riders : seen->most_riders;
}

static tally run_until(const stage *scene, amble_event_kind kind, int count, double seconds) {
    tally seen = {0};
    while (seen.events[kind] < count && seen.time < seconds) {
        step(scene, &seen);
    }
    assert_int_equal(seen.events[kind], count);
    return seen;
}

static void twenty_pass_each_other_on_one_ladder(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 20; seed++) {
        stage scene = yard_and_roof();
        add_link(&scene, ladder_at(seed % 2 ? 5 : 0.5));
        dice luck = {seed};
        for (int i = 0; i < 20; i++) {
            add_climber(&scene, &luck, i % 2);
        }
        tally seen = run_until(&scene, AMBLE_EVENT_ARRIVED, 20, 120);
        assert_int_equal(seen.events[AMBLE_EVENT_LINK_ENTERED], 20);
        assert_int_equal(seen.events[AMBLE_EVENT_LINK_LEFT], 20);
        assert_int_equal(seen.most_riders, 1);
        assert_between(seen.time, 60, 95);
        stage_close(&scene);
    }
}

static void a_link_carries_as_many_at_once_as_it_has_room_for(void **state) {
    (void)state;
    stage scene = yard_and_roof();
    amble_link_def def = ladder_at(5);
    def.time = 10;
    def.capacity = 4;
    add_link(&scene, def);
    dice luck = {1};
    for (int i = 0; i < 20; i++) {
        add_climber(&scene, &luck, YARD);
    }
    assert_int_equal(run_until(&scene, AMBLE_EVENT_ARRIVED, 20, 80).most_riders, 4);
    stage_close(&scene);
}

// Nobody ends the animated crossing, so that link is blocked for good.
static void a_queue_stalls_only_if_its_link_is_blocked(void **state) {
    (void)state;
    for (int is_blocked = 0; is_blocked < 2; is_blocked++) {
        stage scene = yard_and_roof();
        amble_link_def def = ladder_at(5);
        def.time = 12;
        def.animated = is_blocked;
        add_link(&scene, def);
        dice luck = {1};
        for (int i = 0; i < 6; i++) {
            add_climber(&scene, &luck, i % 2);
        }
        tally seen = {0};
        bool has_stalled[6] = {0};
        while (seen.time < (is_blocked ? 45 : 100)) {
            step(&scene, &seen);
            amble_events events = amble_world_events(scene.world);
            for (size_t i = 0; i < events.count; i++) {
                has_stalled[events.items[i].tag] |= events.items[i].kind == AMBLE_EVENT_STALLED;
            }
        }
        for (int i = 0; i < 6; i++) {
            assert_int_equal(has_stalled[i], is_blocked);
        }
        assert_int_equal(seen.events[AMBLE_EVENT_ARRIVED], is_blocked ? 0 : 6);
        stage_close(&scene);
    }
}

static void a_crowd_shares_two_ladders(void **state) {
    (void)state;
    stage scene = yard_and_roof();
    add_link(&scene, ladder_at(5));
    add_link(&scene, ladder_at(9.5));
    dice luck = {1};
    for (int i = 0; i < 30; i++) {
        add_climber(&scene, &luck, YARD);
    }
    assert_in_range(run_until(&scene, AMBLE_EVENT_ARRIVED, 30, 75).by_link[2], 10, 20);
    stage_close(&scene);
}

static void a_drop_goes_one_way_and_a_filter_may_bar_it(void **state) {
    (void)state;
    stage scene = yard_and_roof();
    amble_link_def def = ladder_at(5);
    def.one_way = true;
    def.kind = 3;
    add_link(&scene, def);
    amble_filter_def timid = amble_filter_defaults();
    timid.costs[3] = INFINITY;
    amble_filter_id filter;
    assert_ok(amble_filter_add(scene.world, &timid, &filter));

    dice luck = {1};
    amble_agent_id with = add_climber(&scene, &luck, YARD);
    amble_agent_id against = add_climber(&scene, &luck, ROOF);
    amble_agent_id barred = add_climber(&scene, &luck, YARD);
    assert_ok(amble_agent_set_filter(scene.world, barred, filter));
    assert_int_equal(run_until(&scene, AMBLE_EVENT_ARRIVED, 1, 30).events[AMBLE_EVENT_NO_ROUTE], 2);
    assert_int_equal(stage_read(&scene, with).pose.floor, ROOF);
    assert_int_equal(stage_read(&scene, against).activity, AMBLE_ACTIVITY_NO_ROUTE);

    assert_ok(amble_agent_set_filter(scene.world, barred, (amble_filter_id){0}));
    run_until(&scene, AMBLE_EVENT_ARRIVED, 1, 30);
    stage_close(&scene);
}

static void a_link_that_is_switched_off_strands_nobody_in_silence(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 10; seed++) {
        stage scene = yard_and_roof();
        amble_link_id ladder = add_link(&scene, ladder_at(5));
        dice luck = {seed};
        for (int i = 0; i < 10; i++) {
            add_climber(&scene, &luck, i % 2);
        }
        tally seen = run_until(&scene, AMBLE_EVENT_LINK_ENTERED, 3, 30);
        assert_ok(amble_link_set_enabled(scene.world, ladder, false));
        while (seen.time < 60) {
            step(&scene, &seen);
        }
        assert_int_equal(seen.events[AMBLE_EVENT_ARRIVED], 3);
        assert_int_equal(seen.events[AMBLE_EVENT_NO_ROUTE], 7);

        if (seed % 2) {
            assert_ok(amble_link_set_enabled(scene.world, ladder, true));
        } else {
            add_link(&scene, ladder_at(1));
        }
        run_until(&scene, AMBLE_EVENT_ARRIVED, 7, 50);
        stage_close(&scene);
    }
}

static void an_animated_crossing_lasts_until_the_game_ends_it(void **state) {
    (void)state;
    stage scene = yard_and_roof();
    amble_link_def def = ladder_at(5);
    def.animated = true;
    amble_link_id ladder = add_link(&scene, def);
    amble_agent_id id = add_climber(&scene, &(dice){1}, ROOF);
    assert_int_equal(amble_agent_finish_link(scene.world, id), AMBLE_BAD_INPUT);
    run_until(&scene, AMBLE_EVENT_LINK_ENTERED, 1, 20);
    assert_true(amble_world_events(scene.world).items[0].is_backwards);

    stage_run(&scene, 1.5);
    assert_near(stage_read(&scene, id).pose.height, 2, 0.1);
    assert_int_equal(stage_read(&scene, id).link.number, ladder.number);
    assert_near(run_until(&scene, AMBLE_EVENT_STALLED, 1, 20).time, 1.5 + AMBLE_STALL_TIME, 0.2);

    assert_ok(amble_agent_finish_link(scene.world, id));
    run_until(&scene, AMBLE_EVENT_LINK_LEFT, 1, STAGE_STEP);
    run_until(&scene, AMBLE_EVENT_ARRIVED, 1, 20);
    stage_close(&scene);
}

static void nobody_lands_in_those_who_stand_at_the_end(void **state) {
    (void)state;
    stage scene = yard_and_roof();
    add_link(&scene, ladder_at(5));
    dice luck = {1};
    for (int i = 0; i < 35; i++) {
        amble_agent_def def = amble_agent_defaults();
        def.position = i < 30 ? (amble_point){9.5, 5} : (amble_point){0, 0};
        if (i < 30) {
            assert_ok(amble_agent_add(scene.world, &def, NULL));
        } else {
            add_climber(&scene, &luck, ROOF);
        }
    }
    run_until(&scene, AMBLE_EVENT_ARRIVED, 5, 90);
    stage_close(&scene);
}

static void a_player_at_the_foot_of_a_ladder_sends_others_to_the_next(void **state) {
    (void)state;
    stage scene = yard_and_roof();
    amble_link_def slow = ladder_at(9.5);
    slow.time = 25;
    slow.capacity = 3;
    add_link(&scene, ladder_at(5));
    add_link(&scene, slow);
    amble_agent_def player = amble_agent_defaults();
    player.position = (amble_point){9.3, 5};
    player.radius = 0.65;
    amble_agent_id id;
    assert_ok(amble_agent_add(scene.world, &player, &id));
    assert_ok(amble_agent_drive(scene.world, id, (amble_point){0, 0}));
    dice luck = {1};
    for (int i = 0; i < 3; i++) {
        add_climber(&scene, &luck, YARD);
    }
    assert_int_equal(run_until(&scene, AMBLE_EVENT_ARRIVED, 3, 70).by_link[2], 3);
    stage_close(&scene);
}

static void a_teleporter_passes_a_crowd_as_a_door_would(void **state) {
    (void)state;
    stage scene = yard_and_roof();
    amble_link_def def = ladder_at(5);
    def.time = 0;
    add_link(&scene, def);
    dice luck = {1};
    for (int i = 0; i < 30; i++) {
        add_climber(&scene, &luck, YARD);
    }
    run_until(&scene, AMBLE_EVENT_LINK_LEFT, 30, 25);
    stage_close(&scene);
}

static void a_teleporter_is_taken_only_where_it_is_quicker(void **state) {
    (void)state;
    stage scene = stage_room(100, 10);
    amble_link_def def = amble_link_defaults();
    def.from.point = (amble_point){10, 5};
    def.to.point = (amble_point){90, 5};
    def.time = 0;
    amble_link_id teleporter = add_link(&scene, def);
    amble_agent_id far = stage_agent(&scene, 20, 2);
    amble_agent_id near = stage_agent(&scene, 30, 8);
    assert_ok(amble_agent_go(scene.world, far, (amble_point){80, 2}));
    assert_ok(amble_agent_go(scene.world, near, (amble_point){55, 8}));
    assert_int_equal(run_until(&scene, AMBLE_EVENT_ARRIVED, 2, 22).by_link[1], 1);

    amble_path path;
    assert_ok(amble_query_trip(scene.query, (amble_location){{85, 5}, 0},
                               (amble_location){{2, 5}, 0}, &(amble_traveller){.radius = 0.2},
                               false, &path));
    assert_int_equal(path.count, 4);
    assert_int_equal(path.marks[1].link.number, teleporter.number);
    assert_near(path.cost, 13, 0.1);
    stage_close(&scene);
}

static void a_crossing_goes_on_from_stored_bytes_to_the_same_bits(void **state) {
    (void)state;
    stage scene = yard_and_roof();
    add_link(&scene, ladder_at(5));
    dice luck = {1};
    for (int i = 0; i < 12; i++) {
        add_climber(&scene, &luck, i % 2);
    }
    for (int round = 0; round < 60; round++) {
        stored bytes = store_world(scene.world);
        stage other = scene;
        stage_open(&other);
        assert_ok(load_world(other.world, bytes, &(amble_error){0}));
        stage_run(&scene, 0.65);
        stage_run(&other, 0.65);
        assert_int_equal(amble_world_hash(other.world), amble_world_hash(scene.world));
        stage_clear(&other);
        free(bytes.items);
    }
    stage_close(&scene);
}

// A step that runs out may have seen to routes, so only the outcome is compared.
static void running_out_of_memory_only_delays_a_call(void **state) {
    (void)state;
    stage scene = yard_and_roof();
    amble_link_def ladder = ladder_at(5);
    amble_shape pond = amble_circle(5, 5, 2);
    amble_filter_def any = amble_filter_defaults();
    ration store = {.granted = 1};
    for (size_t refused = 0; store.granted >= refused; refused++) {
        store = (ration){.refused = refused};
        scene.def.allocator = (amble_allocator){allocate_rationed, release_rationed, &store};
        amble_world *world;
        amble_place_id place;
        amble_agent_id id;
        amble_agent_def def = amble_agent_defaults();
        def.position = (amble_point){1, 5};
        TWICE(amble_world_create(&scene.def, &world, NULL));
        TWICE(amble_link_add(world, &ladder, NULL));
        TWICE(amble_filter_add(world, &any, &def.filter));
        TWICE(amble_place_add(world, (amble_shapes){&pond, 1}, &place));
        TWICE(amble_place_set_cost(world, place, 9));
        TWICE(amble_agent_add(world, &def, &id));
        TWICE(amble_agent_send(world, id, &(amble_order){.point = {13, 5}, .floor = ROOF}));
        for (int i = 0; i < 140; i++) {
            TWICE(amble_world_step(world, 0.1));
        }
        assert_near(amble_world_poses(world).items->position.x, 13, 0.05);
        amble_world_destroy(world);
        assert_int_equal(store.bytes_out, 0);
    }
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(twenty_pass_each_other_on_one_ladder),
        cmocka_unit_test(a_link_carries_as_many_at_once_as_it_has_room_for),
        cmocka_unit_test(a_queue_stalls_only_if_its_link_is_blocked),
        cmocka_unit_test(a_crowd_shares_two_ladders),
        cmocka_unit_test(a_drop_goes_one_way_and_a_filter_may_bar_it),
        cmocka_unit_test(a_link_that_is_switched_off_strands_nobody_in_silence),
        cmocka_unit_test(an_animated_crossing_lasts_until_the_game_ends_it),
        cmocka_unit_test(nobody_lands_in_those_who_stand_at_the_end),
        cmocka_unit_test(a_player_at_the_foot_of_a_ladder_sends_others_to_the_next),
        cmocka_unit_test(a_teleporter_passes_a_crowd_as_a_door_would),
        cmocka_unit_test(a_teleporter_is_taken_only_where_it_is_quicker),
        cmocka_unit_test(running_out_of_memory_only_delays_a_call),
        cmocka_unit_test(a_crossing_goes_on_from_stored_bytes_to_the_same_bits),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
