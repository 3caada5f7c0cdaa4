// Reading a scenario file, which docs/reference/scenarios.md describes.

#ifndef AMBLE_LOAD_LOAD_H
#define AMBLE_LOAD_LOAD_H

#include "scenario/scenario.h"

// As amble_scenario_load, but without building the map, which takes longer than all the rest. The
// def has a path, even if it has a text.
bool am_scenario_read(const amble_scenario_def *def, scenario **loaded, problem *trouble);

#endif
