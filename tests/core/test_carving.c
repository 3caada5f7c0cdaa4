// A world whose obstacles have come and gone has the floor of a map that was built with them.

#include "support/landscape.h"
#include "support/ruler.h"

#include <math.h>
#include <stdlib.h>

#ifdef PLAN_COUNT
#define SEEDS 15
#else
#define SEEDS 80
#endif

static uint64_t seed_count = SEEDS; // or the first argument

enum {
    PILLARS = 40,
    CRATES = 12
};

static const amble_box_shape FIELD = {{0, 0}, {40, 40}};

// Some are on a grid, so that edges and corners coincide.
static amble_shape random_thing(dice *luck, double largest) {
    amble_point at = dice_point(luck, FIELD);
    amble_point size = dice_point(luck, (amble_box_shape){{0.3, 0.3}, {largest, largest}});
    double draw = dice_roll(luck, 0, 1);
    if (draw < 0.5) {
        return amble_box(floor(at.x), floor(at.y), floor(at.x) + ceil(size.x),
                         floor(at.y) + ceil(size.y));
    }
    return draw < 0.7 ? amble_circle(at.x, at.y, size.x / 2)
                      : amble_box(at.x, at.y, at.x + size.x, at.y + size.y);
}

static void compare(const stage *carved, const amble_shape *things, size_t count, dice *luck) {
    stage fresh = stage_plan(amble_box(0, 0, 40, 40), things, count);
    stage_open(&fresh);
    for (int i = 0; i < 12; i++) {
        amble_location from = {dice_point(luck, FIELD), 0};
        amble_location to = {dice_point(luck, FIELD), 0};
        double radius = dice_roll(luck, 0.1, 1.2);
        if (fmin(amble_map_clearance(fresh.map, from, 2), amble_map_clearance(fresh.map, to, 2)) <
            radius + 0.02) {
            continue;
        }
        amble_path paths[2];
        amble_status status = amble_query_path(fresh.query, from, to, radius, &paths[0]);
        assert_int_equal(amble_query_path(carved->query, from, to, radius, &paths[1]), status);
        for (size_t k = 0; status == AMBLE_OK && k < paths[1].count; k++) {
            assert_at_least(
                amble_map_clearance(fresh.map, (amble_location){paths[1].points[k], 0}, 2),
                0.95 * radius);
        }
        if (status == AMBLE_OK) {
            assert_near(paths[1].length, paths[0].length, 0.03 * paths[0].length);
        }

        amble_sight sights[2];
        assert_ok(amble_query_sight(fresh.query, from, to, &sights[0]));
        assert_ok(amble_query_sight(carved->query, from, to, &sights[1]));
        assert_at_most(point_distance(sights[0].end.point, sights[1].end.point), 0.02);
    }
    stage_close(&fresh);
}

static void routes_and_sight_are_those_of_a_fresh_map(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seed_count; seed++) {
        dice luck = {seed};
        amble_shape things[PILLARS + CRATES];
        size_t pillars = seed % PILLARS;
        for (size_t i = 0; i < pillars; i++) {
            things[i] = random_thing(&luck, 5);
        }
        stage scene = stage_plan(amble_box(0, 0, 40, 40), things, pillars);
        stage_open(&scene);
        amble_obstacle_id ids[CRATES];
        size_t count = 0;
        for (int change = 0; change < 24; change++) {
            if (count < CRATES && dice_roll(&luck, 0, 1) < 0.7) {
                things[pillars + count] = random_thing(&luck, 8);
                assert_ok(amble_obstacle_add(
                    scene.world, (amble_shapes){&things[pillars + count], 1}, &ids[count]));
                count++;
            } else if (count > 0) {
                size_t gone = (size_t)dice_roll(&luck, 0, (double)count--);
                assert_ok(amble_obstacle_remove(scene.world, ids[gone]));
                ids[gone] = ids[count];
                things[pillars + gone] = things[pillars + count];
            }
            if (change % 3 > 0) {
                assert_ok(amble_world_step(scene.world, 0));
                compare(&scene, things, pillars + count, &luck);
            }
        }
        stage_close(&scene);
    }
}

// A world in which nothing is added is the witness.
static void an_obstacle_far_off_changes_nobodys_bits(void **state) {
    (void)state;
    amble_shape pillars[100];
    for (int i = 0; i < 100; i++) {
        int row = i / 10;
        pillars[i] = amble_box(5 + i % 10 * 10, 5 + row * 10, 7 + i % 10 * 10, 7 + row * 10);
    }
    stage scenes[2] = {stage_plan(amble_box(0, 0, 100, 100), pillars, 100)};
    scenes[1] = scenes[0];
    for (int i = 0; i < 2; i++) {
        stage_open(&scenes[i]);
        amble_box_shape corner = {{1, 1}, {30, 30}};
        stage_add_crowd(&scenes[i], &(dice){1}, (stage_crowd){50, corner, corner, 0.2, 0.3});
        stage_run(&scenes[i], 2);
    }
    amble_shape tower = amble_circle(81, 81, 1);
    assert_ok(amble_obstacle_add(scenes[1].world, (amble_shapes){&tower, 1}, NULL));
    amble_pose *poses[2];
    for (int i = 0; i < 2; i++) {
        stage_run(&scenes[i], 5);
        poses[i] = stage_poses(&scenes[i]);
    }
    for (int i = 0; i < 50; i++) {
        assert_near(point_distance(poses[0][i].position, poses[1][i].position), 0, 0);
    }
    free(poses[0]);
    free(poses[1]);
    stage_clear(&scenes[1]);
    stage_close(&scenes[0]);
}

// A room with a way out at its right, which is a stair to another floor or else a plain passage.
static stage room_with_way_out(bool is_stair) {
    amble_shape shapes[] = {amble_box(0, 0, 10, 10), amble_box(14, 0, 24, 10),
                            amble_box(9, 1, 15, 3)};
    amble_stair_def stair = {.bottom = {{10, 1}, {10, 3}, 0}, .top = {{14, 1}, {14, 3}, 1}};
    const double elevations[] = {0, 3};
    amble_map_def plan = amble_map_defaults();
    plan.walkable = (amble_shapes){shapes, is_stair ? 2 : 3};
    if (is_stair) {
        shapes[1].floor = 1;
        plan.elevations = elevations;
        plan.floor_count = 2;
        plan.stairs = &stair;
        plan.stair_count = 1;
    }
    stage scene = {0};
    assert_ok(amble_map_create(&plan, &scene.map, NULL));
    scene.def = amble_world_defaults(scene.map);
    stage_open(&scene);
    return scene;
}

// What comes of an order through a random gap, between a block on either side of x = 10.
static amble_activity try_gap(uint64_t seed, bool is_stair, uint64_t flags) {
    dice luck = {seed};
    stage scene = room_with_way_out(is_stair);
    for (int side = -1; side <= 1; side += 2) {
        amble_point tip = dice_point(&luck, (amble_box_shape){{0.02, 1.6}, {0.5, 2.4}});
        amble_point back = dice_point(&luck, (amble_box_shape){{0.1, -0.3}, {1, 0.3}});
        const amble_point corners[] = {{10 + side * tip.x, tip.y},
                                       {10 + side * (tip.x + back.x), tip.y + back.y},
                                       {10 + side * (tip.x + back.x), 2 + 3 * side},
                                       {10 + side * dice_roll(&luck, 0, tip.x), 2 + 3 * side}};
        amble_shape block = amble_polygon(corners, LENGTH(corners));
        block.floor = is_stair && side > 0 ? 2 : 0;
        assert_ok(amble_obstacle_add(scene.world, (amble_shapes){&block, 1}, NULL));
    }
    amble_shape mud = amble_box(3, 0, 4, 10);
    amble_place_id place;
    assert_ok(amble_place_add(scene.world, (amble_shapes){&mud, 1}, &place));
    assert_ok(amble_place_set_cost(scene.world, place, seed % 2 ? 3 : 1));
    amble_agent_def def = amble_agent_defaults();
    def.position = (amble_point){2, 3};
    def.radius = dice_roll(&luck, 0.15, 0.4);
    amble_agent_id id;
    assert_ok(amble_agent_add(scene.world, &def, &id));
    assert_ok(amble_agent_send(
        scene.world, id, &(amble_order){.point = {18, 2}, .floor = is_stair, .flags = flags}));
    stage_run(&scene, STAGE_STEP);
    amble_activity outcome = stage_read(&scene, id).activity;
    stage_close(&scene);
    return outcome;
}

static void a_gap_across_a_seam_is_as_wide_as_on_one_floor(void **state) {
    (void)state;
    int too_narrow = 0;
    for (uint64_t seed = 0; seed < 60; seed++) {
        amble_activity expected = try_gap(seed, false, 0);
        assert_int_equal(try_gap(seed, true, 0), expected);
        assert_int_equal(try_gap(seed, true, AMBLE_ORDER_NEAREST), AMBLE_ACTIVITY_WALKING);
        too_narrow += expected != AMBLE_ACTIVITY_WALKING;
    }
    assert_between(too_narrow, 15, 45);
}

static void crates_on_a_level_hold_bodies_on_either_side_of_a_seam(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS / 4; seed++) {
        dice luck = {seed};
        landscape *land = landscape_spiral(&luck);
        stage scene = landscape_stage(land);
        stage_open(&scene);
        amble_location ends[2];
        for (int i = 0; i < 2; i++) {
            ends[i] = amble_map_locate(scene.map, (amble_point){land->ends[i].x, land->ends[i].y},
                                       land->ends[i].z);
        }

        // They lie along the shortest way, which hugs the inside.
        amble_path path;
        assert_ok(amble_query_path(scene.query, ends[0], ends[1], 0.3, &path));
        point_3d crates[CRATES];
        for (size_t i = 0; i < CRATES; i++) {
            size_t at = (i + 3) * path.count / (CRATES + 6);
            amble_shape crate = amble_circle(path.points[at].x, path.points[at].y, 0.8);
            crate.floor = path.marks[at].floor;
            crates[i] = (point_3d){path.points[at].x, path.points[at].y, path.heights[at]};
            assert_ok(amble_obstacle_add(scene.world, (amble_shapes){&crate, 1}, NULL));
        }

        amble_agent_def def = amble_agent_defaults();
        def.position = ends[0].point, def.floor = ends[0].floor, def.speed = 4;
        amble_agent_id id;
        assert_ok(amble_agent_add(scene.world, &def, &id));
        assert_ok(amble_agent_send(scene.world, id,
                                   &(amble_order){.point = ends[1].point, .floor = ends[1].floor}));
        while (amble_world_events(scene.world).count == 0) {
            assert_ok(amble_world_step(scene.world, STAGE_STEP));
            amble_pose pose = stage_read(&scene, id).pose;
            for (size_t i = 0; i < CRATES; i++) {
                assert_true(fabs(pose.height - crates[i].z) > 2 ||
                            point_distance(pose.position, (amble_point){crates[i].x, crates[i].y}) >
                                0.999);
            }
        }
        assert_int_equal(amble_world_events(scene.world).items->kind, AMBLE_EVENT_ARRIVED);
        stage_close(&scene);
        free(land);
    }
}

int main(int argc, char **argv) {
    seed_count = argc > 1 ? strtoull(argv[1], NULL, 10) : seed_count;
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(routes_and_sight_are_those_of_a_fresh_map),
        cmocka_unit_test(an_obstacle_far_off_changes_nobodys_bits),
        cmocka_unit_test(a_gap_across_a_seam_is_as_wide_as_on_one_floor),
        cmocka_unit_test(crates_on_a_level_hold_bodies_on_either_side_of_a_seam),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
