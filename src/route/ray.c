// A ray walks from triangle to triangle, so it follows stairs and ignores other storeys.

#include "route/ray.h"

#include "route/sight.h"

ray am_cast_ray(const mesh *floor, const bool *shut, location from, grid_point to) {
    ray cast = {from, true, NOWHERE, INFINITY};
    int32_t triangle = am_mesh_locate_on(floor, from);
    if (triangle == NOWHERE) {
        return cast;
    }
    for (int32_t edge; (edge = exit_edge(floor, triangle, from.at, to)) != NOWHERE;) {
        int32_t door = shut && floor->door_of ? floor->door_of[edge] : NOWHERE;
        if (floor->twins[edge] == NOWHERE || (door != NOWHERE && shut[door])) {
            cast.end =
                (location){exit_point(floor, edge, from.at, to), floor->surface_of[triangle]};
            return cast;
        }
        if (edge_length(floor, edge) < cast.width) {
            cast.bottleneck = edge;
            cast.width = edge_length(floor, edge);
        }
        triangle = edge_triangle(floor->twins[edge]);
    }
    cast.end = (location){to, floor->surface_of[triangle]};
    cast.is_stopped = false;
    return cast;
}
