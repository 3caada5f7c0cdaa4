// Takes the density about each person, and sorts it into Fruin's bands.

#include "usage/service.h"

#include "scenario/level.h"

#include <stdlib.h>

static const double SQUARE_FOOT = 0.3048 * 0.3048; // square metres
static const double LEAST_FLOOR = 1; // square metres, so that a sliver of floor makes no crush

// The least room per person at levels A to E, in square feet.
static const double LEAST_ROOM[SERVICE_SCALES][SERVICE_LEVELS - 1] = {
    [SCALE_WALKWAY] = {35, 25, 15, 10, 5},
    [SCALE_STAIR] = {20, 15, 10, 7, 4},
    [SCALE_QUEUE] = {13, 10, 7, 3, 2},
};

double am_service_limit(service_scale scale, int level) {
    return level < SERVICE_LEVELS - 1 ? 1 / (LEAST_ROOM[scale][level] * SQUARE_FOOT) : INFINITY;
}

int am_service_level(service_scale scale, double density) {
    int level = 0;
    while (density > am_service_limit(scale, level)) {
        level++;
    }
    return level;
}

service_cell *am_service_cell(heap *memory, service_grid *grid, int surface_number, int64_t column,
                              int64_t row) {
    if (!ARRAY_RESERVE(memory, grid->cells, grid->cells.count + 1)) {
        return NULL;
    }
    int32_t index = am_table_add(&grid->index, memory, cell_key(surface_number, column, row));
    if (index < 0) {
        return NULL;
    }
    if ((size_t)index == grid->cells.count) {
        grid->cells.items[grid->cells.count++] =
            (service_cell){.surface = surface_number, .column = column, .row = row};
    }
    return &grid->cells.items[index];
}

void am_service_add(service_cell *sum, const service_cell *more) {
    for (int scale = 0; scale < SERVICE_SCALES; scale++) {
        sum->met[scale].sightings += more->met[scale].sightings;
        sum->met[scale].densities += more->met[scale].densities;
    }
    sum->crowded += more->crowded;
}

bool am_service_pool(heap *memory, service_grid *sum, const service_grid *more) {
    for (size_t i = 0; i < more->cells.count; i++) {
        const service_cell *other = &more->cells.items[i];
        service_cell *own = am_service_cell(memory, sum, other->surface, other->column, other->row);
        if (!own) {
            return false;
        }
        am_service_add(own, other);
    }
    return true;
}

static int in_reading_order(const void *first, const void *second) {
    const service_cell *a = first;
    const service_cell *b = second;
    int64_t order = a->surface != b->surface ? a->surface - b->surface
                    : a->row != b->row       ? a->row - b->row
                                             : a->column - b->column;
    return (order > 0) - (order < 0);
}

void am_service_sort(service_grid *grid) {
    if (grid->cells.count > 0) {
        qsort(grid->cells.items, grid->cells.count, sizeof(service_cell), in_reading_order);
    }
}

static service_cell *cell_under(heap *memory, service_grid *grid, const amble_pose *pose) {
    return am_service_cell(memory, grid, pose->floor, round_down(pose->position.x / SERVICE_CELL),
                           round_down(pose->position.y / SERVICE_CELL));
}

static bool count_heads(heap *memory, const amble_map *map, density_gauge *gauge,
                        const amble_agent_state *people, size_t count) {
    am_heads_clear(&gauge->heads);
    gauge->under.count = 0;
    for (size_t i = 0; i < count; i++) {
        amble_location at = {people[i].pose.position, people[i].pose.floor};
        int32_t part = am_part_under(memory, map, &gauge->finder.parts, at);
        if (part == NOWHERE || !am_heads_add(memory, &gauge->heads, part) ||
            !ARRAY_PUSH(memory, gauge->under, part)) {
            return false;
        }
    }
    return true;
}

// About one of those who were last counted. Nobody who is alone is crowded, however small the room.
static bool find_density(heap *memory, const amble_map *map, density_gauge *gauge, size_t person,
                         double *density) {
    neighbourhood around;
    if (!am_neighbourhood_find(memory, map, &gauge->finder, gauge->under.items[person],
                               SERVICE_AREA, &around)) {
        return false;
    }
    double heads = am_heads_in(&gauge->heads, &around);
    *density = heads / (heads > 1 ? most(around.size, LEAST_FLOOR) : SERVICE_AREA);
    return true;
}

// The third is that of amble_agent_state's `waiting_time`.
static service_scale scale_for(const scenario *scene, const amble_agent_state *who) {
    if (is_a_stair(scene, who->pose.floor)) {
        const stair *flight = &scene->stairs.items[(size_t)who->pose.floor - scene->floors.count];
        return flight->escalator == ESCALATOR_NONE ? SCALE_STAIR : SCALE_QUEUE;
    }
    return vec_length(who->pose.velocity) > who->speed / 3 ? SCALE_WALKWAY : SCALE_QUEUE;
}

static void rate(const scenario *scene, service_tally *tally, service_cell *under,
                 const amble_agent_state *who, double density) {
    service_scale scale = scale_for(scene, who);
    bool is_crowded = density > scene->crowded;
    under->met[scale].sightings++;
    under->met[scale].densities += (uint64_t)round_nearest(1000 * density);
    under->crowded += is_crowded;
    tally->sightings[scale][am_service_level(scale, density)]++;
    tally->crowded[who->pose.tag] += is_crowded;
}

bool am_service_look(heap *memory, const scenario *scene, service_tally *tally,
                     const amble_agent_state *people, size_t count) {
    if (!count_heads(memory, scene->map, &tally->gauge, people, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (people[i].speed == 0) { // those who are fixed only take up room
            continue;
        }
        double density;
        service_cell *under = cell_under(memory, &tally->grid, &people[i].pose);
        if (!under || !find_density(memory, scene->map, &tally->gauge, i, &density)) {
            return false;
        }
        rate(scene, tally, under, &people[i], density);
    }
    return true;
}

bool am_service_rate(heap *memory, const scenario *scene, density_gauge *gauge,
                     const amble_agent_state *people, size_t count, service_rating *ratings) {
    if (!count_heads(memory, scene->map, gauge, people, count)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        if (!find_density(memory, scene->map, gauge, i, &ratings[i].density)) {
            return false;
        }
        ratings[i].level = am_service_level(scale_for(scene, &people[i]), ratings[i].density);
    }
    return true;
}
