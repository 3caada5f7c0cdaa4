// Shutting and opening doors, and what that means for the routes through them.

#include "base/error.h"
#include "world/world.h"

amble_status amble_door_set_shut(amble_world *world, size_t door, bool shut) {
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    if (door >= (size_t)world->map->mesh.door_count) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "the map has no door %zu", door);
    }
    if (world->shut[door] != shut) {
        world->shut[door] = shut;
        world->shut_count += shut ? 1 : -1;
        world->doors_changed = true;
        world->door_opened |= !shut;
        am_mover_set_barriers(&world->avoidance, world->solid, world->shut);
    }
    return AMBLE_OK;
}

void am_note_doors(amble_world *world, int32_t index) {
    agent *who = &world->all.agents[index];
    const body *self = &world->all.bodies[index];
    const network *ways = network_of(world, who);
    const corridor *way = &who->way;
    who->end_is_barred = world->shut_count > 0 && who->place && who->errand != ERRAND_STOP &&
                         has_order(who) &&
                         am_network_bars(ways, grid_metres(way->end[0]), grid_metres(way->end[1]),
                                         way->end_surface, route_radius(self->radius));
    who->behind_door = who->end_is_barred;
    for (int32_t i = 0; world->shut_count > 0 && i < way->count; i++) {
        who->behind_door |= network_is_shut(ways, way->edges[i]);
    }
}

static bool is_in_shut_door(const network *ways, const corridor *way, const body *self) {
    for (int32_t i = way->count - 1; i >= 0; i--) {
        if (edge_distance(ways->mesh, way->edges[i], grid_metres(self->at)) > self->radius) {
            return false;
        }
        if (network_is_shut(ways, way->edges[i])) {
            return true;
        }
    }
    return false;
}

// A door that shuts affects the routes through it. One that opens may affect any that was found
// while a door was shut.
void am_mind_doors(amble_world *world) {
    for (int32_t i = 0; i < world->all.count; i++) {
        agent *who = &world->all.agents[i];
        const network *ways = network_of(world, who);
        if (!is_on_route(who)) {
            continue;
        }
        am_note_doors(world, i);
        if ((who->behind_door || (world->door_opened && who->minded_doors)) &&
            !is_in_shut_door(ways, &who->way, &world->all.bodies[i])) {
            am_corridor_release(&world->corridors, &who->way);
            ask_for_route(world, who);
        }
    }
    world->doors_changed = false;
    world->door_opened = false;
}
