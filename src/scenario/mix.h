// Mixes: dealing profiles and sides out to the members of the crowds.

#ifndef AMBLE_SCENARIO_MIX_H
#define AMBLE_SCENARIO_MIX_H

#include "scenario/scenario.h"

// Splits a whole number in proportion to some weights, by largest remainder. Ties go to the first.
// The weights have a sum above zero.
void am_apportion(size_t total, const double *weights, size_t count, size_t *parts);

// The index of each member's profile, in memory of that heap; null if there is none.
uint8_t *am_mix_deal(const scenario *scene, heap *memory);

bool am_mix_keeps_left(const scenario *scene, const crowd *people, uint32_t index);

#endif
