// What the coordinates of a system such as EPSG:2263 measure on the ground, as PROJ knows it.

#ifndef AMBLE_DRAWING_COORDINATE_SYSTEM_H
#define AMBLE_DRAWING_COORDINATE_SYSTEM_H

#include "drawing/units.h"

typedef enum system_kind {
    SYSTEM_NONE,      // the plan names none, or the user has overruled it
    SYSTEM_DEGREES,   // longitude and latitude
    SYSTEM_TRUE,      // lengths are true to half a per cent at the site, as in UTM
    SYSTEM_STRETCHED, // they are not, as in Web Mercator
} system_kind;

typedef struct coordinate_system {
    system_kind kind;
    char name[96];
    unit measure;

    // The rest is only for a stretched one.
    double stretch;       // a length in the plan over the true one, in the worst direction
    vec site;             // a point of the plan, in its coordinates
    vec origin;           // the longitude and latitude of that point
    vec along_x, along_y; // how many metres east and north one unit leads from there
} coordinate_system;

// Looks up the system that some features name. `given` is the unit that the user says they are in,
// or null. It overrules a system in other units, and without it an unknown system is refused.
bool am_coordinate_system_of(const feature_set *set, const unit *given, coordinate_system *found,
                             problem *trouble);

#endif
