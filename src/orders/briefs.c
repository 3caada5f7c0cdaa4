// Keeping to the terms of orders: ranges and leaders.

#include "orders/briefs.h"

#include "orders/settling.h"
#include "orders/state_machine.h"

// A follower's target is moved when its leader is this share of their distance from it; or so many
// radii, which is little enough for its route to be mended.
static const double LAGGING = 0.03;
static const double MOST_LAG = 7;

// All in radii.
static const double ELBOW_ROOM = 0.5; // that counts as touching
static const double RESTLESS = 2;     // that a leader must move, for one who has stopped to go on
static const double LOSING = 4;       // that it must draw away, for catching it to be news again

static const double WALKING_ON = 0.15; // of a follower's speed, at which its leader does

bool am_reserve_brief(orders_state *orders, int32_t index) {
    int32_t own = orders->all->bodies[index].slot;
    return SLOT_COVER(orders->all->memory, orders->travel->bearings, own) &&
           SLOT_COVER(orders->all->memory, orders->briefs, own);
}

void am_set_brief(orders_state *orders, int32_t index, brief terms) {
    brief *own = brief_of(orders, index);
    if (!own) {
        return;
    }
    if (own->within == terms.within && own->seeks_nearest == terms.seeks_nearest &&
        own->facing.x == terms.facing.x && own->facing.y == terms.facing.y &&
        own->leader.slot == terms.leader.slot &&
        own->leader.generation == terms.leader.generation && own->group == terms.group) {
        own->resumes = RESUMES_NOTHING;
        return;
    }
    if (orders->traffic->visits[index].stage == VISIT_NONE) {
        turn_to_face(orders->travel, index, (float_vec){0, 0});
    }
    *own = terms;
    orders->records[index].given.state = GIVEN_NONE;
    bearing *asked = bearing_of(orders->travel, index);
    asked->short_by = asked->top_pace = asked->veer = 0;
    asked->tags_along = false;
}

static const body *leader_of(const orders_state *orders, const brief *own) {
    int32_t leader = am_find_agent(orders->all, own->leader);
    return leader == NOBODY ? NULL : &orders->all->bodies[leader];
}

// From the agent's centre to its target's, at which it has arrived.
static double range_of(const orders_state *orders, int32_t index) {
    const brief *own = brief_of(orders, index);
    const body *leader = leader_of(orders, own);
    double radius = orders->all->bodies[index].radius;
    return leader ? most(own->within, ELBOW_ROOM * radius) + radius + leader->radius : own->within;
}

static double distance_to_target(const orders_state *orders, int32_t index, location from) {
    const body *leader = leader_of(orders, brief_of(orders, index));
    return am_distance_apart(orders->nav, from,
                             leader ? location_of(leader) : orders->records[index].given.point);
}

void am_update_range(orders_state *orders, int32_t index) {
    const traveller *who = &orders->travel->travellers[index];
    if (brief_of(orders, index) && is_on_route(who) && !orders->legs[index].diverted) {
        double range = range_of(orders, index);
        range -= range == 0 || orders->records[index].given.place
                     ? 0
                     : distance_to_target(orders, index, route_end(who));
        bearing_of(orders->travel, index)->short_by = (float)most(range, 0);
    }
}

amble_event_kind am_kind_of_arrival(const orders_state *orders, int32_t index) {
    const brief *own = brief_of(orders, index);
    const body *self = &orders->all->bodies[index];
    if (!own || own->is_cut_off || orders->records[index].given.place ||
        range_of(orders, index) == 0) {
        return own && own->falls_short ? AMBLE_EVENT_STOPPED_SHORT : AMBLE_EVENT_ARRIVED;
    }
    double range =
        most(range_of(orders, index), own->falls_short ? 0 : self->radius + AMBLE_POINT_LEEWAY);
    return distance_to_target(orders, index, location_of(self)) <= range + ELBOW_ROOM * self->radius
               ? AMBLE_EVENT_ARRIVED
               : AMBLE_EVENT_STOPPED_SHORT;
}

bool am_report_arrival(orders_state *orders, int32_t index, bool is_in_range) {
    brief *own = brief_of(orders, index);
    amble_event_kind kind = am_kind_of_arrival(orders, index);
    const body *leader = own ? leader_of(orders, own) : NULL;
    if (!leader || (own->told != kind + 1 && own->told != AMBLE_EVENT_ARRIVED + 1)) {
        am_raise(orders->all, index, kind);
    }
    if (!leader) {
        if (own && (own->facing.x != 0 || own->facing.y != 0)) {
            turn_to_face(orders->travel, index, own->facing);
        }
        return true;
    }
    const body *self = &orders->all->bodies[index];
    if (own->told != AMBLE_EVENT_ARRIVED + 1) {
        own->told = (uint8_t)(kind + 1);
        own->told_gap = (float)distance_to_target(orders, index, location_of(self));
    }
    return !is_in_range || orders->travel->travellers[index].goal_speed < WALKING_ON * self->speed;
}

// Routes go round one who is fixed, so that is made for at its nearest side.
static location point_of_leader(const body *leader, const body *self) {
    vec at = grid_metres(leader->at);
    vec nearer = vec_unit(vec_sub(grid_metres(self->at), at));
    return (location){grid_snap(vec_along(at, nearer, leader->speed == 0 ? leader->radius : 0)),
                      leader->surface};
}

static bool must_go_after(const orders_state *orders, int32_t index, const body *leader,
                          double distance) {
    const given_order *given = &orders->records[index].given;
    const leg *now = &orders->legs[index];
    double radius = orders->all->bodies[index].radius;
    double moved = distance_to_target(orders, index, given->point);
    if (leader->speed == 0) {
        if (has_order(now) && !now->evades && moved < leader->radius / 2) {
            return true;
        }
        moved -= leader->radius;
    }
    if (has_order(now)) {
        bool is_thwarted = now->refusal != AMBLE_OK || brief_of(orders, index)->falls_short;
        return !now->evades && moved > (is_thwarted ? MOST_LAG * radius
                                                    : least(LAGGING * distance, MOST_LAG * radius));
    }
    return (brief_of(orders, index)->is_cut_off ||
            distance > range_of(orders, index) + ELBOW_ROOM * radius) &&
           !is_making_way(orders->traffic, index) &&
           (given->state == GIVEN_NONE || moved > RESTLESS * least(radius, leader->radius));
}

static void follow(orders_state *orders, int32_t index, brief *own) {
    const body *self = &orders->all->bodies[index];
    const body *leader = leader_of(orders, own);
    if (!leader) {
        am_order_stop(orders, index);
        am_raise(orders->all, index, AMBLE_EVENT_STOPPED_SHORT);
        return;
    }
    if (is_held(&orders->all->agents[index]) || orders->all->strides[index].is_aloft) {
        return;
    }
    double distance = distance_to_target(orders, index, location_of(self));
    own->told = distance > own->told_gap + LOSING * self->radius ? 0 : own->told;
    if (must_go_after(orders, index, leader, distance)) {
        orders->records[index].given.state =
            has_order(&orders->legs[index]) ? GIVEN_ONCE : GIVEN_NONE;
        am_pursue(orders, index,
                  (given_order){.point = point_of_leader(leader, self), .state = GIVEN_ONCE});
    }
    if (is_walking(orders->travel, index)) {
        vec towards = vec_unit(vec_sub(grid_metres(leader->at), grid_metres(self->at)));
        note_goal_speed(orders->travel, index,
                        own->falls_short ? 0 : vec_dot(vec_widen(leader->velocity), towards));
        am_update_range(orders, index);
    }
}

bool am_review_briefs(orders_state *orders) {
    orders->settled.is_current = orders->settled.reach.map.has_failed = false;
    if (orders->briefs.count == 0) {
        return true;
    }
    if (!am_reserve_events(orders->all) || !am_review_groups(orders)) {
        return false;
    }
    for (int32_t i = 0; i < orders->all->count; i++) {
        brief *own = brief_of(orders, i);
        if (own && own->looks_in > 0 && !am_look_for_opening(orders, i)) {
            return false;
        }
        if (own && own->leader.generation != 0) {
            follow(orders, i, own);
        }
    }
    return true;
}
