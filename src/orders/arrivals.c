// The end of a step: arrivals, stalls and hold-ups, and the events that tell of them.

#include "orders/state_machine.h"
#include "orders/trips.h"

static void arrive(orders_state *orders, int32_t index) {
    const leg *now = &orders->legs[index];
    if (now->diverted) {
        am_continue_trip(orders, index);
        return;
    }
    if (has_order(now) && am_visit_arrive(orders->traffic, index)) {
        am_raise(orders->all, index, AMBLE_EVENT_ARRIVED);
    }
    location goal = route_end(&orders->travel->travellers[index]);
    bool returned = now->state == MOVE_RETURN;
    bool is_gathered = now->state == MOVE_STOP || returned;
    am_stand(orders, index);

    double shortfall = grid_distance(goal.at, now->home.at);
    if (is_gathered && shortfall > orders->all->bodies[index].radius) {
        am_set_home(orders, index, goal, (float)shortfall);
    } else if (returned) {
        am_set_home(orders, index, goal, 0); // or homes would creep onto each other with every push
    }
}

static void see_to(orders_state *orders, int32_t index, uint8_t flags) {
    const traveller *who = &orders->travel->travellers[index];
    if (who->wants_route) {
        return; // it has just been told to make way
    }
    if (flags & FLAG_ARRIVED ||
        (flags & FLAG_HELD_UP && am_is_near_enough(orders->traffic, index))) {
        arrive(orders, index);
        return;
    }
    if (flags & FLAG_HELD_UP) {
        am_apply_request(orders, am_clear_way(orders->traffic, index));
        am_apply_request(orders, am_pass_sitter(orders->traffic, index));
    }
    if (flags & FLAG_STALLED && has_order(&orders->legs[index])) {
        am_raise(orders->all, index, AMBLE_EVENT_STALLED)->blocker = who->blocker;
    }
    if (flags & FLAG_DISPLACED) {
        am_return(orders, index);
    } else if (flags & FLAG_CORRIDOR_FULL) {
        ask_for_route(orders->travel, index);
    }
}

void am_see_to_flags(orders_state *orders) {
    const uint8_t *flags = orders->travel->flags;
    for (int32_t i = 0, count = orders->all->count; i < count; i++) {
        if (flags[i]) {
            see_to(orders, i, flags[i]);
        }
    }
}
