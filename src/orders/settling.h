// Targets that cannot be reached: settling for the nearest point, and going on when a way opens.

#ifndef AMBLE_ORDERS_SETTLING_H
#define AMBLE_ORDERS_SETTLING_H

#include "orders/orders.h"

// In a straight line. A point on another storey is further by the difference in height.
double am_distance_apart(const nav_state *nav, location from, location to);

// For one that has been refused a route: whether it has taken another point instead. Memory may run
// out, and then `settled.reach.map.has_failed` is set.
bool am_settle_for_less(orders_state *orders, int32_t index);

// The point nearest to a target that the agent can get to. False when memory runs out.
bool am_find_nearest_reachable(orders_state *orders, int32_t index, location target_point,
                               bool may_share, location *found);

// It may now be able to get further. That concerns only one who has settled, and that soon looks.
void am_note_opening(orders_state *orders, int32_t index);

// Once a step, until it has looked. It takes up its order again if it can get nearer. False when
// memory runs out.
bool am_look_for_opening(orders_state *orders, int32_t index);

#endif
