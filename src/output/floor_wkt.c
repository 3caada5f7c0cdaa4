// Turns a map's walls back into polygons, so that a trajectory carries the floor it was walked on.

#include "output/floor_wkt.h"

#include <geos_c.h>
#include <string.h>

enum {
    DECIMALS = 6,
    INDEX_NODE_CAPACITY = 10, // as GEOS advises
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

// The walls cut the plane into faces, of which each is either a piece of floor or an obstacle.
static GEOSGeometry *faces_of(GEOSContextHandle_t geos, heap *memory, const amble_map *map) {
    GEOSGeometry *walls = unite(geos, wall_lines(geos, memory, map));
    GEOSGeometry *faces = walls ? GEOSPolygonize_r(geos, &(const GEOSGeometry *){walls}, 1) : NULL;
    GEOSGeom_destroy_r(geos, walls);
    return faces;
}

// A search for somebody who stands in a face.
typedef struct visit {
    GEOSContextHandle_t geos;
    const GEOSPreparedGeometry *face;
    bool found;
} visit;

static void try_person(void *point, void *context) {
    visit *search = context;
    search->found =
        search->found || GEOSPreparedIntersects_r(search->geos, search->face, point) == 1;
}

static bool is_used(GEOSContextHandle_t geos, GEOSSTRtree *people, const GEOSGeometry *face) {
    visit search = {.geos = geos, .face = GEOSPrepare_r(geos, face)};
    GEOSSTRtree_query_r(geos, people, face, try_person, &search);
    GEOSPreparedGeom_destroy_r(geos, search.face);
    return search.found;
}

static GEOSGeometry *used_faces(GEOSContextHandle_t geos, heap *memory, const GEOSGeometry *faces,
                                const vec *people, size_t count) {
    int face_count = GEOSGetNumGeometries_r(geos, faces);
    GEOSGeometry **kept = HEAP_NEW(memory, GEOSGeometry *, face_count);
    GEOSGeometry **points = HEAP_NEW(memory, GEOSGeometry *, count);
    if (!kept || !points) {
        return NULL;
    }
    GEOSSTRtree *index = GEOSSTRtree_create_r(geos, INDEX_NODE_CAPACITY);
    for (size_t i = 0; i < count; i++) {
        points[i] = GEOSGeom_createPointFromXY_r(geos, people[i].x, people[i].y);
        GEOSSTRtree_insert_r(geos, index, points[i], points[i]);
    }

    unsigned kept_count = 0;
    for (int i = 0; i < face_count; i++) {
        const GEOSGeometry *face = GEOSGetGeometryN_r(geos, faces, i);
        if (is_used(geos, index, face)) {
            kept[kept_count++] = GEOSGeom_clone_r(geos, face);
        }
    }

    GEOSSTRtree_destroy_r(geos, index);
    for (size_t i = 0; i < count; i++) {
        GEOSGeom_destroy_r(geos, points[i]);
    }
    return unite(geos,
                 GEOSGeom_createCollection_r(geos, GEOS_GEOMETRYCOLLECTION, kept, kept_count));
}

static GEOSGeometry *largest_piece(GEOSContextHandle_t geos, const amble_map *map,
                                   const GEOSGeometry *faces) {
    const GEOSGeometry *largest = NULL;
    double largest_area = 0;
    for (int i = 0; i < GEOSGetNumGeometries_r(geos, faces); i++) {
        const GEOSGeometry *face = GEOSGetGeometryN_r(geos, faces, i);
        double size;
        if (GEOSArea_r(geos, face, &size) && size > largest_area && is_floor(geos, map, face)) {
            largest = face;
            largest_area = size;
        }
    }
    return largest ? GEOSGeom_clone_r(geos, largest) : NULL;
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

bool am_outline_of_floor(heap *memory, const amble_map *map, const vec *people, size_t count,
                         floor_outline *outline, problem *trouble) {
    GEOSContextHandle_t geos = GEOS_init_r();
    GEOSGeometry *faces = faces_of(geos, memory, map);
    GEOSGeometry *floor = !faces      ? NULL
                          : count > 0 ? used_faces(geos, memory, faces, people, count)
                                      : largest_piece(geos, map, faces);
    extent *box = &outline->box;
    outline->wkt = floor ? to_wkt(geos, memory, floor) : NULL;
    bool written = outline->wkt && GEOSGeom_getExtent_r(geos, floor, &box->low.x, &box->low.y,
                                                        &box->high.x, &box->high.y);
    GEOSGeom_destroy_r(geos, floor);
    GEOSGeom_destroy_r(geos, faces);
    GEOS_finish_r(geos);
    return written ||
           BREAK_DOWN(trouble, (source){.name = "amble"}, "GEOS could not write the floor as WKT");
}
