// Obstacles that come and go during a run: a crate, a parked car, a wall that is blown up.
//
// They hold bodies, turn routes and block sight as the map's own walls do. Adding or removing one
// takes effect at the start of the next step, which may be of no length. That step cuts the floor
// round it into triangles again, with any obstacles that share those, and finds the routes through
// there anew. Only a world's first two changes take time for the whole map, which they copy:
// docs/guides/embedding.md has figures. For what opens and shuts often, a door is cheaper.
//
// An agent that a new obstacle covers or touches is put at the nearest free point within
// AMBLE_MAX_DISPLACEMENT, on its own side of the other walls if possible, and that step has an
// AMBLE_EVENT_DISPLACED. It keeps its order, but not a spot that it was on. If there is no such
// point, it is removed, with an AMBLE_EVENT_CRUSHED. Fixed agents stay where they are.

#ifndef AMBLE_OBSTACLE_H
#define AMBLE_OBSTACLE_H

#include "amble/world.h"

#define AMBLE_MAX_DISPLACEMENT 100.0 // metres

// The most vertices that a world's obstacles may have in all, a circle counting as one and a
// wall as three. One that is removed counts until the next step. The limits of amble/map.h hold for
// them and the map together: past those, steps are AMBLE_OUT_OF_MEMORY until an obstacle is
// removed.
#define AMBLE_MAX_OBSTACLE_VERTICES 25000

// It is never given out twice. Zero is none.
typedef struct amble_obstacle_id {
    uint64_t number;
} amble_obstacle_id;

// The shapes, which are copied, are all one obstacle. Each may lie on a floor or on a stair. `id`
// may be null.
AMBLE_API amble_status amble_obstacle_add(amble_world *world, amble_shapes shapes,
                                          amble_obstacle_id *id);

// An obstacle that is a wall of no thickness, at least 1 mm long.
AMBLE_API amble_status amble_obstacle_add_wall(amble_world *world, amble_line line,
                                               amble_obstacle_id *id);

AMBLE_API amble_status amble_obstacle_remove(amble_world *world, amble_obstacle_id id);

#endif
