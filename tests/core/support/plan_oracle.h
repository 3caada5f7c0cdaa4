// What GEOS makes of a random plan, in the plan's own frame.

#ifndef AMBLE_TESTS_PLAN_ORACLE_H
#define AMBLE_TESTS_PLAN_ORACLE_H

#include "support/random_plan.h"

#define GEOS_USE_ONLY_R_API
#include <geos_c.h>

typedef struct plan_oracle {
    GEOSContextHandle_t geos;
    GEOSGeometry *floor;
    GEOSGeometry *obstacle_rings; // they are walls even where they enclose nothing
    double area, perimeter;

    // The floor's edge and the obstacles' rings, facing either way. Some lie off the floor.
    amble_line *walls;
    size_t wall_count;
} plan_oracle;

plan_oracle oracle_create(const random_plan *plan);
void oracle_destroy(plan_oracle *oracle);

// The distance to the nearest wall; zero off the floor.
double oracle_clearance(const plan_oracle *oracle, amble_point point);

// The same, on a floor grown by `growth` metres, which closes cracks between walkable shapes.
double oracle_grown_clearance(const plan_oracle *oracle, amble_point point, double growth);

#endif
