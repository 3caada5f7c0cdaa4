// A job: every run that a batch is to make, in the order of its rows. docs/guides/batch.md is the
// manual.
//
// A *configuration* is one choice of a value from each thing that is swept. Runs are numbered from
// 0, configuration by configuration, and within each by seed.

#ifndef AMBLE_BATCH_JOB_H
#define AMBLE_BATCH_JOB_H

#include "load/load.h"
#include "output/file_guard.h"
#include "output/stamp.h"
#include "run/details.h"
#include "text/text_list.h"

#define BATCH_COMMAND ((source){.name = "amble batch"})

// What --measure calls all of a run's details.
#define ALL_DETAILS "details"

enum {
    MOST_DETAIL_COLUMNS = 500
};

// What the user asked for. Zero leaves a number to the scenario.
typedef struct job_def {
    const char *path, *method;
    const char *report; // the path of one, if it is wanted
    const file_guard *files;
    text_list assignments;
    text_list sweeps;   // such as "method.horizon=1,2,4"
    text_list mixes;    // each may be a list with commas, as may the next two
    text_list agents;   // counts
    text_list measures; // names
    uint64_t simplex;   // the step, in percent
    uint64_t seeds;
    double timeout;
    uint64_t shard, shards; // the first is shard 1
} job_def;

typedef struct configuration {
    const char **values;     // for each of the job's paths
    const char *mix, *total; // a value of --mix and one of --agents; either may be null

    const char *cells; // with which its rows start, up to the seed
    size_t agents;
    uint64_t fingerprint; // of its scenario
} configuration;

typedef struct detail_column {
    const char *name; // such as "doors.main.longest_queue"
    detail_kind kind;
    const char *thing; // such as "main"
    size_t index;      // among that one's readings
} detail_column;

typedef struct job {
    heap memory;
    const job_def *def;
    text_list paths;      // that are swept
    bool sweeps_variants; // of its own accord: all of them, as the first path
    ARRAY(configuration) configurations;
    const configuration **by_cells;          // sorted, for am_job_find
    ARRAY(size_t) measures;                  // as indices for am_measure_name
    size_t profile_count, own_measure_count; // of the scenario
    size_t last_reading_count;               // of its measures, after `who_is_stuck`
    text_list detail_wishes;
    ARRAY(detail_column) details;
    struct variant_set *compared; // where runs are kept for the report; null without one

    uint64_t first_seed;
    int64_t seeds;
    double timeout;     // seconds from the signal; zero leaves it to the scenario's duration
    int64_t first, end; // the runs of this shard

    const char *header;
    stamp mark; // the same for any number of seeds and for every shard
} job;

#define NO_RUN INT64_C(-1)

// Reads the scenario of every configuration, so that a mistake in the last is found before the
// first is run. Whether or not it succeeds, the job is to be destroyed. The def outlives it.
bool am_job_create(const job_def *def, job *work, problem *trouble);
void am_job_destroy(job *work);

static inline const configuration *configuration_of(const job *work, int64_t number) {
    return &work->configurations.items[number / work->seeds];
}

static inline bool needs_details(const job *work) {
    return work->def->report || work->detail_wishes.count > 0;
}

static inline uint64_t seed_of(const job *work, int64_t number) {
    return work->first_seed + (uint64_t)(number % work->seeds);
}

// The run of this shard that has these first cells, or NO_RUN.
int64_t am_job_find(const job *work, const char *cells, uint64_t seed, size_t agents);

#endif
