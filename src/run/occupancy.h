// The discs that have been put down so far, while the crowds are being placed.

#ifndef AMBLE_RUN_OCCUPANCY_H
#define AMBLE_RUN_OCCUPANCY_H

#include "base/heap.h"
#include "base/maths.h"

typedef struct disc {
    vec centre;
    double radius;
    int floor;
} disc;

static inline amble_location disc_location(disc body) {
    return (amble_location){body.centre, body.floor};
}

typedef struct occupancy_entry {
    disc body;
    uint32_t bucket;
    uint32_t next; // in the bucket, counted from 1
} occupancy_entry;

// A hashed grid. A disc is entered in every cell that its box touches, so sizes may differ freely.
typedef struct occupancy {
    heap memory;
    double cell; // metres
    uint32_t *buckets;
    size_t bucket_count;
    ARRAY(occupancy_entry) entries;
} occupancy;

// Sized for `count` discs of about this radius. False when memory runs out.
bool am_occupancy_create(occupancy *taken, size_t count, double radius);
void am_occupancy_destroy(occupancy *taken);

// False when memory runs out.
bool am_occupancy_add(occupancy *taken, disc body);

// Forgets what was added since `entries.count` was `mark`.
void am_occupancy_rewind(occupancy *taken, size_t mark);

// How far the disc must move along x to clear all those that it overlaps now; zero if it is free.
double am_occupancy_overlap(const occupancy *taken, disc body);

#endif
