// Means, Student's t, the exact Kolmogorov-Smirnov test and Holm's correction.

#include "stats/statistics.h"

#include "base/maths.h"
#include "base/sort.h"

#include <string.h>

static const double CONFIDENCE = 0.95;

// The chance that |t| < sqrt(freedom) tan(angle): formulas 26.7.3 and 26.7.4 of Abramowitz and
// Stegun (1964), as the source of the Generic Mapping Tools cites them.
static double chance_within(double angle, size_t freedom) {
    bool odd = freedom % 2;
    double cosine = cos(angle);
    double term = odd ? cosine : 1;
    double sum = 0;
    for (size_t power = odd; power + 2 <= freedom; power += 2) {
        sum += term;
        term *= cosine * cosine * (double)(power + 1) / (double)(power + 2);
    }
    return odd ? (angle + sin(angle) * sum) * 2 / PI : sin(angle) * sum;
}

static double critical_t(size_t freedom) {
    const int halvings = 52;
    double low = 0;
    double high = PI / 2;
    for (int i = 0; i < halvings; i++) {
        double middle = (low + high) / 2;
        *(chance_within(middle, freedom) < CONFIDENCE ? &low : &high) = middle;
    }
    return sqrt((double)freedom) * tan(low);
}

description am_describe_sample(sample numbers) {
    description found = {NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    const double *values = numbers.values;
    size_t count = numbers.count;
    if (count == 0) {
        return found;
    }

    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += values[i];
    }
    found.mean = sum / (double)count;
    found.median = (values[(count - 1) / 2] + values[count / 2]) / 2;
    found.least = values[0];
    found.most = values[count - 1];
    if (count == 1) {
        return found;
    }

    double squares = 0;
    for (size_t i = 0; i < count; i++) {
        squares += (values[i] - found.mean) * (values[i] - found.mean);
    }
    found.deviation = sqrt(squares / (double)(count - 1));
    double margin = critical_t(count - 1) * found.deviation / sqrt((double)count);
    found.low = found.mean - margin;
    found.high = found.mean + margin;
    return found;
}

description am_describe_censored(censored_sample numbers) {
    description highest = am_describe_sample(numbers.at_most);
    if (!isinf(highest.most)) {
        return highest;
    }
    description lowest = am_describe_sample(numbers.at_least);
    description found = {NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    found.median = lowest.median == highest.median ? lowest.median : NAN;
    found.least = lowest.least == highest.least ? lowest.least : NAN;
    return found;
}

// The most by which the first's distribution function exceeds the second's, times both counts,
// which makes it a whole number. Tied values are passed together.
static int64_t scaled_lead(sample first, sample second) {
    int64_t greatest = 0;
    for (size_t i = 0, j = 0; i < first.count && j < second.count;) {
        double value = least(first.values[i], second.values[j]);
        while (i < first.count && first.values[i] == value) {
            i++;
        }
        while (j < second.count && second.values[j] == value) {
            j++;
        }
        int64_t distance = (int64_t)(i * second.count) - (int64_t)(j * first.count);
        greatest = distance > greatest ? distance : greatest;
    }
    return greatest;
}

// Each order of m and n values is a path through a lattice from (0, 0) to (m, n), and all are
// equally likely (Hodges 1958). strayed[j] is the share of the paths to (i, j) that have at some
// point been `distance` from the diagonal, which is all of them outside a band. Summing that share,
// and not its complement, keeps small p-values accurate.
static double chance_of_straying(int64_t m, int64_t n, int64_t distance, double *strayed) {
    for (int64_t j = 0; j <= n; j++) {
        strayed[j] = j * m >= distance;
    }
    int64_t first = 0; // in the band
    for (int64_t i = 1; i <= m; i++) {
        for (; first <= n && i * n - first * m >= distance; first++) {
            strayed[first] = 1;
        }
        for (int64_t j = first > 1 ? first : 1; j <= n && j * m - i * n < distance; j++) {
            strayed[j] = ((double)i * strayed[j] + (double)j * strayed[j - 1]) / (double)(i + j);
        }
    }
    return strayed[n];
}

bool am_ks_test(heap *memory, censored_sample first, censored_sample second, ks_test *test) {
    int64_t m = (int64_t)first.at_least.count;
    int64_t n = (int64_t)second.at_least.count;
    double *strayed = HEAP_NEW(memory, double, (size_t)n + 1);
    if (!strayed) {
        return false;
    }
    int64_t ahead = scaled_lead(first.at_most, second.at_least);
    int64_t behind = scaled_lead(second.at_most, first.at_least);
    int64_t distance = ahead > behind ? ahead : behind;
    test->distance = (double)distance / (double)(m * n);
    test->p = chance_of_straying(m, n, distance, strayed);
    am_heap_release(memory, strayed);
    return true;
}

bool am_adjust_for_many(heap *memory, ks_test *tests, size_t count) {
    keyed *order = HEAP_NEW(memory, keyed, 2 * count);
    if (!order) {
        return false;
    }
    // The bits of numbers that are not negative sort as the numbers do.
    for (size_t i = 0; i < count; i++) {
        memcpy(&order[i].key, &tests[i].p, sizeof order[i].key);
        order[i].item = (int32_t)i;
    }
    am_sort(order, order + count, count);

    double adjusted = 0;
    for (size_t rank = 0; rank < count; rank++) {
        ks_test *test = &tests[order[rank].item];
        adjusted = clamp(test->p * (double)(count - rank), adjusted, 1);
        test->adjusted_p = adjusted;
    }
    am_heap_release(memory, order);
    return true;
}
