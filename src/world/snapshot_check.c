// Checks that the fields of a decoded snapshot, each of which is in its range, agree with each
// other and with the map, wherever a step relies on that.

#include "world/snapshot.h"

// What a slot's index is while it is known to be on the list of free ones.
enum {
    LISTED_FREE = NOBODY - 1
};

static const char *link_slots(roster *all) {
    for (size_t i = 0; i < all->slots.count; i++) {
        all->slots.items[i].index = NOBODY;
    }
    for (int32_t i = 0; i < all->count; i++) {
        amble_agent_id *id = &all->agents[i].id;
        slot *own = &all->slots.items[id->slot];
        if (own->index != NOBODY) {
            return "two agents have one id";
        }
        own->index = i;
        id->generation = own->generation;
        all->bodies[i].slot = (int32_t)id->slot;
    }

    for (size_t i = 0; i < all->free_slots.count; i++) {
        slot *spare = &all->slots.items[all->free_slots.items[i]];
        if (spare->index != NOBODY || spare->generation == UINT32_MAX) {
            return "an id is free to be given out that is not";
        }
        spare->index = LISTED_FREE;
    }
    for (size_t i = 0; i < all->free_slots.count; i++) {
        all->slots.items[all->free_slots.items[i]].index = NOBODY;
    }
    return NULL;
}

static bool is_waiting(const visit *stay) {
    return stay->stage != VISIT_NONE && !holds_spot(stay);
}

// Gives a notice to each agent that is in a queue.
static const char *check_queue(const roster *all, const spot_group *group, size_t number) {
    for (size_t i = 0; i < group->waiters.count; i++) {
        const waiter *one = &group->waiters.items[i];
        int32_t index = one->slot < all->slots.count ? all->slots.items[one->slot].index : NOBODY;
        if (index == NOBODY || all->notices[index]++ > 0) {
            return "a queue holds somebody twice, or who is not there";
        }
        const agent *who = &all->agents[index];
        if (!is_waiting(&who->stay) || who->stay.group != number ||
            (one->kind == POST_NONE && has_order(who))) {
            return "a queue holds somebody who is not waiting in it";
        }
    }
    return NULL;
}

static const char *link_spots(amble_world *state) {
    const roster *all = &state->all;
    const char *fault = NULL;
    for (size_t i = 0; !fault && i < state->book.groups.count; i++) {
        fault = check_queue(all, &state->book.groups.items[i], i);
    }

    for (int32_t i = 0; !fault && i < all->count; i++) {
        const visit *stay = &all->agents[i].stay;
        if (is_waiting(stay) && !all->notices[i]) {
            return "an agent waits in a queue that does not hold it";
        }
        if (holds_spot(stay)) {
            spot_group *group = &state->book.groups.items[stay->group];
            if (stay->spot >= group->count || group->spots[stay->spot].holder.generation != 0) {
                return "an agent has a spot that is taken, or is not there";
            }
            group->spots[stay->spot].holder = all->agents[i].id;
            group->held++;
        }
    }
    return fault;
}

static const char *agent_fault(const agent *who, const body *self) {
    const trip *journey = &who->journey;
    int32_t capacity = who->way.capacity;
    if (who->speed == 0 ? self->speed > 0 || who->errand != ERRAND_NONE
                        : who->speed < (float)LEAST_SPEED || self->speed > 4 * who->speed) {
        return "an agent has speeds that disagree";
    }
    if (who->errand == ERRAND_ENTER && !who->place) {
        return "an agent is to enter no place";
    }
    if (is_diverted(journey) && (who->errand != ERRAND_PASS || journey->errand < ERRAND_STOP ||
                                 (journey->errand == ERRAND_ENTER && !journey->place))) {
        return "an agent is diverted from no order";
    }
    if (capacity > 0 && (capacity < 4 || (capacity & (capacity - 1)) != 0)) {
        return "a route has room for an odd number of portals";
    }
    return NULL;
}

static bool may_follow(const obstacle_ring *ring, const obstacle_ring *before) {
    if (ring->role == ROLE_HOLE) {
        return before && before->role != ROLE_CIRCLE && before->is_wanted == ring->is_wanted &&
               before->is_carved == ring->is_carved && before->number == ring->number;
    }
    return !before || before->is_carved || !ring->is_carved;
}

static const char *obstacles_fault(const obstacle_list *list) {
    size_t points = 0;
    for (size_t i = 0; i < list->rings.count; i++) {
        const obstacle_ring *ring = &list->rings.items[i];
        if (!may_follow(ring, i > 0 ? ring - 1 : NULL) ||
            (ring->role == ROLE_CIRCLE ? ring->point_count != 1 : ring->point_count < 3)) {
            return "an obstacle is no shape";
        }
        points += ring->point_count;
    }
    return points == list->points.count ? NULL : "the obstacles have not the points that they need";
}

const char *am_snapshot_link(amble_snapshot *snapshot) {
    amble_world *state = &snapshot->state;
    roster *all = &state->all;
    if (state->profiles.count > 0 && state->profiles.count < all->slots.count) {
        return "some agents have manners, and some have none";
    }
    const char *fault = link_slots(all);
    fault = fault ? fault : link_spots(state);
    for (int32_t i = 0; !fault && i < all->count; i++) {
        fault = agent_fault(&all->agents[i], &all->bodies[i]);
    }
    return fault ? fault : obstacles_fault(&state->obstacles);
}

const char *am_snapshot_floor_fault(const amble_world *state) {
    const navmesh *mesh = &state->map->mesh;
    for (int32_t i = 0; i < state->all.count; i++) {
        if (am_mesh_locate_on(mesh, location_of(&state->all.bodies[i])) == NOWHERE) {
            return "an agent is off the floor";
        }
    }
    for (size_t i = 0; i < state->graph.waypoints.count; i++) {
        if (am_mesh_locate_on(mesh, state->graph.waypoints.items[i].at) == NOWHERE) {
            return "a waypoint is off the floor";
        }
    }
    return NULL;
}

static int32_t edge_count_of(const network *ways) {
    return ways->mesh ? 3 * ways->mesh->triangle_count : 0;
}

// Whether each portal leads out of the triangle that the one before led into.
static bool is_unbroken(const corridor *way, const navmesh *mesh) {
    int32_t triangle = way->triangle;
    if (triangle >= mesh->triangle_count) {
        return false;
    }
    for (int32_t i = way->count - 1; i >= 0; i--) {
        if (edge_triangle(way->edges[i]) != triangle || mesh->twins[way->edges[i]] == NOWHERE) {
            return false;
        }
        triangle = edge_triangle(mesh->twins[way->edges[i]]);
    }
    return true;
}

static bool route_fits(const agent *who, const network *ways, int64_t most_room) {
    bool has_passage = who->turn == TURN_GRANTED || who->turn == TURN_ENTERED;
    return ways->mesh && (!is_on_route(who) ||
                          (who->way.capacity <= most_room && is_unbroken(&who->way, ways->mesh) &&
                           (!has_passage || who->passage_exit < edge_count_of(ways))));
}

static bool marks_fit(const network_marks *marks, int32_t edge_count) {
    bool fit = true;
    for (size_t i = 0; i < marks->jams.count; i++) {
        fit &= marks->jams.items[i].portal < edge_count;
    }
    for (size_t i = 0; i < marks->held.count; i++) {
        fit &= marks->held.items[i].edge < edge_count;
    }
    return fit;
}

const char *am_snapshot_route_fault(const amble_snapshot *snapshot, const amble_world *state) {
    int64_t most_room = 64; // that a corridor could have come to need
    for (int i = 0; i < NETWORKS; i++) {
        if (!marks_fit(&snapshot->marks[i], edge_count_of(&state->ways[i]))) {
            return "a jam or a passage is not on the map";
        }
        most_room += 2 * (int64_t)edge_count_of(&state->ways[i]);
    }
    for (int32_t i = 0; i < state->all.count; i++) {
        const agent *who = &state->all.agents[i];
        if (!route_fits(who, network_of(state, who), most_room)) {
            return "an agent's route is not on the map";
        }
    }
    return NULL;
}
