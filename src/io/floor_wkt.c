// Turns a map's walls back into polygons, so that a trajectory carries the floor it was walked on.

#include "io/floor_wkt.h"

#include <geos_c.h>
#include <string.h>

enum {
    DECIMALS = 6
};

// Each function here gives null if it fails.

static GEOSGeometry *wall_lines(GEOSContextHandle_t geos, heap *memory, const amble_map *map) {
    size_t count = amble_map_walls(map, 0, NULL, 0);
    amble_line *walls = HEAP_NEW(memory, amble_line, count);
    GEOSGeometry **lines = HEAP_NEW(memory, GEOSGeometry *, count);
    if (!walls || !lines) {
        return NULL;
    }
    amble_map_walls(map, 0, walls, count);
    for (size_t i = 0; i < count; i++) {
        double ends[] = {walls[i].from.x, walls[i].from.y, walls[i].to.x, walls[i].to.y};
        lines[i] =
            GEOSGeom_createLineString_r(geos, GEOSCoordSeq_copyFromBuffer_r(geos, ends, 2, 0, 0));
    }
    return GEOSGeom_createCollection_r(geos, GEOS_MULTILINESTRING, lines, (unsigned)count);
}

// Destroys the parts.
static GEOSGeometry *unite(GEOSContextHandle_t geos, GEOSGeometry *parts) {
    GEOSGeometry *whole = parts ? GEOSUnaryUnion_r(geos, parts) : NULL;
    GEOSGeom_destroy_r(geos, parts);
    return whole;
}

static bool is_floor(GEOSContextHandle_t geos, const amble_map *map, const GEOSGeometry *face) {
    GEOSGeometry *inside = GEOSPointOnSurface_r(geos, face);
    vec point;
    bool found = inside && GEOSGeomGetX_r(geos, inside, &point.x) &&
                 GEOSGeomGetY_r(geos, inside, &point.y) &&
                 amble_map_clearance(map, (amble_location){point, 0}, AMBLE_ROUTE_MARGIN) > 0;
    GEOSGeom_destroy_r(geos, inside);
    return found;
}

static GEOSGeometry *floor_faces(GEOSContextHandle_t geos, heap *memory, const amble_map *map,
                                 const GEOSGeometry *faces) {
    int count = GEOSGetNumGeometries_r(geos, faces);
    GEOSGeometry **kept = HEAP_NEW(memory, GEOSGeometry *, count);
    if (!kept) {
        return NULL;
    }
    unsigned kept_count = 0;
    for (int i = 0; i < count; i++) {
        const GEOSGeometry *face = GEOSGetGeometryN_r(geos, faces, i);
        if (is_floor(geos, map, face)) {
            kept[kept_count++] = GEOSGeom_clone_r(geos, face);
        }
    }
    return GEOSGeom_createCollection_r(geos, GEOS_GEOMETRYCOLLECTION, kept, kept_count);
}

static GEOSGeometry *floor_of(GEOSContextHandle_t geos, heap *memory, const amble_map *map) {
    GEOSGeometry *walls = unite(geos, wall_lines(geos, memory, map));
    GEOSGeometry *faces = walls ? GEOSPolygonize_r(geos, &(const GEOSGeometry *){walls}, 1) : NULL;
    GEOSGeometry *floor = faces ? unite(geos, floor_faces(geos, memory, map, faces)) : NULL;
    GEOSGeom_destroy_r(geos, faces);
    GEOSGeom_destroy_r(geos, walls);
    return floor;
}

static char *to_wkt(GEOSContextHandle_t geos, heap *memory, const GEOSGeometry *geometry) {
    GEOSWKTWriter *writer = GEOSWKTWriter_create_r(geos);
    GEOSWKTWriter_setTrim_r(geos, writer, 1);
    GEOSWKTWriter_setRoundingPrecision_r(geos, writer, DECIMALS);
    char *written = GEOSWKTWriter_write_r(geos, writer, geometry);
    GEOSWKTWriter_destroy_r(geos, writer);

    char *copy = written ? HEAP_NEW(memory, char, strlen(written) + 1) : NULL;
    if (copy) {
        memcpy(copy, written, strlen(written) + 1);
    }
    GEOSFree_r(geos, written);
    return copy;
}

bool am_geometry_of_floor(heap *memory, const amble_map *map, const char **wkt, extent *box,
                          problem *trouble) {
    GEOSContextHandle_t geos = GEOS_init_r();
    GEOSGeometry *floor = floor_of(geos, memory, map);
    *wkt = floor ? to_wkt(geos, memory, floor) : NULL;
    bool written = *wkt && GEOSGeom_getExtent_r(geos, floor, &box->low.x, &box->low.y, &box->high.x,
                                                &box->high.y);
    GEOSGeom_destroy_r(geos, floor);
    GEOS_finish_r(geos);
    return written ||
           BREAK_DOWN(trouble, (source){.name = "amble"}, "GEOS could not write the floor as WKT");
}
