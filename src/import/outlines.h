// What is drawn for one role, on its way from lines to areas.

#ifndef AMBLE_IMPORT_OUTLINES_H
#define AMBLE_IMPORT_OUTLINES_H

#include "import/layout.h"
#include "import/overlay.h"

// Things of one kind, for a warning.
typedef struct litter {
    size_t count;
    vec first;
} litter;

static inline void litter_add(litter *found, vec at) {
    found->first = found->count++ == 0 ? at : found->first;
}

typedef struct sketch {
    layout *site;
    role part;
    overlay work;
    feature_list areas; // polygons, points, and closed lines, which are called outlines
    feature_list loose; // open lines
    litter specks;      // debris that is left out
    problem *trouble;
} sketch;

// Warns as in "exits: left out 2 lines that ..., the first at (x, y)", unless there are none.
bool am_sketch_warn(sketch *drawn, litter found, const char *verb, const char *one,
                    const char *many);

// Adds each feature to the areas, the loose lines or the specks.
bool am_sketch_sort_out(sketch *drawn, const feature_list *features);

// Joins the loose lines into the polygons that they enclose, and the strays that enclose nothing.
bool am_sketch_join(sketch *drawn, feature_list *faces, feature_list *strays);

// Where strays may have been meant to meet.
litter am_open_ends(const feature_list *strays);

// twins.c: keeps one of the areas that are the same region. Floors and obstacles need no such
// thing, as only their union counts.
bool am_sketch_merge_twins(sketch *places);

// voids.c: cuts from the floor the outlines that lie within others.
bool am_sketch_cut_voids(sketch *floor);

// walls.c: makes obstacles of the loose lines, and walls of the outlines of whole rooms.
bool am_sketch_raise_walls(sketch *obstacles);

#endif
