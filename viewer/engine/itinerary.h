// The route of an agent that is looked at.

#ifndef AMBLE_ENGINE_ITINERARY_H
#define AMBLE_ENGINE_ITINERARY_H

#include "amble/world.h"
#include "base/maths.h"

// Answers with the list "route", as seen from `origin`. It is empty if the agent has none, or there
// is no memory to find it.
void put_route(amble_world *world, const amble_map *map, amble_agent_id id, vec origin);

#endif
