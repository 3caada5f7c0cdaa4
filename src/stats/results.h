// The results of a batch, read back and grouped by configuration.

#ifndef AMBLE_STATS_RESULTS_H
#define AMBLE_STATS_RESULTS_H

#include "io/names.h"
#include "stats/statistics.h"

enum {
    MIX_PARTS = 3, // aggressive, neutral and passive
    MAX_CONFIGURATIONS = 10000,
};

#define TIME_COLUMN "cross_time"

// One run.
typedef struct reading {
    const char *seed;
    source where;
    bool timed_out;
    double value, overlap; // the value is NaN if its cell is empty
} reading;

// The runs of one configuration. Its figures are of those that finished.
typedef struct series {
    const char **settings; // one for each key of the results
    ARRAY(reading) runs;

    const char *label;     // such as "50/0/50 agents=200"
    const char *variant;   // the label without the mix
    double mix[MIX_PARTS]; // percentages; NaN if the results have none

    sample finished;
    size_t timeouts;
    description figures;
    double overlap; // the mean; NaN without such a column
} series;

// What to summarise.
typedef struct results_def {
    const char *column;
    bool keeps_timeouts; // runs that timed out count as finished
} results_def;

typedef struct results {
    heap *memory;
    const char *column; // the one that is summarised
    bool keeps_timeouts;
    ARRAY(const char *) keys; // the columns that tell configurations apart
    bool has_overlap;
    ARRAY(series) all; // in the order of their first rows
    name_table hashes; // of the settings of each
    size_t runs, timeouts;
    size_t blanks; // runs that finished, but have no value in the column
} results;

// Reads files with the same keys, such as the shards of one job, into memory of that heap.
bool am_results_read(heap *memory, const char *const *paths, size_t path_count, results_def def,
                     results *read, problem *trouble);

// The value of a key, or null if the results have no such key.
const char *am_results_setting(const results *read, const series *one, const char *key);

#endif
