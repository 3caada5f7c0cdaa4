// Reads well-known text, through GEOS.

#include "drawing/features.h"

#include <ctype.h>
#include <geos_c.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

typedef struct wkt_reader {
    GEOSContextHandle_t geos;
    feature_set *set;
    const char *layer; // of the collection in hand, or null
    problem *trouble;
} wkt_reader;

// JuPedSim's converter writes one collection of five, one for each of these layers.
static const char *const JUPEDSIM_LAYERS[] = {"walkablearea", "exits", "distributions", "waypoints",
                                              "journeys"};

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
    feature one = {.kind = FEATURE_POLYGON, .layer = in->layer};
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
    return read_parts(&(wkt_reader){.geos = geos, .set = set, .trouble = trouble}, geometry);
}

static bool is_from_jupedsim(GEOSContextHandle_t geos, const GEOSGeometry *whole) {
    bool is_so = GEOSGetNumGeometries_r(geos, whole) == (int)COUNT_OF(JUPEDSIM_LAYERS);
    for (int i = 0; is_so && i < (int)COUNT_OF(JUPEDSIM_LAYERS); i++) {
        const GEOSGeometry *part = GEOSGetGeometryN_r(geos, whole, i);
        is_so = GEOSGeomTypeId_r(geos, part) == GEOS_GEOMETRYCOLLECTION;
    }
    return is_so;
}

static bool read_whole(wkt_reader *in, const GEOSGeometry *whole) {
    if (!is_from_jupedsim(in->geos, whole)) {
        return read_parts(in, whole);
    }
    bool read = true;
    for (int i = 0; read && i < (int)COUNT_OF(JUPEDSIM_LAYERS); i++) {
        const GEOSGeometry *part = GEOSGetGeometryN_r(in->geos, whole, i);
        in->layer = JUPEDSIM_LAYERS[i];
        in->set->has_jupedsim_roles |= i > 0 && !GEOSisEmpty_r(in->geos, part);
        read = read_parts(in, part);
    }
    return read;
}

// PostGIS puts the coordinate system in front, as in "SRID=4326;POINT (8 50)". Zero is none.
static bool skip_system(feature_set *set, const char **text, problem *trouble) {
    static const char KEY[] = "SRID";
    char code[16];
    int length = 0;
    if (strncasecmp(*text, KEY, strlen(KEY)) != 0 ||
        sscanf(*text + strlen(KEY), " = %15[0-9] ;%n", code, &length) != 1 || length == 0) {
        return true;
    }
    *text += strlen(KEY) + (size_t)length;
    return strcmp(code, "0") == 0 || am_features_note_system(set, code, trouble);
}

// Blanks the Z, M or ZM after each type's name, in which no name ends. GEOS takes them only after a
// space, and counts the numbers of a point for itself.
static void blank_dimensions(char *text) {
    for (size_t i = strlen(text); i-- > 0;) {
        if (strchr("ZMzm", text[i]) && !isalpha((unsigned char)text[i + 1])) {
            text[i] = ' ';
        }
    }
}

bool am_features_from_wkt(feature_set *set, char *wkt, problem *trouble) {
    blank_dimensions(wkt);
    const char *text = wkt;
    if (!skip_system(set, &text, trouble)) {
        return false;
    }
    amble_error complaint = {0};
    GEOSContextHandle_t geos = GEOS_init_r();
    GEOSContext_setErrorMessageHandler_r(geos, keep_complaint, &complaint);

    GEOSGeometry *geometry = GEOSGeomFromWKT_r(geos, text);
    bool read =
        geometry ? read_whole(&(wkt_reader){.geos = geos, .set = set, .trouble = trouble}, geometry)
                 : REFUSE(trouble, set->where,
                          "this is not valid WKT (%s); a polygon reads POLYGON ((0 0, 4 0, "
                          "0 3, 0 0))",
                          complaint.message);
    GEOSGeom_destroy_r(geos, geometry);
    GEOS_finish_r(geos);
    return read;
}
