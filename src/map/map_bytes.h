// A map as stored bytes, and the points, shapes and ids that it shares with snapshots.

#ifndef AMBLE_MAP_MAP_BYTES_H
#define AMBLE_MAP_MAP_BYTES_H

#include "amble/map.h"
#include "amble/world.h"
#include "base/codec.h"

// Any that is finite.
void am_code_point(codec *bytes, amble_point *point);

void am_code_agent_id(codec *bytes, amble_agent_id *id);

// What is read has yet to be checked as a caller's shape would be.
void am_code_shape(codec *bytes, amble_shape *shape);

// Gives a map the bytes of the def that it was built from, and its fingerprint. False when memory
// runs out.
bool am_map_keep_def(amble_map *map, const amble_map_def *def);

#endif
