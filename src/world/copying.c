// Copies a world's state into a snapshot's, or back.

#include "world/snapshot.h"

#include <string.h>

#define RESERVE_LIKE(array) ARRAY_RESERVE(&to->memory, to->array, from->array.count)
#define COPY_ARRAY(array)                                                                          \
    (copy_items(to->array.items, from->array.items, from->array.count, sizeof *to->array.items),   \
     to->array.count = from->array.count)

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

static bool prepare_places(copying *copy) {
    amble_world *to = copy->to;
    const amble_world *from = copy->from;
    size_t same = 0;
    while (same < to->places.count && same < from->places.count &&
           areas_equal(&to->places.items[same], &from->places.items[same])) {
        same++;
    }
    copy->same_places = same;
    if (same == from->places.count) {
        return true;
    }

    copy->places = HEAP_NEW(&copy->fresh, area, from->places.count - same);
    bool ready = copy->places && RESERVE_LIKE(places);
    for (size_t i = same; ready && i < from->places.count; i++) {
        ready = copy_area(&copy->fresh, &from->places.items[i], &copy->places[i - same]);
    }
    return ready;
}

static void commit_places(const copying *copy) {
    amble_world *to = copy->to;
    const amble_world *from = copy->from;
    for (size_t i = copy->same_places; i < to->places.count; i++) {
        am_heap_release(&to->memory, to->places.items[i].parts);
    }
    to->places.count = from->places.count;
    for (size_t i = 0; i < from->places.count; i++) {
        area *place = &to->places.items[i];
        *place = i < copy->same_places ? *place : copy->places[i - copy->same_places];
        place->cost = from->places.items[i].cost;
    }
    am_heap_release(&to->memory, copy->places);
}

static bool are_same_size(const spot_group *a, const spot_group *b) {
    return a->count == b->count && a->line_count == b->line_count;
}

static bool prepare_groups(copying *copy) {
    amble_world *to = copy->to;
    const amble_world *from = copy->from;
    const spot_group *groups = from->book.groups.items;
    size_t same = 0;
    for (; same < to->book.groups.count && same < from->book.groups.count &&
           are_same_size(&to->book.groups.items[same], &groups[same]);
         same++) {
        if (!RESERVE_LIKE(book.groups.items[same].waiters)) {
            return false;
        }
    }
    copy->same_groups = same;
    if (same == from->book.groups.count) {
        return true;
    }

    copy->groups = HEAP_NEW(&copy->fresh, spot_group, from->book.groups.count - same);
    bool ready = copy->groups && RESERVE_LIKE(book.groups);
    for (size_t i = same; ready && i < from->book.groups.count; i++) {
        spot_group *group = &copy->groups[i - same];
        ready = HEAP_RESIZE(&copy->fresh, group->spots, groups[i].count) &&
                HEAP_RESIZE(&copy->fresh, group->line, groups[i].line_count) &&
                ARRAY_RESERVE(&copy->fresh, group->waiters, groups[i].waiters.count);
    }
    return ready;
}

static void copy_group(spot_group *to, const spot_group *from) {
    spot_group room = *to;
    *to = *from;
    to->spots = room.spots;
    to->line = room.line;
    to->waiters = room.waiters;
    copy_items(to->spots, from->spots, from->count, sizeof *to->spots);
    copy_items(to->line, from->line, from->line_count, sizeof *to->line);
    COPY_ARRAY(waiters);
}

static void commit_book(const copying *copy) {
    heap *memory = &copy->to->memory;
    spot_book *to = &copy->to->book;
    const spot_book *from = &copy->from->book;
    for (size_t i = copy->same_groups; i < to->groups.count; i++) {
        am_heap_release(memory, to->groups.items[i].spots);
        am_heap_release(memory, to->groups.items[i].line);
        am_heap_release(memory, to->groups.items[i].waiters.items);
    }
    to->groups.count = from->groups.count;
    for (size_t i = 0; i < from->groups.count; i++) {
        spot_group *group = &to->groups.items[i];
        *group = i < copy->same_groups ? *group : copy->groups[i - copy->same_groups];
        copy_group(group, &from->groups.items[i]);
    }
    am_heap_release(memory, copy->groups);

    am_discs_copy(&to->reserved, &from->reserved);
    to->age = from->age;
    to->asked = from->asked;
}

bool am_copy_prepare(copying *copy, amble_world *to, const amble_world *from) {
    heap *memory = &to->memory;
    *copy = (copying){.to = to, .from = from, .fresh = am_heap_create(memory->allocator)};
    bool ready = RESERVE_LIKE(profiles);
    am_note_profiles(to);
    return ready && am_reserve_roster(to, (size_t)from->all.count, from->all.slots.count) &&
           am_discs_reserve(&to->claimed, memory, (size_t)from->claimed.capacity) &&
           am_discs_reserve(&to->book.reserved, memory, (size_t)from->book.reserved.capacity) &&
           RESERVE_LIKE(graph.waypoints) && RESERVE_LIKE(graph.links) &&
           RESERVE_LIKE(graph.regions) &&
           ARRAY_RESERVE(memory, to->graph.open, from->graph.waypoints.count) &&
           RESERVE_LIKE(obstacles.rings) && RESERVE_LIKE(obstacles.points) &&
           RESERVE_LIKE(cut.bodies) && RESERVE_LIKE(cut.places) && RESERVE_LIKE(costly) &&
           RESERVE_LIKE(events) && prepare_places(copy) && prepare_groups(copy);
}

static void copy_roster(roster *to, const roster *from) {
    size_t count = (size_t)from->count;
    to->count = from->count;
    copy_items(to->agents, from->agents, count, sizeof *to->agents);
    copy_items(to->bodies, from->bodies, count, sizeof *to->bodies);
    COPY_ARRAY(slots);
    COPY_ARRAY(free_slots);
    to->arranged_age = from->arranged_age;
    to->arranged_count = from->arranged_count;
}

static void copy_overlay(amble_world *to, const amble_world *from) {
    COPY_ARRAY(graph.waypoints);
    COPY_ARRAY(graph.links);
    COPY_ARRAY(graph.regions);
    to->graph.searches = from->graph.searches;

    COPY_ARRAY(obstacles.rings);
    COPY_ARRAY(obstacles.points);
    to->obstacles.last_number = from->obstacles.last_number;
    to->obstacles.changed = from->obstacles.changed;

    COPY_ARRAY(cut.bodies);
    COPY_ARRAY(cut.places);
    COPY_ARRAY(costly);
    to->cutouts_changed = from->cutouts_changed;
    to->doors_changed = from->doors_changed;
    to->door_opened = from->door_opened;
}

void am_copy_commit(copying *copy) {
    amble_world *to = copy->to;
    const amble_world *from = copy->from;
    am_heap_absorb(&to->memory, &copy->fresh);
    commit_places(copy);
    commit_book(copy);
    copy_roster(&to->all, &from->all);
    copy_overlay(to, from);
    COPY_ARRAY(profiles);
    am_note_profiles(to);
    am_discs_copy(&to->claimed, &from->claimed);
    COPY_ARRAY(events);

    to->seed = from->seed;
    to->seconds = from->seconds;
    to->unfinished_step = from->unfinished_step;
    to->routes_wanted = from->routes_wanted;
    to->detours_wanted = from->detours_wanted;
    to->orders_repeated = from->orders_repeated;
    to->next_routed = from->next_routed;
    to->turns_age = from->turns_age;
    to->jams_age = from->jams_age;
    to->avoidance.record = from->avoidance.record;
}
