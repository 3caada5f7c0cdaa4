// A level on its way to being a mesh.
//
// Its polygons are cut into facets and *stitched* edge to edge. That is a triangulation already,
// which is flat wherever one looks at it, though it may pass over itself. So flips, which only ever
// look at two triangles, can take out every vertex that is not on a wall and leave it Delaunay.
// Only then is it cut into floors, along its own portals, so every narrowest place stays a portal.

#ifndef AMBLE_MESHING_LEVEL_H
#define AMBLE_MESHING_LEVEL_H

#include "amble/level.h"
#include "base/sort.h"
#include "map/terrain.h"
#include "meshing/blueprint.h"
#include "planar/triangulation.h"

#define LEVEL_WELD 0.002 // metres in plan

typedef struct level_vertex {
    grid_point at;
    float height;
} level_vertex;

typedef struct tile {
    facet ground;
    int32_t vertices[3];
    int32_t twins[3]; // edges, numbered as a mesh's are
    uint32_t polygon;
} tile;

typedef struct level_draft {
    heap *memory; // all of it is scratch
    const amble_level_def *def;
    const blueprint *plan;

    ARRAY(level_vertex) vertices;
    ARRAY(tile) tiles;
    uint32_t overlapping; // if two polygons are refused for that, the later one, plus one

    triangulation net; // a wall's mark is its border; a door's, the number of those plus its own
    boundary edge;     // only its borders
    threshold_list doors;
    int32_t *floor_of; // per triangle of `net`
    int32_t floor_count;
} level_draft;

static inline int32_t tile_twin(const level_draft *draft, int32_t edge) {
    return draft->tiles.items[edge / 3].twins[edge % 3];
}

static inline int32_t tile_vertex(const level_draft *draft, int32_t edge) {
    return draft->tiles.items[edge / 3].vertices[edge % 3];
}

// Checks the def, and finds the whole metres nearest to its middle.
amble_status am_level_check(const amble_level_def *def, vec *origin, amble_error *error);

// Gives a mesh its surfaces, outlines, terrain and triangles.
amble_status am_level_triangulate(heap *memory, const amble_level_def *def, const blueprint *plan,
                                  navmesh *mesh);

// The steps of that, in order. Those that return a bool are false when memory runs out.

bool am_level_cut_tiles(level_draft *draft);
amble_status am_level_stitch(level_draft *draft);
bool am_level_grow(level_draft *draft, double distance);
amble_status am_level_pair(level_draft *draft); // finds the tiles' twins; also part of stitching
bool am_level_simplify(level_draft *draft);
amble_status am_level_hang_doors(level_draft *draft, size_t count);
amble_status am_level_number_floors(level_draft *draft);

// Adds a tile that is otherwise like `model`, with these heights. False when memory runs out.
bool am_level_add_tile(level_draft *draft, tile model, const int32_t vertices[3],
                       const float heights[3]);

// Lists each tile with each triangle of `net` that it meets: a key is the tile, and an item the
// triangle. The list is sorted.
typedef ARRAY(keyed) overlap_list;
bool am_level_overlay(const level_draft *draft, overlap_list *found);

#endif
