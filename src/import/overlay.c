// Carries features into GEOS and back, and keeps track of what GEOS makes.

#include "import/overlay.h"

static const double POINT_RADIUS = 0.01; // metres

enum {
    TREE_NODE_CAPACITY = 10 // as GEOS advises
};

// NOLINTBEGIN(bugprone-sizeof-expression): GEOS gives only pointers, so its arrays are of those

overlay am_overlay_create(void) {
    overlay work = {.geos = GEOS_init_r(), .memory = am_heap_create((amble_allocator){0})};
    work.empty = GEOSGeom_createEmptyPolygon_r(work.geos);
    return work;
}

void am_overlay_destroy(overlay *work) {
    for (size_t i = 0; i < work->trees.count; i++) {
        GEOSSTRtree_destroy_r(work->geos, work->trees.items[i]);
    }
    for (size_t i = 0; i < work->geometries.count; i++) {
        GEOSGeom_destroy_r(work->geos, work->geometries.items[i]);
    }
    GEOSGeom_destroy_r(work->geos, work->empty);
    GEOS_finish_r(work->geos);
    am_heap_destroy(&work->memory);
}

const GEOSGeometry *am_overlay_keep(overlay *work, GEOSGeometry *made) {
    if (made && ARRAY_PUSH(&work->memory, work->geometries, made)) {
        return made;
    }
    GEOSGeom_destroy_r(work->geos, made);
    work->has_failed = true;
    return work->empty;
}

void am_overlay_push(overlay *work, geometry_list *list, const GEOSGeometry *added) {
    work->has_failed |= !ARRAY_PUSH(&work->memory, *list, added);
}

const GEOSGeometry *am_overlay_line(overlay *work, amble_ring line) {
    GEOSCoordSequence *points =
        GEOSCoordSeq_copyFromBuffer_r(work->geos, &line.points->x, (unsigned)line.count, 0, 0);
    return am_overlay_keep(work, GEOSGeom_createLineString_r(work->geos, points));
}

// GEOS wants the first point again at the end, and does not mind it twice.
static GEOSGeometry *make_ring(overlay *work, amble_ring ring) {
    GEOSCoordSequence *points = GEOSCoordSeq_create_r(work->geos, (unsigned)ring.count + 1, 2);
    for (size_t i = 0; points && i <= ring.count; i++) {
        vec point = ring.points[i < ring.count ? i : 0];
        GEOSCoordSeq_setXY_r(work->geos, points, (unsigned)i, point.x, point.y);
    }
    return GEOSGeom_createLinearRing_r(work->geos, points);
}

static GEOSGeometry *make_polygon(overlay *work, const feature *one) {
    GEOSGeometry **rings = HEAP_NEW(&work->memory, GEOSGeometry *, one->rings.hole_count + 1);
    if (!rings) {
        return NULL;
    }
    for (size_t i = 0; i <= one->rings.hole_count; i++) {
        rings[i] = make_ring(work, feature_ring(one, i));
    }
    GEOSGeometry *polygon =
        GEOSGeom_createPolygon_r(work->geos, rings[0], rings + 1, (unsigned)one->rings.hole_count);
    am_heap_release(&work->memory, rings);
    return polygon;
}

const GEOSGeometry *am_overlay_area(overlay *work, const feature *one) {
    GEOSContextHandle_t geos = work->geos;
    if (one->kind == FEATURE_POINT) {
        vec at = one->rings.outline.points[0];
        const GEOSGeometry *point =
            am_overlay_keep(work, GEOSGeom_createPointFromXY_r(geos, at.x, at.y));
        return am_overlay_keep(work, GEOSBuffer_r(geos, point, POINT_RADIUS, 1));
    }
    const GEOSGeometry *polygon = am_overlay_keep(work, make_polygon(work, one));
    if (GEOSisValid_r(geos, polygon) == 1) {
        return polygon;
    }
    GEOSMakeValidParams *repair = GEOSMakeValidParams_create_r(geos);
    GEOSMakeValidParams_setMethod_r(geos, repair, GEOS_MAKE_VALID_STRUCTURE);
    GEOSMakeValidParams_setKeepCollapsed_r(geos, repair, false);
    GEOSGeometry *valid = GEOSMakeValidWithParams_r(geos, polygon, repair);
    GEOSMakeValidParams_destroy_r(geos, repair);
    return am_overlay_keep(work, valid);
}

const GEOSGeometry *am_overlay_collect(overlay *work, geometry_list parts) {
    GEOSGeometry **copies = HEAP_NEW(&work->memory, GEOSGeometry *, parts.count);
    for (size_t i = 0; copies && i < parts.count; i++) {
        copies[i] = GEOSGeom_clone_r(work->geos, parts.items[i]);
    }
    return am_overlay_keep(work,
                           copies ? GEOSGeom_createCollection_r(work->geos, GEOS_GEOMETRYCOLLECTION,
                                                                copies, (unsigned)parts.count)
                                  : NULL);
}

const GEOSGeometry *am_overlay_union(overlay *work, geometry_list parts) {
    return am_overlay_keep(work, GEOSUnaryUnion_r(work->geos, am_overlay_collect(work, parts)));
}

double am_overlay_size(overlay *work, const GEOSGeometry *region) {
    double size = 0;
    GEOSArea_r(work->geos, region, &size);
    return size;
}

// The tree's items are the addresses of the list's.
area_index am_overlay_index(overlay *work, const feature_list *features) {
    area_index index = {.tree = GEOSSTRtree_create_r(work->geos, TREE_NODE_CAPACITY)};
    if (!index.tree || !ARRAY_PUSH(&work->memory, work->trees, index.tree) ||
        !ARRAY_RESERVE(&work->memory, index.areas, features->count) ||
        !ARRAY_RESERVE(&work->memory, index.found, features->count)) {
        work->has_failed = true;
        return (area_index){0};
    }
    for (size_t i = 0; i < features->count; i++) {
        am_overlay_push(work, &index.areas, am_overlay_area(work, &features->items[i]));
        GEOSSTRtree_insert_r(work->geos, index.tree, index.areas.items[i], &index.areas.items[i]);
    }
    return index;
}

static void note_found(void *item, void *context) {
    area_index *index = context;
    index->found.items[index->found.count++] =
        (size_t)((const GEOSGeometry **)item - index->areas.items);
}

void am_overlay_search(overlay *work, area_index *index, const GEOSGeometry *near) {
    index->found.count = 0;
    if (index->areas.count > 0) {
        GEOSSTRtree_query_r(work->geos, index->tree, near, note_found, index);
    }
}

bool am_overlay_holds_one(overlay *work, const GEOSGeometry *region, area_index *index,
                          double share) {
    double room = am_overlay_size(work, region);
    am_overlay_search(work, index, region);
    for (size_t i = 0; i < index->found.count; i++) {
        const GEOSGeometry *other = index->areas.items[index->found.items[i]];
        double enough = share * am_overlay_size(work, other);
        if (enough > 0 && room >= enough &&
            am_overlay_size(work, am_overlay_keep(work, GEOSIntersection_r(work->geos, region,
                                                                           other))) >= enough) {
            return true;
        }
    }
    return false;
}

void am_overlay_export(overlay *work, const GEOSGeometry *geometry, heap *memory,
                       feature_list *list) {
    feature_set set = {.memory = memory, .all = *list};
    problem trouble;
    work->has_failed |= !am_features_from_geos(&set, work->geos, geometry, &trouble);
    *list = set.all;
}

// NOLINTEND(bugprone-sizeof-expression)
