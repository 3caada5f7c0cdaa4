// How far a body may move in one stride near a stair.
//
// The guard sees only what is within AMBLE_HEADROOM of a body's height as a stride begins. So a
// body must not climb or descend so far in one stride that it reaches something which it did not
// see.

#ifndef AMBLE_AVOID_CLIMBING_H
#define AMBLE_AVOID_CLIMBING_H

#include "avoid/body.h"
#include "map/mesh.h"

#define MOST_CLIMB 0.3F // metres in one stride

// The longest move, in metres, that is safe on every stair of the map; infinite if it has none.
float am_safe_move(const navmesh *mesh);

// The length, or less if a move of that length in some direction could climb too far.
float am_longest_move(const navmesh *mesh, const body *self, float length);

#endif
