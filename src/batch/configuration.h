// The scenario of one configuration: the file with every override, mix and number of agents.

#ifndef AMBLE_BATCH_CONFIGURATION_H
#define AMBLE_BATCH_CONFIGURATION_H

#include "batch/job.h"

// The caller destroys the scenario. Without a configuration, it is the file with only --method and
// --set applied.
bool am_configuration_load(const job *work, const configuration *chosen, scenario **scene,
                           problem *trouble);

#endif
