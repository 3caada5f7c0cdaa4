// Writing each agent's times as CSV.

#ifndef AMBLE_OUTPUT_TIMESHEETS_H
#define AMBLE_OUTPUT_TIMESHEETS_H

#include "scenario/scenario.h"

#include <stdio.h>

void am_timesheets_write(FILE *stream, const scenario *scene, const amble_run *play);

#endif
