// The neighbours that a method is given are the nearest in sight, as brute force finds them.

#include "support/ruler.h"
#include "support/stage.h"

#include <math.h>
#include <stdlib.h>

#define MOST_WALLS 4096
#define GRAZE 0.001 // metres: a line of sight this near to a corner may count as open or as blocked

typedef struct search {
    int neighbours;
    double range;
} search;

// The world as it was when the step began.
typedef struct survey {
    search wanted;
    amble_pose *poses;
    size_t count;
    amble_line walls[MOST_WALLS]; // those within range of the agent being checked
    size_t wall_count;
} survey;

typedef enum sight {
    SIGHT_OPEN,
    SIGHT_GRAZING,
    SIGHT_BLOCKED
} sight;

static sight sight_between(const survey *known, amble_point a, amble_point b) {
    sight verdict = SIGHT_OPEN;
    for (size_t i = 0; i < known->wall_count; i++) {
        amble_line wall = known->walls[i];
        amble_line line = {a, b, 0};
        if (wall_distance(wall.from, line) < GRAZE || wall_distance(wall.to, line) < GRAZE) {
            verdict = SIGHT_GRAZING;
        } else if (crosses_wall(a, b, wall)) {
            return SIGHT_BLOCKED;
        }
    }
    return verdict;
}

static void gather_walls(const stage *scene, amble_point position, survey *known) {
    size_t count = amble_map_walls(scene->map, 0, known->walls, MOST_WALLS);
    assert_in_range(count, 4, MOST_WALLS);

    known->wall_count = 0;
    for (size_t i = 0; i < count; i++) {
        if (wall_distance(position, known->walls[i]) <= known->wanted.range + GRAZE) {
            known->walls[known->wall_count++] = known->walls[i];
        }
    }
}

static double squared_distance(amble_point a, amble_point b) {
    return (a.x - b.x) * (a.x - b.x) + (a.y - b.y) * (a.y - b.y);
}

static size_t times_listed(const amble_decision *decision, amble_agent_id id) {
    size_t times = 0;
    for (size_t i = 0; i < decision->neighbour_count; i++) {
        times += same_agent(decision->neighbours[i], id);
    }
    return times;
}

static void check_agent(const stage *scene, const survey *known, const amble_pose *self) {
    double squared_range = known->wanted.range * known->wanted.range;
    double tie = squared_range * 0x1p-20;

    amble_decision decision;
    assert_ok(amble_agent_explain(scene->world, self->id, &decision));
    assert_in_range(decision.neighbour_count, 0, known->wanted.neighbours);
    assert_int_equal(times_listed(&decision, self->id), 0);

    // Those listed are in range, in sight and in order.
    double farthest = 0;
    for (size_t i = 0; i < decision.neighbour_count; i++) {
        const amble_pose *other = &known->poses[stage_read(scene, decision.neighbours[i]).pose.tag];
        double squared = squared_distance(self->position, other->position);
        assert_between(squared, farthest - tie, squared_range + tie);
        assert_int_not_equal(sight_between(known, self->position, other->position), SIGHT_BLOCKED);
        assert_int_equal(times_listed(&decision, other->id), 1);
        farthest = fmax(farthest, squared);
    }

    // Nobody nearer is left out.
    bool full = decision.neighbour_count == (size_t)known->wanted.neighbours;
    double limit = (full ? farthest : squared_range) - tie;
    for (const amble_pose *other = known->poses; other < known->poses + known->count; other++) {
        if (other != self && squared_distance(self->position, other->position) < limit &&
            sight_between(known, self->position, other->position) == SIGHT_OPEN) {
            assert_int_equal(times_listed(&decision, other->id), 1);
        }
    }
}

// Takes a step and checks every agent's neighbours in it.
static void check_step(const stage *scene, search wanted) {
    survey known = {.wanted = wanted};
    known.poses = stage_poses(scene);
    known.count = amble_world_poses(scene->world).count;

    assert_ok(amble_world_step(scene->world, 0.1));
    for (size_t i = 0; i < known.count; i++) {
        gather_walls(scene, known.poses[i].position, &known);
        check_agent(scene, &known, &known.poses[i]);
    }
    free(known.poses);
}

// Checks the first step, and later ones, which can lean on what the steps before them found.
static void check_walk(const stage *scene, search wanted) {
    for (int round = 0; round < 3; round++) {
        check_step(scene, wanted);
        stage_run(scene, 0.3);
    }
}

static void open_for(stage *scene, search wanted) {
    amble_setting settings[] = {{"neighbours", wanted.neighbours}, {"range", wanted.range}};
    amble_world_def plain = scene->def;
    scene->def.method = "orca";
    scene->def.settings = settings;
    scene->def.setting_count = LENGTH(settings);
    stage_open(scene);
    scene->def = plain;
}

static void check_milling_crowd(amble_shape floor, size_t count, search wanted) {
    stage scene = stage_plan(floor, NULL, 0);
    open_for(&scene, wanted);
    stage_add_crowd(&scene, &(dice){count}, (stage_crowd){count, floor.box, floor.box, 0.15, 0.25});
    check_walk(&scene, wanted);
    stage_close(&scene);
}

static void a_dense_crowd_finds_its_nearest(void **state) {
    (void)state;
    check_milling_crowd(amble_box(0, 0, 14, 14), 700, (search){10, 3});
}

static void a_sparse_crowd_finds_all_in_range_and_no_more(void **state) {
    (void)state;
    check_milling_crowd(amble_box(0, 0, 90, 90), 600, (search){10, 3});
}

static void far_coordinates_lose_no_neighbours(void **state) {
    (void)state;
    check_milling_crowd(amble_box(500000, 5600000, 500020, 5600020), 400, (search){10, 3});
}

static void any_count_and_range_are_honoured(void **state) {
    (void)state;
    const search searches[] = {{1, 3}, {3, 0.6}, {7, 1.5}, {16, 2}, {16, 10}};
    for (size_t i = 0; i < LENGTH(searches); i++) {
        check_milling_crowd(amble_box(0, 0, 16, 16), 300 + i, searches[i]);
    }
}

static void clusters_and_loners_kilometres_apart_find_their_nearest(void **state) {
    (void)state;
    search wanted = {10, 5};
    stage scene = stage_plan(amble_box(-4000, -4000, 4000, 4000), NULL, 0);
    open_for(&scene, wanted);

    dice luck = {3};
    for (int cluster = 0; cluster < 8; cluster++) {
        amble_point at = dice_point(&luck, amble_box(-3900, -3900, 3900, 3900).box);
        amble_box_shape core = amble_box(at.x - 1, at.y - 1, at.x + 1, at.y + 1).box;
        amble_box_shape halo = amble_box(at.x - 9, at.y - 9, at.x + 9, at.y + 9).box;
        stage_add_crowd(&scene, &luck, (stage_crowd){50, core, halo, 0.1, 0.2});
        stage_add_crowd(&scene, &luck, (stage_crowd){15, halo, core, 0.1, 0.2});
    }
    check_walk(&scene, wanted);
    stage_close(&scene);
}

static void hundreds_of_tiny_bodies_in_one_spot_find_their_nearest(void **state) {
    (void)state;
    search wanted = {10, 3};
    amble_shape floor = amble_box(0, 0, 10, 10);
    stage scene = stage_plan(floor, NULL, 0);
    open_for(&scene, wanted);

    amble_box_shape spot = amble_box(4.5, 4.5, 5.5, 5.5).box;
    stage_add_crowd(&scene, &(dice){4}, (stage_crowd){700, spot, floor.box, 0.01, 0.011});
    check_step(&scene, wanted);
    check_step(&scene, wanted);
    stage_close(&scene);
}

static void a_lattice_full_of_ties_finds_its_nearest(void **state) {
    (void)state;
    search wanted = {10, 3};
    stage scene = stage_plan(amble_box(0, 0, 12, 12), NULL, 0);
    open_for(&scene, wanted);

    for (int row = 1; row <= 20; row++) {
        for (int column = 1; column <= 20; column++) {
            amble_agent_id id = stage_agent(&scene, 0.5 * column, 0.5 * row);
            assert_ok(amble_agent_go(scene.world, id, (amble_point){0.5 * column + 1, 0.5 * row}));
        }
    }
    check_walk(&scene, wanted);
    stage_close(&scene);
}

static void those_behind_a_wall_give_up_their_place_to_those_in_sight(void **state) {
    (void)state;
    const amble_point slant[] = {{9, 9}, {15, 14}, {15, 14.1}, {9, 9.1}};
    const amble_shape walls[] = {
        amble_box(4, 0, 4.1, 12),   amble_box(6, 5, 16, 5.0001),  amble_box(7, 1, 8, 2),
        amble_box(1, 13, 7, 13.05), amble_box(12, 1, 12.02, 4.5), amble_polygon(slant, 4),
    };
    amble_shape floor = amble_box(0, 0, 16, 16);

    search wanted = {10, 3};
    for (size_t count = 100; count <= 500; count += 400) {
        stage scene = stage_plan(floor, walls, LENGTH(walls));
        open_for(&scene, wanted);
        stage_add_crowd(&scene, &(dice){5}, (stage_crowd){count, floor.box, floor.box, 0.15, 0.2});
        check_walk(&scene, wanted);
        stage_close(&scene);
    }
}

static void neighbours_stay_exact_when_a_crowd_suddenly_thins(void **state) {
    (void)state;
    search wanted = {10, 4};
    amble_shape floor = amble_box(0, 0, 14, 14);
    stage scene = stage_plan(floor, NULL, 0);
    open_for(&scene, wanted);
    stage_add_crowd(&scene, &(dice){6}, (stage_crowd){600, floor.box, floor.box, 0.2, 0.2});
    check_step(&scene, wanted);

    amble_pose *poses = stage_poses(&scene);
    for (size_t tag = 50; tag < 600; tag++) {
        assert_ok(amble_agent_remove(scene.world, poses[tag].id));
    }
    free(poses);

    check_walk(&scene, wanted);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_dense_crowd_finds_its_nearest),
        cmocka_unit_test(a_sparse_crowd_finds_all_in_range_and_no_more),
        cmocka_unit_test(far_coordinates_lose_no_neighbours),
        cmocka_unit_test(any_count_and_range_are_honoured),
        cmocka_unit_test(clusters_and_loners_kilometres_apart_find_their_nearest),
        cmocka_unit_test(hundreds_of_tiny_bodies_in_one_spot_find_their_nearest),
        cmocka_unit_test(a_lattice_full_of_ties_finds_its_nearest),
        cmocka_unit_test(those_behind_a_wall_give_up_their_place_to_those_in_sight),
        cmocka_unit_test(neighbours_stay_exact_when_a_crowd_suddenly_thins),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
