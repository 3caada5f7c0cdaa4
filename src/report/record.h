// A record: what a report needs to remember of a run. It grows with the floor that is walked on,
// and not with the run's length.

#ifndef AMBLE_REPORT_RECORD_H
#define AMBLE_REPORT_RECORD_H

#include "map/shape.h"
#include "report/cells.h"
#include "report/timeline.h"
#include "run/readings.h"
#include "usage/neighbourhood.h"

#define DENSITY_AREA 2.25  // square metres that density is taken over: a 1.5 m square in the open
#define DENSITY_WINDOW 5.0 // seconds over which a density must last to count as the peak
#define DENSITY_BAND 0.5   // agents per square metre

enum {
    BAND_COUNT = 14
};

// A point of an agent's track.
typedef struct footprint {
    vec at;
    int floor;
    int32_t before; // the index of its last one on this floor, or -1
    bool is_last;
} footprint;

// The speeds of those who walked in one band of density.
typedef struct band {
    double count, density, speed, squares; // sums
} band;

typedef struct record {
    heap memory;
    const scenario *scene;
    const amble_map *map;
    size_t agents;

    cell_table cells;
    neighbourhood_finder finder;
    part_heads heads;      // at the look in hand
    part_heads recent;     // summed over the looks of the window in hand
    index_list busy_cells; // the cell of each part that is occupied in `recent`

    int64_t steps_per_look;
    int looks; // in the window in hand
    double time;
    struct glimpse *glimpses; // per agent

    size_t track_every; // so-manyth agent
    ARRAY(footprint) footprints;
    double tracked_until; // the time at which there was no room for more; else infinite
    band bands[BAND_COUNT];
    timeline counts;
} record;

// Whether or not it succeeds, the record is to be destroyed. One of all zeros may be too.
bool am_record_create(record *notes, const scenario *scene, size_t agents, problem *trouble);
void am_record_destroy(record *notes);

// To be called at the start and after every step, of a run that keeps its details.
bool am_record_take(record *notes, amble_run *play, problem *trouble);

#endif
