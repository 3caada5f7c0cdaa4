// Fills in the tables of an analysis.

#include "stats/tables.h"

#include "base/maths.h"

#include <stdarg.h>

// Empty when memory runs out, which the table remembers.
PRINTF_LIKE(2, 3) static const char *words(table *grid, const char *format, ...) {
    va_list values;
    va_start(values, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, values) + 1;
    va_end(values);

    char *text = HEAP_NEW(grid->memory, char, size);
    if (!text) {
        grid->out_of_memory = true;
        return "";
    }
    va_start(values, format);
    vsnprintf(text, size, format, values);
    va_end(values);
    return text;
}

static void add_stressed(table *grid, const char *text, emphasis stress) {
    grid->out_of_memory |= !ARRAY_PUSH(grid->memory, grid->cells, (table_cell){text, stress});
}

static void add(table *grid, const char *text) {
    add_stressed(grid, text, EMPHASIS_NONE);
}

static void add_header(table *grid, const char *const *names, size_t count) {
    grid->width += count;
    for (size_t i = 0; i < count; i++) {
        add(grid, names[i]);
    }
}

static void add_number(table *grid, int decimals, double value) {
    add(grid, isnan(value) ? "-" : words(grid, "%.*f", decimals, value));
}

static void add_span(table *grid, int decimals, double low, double high) {
    add(grid, isnan(low) ? "-" : words(grid, "%.*f to %.*f", decimals, low, decimals, high));
}

static void add_timeouts(table *grid, size_t count) {
    add_stressed(grid, words(grid, "%zu", count), count > 0 ? EMPHASIS_ALARM : EMPHASIS_NONE);
}

static void add_p(table *grid, double p, bool is_adjusted) {
    add_stressed(grid, words(grid, p < 0.001 ? "%.0e" : "%.3f", p),
                 is_adjusted && p < SIGNIFICANCE ? EMPHASIS_MARKED : EMPHASIS_NONE);
}

int am_decimals_for(const results *read) {
    double largest = 0;
    for (size_t i = 0; i < read->all.count; i++) {
        largest = most(fabs(read->all.items[i].figures.mean), largest);
    }
    return largest < 10 ? 4 : 2;
}

static void tabulate_figures(table *grid, const results *read) {
    static const char *const HEADER[] = {
        "configuration", "n", "timeouts", "mean", "median", "sd", "range", "95% interval",
    };
    static const char *const OVERLAP_HEADER[] = {"overlap", "Pareto"};
    grid->title = words(grid, "Figures for %s", read->column);
    grid->caption = words(grid,
                          "A mix is aggressive/neutral/passive. n counts the runs that %s, and the "
                          "figures are of those.",
                          read->keeps_timeouts ? "have a value, timed out or not"
                          : read->blanks > 0   ? "finished and have a value"
                                               : "finished");
    add_header(grid, HEADER, COUNT_OF(HEADER));
    add_header(grid, OVERLAP_HEADER, read->has_overlap ? COUNT_OF(OVERLAP_HEADER) : 0);

    int decimals = am_decimals_for(read);
    for (const series *one = read->all.items; one < read->all.items + read->all.count; one++) {
        add(grid, one->label);
        add(grid, words(grid, "%zu", one->finished.count));
        add_timeouts(grid, one->timeouts);
        add_number(grid, decimals, one->figures.mean);
        add_number(grid, decimals, one->figures.median);
        add_number(grid, decimals, one->figures.deviation);
        add_span(grid, decimals, one->figures.least, one->figures.most);
        add_span(grid, decimals, one->figures.low, one->figures.high);
        if (read->has_overlap) {
            add_number(grid, 2, one->overlap);
            add(grid, am_is_on_pareto_front(read, one) ? "front" : "");
        }
    }
}

// Rows and columns are numbered, as labels are too wide to head columns.
static void add_matrix(table *grid, const analysis *study) {
    size_t count = study->ours.all.count;
    grid->width = count + 1;
    add(grid, "");
    for (size_t column = 0; column < count; column++) {
        add(grid, words(grid, "(%zu)", column + 1));
    }

    for (size_t row = 0; row < count; row++) {
        const series *one = &study->ours.all.items[row];
        add_stressed(grid, words(grid, "(%zu) %s", row + 1, one->label),
                     one->timeouts > 0 ? EMPHASIS_ALARM : EMPHASIS_NONE);
        for (size_t column = 0; column < count; column++) {
            const ks_test *test = am_analysis_pair(study, row, column);
            if (test) {
                add_p(grid, column > row ? test->adjusted_p : test->p, column > row);
            } else {
                add(grid, "-");
            }
        }
    }
}

static void tabulate_pairs(table *grid, const analysis *study) {
    size_t count = study->ours.all.count;
    grid->title = "Exact Kolmogorov-Smirnov tests between configurations";
    if (count > MOST_PAIRED) {
        grid->caption = words(grid, "None are made for more than %d configurations.", MOST_PAIRED);
        return;
    }
    grid->caption =
        words(grid, "%zu of %zu pairs differ at %g%%, after Holm's correction. %s",
              am_count_differences(&study->pairs), study->pairs.count, 100 * SIGNIFICANCE,
              count > MOST_TABULATED ? "--json lists them all."
                                     : "Below the diagonal is p; above, p corrected.");
    if (count <= MOST_TABULATED) {
        add_matrix(grid, study);
    }
}

static void tabulate_against(table *grid, const analysis *study) {
    static const char *const HEADER[] = {
        "configuration", "theirs",     "their n", "timeouts", "mean",
        "their mean",    "difference", "D",       "p",        "corrected",
    };
    grid->title = words(grid, "Against %s", study->other_name);
    grid->caption =
        words(grid,
              "%zu of %zu configurations differ at %g%%, by exact Kolmogorov-Smirnov tests after "
              "Holm's correction.",
              am_count_differences(&study->against), study->against.count, 100 * SIGNIFICANCE);
    add_header(grid, HEADER, COUNT_OF(HEADER));

    int decimals = am_decimals_for(&study->ours);
    for (size_t i = 0; i < study->against.count; i++) {
        const ks_test *test = &study->against.items[i];
        const series *ours = &study->ours.all.items[test->first];
        const series *theirs = &study->theirs.all.items[test->second];
        add(grid, ours->label);
        add(grid, theirs->label);
        add(grid, words(grid, "%zu", theirs->finished.count));
        add_timeouts(grid, ours->timeouts + theirs->timeouts);
        add_number(grid, decimals, ours->figures.mean);
        add_number(grid, decimals, theirs->figures.mean);
        add(grid, words(grid, "%+.*f", decimals, ours->figures.mean - theirs->figures.mean));
        add_number(grid, 3, test->distance);
        add_p(grid, test->p, false);
        add_p(grid, test->adjusted_p, true);
    }
}

static table *next_table(tables *made, const analysis *study) {
    made->items[made->count] = (table){.memory = study->ours.memory};
    return &made->items[made->count++];
}

bool am_tables_make(const analysis *study, tables *made, problem *trouble) {
    made->count = 0;
    tabulate_figures(next_table(made, study), &study->ours);
    if (study->ours.all.count > 1) {
        tabulate_pairs(next_table(made, study), study);
    }
    if (study->other_name) {
        tabulate_against(next_table(made, study), study);
    }

    for (size_t i = 0; i < made->count; i++) {
        if (made->items[i].out_of_memory) {
            return NO_MEMORY(trouble);
        }
    }
    return true;
}
