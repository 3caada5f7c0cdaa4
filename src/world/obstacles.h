// What the world keeps of the obstacles that are added in play.

#ifndef AMBLE_WORLD_OBSTACLES_H
#define AMBLE_WORLD_OBSTACLES_H

#include "amble/obstacle.h"
#include "map/mesh.h"

typedef enum ring_role {
    ROLE_OUTLINE,
    ROLE_HOLE,   // of the last outline before it
    ROLE_CIRCLE, // its one point is the centre
} ring_role;

typedef struct obstacle_ring {
    uint64_t number; // of its obstacle
    double radius;
    int32_t surface;
    uint32_t point_count;
    uint8_t role;
    bool is_wanted; // it has not been removed
    bool is_carved; // it is cut out of the world's solid mesh
} obstacle_ring;

// All zeros is an empty one.
typedef struct obstacle_list {
    ARRAY(obstacle_ring) rings; // by rising number
    ARRAY(vec) points;          // of each ring in turn, in local coordinates
    uint64_t last_number;
    bool changed; // whether any has been added or removed since the last step
} obstacle_list;

// The map's mesh less some obstacles. It can always be built again from the list.
typedef struct carving {
    heap memory;
    const navmesh *mesh; // the map's own if there are none
} carving;

// Cuts out the obstacles that are wanted, or else those that were carved at the last step. False
// when memory runs out.
bool am_carve_obstacles(const amble_world *world, bool as_wanted, carving *carved);

// Makes a carving the world's, and has the changes that led to it take effect. There is room for
// one event per agent.
void am_settle_obstacles(amble_world *world, carving carved);

#endif
