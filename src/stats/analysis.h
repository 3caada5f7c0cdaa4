// An analysis: results, with the tests between their configurations and against other results.

#ifndef AMBLE_STATS_ANALYSIS_H
#define AMBLE_STATS_ANALYSIS_H

#include "stats/results.h"

#include <stdio.h>

enum {
    // Beyond so many configurations, pairs are not tested: they are too many to mean anything.
    MOST_PAIRED = 300,
    // Beyond so many, the tests are too many to lay out as a table.
    MOST_TABULATED = 12,
    // Each configuration meets all of the other file's that differ only in keys that it lacks.
    MAX_TESTS_AGAINST = 100000,
};

// An adjusted p-value below this is marked as a difference.
#define SIGNIFICANCE 0.05

typedef ARRAY(ks_test) test_list;

// How a configuration fared against the other file.
typedef enum pairing {
    NO_PARTNER,
    NOTHING_TO_TEST, // as it, or each of its partners, has no runs that count
    TESTED,
} pairing;

typedef struct analysis {
    const char *name; // of the file
    results ours;
    test_list pairs; // by `first`, then by `second`, which is greater

    const char *other_name; // null if there is no other file
    results theirs;
    test_list against;                      // `first` is ours, and `second` theirs; by `first`
    pairing *our_pairings, *their_pairings; // per configuration
} analysis;

// Makes the tests, once the results have been read.
bool am_analysis_test(analysis *study, problem *trouble);

// Null if the two were not tested.
const ks_test *am_analysis_pair(const analysis *study, size_t one, size_t other);

size_t am_count_differences(const test_list *tests);

// How many of our configurations have a test against the other file, and how many differ in one.
typedef struct verdicts {
    size_t tested, different;
} verdicts;

verdicts am_verdicts_against(const analysis *study);

// Whether no other configuration is as good in both value and overlap, and better in one. Those
// that are doubtful take no part, as their means flatter them.
bool am_is_on_pareto_front(const results *read, const series *one);

// Says which way the column and the overlap go, for those who read the front.
const char *am_pareto_directions(const results *read);

// analysis_json.c
bool am_analysis_write_json(FILE *stream, const analysis *study, problem *trouble);

// report.c
bool am_analysis_write_report(FILE *stream, const analysis *study, problem *trouble);

#endif
