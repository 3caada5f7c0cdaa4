// A blueprint: all that a mesh is built from, checked and numbered.
//
// Building has two halves. First every floor and stair is *outlined* on its own, and the two sides
// of each opening are matched. Then each outline is triangulated, and all are joined into one mesh.

#ifndef AMBLE_MAP_BLUEPRINT_H
#define AMBLE_MAP_BLUEPRINT_H

#include "base/error.h"
#include "map/boundary.h"

typedef struct blueprint {
    const surface *surfaces;
    int32_t floor_count, surface_count;

    const navmesh *base; // if not null, its floors stand in for `walkable`
    amble_shapes walkable, obstacles;
    vec origin; // of the shapes

    threshold_list openings; // those that there may be, in order round each stair
    threshold_list doors;
    const amble_door_def *door_defs; // for the leaves; null if `base` has them already

    amble_error *error;
    amble_map_item *culprit; // not null
} blueprint;

// A mesh keeps these, so that it can be carved.
typedef struct outlines {
    boundary *surfaces;      // a border's opening is an index into `openings`
    threshold_list openings; // in order round each stair; one that was not matched has no number
    threshold_list doors;
} outlines;

// Checks the floors, stairs and doors of a definition whose shapes are sound, and draws up its
// blueprint in `memory`. The origin, the error and the culprit are already set.
amble_status am_blueprint_draw(heap *memory, const amble_map_def *def, blueprint *plan);

// Outlines every surface, in `memory`.
amble_status am_outline_surfaces(heap *memory, const blueprint *plan, outlines *drawn);

// Gives a mesh that has its surfaces and outlines its triangles. False when memory runs out.
bool am_mesh_triangulate(heap *memory, navmesh *mesh);

// Builds a mesh in `memory`. It may have no triangles.
amble_status am_mesh_build(heap *memory, const blueprint *plan, navmesh *mesh);

// Refuses a mesh in which one floor lies too close above another.
amble_status am_check_storeys(const blueprint *plan, const navmesh *mesh);

// As in `return REFUSE_ITEM(plan, AMBLE_ITEM_DOOR, i, "door %d is ...", i + 1);`.
#define REFUSE_ITEM(plan, item_kind, item_index, ...)                                              \
    (*(plan)->culprit = (amble_map_item){item_kind, (size_t)(item_index)},                         \
     FAIL((plan)->error, AMBLE_BAD_INPUT, __VA_ARGS__))

#endif
