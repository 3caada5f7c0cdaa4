// Stores a map as its def. So any later way of building can load it, and what is loaded goes
// through all the checks that a caller's plan does.

#include "map/map_bytes.h"

#include "base/error.h"
#include "map/map.h"

#include <string.h>

void am_code_point(codec *bytes, amble_point *point) {
    CODE_FINITE(bytes, point->x);
    CODE_FINITE(bytes, point->y);
}

static void code_ring(codec *bytes, amble_ring *ring) {
    CODE_LIST(bytes, ring->points, ring->count, INT32_MAX);
    for (size_t i = 0; i < ring->count; i++) {
        am_code_point(bytes, (amble_point *)&ring->points[i]);
    }
}

void am_code_shape(codec *bytes, amble_shape *shape) {
    CODE_WHOLE(bytes, shape->kind, 0, AMBLE_SHAPE_CIRCLE);
    CODE_INDEX(bytes, shape->floor, AMBLE_MAP_MAX_FLOORS);
    switch (shape->kind) {
    case AMBLE_SHAPE_POLYGON:
        code_ring(bytes, &shape->polygon.outline);
        CODE_LIST(bytes, shape->polygon.holes, shape->polygon.hole_count, INT32_MAX);
        for (size_t i = 0; i < shape->polygon.hole_count; i++) {
            code_ring(bytes, (amble_ring *)&shape->polygon.holes[i]);
        }
        break;
    case AMBLE_SHAPE_BOX:
        am_code_point(bytes, &shape->box.corner);
        am_code_point(bytes, &shape->box.opposite);
        break;
    case AMBLE_SHAPE_CIRCLE:
        am_code_point(bytes, &shape->circle.centre);
        CODE_FINITE(bytes, shape->circle.radius);
        break;
    }
}

static void code_shapes(codec *bytes, amble_shapes *shapes) {
    CODE_LIST(bytes, shapes->items, shapes->count, INT32_MAX);
    for (size_t i = 0; i < shapes->count; i++) {
        am_code_shape(bytes, (amble_shape *)&shapes->items[i]);
    }
}

static void code_line(codec *bytes, amble_line *line) {
    am_code_point(bytes, &line->from);
    am_code_point(bytes, &line->to);
    CODE_INDEX(bytes, line->floor, AMBLE_MAP_MAX_FLOORS);
}

// Snapshots know their map by these bytes. A field that is added must leave them as they are for
// every map that does not use it.
static void code_def(codec *bytes, amble_map_def *def) {
    code_shapes(bytes, &def->walkable);
    code_shapes(bytes, &def->obstacles);

    CODE_LIST(bytes, def->elevations, def->floor_count, AMBLE_MAP_MAX_FLOORS);
    for (size_t i = 0; i < def->floor_count; i++) {
        double *elevation = (double *)&def->elevations[i];
        CODE_FINITE(bytes, *elevation);
    }

    CODE_LIST(bytes, def->stairs, def->stair_count, AMBLE_MAP_MAX_STAIRS);
    for (size_t i = 0; i < def->stair_count; i++) {
        amble_stair_def *stair = (amble_stair_def *)&def->stairs[i];
        code_line(bytes, &stair->bottom);
        code_line(bytes, &stair->top);
    }

    CODE_LIST(bytes, def->doors, def->door_count, AMBLE_MAP_MAX_DOORS);
    for (size_t i = 0; i < def->door_count; i++) {
        amble_door_def *door = (amble_door_def *)&def->doors[i];
        code_line(bytes, &door->line);
        CODE_WHOLE(bytes, door->leaf, 0, AMBLE_LEAF_RIGHT);
    }
}

static size_t write_def(amble_map_def def, void *bytes, size_t capacity) {
    codec writer = am_codec_writer(STORED_MAP, bytes, capacity);
    code_def(&writer, &def);
    return am_codec_finish_writing(&writer);
}

bool am_map_keep_def(amble_map *map, const amble_map_def *def) {
    map->size = write_def(*def, NULL, 0);
    if (!HEAP_RESIZE(&map->memory, map->bytes, map->size)) {
        return false;
    }
    write_def(*def, map->bytes, map->size);
    map->fingerprint =
        am_checksum(map->bytes + ENVELOPE_HEAD, map->size - ENVELOPE_HEAD - ENVELOPE_TAIL);
    return true;
}

size_t amble_map_encode(const amble_map *map, void *bytes, size_t capacity) {
    if (map && bytes && map->size <= capacity) {
        memcpy(bytes, map->bytes, map->size);
    }
    return map ? map->size : 0;
}

amble_status amble_map_decode(const void *bytes, size_t size, amble_allocator allocator,
                              amble_map **map, amble_error *error) {
    if (!map) {
        return FAIL(error, AMBLE_BAD_INPUT, "`map` must not be null");
    }
    if (am_check_allocator(allocator, error) != AMBLE_OK) {
        return AMBLE_BAD_INPUT;
    }
    heap scratch = am_heap_create(allocator);
    amble_map_def def = {.allocator = allocator};
    codec reader = am_codec_reader(STORED_MAP, bytes, size, &scratch, error);
    code_def(&reader, &def);

    amble_status status = am_codec_finish_reading(&reader);
    if (status == AMBLE_OK) {
        status = amble_map_create(&def, map, error);
    }
    am_heap_destroy(&scratch);
    return status;
}

void am_code_agent_id(codec *bytes, amble_agent_id *id) {
    CODE_WHOLE(bytes, id->slot, 0, INT32_MAX);
    CODE_WHOLE(bytes, id->generation, 0, UINT32_MAX);
}
