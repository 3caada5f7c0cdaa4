// `amble compare`: runs every method on the given scenarios, and scores each.

#include "cli/command.h"
#include "cli/score_table.h"
#include "output/file_guard.h"

#include <string.h>

enum {
    MAX_SEEDS = 1000000
};

static const source COMMAND_LINE = {.name = "amble compare"};

// What the options say.
static struct {
    text_list methods, assignments;
    uint64_t seeds, threads;
    bool guard, json, csv;
} asked = {.seeds = 1, .threads = 1};

// A trial is one method on one scenario. They are numbered scenario by scenario.
typedef struct contest {
    operands paths;
    text_list assignments; // the first sets the guard, so that the user's may override it
    score *scores;         // one per trial
    size_t trial_count;
    progress_bar bar;
} contest;

// One run of a trial.
typedef struct attempt {
    amble_run *play;
    meter gauge;
    double step_seconds;
} attempt;

static bool load_trial(contest *all, size_t trial, amble_scenario **scene, problem *trouble) {
    const char *method = asked.methods.items[trial % asked.methods.count];
    bool guard = asked.guard || strcmp(method, "pedestrian") == 0;
    all->assignments.items[0] = guard ? "guard=true" : "guard=false";
    file_guard files = {.command = COMMAND_LINE};
    amble_scenario_def wanted = {.path = all->paths.items[trial / asked.methods.count],
                                 .method = method,
                                 .overrides = all->assignments.items,
                                 .override_count = all->assignments.count,
                                 .files = am_file_guard_check(&files)};
    return amble_scenario_load(&wanted, scene, trouble) == AMBLE_OK;
}

// Reads every trial's scenario, so that a mistake in the last is found before the first is run.
static bool list_trials(contest *all, problem *trouble) {
    bool every_method = asked.methods.count == 0;
    for (size_t i = 0; every_method && amble_method_at(i); i++) {
        if (!ARRAY_PUSH(&am_command_memory, asked.methods, amble_method_at(i)->name)) {
            return NO_MEMORY(trouble);
        }
    }
    for (size_t i = 0; i <= asked.assignments.count; i++) {
        if (!ARRAY_PUSH(&am_command_memory, all->assignments,
                        i > 0 ? asked.assignments.items[i - 1] : NULL)) {
            return NO_MEMORY(trouble);
        }
    }
    all->trial_count = all->paths.count * asked.methods.count;
    all->scores = HEAP_NEW(&am_command_memory, score, all->trial_count);
    if (!all->scores) {
        return NO_MEMORY(trouble);
    }

    for (size_t trial = 0; trial < all->trial_count; trial++) {
        amble_scenario *scene;
        if (!load_trial(all, trial, &scene, trouble)) {
            return false;
        }
        amble_scenario_info info = amble_scenario_describe(scene);
        size_t size = strlen(info.name) + 1;
        char *name = HEAP_NEW(&am_command_memory, char, size);
        all->scores[trial] = (score){
            .scenario = name ? memcpy(name, info.name, size) : NULL,
            .method = info.method,
            .guard = info.guard,
        };
        amble_scenario_destroy(scene);
        if (!name) {
            return NO_MEMORY(trouble);
        }
    }
    return true;
}

static void show_progress(contest *all, size_t trial, const amble_progress *progress) {
    const score *row = &all->scores[trial];
    char caption[64];
    snprintf(caption, sizeof caption, "%s: %.1f s, %zu of %zu finished", row->method,
             progress->time, progress->arrived, progress->agents);
    double done = (double)trial + (double)row->seeds / (double)asked.seeds;
    am_progress_draw(&all->bar, done / (double)all->trial_count, caption);
}

static bool play_out(contest *all, size_t trial, attempt *now, problem *trouble) {
    for (;;) {
        amble_frame picture;
        if (amble_run_frame(now->play, &picture, trouble) != AMBLE_OK ||
            !am_meter_take(&now->gauge, &picture, trouble)) {
            return false;
        }
        amble_progress progress = amble_run_progress(now->play);
        if (progress.ending != AMBLE_RUN_GOING) {
            return true;
        }
        if (am_progress_is_due(&all->bar)) {
            show_progress(all, trial, &progress);
        }

        double start = am_clock();
        if (amble_run_step(now->play, trouble) != AMBLE_OK) {
            return false;
        }
        now->step_seconds += am_clock() - start;
    }
}

// NaN stays, so a mean that one seed has no figure for has none either.
static void blend(double *mean, double value, uint64_t count) {
    *mean += (value - *mean) / (double)count;
}

static void add_to_score(score *row, const attempt *now, const amble_summary *result) {
    const amble_progress *progress = &result->progress;
    measures quality = am_meter_read(&now->gauge);
    double steps = (double)progress->agent_steps;

    row->seeds++;
    row->jams += am_ended_in_jam(result);
    blend(&row->arrived, (double)progress->arrived, row->seeds);
    blend(&row->agents, (double)progress->agents, row->seeds);
    blend(&row->time, progress->ending == AMBLE_RUN_FINISHED ? progress->time : NAN, row->seeds);
    blend(&row->quality.overlap, quality.overlap, row->seeds);
    blend(&row->quality.detour, quality.detour, row->seeds);
    blend(&row->quality.turning, quality.turning, row->seeds);
    blend(&row->ns_per_agent_step, steps > 0 ? now->step_seconds * 1e9 / steps : NAN, row->seeds);
}

// Warnings are about the scenario, so only its first run gives them.
static bool run_once(contest *all, size_t trial, const amble_scenario *scene, problem *trouble) {
    bool is_first = trial % asked.methods.count == 0 && all->scores[trial].seeds == 0;
    amble_run_def def = amble_run_defaults(scene);
    def.seed += all->scores[trial].seeds;
    def.threads = (int)asked.threads;
    def.warn = is_first ? am_warn : NULL;
    def.context = &all->bar;
    attempt now = {0};
    amble_summary result;
    bool ran = amble_run_create(&def, &now.play, trouble) == AMBLE_OK &&
               am_meter_create(&now.gauge, amble_run_progress(now.play).agents, trouble) &&
               play_out(all, trial, &now, trouble) &&
               amble_run_summary(now.play, &result, trouble) == AMBLE_OK;
    if (ran) {
        add_to_score(&all->scores[trial], &now, &result);
    }
    am_meter_destroy(&now.gauge);
    amble_run_destroy(now.play);
    return ran;
}

static bool run_trial(contest *all, size_t trial, problem *trouble) {
    amble_scenario *scene = NULL;
    bool ran = load_trial(all, trial, &scene, trouble);
    for (uint64_t i = 0; ran && i < asked.seeds; i++) {
        ran = run_once(all, trial, scene, trouble);
    }
    amble_scenario_destroy(scene);
    return ran;
}

static bool compare(contest *all, problem *trouble) {
    if (asked.json && asked.csv) {
        return REFUSE(trouble, COMMAND_LINE, "give --json or --csv, not both");
    }
    bool ran = list_trials(all, trouble);
    for (size_t trial = 0; ran && trial < all->trial_count; trial++) {
        ran = run_trial(all, trial, trouble);
    }
    am_progress_clear(&all->bar);
    if (!ran) {
        return false;
    }

    if (asked.json) {
        return am_scores_write_json(stdout, all->scores, all->trial_count, trouble);
    }
    if (asked.csv) {
        am_scores_write_csv(stdout, all->scores, all->trial_count);
    } else {
        am_print_scores(all->scores, all->trial_count, asked.methods.count);
    }
    return true;
}

static exit_status perform(operands files) {
    contest all = {.paths = files, .bar = am_progress_start()};
    problem trouble;
    return compare(&all, &trouble) ? STATUS_DONE : am_report(&trouble);
}

static const command_option OPTIONS[] = {
    {"seeds", "N", "average over N seeds, counting up from the file's (default: 1)",
     .whole = &asked.seeds, .least = 1, .most = MAX_SEEDS},
    {"method", "NAME", "run only this method", .list = &asked.methods},
    {"guard", NULL, "turn the guard on for every method", .given = &asked.guard},
    {"set", "PATH=VALUE", "override or add a key of each file", .list = &asked.assignments},
    {"json", NULL, "print the results as JSON", .given = &asked.json},
    {"csv", NULL, "print the results as CSV", .given = &asked.csv},
    {"threads", "N", "threads to use (default: 1)", .whole = &asked.threads, .least = 1,
     .most = AMBLE_MAX_THREADS},
    {0},
};

const command COMPARE = {
    .name = "compare",
    .summary = "run every avoidance method on some scenarios, and score them",
    .arguments = "SCENARIO... [OPTIONS]",
    .about = "Runs every avoidance method on each scenario, and prints a table of how they did. "
             "The guard\n"
             "is off, except for the pedestrian method.\n",
    .options = OPTIONS,
    .notes =
        "Columns:\n"
        "  time      until everybody had arrived; `jam` if some were stuck, `-` if time ran out\n"
        "  overlap   how deeply bodies overlapped, summed over pairs and time\n"
        "  detour    distance walked, over the straight distance from start to end\n"
        "  turning   changes of direction, summed for each agent\n"
        "\n"
        "Examples:\n"
        "  amble compare examples/circle.yaml examples/crossing.yaml --seeds 5\n"
        "  amble compare examples/circle.yaml --set crowds.0.count=48 --guard\n"
        "  amble compare examples/crossing.yaml --method vo --method rvo --set method.adaptive=1\n"
        "\n"
        "Exit status: 0 done, jams or not; 1 the machine failed; 2 bad input.\n",
    .takes_many = true,
    .advice = "give one or more scenario files, as in `amble compare examples/circle.yaml`",
    .perform = perform,
};
