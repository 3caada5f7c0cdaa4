// Restores a run from a snapshot, of each scene that it fits, and takes its next steps.

#include "envelope.h"
#include "scenes.h"

enum {
    STEPS = 12
};

static bool play_on(const amble_scenario *scene, amble_run *play, amble_problem *trouble) {
    amble_frame picture;
    amble_summary result;
    amble_details details;
    bool going = amble_run_frame(play, &picture, trouble) == AMBLE_OK;
    for (int i = 0; going && i < STEPS && amble_run_progress(play).ending == AMBLE_RUN_GOING; i++) {
        going = amble_run_step(play, trouble) == AMBLE_OK;
    }
    for (size_t i = 0; amble_scenario_name(scene, AMBLE_NAMED_MEASURE, i); i++) {
        amble_run_readings(play, i);
    }
    return going && amble_run_summary(play, &result, trouble) == AMBLE_OK &&
           amble_run_details(play, &details, trouble) == AMBLE_OK;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *bytes = resealed(data, size);
    for (size_t i = 0; i < SCENE_COUNT; i++) {
        amble_run *play = NULL;
        amble_problem trouble = {0};
        amble_run_def def = amble_run_defaults(scene_at(i));
        if (amble_run_restore(&def, bytes, size, FIRST_FILE, &play, &trouble) != AMBLE_OK ||
            !play_on(def.scenario, play, &trouble)) {
            REQUIRE(blames_the_input(&trouble));
        }
        amble_run_destroy(play);
    }
    free(bytes);
    return 0;
}
