// Designs for the buildings of a generated city.
//
// Lengths are whole decimetres, so that the file is short and what should touch does so exactly.
// The street's edge is the x axis, and the front door looks at the origin.

#ifndef AMBLE_CITY_DESIGN_H
#define AMBLE_CITY_DESIGN_H

#include "base/heap.h"
#include "base/random.h"

#include <stdio.h>

enum {
    MOST_STOREYS = 5,
    LEVEL_COUNT = 2 * MOST_STOREYS - 1, // even levels are storeys, odd ones the landings between
    LEVEL_HEIGHT = 15,
};

typedef enum design_kind {
    DESIGN_HOUSE,
    DESIGN_OFFICE,
    DESIGN_CABIN, // one room, in which nobody lives
} design_kind;

// Two corners of a box, or the two ends of a line.
typedef struct figure {
    int x0, y0, x1, y1;
    int level;
} figure;

typedef struct design_room {
    const char *use;
    figure box;
    bool is_lived_in;
} design_room;

typedef struct design_door {
    figure line;
    const char *leaf; // null for none
} design_door;

typedef struct design_flight {
    const char *kind;
    figure bottom, top;
} design_flight;

typedef struct design {
    design_kind kind;
    int top_level;
    int reach, depth; // to either side of the origin, and back from the street
    int lived_in;     // rooms
    ARRAY(figure) walkable, furniture;
    ARRAY(design_room) rooms;
    ARRAY(design_door) doors;
    ARRAY(design_flight) flights;
} design;

// From `low` to `high`, both included.
static inline int random_between(random_stream *stream, int low, int high) {
    return low + (int)random_below(stream, (size_t)(high - low) + 1);
}

static inline bool random_chance(random_stream *stream, double share) {
    return random_unit(stream) < share;
}

// Designs of one kind take the kinds of stair in turn, by their `serial`. False when memory runs
// out.
bool am_design_draw(heap *memory, design_kind kind, size_t serial, random_stream *stream,
                    design *drawn);

const char *am_level_name(int level);
void am_write_decimetres(FILE *stream, const char *before, int length); // as metres
void am_write_box(FILE *stream, figure box);

// Writes a design as the keys of a part, all but its residents.
void am_design_write(FILE *stream, const design *drawn);

// Writes the names of the rooms in which residents may start, as a list.
void am_design_write_homes(FILE *stream, const design *drawn);

#endif
