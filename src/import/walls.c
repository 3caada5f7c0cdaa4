// Makes obstacles of lines. What they enclose is solid unless it is a room, and the rest are walls.

#include "import/outlines.h"

// In metres. Too thin to narrow a way, and well above the 0.25 mm within which the map welds edges.
static const double WALL_THICKNESS = 0.002;

// A room covers the whole floor, or holds part of both a start area and an exit, which is often
// drawn across the outer wall. If the plan lacks one of the two, most of the floor stands in for
// it.
static const double WHOLE_FLOOR = 0.99;
static const double MOST_OF_THE_FLOOR = 0.5;
static const double PART_OF_A_PLACE = 0.25;

static const double MITRE_LIMIT = 2; // in thicknesses

typedef struct occupancy {
    area_index starts, exits;
    const GEOSGeometry *floor;
    double floor_size;
    bool may_have_rooms; // or else a large obstacle is more likely a courtyard
} occupancy;

static bool covers_floor(overlay *work, const occupancy *site, const GEOSGeometry *region,
                         double share) {
    double enough = share * site->floor_size;
    return am_overlay_size(work, region) >= enough &&
           am_overlay_size(work, am_overlay_keep(work, GEOSIntersection_r(work->geos, region,
                                                                          site->floor))) >= enough;
}

static bool holds(overlay *work, const occupancy *site, const GEOSGeometry *region,
                  area_index *places) {
    return places->areas.count > 0 ? am_overlay_holds_one(work, region, places, PART_OF_A_PLACE)
                                   : covers_floor(work, site, region, MOST_OF_THE_FLOOR);
}

static bool is_room(overlay *work, occupancy *site, const GEOSGeometry *region) {
    return covers_floor(work, site, region, WHOLE_FLOOR) ||
           (site->may_have_rooms && holds(work, site, region, &site->exits) &&
            holds(work, site, region, &site->starts));
}

static const GEOSGeometry *widen(overlay *work, const GEOSGeometry *geometry, double distance) {
    return am_overlay_keep(work, GEOSBufferWithStyle_r(work->geos, geometry, distance, 1,
                                                       GEOSBUF_CAP_SQUARE, GEOSBUF_JOIN_MITRE,
                                                       MITRE_LIMIT));
}

static bool has_outer_wall(sketch *obstacles, const occupancy *site) {
    overlay *work = &obstacles->work;
    bool found = false;
    for (size_t i = 0; !found && i < obstacles->areas.count; i++) {
        const feature *one = &obstacles->areas.items[i];
        found = one->kind == FEATURE_LINE &&
                covers_floor(work, site, am_overlay_area(work, one), WHOLE_FLOOR);
    }
    return found;
}

// They join the loose lines, so that the space between a wall's two faces comes out solid.
static void loosen_rooms(sketch *obstacles, occupancy *site) {
    overlay *work = &obstacles->work;
    size_t kept = 0;
    for (size_t i = 0; i < obstacles->areas.count; i++) {
        feature one = obstacles->areas.items[i];
        if (one.kind == FEATURE_LINE && is_room(work, site, am_overlay_area(work, &one))) {
            work->has_failed |= !ARRAY_PUSH(&work->memory, obstacles->loose, one);
        } else {
            obstacles->areas.items[kept++] = one;
        }
    }
    obstacles->areas.count = kept;
}

// A room's wall stands outside it, and so takes none of its floor.
static litter fill_faces(sketch *obstacles, occupancy *site, const feature_list *faces) {
    overlay *work = &obstacles->work;
    heap *memory = obstacles->site->memory;
    litter rooms = {0};
    for (size_t i = 0; i < faces->count; i++) {
        const GEOSGeometry *face = am_overlay_area(work, &faces->items[i]);
        if (is_room(work, site, face)) {
            GEOSGeometry *wall =
                GEOSDifference_r(work->geos, widen(work, face, WALL_THICKNESS), face);
            am_overlay_export(work, am_overlay_keep(work, wall), memory, &obstacles->areas);
            litter_add(&rooms, faces->items[i].rings.outline.points[0]);
        } else {
            work->has_failed |= !ARRAY_PUSH(memory, obstacles->areas, faces->items[i]);
        }
    }
    return rooms;
}

bool am_sketch_raise_walls(sketch *obstacles) {
    overlay *work = &obstacles->work;
    const feature_list *drawn = obstacles->site->drawn;
    occupancy site = {
        .starts = am_overlay_index(work, &drawn[ROLE_START]),
        .exits = am_overlay_index(work, &drawn[ROLE_EXIT]),
        .floor = am_overlay_union(work, am_overlay_index(work, &drawn[ROLE_FLOOR]).areas),
    };
    site.floor_size = am_overlay_size(work, site.floor);
    site.may_have_rooms =
        drawn[ROLE_START].count + drawn[ROLE_EXIT].count > 0 || has_outer_wall(obstacles, &site);
    loosen_rooms(obstacles, &site);

    feature_list faces = {0};
    feature_list strays = {0};
    if (!am_sketch_join(obstacles, &faces, &strays)) {
        return false;
    }
    litter rooms = fill_faces(obstacles, &site, &faces);
    for (size_t i = 0; i < strays.count; i++) {
        const GEOSGeometry *line = am_overlay_line(work, strays.items[i].rings.outline);
        am_overlay_export(work, widen(work, line, WALL_THICKNESS / 2), obstacles->site->memory,
                          &obstacles->areas);
    }
    return am_sketch_warn(obstacles, rooms, "took", "outline for the wall round a room",
                          "outlines for the walls round rooms") &&
           am_sketch_warn(obstacles, am_open_ends(&strays), "took",
                          "line that encloses nothing for a thin wall",
                          "lines that enclose nothing for thin walls");
}
