// Orders with terms: a range, a facing, a leader, a group, or leave to stop short.

#ifndef AMBLE_ORDERS_BRIEFS_H
#define AMBLE_ORDERS_BRIEFS_H

#include "orders/orders.h"

// Gives an agent new terms. If they change what counts as arriving, its next order is a new one.
void am_set_brief(orders_state *orders, int32_t index, brief terms);

// Sets off on an order or, if it has one like it, amends that. Its terms stay.
void am_pursue(orders_state *orders, int32_t index, given_order given);

// It has a new route, or its target has moved.
void am_update_range(orders_state *orders, int32_t index);

// Raises the event for the end of an order, and returns whether the agent is to stop: one that has
// caught a leader who walks on is not.
bool am_report_arrival(orders_state *orders, int32_t index, bool is_in_range);

// Which event that is, for one that has arrived and is given its order again.
amble_event_kind am_kind_of_arrival(const orders_state *orders, int32_t index);

// False when memory runs out.
bool am_review_groups(orders_state *orders);

#endif
