// Adding and removing agents.

#include "base/error.h"
#include "world/world.h"

amble_agent_def amble_agent_defaults(void) {
    // Weidmann's (1993) speeds over the ground: on the level, up stairs and down.
    const double level = 1.34;
    return (amble_agent_def){.leeway = 10,
                             .radius = 0.2,
                             .speed = level,
                             .gait = {INFINITY, INFINITY},
                             .upstairs = 0.61 / level,
                             .downstairs = 0.694 / level};
}

int32_t am_find_agent(const amble_world *world, amble_agent_id id) {
    const roster *all = &world->all;
    bool is_known =
        id.slot < all->slots.count && all->slots.items[id.slot].generation == id.generation;
    return is_known ? all->slots.items[id.slot].index : NOBODY;
}

amble_status am_check_agent(amble_world *world, amble_agent_id id, int32_t *index) {
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    *index = am_find_agent(world, id);
    return *index == NOBODY ? FAIL(&world->error, AMBLE_STALE_ID, NO_SUCH_AGENT) : AMBLE_OK;
}

amble_status am_check_walker(amble_world *world, amble_agent_id id, int32_t *index) {
    amble_status status = am_check_agent(world, id, index);
    if (status == AMBLE_OK && is_fixed(&world->all.agents[*index])) {
        return FAIL(&world->error, AMBLE_BAD_INPUT,
                    "a fixed agent takes no orders, and has no speed");
    }
    return status;
}

amble_status am_check_speed(double speed, amble_error *error) {
    if (!within(speed, 0, AMBLE_MAX_SPEED)) {
        return FAIL(error, AMBLE_BAD_INPUT, "the speed is %g m/s, but must be from 0 to %g", speed,
                    AMBLE_MAX_SPEED);
    }
    return AMBLE_OK;
}

amble_status am_check_priority(int priority, amble_error *error) {
    if (priority < -AMBLE_MAX_PRIORITY || priority > AMBLE_MAX_PRIORITY) {
        return FAIL(error, AMBLE_BAD_INPUT, "the priority is %d, but must be from %d to %d",
                    priority, -AMBLE_MAX_PRIORITY, AMBLE_MAX_PRIORITY);
    }
    return AMBLE_OK;
}

static amble_status check_def(const amble_agent_def *def, amble_error *error) {
    if (!RESERVED_IS_CLEAR(def)) {
        return FAIL(error, AMBLE_BAD_INPUT, "the agent's def " RESERVED_FAULT);
    }
    if (am_check_speed(def->speed, error) != AMBLE_OK ||
        am_check_priority(def->priority, error) != AMBLE_OK) {
        return AMBLE_BAD_INPUT;
    }
    if (!within(def->upstairs, LEAST_STAIR_SHARE, MOST_STAIR_SHARE) ||
        !within(def->downstairs, LEAST_STAIR_SHARE, MOST_STAIR_SHARE)) {
        return FAIL(error, AMBLE_BAD_INPUT,
                    "speeds on stairs must be from %g to %g times that on the level",
                    LEAST_STAIR_SHARE, MOST_STAIR_SHARE);
    }
    return am_profile_parameters_check(def, error);
}

// The old ones are not copied, so the memory is not touched unless the caller asks for poses.
static bool reserve_poses(amble_world *world, size_t count) {
    if (count <= world->poses.capacity) {
        return true;
    }
    amble_pose *poses = NULL;
    if (!HEAP_RESIZE(&world->memory, poses, (size_t)world->all.capacity)) {
        return false;
    }
    am_heap_release(&world->memory, world->poses.items);
    world->poses.items = poses;
    world->poses.capacity = (size_t)world->all.capacity;
    return true;
}

bool am_reserve_roster(amble_world *world, size_t count, size_t slots) {
    heap *memory = &world->memory;
    roster *all = &world->all;
    if (count > (size_t)all->capacity) {
        const method *avoidance = world->avoidance.job.method; // a snapshot's world has none
        bool has_method_states = avoidance && avoidance->has_method_state;
        size_t capacity = count + (size_t)all->count / 4 + 64;
        if (!HEAP_RESIZE(memory, all->agents, capacity) ||
            !HEAP_RESIZE(memory, all->bodies, capacity) ||
            (has_method_states && !HEAP_RESIZE(memory, all->method_states, capacity)) ||
            !HEAP_RESIZE(memory, all->notices, capacity)) {
            return false;
        }
        all->capacity = (int32_t)capacity;
    }
    return ARRAY_RESERVE(memory, all->slots, slots) &&
           ARRAY_RESERVE(memory, all->free_slots, slots) &&
           am_discs_reserve(&world->occupied, memory, slots) &&
           am_discs_reserve(&world->claimed, memory, slots) && reserve_poses(world, count);
}

void am_note_profiles(amble_world *world) {
    world->avoidance.job.profiles = world->profiles.count > 0 ? world->profiles.items : NULL;
}

static bool make_room_for_one(amble_world *world, const amble_agent_def *def) {
    const roster *all = &world->all;
    size_t slots = all->slots.count + (all->free_slots.count == 0);
    if (!am_profiles_reserve(&world->profiles, &world->memory, slots, def)) {
        return false;
    }
    am_note_profiles(world);
    return am_reserve_roster(world, (size_t)all->count + 1, slots);
}

static amble_agent_id take_slot(roster *all, int32_t index) {
    if (all->free_slots.count == 0) {
        all->free_slots.items[all->free_slots.count++] = (uint32_t)all->slots.count;
        all->slots.items[all->slots.count++] = (slot){0};
    }
    uint32_t number = all->free_slots.items[--all->free_slots.count];
    slot *taken = &all->slots.items[number];
    *taken = (slot){taken->generation + 1, index};
    return (amble_agent_id){number, taken->generation};
}

static amble_agent_id enrol(amble_world *world, const amble_agent_def *def, location where) {
    roster *all = &world->all;
    int32_t index = all->count++;
    amble_agent_id id = take_slot(all, index);
    float speed = def->fixed ? 0 : (float)most(am_profile_parameters_speed(def), LEAST_SPEED);

    all->agents[index] = (agent){
        .id = id,
        .tag = def->tag,
        .priority = (int8_t)def->priority,
        .ignores_walkways = def->ignores_walkways,
        .home = where,
        .speed = speed,
        .upstairs = (float)def->upstairs,
        .downstairs = (float)def->downstairs,
        .heading = {1, 0},
    };
    all->bodies[index] = (body){
        .surface = NOWHERE,
        .radius = (float)def->radius,
        .speed = speed,
        .tier = TIER_STANDING,
        .slot = (int32_t)id.slot,
        .blocker = NOBODY,
    };
    if (all->method_states) {
        all->method_states[index] = (method_state){0};
    }
    all->notices[index] = 0;
    am_profiles_put(&world->profiles, id.slot, def);

    am_put_body(world, index, where);
    claim_ground(world, &all->bodies[index], where);
    world->cutouts_changed |= def->fixed;
    return id;
}

amble_status amble_agent_add(amble_world *world, const amble_agent_def *def, amble_agent_id *id) {
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    if (!def) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "`def` must not be null");
    }
    amble_status status = check_def(def, &world->error);
    if (status != AMBLE_OK) {
        return status;
    }
    if (world->all.count == AMBLE_MAX_AGENTS) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "a world holds at most %d agents",
                    AMBLE_MAX_AGENTS);
    }
    if (!make_room_for_one(world, def)) {
        return OUT_OF_MEMORY(&world->error);
    }

    location at;
    room_request wanted = {.where = {def->position, def->floor},
                           .radius = def->radius,
                           .leeway = def->leeway,
                           .bodies = &world->occupied};
    am_update_occupied(world);
    status = am_find_room(world, wanted, &at, &world->error);
    if (status != AMBLE_OK) {
        return status;
    }
    amble_agent_id added = enrol(world, def, at);
    if (id) {
        *id = added;
    }
    return AMBLE_OK;
}

amble_status amble_agent_remove(amble_world *world, amble_agent_id id) {
    int32_t index;
    amble_status status = am_check_agent(world, id, &index);
    if (status != AMBLE_OK) {
        return status;
    }

    roster *all = &world->all;
    world->cutouts_changed |= is_fixed(&all->agents[index]);
    am_end_visit(world, index);
    am_corridor_release(&world->corridors, &all->agents[index].way);
    am_discs_remove(&world->occupied, id.slot);
    am_discs_remove(&world->claimed, id.slot);
    world->revision++;

    int32_t last = --all->count;
    all->agents[index] = all->agents[last];
    all->bodies[index] = all->bodies[last];
    if (all->method_states) {
        all->method_states[index] = all->method_states[last];
    }
    all->notices[index] = all->notices[last];
    all->slots.items[all->agents[index].id.slot].index = index;
    all->slots.items[id.slot].index = NOBODY;

    // A slot that has used up its generations is never given out again.
    if (id.generation < UINT32_MAX) {
        all->free_slots.items[all->free_slots.count++] = id.slot;
    }
    return AMBLE_OK;
}

// Each stage then walks through memory nearly in order. Those who wait for routes keep their turns.
void am_arrange_roster(amble_world *world) {
    const float interval = 5; // seconds
    roster *all = &world->all;
    all->arranged_age += world->seconds;
    bool is_time = all->arranged_age >= interval && world->next_routed == 0;
    bool has_doubled = all->count >= 2 * all->arranged_count;
    if (all->count <= CACHED_CROWD || !(is_time || has_doubled)) {
        return;
    }

    _Static_assert(sizeof(agent) <= MOST_ARRANGED_SIZE, "an agent can be arranged");
    am_neighbours_arrange(&world->avoidance.grid, all->agents, sizeof(agent));
    am_mover_arrange(&world->avoidance);
    for (int32_t i = 0; i < all->count; i++) {
        all->slots.items[all->bodies[i].slot].index = i;
    }
    all->arranged_age = 0;
    all->arranged_count = all->count;
}
