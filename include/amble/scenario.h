// Scenarios.

#ifndef AMBLE_SCENARIO_H
#define AMBLE_SCENARIO_H

#include "amble/survey.h"
#include "amble/world.h"

typedef struct amble_scenario amble_scenario;

// What went wrong. It stands in for amble_error here, as a message may name files and list choices.
// A function writes to the one that you pass, if any, only when it fails.
typedef struct amble_problem {
    amble_status status;
    char message[2048]; // starts with FILE:LINE:COLUMN, or the override, where one is to blame
} amble_problem;

// Is asked before each file is read: the scenario's own, and the plans that it names. To refuse
// one, `allows` returns false, and may fill in the problem. Without a function, all may be read.
typedef struct amble_file_check {
    bool (*allows)(const void *context, const char *path, amble_problem *problem);
    const void *context;
} amble_file_check;

typedef struct amble_scenario_def {
    // The file to read, or else the text itself, in YAML or JSON. If there are both, the path is
    // not read: it names the text in messages, and the plans that the text names are beside it.
    const char *path;
    const char *text;

    // Changes to what it says, made in this order.
    const char *method;           // as --method: another than its own drops its settings
    const char *const *overrides; // as --set, such as "crowds.0.count=200"
    size_t override_count;

    amble_file_check files; // optional
    uint64_t reserved[8];
} amble_scenario_def;

#endif
