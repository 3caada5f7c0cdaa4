// Runs a scenario file, with any overrides, and says how it went:
//
//     scenario examples/demo.yaml crowds.0.count=50

#include <amble/scenario.h>

#include <inttypes.h>
#include <stdio.h>

static amble_status play(const amble_scenario *scenario, amble_run *run, amble_problem *problem) {
    while (amble_run_progress(run).ending == AMBLE_RUN_GOING) {
        if (amble_run_step(run, problem) != AMBLE_OK) {
            return problem->status;
        }
    }

    amble_summary summary;
    if (amble_run_summary(run, &summary, problem) != AMBLE_OK) {
        return problem->status;
    }
    printf("%zu of %zu finished in %.1f s, hash %016" PRIx64 "\n", summary.progress.arrived,
           summary.progress.agents, summary.progress.time, summary.hash);
    for (size_t i = 0; i < summary.unfinished_count; i++) {
        const amble_holdup *held = &summary.unfinished[i];
        printf("agent %" PRIu32 " of crowd %s is at (%.1f, %.1f)\n", held->agent,
               amble_scenario_name(scenario, AMBLE_NAMED_CROWD, held->crowd), held->position.x,
               held->position.y);
    }
    return AMBLE_OK;
}

int main(int count, char **arguments) {
    if (count < 2) {
        fputs("Usage: scenario FILE [PATH=VALUE]...\n", stderr);
        return 1;
    }
    amble_scenario_def file = amble_scenario_defaults();
    file.path = arguments[1];
    file.overrides = (const char *const *)&arguments[2];
    file.override_count = (size_t)count - 2;

    amble_problem problem;
    amble_scenario *scenario = NULL;
    amble_run *run = NULL;
    amble_status status = amble_scenario_load(&file, &scenario, &problem);
    amble_run_def def = amble_run_defaults(scenario);
    bool played = status == AMBLE_OK && amble_run_create(&def, &run, &problem) == AMBLE_OK &&
                  play(scenario, run, &problem) == AMBLE_OK;
    if (!played) {
        fprintf(stderr, "%s\n", problem.message);
    }
    amble_run_destroy(run);
    amble_scenario_destroy(scenario);
    return played ? 0 : 1;
}
