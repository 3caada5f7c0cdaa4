// Makes a scenario of a floor plan as `amble import` does: from WKT, from GeoJSON, or from what the
// readers in Python print of a drawing and of a coordinate system. Any second file has obstacles.

#include "fuzz.h"
#include "import/starter.h"
#include "load/load.h"

#include <string.h>

static bool has_second_file(const uint8_t *data, size_t size) {
    const uint8_t *feed = size > 0 ? memchr(data, '\f', size - 1) : NULL;
    return feed && feed[1] != '\f';
}

// What is written must load as it stands.
static void write_and_load(const starter *made) {
    char *text = NULL;
    size_t size;
    problem trouble = {0};
    FILE *stream = open_memstream(&text, &size);
    REQUIRE(stream && am_starter_write(stream, made, &trouble) && fclose(stream) == 0);

    scenario *scene = NULL;
    if (!am_scenario_read(&(amble_scenario_def){.path = "made", .text = text}, &scene, &trouble)) {
        fprintf(stderr, "%s%s\n", text, trouble.message);
    }
    REQUIRE(scene);
    amble_scenario_destroy(scene);
    free(text);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const char *const PATHS[] = {FIRST_FILE, "obstacles"};
    serve_files(data, size);
    heap memory = am_heap_create((amble_allocator){0});
    layout_def def = {.paths = PATHS, .path_count = 1 + has_second_file(data, size)};
    layout site;
    starter made;
    problem trouble = {0};
    if (am_layout_read(&memory, &def, &site, &trouble) && am_starter_make(&site, &made, &trouble)) {
        write_and_load(&made);
    } else {
        REQUIRE(blames_the_input(&trouble));
    }
    am_heap_destroy(&memory);
    return 0;
}
