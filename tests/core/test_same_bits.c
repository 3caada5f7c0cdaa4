// The same calls give the same bits on any thread count, task system and instruction set.

#include "support/stage.h"

#include <pthread.h>

#define STEPS 24
#define MOST_JOBS 5
#define MILLING 1200 // enough agents to be shared among threads

// Each test is run once for each method.
typedef struct subject {
    const char *method;
    uint64_t plain; // the outcome on one thread, with the fastest instruction set
} subject;

typedef struct variant {
    const char *simd;
    int threads;
    amble_tasks tasks;
    uint64_t seed;
    bool inquisitive; // whether it asks, between steps, all that can be asked
} variant;

// A hall full of people, with a door in a wall, pillars, and seated agents.
static stage plan_hall(void) {
    const amble_shape obstacles[] = {
        amble_box(36, 0, 36.2, 14.6), amble_box(36, 15.4, 36.2, 30), amble_circle(10, 10, 1),
        amble_circle(22, 18, 0.4),    amble_box(14, 22, 24, 22.1),
    };
    return stage_plan(amble_box(0, 0, 42, 30), obstacles, LENGTH(obstacles));
}

static void fill_hall(const stage *scene) {
    dice luck = {1};
    amble_box_shape hall = {{1, 1}, {35, 29}};
    amble_box_shape inside = {{33, 13}, {35.5, 17}};
    amble_box_shape outside = {{36.5, 13}, {39, 17}};
    stage_add_crowd(scene, &luck, (stage_crowd){20, inside, outside, 0.17, 0.24});
    stage_add_crowd(scene, &luck, (stage_crowd){20, outside, inside, 0.17, 0.24});
    stage_add_crowd(scene, &luck, (stage_crowd){60, hall, hall, 0.15, 0.3});

    // Most keep to a strip of the hall, which spares the test a thousand searches.
    for (int strip = 0; strip < 4; strip++) {
        amble_box_shape own = {{1, 1 + 7 * strip}, {35, 8 + 7 * strip}};
        stage_add_crowd(scene, &luck, (stage_crowd){MILLING / 4, own, own, 0.15, 0.3});
    }

    amble_shape corner = amble_box(1, 1, 8, 8);
    amble_order order = {0};
    assert_ok(amble_place_add(scene->world, (amble_shapes){&corner, 1}, &order.place));

    for (int i = 0; i < 120; i++) {
        amble_agent_def def = amble_agent_defaults();
        def.position = dice_point(&luck, (amble_box_shape){{1, 1}, {20, 20}});
        def.fixed = i % 12 == 0;
        def.priority = i % 3;

        amble_agent_id id;
        assert_ok(amble_agent_add(scene->world, &def, &id));
        if (i % 2) {
            assert_ok(amble_agent_send(scene->world, id, &order));
        }
    }
}

static void ask_questions(const stage *scene, amble_agent_id id) {
    amble_world *world = scene->world;
    amble_decision decision;
    amble_spacing spacing;
    amble_path path;
    assert_ok(amble_agent_explain(world, id, &decision));
    assert_ok(amble_world_spacing(world, &spacing));
    assert_ok(amble_query_path(scene->query, (amble_location){{30, 25}, 0},
                               (amble_location){{40, 2}, 0}, 0.3, &path));
    assert_true(amble_world_poses(world).count > MILLING);
}

static uint64_t mix(uint64_t digest, uint64_t value) {
    return (digest ^ value) * 0x100000001b3U;
}

// A digest of the hash and the events after every step, while agents come and go.
static uint64_t play(const subject *tested, variant how) {
    stage scene = plan_hall();
    scene.def.method = tested->method;
    scene.def.simd = how.simd;
    scene.def.threads = how.threads;
    scene.def.tasks = how.tasks;
    scene.def.seed += how.seed;
    stage_open(&scene);
    fill_hall(&scene);

    uint64_t digest = 0;
    for (int step = 0; step < STEPS; step++) {
        amble_agent_id visitor = stage_agent(&scene, 30, 5);
        assert_ok(amble_agent_go(scene.world, visitor, (amble_point){40, 25}));
        assert_ok(amble_world_step(scene.world, step % 4 ? 0.1 : 0.25));

        digest = mix(digest, amble_world_hash(scene.world));
        amble_events events = amble_world_events(scene.world);
        for (size_t i = 0; i < events.count; i++) {
            digest = mix(mix(digest, events.items[i].kind), events.items[i].agent.slot);
        }

        if (how.inquisitive) {
            ask_questions(&scene, visitor);
        }
        if (step % 2) {
            assert_ok(amble_agent_remove(scene.world, visitor));
        }
    }
    stage_close(&scene);
    return digest;
}

static bool gives_the_same_bits(const subject *tested, variant how) {
    return play(tested, how) == tested->plain;
}

static void every_thread_count_gives_the_same_bits(void **state) {
    assert_true(gives_the_same_bits(*state, (variant){.threads = 2}));
    assert_true(gives_the_same_bits(*state, (variant){.threads = 7}));
}

static void every_instruction_set_gives_the_same_bits(void **state) {
    uses_one_thread();
    assert_string_equal(amble_simd_at(0), "scalar");
    for (size_t i = 0; amble_simd_at(i); i++) {
        print_message("Instruction set: %s\n", amble_simd_at(i));
        assert_true(gives_the_same_bits(*state, (variant){.threads = 1, .simd = amble_simd_at(i)}));
    }
}

typedef struct host_job {
    pthread_t thread;
    amble_job *job;
    void *data;
    int index;
} host_job;

// A task system with room for one batch of jobs.
typedef struct host {
    host_job jobs[MOST_JOBS];
    int count;
    int started, finished; // batches
} host;

static void *take_jobs(void *context, amble_job *job, void *data, int count) {
    host *system = context;
    assert_in_range(count, 1, MOST_JOBS);
    assert_int_equal(system->started++, system->finished);

    system->count = count;
    for (int i = 0; i < count; i++) {
        system->jobs[i] = (host_job){.job = job, .data = data, .index = i};
    }
    return system->jobs;
}

static void run_jobs_backwards(void *context, void *started) {
    host *system = context;
    assert_ptr_equal(started, system->jobs);
    for (int i = system->count - 1; i >= 0; i--) {
        system->jobs[i].job(system->jobs[i].data, i);
    }
    system->finished++;
}

static void *run_job(void *argument) {
    const host_job *given = argument;
    given->job(given->data, given->index);
    return NULL;
}

static void *start_threads(void *context, amble_job *job, void *data, int count) {
    host_job *jobs = take_jobs(context, job, data, count);
    for (int i = 0; i < count; i++) {
        assert_int_equal(pthread_create(&jobs[i].thread, NULL, run_job, &jobs[i]), 0);
    }
    return jobs;
}

static void join_threads(void *context, void *started) {
    host *system = context;
    const host_job *jobs = started;
    for (int i = 0; i < system->count; i++) {
        assert_int_equal(pthread_join(jobs[i].thread, NULL), 0);
    }
    system->finished++;
}

static void a_hosts_task_system_gives_the_same_bits(void **state) {
    amble_tasks systems[] = {{.start = take_jobs, .finish = run_jobs_backwards},
                             {.start = start_threads, .finish = join_threads}};

    for (size_t i = 0; i < LENGTH(systems); i++) {
        host system = {0};
        systems[i].context = &system;
        variant hosted = {.threads = MOST_JOBS, .tasks = systems[i]};
        assert_true(gives_the_same_bits(*state, hosted));
        assert_true(system.started >= STEPS);
        assert_int_equal(system.finished, system.started);
    }
}

static void asking_questions_changes_nothing(void **state) {
    uses_one_thread();
    assert_true(gives_the_same_bits(*state, (variant){.threads = 1, .inquisitive = true}));
}

static void another_seed_gives_other_bits(void **state) {
    uses_one_thread();
    assert_false(gives_the_same_bits(*state, (variant){.threads = 1, .seed = 1}));
}

static void *step_world(void *world) {
    for (int step = 0; step < 10; step++) {
        if (amble_world_step(world, 0.1) != AMBLE_OK) {
            return NULL;
        }
    }
    return world;
}

static void worlds_on_different_threads_may_share_a_map(void **state) {
    stage scenes[2] = {plan_hall()};
    scenes[0].def.method = ((const subject *)*state)->method;
    scenes[1] = scenes[0];
    for (size_t i = 0; i < LENGTH(scenes); i++) {
        stage_open(&scenes[i]);
        fill_hall(&scenes[i]);
    }

    pthread_t thread;
    assert_int_equal(pthread_create(&thread, NULL, step_world, scenes[1].world), 0);
    void *here = step_world(scenes[0].world);
    void *there;
    assert_int_equal(pthread_join(thread, &there), 0);

    assert_true(here && there);
    assert_int_equal(amble_world_hash(here), amble_world_hash(there));
    stage_clear(&scenes[1]);
    stage_close(&scenes[0]);
}

static int test_method(const char *method) {
    subject tested = {.method = method};
    tested.plain = play(&tested, (variant){.threads = 1});

    const struct CMUnitTest tests[] = {
        cmocka_unit_test_prestate(every_thread_count_gives_the_same_bits, &tested),
        cmocka_unit_test_prestate(every_instruction_set_gives_the_same_bits, &tested),
        cmocka_unit_test_prestate(a_hosts_task_system_gives_the_same_bits, &tested),
        cmocka_unit_test_prestate(asking_questions_changes_nothing, &tested),
        cmocka_unit_test_prestate(another_seed_gives_other_bits, &tested),
        cmocka_unit_test_prestate(worlds_on_different_threads_may_share_a_map, &tested),
    };
    print_message("Method: %s\n", method);
    return cmocka_run_group_tests_name(method, tests, NULL, NULL);
}

int main(void) {
    int failures = 0;
    for (size_t i = 0; amble_method_at(i); i++) {
        failures += test_method(amble_method_at(i)->name);
    }
    return failures;
}
