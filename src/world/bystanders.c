// Walkers who are held up by somebody standing: they stop beside them if they have taken the goal,
// and send them off if they block the way with no room to step aside.

#include "world/world.h"

// All in metres.
static const double GATHERING_GAP = 0.15; // from one who has stopped, at which others stop
static const double LAST_STRETCH = 1.5;   // of a route whose end is taken

// Seconds without moving.
static const float GIVING_UP = 1.5F; // on getting nearer to a goal that is taken
static const float ASKING = 3;       // before a bystander is sent off

static const float EVADING_TIME = 4; // seconds without progress, after which it stays where it is

static const float SIDLING_TIME = 0.3F; // seconds, for each step round a gathering

static const double SMALL_GATHERING = 6; // radii from its middle, within which nobody works round

static int32_t blocker_of(const amble_world *world, int32_t index) {
    return world->all.slots.items[world->all.bodies[index].blocker].index;
}

static bool is_bystander(const agent *who) {
    return who->errand == ERRAND_NONE || who->errand == ERRAND_RETURN || who->refusal != AMBLE_OK ||
           (is_driven(who) && who->wish.x == 0 && who->wish.y == 0);
}

// Those sent to one point stop against each other, without pushing for the middle.
static bool shares_goal(const agent *who, const agent *other, double touching) {
    return who->way.end_surface == other->home.surface &&
           grid_distance(who->way.end[0], other->home.at) < touching;
}

// One who meets a gathering works round its edge to a hollow, which keeps the gathering compact.
// False if it is in one.
static bool works_round(const amble_world *world, agent *who, const body *self,
                        const body *theirs) {
    vec at = grid_metres(self->at);
    vec to_goal = vec_sub(grid_metres(who->way.end[0]), at);
    double touched = am_neighbours_cover(&world->avoidance.grid, at, self->height,
                                         self->radius + GATHERING_GAP / 2, self->slot);
    bool touches_another = touched > 1.01 * PI * theirs->radius * theirs->radius;
    if (!has_order(who) || who->stalled_for > GIVING_UP ||
        vec_length(to_goal) < SMALL_GATHERING * self->radius || touches_another) {
        return false;
    }
    vec tangent = vec_left(vec_unit(vec_sub(grid_metres(theirs->at), at)));
    who->aside = vec_narrow(vec_scale(tangent, vec_dot(tangent, to_goal) < 0 ? -1 : 1));
    who->sidling_for = SIDLING_TIME;
    return true;
}

// One that was sent to a place tries hard to stop inside it.
static bool may_stop_here(const amble_world *world, const agent *who, location at) {
    if (who->errand != ERRAND_STOP || !who->place || who->stalled_for > AMBLE_STALL_TIME / 2) {
        return true;
    }
    return who->stop_is_point || am_area_part_at(&world->places.items[who->place - 1], at) >= 0;
}

bool am_is_near_enough(amble_world *world, int32_t index) {
    agent *who = &world->all.agents[index];
    const body *self = &world->all.bodies[index];
    const agent *other = &world->all.agents[blocker_of(world, index)];
    const body *theirs = &world->all.bodies[blocker_of(world, index)];
    if (who->errand == ERRAND_EVADE && who->stalled_for > EVADING_TIME) {
        return true;
    }
    // One who is only passing a point goes through it, unless whoever is on it cannot move.
    bool would_stop = who->errand != ERRAND_PASS && who->errand != ERRAND_ENTER;
    bool cannot_pass = theirs->speed == 0 && grid_equal(who->way.end[0], who->way.end[1]) &&
                       !is_diverted(&who->journey);
    if (!(would_stop || cannot_pass) || who->stay.stage == VISIT_BOUND || !is_bystander(other)) {
        return false;
    }

    vec at = grid_metres(self->at);
    vec goal = grid_metres(who->way.end[0]);
    double touching = self->radius + theirs->radius;
    bool is_against = who->way.end_surface == theirs->surface &&
                      vec_distance(at, grid_metres(theirs->at)) <= touching + GATHERING_GAP &&
                      vec_distance(goal, grid_metres(theirs->at)) <= vec_distance(goal, at);
    bool is_settled = other->errand != ERRAND_RETURN || !has_order(who);
    bool has_tried = who->still_for > (has_order(who) ? GIVING_UP : AMBLE_STALL_TIME) &&
                     self->remaining < self->radius + LAST_STRETCH;
    return is_against && may_stop_here(world, who, location_of(self)) &&
           (has_tried || (is_settled && shares_goal(who, other, touching))) &&
           am_neighbours_cover(&world->avoidance.grid, goal, self->height,
                               self->radius + GATHERING_GAP, self->slot) > 0 &&
           !works_round(world, who, self, theirs);
}

void am_clear_way(amble_world *world, int32_t index) {
    agent *who = &world->all.agents[index];
    int32_t other_index = blocker_of(world, index);
    agent *other = &world->all.agents[other_index];
    if (who->errand == ERRAND_RETURN || who->still_for < ASKING || has_order(other) ||
        !is_bystander(other) || is_driven(other) || holds_spot(&other->stay) ||
        world->all.bodies[other_index].speed == 0) {
        return;
    }
    who->still_for = 0;
    if (am_pick_refuge(world, other_index, index)) {
        other->errand = ERRAND_EVADE;
        other->given.state = ORDER_NONE;
        other->stalled_for = 0;
        am_corridor_release(&world->corridors, &other->way);
        ask_for_route(world, other);
    }
}
