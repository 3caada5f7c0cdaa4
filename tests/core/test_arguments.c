// A bad argument is refused with a message, and changes nothing.

#include "support/stage.h"

#include <math.h>
#include <string.h>

// A world with a walker in it, which no test here may change.
typedef struct fixture {
    stage scene;
    amble_agent_id walker;
    uint64_t hash;
} fixture;

static int set_up(void **state) {
    fixture *given = test_malloc(sizeof *given);
    given->scene = stage_room(10, 10);
    given->walker = stage_agent(&given->scene, 1, 1);
    assert_ok(amble_agent_go(given->scene.world, given->walker, (amble_point){9, 9}));
    stage_run(&given->scene, 0.5);
    given->hash = amble_world_hash(given->scene.world);
    *state = given;
    return 0;
}

static int tear_down(void **state) {
    fixture *given = *state;
    stage_close(&given->scene);
    test_free(given);
    return 0;
}

static void assert_mentions(const char *message, const char *word) {
    if (!strstr(message, word)) {
        fail_msg("\"%s\" does not mention \"%s\"", message, word);
    }
}

static void assert_refused(const fixture *given, amble_status status, const char *word) {
    assert_int_equal(status, AMBLE_BAD_INPUT);
    assert_mentions(amble_world_error(given->scene.world), word);
    assert_int_equal(amble_world_hash(given->scene.world), given->hash);
}

static void assert_no_world(amble_world_def def, const char *word) {
    amble_world *world = NULL;
    amble_error error = {{0}};
    assert_int_equal(amble_world_create(&def, &world, &error), AMBLE_BAD_INPUT);
    assert_null(world);
    assert_mentions(error.message, word);
    assert_int_equal(amble_world_create(&def, &world, NULL), AMBLE_BAD_INPUT);
}

static void *start_nothing(void *context, amble_job *job, void *data, int count) {
    (void)job;
    (void)data;
    (void)count;
    return context;
}

static void *allocate_nothing(void *context, size_t size) {
    (void)size;
    return context;
}

static void a_world_needs_known_names(void **state) {
    const amble_world_def good = ((const fixture *)*state)->scene.def;

    amble_world_def def = good;
    def.method = "teleport";
    assert_no_world(def, "teleport");

    def = good;
    def.simd = "abacus";
    assert_no_world(def, "abacus");

    def = good;
    def.settings = &(amble_setting){"swagger", 1};
    def.setting_count = 1;
    assert_no_world(def, "swagger");
}

static void a_world_needs_a_thread_count_in_range_and_hooks_in_pairs(void **state) {
    const amble_world_def good = ((const fixture *)*state)->scene.def;

    amble_world_def def = good;
    def.threads = -1;
    assert_no_world(def, "thread");
    def.threads = AMBLE_MAX_THREADS + 1;
    assert_no_world(def, "thread");

    def = good;
    def.tasks.start = start_nothing;
    assert_no_world(def, "finish");

    def = good;
    def.allocator.allocate = allocate_nothing;
    assert_no_world(def, "allocat");
}

static void check_setting(stage scene, const amble_setting_info *info) {
    amble_setting setting = {.name = info->name};
    scene.def.settings = &setting;
    scene.def.setting_count = 1;

    const double bad[] = {nextafter(info->least, -INFINITY), nextafter(info->most, INFINITY), NAN,
                          info->whole ? info->least + 0.5 : INFINITY};
    for (size_t i = 0; i < LENGTH(bad); i++) {
        setting.value = bad[i];
        assert_no_world(scene.def, info->name);
    }

    const double good[] = {info->least, info->standard, info->most};
    for (size_t i = 0; i < LENGTH(good); i++) {
        setting.value = good[i];
        stage_open(&scene);
        amble_box_shape room = {{1, 1}, {9, 9}};
        stage_add_crowd(&scene, &(dice){1}, (stage_crowd){60, room, room, 0.2, 0.2});
        stage_run(&scene, 1);

        amble_poses poses = amble_world_poses(scene.world);
        for (size_t agent = 0; agent < poses.count; agent++) {
            amble_point velocity = poses.items[agent].velocity;
            assert_at_most(hypot(velocity.x, velocity.y), 1.801);
        }
        stage_clear(&scene);
    }
}

static void every_setting_works_up_to_its_limits_and_is_refused_beyond(void **state) {
    stage scene = ((const fixture *)*state)->scene;
    for (size_t i = 0; amble_method_at(i); i++) {
        const amble_method_info *method = amble_method_at(i);
        scene.def.method = method->name;
        for (size_t j = 0; j < method->setting_count; j++) {
            check_setting(scene, &method->settings[j]);
        }
    }
}

static void a_step_must_be_of_a_possible_length(void **state) {
    const fixture *given = *state;
    const double bad[] = {-0.01, AMBLE_MAX_STEP + 0.01, INFINITY, NAN};
    for (size_t i = 0; i < LENGTH(bad); i++) {
        assert_refused(given, amble_world_step(given->scene.world, bad[i]), "step");
    }
}

static void steps_of_next_to_no_time_move_nobody_and_do_no_harm(void **state) {
    const fixture *given = *state;
    amble_point before = stage_read(&given->scene, given->walker).pose.position;
    const double instants[] = {0, 1e-300, 1e-40, 1e-12};
    for (size_t i = 0; i < LENGTH(instants); i++) {
        assert_ok(amble_world_step(given->scene.world, instants[i]));
        amble_pose pose = stage_read(&given->scene, given->walker).pose;
        assert_near(pose.position.x, before.x, 0);
        assert_between(pose.velocity.x, 0, 1.34);
    }

    stage_run(&given->scene, 12);
    assert_near(stage_read(&given->scene, given->walker).pose.position.x, 9, 0.2);
}

static void an_agent_must_be_described_within_the_limits(void **state) {
    const fixture *given = *state;
    amble_agent_def def;
    const struct {
        double *field;
        double value;
        const char *word;
    } cases[] = {
        {&def.position.x, NAN, "position"},
        {&def.position.y, INFINITY, "position"},
        {&def.radius, AMBLE_MIN_RADIUS * 0.99, "radius"},
        {&def.radius, AMBLE_MAX_RADIUS * 1.01, "radius"},
        {&def.radius, NAN, "radius"},
        {&def.speed, -1, "speed"},
        {&def.speed, AMBLE_MAX_SPEED * 1.01, "speed"},
        {&def.speed, NAN, "speed"},
        {&def.leeway, -1, "leeway"},
        {&def.leeway, NAN, "leeway"},
    };

    amble_agent_id id;
    for (size_t i = 0; i < LENGTH(cases); i++) {
        def = amble_agent_defaults();
        *cases[i].field = cases[i].value;
        assert_refused(given, amble_agent_add(given->scene.world, &def, &id), cases[i].word);
    }
    for (int sign = -1; sign <= 1; sign += 2) {
        def = amble_agent_defaults();
        def.priority = sign * (AMBLE_MAX_PRIORITY + 1);
        assert_refused(given, amble_agent_add(given->scene.world, &def, &id), "priority");
    }
}

static void an_astronomical_position_finds_no_place_in_the_world(void **state) {
    const fixture *given = *state;
    amble_agent_def def = amble_agent_defaults();
    def.position = (amble_point){1e300, -1e300};

    amble_agent_id id;
    amble_path path;
    assert_int_not_equal(amble_agent_add(given->scene.world, &def, &id), AMBLE_OK);
    assert_int_not_equal(amble_query_path(given->scene.query, (amble_location){{1, 1}, 0},
                                          (amble_location){def.position, 0}, 0.2, &path),
                         AMBLE_OK);
    assert_int_equal(amble_world_hash(given->scene.world), given->hash);
}

static void an_order_needs_a_real_point_or_place(void **state) {
    const fixture *given = *state;
    amble_world *world = given->scene.world;
    assert_refused(given, amble_agent_go(world, given->walker, (amble_point){NAN, 1}), "point");

    amble_order order = {.place = {7}};
    assert_int_equal(amble_agent_send(world, given->walker, &order), AMBLE_STALE_ID);
    assert_mentions(amble_world_error(world), "place");
}

static void a_fixed_agent_takes_no_orders(void **state) {
    fixture *given = *state;
    amble_agent_def def = amble_agent_defaults();
    def.position = (amble_point){8, 2};
    def.fixed = true;
    amble_agent_id id;
    assert_ok(amble_agent_add(given->scene.world, &def, &id));

    given->hash = amble_world_hash(given->scene.world);
    assert_refused(given, amble_agent_go(given->scene.world, id, (amble_point){5, 5}), "fixed");
}

static void there_is_no_decision_to_explain_before_an_agents_first_step(void **state) {
    fixture *given = *state;
    amble_agent_id id = stage_agent(&given->scene, 8, 2);
    given->hash = amble_world_hash(given->scene.world);

    amble_decision decision;
    assert_refused(given, amble_agent_explain(given->scene.world, id, &decision), "step");
}

static void a_place_needs_sound_shapes(void **state) {
    const fixture *given = *state;
    amble_world *world = given->scene.world;
    amble_place_id place;
    assert_refused(given, amble_place_add(world, (amble_shapes){NULL, 0}, &place), "shape");

    const amble_shape bad[] = {amble_box(0, 0, NAN, 1), amble_circle(1, 1, -1),
                               amble_polygon(NULL, 3)};
    for (size_t i = 0; i < LENGTH(bad); i++) {
        assert_refused(given, amble_place_add(world, (amble_shapes){&bad[i], 1}, &place), " ");
    }
}

static void a_path_needs_real_ends_and_a_possible_radius(void **state) {
    amble_query *query = ((const fixture *)*state)->scene.query;
    amble_location end = {{5, 5}, 0};
    amble_path path;
    assert_int_equal(amble_query_path(query, end, (amble_location){{NAN, 1}, 0}, 0.2, &path),
                     AMBLE_BAD_INPUT);
    assert_mentions(amble_query_error(query), "finite");
    assert_int_equal(amble_query_path(query, end, end, -1, &path), AMBLE_BAD_INPUT);
    assert_int_equal(amble_query_path(query, end, end, NAN, &path), AMBLE_BAD_INPUT);
    assert_mentions(amble_query_error(query), "radius");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST(a_world_needs_known_names),
        TEST(a_world_needs_a_thread_count_in_range_and_hooks_in_pairs),
        TEST(every_setting_works_up_to_its_limits_and_is_refused_beyond),
        TEST(a_step_must_be_of_a_possible_length),
        TEST(steps_of_next_to_no_time_move_nobody_and_do_no_harm),
        TEST(an_agent_must_be_described_within_the_limits),
        TEST(an_astronomical_position_finds_no_place_in_the_world),
        TEST(an_order_needs_a_real_point_or_place),
        TEST(a_fixed_agent_takes_no_orders),
        TEST(there_is_no_decision_to_explain_before_an_agents_first_step),
        TEST(a_place_needs_sound_shapes),
        TEST(a_path_needs_real_ends_and_a_possible_radius),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
