// Keeping a world's networks up to date with its obstacles, fixed agents and costly places.

#include "nav/nav.h"

typedef ARRAY(amble_shape) shape_list;

static bool list_fixed_agents(const nav_state *nav, heap *scratch, shape_list *shapes) {
    for (size_t i = 0; i < nav->cut.bodies.count; i++) {
        cut_body fixed = nav->cut.bodies.items[i];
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
static float cost_below(const nav_state *nav, float ceiling) {
    float highest = 1;
    for (size_t i = 0; i < nav->cut.places.count; i++) {
        float cost = nav->cut.places.items[i].cost;
        highest = cost < ceiling && cost > highest ? cost : highest;
    }
    return highest;
}

// Those with costs from `low` up to but not including `high`.
static bool list_costly_places(const nav_state *nav, float low, float high, heap *scratch,
                               shape_list *shapes) {
    for (size_t i = 0; i < nav->cut.places.count; i++) {
        cut_place costly = nav->cut.places.items[i];
        const area *place = nav_place(nav, costly.number);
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

static bool build_network(const nav_state *nav, const navmesh *solid, const shape_list *shapes,
                          network *ways) {
    bool built = am_network_create(ways, nav->memory->allocator, solid, nav->shut.items,
                                   (amble_shapes){shapes->items, shapes->count});
    ways->door_waits = nav->door_waits.items;
    return built;
}

// Each network has the next lower cost cut out too, and the last has all.
bool am_build_networks(const nav_state *nav, const navmesh *solid, network ways[NETWORKS]) {
    heap scratch = am_heap_create(nav->memory->allocator);
    shape_list shapes = {0};
    bool built = list_fixed_agents(nav, &scratch, &shapes) &&
                 build_network(nav, solid, &shapes, &ways[NETWORK_PLAIN]);
    float high = INFINITY;
    for (int i = 1; built && i < NETWORKS && cost_below(nav, high) > 1; i++) {
        float low = i == NETWORKS - 1 ? 1 : cost_below(nav, high);
        built = list_costly_places(nav, low, high, &scratch, &shapes) &&
                build_network(nav, solid, &shapes, &ways[i]);
        high = low;
    }
    am_heap_destroy(&scratch);
    for (int i = 0; !built && i < NETWORKS; i++) {
        am_network_destroy(&ways[i]);
    }
    return built;
}

static bool note_costly_places(nav_state *nav) {
    for (size_t i = 0; i < nav->costly.count; i++) {
        uint32_t number = nav->costly.items[i];
        if (!ARRAY_PUSH(nav->memory, nav->cut.places,
                        (cut_place){number, nav_place(nav, number)->cost})) {
            return false;
        }
    }
    return true;
}

// All that can fail comes before anything is changed.
bool am_nav_rebuild(nav_state *nav, cut_bodies fixed, carving *replaced) {
    network ways[NETWORKS] = {0};
    carving solid = {.mesh = nav->solid.mesh};
    cutouts before = nav->cut;
    nav->cut = (cutouts){.bodies = fixed};
    bool built = (!nav->obstacles.changed || am_carve_obstacles(nav, true, &solid)) &&
                 note_costly_places(nav) && am_build_networks(nav, solid.mesh, ways);
    const cutouts *unwanted = built ? &before : &nav->cut;
    am_heap_release(nav->memory, unwanted->bodies.items);
    am_heap_release(nav->memory, unwanted->places.items);
    if (!built) {
        am_heap_destroy(&solid.memory);
        nav->cut = before;
        return false;
    }

    for (int i = 0; i < NETWORKS; i++) {
        am_network_destroy(&nav->ways[i]);
        nav->ways[i] = ways[i];
    }
    nav->cutouts_changed = false;
    if (nav->obstacles.changed) {
        *replaced = nav->solid;
        nav->solid = solid;
        am_settle_obstacles(&nav->obstacles);
    }
    return true;
}
