// Adding and removing agents: ids, poses, and where a body is put when its position is not free.

#include "support/ruler.h"
#include "support/stage.h"

#include <math.h>

#define FREE_GAP 0.0001 // metres that a new body keeps from walls and bodies
#define NEARLY 0.01     // metres by which a body may miss the very nearest free position

static void assert_stale(amble_world *world, amble_agent_id id) {
    amble_agent_state agent;
    amble_decision decision;
    amble_order order = {.point = {1, 1}};
    assert_int_equal(amble_agent_read(world, id, &agent), AMBLE_STALE_ID);
    assert_int_equal(amble_agent_explain(world, id, &decision), AMBLE_STALE_ID);
    assert_int_equal(amble_agent_go(world, id, order.point), AMBLE_STALE_ID);
    assert_int_equal(amble_agent_send(world, id, &order), AMBLE_STALE_ID);
    assert_int_equal(amble_agent_remove(world, id), AMBLE_STALE_ID);
}

static void a_removed_agents_id_stays_stale_when_others_take_its_slot(void **state) {
    (void)state;
    stage scene = stage_room(10, 10);
    amble_agent_id first = stage_agent(&scene, 5, 5);
    stage_run(&scene, 0.1);
    assert_ok(amble_agent_remove(scene.world, first));
    assert_stale(scene.world, first);

    for (int i = 0; i < 300; i++) {
        amble_agent_id heir = stage_agent(&scene, 5, 5);
        assert_stale(scene.world, first);
        assert_ok(amble_world_step(scene.world, STAGE_STEP));
        assert_ok(amble_agent_remove(scene.world, heir));
    }
    stage_close(&scene);
}

static void an_id_that_was_never_given_out_is_stale(void **state) {
    (void)state;
    stage scene = stage_room(10, 10);
    assert_stale(scene.world, (amble_agent_id){0, 0});

    amble_agent_id id = stage_agent(&scene, 5, 5);
    assert_stale(scene.world, (amble_agent_id){0, 0});
    assert_stale(scene.world, (amble_agent_id){id.slot + 1, id.generation});
    assert_stale(scene.world, (amble_agent_id){id.slot, id.generation + 1});
    assert_stale(scene.world, (amble_agent_id){UINT32_MAX, UINT32_MAX});

    assert_ok(amble_agent_remove(scene.world, id));
    assert_stale(scene.world, (amble_agent_id){id.slot, id.generation + 1});
    assert_stale(scene.world, (amble_agent_id){id.slot, id.generation + 2});
    stage_close(&scene);
}

static void a_new_agent_stands_as_it_was_described(void **state) {
    (void)state;
    stage scene = stage_room(10, 10);
    amble_agent_def def = amble_agent_defaults();
    def.position = (amble_point){3.21, 6.54};
    def.radius = 0.31;
    def.tag = UINT64_MAX - 1;
    amble_agent_id id;
    assert_ok(amble_agent_add(scene.world, &def, &id));

    for (int round = 0; round < 2; round++) {
        amble_agent_state agent = stage_read(&scene, id);
        assert_true(same_agent(agent.pose.id, id));
        assert_int_equal(agent.pose.tag, def.tag);
        assert_int_equal(agent.activity, AMBLE_ACTIVITY_STANDING);
        assert_at_most(point_distance(agent.pose.position, def.position), POSITION_GRID);
        assert_near(agent.pose.radius, def.radius, 1e-7);
        assert_near(hypot(agent.pose.velocity.x, agent.pose.velocity.y), 0, 0);
        assert_near(hypot(agent.pose.heading.x, agent.pose.heading.y), 1, 1e-6);
        assert_near(agent.stalled_for, 0, 0);
        stage_run(&scene, 1);
    }
    stage_close(&scene);
}

static void a_walkers_pose_tells_how_it_moves(void **state) {
    (void)state;
    stage scene = stage_room(20, 20);
    amble_agent_id id = stage_agent(&scene, 15, 2);
    amble_point goal = {3, 18};
    assert_ok(amble_agent_go(scene.world, id, goal));
    stage_run(&scene, 4);

    amble_point before = stage_read(&scene, id).pose.position;
    assert_ok(amble_world_step(scene.world, 0.1));
    amble_agent_state agent = stage_read(&scene, id);

    assert_int_equal(agent.activity, AMBLE_ACTIVITY_WALKING);
    assert_near(agent.pose.velocity.x, (agent.pose.position.x - before.x) / 0.1, 0.001);
    assert_near(agent.pose.velocity.y, (agent.pose.position.y - before.y) / 0.1, 0.001);
    assert_near(hypot(agent.pose.velocity.x, agent.pose.velocity.y), 1.34, 0.01);
    assert_at_most(point_distance(agent.pose.heading, (amble_point){-0.6, 0.8}), 0.01);
    assert_near(agent.remaining, point_distance(agent.pose.position, goal), 0.15);
    stage_close(&scene);
}

static void poses_list_exactly_the_agents_present_as_they_come_and_go(void **state) {
    (void)state;
    stage scene = stage_room(20, 20);
    amble_box_shape room = {{1, 1}, {19, 19}};
    amble_agent_id present[200];
    size_t count = 0;

    dice luck = {1};
    for (int turn = 0; turn < 1500; turn++) {
        double roll = dice_roll(&luck, 0, 1);
        if (roll < 0.45 && count < LENGTH(present)) {
            amble_point at = dice_point(&luck, room);
            present[count] = stage_agent(&scene, at.x, at.y);
            assert_ok(amble_agent_go(scene.world, present[count++], dice_point(&luck, room)));
        } else if (roll < 0.8 && count > 0) {
            size_t leaver = (size_t)dice_roll(&luck, 0, count);
            assert_ok(amble_agent_remove(scene.world, present[leaver]));
            present[leaver] = present[--count];
        } else {
            assert_ok(amble_world_step(scene.world, 0.1));
        }

        amble_poses poses = amble_world_poses(scene.world);
        assert_int_equal(poses.count, count);
        assert_at_most(spacing_of(poses).deepest_overlap, 0);
        for (size_t i = 0; i < poses.count; i++) {
            amble_pose read = stage_read(&scene, poses.items[i].id).pose;
            assert_at_most(point_distance(read.position, poses.items[i].position), 0);
        }
    }
    stage_close(&scene);
}

// Tries to add a body of radius 0.2; `moved` is how far from the position it was put.
static amble_status add_with_leeway(const stage *scene, amble_point position, double leeway,
                                    double *moved) {
    amble_agent_def def = amble_agent_defaults();
    def.position = position;
    def.leeway = leeway;

    amble_agent_id id;
    amble_status status = amble_agent_add(scene->world, &def, &id);
    *moved = NAN;
    if (status == AMBLE_OK) {
        amble_pose pose = stage_read(scene, id).pose;
        *moved = point_distance(pose.position, position);
        assert_at_least(
            amble_map_clearance(scene->map, (amble_location){pose.position, 0}, INFINITY),
            pose.radius + FREE_GAP);

        amble_poses all = amble_world_poses(scene->world);
        for (size_t i = 0; i < all.count; i++) {
            if (!same_agent(all.items[i].id, id)) {
                assert_at_least(body_gap(&all.items[i], &pose), FREE_GAP);
            }
        }
    }
    return status;
}

static void a_position_that_is_not_free_becomes_the_nearest_that_is(void **state) {
    (void)state;
    const struct {
        amble_point position;
        double distance; // to the nearest free position
    } cases[] = {
        {{2, 2}, 0.4},           // on the agent there
        {{2.3, 2}, 0.1},         // partly on it
        {{5, 0.05}, 0.15},       // too near a wall
        {{0, 0}, 0.2 * sqrt(2)}, // in a corner
        {{-3, 5}, 3.2},          // outside
        {{6.5, 7}, 0.7},         // in the obstacle
    };

    amble_shape block = amble_box(6, 6, 8, 8);
    for (size_t i = 0; i < LENGTH(cases); i++) {
        stage scene = stage_plan(amble_box(0, 0, 10, 10), &block, 1);
        stage_open(&scene);
        stage_agent(&scene, 2, 2);

        double wanted = cases[i].distance;
        double moved;
        assert_int_equal(add_with_leeway(&scene, cases[i].position, wanted - NEARLY, &moved),
                         AMBLE_NO_ROOM);
        assert_int_equal(amble_world_poses(scene.world).count, 1);

        assert_ok(add_with_leeway(&scene, cases[i].position, wanted + NEARLY, &moved));
        assert_between(moved, wanted, wanted + NEARLY);
        stage_close(&scene);
    }
}

static void without_leeway_only_a_free_position_will_do(void **state) {
    (void)state;
    stage scene = stage_room(10, 10);
    double moved;
    assert_ok(add_with_leeway(&scene, (amble_point){2.1, 2.1}, 0, &moved));
    assert_ok(add_with_leeway(&scene, (amble_point){2.5002, 2.1}, 0, &moved));
    assert_ok(add_with_leeway(&scene, (amble_point){0.2002, 5}, 0, &moved));
    assert_int_equal(add_with_leeway(&scene, (amble_point){2.1, 2.5}, 0, &moved), AMBLE_NO_ROOM);
    assert_int_equal(add_with_leeway(&scene, (amble_point){0.2, 7}, 0, &moved), AMBLE_NO_ROOM);
    stage_close(&scene);
}

static void a_room_filled_from_one_point_packs_tightly_and_then_has_no_room(void **state) {
    (void)state;
    stage scene = stage_room(4, 4);
    double moved;
    amble_status status;
    do {
        status = add_with_leeway(&scene, (amble_point){2, 2}, 10, &moved);
    } while (status == AMBLE_OK);

    // A square lattice holds 81 with the gap, and nothing denser than a hexagonal one is possible.
    assert_int_equal(status, AMBLE_NO_ROOM);
    assert_in_range(amble_world_poses(scene.world).count, 70, 115);
    stage_close(&scene);
}

static void a_position_is_free_again_once_its_agent_has_gone(void **state) {
    (void)state;
    stage scene = stage_room(10, 10);
    amble_agent_id removed = stage_agent(&scene, 2, 2);
    amble_agent_id walker = stage_agent(&scene, 2, 8);
    assert_ok(amble_agent_go(scene.world, walker, (amble_point){9, 8}));
    stage_run(&scene, 2);
    assert_ok(amble_agent_remove(scene.world, removed));

    double moved;
    assert_ok(add_with_leeway(&scene, (amble_point){2, 2}, 0, &moved));
    assert_ok(add_with_leeway(&scene, (amble_point){2, 8}, 0, &moved));
    amble_point taken = stage_read(&scene, walker).pose.position;
    assert_int_equal(add_with_leeway(&scene, taken, 0.3, &moved), AMBLE_NO_ROOM);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_removed_agents_id_stays_stale_when_others_take_its_slot),
        cmocka_unit_test(an_id_that_was_never_given_out_is_stale),
        cmocka_unit_test(a_new_agent_stands_as_it_was_described),
        cmocka_unit_test(a_walkers_pose_tells_how_it_moves),
        cmocka_unit_test(poses_list_exactly_the_agents_present_as_they_come_and_go),
        cmocka_unit_test(a_position_that_is_not_free_becomes_the_nearest_that_is),
        cmocka_unit_test(without_leeway_only_a_free_position_will_do),
        cmocka_unit_test(a_room_filled_from_one_point_packs_tightly_and_then_has_no_room),
        cmocka_unit_test(a_position_is_free_again_once_its_agent_has_gone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
