// Walkers who are held up by somebody standing: they stop beside them if they have taken the goal,
// and send them off if they block the way with no room to step aside.

#include "traffic/standing.h"

// All in metres.
static const double GATHERING_GAP = 0.15; // from one who has stopped, at which others stop
static const double LAST_STRETCH = 1.5;   // of a route whose end is taken

// Seconds without moving.
static const float GIVING_UP = 1.5F; // on getting nearer to a goal that is taken
static const float ASKING = 3;       // before a bystander is sent off

static const float EVADING_TIME = 4; // seconds without progress, after which it stays where it is

static const float SIDLING_TIME = 0.3F; // seconds, for each step round a gathering

static const double SMALL_GATHERING = 6; // radii from its middle, within which nobody works round

static int32_t blocker_of(const traffic_state *traffic, int32_t index) {
    return index_in_slot(traffic->all, (uint32_t)traffic->all->bodies[index].blocker);
}

static bool is_bystander(const leg *now) {
    return now->state == MOVE_REST || now->state == MOVE_RETURN || now->refusal != AMBLE_OK ||
           (is_driven(now) && now->wish.x == 0 && now->wish.y == 0);
}

// Those sent to one point stop against each other, without pushing for the middle.
static bool shares_goal(const traveller *who, const leg *other, const body *theirs,
                        double touching) {
    location home = is_driven(other) ? location_of(theirs) : other->home;
    return who->way.end_surface == home.surface &&
           grid_distance(who->way.end[0], home.at) < touching;
}

// One who meets a gathering works round its edge to a hollow, which keeps the gathering compact.
// False if it is in one.
static bool works_round(const traffic_state *traffic, int32_t index, const body *theirs) {
    const traveller *who = &traffic->travel->travellers[index];
    const leg *now = &traffic->travel->legs[index];
    const body *self = &traffic->all->bodies[index];
    vec at = grid_metres(self->at);
    vec to_goal = vec_sub(grid_metres(who->way.end[0]), at);
    double touched = am_neighbours_cover(traffic->grid, at, self->height,
                                         self->radius + GATHERING_GAP / 2, self->slot);
    bool touches_another = touched > 1.01 * PI * theirs->radius * theirs->radius;
    if (!has_order(now) || who->stalled_for > GIVING_UP ||
        vec_length(to_goal) < SMALL_GATHERING * self->radius || touches_another) {
        return false;
    }
    vec tangent = vec_left(vec_unit(vec_sub(grid_metres(theirs->at), at)));
    sidle(traffic->travel, index,
          vec_narrow(vec_scale(tangent, vec_dot(tangent, to_goal) < 0 ? -1 : 1)), SIDLING_TIME);
    return true;
}

// One that was sent to a place tries hard to stop inside it.
static bool may_stop_here(const traffic_state *traffic, const traveller *who, const leg *now,
                          location at) {
    if (now->state != MOVE_STOP || !now->place || who->stalled_for > AMBLE_STALL_TIME / 2) {
        return true;
    }
    return now->stop_is_point || am_area_part_at(nav_place(traffic->nav, now->place), at) >= 0;
}

bool am_is_near_enough(traffic_state *traffic, int32_t index) {
    const traveller *who = &traffic->travel->travellers[index];
    const leg *now = &traffic->travel->legs[index];
    const body *self = &traffic->all->bodies[index];
    const leg *other = &traffic->travel->legs[blocker_of(traffic, index)];
    const body *theirs = &traffic->all->bodies[blocker_of(traffic, index)];
    if (now->state == MOVE_EVADE && who->stalled_for > EVADING_TIME) {
        return true;
    }
    // One who is only passing a point goes through it, unless whoever is on it cannot move.
    bool cannot_pass =
        theirs->speed == 0 && grid_equal(who->way.end[0], who->way.end[1]) && !now->diverted;
    if (!(stops_at_end(now) || cannot_pass) || traffic->visits[index].stage == VISIT_BOUND ||
        !is_bystander(other)) {
        return false;
    }

    vec at = grid_metres(self->at);
    vec goal = grid_metres(who->way.end[0]);
    double touching = self->radius + theirs->radius;
    bool is_against = who->way.end_surface == theirs->surface &&
                      vec_distance(at, grid_metres(theirs->at)) <= touching + GATHERING_GAP &&
                      vec_distance(goal, grid_metres(theirs->at)) <= vec_distance(goal, at);
    bool is_settled = other->state != MOVE_RETURN || !has_order(now);
    bool has_tried = who->still_for > (has_order(now) ? GIVING_UP : AMBLE_STALL_TIME) &&
                     self->remaining < self->radius + LAST_STRETCH;
    return is_against && may_stop_here(traffic, who, now, location_of(self)) &&
           (has_tried || (is_settled && shares_goal(who, other, theirs, touching))) &&
           am_neighbours_cover(traffic->grid, goal, self->height, self->radius + GATHERING_GAP,
                               self->slot) > 0 &&
           !works_round(traffic, index, theirs);
}

traffic_request am_clear_way(traffic_state *traffic, int32_t index) {
    traveller *who = &traffic->travel->travellers[index];
    traffic_request asked = {.index = blocker_of(traffic, index)};
    const leg *other = &traffic->travel->legs[asked.index];
    if (traffic->travel->legs[index].state == MOVE_RETURN || who->still_for < ASKING ||
        has_order(other) || !is_bystander(other) || is_driven(other) ||
        holds_spot(&traffic->visits[asked.index]) || traffic->all->bodies[asked.index].speed == 0) {
        return asked;
    }
    who->still_for = 0;
    if (am_pick_refuge(traffic, asked.index, index, &asked.point)) {
        asked.kind = REQUEST_MAKE_WAY;
    }
    return asked;
}
