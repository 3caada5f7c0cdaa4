// `amble stats`: summarises the results of a batch, and tests their differences.

#include "cli/command.h"
#include "cli/saving.h"
#include "output/file_guard.h"
#include "stats/tables.h"
#include "stats/warnings.h"

#include <string.h>

static const source COMMAND_LINE = {.name = "amble stats"};

// What the options say.
static struct {
    results_def def;
    const char *against, *report;
    bool json;
} asked = {.def.column = TIME_COLUMN};

static bool read_better(const char *value, problem *trouble) {
    asked.def.better = strcmp(value, "more") == 0 ? MORE_IS_BETTER : LESS_IS_BETTER;
    return asked.def.better == MORE_IS_BETTER || strcmp(value, "less") == 0 ||
           REFUSE(trouble, COMMAND_LINE, "--better takes `more` or `less`, not '%s'", value);
}

// In characters of UTF-8.
static int text_width(const char *text) {
    int width = 0;
    for (; *text; text++) {
        width += ((unsigned char)*text & 0xc0) != 0x80;
    }
    return width;
}

// Labels and prose go to the left and figures to the right, each with a place for its mark.
static void print_cell(const table_cell *cell, int width, bool is_first, bool is_last) {
    static const char MARKS[] = {
        [EMPHASIS_NONE] = ' ',
        [EMPHASIS_MARKED] = '*',
        [EMPHASIS_ALARM] = '!',
    };
    int padding = width - text_width(cell->text);
    bool goes_left = is_first || cell->is_prose;
    printf("%*s", !is_first + (goes_left ? 0 : padding), "");
    am_print_plain(stdout, cell->text);
    printf("%c%*s", MARKS[cell->stress], goes_left && !is_last ? padding : 0, "");
}

static bool print_table(const table *grid, problem *trouble) {
    int *widths = HEAP_NEW(grid->memory, int, grid->width);
    if (!widths) {
        return NO_MEMORY(trouble);
    }
    for (size_t i = 0; i < grid->cells.count; i++) {
        int width = text_width(grid->cells.items[i].text);
        widths[i % grid->width] = width > widths[i % grid->width] ? width : widths[i % grid->width];
    }

    am_print_plain(stdout, grid->title);
    printf("\n%s\n%s", grid->caption, grid->cells.count > 0 ? "\n" : "");
    for (size_t i = 0; i < grid->cells.count; i++) {
        size_t column = i % grid->width;
        print_cell(&grid->cells.items[i], widths[column], column == 0, column + 1 == grid->width);
        if (column + 1 == grid->width) {
            putchar('\n');
        }
    }
    return true;
}

// Nothing if the job is not known.
static void print_job(const char *opening, const origin *from) {
    if (am_origin_doubt(from)) {
        return;
    }
    printf("%s ", opening);
    am_print_plain(stdout, from->mark.scenario);
    for (size_t i = 0; i < from->mark.options.count; i++) {
        fputs(i == 0 ? " with " : " ", stdout);
        am_print_plain(stdout, from->mark.options.items[i]);
    }
    fputs("\n\n", stdout);
}

static bool print_tables(const analysis *study, problem *trouble) {
    tables made;
    if (!am_tables_make(study, &made, trouble)) {
        return false;
    }
    print_job("Scenario", &study->ours.from);
    if (study->other_name) {
        print_job("Set against scenario", &study->theirs.from);
    }
    bool printed = true;
    for (size_t i = 0; printed && i < made.count; i++) {
        fputs(i > 0 ? "\n" : "", stdout);
        printed = print_table(&made.items[i], trouble);
    }
    return printed;
}

static void print_warning(void *context, const char *file, const char *message) {
    (void)context;
    fflush(stdout);
    am_print_plain(stderr, file);
    fputs(": warning: ", stderr);
    am_print_plain(stderr, message);
    putc('\n', stderr);
}

static bool write_report(FILE *stream, const void *study, problem *trouble) {
    return am_analysis_write_report(stream, study, trouble);
}

// A file's stamp is read too.
static bool guard_results(const file_guard *guard, const char *path, problem *trouble) {
    char stamp_name[PATH_MAX];
    return am_file_guard_input(guard, path, trouble) &&
           (!am_name_beside(path, STAMP_SUFFIX, stamp_name) ||
            am_file_guard_input(guard, stamp_name, trouble));
}

// That the report would replace an input says more than any other refusal of it, so it comes last.
static bool guard_files(operands files, problem *trouble) {
    file_guard guard = {.command = COMMAND_LINE};
    bool may_write = am_file_guard_output(&guard, "--report", asked.report, trouble);
    bool safe = true;
    for (size_t i = 0; safe && i < files.count; i++) {
        safe = guard_results(&guard, files.items[i], trouble);
    }
    return safe && (!asked.against || guard_results(&guard, asked.against, trouble)) && may_write;
}

static bool analyse(operands files, problem *trouble) {
    if (asked.def.keeps_timeouts && strcasecmp(asked.def.column, TIME_COLUMN) == 0) {
        return REFUSE(
            trouble, COMMAND_LINE,
            "the time of a run that did not finish is not known, so --keep-timeouts needs "
            "another --column");
    }
    analysis study = {.name = files.items[0], .other_name = asked.against};
    if (!guard_files(files, trouble) ||
        !am_results_read(&am_command_memory, files.items, files.count, asked.def, &study.ours,
                         trouble) ||
        (asked.against && !am_results_read(&am_command_memory, &asked.against, 1, asked.def,
                                           &study.theirs, trouble)) ||
        !am_analysis_test(&study, trouble) ||
        (asked.report && !am_save_file(asked.report, write_report, &study, trouble)) ||
        !(asked.json ? am_analysis_write_json(stdout, &study, trouble)
                     : print_tables(&study, trouble))) {
        return false;
    }
    am_analysis_warn(&study, print_warning, NULL);
    return true;
}

static exit_status perform(operands files) {
    problem trouble;
    return analyse(files, &trouble) ? STATUS_DONE : am_report(&trouble);
}

static const command_option OPTIONS[] = {
    {"against", "OTHER.csv", "also test each configuration against the same one there",
     .text = &asked.against},
    {"column", "NAME", "the column to summarise (default: cross_time)", .text = &asked.def.column},
    {"keep-timeouts", NULL, "count unfinished runs as finished, for a column other than cross_time",
     .given = &asked.def.keeps_timeouts},
    {"better", "WAY", "whether `more` or `less` of it is better, for the Pareto front",
     .read = read_better},
    {"encoding", "NAME", "the files' encoding, such as windows-1252 (default: UTF-8)",
     .text = &asked.def.encoding},
    {"report", "FILE.html", "write one offline page with charts", .text = &asked.report,
     .extension = ".html"},
    {"json", NULL, "print the results as JSON", .given = &asked.json},
    {0},
};

const command STATS = {
    .name = "stats",
    .summary = "summarise the results of a batch, and test their differences",
    .arguments = "RESULTS.csv... [OPTIONS]",
    .about = "Summarises each configuration in the results of `amble batch`, and tests every pair "
             "for a\n"
             "difference. Several files of one job, such as shards, are read as one. Runs that "
             "timed out\n"
             "or got stuck make a time a lower bound, and are left out of any other column.\n",
    .options = OPTIONS,
    .notes = "Examples:\n"
             "  amble stats study.csv --report study.html\n"
             "  amble stats after.csv --against before.csv\n"
             "  amble stats shard-*.csv --column overlap --json\n"
             "\n"
             "Exit status: 0 done, differences or not; 1 the machine failed; 2 bad input.\n",
    .takes_many = true,
    .advice = "give the results of `amble batch`, as in `amble stats results.csv`",
    .perform = perform,
};
