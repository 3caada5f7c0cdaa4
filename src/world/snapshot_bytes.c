// A snapshot as stored bytes: all but its agents, which are in snapshot_agents.c.

#include "base/error.h"
#include "map/map_bytes.h"
#include "world/snapshot.h"

#include <string.h>

// A field that is added to one of these is copied in copying.c too. Meshes, the mover, the router
// and the lists that a step fills afresh are no part of the state.
STORED_SIZE_IS(sizeof(amble_world) - sizeof(mover) - sizeof(router) - sizeof(stopwatch) -
                   NETWORKS * sizeof(network) - sizeof(roster),
               1344);
STORED_SIZE_IS(sizeof(area), 16);
STORED_SIZE_IS(sizeof(edge_use), 12);
STORED_SIZE_IS(sizeof(network), 96);
STORED_SIZE_IS(sizeof(obstacle_ring), 32);
STORED_SIZE_IS(sizeof(spot), 40);
STORED_SIZE_IS(sizeof(spot_group), 88);
STORED_SIZE_IS(sizeof(waiter), 24);
STORED_SIZE_IS(sizeof(walkway), 32);
STORED_SIZE_IS(sizeof(waypoint), 48);

static const double GRID_REACH = GRID_LIMIT * GRID_UNIT; // metres

static void code_lineage(codec *bytes, lineage *origin) {
    am_code_bits(bytes, &origin->map);
    CODE_WHOLE(bytes, origin->floor_count, 1, AMBLE_MAP_MAX_FLOORS);
    CODE_WHOLE(bytes, origin->surface_count, origin->floor_count,
               origin->floor_count + AMBLE_MAP_MAX_STAIRS);
    CODE_WHOLE(bytes, origin->door_count, 0, AMBLE_MAP_MAX_DOORS);

    size_t length = strlen(origin->method);
    am_code_count(bytes, &length, sizeof origin->method - 1, 1, "method");
    for (size_t i = 0; i < length; i++) {
        CODE_WHOLE(bytes, origin->method[i], ' ', '~');
    }
    am_code_bits(bytes, &origin->settings);
    CODE_FLAG(bytes, origin->guard);
}

static void code_local_point(codec *bytes, vec *point) {
    CODE_REAL(bytes, point->x, -GRID_REACH, GRID_REACH);
    CODE_REAL(bytes, point->y, -GRID_REACH, GRID_REACH);
}

static bool is_part(const amble_shape *shape, int32_t floor_count) {
    return shape->kind == AMBLE_SHAPE_POLYGON && shape->floor < floor_count &&
           (shape->polygon.outline.count == 1
                ? shape->polygon.hole_count == 0
                : am_shapes_check((amble_shapes){shape, 1}, "", NULL) == AMBLE_OK);
}

static void read_parts(codec *bytes, const amble_snapshot *snapshot, area *place) {
    heap *memory = bytes->memory;
    heap scratch = am_heap_create(memory->allocator);
    amble_shape *shapes = NULL;
    size_t count = 0;
    bytes->memory = &scratch;
    CODE_LIST(bytes, shapes, count, INT32_MAX);
    for (size_t i = 0; i < count; i++) {
        am_code_shape(bytes, &shapes[i]);
        am_codec_require(bytes, is_part(&shapes[i], snapshot->origin.floor_count),
                         "a place has a part that is no point or polygon on a floor");
    }
    if (am_codec_require(bytes, count > 0, "a place has no parts")) {
        am_codec_allocated(
            bytes, am_area_create(memory, (amble_shapes){shapes, count}, (vec){0, 0}, place));
    }
    if (codec_goes_on(bytes)) {
        am_codec_require(bytes, am_area_is_within(place, AMBLE_PLACE_REACH), "a place is too vast");
    }
    bytes->memory = memory;
    am_heap_destroy(&scratch);
}

static void write_parts(codec *bytes, area *place) {
    CODE_WHOLE(bytes, place->part_count, 1, INT32_MAX);
    for (int32_t i = 0; i < place->part_count; i++) {
        am_code_shape(bytes, &place->parts[i].shape);
    }
}

static void code_places(codec *bytes, amble_snapshot *snapshot) {
    amble_world *state = &snapshot->state;
    CODE_ARRAY(bytes, state->places, INT32_MAX);
    for (size_t i = 0; codec_goes_on(bytes) && i < state->places.count; i++) {
        area *place = &state->places.items[i];
        if (bytes->is_reading) {
            read_parts(bytes, snapshot, place);
        } else {
            write_parts(bytes, place);
        }
        CODE_REAL(bytes, place->cost, 1, AMBLE_MAX_COST);
    }
    CODE_ARRAY(bytes, state->costly, state->places.count);
    for (size_t i = 0; i < state->costly.count; i++) {
        CODE_WHOLE(bytes, state->costly.items[i], 1, state->places.count);
    }
}

static void code_spots(codec *bytes, const amble_snapshot *snapshot, spot_group *group) {
    size_t count = group->count;
    CODE_LIST(bytes, group->spots, count, AMBLE_MAX_AGENTS);
    if (bytes->is_reading && am_codec_require(bytes, count > 0, "a group has no spots")) {
        group->count = (uint32_t)count;
    }
    for (size_t i = 0; i < count; i++) {
        spot *one = &group->spots[i];
        am_code_location(bytes, snapshot, &one->at);
        am_code_direction(bytes, &one->facing);
        CODE_FLAG(bytes, one->is_seat);
        CODE_FLAG(bytes, one->is_owned);
        am_code_bits(bytes, &one->owner);
    }
    CODE_REAL(bytes, group->spacing, 0, AMBLE_MAX_SPOT_SPACING);
    CODE_REAL(bytes, group->clearance, 0, AMBLE_MAX_SPOT_SPACING);
}

static void code_queue(codec *bytes, const amble_snapshot *snapshot, spot_group *group) {
    CODE_LIST(bytes, group->line, group->line_count, INT32_MAX);
    for (size_t i = 0; i < group->line_count; i++) {
        code_local_point(bytes, &group->line[i]);
    }
    if (group->line_count > 0) {
        CODE_INDEX(bytes, group->line_floor, snapshot->origin.floor_count);
    }

    CODE_ARRAY(bytes, group->waiters, AMBLE_MAX_AGENTS);
    for (size_t i = 0; i < group->waiters.count; i++) {
        waiter *one = &group->waiters.items[i];
        CODE_WHOLE(bytes, one->slot, 0, INT32_MAX);
        CODE_FLAG(bytes, one->is_owner);
        CODE_WHOLE(bytes, one->kind, 0, POST_NEARBY);
        am_code_location(bytes, snapshot, &one->post);
    }
    CODE_WHOLE(bytes, group->joined, 0, group->waiters.count);
}

static void code_book(codec *bytes, amble_snapshot *snapshot) {
    spot_book *book = &snapshot->state.book;
    CODE_ARRAY(bytes, book->groups, INT32_MAX);
    for (size_t i = 0; i < book->groups.count; i++) {
        code_spots(bytes, snapshot, &book->groups.items[i]);
        code_queue(bytes, snapshot, &book->groups.items[i]);
    }
    CODE_REAL(bytes, book->age, 0, VAST);
    CODE_FLAG(bytes, book->asked);
}

// A link leads on only to an earlier one, so every list of them ends.
static void code_links(codec *bytes, walkway_graph *graph) {
    CODE_ARRAY(bytes, graph->links, INT32_MAX);
    for (size_t i = 0; i < graph->links.count; i++) {
        walkway *link = &graph->links.items[i];
        CODE_INDEX(bytes, link->to, graph->waypoints.count);
        CODE_WHOLE(bytes, link->next_link, NOWHERE, (int64_t)i - 1);
        CODE_REAL(bytes, link->length, 0, 4 * GRID_REACH);
        CODE_REAL(bytes, link->width, 0, INFINITY);
        CODE_FLAG(bytes, link->has_door);
    }
}

static void code_graph(codec *bytes, amble_snapshot *snapshot) {
    walkway_graph *graph = &snapshot->state.graph;
    size_t places = snapshot->state.places.count;
    CODE_ARRAY(bytes, graph->waypoints, INT32_MAX);
    for (size_t i = 0; i < graph->waypoints.count; i++) {
        waypoint *point = &graph->waypoints.items[i];
        am_code_location(bytes, snapshot, &point->at);
        CODE_WHOLE(bytes, point->region, 0, places);
    }
    code_links(bytes, graph);
    for (size_t i = 0; i < graph->waypoints.count; i++) {
        waypoint *point = &graph->waypoints.items[i];
        CODE_WHOLE(bytes, point->first_link, NOWHERE, (int64_t)graph->links.count - 1);
    }
    CODE_ARRAY(bytes, graph->regions, places);
    for (size_t i = 0; i < graph->regions.count; i++) {
        CODE_WHOLE(bytes, graph->regions.items[i], 1, places);
    }
}

static void code_obstacles(codec *bytes, amble_snapshot *snapshot) {
    obstacle_list *list = &snapshot->state.obstacles;
    CODE_WHOLE(bytes, list->last_number, 0, INT64_MAX);
    CODE_FLAG(bytes, list->changed);
    CODE_ARRAY(bytes, list->rings, AMBLE_MAX_OBSTACLE_VERTICES);
    for (size_t i = 0; i < list->rings.count; i++) {
        obstacle_ring *ring = &list->rings.items[i];
        CODE_WHOLE(bytes, ring->number, 1, list->last_number);
        CODE_WHOLE(bytes, ring->role, 0, ROLE_CIRCLE);
        CODE_REAL(bytes, ring->radius, 0, GRID_REACH);
        CODE_INDEX(bytes, ring->surface, snapshot->origin.surface_count);
        CODE_WHOLE(bytes, ring->point_count, 1, AMBLE_MAX_OBSTACLE_VERTICES);
        CODE_FLAG(bytes, ring->is_wanted);
        CODE_FLAG(bytes, ring->is_carved);
    }
    CODE_ARRAY(bytes, list->points, AMBLE_MAX_OBSTACLE_VERTICES);
    for (size_t i = 0; i < list->points.count; i++) {
        code_local_point(bytes, &list->points.items[i]);
    }
}

static void code_cutouts(codec *bytes, amble_snapshot *snapshot) {
    cutouts *cut = &snapshot->state.cut;
    CODE_ARRAY(bytes, cut->bodies, AMBLE_MAX_AGENTS);
    for (size_t i = 0; i < cut->bodies.count; i++) {
        cut_body *fixed = &cut->bodies.items[i];
        am_code_location(bytes, snapshot, &fixed->where);
        CODE_REAL(bytes, fixed->radius, (float)AMBLE_MIN_RADIUS, AMBLE_MAX_RADIUS);
    }
    CODE_ARRAY(bytes, cut->places, snapshot->state.places.count);
    for (size_t i = 0; i < cut->places.count; i++) {
        cut_place *costly = &cut->places.items[i];
        CODE_WHOLE(bytes, costly->number, 1, snapshot->state.places.count);
        CODE_REAL(bytes, costly->cost, 1, AMBLE_MAX_COST);
    }
    CODE_FLAG(bytes, snapshot->state.cutouts_changed);
}

static void code_doors(codec *bytes, amble_snapshot *snapshot) {
    CODE_ARRAY(bytes, snapshot->shut, AMBLE_MAP_MAX_DOORS);
    am_codec_require(bytes, snapshot->shut.count == (size_t)snapshot->origin.door_count,
                     "it has not as many doors as its map");
    for (size_t i = 0; i < snapshot->shut.count; i++) {
        CODE_FLAG(bytes, snapshot->shut.items[i]);
    }
    CODE_FLAG(bytes, snapshot->state.doors_changed);
    CODE_FLAG(bytes, snapshot->state.door_opened);
}

static void code_marks(codec *bytes, network_marks *marks) {
    am_code_bits(bytes, &marks->mesh);
    CODE_ARRAY(bytes, marks->jams, INT32_MAX);
    for (size_t i = 0; i < marks->jams.count; i++) {
        jam_mark *jam = &marks->jams.items[i];
        CODE_WHOLE(bytes, jam->portal, 0, INT32_MAX);
        CODE_REAL(bytes, jam->delay, FLT_MIN, VAST);
    }
    CODE_ARRAY(bytes, marks->held, INT32_MAX);
    for (size_t i = 0; i < marks->held.count; i++) {
        held_mark *mark = &marks->held.items[i];
        CODE_WHOLE(bytes, mark->edge, 0, INT32_MAX);
        CODE_WHOLE(bytes, mark->reviews, 0, UINT32_MAX);
    }
}

// One disc for each slot, of which one that is absent has only its radius, zero.
static void code_discs(codec *bytes, disc_index *index, size_t slots) {
    if (codec_has_read(bytes)) {
        am_codec_allocated(bytes, am_discs_reserve(index, bytes->memory, slots));
    }
    for (size_t i = 0; codec_goes_on(bytes) && i < slots; i++) {
        indexed_disc disc = i < (size_t)index->capacity ? index->discs[i] : (indexed_disc){0};
        CODE_REAL(bytes, disc.radius, 0, AMBLE_MAX_RADIUS);
        if (disc.radius > 0) {
            am_code_grid_point(bytes, &disc.at);
            CODE_REAL(bytes, disc.height, -VAST, VAST);
        }
        if (disc.radius > 0 && codec_has_read(bytes)) {
            am_discs_put(index, (uint32_t)i, disc.at, disc.height, disc.radius);
        }
    }
    CODE_REAL(bytes, index->largest_radius, index->largest_radius, AMBLE_MAX_RADIUS);
}

static void code_events(codec *bytes, amble_snapshot *snapshot) {
    amble_world *state = &snapshot->state;
    CODE_ARRAY(bytes, state->events, INT32_MAX);
    for (size_t i = 0; i < state->events.count; i++) {
        amble_event *event = &state->events.items[i];
        CODE_WHOLE(bytes, event->kind, 0, AMBLE_EVENT_CRUSHED);
        am_code_agent_id(bytes, &event->agent);
        am_code_bits(bytes, &event->tag);
        am_code_point(bytes, &event->position);
        CODE_INDEX(bytes, event->floor, snapshot->origin.surface_count);
        am_code_agent_id(bytes, &event->blocker);
    }
}

static void code_step(codec *bytes, amble_world *state) {
    am_code_bits(bytes, &state->seed);
    CODE_REAL(bytes, state->seconds, 0, AMBLE_MAX_STEP);
    CODE_FLAG(bytes, state->unfinished_step);
    CODE_FLAG(bytes, state->routes_wanted);
    CODE_FLAG(bytes, state->detours_wanted);
    CODE_FLAG(bytes, state->orders_repeated);
    CODE_WHOLE(bytes, state->next_routed, 0, AMBLE_MAX_AGENTS);
    CODE_REAL(bytes, state->turns_age, 0, VAST);
    CODE_REAL(bytes, state->jams_age, 0, VAST);
    CODE_REAL(bytes, state->avoidance.record.closest_squared, 0, INFINITY);
    CODE_REAL(bytes, state->avoidance.record.deepest_overlap, 0, 2 * AMBLE_MAX_RADIUS);
}

void am_code_snapshot(codec *bytes, amble_snapshot *snapshot) {
    amble_world *state = &snapshot->state;
    heap *outer = bytes->memory;
    bytes->memory = &state->memory;
    code_lineage(bytes, &snapshot->origin);
    code_step(bytes, state);
    code_doors(bytes, snapshot);
    code_places(bytes, snapshot);
    code_book(bytes, snapshot);
    code_graph(bytes, snapshot);
    code_obstacles(bytes, snapshot);
    code_cutouts(bytes, snapshot);
    for (int i = 0; i < NETWORKS; i++) {
        code_marks(bytes, &snapshot->marks[i]);
    }
    am_code_roster(bytes, snapshot);
    code_discs(bytes, &state->claimed, state->all.slots.count);
    code_discs(bytes, &state->book.reserved, state->all.slots.count);
    code_events(bytes, snapshot);
    bytes->memory = outer;

    if (codec_has_read(bytes)) {
        const char *fault = am_snapshot_link(snapshot);
        snapshot->is_filled = am_codec_require(bytes, !fault, fault);
        snapshot->is_decoded = true;
    }
}

size_t amble_snapshot_encode(const amble_snapshot *snapshot, void *bytes, size_t capacity) {
    if (!snapshot || !snapshot->is_filled) {
        return 0;
    }
    codec writer = am_codec_writer(STORED_WORLD, bytes, capacity);
    am_code_snapshot(&writer, (amble_snapshot *)snapshot);
    return am_codec_finish_writing(&writer);
}

amble_status amble_snapshot_decode(const void *bytes, size_t size, amble_allocator allocator,
                                   amble_snapshot **snapshot, amble_error *error) {
    if (!snapshot) {
        return FAIL(error, AMBLE_BAD_INPUT, "`snapshot` must not be null");
    }
    amble_snapshot *decoded;
    amble_status status = amble_snapshot_create(allocator, &decoded, error);
    if (status != AMBLE_OK) {
        return status;
    }
    codec reader = am_codec_reader(STORED_WORLD, bytes, size, NULL, error);
    am_code_snapshot(&reader, decoded);
    status = am_codec_finish_reading(&reader);
    if (status != AMBLE_OK) {
        amble_snapshot_destroy(decoded);
        return status;
    }
    *snapshot = decoded;
    return AMBLE_OK;
}
