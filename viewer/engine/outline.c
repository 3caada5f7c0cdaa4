// Finds the edge of some polygons by making a map of them, so that the page can put walls there.

#include "host.h"
#include "stage.h"

// Takes a polygon from the front of the numbers. False when memory runs out.
static bool take_polygon(heap *memory, const double **numbers, amble_shape *shape) {
    size_t ring_count = (size_t) * (*numbers)++;
    amble_ring *rings = HEAP_NEW(memory, amble_ring, ring_count);
    if (!rings) {
        return false;
    }
    for (size_t i = 0; i < ring_count; i++) {
        rings[i].count = (size_t) * (*numbers)++;
        rings[i].points = (const amble_point *)*numbers;
        *numbers += 2 * rings[i].count;
    }
    *shape = amble_polygon(rings[0].points, rings[0].count);
    shape->polygon.holes = rings + 1;
    shape->polygon.hole_count = ring_count - 1;
    return true;
}

// Polygons that cover nothing make no map, and have no edge.
void engine_outline(const double *numbers, size_t polygon_count) {
    heap memory = am_heap_create((amble_allocator){0});
    amble_shape *shapes = HEAP_NEW(&memory, amble_shape, polygon_count);
    bool has_room = shapes != NULL;
    for (size_t i = 0; has_room && i < polygon_count; i++) {
        has_room = take_polygon(&memory, &numbers, &shapes[i]);
    }

    amble_map_def def = amble_map_defaults();
    def.walkable = (amble_shapes){shapes, polygon_count};
    amble_map *map = NULL;
    amble_status status = has_room ? amble_map_create(&def, &map, NULL) : AMBLE_OUT_OF_MEMORY;
    if (status == AMBLE_BAD_INPUT) {
        put_floats("walls", NULL, 0);
    } else if (status != AMBLE_OK || !put_walls("walls", map, 0, (vec){0}, false)) {
        put_text("problem", "out of memory");
    }
    amble_map_destroy(map);
    am_heap_destroy(&memory);
}
