// Looks at a run twice a second, and keeps densities, waits, tracks and speeds.

#include "report/record.h"

#include "report/queueing.h"
#include "run/details.h"

enum {
    MOST_TRACKS = 500,
    MOST_FOOTPRINTS = 150000,
};

// An agent at the last look.
typedef struct glimpse {
    bool seen;
    amble_location at;
    int32_t cell, part;
    double travel, waiting; // since it entered
    int32_t footprints;     // one more than the index of its last
    queueing queue;
} glimpse;

bool am_record_create(record *notes, const scenario *scene, size_t agents, problem *trouble) {
    *notes = (record){
        .memory = am_heap_create((amble_allocator){0}),
        .scene = scene,
        .map = scene->map,
        .agents = agents,
        .steps_per_look = steps_per_look(scene),
        .track_every = agents > 0 ? (agents - 1) / MOST_TRACKS + 1 : 1,
        .tracked_until = INFINITY,
    };
    notes->glimpses = HEAP_NEW(&notes->memory, glimpse, agents);
    return notes->glimpses || NO_MEMORY(trouble);
}

void am_record_destroy(record *notes) {
    am_heap_destroy(&notes->memory);
}

static bool find_density(record *notes, const part_heads *heads, int32_t part, double *density) {
    neighbourhood around;
    if (!am_neighbourhood_find(&notes->memory, notes->map, &notes->finder, part, DENSITY_AREA,
                               &around)) {
        return false;
    }
    *density = am_heads_in(heads, &around) / most(around.size, CELL_SIDE * CELL_SIDE);
    return true;
}

static bool count_head(record *notes, const amble_frame_row *who) {
    heap *memory = &notes->memory;
    amble_location where = {who->position, who->floor};
    glimpse *seen = &notes->glimpses[who->agent - 1];
    seen->cell = am_cell_add(memory, &notes->cells, am_square_of(notes->scene, where));
    seen->part = am_part_under(memory, notes->map, &notes->finder.parts, where);
    return seen->cell != NO_CELL && seen->part != NOWHERE &&
           am_heads_add(memory, &notes->heads, seen->part) &&
           am_heads_add(memory, &notes->recent, seen->part) &&
           (notes->busy_cells.count == notes->recent.occupied.count ||
            ARRAY_PUSH(memory, notes->busy_cells, seen->cell));
}

static bool extend_track(record *notes, glimpse *last, vec at, int floor, double time) {
    int32_t before = last->footprints - 1;
    bool goes_on = before >= 0 && notes->footprints.items[before].floor == floor;
    if (goes_on && vec_distance(notes->footprints.items[before].at, at) < CELL_SIDE / 2) {
        return true;
    }
    if (notes->footprints.count == MOST_FOOTPRINTS) {
        notes->tracked_until = least(notes->tracked_until, time);
        return true;
    }
    if (goes_on) {
        notes->footprints.items[before].is_last = false;
    }
    footprint next = {at, floor, goes_on ? before : -1, true};
    last->footprints = (int32_t)notes->footprints.count + 1;
    return ARRAY_PUSH(&notes->memory, notes->footprints, next);
}

static void note_speed(record *notes, double density, double speed) {
    band *alike = &notes->bands[(int)least(density / DENSITY_BAND, BAND_COUNT - 1)];
    alike->count++;
    alike->density += density;
    alike->speed += speed;
    alike->squares += speed * speed;
}

static bool book(record *notes, queueing *queue) {
    if (queue->so_far.seconds > 0) {
        amble_location head = am_queueing_head(queue);
        int32_t index =
            am_cell_add(&notes->memory, &notes->cells, am_square_of(notes->scene, head));
        if (index == NO_CELL) {
            return false;
        }
        delay_add(&notes->cells.all.items[index].released, queue->so_far);
        notes->cells.all.items[index].head = head;
    }
    *queue = (queueing){0};
    return true;
}

static bool note_waiting(record *notes, glimpse *last, amble_location at, double waited,
                         double time) {
    if (am_queueing_move(&last->queue, notes->map, last->at, at) && !book(notes, &last->queue)) {
        return false;
    }
    cell *spot = &notes->cells.all.items[last->cell];
    if (waited > 0) {
        spot->waited += (float)waited;
        am_queueing_wait(&last->queue, at, (delay){(float)waited, spot->peak, (float)time},
                         time - notes->time);
    }
    return true;
}

static bool watch(record *notes, const amble_run *play, const amble_frame_row *who, double time) {
    glimpse *last = &notes->glimpses[who->agent - 1];
    amble_location at = {who->position, who->floor};
    amble_timesheet times = amble_run_timesheet(play, who->agent);
    double travel = times.travel - times.outside;
    double waiting = times.waiting - times.outside;

    if (!note_waiting(notes, last, at, waiting - last->waiting, time)) {
        return false;
    }
    const cell *spot = &notes->cells.all.items[last->cell];
    double seconds = time - notes->time;
    bool was_travelling = travel - last->travel > seconds - notes->scene->step / 2;
    if (last->seen && was_travelling && !is_a_stair(notes->scene, who->floor)) {
        double density;
        if (!find_density(notes, &notes->heads, last->part, &density)) {
            return false;
        }
        note_speed(notes, density, vec_distance(who->position, last->at.point) / seconds);
    }

    last->seen = true;
    last->at = at;
    last->travel = travel;
    last->waiting = waiting;
    return (who->agent - 1) % notes->track_every != 0 ||
           extend_track(notes, last, who->position, spot->at.floor, time);
}

static bool close_window(record *notes, double looks) {
    for (size_t i = 0; i < notes->busy_cells.count; i++) {
        double summed;
        if (!find_density(notes, &notes->recent, notes->recent.occupied.items[i], &summed)) {
            return false;
        }
        cell *spot = &notes->cells.all.items[notes->busy_cells.items[i]];
        spot->peak = (float)most(spot->peak, summed / looks);
    }
    am_heads_clear(&notes->recent);
    notes->busy_cells.count = 0;
    notes->looks = 0;
    return true;
}

// A cell's peak is known only once its window has closed, and a short jam may be over by then.
static bool close_record(record *notes) {
    for (size_t i = 0; i < notes->agents; i++) {
        if (!book(notes, &notes->glimpses[i].queue)) {
            return false;
        }
    }
    for (size_t i = 0; i < notes->cells.all.count; i++) {
        cell *spot = &notes->cells.all.items[i];
        delay_add(&spot->released, (delay){.peak = spot->peak});
    }
    return true;
}

// Whoever is on a link or in a lift is in no crowd on any floor.
static bool is_riding(const amble_run *play, const amble_frame_row *who) {
    return am_run_usage(play)->transits.people[who->agent - 1].is_riding;
}

static bool look(record *notes, const amble_run *play, const amble_frame *picture) {
    const amble_frame_row *rows = picture->rows;
    bool noted = true;
    for (size_t i = 0; noted && i < picture->count; i++) {
        notes->glimpses[rows[i].agent - 1].seen &= !is_riding(play, &rows[i]);
        noted = is_riding(play, &rows[i]) || count_head(notes, &rows[i]);
    }
    for (size_t i = 0; noted && i < picture->count; i++) {
        noted = is_riding(play, &rows[i]) || watch(notes, play, &rows[i], picture->time);
    }
    am_heads_clear(&notes->heads);
    notes->time = picture->time;
    notes->looks++;
    return noted;
}

bool am_record_take(record *notes, amble_run *play, problem *trouble) {
    amble_progress progress = amble_run_progress(play);
    bool is_over = progress.ending != AMBLE_RUN_GOING;
    if (!am_timeline_take(&notes->memory, &notes->counts, play)) {
        return NO_MEMORY(trouble);
    }
    if (!is_over && progress.steps % notes->steps_per_look != 0) {
        return true;
    }
    amble_frame picture;
    if (amble_run_frame(play, &picture, trouble) != AMBLE_OK ||
        !(look(notes, play, &picture) || NO_MEMORY(trouble))) {
        return false;
    }

    // A last, short window counts as a whole one, unless it is the only one.
    double whole = round(DENSITY_WINDOW / (notes->scene->step * (double)notes->steps_per_look));
    if ((is_over || notes->looks >= whole) &&
        !close_window(notes, progress.time < DENSITY_WINDOW ? notes->looks : whole)) {
        return NO_MEMORY(trouble);
    }
    return !is_over || close_record(notes) || NO_MEMORY(trouble);
}
