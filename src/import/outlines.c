// Makes areas of what people draw: closed polylines, circles, and loose lines and arcs that meet.

#include "import/outlines.h"

static const double SPECK = 0.01; // metres: what is shorter than this is debris

enum {
    LEAST_CIRCLE_POINTS = 64, // a circle of DXF comes with 90
    MAX_LOOSE_EDGES = 5000    // joining them takes quadratic time if they cross
};

bool am_sketch_warn(sketch *drawn, litter found, const char *verb, const char *one,
                    const char *many) {
    return found.count == 0 ||
           am_layout_warn(drawn->site, drawn->trouble, "%s: %s %zu %s, %s (%.3f, %.3f)",
                          am_role_word(drawn->part), verb, found.count,
                          found.count > 1 ? many : one, found.count > 1 ? "the first at" : "at",
                          found.first.x, found.first.y);
}

static bool is_closed(amble_ring line) {
    return line.count > 3 &&
           vec_distance(line.points[0], line.points[line.count - 1]) <= DRAWING_TOLERANCE;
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
        if (fabs(vec_distance(centre, ring.points[i]) - radius) > DRAWING_TOLERANCE / 10) {
            return am_feature_shape(one);
        }
    }
    return amble_circle(centre.x, centre.y, radius);
}

// Whether all of a line lies within the widths that lines were drawn with.
static bool is_stroked(overlay *work, area_index *strokes, amble_ring line) {
    bool is_within = true;
    for (size_t i = 0; is_within && i + 1 < line.count; i++) {
        vec middle = vec_scale(vec_add(line.points[i], line.points[i + 1]), 0.5);
        const GEOSGeometry *point =
            am_overlay_keep(work, GEOSGeom_createPointFromXY_r(work->geos, middle.x, middle.y));
        am_overlay_search(work, strokes, point);
        is_within = false;
        for (size_t j = 0; !is_within && j < strokes->found.count; j++) {
            is_within = GEOSIntersects_r(work->geos, strokes->areas.items[strokes->found.items[j]],
                                         point) == 1;
        }
    }
    return is_within;
}

// A line with a width is an area already. Debris is added to the sketch's.
static void sift_strays(sketch *drawn, feature_list *strays) {
    feature_list strokes = {0};
    for (size_t i = 0; i < drawn->areas.count; i++) {
        if (drawn->areas.items[i].stroke != NO_STROKE) {
            drawn->work.has_failed |=
                !ARRAY_PUSH(&drawn->work.memory, strokes, drawn->areas.items[i]);
        }
    }
    area_index index = am_overlay_index(&drawn->work, &strokes);
    size_t kept = 0;
    for (size_t i = 0; i < strays->count; i++) {
        feature one = strays->items[i];
        if (is_stroked(&drawn->work, &index, one.rings.outline)) {
            continue;
        }
        if (am_dimensions_of(&one, 1).length < SPECK) {
            litter_add(&drawn->specks, one.rings.outline.points[0]);
        } else {
            strays->items[kept++] = one;
        }
    }
    strays->count = kept;
}

bool am_sketch_join(sketch *drawn, feature_list *faces, feature_list *strays) {
    overlay *work = &drawn->work;
    geometry_list lines = {0};
    size_t edges = 0;
    for (size_t i = 0; i < drawn->loose.count; i++) {
        amble_ring line = drawn->loose.items[i].rings.outline;
        edges += line.count - 1;
        if (edges > MAX_LOOSE_EDGES) {
            return REFUSE(drawn->trouble, drawn->site->where,
                          "%s: the open lines have more than the limit of %d edges; join them into "
                          "closed polylines, or leave a layer out with --layer ignore=NAME",
                          am_role_word(drawn->part), MAX_LOOSE_EDGES);
        }
        am_overlay_push(work, &lines, am_overlay_line(work, line));
    }

    // This splits the lines where they cross, and brings together ends that nearly meet.
    const GEOSGeometry *woven = am_overlay_keep(
        work, GEOSUnaryUnionPrec_r(work->geos, am_overlay_collect(work, lines), DRAWING_TOLERANCE));
    GEOSGeometry *cuts = NULL;
    GEOSGeometry *dangles = NULL;
    GEOSGeometry *found = GEOSPolygonize_full_r(work->geos, woven, &cuts, &dangles, NULL);
    am_overlay_export(work, am_overlay_keep(work, found), drawn->site->memory, faces);

    geometry_list rest = {0};
    am_overlay_push(work, &rest, am_overlay_keep(work, dangles));
    am_overlay_push(work, &rest, am_overlay_keep(work, cuts));
    const GEOSGeometry *merged =
        am_overlay_keep(work, GEOSLineMerge_r(work->geos, am_overlay_union(work, rest)));
    am_overlay_export(work, merged, &work->memory, strays);
    sift_strays(drawn, strays);
    return true;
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

litter am_open_ends(const feature_list *strays) {
    return strays->count > 0 ? (litter){strays->count, find_open_end(strays)} : (litter){0};
}

// Each face counts as an outline like any other. Its holes are the outlines of further faces.
static bool outline_faces(sketch *drawn) {
    feature_list faces = {0};
    feature_list strays = {0};
    if (!am_sketch_join(drawn, &faces, &strays)) {
        return false;
    }
    for (size_t i = 0; i < faces.count; i++) {
        feature outline = {.kind = FEATURE_LINE, .rings.outline = faces.items[i].rings.outline};
        if (!ARRAY_PUSH(drawn->site->memory, drawn->areas, outline)) {
            return NO_MEMORY(drawn->trouble);
        }
    }
    return am_sketch_warn(drawn, am_open_ends(&strays), "left out", "line that encloses nothing",
                          "lines that enclose nothing");
}

// A point is somewhere to walk to, but nothing to stand on or to walk round.
static bool is_speck(const feature *one, role part) {
    if (one->kind == FEATURE_POINT) {
        return part != ROLE_EXIT && part != ROLE_WAYPOINT;
    }
    return am_dimensions_of(one, 1).length < SPECK;
}

// A closed line that only goes there and back is as loose as an open one.
static bool is_loose(feature one) {
    if (one.kind != FEATURE_LINE) {
        return false;
    }
    one.kind = FEATURE_POLYGON;
    dimensions size = am_dimensions_of(&one, 1);
    return !is_closed(one.rings.outline) ||
           (size.width < DRAWING_TOLERANCE && size.length >= SPECK);
}

bool am_sketch_sort_out(sketch *drawn, const feature_list *features) {
    for (size_t i = 0; i < features->count; i++) {
        feature one = features->items[i];
        feature_list *list = is_loose(one) ? &drawn->loose : &drawn->areas;
        if (list == &drawn->areas && is_speck(&one, drawn->part)) {
            litter_add(&drawn->specks, one.rings.outline.points[0]);
        } else if (!ARRAY_PUSH(drawn->site->memory, *list, one)) {
            return NO_MEMORY(drawn->trouble);
        }
    }
    return true;
}

static bool make_areas(sketch *drawn) {
    bool made;
    switch (drawn->part) {
    case ROLE_OBSTACLE:
        made = am_sketch_raise_walls(drawn);
        break;
    case ROLE_FLOOR:
        made = outline_faces(drawn) && am_sketch_cut_voids(drawn);
        break;
    default:
        made = outline_faces(drawn) && am_sketch_merge_twins(drawn);
    }
    return made && (!drawn->work.has_failed ||
                    REFUSE(drawn->trouble, drawn->site->where,
                           "%s: GEOS cannot make areas of these lines; draw them as closed "
                           "polylines that do not cross themselves",
                           am_role_word(drawn->part)));
}

bool am_layout_enclose(layout *site, role part, problem *trouble) {
    sketch drawn = {.site = site, .part = part, .work = am_overlay_create(), .trouble = trouble};
    bool made = am_sketch_sort_out(&drawn, &site->drawn[part]) && make_areas(&drawn) &&
                am_sketch_warn(&drawn, drawn.specks, "left out", "shape under 1 cm across",
                               "shapes under 1 cm across");
    am_overlay_destroy(&drawn.work);

    site->drawn[part] = drawn.areas;
    for (size_t i = 0; made && i < drawn.areas.count; i++) {
        feature *one = &drawn.areas.items[i];
        one->kind = one->kind == FEATURE_POINT ? FEATURE_POINT : FEATURE_POLYGON;
        made = ARRAY_PUSH(site->memory, site->areas[part], shape_of(one)) || NO_MEMORY(trouble);
    }
    return made;
}
