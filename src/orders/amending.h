// Orders that are given again, frame after frame: the same one, or one whose point has moved a
// little. The agent carries on, with its stall clock, its waypoint and its turn at a passage.

#ifndef AMBLE_ORDERS_AMENDING_H
#define AMBLE_ORDERS_AMENDING_H

#include "orders/orders.h"

// Takes the order as a change to the one that the agent has. False if it is a new one.
bool am_amend_order(orders_state *orders, int32_t index, given_order order);

#endif
