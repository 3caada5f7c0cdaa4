// A starter: a layout with crowds on it, to be written as a scenario that runs as it stands.

#ifndef AMBLE_IMPORT_STARTER_H
#define AMBLE_IMPORT_STARTER_H

#include "import/layout.h"

#include <stdio.h>

#define ANY_EXIT SIZE_MAX

// Its numbers are indices among the layout's areas of each role.
typedef struct party {
    size_t start;
    ARRAY(size_t) waypoints;
    size_t exit;
    double count, radius, speed; // zero where the drawing does not say
    bool count_is_drawn;
} party;

typedef struct starter {
    layout *site;
    double floor_area;
    ARRAY(party) parties;
    bool made_start, made_exit; // as the drawing had none
} starter;

// May add areas and warnings to the layout.
bool am_starter_make(layout *site, starter *made, problem *trouble);

// journeys.c: gives each start area a party for each journey that leaves it, or else one.
bool am_starter_follow_journeys(starter *made, problem *trouble);

// stand_ins.c: adds a start area or an exit, if the drawing has none.
bool am_starter_fill_gaps(starter *made, const amble_map *map, problem *trouble);

// starter_write.c
bool am_starter_write(FILE *stream, const starter *made, problem *trouble);

// The rest of a line, such as "12 with a role, 3 hidden".
void am_write_tally(FILE *stream, shape_tally tally);

// The area of the floor within a shape on which a body of that radius can stand, roughly, and a
// point of it if there is any.
double am_standing_room(const amble_map *map, const amble_shape *shape, double radius, vec *point);

// The smallest of the areas that holds the point, or their count.
size_t am_area_at(const shape_list *areas, vec point);

#endif
