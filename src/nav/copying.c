// Copies the map as it is now into a snapshot, or back.

#include "base/copying.h"
#include "nav/saving.h"

static bool rings_equal(amble_ring a, amble_ring b) {
    return a.count == b.count &&
           memcmp((const char *)a.points, b.points, a.count * sizeof *a.points) == 0;
}

static bool areas_equal(const area *a, const area *b) {
    bool equal = a->part_count == b->part_count;
    for (int32_t i = 0; equal && i < a->part_count; i++) {
        const amble_shape *one = &a->parts[i].shape;
        const amble_shape *other = &b->parts[i].shape;
        equal = one->floor == other->floor && one->polygon.hole_count == other->polygon.hole_count;
        for (size_t ring = 0; equal && ring <= one->polygon.hole_count; ring++) {
            equal = rings_equal(part_ring(&a->parts[i], ring), part_ring(&b->parts[i], ring));
        }
    }
    return equal;
}

static bool copy_area(heap *memory, const area *place, area *copy) {
    amble_shape *shapes = HEAP_NEW(memory, amble_shape, (size_t)place->part_count);
    for (int32_t i = 0; shapes && i < place->part_count; i++) {
        shapes[i] = place->parts[i].shape;
    }
    bool copied =
        shapes && am_area_create(memory, (amble_shapes){shapes, (size_t)place->part_count},
                                 (vec){0, 0}, copy);
    am_heap_release(memory, shapes);
    return copied;
}

static bool prepare_places(nav_copy *copy, nav_state *to, const nav_state *from, heap *fresh) {
    size_t same = 0;
    while (same < to->places.count && same < from->places.count &&
           areas_equal(&to->places.items[same], &from->places.items[same])) {
        same++;
    }
    copy->same_places = same;
    if (same == from->places.count) {
        return true;
    }

    copy->places = HEAP_NEW(fresh, area, from->places.count - same);
    bool ready = copy->places && RESERVE_LIKE(places);
    for (size_t i = same; ready && i < from->places.count; i++) {
        ready = copy_area(fresh, &from->places.items[i], &copy->places[i - same]);
    }
    return ready;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

static bool is_carved(const obstacle_list *list, size_t ring) {
    return ring < list->rings.count && list->rings.items[ring].is_carved;
}

// Those that are carved come first.
static bool carve_alike(const obstacle_list *a, const obstacle_list *b) {
    size_t points = 0;
    size_t i = 0;
    for (; is_carved(a, i) && is_carved(b, i); i++) {
        obstacle_ring one = a->rings.items[i];
        obstacle_ring other = b->rings.items[i];
        if (one.role != other.role || one.radius != other.radius || one.surface != other.surface ||
            one.point_count != other.point_count) {
            return false;
        }
        points += one.point_count;
    }
    return !is_carved(a, i) && !is_carved(b, i) &&
           same_bytes(a->points.items, b->points.items, points * sizeof(vec));
}

static bool cut_alike(const cutouts *a, const cutouts *b, size_t same_places) {
    for (size_t i = 0; i < a->places.count; i++) {
        if (a->places.items[i].number > same_places) {
            return false;
        }
    }
    return a->bodies.count == b->bodies.count && a->places.count == b->places.count &&
           same_bytes(a->bodies.items, b->bodies.items, a->bodies.count * sizeof(cut_body)) &&
           same_bytes(a->places.items, b->places.items, a->places.count * sizeof(cut_place));
}

static bool prepare_meshes(nav_copy *copy, const nav_state *to, const nav_state *from) {
    nav_state wanted = *from;
    wanted.memory = to->memory;
    wanted.map = to->map;
    wanted.shut = to->shut;
    wanted.door_waits = to->door_waits;

    copy->solid = (carving){.mesh = to->solid.mesh};
    copy->has_new_solid = !carve_alike(&from->obstacles, &to->obstacles);
    if (copy->has_new_solid && !am_carve_obstacles(&wanted, false, &copy->solid)) {
        return false;
    }
    copy->has_new_ways = copy->has_new_solid || !cut_alike(&from->cut, &to->cut, copy->same_places);
    if (!copy->has_new_ways) {
        memcpy(copy->ways, to->ways, sizeof copy->ways);
    }
    return !copy->has_new_ways || am_build_networks(&wanted, copy->solid.mesh, copy->ways);
}

bool am_nav_prepare_copy(nav_copy *copy, nav_state *to, const nav_state *from, heap *fresh) {
    return RESERVE_LIKE(shut) && RESERVE_LIKE(histories) && RESERVE_LIKE(costly) &&
           RESERVE_LIKE(walkways.waypoints) && RESERVE_LIKE(walkways.links) &&
           RESERVE_LIKE(walkways.regions) &&
           ARRAY_RESERVE(to->memory, to->walkways.open, from->walkways.waypoints.count) &&
           RESERVE_LIKE(obstacles.rings) && RESERVE_LIKE(obstacles.points) &&
           RESERVE_LIKE(cut.bodies) && RESERVE_LIKE(cut.places) &&
           prepare_places(copy, to, from, fresh) && (!to->map || prepare_meshes(copy, to, from));
}

void am_nav_give_up_copy(nav_copy *copy) {
    am_heap_destroy(&copy->solid.memory);
    for (int i = 0; copy->has_new_ways && i < NETWORKS; i++) {
        am_network_destroy(&copy->ways[i]);
    }
}

static void commit_places(const nav_copy *copy, nav_state *to, const nav_state *from) {
    for (size_t i = copy->same_places; i < to->places.count; i++) {
        am_area_destroy(to->memory, &to->places.items[i]);
    }
    to->places.count = from->places.count;
    for (size_t i = 0; i < from->places.count; i++) {
        area *place = &to->places.items[i];
        *place = i < copy->same_places ? *place : copy->places[i - copy->same_places];
        place->cost = from->places.items[i].cost;
    }
    am_heap_release(to->memory, copy->places);
    COPY_ARRAY(costly);
}

static void commit_meshes(const nav_copy *copy, nav_state *to) {
    for (int i = 0; copy->has_new_ways && i < NETWORKS; i++) {
        am_network_destroy(&to->ways[i]);
        to->ways[i] = copy->ways[i];
    }
    if (copy->has_new_solid) {
        am_heap_destroy(&to->solid.memory);
        to->solid = copy->solid;
    }
}

void am_nav_commit_copy(const nav_copy *copy, nav_state *to, const nav_state *from) {
    to->identity = from->identity;
    commit_places(copy, to, from);
    commit_meshes(copy, to);

    COPY_ARRAY(walkways.waypoints);
    COPY_ARRAY(walkways.links);
    COPY_ARRAY(walkways.regions);
    to->walkways.searches = from->walkways.searches;

    COPY_ARRAY(obstacles.rings);
    COPY_ARRAY(obstacles.points);
    to->obstacles.last_number = from->obstacles.last_number;
    to->obstacles.changed = from->obstacles.changed;

    COPY_ARRAY(cut.bodies);
    COPY_ARRAY(cut.places);
    to->cutouts_changed = from->cutouts_changed;

    COPY_ARRAY(shut);
    COPY_ARRAY(histories);
    to->shut_count = from->shut_count;
    to->doors_changed = from->doors_changed;
    to->door_opened = from->door_opened;
    am_expect_doors(to);
}
