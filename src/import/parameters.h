// Parameters: what a plan says of the people in its start areas, in texts and in properties.

#ifndef AMBLE_IMPORT_PARAMETERS_H
#define AMBLE_IMPORT_PARAMETERS_H

#include "import/layout.h"

typedef enum parameter {
    PARAMETER_NUMBER,
    PARAMETER_RADIUS,
    PARAMETER_SPEED,
    PARAMETER_COUNT
} parameter;

typedef struct start_parameters {
    double values[PARAMETER_COUNT]; // NAN where the plan does not say
} start_parameters;

// Fills in those of each of the layout's start areas. `left_out` are the start areas that were
// drawn off the floor, whose texts speak for no other.
bool am_parameters_read(layout *site, const shape_list *left_out, start_parameters *starts,
                        problem *trouble);

#endif
