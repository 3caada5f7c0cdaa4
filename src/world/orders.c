// Places, and telling agents where to go.

#include "base/error.h"
#include "world/world.h"

amble_status amble_place_add(amble_world *world, amble_shapes shapes, amble_place_id *id) {
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    if (!id || shapes.count == 0) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "a place needs a shape, and `id` to fill in");
    }
    amble_status status = am_shapes_check(shapes, "place", &world->error);
    for (size_t i = 0; status == AMBLE_OK && i < shapes.count; i++) {
        status = am_check_floor(world, shapes.items[i].floor);
    }
    if (status != AMBLE_OK) {
        return status;
    }

    area created;
    if (!ARRAY_RESERVE(&world->memory, world->places, world->places.count + 1) ||
        !am_area_create(&world->memory, shapes, world->map->origin, &created)) {
        return OUT_OF_MEMORY(&world->error);
    }
    if (!am_area_is_within(&created, AMBLE_PLACE_REACH)) {
        am_heap_release(&world->memory, created.parts);
        return FAIL(&world->error, AMBLE_BAD_INPUT,
                    "the place reaches more than %g m from the middle of the map",
                    AMBLE_PLACE_REACH);
    }
    world->places.items[world->places.count++] = created;
    id->number = (uint32_t)world->places.count;
    return AMBLE_OK;
}

amble_status am_check_place(amble_world *world, amble_place_id place) {
    if (place.number == 0 || place.number > world->places.count) {
        return FAIL(&world->error, AMBLE_STALE_ID, "this world has no such place");
    }
    return AMBLE_OK;
}

static amble_status check_order(amble_world *world, const amble_order *order) {
    if (!order) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "`order` must not be null");
    }
    if (!RESERVED_IS_CLEAR(order)) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "the order " RESERVED_FAULT);
    }
    amble_location point = {order->point, order->floor};
    return order->place.number ? am_check_place(world, order->place)
                               : am_check_location(world, point, "the target", &world->error);
}

void am_give_order(amble_world *world, int32_t index, errand kind, uint32_t place, location point) {
    agent *who = &world->all.agents[index];
    am_corridor_release(&world->corridors, &who->way);
    am_discs_remove(&world->claimed, who->id.slot);
    who->orders++;
    who->given.state = ORDER_NONE;
    who->redraws = 0;
    who->errand = (uint8_t)kind;
    who->place = place;
    who->point = point;
    who->journey = (trip){0};
    who->refusal = AMBLE_OK;
    who->stalled_for = 0;
    who->blocker = (amble_agent_id){0};
    ask_for_route(world, who);
}

amble_status amble_agent_send(amble_world *world, amble_agent_id id, const amble_order *order) {
    int32_t index;
    amble_status status = am_check_walker(world, id, &index);
    if (status != AMBLE_OK || (status = check_order(world, order)) != AMBLE_OK) {
        return status;
    }

    given_order given = {.place = order->place.number, .state = ORDER_GIVEN, .pass = order->pass};
    if (!given.place) {
        given.point = world_snap(world, (amble_location){order->point, order->floor});
    }
    if (!am_amend_order(world, index, given)) {
        errand stopping = given.place ? ERRAND_ENTER : ERRAND_STOP;
        am_end_visit(world, index);
        am_give_order(world, index, given.pass ? ERRAND_PASS : stopping, given.place, given.point);
        world->all.agents[index].given = given;
    }
    return AMBLE_OK;
}

// One that is only making way for others, or coming back from that, carries on.
amble_status amble_agent_stop(amble_world *world, amble_agent_id id) {
    int32_t index;
    amble_status status = am_check_agent(world, id, &index);
    if (status != AMBLE_OK) {
        return status;
    }
    agent *who = &world->all.agents[index];
    if (has_order(who) || is_driven(who) || who->stay.stage != VISIT_NONE) {
        am_end_visit(world, index);
        am_stand(world, index);
    }
    who->given.state = ORDER_NONE;
    return AMBLE_OK;
}

amble_status amble_agent_go(amble_world *world, amble_agent_id id, amble_point point) {
    int32_t index;
    amble_status status = am_check_agent(world, id, &index);
    if (status != AMBLE_OK) {
        return status;
    }
    int floor = world->all.agents[index].floor;
    return amble_agent_send(world, id, &(amble_order){.point = point, .floor = floor});
}
