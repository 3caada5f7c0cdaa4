// Coding a survey as a part of other stored bytes, such as a run's.

#ifndef AMBLE_SURVEY_SURVEY_BYTES_H
#define AMBLE_SURVEY_SURVEY_BYTES_H

#include "amble/survey.h"
#include "base/codec.h"

// What it has counted, up to that time at the latest. One that is read into has the same measures
// already.
void am_code_survey(codec *bytes, amble_survey *survey, double until);

#endif
