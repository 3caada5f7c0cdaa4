// The end of a step: arrivals and stalls, and the events that tell of them.

#include "orders/briefs.h"
#include "orders/state_machine.h"
#include "orders/trips.h"

static void end_walk(orders_state *orders, int32_t index, bool gathers, bool is_in_range) {
    const leg *now = &orders->legs[index];
    if (now->link != 0) {
        am_reach_link(orders, index);
        return;
    }
    if (now->diverted) {
        am_continue_trip(orders, index);
        return;
    }
    if (has_order(now) && am_visit_arrive(orders->traffic, index) &&
        !am_report_arrival(orders, index, is_in_range)) {
        return;
    }
    location goal = route_end(&orders->travel->travellers[index]);
    bool returned = now->state == MOVE_RETURN;
    bool stopped = now->state == MOVE_STOP;
    am_stand(orders, index);

    // One that is back keeps its old home, or homes would creep onto each other with every push.
    double shortfall = grid_distance(goal.at, now->home.at);
    if (returned) {
        bool is_short = shortfall > at_the_goal(&orders->all->bodies[index]);
        am_set_home(orders, index, goal, is_short ? (float)shortfall : 0);
        am_retake_spot(orders->traffic, index);
    } else if (stopped && gathers) {
        am_gather(orders, index, goal, (float)shortfall);
    }
}

void am_arrive(orders_state *orders, int32_t index, bool gathers) {
    end_walk(orders, index, gathers, false);
}

static void see_to(orders_state *orders, int32_t index, uint8_t flags) {
    const traveller *who = &orders->travel->travellers[index];
    if (orders->travel->wants_route[index]) {
        return; // it has just been told to make way
    }
    if (flags & FLAG_ARRIVED) {
        am_arrive(orders, index, false);
        if (orders->legs[index].link == 0) {
            return;
        }
    }
    if (flags & FLAG_HALTED && orders->legs[index].state == MOVE_HALT) {
        am_stand(orders, index);
    }
    if (flags & FLAG_IN_RANGE && is_walking(orders->travel, index)) {
        end_walk(orders, index, true, true);
    }
    if (flags & FLAG_STALLED && has_order(&orders->legs[index])) {
        am_raise(orders->all, index, AMBLE_EVENT_STALLED)->blocker = who->blocker;
    }
    if (flags & FLAG_DISPLACED &&
        is_belt(&orders->nav->rules, nav_mesh(orders->nav), orders->legs[index].home.surface)) {
        am_stand(orders, index); // there is no going back to a place on that
    } else if (flags & FLAG_DISPLACED) {
        am_return(orders, index, true);
    } else if (flags & FLAG_CORRIDOR_FULL && is_on_route(who)) {
        ask_for_route(orders->travel, index);
    }
}

void am_see_to_flags(orders_state *orders) {
    uint8_t *flags = orders->travel->flags;
    int32_t count = orders->all->count;
    for (int32_t i = next_set(flags, 0, count); i < count; i = next_set(flags, i + 1, count)) {
        uint8_t raised = flags[i];
        flags[i] = 0;
        see_to(orders, i, raised);
    }
}
