// Looks at a run twice a second, and keeps densities, waits, tracks and speeds.

#include "report/record.h"

static const double LOOK_INTERVAL = 0.5; // seconds
static const double LEAST_SIDE = 0.5;    // metres: about one person's room

enum {
    MOST_CELLS_ACROSS = 240,
    SAMPLES = 3, // along a cell's side, to find how much of it is floor
    MOST_TRACKS = 500,
    MOST_FOOTPRINTS = 150000,
};

// An agent at the last look.
typedef struct glimpse {
    bool seen;
    vec at;
    double travel, waiting;
    int32_t footprints; // one more than the index of its last
} glimpse;

typedef struct square {
    int floor, column, row;
} square;

int am_plan_floor(const scenario *scene, int floor) {
    size_t index = (size_t)floor;
    return index < scene->floors.count
               ? floor
               : scene->stairs.items[index - scene->floors.count].def.bottom.floor;
}

static void take_in(extent *box, vec point) {
    box->low = (vec){least(box->low.x, point.x), least(box->low.y, point.y)};
    box->high = (vec){most(box->high.x, point.x), most(box->high.y, point.y)};
}

bool am_record_create(record *notes, const scenario *scene, const amble_map *map, size_t agents,
                      problem *trouble) {
    *notes = (record){
        .memory = am_heap_create((amble_allocator){0}),
        .scene = scene,
        .map = map,
        .agents = agents,
        .box = am_shapes_extent(scene->walkable),
        .steps_per_look = (int64_t)most(1, round(LOOK_INTERVAL / scene->step)),
        .track_every = agents > 0 ? (agents - 1) / MOST_TRACKS + 1 : 1,
        .tracked_until = INFINITY,
    };
    for (size_t i = 0; i < scene->stairs.count; i++) {
        const amble_stair_def *flight = &scene->stairs.items[i].def;
        take_in(&notes->box, flight->bottom.from);
        take_in(&notes->box, flight->bottom.to);
        take_in(&notes->box, flight->top.from);
        take_in(&notes->box, flight->top.to);
    }

    vec size = vec_sub(notes->box.high, notes->box.low);
    notes->side = LEAST_SIDE * most(1, ceil(most(size.x, size.y) / MOST_CELLS_ACROSS / LEAST_SIDE));
    notes->columns = (int)(size.x / notes->side) + 1;
    notes->rows = (int)(size.y / notes->side) + 1;
    notes->grids = HEAP_NEW(&notes->memory, cell *, scene->floors.count);
    notes->glimpses = HEAP_NEW(&notes->memory, glimpse, agents);
    return (notes->grids && notes->glimpses) || NO_MEMORY(trouble);
}

void am_record_destroy(record *notes) {
    am_heap_destroy(&notes->memory);
}

static bool is_on_flight(const amble_stair_def *flight, vec point) {
    bool twisted = vec_dot(vec_sub(flight->bottom.to, flight->bottom.from),
                           vec_sub(flight->top.to, flight->top.from)) < 0;
    vec corners[] = {flight->bottom.from, flight->bottom.to,
                     twisted ? flight->top.from : flight->top.to,
                     twisted ? flight->top.to : flight->top.from};
    amble_shape outline = amble_polygon(corners, COUNT_OF(corners));
    return am_shape_contains(&outline, point);
}

static bool is_floor(const record *notes, int floor, vec point) {
    if (amble_map_clearance(notes->map, (amble_location){point, floor}, AMBLE_ROUTE_MARGIN) > 0) {
        return true;
    }
    for (size_t i = 0; i < notes->scene->stairs.count; i++) {
        const amble_stair_def *flight = &notes->scene->stairs.items[i].def;
        if (flight->bottom.floor == floor && is_on_flight(flight, point)) {
            return true;
        }
    }
    return false;
}

// Found when first asked for, as most of a large map may never be walked on.
static double open_share(const record *notes, square at) {
    cell *spot = cell_at(notes, at.floor, at.column, at.row);
    if (spot->open == 0) {
        spot->open = 1e-6F;
        for (int i = 0; i < SAMPLES; i++) {
            for (int k = 0; k < SAMPLES; k++) {
                vec point = grid_position(notes, at.column + (i + 0.5) / SAMPLES,
                                          at.row + (k + 0.5) / SAMPLES);
                spot->open += is_floor(notes, at.floor, point) ? 1.0F / (SAMPLES * SAMPLES) : 0;
            }
        }
    }
    return spot->open;
}

static double heads_now(const record *notes, square at) {
    return cell_at(notes, at.floor, at.column, at.row)->heads;
}

static double heads_lately(const record *notes, square at) {
    return cell_at(notes, at.floor, at.column, at.row)->recent;
}

static double sum_block(const record *notes, square centre,
                        double (*of)(const record *notes, square at)) {
    const int reach = BLOCK_CELLS / 2;
    double sum = 0;
    for (int row = centre.row - reach; row <= centre.row + reach; row++) {
        for (int column = centre.column - reach; column <= centre.column + reach; column++) {
            sum +=
                is_on_grid(notes, column, row) ? of(notes, (square){centre.floor, column, row}) : 0;
        }
    }
    return sum;
}

static square square_of(const record *notes, const frame_row *who) {
    vec offset = vec_scale(vec_sub(who->position, notes->box.low), 1 / notes->side);
    return (square){am_plan_floor(notes->scene, who->floor),
                    (int)clamp(offset.x, 0, notes->columns - 1),
                    (int)clamp(offset.y, 0, notes->rows - 1)};
}

static bool count_head(record *notes, square at) {
    cell **grid = &notes->grids[at.floor];
    *grid = *grid ? *grid
                  : HEAP_NEW(&notes->memory, cell, (size_t)notes->columns * (size_t)notes->rows);
    if (!*grid) {
        return false;
    }
    cell *spot = cell_at(notes, at.floor, at.column, at.row);
    if (!spot->visited) {
        spot->visited = true;
        spot->block =
            (float)(most(sum_block(notes, at, open_share), 1) * notes->side * notes->side);
    }
    spot->heads++;
    spot->recent++;
    return true;
}

static bool extend_track(record *notes, glimpse *last, vec at, int floor, double time) {
    int32_t before = last->footprints - 1;
    bool goes_on = before >= 0 && notes->footprints.items[before].floor == floor;
    if (goes_on && vec_distance(notes->footprints.items[before].at, at) < notes->side / 2) {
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

static bool watch(record *notes, const run *play, const frame_row *who, double time) {
    square at = square_of(notes, who);
    cell *spot = cell_at(notes, at.floor, at.column, at.row);
    glimpse *last = &notes->glimpses[who->agent - 1];
    timesheet times = am_run_timesheet(play, who->agent);

    if (times.waiting > last->waiting) {
        spot->last_wait = (float)time;
        spot->waited += (float)(times.waiting - last->waiting);
    }
    double seconds = time - notes->time;
    bool was_travelling = times.travel - last->travel > seconds - notes->scene->step / 2;
    if (last->seen && was_travelling && at.floor == who->floor) {
        note_speed(notes, sum_block(notes, at, heads_now) / spot->block,
                   vec_distance(who->position, last->at) / seconds);
    }

    *last = (glimpse){true, who->position, times.travel, times.waiting, last->footprints};
    return (who->agent - 1) % notes->track_every != 0 ||
           extend_track(notes, last, who->position, at.floor, time);
}

static void close_window(record *notes, int floor, double looks) {
    for (int row = 0; row < notes->rows; row++) {
        for (int column = 0; column < notes->columns; column++) {
            cell *spot = cell_at(notes, floor, column, row);
            if (spot->visited) {
                double heads = sum_block(notes, (square){floor, column, row}, heads_lately) / looks;
                spot->peak = (float)most(spot->peak, heads / spot->block);
            }
        }
    }
    for (int i = 0; i < notes->rows * notes->columns; i++) {
        notes->grids[floor][i].recent = 0;
    }
}

static bool look(record *notes, const run *play, const frame *picture) {
    bool noted = true;
    for (size_t i = 0; noted && i < picture->count; i++) {
        noted = count_head(notes, square_of(notes, &picture->rows[i]));
    }
    for (size_t i = 0; noted && i < picture->count; i++) {
        noted = watch(notes, play, &picture->rows[i], picture->time);
    }
    for (size_t i = 0; noted && i < picture->count; i++) {
        square at = square_of(notes, &picture->rows[i]);
        cell_at(notes, at.floor, at.column, at.row)->heads = 0;
    }
    notes->time = picture->time;
    notes->looks++;
    return noted;
}

bool am_record_take(record *notes, run *play, problem *trouble) {
    run_progress progress = am_run_progress(play);
    bool is_over = progress.ending != RUN_GOING;
    if (!is_over && progress.steps % notes->steps_per_look != 0) {
        return true;
    }
    frame picture;
    if (!am_run_frame(play, &picture, trouble) ||
        !(look(notes, play, &picture) || NO_MEMORY(trouble))) {
        return false;
    }

    // A last, short window counts as a whole one, unless it is the only one.
    double whole = round(DENSITY_WINDOW / (notes->scene->step * (double)notes->steps_per_look));
    if (is_over || notes->looks >= whole) {
        double looks = progress.time < DENSITY_WINDOW ? notes->looks : whole;
        for (size_t floor = 0; floor < notes->scene->floors.count; floor++) {
            if (notes->grids[floor]) {
                close_window(notes, (int)floor, looks);
            }
        }
        notes->looks = 0;
    }
    return true;
}
