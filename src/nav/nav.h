// The map as it is now: what one world lays over its map, which itself never changes. That is its
// places and their costs, the obstacles added in play, the shut doors and the walkways.

#ifndef AMBLE_NAV_NAV_H
#define AMBLE_NAV_NAV_H

#include "map/map.h"
#include "nav/obstacles.h"
#include "nav/walkways.h"
#include "route/area.h"
#include "route/network.h"

// Those after the first have costly places cut out, from some cost upwards, and are there only as
// far as the world has different costs.
enum {
    NETWORK_PLAIN,
    NETWORKS = 5
};

typedef struct cut_body {
    location where;
    float radius;
} cut_body;

typedef struct cut_place {
    uint32_t number;
    float cost;
} cut_place;

typedef ARRAY(cut_body) cut_bodies;

// The fixed agents and costly places as they were when the networks were built.
typedef struct cutouts {
    cut_bodies bodies;
    ARRAY(cut_place) places;
} cutouts;

// What people have seen a door do, in seconds.
typedef struct door_history {
    float shut_for;   // so far, if it is shut
    float last_spell; // for which it was shut before; zero if it never was
} door_history;

// All that a snapshot knows of its map.
typedef struct map_identity {
    uint64_t fingerprint;
    int32_t floor_count, surface_count, door_count;
} map_identity;

struct nav_state {
    heap *memory;
    const amble_map *map; // null in a snapshot, which has no meshes either
    map_identity identity;

    ARRAY(area) places;     // by their numbers, from 1
    ARRAY(uint32_t) costly; // the numbers of such places
    walkway_graph walkways;

    obstacle_list obstacles;
    carving solid; // what holds bodies

    network ways[NETWORKS]; // what routes read
    cutouts cut;
    bool cutouts_changed; // since the networks were built

    ARRAY(bool) shut; // per door
    ARRAY(door_history) histories;
    ARRAY(float) door_waits; // as a network has them; a snapshot has none
    int32_t shut_count;
    bool doors_changed, door_opened; // since the last step
};

static inline vec nav_to_local(const nav_state *nav, amble_point point) {
    return vec_sub(point, nav->map->origin);
}

static inline amble_point nav_from_local(const nav_state *nav, grid_point point) {
    return vec_add(grid_metres(point), nav->map->origin);
}

static inline location nav_snap(const nav_state *nav, amble_location given) {
    return (location){grid_snap(nav_to_local(nav, given.point)), given.floor};
}

static inline double nav_height(const nav_state *nav, location where) {
    return mesh_height(&nav->map->mesh, where);
}

static inline const area *nav_place(const nav_state *nav, uint32_t number) {
    return &nav->places.items[number - 1];
}

// The mesh that every route is first found on.
static inline const navmesh *nav_plain_mesh(const nav_state *nav) {
    return nav->ways[NETWORK_PLAIN].mesh;
}

// A fixed agent has come, gone or changed.
static inline void nav_note_fixed_agent(nav_state *nav) {
    nav->cutouts_changed = true;
}

// Every route has now been told of the doors that have changed.
static inline void nav_settle_doors(nav_state *nav) {
    nav->doors_changed = nav->door_opened = false;
}

// Those that return a bool are false when memory runs out.

bool am_nav_create(nav_state *nav, const amble_map *map);
void am_nav_destroy(nav_state *nav);

// Checks of a caller's input, with a message about `what`. A location is on a floor or a stair that
// the map has. To be located, it must be on free floor too.
amble_status am_check_floor(const nav_state *nav, int floor, amble_error *error);
amble_status am_check_place(const nav_state *nav, amble_place_id place, amble_error *error);
amble_status am_check_location(const nav_state *nav, amble_location given, const char *what,
                               amble_error *error);
amble_status am_locate(const nav_state *nav, amble_location given, const char *what, location *at,
                       amble_error *error);

amble_status am_add_place(nav_state *nav, amble_shapes shapes, amble_place_id *id,
                          amble_error *error);
amble_status am_set_cost(nav_state *nav, amble_place_id place, double cost, amble_error *error);
double am_cost_at(const nav_state *nav, location where);

void am_set_door(nav_state *nav, size_t door, bool shut);
void am_nav_note_step(nav_state *nav, float seconds);
void am_expect_doors(nav_state *nav); // works out their waits from their histories

// Brings the meshes up to date with the obstacles, the costs and these fixed bodies, which it takes
// over. On success no route holds any more; and if the obstacles had changed, `replaced` gets the
// solid mesh as it was, for the caller to destroy.
bool am_nav_rebuild(nav_state *nav, cut_bodies fixed, carving *replaced);

// Builds networks, which are all zeros, with the cutouts of `nav`; or else none.
bool am_build_networks(const nav_state *nav, const navmesh *solid, network ways[NETWORKS]);

#endif
