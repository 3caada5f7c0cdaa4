// A part: a building that is drawn once, and then placed, turned and mirrored many times.

#ifndef AMBLE_SCENARIO_PART_H
#define AMBLE_SCENARIO_PART_H

#include "scenario/scenario.h"

// A crowd of which each copy of a part has its own. It has no area yet.
typedef struct household {
    crowd people;
    const bool *starts_in; // per room
} household;

typedef struct part {
    const char *name;
    shape_list walkable, obstacles;
    ARRAY(stair) stairs;
    ARRAY(door) doors;
    ARRAY(room) rooms;
    ARRAY(household) residents;
} part;

// Where one copy goes. It is mirrored in its y axis first, then turned, then moved.
typedef struct siting {
    source where;
    const char *name;
    vec at;
    double turn; // degrees, anticlockwise
    bool mirror;
    const size_t *counts; // per household
} siting;

// Takes over those lists of a scenario that are not made to grow.
typedef struct building_site {
    scenario *scene;
    shape_list walkable, obstacles;
    ARRAY(crowd) crowds;
} building_site;

// These two are false when memory runs out.
bool am_site_open(scenario *scene, building_site *site);
bool am_site_place(building_site *site, const part *drawn, const siting *place);

// About how many vertices' worth of memory each copy takes.
size_t am_part_weight(const part *drawn);

#endif
