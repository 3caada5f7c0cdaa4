// Plays a scenario as `amble run` does, but only as many steps as it is asked for, so that the
// benchmark can take turns between amble and its peers.
//
//     amble_driver SCENARIO THREADS SIMD [PATH=VALUE]...
//
// Each line of input is a number of steps, and is answered by a line of JSON once they are taken.
// At the end of the input, a last line says what became of the crowd.

#include "run/run.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static double read_clock(void *context) {
    (void)context;
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

// The stages' seconds are totals since the start; the other figures are of this turn.
static bool take_turn(amble_run *play, long steps, problem *trouble) {
    amble_progress before = amble_run_progress(play);
    double seconds = 0;
    double slowest = 0;
    for (long i = 0; i < steps && amble_run_progress(play).ending == AMBLE_RUN_GOING; i++) {
        double began = read_clock(NULL);
        if (amble_run_step(play, trouble) != AMBLE_OK) {
            return false;
        }
        double taken = read_clock(NULL) - began;
        seconds += taken;
        slowest = most(slowest, taken);
    }

    amble_stages stages;
    if (!am_run_stages(play, &stages, trouble)) {
        return false;
    }
    amble_progress after = amble_run_progress(play);
    printf("{\"seconds\": %.9f, \"slowest\": %.9f, ", seconds, slowest);
    printf("\"steps\": %" PRId64 ", \"agent_steps\": %" PRIu64 ", \"stages\": {",
           after.steps - before.steps, after.agent_steps - before.agent_steps);
    for (size_t i = 0; i < stages.count; i++) {
        printf("%s\"%s\": %.9f", i > 0 ? ", " : "", stages.items[i].name, stages.items[i].seconds);
    }
    printf("}}\n");
    fflush(stdout);
    return true;
}

static bool serve(amble_run *play, problem *trouble) {
    for (char line[32]; fgets(line, sizeof line, stdin);) {
        if (!take_turn(play, strtol(line, NULL, 10), trouble)) {
            return false;
        }
    }

    amble_summary result;
    if (amble_run_summary(play, &result, trouble) != AMBLE_OK) {
        return false;
    }
    printf("{\"arrived\": %zu, \"deepest_overlap\": %.9f}\n", result.progress.arrived,
           result.spacing.deepest_overlap);
    return true;
}

int main(int count, char **arguments) {
    if (count < 4) {
        fputs("Usage: amble_driver SCENARIO THREADS SIMD [PATH=VALUE]...\n", stderr);
        return EXIT_FAILURE;
    }
    amble_scenario_def wanted = {.path = arguments[1],
                                 .overrides = (const char *const *)&arguments[4],
                                 .override_count = (size_t)count - 4};

    scenario *scene = NULL;
    amble_run *play = NULL;
    problem trouble;
    bool served = amble_scenario_load(&wanted, &scene, &trouble) == AMBLE_OK;
    amble_run_def def = amble_run_defaults(scene);
    def.threads = (int)strtol(arguments[2], NULL, 10);
    def.simd = strcmp(arguments[3], "auto") == 0 ? NULL : arguments[3];
    def.clock.read = read_clock;
    served = served && amble_run_create(&def, &play, &trouble) == AMBLE_OK && serve(play, &trouble);
    if (!served) {
        fprintf(stderr, "%s\n", trouble.message);
    }

    amble_run_destroy(play);
    amble_scenario_destroy(scene);
    return served ? EXIT_SUCCESS : EXIT_FAILURE;
}
