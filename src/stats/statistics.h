// The statistics themselves, on plain lists of numbers.

#ifndef AMBLE_STATS_STATISTICS_H
#define AMBLE_STATS_STATISTICS_H

#include "base/heap.h"

typedef struct sample {
    const double *values; // rising
    size_t count;
} sample;

// NaN wherever there are too few values to tell.
typedef struct description {
    double mean, median;
    double deviation; // of a sample: with n - 1
    double least, most;
    double low, high; // the 95% confidence interval of the mean, by Student's t
} description;

description am_describe_sample(sample numbers);

// A sample of which some values are right-censored: they are only known to be at least so much.
typedef struct censored_sample {
    sample at_least; // with those at their bounds
    sample at_most;  // with those infinite
} censored_sample;

// The figures that the censored values cannot change. The rest are NaN.
description am_describe_censored(censored_sample numbers);

// A two-sided, two-sample Kolmogorov-Smirnov test.
typedef struct ks_test {
    size_t first, second; // which samples, in the caller's own numbering
    double distance;      // D: the greatest between the two empirical distributions
    double p;
    double adjusted_p; // for the number of tests made
} ks_test;

// Sets `distance` and the exact `p`, for samples that are not empty. The distance counts only what
// censored values cannot change, so they can hide a difference but never make one. False when
// memory runs out.
bool am_ks_test(heap *memory, censored_sample first, censored_sample second, ks_test *test);

// Sets `adjusted_p` by Holm's (1979) method, which holds however the tests depend on each other.
bool am_adjust_for_many(heap *memory, ks_test *tests, size_t count);

#endif
