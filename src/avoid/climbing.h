// How far a body may move in one step near a stair.
//
// The guard sees only what is within AMBLE_HEADROOM of a body's height as the step begins. So a
// body must not climb or descend so far in one step that it reaches something which it did not see.

#ifndef AMBLE_AVOID_CLIMBING_H
#define AMBLE_AVOID_CLIMBING_H

#include "avoid/body.h"
#include "map/mesh.h"

#define MOST_CLIMB 0.3F // metres in one step

// A move that is no longer than this, in metres, is safe even on a stair of 60 degrees.
#define SAFE_MOVE (MOST_CLIMB / 1.7321F)

// The length, or less if a move of that length in some direction could climb too far.
float am_longest_move(const mesh *floor, const body *self, float length);

#endif
