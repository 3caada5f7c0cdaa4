// Making a snapshot, and saving a world in it.

#include "world/snapshot.h"

#include "base/error.h"

#include <string.h>

amble_status amble_snapshot_create(amble_allocator allocator, amble_snapshot **snapshot,
                                   amble_error *error) {
    if (!snapshot) {
        return FAIL(error, AMBLE_BAD_INPUT, "`snapshot` must not be null");
    }
    if (am_check_allocator(allocator, error) != AMBLE_OK) {
        return AMBLE_BAD_INPUT;
    }
    heap memory = am_heap_create(allocator);
    amble_snapshot *created = HEAP_NEW(&memory, amble_snapshot, 1);
    if (!created) {
        return OUT_OF_MEMORY(error);
    }
    created->state.memory = memory;
    *snapshot = created;
    return AMBLE_OK;
}

void amble_snapshot_destroy(amble_snapshot *snapshot) {
    if (snapshot) {
        am_heap_destroy(&snapshot->state.memory);
    }
}

// It stays the same when a later version adds settings, reorders them or changes their standards.
static uint64_t hash_settings(const move_job *job) {
    uint64_t sum = 0;
    for (size_t i = 0; i < job->method->info.setting_count; i++) {
        const amble_setting_info *known = &job->method->info.settings[i];
        uint32_t bits;
        memcpy(&bits, &job->settings[i], sizeof bits);
        sum += job->settings[i] == (float)known->standard ? 0 : hash_text(bits, known->name);
    }
    return sum;
}

lineage am_lineage_of(const amble_world *world) {
    const navmesh *mesh = &world->map->mesh;
    const move_job *job = &world->avoidance.job;
    lineage origin = {
        .map = world->map->fingerprint,
        .floor_count = mesh->floor_count,
        .surface_count = mesh->surface_count,
        .door_count = mesh->door_count,
        .settings = hash_settings(job),
        .guard = job->guard,
    };
    strncpy(origin.method, job->method->info.name, sizeof origin.method - 1);
    return origin;
}

static bool reserve_marks(amble_snapshot *snapshot, const amble_world *world) {
    heap *memory = &snapshot->state.memory;
    bool ready = ARRAY_RESERVE(memory, snapshot->shut, world->map->mesh.door_count);
    for (int i = 0; ready && i < NETWORKS; i++) {
        ready = ARRAY_RESERVE(memory, snapshot->marks[i].jams, world->ways[i].jam_count) &&
                ARRAY_RESERVE(memory, snapshot->marks[i].held, world->ways[i].held_count);
    }
    return ready;
}

static void save_marks(network_marks *marks, const network *ways) {
    marks->mesh = ways->mesh ? ways->mesh->fingerprint : 0;
    marks->jams.count = (size_t)ways->jam_count;
    for (int32_t i = 0; i < ways->jam_count; i++) {
        marks->jams.items[i] = (jam_mark){ways->jams[i], ways->delays[ways->jams[i]]};
    }
    marks->held.count = (size_t)ways->held_count;
    for (int32_t i = 0; i < ways->held_count; i++) {
        const edge_use *use = &ways->uses[ways->held[i]];
        marks->held.items[i] = (held_mark){ways->held[i], use->held - use->held_since};
    }
}

// It has one to spare, so that a corridor with no edges left still points somewhere.
static bool reserve_edges(amble_snapshot *snapshot, const roster *all) {
    size_t count = 1;
    for (int32_t i = 0; i < all->count; i++) {
        count += (size_t)all->agents[i].way.count;
    }
    return ARRAY_RESERVE(&snapshot->state.memory, snapshot->edges, count);
}

static void save_edges(amble_snapshot *snapshot) {
    const roster *all = &snapshot->state.all;
    snapshot->edges.count = 0;
    for (int32_t i = 0; i < all->count; i++) {
        corridor *way = &all->agents[i].way;
        if (way->edges) {
            way->edges = memcpy(snapshot->edges.items + snapshot->edges.count, way->edges,
                                (size_t)way->count * sizeof *way->edges);
            snapshot->edges.count += (size_t)way->count;
        }
    }
}

amble_status amble_world_save(amble_world *world, amble_snapshot *snapshot) {
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    if (!snapshot) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "`snapshot` must not be null");
    }

    size_t method_states =
        world->avoidance.job.method->has_method_state ? (size_t)world->all.count : 0;

    // The edges come last, as the corridors that it held point into them.
    copying copy;
    if (!am_copy_prepare(&copy, &snapshot->state, world) || !reserve_marks(snapshot, world) ||
        !ARRAY_RESERVE(&snapshot->state.memory, snapshot->method_states, method_states) ||
        !reserve_edges(snapshot, &world->all)) {
        am_heap_destroy(&copy.fresh);
        return OUT_OF_MEMORY(&world->error);
    }

    am_copy_commit(&copy);
    save_edges(snapshot);
    for (int i = 0; i < NETWORKS; i++) {
        save_marks(&snapshot->marks[i], &world->ways[i]);
    }
    snapshot->shut.count = (size_t)world->map->mesh.door_count;
    copy_items(snapshot->shut.items, world->shut, snapshot->shut.count, sizeof(bool));
    snapshot->method_states.count = method_states;
    copy_items(snapshot->method_states.items, world->all.method_states, method_states,
               sizeof(method_state));
    snapshot->origin = am_lineage_of(world);
    snapshot->method_state_layout = METHOD_STATE_LAYOUT;
    snapshot->is_filled = true;
    snapshot->is_decoded = false;
    return AMBLE_OK;
}
