// Decodes a snapshot, restores a world from it on each stored map that it fits, and plays on.

#include "amble/amble.h"
#include "envelope.h"
#include "scenes.h"

#include <math.h>

static const amble_map *map_of_0_1(void) {
    static amble_map *map;
    if (!map) {
        uint8_t bytes[4096];
        size_t size = read_file("tests/compatibility/0.1.map", bytes, sizeof bytes);
        REQUIRE(amble_map_decode(bytes, size, (amble_allocator){0}, &map, NULL) == AMBLE_OK);
    }
    return map;
}

static void look_at(amble_world *world, amble_query *query) {
    amble_poses poses = amble_world_poses_before(world, 0.01);
    for (size_t i = 0; i < poses.count; i++) {
        const amble_pose *pose = &poses.items[i];
        amble_agent_state state;
        amble_path path;
        REQUIRE(isfinite(pose->position.x + pose->position.y + pose->height + pose->heading.x));
        REQUIRE(amble_agent_read(world, pose->id, &state) == AMBLE_OK);
        amble_query_route(query, pose->id, &path);
    }
    amble_lift_state car;
    if (amble_lift_read(world, (amble_lift_id){1}, &car) == AMBLE_OK) {
        REQUIRE(isfinite(car.car.x + car.car.y + car.height));
    }
}

// Each agent gets one of the calls that rely on its state. They may be refused.
static void meddle(amble_world *world, size_t choice) {
    for (size_t i = amble_world_poses(world).count; i-- > 0;) {
        amble_pose pose = amble_world_poses(world).items[i];
        amble_location beside = {{pose.position.x + 0.3, pose.position.y}, pose.floor};
        switch ((choice + i) % 16) {
        case 0:
            amble_agent_remove(world, pose.id);
            break;
        case 1:
            amble_agent_teleport(world, pose.id, beside, 1, NULL);
            break;
        case 2:
            amble_agent_use(world, pose.id, (amble_spots_id){1});
            break;
        case 3:
            amble_agent_go(world, pose.id, (amble_point){12.2, 9});
            break;
        case 4:
            amble_agent_set_speed(world, pose.id, AMBLE_MAX_SPEED);
            break;
        case 5:
            amble_agent_finish_link(world, pose.id);
            break;
        case 6:
            amble_party_form(world, &pose.id, 1);
            break;
        case 7:
            amble_agent_set_filter(world, pose.id, (amble_filter_id){1});
            break;
        default:
            break;
        }
    }
    amble_agent_def newcomer = amble_agent_defaults();
    newcomer.position = (amble_point){3, 3};
    amble_agent_add(world, &newcomer, NULL);
    amble_door_set_shut(world, choice % 2, choice / 2 % 2);
    amble_link_set_enabled(world, (amble_link_id){1 + choice % 2}, choice / 4 % 2);
}

// The long step brings on every review.
static void play_on(amble_world *world, size_t choice) {
    const double steps[] = {0.05, AMBLE_MAX_STEP, 0.25, 0.05};
    amble_query *query;
    REQUIRE(amble_query_create(world, (amble_allocator){0}, &query, NULL) == AMBLE_OK);
    look_at(world, query);
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        if (i == choice % COUNT_OF(steps)) {
            meddle(world, choice / COUNT_OF(steps));
        }
        REQUIRE(amble_world_step(world, steps[i]) == AMBLE_OK);
    }
    look_at(world, query);
    amble_query_destroy(query);
}

static void restore(const amble_map *map, const amble_snapshot *snapshot, size_t choice) {
    amble_world *world;
    amble_world_def def = amble_world_defaults(map);
    REQUIRE(amble_world_create(&def, &world, NULL) == AMBLE_OK);
    if (amble_world_restore(world, snapshot) == AMBLE_OK) {
        play_on(world, choice);
    } else {
        REQUIRE(amble_world_error(world)[0] && amble_world_poses(world).count == 0);
    }
    amble_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    uint8_t *bytes = resealed(data, size);
    amble_snapshot *snapshot = NULL;
    amble_error error = {0};
    amble_status status =
        amble_snapshot_decode(bytes, size, (amble_allocator){0}, &snapshot, &error);
    if (status == AMBLE_OK) {
        restore(map_of_0_1(), snapshot, bytes[size - 1]);
        for (size_t i = FIRST_NEW_SCENE; i < SCENE_COUNT; i++) {
            restore(amble_scenario_describe(scene_at(i)).map, snapshot, bytes[size - 1]);
        }
    } else {
        REQUIRE(status == AMBLE_BAD_INPUT && error.message[0]);
    }
    amble_snapshot_destroy(snapshot);
    free(bytes);
    return 0;
}
