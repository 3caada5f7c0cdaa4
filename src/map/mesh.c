// Finds the triangle at a point, and the wall nearest to it.

#include "map/mesh.h"

// The first search for a wall reaches this far, in metres, and each later one four times as far.
static const double FIRST_REACH = 2;

static bool triangle_holds(const navmesh *mesh, int32_t triangle, grid_point point) {
    grid_point a = edge_from(mesh, 3 * triangle);
    grid_point b = edge_from(mesh, 3 * triangle + 1);
    grid_point c = edge_from(mesh, 3 * triangle + 2);
    return grid_side(a, b, point) >= 0 && grid_side(b, c, point) >= 0 &&
           grid_side(c, a, point) >= 0;
}

int32_t am_mesh_locate_on(const navmesh *mesh, location where) {
    block_search search = triangles_in(mesh, where.surface, (grid_box){where.at, where.at});
    while (block_search_next(&search)) {
        if (mesh->surface_of[search.item] == where.surface &&
            triangle_holds(mesh, search.item, where.at)) {
            return search.item;
        }
    }
    return NOWHERE;
}

// A floor has a wall under the top of each stair, which those on a low stair must not meet.
static bool wall_counts(const wall *piece, location where, double height) {
    return piece->door == NOWHERE &&
           (piece->surface == where.surface ||
            (wall_is_at_height(piece, height) && grid_side(piece->from, piece->to, where.at) > 0));
}

static double wall_distance_within(const navmesh *mesh, location where, double reach) {
    vec point = grid_metres(where.at);
    double height = mesh_height(mesh, where);
    block_search search = walls_in(mesh, where.surface, grid_box_round(point, point, reach));
    while (block_search_next(&search)) {
        const wall *near = &mesh->walls[search.item];
        if (!wall_counts(near, where, height)) {
            continue;
        }
        double distance =
            distance_to_segment(point, grid_metres(near->from), grid_metres(near->to));
        if (distance < reach) {
            reach = distance;
            search.within.box = grid_box_round(point, point, reach);
        }
    }
    return reach;
}

double am_mesh_wall_distance_on(const navmesh *mesh, location where, double limit) {
    double reach = FIRST_REACH;
    while (reach < least(limit, GRID_LIMIT * GRID_UNIT)) {
        double distance = wall_distance_within(mesh, where, reach);
        if (distance < reach) {
            return distance;
        }
        reach *= 4;
    }
    return wall_distance_within(mesh, where, limit);
}
