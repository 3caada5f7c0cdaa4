// Taking an agent along the graph of waypoints.
//
// The graph only picks the next point to pass. Each leg is an ordinary route, so it keeps the
// body's distance from corners. The search is made again at every waypoint, so nothing is stored
// and a door that shuts is heeded.

#ifndef AMBLE_ORDERS_TRIPS_H
#define AMBLE_ORDERS_TRIPS_H

#include "orders/orders.h"

// For an agent that has just got the shortest route for its order: turns it to the graph if it
// should go by that.
void am_begin_trip(orders_state *orders, int32_t index);

// For one that has passed the point that it was diverted to.
void am_continue_trip(orders_state *orders, int32_t index);

#endif
