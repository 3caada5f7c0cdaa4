// Restores a run of the stored scenario from a snapshot, and takes its next steps.

#include "envelope.h"
#include "load/load.h"
#include "run/readings.h"

enum {
    STEPS = 12
};

static scenario *scene;

static void load_stored_scenario(void) {
    static uint8_t files[8192];
    size_t size = read_stored("scenario.yaml", files, sizeof files);
    files[size++] = '\f';
    size += read_stored("bench.wkt", files + size, sizeof files - size);
    serve_files(files, size);

    problem trouble;
    REQUIRE(am_scenario_read(&(amble_scenario_def){.path = FIRST_FILE}, &scene, &trouble) &&
            am_scenario_build_map(scene, &trouble));
}

static bool play_on(run *play, problem *trouble) {
    frame picture;
    outcome result;
    bool going = am_run_frame(play, &picture, trouble);
    for (int i = 0; going && i < STEPS && am_run_progress(play).ending == RUN_GOING; i++) {
        going = am_run_step(play, trouble);
    }
    for (size_t i = 0; i < scene->measures.count; i++) {
        am_run_readings(play, i);
    }
    am_run_time_totals(play);
    return going && am_run_outcome(play, &result, trouble);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!scene) {
        load_stored_scenario();
    }
    uint8_t *bytes = resealed(data, size);
    run *play;
    problem trouble = {0};
    REQUIRE(am_run_create(scene, scene->map, (run_options){.threads = 1}, &play, &trouble));
    if (!am_run_restore(play, bytes, size, (source){.name = FIRST_FILE}, &trouble) ||
        !play_on(play, &trouble)) {
        REQUIRE(blames_the_input(&trouble));
    }
    am_run_destroy(play);
    free(bytes);
    return 0;
}
