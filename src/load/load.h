// Reading a scenario file, which docs/scenarios.md describes.

#ifndef AMBLE_LOAD_LOAD_H
#define AMBLE_LOAD_LOAD_H

#include "scenario/scenario.h"

// Changes to what the file says, made in this order.
typedef struct overrides {
    const char *method;             // another method than the file's drops the file's settings
    const char *const *assignments; // such as "crowds.0.count=200"
    size_t assignment_count;
} overrides;

// Is asked about each file before it is read. Without a function, all may be.
typedef struct input_check {
    bool (*allows)(const void *context, const char *path, problem *trouble);
    const void *context;
} input_check;

// The caller destroys the scenario.
bool am_scenario_load(const char *path, overrides changes, input_check files, scenario **loaded,
                      problem *trouble);

#endif
