// Adding spots, and the beginning and end of an agent's visit to them.

#include "base/error.h"
#include "world/world.h"

#include <string.h>

amble_spots_def amble_spots_defaults(void) {
    return (amble_spots_def){.spacing = 0.9, .clearance = 0.6};
}

static amble_status check_queue(amble_world *world, const amble_spots_def *def) {
    if (def->queue_count == 1 || (def->queue_count > 0 && !def->queue)) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "a queue needs two points or more");
    }
    location last = {0};
    for (size_t i = 0; i < def->queue_count; i++) {
        location next;
        amble_location point = {def->queue[i], def->queue_floor};
        amble_status status = am_locate(world, point, "the queue's point", &next);
        if (status != AMBLE_OK) {
            return status;
        }
        if (i > 0 && !am_is_straight_way(&world->map->mesh, last, next)) {
            return FAIL(&world->error, AMBLE_BAD_INPUT,
                        "the queue runs through a wall on its way to (%.10g, %.10g); add a point "
                        "that takes it round",
                        point.point.x, point.point.y);
        }
        last = next;
    }
    return AMBLE_OK;
}

static amble_status check_def(amble_world *world, const amble_spots_def *def) {
    if (!RESERVED_IS_CLEAR(def)) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "the spots' def " RESERVED_FAULT);
    }
    if (!def->spots || def->count == 0 || def->count > AMBLE_MAX_AGENTS) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "a group has from 1 to %d spots",
                    AMBLE_MAX_AGENTS);
    }
    if (!within(def->spacing, 0, AMBLE_MAX_SPOT_SPACING) ||
        !within(def->clearance, 0, AMBLE_MAX_SPOT_SPACING)) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "spacing and clearance must be from 0 to %g m",
                    AMBLE_MAX_SPOT_SPACING);
    }
    for (size_t i = 0; i < def->count; i++) {
        location at;
        amble_status status = am_locate(world, def->spots[i].at, "the spot", &at);
        if (status != AMBLE_OK) {
            return status;
        }
        if (!vec_is_finite(def->spots[i].facing)) {
            return FAIL(&world->error, AMBLE_BAD_INPUT, "a spot's facing is not finite");
        }
        if (!RESERVED_IS_CLEAR(&def->spots[i])) {
            return FAIL(&world->error, AMBLE_BAD_INPUT, "a spot " RESERVED_FAULT);
        }
    }
    return check_queue(world, def);
}

static void fill_group(const amble_world *world, const amble_spots_def *def, spot_group *group) {
    for (size_t i = 0; i < def->count; i++) {
        const amble_spot *given = &def->spots[i];
        group->spots[i] = (spot){
            .at = {grid_snap(world_to_local(world, given->at.point)), given->at.floor},
            .facing = vec_narrow(vec_unit(given->facing)),
            .is_seat = given->seat,
            .is_owned = given->owned,
            .owner = given->owner,
        };
    }
    for (size_t i = 0; i < def->queue_count; i++) {
        group->line[i] = world_to_local(world, def->queue[i]);
    }
}

amble_status amble_spots_add(amble_world *world, const amble_spots_def *def, amble_spots_id *id) {
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    if (!def || !id) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "`def` and `id` must not be null");
    }
    amble_status status = check_def(world, def);
    if (status != AMBLE_OK) {
        return status;
    }

    spot_group group = {
        .spots = HEAP_NEW(&world->memory, spot, def->count),
        .count = (uint32_t)def->count,
        .spacing = def->spacing,
        .clearance = def->clearance,
        .line = HEAP_NEW(&world->memory, vec, def->queue_count),
        .line_count = def->queue_count,
        .line_floor = def->queue_floor,
    };
    if (!group.spots || !group.line || !ARRAY_PUSH(&world->memory, world->book.groups, group)) {
        am_heap_release(&world->memory, group.spots);
        am_heap_release(&world->memory, group.line);
        return OUT_OF_MEMORY(&world->error);
    }
    fill_group(world, def, &group);
    id->number = (uint32_t)world->book.groups.count;
    return AMBLE_OK;
}

// Null if there is none.
static spot_group *find_group(const amble_world *world, amble_spots_id id) {
    bool is_known = id.number > 0 && id.number <= world->book.groups.count;
    return is_known ? &world->book.groups.items[id.number - 1] : NULL;
}

static void leave_queue(spot_group *group, uint32_t slot_number) {
    waiter *waiters = group->waiters.items;
    size_t i = 0;
    while (waiters[i].slot != slot_number) {
        i++;
    }
    group->joined -= i < group->joined;
    group->waiters.count--;
    memmove(&waiters[i], &waiters[i + 1], (group->waiters.count - i) * sizeof *waiters);
}

void am_end_visit(amble_world *world, int32_t index) {
    agent *who = &world->all.agents[index];
    if (who->stay.stage == VISIT_NONE) {
        return;
    }
    spot_group *group = &world->book.groups.items[who->stay.group];
    if (holds_spot(&who->stay)) {
        spot *held = &group->spots[who->stay.spot];
        held->holder = (amble_agent_id){0};
        group->held--;
        am_discs_remove(&world->book.reserved, who->id.slot);
        if (held->is_seat && who->stay.stage == VISIT_THERE) {
            world->all.bodies[index].speed = who->speed;
        }
    } else {
        leave_queue(group, who->id.slot);
    }
    who->stay = (visit){0};
}

// To its neighbours a seated body is a fixed one, but routes do not go round it.
bool am_visit_arrive(amble_world *world, int32_t index) {
    visit *stay = &world->all.agents[index].stay;
    if (stay->stage != VISIT_BOUND) {
        return stay->stage == VISIT_NONE;
    }
    const spot *held = &world->book.groups.items[stay->group].spots[stay->spot];
    stay->stage = VISIT_THERE;
    stay->facing = held->facing;
    if (held->is_seat) {
        world->all.bodies[index].speed = 0;
        world->all.bodies[index].velocity = (float_vec){0, 0};
    }
    return true;
}

static amble_status find_standing(amble_world *world, const spot_group *group, const agent *who,
                                  bool *is_owner) {
    bool any_shared = false;
    *is_owner = false;
    for (uint32_t i = 0; i < group->count; i++) {
        any_shared |= !group->spots[i].is_owned;
        *is_owner |= group->spots[i].is_owned && group->spots[i].owner == who->tag;
    }
    if (!any_shared && !*is_owner) {
        return FAIL(&world->error, AMBLE_BAD_INPUT,
                    "others own all of these spots; give this agent one, or leave one unowned");
    }
    return AMBLE_OK;
}

amble_status amble_agent_use(amble_world *world, amble_agent_id id, amble_spots_id spots) {
    int32_t index;
    amble_status status = am_check_walker(world, id, &index);
    if (status != AMBLE_OK) {
        return status;
    }
    agent *who = &world->all.agents[index];
    spot_group *group = find_group(world, spots);
    if (!group) {
        return FAIL(&world->error, AMBLE_STALE_ID, "this world has no such spots");
    }
    waiter newcomer = {.slot = id.slot};
    if (find_standing(world, group, who, &newcomer.is_owner) != AMBLE_OK) {
        return AMBLE_BAD_INPUT;
    }
    if (!ARRAY_RESERVE(&world->memory, group->waiters, group->waiters.count + 1) ||
        !am_discs_reserve(&world->book.reserved, &world->memory, (size_t)id.slot + 1)) {
        return OUT_OF_MEMORY(&world->error);
    }

    am_end_visit(world, index);
    am_stand(world, index);
    who->given.state = ORDER_NONE;
    group->waiters.items[group->waiters.count++] = newcomer;
    who->stay = (visit){.group = spots.number - 1, .stage = VISIT_WAITING};
    world->book.asked = true;
    return AMBLE_OK;
}

amble_status amble_spots_holder(const amble_world *world, amble_spots_id spots, size_t index,
                                amble_agent_id *holder) {
    if (!world || !holder) {
        return AMBLE_BAD_INPUT;
    }
    const spot_group *group = find_group(world, spots);
    if (!group) {
        return AMBLE_STALE_ID;
    }
    if (index >= group->count) {
        return AMBLE_BAD_INPUT;
    }
    *holder = group->spots[index].holder;
    return AMBLE_OK;
}
