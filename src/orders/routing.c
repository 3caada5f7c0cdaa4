// Giving routes to the agents that want them.
//
// A step searches only so much, and the next goes on from the agent at which it stopped. Those who
// are left merely go on wanting a route, so no search is ever half done between steps.

#include "orders/briefs.h"
#include "orders/settling.h"
#include "orders/state_machine.h"
#include "orders/trips.h"

enum {
    MOST_REDRAWS = 24,
    ROUTE_BATCH = 4096,  // agents whose routes are found together, sharing searches for one target
    PICKING_EFFORT = 60, // of choosing a point in a place
};

// What a step may spend on searches, for each second that it lasts and for no less than a frame at
// 60 Hz. It takes a few milliseconds of that frame.
static const double EFFORT_PER_SECOND = 2.4e6;
static const double FRAME = 1.0 / 60;

// Seconds in which everybody gets a route, however much effort that takes. There is a step to spare
// before the two seconds that are promised.
static const double LONGEST_WAIT = 1.9;

static bool act_on(orders_state *orders, int32_t index, const route *found) {
    const leg *now = &orders->legs[index];
    if (now->diverted &&
        (found->status != AMBLE_OK || (found->delay >= SHUT_DELAY && now->link == 0))) {
        am_resume_order(orders, index);
        return true;
    }
    // One that had a route may have been pushed through a gap that no route would take.
    const traveller *who = &orders->travel->travellers[index];
    if (found->status == AMBLE_TOO_WIDE && is_on_route(who) && who->way.strayed > 0 &&
        !who->squeezes) {
        squeeze(orders->travel, index);
        return true;
    }
    if (found->status != AMBLE_OK) {
        if (!am_settle_for_less(orders, index) && !orders->settled.reach.map.has_failed) {
            am_refuse(orders, index, found->status);
        }
        return !orders->settled.reach.map.has_failed;
    }
    // A point that it drew behind a shut door is drawn again, as there may be others on this side.
    if (now->state == MOVE_STOP && now->place && !now->stop_is_point &&
        found->delay >= SHUT_DELAY && orders->records[index].redraws < MOST_REDRAWS) {
        am_enter_again(orders, index);
        return true;
    }
    // Likewise, it gives up a spot behind one, and asks for another.
    bool is_shut_out = found->delay >= SHUT_DELAY && am_is_shut_out_of_spot(orders->traffic, index);
    if (am_connection_has_failed(&orders->travel->ties)) {
        return false;
    }
    if (is_shut_out) {
        amble_spots_id spots = {orders->traffic->visits[index].group + 1};
        return am_order_use(orders, index, spots, NULL) == AMBLE_OK;
    }
    // Now that the quickest part of its place is known, it can pick a point there.
    if (now->state == MOVE_ENTER && am_stop_at(orders, index, found->end.part)) {
        return true;
    }
    set_reservation(orders->traffic, index, RESERVATION_NONE);
    if (found->link != 0) {
        location entrance = {grid_snap(found->end.edge.from),
                             nav_mesh(orders->nav)->surface_of[found->end.triangle]};
        am_make_for_link(orders, index, found->link - 1, entrance, found->beyond);
    }
    if (!am_take_route(orders->travel, index, found)) {
        return false;
    }
    am_refuse(orders, index, AMBLE_OK);
    am_update_range(orders, index);
    am_begin_trip(orders, index);
    return true;
}

// An answer that only leads to another request does not count as one.
static bool receive(void *context, const route_request *request, const route *found) {
    orders_state *orders = context;
    bool done = act_on(orders, request->who, found);
    bool asks_again = orders->travel->wants_route[request->who];
    orders->travel->searching.answers += asks_again;
    orders->travel->routes_wanted |= asks_again;
    return done;
}

// Settles what can be settled without a route, and returns whether one is still wanted.
static bool needs_route(orders_state *orders, int32_t index) {
    const leg *now = &orders->legs[index];
    if (!seeks_place(now)) {
        return true;
    }
    const area *place = nav_place(orders->nav, now->place);
    int32_t part = am_area_part_at(place, location_of(&orders->all->bodies[index]));
    bool is_inside = part >= 0;
    orders->travel->searching.effort -= now->state == MOVE_ENTER ? PICKING_EFFORT : 0;
    if (now->state == MOVE_ENTER && (is_inside || place->part_count == 1) &&
        am_stop_at(orders, index, is_inside ? part : 0)) {
        return true;
    }
    if (is_inside) {
        am_stand(orders, index);
        am_report_arrival(orders, index, false);
    }
    return !is_inside;
}

static bool search(orders_state *orders, bool heeds_jams) {
    travel_state *travel = orders->travel;
    return am_router_run_within(&travel->finder, &travel->searching, &orders->nav->ways, heeds_jams,
                                receive, orders);
}

static int32_t next_wanting(const travel_state *travel, int32_t index, int32_t end) {
    return next_set(travel->wants_route, index, end);
}

static bool serve_heedless(orders_state *orders, int32_t first, int32_t end) {
    travel_state *travel = orders->travel;
    travel->finder.requests.count = 0;
    for (int32_t i = next_wanting(travel, first, end); i < end;
         i = next_wanting(travel, i + 1, end)) {
        if (!am_heeds_jams(orders->traffic, i) && !am_request_route(travel, i)) {
            return false;
        }
    }
    return search(orders, false);
}

static bool is_full(const travel_state *travel) {
    int64_t count = (int64_t)travel->finder.requests.count;
    return count >= ROUTE_BATCH ||
           (travel->searching.effort <= 0 && count >= travel->searching.answers);
}

// Serves a batch of the agents from `*next` on, and moves that past them. If the allowance runs
// out, it stays at the first of them that still wants a route.
static bool serve_batch(orders_state *orders, int32_t *next, int32_t end) {
    travel_state *travel = orders->travel;
    int32_t first = *next;
    bool any_heedless = false;
    travel->finder.requests.count = 0;
    for (; (*next = next_wanting(travel, *next, end)) < end && !is_full(travel); ++*next) {
        if (orders->all->strides[*next].is_aloft) {
            travel->wants_route[*next] = false; // until it lands
            continue;
        }
        bool heeds_jams = am_heeds_jams(orders->traffic, *next);
        any_heedless |= !heeds_jams;
        if (heeds_jams && needs_route(orders, *next) && !am_request_route(travel, *next)) {
            return false;
        }
    }
    if (!search(orders, true) || (any_heedless && !serve_heedless(orders, first, *next))) {
        return false;
    }

    if (allowance_is_spent(&travel->searching)) {
        *next = next_wanting(travel, first, *next);
    }
    return true;
}

// Goes once round the agents, or until the allowance is spent.
static bool serve_lap(orders_state *orders) {
    const travel_state *travel = orders->travel;
    int32_t start = orders->next_routed < orders->all->count ? orders->next_routed : 0;
    int32_t stretches[2][2] = {{start, orders->all->count}, {0, start}};
    for (int i = 0; i < 2; i++) {
        for (int32_t next = stretches[i][0]; next < stretches[i][1];) {
            if (!serve_batch(orders, &next, stretches[i][1])) {
                return false;
            }
            if (allowance_is_spent(&travel->searching)) {
                orders->next_routed = next;
                return true;
            }
        }
    }
    return true;
}

// Where a walker that has lost its route slows down to: on towards its last aim, if it was going
// there.
static location coasting_point(const travel_state *travel, int32_t index) {
    const body *self = &travel->all->bodies[index];
    vec to_aim = vec_sub(grid_metres(travel->travellers[index].aim), grid_metres(self->at));
    double headway = most(vec_dot(vec_unit(to_aim), vec_widen(self->velocity)), 0);
    double distance = least(vec_length(to_aim), LONGEST_WAIT * headway);
    return (location){grid_snap(vec_along(grid_metres(self->at), vec_unit(to_aim), distance)),
                      self->surface};
}

// Those who must wait for a later step keep to any route that they can still follow.
static void keep_waiting(orders_state *orders) {
    travel_state *travel = orders->travel;
    int32_t end = orders->all->count;
    for (int32_t i = next_wanting(travel, 0, end); i < end; i = next_wanting(travel, i + 1, end)) {
        const corridor *way = &travel->travellers[i].way;
        travel->routes_wanted = true;
        if (way->edges ? way->count < way->capacity
                       : orders->all->bodies[i].tier >= TIER_STANDING) {
            continue;
        }
        if (has_order(&orders->legs[i])) {
            am_set_home(orders, i, coasting_point(travel, i), 0);
        }
        set_reservation(orders->traffic, i, RESERVATION_NONE);
        drop_route(travel, i);
        am_steer_calmly(travel, i);
    }
}

// An agent that picks its point during one lap is routed to it in the next.
bool am_give_routes(orders_state *orders) {
    travel_state *travel = orders->travel;
    int32_t batch = orders->all->count < ROUTE_BATCH ? orders->all->count : ROUTE_BATCH;
    if (!ARRAY_RESERVE(travel->memory, travel->finder.requests, batch)) {
        return false;
    }
    int64_t share = 1 + (int64_t)(orders->all->count * travel->seconds / LONGEST_WAIT);
    travel->searching =
        (allowance){(int64_t)(EFFORT_PER_SECOND * most(travel->seconds, FRAME)), share};
    while (travel->routes_wanted) {
        travel->routes_wanted = false;
        if (!serve_lap(orders)) {
            travel->routes_wanted = true;
            return false;
        }
        if (allowance_is_spent(&travel->searching)) {
            keep_waiting(orders);
            return true;
        }
    }
    orders->next_routed = 0;
    return true;
}
