// Finding room for many bodies in one region.

#ifndef AMBLE_RUN_PACKING_H
#define AMBLE_RUN_PACKING_H

#include "run/occupancy.h"
#include "run/region.h"

typedef struct packing {
    const region *zone;
    occupancy *taken;
    random_stream stream;
    disc *bodies; // their radii are given, and their centres are to be found
    size_t count;
    size_t fitted; // how many there was room for
} packing;

// Places the bodies clear of the walls, of each other and of what is taken: at random, or on a
// jittered lattice where that is too dense. If all fit, they are added to what is taken. False when
// memory runs out.
bool am_pack(packing *job);

#endif
