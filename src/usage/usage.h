// Usage: all that a run keeps in order to say how its building was used. An agent goes by its tag,
// which is below the number of agents that the usage was opened for.

#ifndef AMBLE_USAGE_USAGE_H
#define AMBLE_USAGE_USAGE_H

#include "base/codec.h"
#include "usage/presence.h"
#include "usage/service.h"
#include "usage/transits.h"

typedef struct usage {
    size_t agents;
    transit_log transits;
    service_tally service;
    presence heads;
    ARRAY(amble_agent_state) people; // those who are on the ground, at the look in hand
    ARRAY(size_t) heads_due; // those of them for whom the head of their queue is to be found
} usage;

// Crossings are seen in every step, but densities, queues and heads only so often.
static inline int64_t steps_per_look(const scenario *scene) {
    const double interval = 0.5; // seconds
    return (int64_t)most(1, (double)round_nearest(interval / scene->step));
}

// The time that one sighting stands for.
static inline double seconds_per_look(const scenario *scene) {
    return (double)steps_per_look(scene) * scene->step;
}

// Null when memory runs out.
usage *am_usage_open(heap *memory, const scenario *scene, size_t agents);

// The first makes room for so many agents in all, and the second takes in one more.
bool am_usage_reserve(heap *memory, usage *used, size_t agents);
void am_usage_enrol(usage *used);

// One that is read into has been opened for the same scenario.
void am_code_usage(codec *bytes, const scenario *scene, usage *used);

#endif
