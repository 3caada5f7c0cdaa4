// Routes on a network of streets, large enough to have landmarks and to keep a crowd waiting.

#include "map/map.h"
#include "support/ration.h"
#include "support/ruler.h"
#include "support/stage.h"

enum {
    BLOCKS = 8, // along each side
    PITCH = 10, // metres from one to the next
    SIDE = BLOCKS * PITCH,
    TRIPS = 200,
    CROWD = 1500,
};

static const amble_box_shape TOWN = {{0, 0}, {SIDE, SIDE}};

// Round blocks of uneven sizes, with streets from 0.6 to 3 m wide between them.
static void lay_blocks(amble_shape blocks[BLOCKS * BLOCKS]) {
    dice luck = {7};
    for (int row = 0; row < BLOCKS; row++) {
        for (int column = 0; column < BLOCKS; column++) {
            blocks[row * BLOCKS + column] = amble_circle(
                PITCH * (column + 0.5), PITCH * (row + 0.5), dice_roll(&luck, 3.5, 4.7));
        }
    }
}

static stage lay_streets(void) {
    amble_shape blocks[BLOCKS * BLOCKS];
    lay_blocks(blocks);
    stage scene = stage_plan(amble_box(0, 0, SIDE, SIDE), blocks, LENGTH(blocks));
    stage_open(&scene);
    return scene;
}

static amble_location free_spot(const stage *scene, dice *luck) {
    for (;;) {
        amble_location spot = {dice_point(luck, TOWN), 0};
        if (amble_map_clearance(scene->map, spot, 1) > 0.6) {
            return spot;
        }
    }
}

// Returns how many of the trips had a path.
static int compare_paths(const stage *with, const stage *without) {
    dice luck = {1};
    int found = 0;
    for (int i = 0; i < TRIPS; i++) {
        amble_location from = free_spot(with, &luck);
        amble_location to = free_spot(with, &luck);
        double radius = dice_roll(&luck, 0.05, 0.55);
        amble_path path = {0};
        amble_path plain = {0};
        amble_status status = amble_query_path(with->query, from, to, radius, &path);
        assert_int_equal(status, amble_query_path(without->query, from, to, radius, &plain));
        assert_at_most(path.length, 1.001 * plain.length);
        found += status == AMBLE_OK;
    }
    return found;
}

static void wall_off_streets(const stage *scene) {
    amble_obstacle_id id;
    assert_ok(amble_obstacle_add_wall(scene->world, (amble_line){{0, 35}, {65, 35}, 0}, &id));
    assert_ok(amble_obstacle_add_wall(scene->world, (amble_line){{45, 45}, {45, SIDE}, 0}, &id));
    stage_run(scene, STAGE_STEP);
}

static void landmarks_make_no_route_longer_even_round_new_obstacles(void **state) {
    (void)state;
    stage with = lay_streets();
    stage without = lay_streets();
    assert_non_null(with.map->mesh.landmarks);
    without.map->mesh.landmarks = NULL;
    assert_at_least(compare_paths(&with, &without), 0.9 * TRIPS);

    wall_off_streets(&with);
    wall_off_streets(&without);
    assert_at_least(compare_paths(&with, &without), 0.9 * TRIPS);
    stage_close(&with);
    stage_close(&without);
}

static void running_out_of_memory_for_landmarks_is_reported_and_leaks_nothing(void **state) {
    (void)state;
    amble_shape floor = amble_box(0, 0, SIDE, SIDE);
    amble_shape blocks[BLOCKS * BLOCKS];
    lay_blocks(blocks);
    ration store = {.refused = SIZE_MAX};
    amble_map_def plan = {.walkable = {&floor, 1},
                          .obstacles = {blocks, LENGTH(blocks)},
                          .allocator = {allocate_rationed, release_rationed, &store}};

    // They come after all that the mesh asks for.
    amble_map *map;
    assert_ok(am_map_build(&plan, &map, NULL));
    amble_map_destroy(map);
    size_t first = store.granted;

    for (size_t refused = first;; refused++) {
        amble_error error;
        store = (ration){.refused = refused};
        amble_status status = amble_map_create(&plan, &map, &error);
        if (store.granted <= refused) {
            assert_ok(status);
            break;
        }
        assert_int_equal(status, AMBLE_OUT_OF_MEMORY);
        assert_string_equal(error.message, "out of memory");
        assert_int_equal(store.bytes_out, 0);
    }
    assert_true(store.granted > first);
    assert_non_null(map->mesh.landmarks);
    amble_map_destroy(map);
}

// Each is sent across the town, but for the last, which is sent off the map.
static void send_crowd(const stage *scene, amble_agent_id *ids, int count) {
    dice luck = {2};
    for (int i = 0; i < count; i++) {
        amble_agent_def def = amble_agent_defaults();
        def.position = free_spot(scene, &luck).point;
        def.radius = 0.15;
        def.leeway = 3;
        assert_ok(amble_agent_add(scene->world, &def, &ids[i]));

        amble_point goal = def.position;
        while (point_distance(goal, def.position) < SIDE / 2.0) {
            goal = free_spot(scene, &luck).point;
        }
        assert_ok(
            amble_agent_go(scene->world, ids[i], i + 1 < count ? goal : (amble_point){-9, 0}));
    }
}

static int count_on_route(const stage *scene, const amble_agent_id *ids, int count) {
    int on_route = 0;
    for (int i = 0; i < count; i++) {
        on_route += stage_read(scene, ids[i]).remaining > 0;
    }
    return on_route;
}

static int count_refusals(const stage *scene) {
    amble_events events = amble_world_events(scene->world);
    int refusals = 0;
    for (size_t i = 0; i < events.count; i++) {
        refusals += events.items[i].kind == AMBLE_EVENT_NO_ROUTE;
    }
    return refusals;
}

static void a_few_dozen_agents_get_their_routes_in_the_first_step(void **state) {
    (void)state;
    stage scene = lay_streets();
    amble_agent_id ids[60];
    send_crowd(&scene, ids, LENGTH(ids));
    stage_run(&scene, STAGE_STEP);
    assert_int_equal(count_on_route(&scene, ids, LENGTH(ids)), LENGTH(ids) - 1);
    assert_int_equal(count_refusals(&scene), 1);
    stage_close(&scene);
}

static void a_larger_crowd_gets_them_over_several_steps_within_two_seconds(void **state) {
    (void)state;
    stage scene = lay_streets();
    amble_agent_id ids[CROWD];
    send_crowd(&scene, ids, CROWD);
    stage_run(&scene, STAGE_STEP);
    assert_between(count_on_route(&scene, ids, CROWD), CROWD * STAGE_STEP / 2, CROWD / 2.0);

    int refusals = count_refusals(&scene);
    for (int step = 1; step < 2 / STAGE_STEP; step++) {
        stage_run(&scene, STAGE_STEP);
        refusals += count_refusals(&scene);
    }
    assert_int_equal(count_on_route(&scene, ids, CROWD), CROWD - 1);
    assert_int_equal(refusals, 1);
    stage_close(&scene);
}

static void those_who_ask_every_step_do_not_keep_the_rest_waiting(void **state) {
    (void)state;
    stage scene = lay_streets();
    amble_agent_id ids[CROWD];
    send_crowd(&scene, ids, CROWD);

    dice luck = {3};
    const int restless = 2 * CROWD / 3;
    for (int step = 0; step < 10; step++) {
        for (int i = 0; i < restless; i++) {
            assert_ok(amble_agent_go(scene.world, ids[i], free_spot(&scene, &luck).point));
        }
        assert_ok(amble_world_step(scene.world, 0.2));
    }
    assert_int_equal(count_on_route(&scene, ids + restless, CROWD - restless),
                     CROWD - restless - 1);
    stage_close(&scene);
}

static void an_agent_that_waits_for_a_new_route_does_not_walk_back(void **state) {
    (void)state;
    stage scene = lay_streets();
    amble_agent_id ids[CROWD];
    send_crowd(&scene, ids, CROWD);
    stage_run(&scene, 3);

    dice luck = {4};
    amble_point before[CROWD];
    for (int i = 0; i < CROWD; i++) {
        before[i] = stage_read(&scene, ids[i]).pose.velocity;
        assert_ok(amble_agent_go(scene.world, ids[i], free_spot(&scene, &luck).point));
    }
    stage_run(&scene, 6 * STAGE_STEP);

    int waiting = 0;
    int turned = 0;
    for (int i = 0; i < CROWD; i++) {
        amble_agent_state agent = stage_read(&scene, ids[i]);
        waiting += agent.remaining == 0;
        turned += agent.remaining == 0 && vec_dot(agent.pose.velocity, before[i]) < -0.1;
    }
    assert_at_least(waiting, 100);
    assert_at_most(turned, waiting / 100.0);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(landmarks_make_no_route_longer_even_round_new_obstacles),
        cmocka_unit_test(running_out_of_memory_for_landmarks_is_reported_and_leaks_nothing),
        cmocka_unit_test(a_few_dozen_agents_get_their_routes_in_the_first_step),
        cmocka_unit_test(a_larger_crowd_gets_them_over_several_steps_within_two_seconds),
        cmocka_unit_test(those_who_ask_every_step_do_not_keep_the_rest_waiting),
        cmocka_unit_test(an_agent_that_waits_for_a_new_route_does_not_walk_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
