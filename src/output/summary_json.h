// The summary of a run as JSON, which docs/reference/running.md describes.

#ifndef AMBLE_OUTPUT_SUMMARY_JSON_H
#define AMBLE_OUTPUT_SUMMARY_JSON_H

#include "scenario/scenario.h"

#include <stdio.h>

bool am_summary_write_json(FILE *stream, const scenario *scene, amble_run *play,
                           const amble_summary *result, double step_seconds, problem *trouble);

#endif
