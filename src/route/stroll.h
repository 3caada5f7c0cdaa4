// A stroll: the floor that a short walk from one point reaches, round corners and through doorways.
//
// It needs no memory but its own. On finely cut floor it therefore ends early, nearest first.

#ifndef AMBLE_ROUTE_STROLL_H
#define AMBLE_ROUTE_STROLL_H

#include "map/mesh.h"

enum {
    STROLL_TRIANGLES = 256
};

typedef struct stroll_def {
    const navmesh *mesh;
    const bool *shut; // optional: per door, whether it is in the way
    location from;
    double length;    // metres
    double least_gap; // the narrowest portal that it passes
} stroll_def;

typedef struct stroll {
    stroll_def def;
    struct stroll_leg {
        int32_t triangle;
        vec entry;     // where the walk comes into it
        double walked; // to there
    } legs[STROLL_TRIANGLES];
    int count;
} stroll;

// From a point that is off the floor it reaches nothing.
void am_stroll_take(stroll *walk, stroll_def def);

// How far it is to walk there; infinite if the stroll does not get to its triangle.
double am_stroll_distance(const stroll *walk, location where);
bool am_stroll_reaches(const stroll *walk, location where);

#endif
