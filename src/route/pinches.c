// Measures from the newest edge on one side of a way to the older ones on its other side.

#include "route/pinches.h"

#include "map/predicates.h"
#include "map/sight.h"

// The edge that a way neither enters nor leaves one of its triangles by.
typedef struct flank {
    int32_t edge;
    bool is_left;
} flank;

// Of the triangle that it leaves by this one of its portals.
static flank flank_at(const navmesh *mesh, const recent_portals *way, int portal) {
    int32_t leaving = way->edges[portal];
    bool is_left = edge_previous(leaving) == mesh->twins[way->edges[portal + 1]];
    return (flank){is_left ? edge_next(leaving) : edge_previous(leaving), is_left};
}

static bool is_seam(const navmesh *mesh, int32_t edge) {
    return mesh->surface_of[edge_triangle(edge)] !=
           mesh->surface_of[edge_triangle(mesh->twins[edge])];
}

static bool faces(const navmesh *mesh, grid_point corner, int32_t edge) {
    grid_point from = edge_from(mesh, edge);
    grid_point to = edge_to(mesh, edge);
    return grid_side(from, to, corner) > 0 && dot_at(from, to, corner) > 0 &&
           dot_at(to, from, corner) > 0;
}

// Whether a gap is too narrow, and crosses a seam of the way.
static bool is_pinch(const navmesh *mesh, const recent_portals *way, grid_point from, grid_point to,
                     double width) {
    for (int i = 0; i < way->count && grid_distance(from, to) < width; i++) {
        int32_t edge = way->edges[i];
        if (is_seam(mesh, edge) &&
            segments_cross(from, to, edge_from(mesh, edge), edge_to(mesh, edge))) {
            return true;
        }
    }
    return false;
}

// Whether a corner makes a pinch with the wall that it faces, at a flank or beyond it.
static bool pinches_wall(const navmesh *mesh, const recent_portals *way, grid_point corner,
                         int32_t edge, double width) {
    while (faces(mesh, corner, edge) && edge_distance(mesh, edge, grid_metres(corner)) < width) {
        int32_t twin = mesh->twins[edge];
        if (twin == NOWHERE) {
            vec foot = nearest_on_segment(grid_metres(corner), edge_right(mesh, edge),
                                          edge_left(mesh, edge));
            return is_pinch(mesh, way, corner, grid_snap(foot), width);
        }
        edge = faces(mesh, corner, edge_next(twin)) ? edge_next(twin) : edge_previous(twin);
    }
    return false;
}

static grid_point end_of(const navmesh *mesh, int32_t portal, bool is_left) {
    return is_left ? edge_to(mesh, portal) : edge_from(mesh, portal);
}

bool am_is_pinched(const navmesh *mesh, const recent_portals *way, double radius) {
    int seam = 0;
    while (seam < way->count && !is_seam(mesh, way->edges[seam])) {
        seam++;
    }
    if (seam == way->count || way->count < 2) {
        return false;
    }
    flank newest = flank_at(mesh, way, 0);
    grid_point corner = end_of(mesh, way->edges[0], newest.is_left);
    for (int i = seam; i < way->count; i++) {
        grid_point opposite = end_of(mesh, way->edges[i], !newest.is_left);
        flank older = i + 1 < way->count ? flank_at(mesh, way, i) : newest;
        if (is_pinch(mesh, way, corner, opposite, 2 * radius) ||
            pinches_wall(mesh, way, opposite, newest.edge, 2 * radius) ||
            (older.is_left != newest.is_left &&
             pinches_wall(mesh, way, corner, older.edge, 2 * radius))) {
            return true;
        }
    }
    return false;
}
