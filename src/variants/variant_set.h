// A variant set: what a batch remembers of its runs, to set its configurations side by side.
//
// All have the same seeds, and the first is the *baseline*, from which the others' changes are
// taken.

#ifndef AMBLE_VARIANTS_VARIANT_SET_H
#define AMBLE_VARIANTS_VARIANT_SET_H

#include "report/timeline.h"
#include "run/details.h"
#include "stats/statistics.h"

#include <pthread.h>

enum {
    MOST_COMPARED = 8, // as many as colours can tell apart
    MOST_COMPARED_SEEDS = 1000,
};

// Beside the kinds of detail, a scenario's own measures are kept as one more.
#define KIND_OF_MEASURES "measures"

typedef struct kept_run {
    amble_run_ending ending;
    amble_details details;
} kept_run;

typedef struct variant_runs {
    const char *label;
    scenario *scene; // with its map; the set destroys it
    kept_run *runs;  // for each seed
    timeline *timelines;
    service_grid grid; // of all its runs
} variant_runs;

typedef struct variant_set {
    heap memory;
    pthread_mutex_t turn;
    variant_runs items[MOST_COMPARED];
    size_t count, seeds;
    double *spare; // room for a number for each seed
} variant_set;

// Whether or not these two succeed, the set is to be destroyed. One of all zeros may be too.
bool am_variant_set_create(variant_set *set, size_t seeds, problem *trouble);
bool am_variant_set_add(variant_set *set, const char *label, scenario *scene, problem *trouble);
void am_variant_set_destroy(variant_set *set);

// For a run that has ended, with details. Any thread may call it, and runs may come in any order.
bool am_variant_set_keep(variant_set *set, size_t variant, size_t seed, amble_run *play,
                         const timeline *counts, problem *trouble);

// One figure that every run may have.
typedef struct figure_id {
    const char *kind, *name; // as in amble_detail
    size_t index;            // among its readings
} figure_id;

// Null if the run has no such thing.
const amble_detail *am_kept_detail(const kept_run *kept, const char *kind, const char *name);

// NaN if the run lacks it.
double am_kept_value(const kept_run *kept, figure_id figure);

// A figure over the seeds. Runs that lack it are left out.
typedef struct estimate {
    size_t runs;
    description value;
    description change; // from the baseline's run with the same seed
    bool is_spoilt;     // by a run of it, or of the baseline, that got stuck

    // Whether it is a time that some run cut short, and so only a lower bound; and the baseline's.
    bool is_bound, baseline_is_bound;
} estimate;

estimate am_estimate(const variant_set *set, size_t variant, figure_id figure);

// Whether the interval of the change leaves out zero, and would however long the runs that were cut
// short went on. A lower bound can be clearly above an exact figure, but never below it.
static inline bool is_clear_change(const estimate *found) {
    return !found->is_spoilt && ((found->change.low > 0 && !found->baseline_is_bound) ||
                                 (found->change.high < 0 && !found->is_bound));
}

static inline bool is_exact_change(const estimate *found) {
    return !found->is_bound && !found->baseline_is_bound;
}

#endif
