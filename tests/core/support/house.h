// Random furnished houses, turned off the axes, with people who cross them on errands.

#ifndef AMBLE_TESTS_HOUSE_H
#define AMBLE_TESTS_HOUSE_H

#include "support/stage.h"

enum {
    MOST_RESIDENTS = 48,
    MOST_ERRANDS = 3
};

typedef struct resident {
    amble_agent_id id;
    amble_point arrived_at;            // or started
    amble_point errands[MOST_ERRANDS]; // each has a route from the last
    int errand_count, errands_done;
} resident;

// An agent's tag is its index among the residents. Each has been sent on its first errand.
typedef struct house {
    stage scene;
    resident residents[MOST_RESIDENTS];
    int resident_count;
} house;

// Two to nine rooms, doors from 0.7 to 1.2 m, radii from 0.15 to 0.3 m, and up to one person to
// two square metres, of whom some only stand about. Close its stage afterwards.
house house_from_seed(uint64_t seed);

#endif
