// A world that is saved and restored goes on as if it had not been.
//
//     test_snapshots [SEEDS [FIRST]]

#include "support/meddler.h"
#include "support/ration.h"
#include "support/stored.h"

enum {
    MEDDLED_STEPS = 120,
    CALLS_PER_STEP = 4,
};

typedef struct seeds {
    uint64_t first, count;
} seeds;

// The world is then a new one, with another number of threads and another seed of its own.
static void move_house(stage *scene, bool by_bytes) {
    amble_snapshot *snapshot = snapshot_of(scene->world);
    stage_clear(scene);
    scene->def.threads = scene->def.threads % 3 + 1;
    scene->def.seed++;
    stage_open(scene);

    stored bytes = store_snapshot(snapshot);
    amble_error error = {0};
    if (!by_bytes) {
        assert_ok(amble_world_restore(scene->world, snapshot));
    } else if (load_world(scene->world, bytes, &error) != AMBLE_OK) {
        fail_msg("%s", error.message);
    }
    assert_true(is_stored_as(scene->world, bytes));
    free(bytes.items);
    amble_snapshot_destroy(snapshot);
}

static void meddle_for_a_step(meddler *hand, const stage *scene) {
    for (int call = 0; call < CALLS_PER_STEP; call++) {
        meddler_call(hand, scene);
    }
    meddler_step(hand, scene);
}

// Something else happens for a while, and is undone.
static void roll_back(const stage *scene, meddler other, amble_snapshot *snapshot, dice *luck) {
    assert_ok(amble_world_save(scene->world, snapshot));
    other.luck = *luck;
    for (int steps = (int)dice_roll(luck, 1, 6); steps > 0; steps--) {
        meddle_for_a_step(&other, scene);
    }
    assert_ok(amble_world_restore(scene->world, snapshot));
}

static void meddle_with_breaks(uint64_t seed) {
    stage plain = meddler_stage();
    plain.def.seed = seed;
    plain.def.method = seed % 4 == 3 ? "orca" : NULL;
    stage broken = plain;
    stage_open(&plain);
    stage_open(&broken);
    meddler steady = meddler_start(&plain, seed);
    meddler hand = meddler_start(&broken, seed);
    amble_snapshot *reused = snapshot_of(broken.world);

    dice luck = {~seed};
    for (int step = 0; step < MEDDLED_STEPS; step++) {
        meddle_for_a_step(&steady, &plain);
        for (int call = 0; call <= CALLS_PER_STEP; call++) {
            int draw = (int)dice_roll(&luck, 0, 40);
            if (draw == 0) {
                roll_back(&broken, hand, reused, &luck);
            } else if (draw < 4) {
                move_house(&broken, draw > 1);
            }
            (call < CALLS_PER_STEP ? meddler_call : meddler_step)(&hand, &broken);
        }
        assert_int_equal(amble_world_hash(broken.world), amble_world_hash(plain.world));
    }

    stored unbroken = store_world(plain.world);
    assert_true(is_stored_as(broken.world, unbroken));
    assert_int_equal(hand.arrivals, steady.arrivals);
    free(unbroken.items);
    amble_snapshot_destroy(reused);
    stage_clear(&broken);
    stage_close(&plain);
}

static void breaks_between_random_calls_change_no_bit(void **state) {
    const seeds *run = *state;
    for (uint64_t seed = run->first; seed < run->first + run->count; seed++) {
        print_message("seed %d\n", (int)seed); // a failure is in the last one printed
        meddle_with_breaks(seed);
    }
}

// Steps a world and its copy, which is broken off about once in so many steps.
static void run_with_breaks(stage plain, int steps, double seconds, double steps_per_break) {
    stage broken = plain;
    stage_open(&broken);
    amble_snapshot *snapshot = snapshot_of(plain.world);
    assert_ok(amble_world_restore(broken.world, snapshot));

    dice luck = {7};
    for (int step = 0; step < steps; step++) {
        assert_ok(amble_world_step(plain.world, seconds));
        assert_ok(amble_world_step(broken.world, seconds));
        assert_int_equal(amble_world_hash(broken.world), amble_world_hash(plain.world));

        int draw = step == 0 ? 0 : (int)dice_roll(&luck, 0, 2 * steps_per_break);
        if (draw == 0) {
            move_house(&broken, true);
        } else if (draw == 1) {
            assert_ok(amble_world_save(broken.world, snapshot));
            assert_ok(amble_world_step(broken.world, AMBLE_MAX_STEP));
            assert_ok(amble_world_step(broken.world, seconds));
            assert_ok(amble_world_restore(broken.world, snapshot));
        }
    }
    amble_snapshot_destroy(snapshot);
    stage_clear(&broken);
    stage_close(&plain);
}

static void breaks_change_no_bit_with_doors_queues_and_stairs(void **state) {
    (void)state;
    stage scene = meddler_stage();
    stage_open(&scene);
    make_busy(&scene);
    run_with_breaks(scene, 200, 0.1, 6);
}

static void breaks_change_no_bit_in_jams_and_among_those_who_take_turns(void **state) {
    (void)state;
    stage scene = meddler_stage();
    stage_open(&scene);
    const amble_box_shape west = {{1, 1}, {4, 9}};
    const amble_box_shape east = {{8, 3}, {10, 9}};
    dice luck = {1};
    stage_add_crowd(&scene, &luck, (stage_crowd){45, west, east, 0.2, 0.25});
    stage_add_crowd(&scene, &luck, (stage_crowd){25, east, west, 0.2, 0.25});
    run_with_breaks(scene, 300, 0.1, 6);
}

// A large crowd waits some steps for its routes, and is stored in another order every 5 s.
static void breaks_change_no_bit_in_a_large_crowd(void **state) {
    (void)state;
    amble_shape pillars[36];
    for (size_t i = 0; i < LENGTH(pillars); i++) {
        size_t row = i / 6;
        double x = 8 + 12 * (double)(i % 6) + (double)row;
        double y = 8 + 12 * (double)row;
        pillars[i] = amble_box(x, y, x + 3, y + 3);
    }
    stage scene = stage_plan(amble_box(0, 0, 84, 80), pillars, LENGTH(pillars));
    scene.def.method = "orca";
    stage_open(&scene);
    const amble_box_shape all = {{1, 1}, {83, 79}};
    stage_add_crowd(&scene, &(dice){1}, (stage_crowd){2100, all, all, 0.2, 0.2});

    assert_ok(amble_world_step(scene.world, 0.01));
    amble_poses poses = amble_world_poses(scene.world);
    int without_route = 0;
    for (size_t i = 0; i < poses.count; i++) {
        amble_agent_state read = stage_read(&scene, poses.items[i].id);
        without_route += read.activity == AMBLE_ACTIVITY_WALKING && read.remaining == 0;
    }
    assert_at_least(without_route, 1000);
    run_with_breaks(scene, 32, 0.25, 8);
}

static void a_restore_brings_back_events_and_ids_but_explains_no_step(void **state) {
    (void)state;
    stage scene = stage_room(10, 10);
    amble_agent_id walker = stage_agent(&scene, 5, 5);
    assert_ok(amble_agent_go(scene.world, walker, (amble_point){50, 50}));
    assert_ok(amble_world_step(scene.world, STAGE_STEP));
    amble_snapshot *snapshot = snapshot_of(scene.world);

    amble_agent_id later = stage_agent(&scene, 1, 1);
    assert_ok(amble_agent_remove(scene.world, walker));
    assert_ok(amble_world_step(scene.world, STAGE_STEP));
    assert_int_equal(amble_world_events(scene.world).count, 0);
    assert_ok(amble_world_restore(scene.world, snapshot));

    amble_events events = amble_world_events(scene.world);
    assert_int_equal(events.count, 1);
    assert_int_equal(events.items[0].kind, AMBLE_EVENT_NO_ROUTE);
    assert_int_equal(stage_read(&scene, walker).activity, AMBLE_ACTIVITY_NO_ROUTE);
    assert_int_equal(amble_agent_stop(scene.world, later), AMBLE_STALE_ID);
    assert_true(same_agent(stage_agent(&scene, 2, 2), later));

    amble_decision decision;
    assert_int_equal(amble_agent_explain(scene.world, walker, &decision), AMBLE_BAD_INPUT);
    assert_ok(amble_world_step(scene.world, STAGE_STEP));
    assert_ok(amble_agent_explain(scene.world, walker, &decision));
    amble_snapshot_destroy(snapshot);
    stage_close(&scene);
}

static void a_world_that_never_had_an_agent_is_restored_and_steps(void **state) {
    (void)state;
    stage scene = stage_room(10, 10);
    move_house(&scene, true);
    stage_run(&scene, 3); // past every review
    assert_int_equal(amble_world_poses(scene.world).count, 0);
    stage_close(&scene);
}

static amble_allocator rationed(ration *store) {
    return (amble_allocator){allocate_rationed, release_rationed, store};
}

static void rolling_back_again_and_again_allocates_nothing(void **state) {
    (void)state;
    ration store = {.refused = SIZE_MAX};
    stage scene = meddler_stage();
    scene.def.allocator = rationed(&store);
    stage_open(&scene);
    make_busy(&scene);
    amble_snapshot *snapshot;
    assert_ok(amble_snapshot_create(rationed(&store), &snapshot, NULL));

    size_t granted = 0;
    for (int round = 0; round < 5; round++) {
        granted = round < 2 ? store.granted : granted;
        assert_ok(amble_world_save(scene.world, snapshot));
        stage_run(&scene, 1);
        assert_ok(amble_world_restore(scene.world, snapshot));
    }
    assert_int_equal(store.granted, granted);
    amble_snapshot_destroy(snapshot);
    stage_close(&scene);
    assert_int_equal(store.bytes_out, 0);
}

// A few agents, a place and an obstacle, none of which the busy world has.
static void make_quiet(const stage *scene) {
    amble_shape crate = amble_box(2, 2, 3, 3);
    amble_place_id place;
    assert_ok(amble_obstacle_add(scene->world, (amble_shapes){&crate, 1}, NULL));
    assert_ok(amble_place_add(scene->world, (amble_shapes){&crate, 1}, &place));
    assert_ok(amble_agent_go(scene->world, stage_agent(scene, 1, 1), (amble_point){9, 9}));
    stage_run(scene, 0.2);
}

static void a_restore_that_runs_out_of_memory_changes_nothing(void **state) {
    (void)state;
    ration store = {.refused = SIZE_MAX};
    stage busy = meddler_stage();
    stage quiet = busy;
    quiet.def.allocator = rationed(&store);
    stage_open(&busy);
    make_busy(&busy);
    amble_snapshot *snapshot = snapshot_of(busy.world);
    stored after = store_snapshot(snapshot);

    amble_status status = AMBLE_OUT_OF_MEMORY;
    for (size_t spared = 0; status != AMBLE_OK; spared += spared < 40 ? 1 : 7) {
        store.refused = SIZE_MAX;
        stage_open(&quiet);
        make_quiet(&quiet);
        stored before = store_world(quiet.world);
        store.refused = store.granted + spared;
        status = amble_world_restore(quiet.world, snapshot);
        store.refused = SIZE_MAX;
        assert_true(status == AMBLE_OUT_OF_MEMORY || (status == AMBLE_OK && spared > 40));
        assert_true(is_stored_as(quiet.world, status == AMBLE_OK ? after : before));
        assert_ok(amble_world_step(quiet.world, STAGE_STEP));
        free(before.items);
        stage_clear(&quiet);
        assert_int_equal(store.bytes_out, 0);
    }
    free(after.items);
    amble_snapshot_destroy(snapshot);
    stage_close(&busy);
}

static void a_save_or_decoding_that_runs_out_of_memory_changes_nothing(void **state) {
    (void)state;
    stage busy = meddler_stage();
    stage quiet = busy;
    stage_open(&busy);
    stage_open(&quiet);
    make_busy(&busy);
    make_quiet(&quiet);
    stored bytes = store_world(busy.world);

    amble_status saved = AMBLE_OUT_OF_MEMORY;
    amble_status decoded = AMBLE_OUT_OF_MEMORY;
    for (size_t spared = 0; saved != AMBLE_OK || decoded != AMBLE_OK; spared++) {
        ration store = {.refused = SIZE_MAX};
        amble_snapshot *snapshot;
        assert_ok(amble_snapshot_create(rationed(&store), &snapshot, NULL));
        assert_ok(amble_world_save(quiet.world, snapshot));
        store.refused = store.granted + spared;
        saved = amble_world_save(busy.world, snapshot);
        stored held = store_snapshot(snapshot);
        assert_true(is_stored_as(saved == AMBLE_OK ? busy.world : quiet.world, held));
        free(held.items);
        amble_snapshot_destroy(snapshot);

        snapshot = NULL;
        store.refused = store.granted + spared;
        decoded = amble_snapshot_decode(bytes.items, bytes.size, rationed(&store), &snapshot, NULL);
        assert_int_equal(decoded, snapshot ? AMBLE_OK : AMBLE_OUT_OF_MEMORY);
        assert_true(spared > 5 || (saved != AMBLE_OK && decoded != AMBLE_OK));
        amble_snapshot_destroy(snapshot);
        assert_int_equal(store.bytes_out, 0);
    }
    free(bytes.items);
    stage_clear(&quiet);
    stage_close(&busy);
}

int main(int argc, char **argv) {
    seeds run = {argc > 2 ? strtoull(argv[2], NULL, 10) : 0,
                 argc > 1 ? strtoull(argv[1], NULL, 10) : 4};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(breaks_between_random_calls_change_no_bit, &run),
        cmocka_unit_test(breaks_change_no_bit_with_doors_queues_and_stairs),
        cmocka_unit_test(breaks_change_no_bit_in_jams_and_among_those_who_take_turns),
        cmocka_unit_test(breaks_change_no_bit_in_a_large_crowd),
        cmocka_unit_test(a_restore_brings_back_events_and_ids_but_explains_no_step),
        cmocka_unit_test(a_world_that_never_had_an_agent_is_restored_and_steps),
        cmocka_unit_test(rolling_back_again_and_again_allocates_nothing),
        cmocka_unit_test(a_restore_that_runs_out_of_memory_changes_nothing),
        cmocka_unit_test(a_save_or_decoding_that_runs_out_of_memory_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
