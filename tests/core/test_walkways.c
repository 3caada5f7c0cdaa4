// Agents keep to a graph of waypoints between regions, and leave it where it cannot serve.

#include "support/stage.h"

#include <math.h>

// Two rooms side by side, with a gap in the south, a wide door in the middle and a door 0.8 m wide
// in the north. Links lead through the gap and the north door, and the latter way is the shorter.
enum {
    NORTH_DOOR
};
static const double SOUTH = 1;
static const double MIDDLE = 12;
static const double NORTH = 18;

static amble_waypoint_id add_waypoint(const stage *scene, double x, double y, amble_place_id room) {
    amble_waypoint_id id;
    assert_ok(amble_waypoint_add(scene->world, (amble_location){{x, y}, 0}, room, &id));
    return id;
}

static stage open_rooms(void) {
    const amble_shape rooms[] = {amble_box(0, 0, 10, 20), amble_box(10, 0, 20, 20)};
    const amble_shape walls[] = {amble_box(9.9, 2, 10.1, 11), amble_box(9.9, 13, 10.1, 17.6),
                                 amble_box(9.9, 18.4, 10.1, 20)};
    amble_map_def plan = amble_map_defaults();
    plan.walkable = (amble_shapes){rooms, LENGTH(rooms)};
    plan.obstacles = (amble_shapes){walls, LENGTH(walls)};
    plan.doors = &(amble_door_def){.line = {{10, 17.6}, {10, 18.4}, 0}};
    plan.door_count = 1;

    stage scene = {0};
    assert_ok(amble_map_create(&plan, &scene.map, NULL));
    scene.def = amble_world_defaults(scene.map);
    stage_open(&scene);

    amble_place_id west;
    amble_place_id east;
    assert_ok(amble_place_add(scene.world, (amble_shapes){&rooms[0], 1}, &west));
    assert_ok(amble_place_add(scene.world, (amble_shapes){&rooms[1], 1}, &east));
    const double ways[] = {SOUTH, NORTH};
    for (size_t i = 0; i < LENGTH(ways); i++) {
        amble_waypoint_id before = add_waypoint(&scene, 8, ways[i], west);
        amble_waypoint_id after = add_waypoint(&scene, 12, ways[i], east);
        assert_ok(amble_waypoint_link(scene.world, before, after));
    }
    return scene;
}

typedef struct crossing {
    double y; // at which it passed the wall
    double walked;
} crossing;

// Walks from the west room to a point, where it must arrive once and only once. The north door
// shuts at the given time.
static crossing walk(amble_agent_def def, amble_point goal, double shutting) {
    stage scene = open_rooms();
    amble_agent_id id;
    def.position = (amble_point){2, MIDDLE};
    assert_ok(amble_agent_add(scene.world, &def, &id));
    assert_ok(amble_agent_go(scene.world, id, goal));

    crossing seen = {NAN, 0};
    size_t arrivals = 0;
    amble_point last = def.position;
    for (int step = 0; step < 1200; step++) {
        assert_ok(amble_door_set_shut(scene.world, NORTH_DOOR, step * STAGE_STEP >= shutting));
        assert_ok(amble_world_step(scene.world, STAGE_STEP));
        arrivals += amble_world_events(scene.world).count;
        amble_point at = stage_read(&scene, id).pose.position;
        seen.y = last.x < 10 && at.x >= 10 ? at.y : seen.y;
        seen.walked += hypot(at.x - last.x, at.y - last.y);
        last = at;
    }
    assert_int_equal(arrivals, 1);
    assert_at_most(hypot(last.x - goal.x, last.y - goal.y), 0.05);
    stage_close(&scene);
    return seen;
}

static void between_regions_an_agent_takes_the_shortest_links(void **state) {
    (void)state;
    assert_near(walk(amble_agent_defaults(), (amble_point){18, MIDDLE}, INFINITY).y, NORTH, 0.4);
    assert_near(walk(amble_agent_defaults(), (amble_point){14, 2}, INFINITY).y, SOUTH, 1);
}

static void within_a_region_it_walks_straight(void **state) {
    (void)state;
    assert_near(walk(amble_agent_defaults(), (amble_point){2, 2}, INFINITY).walked, 10, 0.05);
}

static void an_agent_may_ignore_the_walkways(void **state) {
    (void)state;
    amble_agent_def def = amble_agent_defaults();
    def.ignores_walkways = true;
    assert_near(walk(def, (amble_point){18, MIDDLE}, INFINITY).y, MIDDLE, 0.1);
}

static void a_link_that_is_shut_or_too_narrow_is_not_taken(void **state) {
    (void)state;
    amble_agent_def def = amble_agent_defaults();
    assert_near(walk(def, (amble_point){18, MIDDLE}, 0).y, SOUTH, 1);
    assert_at_most(walk(def, (amble_point){18, MIDDLE}, 3).y, MIDDLE + 1);
    def.radius = 0.45;
    assert_near(walk(def, (amble_point){18, MIDDLE}, INFINITY).y, SOUTH, 1);
}

static void a_link_or_a_waypoint_in_a_wall_is_refused(void **state) {
    (void)state;
    stage scene = open_rooms();
    amble_place_id none = {0};
    amble_waypoint_id west = add_waypoint(&scene, 8, 6, none);
    amble_waypoint_id east = add_waypoint(&scene, 12, 6, none);
    assert_int_equal(amble_waypoint_link(scene.world, west, east), AMBLE_BAD_INPUT);
    assert_int_equal(amble_waypoint_link(scene.world, west, west), AMBLE_BAD_INPUT);
    assert_int_equal(amble_waypoint_link(scene.world, west, (amble_waypoint_id){99}),
                     AMBLE_STALE_ID);
    assert_int_equal(amble_waypoint_add(scene.world, (amble_location){{10, 6}, 0}, none, &west),
                     AMBLE_BAD_INPUT);
    stage_close(&scene);
}

static void an_agent_tells_which_waypoints_it_has_yet_to_pass(void **state) {
    (void)state;
    stage scene = open_rooms();
    amble_agent_def def = amble_agent_defaults();
    def.position = (amble_point){2, MIDDLE};
    amble_agent_id id;
    assert_ok(amble_agent_add(scene.world, &def, &id));
    assert_ok(amble_agent_go(scene.world, id, (amble_point){18, MIDDLE}));
    stage_run(&scene, 1);

    amble_location ahead[3];
    size_t count;
    assert_ok(amble_agent_waypoints(scene.world, id, ahead, LENGTH(ahead), &count));
    assert_int_equal(count, 2);
    assert_near(ahead[0].point.x, 12, 1e-3);
    assert_near(ahead[0].point.y, NORTH, 1e-3);
    assert_near(ahead[1].point.x, 18, 1e-3);
    assert_near(amble_map_height(scene.map, ahead[1]), 0, 0);
    assert_true(isnan(amble_map_height(scene.map, (amble_location){{10, 5}, 0})));
    assert_ok(amble_agent_waypoints(scene.world, id, ahead, 1, &count));
    assert_int_equal(count, 1);
    assert_int_equal(amble_agent_waypoints(scene.world, id, NULL, 1, &count), AMBLE_BAD_INPUT);

    stage_run(&scene, 30);
    assert_ok(amble_agent_waypoints(scene.world, id, ahead, LENGTH(ahead), &count));
    assert_int_equal(count, 0);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_agent_tells_which_waypoints_it_has_yet_to_pass),
        cmocka_unit_test(between_regions_an_agent_takes_the_shortest_links),
        cmocka_unit_test(within_a_region_it_walks_straight),
        cmocka_unit_test(an_agent_may_ignore_the_walkways),
        cmocka_unit_test(a_link_that_is_shut_or_too_narrow_is_not_taken),
        cmocka_unit_test(a_link_or_a_waypoint_in_a_wall_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
