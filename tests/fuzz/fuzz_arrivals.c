// Reads a CSV file of arrivals, for a scenario that is always the same.

#include "fuzz.h"
#include "load/load.h"

static const char SCENARIO[] =
    "amble: 1\n"
    "walkable: {box: [0, 0, 9, 4]}\n"
    "places: {west: {box: [0, 0, 2, 4]}, hall: {box: [4, 0, 6, 4]}}\n"
    "crowds: [{arrivals: " FIRST_FILE ", in: west, plan: [{wait: 1}]}]\n";

// The waves of a crowd come in order of time, and each brings somebody.
static void check_waves(const crowd *people) {
    for (size_t i = 1; i < people->wave_count; i++) {
        REQUIRE(people->waves[i - 1].time <= people->waves[i].time);
        REQUIRE(people->waves[i - 1].first < people->waves[i].first);
        REQUIRE(people->waves[i].first < people->count);
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    serve_files(data, size);
    scenario *scene = NULL;
    problem trouble = {0};
    if (!am_scenario_read(&(amble_scenario_def){.path = "scenario", .text = SCENARIO}, &scene,
                          &trouble)) {
        REQUIRE(blames_the_input(&trouble));
        return 0;
    }
    for (size_t i = 0; i < scene->crowd_count; i++) {
        check_waves(&scene->crowds[i]);
    }
    amble_scenario_destroy(scene);
    return 0;
}
