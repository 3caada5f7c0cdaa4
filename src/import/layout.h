// A layout: what some drawings say of a site, sorted by role and in metres.

#ifndef AMBLE_IMPORT_LAYOUT_H
#define AMBLE_IMPORT_LAYOUT_H

#include "drawing/coordinate_system.h"
#include "drawing/roles.h"
#include "scenario/scenario.h"

// In metres. Points this close are the same, so that lines meet there.
#define DRAWING_TOLERANCE 0.001

typedef struct layout_def {
    const char *const *paths; // the first has the floor
    size_t path_count;
    const unit *measure; // null to go by the file
    casting given;
} layout_def;

// How many shapes of the files there are of each sort.
typedef struct shape_tally {
    size_t with_role, without_role, ignored, hidden;
} shape_tally;

typedef struct layout {
    heap *memory;
    source where;
    unit measure;             // that the drawing was in
    coordinate_system system; // likewise
    bool is_projected;        // from degrees or a stretched system
    vec origin;               // the longitude and latitude of (0, 0), if so
    dimensions size;          // of the floor

    feature_list drawn[NO_ROLE];
    shape_list areas[AREA_ROLE_COUNT]; // of those features in order, and then any that are made up
    feature_list described[NO_ROLE];   // all that came with properties, kept or not
    ARRAY(const char *) layers;        // all that show
    shape_tally tally;
    ARRAY(const char *) warnings;
} layout;

// All that it holds is made in `memory`.
bool am_layout_read(heap *memory, const layout_def *def, layout *site, problem *trouble);

// False when memory runs out.
bool am_layout_warn(layout *site, problem *trouble, const char *format, ...) PRINTF_LIKE(3, 4);

// Refuses more places, journeys or texts of one role than the limit.
bool am_layout_check_count(const layout *site, role part, size_t count, problem *trouble);

// properties.c: lists those that nothing has used.
bool am_layout_warn_of_properties(layout *site, problem *trouble);

// outlines.c: makes polygons of the role's lines, and then fills in its areas. The floor needs the
// start areas and exits to have been enclosed, and the obstacles need the floor as well.
bool am_layout_enclose(layout *site, role part, problem *trouble);

// storeys.c: refuses a floor that is drawn as several storeys, before it is enclosed.
bool am_layout_check_storeys(layout *site, problem *trouble);

// projection.c: turns longitude and latitude into metres east and north of `origin`.
bool am_features_project(feature_set *set, vec origin, problem *trouble);

// The same for a stretched system, whose site becomes the origin.
void am_features_unstretch(feature_set *set, const coordinate_system *system);

#endif
