// Finds the columns of a sheet by their names.

#include "stats/layout.h"

#include "amble/profile.h"

#include <string.h>

static size_t find_column(const sheet *table, size_t first, const char *name) {
    for (size_t column = first; column < table->rows.items[0].count; column++) {
        if (strcasecmp(am_sheet_cell(table, 0, column), name) == 0) {
            return column;
        }
    }
    return NO_COLUMN;
}

static bool need_column(const sheet *table, const char *name, size_t *column, problem *trouble) {
    *column = find_column(table, 0, name);
    source header = am_sheet_locate(table, 0, 0);
    if (*column == NO_COLUMN) {
        am_problem_describe(trouble, AMBLE_BAD_INPUT, header,
                            "the column `%s` is missing; there are", name);
        for (size_t i = 0; i < table->rows.items[0].count; i++) {
            am_problem_append(trouble, "%s `%.40s`", i ? "," : "", am_sheet_cell(table, 0, i));
        }
        return false;
    }
    return find_column(table, *column + 1, name) == NO_COLUMN ||
           REFUSE(trouble, header, "two columns are named `%s`; rename one", name);
}

bool am_is_mix_key(const char *name) {
    for (size_t i = 0; i < MIX_PARTS; i++) {
        if (strcasecmp(name, amble_profile_at(i)->name) == 0) {
            return true;
        }
    }
    return false;
}

static bool is_key_anywhere(const char *name) {
    return am_is_mix_key(name) || strcasecmp(name, "agents") == 0;
}

static bool are_moved(const layout *columns) {
    return columns->timed_out < columns->seed;
}

// To the left of the seed, a column of that name would be the share of a profile.
static size_t find_result(const sheet *table, const layout *columns, const char *name) {
    return find_column(table, are_moved(columns) ? 0 : columns->seed, name);
}

// Besides those, all that is to the left of the seed and is not known to be a result.
static bool is_key(const sheet *table, const layout *columns, size_t column) {
    const char *name = am_sheet_cell(table, 0, column);
    bool is_result = (am_meaning_of(name).label && !strchr(name, '.')) ||
                     column == columns->timed_out || column == columns->ending ||
                     column == columns->who_is_stuck;
    return is_key_anywhere(name) ||
           (name[0] && !is_result && column < columns->seed && column != columns->value);
}

// A profile may have the name of one of the columns about how a run ended.
static bool need_key(const sheet *table, const layout *columns, const char *name, size_t *column,
                     problem *trouble) {
    *column = find_column(table, 0, name);
    size_t other = *column == NO_COLUMN ? NO_COLUMN : find_column(table, *column + 1, name);
    bool is_result =
        other != NO_COLUMN && (other == columns->ending || other == columns->who_is_stuck);
    return is_result || need_column(table, name, column, trouble);
}

bool am_layout_find(results *read, const sheet *table, bool is_first, layout *columns,
                    problem *trouble) {
    if (!need_column(table, "seed", &columns->seed, trouble) ||
        !need_column(table, "timed_out", &columns->timed_out, trouble) ||
        !need_column(table, read->column, &columns->value, trouble)) {
        return false;
    }
    columns->ending = find_result(table, columns, "ending");
    columns->who_is_stuck = find_result(table, columns, "who_is_stuck");
    columns->twin = read->twin_column ? find_result(table, columns, read->twin_column) : NO_COLUMN;
    read->twin_column = columns->twin == NO_COLUMN ? NULL : read->twin_column;
    columns->overlap = find_column(table, 0, "overlap");
    read->has_overlap &= columns->overlap != NO_COLUMN;

    size_t key_count = 0;
    for (size_t column = 0; column < table->rows.items[0].count; column++) {
        bool key = is_key(table, columns, column);
        const char *name = am_sheet_cell(table, 0, column);
        key_count += key;
        if (key && !is_key_anywhere(name) && are_moved(columns)) {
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
        found = need_key(table, columns, read->keys.items[i], &columns->keys[i], trouble);
    }
    return found;
}
