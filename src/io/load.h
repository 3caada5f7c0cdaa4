// Reading a scenario file, which docs/scenarios.md describes.

#ifndef AMBLE_IO_LOAD_H
#define AMBLE_IO_LOAD_H

#include "io/file_guard.h"
#include "scenario/scenario.h"

// Changes to what the file says, made in this order.
typedef struct overrides {
    const char *method;             // another method than the file's drops the file's settings
    const char *const *assignments; // such as "crowds.0.count=200"
    size_t assignment_count;
} overrides;

// The guard, which may be null, is told of each file that is read. The caller destroys the
// scenario.
bool am_scenario_load(const char *path, overrides changes, const file_guard *files,
                      scenario **loaded, problem *trouble);

#endif
