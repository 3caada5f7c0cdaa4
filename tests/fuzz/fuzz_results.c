// Reads the results of a batch, and makes of them all that `amble stats` can.

#include "fuzz.h"
#include "stats/tables.h"

#include <string.h>

static bool analyse(heap *memory, bool has_other, const char *column, FILE *sink,
                    problem *trouble) {
    analysis study = {.name = FIRST_FILE, .other_name = has_other ? "other" : NULL};
    results_def def = {.column = column};
    tables made;
    return am_results_read(memory, &study.name, 1, def, &study.ours, trouble) &&
           (!has_other ||
            am_results_read(memory, &study.other_name, 1, def, &study.theirs, trouble)) &&
           am_analysis_test(&study, trouble) && am_tables_make(&study, &made, trouble) &&
           am_analysis_write_json(sink, &study, trouble) &&
           am_analysis_write_report(sink, &study, trouble);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    serve_files(data, size);
    heap memory = am_heap_create((amble_allocator){0});
    FILE *sink = fopen("/dev/null", "w");
    REQUIRE(sink);

    // A flow has a twin, and more of it is better.
    const char *column = memchr(data, '~', size) ? "~.flow" : TIME_COLUMN;
    problem trouble = {0};
    if (!analyse(&memory, memchr(data, '\f', size) != NULL, column, sink, &trouble)) {
        REQUIRE(trouble.status == AMBLE_BAD_INPUT && trouble.message[0]);
    }
    fclose(sink);
    am_heap_destroy(&memory);
    return 0;
}
