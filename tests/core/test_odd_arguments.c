// Every public function copes with null, with numbers that are not finite or are vast, with ids
// that were never given out, and with structs that were never initialised.

#include "support/meddler.h"

#include <float.h>
#include <math.h>
#include <string.h>

#define assert_bad(call) assert_int_equal(call, AMBLE_BAD_INPUT)
#define assert_stale(call) assert_int_equal(call, AMBLE_STALE_ID)

typedef struct fixture {
    stage scene;
    meddler hand;
    amble_survey *survey;
    amble_agent_id id;
    amble_waypoint_id waypoint;
    uint64_t hash;
} fixture;

static const amble_location HERE = {{3, 3}, 0};

static int set_up(void **state) {
    fixture *given = test_calloc(1, sizeof *given);
    given->scene = meddler_stage();
    stage_open(&given->scene);
    given->hand = meddler_start(&given->scene, 1);
    given->id = stage_agent(&given->scene, 1, 1);
    assert_ok(amble_agent_go(given->scene.world, given->id, (amble_point){9, 9}));
    assert_ok(amble_waypoint_add(given->scene.world, HERE, (amble_place_id){0}, &given->waypoint));
    assert_ok(amble_survey_create((amble_allocator){0}, &given->survey, NULL));
    stage_run(&given->scene, 0.5);
    given->hash = amble_world_hash(given->scene.world);
    *state = given;
    return 0;
}

static int tear_down(void **state) {
    fixture *given = *state;
    amble_survey_destroy(given->survey);
    stage_close(&given->scene);
    test_free(given);
    return 0;
}

// Refused calls have left nothing behind, not even for the next step to take up.
static void assert_unchanged(const fixture *given) {
    void *untouched;
    set_up(&untouched);
    const stage *twin = &((fixture *)untouched)->scene;
    assert_int_equal(amble_world_hash(given->scene.world), given->hash);
    stage_run(&given->scene, 3);
    stage_run(twin, 3);
    assert_int_equal(amble_world_hash(given->scene.world), amble_world_hash(twin->world));
    tear_down(&untouched);
}

// Makes every call that takes an agent's id, with good arguments otherwise.
static void call_about(amble_world *world, amble_agent_id id, amble_spots_id spots,
                       amble_status expected) {
    amble_agent_state agent;
    amble_decision decision;
    const amble_status answers[] = {
        amble_agent_remove(world, id),
        amble_agent_send(world, id, &(amble_order){.point = HERE.point}),
        amble_agent_go(world, id, HERE.point),
        amble_agent_stop(world, id),
        amble_agent_drive(world, id, HERE.point),
        amble_agent_prefer(world, id, HERE.point),
        amble_agent_teleport(world, id, HERE, 1, NULL),
        amble_agent_resize(world, id, 0.3, 1, NULL),
        amble_agent_set_speed(world, id, 1),
        amble_agent_set_priority(world, id, 1),
        amble_agent_read(world, id, &agent),
        amble_agent_explain(world, id, &decision),
        amble_agent_use(world, id, spots),
    };
    for (size_t i = 0; i < LENGTH(answers); i++) {
        assert_int_equal(answers[i], expected);
    }
}

static void a_null_world_is_refused_or_is_empty(void **state) {
    const fixture *given = *state;
    amble_shape box = amble_box(1, 1, 2, 2);
    amble_agent_def agent = amble_agent_defaults();
    amble_spots_def spots = amble_spots_defaults();
    call_about(NULL, given->id, given->hand.spots, AMBLE_BAD_INPUT);
    assert_bad(amble_agent_add(NULL, &agent, NULL));
    assert_bad(amble_world_step(NULL, 0.1));
    assert_bad(amble_world_spacing(NULL, &(amble_spacing){0}));
    assert_bad(amble_place_add(NULL, (amble_shapes){&box, 1}, &(amble_place_id){0}));
    assert_bad(amble_place_set_cost(NULL, given->hand.places[0], 2));
    assert_bad(amble_door_set_shut(NULL, 0, true));
    assert_bad(amble_obstacle_add(NULL, (amble_shapes){&box, 1}, NULL));
    assert_bad(amble_obstacle_add_wall(NULL, (amble_line){.to = {1, 1}}, NULL));
    assert_bad(amble_obstacle_remove(NULL, (amble_obstacle_id){1}));
    assert_bad(amble_spots_add(NULL, &spots, &(amble_spots_id){0}));
    assert_bad(amble_spots_holder(NULL, given->hand.spots, 0, &(amble_agent_id){0}));
    assert_bad(amble_waypoint_add(NULL, HERE, (amble_place_id){0}, &(amble_waypoint_id){0}));
    assert_bad(amble_waypoint_link(NULL, given->waypoint, given->waypoint));
    assert_bad(amble_query_create(NULL, (amble_allocator){0}, &(amble_query *){0}, NULL));

    assert_int_equal(amble_world_poses(NULL).count + amble_world_poses_before(NULL, 1).count, 0);
    assert_int_equal(amble_world_events(NULL).count + amble_world_stages(NULL).count, 0);
    assert_int_equal(amble_world_hash(NULL), 0);
    assert_non_null(strstr(amble_world_error(NULL), "null"));
    amble_world_destroy(NULL);
}

static void a_null_map_query_or_survey_is_refused_or_is_empty(void **state) {
    (void)state;
    assert_near(amble_map_area(NULL) + amble_map_clearance(NULL, HERE, 1), 0, 0);
    assert_near(amble_map_widest_way(NULL, HERE, HERE), 0, 0);
    assert_int_equal(amble_map_walls(NULL, 0, &(amble_line){0}, 1), 0);
    amble_map_destroy(NULL);

    assert_bad(amble_query_nearest(NULL, HERE, 0.2, 1, &(amble_point){0}));
    assert_bad(amble_query_sight(NULL, HERE, HERE, &(amble_sight){0}));
    assert_bad(amble_query_path(NULL, HERE, HERE, 0.2, &(amble_path){0}));
    assert_bad(amble_query_agents(NULL, HERE, 1, &(amble_poses){0}));
    assert_non_null(strstr(amble_query_error(NULL), "null"));
    amble_query_destroy(NULL);

    amble_measure_def measure = amble_measure_defaults();
    assert_bad(amble_survey_add(NULL, &measure));
    assert_bad(amble_survey_take(NULL, (amble_poses){0}, 1));
    assert_bad(amble_survey_line(NULL, 0, &(amble_line_figures){0}));
    assert_bad(amble_survey_area(NULL, 0, &(amble_area_figures){0}));
    assert_non_null(strstr(amble_survey_error(NULL), "null"));
    amble_survey_destroy(NULL);
}

static void any_other_null_is_refused(void **state) {
    const fixture *given = *state;
    amble_world *world = given->scene.world;
    amble_query *query = given->scene.query;
    amble_shape box = amble_box(1, 1, 2, 2);
    amble_map_def plan = {.walkable = {&box, 1}};
    amble_spots_def spots = {.spots = &(amble_spot){.at = HERE}, .count = 1};
    assert_bad(amble_map_create(NULL, &(amble_map *){0}, NULL));
    assert_bad(amble_map_create(&plan, NULL, NULL));
    assert_bad(amble_world_create(NULL, &(amble_world *){0}, NULL));
    assert_bad(amble_world_create(&given->scene.def, NULL, NULL));
    assert_bad(amble_query_create(world, (amble_allocator){0}, NULL, NULL));
    assert_bad(amble_survey_create((amble_allocator){0}, NULL, NULL));

    assert_bad(amble_agent_add(world, NULL, NULL));
    assert_bad(amble_agent_send(world, given->id, NULL));
    assert_bad(amble_agent_read(world, given->id, NULL));
    assert_bad(amble_agent_explain(world, given->id, NULL));
    assert_bad(amble_world_spacing(world, NULL));
    assert_bad(amble_place_add(world, (amble_shapes){&box, 1}, NULL));
    assert_bad(amble_place_add(world, (amble_shapes){NULL, 1}, &(amble_place_id){0}));
    assert_bad(amble_obstacle_add(world, (amble_shapes){NULL, 1}, NULL));
    assert_bad(amble_obstacle_add(world, (amble_shapes){NULL, 0}, NULL));
    assert_bad(amble_spots_add(world, NULL, &(amble_spots_id){0}));
    assert_bad(amble_spots_add(world, &spots, NULL));
    assert_bad(amble_spots_holder(world, given->hand.spots, 0, NULL));
    assert_bad(amble_waypoint_add(world, HERE, (amble_place_id){0}, NULL));

    assert_bad(amble_query_nearest(query, HERE, 0.2, 1, NULL));
    assert_bad(amble_query_sight(query, HERE, HERE, NULL));
    assert_bad(amble_query_path(query, HERE, HERE, 0.2, NULL));
    assert_bad(amble_query_agents(query, HERE, 1, NULL));
    assert_bad(amble_survey_add(given->survey, NULL));
    assert_bad(amble_survey_take(given->survey, (amble_poses){NULL, 1}, 1));
    assert_at_least(amble_map_walls(given->scene.map, 0, NULL, 5), 4);
    assert_unchanged(given);
}

static void an_id_that_was_never_given_out_is_refused(void **state) {
    const fixture *given = *state;
    amble_world *world = given->scene.world;
    const amble_agent_id strangers[] = {{0, 0}, {0, 2}, {1, 0}, {1, 1}, {UINT32_MAX, UINT32_MAX}};
    for (size_t i = 0; i < LENGTH(strangers); i++) {
        call_about(world, strangers[i], given->hand.spots, AMBLE_STALE_ID);
    }

    const uint32_t numbers[] = {0, 4, UINT32_MAX};
    for (size_t i = 0; i < LENGTH(numbers); i++) {
        uint32_t number = numbers[i];
        assert_stale(amble_obstacle_remove(world, (amble_obstacle_id){number}));
        assert_stale(amble_place_set_cost(world, (amble_place_id){number}, 2));
        assert_stale(amble_agent_use(world, given->id, (amble_spots_id){number}));
        assert_stale(amble_spots_holder(world, (amble_spots_id){number}, 0, &(amble_agent_id){0}));
        assert_stale(amble_waypoint_link(world, given->waypoint, (amble_waypoint_id){number}));
        assert_bad(amble_survey_line(given->survey, number, &(amble_line_figures){0}));
        assert_bad(amble_survey_area(given->survey, number, &(amble_area_figures){0}));
    }
    assert_stale(amble_agent_send(world, given->id, &(amble_order){.place = {4}}));
    assert_stale(amble_waypoint_add(world, HERE, (amble_place_id){4}, &(amble_waypoint_id){0}));
    assert_bad(amble_spots_holder(world, given->hand.spots, SIZE_MAX, &(amble_agent_id){0}));
    assert_bad(amble_door_set_shut(world, SIZE_MAX, true));
    assert_unchanged(given);
}

// Makes every call that takes a location, and returns how many were not AMBLE_BAD_INPUT.
static size_t call_at(const fixture *given, amble_location at) {
    amble_world *world = given->scene.world;
    amble_query *query = given->scene.query;
    amble_agent_def agent = amble_agent_defaults();
    agent.position = at.point;
    agent.floor = at.floor;
    amble_shape circle = amble_circle(at.point.x, at.point.y, 1);
    circle.floor = at.floor;
    amble_spots_def spots = {.spots = &(amble_spot){.at = at}, .count = 1};
    amble_place_id place = {0};
    assert_near(amble_map_clearance(given->scene.map, at, INFINITY), 0, 0);
    assert_near(amble_map_widest_way(given->scene.map, HERE, at), 0, 0);

    size_t taken = amble_place_add(world, (amble_shapes){&circle, 1}, &place) != AMBLE_BAD_INPUT;
    amble_order order = {.point = at.point, .floor = at.floor};
    const amble_status answers[] = {
        amble_agent_add(world, &agent, NULL),
        amble_agent_send(world, given->id, &order),
        amble_agent_teleport(world, given->id, at, INFINITY, NULL),
        amble_obstacle_add(world, (amble_shapes){&circle, 1}, NULL),
        amble_obstacle_add_wall(world, (amble_line){HERE.point, at.point, at.floor}, NULL),
        amble_spots_add(world, &spots, &(amble_spots_id){0}),
        amble_waypoint_add(world, at, (amble_place_id){0}, &(amble_waypoint_id){0}),
        amble_query_nearest(query, at, 0.2, INFINITY, &(amble_point){0}),
        amble_query_sight(query, at, HERE, &(amble_sight){0}),
        amble_query_sight(query, HERE, at, &(amble_sight){0}),
        amble_query_path(query, at, HERE, 0.2, &(amble_path){0}),
        amble_query_path(query, HERE, at, 0.2, &(amble_path){0}),
        amble_query_agents(query, at, 5, &(amble_poses){0}),
    };
    for (size_t i = 0; i < LENGTH(answers); i++) {
        taken += answers[i] != AMBLE_BAD_INPUT;
    }
    if (place.number) {
        assert_ok(amble_world_step(world, STAGE_STEP));
        assert_ok(amble_agent_send(world, given->id, &(amble_order){.place = place}));
    }
    return taken;
}

static void a_number_that_is_not_finite_or_a_floor_that_is_not_there_is_refused(void **state) {
    const fixture *given = *state;
    amble_world *world = given->scene.world;
    const double numbers[] = {NAN, -INFINITY, INFINITY};
    const int floors[] = {-1, 3, INT32_MAX};
    for (size_t i = 0; i < LENGTH(numbers); i++) {
        double bad = numbers[i];
        assert_int_equal(call_at(given, (amble_location){{bad, 3}, 0}), 0);
        assert_int_equal(call_at(given, (amble_location){{3, bad}, 0}), 0);
        assert_int_equal(call_at(given, (amble_location){{4, 4}, floors[i]}), 0);
        assert_int_equal(amble_map_walls(given->scene.map, floors[i], NULL, 0), 0);

        assert_bad(amble_agent_drive(world, given->id, (amble_point){bad, 0}));
        assert_bad(amble_agent_prefer(world, given->id, (amble_point){0, bad}));
        assert_bad(amble_agent_resize(world, given->id, bad, 1, NULL));
        assert_bad(amble_agent_set_speed(world, given->id, bad));
        assert_bad(amble_place_set_cost(world, given->hand.places[0], bad));
        assert_bad(amble_query_nearest(given->scene.query, HERE, bad, 1, &(amble_point){0}));
        assert_bad(amble_survey_take(given->survey, amble_world_poses(world), bad));
        amble_pose pose = {.id = given->id, .position = {bad, 0}};
        assert_bad(amble_survey_take(given->survey, (amble_poses){&pose, 1}, 1));
        assert_between(amble_world_poses_before(world, bad).items[0].position.x, 1, 2);
    }
    assert_bad(amble_agent_teleport(world, given->id, HERE, NAN, NULL));
    assert_bad(amble_agent_resize(world, given->id, 0.2, -1, NULL));
    assert_bad(amble_agent_set_priority(world, given->id, INT32_MIN));
    assert_bad(amble_query_agents(given->scene.query, HERE, NAN, &(amble_poses){0}));
    assert_near(amble_map_clearance(given->scene.map, HERE, NAN), 0, 0);
    assert_unchanged(given);
}

static void a_vast_number_leaves_everybody_on_the_floor(void **state) {
    const fixture *given = *state;
    const double numbers[] = {9000, -1e15, 1e200, DBL_MAX, -DBL_MAX};
    for (size_t i = 0; i < LENGTH(numbers); i++) {
        amble_point vast = {numbers[i], numbers[LENGTH(numbers) - 1 - i]};
        assert_at_least(call_at(given, (amble_location){vast, 0}), 1);
        assert_ok(amble_world_step(given->scene.world, AMBLE_MAX_STEP));
        assert_ok(amble_agent_prefer(given->scene.world, given->id, vast));
        assert_ok(amble_world_step(given->scene.world, AMBLE_MAX_STEP));

        amble_pose pose = stage_read(&given->scene, given->id).pose;
        amble_location where = {pose.position, pose.floor};
        assert_at_least(amble_map_clearance(given->scene.map, where, 1), pose.radius);
    }
}

static void obstacles_past_the_limit_are_refused_whole(void **state) {
    const fixture *given = *state;
    amble_point *points = test_calloc(AMBLE_MAX_OBSTACLE_VERTICES, sizeof *points);
    amble_shape shapes[] = {amble_box(0, 0, 5, 5),
                            amble_polygon(points, AMBLE_MAX_OBSTACLE_VERTICES)};
    assert_bad(amble_obstacle_add(given->scene.world, (amble_shapes){shapes, 2}, NULL));
    assert_non_null(strstr(amble_world_error(given->scene.world), "vertices"));
    assert_bad(amble_obstacle_add_wall(given->scene.world, (amble_line){0}, NULL));
    test_free(points);
    assert_unchanged(given);
}

static void a_struct_with_something_in_its_reserved_words_is_refused(void **state) {
    const fixture *given = *state;
    amble_world *world = given->scene.world;
    amble_world_def def = given->scene.def;
    amble_agent_def agent = amble_agent_defaults();
    amble_profile profile = *amble_profile_at(0);
    amble_measure_def measure = {.line.to = {1, 1}, .reserved = {1}};
    def.reserved[LENGTH(def.reserved) - 1] = profile.reserved[0] = 1;
    agent.profile = &profile;
    assert_bad(amble_world_create(&def, &(amble_world *){0}, NULL));
    assert_bad(amble_survey_add(given->survey, &measure));
    amble_pose pose = {.id = given->id, .reserved = {1}};
    assert_bad(amble_survey_take(given->survey, (amble_poses){&pose, 1}, 1));
    assert_non_null(strstr(amble_survey_error(given->survey), "reserved"));
    assert_bad(amble_agent_send(world, given->id, &(amble_order){.reserved = {1}}));
    assert_bad(amble_agent_add(world, &agent, NULL));
    agent.profile = NULL;
    agent.reserved[0] = 1;
    assert_bad(amble_agent_add(world, &agent, NULL));

    amble_spot spot = {.at = HERE};
    amble_spots_def spots = {.spots = &spot, .count = 1};
    amble_shape floor = amble_box(0, 0, 10, 1);
    amble_door_def door = {.line = {{1, 0}, {1, 1}, 0}};
    amble_stair_def stair = {.bottom = {{4, 0}, {4, 1}, 0}, .top = {{6, 0}, {6, 1}, 0}};
    amble_map_def plan = {.walkable = {&floor, 1},
                          .stairs = &stair,
                          .stair_count = 1,
                          .doors = &door,
                          .door_count = 1};
    uint64_t *const words[] = {plan.reserved, door.reserved, stair.reserved, spots.reserved,
                               spot.reserved};
    for (size_t i = 0; i < LENGTH(words); i++) {
        amble_error error;
        *words[i] = 1;
        assert_bad(i < 3 ? amble_map_create(&plan, &(amble_map *){0}, &error)
                         : amble_spots_add(world, &spots, &(amble_spots_id){0}));
        assert_non_null(strstr(i < 3 ? error.message : amble_world_error(world), "reserved"));
        *words[i] = 0;
    }
    assert_unchanged(given);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_null_world_is_refused_or_is_empty),
        TEST(a_null_map_query_or_survey_is_refused_or_is_empty),
        TEST(any_other_null_is_refused),
        TEST(an_id_that_was_never_given_out_is_refused),
        TEST(a_number_that_is_not_finite_or_a_floor_that_is_not_there_is_refused),
        TEST(a_vast_number_leaves_everybody_on_the_floor),
        TEST(obstacles_past_the_limit_are_refused_whole),
        TEST(a_struct_with_something_in_its_reserved_words_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
