// Who gets which spot. It is decided a few times a second on one thread, group by group and down
// each queue. A spot is reserved before the walk to it, so no two ever make for the same one.

#include "agents/placing.h"
#include "route/free_point.h"
#include "traffic/standing.h"

static const double BODY_GAP = 0.1; // radii, between bodies too large for the group's own distances

// What one waiter finds among the spots that it may use.
typedef struct prospect {
    const traffic_state *traffic;
    const spot_group *group;
    int32_t index;
    bool is_too_wide; // for the way to any that it has tried
    int32_t loiterer; // an idle agent who alone keeps it from a spot, or NOBODY

    // The doors as it knows them, if it keeps to spots that none that is shut for good bars. Then
    // the travel state's `ties` answer for it, until they are put to another use.
    const network *seen;
} prospect;

// Where the agent would stand for a point. False, and the point itself, if it fits nowhere near.
static bool find_end(const traffic_state *traffic, int32_t index, location point, location *end) {
    double radius = route_radius(traffic->all->bodies[index].radius);
    fitting disc = {
        .mesh = nav_mesh(traffic->nav), .radius = radius, .leeway = radius + AMBLE_POINT_LEEWAY};
    bool fits = am_nearest_free_point(&disc, point, end);
    *end = fits ? *end : point;
    return fits;
}

amble_status am_reach(const traffic_state *traffic, int32_t index, location point) {
    const navmesh *mesh = nav_mesh(traffic->nav);
    double radius = route_radius(traffic->all->bodies[index].radius);
    location end;
    bool fits = find_end(traffic, index, point, &end);
    int32_t to = am_mesh_locate_on(mesh, end);
    connection *ties = &traffic->travel->ties;
    am_connect_agent(traffic->travel, index, 2 * radius);
    if (fits && am_is_connected(ties, to, end)) {
        return AMBLE_OK;
    }
    am_connect_agent(traffic->travel, index, GRID_UNIT);
    return am_is_connected(ties, to, end) ? AMBLE_TOO_WIDE : AMBLE_NO_ROUTE;
}

static amble_status reach_spot(const prospect *search, location at) {
    const traffic_state *traffic = search->traffic;
    if (!search->seen) {
        return am_reach(traffic, search->index, at);
    }
    location end;
    bool is_open = find_end(traffic, search->index, at, &end) &&
                   am_is_connected(&traffic->travel->ties,
                                   am_mesh_locate_on(nav_mesh(traffic->nav), end), end);
    return is_open ? AMBLE_OK : AMBLE_NO_ROUTE;
}

static double distance_if_reachable(void *context, int32_t number, double best) {
    prospect *found = context;
    location at = found->group->spots[number].at;
    double distance = grid_distance(found->traffic->all->bodies[found->index].at, at.at);
    amble_status status = distance > best ? AMBLE_OK : reach_spot(found, at);
    found->is_too_wide |= status == AMBLE_TOO_WIDE;
    return status == AMBLE_OK ? distance : INFINITY;
}

static int32_t find_spot(prospect *search, item_cost *cost) {
    const roster *all = search->traffic->all;
    return am_cheapest_spot(search->group, all->agents[search->index].tag,
                            grid_metres(all->bodies[search->index].at), cost, search);
}

static prospect prospect_of(const traffic_state *traffic, const spot_group *group, int32_t index) {
    return (prospect){traffic, group, index, .loiterer = NOBODY};
}

// Passes over the spots behind doors that the agent takes to be shut for good, unless all are. Then
// it can do no better than wait at the door. `seen` is room for what it knows.
static void prefer_open_ways(prospect *search, network *seen) {
    const traffic_state *traffic = search->traffic;
    if (traffic->nav->shut_count == 0) {
        return;
    }
    *seen = am_ways_known_to(traffic->travel, search->index);
    am_connect_agent(traffic->travel, search->index,
                     2 * route_radius(traffic->all->bodies[search->index].radius));
    am_connect_by_open_doors(&traffic->travel->ties, seen);
    search->seen = seen;
    if (find_spot(search, distance_if_reachable) == NOWHERE) {
        search->seen = NULL;
    }
}

int32_t am_nearest_spot(const traffic_state *traffic, const spot_group *group, int32_t index) {
    prospect search = prospect_of(traffic, group, index);
    network seen;
    prefer_open_ways(&search, &seen);
    return find_spot(&search, distance_if_reachable);
}

bool am_is_shut_out_of_spot(const traffic_state *traffic, int32_t index) {
    const visit *stay = &traffic->visits[index];
    if (stay->stage != VISIT_BOUND) {
        return false;
    }
    prospect search = prospect_of(traffic, &traffic->book.groups.items[stay->group], index);
    network seen;
    prefer_open_ways(&search, &seen);
    return search.seen && reach_spot(&search, search.group->spots[stay->spot].at) != AMBLE_OK;
}

// Notes whether the waiter has a route to any of its spots, and raises an event if that is news.
static void check_routes(traffic_state *traffic, const spot_group *group, const waiter *next) {
    int32_t index = index_in_slot(traffic->all, next->slot);
    visit stay = traffic->visits[index];
    prospect found = prospect_of(traffic, group, index);
    visit_stage stage = find_spot(&found, distance_if_reachable) != NOWHERE ? VISIT_WAITING
                        : found.is_too_wide                                 ? VISIT_TOO_WIDE
                                                                            : VISIT_NO_ROUTE;
    if (is_reach_in_doubt(traffic)) {
        return;
    }
    if (stage != stay.stage && stage != VISIT_WAITING) {
        am_raise(traffic->all, index,
                 stage == VISIT_NO_ROUTE ? AMBLE_EVENT_NO_ROUTE : AMBLE_EVENT_TOO_WIDE);
    }
    stay.stage = (uint8_t)stage;
    set_visit(traffic, index, stay, (float_vec){0, 0});
}

// The slot of somebody else in the index who is too near the spot, or NOBODY.
static int32_t intruder(const traffic_state *traffic, const disc_index *others, const body *self,
                        location at, double distance) {
    disc_probe probe = {
        .centre = grid_metres(at.at),
        .height = nav_height(traffic->nav, at),
        .radius = (1 + BODY_GAP) * self->radius,
        .distance = distance - SPACING_ROUNDING,
        .ignored = self->slot,
    };
    return am_discs_find(others, probe);
}

static bool is_idle(const traffic_state *traffic, int32_t index) {
    return traffic->travel->legs[index].state == MOVE_REST &&
           !is_fixed(&traffic->all->agents[index]) && !holds_spot(&traffic->visits[index]);
}

static double distance_if_free(void *context, int32_t number, double best) {
    prospect *found = context;
    const traffic_state *traffic = found->traffic;
    const spot_group *group = found->group;
    const body *self = &traffic->all->bodies[found->index];
    const spot *candidate = &group->spots[number];
    if (candidate->holder.generation != 0) {
        return INFINITY;
    }
    double distance = grid_distance(self->at, candidate->at.at) +
                      fabs(nav_height(traffic->nav, candidate->at) - self->height);
    if (distance > best ||
        intruder(traffic, &traffic->book.reserved, self, candidate->at, group->spacing) != NOBODY ||
        reach_spot(found, candidate->at) != AMBLE_OK) {
        return INFINITY;
    }
    int32_t other =
        intruder(traffic, &traffic->all->occupied, self, candidate->at, group->clearance);
    if (other != NOBODY && found->loiterer == NOBODY &&
        is_idle(traffic, index_in_slot(traffic->all, (uint32_t)other))) {
        found->loiterer = index_in_slot(traffic->all, (uint32_t)other);
    }
    return other == NOBODY ? distance : INFINITY;
}

void am_grant_spot(traffic_state *traffic, spot_group *group, int32_t index, uint32_t number,
                   request_receiver orders) {
    const agent *who = &traffic->all->agents[index];
    spot *given = &group->spots[number];
    given->holder = who->id;
    group->held++;
    am_discs_put(&traffic->book.reserved, who->id.slot, given->at.at,
                 (float)nav_height(traffic->nav, given->at), traffic->all->bodies[index].radius);

    // One who has arrived already, and only moves along, does not arrive again.
    visit stay = traffic->visits[index];
    bool moves_along = stay.stage == VISIT_THERE;
    stay = (visit){stay.group, number, moves_along ? VISIT_THERE : VISIT_BOUND};
    set_visit(traffic, index, stay, moves_along ? given->facing : (float_vec){0, 0});
    traffic->all->bodies[index].speed =
        moves_along ? who->speed : traffic->all->bodies[index].speed;
    orders.receive(
        orders.context,
        (traffic_request){moves_along ? REQUEST_GO_BACK : REQUEST_WALK_TO, index, given->at});
}

// False if the waiter has to wait on.
static bool serve(traffic_state *traffic, spot_group *group, const waiter *next,
                  request_receiver orders) {
    if (group->held == group->count) {
        return false;
    }
    am_update_occupied(traffic->all);
    prospect found = prospect_of(traffic, group, index_in_slot(traffic->all, next->slot));
    network seen;
    prefer_open_ways(&found, &seen);
    int32_t number = find_spot(&found, distance_if_free);
    if (is_reach_in_doubt(traffic)) {
        return false;
    }
    if (number != NOWHERE) {
        am_grant_spot(traffic, group, found.index, (uint32_t)number, orders);
    } else if (found.loiterer != NOBODY) {
        end_courtesy(traffic, found.loiterer);
        location clear = am_pick_clear_of(traffic, group, found.loiterer);
        orders.receive(orders.context, (traffic_request){REQUEST_MAKE_WAY, found.loiterer, clear});
    }
    return number != NOWHERE;
}

// Nobody gets a shared spot before somebody ahead in the queue. Owners wait only for their own.
static void serve_queue(traffic_state *traffic, spot_group *group, request_receiver orders) {
    size_t kept = 0;
    size_t joined = 0;
    bool held_up = false;
    for (size_t i = 0; i < group->waiters.count; i++) {
        waiter next = group->waiters.items[i];
        const visit *stay = &traffic->visits[index_in_slot(traffic->all, next.slot)];
        if (next.kind == POST_NONE) {
            check_routes(traffic, group, &next);
        }
        if (stay->stage == VISIT_WAITING && (next.is_owner || !held_up)) {
            if (serve(traffic, group, &next, orders)) {
                continue;
            }
            held_up |= !next.is_owner;
        }
        joined += i < group->joined;
        group->waiters.items[kept++] = next;
    }
    group->waiters.count = kept;
    group->joined = joined;
}

bool am_review_spots(traffic_state *traffic, request_receiver orders) {
    spot_book *book = &traffic->book;
    if (!book->asked && !is_due(book->age, REVIEW_INTERVAL)) {
        return true;
    }
    for (size_t i = 0; i < book->groups.count; i++) {
        am_fill_rows(traffic, &book->groups.items[i], orders);
        if (book->groups.items[i].waiters.count > 0) {
            serve_queue(traffic, &book->groups.items[i], orders);
            am_arrange_queue(traffic, &book->groups.items[i], orders);
        }
    }
    if (am_connection_has_failed(&traffic->travel->ties)) {
        return false;
    }
    book->asked = false;
    book->age = 0;
    return true;
}
