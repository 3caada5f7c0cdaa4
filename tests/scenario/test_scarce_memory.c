// The scenario library reports that memory ran out, leaks nothing, and can then be called again.
//
// It takes no allocator, so the linker's --wrap sends its malloc and free here. Those of libyaml,
// GEOS and the other shared libraries are not touched.

#include "measures/measures.h"
#include "reach/check.h"
#include "scenario/variant.h"
#include "scenario/wire.h"
#include "support/scarcity.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
void *__real_malloc(size_t size);
void __real_free(void *memory);
void *__wrap_malloc(size_t size);
void __wrap_free(void *memory);

void *__wrap_malloc(size_t size) {
    return grant_request() ? __real_malloc(size) : NULL;
}

void __wrap_free(void *memory) {
    note_release();
    __real_free(memory);
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

// A file of tests/scenario/scenes, and how many steps of it are played.
typedef struct scene {
    const char *name;
    int steps;
    const char *override; // may be null
} scene;

static const scene SCENES[] = {
    {"station.yaml", 22, NULL},
    {"terrace.yaml", 6, NULL},
    {"village.yaml", 6, "crowds.strollers.plan.1={wait: 2}"},
    {"study.yaml", 2, NULL},
};

static uint64_t add_bytes(uint64_t digest, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) {
        digest = (digest ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001b3);
    }
    return digest;
}

// Of all that the run holds, or under the study's stepper of where everybody is.
static uint64_t digest_of(amble_run *run) {
    amble_summary summary;
    assert_ok(amble_run_summary(run, &summary, NULL));
    const void *bytes = NULL;
    size_t size = 0;
    if (amble_run_world(run)) {
        assert_ok(amble_run_save(run, &bytes, &size, NULL));
    }
    return add_bytes(summary.hash, bytes, size);
}

static amble_status load(const scene *wanted, amble_scenario **loaded, amble_problem *trouble) {
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", SCENES_FOLDER, wanted->name);
    amble_scenario_def def = {
        .path = path, .overrides = &wanted->override, .override_count = wanted->override != NULL};
    return amble_scenario_load(&def, loaded, trouble);
}

static uint64_t load_scene(const void *wanted) {
    amble_scenario *loaded = NULL;
    amble_problem trouble = {0};
    if (ran_out_of_memory(load(wanted, &loaded, &trouble), trouble.message)) {
        assert_null(loaded);
        return GAVE_UP;
    }
    set_scarce(false);
    amble_run *run;
    amble_run_def def = amble_run_defaults(loaded);
    assert_ok(amble_run_create(&def, &run, NULL));
    uint64_t digest = digest_of(run);
    amble_run_destroy(run);
    amble_scenario_destroy(loaded);
    return digest;
}

static void a_load_that_runs_out_says_so_and_leaks_nothing(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH(SCENES); i++) {
        refuse_new_requests(load_scene, &SCENES[i]);
    }
    refuse_new_requests(load_scene, &(scene){"terrace.yaml", 0, "variant=to-be-baked"});
}

// Its message is the digest.
static uint64_t load_mistake(const void *text) {
    amble_scenario *loaded;
    amble_problem trouble = {0};
    amble_status status =
        amble_scenario_load(&(amble_scenario_def){.text = text}, &loaded, &trouble);
    if (status == AMBLE_BAD_INPUT) {
        return add_bytes(1, trouble.message, strlen(trouble.message));
    }
    assert_true(ran_out_of_memory(status, trouble.message));
    return GAVE_UP;
}

static void running_out_never_changes_what_is_said_of_a_mistake(void **state) {
    (void)state;
    static char text[20000]; // with a name that is too long to share a block of the document
    int length = snprintf(text, sizeof text,
                          "amble: 1\nplaces: {hall: {box: [0, 0, 4, 4]}}\nwalkable: hal\nname: ");
    memset(text + length, 'a', sizeof text - 1 - (size_t)length);
    refuse_new_requests(load_mistake, text);
    text[length + 1] = '\0';
    refuse_every_request(load_mistake, text);
}

// A loaded scene, with a run of it after the scene's steps, and that run's stored bytes.
typedef struct setting {
    amble_scenario *loaded;
    amble_run_def def;
    int steps;
    amble_run *run;
    const void *bytes;
    size_t size;
    int first; // of the directions
} setting;

// With a clock, a summary has the stages of a step.
static double read_no_time(void *context) {
    (void)context;
    return 0;
}

static setting open_setting(const scene *wanted) {
    setting given = {.steps = wanted->steps};
    assert_ok(load(wanted, &given.loaded, NULL));
    given.def = amble_run_defaults(given.loaded);
    given.def.clock = (amble_clock){read_no_time, NULL};
    assert_ok(amble_run_create(&given.def, &given.run, NULL));
    for (int i = 0; i < wanted->steps; i++) {
        assert_ok(amble_run_step(given.run, NULL));
    }
    if (amble_run_world(given.run)) {
        assert_ok(amble_run_save(given.run, &given.bytes, &given.size, NULL));
    }
    return given;
}

static void close_setting(const setting *given) {
    amble_run_destroy(given->run);
    amble_scenario_destroy(given->loaded);
}

static void refuse_in_scene(uint64_t (*script)(const void *), const scene *wanted) {
    setting given = open_setting(wanted);
    refuse_new_requests(script, &given);
    close_setting(&given);
}

// Checks what is promised of a run after a step that failed, and destroys it.
static uint64_t give_up(amble_run *run) {
    amble_frame frame;
    amble_summary summary;
    amble_details details;
    assert_ok(amble_run_frame(run, &frame, NULL));
    assert_ok(amble_run_summary(run, &summary, NULL));
    assert_ok(amble_run_details(run, &details, NULL));
    assert_int_equal(amble_run_step(run, NULL), AMBLE_BAD_INPUT);
    assert_int_equal(amble_run_save(run, &(const void *){0}, &(size_t){0}, NULL), AMBLE_BAD_INPUT);
    amble_run_destroy(run);
    return GAVE_UP;
}

static uint64_t step_to_the_end(amble_run *run, int steps) {
    amble_problem trouble = {0};
    for (int i = 0; i < steps; i++) {
        if (ran_out_of_memory(amble_run_step(run, &trouble), trouble.message)) {
            return give_up(run);
        }
    }
    set_scarce(false);
    uint64_t digest = digest_of(run);
    amble_run_destroy(run);
    return digest;
}

static uint64_t start_and_step(const void *context) {
    const setting *given = context;
    amble_run *run = NULL;
    amble_problem trouble = {0};
    if (ran_out_of_memory(amble_run_create(&given->def, &run, &trouble), trouble.message)) {
        assert_null(run);
        return GAVE_UP;
    }
    return step_to_the_end(run, given->steps);
}

static void a_run_whose_step_runs_out_can_still_be_read(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH(SCENES); i++) {
        refuse_in_scene(start_and_step, &SCENES[i]);
    }
    refuse_in_scene(start_and_step, &(scene){"stalled.yaml", 22, NULL});
}

static uint64_t restore_and_read(const void *context) {
    const setting *given = context;
    amble_run *run = NULL;
    amble_problem trouble = {0};
    if (ran_out_of_memory(
            amble_run_restore(&given->def, given->bytes, given->size, NULL, &run, &trouble),
            trouble.message)) {
        assert_null(run);
        return GAVE_UP;
    }
    amble_frame frame;
    amble_summary summary;
    amble_details details;
    const void *bytes;
    size_t size;
    INSIST(amble_run_frame(run, &frame, &trouble), trouble.message);
    INSIST(amble_run_summary(run, &summary, &trouble), trouble.message);
    INSIST(amble_run_details(run, &details, &trouble), trouble.message);
    INSIST(amble_run_save(run, &bytes, &size, &trouble), trouble.message);
    assert_int_equal(size, given->size);
    assert_memory_equal(bytes, given->bytes, size);

    uint64_t digest = frame.count + 100 * summary.unfinished_count + 10000 * summary.wait_count;
    for (size_t i = 0; i < details.count; i++) {
        const amble_readings *read = &details.items[i].readings;
        digest = add_bytes(digest, read->values, read->count * sizeof *read->values);
    }
    set_scarce(false);
    return digest ^ step_to_the_end(run, 1);
}

static void reading_saving_and_restoring_can_be_repeated(void **state) {
    (void)state;
    for (size_t i = 0; i < LENGTH(SCENES) - 1; i++) { // the study's runs cannot be saved
        refuse_in_scene(restore_and_read, &SCENES[i]);
    }
}

// What a host can see of a run without allocating.
static uint64_t outline_of(amble_run *run) {
    amble_progress progress = amble_run_progress(run);
    return amble_world_hash(amble_run_world(run)) + progress.agents + 100 * progress.entered +
           10000 * progress.arrived;
}

enum {
    DIRECTIONS = 6
};

// In pairs.yaml, agents 2, 4 and 6 are each waited for by another, who sets off when they are
// taken out of the group.
static amble_status give_direction(amble_run *run, int which, amble_problem *trouble) {
    amble_shape corner = amble_box(0, 3, 1, 4);
    amble_agent_def def = amble_agent_defaults();
    def.position = (amble_point){1, 2};
    switch (which % DIRECTIONS) {
    case 0:
        return amble_run_remove(run, 2, trouble);
    case 1:
        return amble_run_send(run, 4, &(amble_run_order){.point = {{7, 1}, 0}}, trouble);
    case 2:
        return amble_run_take_over(run, 6, NULL, trouble);
    case 3:
        return amble_run_add(run, &def, &(uint32_t){0}, trouble);
    case 4:
        return amble_run_send(
            run, 7, &(amble_run_order){AMBLE_ACTION_LEAVE, .shapes = {&corner, 1}}, trouble);
    default:
        return amble_run_remove(run, 8, trouble);
    }
}

static uint64_t direct(const void *context) {
    const setting *given = context;
    amble_run *run;
    amble_problem trouble = {0};
    set_scarce(false);
    assert_ok(amble_run_restore(&given->def, given->bytes, given->size, NULL, &run, NULL));
    set_scarce(true);
    for (int i = 0; i < DIRECTIONS; i++) {
        uint64_t before = outline_of(run);
        while (
            ran_out_of_memory(give_direction(run, given->first + i, &trouble), trouble.message)) {
            assert_int_equal(outline_of(run), before);
        }
    }
    set_scarce(false);
    return step_to_the_end(run, 2);
}

// The first call makes room that the later ones use, so each has its turn at being the first.
static void a_direction_that_runs_out_changes_nothing_and_can_be_repeated(void **state) {
    (void)state;
    setting given = open_setting(&(scene){"pairs.yaml", 3, NULL});
    for (given.first = 0; given.first < DIRECTIONS; given.first++) {
        refuse_every_request(direct, &given);
    }
    for (int i = 0; i < DIRECTIONS; i++) {
        assert_ok(give_direction(given.run, i, NULL));
    }
    assert_ok(amble_run_save(given.run, &given.bytes, &given.size, NULL));
    refuse_new_requests(restore_and_read, &given);
    close_setting(&given);
}

// What the program and the viewer ask of the library, beyond its public calls.
static uint64_t check_vary_and_score(const void *context) {
    const setting *given = context;
    const scenario *whole = given->def.scenario;
    heap memory = am_heap_create((amble_allocator){0});
    problem trouble = {0};
    finding_list found = {0};
    scenario varied;
    variation change = am_variation_of(whole);
    change.agents++;
    meter gauge = {0};
    amble_frame frame = {.rows = &(amble_frame_row){.agent = 1, .radius = 0.2}, .count = 1};

    bool done =
        am_check_scenario(&memory, whole, whole->map, &found, &trouble) &&
        (given->steps == 0 || am_scenario_vary(&memory, whole, change, &varied, &trouble)) &&
        (am_wire_write(&memory, whole, &(byte_list){0}) || NO_MEMORY(&trouble)) &&
        am_meter_create(&gauge, 1, &trouble) && am_meter_take(&gauge, &frame, &trouble);
    am_meter_destroy(&gauge);
    am_heap_destroy(&memory);
    return ran_out_of_memory(status_of(done, &trouble), trouble.message) ? GAVE_UP
                                                                         : 1 + found.count;
}

static void a_check_that_runs_out_says_so_and_loses_no_finding(void **state) {
    (void)state;
    refuse_in_scene(check_vary_and_score, &(scene){"station.yaml", 0, NULL});
    refuse_in_scene(check_vary_and_score, &(scene){"village.yaml", 1, NULL});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_load_that_runs_out_says_so_and_leaks_nothing),
        cmocka_unit_test(running_out_never_changes_what_is_said_of_a_mistake),
        cmocka_unit_test(a_run_whose_step_runs_out_can_still_be_read),
        cmocka_unit_test(reading_saving_and_restoring_can_be_repeated),
        cmocka_unit_test(a_direction_that_runs_out_changes_nothing_and_can_be_repeated),
        cmocka_unit_test(a_check_that_runs_out_says_so_and_loses_no_finding),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
