// Explaining a decision: the method is run again for one agent, on the neighbour grid of the last
// step.

#include "world/explain.h"

#include "world/world.h"

static bool has_stepped(const amble_world *world, int32_t index) {
    return world->travel.travellers[index].stepped || world->all.strides[index].elapsed > 0;
}

// Where the last step's neighbour grid has the agent, or NOBODY.
static int32_t place_in_neighbour_grid(const amble_world *world, int32_t index) {
    const neighbour_grid *grid = &world->avoidance.grid;
    for (int32_t place = 0; has_stepped(world, index) && place < grid->count; place++) {
        if (grid->bodies[place].slot == world->all.bodies[index].slot) {
            return place;
        }
    }
    return NOBODY;
}

// The agent that had this slot in the last step; nobody if it has been removed since.
static amble_agent_id holder_of(const amble_world *world, int32_t slot_number) {
    int32_t index = world->all.slots.items[slot_number].index;
    bool is_same = index != NOBODY && has_stepped(world, index);
    return is_same ? world->all.agents[index].id : (amble_agent_id){0};
}

// The agents may have been reordered since the step, so they are found by their slots.
static void complete_neighbour_grid(amble_world *world) {
    neighbour_grid *grid = &world->avoidance.grid;
    for (int32_t place = 0; grid->lacks_states && place < grid->count; place++) {
        int32_t index = index_in_slot(&world->all, (uint32_t)grid->bodies[place].slot);
        if (grid->lefts[place] > 0) {
            grid->method_states[place] =
                index == NOBODY ? (method_state){0} : world->all.method_states.items[index];
        }
    }
    grid->lacks_states = false;
}

// Kernels cannot allocate, so if the factors did not fit it makes room and asks again.
static bool ask_method(amble_world *world, int32_t place, const method *by,
                       explanation *explained) {
    size_t count = (size_t)world->avoidance.grid.count;
    if (!ARRAY_RESERVE(&world->memory, world->nearest, 2 * count) ||
        !ARRAY_RESERVE(&world->memory, world->neighbours, count)) {
        return false;
    }

    *explained = (explanation){.neighbours = world->nearest.items};
    do {
        if (!ARRAY_RESERVE(&world->memory, world->factors, explained->factor_count)) {
            return false;
        }
        explained->factors = world->factors.items;
        explained->factor_room = world->factors.capacity;
        if (!am_mover_explain(am_world_mover(world), place, by, explained)) {
            return false;
        }
    } while (explained->factor_count > explained->factor_room);
    return true;
}

static void list_neighbours(amble_world *world, const explanation *explained) {
    const neighbour_grid *grid = &world->avoidance.grid;
    am_sort(explained->neighbours, explained->neighbours + grid->count,
            (size_t)explained->neighbour_count);

    world->neighbours.count = 0;
    for (int32_t i = 0; i < explained->neighbour_count; i++) {
        amble_agent_id id = holder_of(world, grid->bodies[explained->neighbours[i].item].slot);
        if (id.generation != 0) {
            world->neighbours.items[world->neighbours.count++] = id;
        }
    }
}

static void name_causes(const amble_world *world, const explanation *explained) {
    for (size_t i = 0; i < explained->factor_count; i++) {
        amble_factor *factor = &explained->factors[i];
        if (factor->cause == AMBLE_CAUSE_AGENT) {
            factor->agent = holder_of(world, (int32_t)factor->agent.slot);
        }
    }
}

amble_status am_agent_workings(amble_world *world, amble_agent_id id, const char *method_name,
                               workings *result) {
    int32_t index;
    amble_status status = am_check_agent(world, id, &index);
    if (status != AMBLE_OK) {
        return status;
    }
    if (!result) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "`decision` must not be null");
    }
    const method *by = am_mover_explainer(am_world_mover(world), method_name);
    if (!by) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "'%s' cannot stand in here", method_name);
    }
    int32_t place = place_in_neighbour_grid(world, index);
    if (place == NOBODY) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "the agent has not been through a step");
    }

    explanation explained;
    complete_neighbour_grid(world);
    if (!ask_method(world, place, by, &explained)) {
        return OUT_OF_MEMORY(&world->error);
    }
    list_neighbours(world, &explained);
    name_causes(world, &explained);

    const body *then = &world->avoidance.grid.bodies[place];
    result->answer = vec_widen(explained.answer);
    result->guarded = vec_widen(explained.guarded);
    result->taken = vec_widen(world->all.bodies[index].velocity);
    result->is_driven = then->tier == TIER_DRIVEN || then->tier == TIER_PLANTED;
    result->has_guard = world->avoidance.job.guard;
    result->decision = (amble_decision){
        .position = nav_from_local(&world->nav, then->at),
        .velocity = vec_widen(then->velocity),
        .speed = then->speed,
        .preferred = vec_scale(vec_widen(then->direction), then->pace),
        .chosen = vec_widen(explained.chosen),
        .neighbours = world->neighbours.items,
        .neighbour_count = world->neighbours.count,
        .factors = explained.factors,
        .factor_count = explained.factor_count,
    };
    return AMBLE_OK;
}

amble_status amble_agent_explain(amble_world *world, amble_agent_id id, amble_decision *decision) {
    workings result;
    amble_status status = am_agent_workings(world, id, NULL, decision ? &result : NULL);
    if (status == AMBLE_OK && decision) {
        *decision = result.decision;
    }
    return status;
}

double am_agent_speed_here(const amble_world *world, amble_agent_id id) {
    int32_t index = world ? am_find_agent(&world->all, id) : NOBODY;
    return index == NOBODY ? 0 : world->all.bodies[index].speed;
}
