// Why an agent is doing what it does, and whom it waits for.

#ifndef AMBLE_ENGINE_REASONS_H
#define AMBLE_ENGINE_REASONS_H

#include "tile.h"

// Whether it gets on at under a third of the speed that it would have alone in that place.
bool is_slow(const tile *part, const amble_agent_state *state);

// Whether the world has it held up by somebody now. This is quick enough to ask of everybody.
bool is_held_up(const tile *part, const amble_agent_state *state);

// Reads the agent who holds this one up now. False if nobody does, or if it is not known who.
bool find_blocker(tile *part, const amble_agent_state *state, amble_agent_state *blocker);

// Answers with a `Reason` of src/reasons.ts.
void put_reason(tile *part, const char *key, uint32_t agent);

#endif
