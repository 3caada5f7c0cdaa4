// Making way is a round trip: whoever rests where a walker cannot pass steps to a refuge, and goes
// back to its own place once the walker is by. Of two walkers in a knot, one does the same.

#include "traffic/crossings.h"
#include "traffic/refuges.h"
#include "traffic/rota.h"
#include "traffic/standing.h"

// All in seconds.
static const float ASKING = 2;        // without moving, after which a walker asks for way
static const float ASKING_SITTER = 4; // likewise, of somebody seated
static const float KNOTTED = 6;       // without progress, after which it asks another walker

// In radii.
static const double ASKING_RANGE = 10;
static const double ASKERS_DUE = 10; // of trouble, that the asker is spared in a knot

// For stepping round one who will not make way.
static const float STEPPING_ROUND = 0.5F; // seconds
static const double SHEERING = 0.1;       // away from them, for each unit along their edge

enum {
    MOST_TIMES = 30 // that a walker makes way on one order; after that it is seen to be stuck
};

static bool is_at_rest(const traffic_state *traffic, int32_t index) {
    return traffic->travel->legs[index].state == MOVE_REST &&
           !is_fixed(&traffic->all->agents[index]);
}

// Those who gather round one goal do not ask each other.
static bool may_ask(const traffic_state *traffic, int32_t walker, int32_t index) {
    const body *bodies = traffic->all->bodies;
    grid_point goal = traffic->travel->travellers[walker].way.end[0];
    bool was_first = traffic->travel->legs[index].is_gathered ||
                     traffic->travel->legs[walker].state == MOVE_RETURN ||
                     grid_distance(bodies[index].at, goal) < grid_distance(bodies[walker].at, goal);
    return !was_first || !am_share_goal(traffic, walker, index) ||
           holds_spot(&traffic->visits[walker]);
}

// One that has been pushed through a gap that no route would take must keep the route that it has.
static bool can_leave_knot(const traffic_state *traffic, int32_t index) {
    const traveller *who = &traffic->travel->travellers[index];
    return is_on_route(who) && !who->behind_door && !traffic->travel->legs[index].evades &&
           traffic->courtesies[index].times < MOST_TIMES &&
           am_reach(traffic, index, route_end(who)) == AMBLE_OK;
}

static void step_aside(traffic_state *traffic, int32_t index, int32_t walker, location refuge,
                       request_receiver orders) {
    const leg *now = &traffic->travel->legs[index];
    body *self = &traffic->all->bodies[index];
    courtesy *own = &traffic->courtesies[index];
    if (!is_making_way(traffic, index)) {
        own->own_place = am_has_own_place(traffic, index) ? own_place_of(now) : location_of(self);
    }
    bool is_asked_again = am_find_agent(traffic->all, own->asker) == walker;
    own->seconds = is_asked_again ? own->seconds : 0;
    own->asker = traffic->all->agents[walker].id;
    own->met_at = location_of(self);
    own->times += has_order(now);
    self->speed = self->speed > 0 ? self->speed : traffic->all->agents[index].speed; // it stands up
    claim_ground(traffic->all, index, refuge);
    orders.receive(orders.context, (traffic_request){REQUEST_MAKE_WAY, index, refuge});
}

// A walker that touches somebody can only creep while it heads the least bit into them. So it steps
// along their edge, to the side that it was making for.
static void step_round(traffic_state *traffic, int32_t walker, int32_t other) {
    const body *self = &traffic->all->bodies[walker];
    vec towards =
        vec_unit(vec_sub(grid_metres(traffic->all->bodies[other].at), grid_metres(self->at)));
    double side = vec_cross(towards, vec_widen(self->direction)) > 0 ? 1 : -1;
    vec way = vec_unit(vec_along(vec_scale(vec_left(towards), side), towards, -SHEERING));
    sidle(traffic->travel, walker, vec_narrow(way), STEPPING_ROUND);
    forget_stillness(traffic->travel, walker);
}

// Of two walkers, it is the one with less trouble that makes way.
static void ask(traffic_state *traffic, int32_t asker, int32_t asked, request_receiver orders) {
    const body *bodies = traffic->all->bodies;
    if (!may_ask(traffic, asker, asked)) {
        return;
    }
    if (slot_resists(&traffic->all->teams, bodies[asked].slot, bodies[asker].slot)) {
        if (is_at_rest(traffic, asked) &&
            traffic->travel->travellers[asker].still_for > AMBLE_STALL_TIME / 2) {
            step_round(traffic, asker, asked);
        }
        return;
    }
    forget_stillness(traffic->travel, asker);
    location refuge;
    location own_refuge;
    double trouble = am_pick_refuge(traffic, asked, asker, &refuge);
    if (!is_at_rest(traffic, asked) && can_leave_knot(traffic, asker) &&
        !slot_resists(&traffic->all->teams, bodies[asker].slot, bodies[asked].slot) &&
        am_pick_refuge(traffic, asker, asked, &own_refuge) + ASKERS_DUE < trouble) {
        step_aside(traffic, asker, asked, own_refuge, orders);
    } else if (trouble < INFINITY) {
        step_aside(traffic, asked, asker, refuge, orders);
    }
}

static bool bars_the_way(const traffic_state *traffic, const path_ahead *path, const body *walker,
                         const body *other) {
    double touching = walker->radius + other->radius;
    double both = 2 * touching + PASSING_SLACK * walker->radius;
    double wider_side;
    vec along = {1, 0};
    return am_distance_from_path(path, grid_metres(other->at), &along) < touching &&
           am_width_across(traffic, location_of(other), along, both, &wider_side) < both;
}

// The next in a scan who stands, and could step aside.
static const body *next_stander(neighbour_scan *scan) {
    const body *seen = next_neighbour(scan);
    while (seen && (seen->tier != TIER_STANDING || seen->speed == 0)) {
        seen = next_neighbour(scan);
    }
    return seen;
}

static neighbour_scan asking_scan(const traffic_state *traffic, const body *self) {
    return neighbours_heeded(traffic->travel->grid, self, grid_metres(self->at), self->height,
                             ASKING_RANGE * self->radius);
}

// Whether it may be in a narrow way, with somebody standing ahead.
static bool may_ask_ahead(const traffic_state *traffic, int32_t index) {
    const body *self = &traffic->all->bodies[index];
    if (traffic->travel->travellers[index].way.narrowest >= TWO_LANES * self->radius) {
        return self->blocker != NOBODY && self->blocker_tier == TIER_STANDING;
    }
    neighbour_scan scan = asking_scan(traffic, self);
    for (const body *seen; (seen = next_stander(&scan));) {
        vec offset = vec_sub(grid_metres(seen->at), grid_metres(self->at));
        if (vec_dot(offset, vec_widen(self->direction)) > -self->radius) {
            return true;
        }
    }
    return false;
}

// Where the way is too narrow for two, a walker asks before it gets there, while there is room.
static void ask_ahead(traffic_state *traffic, int32_t index, request_receiver orders) {
    const body *self = &traffic->all->bodies[index];
    double range = ASKING_RANGE * self->radius;
    if (traffic->travel->travellers[index].way.narrowest >= TWO_LANES * self->radius &&
        am_mesh_wall_distance_on(nav_mesh(traffic->nav), location_of(self), range) >= range) {
        return;
    }
    path_ahead path;
    path.count = 0;
    neighbour_scan scan = asking_scan(traffic, self);
    for (const body *seen; (seen = next_stander(&scan));) {
        int32_t other = index_of_body(traffic, seen);
        if (!is_at_rest(traffic, other) || traffic->all->bodies[other].speed == 0) {
            continue;
        }
        if (path.count == 0) {
            am_trace_ahead(traffic, index, ASKING_RANGE, &path);
        }
        if (bars_the_way(traffic, &path, self, &traffic->all->bodies[other])) {
            ask(traffic, index, other, orders);
            return;
        }
    }
}

// Whether two walkers have long got nowhere, and the other is not just ahead in the same queue. If
// it waits for a third, the two of them have the first try at undoing the knot.
static bool are_knotted(const traffic_state *traffic, int32_t index, int32_t other) {
    const traveller *who = &traffic->travel->travellers[index];
    const traveller *they = &traffic->travel->travellers[other];
    const body *self = &traffic->all->bodies[index];
    const body *theirs = &traffic->all->bodies[other];
    bool is_ahead = vec_dot(vec_widen(self->direction), vec_widen(theirs->direction)) > 0.5 &&
                    they->restrained == WALKS_FREELY && theirs->blocker != self->slot;
    bool are_gathering =
        (who->sidling_for > 0 || they->sidling_for > 0) && am_share_goal(traffic, index, other);
    bool waits_for_third = theirs->blocker != NOBODY && theirs->blocker != self->slot;
    bool is_helped =
        traffic->travel->are_people || traffic->reservations[index].state != RESERVATION_NONE;
    return is_helped && who->restrained == WALKS_FREELY && !is_ahead && !are_gathering &&
           they->still_for > ASKING && who->stalled_for > (waits_for_third ? 2 : 1) * KNOTTED &&
           can_leave_knot(traffic, other);
}

static bool is_time_to_ask(const traffic_state *traffic, int32_t index, int32_t other) {
    if (!is_at_rest(traffic, other)) {
        return are_knotted(traffic, index, other);
    }
    return traffic->all->bodies[other].speed > 0 ||
           traffic->travel->travellers[index].still_for > ASKING_SITTER;
}

static void ask_for_way(traffic_state *traffic, int32_t index, request_receiver orders) {
    const traveller *who = &traffic->travel->travellers[index];
    int32_t other = who->still_for > ASKING ? am_find_agent(traffic->all, who->blocker) : NOBODY;
    if (other != NOBODY && am_trade_seats(traffic, index, other, orders)) {
        forget_stillness(traffic->travel, index);
    } else if (other != NOBODY && is_time_to_ask(traffic, index, other)) {
        ask(traffic, index, other, orders);
    } else if (may_ask_ahead(traffic, index)) {
        ask_ahead(traffic, index, orders);
    }
}

// Whether the walker will come by a place of the agent's within so many radii. One that is getting
// nowhere, is making way itself, or means to stop there, is not waited for.
static bool will_come_by(const traffic_state *traffic, int32_t walker, int32_t index,
                         location place, double radii) {
    const traveller *who = &traffic->travel->travellers[walker];
    const courtesy *own = &traffic->courtesies[index];
    double radius = traffic->all->bodies[walker].radius;
    if (!is_on_route(who)) {
        return traffic->travel->wants_route[walker];
    }
    if (least(who->stalled_for, own->seconds) > AMBLE_STALL_TIME ||
        traffic->travel->legs[walker].evades || is_making_way(traffic, walker) ||
        location_distance(route_end(who), own->own_place) < radius) {
        return false;
    }
    path_ahead path;
    vec along;
    am_trace_ahead(traffic, walker, radii, &path);
    return am_distance_from_path(&path, grid_metres(place.at), &along) <
           radius + traffic->all->bodies[index].radius;
}

static bool is_own_place_needed(const traffic_state *traffic, int32_t index, int32_t asker) {
    location place = traffic->courtesies[index].own_place;
    if (asker != NOBODY && will_come_by(traffic, asker, index, place, PATH_RANGE)) {
        return true;
    }
    neighbour_scan scan = neighbours_heeded(traffic->travel->grid, &traffic->all->bodies[index],
                                            grid_metres(place.at), nav_height(traffic->nav, place),
                                            ASKING_RANGE * traffic->all->bodies[index].radius);
    for (const body *seen; (seen = next_neighbour(&scan));) {
        int32_t other = index_of_body(traffic, seen);
        if (other != index && will_come_by(traffic, other, index, place, 2 * ASKING_RANGE)) {
            return true;
        }
    }
    return false;
}

static void go_on_if_clear(traffic_state *traffic, int32_t index, request_receiver orders) {
    courtesy *own = &traffic->courtesies[index];
    bool is_under_way = traffic->travel->legs[index].evades &&
                        traffic->travel->travellers[index].stalled_for < REVIEW_INTERVAL;
    own->seconds += is_under_way ? 0 : am_rota_period(traffic, REVIEW_INTERVAL);
    int32_t asker = am_find_agent(traffic->all, own->asker);
    location here = location_of(&traffic->all->bodies[index]);
    bool is_by =
        asker == NOBODY || !(will_come_by(traffic, asker, index, own->met_at, PATH_RANGE) ||
                             will_come_by(traffic, asker, index, here, PATH_RANGE));
    if (has_order(&traffic->travel->legs[index])) {
        own->asker = is_by || own->seconds > AMBLE_STALL_TIME ? (amble_agent_id){0} : own->asker;
    } else if (is_by && !is_own_place_needed(traffic, index, asker)) {
        own->asker = (amble_agent_id){0};
        orders.receive(orders.context, (traffic_request){REQUEST_GO_BACK, index, own->own_place});
    }
}

// Agents that are stored one after another, from the first.
typedef struct slice {
    const traffic_state *traffic;
    int32_t first;
} slice;

// Picks out the few whom a review may concern.
static void sift_agents(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    const slice *some = data;
    const traffic_state *traffic = some->traffic;
    for (int32_t i = some->first + first; i < some->first + end; i++) {
        const traveller *who = &traffic->travel->travellers[i];
        prefetch_bytes(&traffic->travel->travellers[index_ahead(i, some->first + end)],
                       2 * CACHE_LINE);
        traffic->sifted.items[i] =
            is_making_way(traffic, i) ||
            (is_on_route(who)
                 ? who->still_for > ASKING || am_may_gather(traffic, i) || may_ask_ahead(traffic, i)
                 : am_is_off_own_place(traffic, i));
    }
}

static void review_slice(traffic_state *traffic, int32_t first, int32_t end,
                         request_receiver orders) {
    const uint8_t *sifted = traffic->sifted.items;
    am_run_tasks(traffic->travel->runner, sift_agents, &(slice){traffic, first}, end - first,
                 HEAVY_CHUNK);
    for (int32_t i = next_set(sifted, first, end); i < end; i = next_set(sifted, i + 1, end)) {
        const traveller *who = &traffic->travel->travellers[i];
        am_review_gathering(traffic, i, orders);
        if (is_on_route(who) && who->restrained != HALTS) {
            ask_for_way(traffic, i, orders);
        }
        if (is_making_way(traffic, i)) {
            go_on_if_clear(traffic, i, orders);
        }
    }
}

void am_review_courtesies(traffic_state *traffic, request_receiver orders) {
    shares_due due = am_shares_due(traffic->courtesy_rota, REVIEW_INTERVAL, traffic->all->count);
    review_slice(traffic, due.first, due.end, orders);
    am_advance_rota(&traffic->courtesy_rota, REVIEW_INTERVAL);
}
