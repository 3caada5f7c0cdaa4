// Makes one place of a region that is drawn twice, as by an outline and its hatch.

#include "import/outlines.h"

#include "drawing/units.h"

// The share of its size by which a region may differ from itself. A curve is cut into other edges
// in a hatch than in an outline, which changes a circle's area by about 0.1%.
static const double CURVE_SLACK = 0.005;

typedef struct region {
    feature drawn;
    extent box;
    const GEOSGeometry *area, *without_holes;
} region;

static region region_of(overlay *work, feature drawn) {
    feature filled = drawn;
    filled.rings.hole_count = 0;
    return (region){.drawn = drawn,
                    .box = am_dimensions_of(&drawn, 1).box,
                    .area = am_overlay_area(work, &drawn),
                    .without_holes = am_overlay_area(work, &filled)};
}

static bool boxes_agree(extent a, extent b) {
    double slack = 2 * DRAWING_TOLERANCE + CURVE_SLACK * vec_distance(a.low, a.high);
    return vec_distance(a.low, b.low) <= slack && vec_distance(a.high, b.high) <= slack;
}

static bool areas_agree(overlay *work, const GEOSGeometry *a, const GEOSGeometry *b) {
    double perimeter = 0;
    GEOSLength_r(work->geos, a, &perimeter);
    const GEOSGeometry *apart = am_overlay_keep(work, GEOSSymDifference_r(work->geos, a, b));
    return am_overlay_size(work, apart) <=
           most(DRAWING_TOLERANCE * perimeter, CURVE_SLACK * am_overlay_size(work, a));
}

// An outline cannot show the islands that its hatch leaves.
static bool are_twins(overlay *work, const region *a, const region *b) {
    bool has_outline = a->drawn.kind == FEATURE_LINE || b->drawn.kind == FEATURE_LINE;
    return boxes_agree(a->box, b->box) &&
           (has_outline ? areas_agree(work, a->without_holes, b->without_holes)
                        : areas_agree(work, a->area, b->area));
}

// The outline follows a curve more truly, but only the hatch has islands.
static void merge(region *kept, const region *twin) {
    property_list *properties =
        kept->drawn.properties ? kept->drawn.properties : twin->drawn.properties;
    bool is_truer = twin->drawn.kind == FEATURE_LINE || twin->drawn.rings.hole_count > 0;
    if (is_truer && kept->drawn.rings.hole_count == 0) {
        *kept = *twin;
    }
    kept->drawn.properties = properties;
}

// The limit is on what is drawn, as comparing it takes quadratic time.
bool am_sketch_merge_twins(sketch *places) {
    if (!am_layout_check_count(places->site, places->part, places->areas.count, places->trouble)) {
        return false;
    }
    overlay *work = &places->work;
    ARRAY(region) kept = {0};
    for (size_t i = 0; i < places->areas.count; i++) {
        region one = region_of(work, places->areas.items[i]);
        size_t twin = 0;
        while (twin < kept.count && !are_twins(work, &kept.items[twin], &one)) {
            twin++;
        }
        if (twin < kept.count) {
            merge(&kept.items[twin], &one);
        } else if (!ARRAY_PUSH(&work->memory, kept, one)) {
            return NO_MEMORY(places->trouble);
        }
    }
    for (size_t i = 0; i < kept.count; i++) {
        places->areas.items[i] = kept.items[i].drawn;
    }
    places->areas.count = kept.count;
    return true;
}
