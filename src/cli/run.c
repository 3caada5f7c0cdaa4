// `amble run`: simulates one scenario, writes its trajectory and says how it went.

#include "batch/values.h"
#include "cli/command.h"
#include "cli/outputs.h"
#include "cli/summary.h"
#include "output/file_guard.h"
#include "output/run_file.h"
#include "output/summary_json.h"
#include "text/spelling.h"

#include <string.h>

enum {
    MAX_EVERY = 1000000
};

static const source COMMAND_LINE = {.name = "amble run"};

// What the options say.
static struct {
    const char *scenario_path, *restore_path;
    outputs_def files;
    double stop_at;
    const char *method, *simd;
    text_list assignments;
    uint64_t seed, threads;
    bool has_seed, json, stages;
} asked = {.files.every = 1, .stop_at = INFINITY};

// What the command holds while it works.
typedef struct performance {
    amble_scenario *scene;
    amble_run *play;
    outputs files;
    progress_bar bar;
    double step_seconds;
} performance;

static bool read_simd(const char *value, problem *trouble) {
    ARRAY(const char *) names = {0};
    const char *name = "auto";
    for (size_t i = 0; name; name = amble_simd_at(i++)) {
        if (strcmp(name, value) == 0) {
            asked.simd = i > 0 ? name : NULL;
            return true;
        }
        if (!ARRAY_PUSH(&am_command_memory, names, name)) {
            return NO_MEMORY(trouble);
        }
    }
    return REFUSE_UNKNOWN(trouble, COMMAND_LINE, "instruction set", value, names.items,
                          names.count);
}

static bool read_stop(const char *value, problem *trouble) {
    return (am_values_number(value, &asked.stop_at) && asked.stop_at >= 0) ||
           REFUSE(trouble, COMMAND_LINE, "--stop-at must be 0 or more seconds, not '%s'", value);
}

static double read_clock(void *context) {
    (void)context;
    return am_clock();
}

static bool start(performance *show, problem *trouble) {
    show->scene->has_details |= asked.files.report_path != NULL;
    amble_run_def def = amble_run_defaults(show->scene);
    def.seed = asked.has_seed ? asked.seed : def.seed;
    def.stop_at = asked.stop_at;
    def.threads = (int)(asked.threads ? asked.threads : am_core_count());
    def.simd = asked.simd;
    def.clock.read = asked.stages ? read_clock : NULL;
    def.warn = am_warn;
    def.context = &show->bar;
    if (!asked.restore_path) {
        return amble_run_create(&def, &show->play, trouble) == AMBLE_OK;
    }
    if (asked.files.report_path) {
        return REFUSE(trouble, COMMAND_LINE,
                      "a report needs the whole run; leave out --restore or --report");
    }
    return am_run_file_read(asked.restore_path, &def, &show->play, trouble);
}

// --save comes after --restore, as a run may be saved over the snapshot that it went on from.
static bool guard_files(file_guard *files, problem *trouble) {
    return am_file_guard_output(files, "--report", asked.files.report_path, trouble) &&
           am_file_guard_output(files, "--times", asked.files.times_path, trouble) &&
           am_file_guard_output(files, "--trajectory", asked.files.trajectory_path, trouble) &&
           am_file_guard_input(files, asked.restore_path, trouble) &&
           am_file_guard_output(files, "--save", asked.files.snapshot_path, trouble);
}

static bool prepare(performance *show, problem *trouble) {
    file_guard files = {.command = COMMAND_LINE, .scenario = asked.scenario_path};
    amble_scenario_def def = {.path = asked.scenario_path,
                              .method = asked.method,
                              .overrides = asked.assignments.items,
                              .override_count = asked.assignments.count,
                              .files = am_file_guard_check(&files)};
    asked.files.request = (run_request){def.path, def.overrides, def.override_count};
    return guard_files(&files, trouble) &&
           amble_scenario_load(&def, &show->scene, trouble) == AMBLE_OK && start(show, trouble) &&
           am_outputs_open(&show->files, asked.files, show->scene, show->play, trouble);
}

static void show_progress(performance *show, const amble_progress *progress) {
    char caption[64];
    snprintf(caption, sizeof caption, "%.1f s, %zu of %zu finished", progress->time,
             progress->arrived, progress->agents);
    double share = most(progress->time / amble_scenario_describe(show->scene).duration,
                        (double)progress->arrived / (double)progress->agents);
    am_progress_draw(&show->bar, share, caption);
}

static bool may_go_on(problem *trouble) {
    return !am_interrupted() ||
           BREAK_DOWN(trouble, COMMAND_LINE, "interrupted; no file was written");
}

static bool simulate(performance *show, problem *trouble) {
    while (may_go_on(trouble)) {
        amble_progress progress = amble_run_progress(show->play);
        if (!am_outputs_follow(&show->files, show->play, trouble)) {
            return false;
        }
        if (progress.ending != AMBLE_RUN_GOING) {
            return true;
        }
        if (am_progress_is_due(&show->bar)) {
            show_progress(show, &progress);
        }

        double began = am_clock();
        if (amble_run_step(show->play, trouble) != AMBLE_OK) {
            return false;
        }
        show->step_seconds += am_clock() - began;
    }
    return false;
}

static bool conclude(performance *show, amble_summary *result, problem *trouble) {
    if (amble_run_summary(show->play, result, trouble) != AMBLE_OK ||
        !am_outputs_write(&show->files, show->play, result, trouble) || !may_go_on(trouble) ||
        !am_outputs_keep(&show->files, trouble)) {
        return false;
    }

    am_progress_clear(&show->bar);
    if (asked.json) {
        return am_summary_write_json(stdout, show->scene, show->play, result, show->step_seconds,
                                     trouble);
    }
    amble_details details;
    if (amble_run_details(show->play, &details, trouble) != AMBLE_OK) {
        return false;
    }
    am_print_summary(show->scene, show->play, result, details, show->step_seconds);
    return true;
}

static exit_status perform(operands files) {
    asked.scenario_path = files.items[0];
    performance show = {.bar = am_progress_start()};
    amble_summary result = {0};
    problem trouble;
    bool ran =
        prepare(&show, &trouble) && simulate(&show, &trouble) && conclude(&show, &result, &trouble);

    am_progress_clear(&show.bar);
    am_outputs_close(&show.files);
    amble_run_destroy(show.play);
    amble_scenario_destroy(show.scene);

    if (!ran) {
        exit_status status = am_report(&trouble);
        am_obey_interrupt();
        return status;
    }
    return result.unfinished_count > 0 ? STATUS_BAD_NEWS : STATUS_DONE;
}

static const command_option OPTIONS[] = {
    {"seed", "N", "use this seed instead of the file's", .given = &asked.has_seed,
     .whole = &asked.seed, .most = UINT64_MAX},
    {"method", "NAME", "use this method; if it is not the file's, its settings are the defaults",
     .text = &asked.method},
    {"set", "PATH=VALUE", "override or add a key of the file", .list = &asked.assignments},
    {"trajectory", "FILE", "write everyone's track: .csv, .txt (Jülich) or .sqlite (JuPedSim)",
     .text = &asked.files.trajectory_path},
    {"every", "STEPS", "write a frame every so many steps (default: 1)",
     .whole = &asked.files.every, .least = 1, .most = MAX_EVERY},
    {"report", "FILE.html", "write a page with the plan, the jams, the densities and the flows",
     .text = &asked.files.report_path, .extension = ".html"},
    {"times", "FILE.csv", "write how long each agent travelled and waited",
     .text = &asked.files.times_path, .extension = ".csv"},
    {"stop-at", "SECONDS", "stop at this simulated time, counted from the scenario's start",
     .read = read_stop},
    {"save", "SNAPSHOT", "write all of the run's state to this file when it stops",
     .text = &asked.files.snapshot_path},
    {"restore", "SNAPSHOT",
     "go on from a saved run of the same scenario, seed, method and overrides",
     .text = &asked.restore_path},
    {"json", NULL, "print the results as JSON", .given = &asked.json},
    {"stages", NULL, "also say how long each stage of the step took to compute",
     .given = &asked.stages},
    {"threads", "N", "threads to use (default: one for each core)", .whole = &asked.threads,
     .least = 1, .most = AMBLE_MAX_THREADS},
    {"simd", "NAME", "instruction set: `scalar`, or one of this processor's (default: `auto`)",
     .read = read_simd},
    {0},
};

const command RUN = {
    .name = "run",
    .summary = "simulate a scenario and say how it went",
    .arguments = "SCENARIO [OPTIONS]",
    .about = "Simulates a scenario file and says who finished, when, and who did not and why.\n",
    .options = OPTIONS,
    .notes = "Examples:\n"
             "  amble run examples/demo.yaml\n"
             "  amble run examples/demo.yaml --trajectory tracks.csv --every 4\n"
             "  amble run examples/demo.yaml --seed 7 --set crowds.0.count=50 --json\n"
             "\n"
             "Exit status: 0 everyone finished, 1 the machine failed, 2 bad input, 3 somebody did "
             "not finish.\n",
    .advice = "give one scenario file, as in `amble run examples/demo.yaml`",
    .perform = perform,
};
