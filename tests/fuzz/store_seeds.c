// Stores the scenes' maps, and their worlds and runs at several moments, in the present formats.
//
//     store_seeds FOLDER

#include "scenes.h"

// Steps after which a run is stored. Between them they have people on or in every fixture.
static const int MOMENTS[] = {3, 10, 22};

static const char *folder;
static uint8_t encoded[1 << 16];

static void write_seed(size_t scene, int step, const char *suffix, const void *bytes, size_t size) {
    char path[4096];
    REQUIRE(size <= sizeof encoded);
    snprintf(path, sizeof path, "%s/%zu-%d.%s", folder, scene, step, suffix);
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

static void store_run(size_t scene, int step, amble_run *play) {
    const void *bytes;
    size_t size;
    REQUIRE(amble_run_save(play, &bytes, &size, NULL) == AMBLE_OK);
    write_seed(scene, step, "snapshot", bytes, size);

    amble_snapshot *snapshot;
    REQUIRE(amble_snapshot_create((amble_allocator){0}, &snapshot, NULL) == AMBLE_OK);
    REQUIRE(amble_world_save(amble_run_world(play), snapshot) == AMBLE_OK);
    size = amble_snapshot_encode(snapshot, encoded, sizeof encoded);
    write_seed(scene, step, "world", encoded, size);
    amble_snapshot_destroy(snapshot);
}

// Adds what no scenario can say: an obstacle, and an agent with a host's order.
static void meddle(amble_run *play) {
    amble_shape crate = amble_circle(0.3, 0.3, 0.2);
    amble_shape goal = amble_box(0, 3, 1, 4);
    amble_agent_def def = amble_agent_defaults();
    def.position = (amble_point){1.5, 1.8};
    amble_run_order order = {.shapes = {&goal, 1}};
    uint32_t agent;
    REQUIRE(amble_obstacle_add(amble_run_world(play), (amble_shapes){&crate, 1}, NULL) == AMBLE_OK);
    REQUIRE(amble_run_add(play, &def, &agent, NULL) == AMBLE_OK);
    REQUIRE(amble_run_send(play, agent, &order, NULL) == AMBLE_OK);
}

static void store_scene(size_t scene) {
    const amble_map *map = amble_scenario_describe(scene_at(scene)).map;
    write_seed(scene, 0, "map", encoded, amble_map_encode(map, encoded, sizeof encoded));

    amble_run *play;
    amble_run_def def = amble_run_defaults(scene_at(scene));
    REQUIRE(amble_run_create(&def, &play, NULL) == AMBLE_OK);
    for (size_t i = 0; i < sizeof MOMENTS / sizeof *MOMENTS; i++) {
        while (amble_run_progress(play).steps < MOMENTS[i]) {
            REQUIRE(amble_run_step(play, NULL) == AMBLE_OK);
        }
        if (i == 1) {
            meddle(play);
        }
        store_run(scene, MOMENTS[i], play);
    }
    amble_run_destroy(play);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("usage: store_seeds FOLDER\n", stderr);
        return 2;
    }
    folder = argv[1];
    for (size_t scene = FIRST_NEW_SCENE; scene < SCENE_COUNT; scene++) {
        store_scene(scene);
    }
    return 0;
}
