// The engine: the library as the page sees it. There is one to a page, so its state is global.

#include "host.h"
#include "tile.h"

enum {
    MOST_TILES = 32
};

typedef struct tile_set {
    tile items[MOST_TILES];
    size_t count;
    size_t agents; // in all
} tile_set;

static stage set;
static tile_set sets[2];
static tile_set *present = &sets[0], *next = &sets[1];
static person_list people;
static problem trouble;

static bool answer(bool succeeded) {
    if (!succeeded) {
        put_text("problem", trouble.message);
    }
    return succeeded;
}

void engine_load(const uint8_t *bytes, size_t size) {
    answer(stage_load(&set, bytes, size, &trouble));
}

void engine_describe(void) {
    answer(stage_describe(&set, &trouble));
}

void engine_add_tile(uint64_t seed, size_t agents, const double *mix, size_t method, bool guard,
                     bool is_metered, double x, double y) {
    if (next->count == MOST_TILES || !amble_method_at(method)) {
        put_text("problem", "amble: there is no such method, or no room for another tile");
        return;
    }
    variation change = {seed, agents, mix, amble_method_at(method)->name, guard};
    tile *part = &next->items[next->count++];
    answer(tile_create(part, &set, change, is_metered, &trouble));
    part->origin = vec_sub(set.origin, (vec){x, y});
    part->first_number = next->agents;
    next->agents += agents;
}

void engine_end_tiles(bool keep) {
    if (keep) {
        tile_set *old = present;
        present = next;
        next = old;
    }
    while (next->count > 0) {
        tile_destroy(&next->items[--next->count]);
    }
    next->agents = 0;
}

bool engine_step(void) {
    bool stepped = false;
    for (size_t i = 0; i < present->count; i++) {
        tile *part = &present->items[i];
        if (amble_run_progress(part->play).ending != AMBLE_RUN_GOING) {
            continue;
        }
        if (!answer(tile_step(part, &trouble))) {
            return false;
        }
        stepped = true;
    }
    return stepped;
}

void engine_people(void) {
    people.count = 0;
    for (size_t i = 0; i < present->count; i++) {
        if (!answer(tile_show(&present->items[i], &set, &set.scene->memory, &people, &trouble))) {
            return;
        }
    }
    put_floats("people", (const float *)people.items,
               people.count * (sizeof(person) / sizeof(float)));
}

void engine_figures(bool with_hash) {
    bool put = true;
    open_list("figures");
    for (size_t i = 0; put && i < present->count; i++) {
        open_object(NULL);
        put = tile_put_figures(&present->items[i], with_hash, &trouble);
        close_value();
    }
    close_value();
    answer(put);
}

void engine_inspect(size_t tile_index, uint32_t agent) {
    if (tile_index >= present->count || agent == 0 ||
        agent > amble_run_progress(present->items[tile_index].play).agents) {
        put_text("problem", "amble: there is no such agent");
        return;
    }
    tile_put_inspection(&present->items[tile_index], agent);
}
