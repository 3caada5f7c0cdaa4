// Who is stuck at the end of a run, where and why, in few enough words for one cell.

#ifndef AMBLE_BATCH_HOLDUPS_H
#define AMBLE_BATCH_HOLDUPS_H

#include "scenario/scenario.h"

enum {
    HOLDUPS_SIZE = 2304 // bytes
};

// One line, with a sentence for each reason: how many have it, and the first of them. It is empty
// if nobody is stuck.
void am_holdups_describe(char text[HOLDUPS_SIZE], const scenario *scene,
                         const amble_summary *result);

#endif
