// Making shapes, checking them and asking what they cover.

#include "map/shape.h"

#include "base/error.h"
#include "base/random.h"

#include <string.h>

amble_shape amble_box(double x0, double y0, double x1, double y1) {
    return (amble_shape){.kind = AMBLE_SHAPE_BOX, .box = {{x0, y0}, {x1, y1}}};
}

amble_shape amble_circle(double x, double y, double radius) {
    return (amble_shape){.kind = AMBLE_SHAPE_CIRCLE, .circle = {{x, y}, radius}};
}

amble_shape amble_polygon(const amble_point *points, size_t count) {
    return (amble_shape){.kind = AMBLE_SHAPE_POLYGON, .polygon = {.outline = {points, count}}};
}

// Each of these says what is wrong, to follow the shape's name; null if nothing is.

static const char NOT_FINITE[] = "has a coordinate that is not a finite number";

static const char *ring_fault(amble_ring ring) {
    if (!ring.points || ring.count < 3) {
        return "has an outline or hole with fewer than three points";
    }
    for (size_t i = 0; i < ring.count; i++) {
        if (!vec_is_finite(ring.points[i])) {
            return NOT_FINITE;
        }
    }
    return NULL;
}

static const char *polygon_fault(const amble_polygon_shape *polygon) {
    if (polygon->hole_count > 0 && !polygon->holes) {
        return "has a count of holes, but their pointer is null";
    }
    const char *fault = ring_fault(polygon->outline);
    for (size_t i = 0; !fault && i < polygon->hole_count; i++) {
        fault = ring_fault(polygon->holes[i]);
    }
    return fault;
}

static const char *shape_fault(const amble_shape *shape) {
    switch (shape->kind) {
    case AMBLE_SHAPE_POLYGON:
        return polygon_fault(&shape->polygon);
    case AMBLE_SHAPE_BOX:
        return vec_is_finite(shape->box.corner) && vec_is_finite(shape->box.opposite) ? NULL
                                                                                      : NOT_FINITE;
    case AMBLE_SHAPE_CIRCLE:
        if (!isfinite(shape->circle.radius) || shape->circle.radius < 0) {
            return "has a radius that is negative or not a finite number";
        }
        return vec_is_finite(shape->circle.centre) ? NULL : NOT_FINITE;
    }
    return "is not a polygon, a box or a circle";
}

amble_status am_shapes_check(amble_shapes shapes, const char *role, amble_error *error) {
    if (shapes.count > 0 && !shapes.items) {
        return FAIL(error, AMBLE_BAD_INPUT, "there are %zu %s shapes, but their pointer is null",
                    shapes.count, role);
    }
    for (size_t i = 0; i < shapes.count; i++) {
        const char *fault = shape_fault(&shapes.items[i]);
        if (fault) {
            return FAIL(error, AMBLE_BAD_INPUT, "%s shape %zu of %zu %s", role, i + 1, shapes.count,
                        fault);
        }
    }
    return AMBLE_OK;
}

static amble_ring copy_ring(amble_ring ring, vec **store) {
    vec *points = memcpy(*store, ring.points, ring.count * sizeof *ring.points);
    *store += ring.count;
    return (amble_ring){points, ring.count};
}

bool am_shapes_copy(heap *memory, amble_shapes shapes, amble_shapes *copy) {
    size_t point_count = 0;
    size_t hole_count = 0;
    for (size_t i = 0; i < shapes.count; i++) {
        if (shapes.items[i].kind == AMBLE_SHAPE_POLYGON) {
            const amble_polygon_shape *polygon = &shapes.items[i].polygon;
            point_count += polygon->outline.count;
            hole_count += polygon->hole_count;
            for (size_t k = 0; k < polygon->hole_count; k++) {
                point_count += polygon->holes[k].count;
            }
        }
    }
    size_t size = shapes.count * sizeof(amble_shape) + point_count * sizeof(vec) +
                  hole_count * sizeof(amble_ring);
    amble_shape *items = am_heap_allocate(memory, size, 1);
    if (!items) {
        return false;
    }

    vec *points = (vec *)(items + shapes.count);
    amble_ring *holes = (amble_ring *)(points + point_count);
    for (size_t i = 0; i < shapes.count; i++) {
        items[i] = shapes.items[i];
        if (items[i].kind == AMBLE_SHAPE_POLYGON) {
            const amble_polygon_shape *polygon = &shapes.items[i].polygon;
            items[i].polygon.outline = copy_ring(polygon->outline, &points);
            items[i].polygon.holes = holes;
            for (size_t k = 0; k < polygon->hole_count; k++) {
                *holes++ = copy_ring(polygon->holes[k], &points);
            }
        }
    }
    *copy = (amble_shapes){items, shapes.count};
    return true;
}

static void include_point(extent *bounds, vec point) {
    bounds->low = (vec){least(bounds->low.x, point.x), least(bounds->low.y, point.y)};
    bounds->high = (vec){most(bounds->high.x, point.x), most(bounds->high.y, point.y)};
}

static void include_shape(extent *bounds, const amble_shape *shape) {
    switch (shape->kind) {
    case AMBLE_SHAPE_POLYGON:
        for (size_t i = 0; i < shape->polygon.outline.count; i++) {
            include_point(bounds, shape->polygon.outline.points[i]);
        }
        break;
    case AMBLE_SHAPE_BOX:
        include_point(bounds, shape->box.corner);
        include_point(bounds, shape->box.opposite);
        break;
    case AMBLE_SHAPE_CIRCLE:
        include_point(bounds, vec_along(shape->circle.centre, (vec){1, 1}, -shape->circle.radius));
        include_point(bounds, vec_along(shape->circle.centre, (vec){1, 1}, shape->circle.radius));
        break;
    }
}

extent am_shapes_extent(amble_shapes shapes) {
    extent bounds = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (size_t i = 0; i < shapes.count; i++) {
        include_shape(&bounds, &shapes.items[i]);
    }
    return bounds;
}

// Whether a ray from the point along the x axis crosses the ring an odd number of times.
static bool ring_contains(amble_ring ring, vec point) {
    bool inside = false;
    vec from = vec_sub(ring.points[ring.count - 1], point);
    for (size_t i = 0; i < ring.count; i++) {
        vec to = vec_sub(ring.points[i], point);
        if ((from.y > 0) != (to.y > 0) && (vec_cross(from, to) > 0) == (to.y > 0)) {
            inside = !inside;
        }
        from = to;
    }
    return inside;
}

static bool polygon_contains(const amble_polygon_shape *polygon, vec point) {
    bool inside = ring_contains(polygon->outline, point);
    for (size_t i = 0; inside && i < polygon->hole_count; i++) {
        inside = !ring_contains(polygon->holes[i], point);
    }
    return inside;
}

static bool between(double x, double a, double b) {
    return within(x, least(a, b), most(a, b));
}

bool am_shape_contains(const amble_shape *shape, vec point) {
    switch (shape->kind) {
    case AMBLE_SHAPE_POLYGON:
        return polygon_contains(&shape->polygon, point);
    case AMBLE_SHAPE_BOX:
        return between(point.x, shape->box.corner.x, shape->box.opposite.x) &&
               between(point.y, shape->box.corner.y, shape->box.opposite.y);
    case AMBLE_SHAPE_CIRCLE:
        return vec_distance(point, shape->circle.centre) <= shape->circle.radius;
    }
    return false;
}

// The outline of a polygon or a box, whose corners are then in `store`.
static amble_ring outline_of(const amble_shape *shape, vec store[4]) {
    if (shape->kind == AMBLE_SHAPE_POLYGON) {
        return shape->polygon.outline;
    }
    vec a = shape->box.corner;
    vec b = shape->box.opposite;
    memcpy(store, (vec[]){a, {b.x, a.y}, b, {a.x, b.y}}, 4 * sizeof *store);
    return (amble_ring){store, 4};
}

static size_t hole_count_of(const amble_shape *shape) {
    return shape->kind == AMBLE_SHAPE_POLYGON ? shape->polygon.hole_count : 0;
}

vec am_shape_nearest_edge(const amble_shape *shape, vec point) {
    if (shape->kind == AMBLE_SHAPE_CIRCLE) {
        vec centre = shape->circle.centre;
        return vec_along(centre, vec_unit(vec_sub(point, centre)), shape->circle.radius);
    }
    vec store[4];
    vec nearest = {INFINITY, INFINITY};
    for (size_t i = 0; i <= hole_count_of(shape); i++) {
        amble_ring ring = i == 0 ? outline_of(shape, store) : shape->polygon.holes[i - 1];
        for (size_t k = 0; k < ring.count; k++) {
            vec foot = nearest_on_segment(point, ring.points[k], ring.points[(k + 1) % ring.count]);
            nearest = vec_distance(point, foot) < vec_distance(point, nearest) ? foot : nearest;
        }
    }
    return nearest;
}

vec am_shape_far_side(const amble_shape *shape, vec start, vec direction) {
    const double own_edge = 1e-6; // metres: an edge that is met so soon is the one that it is on
    if (shape->kind == AMBLE_SHAPE_CIRCLE) {
        double to_middle = vec_dot(vec_sub(shape->circle.centre, start), direction);
        return vec_along(start, direction, 2 * most(to_middle, 0));
    }
    vec store[4];
    double depth = INFINITY;
    for (size_t i = 0; i <= hole_count_of(shape); i++) {
        amble_ring ring = i == 0 ? outline_of(shape, store) : shape->polygon.holes[i - 1];
        for (size_t k = 0; k < ring.count; k++) {
            vec from = vec_sub(ring.points[k], start);
            vec to = vec_sub(ring.points[(k + 1) % ring.count], start);
            double before = vec_cross(direction, from);
            double after = vec_cross(direction, to);
            if (before * after <= 0 && before != after) {
                double distance = vec_cross(from, to) / (after - before);
                depth = distance > own_edge ? least(depth, distance) : depth;
            }
        }
    }
    return isfinite(depth) ? vec_along(start, direction, depth) : start;
}

static uint64_t mix_number(uint64_t hash, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    return hash_mix(hash, bits);
}

static uint64_t mix_point(uint64_t hash, vec point) {
    return mix_number(mix_number(hash, point.x), point.y);
}

static uint64_t mix_ring(uint64_t hash, amble_ring ring) {
    for (size_t i = 0; i < ring.count; i++) {
        hash = mix_point(hash, ring.points[i]);
    }
    return hash_mix(hash, ring.count);
}

static uint64_t mix_shape(uint64_t hash, const amble_shape *shape) {
    hash = hash_mix(hash_mix(hash, shape->kind), (uint64_t)shape->floor);
    if (shape->kind == AMBLE_SHAPE_BOX) {
        return mix_point(mix_point(hash, shape->box.corner), shape->box.opposite);
    }
    if (shape->kind == AMBLE_SHAPE_CIRCLE) {
        return mix_number(mix_point(hash, shape->circle.centre), shape->circle.radius);
    }
    for (size_t i = 0; i < shape->polygon.hole_count; i++) {
        hash = mix_ring(hash, shape->polygon.holes[i]);
    }
    return mix_ring(hash, shape->polygon.outline);
}

uint64_t am_shapes_fingerprint(amble_shapes shapes) {
    uint64_t hash = 0;
    for (size_t i = 0; i < shapes.count; i++) {
        hash = mix_shape(hash, &shapes.items[i]);
    }
    return hash;
}
