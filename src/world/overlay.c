// What a world lays over its map: obstacles, fixed agents, costly places and shut doors.

#include "base/error.h"
#include "world/world.h"

typedef ARRAY(amble_shape) shape_list;

static bool list_fixed_agents(const amble_world *world, heap *scratch, shape_list *shapes) {
    for (size_t i = 0; i < world->cut.bodies.count; i++) {
        cut_body fixed = world->cut.bodies.items[i];
        vec centre = grid_metres(fixed.where.at);
        amble_shape circle = amble_circle(centre.x, centre.y, fixed.radius);
        circle.floor = fixed.where.surface;
        if (!ARRAY_PUSH(scratch, *shapes, circle)) {
            return false;
        }
    }
    return true;
}

// The highest cost of any place that is below `ceiling`; 1 if there is none.
static float cost_below(const amble_world *world, float ceiling) {
    float highest = 1;
    for (size_t i = 0; i < world->cut.places.count; i++) {
        float cost = world->cut.places.items[i].cost;
        highest = cost < ceiling && cost > highest ? cost : highest;
    }
    return highest;
}

// Those with costs from `low` up to but not including `high`.
static bool list_costly_places(const amble_world *world, float low, float high, heap *scratch,
                               shape_list *shapes) {
    for (size_t i = 0; i < world->cut.places.count; i++) {
        cut_place costly = world->cut.places.items[i];
        const area *place = &world->places.items[costly.number - 1];
        for (int32_t k = 0; costly.cost >= low && costly.cost < high && k < place->part_count;
             k++) {
            if (!part_is_point(&place->parts[k]) &&
                !ARRAY_PUSH(scratch, *shapes, place->parts[k].shape)) {
                return false;
            }
        }
    }
    return true;
}

static bool build_network(const amble_world *world, const mesh *solid, const shape_list *shapes,
                          network *ways) {
    return am_network_create(ways, world->memory.allocator, solid, world->shut,
                             (amble_shapes){shapes->items, shapes->count});
}

// Each network has the next lower cost cut out too, and the last has all.
bool am_build_networks(const amble_world *world, const mesh *solid, network ways[NETWORKS]) {
    heap scratch = am_heap_create(world->memory.allocator);
    shape_list shapes = {0};
    bool built = list_fixed_agents(world, &scratch, &shapes) &&
                 build_network(world, solid, &shapes, &ways[NETWORK_PLAIN]);
    float high = INFINITY;
    for (int i = 1; built && i < NETWORKS && cost_below(world, high) > 1; i++) {
        float low = i == NETWORKS - 1 ? 1 : cost_below(world, high);
        built = list_costly_places(world, low, high, &scratch, &shapes) &&
                build_network(world, solid, &shapes, &ways[i]);
        high = low;
    }
    am_heap_destroy(&scratch);
    for (int i = 0; !built && i < NETWORKS; i++) {
        am_network_destroy(&ways[i]);
    }
    return built;
}

static bool note_cutouts(amble_world *world) {
    cutouts *cut = &world->cut;
    for (int32_t i = 0; i < world->all.count; i++) {
        const body *self = &world->all.bodies[i];
        if (is_fixed(&world->all.agents[i]) &&
            !ARRAY_PUSH(&world->memory, cut->bodies, (cut_body){location_of(self), self->radius})) {
            return false;
        }
    }
    for (size_t i = 0; i < world->costly.count; i++) {
        uint32_t number = world->costly.items[i];
        cut_place costly = {number, world->places.items[number - 1].cost};
        if (!ARRAY_PUSH(&world->memory, cut->places, costly)) {
            return false;
        }
    }
    return true;
}

void am_drop_routes(amble_world *world) {
    for (int32_t i = 0; i < world->all.count; i++) {
        agent *who = &world->all.agents[i];
        am_corridor_release(&world->corridors, &who->way);
        who->network = NETWORK_PLAIN;
        who->wants_route = who->errand != ERRAND_NONE && !is_driven(who);
    }
    world->routes_wanted = true;
}

static bool rebuild_networks(amble_world *world, const mesh *solid) {
    network ways[NETWORKS] = {0};
    cutouts before = world->cut;
    world->cut = (cutouts){0};
    bool built = note_cutouts(world) && am_build_networks(world, solid, ways);
    const cutouts *unwanted = built ? &before : &world->cut;
    am_heap_release(&world->memory, unwanted->bodies.items);
    am_heap_release(&world->memory, unwanted->places.items);
    if (!built) {
        world->cut = before;
        return false;
    }

    for (int i = 0; i < NETWORKS; i++) {
        am_network_destroy(&world->ways[i]);
        world->ways[i] = ways[i];
    }
    am_drop_routes(world);
    world->obstacles_changed = false;
    return true;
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
        if (edge_distance(ways->floor, way->edges[i], grid_metres(self->at)) > self->radius) {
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
static void mind_doors(amble_world *world) {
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
            who->wants_route = true;
            world->routes_wanted = true;
        }
    }
    world->doors_changed = false;
    world->door_opened = false;
}

// All that can fail comes before anything is changed.
static bool rebuild_all(amble_world *world) {
    carving carved;
    if (!am_reserve_events(world) || !am_carve_obstacles(world, true, &carved)) {
        return false;
    }
    if (!rebuild_networks(world, carved.floor)) {
        am_heap_destroy(&carved.memory);
        return false;
    }
    am_settle_obstacles(world, carved);
    return true;
}

bool am_update_networks(amble_world *world) {
    if (world->obstacles.changed && !rebuild_all(world)) {
        return false;
    }
    if (world->obstacles_changed && !rebuild_networks(world, world->solid)) {
        return false;
    }
    if (world->doors_changed) {
        mind_doors(world);
    }
    return true;
}

amble_status amble_door_set_shut(amble_world *world, size_t door, bool shut) {
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    if (door >= (size_t)world->map->floor.door_count) {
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

amble_status amble_place_set_cost(amble_world *world, amble_place_id place, double cost) {
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    if (am_check_place(world, place) != AMBLE_OK) {
        return AMBLE_STALE_ID;
    }
    if (!within(cost, 1, AMBLE_MAX_COST)) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "the cost is %g, but must be from 1 to %g",
                    cost, AMBLE_MAX_COST);
    }
    if (!ARRAY_RESERVE(&world->memory, world->costly, world->costly.count + 1)) {
        return OUT_OF_MEMORY(&world->error);
    }

    area *changed = &world->places.items[place.number - 1];
    world->obstacles_changed |= changed->cost != (float)cost;
    changed->cost = (float)cost;

    size_t kept = 0;
    for (size_t i = 0; i < world->costly.count; i++) {
        world->costly.items[kept] = world->costly.items[i];
        kept += world->costly.items[i] != place.number;
    }
    world->costly.items[kept] = place.number;
    world->costly.count = kept + (changed->cost > 1);
    return AMBLE_OK;
}
