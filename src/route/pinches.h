// Pinches: gaps that lie across a seam, and are too narrow for a body.
//
// Everywhere else a narrowest place is a portal. But a patch is built a surface at a time, so no
// portal joins an obstacle on one to an obstacle or a wall on the next. Searches look for such a
// gap between the two sides of the way that they have come.

#ifndef AMBLE_ROUTE_PINCHES_H
#define AMBLE_ROUTE_PINCHES_H

#include "map/mesh.h"

enum {
    PINCH_PORTALS = 12 // the most that are looked back over
};

// The last portals of a way, the latest first. Each is the edge by which it leaves a triangle.
typedef struct recent_portals {
    int32_t edges[PINCH_PORTALS];
    int count;
} recent_portals;

// Whether leaving a triangle by this edge could take a way through a pinch.
static inline bool may_pinch(const navmesh *mesh, int32_t edge) {
    return mesh->base && mesh->surface_count > 1 && edge >= 3 * mesh->base->triangle_count;
}

// Adds the portal before the others. False if it is of no use, and nor is any earlier one.
static inline bool look_back(const navmesh *mesh, recent_portals *way, int32_t edge) {
    int32_t later = way->edges[way->count - 1];
    if (way->count == PINCH_PORTALS || mesh->twins[edge] == later ||
        edge_triangle(mesh->twins[edge]) != edge_triangle(later)) {
        return false;
    }
    way->edges[way->count++] = edge;
    return may_pinch(mesh, edge);
}

// Whether the latest portal completes a way through a pinch.
bool am_is_pinched(const navmesh *mesh, const recent_portals *way, double radius);

#endif
