// Fills in the tables of an analysis.

#include "stats/tables.h"

#include "base/maths.h"
#include "run/readings.h"
#include "stats/words.h"

enum {
    MOST_STUCK_RUNS = 3 // that are listed for one configuration
};

// Empty when memory runs out, which the table remembers.
PRINTF_LIKE(2, 3) static const char *words(table *grid, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *text = am_words_of(grid->memory, format, values);
    va_end(values);
    grid->out_of_memory |= !text;
    return text ? text : "";
}

static void add_cell(table *grid, table_cell cell) {
    grid->out_of_memory |= !ARRAY_PUSH(grid->memory, grid->cells, cell);
}

static void add_stressed(table *grid, const char *text, emphasis stress) {
    add_cell(grid, (table_cell){.text = text, .stress = stress});
}

static void add_prose(table *grid, const char *text) {
    add_cell(grid, (table_cell){.text = text, .is_prose = true});
}

static void add(table *grid, const char *text) {
    add_stressed(grid, text, EMPHASIS_NONE);
}

static void add_heading(table *grid, const char *name) {
    grid->width++;
    add(grid, name);
}

static void add_prose_heading(table *grid, const char *name) {
    grid->width++;
    add_prose(grid, name);
}

static void add_header(table *grid, const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        add_heading(grid, names[i]);
    }
}

static void add_number(table *grid, int decimals, double value) {
    add(grid, isnan(value) ? "-" : words(grid, "%.*f", decimals, value));
}

// "≥" and the bound, if the figure itself is not known.
static const char *word_bound(table *grid, int decimals, double known, double bound) {
    return isnan(bound) ? "-" : words(grid, "%s%.*f", isnan(known) ? "≥" : "", decimals, bound);
}

static void add_mean(table *grid, int decimals, const series *one) {
    add(grid, word_bound(grid, decimals, one->known.mean, one->figures.mean));
}

static void add_range(table *grid, int decimals, const series *one) {
    const char *low = word_bound(grid, decimals, one->known.least, one->figures.least);
    const char *high = word_bound(grid, decimals, one->known.most, one->figures.most);
    add(grid, has_values(one) ? words(grid, "%s to %s", low, high) : "-");
}

// Nothing is known of the difference between two lower bounds.
static void add_difference(table *grid, int decimals, const series *ours, const series *theirs) {
    const char *sign = ours->cut_short > 0 ? "≥" : theirs->cut_short > 0 ? "≤" : "";
    add(grid,
        ours->cut_short > 0 && theirs->cut_short > 0
            ? "-"
            : words(grid, "%s%+.*f", sign, decimals, ours->figures.mean - theirs->figures.mean));
}

static void add_span(table *grid, int decimals, double low, double high) {
    add(grid, isnan(low) ? "-" : words(grid, "%.*f to %.*f", decimals, low, decimals, high));
}

static void add_unfinished(table *grid, size_t count) {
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

static void caption_figures(table *grid, const results *read) {
    grid->title = read->means.label
                      ? words(grid, "Figures for %s: %s", read->column, read->means.label)
                      : words(grid, "Figures for %s", read->column);
    grid->caption = words(
        grid, "A mix is aggressive/neutral/passive. n counts the runs that %s%s",
        read->keeps_timeouts ? "have a value, finished or not"
        : read->blanks > 0   ? "finished and have a value"
                             : "finished",
        read->means.accrues && read->unfinished > 0
            ? ".\nThe others count as far as they got, so a figure with ≥ is only a lower bound."
            : ", and the figures are of those.");
    if (read->means.period) {
        grid->caption = words(grid, "%s\n%s", grid->caption, OVERALL_AND_BUSY);
    }
    if (read->has_overlap) {
        grid->caption =
            words(grid, "%s\nFor the Pareto front, %s.", grid->caption, am_pareto_directions(read));
    }
}

static void head_figures(table *grid, const results *read) {
    static const char *const SPREAD[] = {"median", "sd", "range", "95% interval"};
    add_heading(grid, "configuration");
    add_heading(grid, "n");
    add_heading(grid, read->endings.runs[ENDING_UNKNOWN] > 0 ? "unfinished" : "timeouts");
    if (read->endings.runs[ENDING_STUCK] > 0) {
        add_heading(grid, "stuck");
    }
    add_heading(grid, read->means.period ? words(grid, "mean %s", read->means.period) : "mean");
    add_header(grid, SPREAD, COUNT_OF(SPREAD));
    if (read->twin_column) {
        add_heading(grid, words(grid, "mean %s", am_meaning_of(read->twin_column).period));
    }
    if (read->has_overlap) {
        add_heading(grid, "overlap");
        add_heading(grid, "Pareto");
    }
}

static void tabulate_figures(table *grid, const results *read) {
    caption_figures(grid, read);
    head_figures(grid, read);

    int decimals = am_decimals_for(read);
    for (const series *one = read->all.items; one < ARRAY_END(read->all); one++) {
        size_t stuck = one->endings.runs[ENDING_STUCK];
        add(grid, one->label);
        add(grid, words(grid, "%zu", exact_count(one)));
        add_unfinished(grid, read->keeps_timeouts ? 0 : one->unfinished - stuck);
        if (read->endings.runs[ENDING_STUCK] > 0) {
            add_unfinished(grid, stuck);
        }
        add_mean(grid, decimals, one);
        add(grid, word_bound(grid, decimals, one->known.median, one->figures.median));
        add_number(grid, decimals, one->known.deviation);
        add_range(grid, decimals, one);
        add_span(grid, decimals, one->known.low, one->known.high);
        if (read->twin_column) {
            add_number(grid, decimals, one->twin);
        }
        if (read->has_overlap) {
            add(grid, word_bound(grid, 2, one->known.mean, one->overlap));
            add(grid, am_is_on_pareto_front(read, one) ? "front" : "");
        }
    }
}

static size_t count_runs_with_stuck_agents(const results *read) {
    size_t count = 0;
    for (const series *one = read->all.items; one < ARRAY_END(read->all); one++) {
        for (size_t i = 0; i < one->runs.count; i++) {
            count += one->runs.items[i].who_is_stuck[0] != '\0';
        }
    }
    return count;
}

static void tabulate_stuck(table *grid, const results *read, size_t total) {
    static const char *const HEADER[] = {"configuration", "seed", "the run"};
    add_header(grid, HEADER, COUNT_OF(HEADER));
    add_prose_heading(grid, "who, where and why");

    size_t all_listed = 0;
    for (const series *one = read->all.items; one < ARRAY_END(read->all); one++) {
        size_t listed = 0;
        for (size_t i = 0; i < one->runs.count && listed < MOST_STUCK_RUNS; i++) {
            const reading *row = &one->runs.items[i];
            if (row->who_is_stuck[0]) {
                add(grid, one->label);
                add(grid, row->seed);
                add(grid, am_ending_phrase(row->end));
                add_prose(grid, row->who_is_stuck);
                listed++;
            }
        }
        all_listed += listed;
    }

    grid->title = "Who is stuck";
    grid->caption =
        words(grid,
              "Somebody is stuck at the end of %zu of %zu runs. To make one again, give "
              "its seed and the same overrides to amble run.",
              total, read->runs);
    if (all_listed < total) {
        grid->caption =
            words(grid, "%s\nThese are the first %d of each configuration; --json lists them all.",
                  grid->caption, MOST_STUCK_RUNS);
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
                     is_doubtful(one) ? EMPHASIS_ALARM : EMPHASIS_NONE);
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

static void caption_against(table *grid, const analysis *study) {
    verdicts counted = am_verdicts_against(study);
    grid->title = words(grid, "Against %s", study->other_name);
    grid->caption =
        words(grid,
              "%zu of %zu configurations differ at %g%%, by exact Kolmogorov-Smirnov tests after "
              "Holm's correction.",
              counted.different, counted.tested, 100 * SIGNIFICANCE);
    if (study->against.count > counted.tested) {
        grid->caption =
            words(grid,
                  "%s\nOne with several partners counts if it differs from any; %zu of "
                  "%zu pairs differ.",
                  grid->caption, am_count_differences(&study->against), study->against.count);
    }
    if (counted.tested < study->ours.all.count) {
        grid->caption = words(grid, "%s\nThat leaves out %zu that could not be tested.",
                              grid->caption, study->ours.all.count - counted.tested);
    }
}

static void tabulate_against(table *grid, const analysis *study) {
    static const char *const HEADER[] = {
        "their n", "unfinished", "mean", "their mean", "difference", "D", "p", "corrected",
    };
    caption_against(grid, study);
    add_heading(grid, "configuration");
    add_prose_heading(grid, "theirs");
    add_header(grid, HEADER, COUNT_OF(HEADER));

    int decimals = am_decimals_for(&study->ours);
    for (size_t i = 0; i < study->against.count; i++) {
        const ks_test *test = &study->against.items[i];
        const series *ours = &study->ours.all.items[test->first];
        const series *theirs = &study->theirs.all.items[test->second];
        add(grid, ours->label);
        add_prose(grid, theirs->label);
        add(grid, words(grid, "%zu", exact_count(theirs)));
        add_unfinished(grid, ours->unfinished + theirs->unfinished);
        add_mean(grid, decimals, ours);
        add_mean(grid, decimals, theirs);
        add_difference(grid, decimals, ours, theirs);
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
    size_t stuck = count_runs_with_stuck_agents(&study->ours);
    if (stuck > 0) {
        tabulate_stuck(next_table(made, study), &study->ours, stuck);
    }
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
