// A ray walks from triangle to triangle, so it follows stairs and ignores other storeys.

#include "route/ray.h"

#include "route/sight.h"

static grid_point crossing(const mesh *floor, int32_t edge, grid_point from, grid_point to) {
    double before = (double)grid_side(edge_from(floor, edge), edge_to(floor, edge), from);
    double after = (double)grid_side(edge_from(floor, edge), edge_to(floor, edge), to);
    vec line = vec_sub(grid_metres(to), grid_metres(from));
    return grid_snap(
        vec_along(grid_metres(from), line, before > 0 ? before / (before - after) : 0));
}

ray am_cast_ray(const mesh *floor, const bool *shut, location from, grid_point to) {
    int32_t triangle = am_mesh_locate_on(floor, from);
    if (triangle == NOWHERE) {
        return (ray){from, true};
    }
    for (int32_t edge; (edge = exit_edge(floor, triangle, from.at, to)) != NOWHERE;) {
        int32_t door = shut && floor->door_of ? floor->door_of[edge] : NOWHERE;
        if (floor->twins[edge] == NOWHERE || (door != NOWHERE && shut[door])) {
            return (ray){{crossing(floor, edge, from.at, to), floor->surface_of[triangle]}, true};
        }
        triangle = edge_triangle(floor->twins[edge]);
    }
    return (ray){{to, floor->surface_of[triangle]}, false};
}
