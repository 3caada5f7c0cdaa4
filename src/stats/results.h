// The results of a batch, read back and grouped by configuration.

#ifndef AMBLE_STATS_RESULTS_H
#define AMBLE_STATS_RESULTS_H

#include "document/names.h"
#include "stats/endings.h"
#include "stats/origin.h"
#include "stats/quantities.h"
#include "stats/statistics.h"

enum {
    MIX_PARTS = 3, // aggressive, neutral and passive
    MAX_CONFIGURATIONS = 10000,
    LABEL_SIZE = 2048, // bytes; a label that is longer still ends in its number
};

#define TIME_COLUMN "cross_time"

// One run.
typedef struct reading {
    const char *seed;
    source where;
    ending end;
    const char *who_is_stuck;    // and where and why; empty if nobody is
    double value, twin, overlap; // the first two are NaN if their cell is empty
} reading;

// The runs of one configuration. Its figures are of those that are not left out.
typedef struct series {
    const char **settings; // one for each key of the results
    ARRAY(reading) runs;   // by seed

    const char *label;     // such as "50/0/50 agents=200"
    const char *variant;   // the label without the mix
    double mix[MIX_PARTS]; // percentages; NaN if the results have none

    censored_sample values;
    tally endings;        // of all its runs
    size_t unfinished;    // runs that are left out or cut short; none if timeouts are kept
    size_t cut_short;     // of those, the ones that count as lower bounds
    description figures;  // with those at their bounds
    description known;    // NaN for each figure that is only a bound
    double twin, overlap; // means; NaN without such a column
} series;

// What to summarise.
typedef struct results_def {
    const char *column;
    direction better;     // unknown leaves it to the column
    bool keeps_timeouts;  // runs that did not finish count too
    const char *encoding; // of the files; null for UTF-8
} results_def;

typedef struct results {
    heap *memory;
    const char *column; // the one that is summarised
    meaning means;
    const char *quantity;    // the column for people, with its unit
    const char *twin_column; // the busy figure for an overall one, or the reverse; may be null
    bool keeps_timeouts;

    size_t file_count;
    origin from;
    const char *not_utf8; // the first file that is not; null if all are

    ARRAY(const char *) keys; // the columns that tell configurations apart
    bool has_overlap;
    ARRAY(series) all; // in the order of their first rows
    name_table hashes; // of the settings of each
    size_t runs, unfinished;
    tally endings;
    size_t blanks; // runs that finished, but have no value in the column
} results;

// Reads files with the same keys, such as the shards of one job, into memory of that heap.
bool am_results_read(heap *memory, const char *const *paths, size_t path_count, results_def def,
                     results *read, problem *trouble);

// series.c

// Gives each series its figures and its label, once all rows are read.
bool am_results_sum_up(results *read, problem *trouble);

static inline bool is_unfinished(const results *read, const reading *one) {
    return one->end != ENDING_FINISHED && !read->keeps_timeouts;
}

// An unfinished run gives a lower bound of a figure that accrues, and says nothing of any other.
static inline bool is_left_out(const results *read, const reading *one) {
    return is_unfinished(read, one) && !read->means.accrues;
}

static inline bool has_values(const series *one) {
    return one->values.at_least.count > 0;
}

// How many runs gave an exact value.
static inline size_t exact_count(const series *one) {
    return one->values.at_least.count - one->cut_short;
}

// Whether runs are unfinished or got stuck, so that its mean is not to be trusted.
static inline bool is_doubtful(const series *one) {
    return one->unfinished > 0 || one->endings.runs[ENDING_STUCK] > 0;
}

// The value of a key, or null if the results have no such key.
const char *am_results_setting(const results *read, const series *one, const char *key);

#endif
