// Writes an analysis through cJSON, which turns NaN into null.

#include "stats/analysis.h"

#include "output/json.h"
#include "stats/sheet.h"

#include <cjson/cJSON.h>
#include <math.h>

// Null, as every step after it is, when memory runs out.
static cJSON *add_item(cJSON *list) {
    cJSON *object = list ? cJSON_CreateObject() : NULL;
    cJSON_AddItemToArray(list, object);
    return object;
}

static bool add_settings(cJSON *object, const results *read, const series *one) {
    bool added = object != NULL;
    for (size_t i = 0; added && i < read->keys.count; i++) {
        double number;
        added = am_sheet_parse_number(one->settings[i], &number)
                    ? cJSON_AddNumberToObject(object, read->keys.items[i], number)
                    : cJSON_AddStringToObject(object, read->keys.items[i], one->settings[i]);
    }
    return added;
}

static bool add_endings(cJSON *parent, tally counted) {
    cJSON *object = cJSON_AddObjectToObject(parent, "endings");
    bool added = true;
    for (ending end = 0; added && end < ENDING_COUNT; end++) {
        added = cJSON_AddNumberToObject(object, am_ending_name(end), (double)counted.runs[end]);
    }
    return added;
}

// A seed is text, as it may have more digits than a number of JSON holds.
static bool add_who_is_stuck(cJSON *list, const series *one) {
    bool added = list != NULL;
    for (size_t i = 0; added && i < one->runs.count; i++) {
        const reading *row = &one->runs.items[i];
        if (row->who_is_stuck[0]) {
            cJSON *object = add_item(list);
            added = cJSON_AddStringToObject(object, "seed", row->seed) &&
                    cJSON_AddStringToObject(object, "ending", am_ending_name(row->end)) &&
                    cJSON_AddStringToObject(object, "text", row->who_is_stuck);
        }
    }
    return added;
}

static bool add_job(cJSON *parent, const char *key, const origin *from) {
    if (am_origin_doubt(from)) {
        return cJSON_AddNullToObject(parent, key);
    }
    cJSON *object = cJSON_AddObjectToObject(parent, key);
    bool added = cJSON_AddStringToObject(object, "scenario", from->mark.scenario) &&
                 cJSON_AddStringToObject(object, "name", from->mark.name);
    cJSON *options = cJSON_AddArrayToObject(object, "options");
    for (size_t i = 0; added && options && i < from->mark.options.count; i++) {
        added = cJSON_AddItemToArray(options, cJSON_CreateString(from->mark.options.items[i]));
    }
    return added && options;
}

// The means of a column and its twin, each under the name of its column.
static bool add_both_means(cJSON *object, const results *read, const series *one) {
    return cJSON_AddNumberToObject(object, read->column, one->figures.mean) &&
           cJSON_AddNumberToObject(object, read->twin_column, one->twin);
}

static bool add_bounds(cJSON *object, const results *read, const series *one) {
    return cJSON_AddNumberToObject(object, "mean", one->figures.mean) &&
           cJSON_AddNumberToObject(object, "median", one->figures.median) &&
           cJSON_AddNumberToObject(object, "min", one->figures.least) &&
           cJSON_AddNumberToObject(object, "max", one->figures.most) &&
           (!read->has_overlap || cJSON_AddNumberToObject(object, "overlap", one->overlap));
}

static bool add_series(cJSON *object, const results *read, const series *one) {
    const description *figures = &one->known;
    return cJSON_AddStringToObject(object, "label", one->label) &&
           add_settings(cJSON_AddObjectToObject(object, "settings"), read, one) &&
           cJSON_AddNumberToObject(object, "n", (double)exact_count(one)) &&
           cJSON_AddNumberToObject(object, "timeouts", (double)one->unfinished) &&
           add_endings(object, one->endings) &&
           add_who_is_stuck(cJSON_AddArrayToObject(object, "who_is_stuck"), one) &&
           cJSON_AddNumberToObject(object, "mean", figures->mean) &&
           cJSON_AddNumberToObject(object, "median", figures->median) &&
           cJSON_AddNumberToObject(object, "sd", figures->deviation) &&
           cJSON_AddNumberToObject(object, "min", figures->least) &&
           cJSON_AddNumberToObject(object, "max", figures->most) &&
           cJSON_AddNumberToObject(object, "ci_low", figures->low) &&
           cJSON_AddNumberToObject(object, "ci_high", figures->high) &&
           (one->cut_short == 0 ||
            add_bounds(cJSON_AddObjectToObject(object, "at_least"), read, one)) &&
           (!read->twin_column ||
            add_both_means(cJSON_AddObjectToObject(object, "means"), read, one)) &&
           (!read->has_overlap ||
            (cJSON_AddNumberToObject(object, "overlap", one->cut_short > 0 ? NAN : one->overlap) &&
             cJSON_AddBoolToObject(object, "pareto", am_is_on_pareto_front(read, one))));
}

static bool add_tests(cJSON *list, const test_list *tests, const results *ours,
                      const results *theirs) {
    bool added = list != NULL;
    for (size_t i = 0; added && i < tests->count; i++) {
        const ks_test *test = &tests->items[i];
        const series *first = &ours->all.items[test->first];
        const series *second = &theirs->all.items[test->second];
        cJSON *object = add_item(list);
        added =
            cJSON_AddStringToObject(object, "first", first->label) &&
            cJSON_AddStringToObject(object, "second", second->label) &&
            cJSON_AddNumberToObject(object, "difference", first->known.mean - second->known.mean) &&
            cJSON_AddNumberToObject(object, "d", test->distance) &&
            cJSON_AddNumberToObject(object, "p", test->p) &&
            cJSON_AddNumberToObject(object, "p_holm", test->adjusted_p) &&
            cJSON_AddNumberToObject(object, "timeouts",
                                    (double)(first->unfinished + second->unfinished));
    }
    return added;
}

static bool add_untested(cJSON *list, const results *read, const pairing *pairings) {
    bool added = list != NULL;
    for (size_t i = 0; added && i < read->all.count; i++) {
        if (pairings[i] != TESTED) {
            cJSON *object = add_item(list);
            added = cJSON_AddStringToObject(object, "label", read->all.items[i].label) &&
                    cJSON_AddBoolToObject(object, "has_partner", pairings[i] != NO_PARTNER);
        }
    }
    return added;
}

static bool add_against(cJSON *object, const analysis *study) {
    const results *ours = &study->ours;
    const results *theirs = &study->theirs;
    return add_tests(cJSON_AddArrayToObject(object, "against"), &study->against, ours, theirs) &&
           add_untested(cJSON_AddArrayToObject(object, "untested"), ours, study->our_pairings) &&
           add_untested(cJSON_AddArrayToObject(object, "against_untested"), theirs,
                        study->their_pairings);
}

static bool describe(cJSON *object, const analysis *study) {
    const results *ours = &study->ours;
    if (!cJSON_AddStringToObject(object, "column", ours->column) ||
        !cJSON_AddStringToObject(object, "quantity", ours->quantity) ||
        !cJSON_AddStringToObject(object, "better",
                                 ours->means.better == MORE_IS_BETTER ? "more" : "less") ||
        !cJSON_AddNumberToObject(object, "runs", (double)ours->runs) ||
        !cJSON_AddNumberToObject(object, "timeouts", (double)ours->unfinished) ||
        !add_endings(object, ours->endings) || !add_job(object, "job", &ours->from) ||
        (study->other_name && !add_job(object, "against_job", &study->theirs.from))) {
        return false;
    }
    cJSON *list = cJSON_AddArrayToObject(object, "configurations");
    for (size_t i = 0; i < ours->all.count; i++) {
        if (!add_series(add_item(list), ours, &ours->all.items[i])) {
            return false;
        }
    }
    return add_tests(cJSON_AddArrayToObject(object, "tests"), &study->pairs, ours, ours) &&
           (!study->other_name || add_against(object, study));
}

bool am_analysis_write_json(FILE *stream, const analysis *study, problem *trouble) {
    cJSON *object = cJSON_CreateObject();
    return am_json_write(stream, object, describe(object, study), trouble);
}
