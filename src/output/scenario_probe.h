// Telling whether a file is a scenario, without loading it.

#ifndef AMBLE_OUTPUT_SCENARIO_PROBE_H
#define AMBLE_OUTPUT_SCENARIO_PROBE_H

#include <stdbool.h>

// True if it is named like YAML, or has the key `amble` at its top level. It need not be valid.
bool am_holds_a_scenario(const char *path);

#endif
