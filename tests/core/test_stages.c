// The time that each stage of the step takes, by the host's clock.

#include "support/stage.h"

// One second passes between any two readings.
static double read_ticks(void *context) {
    double *ticks = context;
    return (*ticks)++;
}

static void the_stages_share_out_the_time_within_steps_and_none_between(void **state) {
    (void)state;
    double ticks = 1000;
    stage scene = stage_plan(amble_box(0, 0, 10, 6), NULL, 0);
    scene.def.clock = (amble_clock){read_ticks, &ticks};
    stage_open(&scene);
    assert_ok(amble_agent_go(scene.world, stage_agent(&scene, 1, 1), (amble_point){9, 5}));

    double within_steps = 0;
    for (int step = 0; step < 10; step++) {
        double first_reading = ticks;
        assert_ok(amble_world_step(scene.world, STAGE_STEP));
        within_steps += (ticks - 1) - first_reading;
        ticks += 100;
    }

    amble_stages stages = amble_world_stages(scene.world);
    assert_true(stages.count > 1);
    double total = 0;
    for (size_t i = 0; i < stages.count; i++) {
        assert_non_null(stages.items[i].name);
        assert_at_least(stages.items[i].seconds, 1);
        total += stages.items[i].seconds;
    }
    assert_near(total, within_steps, 0);
    stage_close(&scene);
}

static void a_world_without_a_clock_lists_no_stages(void **state) {
    (void)state;
    stage scene = stage_room(10, 6);
    stage_run(&scene, 1);
    assert_int_equal(amble_world_stages(scene.world).count, 0);
    assert_int_equal(amble_world_stages(NULL).count, 0);
    stage_close(&scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_stages_share_out_the_time_within_steps_and_none_between),
        cmocka_unit_test(a_world_without_a_clock_lists_no_stages),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
