// The outcome of a run, in a few lines for a person.

#ifndef AMBLE_CLI_SUMMARY_H
#define AMBLE_CLI_SUMMARY_H

#include "run/run.h"

void am_print_summary(const scenario *scene, const amble_map *map, const run *play,
                      const outcome *result, double step_seconds);

#endif
