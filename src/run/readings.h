// Readings: what a scenario's measures have shown so far, and how long each agent has taken.

#ifndef AMBLE_RUN_READINGS_H
#define AMBLE_RUN_READINGS_H

#include "run/run.h"

enum {
    READINGS_PER_MEASURE = 4
};

typedef struct quantity {
    const char *name, *unit;
    int decimals;      // worth showing
    const char *label; // for people, which says over what time a mean is taken
} quantity;

// What the labels mean.
#define OVERALL_AND_BUSY                                                                           \
    "\"Overall\" takes in lulls and empty times; \"while busy\" leaves them out."

// What each of a measure's readings is of.
const quantity *am_quantities_of(const named_measure *measure);

typedef struct readings {
    double values[READINGS_PER_MEASURE]; // NaN where there is nothing to go on
} readings;

// By its index among the scenario's measures.
readings am_run_readings(const run *play, size_t measure);
amble_line_figures am_run_crossings(const run *play, size_t measure);

// How one agent has fared. The times stop when its plan ends.
typedef struct timesheet {
    double travel, waiting; // as in amble_agent_state, and both with `outside`
    double outside;         // how long it has waited for room to enter
    double finished;        // the time at which its plan ended; NaN until then
    amble_location end;     // where it did, or else where it is
    bool has_left;
} timesheet;

// By its number, from 1.
timesheet am_run_timesheet(const run *play, uint32_t agent);

// The shape by which an agent has left. It is null if the agent has not, or has left at a point of
// its own, as `mirror` and `shift` give.
const amble_shape *am_run_exit(const run *play, uint32_t agent);

typedef struct spread {
    double mean, most;
} spread;

// Over those who have had anywhere to go; NaN if nobody has.
typedef struct time_totals {
    spread travel, waiting;
} time_totals;

time_totals am_run_time_totals(const run *play);

#endif
