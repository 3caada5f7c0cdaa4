// A ray walks from triangle to triangle, so it follows stairs and ignores other storeys.

#include "route/ray.h"

#include "route/sight.h"

ray am_cast_ray(const mesh *floor, const bool *shut, location from, grid_point to) {
    int32_t triangle = am_mesh_locate_on(floor, from);
    if (triangle == NOWHERE) {
        return (ray){from, true};
    }
    for (int32_t edge; (edge = exit_edge(floor, triangle, from.at, to)) != NOWHERE;) {
        int32_t door = shut && floor->door_of ? floor->door_of[edge] : NOWHERE;
        if (floor->twins[edge] == NOWHERE || (door != NOWHERE && shut[door])) {
            return (ray){{exit_point(floor, edge, from.at, to), floor->surface_of[triangle]}, true};
        }
        triangle = edge_triangle(floor->twins[edge]);
    }
    return (ray){{to, floor->surface_of[triangle]}, false};
}
