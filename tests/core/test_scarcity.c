// Running out of memory is safe in levels, in tangled plans, and in a world that has one of
// everything. test_memory.c shows the same of each method.

#include "support/concourse.h"
#include "support/scarcity.h"

#include <math.h>

// A call on the world that fails leaves its hash as it was, and is then made again.
#define CHANGE(world, call)                                                                        \
    for (uint64_t before = amble_world_hash(world);                                                \
         ran_out_of_memory(call, amble_world_error(world));) {                                     \
        assert_int_equal(amble_world_hash(world), before);                                         \
    }

static uint8_t encoded[1 << 16];

// Maps.

// Builds a map, and builds it again from its stored bytes.
static uint64_t build_and_decode(const void *context) {
    amble_map_def plan = *(const amble_map_def *)context;
    plan.allocator = scarce_allocator();
    amble_map *map = NULL;
    amble_error error = {0};
    if (ran_out_of_memory(amble_map_create(&plan, &map, &error), error.message)) {
        assert_null(map);
        return GAVE_UP;
    }
    size_t size = amble_map_encode(map, encoded, sizeof encoded);
    uint64_t digest = (uint64_t)(1e9 * amble_map_area(map)) + amble_map_walls(map, 0, NULL, 0);
    amble_map_destroy(map);
    if (plan.level) {
        map = NULL;
        amble_status status = amble_map_decode(encoded, size, plan.allocator, &map, &error);
        digest = ran_out_of_memory(status, error.message) ? GAVE_UP : digest;
        amble_map_destroy(map);
    }
    return digest;
}

// A slab, and two of other kinds that meet it in the middle of its edge.
static const float SLAB_VERTICES[] = {0, 0, 0, 4, 0, 0, 4, 4, 0, 0, 4, 0,
                                      8, 0, 1, 8, 2, 1, 4, 2, 0, 8, 4, 1};
static const amble_level_def SLABS = {
    .vertices = SLAB_VERTICES,
    .vertex_count = LENGTH(SLAB_VERTICES) / 3,
    .up = AMBLE_UP_Z,
    .indices = (const uint32_t[]){0, 1, 2, 3, 1, 4, 5, 6, 6, 5, 7, 2},
    .sizes = (const uint32_t[]){4, 4, 4},
    .polygon_count = 3,
    .kinds = (const uint8_t[]){0, 1, 2},
    .costs = (const float[]){1, 2, 1},
    .step = 0.05,
};

static void a_level_that_runs_out_leaks_nothing(void **state) {
    (void)state;
    refuse_new_requests(build_and_decode, &(amble_map_def){.level = &SLABS});
}

static void a_tangled_plan_that_runs_out_leaks_nothing(void **state) {
    (void)state;
    enum {
        SPOKES = 9
    };
    amble_shape floors[] = {amble_box(0, 0, 12, 6), amble_box(9, 0, 12, 6)};
    floors[1].floor = 1;
    amble_shape obstacles[SPOKES + 2] = {amble_box(4, 0, 4.2, 2), amble_box(4, 3, 4.2, 6)};
    amble_point spokes[SPOKES][3];
    for (int i = 0; i < SPOKES; i++) {
        spokes[i][0] = (amble_point){2, 3};
        for (int side = 1; side < 3; side++) {
            double angle = 0.6 * i + 0.2 * side;
            spokes[i][side] = (amble_point){2 + cos(angle), 3 + sin(angle)};
        }
        obstacles[2 + i] = amble_polygon(spokes[i], 3);
    }
    amble_map_def plan = {
        .walkable = {floors, LENGTH(floors)},
        .obstacles = {obstacles, LENGTH(obstacles)},
        .elevations = (const double[]){0, 3},
        .floor_count = 2,
        .stairs = &(amble_stair_def){.bottom = {{6, 0}, {6, 1}, 0}, .top = {{9, 0}, {9, 1}, 1}},
        .stair_count = 1,
        .doors = &(amble_door_def){.line = {{4.2, 2}, {4.2, 3}, 0}, .leaf = AMBLE_LEAF_RIGHT},
        .door_count = 1,
    };
    refuse_new_requests(build_and_decode, &plan);
}

// Worlds.

static amble_world *create_world(const amble_map *map) {
    amble_world_def def = amble_world_defaults(map);
    def.allocator = scarce_allocator();
    amble_world *world;
    amble_error error = {0};
    INSIST(amble_world_create(&def, &world, &error), error.message);
    return world;
}

static amble_agent_id add_agent(amble_world *world, amble_agent_def def, double x, double y) {
    amble_agent_id id;
    def.position = (amble_point){x, y};
    CHANGE(world, amble_agent_add(world, &def, &id));
    return id;
}

// A step that fails can be made again. For the same bits, the world is then rolled back.
static void take_steps(amble_world *world, int count) {
    amble_snapshot *before;
    assert_ok(amble_snapshot_create((amble_allocator){0}, &before, NULL));
    for (int i = 0; i < count; i++) {
        set_scarce(false);
        assert_ok(amble_world_save(world, before));
        set_scarce(true);
        if (ran_out_of_memory(amble_world_step(world, 0.1), amble_world_error(world))) {
            assert_ok(amble_world_step(world, 0.1));
            assert_ok(amble_world_restore(world, before));
            assert_ok(amble_world_step(world, 0.1));
        }
    }
    amble_snapshot_destroy(before);
}

// Copies a world into another, by way of stored bytes.
static void copy_world(amble_world *from, amble_world *to) {
    amble_snapshot *snapshot;
    amble_error error = {0};
    INSIST(amble_snapshot_create(scarce_allocator(), &snapshot, &error), error.message);
    CHANGE(from, amble_world_save(from, snapshot));
    size_t size = amble_snapshot_encode(snapshot, encoded, sizeof encoded);
    amble_snapshot_destroy(snapshot);
    INSIST(amble_snapshot_decode(encoded, size, scarce_allocator(), &snapshot, &error),
           error.message);
    CHANGE(to, amble_world_restore(to, snapshot));
    amble_snapshot_destroy(snapshot);
}

// Destroys the world, and returns the hash of a copy that has gone on a little.
static uint64_t future_of(amble_world *world, amble_world *copy) {
    copy_world(world, copy);
    take_steps(copy, 2);
    uint64_t hash = amble_world_hash(copy);
    amble_world_destroy(copy);
    amble_world_destroy(world);
    return hash;
}

static uint64_t measure_path(const amble_world *world, amble_location from, amble_location to) {
    amble_query *query;
    amble_error error = {0};
    amble_path path;
    INSIST(amble_query_create(world, scarce_allocator(), &query, &error), error.message);
    INSIST(amble_query_path(query, from, to, 0.2, &path), amble_query_error(query));
    amble_query_destroy(query);
    return (uint64_t)(1e9 * path.length);
}

static uint64_t measure_circle(const amble_map *map, amble_world *world) {
    amble_survey *survey;
    amble_error error = {0};
    amble_shape circle = amble_circle(1, 1, 1.5);
    amble_measure_def def = amble_measure_defaults();
    def.area = (amble_shapes){&circle, 1};
    def.map = map;
    INSIST(amble_survey_create(scarce_allocator(), &survey, &error), error.message);
    INSIST(amble_survey_add(survey, &def), amble_survey_error(survey));
    INSIST(amble_survey_take(survey, amble_world_poses(world), 1), amble_survey_error(survey));
    amble_area_figures figures;
    assert_ok(amble_survey_area(survey, 0, &figures));
    amble_survey_destroy(survey);
    return (uint64_t)(1e9 * figures.density);
}

static uint64_t play_on_level(const void *map) {
    amble_world *world = create_world(map);
    amble_agent_id id = add_agent(world, amble_agent_defaults(), 0.5, 0.5);
    CHANGE(world, amble_agent_go(world, id, (amble_point){7.5, 0.5}));

    const amble_point outline[] = {{3, 0.2}, {5, 0.2}, {5, 2.5}, {3, 2.5}};
    const amble_point hole[] = {{3.5, 1}, {4.5, 1}, {4.2, 1.5}};
    amble_shape pen = amble_polygon(outline, LENGTH(outline));
    pen.polygon.holes = &(amble_ring){hole, LENGTH(hole)};
    pen.polygon.hole_count = 1;
    CHANGE(world, amble_obstacle_add(world, (amble_shapes){&pen, 1}, NULL));
    take_steps(world, 2);

    uint64_t digest = measure_circle(map, world);
    digest += measure_path(world, (amble_location){{1, 1}, 0}, (amble_location){{7, 1}, 0});
    return digest + future_of(world, create_world(map));
}

static void a_world_on_a_level_has_the_future_of_one_that_never_ran_out(void **state) {
    (void)state;
    amble_map *map;
    assert_ok(amble_map_create(&(amble_map_def){.level = &SLABS}, &map, NULL));
    refuse_new_requests(play_on_level, map);
    amble_map_destroy(map);
}

// A room that an obstacle cuts in two, with two agents in its western half.
static amble_world *divide_room(const amble_map *map, amble_agent_id ids[2]) {
    set_scarce(false);
    amble_world *world = create_world(map);
    ids[0] = add_agent(world, amble_agent_defaults(), 1, 1);
    ids[1] = add_agent(world, amble_agent_defaults(), 2, 1);
    assert_ok(amble_obstacle_add_wall(world, (amble_line){{3, -1}, {3, 3}, 0}, NULL));
    assert_ok(amble_world_step(world, 0.1));
    set_scarce(true);
    return world;
}

static uint64_t ask_for_what_is_cut_off(const void *map) {
    amble_agent_id ids[2];
    amble_world *world = divide_room(map, ids);
    amble_spots_def bench = amble_spots_defaults();
    bench.spots = &(amble_spot){.at = {{5, 1}, 0}};
    bench.count = 1;
    amble_spots_id seats;
    CHANGE(world, amble_spots_add(world, &bench, &seats));
    CHANGE(world, amble_agent_go(world, ids[0], (amble_point){5, 1}));
    CHANGE(world, amble_agent_use(world, ids[1], seats));
    take_steps(world, 1);

    amble_events events = amble_world_events(world);
    assert_int_equal(events.count, 2);
    assert_int_equal(events.items[0].kind, AMBLE_EVENT_NO_ROUTE);
    assert_int_equal(events.items[1].kind, AMBLE_EVENT_NO_ROUTE);
    uint64_t hash = amble_world_hash(world);
    amble_world_destroy(world);
    return hash;
}

static uint64_t send_group_towards_what_is_cut_off(const void *map) {
    amble_agent_id ids[2];
    amble_world *world = divide_room(map, ids);
    amble_order order = {.point = {5, 1}, .flags = AMBLE_ORDER_NEAREST};
    CHANGE(world, amble_group_send(world, ids, LENGTH(ids), &order));
    set_scarce(false);
    for (int i = 0; i < 4; i++) {
        assert_ok(amble_world_step(world, 0.1));
    }
    uint64_t hash = amble_world_hash(world);
    amble_world_destroy(world);
    return hash;
}

static void running_out_never_makes_what_is_cut_off_seem_within_reach(void **state) {
    (void)state;
    stage scene = stage_plan(amble_box(0, 0, 6, 2), NULL, 0);
    refuse_every_request(ask_for_what_is_cut_off, scene.map);
    refuse_every_request(send_group_towards_what_is_cut_off, scene.map);
    amble_map_destroy(scene.map);
}

static amble_spots_id add_kiosk(amble_world *world) {
    amble_spots_def kiosk = amble_spots_defaults();
    kiosk.spots = &(amble_spot){.at = {{2, 11}, HALL}};
    kiosk.count = 1;
    kiosk.queue = (const amble_point[]){{3, 11}, {6, 11}};
    kiosk.queue_count = 2;
    amble_spots_id id;
    CHANGE(world, amble_spots_add(world, &kiosk, &id));
    return id;
}

static void add_fixtures(amble_world *world) {
    amble_lift_def lift = amble_lift_defaults();
    lift.stops = (const amble_lift_stop[]){{{{17, 11.5}, HALL}, {17, 14}},
                                           {{{33, 11.5}, GALLERY}, {17, 14}}};
    lift.stop_count = 2;
    lift.door_time = 0;
    amble_link_def ladder = amble_link_defaults();
    ladder.from = (amble_location){{29, 1}, HALL};
    ladder.to = (amble_location){{31, 1}, GALLERY};
    CHANGE(world, amble_lift_add(world, &lift, NULL));
    CHANGE(world, amble_link_add(world, &ladder, NULL));
    CHANGE(world, amble_stair_set_rules(world, 0, &(amble_stair_rules){.belt = 0.5}));
    CHANGE(world, amble_door_set_rules(world, 0, &(amble_door_rules){.service = 0.2}));
    CHANGE(world, amble_door_set_rules(world, 1, &(amble_door_rules){.must_be_seen = true}));
    CHANGE(world, amble_door_set_shut(world, 1, true));
}

// Enough shapes for a place to keep a tree of them.
static amble_place_id add_puddles(amble_world *world) {
    amble_shape puddles[20];
    for (size_t i = 0; i < LENGTH(puddles); i++) {
        puddles[i] = amble_box(6, 0.5 * (double)i, 7, 0.5 * (double)i + 0.4);
    }
    amble_place_id id;
    CHANGE(world, amble_place_add(world, (amble_shapes){puddles, LENGTH(puddles)}, &id));
    return id;
}

// Each starts beside what it is to use.
static void add_passengers_and_parties(amble_world *world) {
    amble_agent_def def = amble_agent_defaults();
    const amble_order upstairs = {.point = {35, 6}, .floor = GALLERY};
    const amble_point starts[] = {{11.4, 2}, {10.8, 2}, {17, 11.3}, {28.8, 1}, {20.2, 3}, {11, 4}};
    amble_agent_id ids[LENGTH(starts)];
    for (size_t i = 0; i < LENGTH(starts); i++) {
        def.floor = i == 4 ? FIRST_STAIR : HALL;
        ids[i] = add_agent(world, def, starts[i].x, starts[i].y);
        CHANGE(world, amble_agent_send(world, ids[i], &upstairs));
    }
    CHANGE(world, amble_party_form(world, ids, 2));

    // Each of these is nearest to another stair, so one must take the other's way.
    def.floor = HALL;
    const amble_order between_stairs = {.point = {35, 7.5}, .floor = GALLERY};
    amble_agent_id couple[] = {add_agent(world, def, 14, 5), add_agent(world, def, 14, 9.5)};
    CHANGE(world, amble_agent_send(world, couple[0], &between_stairs));
    CHANGE(world, amble_agent_send(world, couple[1], &between_stairs));
    CHANGE(world, amble_party_form(world, couple, LENGTH(couple)));
}

static void add_characters(amble_world *world) {
    amble_agent_def def = amble_agent_defaults();
    amble_filter_def any = amble_filter_defaults();
    CHANGE(world, amble_filter_add(world, &any, &def.filter));
    def.layers.on = 2;
    def.handling = (amble_handling){3, 3, 3};
    amble_agent_id squad[] = {add_agent(world, def, 2, 2), add_agent(world, def, 2, 3)};
    CHANGE(world, amble_group_send(world, squad, LENGTH(squad), &(amble_order){.point = {9, 8}}));
    amble_order to_puddles = {.place = add_puddles(world)};
    amble_agent_id child = add_agent(world, def, 4, 7);
    CHANGE(world, amble_agent_send(world, child, &to_puddles));
    amble_agent_id follower = add_agent(world, def, 2, 5);
    CHANGE(world, amble_agent_follow(world, follower, squad[0], 0.5, 0));

    amble_spots_id kiosk = add_kiosk(world);
    for (int i = 0; i < 2; i++) {
        amble_agent_id buyer = add_agent(world, amble_agent_defaults(), 2 + i, 10);
        CHANGE(world, amble_agent_use(world, buyer, kiosk));
    }
}

// The second obstacle leaves the ground round the first as it is.
static void obstruct(amble_world *world) {
    const amble_shape crates[] = {amble_box(11, 3.9, 12.2, 4.1), amble_box(37, 5, 38, 7)};
    amble_obstacle_id ids[LENGTH(crates)];
    for (size_t i = 0; i < LENGTH(crates); i++) {
        amble_shape crate = crates[i];
        crate.floor = (int)i;
        CHANGE(world, amble_obstacle_add(world, (amble_shapes){&crate, 1}, &ids[i]));
        take_steps(world, 1);
    }
    CHANGE(world, amble_obstacle_remove(world, ids[0]));

    amble_shape suitcase = amble_box(19.9, 5.4, 20.5, 5.8); // across the foot of a stair
    suitcase.floor = FIRST_STAIR + 1;
    CHANGE(world, amble_obstacle_add(world, (amble_shapes){&suitcase, 1}, NULL));
}

static uint64_t play_in_station(const void *map) {
    amble_world *world = create_world(map);
    add_fixtures(world);
    add_passengers_and_parties(world);
    add_characters(world);
    take_steps(world, 6);
    obstruct(world);
    take_steps(world, 1);

    // The copy has spots of its own already, which a restore takes over.
    amble_world *copy = create_world(map);
    add_kiosk(copy);
    return future_of(world, copy);
}

static void a_station_has_the_future_of_one_that_never_ran_out(void **state) {
    (void)state;
    stage scene = concourse_plan(2, 1);
    refuse_new_requests(play_in_station, scene.map);
    amble_map_destroy(scene.map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_level_that_runs_out_leaks_nothing),
        cmocka_unit_test(a_tangled_plan_that_runs_out_leaks_nothing),
        cmocka_unit_test(a_world_on_a_level_has_the_future_of_one_that_never_ran_out),
        cmocka_unit_test(running_out_never_makes_what_is_cut_off_seem_within_reach),
        cmocka_unit_test(a_station_has_the_future_of_one_that_never_ran_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
