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

static bool play_on(amble_run *play, problem *trouble) {
    amble_frame picture;
    amble_summary result;
    bool going = amble_run_frame(play, &picture, trouble) == AMBLE_OK;
    for (int i = 0; going && i < STEPS && amble_run_progress(play).ending == AMBLE_RUN_GOING; i++) {
        going = amble_run_step(play, trouble) == AMBLE_OK;
    }
    for (size_t i = 0; i < scene->measures.count; i++) {
        amble_run_readings(play, i);
    }
    return going && amble_run_summary(play, &result, trouble) == AMBLE_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    if (!scene) {
        load_stored_scenario();
    }
    uint8_t *bytes = resealed(data, size);
    amble_run *play = NULL;
    problem trouble = {0};
    amble_run_def def = amble_run_defaults(scene);
    if (amble_run_restore(&def, bytes, size, FIRST_FILE, &play, &trouble) != AMBLE_OK ||
        !play_on(play, &trouble)) {
        REQUIRE(blames_the_input(&trouble));
    }
    amble_run_destroy(play);
    free(bytes);
    return 0;
}
