// Diverts an agent from one waypoint to the next.

#include "orders/trips.h"

#include "orders/state_machine.h"

static void make_for(orders_state *orders, int32_t index, int32_t waypoint_index) {
    const waypoint *point = &orders->nav->walkways.waypoints.items[waypoint_index];
    am_divert(orders, index, point->at);
    orders->records[index].journey.waypoint = (uint32_t)waypoint_index + 1;
    orders->records[index].journey.beyond = (float)point->to_go;
}

void am_begin_trip(orders_state *orders, int32_t index) {
    trip *journey = &orders->records[index].journey;
    const leg *now = &orders->legs[index];
    if (orders->nav->walkways.waypoints.count == 0 || orders->all->agents[index].ignores_walkways ||
        journey->is_planned || now->diverted || !has_order(now)) {
        return;
    }
    const corridor *way = &orders->travel->travellers[index].way;
    vec end = vec_scale(vec_add(grid_metres(way->end[0]), grid_metres(way->end[1])), 0.5);
    journey->is_planned = true;
    journey->goal = (location){grid_snap(end), way->end_surface};

    const body *self = &orders->all->bodies[index];
    int32_t first = am_join_walkways(orders->nav, location_of(self), journey->goal, self->radius);
    if (first != NOWHERE) {
        make_for(orders, index, first);
    }
}

// The waypoint that it makes for, with its way on to the goal searched afresh; null if there is
// none.
static const waypoint *search_on(orders_state *orders, int32_t index) {
    const trip *journey = &orders->records[index].journey;
    int32_t own = (int32_t)journey->waypoint - 1;
    bool leads_on = journey->waypoint != 0 && am_follow_walkways(orders->nav, own, journey->goal,
                                                                 orders->all->bodies[index].radius);
    return leads_on ? &orders->nav->walkways.waypoints.items[own] : NULL;
}

void am_continue_trip(orders_state *orders, int32_t index) {
    uint32_t number = orders->records[index].journey.waypoint;
    if (number != 0 && orders->legs[index].evades) {
        am_divert(orders, index, orders->nav->walkways.waypoints.items[number - 1].at);
        return;
    }
    const waypoint *passed = search_on(orders, index);
    if (passed && passed->onward != NOWHERE) {
        make_for(orders, index, passed->onward);
    } else {
        am_resume_order(orders, index);
    }
}

static amble_location as_given(const nav_state *nav, location where) {
    return (amble_location){nav_from_local(nav, where.at), where.surface};
}

size_t am_trip_ahead(orders_state *orders, int32_t index, amble_location *points, size_t room) {
    const waypoint *all = orders->nav->walkways.waypoints.items;
    const waypoint *own = search_on(orders, index);
    if (!own) {
        return 0;
    }
    size_t count = 0;
    int32_t next = own->onward;
    for (; next != NOWHERE && count < room; next = all[next].onward) {
        points[count++] = as_given(orders->nav, all[next].at);
    }
    if (count < room) {
        points[count++] = as_given(orders->nav, orders->records[index].journey.goal);
    }
    return count;
}
