// Reads well-known text, through GEOS.

#include "io/features.h"

#include <geos_c.h>
#include <stdio.h>

typedef struct wkt_reader {
    GEOSContextHandle_t geos;
    feature_set *set;
    problem *trouble;
} wkt_reader;

static void keep_complaint(const char *message, void *complaint) {
    am_describe(complaint, "%s", message);
}

static bool read_ring(wkt_reader *in, const GEOSGeometry *line, amble_ring *ring) {
    const GEOSCoordSequence *sequence = GEOSGeom_getCoordSeq_r(in->geos, line);
    unsigned count = 0;
    GEOSCoordSeq_getSize_r(in->geos, sequence, &count);
    vec *points = HEAP_NEW(in->set->memory, vec, count);
    if (!points) {
        return NO_MEMORY(in->trouble);
    }
    for (unsigned i = 0; i < count; i++) {
        GEOSCoordSeq_getXY_r(in->geos, sequence, i, &points[i].x, &points[i].y);
    }
    *ring = (amble_ring){points, count};
    return true;
}

static bool read_polygon(wkt_reader *in, const GEOSGeometry *polygon, amble_polygon_shape *rings) {
    int hole_count = GEOSGetNumInteriorRings_r(in->geos, polygon);
    amble_ring *holes = HEAP_NEW(in->set->memory, amble_ring, hole_count);
    if (!holes) {
        return NO_MEMORY(in->trouble);
    }
    rings->holes = holes;
    for (int i = 0; i < hole_count; i++) {
        const GEOSGeometry *hole = GEOSGetInteriorRingN_r(in->geos, polygon, i);
        if (!GEOSisEmpty_r(in->geos, hole) && !read_ring(in, hole, &holes[rings->hole_count++])) {
            return false;
        }
    }
    return read_ring(in, GEOSGetExteriorRing_r(in->geos, polygon), &rings->outline);
}

static bool read_parts(wkt_reader *in, const GEOSGeometry *geometry) {
    int type = GEOSGeomTypeId_r(in->geos, geometry);
    feature one = {.kind = FEATURE_POLYGON};
    if (GEOSisEmpty_r(in->geos, geometry)) {
        return true;
    }
    if (type == GEOS_POLYGON) {
        return read_polygon(in, geometry, &one.rings) && am_features_add(in->set, one, in->trouble);
    }
    if (type == GEOS_POINT || type == GEOS_LINESTRING || type == GEOS_LINEARRING) {
        one.kind = type == GEOS_POINT ? FEATURE_POINT : FEATURE_LINE;
        return read_ring(in, geometry, &one.rings.outline) &&
               am_features_add(in->set, one, in->trouble);
    }

    int count = GEOSGetNumGeometries_r(in->geos, geometry);
    for (int i = 0; i < count; i++) {
        if (!read_parts(in, GEOSGetGeometryN_r(in->geos, geometry, i))) {
            return false;
        }
    }
    return true;
}

bool am_features_from_geos(feature_set *set, GEOSContextHandle_t geos, const GEOSGeometry *geometry,
                           problem *trouble) {
    return read_parts(&(wkt_reader){geos, set, trouble}, geometry);
}

// PostGIS puts the coordinate system in front, as in "SRID=4326;POINT (8 50)".
static bool skip_system(feature_set *set, const char **text, problem *trouble) {
    char code[16];
    int length = 0;
    if (sscanf(*text, "SRID=%15[0-9];%n", code, &length) != 1) {
        return true;
    }
    *text += length;
    return am_features_note_system(set, code, trouble);
}

bool am_features_from_wkt(feature_set *set, const char *text, problem *trouble) {
    if (!skip_system(set, &text, trouble)) {
        return false;
    }
    amble_error complaint = {0};
    GEOSContextHandle_t geos = GEOS_init_r();
    GEOSContext_setErrorMessageHandler_r(geos, keep_complaint, &complaint);

    GEOSGeometry *geometry = GEOSGeomFromWKT_r(geos, text);
    bool read = geometry ? am_features_from_geos(set, geos, geometry, trouble)
                         : REFUSE(trouble, set->where,
                                  "this is not valid WKT (%s); a polygon reads POLYGON ((0 0, 4 0, "
                                  "0 3, 0 0))",
                                  complaint.message);
    GEOSGeom_destroy_r(geos, geometry);
    GEOS_finish_r(geos);
    return read;
}
