// Reading a world.

#include "base/error.h"
#include "base/random.h"
#include "world/world.h"

#include <string.h>

static const float SHUT_OUT_TIME =
    1; // seconds still, after which one bound through a shut door waits

amble_pose am_pose_of(const amble_world *world, int32_t index) {
    const agent *who = &world->all.agents[index];
    const body *self = &world->all.bodies[index];
    return (amble_pose){
        .id = who->id,
        .tag = who->tag,
        .position = world_from_local(world, self->at),
        .height = self->height,
        .floor = self->surface,
        .velocity = vec_widen(self->velocity),
        .heading = vec_widen(who->heading),
        .radius = self->radius,
    };
}

amble_poses amble_world_poses(amble_world *world) {
    if (!world) {
        return (amble_poses){0};
    }
    for (int32_t i = 0; i < world->all.count; i++) {
        world->poses.items[i] = am_pose_of(world, i);
    }
    return (amble_poses){world->poses.items, (size_t)world->all.count};
}

// A body moves straight, so its velocity leads back along its last move, on or off a stair.
static void take_back(const amble_world *world, int32_t index, double seconds, amble_pose *pose) {
    const navmesh *mesh = &world->map->mesh;
    const body *self = &world->all.bodies[index];
    pose->position = vec_along(pose->position, pose->velocity, -seconds);
    if (mesh->surface_count > mesh->floor_count) {
        grid_point then = grid_snap(world_to_local(world, pose->position));
        int32_t triangle =
            triangle_reached(mesh, world->all.agents[index].triangle, self->at, then);
        pose->floor = mesh->surface_of[triangle];
        pose->height = (float)mesh_height(mesh, (location){then, pose->floor});
    }
}

amble_poses amble_world_poses_before(amble_world *world, double seconds) {
    amble_poses poses = amble_world_poses(world);
    for (size_t i = 0; seconds > 0 && i < poses.count; i++) {
        take_back(world, (int32_t)i, least(seconds, world->seconds), &world->poses.items[i]);
    }
    return poses;
}

static amble_activity activity_of(const agent *who) {
    if (is_driven(who)) {
        return AMBLE_ACTIVITY_DRIVEN;
    }
    if (who->refusal != AMBLE_OK) {
        return who->refusal == AMBLE_NO_ROUTE ? AMBLE_ACTIVITY_NO_ROUTE : AMBLE_ACTIVITY_TOO_WIDE;
    }
    if (who->stay.stage == VISIT_NO_ROUTE || who->stay.stage == VISIT_TOO_WIDE) {
        return who->stay.stage == VISIT_NO_ROUTE ? AMBLE_ACTIVITY_NO_ROUTE
                                                 : AMBLE_ACTIVITY_TOO_WIDE;
    }
    if (who->stay.stage == VISIT_WAITING) {
        return AMBLE_ACTIVITY_WAITING;
    }
    if (!has_order(who)) {
        return AMBLE_ACTIVITY_STANDING;
    }
    bool is_shut_out = who->behind_door && who->still_for > SHUT_OUT_TIME;
    return who->turn == TURN_HALTED || is_shut_out ? AMBLE_ACTIVITY_WAITING
                                                   : AMBLE_ACTIVITY_WALKING;
}

amble_status amble_agent_read(const amble_world *world, amble_agent_id id,
                              amble_agent_state *state) {
    if (!world || !state) {
        return AMBLE_BAD_INPUT;
    }
    int32_t index = am_find_agent(world, id);
    if (index == NOBODY) {
        return AMBLE_STALE_ID;
    }
    const agent *who = &world->all.agents[index];
    *state = (amble_agent_state){.pose = am_pose_of(world, index), .activity = activity_of(who)};
    state->speed = who->speed;
    state->priority = (int)who->priority;
    state->seated = am_is_seated(world, &who->stay);
    state->travel_time = who->travel_time;
    state->waiting_time = who->waiting_time;
    if (is_walking(who)) {
        state->remaining = am_metres_to_go(who, &world->all.bodies[index]) + who->journey.beyond;
        state->stalled_for = who->stalled_for;
        state->blocker = who->blocker;
    }
    return AMBLE_OK;
}

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i += sizeof(uint32_t)) {
        uint32_t word;
        memcpy(&word, (const char *)bytes + i, sizeof word);
        hash = hash_mix(hash, word);
    }
    return hash;
}

uint64_t amble_world_hash(const amble_world *world) {
    uint64_t hash = 0;
    for (int32_t i = 0; world && i < world->all.count; i++) {
        const agent *who = &world->all.agents[i];
        hash = hash_bytes(hash, &world->all.bodies[i], offsetof(body, direction));
        if (world->all.method_states) {
            hash = hash_bytes(hash, &world->all.method_states[i], sizeof(method_state));
        }
        hash = hash_bytes(hash, &who->heading, sizeof who->heading);
        hash = hash_mix(hash, (uint64_t)who->id.generation << 32 | who->id.slot);
    }
    return hash;
}

amble_status amble_world_spacing(amble_world *world, amble_spacing *result) {
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    if (!result) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "`spacing` must not be null");
    }
    spacing record;
    if (!am_mover_spacing(&world->avoidance, world->all.bodies, world->all.count, &record)) {
        return OUT_OF_MEMORY(&world->error);
    }
    *result = (amble_spacing){.closest_distance = sqrt((double)record.closest_squared),
                              .deepest_overlap = record.deepest_overlap};
    return AMBLE_OK;
}
