// The profile parameters of a world's agents. While all are plain there is no table, and they cost
// nothing.

#ifndef AMBLE_AGENTS_PROFILES_H
#define AMBLE_AGENTS_PROFILES_H

#include "amble/agent.h"
#include "avoid/profile_parameters.h"
#include "base/heap.h"

// By slot: either empty, or with an entry for every slot.
typedef ARRAY(profile_parameters) profile_table;

// Checks the def's profile and gait.
amble_status am_profile_check(const amble_agent_def *def, amble_error *error);

// The def's speed, times its profile's.
double am_profile_speed(const amble_agent_def *def);

// Makes sure that the def's profile parameters can be put in any of so many slots.
bool am_profiles_reserve(profile_table *table, heap *memory, size_t slots,
                         const amble_agent_def *def);
void am_profiles_put(profile_table *table, uint32_t slot, const amble_agent_def *def);

#endif
