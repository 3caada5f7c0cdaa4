// Keeping a world's networks up to date with its obstacles, fixed agents and costly places.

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

static bool build_network(const amble_world *world, const navmesh *solid, const shape_list *shapes,
                          network *ways) {
    return am_network_create(ways, world->memory.allocator, solid, world->shut,
                             (amble_shapes){shapes->items, shapes->count});
}

// Each network has the next lower cost cut out too, and the last has all.
bool am_build_networks(const amble_world *world, const navmesh *solid, network ways[NETWORKS]) {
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

static bool rebuild_networks(amble_world *world, const navmesh *solid) {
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
    world->cutouts_changed = false;
    return true;
}

// All that can fail comes before anything is changed.
static bool rebuild_all(amble_world *world) {
    carving carved;
    if (!am_reserve_events(world) || !am_carve_obstacles(world, true, &carved)) {
        return false;
    }
    if (!rebuild_networks(world, carved.mesh)) {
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
    if (world->cutouts_changed && !rebuild_networks(world, world->solid)) {
        return false;
    }
    if (world->doors_changed) {
        am_mind_doors(world);
    }
    return true;
}
