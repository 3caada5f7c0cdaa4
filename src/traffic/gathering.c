// Gathering: those who are sent to one point stop round it, without pushing for the middle.
//
// A walker that is held up against somebody with the same goal has arrived, if there is no room
// nearer to that. Otherwise it works round the edge of the gathering to where there is. One
// that is held up among other walkers far from the gathering, as at a door, just keeps to its
// route.

#include "traffic/standing.h"

// All in radii.
static const double GATHERING_GAP = 0.3; // from one who has stopped, at which others stop
static const double SECTOR_BREADTH = 4;  // of the edge of a gathering, as it is searched
static const double HOLLOW = 1.3;        // by which a hollow must be nearer, to be worth going to
static const double CLOSING_IN = 15;     // from its goal, at which a walker sees who is on it

static const double WALKING_ROUND = 0.05; // what a metre round is worth, against one nearer

// The share of the ground that bodies cover in a loose crowd. A heap at rest covers over half.
static const double CROWDED = 1.0 / 3;

// All in seconds.
static const float SIDLING_TIME = 0.5F; // for each step round
static const float PATIENCE = 3;   // without progress, after which it stops behind other walkers
static const float GIVING_UP = 15; // likewise, for each further radius that it settles for

enum {
    MOST_SECTORS = 12,
    FEW = 3,
};

static bool stays_put(const traffic_state *traffic, int32_t index) {
    const leg *now = &traffic->travel->legs[index];
    return now->state == MOVE_REST || now->refusal != AMBLE_OK ||
           (is_driven(now) && traffic->all->bodies[index].pace == 0);
}

static location goal_of(const traffic_state *traffic, int32_t index) {
    const traveller *who = &traffic->travel->travellers[index];
    const leg *now = &traffic->travel->legs[index];
    return is_driven(now)     ? location_of(&traffic->all->bodies[index])
           : is_on_route(who) ? route_end(who)
                              : now->home;
}

static bool would_touch(location a, location b, double touching) {
    return a.surface == b.surface && location_distance(a, b) < touching;
}

bool am_share_goal(const traffic_state *traffic, int32_t index, int32_t other) {
    double touching = traffic->all->bodies[index].radius + traffic->all->bodies[other].radius;
    return !is_making_way(traffic, other) &&
           would_touch(goal_of(traffic, index), goal_of(traffic, other), touching);
}

// Whether it is on its way back to a place that is its alone.
static bool reclaims(const leg *now) {
    return now->state == MOVE_RETURN && !now->is_gathered;
}

// The nearest to the goal of those who share it and whom the walker is up against; or NOBODY.
static int32_t find_fellow(const traffic_state *traffic, int32_t index, bool heeds_walkers) {
    const traveller *who = &traffic->travel->travellers[index];
    const body *self = &traffic->all->bodies[index];
    grid_point goal = who->way.end[0];
    double gap = GATHERING_GAP + least(who->stalled_for / GIVING_UP, 5) +
                 reclaims(&traffic->travel->legs[index]);
    double reach = (1 + gap) * self->radius;
    bool is_wedged = who->stalled_for > AMBLE_STALL_TIME && self->remaining < 2 * self->radius;
    double nearest = is_wedged || reclaims(&traffic->travel->legs[index])
                         ? INFINITY
                         : grid_distance(goal, self->at);
    int32_t found = NOBODY;
    neighbour_scan scan = neighbours_heeded(traffic->travel->grid, &traffic->all->bodies[index],
                                            grid_metres(self->at), self->height,
                                            2 * reach + traffic->travel->grid->largest_radius);
    for (const body *seen; (seen = next_neighbour(&scan));) {
        int32_t other = index_of_body(traffic, seen);
        const body *there = &traffic->all->bodies[other];
        if (grid_distance(self->at, there->at) <= reach + there->radius && other != index &&
            grid_distance(goal, there->at) < nearest &&
            (heeds_walkers || stays_put(traffic, other)) && am_share_goal(traffic, index, other)) {
            nearest = grid_distance(goal, there->at);
            found = other;
        }
    }
    return found;
}

// Where the edge of the gathering comes nearest to its middle, as an offset from that. Only those
// who are nearer than the walker count, and a wall is as good as a body.
static vec find_hollow(const traffic_state *traffic, const body *self, location goal) {
    vec centre = grid_metres(goal.at);
    vec own = vec_sub(grid_metres(self->at), centre);
    double reach = vec_length(own);
    int count = (int)clamp(2 * PI * reach / (SECTOR_BREADTH * self->radius), 1, MOST_SECTORS);
    vec bearings[MOST_SECTORS];
    double edges[MOST_SECTORS] = {0};
    for (int i = 0; i < count; i++) {
        vec turn = am_direction((double)i / count);
        bearings[i] = vec_unit(vec_add(vec_scale(own, turn.x), vec_scale(vec_left(own), turn.y)));
    }

    neighbour_scan scan =
        neighbours_heeded(traffic->travel->grid, self, centre, self->height, reach);
    for (const body *other; (other = next_neighbour(&scan));) {
        vec offset = vec_sub(grid_metres(other->at), centre);
        double touching = self->radius + other->radius;
        for (int i = 1; other->slot != self->slot && vec_length(offset) < reach && i < count; i++) {
            double aside = vec_cross(bearings[i], offset);
            double half_chord = sqrt(most(touching * touching - aside * aside, 0));
            edges[i] =
                most(edges[i], half_chord > 0 ? vec_dot(bearings[i], offset) + half_chord : 0);
        }
    }

    vec hollow = own;
    double deepest = reach;
    for (int i = 1; i < count; i++) {
        double cost = edges[i] + WALKING_ROUND * vec_distance(own, vec_scale(bearings[i], reach));
        double needed = edges[i] + self->radius;
        if (cost < deepest && am_room_towards(traffic, goal, bearings[i], 2 * needed) > needed) {
            deepest = cost;
            hollow = vec_scale(bearings[i], most(edges[i], self->radius));
        }
    }
    return hollow;
}

// How many bodies besides the agent's come within so many of its radii of the point.
static int count_near(const traffic_state *traffic, int32_t index, location point, double radii) {
    const body *self = &traffic->all->bodies[index];
    double reach = radii * self->radius;
    int count = 0;
    neighbour_scan scan = neighbours_heeded(traffic->travel->grid, &traffic->all->bodies[index],
                                            grid_metres(point.at), nav_height(traffic->nav, point),
                                            reach + traffic->travel->grid->largest_radius);
    for (const body *seen; (seen = next_neighbour(&scan));) {
        count +=
            seen->slot != self->slot && grid_distance(seen->at, point.at) < reach + seen->radius;
    }
    return count;
}

// Whether the walker sees its goal, and bodies crowd the ground that is nearer to that than it is.
// The ground is measured in sectors round the goal, each of which ends at the first wall.
static bool is_crowded_out(const traffic_state *traffic, int32_t index) {
    const traveller *who = &traffic->travel->travellers[index];
    const body *self = &traffic->all->bodies[index];
    if (!who->aim_is_last) {
        return false;
    }
    vec bearings[MOST_SECTORS];
    double depths[MOST_SECTORS];
    double ground = 0; // both areas are over pi
    double covered = 0;
    for (int i = 0; i < MOST_SECTORS; i++) {
        bearings[i] = am_direction((double)i / MOST_SECTORS);
        depths[i] = am_room_towards(traffic, route_end(who), bearings[i], self->remaining);
        ground += depths[i] * depths[i] / MOST_SECTORS;
    }

    vec centre = grid_metres(who->way.end[0]);
    neighbour_scan scan =
        neighbours_heeded(traffic->travel->grid, self, centre, self->height, self->remaining);
    for (const body *seen; (seen = next_neighbour(&scan));) {
        vec offset = vec_sub(grid_metres(seen->at), centre);
        int sector = 0;
        for (int i = 1; i < MOST_SECTORS; i++) {
            sector = vec_dot(bearings[i], offset) > vec_dot(bearings[sector], offset) ? i : sector;
        }
        covered += vec_length(offset) < depths[sector] ? seen->radius * seen->radius : 0;
    }
    return covered >= CROWDED * ground;
}

// One who rests on the very point, as a leader does, is not pushed off it by those who come.
static void spare_the_middle(const traffic_state *traffic, int32_t index) {
    location goal = route_end(&traffic->travel->travellers[index]);
    double radius = traffic->all->bodies[index].radius;
    neighbour_scan scan =
        neighbours_heeded(traffic->travel->grid, &traffic->all->bodies[index], grid_metres(goal.at),
                          nav_height(traffic->nav, goal), 2 * radius);
    for (const body *seen; (seen = next_neighbour(&scan));) {
        if (seen->tier >= TIER_STANDING &&
            grid_distance(seen->at, goal.at) < least(radius, seen->radius)) {
            stand_firm(traffic->travel, index_of_body(traffic, seen), PATIENCE);
        }
    }
}

// One that was sent to a place tries hard to stop inside it.
static bool may_stop_here(const traffic_state *traffic, int32_t index) {
    const leg *now = &traffic->travel->legs[index];
    return now->state != MOVE_STOP || !now->place || now->stop_is_point ||
           traffic->travel->travellers[index].stalled_for > AMBLE_STALL_TIME / 2 ||
           am_area_part_at(nav_place(traffic->nav, now->place),
                           location_of(&traffic->all->bodies[index])) >= 0;
}

// Along the edge of whoever is in its way, towards the side that has fewer.
static void work_round(const traffic_state *traffic, int32_t index, const body *theirs, vec to_goal,
                       vec hollow) {
    vec offset = vec_sub(grid_metres(theirs->at), grid_metres(traffic->all->bodies[index].at));
    vec tangent = vec_left(vec_unit(vec_add(vec_unit(offset), vec_unit(to_goal))));
    const body *self = &traffic->all->bodies[index];
    double leftwards = vec_cross(to_goal, hollow);
    float seconds =
        (float)clamp(2 * self->radius / self->speed, 1.1 * REVIEW_INTERVAL, SIDLING_TIME);
    sidle(traffic->travel, index, vec_narrow(vec_scale(tangent, leftwards < 0 ? -1 : 1)), seconds);
}

// Whether it is bound for a point that others may have too, and is free to walk there.
static bool seeks_point(const traffic_state *traffic, int32_t index) {
    const traveller *who = &traffic->travel->travellers[index];
    return grid_equal(who->way.end[0], who->way.end[1]) && who->restrained == WALKS_FREELY &&
           traffic->travel->legs[index].state != MOVE_ENTER && !holds_spot(&traffic->visits[index]);
}

static bool is_closing_in(const traffic_state *traffic, int32_t index) {
    const leg *now = &traffic->travel->legs[index];
    const body *self = &traffic->all->bodies[index];
    return now->state == MOVE_STOP && !now->place && self->remaining < CLOSING_IN * self->radius;
}

// Long by anybody, or just now by somebody with the same goal. Few share a point that was picked at
// random.
static bool is_held_up(const traffic_state *traffic, int32_t index) {
    const traveller *who = &traffic->travel->travellers[index];
    const body *self = &traffic->all->bodies[index];
    const leg *now = &traffic->travel->legs[index];
    bool has_own_point = now->state == MOVE_STOP && now->place && !now->stop_is_point;
    if (has_own_point && self->remaining > CLOSING_IN / 3 * self->radius) {
        return who->stalled_for > AMBLE_STALL_TIME;
    }
    if (who->stalled_for > SIDLING_TIME || reclaims(&traffic->travel->legs[index])) {
        return true;
    }
    double headway = vec_dot(vec_widen(self->velocity), vec_widen(self->direction));
    int32_t other = who->sidling_for > 0 || headway < self->pace / 2
                        ? am_find_agent(traffic->all, who->blocker)
                        : NOBODY;
    return other != NOBODY && am_share_goal(traffic, index, other);
}

bool am_may_gather(const traffic_state *traffic, int32_t index) {
    return traffic->travel->legs[index].state == MOVE_RETURN || is_closing_in(traffic, index) ||
           is_held_up(traffic, index);
}

// Against this other, who has the same goal and is nearer to it.
static void join_or_go_round(traffic_state *traffic, int32_t index, int32_t other,
                             request_receiver orders) {
    const traveller *who = &traffic->travel->travellers[index];
    const body *self = &traffic->all->bodies[index];
    vec to_goal = vec_sub(grid_metres(who->way.end[0]), grid_metres(self->at));
    vec hollow = find_hollow(traffic, self, route_end(who));
    double gain = (vec_length(to_goal) - vec_length(hollow)) / self->radius;
    bool is_settled = stays_put(traffic, other) || who->stalled_for > PATIENCE;
    bool could_do_better = gain >= HOLLOW + who->stalled_for / GIVING_UP &&
                           who->still_for < GIVING_UP && who->stalled_for < 3 * GIVING_UP;
    if (!is_settled || !may_stop_here(traffic, index) || could_do_better) {
        work_round(traffic, index, &traffic->all->bodies[other], to_goal, hollow);
        return;
    }
    bool is_same = would_touch(route_end(who), goal_of(traffic, other), self->radius);
    request_kind kind = is_same ? REQUEST_GATHER : REQUEST_ARRIVE;
    orders.receive(orders.context, (traffic_request){.kind = kind, .index = index});
}

static void review_walker(traffic_state *traffic, int32_t index, request_receiver orders) {
    const traveller *who = &traffic->travel->travellers[index];
    const leg *now = &traffic->travel->legs[index];
    if (who->defers || now->evades) {
        if (who->stalled_for > (who->defers ? SIDLING_TIME : PATIENCE)) {
            orders.receive(orders.context,
                           (traffic_request){.kind = REQUEST_ARRIVE, .index = index});
        }
        return;
    }
    if (now->state == MOVE_RETURN && now->is_gathered && am_has_own_place(traffic, index)) {
        orders.receive(orders.context, (traffic_request){REQUEST_GO_BACK, index, now->point});
        return;
    }
    if (!seeks_point(traffic, index)) {
        return;
    }
    if (is_closing_in(traffic, index)) {
        spare_the_middle(traffic, index);
    }
    bool heeds_walkers = stops_at_end(now) && who->stalled_for > PATIENCE / 3;
    int32_t other =
        is_held_up(traffic, index) ? find_fellow(traffic, index, heeds_walkers) : NOBODY;

    // One who is only passing a point goes through it, unless whoever is on it cannot move.
    if (other == NOBODY || (!stops_at_end(now) && traffic->all->bodies[other].speed > 0)) {
        return;
    }
    spare_the_middle(traffic, index);
    if (count_near(traffic, index, route_end(who), reclaims(now) ? 1 : 1.5) == 0) {
        return;
    }
    if (reclaims(now)) {
        defer(traffic->travel, index);
    } else if (stays_put(traffic, other) || is_crowded_out(traffic, index)) {
        join_or_go_round(traffic, index, other, orders);
    }
}

bool am_is_off_own_place(const traffic_state *traffic, int32_t index) {
    const leg *now = &traffic->travel->legs[index];
    const body *self = &traffic->all->bodies[index];
    return now->state == MOVE_REST && now->slack > 0 && !is_making_way(traffic, index) &&
           grid_distance(self->at, own_place_of(now).at) >
               (now->is_gathered ? 1.5 * self->radius : at_the_goal(self));
}

// Each of a few keeps the place where it stopped. In a crowd, one place is as good as another.
bool am_has_own_place(const traffic_state *traffic, int32_t index) {
    const leg *now = &traffic->travel->legs[index];
    if (!now->is_gathered) {
        return true;
    }
    int count = 0;
    neighbour_scan scan = neighbours_heeded(
        traffic->travel->grid, &traffic->all->bodies[index], grid_metres(now->home.at),
        nav_height(traffic->nav, now->home), CLOSING_IN * traffic->all->bodies[index].radius);
    for (const body *seen; count <= FEW && (seen = next_neighbour(&scan));) {
        int32_t other = index_of_body(traffic, seen);
        count += other != index && am_share_goal(traffic, index, other);
    }
    return count <= FEW;
}

void am_review_gathering(traffic_state *traffic, int32_t index, request_receiver orders) {
    const traveller *who = &traffic->travel->travellers[index];
    const leg *now = &traffic->travel->legs[index];
    if (is_on_route(who) && !traffic->travel->wants_route[index]) {
        review_walker(traffic, index, orders);
    } else if (am_is_off_own_place(traffic, index) && am_has_own_place(traffic, index) &&
               count_near(traffic, index, own_place_of(now), 1) == 0) {
        orders.receive(orders.context,
                       (traffic_request){REQUEST_GO_BACK, index, own_place_of(now)});
    }
}
