// Adding and removing obstacles, cutting them out of the map, and moving those whom they cover.

#include "base/error.h"
#include "world/world.h"

#include <string.h>

static const double SHORTEST_WALL = 1e-3; // metres; a much shorter one would be welded away

static amble_status add_ring(amble_world *world, obstacle_ring ring, amble_ring given) {
    obstacle_list *list = &world->obstacles;
    if (given.count > AMBLE_MAX_OBSTACLE_VERTICES - list->points.count) {
        return FAIL(&world->error, AMBLE_BAD_INPUT,
                    "a world's obstacles may have %d vertices in all; put more in the map",
                    AMBLE_MAX_OBSTACLE_VERTICES);
    }
    ring.point_count = (uint32_t)given.count;
    if (!ARRAY_RESERVE(&world->memory, list->points, list->points.count + given.count) ||
        !ARRAY_PUSH(&world->memory, list->rings, ring)) {
        return OUT_OF_MEMORY(&world->error);
    }
    for (size_t i = 0; i < given.count; i++) {
        vec local = world_to_local(world, given.points[i]);
        if (most(fabs(local.x), fabs(local.y)) + ring.radius > LOCAL_REACH) {
            return FAIL(&world->error, AMBLE_BAD_INPUT,
                        "the obstacle reaches more than %g m from the middle of the map",
                        AMBLE_MAP_REACH);
        }
        list->points.items[list->points.count++] = local;
    }
    return AMBLE_OK;
}

static amble_status add_shape(amble_world *world, const amble_shape *shape, uint64_t number) {
    amble_location where = {.floor = shape->floor};
    if (am_check_location(world, where, "the obstacle", &world->error) != AMBLE_OK) {
        return AMBLE_BAD_INPUT;
    }

    obstacle_ring ring = {.number = number, .surface = shape->floor, .is_wanted = true};
    if (shape->kind == AMBLE_SHAPE_CIRCLE) {
        ring.role = ROLE_CIRCLE;
        ring.radius = shape->circle.radius;
        return add_ring(world, ring, (amble_ring){&shape->circle.centre, 1});
    }
    if (shape->kind == AMBLE_SHAPE_BOX) {
        vec a = shape->box.corner;
        vec b = shape->box.opposite;
        return add_ring(world, ring, (amble_ring){(vec[]){a, {b.x, a.y}, b, {a.x, b.y}}, 4});
    }
    amble_status status = add_ring(world, ring, shape->polygon.outline);
    ring.role = ROLE_HOLE;
    for (size_t i = 0; status == AMBLE_OK && i < shape->polygon.hole_count; i++) {
        status = add_ring(world, ring, shape->polygon.holes[i]);
    }
    return status;
}

amble_status amble_obstacle_add(amble_world *world, amble_shapes shapes, amble_obstacle_id *id) {
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    if (shapes.count == 0) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "an obstacle needs a shape");
    }
    obstacle_list *list = &world->obstacles;
    size_t ring_count = list->rings.count;
    size_t point_count = list->points.count;
    amble_status status = am_shapes_check(shapes, "obstacle", &world->error);
    for (size_t i = 0; status == AMBLE_OK && i < shapes.count; i++) {
        status = add_shape(world, &shapes.items[i], list->last_number + 1);
    }
    if (status != AMBLE_OK) {
        list->rings.count = ring_count;
        list->points.count = point_count;
        return status;
    }

    list->last_number++;
    list->changed = true;
    if (id) {
        id->number = list->last_number;
    }
    return AMBLE_OK;
}

amble_status amble_obstacle_add_wall(amble_world *world, amble_line line, amble_obstacle_id *id) {
    if (world && vec_distance(line.from, line.to) < SHORTEST_WALL) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "a wall must be at least %g m long",
                    SHORTEST_WALL);
    }
    const vec there_and_back[] = {line.from, line.to, line.from};
    amble_shape hairline = amble_polygon(there_and_back, COUNT_OF(there_and_back));
    hairline.floor = line.floor;
    return amble_obstacle_add(world, (amble_shapes){&hairline, 1}, id);
}

amble_status amble_obstacle_remove(amble_world *world, amble_obstacle_id id) {
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    obstacle_list *list = &world->obstacles;
    bool found = false;
    for (size_t i = 0; i < list->rings.count; i++) {
        obstacle_ring *ring = &list->rings.items[i];
        if (ring->number == id.number && ring->is_wanted) {
            ring->is_wanted = false;
            found = true;
        }
    }
    list->changed |= found;
    return found
               ? AMBLE_OK
               : FAIL(&world->error, AMBLE_STALE_ID, "there is no such obstacle; was it removed?");
}

// `holes` has room for every ring, and so has `shapes`. Returns how many shapes there are.
static size_t list_shapes(const obstacle_list *list, bool as_wanted, amble_shape *shapes,
                          amble_ring *holes) {
    size_t count = 0;
    const vec *points = list->points.items;
    for (size_t i = 0; i < list->rings.count; points += list->rings.items[i++].point_count) {
        const obstacle_ring *ring = &list->rings.items[i];
        if (!(as_wanted ? ring->is_wanted : ring->is_carved)) {
            continue;
        }
        if (ring->role == ROLE_HOLE) {
            *holes++ = (amble_ring){points, ring->point_count};
            shapes[count - 1].polygon.hole_count++;
            continue;
        }
        amble_shape shape = amble_polygon(points, ring->point_count);
        shape.polygon.holes = holes;
        shapes[count] =
            ring->role == ROLE_CIRCLE ? amble_circle(points->x, points->y, ring->radius) : shape;
        shapes[count++].floor = ring->surface;
    }
    return count;
}

bool am_carve_obstacles(const amble_world *world, bool as_wanted, carving *carved) {
    const obstacle_list *list = &world->obstacles;
    *carved = (carving){am_heap_create(world->memory.allocator), &world->map->mesh};
    heap scratch = am_heap_create(world->memory.allocator);
    amble_shape *shapes = HEAP_NEW(&scratch, amble_shape, list->rings.count);
    amble_ring *holes = HEAP_NEW(&scratch, amble_ring, list->rings.count);
    bool done = shapes && holes;

    size_t count = done ? list_shapes(list, as_wanted, shapes, holes) : 0;
    if (count > 0) {
        navmesh *mesh = HEAP_NEW(&carved->memory, navmesh, 1);
        done = mesh && am_mesh_carve(&carved->memory, &world->map->mesh,
                                     (amble_shapes){shapes, count}, mesh);
        carved->mesh = mesh;
    }
    am_heap_destroy(&scratch);
    if (!done) {
        am_heap_destroy(&carved->memory);
    }
    return done;
}

static void keep_those_wanted(obstacle_list *list) {
    size_t ring_count = 0;
    size_t point_count = 0;
    const vec *points = list->points.items;
    for (size_t i = 0; i < list->rings.count; i++) {
        obstacle_ring ring = list->rings.items[i];
        if (ring.is_wanted) {
            memmove(list->points.items + point_count, points, ring.point_count * sizeof *points);
            point_count += ring.point_count;
            ring.is_carved = true;
            list->rings.items[ring_count++] = ring;
        }
        points += ring.point_count;
    }
    list->rings.count = ring_count;
    list->points.count = point_count;
    list->changed = false;
}

// Half of the least gap allows for rounding, so that one who merely leans on a wall is left there.
static bool is_covered(const navmesh *mesh, const body *self) {
    double needed = self->radius + AMBLE_LEAST_GAP / 2;
    return am_mesh_locate_on(mesh, location_of(self)) == NOWHERE ||
           am_mesh_wall_distance_on(mesh, location_of(self), needed) < needed;
}

// One on a stair that has no room left goes back to the floor that it came from.
static void displace(amble_world *world, int32_t index, const navmesh *before) {
    const agent *who = &world->all.agents[index];
    const body *self = &world->all.bodies[index];
    room_request wanted = {.where = {world_from_local(world, self->at), self->surface},
                           .radius = radius_as_given(self),
                           .leeway = AMBLE_MAX_DISPLACEMENT,
                           .seen_on = before,
                           .may_pass_walls = true};
    amble_status status = am_relocate(world, index, wanted, NULL);
    if (status != AMBLE_OK && self->surface != who->floor) {
        wanted.where.floor = who->floor;
        status = am_relocate(world, index, wanted, NULL);
    }
    am_raise(world, index, status == AMBLE_OK ? AMBLE_EVENT_DISPLACED : AMBLE_EVENT_CRUSHED);
    if (status != AMBLE_OK) {
        amble_agent_remove(world, who->id);
    }
}

void am_settle_obstacles(amble_world *world, carving carved) {
    carving before = {world->carved, world->solid};
    world->carved = carved.memory;
    world->solid = carved.mesh;
    am_mover_set_barriers(&world->avoidance, world->solid, world->shut);
    keep_those_wanted(&world->obstacles);

    // Backwards, as a removal fills the gap from the end.
    for (int32_t i = world->all.count - 1; i >= 0; i--) {
        if (!is_fixed(&world->all.agents[i]) && is_covered(world->solid, &world->all.bodies[i])) {
            displace(world, i, before.mesh);
        }
    }
    am_heap_destroy(&before.memory);
}
