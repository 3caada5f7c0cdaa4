// Reads a scenario and, if it is a small one, checks it and runs its first steps.

#include "fuzz.h"
#include "load/load.h"
#include "reach/check.h"

// A few bytes can rightly ask for hours of work, which would only starve the search.
enum {
    MOST_SHAPES = 300,
    MOST_AGENTS = 120,
    STEPS = 4
};

static bool has_few_agents(const scenario *scene) {
    size_t agents = 0;
    for (size_t i = 0; i < scene->crowd_count; i++) {
        agents += scene->crowds[i].count;
    }
    return agents <= MOST_AGENTS;
}

static bool check(const scenario *scene, problem *trouble) {
    heap memory = am_heap_create((amble_allocator){0});
    finding_list found = {0};
    bool checked = am_check_scenario(&memory, scene, scene->map, &found, trouble);
    am_heap_destroy(&memory);
    return checked;
}

static bool look_at(amble_run *play, problem *trouble) {
    amble_frame picture;
    if (amble_run_frame(play, &picture, trouble) != AMBLE_OK) {
        return false;
    }
    for (size_t i = 0; i < picture.count; i++) {
        const amble_frame_row *row = &picture.rows[i];
        REQUIRE(isfinite(row->position.x) && isfinite(row->position.y) && isfinite(row->height));
    }
    return true;
}

static bool start(const scenario *scene, problem *trouble) {
    amble_run *play = NULL;
    amble_run_def def = amble_run_defaults(scene);
    bool going = amble_run_create(&def, &play, trouble) == AMBLE_OK;
    for (int i = 0; going && i < STEPS && amble_run_progress(play).ending == AMBLE_RUN_GOING; i++) {
        going = amble_run_step(play, trouble) == AMBLE_OK && look_at(play, trouble);
    }
    amble_summary result;
    going = going && amble_run_summary(play, &result, trouble) == AMBLE_OK;
    amble_run_destroy(play);
    return going;
}

static bool try_out(scenario *scene, problem *trouble) {
    if (scene->walkable.count + scene->obstacles.count > MOST_SHAPES) {
        return true;
    }
    bool done = am_scenario_build_map(scene, trouble) && check(scene, trouble) &&
                (!has_few_agents(scene) || start(scene, trouble));
    return done;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    serve_files(data, size);
    scenario *scene = NULL;
    problem trouble = {0};
    if (!am_scenario_read(&(amble_scenario_def){.path = FIRST_FILE}, &scene, &trouble) ||
        !try_out(scene, &trouble)) {
        REQUIRE(blames_the_input(&trouble));
    }
    amble_scenario_destroy(scene);
    return 0;
}
