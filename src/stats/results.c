// Sorts the rows of files of results into series.

#include "stats/results.h"

#include "base/random.h"
#include "stats/layout.h"
#include "stats/words.h"
#include "text/utf8.h"

#include <inttypes.h>
#include <string.h>

static bool add_series(results *read, const sheet *table, const layout *columns, size_t row,
                       const char *hash, problem *trouble) {
    if (read->all.count == MAX_CONFIGURATIONS) {
        return REFUSE(trouble, am_sheet_locate(table, row, 0),
                      "there are more configurations than the limit of %d; whatever stands to the "
                      "left of `seed` tells them apart",
                      MAX_CONFIGURATIONS);
    }
    series added = {.settings = HEAP_NEW(read->memory, const char *, read->keys.count)};
    hash = am_words(read->memory, "%s", hash);
    bool made = added.settings && hash;
    for (size_t i = 0; made && i < read->keys.count; i++) {
        char spare[NUMBER_SIZE];
        const char *setting;
        if (!am_sheet_setting(table, row, columns->keys[i], spare, &setting, trouble)) {
            return false;
        }
        added.settings[i] = am_words(read->memory, "%s", setting);
        made = added.settings[i] != NULL;
    }
    return (made && ARRAY_PUSH(read->memory, read->all, added) &&
            am_names_add(read->memory, &read->hashes, hash)) ||
           NO_MEMORY(trouble);
}

static bool find_series(results *read, const sheet *table, const layout *columns, size_t row,
                        size_t *index, problem *trouble) {
    char spelling[NUMBER_SIZE];
    uint64_t hash = 0;
    for (size_t i = 0; i < read->keys.count; i++) {
        const char *setting;
        if (!am_sheet_setting(table, row, columns->keys[i], spelling, &setting, trouble)) {
            return false;
        }
        hash = hash_text(hash, setting);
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

// Files that were joined end to end repeat their header. Later ones may lack columns at the end.
static bool check_repeated_header(const sheet *table, size_t row, problem *trouble) {
    for (size_t column = 0; column < table->rows.items[row].count; column++) {
        const char *name = am_sheet_cell(table, row, column);
        const char *first = am_sheet_cell(table, 0, column);
        // Each file may have begun with a byte order mark.
        name += strncmp(name, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
        if (name[0] && strcasecmp(name, first) != 0) {
            return REFUSE(trouble, am_sheet_locate(table, row, column),
                          "this header has `%.80s` where the first has `%.80s`, so files of "
                          "different jobs were joined; compare them with --against",
                          name, first);
        }
    }
    return true;
}

// A measure with nothing to go on has an empty cell.
static bool read_measure(sheet *table, size_t row, size_t column, double *value, problem *trouble) {
    return !am_sheet_cell(table, row, column)[0] ||
           am_sheet_number(table, row, column, value, trouble);
}

// Other programs write a blank, a word or -1 for a run that was cut short. Zero is a bound too.
static double read_bound(sheet *table, size_t row, size_t column) {
    double bound;
    problem ignored;
    return am_sheet_number(table, row, column, &bound, &ignored) && bound > 0 ? bound : 0;
}

static bool read_figures(const results *read, sheet *table, const layout *columns, size_t row,
                         reading *one, problem *trouble) {
    if (is_unfinished(read, one)) {
        one->value = read_bound(table, row, columns->value);
        one->overlap = read->has_overlap ? read_bound(table, row, columns->overlap) : 0;
        return true;
    }
    bool is_time = strcasecmp(read->column, TIME_COLUMN) == 0;
    return (is_time ? am_sheet_number(table, row, columns->value, &one->value, trouble)
                    : read_measure(table, row, columns->value, &one->value, trouble)) &&
           read_measure(table, row, columns->twin, &one->twin, trouble) &&
           (!read->has_overlap ||
            am_sheet_number(table, row, columns->overlap, &one->overlap, trouble));
}

static bool read_row(results *read, sheet *table, const layout *columns, size_t row,
                     problem *trouble) {
    reading one = {
        .seed = am_sheet_cell(table, row, columns->seed),
        .where = am_sheet_locate(table, row, columns->seed),
        .who_is_stuck = am_sheet_cell(table, row, columns->who_is_stuck),
        .value = NAN,
        .twin = NAN,
    };
    if (strcasecmp(one.seed, "seed") == 0) {
        return check_repeated_header(table, row, trouble);
    }
    bool timed_out;
    if (!check_row(read, table, columns, row, trouble) ||
        !am_sheet_truth(table, row, columns->timed_out, &timed_out, trouble)) {
        return false;
    }
    one.end = am_ending_of(timed_out, am_sheet_cell(table, row, columns->ending));
    size_t index;
    return (is_left_out(read, &one) || read_figures(read, table, columns, row, &one, trouble)) &&
           find_series(read, table, columns, row, &index, trouble) &&
           (ARRAY_PUSH(read->memory, read->all.items[index].runs, one) || NO_MEMORY(trouble));
}

static bool read_file(results *read, const char *path, const char *encoding, bool is_first,
                      problem *trouble) {
    sheet table;
    layout columns;
    if (!am_sheet_read(read->memory, path, encoding, "seed", "timed_out", &table, trouble) ||
        !am_origin_add(read->memory, &read->from, path, table.text, trouble) ||
        !am_layout_find(read, &table, is_first, &columns, trouble)) {
        return false;
    }
    if (!read->not_utf8 && table.text[am_utf8_span(table.text, strlen(table.text))]) {
        read->not_utf8 = path;
    }
    am_sheet_find_marks(&table);
    bool good = true;
    for (size_t row = 1; good && row < table.rows.count; row++) {
        good = read_row(read, &table, &columns, row, trouble);
    }
    return good;
}

// False when memory runs out.
static bool name_quantity(results *read) {
    const meaning *means = &read->means;
    read->quantity = means->label ? means->label : read->column;
    if (!means->label || means->name[0] != '.') {
        return true;
    }
    int length = (int)(strlen(read->column) - strlen(means->name));
    read->quantity = am_words(read->memory, "%s at %.*s", means->label, length, read->column);
    if (means->twin) {
        read->twin_column = am_words(read->memory, "%.*s%s", length, read->column, means->twin);
    }
    return read->quantity && (!means->twin || read->twin_column);
}

bool am_results_read(heap *memory, const char *const *paths, size_t path_count, results_def def,
                     results *read, problem *trouble) {
    *read = (results){
        .memory = memory,
        .column = def.column,
        .means = am_meaning_of(def.column),
        .keeps_timeouts = def.keeps_timeouts,
        .file_count = path_count,
        .has_overlap = true,
    };
    if (def.better != DIRECTION_UNKNOWN) {
        read->means.better = def.better;
    }
    bool good = name_quantity(read) || NO_MEMORY(trouble);
    for (size_t i = 0; good && i < path_count; i++) {
        good = read_file(read, paths[i], def.encoding, i == 0, trouble);
    }
    return good && am_results_sum_up(read, trouble) &&
           (read->runs > 0 || REFUSE(trouble, ((source){paths[0], 1, 1}),
                                     "there is a header here, but there are no runs"));
}
