// Nooks: scraps of floor in which a body fits, but from which it cannot get out.

#ifndef AMBLE_MAP_NOOKS_H
#define AMBLE_MAP_NOOKS_H

#include "amble/map.h"

// Whether a body there is shut in on so little floor that it is no room, but a leftover: behind a
// column, say. False off the floor.
bool am_is_nook(const amble_map *map, amble_location where, double radius);

#endif
