// The map's public functions: checks a floor plan, builds its mesh and answers in the user's
// coordinates.

#include "map/map.h"

#include "map/blueprint.h"
#include "map/map_bytes.h"
#include "map/shape.h"

// Far beyond any projection of the Earth, yet doubles there are still finer than the grid. Metres.
static const double FARTHEST_ORIGIN = 1e10;

amble_map_def amble_map_defaults(void) {
    return (amble_map_def){0};
}

static double reach_from(vec middle, const amble_shape *shape) {
    extent bounds = am_shapes_extent((amble_shapes){shape, 1});
    double reach = most(most(middle.x - bounds.low.x, bounds.high.x - middle.x),
                        most(middle.y - bounds.low.y, bounds.high.y - middle.y));

    size_t hole_count = shape->kind == AMBLE_SHAPE_POLYGON ? shape->polygon.hole_count : 0;
    for (size_t hole = 0; hole < hole_count; hole++) {
        amble_ring ring = shape->polygon.holes[hole];
        for (size_t i = 0; i < ring.count; i++) {
            vec offset = vec_sub(ring.points[i], middle);
            reach = most(reach, most(most(offset.x, -offset.x), most(offset.y, -offset.y)));
        }
    }
    return reach;
}

static amble_status check_reach(amble_shapes shapes, const char *role, vec middle,
                                amble_error *error) {
    for (size_t i = 0; i < shapes.count; i++) {
        double reach = reach_from(middle, &shapes.items[i]);
        if (reach > AMBLE_MAP_REACH) {
            return FAIL(error, AMBLE_BAD_INPUT,
                        "%s shape %zu of %zu reaches %g m from the middle of the floor, and the "
                        "limit is %g m; if the plan is in millimetres, scale it to metres",
                        role, i + 1, shapes.count, reach, AMBLE_MAP_REACH);
        }
    }
    return AMBLE_OK;
}

static amble_status check_def(const amble_map_def *def, amble_error *error) {
    if (!RESERVED_IS_CLEAR(def)) {
        return FAIL(error, AMBLE_BAD_INPUT, "the map's def " RESERVED_FAULT);
    }
    if (am_check_allocator(def->allocator, error) != AMBLE_OK) {
        return AMBLE_BAD_INPUT;
    }
    if (def->walkable.count == 0) {
        return FAIL(error, AMBLE_BAD_INPUT, "there is no floor: a map needs a walkable shape");
    }
    amble_status status = am_shapes_check(def->walkable, "walkable", error);
    return status == AMBLE_OK ? am_shapes_check(def->obstacles, "obstacle", error) : status;
}

static amble_status choose_origin(const amble_map_def *def, vec *origin, amble_error *error) {
    extent bounds = am_shapes_extent(def->walkable);
    vec middle = vec_add(vec_scale(bounds.low, 0.5), vec_scale(bounds.high, 0.5));
    if (!within(middle.x, -FARTHEST_ORIGIN, FARTHEST_ORIGIN) ||
        !within(middle.y, -FARTHEST_ORIGIN, FARTHEST_ORIGIN)) {
        return FAIL(error, AMBLE_BAD_INPUT,
                    "the middle of the floor is at (%g, %g), and the limit is %g m from zero; "
                    "move the plan nearer",
                    middle.x, middle.y, FARTHEST_ORIGIN);
    }

    *origin = (vec){(double)round_nearest(middle.x), (double)round_nearest(middle.y)};
    amble_status status = check_reach(def->walkable, "walkable", middle, error);
    return status == AMBLE_OK ? check_reach(def->obstacles, "obstacle", middle, error) : status;
}

static amble_status build_mesh(amble_map *map, const amble_map_def *def, amble_error *error) {
    heap scratch = am_heap_create(def->allocator);
    amble_map_item culprit;
    blueprint plan = {
        .origin = map->origin, .error = error, .culprit = def->culprit ? def->culprit : &culprit};

    amble_status status = am_blueprint_draw(&scratch, def, &plan);
    if (status == AMBLE_OK) {
        status = am_mesh_build(&map->memory, &plan, &map->mesh);
    }
    if (status == AMBLE_OK) {
        status = am_check_storeys(&plan, &map->mesh);
    }
    if (status == AMBLE_OK && map->mesh.triangle_count == 0) {
        status = FAIL(error, AMBLE_BAD_INPUT,
                      "there is no floor: the walkable shapes have no area, or holes and obstacles "
                      "cover all of it");
    }
    am_heap_destroy(&scratch);
    return status;
}

amble_status am_map_build(const amble_map_def *def, amble_map **map, amble_error *error) {
    if (def->culprit) {
        *def->culprit = (amble_map_item){AMBLE_ITEM_NONE, 0};
    }

    vec origin;
    amble_status status = check_def(def, error);
    if (status == AMBLE_OK) {
        status = choose_origin(def, &origin, error);
    }
    if (status != AMBLE_OK) {
        return status;
    }

    heap memory = am_heap_create(def->allocator);
    amble_map *built = HEAP_NEW(&memory, amble_map, 1);
    if (!built) {
        return OUT_OF_MEMORY(error);
    }
    *built = (amble_map){.memory = memory, .origin = origin};

    status = build_mesh(built, def, error);
    if (status == AMBLE_OK && !am_map_keep_def(built, def)) {
        status = OUT_OF_MEMORY(error);
    }
    if (status != AMBLE_OK) {
        amble_map_destroy(built);
        return status;
    }
    *map = built;
    return AMBLE_OK;
}

void amble_map_destroy(amble_map *map) {
    if (map) {
        am_heap_destroy(&map->memory);
    }
}

double amble_map_area(const amble_map *map) {
    return map ? map->mesh.area : 0;
}

static int32_t locate(const amble_map *map, amble_location where) {
    if (!map || !vec_is_finite(where.point) || where.floor < 0 ||
        where.floor >= map->mesh.surface_count) {
        return NOWHERE;
    }
    vec local = vec_sub(where.point, map->origin);
    return am_mesh_locate_on(&map->mesh, (location){grid_snap(local), where.floor});
}

double amble_map_clearance(const amble_map *map, amble_location where, double limit) {
    if (!(limit > 0) || locate(map, where) == NOWHERE) {
        return 0;
    }
    location local = {grid_snap(vec_sub(where.point, map->origin)), where.floor};
    return am_mesh_wall_distance_on(&map->mesh, local, limit);
}

double amble_map_height(const amble_map *map, amble_location where) {
    if (locate(map, where) == NOWHERE) {
        return NAN;
    }
    return mesh_height(&map->mesh,
                       (location){grid_snap(vec_sub(where.point, map->origin)), where.floor});
}

double amble_map_widest_way(const amble_map *map, amble_location from, amble_location to) {
    int32_t start = locate(map, from);
    int32_t end = locate(map, to);
    return start == NOWHERE || end == NOWHERE ? 0 : am_mesh_widest_way(&map->mesh, start, end);
}

// Walls are in order of their surfaces.
static int32_t first_wall_on(const navmesh *mesh, int32_t on) {
    int32_t low = 0;
    for (int32_t high = mesh->wall_count; low < high;) {
        int32_t middle = low + (high - low) / 2;
        if (mesh->walls[middle].surface < on) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

size_t amble_map_walls(const amble_map *map, int floor, amble_line *walls, size_t capacity) {
    if (!map) {
        return 0;
    }
    const navmesh *all = &map->mesh;
    size_t count = 0;
    for (int32_t i = first_wall_on(all, floor);
         i < all->wall_count && all->walls[i].surface == floor; i++) {
        wall piece = all->walls[i];
        if (piece.door == NOWHERE && walls && count < capacity) {
            walls[count] = (amble_line){vec_add(grid_metres(piece.from), map->origin),
                                        vec_add(grid_metres(piece.to), map->origin), floor};
        }
        count += piece.door == NOWHERE;
    }
    return count;
}
