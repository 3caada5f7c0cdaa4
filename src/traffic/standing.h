// What traffic's own files share about where an agent can stand.

#ifndef AMBLE_TRAFFIC_STANDING_H
#define AMBLE_TRAFFIC_STANDING_H

#include "traffic/traffic.h"

// For a copy in the neighbour grid, during the step that made it.
static inline int32_t index_of_body(const traffic_state *traffic, const body *seen) {
    return index_in_slot(traffic->all, (uint32_t)seen->slot);
}

// In radii: zero for a good point for the agent to stop at, and infinite if it cannot.
double am_stop_drawbacks(const traffic_state *traffic, int32_t index, location point);

// Picks a new home that is clear of the group's spots.
location am_pick_clear_of(traffic_state *traffic, const spot_group *group, int32_t index);

// Has a walker stop if its goal is taken and it is as near as those there allow; and one who had to
// stop short go on, once there is room. It can concern only those of whom the other two are true.
void am_review_gathering(traffic_state *traffic, int32_t index, request_receiver orders);
bool am_may_gather(const traffic_state *traffic, int32_t index);
bool am_is_off_own_place(const traffic_state *traffic, int32_t index);

// For one at rest: whether it matters where exactly it stands.
bool am_has_own_place(const traffic_state *traffic, int32_t index);

// Whether the other is bound for the walker's goal, has stopped for it, or stands on it.
bool am_share_goal(const traffic_state *traffic, int32_t index, int32_t other);

// How far it is to a wall, up to the limit.
double am_room_towards(const traffic_state *traffic, location from, vec direction, double limit);

// From wall to wall across a way that runs `along`, with up to `limit` metres counted on each side.
double am_width_across(const traffic_state *traffic, location where, vec along, double limit,
                       double *wider_side);

// Whether every way to the point is somewhere as narrow as a gate.
bool am_is_through_a_gap(const traffic_state *traffic, const body *self, location point);

// AMBLE_OK if the agent has a route to the point, or else why not.
amble_status am_reach(const traffic_state *traffic, int32_t index, location point);

// Whether memory has run out in such a question. Nothing is then done on its answer, and the step
// fails, so that the next can ask again.
static inline bool is_reach_in_doubt(const traffic_state *traffic) {
    return traffic->travel->ties.has_failed;
}

// If both have shared seats of one group, the sitter moves along to the walker's and leaves it its
// own.
bool am_trade_seats(traffic_state *traffic, int32_t walker, int32_t sitter,
                    request_receiver orders);

// Has those who are about to sit where they would bar a row go further in.
void am_fill_rows(traffic_state *traffic, const spot_group *group, request_receiver orders);

// Of those that the agent may use and can get to, taken or not; or NOWHERE.
int32_t am_nearest_spot(const traffic_state *traffic, const spot_group *group, int32_t index);

// Makes the spot the agent's, and sends it there.
void am_grant_spot(traffic_state *traffic, spot_group *group, int32_t index, uint32_t number,
                   request_receiver orders);

// Tells a group's waiters where to stand.
void am_arrange_queue(traffic_state *traffic, spot_group *group, request_receiver orders);

#endif
