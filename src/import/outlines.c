// Makes areas of what people draw: closed polylines, circles, and loose lines and arcs that meet.

#include "import/layout.h"

#include <geos_c.h>

static const double GAP = 0.001;  // metres: ends this close meet
static const double SPECK = 0.01; // metres: what is shorter than this is debris

enum {
    LEAST_CIRCLE_POINTS = 64, // GDAL makes 90 of a circle
    MAX_LOOSE_EDGES = 5000    // joining them takes quadratic time if they cross
};

// Things of one kind that are left out.
typedef struct litter {
    size_t count;
    vec first;
} litter;

static void drop(litter *dropped, vec at) {
    dropped->first = dropped->count++ == 0 ? at : dropped->first;
}

static bool warn_of(layout *site, role part, litter dropped, const char *what, problem *trouble) {
    return dropped.count == 0 ||
           am_layout_warn(site, trouble, "%s: left out %zu %s, %s (%.3f, %.3f)", am_role_word(part),
                          dropped.count, what, dropped.count > 1 ? "the first at" : "at",
                          dropped.first.x, dropped.first.y);
}

static bool is_closed(amble_ring line) {
    return line.count > 3 && vec_distance(line.points[0], line.points[line.count - 1]) <= GAP;
}

static amble_shape shape_of(const feature *one) {
    amble_ring ring = one->rings.outline;
    if (ring.count < LEAST_CIRCLE_POINTS || one->rings.hole_count > 0) {
        return am_feature_shape(one);
    }
    vec centre = ring.points[0];
    size_t count = ring.count - is_closed(ring);
    for (size_t i = 0; i < count; i++) {
        centre = vec_along(centre, vec_sub(ring.points[i], ring.points[0]), 1.0 / (double)count);
    }
    double radius = vec_distance(centre, ring.points[0]);
    for (size_t i = 0; i < count; i++) {
        if (fabs(vec_distance(centre, ring.points[i]) - radius) > GAP / 10) {
            return am_feature_shape(one);
        }
    }
    return amble_circle(centre.x, centre.y, radius);
}

// Splits the lines where they cross, and brings together ends that nearly meet. Null on failure.
static GEOSGeometry *weave(GEOSContextHandle_t geos, heap *memory, const feature_list *loose) {
    GEOSGeometry **lines = HEAP_NEW(memory, GEOSGeometry *, loose->count);
    if (!lines) {
        return NULL;
    }
    for (size_t i = 0; i < loose->count; i++) {
        amble_ring line = loose->items[i].rings.outline;
        lines[i] = GEOSGeom_createLineString_r(
            geos, GEOSCoordSeq_copyFromBuffer_r(geos, &line.points->x, (unsigned)line.count, 0, 0));
    }
    GEOSGeometry *all =
        GEOSGeom_createCollection_r(geos, GEOS_MULTILINESTRING, lines, (unsigned)loose->count);
    GEOSGeometry *woven = all ? GEOSUnaryUnionPrec_r(geos, all, GAP) : NULL;
    GEOSGeom_destroy_r(geos, all);
    return woven;
}

// Adds the faces that the lines enclose to `faces`, and the lines that enclose none to `strays`.
static bool find_faces(const feature_list *loose, feature_set *faces, feature_set *strays,
                       problem *trouble) {
    GEOSContextHandle_t geos = GEOS_init_r();
    GEOSGeometry *woven = weave(geos, faces->memory, loose);
    GEOSGeometry *cuts = NULL;
    GEOSGeometry *dangles = NULL;
    GEOSGeometry *found = woven ? GEOSPolygonize_full_r(geos, woven, &cuts, &dangles, NULL) : NULL;
    bool read = found ? am_features_from_geos(faces, geos, found, trouble) &&
                            am_features_from_geos(strays, geos, dangles, trouble) &&
                            am_features_from_geos(strays, geos, cuts, trouble)
                      : REFUSE(trouble, faces->where,
                               "GEOS cannot join the loose lines; make closed polylines of them");
    GEOSGeom_destroy_r(geos, found);
    GEOSGeom_destroy_r(geos, dangles);
    GEOSGeom_destroy_r(geos, cuts);
    GEOSGeom_destroy_r(geos, woven);
    GEOS_finish_r(geos);
    return read;
}

// An end that no other stray shares is where a gap is.
static vec find_open_end(const feature_list *strays) {
    for (size_t i = 0; i < strays->count && i < MAX_LOOSE_EDGES; i++) {
        amble_ring line = strays->items[i].rings.outline;
        for (size_t end = 0; end < line.count; end += line.count - 1) {
            size_t sharers = 0;
            for (size_t j = 0; j < strays->count && sharers < 2; j++) {
                amble_ring other = strays->items[j].rings.outline;
                sharers += vec_distance(line.points[end], other.points[0]) == 0 ||
                           vec_distance(line.points[end], other.points[other.count - 1]) == 0;
            }
            if (sharers == 1) {
                return line.points[end];
            }
        }
    }
    return strays->items[0].rings.outline.points[0];
}

static bool join_lines(layout *site, role part, const feature_list *loose, problem *trouble) {
    size_t edges = 0;
    for (size_t i = 0; i < loose->count; i++) {
        edges += loose->items[i].rings.outline.count - 1;
    }
    if (edges > MAX_LOOSE_EDGES) {
        return REFUSE(trouble, site->where,
                      "%s: the open lines have more than the limit of %d edges; join them into "
                      "closed polylines, and leave hatching out",
                      am_role_word(part), MAX_LOOSE_EDGES);
    }

    feature_set faces = {.memory = site->memory, .where = site->where, .all = site->drawn[part]};
    feature_set strays = {.memory = site->memory, .where = site->where};
    bool found = find_faces(loose, &faces, &strays, trouble);
    site->drawn[part] = faces.all;
    return found && (strays.all.count == 0 ||
                     warn_of(site, part, (litter){strays.all.count, find_open_end(&strays.all)},
                             strays.all.count > 1 ? "lines that enclose nothing"
                                                  : "line that encloses nothing",
                             trouble));
}

// A point is somewhere to walk to, but nothing to stand on or to walk round.
static bool is_speck(const feature *one, role part) {
    if (one->kind == FEATURE_POINT) {
        return part != ROLE_EXIT && part != ROLE_WAYPOINT;
    }
    return am_dimensions_of(one, 1).length < SPECK;
}

bool am_layout_enclose(layout *site, role part, problem *trouble) {
    feature_list *drawn = &site->drawn[part];
    feature_list loose = {0};
    litter specks = {0};
    size_t kept = 0;
    for (size_t i = 0; i < drawn->count; i++) {
        feature one = drawn->items[i];
        if (one.kind == FEATURE_POINT && one.text) {
            continue; // a label
        }
        if (one.kind == FEATURE_LINE && !is_closed(one.rings.outline)) {
            if (!ARRAY_PUSH(site->memory, loose, one)) {
                return NO_MEMORY(trouble);
            }
        } else if (is_speck(&one, part)) {
            drop(&specks, one.rings.outline.points[0]);
        } else {
            one.kind = one.kind == FEATURE_POINT ? FEATURE_POINT : FEATURE_POLYGON;
            drawn->items[kept++] = one;
        }
    }
    drawn->count = kept;

    if (!warn_of(site, part, specks,
                 specks.count > 1 ? "shapes under 1 cm across" : "shape under 1 cm across",
                 trouble) ||
        (loose.count > 0 && !join_lines(site, part, &loose, trouble))) {
        return false;
    }
    for (size_t i = 0; i < drawn->count; i++) {
        if (!ARRAY_PUSH(site->memory, site->areas[part], shape_of(&drawn->items[i]))) {
            return NO_MEMORY(trouble);
        }
    }
    return true;
}
