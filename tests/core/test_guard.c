// Whatever the method asks for, no body enters another or a wall.

#include "support/ruler.h"
#include "support/stage.h"

#include <stdlib.h>
#include <string.h>

#define MOST_WALLS 256
#define MOST_SETTINGS 16

// Each test is run once for each of these: a method, and its settings.
typedef struct subject {
    const char *method;
    const char *simd;
    amble_setting settings[MOST_SETTINGS];
    size_t setting_count;
} subject;

static void open_for(stage *scene, const subject *tested) {
    scene->def.method = tested->method;
    scene->def.simd = tested->simd;
    scene->def.settings = tested->settings;
    scene->def.setting_count = tested->setting_count;
    stage_open(scene);
}

static stage open_stage(void **state, amble_shape floor, const amble_shape *obstacles,
                        size_t obstacle_count) {
    stage scene = stage_plan(floor, obstacles, obstacle_count);
    open_for(&scene, *state);
    return scene;
}

static void check_walls(const amble_line *walls, size_t wall_count, const amble_pose *before,
                        const amble_pose *after) {
    for (size_t i = 0; i < wall_count; i++) {
        assert_at_least(wall_distance(after->position, walls[i]), after->radius);
        assert_false(crosses_wall(before->position, after->position, walls[i]));
    }
}

// Steps the world and checks each step. As standing still would pass, the agents must also cover
// a metre each, on average.
static void watch(const stage *scene, int steps, double seconds) {
    amble_line walls[MOST_WALLS];
    size_t wall_count = amble_map_walls(scene->map, 0, walls, MOST_WALLS);
    assert_in_range(wall_count, 3, MOST_WALLS);

    size_t count = amble_world_poses(scene->world).count;
    amble_pose *before = stage_poses(scene);
    double walked = 0;
    for (int step = 0; step < steps; step++) {
        assert_ok(amble_world_step(scene->world, seconds));
        amble_pose *after = stage_poses(scene);
        for (size_t i = 0; i < count; i++) {
            check_walls(walls, wall_count,
                        stage_moves_straight(scene, seconds) ? &before[i] : &after[i], &after[i]);
            walked += point_distance(before[i].position, after[i].position);
        }
        if (scene->def.guard) {
            assert_at_most(spacing_of((amble_poses){after, count}).deepest_overlap, 0);
        }
        free(before);
        before = after;
    }
    free(before);
    assert_at_least(walked / count, 1);
}

// Two crowds that swap sides through a door in the wall at x = 6.
static const amble_shape two_rooms = {AMBLE_SHAPE_BOX, .box = {{0, 0}, {12, 6}}};
static const amble_shape door_posts[] = {
    {AMBLE_SHAPE_BOX, .box = {{5.9, 0}, {6.1, 2.4}}},
    {AMBLE_SHAPE_BOX, .box = {{5.9, 3.6}, {6.1, 6}}},
};

static void add_opposed_crowds(const stage *scene, size_t count, double least, double most) {
    amble_box_shape west = {{0.5, 0.5}, {5, 5.5}};
    amble_box_shape east = {{7, 0.5}, {11.5, 5.5}};
    dice luck = {count};
    stage_add_crowd(scene, &luck, (stage_crowd){count / 2, west, east, least, most});
    stage_add_crowd(scene, &luck, (stage_crowd){count / 2, east, west, least, most});
}

static void crowds_that_meet_in_a_door_stay_apart(void **state) {
    stage scene = open_stage(state, two_rooms, door_posts, LENGTH(door_posts));
    add_opposed_crowds(&scene, 120, 0.2, 0.2);
    watch(&scene, 300, 0.05);
    stage_close(&scene);
}

static void long_steps_carry_nobody_into_a_body_or_through_a_wall(void **state) {
    const double steps[] = {0.25, 1, AMBLE_MAX_STEP};
    for (size_t i = 0; i < LENGTH(steps); i++) {
        stage scene = open_stage(state, two_rooms, door_posts, LENGTH(door_posts));
        add_opposed_crowds(&scene, 80, 0.15, 0.25);
        watch(&scene, 60, steps[i]);
        stage_close(&scene);
    }
}

static void a_giant_among_dozens_of_small_bodies_touches_none(void **state) {
    amble_shape floor = amble_box(0, 0, 24, 12);
    stage scene = open_stage(state, floor, NULL, 0);

    amble_box_shape west = {{3, 4}, {6, 8}};
    amble_box_shape east = {{18, 4}, {21, 8}};
    amble_box_shape middle = {{8, 4}, {12, 8}};
    dice luck = {7};
    stage_add_crowd(&scene, &luck, (stage_crowd){1, west, east, 2.5, 2.5});
    stage_add_crowd(&scene, &luck, (stage_crowd){4, east, west, 0.5, 1});
    stage_add_crowd(&scene, &luck, (stage_crowd){150, middle, west, AMBLE_MIN_RADIUS, 0.12});
    watch(&scene, 150, 0.1);
    stage_close(&scene);
}

static void the_fastest_bodies_stay_apart(void **state) {
    amble_shape pillar = amble_circle(15, 15, 1);
    amble_shape floor = amble_box(0, 0, 30, 30);
    stage scene = open_stage(state, floor, &pillar, 1);

    dice luck = {8};
    for (size_t i = 0; i < 80; i++) {
        amble_agent_def def = amble_agent_defaults();
        def.position = dice_point(&luck, floor.box);
        def.speed = i % 2 ? AMBLE_MAX_SPEED : 1;
        def.tag = i;

        amble_agent_id id;
        assert_ok(amble_agent_add(scene.world, &def, &id));
        amble_point opposite = {30 - def.position.x, 30 - def.position.y};
        assert_ok(amble_agent_go(scene.world, id, opposite));
    }
    watch(&scene, 50, 0.2);
    stage_close(&scene);
}

static void a_hairline_wall_holds_a_crowd(void **state) {
    // Thinner than the map's welding distance, with a way round at the top.
    amble_shape hairline = amble_box(6, -1, 6.00001, 5);
    amble_line line = {{6, 0}, {6, 5}, 0};
    stage scene = open_stage(state, two_rooms, &hairline, 1);
    add_opposed_crowds(&scene, 80, 0.05, 0.2);

    // The map's own list of walls is not trusted here. It may have welded the wall 0.25 mm aside.
    double seconds = stage_moves_straight(&scene, 0.5) ? 0.5 : 0.1;
    for (int step = 0; step * seconds < 30; step++) {
        amble_pose *before = stage_poses(&scene);
        assert_ok(amble_world_step(scene.world, seconds));
        amble_pose *after = stage_poses(&scene);
        for (size_t i = 0; i < 80; i++) {
            assert_false(crosses_wall(before[i].position, after[i].position, line));
            assert_at_least(wall_distance(after[i].position, line), after[i].radius - 0.00025);
        }
        free(before);
        free(after);
    }
    stage_close(&scene);
}

static void a_crowd_driven_into_a_sharp_corner_stays_out_of_its_walls(void **state) {
    const amble_point wedge[] = {{0, -3}, {14, 0.7}, {0, 4}};
    stage scene = open_stage(state, amble_polygon(wedge, LENGTH(wedge)), NULL, 0);

    amble_box_shape base = {{0.5, -1}, {6, 2}};
    amble_box_shape tip = {{12.4, 0.65}, {12.5, 0.7}};
    stage_add_crowd(&scene, &(dice){9}, (stage_crowd){60, base, tip, 0.1, 0.25});
    watch(&scene, 150, 0.1);
    stage_close(&scene);
}

static void a_forest_of_thin_posts_is_never_touched(void **state) {
    dice luck = {10};
    amble_shape posts[40];
    for (size_t i = 0; i < LENGTH(posts); i++) {
        amble_point at = dice_point(&luck, (amble_box_shape){{4, 0.2}, {8, 5.8}});
        posts[i] = amble_box(at.x, at.y, at.x + 0.02, at.y + 0.02);
    }

    stage scene = open_stage(state, two_rooms, posts, LENGTH(posts));
    add_opposed_crowds(&scene, 50, 0.08, 0.2);
    watch(&scene, 60, 0.3);
    stage_close(&scene);
}

static void fixed_agents_are_neither_entered_nor_moved(void **state) {
    stage scene = open_stage(state, two_rooms, NULL, 0);

    amble_pose seated[5];
    for (size_t i = 0; i < LENGTH(seated); i++) {
        amble_agent_def def = amble_agent_defaults();
        def.position = (amble_point){6, 0.6 + 1.2 * i};
        def.radius = 0.3;
        def.fixed = true;
        def.tag = i;

        amble_agent_id id;
        assert_ok(amble_agent_add(scene.world, &def, &id));
        seated[i] = stage_read(&scene, id).pose;
    }
    add_opposed_crowds(&scene, 100, 0.15, 0.22);
    watch(&scene, 120, 0.15);

    for (size_t i = 0; i < LENGTH(seated); i++) {
        amble_point now = stage_read(&scene, seated[i].id).pose.position;
        assert_at_most(point_distance(now, seated[i].position), 0);
    }
    stage_close(&scene);
}

static void walls_hold_with_the_guard_lifted(void **state) {
    stage scene = stage_plan(two_rooms, door_posts, LENGTH(door_posts));
    scene.def.guard = false;
    open_for(&scene, *state);

    add_opposed_crowds(&scene, 120, 0.2, 0.2);
    watch(&scene, 80, 0.25);
    stage_close(&scene);
}

static void nobody_moves_faster_than_its_own_speed(void **state) {
    stage scene = open_stage(state, two_rooms, door_posts, LENGTH(door_posts));

    amble_agent_def def = amble_agent_defaults();
    def.position = (amble_point){5, 3};
    def.speed = 0.3;
    amble_agent_id dawdler;
    assert_ok(amble_agent_add(scene.world, &def, &dawdler));
    assert_ok(amble_agent_go(scene.world, dawdler, (amble_point){11, 3}));
    add_opposed_crowds(&scene, 80, 0.2, 0.2);

    for (int step = 0; step < 200; step++) {
        amble_point before = stage_read(&scene, dawdler).pose.position;
        assert_ok(amble_world_step(scene.world, 0.1));
        amble_point after = stage_read(&scene, dawdler).pose.position;
        assert_at_most(point_distance(before, after), 0.1 * def.speed + POSITION_GRID);
    }
    stage_close(&scene);
}

// This shows that the scenes above do ask something of the guard.
static void orca_alone_lets_bodies_overlap(void **state) {
    (void)state;
    stage scene = stage_plan(two_rooms, door_posts, LENGTH(door_posts));
    scene.def.method = "orca";
    scene.def.guard = false;
    stage_open(&scene);
    add_opposed_crowds(&scene, 120, 0.2, 0.2);
    stage_run(&scene, 15);

    amble_spacing spacing;
    assert_ok(amble_world_spacing(scene.world, &spacing));
    assert_at_least(spacing.deepest_overlap, 0.005);
    stage_close(&scene);
}

// With every setting at its least, orca sees next to nothing, and leaves all to the guard. In
// scalar form an agent cannot even profit from what the agents in other lanes have seen.
static subject blinkered(const amble_method_info *orca) {
    subject tested = {.method = orca->name, .simd = "scalar"};
    for (size_t i = 0; i < orca->setting_count && i < MOST_SETTINGS; i++) {
        const amble_setting_info *setting = &orca->settings[i];
        tested.settings[tested.setting_count++] = (amble_setting){setting->name, setting->least};
    }
    return tested;
}

static int test_method(subject tested) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(crowds_that_meet_in_a_door_stay_apart, &tested),
        cmocka_unit_test_prestate(long_steps_carry_nobody_into_a_body_or_through_a_wall, &tested),
        cmocka_unit_test_prestate(a_giant_among_dozens_of_small_bodies_touches_none, &tested),
        cmocka_unit_test_prestate(the_fastest_bodies_stay_apart, &tested),
        cmocka_unit_test_prestate(a_hairline_wall_holds_a_crowd, &tested),
        cmocka_unit_test_prestate(a_crowd_driven_into_a_sharp_corner_stays_out_of_its_walls,
                                  &tested),
        cmocka_unit_test_prestate(a_forest_of_thin_posts_is_never_touched, &tested),
        cmocka_unit_test_prestate(fixed_agents_are_neither_entered_nor_moved, &tested),
        cmocka_unit_test_prestate(walls_hold_with_the_guard_lifted, &tested),
        cmocka_unit_test_prestate(nobody_moves_faster_than_its_own_speed, &tested),
    };
    print_message("Method: %s%s\n", tested.method, tested.setting_count ? ", blinkered" : "");
    return cmocka_run_group_tests_name(tested.method, tests, NULL, NULL);
}

int main(void) {
    const struct CMUnitTest controls[] = {cmocka_unit_test(orca_alone_lets_bodies_overlap)};
    int failures = cmocka_run_group_tests(controls, NULL, NULL);
    for (size_t i = 0; amble_method_at(i); i++) {
        const amble_method_info *method = amble_method_at(i);
        failures += test_method((subject){.method = method->name});
        if (strcmp(method->name, "orca") == 0) {
            failures += test_method(blinkered(method));
        }
    }
    return failures;
}
