// Storing worlds and maps, and a world that is worth storing.

#include "support/stored.h"

#include "support/meddler.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

amble_snapshot *snapshot_of(amble_world *world) {
    amble_snapshot *snapshot;
    assert_ok(amble_snapshot_create((amble_allocator){0}, &snapshot, NULL));
    assert_ok(amble_world_save(world, snapshot));
    return snapshot;
}

stored store_snapshot(const amble_snapshot *snapshot) {
    size_t size = amble_snapshot_encode(snapshot, NULL, 0);
    stored bytes = {malloc(size), size};
    assert_int_equal(amble_snapshot_encode(snapshot, bytes.items, size), size);
    return bytes;
}

stored store_world(amble_world *world) {
    amble_snapshot *snapshot = snapshot_of(world);
    stored bytes = store_snapshot(snapshot);
    amble_snapshot_destroy(snapshot);
    return bytes;
}

stored store_map(const amble_map *map) {
    size_t size = amble_map_encode(map, NULL, 0);
    stored bytes = {malloc(size), size};
    assert_int_equal(amble_map_encode(map, bytes.items, size), size);
    return bytes;
}

amble_status load_world(amble_world *world, stored bytes, amble_error *error) {
    amble_snapshot *snapshot;
    amble_status status =
        amble_snapshot_decode(bytes.items, bytes.size, (amble_allocator){0}, &snapshot, error);
    if (status != AMBLE_OK) {
        return status;
    }
    status = amble_world_restore(world, snapshot);
    snprintf(error->message, sizeof error->message, "%s", amble_world_error(world));
    amble_snapshot_destroy(snapshot);
    return status;
}

bool is_stored_as(amble_world *world, stored bytes) {
    stored now = store_world(world);
    bool same = now.size == bytes.size && memcmp(now.items, bytes.items, now.size) == 0;
    free(now.items);
    return same;
}

static void add_obstacles(amble_world *world) {
    const amble_point outline[] = {{13, 8}, {15, 8}, {15, 9.5}, {13, 9.5}};
    const amble_point hole[] = {{13.5, 8.5}, {14.5, 8.5}, {14, 9}};
    amble_shape shapes[] = {amble_polygon(outline, LENGTH(outline)), amble_circle(14, 4, 0.3)};
    shapes[0].polygon.holes = &(amble_ring){hole, LENGTH(hole)};
    shapes[0].polygon.hole_count = 1;
    assert_ok(amble_obstacle_add(world, (amble_shapes){shapes, LENGTH(shapes)}, NULL));
}

static amble_agent_id add_at(const stage *scene, amble_agent_def def, double x, double y) {
    amble_agent_id id;
    def.position = (amble_point){x, y};
    def.tag = amble_world_poses(scene->world).count;
    assert_ok(amble_agent_add(scene->world, &def, &id));
    return id;
}

void make_busy(const stage *scene) {
    const uint64_t with_walkways = 0;
    meddler hand = meddler_start(scene, with_walkways);
    amble_world *world = scene->world;
    add_obstacles(world);
    assert_ok(amble_place_set_cost(world, hand.places[1], 3));
    assert_ok(amble_door_set_shut(world, 0, true));

    const struct {
        amble_point from;
        amble_order order;
    } walks[BUSY_WALKERS] = {
        {{8.5, 1}, {.place = hand.places[2]}},
        {{12, 4}, {.point = {15, 4}, .floor = 1}},
        {{4.2, 7.4}, {.point = {12, 9}}},
        {{8.5, 7.4}, {.place = hand.places[0], .pass = true}},
        {{11, 9}, {.point = {7, 4}}},
        {{4, 2.5}, {.point = {7.5, 2.5}}},
    };
    for (size_t i = 0; i < BUSY_WALKERS; i++) {
        amble_agent_def def = amble_agent_defaults();
        def.profile = amble_profile_at(i % 3);
        def.ignores_walkways = i > 1;
        def.radius = i == BUSY_WALKERS - 1 ? 0.42 : 0.2; // too wide for the other door
        amble_agent_id id = add_at(scene, def, walks[i].from.x, walks[i].from.y);
        assert_ok(amble_agent_send(world, id, &walks[i].order));
    }

    amble_agent_def def = amble_agent_defaults();
    def.ignores_walkways = true;
    for (int i = 0; i < BUSY_GUESTS; i++) {
        assert_ok(amble_agent_use(world, add_at(scene, def, 3, 8 - i), hand.spots));
    }
    assert_ok(amble_agent_drive(world, add_at(scene, def, 15.5, 3), (amble_point){0, 0.5}));
    def.fixed = true;
    add_at(scene, def, 0.5, 4.5);
    assert_ok(amble_agent_remove(world, stage_agent(scene, 1, 1)));
    stage_run(scene, 2.5);
}
