// Level of service: how much room people have, in the bands of Fruin's "Pedestrian Planning and
// Design" (1971, chapter 4), from A for free movement to F for a crush.

#ifndef AMBLE_USAGE_SERVICE_H
#define AMBLE_USAGE_SERVICE_H

#include "scenario/scenario.h"
#include "usage/neighbourhood.h"

#define SERVICE_CELL 0.5 // metres along a side

// Square metres over which somebody's density is taken: in the open, a square of 2.5 m. Over much
// less, one more person would take a walker from level A to C.
#define SERVICE_AREA 6.25

enum {
    SERVICE_LEVELS = 6
};

typedef enum service_scale {
    SCALE_WALKWAY,
    SCALE_STAIR,
    SCALE_QUEUE, // for whoever stands or shuffles on a floor, or rides an escalator
    SERVICE_SCALES,
} service_scale;

// The highest density of a level, in agents per square metre. That of the last is infinite.
double am_service_limit(service_scale scale, int level);

// From 0 for A.
int am_service_level(service_scale scale, double density);

// The densities that people met. They are whole numbers, so their sum over runs has no order.
typedef struct experience {
    uint64_t sightings;
    uint64_t densities; // summed, in agents per 1000 square metres
} experience;

static inline double mean_density(experience met) {
    return (double)met.densities / 1000 / (double)met.sightings;
}

// A square of one floor or stair on which somebody has been seen.
typedef struct service_cell {
    int surface;
    int64_t column, row; // from the origin
    experience met[SERVICE_SCALES];
    uint64_t crowded; // sightings at more than the scenario's `crowded`
} service_cell;

// All zeros is an empty one.
typedef struct service_grid {
    key_table index;
    ARRAY(service_cell) cells;
} service_grid;

// The cell in that place, which is added if it is missing; null when memory runs out. It is valid
// until another is added.
service_cell *am_service_cell(heap *memory, service_grid *grid, int surface_number, int64_t column,
                              int64_t row);

// Adds what people met in another cell, or in another run. False when memory runs out.
void am_service_add(service_cell *sum, const service_cell *more);
bool am_service_pool(heap *memory, service_grid *sum, const service_grid *more);

// Puts the cells in order of surface, row and column, after which none can be found or added.
void am_service_sort(service_grid *grid);

// What it takes to find the density about each person, on one map. All zeros is an empty one.
typedef struct density_gauge {
    neighbourhood_finder finder;
    part_heads heads;
    index_list under; // the part that each person is on
} density_gauge;

// What a run has seen. Its gauge, and its grid, which is for maps, are left out of a snapshot.
typedef struct service_tally {
    density_gauge gauge;
    service_grid grid;
    uint64_t sightings[SERVICE_SCALES][SERVICE_LEVELS];
    uint32_t *crowded; // sightings, for each tag
} service_tally;

// Rates the room that each of these has. False when memory runs out.
bool am_service_look(heap *memory, const scenario *scene, service_tally *tally,
                     const amble_agent_state *people, size_t count);

typedef struct service_rating {
    double density;
    int level;
} service_rating;

// Likewise, but it gives each one's rating, and keeps no tally.
bool am_service_rate(heap *memory, const scenario *scene, density_gauge *gauge,
                     const amble_agent_state *people, size_t count, service_rating *ratings);

#endif
