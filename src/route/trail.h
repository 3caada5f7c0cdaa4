// A trail: a run of portals that a search has followed outwards from a target, pulled taut.
//
// It keeps the last corner that the taut line is sure to bend round, its *root*, and the two
// corners that bound the view from there. That is enough to give the length of the route from the
// target to any point beyond the last portal. Left and right are the search's, not the walker's.

#ifndef AMBLE_ROUTE_TRAIL_H
#define AMBLE_ROUTE_TRAIL_H

#include "map/mesh.h"
#include "route/tangent.h"

enum {
    LEFT,
    RIGHT
};

// One portal of a trail. Trails that have forked share the crossings before the fork.
typedef struct crossing {
    vec corners[2];
    int32_t edge;   // as the walker will cross it
    int32_t parent; // the crossing before, or NOWHERE
} crossing;

typedef struct trail {
    pivot root;
    vec heading;       // on reaching the root
    double length;     // on reaching the root
    vec rays[2];       // from the root to the two bounding corners; zero if there is none
    int32_t bounds[2]; // the crossings that those corners are of, or NOWHERE
    int32_t last;      // crossing, or NOWHERE
} trail;

static inline trail trail_from(vec start) {
    return (trail){.root.at = start, .bounds = {NOWHERE, NOWHERE}, .last = NOWHERE};
}

// Takes the trail on through crossings[index], whose parent is its last.
void am_trail_extend(trail *way, const crossing *crossings, int32_t index, double radius);

// The length of a disc's route along the trail to a point on or just beyond its last portal.
double am_trail_length(const trail *way, const crossing *crossings, vec point, double radius);

#endif
