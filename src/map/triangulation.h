// A constrained Delaunay triangulation of grid points, with exact predicates. Its edges are
// numbered as a mesh's are. Every function leaves it Delaunay, but may renumber edges.

#ifndef AMBLE_MAP_TRIANGULATION_H
#define AMBLE_MAP_TRIANGULATION_H

#include "map/mesh.h"

// An edge's mark is one of these, or the number with which it was fixed.
enum {
    MARK_FREE = -1,
    MARK_BEHIND = -2 // the twin of a fixed edge
};

typedef struct half_edge {
    int32_t start, twin, mark;
    uint8_t lists; // a bit for each work list that holds it
    bool is_fresh; // set whenever its triangle changes; for the caller to clear
} half_edge;

// Edges that await a look, each at most once.
typedef struct work_list {
    ARRAY(int32_t) edges;
    uint8_t bit;
} work_list;

typedef struct triangulation {
    heap *memory;
    ARRAY(grid_point) points;
    ARRAY(half_edge) edges;
    ARRAY(int32_t) leaving; // per point: an edge that starts there
    work_list suspects;     // may not be Delaunay
    work_list crossing;     // may cross the edge that is being fixed
} triangulation;

static inline grid_point edge_start(const triangulation *net, int32_t edge) {
    return net->points.items[net->edges.items[edge].start];
}

static inline grid_point edge_end(const triangulation *net, int32_t edge) {
    return edge_start(net, edge_next(edge));
}

// The corner of the edge's triangle that is not on it.
static inline grid_point edge_apex(const triangulation *net, int32_t edge) {
    return edge_start(net, edge_previous(edge));
}

// Triangulates distinct points, given in Z order, inside a frame: the four corners of the grid,
// which are numbered after them. False when memory runs out.
bool am_triangulate(heap *memory, const grid_point *points, size_t count, triangulation *net);

void am_triangulation_release(triangulation *net);

// Makes an edge from one point to another, which no flip will remove, and gives it a mark of zero
// or more. It must not cross a fixed edge or pass through a point.
void am_triangulation_fix(triangulation *net, int32_t from, int32_t to, int32_t mark);

// Keeps only the triangles to the left of fixed edges, and parts the two sides of each such edge,
// unless its mark is at least `first_inner`: that is for edges fixed from both ends. The frame
// goes, and no more edges can be fixed. False when memory runs out.
bool am_triangulation_trim(triangulation *net, int32_t first_inner);

// Splits an edge that has no twin at a point on or very near it, such that both halves of its
// triangle are anticlockwise. Both halves of the edge keep its mark. False when memory runs out.
bool am_triangulation_split(triangulation *net, int32_t edge, grid_point point);

#endif
