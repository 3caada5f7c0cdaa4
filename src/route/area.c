// Turning shapes into areas, and testing points against them.

#include "route/area.h"

enum {
    CIRCLE_POINTS = 32,
    FEW_PARTS = 8,
};

// Where an area's next ring and next point go.
typedef struct area_store {
    amble_ring *rings;
    vec *points;
    vec origin;
} area_store;

static size_t hole_count_of(const amble_shape *shape) {
    return shape->kind == AMBLE_SHAPE_POLYGON ? shape->polygon.hole_count : 0;
}

static size_t point_count_of(const amble_shape *shape) {
    if (shape->kind == AMBLE_SHAPE_BOX) {
        return 4;
    }
    if (shape->kind == AMBLE_SHAPE_CIRCLE) {
        return shape->circle.radius > 0 ? CIRCLE_POINTS : 1;
    }
    size_t count = shape->polygon.outline.count;
    for (size_t i = 0; i < shape->polygon.hole_count; i++) {
        count += shape->polygon.holes[i].count;
    }
    return count;
}

static amble_ring store_ring(area_store *store, const vec *points, size_t count) {
    amble_ring ring = {store->points, count};
    for (size_t i = 0; i < count; i++) {
        *store->points++ = vec_sub(points[i], store->origin);
    }
    return ring;
}

static amble_ring store_outline(area_store *store, const amble_shape *shape) {
    if (shape->kind == AMBLE_SHAPE_POLYGON) {
        return store_ring(store, shape->polygon.outline.points, shape->polygon.outline.count);
    }
    if (shape->kind == AMBLE_SHAPE_BOX) {
        vec a = shape->box.corner;
        vec b = shape->box.opposite;
        return store_ring(store, (vec[]){a, {b.x, a.y}, b, {a.x, b.y}}, 4);
    }
    vec points[CIRCLE_POINTS];
    for (int i = 0; i < CIRCLE_POINTS; i++) {
        vec spoke = am_direction((double)i / CIRCLE_POINTS);
        points[i] = vec_along(shape->circle.centre, spoke, shape->circle.radius);
    }
    return store_ring(store, points, point_count_of(shape));
}

static area_part store_part(area_store *store, const amble_shape *shape) {
    amble_shape local = {.kind = AMBLE_SHAPE_POLYGON, .floor = shape->floor};
    local.polygon =
        (amble_polygon_shape){store_outline(store, shape), store->rings, hole_count_of(shape)};
    for (size_t i = 0; i < hole_count_of(shape); i++) {
        amble_ring hole = shape->polygon.holes[i];
        *store->rings++ = store_ring(store, hole.points, hole.count);
    }
    return (area_part){local, am_shapes_extent((amble_shapes){&local, 1})};
}

static bool plant_tree(heap *memory, area *place) {
    grid_box *boxes = HEAP_NEW(memory, grid_box, (size_t)place->part_count);
    for (int32_t i = 0; boxes && i < place->part_count; i++) {
        boxes[i] = grid_box_round(place->parts[i].bounds.low, place->parts[i].bounds.high, 0);
    }
    bool planted = boxes && am_box_tree_build(memory, boxes, place->part_count, &place->tree);
    am_heap_release(memory, boxes);
    return planted;
}

bool am_area_create(heap *memory, amble_shapes shapes, vec origin, area *created) {
    size_t hole_count = 0;
    size_t point_count = 0;
    for (size_t i = 0; i < shapes.count; i++) {
        hole_count += hole_count_of(&shapes.items[i]);
        point_count += point_count_of(&shapes.items[i]);
    }
    size_t size = shapes.count * sizeof(area_part) + point_count * sizeof(vec) +
                  hole_count * sizeof(amble_ring);
    area_part *parts = am_heap_allocate(memory, size, 1);
    if (!parts) {
        return false;
    }

    vec *points = (vec *)(parts + shapes.count);
    area_store store = {(amble_ring *)(points + point_count), points, origin};
    for (size_t i = 0; i < shapes.count; i++) {
        parts[i] = store_part(&store, &shapes.items[i]);
    }
    area place = {.parts = parts, .part_count = (int32_t)shapes.count, .cost = 1};
    if (place.part_count > FEW_PARTS && !plant_tree(memory, &place)) {
        am_heap_release(memory, parts);
        return false;
    }
    *created = place;
    return true;
}

void am_area_destroy(heap *memory, area *place) {
    am_heap_release(memory, place->parts);
    am_heap_release(memory, place->tree.nodes);
}

bool am_area_is_within(const area *place, double reach) {
    bool is_within = true;
    for (const area_part *part = place->parts; part < place->parts + place->part_count; part++) {
        for (size_t i = 0; i <= part->shape.polygon.hole_count; i++) {
            amble_ring ring = part_ring(part, i);
            for (size_t k = 0; k < ring.count; k++) {
                is_within &= fabs(ring.points[k].x) <= reach && fabs(ring.points[k].y) <= reach;
            }
        }
    }
    return is_within;
}

bool am_part_contains(const area_part *part, location where) {
    vec point = grid_metres(where.at);
    return where.surface == part->shape.floor &&
           within(point.x, part->bounds.low.x, part->bounds.high.x) &&
           within(point.y, part->bounds.low.y, part->bounds.high.y) &&
           am_shape_contains(&part->shape, point);
}

// Visits at least the parts whose bounds meet a box.
static bool next_part(const area *place, box_search *search) {
    if (place->tree.node_count > 0) {
        return box_search_next(search);
    }
    search->item = search->node++;
    return search->item < place->part_count;
}

int32_t am_area_part_at(const area *place, location where) {
    int32_t found = -1;
    for (box_search near = box_search_start(&place->tree, (grid_box){where.at, where.at});
         next_part(place, &near);) {
        if ((found < 0 || near.item < found) && am_part_contains(&place->parts[near.item], where)) {
            found = near.item;
        }
    }
    return found;
}

double am_area_distance(const area *place, vec point) {
    const double far = 2; // metres: a search of many parts goes no further
    double distance = place->tree.node_count > 0 ? far : INFINITY;
    for (box_search near = box_search_start(&place->tree, grid_box_round(point, point, far));
         next_part(place, &near);) {
        extent box = place->parts[near.item].bounds;
        distance = least(distance, most(most(box.low.x - point.x, point.x - box.high.x),
                                        most(box.low.y - point.y, point.y - box.high.y)));
    }
    return distance;
}
