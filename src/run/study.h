// The stepper of Auriemma's (2026) crosswalk study, which a run uses in place of a world when its
// scenario says `stepper: study`. docs/crosswalk-study.md lists its quirks.

#ifndef AMBLE_RUN_STUDY_H
#define AMBLE_RUN_STUDY_H

#include "run/run.h"

typedef struct study study;

// Sets the run's `study`, or refuses a scenario that is no crosswalk.
bool am_study_start(run *play, problem *trouble);

void am_study_step(run *play);
frame am_study_frame(run *play);
outcome am_study_outcome(run *play);

#endif
