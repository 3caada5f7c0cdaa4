// ORCA for one agent at a time, which is how the study's stepper needs it. The orca method decides
// for many agents at once, so it cannot show one agent what another has just chosen.

#ifndef AMBLE_STUDY_STUDY_ORCA_H
#define AMBLE_STUDY_STUDY_ORCA_H

#include "base/maths.h"

enum {
    ORCA_MOST_NEIGHBOURS = 64
};

typedef struct orca_agent {
    vec position, velocity;
    double radius;
} orca_agent;

typedef struct orca_question {
    const orca_agent *self;
    const orca_agent *const *neighbours; // nearest first
    int count;
    vec preferred;
    double top_speed;
    double horizon, step; // seconds
} orca_question;

vec am_orca_velocity(const orca_question *asked);

#endif
