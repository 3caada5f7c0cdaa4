// The inside of the study's stepper, shared by the files that carry it out.

#ifndef AMBLE_RUN_STUDY_STATE_H
#define AMBLE_RUN_STUDY_STATE_H

#include "run/run_state.h"
#include "run/study_orca.h"

typedef struct walker {
    uint32_t index, crowd; // as a member of the run
    const amble_profile *profile;
    vec position, goal;
    vec push; // away from those too near, to be taken in the next step
    double radius, speed;
    double forwards; // 1 if it crosses towards greater y, else -1
    vec turn;        // the cosine and sine of its turn to the side that it keeps
    amble_gait gait;
    int64_t first_step; // in which it walks
    bool arrived;
} walker;

// Another walker by its place in the study's lists, and the square of its distance.
typedef struct sighting {
    double squared;
    uint32_t walker;
} sighting;

struct study {
    // The settings of the scenario's method.
    int neighbours;
    double range, horizon, padding;

    extent street;

    // Those in the world, by rising number, and what ORCA knows of each.
    size_t count;
    walker *walkers;
    orca_agent *shadows;

    // Each walker's neighbours, in lists of `neighbours` entries. They are kept from step to step
    // only to speed up the next search.
    sighting *sightings;
    int *sighting_counts;
    uint8_t *listed; // by walker; all zeros between searches

    amble_spacing spacing;
};

// study_model.c
void am_study_place(const run *play, const crowd *people, uint32_t rank, walker *who);
void am_study_measure_gaps(study *street);
void am_study_move(run *play);

// study.c: a walker's nearest neighbours, by the positions of their shadows. Returns how many.
int am_study_neighbours(study *street, uint32_t index, const orca_agent **found);

#endif
