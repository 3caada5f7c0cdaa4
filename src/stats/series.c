// Gives each configuration its counts, its figures and its label.

#include "amble/profile.h"
#include "stats/layout.h"
#include "stats/words.h"
#include "text/utf8.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_seeds(const void *first, const void *second) {
    const reading *a = first;
    const reading *b = second;
    int order = strverscmp(a->seed, b->seed);
    return order ? order : a->where.line - b->where.line;
}

static int compare_numbers(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static bool count_runs(results *read, series *one, problem *trouble) {
    reading *runs = one->runs.items;
    qsort(runs, one->runs.count, sizeof *runs, compare_seeds);
    for (size_t i = 0; i < one->runs.count; i++) {
        if (i > 0 && strcmp(runs[i].seed, runs[i - 1].seed) == 0) {
            return REFUSE(trouble, runs[i].where,
                          "%s:%d has this configuration and seed too, and a run must count once",
                          runs[i - 1].where.name, runs[i - 1].where.line);
        }
        one->endings.runs[runs[i].end]++;
        read->endings.runs[runs[i].end]++;
        one->unfinished += is_unfinished(read, &runs[i]);
    }
    read->runs += one->runs.count;
    read->unfinished += one->unfinished;
    return true;
}

static bool take_figures(results *read, series *one, problem *trouble) {
    double *values = HEAP_NEW(read->memory, double, one->runs.count);
    double *highest = HEAP_NEW(read->memory, double, one->runs.count);
    if (!values || !highest) {
        return NO_MEMORY(trouble);
    }
    size_t count = 0;
    size_t twin_count = 0;
    double overlap = 0;
    double twin = 0;
    for (const reading *run = one->runs.items; run < ARRAY_END(one->runs); run++) {
        if (is_left_out(read, run)) {
            continue;
        }
        if (!isnan(run->twin)) {
            twin += run->twin;
            twin_count++;
        }
        if (isnan(run->value)) {
            read->blanks++;
        } else {
            one->cut_short += is_unfinished(read, run);
            highest[count] = is_unfinished(read, run) ? INFINITY : run->value;
            values[count++] = run->value;
            overlap += run->overlap;
        }
    }
    qsort(values, count, sizeof *values, compare_numbers);
    qsort(highest, count, sizeof *highest, compare_numbers);

    one->values = (censored_sample){{values, count}, {highest, count}};
    one->figures = am_describe_sample(one->values.at_least);
    one->known = am_describe_censored(one->values);
    one->overlap = read->has_overlap && count > 0 ? overlap / (double)count : NAN;
    one->twin = read->twin_column && twin_count > 0 ? twin / (double)twin_count : NAN;
    return true;
}

// Past the last key if there is none of that name.
static size_t find_key(const results *read, const char *name) {
    size_t key = 0;
    while (key < read->keys.count && strcasecmp(read->keys.items[key], name) != 0) {
        key++;
    }
    return key;
}

const char *am_results_setting(const results *read, const series *one, const char *key) {
    size_t index = find_key(read, key);
    return index < read->keys.count ? one->settings[index] : NULL;
}

static bool varies(const results *read, size_t key) {
    for (size_t i = 1; i < read->all.count; i++) {
        if (strcmp(read->all.items[i].settings[key], read->all.items[0].settings[key]) != 0) {
            return true;
        }
    }
    return false;
}

// A label has the mix, and whichever other keys vary.
static bool label_series(results *read, series *one, const bool *is_swept, problem *trouble) {
    bool has_mix = true;
    for (size_t i = 0; i < MIX_PARTS; i++) {
        size_t key = find_key(read, amble_profile_at(i)->name);
        has_mix &=
            key < read->keys.count && am_sheet_parse_number(one->settings[key], &one->mix[i]);
    }
    char label[LABEL_SIZE] = "";
    if (has_mix) {
        snprintf(label, sizeof label, "%g/%g/%g", one->mix[0], one->mix[1], one->mix[2]);
    } else {
        one->mix[0] = one->mix[1] = one->mix[2] = NAN;
    }

    size_t mix_length = strlen(label);
    for (size_t i = 0; i < read->keys.count; i++) {
        size_t length = strlen(label);
        if (!(has_mix && am_is_mix_key(read->keys.items[i])) && is_swept[i]) {
            snprintf(label + length, sizeof label - length, "%s%s=%s", length ? " " : "",
                     read->keys.items[i], one->settings[i]);
        }
    }
    if (strlen(label) == sizeof label - 1) {
        one->label = am_words(read->memory, "%.*s… (%zu)", (int)am_utf8_span(label, strlen(label)),
                              label, (size_t)(one - read->all.items) + 1);
    } else {
        one->label = am_words(read->memory, "%s", label[0] ? label : "all runs");
    }
    one->variant = one->label ? one->label + mix_length + (label[mix_length] == ' ') : NULL;
    return one->label || NO_MEMORY(trouble);
}

bool am_results_sum_up(results *read, problem *trouble) {
    bool is_swept[MAX_COLUMNS] = {0};
    for (size_t key = 0; key < read->keys.count; key++) {
        is_swept[key] = varies(read, key);
    }
    bool good = true;
    for (size_t i = 0; good && i < read->all.count; i++) {
        series *one = &read->all.items[i];
        good = count_runs(read, one, trouble) && take_figures(read, one, trouble) &&
               label_series(read, one, is_swept, trouble);
    }
    return good;
}
