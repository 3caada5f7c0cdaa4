// Loads each scene, with the one file that it names.

#include "scenes.h"

static const struct {
    const char *scenario, *named_file;
} PATHS[SCENE_COUNT] = {
    {"tests/compatibility/scenario.yaml", "tests/compatibility/bench.wkt"},
    {"tests/scenario/scenes/station.yaml", "tests/scenario/scenes/arrivals.csv"},
    {"tests/scenario/scenes/terrace.yaml", "tests/scenario/scenes/terrace.obj"},
};

size_t read_file(const char *path, uint8_t *bytes, size_t capacity) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file);
    size_t size = fread(bytes, 1, capacity, file);
    fclose(file);
    REQUIRE(size < capacity);
    return size;
}

const amble_scenario *scene_at(size_t index) {
    static amble_scenario *scenes[SCENE_COUNT];
    static uint8_t files[8192];
    if (!scenes[index]) {
        size_t size = read_file(PATHS[index].scenario, files, sizeof files);
        files[size++] = '\f';
        size += read_file(PATHS[index].named_file, files + size, sizeof files - size);
        serve_files(files, size);

        amble_scenario_def def = {.path = FIRST_FILE};
        REQUIRE(amble_scenario_load(&def, &scenes[index], NULL) == AMBLE_OK);
    }
    return scenes[index];
}
