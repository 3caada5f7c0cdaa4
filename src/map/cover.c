// Clips the map's triangles to convex pieces of what is asked about.

#include "map/cover.h"

#include "base/error.h"
#include "map/map.h"

#include <float.h>

// Metres. A line is measured as a strip that reaches so far to each side, past the map's welding.
static const double LINE_REACH = 1e-3;

enum {
    MOST_CORNERS = 24,   // a clip adds one corner, or half as many again where rounding bends it
    CIRCLE_CORNERS = 256 // so many leave out a ten-thousandth of a circle
};

typedef struct convex {
    vec corners[MOST_CORNERS];
    int count;
} convex;

// What lies to the left of the line through two points.
static convex clip(const convex *whole, vec from, vec to) {
    convex kept = {.count = 0};
    vec along = vec_sub(to, from);
    for (int i = 0; i < whole->count; i++) {
        vec start = whole->corners[i];
        vec end = whole->corners[(i + 1) % whole->count];
        double before = vec_cross(along, vec_sub(start, from));
        double after = vec_cross(along, vec_sub(end, from));
        if (before >= 0) {
            kept.corners[kept.count++] = start;
        }
        if (before * after < 0) {
            kept.corners[kept.count++] =
                vec_along(start, vec_sub(end, start), before / (before - after));
        }
    }
    return kept;
}

static double size_of(const convex *piece) {
    double twice = 0;
    for (int i = 2; i < piece->count; i++) {
        twice += vec_cross(vec_sub(piece->corners[i - 1], piece->corners[0]),
                           vec_sub(piece->corners[i], piece->corners[0]));
    }
    return twice / 2;
}

static convex triangle_of(const navmesh *mesh, int32_t triangle) {
    convex piece = {.count = 3};
    for (int k = 0; k < 3; k++) {
        piece.corners[k] = grid_metres(edge_from(mesh, 3 * triangle + k));
    }
    return piece;
}

double am_triangle_size_in(const navmesh *mesh, int32_t triangle, grid_box box) {
    vec low = grid_metres(box.low);
    vec high = grid_metres(box.high);
    vec corners[] = {low, {high.x, low.y}, high, {low.x, high.y}};
    convex piece = triangle_of(mesh, triangle);
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        piece = clip(&piece, corners[i], corners[(i + 1) % COUNT_OF(corners)]);
    }
    return most(size_of(&piece), 0);
}

static void add_to_one(void *context, int surface_number, double amount) {
    surface_cover *one = context;
    one->amount += surface_number == one->surface_number ? amount : 0;
}

cover_tally am_cover_of(surface_cover *one) {
    return (cover_tally){add_to_one, one};
}

// Tells of the square metres that it covers, times `factor`.
static void cover(const amble_map *map, const vec *corners, int count, double factor,
                  cover_tally tally) {
    vec local[4];
    vec low = {INFINITY, INFINITY};
    vec high = {-INFINITY, -INFINITY};
    for (int i = 0; i < count; i++) {
        local[i] = vec_sub(corners[i], map->origin);
        low = (vec){least(low.x, local[i].x), least(low.y, local[i].y)};
        high = (vec){most(high.x, local[i].x), most(high.y, local[i].y)};
    }

    const navmesh *mesh = &map->mesh;
    grid_block all_heights = {grid_box_round(low, high, 0), -FLT_MAX, FLT_MAX};
    for (block_search search = am_block_search(&mesh->triangle_tree, all_heights);
         block_search_next(&search);) {
        convex piece = triangle_of(mesh, search.item);
        for (int i = 0; i < count; i++) {
            piece = clip(&piece, local[i], local[(i + 1) % count]);
        }
        double size = size_of(&piece);
        if (size > 0) {
            tally.add(tally.context, mesh->surface_of[search.item], size * factor);
        }
    }
}

void am_cover_convex(const amble_map *map, const vec *corners, int count, cover_tally tally) {
    cover(map, corners, count, 1, tally);
}

void am_cover_line(const amble_map *map, amble_line line, cover_tally tally) {
    vec aside = vec_scale(vec_left(vec_unit(vec_sub(line.to, line.from))), LINE_REACH);
    vec strip[] = {vec_sub(line.from, aside), vec_sub(line.to, aside), vec_add(line.to, aside),
                   vec_add(line.from, aside)};
    cover(map, strip, COUNT_OF(strip), 1 / (2 * LINE_REACH), tally);
}

// A map would round a circle inwards by up to 5 mm, which is a hundredth of a small one's area.
static bool round_finely(heap *memory, amble_shape *shape) {
    vec *corners = HEAP_NEW(memory, vec, CIRCLE_CORNERS);
    for (int i = 0; corners && i < CIRCLE_CORNERS; i++) {
        corners[i] = vec_along(shape->circle.centre, am_direction((double)i / CIRCLE_CORNERS),
                               shape->circle.radius);
    }
    *shape = amble_polygon(corners, CIRCLE_CORNERS);
    return corners != NULL;
}

// The triangles of a map that is made of the shapes are their union. Null if the floor has none.
static amble_status unite(heap *scratch, amble_shapes shapes, int floor, amble_map **united,
                          amble_error *error) {
    amble_shape *layer = HEAP_NEW(scratch, amble_shape, shapes.count);
    if (!layer) {
        return OUT_OF_MEMORY(error);
    }
    amble_map_def def = amble_map_defaults();
    def.allocator = scratch->allocator;
    def.walkable.items = layer;
    for (size_t i = 0; i < shapes.count; i++) {
        amble_shape shape = shapes.items[i];
        if (shape.floor != floor) {
            continue;
        }
        if (shape.kind == AMBLE_SHAPE_CIRCLE && !round_finely(scratch, &shape)) {
            return OUT_OF_MEMORY(error);
        }
        shape.floor = 0;
        layer[def.walkable.count++] = shape;
    }
    return def.walkable.count > 0 ? am_map_build(&def, united, error) : AMBLE_OK;
}

amble_status am_cover_shapes(heap *memory, const amble_map *map, amble_shapes shapes, int floor,
                             cover_tally tally, double *whole, amble_error *error) {
    heap scratch = am_heap_create(memory->allocator);
    amble_map *united = NULL;
    amble_status status = unite(&scratch, shapes, floor, &united, error);
    am_heap_destroy(&scratch);

    for (int32_t i = 0; map && united && i < united->mesh.triangle_count; i++) {
        convex piece = triangle_of(&united->mesh, i);
        for (int k = 0; k < piece.count; k++) {
            piece.corners[k] = vec_add(piece.corners[k], united->origin);
        }
        am_cover_convex(map, piece.corners, piece.count, tally);
    }
    *whole += amble_map_area(united);
    amble_map_destroy(united);
    return status;
}
