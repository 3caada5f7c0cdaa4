// The stepper of Auriemma's (2026) crosswalk study, which a run uses in place of a world when its
// scenario says `stepper: study`. docs/explanation/crosswalk-study.md lists its quirks.

#ifndef AMBLE_STUDY_STUDY_H
#define AMBLE_STUDY_STUDY_H

#include "map/shape.h"
#include "scenario/scenario.h"
#include "study/study_orca.h"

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

typedef struct study {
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
} study;

// Refuses a scenario that is no crosswalk. `profiles` has an index into the scenario's for each
// agent.
bool am_study_create(heap *memory, const scenario *scene, const uint8_t *profiles, study **created,
                     problem *trouble);
void am_study_remove_arrived(study *street);

// study_model.c. Moving takes the step of that number, and returns how many have arrived in it.
void am_study_place(const scenario *scene, const crowd *people, uint32_t rank, walker *who);
void am_study_measure_gaps(study *street);
size_t am_study_move(study *street, int64_t number, double step);

// study.c: a walker's nearest neighbours, by the positions of their shadows. Returns how many.
int am_study_neighbours(study *street, uint32_t index, const orca_agent **found);

#endif
