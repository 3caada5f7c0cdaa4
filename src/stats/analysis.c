// Decides which configurations are tested against which.

#include "stats/analysis.h"

#include <math.h>
#include <string.h>

static bool add_test(test_list *tests, const results *ours, size_t first, const results *theirs,
                     size_t second) {
    censored_sample one = ours->all.items[first].values;
    censored_sample other = theirs->all.items[second].values;
    ks_test test = {.first = first, .second = second};
    return one.at_least.count == 0 || other.at_least.count == 0 ||
           (am_ks_test(ours->memory, one, other, &test) && ARRAY_PUSH(ours->memory, *tests, test));
}

// Keys that only one of the two files has do not count.
static bool same_configuration(const analysis *study, size_t ours, size_t theirs) {
    const results *read = &study->ours;
    for (size_t i = 0; i < read->keys.count; i++) {
        const char *setting = am_results_setting(&study->theirs, &study->theirs.all.items[theirs],
                                                 read->keys.items[i]);
        if (setting && strcmp(setting, read->all.items[ours].settings[i]) != 0) {
            return false;
        }
    }
    return true;
}

static void note_pairing(pairing *so_far, bool is_tested) {
    *so_far = is_tested || *so_far == TESTED ? TESTED : NOTHING_TO_TEST;
}

static bool add_test_against(analysis *study, size_t ours, size_t theirs) {
    size_t before = study->against.count;
    bool added = add_test(&study->against, &study->ours, ours, &study->theirs, theirs);
    note_pairing(&study->our_pairings[ours], study->against.count > before);
    note_pairing(&study->their_pairings[theirs], study->against.count > before);
    return added;
}

bool am_analysis_test(analysis *study, problem *trouble) {
    const results *ours = &study->ours;
    size_t paired = ours->all.count <= MOST_PAIRED ? ours->all.count : 0;
    size_t shared = 0;
    study->our_pairings = HEAP_NEW(ours->memory, pairing, ours->all.count);
    study->their_pairings = HEAP_NEW(ours->memory, pairing, study->theirs.all.count);
    bool tested = study->our_pairings && study->their_pairings;
    for (size_t i = 0; tested && i < ours->all.count; i++) {
        for (size_t j = i + 1; tested && j < paired; j++) {
            tested = add_test(&study->pairs, ours, i, ours, j);
        }
        for (size_t j = 0; tested && j < study->theirs.all.count; j++) {
            if (same_configuration(study, i, j)) {
                if (++shared > MAX_TESTS_AGAINST) {
                    return REFUSE(trouble, (source){.name = "amble stats"},
                                  "the two files have more pairs of configurations in common than "
                                  "the limit of %d; sweep the same things in both",
                                  MAX_TESTS_AGAINST);
                }
                tested = add_test_against(study, i, j);
            }
        }
    }
    if (!tested || !am_adjust_for_many(ours->memory, study->pairs.items, study->pairs.count) ||
        !am_adjust_for_many(ours->memory, study->against.items, study->against.count)) {
        return NO_MEMORY(trouble);
    }
    return !study->other_name || shared > 0 ||
           REFUSE(trouble, (source){.name = "amble stats"},
                  "'%s' and '%s' have no configuration in common; compare their mixes, their "
                  "numbers of agents and what they sweep",
                  study->name, study->other_name);
}

const ks_test *am_analysis_pair(const analysis *study, size_t one, size_t other) {
    size_t first = one < other ? one : other;
    size_t second = one < other ? other : one;
    for (size_t i = 0; i < study->pairs.count; i++) {
        const ks_test *test = &study->pairs.items[i];
        if (test->first == first && test->second == second) {
            return test;
        }
    }
    return NULL;
}

size_t am_count_differences(const test_list *tests) {
    size_t count = 0;
    for (size_t i = 0; i < tests->count; i++) {
        count += tests->items[i].adjusted_p < SIGNIFICANCE;
    }
    return count;
}

verdicts am_verdicts_against(const analysis *study) {
    verdicts counted = {0};
    for (size_t i = 0; i < study->ours.all.count; i++) {
        counted.tested += study->our_pairings[i] == TESTED;
    }
    size_t last_different = SIZE_MAX;
    for (size_t i = 0; i < study->against.count; i++) {
        const ks_test *test = &study->against.items[i];
        if (test->adjusted_p < SIGNIFICANCE && test->first != last_different) {
            last_different = test->first;
            counted.different++;
        }
    }
    return counted;
}

// Less is better.
static double cost_of(const results *read, const series *one) {
    return read->means.better == MORE_IS_BETTER ? -one->figures.mean : one->figures.mean;
}

bool am_is_on_pareto_front(const results *read, const series *one) {
    if (is_doubtful(one) || isnan(one->overlap)) {
        return false;
    }
    double cost = cost_of(read, one);
    for (const series *rival = read->all.items; rival < ARRAY_END(read->all); rival++) {
        bool as_good = cost_of(read, rival) <= cost && rival->overlap <= one->overlap;
        bool better = cost_of(read, rival) < cost || rival->overlap < one->overlap;
        if (as_good && better && !is_doubtful(rival)) {
            return false;
        }
    }
    return true;
}

const char *am_pareto_directions(const results *read) {
    static const char *const DIRECTIONS[] = {
        [DIRECTION_UNKNOWN] =
            "a lower mean is taken to be better (see --better), and so is less overlap",
        [LESS_IS_BETTER] = "a lower mean is better, and so is less overlap",
        [MORE_IS_BETTER] = "a higher mean is better, and so is less overlap",
    };
    return DIRECTIONS[read->means.better];
}
