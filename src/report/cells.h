// Cells: the squares of floor that anybody has been seen on, and what happened in each.
//
// They have one size, and exist only where people were, so no figure depends on how large the site
// is. A stair's cells are on the floor at its foot.

#ifndef AMBLE_REPORT_CELLS_H
#define AMBLE_REPORT_CELLS_H

#include "scenario/level.h"

#define CELL_SIDE 0.5 // metres: about one person's room

enum {
    NO_CELL = -1
};

typedef struct square {
    int floor;
    int64_t column, row; // from the origin
} square;

// Waiting, as it is booked to the head of the queue in which it was done.
typedef struct delay {
    float seconds; // summed over agents
    float peak;    // the highest density in which any of it was spent
    float until;   // the time of the last of it
} delay;

typedef struct cell {
    square at;
    float peak;   // density
    float waited; // seconds spent waiting in it, summed over agents

    delay released;
    amble_location head; // of the last queue that was booked here
} cell;

// All zeros is an empty one. Cells keep their indices.
typedef struct cell_table {
    ARRAY(cell) all;
    int32_t *slots; // a hash table of indices plus one, never more than half full
    size_t slot_count;
} cell_table;

square am_square_of(const scenario *scene, amble_location where);

static inline vec square_corner(square at) {
    return (vec){(double)at.column * CELL_SIDE, (double)at.row * CELL_SIDE};
}

// Its index, or NO_CELL.
int32_t am_cell_find(const cell_table *cells, square at);

// Likewise, but it adds one that is missing, and is NO_CELL only when memory runs out.
int32_t am_cell_add(heap *memory, cell_table *cells, square at);

static inline void delay_add(delay *sum, delay more) {
    *sum = (delay){sum->seconds + more.seconds, (float)most(sum->peak, more.peak),
                   (float)most(sum->until, more.until)};
}

#endif
