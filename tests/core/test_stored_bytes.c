// Maps and snapshots as bytes: what is refused and why, and that those of earlier versions load.

#include "world/snapshot.h"

// These come after it, as it has parameters that are called `stage`.
#include "support/concourse.h"
#include "support/meddler.h"
#include "support/ration.h"
#include "support/stored.h"

#include <stdio.h>
#include <string.h>

static const char *const STORED_VERSIONS[] = {"0.1", "0.2"};
static const amble_allocator STANDARD = {0};

// A busy world, which no test here may change, and its bytes.
typedef struct fixture {
    stage scene;
    stored bytes;
} fixture;

static int set_up(void **state) {
    static fixture given;
    given.scene = meddler_stage();
    stage_open(&given.scene);
    make_busy(&given.scene);
    given.bytes = store_world(given.scene.world);
    *state = &given;
    return 0;
}

static int tear_down(void **state) {
    fixture *given = *state;
    free(given->bytes.items);
    stage_close(&given->scene);
    return 0;
}

static void assert_refused(amble_status status, const amble_error *error, const char *reason) {
    assert_int_equal(status, AMBLE_BAD_INPUT);
    if (!strstr(error->message, reason)) {
        fail_msg("\"%s\" does not say \"%s\"", error->message, reason);
    }
}

static stored copy_of(stored bytes, size_t size) {
    stored copy = {malloc(size + (size == 0)), size};
    memcpy(copy.items, bytes.items, size);
    return copy;
}

static void reseal(stored bytes) {
    size_t end = bytes.size - ENVELOPE_TAIL;
    uint64_t checksum = am_checksum(bytes.items, end);
    for (size_t i = 0; i < ENVELOPE_TAIL; i++) {
        bytes.items[end + i] = (uint8_t)(checksum >> 8 * i);
    }
}

static amble_status load_map(stored bytes, amble_error *error) {
    amble_map *map = NULL;
    amble_status status = amble_map_decode(bytes.items, bytes.size, STANDARD, &map, error);
    assert_true((map != NULL) == (status == AMBLE_OK));
    amble_map_destroy(map);
    return status;
}

static void a_snapshot_that_is_cut_short_or_altered_is_refused(void **state) {
    const fixture *given = *state;
    amble_error error;
    for (size_t at = 1; at < given->bytes.size; at += at < 40 ? 1 : 29) {
        stored cut = copy_of(given->bytes, at);
        assert_refused(load_world(given->scene.world, cut, &error), &error, "is cut short");
        free(cut.items);

        stored altered = copy_of(given->bytes, given->bytes.size);
        altered.items[at] ^= 1 << at % 8;
        assert_refused(load_world(given->scene.world, altered, &error), &error,
                       at < ENVELOPE_HEAD ? "snapshot" : "has been altered");
        free(altered.items);
    }
    assert_true(is_stored_as(given->scene.world, given->bytes));
}

static void bytes_of_another_kind_or_a_later_format_are_refused_by_name(void **state) {
    const fixture *given = *state;
    amble_error error;
    stored map = store_map(given->scene.map);
    assert_refused(load_world(given->scene.world, map, &error), &error,
                   "this is a map, not a snap");
    assert_refused(load_map(given->bytes, &error), &error, "this is a snapshot of a world, not a");
    assert_refused(load_map((stored){map.items, map.size - 1}, &error), &error, "is cut short");
    map.items[8] = 99;
    assert_refused(load_map(map, &error), &error, "has been altered");
    reseal(map);
    assert_refused(load_map(map, &error), &error, "is in format 99");
    free(map.items);
}

static void assert_other_world_refuses(const fixture *given, stage other, const char *reason) {
    stage_open(&other);
    stage_agent(&other, 1, 1);
    stored before = store_world(other.world);
    amble_error error;
    assert_refused(load_world(other.world, given->bytes, &error), &error, reason);
    assert_true(is_stored_as(other.world, before));
    free(before.items);
    stage_clear(&other);
}

static void a_snapshot_of_another_map_method_or_settings_is_refused(void **state) {
    const fixture *given = *state;
    stage other = given->scene;
    other.def.map = NULL;
    assert_other_world_refuses(given, other, "from another map");

    other = given->scene;
    other.def.method = "orca";
    assert_other_world_refuses(given, other, "the method 'pedestrian', not 'orca'");

    other = given->scene;
    const amble_setting_info *known = &amble_method_at(0)->settings[0];
    other.def.settings = &(amble_setting){known->name, known->most};
    other.def.setting_count = 1;
    assert_other_world_refuses(given, other, "other settings");

    other = given->scene;
    other.def.guard = false;
    assert_other_world_refuses(given, other, "with the guard on");
}

static void try_forgeries(stage other, stored bytes, int tries) {
    stage_open(&other);
    dice luck = {1};
    int refusals = 0;
    for (int i = 0; i < tries; i++) {
        stored forged = copy_of(bytes, bytes.size);
        size_t at = (size_t)dice_roll(&luck, ENVELOPE_HEAD, (double)(forged.size - ENVELOPE_TAIL));
        forged.items[at] = (uint8_t)dice_roll(&luck, 0, i % 2 ? 256 : 8);
        reseal(forged);

        uint64_t hash = amble_world_hash(other.world);
        amble_error error;
        amble_status status = load_world(other.world, forged, &error);
        if (status == AMBLE_OK) {
            assert_ok(amble_world_step(other.world, 0.25));
        } else {
            assert_refused(status, &error, "snapshot");
            assert_int_equal(amble_world_hash(other.world), hash);
            refusals++;
        }
        free(forged.items);
    }
    assert_between(refusals, 0.1 * tries, 0.9 * tries);
    stage_clear(&other);
}

static void nonsense_with_a_right_checksum_is_refused_or_does_no_harm(void **state) {
    const fixture *given = *state;
    try_forgeries(given->scene, given->bytes, 400);

    stage hall;
    amble_lift_id car;
    make_random_station(&hall, 2, &car);
    stage_run(&hall, 20);
    stored bytes = store_world(hall.world);
    try_forgeries(hall, bytes, 400);
    free(bytes.items);
    stage_close(&hall);
}

// Routes to one would be looked for without end.
static void a_vast_place_is_refused_by_a_world_and_in_a_snapshot(void **state) {
    const fixture *given = *state;
    amble_shape vast = amble_box(-1e15, 1, 5, 2);
    assert_int_equal(
        amble_place_add(given->scene.world, (amble_shapes){&vast, 1}, &(amble_place_id){0}),
        AMBLE_BAD_INPUT);

    amble_snapshot *snapshot = snapshot_of(given->scene.world);
    amble_ring outline = snapshot->state.nav.places.items[0].parts[0].shape.polygon.outline;
    ((amble_point *)outline.points)->x = -1e15;
    stored forged = store_snapshot(snapshot);
    amble_error error;
    assert_refused(load_world(given->scene.world, forged, &error), &error, "a place is too vast");
    free(forged.items);
    amble_snapshot_destroy(snapshot);
}

static void null_and_empty_arguments_are_refused(void **state) {
    const fixture *given = *state;
    amble_world *world = given->scene.world;
    stored bytes = given->bytes;
    amble_allocator half = {.allocate = allocate_rationed};
    amble_snapshot *empty;
    amble_map *map;
    assert_ok(amble_snapshot_create(STANDARD, &empty, NULL));
    const amble_status statuses[] = {
        amble_snapshot_create(STANDARD, NULL, NULL),
        amble_snapshot_create(half, &empty, NULL),
        amble_world_save(NULL, empty),
        amble_world_save(world, NULL),
        amble_world_restore(NULL, empty),
        amble_world_restore(world, NULL),
        amble_world_restore(world, empty),
        amble_snapshot_decode(NULL, bytes.size, STANDARD, &empty, NULL),
        amble_snapshot_decode(bytes.items, bytes.size, STANDARD, NULL, NULL),
        amble_map_decode(NULL, bytes.size, STANDARD, &map, NULL),
        amble_map_decode(bytes.items, bytes.size, half, &map, NULL),
        amble_map_decode(bytes.items, bytes.size, STANDARD, NULL, NULL),
    };
    for (size_t i = 0; i < LENGTH(statuses); i++) {
        assert_int_equal(statuses[i], AMBLE_BAD_INPUT);
    }
    assert_int_equal(amble_snapshot_encode(empty, NULL, 0), 0);
    assert_int_equal(amble_snapshot_encode(NULL, NULL, 0), 0);
    assert_int_equal(amble_map_encode(NULL, NULL, 0), 0);
    amble_snapshot_destroy(empty);
    amble_snapshot_destroy(NULL);
}

static void encoding_writes_nothing_past_the_capacity(void **state) {
    const fixture *given = *state;
    amble_snapshot *snapshot = snapshot_of(given->scene.world);
    uint8_t room[64] = {0};
    for (size_t capacity = 0; capacity < sizeof room; capacity++) {
        assert_int_equal(amble_snapshot_encode(snapshot, room, capacity), given->bytes.size);
        assert_true(amble_map_encode(given->scene.map, room, capacity) > sizeof room);
        assert_int_equal(room[capacity], 0);
    }
    amble_snapshot_destroy(snapshot);
}

static void a_decoded_map_gives_the_same_bits_and_leaks_nothing_if_memory_runs_out(void **state) {
    const fixture *given = *state;
    stored bytes = store_map(given->scene.map);
    stage again = {0};
    ration store;
    amble_allocator rationed = {allocate_rationed, release_rationed, &store};
    for (size_t refused = 0; !again.map; refused += 1 + refused / 16) {
        store = (ration){.refused = refused};
        amble_status status = amble_map_decode(bytes.items, bytes.size, rationed, &again.map, NULL);
        assert_true(status == AMBLE_OK || (status == AMBLE_OUT_OF_MEMORY && store.bytes_out == 0));
    }
    again.def = amble_world_defaults(again.map);
    stage_open(&again);
    make_busy(&again);
    assert_true(is_stored_as(again.world, given->bytes));
    stage_close(&again);
    free(bytes.items);
}

static amble_agent_state state_of_tag(const stage *scene, uint64_t tag) {
    amble_pose *poses = stage_poses(scene);
    amble_agent_state state = stage_read(scene, poses[tag].id);
    free(poses);
    return state;
}

// What make_busy has set going comes about, however agents may come to move.
static void assert_busy_world_plays_out(const stage *scene) {
    assert_int_equal(amble_world_poses(scene->world).count, BUSY_AGENTS);
    stage_run(scene, 5);
    assert_at_most(state_of_tag(scene, BUSY_WALKERS - 1).pose.position.x, 6);
    assert_ok(amble_door_set_shut(scene->world, 0, false));
    stage_run(scene, 40);

    assert_int_equal(state_of_tag(scene, 0).pose.floor, 1);
    assert_near(state_of_tag(scene, 1).pose.position.y, 4, 0.5);
    assert_near(state_of_tag(scene, BUSY_WALKERS - 1).pose.position.x, 7.5, 0.5);
    int seated = 0;
    int waiting = 0;
    for (uint64_t tag = 0; tag < BUSY_AGENTS - 2; tag++) {
        amble_agent_state state = state_of_tag(scene, tag);
        assert_true(tag >= BUSY_WALKERS || state.activity == AMBLE_ACTIVITY_STANDING);
        seated += state.seated;
        waiting += state.activity == AMBLE_ACTIVITY_WAITING;
    }
    assert_int_equal(seated, 1);
    assert_int_equal(waiting, BUSY_GUESTS - 2);
    assert_at_least(state_of_tag(scene, BUSY_AGENTS - 2).pose.position.y, 9);
    assert_near(state_of_tag(scene, BUSY_AGENTS - 1).pose.position.x, 0.5, 1e-4);

    amble_sight sight;
    assert_ok(amble_query_sight(scene->query, (amble_location){{13, 4}, 0},
                                (amble_location){{15, 4}, 0}, &sight));
    assert_false(sight.clear);
}

// It reaches inside, as only another version would build other triangles or keep other method
// states.
static void a_snapshot_with_other_meshes_and_method_states_goes_on_by_new_routes(void **state) {
    const fixture *given = *state;
    amble_world *world = given->scene.world;
    amble_poses poses = amble_world_poses(world);
    for (size_t i = 0; i < poses.count; i++) { // a table that a new world has no room for
        amble_agent_set_handling(world, poses.items[i].id, (amble_handling){.acceleration = 50});
    }
    amble_snapshot *snapshot = snapshot_of(world);
    snapshot->state.traffic.marks.mesh++;
    snapshot->state.all.method_state_layout++;
    for (int32_t i = 0; i < snapshot->state.all.count; i++) {
        snapshot->state.all.agents[i].triangle += 1000 * (i % 2) + 1;
        snapshot->state.travel.travellers[i].way.triangle += 1000;
    }
    stored bytes = store_snapshot(snapshot);

    stage later = given->scene;
    stage_open(&later);
    assert_ok(load_world(later.world, bytes, &(amble_error){0}));
    assert_busy_world_plays_out(&later);
    stage_clear(&later);
    free(bytes.items);
    amble_snapshot_destroy(snapshot);
}

static stored read_stored(const char *version, const char *kind) {
    const size_t room = 1 << 16;
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.%s", STORED_FOLDER, version, kind);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    stored bytes = {.items = malloc(room)};
    bytes.size = fread(bytes.items, 1, room, file);
    fclose(file);
    return bytes;
}

// The snapshot must suit the stored map, and one that is made anew from the same def.
static void the_maps_and_worlds_of_every_version_load_and_go_on(void **state) {
    const fixture *given = *state;
    for (size_t i = 0; i < LENGTH(STORED_VERSIONS); i++) {
        stored map = read_stored(STORED_VERSIONS[i], "map");
        stored world = read_stored(STORED_VERSIONS[i], "world");
        stage old = {0};
        assert_ok(amble_map_decode(map.items, map.size, STANDARD, &old.map, NULL));
        old.def = amble_world_defaults(old.map);
        stage_open(&old);
        assert_ok(load_world(old.world, world, &(amble_error){0}));
        assert_busy_world_plays_out(&old);
        stage_close(&old);

        stage anew = given->scene;
        stage_open(&anew);
        assert_ok(load_world(anew.world, world, &(amble_error){0}));
        stage_clear(&anew);
        free(map.items);
        free(world.items);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_snapshot_that_is_cut_short_or_altered_is_refused),
        cmocka_unit_test(bytes_of_another_kind_or_a_later_format_are_refused_by_name),
        cmocka_unit_test(a_snapshot_of_another_map_method_or_settings_is_refused),
        cmocka_unit_test(nonsense_with_a_right_checksum_is_refused_or_does_no_harm),
        cmocka_unit_test(a_vast_place_is_refused_by_a_world_and_in_a_snapshot),
        cmocka_unit_test(null_and_empty_arguments_are_refused),
        cmocka_unit_test(encoding_writes_nothing_past_the_capacity),
        cmocka_unit_test(a_decoded_map_gives_the_same_bits_and_leaks_nothing_if_memory_runs_out),
        cmocka_unit_test(a_snapshot_with_other_meshes_and_method_states_goes_on_by_new_routes),
        cmocka_unit_test(the_maps_and_worlds_of_every_version_load_and_go_on),
    };
    return cmocka_run_group_tests(tests, set_up, tear_down);
}
