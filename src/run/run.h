// What the program may ask of a run beyond amble/scenario.h, which has the rest.

#ifndef AMBLE_RUN_RUN_H
#define AMBLE_RUN_RUN_H

#include "scenario/scenario.h"

typedef amble_run run;

// The stages of a summary, without the cost of the rest. Valid until the next call.
bool am_run_stages(run *play, amble_stages *stages, problem *trouble);

// Whether amble_run_save would take it.
bool am_run_can_be_saved(const run *play, problem *trouble);

#endif
