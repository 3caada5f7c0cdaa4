// A map's floor as well-known text, through GEOS.

#ifndef AMBLE_IO_FLOOR_WKT_H
#define AMBLE_IO_FLOOR_WKT_H

#include "amble/map.h"
#include "base/heap.h"
#include "map/shape.h"
#include "scenario/scenario.h"

// The map's floor as WKT, and the box round it.
bool am_geometry_of_floor(heap *memory, const amble_map *map, const char **wkt, extent *box,
                          problem *trouble);

#endif
