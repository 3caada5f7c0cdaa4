// The results of comparing methods, and writing them as JSON or CSV. docs/explanation/methods.md
// describes both.

#ifndef AMBLE_OUTPUT_COMPARISON_H
#define AMBLE_OUTPUT_COMPARISON_H

#include "measures/measures.h"

#include <stdio.h>

// How one method did on one scenario. Real numbers are means over the seeds, or NaN for none.
typedef struct score {
    const char *scenario, *method;
    bool guard;
    uint64_t seeds;
    uint64_t jams; // how many of the seeds ended in one
    double arrived, agents;
    double time; // NaN unless everybody arrived with every seed
    measures quality;
    double ns_per_agent_step;
} score;

bool am_scores_write_json(FILE *stream, const score *scores, size_t count, problem *trouble);
void am_scores_write_csv(FILE *stream, const score *scores, size_t count);

#endif
