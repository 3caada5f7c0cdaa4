// The outcome of a run as JSON, which docs/running.md describes.

#ifndef AMBLE_OUTPUT_OUTCOME_JSON_H
#define AMBLE_OUTPUT_OUTCOME_JSON_H

#include "run/run.h"

#include <stdio.h>

bool am_outcome_write_json(FILE *stream, const scenario *scene, const run *play,
                           const outcome *result, double step_seconds, problem *trouble);

#endif
