// Tries shapes by sampling them: the map tells the room at each point, and the widest way to it.

#include "reach/reach.h"

#include "base/key_table.h"
#include "map/joins.h"
#include "map/map.h"
#include "map/nooks.h"
#include "map/shape.h"
#include "scenario/level.h"

// A search that finds nothing looks at a point for every so many square metres, within limits.
static const double SAMPLE_AREA = 0.02;
enum {
    FEWEST_SAMPLES = 256,
    MOST_SAMPLES = 20000,
    RINGS = 24, // round a point where the body does not fit
    SPOKES = 32,
    MOST_NOOKS = 16, // points in a row that are in nooks, before the shape is taken to be all nooks
};

bool am_reach_open(heap *memory, const scenario *scene, const amble_map *map, period during,
                   reachability *opened) {
    *opened = (reachability){.scene = scene, .map = map, .barred = map, .during = during};
    if (!am_reach_find_crossings(memory, opened)) {
        return false;
    }
    opened->landings = HEAP_NEW(memory, landing, opened->crossings.count + 1);
    return opened->landings != NULL;
}

typedef struct sampler {
    const amble_shape *shape;
    extent box;
    int next, count;
    amble_location at;
} sampler;

static sampler sampler_within(const amble_shape *shape, extent box) {
    double size = (box.high.x - box.low.x) * (box.high.y - box.low.y);
    bool is_point = vec_distance(box.low, box.high) == 0;
    int count = is_point ? 1 : (int)clamp(size / SAMPLE_AREA, FEWEST_SAMPLES, MOST_SAMPLES);
    return (sampler){shape, box, 0, count, {box.low, shape->floor}};
}

static sampler sampler_start(const amble_shape *shape) {
    return sampler_within(shape, am_shapes_extent((amble_shapes){shape, 1}));
}

static double fraction(double x) {
    return x - (double)round_down(x);
}

// Starts in the middle. Steps by powers of the plastic number spread any number of points evenly.
static bool sampler_next(sampler *points) {
    extent box = points->box;
    while (points->next < points->count) {
        int i = points->next++;
        points->at.point =
            (vec){box.low.x + (box.high.x - box.low.x) * fraction(0.5 + i * 0.7548776662),
                  box.low.y + (box.high.y - box.low.y) * fraction(0.5 + i * 0.5698402910)};
        if (points->shape->kind == AMBLE_SHAPE_BOX ||
            am_shape_contains(points->shape, points->at.point)) {
            return true;
        }
    }
    return false;
}

static bool fits(const amble_map *map, amble_location at, double radius) {
    double needed = radius + AMBLE_ROUTE_MARGIN;
    return amble_map_clearance(map, at, needed) >= needed;
}

// For a point of a shape.
static bool has_room(const amble_map *map, amble_location at, double radius) {
    return am_keeps_to_its_floor(map, at) && fits(map, at, radius);
}

bool am_reach_has_open_floor(const amble_map *map, const amble_shape *shape, extent box,
                             double radius) {
    int nooks = 0;
    for (sampler points = sampler_within(shape, box);
         nooks < MOST_NOOKS && sampler_next(&points);) {
        if (has_room(map, points.at, radius)) {
            if (!am_is_nook(map, points.at, radius)) {
                return true;
            }
            nooks++;
        }
    }
    return false;
}

// From a point on the floor, it looks only at floor that is joined to it.
static bool find_fit_near(const reachability *land, amble_location at, double radius, double leeway,
                          amble_location *found) {
    bool on_floor = amble_map_clearance(land->map, at, AMBLE_ROUTE_MARGIN) > 0;
    for (int ring = 1; ring <= RINGS; ring++) {
        double distance = leeway * (ring * ring) / (RINGS * RINGS);
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            *found = (amble_location){
                vec_along(at.point, am_direction((double)spoke / SPOKES), distance), at.floor};
            if (fits(land->map, *found, radius) &&
                (!on_floor || amble_map_widest_way(land->map, at, *found) > 0)) {
                return true;
            }
        }
    }
    return false;
}

size_t am_reach_footholds(const reachability *land, const amble_shape *shape, double radius,
                          double leeway, amble_location *found, size_t capacity) {
    size_t count = 0;
    for (sampler points = sampler_start(shape); count < capacity && sampler_next(&points);) {
        if (has_room(land->map, points.at, radius)) {
            found[count++] = points.at;
        }
    }

    sampler points = sampler_start(shape);
    for (int tries = 0; count == 0 && leeway > 0 && tries < SPOKES && sampler_next(&points);
         tries++) {
        count = find_fit_near(land, points.at, radius, leeway, found);
    }
    return count;
}

static double width_needed(double radius) {
    return 2 * (radius + AMBLE_ROUTE_MARGIN);
}

bool am_reach_joins(const reachability *land, amble_location from, amble_location to,
                    double radius) {
    return amble_map_widest_way(land->barred, from, to) >= width_needed(radius);
}

int32_t am_reach_part(const reachability *land, amble_location at, double radius) {
    const navmesh *mesh = &land->barred->mesh;
    location local = {grid_snap(vec_sub(at.point, land->map->origin)), at.floor};
    int32_t triangle = am_mesh_locate_on(mesh, mesh_settle(mesh, local));
    return triangle == NOWHERE ? NOWHERE : am_mesh_part(mesh, triangle, width_needed(radius));
}

// Whether a local point is in the triangle, and clear of its corners and walls. That rules out the
// many scraps of floor in corners without a search for walls.
static bool is_well_within(const navmesh *mesh, int32_t triangle, vec point, double clearance) {
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        vec from = grid_metres(edge_from(mesh, edge));
        vec to = grid_metres(edge_to(mesh, edge));
        if (vec_cross(vec_sub(to, from), vec_sub(point, from)) < 0 ||
            (mesh->twins[edge] == NOWHERE ? distance_to_segment(point, from, to)
                                          : vec_distance(point, from)) < clearance) {
            return false;
        }
    }
    return true;
}

// The part of a box that the triangle's own box covers. False if that has no area.
static bool cut_to_triangle(const amble_map *map, int32_t triangle, extent *box) {
    grid_box own = am_triangle_block(&map->mesh, triangle).box;
    vec low = vec_add(grid_metres(own.low), map->origin);
    vec high = vec_add(grid_metres(own.high), map->origin);
    box->low = (vec){most(box->low.x, low.x), most(box->low.y, low.y)};
    box->high = (vec){least(box->high.x, high.x), least(box->high.y, high.y)};
    return box->low.x < box->high.x && box->low.y < box->high.y;
}

static bool is_clear_of(const amble_shape *shape, extent box) {
    vec middle = vec_scale(vec_add(box.low, box.high), 0.5);
    return !am_shape_contains(shape, middle) &&
           vec_distance(middle, am_shape_nearest_edge(shape, middle)) >
               vec_distance(middle, box.low);
}

static bool find_foothold_in(const amble_map *map, int32_t triangle, const amble_shape *shape,
                             extent box, double radius, amble_location *found) {
    if (!cut_to_triangle(map, triangle, &box) || is_clear_of(shape, box)) {
        return false;
    }
    // The shape may have many vertices, so it is asked last.
    const amble_shape anywhere = {.kind = AMBLE_SHAPE_BOX, .floor = shape->floor};
    for (sampler points = sampler_within(&anywhere, box); sampler_next(&points);) {
        if (is_well_within(&map->mesh, triangle, vec_sub(points.at.point, map->origin),
                           radius + AMBLE_ROUTE_MARGIN) &&
            am_shape_contains(shape, points.at.point) && has_room(map, points.at, radius)) {
            *found = points.at;
            return true;
        }
    }
    return false;
}

bool am_reach_footholds_apart(heap *memory, const reachability *land, const amble_shape *shape,
                              double radius, location_list *found) {
    const amble_map *map = land->map;
    extent box = am_shapes_extent((amble_shapes){shape, 1});
    grid_box local = {grid_snap(vec_sub(box.low, map->origin)),
                      grid_snap(vec_sub(box.high, map->origin))};
    key_table parts = {0};
    bool listed = true;
    for (block_search under = triangles_in(&map->mesh, shape->floor, local);
         listed && block_search_next(&under);) {
        uint64_t part =
            (uint64_t)am_mesh_part(&land->barred->mesh, under.item, width_needed(radius));
        amble_location at;
        if (map->mesh.surface_of[under.item] == shape->floor && am_table_find(&parts, part) < 0 &&
            find_foothold_in(map, under.item, shape, box, radius, &at)) {
            listed = am_table_add(&parts, memory, part) >= 0 && ARRAY_PUSH(memory, *found, at);
        }
    }
    am_heap_release(memory, parts.keys.items);
    am_heap_release(memory, parts.slots.items);
    return listed;
}

// What has been seen of a trial's shapes so far.
typedef struct evidence {
    verdict best;
    bool on_floor, fits;
    bool is_shut_out;        // somewhere, only a door that never opens is in the way
    const landing *hindered; // from which they could be reached, if any
} evidence;

// True once the trial has succeeded.
static bool try_point(const reachability *land, const trial *asked, amble_location at,
                      evidence *seen) {
    double space = 2 * amble_map_clearance(land->map, at, INFINITY);
    if (space == 0) {
        return false;
    }
    if (!seen->on_floor) {
        seen->best.at = at;
    }
    seen->on_floor = true;
    seen->fits |= space >= width_needed(asked->radius);
    for (const landing *from = land->landings; from < land->landings + land->landing_count;
         from++) {
        double width = least(space, amble_map_widest_way(land->map, from->at, at));
        bool is_wide = width >= width_needed(asked->radius);
        bool is_open = is_wide && am_reach_joins(land, from->at, at, asked->radius);
        if (from->cause != HINDRANCE_NONE) {
            seen->hindered = is_open && !seen->hindered ? from : seen->hindered;
        } else if (is_open) {
            seen->best.at = at;
            return true;
        } else {
            seen->best.width = most(seen->best.width, width);
            seen->is_shut_out |= is_wide;
        }
    }
    return false;
}

static bool try_shape(const reachability *land, const trial *asked, const amble_shape *shape,
                      evidence *seen) {
    seen->fits = false;
    for (sampler points = sampler_start(shape); sampler_next(&points);) {
        if (am_keeps_to_its_floor(land->map, points.at) &&
            try_point(land, asked, points.at, seen)) {
            return true;
        }
    }
    amble_location near;
    return asked->near_will_do && !seen->fits &&
           am_reach_footholds(land, shape, asked->radius, asked->radius + AMBLE_POINT_LEEWAY, &near,
                              1) > 0 &&
           try_point(land, asked, near, seen);
}

// Whether anything at all can get onto a stair that ends on the floor.
static bool stair_leads_to(const reachability *land, const trial *asked, int floor) {
    const scenario *scene = land->scene;
    size_t first = asked->house ? asked->house->first_stair : 0;
    size_t count = asked->house ? asked->house->stair_count : scene->stairs.count;
    for (size_t i = first; i < first + count; i++) {
        amble_stair_def flight = scene->stairs.items[i].def;
        vec sum = vec_add(vec_add(flight.bottom.from, flight.bottom.to),
                          vec_add(flight.top.from, flight.top.to));
        amble_location middle = {vec_scale(sum, 0.25), (int)(scene->floors.count + i)};
        if ((flight.bottom.floor == floor || flight.top.floor == floor) &&
            amble_map_widest_way(land->map, asked->from, middle) > 0) {
            return true;
        }
    }
    return false;
}

static hindrance find_cause(const reachability *land, const trial *asked, const evidence *seen) {
    if (!seen->on_floor) {
        return HINDRANCE_NO_FLOOR;
    }
    if (seen->hindered) {
        return seen->hindered->cause;
    }
    if (seen->is_shut_out) {
        return HINDRANCE_DOOR_SHUT;
    }
    if (seen->best.width > 0) {
        return HINDRANCE_TOO_NARROW;
    }
    if (has_level(land->scene)) {
        return HINDRANCE_NO_WAY;
    }
    int floor = seen->best.at.floor;
    return floor == asked->from.floor || stair_leads_to(land, asked, floor) ? HINDRANCE_NO_DOOR
                                                                            : HINDRANCE_NO_STAIR;
}

verdict am_reach_try(reachability *land, const trial *asked) {
    am_reach_follow_crossings(land, asked);
    extent box = am_shapes_extent((amble_shapes){asked->to.items, 1});
    evidence seen = {
        .best.at = {vec_scale(vec_add(box.low, box.high), 0.5), asked->to.items[0].floor}};
    for (size_t i = 0; i < asked->to.count; i++) {
        if (try_shape(land, asked, &asked->to.items[i], &seen)) {
            return (verdict){.cause = HINDRANCE_NONE, .at = seen.best.at, .way = NO_LINK};
        }
    }
    seen.best.cause = find_cause(land, asked, &seen);
    seen.best.blamed = seen.hindered ? seen.hindered->blamed : NULL;
    seen.best.way = seen.best.blamed ? seen.best.blamed->way : NO_LINK;
    seen.best.width = most(seen.best.width - 2 * AMBLE_ROUTE_MARGIN, 0);
    return seen.best;
}
