// Whatever is called between steps, no body enters another or a wall, and stale ids are refused.
//
//     test_random_calls [SEEDS [FIRST]]

#include "support/meddler.h"

#include <stdlib.h>

enum {
    STEPS = 250,
    CALLS_PER_STEP = 4
};

typedef struct seeds {
    uint64_t first, count;
} seeds;

static size_t method_count(void) {
    size_t count = 1;
    while (amble_method_at(count)) {
        count++;
    }
    return count;
}

// Every other seed has the default method, and the rest take the methods in turn.
static meddler meddle(uint64_t seed, const char *simd, uint64_t *hash) {
    stage scene = meddler_stage();
    scene.def.seed = seed;
    scene.def.method = amble_method_at(seed % 2 ? seed / 2 % method_count() : 0)->name;
    scene.def.guard = seed % 10 != 9;
    scene.def.simd = simd;
    stage_open(&scene);

    meddler hand = meddler_start(&scene, seed);
    for (int step = 0; step < STEPS; step++) {
        for (int call = 0; call < CALLS_PER_STEP; call++) {
            meddler_call(&hand, &scene);
        }
        meddler_step(&hand, &scene);
    }
    *hash = amble_world_hash(scene.world);
    stage_close(&scene);
    return hand;
}

static void random_calls_break_no_promise(void **state) {
    const seeds *run = *state;
    meddler all = {0};
    for (uint64_t seed = run->first; seed < run->first + run->count; seed++) {
        uint64_t hash;
        print_message("seed %d\n", (int)seed); // a failure is in the last one printed
        meddler hand = meddle(seed, NULL, &hash);
        all.stale_calls += hand.stale_calls;
        all.arrivals += hand.arrivals;
        all.displacements += hand.displacements;
        all.moves_on_stairs += hand.moves_on_stairs;
    }
    assert_at_least(all.stale_calls, 10.0 * run->count);
    assert_at_least(all.arrivals, 10.0 * run->count);
    assert_at_least(all.displacements, 2.0 * run->count);
    assert_at_least(all.moves_on_stairs, 2.0 * run->count);
}

static void random_calls_give_the_same_bits_on_any_instruction_set(void **state) {
    const seeds *run = *state;
    uint64_t fastest;
    uint64_t scalar;
    meddle(run->first, NULL, &fastest);
    meddle(run->first, "scalar", &scalar);
    assert_int_equal(fastest, scalar);
}

int main(int argc, char **argv) {
    seeds run = {argc > 2 ? strtoull(argv[2], NULL, 10) : 0,
                 argc > 1 ? strtoull(argv[1], NULL, 10) : 10};
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(random_calls_break_no_promise, &run),
        cmocka_unit_test_prestate(random_calls_give_the_same_bits_on_any_instruction_set, &run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
