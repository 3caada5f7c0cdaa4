// A generated city: houses and offices along streets, and people who wander about in them.

#ifndef AMBLE_CITY_CITY_H
#define AMBLE_CITY_CITY_H

#include "scenario/problem.h"

#include <stdio.h>

enum {
    CITY_MOST_BUILDINGS = 30000
};

typedef struct city_def {
    source where; // who asked
    uint64_t seed;
    uint64_t buildings, agents;
    uint64_t visitors; // the percentage of the agents who also call at other buildings
} city_def;

// Writes the city as a scenario file. The same definition always gives the same text.
bool am_city_write(FILE *stream, const city_def *def, problem *trouble);

#endif
