// Tells storeys from the stray elevations of a flat plan, by the heights of the floor's outlines.
//
// Two outlines are storeys if one lies over the other, at about a storey's height. Walls and
// everything else may be at any height.

#include "import/outlines.h"

#include <stdlib.h>

static const double TALLEST_STOREY = 20; // metres; what is further off has another datum
static const double LEAST_OVERLAP = 4;   // square metres; rooms overlap by less in a doorway

// What is drawn from one height up to a person's headroom above it.
typedef struct band {
    double height;
    const GEOSGeometry *cover;
} band;

typedef ARRAY(band) band_list;

static int lowest_first(const void *first, const void *second) {
    double a = ((const feature *)first)->height;
    double b = ((const feature *)second)->height;
    return (a > b) - (a < b);
}

// Adds all that the features enclose, unless that is nothing.
static bool add_band(sketch *drawn, feature_list features, band_list *bands) {
    overlay *work = &drawn->work;
    feature_list strays = {0};
    feature_list faces = {0};
    drawn->areas.count = drawn->loose.count = 0;
    if (!am_sketch_sort_out(drawn, &features) || !am_sketch_join(drawn, &faces, &strays)) {
        return false;
    }
    geometry_list parts = {0};
    for (size_t i = 0; i < drawn->areas.count; i++) {
        am_overlay_push(work, &parts, am_overlay_area(work, &drawn->areas.items[i]));
    }
    for (size_t i = 0; i < faces.count; i++) {
        am_overlay_push(work, &parts, am_overlay_area(work, &faces.items[i]));
    }
    band added = {features.items[0].height, am_overlay_union(work, parts)};
    return parts.count == 0 || ARRAY_PUSH(&work->memory, *bands, added) ||
           NO_MEMORY(drawn->trouble);
}

// Finds none in a flat plan.
static bool find_bands(sketch *drawn, band_list *bands) {
    const feature_list *floor = &drawn->site->drawn[ROLE_FLOOR];
    feature_list all = {0};
    for (size_t i = 0; i < floor->count; i++) {
        if (floor->items[i].has_height && !ARRAY_PUSH(&drawn->work.memory, all, floor->items[i])) {
            return NO_MEMORY(drawn->trouble);
        }
    }
    if (all.count > 0) {
        qsort(all.items, all.count, sizeof *all.items, lowest_first);
    }

    bool found = true;
    for (size_t first = 0, end = 0; found && first < all.count; first = end) {
        do {
            end++;
        } while (end < all.count &&
                 all.items[end].height - all.items[first].height < AMBLE_HEADROOM);
        feature_list own = {.items = all.items + first, .count = end - first};
        found = own.count == all.count || add_band(drawn, own, bands);
    }
    return found;
}

static bool compare_bands(sketch *drawn, const band_list *bands) {
    overlay *work = &drawn->work;
    const band *step = NULL; // the lower of the first two that are a storey apart
    for (size_t i = 0; i < bands->count; i++) {
        const band *lower = &bands->items[i];
        for (const band *upper = lower + 1;
             upper < ARRAY_END(*bands) && upper->height - lower->height <= TALLEST_STOREY;
             upper++) {
            const GEOSGeometry *both =
                am_overlay_keep(work, GEOSIntersection_r(work->geos, lower->cover, upper->cover));
            double overlap = am_overlay_size(work, both);
            if (overlap >= LEAST_OVERLAP) {
                return REFUSE(
                    drawn->trouble, drawn->site->where,
                    "this holds several storeys, as %.0f m² of floor at a height of %g m "
                    "lie over floor at %g m; save each storey as a file of its own, or leave "
                    "one out with --layer ignore=NAME. If it is one storey, draw it at one "
                    "elevation",
                    overlap, upper->height, lower->height);
            }
            step = step ? step : lower;
        }
    }
    return !step ||
           am_layout_warn(drawn->site, drawn->trouble,
                          "took the floor at heights of %g m and %g m for one storey, as neither "
                          "lies over the other; if they are two, import each by itself",
                          step[0].height, step[1].height);
}

bool am_layout_check_storeys(layout *site, problem *trouble) {
    sketch drawn = {
        .site = site, .part = ROLE_FLOOR, .work = am_overlay_create(), .trouble = trouble};
    band_list bands = {0};
    bool is_flat = find_bands(&drawn, &bands) && compare_bands(&drawn, &bands);
    am_overlay_destroy(&drawn.work);
    return is_flat;
}
