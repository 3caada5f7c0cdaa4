// Joins: a forest over a mesh's triangles that tells the widest way between any two.

#ifndef AMBLE_MAP_JOINS_H
#define AMBLE_MAP_JOINS_H

#include "map/mesh.h"

// Fills in `joins`, in `memory`, for a mesh that has its triangles. False when memory runs out.
bool am_mesh_join(heap *memory, heap *scratch, navmesh *mesh);

// Makes a view of a mesh in which no way leads through the doors that are `shut`. It shares all but
// its twins and joins, which are in `memory`. False when memory runs out.
bool am_mesh_bar_doors(heap *memory, const navmesh *base, const bool *shut, navmesh *barred);

// A triangle that stands for all those that ways of this width, which is above zero, join to this
// one. It takes logarithmic time, and is only for a mesh that has not been carved.
int32_t am_mesh_part(const navmesh *mesh, int32_t triangle, double width);

#endif
