// The time spent in each stage of the step, by the host's clock. No result depends on it.

#ifndef AMBLE_BASE_STOPWATCH_H
#define AMBLE_BASE_STOPWATCH_H

#include "amble/world.h"

typedef enum step_stage {
    STAGE_ROUTES,
    STAGE_REVIEWS,
    STAGE_GRID,
    STAGE_MOVE,
    STAGE_FOLLOW,
    STAGE_EVENTS,
    STAGE_COUNT,
} step_stage;

typedef struct stopwatch {
    amble_clock clock; // without one, every stage stays at zero
    double lap_began;
    amble_stage stages[STAGE_COUNT];
} stopwatch;

static inline stopwatch stopwatch_create(amble_clock clock) {
    return (stopwatch){
        .clock = clock,
        .stages = {[STAGE_ROUTES] = {.name = "routes"},
                   [STAGE_REVIEWS] = {.name = "reviews"},
                   [STAGE_GRID] = {.name = "lineup"},
                   [STAGE_MOVE] = {.name = "move"},
                   [STAGE_FOLLOW] = {.name = "follow"},
                   [STAGE_EVENTS] = {.name = "events"}},
    };
}

static inline double clock_read(amble_clock clock) {
    return clock.read ? clock.read(clock.context) : 0;
}

static inline void stopwatch_start(stopwatch *watch) {
    watch->lap_began = clock_read(watch->clock);
}

// Adds the time since the start, or the last lap, to this stage.
static inline void stopwatch_lap(stopwatch *watch, step_stage stage) {
    double now = clock_read(watch->clock);
    watch->stages[stage].seconds += now - watch->lap_began;
    watch->lap_began = now;
}

#endif
