// Samples a run as it first goes by.

#include "chronicle.h"

#include "base/key_table.h"
#include "host.h"
#include "reasons.h"
#include "run/insight.h"

static const double FIRST_INTERVAL = 1; // seconds
static const double JAM_CELL =
    3; // metres along a side of the squares in which the held are counted

enum {
    MOST_SAMPLES = 4000, // after which every other one goes
    MOST_CHANGES = 2000, // of doors
};

void chronicle_clear(chronicle *story) {
    am_heap_destroy(&story->memory);
    *story = (chronicle){0};
}

// Those who are held up in one square, and one of them who waits for something now.
typedef struct square {
    uint32_t heads;
    const amble_frame_row *witness;
} square;

typedef struct jam_finder {
    heap memory;
    key_table index;
    ARRAY(square) squares;
} jam_finder;

static bool count_head(jam_finder *finder, const amble_frame_row *row, bool is_a_witness) {
    uint64_t column = (uint64_t)round_down(row->position.x / JAM_CELL) & UINT16_MAX;
    uint64_t line = (uint64_t)round_down(row->position.y / JAM_CELL) & UINT16_MAX;
    int32_t found = am_table_add(&finder->index, &finder->memory,
                                 (uint64_t)row->floor << 32 | column << 16 | line);
    if (found < 0 || ((size_t)found == finder->squares.count &&
                      !ARRAY_PUSH(&finder->memory, finder->squares, (square){0}))) {
        return false;
    }
    square *own = &finder->squares.items[found];
    own->heads++;
    own->witness = is_a_witness ? row : own->witness;
    return true;
}

static void note_the_thickest(const jam_finder *finder, const tile *part, sample *taken) {
    for (size_t i = 0; i < finder->squares.count; i++) {
        square one = finder->squares.items[i];
        if (one.witness && (float)one.heads > taken->thickness) {
            float_vec at = vec_narrow(vec_sub(one.witness->position, part->origin));
            taken->thickness = (float)one.heads;
            taken->witness = (float)one.witness->agent;
            taken->x = at.x;
            taken->y = at.y;
            taken->z = (float)one.witness->height;
        }
    }
}

static bool waits_now(tile *part, const amble_agent_state *state) {
    return is_slow(part, state) &&
           (state->wait.cause != AMBLE_WAIT_NONE || is_held_up(part, state));
}

static bool find_the_held(chronicle *story, tile *part, double seconds, sample *taken,
                          problem *trouble) {
    amble_frame picture;
    if (amble_run_frame(part->play, &picture, trouble) != AMBLE_OK) {
        return false;
    }
    jam_finder finder = {.memory = am_heap_create((amble_allocator){0})};
    bool counted = true;
    for (size_t i = 0; counted && i < picture.count; i++) {
        const amble_frame_row *row = &picture.rows[i];
        amble_agent_state state = am_run_insight(part->play, row->agent).state;
        float *waited = &story->waited[row->agent - 1];
        if (state.waiting_time - *waited > seconds / 2 && state.wait.cause != AMBLE_WAIT_SPOT) {
            taken->held++;
            counted = count_head(&finder, row, waits_now(part, &state));
        }
        *waited = (float)state.waiting_time;
    }
    note_the_thickest(&finder, part, taken);
    am_heap_destroy(&finder.memory);
    return counted || NO_MEMORY(trouble);
}

static void thin(chronicle *story) {
    story->samples.count = (story->samples.count + 1) / 2;
    for (size_t i = 0; i < story->samples.count; i++) {
        story->samples.items[i] = story->samples.items[2 * i];
    }
    story->interval *= 2;
}

bool chronicle_note(chronicle *story, tile_set *tiles, problem *trouble) {
    const scenario *scene = &tiles->items[0].variant;
    int64_t steps = tiles_steps(tiles);
    if (!story->waited) {
        story->memory = am_heap_create((amble_allocator){0});
        story->interval = steps_to(scene, FIRST_INTERVAL);
        story->waited = HEAP_NEW(&story->memory, float, tiles->agents);
    } else if (steps <= story->last || (steps % story->interval != 0 && !tiles_have_ended(tiles))) {
        return true;
    }

    sample taken = {.steps = (float)steps};
    for (size_t i = 0; i < tiles->count; i++) {
        amble_progress progress = amble_run_progress(tiles->items[i].play);
        taken.present += (float)(progress.entered - progress.arrived);
        taken.arrived += (float)progress.arrived;
    }
    if (!story->waited) {
        return NO_MEMORY(trouble);
    }
    double seconds = (double)(steps - story->last) * scene->step;
    if (tiles->count == 1 && !find_the_held(story, tiles->items, seconds, &taken, trouble)) {
        return false;
    }
    if (story->samples.count == MOST_SAMPLES) {
        thin(story);
    }
    story->last = steps;
    story->is_complete = tiles_have_ended(tiles);
    return ARRAY_PUSH(&story->memory, story->samples, taken) || NO_MEMORY(trouble);
}

static void put_change(const door *entry, double time, bool shuts) {
    if (time > 0 && time < INFINITY) {
        open_object(NULL);
        put_text("door", entry->name);
        put_number("time", time);
        put_truth("shuts", shuts);
        close_value();
    }
}

static void put_door_changes(const scenario *scene) {
    open_list("changes");
    for (size_t i = 0, put = 0; i < scene->doors.count; i++) {
        const door *entry = &scene->doors.items[i];
        for (size_t k = 0; k < entry->closed.count && put < MOST_CHANGES; k++, put += 2) {
            put_change(entry, entry->closed.items[k].from, true);
            put_change(entry, entry->closed.items[k].until, false);
        }
    }
    close_value();
}

void chronicle_put(const chronicle *story, const scenario *scene) {
    put_floats("samples", (const float *)story->samples.items,
               story->samples.count * (sizeof(sample) / sizeof(float)));
    put_truth("isComplete", story->is_complete);
    put_number("duration", scene->duration);
    put_door_changes(scene);
}
