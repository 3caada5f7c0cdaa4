// A layout: what some drawings say of a site, sorted by role and in metres.

#ifndef AMBLE_IMPORT_LAYOUT_H
#define AMBLE_IMPORT_LAYOUT_H

#include "import/roles.h"
#include "io/units.h"
#include "scenario/scenario.h"

typedef struct layout_def {
    const char *const *paths; // the first has the floor
    size_t path_count;
    unit measure; // UNIT_COUNT to go by the file
    casting given;
} layout_def;

typedef struct layout {
    heap *memory;
    source where;
    unit measure;    // that the drawing was in
    vec origin;      // the longitude and latitude of (0, 0), if it was in degrees
    dimensions size; // of the floor

    feature_list drawn[NO_ROLE];
    shape_list areas[AREA_ROLE_COUNT];
    ARRAY(const char *) warnings;
} layout;

// All that it holds is made in `memory`.
bool am_layout_read(heap *memory, const layout_def *def, layout *site, problem *trouble);

// False when memory runs out.
bool am_layout_warn(layout *site, problem *trouble, const char *format, ...) PRINTF_LIKE(3, 4);

// outlines.c: makes polygons of the role's lines, where they close, and then fills in its areas.
bool am_layout_enclose(layout *site, role part, problem *trouble);

// degrees.c: turns longitude and latitude into metres east and north of `origin`.
bool am_features_project(feature_set *set, vec origin, problem *trouble);

#endif
