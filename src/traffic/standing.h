// What traffic's own files share about where an agent can stand.

#ifndef AMBLE_TRAFFIC_STANDING_H
#define AMBLE_TRAFFIC_STANDING_H

#include "traffic/traffic.h"

// Zero for a good point for the agent to stop at, and infinite if it cannot.
double am_stop_drawbacks(const traffic_state *traffic, int32_t index, location point);

// Picks a new home nearby for an agent that is in the walker's way. False if it finds none.
bool am_pick_refuge(traffic_state *traffic, int32_t index, int32_t walker, location *refuge);

// Picks one that is clear of the group's spots.
location am_pick_clear_of(traffic_state *traffic, const spot_group *group, int32_t index);

// AMBLE_OK if the agent has a route to the point, or else why not.
amble_status am_reach(const traffic_state *traffic, int32_t index, location point);

// Tells a group's waiters where to stand.
void am_arrange_queue(traffic_state *traffic, spot_group *group, request_receiver orders);

#endif
