// Finds the columns of a sheet by their names, and sorts its rows into series.

#include "stats/results.h"

#include "amble/profile.h"
#include "base/random.h"
#include "stats/sheet.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define NO_COLUMN SIZE_MAX

enum {
    LABEL_SIZE = 256
};

typedef struct layout {
    size_t seed, value, timed_out, overlap;
    size_t *keys; // for each key of the results
} layout;

static const char *copy_text(heap *memory, const char *text) {
    char *copy = HEAP_NEW(memory, char, strlen(text) + 1);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

static size_t find_column(const sheet *table, const char *name) {
    for (size_t column = 0; column < table->rows.items[0].count; column++) {
        if (strcasecmp(am_sheet_cell(table, 0, column), name) == 0) {
            return column;
        }
    }
    return NO_COLUMN;
}

static bool need_column(const sheet *table, const char *name, size_t *column, problem *trouble) {
    *column = find_column(table, name);
    source header = am_sheet_locate(table, 0, 0);
    if (*column == NO_COLUMN) {
        am_problem_describe(trouble, PROBLEM_INPUT, header, "the column `%s` is missing; there are",
                            name);
        for (size_t i = 0; i < table->rows.items[0].count; i++) {
            am_problem_append(trouble, "%s `%.40s`", i ? "," : "", am_sheet_cell(table, 0, i));
        }
        return false;
    }
    for (size_t other = *column + 1; other < table->rows.items[0].count; other++) {
        if (strcasecmp(am_sheet_cell(table, 0, other), name) == 0) {
            return REFUSE(trouble, header, "two columns are named `%s`; rename one", name);
        }
    }
    return true;
}

static bool is_mix_key(const char *name) {
    for (size_t i = 0; i < MIX_PARTS; i++) {
        if (strcasecmp(name, amble_profile_at(i)->name) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_key_anywhere(const char *name) {
    return is_mix_key(name) || strcasecmp(name, "agents") == 0;
}

// Besides those, all that is to the left of the seed and is not known to be a result.
static bool is_key(const sheet *table, const layout *columns, size_t column) {
    static const char *const NOT_KEYS[] = {
        "",        "cross_time", "arrived", "timed_out",   "wall_msec",
        "overlap", "detour",     "turning", "travel_time", "waiting_time",
    };
    const char *name = am_sheet_cell(table, 0, column);
    for (size_t i = 0; i < COUNT_OF(NOT_KEYS); i++) {
        if (strcasecmp(name, NOT_KEYS[i]) == 0) {
            return false;
        }
    }
    return is_key_anywhere(name) || (column < columns->seed && column != columns->value);
}

static bool find_layout(results *read, const sheet *table, bool is_first, layout *columns,
                        problem *trouble) {
    if (!need_column(table, "seed", &columns->seed, trouble) ||
        !need_column(table, "timed_out", &columns->timed_out, trouble) ||
        !need_column(table, read->column, &columns->value, trouble)) {
        return false;
    }
    columns->overlap = find_column(table, "overlap");
    read->has_overlap &= columns->overlap != NO_COLUMN;

    size_t key_count = 0;
    for (size_t column = 0; column < table->rows.items[0].count; column++) {
        bool key = is_key(table, columns, column);
        const char *name = am_sheet_cell(table, 0, column);
        key_count += key;
        if (key && !is_key_anywhere(name) && columns->timed_out < columns->seed) {
            return REFUSE(trouble, am_sheet_locate(table, 0, column),
                          "the columns have been moved, so `%.80s` may be swept or measured; put "
                          "what is swept to the left of `seed`, and all results to its right",
                          name);
        }
        if (key && is_first && !ARRAY_PUSH(read->memory, read->keys, name)) {
            return NO_MEMORY(trouble);
        }
    }
    if (key_count != read->keys.count) {
        return REFUSE(trouble, am_sheet_locate(table, 0, 0),
                      "this sweeps other things than the first file; compare them with --against");
    }

    columns->keys = HEAP_NEW(read->memory, size_t, key_count);
    bool found = columns->keys || NO_MEMORY(trouble);
    for (size_t i = 0; found && i < key_count; i++) {
        found = need_column(table, read->keys.items[i], &columns->keys[i], trouble);
    }
    return found;
}

// A spreadsheet may have turned 0.5 into 0,50, and true into TRUE.
static const char *plain_setting(const char *cell, char spelling[LABEL_SIZE]) {
    double number;
    if (am_sheet_parse_number(cell, &number)) {
        snprintf(spelling, LABEL_SIZE, "%.15g", number);
        return spelling;
    }
    return strcasecmp(cell, "true") == 0 ? "true" : strcasecmp(cell, "false") == 0 ? "false" : cell;
}

static bool add_series(results *read, const sheet *table, const layout *columns, size_t row,
                       const char *hash, problem *trouble) {
    if (read->all.count == MAX_CONFIGURATIONS) {
        return REFUSE(trouble, am_sheet_locate(table, row, 0),
                      "there are more configurations than the limit of %d; whatever stands to the "
                      "left of `seed` tells them apart",
                      MAX_CONFIGURATIONS);
    }
    char spelling[LABEL_SIZE];
    series added = {.settings = HEAP_NEW(read->memory, const char *, read->keys.count)};
    hash = copy_text(read->memory, hash);
    bool made = added.settings && hash;
    for (size_t i = 0; made && i < read->keys.count; i++) {
        const char *cell = am_sheet_cell(table, row, columns->keys[i]);
        added.settings[i] = copy_text(read->memory, plain_setting(cell, spelling));
        made = added.settings[i] != NULL;
    }
    return (made && ARRAY_PUSH(read->memory, read->all, added) &&
            am_names_add(read->memory, &read->hashes, hash)) ||
           NO_MEMORY(trouble);
}

static bool find_series(results *read, const sheet *table, const layout *columns, size_t row,
                        size_t *index, problem *trouble) {
    char spelling[LABEL_SIZE];
    uint64_t hash = 0;
    for (size_t i = 0; i < read->keys.count; i++) {
        hash =
            hash_text(hash, plain_setting(am_sheet_cell(table, row, columns->keys[i]), spelling));
    }
    snprintf(spelling, sizeof spelling, "%" PRIx64, hash);
    if (am_names_find(&read->hashes, spelling, index)) {
        return true;
    }
    *index = read->all.count;
    return add_series(read, table, columns, row, spelling, trouble);
}

static bool check_row(const results *read, const sheet *table, const layout *columns, size_t row,
                      problem *trouble) {
    size_t width = table->rows.items[0].count;
    for (size_t column = width; column < table->rows.items[row].count; column++) {
        if (am_sheet_cell(table, row, column)[0]) {
            return REFUSE(trouble, am_sheet_locate(table, row, column),
                          "this row has more cells than the header's %zu; is there a decimal "
                          "comma without quotes?",
                          width);
        }
    }
    for (size_t i = 0; i <= read->keys.count; i++) {
        size_t column = i < read->keys.count ? columns->keys[i] : columns->seed;
        if (!am_sheet_cell(table, row, column)[0]) {
            return REFUSE(trouble, am_sheet_locate(table, row, column),
                          "%s is empty; fill it in, or delete the row if it is not a run",
                          am_sheet_cell(table, 0, column));
        }
    }
    return true;
}

// A measure with nothing to go on has an empty cell, but a run that finished always has a time.
static bool read_value(const results *read, sheet *table, size_t row, size_t column, double *value,
                       problem *trouble) {
    *value = NAN;
    return (!am_sheet_cell(table, row, column)[0] && strcasecmp(read->column, TIME_COLUMN) != 0) ||
           am_sheet_number(table, row, column, value, trouble);
}

static bool read_row(results *read, sheet *table, const layout *columns, size_t row,
                     problem *trouble) {
    reading one = {
        .seed = am_sheet_cell(table, row, columns->seed),
        .where = am_sheet_locate(table, row, columns->seed),
    };
    // Files that were joined end to end repeat their header.
    if (strcasecmp(one.seed, "seed") == 0) {
        return true;
    }
    if (!check_row(read, table, columns, row, trouble) ||
        !am_sheet_truth(table, row, columns->timed_out, &one.timed_out, trouble)) {
        return false;
    }
    one.timed_out &= !read->keeps_timeouts;
    if (!one.timed_out && (!read_value(read, table, row, columns->value, &one.value, trouble) ||
                           (read->has_overlap && !am_sheet_number(table, row, columns->overlap,
                                                                  &one.overlap, trouble)))) {
        return false;
    }
    size_t index;
    return find_series(read, table, columns, row, &index, trouble) &&
           (ARRAY_PUSH(read->memory, read->all.items[index].runs, one) || NO_MEMORY(trouble));
}

static bool read_file(results *read, const char *path, bool is_first, problem *trouble) {
    sheet table;
    layout columns;
    bool good = am_sheet_read(read->memory, path, "seed", "timed_out", &table, trouble) &&
                find_layout(read, &table, is_first, &columns, trouble);
    for (size_t row = 1; good && row < table.rows.count; row++) {
        good = read_row(read, &table, &columns, row, trouble);
    }
    return good;
}

static int compare_seeds(const void *first, const void *second) {
    const reading *a = first;
    const reading *b = second;
    int order = strcmp(a->seed, b->seed);
    return order ? order : a->where.line - b->where.line;
}

static int compare_numbers(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

static bool sum_up(results *read, series *one, problem *trouble) {
    reading *runs = one->runs.items;
    double *values = HEAP_NEW(read->memory, double, one->runs.count);
    if (!values) {
        return NO_MEMORY(trouble);
    }
    qsort(runs, one->runs.count, sizeof *runs, compare_seeds);

    size_t count = 0;
    double overlap = 0;
    for (size_t i = 0; i < one->runs.count; i++) {
        if (i > 0 && strcmp(runs[i].seed, runs[i - 1].seed) == 0) {
            return REFUSE(trouble, runs[i].where,
                          "%s:%d has this configuration and seed too, and a run must count once",
                          runs[i - 1].where.name, runs[i - 1].where.line);
        }
        if (runs[i].timed_out) {
            one->timeouts++;
        } else if (isnan(runs[i].value)) {
            read->blanks++;
        } else {
            values[count++] = runs[i].value;
            overlap += runs[i].overlap;
        }
    }
    qsort(values, count, sizeof *values, compare_numbers);

    one->finished = (sample){values, count};
    one->figures = am_describe_sample(one->finished);
    one->overlap = read->has_overlap && count > 0 ? overlap / (double)count : NAN;
    read->runs += one->runs.count;
    read->timeouts += one->timeouts;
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
        if (!(has_mix && is_mix_key(read->keys.items[i])) && is_swept[i]) {
            snprintf(label + length, sizeof label - length, "%s%s=%s", length ? " " : "",
                     read->keys.items[i], one->settings[i]);
        }
    }
    one->label = copy_text(read->memory, label[0] ? label : "all runs");
    one->variant = one->label ? one->label + mix_length + (label[mix_length] == ' ') : NULL;
    return one->label || NO_MEMORY(trouble);
}

bool am_results_read(heap *memory, const char *const *paths, size_t path_count, results_def def,
                     results *read, problem *trouble) {
    *read = (results){
        .memory = memory,
        .column = def.column,
        .keeps_timeouts = def.keeps_timeouts,
        .has_overlap = true,
    };
    bool good = true;
    for (size_t i = 0; good && i < path_count; i++) {
        good = read_file(read, paths[i], i == 0, trouble);
    }
    bool is_swept[MAX_COLUMNS] = {0};
    for (size_t key = 0; good && key < read->keys.count; key++) {
        is_swept[key] = varies(read, key);
    }
    for (size_t i = 0; good && i < read->all.count; i++) {
        series *one = &read->all.items[i];
        good = sum_up(read, one, trouble) && label_series(read, one, is_swept, trouble);
    }
    return good && (read->runs > 0 || REFUSE(trouble, ((source){paths[0], 1, 1}),
                                             "there is a header here, but there are no runs"));
}
