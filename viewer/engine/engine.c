// The engine: the library as the page sees it. There is one to a page, so its state is global.

#include "chronicle.h"
#include "history.h"
#include "host.h"
#include "overlay.h"

#include <string.h>

static stage set;
static tile_set sets[2];
static tile_set *present = &sets[0], *next = &sets[1];
static tile_set scout; // the present set again, ahead of it; or none
static history past;
static chronicle story;
static overlay sheet;
static person_list people;
static problem trouble;

// A problem that blames no source is signed with the program's name, which only a terminal needs.
static const char *unsigned_message(void) {
    static const char SIGNATURE[] = "amble: ";
    size_t length = sizeof SIGNATURE - 1;
    return trouble.message + (strncmp(trouble.message, SIGNATURE, length) == 0 ? length : 0);
}

static bool answer(bool succeeded) {
    if (!succeeded) {
        put_text("problem", unsigned_message());
    }
    return succeeded;
}

void engine_load(const uint8_t *bytes, size_t size) {
    sheet = (overlay){.memory = am_heap_create((amble_allocator){0})};
    answer(stage_load(&set, bytes, size, &trouble));
}

void engine_describe(void) {
    answer(stage_describe(&set, &trouble));
}

void engine_add_tile(uint64_t seed, size_t agents, const double *mix, size_t method, bool guard,
                     bool is_metered, double x, double y) {
    if (next->count == MOST_TILES || !amble_method_at(method)) {
        put_text("problem", "there is no such method, or no room for another tile");
        return;
    }
    variation change = {seed, agents, mix, amble_method_at(method)->name, guard};
    tile *part = &next->items[next->count++];
    answer(tile_create(part, &set, change, is_metered, &trouble));
    part->origin = vec_sub(set.origin, (vec){x, y});
    part->first_number = next->agents;
    next->agents += agents;
}

static void empty(tile_set *tiles) {
    while (tiles->count > 0) {
        tile_destroy(&tiles->items[--tiles->count]);
    }
    tiles->agents = 0;
}

void engine_end_tiles(bool keep) {
    if (keep) {
        tile_set *old = present;
        present = next;
        next = old;
        empty(&scout);
        history_clear(&past);
        chronicle_clear(&story);
        answer(chronicle_note(&story, present, &trouble));
    }
    empty(next);
}

static bool step_tiles(tile_set *tiles) {
    if (tiles_have_ended(tiles)) {
        return false;
    }
    for (size_t i = 0; i < tiles->count; i++) {
        tile *part = &tiles->items[i];
        if (amble_run_progress(part->play).ending == AMBLE_RUN_GOING &&
            !answer(tile_step(part, &trouble))) {
            return false;
        }
    }
    history_note(&past, tiles);
    return answer(chronicle_note(&story, tiles, &trouble));
}

bool engine_step(void) {
    return step_tiles(present);
}

double engine_steps(void) {
    return (double)tiles_steps(present);
}

void engine_approach(double by, double aim) {
    bool has_moved;
    bool is_there =
        history_approach(&past, present, (int64_t)by, (int64_t)aim, &has_moved, &trouble);
    for (size_t i = 0; has_moved && i < present->count; i++) {
        tile *part = &present->items[i];
        tile_start_postures(part, part->change.agents);
        part->shown_time = amble_run_progress(part->play).time;
    }
    answer(is_there);
}

bool engine_scout(void) {
    const tile *shown = &present->items[0];
    if (present->count != 1 || story.is_complete) {
        return false;
    }
    if (scout.count == 0) {
        scout.count = 1;
        scout.agents = present->agents;
        if (!answer(tile_create(scout.items, &set, shown->change, shown->is_metered, &trouble))) {
            empty(&scout);
            return false;
        }
    }
    return step_tiles(&scout);
}

void engine_dismiss_scout(void) {
    empty(&scout);
}

void engine_chronicle(void) {
    chronicle_put(&story, set.scene);
}

void engine_ratings(void) {
    answer(put_ratings(&sheet, present, &trouble));
}

void engine_arrows(void) {
    answer(put_all_arrows(&sheet, present, &trouble));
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
        put_text("problem", "there is no such agent");
        return;
    }
    tile_put_inspection(&present->items[tile_index], agent);
}
