// A map as stored bytes, and the shapes that it shares with snapshots.

#ifndef AMBLE_MAP_MAP_BYTES_H
#define AMBLE_MAP_MAP_BYTES_H

#include "amble/map.h"
#include "base/codec.h"

// Any that is finite.
void am_code_point(codec *bytes, amble_point *point);

// What is read has yet to be checked as a caller's shape would be.
void am_code_shape(codec *bytes, amble_shape *shape);

// Gives a map the bytes of the def that it was built from, and its fingerprint. False when memory
// runs out.
bool am_map_keep_def(amble_map *map, const amble_map_def *def);

#endif
