// Finds the voids of a floor: outlines within outlines, as an atrium or a courtyard is drawn.

#include "import/outlines.h"

// One area lies within another if this share of it does.
static const double NEARLY_ALL = 0.999;

typedef struct nesting {
    const GEOSPreparedGeometry *prepared;
    double size;
    size_t parent; // the smallest outline that lies right round it, or its own number
    bool is_void, is_settled;
    bool adds_nothing;   // as a larger outline covers it
    geometry_list voids; // within it
} nesting;

typedef struct void_search {
    sketch *floor;
    area_index index, starts, exits;
    nesting *all; // per area
} void_search;

// Whether both are outlines, and the one has the other within it. They may touch.
static bool covers(void_search *found, size_t outer, size_t inner) {
    const feature *areas = found->floor->areas.items;
    return areas[outer].kind == FEATURE_LINE && areas[inner].kind == FEATURE_LINE &&
           found->all[inner].size < NEARLY_ALL * found->all[outer].size &&
           GEOSPreparedCovers_r(found->floor->work.geos, found->all[outer].prepared,
                                found->index.areas.items[inner]) == 1;
}

static bool surrounds(void_search *found, size_t outer, size_t inner) {
    return covers(found, outer, inner) &&
           GEOSPreparedContainsProperly_r(found->floor->work.geos, found->all[outer].prepared,
                                          found->index.areas.items[inner]) == 1;
}

static void find_parent(void_search *found, size_t inner) {
    nesting *one = &found->all[inner];
    am_overlay_search(&found->floor->work, &found->index, found->index.areas.items[inner]);
    for (size_t i = 0; i < found->index.found.count; i++) {
        size_t outer = found->index.found.items[i];
        bool is_closer =
            one->parent == inner || found->all[outer].size < found->all[one->parent].size;
        one->adds_nothing = one->adds_nothing || covers(found, outer, inner);
        one->parent = is_closer && surrounds(found, outer, inner) ? outer : one->parent;
    }
}

// Floor and void take turns from the outside in. An outline where people start or leave is a room.
static bool is_void(void_search *found, size_t number) {
    nesting *one = &found->all[number];
    if (!one->is_settled && one->parent != number) {
        overlay *work = &found->floor->work;
        const GEOSGeometry *region = found->index.areas.items[number];
        bool is_island = is_void(found, one->parent);
        one->is_void = !is_island &&
                       !am_overlay_holds_one(work, region, &found->starts, NEARLY_ALL) &&
                       !am_overlay_holds_one(work, region, &found->exits, NEARLY_ALL);
        one->adds_nothing = !is_island && !one->is_void;
    }
    one->is_settled = true;
    return one->is_void;
}

static void assign_void(void_search *found, size_t inner) {
    overlay *work = &found->floor->work;
    am_overlay_search(work, &found->index, found->index.areas.items[inner]);
    for (size_t i = 0; i < found->index.found.count; i++) {
        size_t outer = found->index.found.items[i];
        if (surrounds(found, outer, inner)) {
            am_overlay_push(work, &found->all[outer].voids, found->index.areas.items[inner]);
        }
    }
}

static bool cut(void_search *found) {
    sketch *floor = found->floor;
    overlay *work = &floor->work;
    feature_list kept = {0};
    litter voids = {0};
    litter rooms = {0};
    for (size_t i = 0; i < floor->areas.count; i++) {
        const nesting *one = &found->all[i];
        if (one->is_void || one->adds_nothing) {
            litter_add(one->is_void ? &voids : &rooms,
                       floor->areas.items[i].rings.outline.points[0]);
        }
        if (!one->is_void && one->voids.count == 0) {
            work->has_failed |= !ARRAY_PUSH(floor->site->memory, kept, floor->areas.items[i]);
        } else if (!one->is_void) {
            GEOSGeometry *rest = GEOSDifference_r(work->geos, found->index.areas.items[i],
                                                  am_overlay_union(work, one->voids));
            am_overlay_export(work, am_overlay_keep(work, rest), floor->site->memory, &kept);
        }
    }
    floor->areas = kept;
    return am_sketch_warn(floor, voids, "took", "outline within an outline for a hole",
                          "outlines within an outline for holes") &&
           am_sketch_warn(floor, rooms, "took",
                          "outline within an outline for floor, as it touches the edge or holds a "
                          "start area or an exit",
                          "outlines within an outline for floor, as they touch the edge or hold a "
                          "start area or an exit");
}

bool am_sketch_cut_voids(sketch *floor) {
    overlay *work = &floor->work;
    void_search found = {
        .floor = floor,
        .index = am_overlay_index(work, &floor->areas),
        .starts = am_overlay_index(work, &floor->site->drawn[ROLE_START]),
        .exits = am_overlay_index(work, &floor->site->drawn[ROLE_EXIT]),
        .all = HEAP_NEW(&work->memory, nesting, floor->areas.count),
    };
    size_t count = floor->areas.count;
    if (!found.all || found.index.areas.count != count) {
        return NO_MEMORY(floor->trouble);
    }
    for (size_t i = 0; i < count; i++) {
        const GEOSGeometry *region = found.index.areas.items[i];
        found.all[i] = (nesting){.prepared = GEOSPrepare_r(work->geos, region),
                                 .size = am_overlay_size(work, region),
                                 .parent = i};
    }
    for (size_t i = 0; i < count; i++) {
        find_parent(&found, i);
    }
    for (size_t i = 0; i < count; i++) {
        if (is_void(&found, i)) {
            assign_void(&found, i);
        }
    }
    for (size_t i = 0; i < count; i++) {
        GEOSPreparedGeom_destroy_r(work->geos, found.all[i].prepared);
    }
    return cut(&found);
}
