// Floods the triangles that a body can reach, and stops as soon as they amount to a room.

#include "map/nooks.h"

#include "map/map.h"

// A room that cannot be left is a fault of the plan, which a run should show. The least room is:
static const double LEAST_ROOM = 6;           // square metres, as of a small office
static const double LEAST_ROOM_IN_RADII = 25; // or, for large bodies, so many radii squared

enum {
    MOST_TRIANGLES = 1024 // several round columns' worth
};

static double triangle_size(const navmesh *mesh, int32_t triangle) {
    int32_t edge = 3 * triangle;
    int64_t twice =
        grid_side(edge_from(mesh, edge), edge_from(mesh, edge + 1), edge_from(mesh, edge + 2));
    return (double)twice * GRID_UNIT * GRID_UNIT / 2;
}

static bool is_among(const int32_t *triangles, int count, int32_t triangle) {
    while (count > 0 && triangles[count - 1] != triangle) {
        count--;
    }
    return count > 0;
}

bool am_is_nook(const amble_map *map, amble_location where, double radius) {
    const navmesh *mesh = &map->mesh;
    location local = {grid_snap(vec_sub(where.point, map->origin)), where.floor};
    int32_t reached[MOST_TRIANGLES];
    reached[0] = am_mesh_locate_on(mesh, local);
    if (reached[0] == NOWHERE) {
        return false;
    }

    double lacking = most(LEAST_ROOM, LEAST_ROOM_IN_RADII * radius * radius);
    for (int next = 0, count = 1; next < count; next++) {
        lacking -= triangle_size(mesh, reached[next]);
        if (lacking <= 0 || count + 3 > MOST_TRIANGLES) {
            return false;
        }
        for (int32_t edge = 3 * reached[next]; edge < 3 * reached[next] + 3; edge++) {
            int32_t twin = mesh->twins[edge];
            if (twin != NOWHERE && edge_length(mesh, edge) >= 2 * (radius + AMBLE_ROUTE_MARGIN) &&
                !is_among(reached, count, edge_triangle(twin))) {
                reached[count++] = edge_triangle(twin);
            }
        }
    }
    return true;
}
