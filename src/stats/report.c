// Writes the report of an analysis: the answer first, then the charts, then the tables.

#include "page/page.h"
#include "stats/charts.h"
#include "stats/tables.h"
#include "stats/warnings.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int compare_means(const void *first, const void *second) {
    const series *a = *(const series *const *)first;
    const series *b = *(const series *const *)second;
    double a_mean = has_values(a) ? a->figures.mean : INFINITY;
    double b_mean = has_values(b) ? b->figures.mean : INFINITY;
    return a_mean != b_mean ? (a_mean > b_mean) - (a_mean < b_mean) : (a > b) - (a < b);
}

// A mean that is only a lower bound cannot be ranked.
static void write_answer(const charting *job) {
    const results *read = job->read;
    FILE *page = job->page;
    const series *lowest = NULL;
    const series *highest = NULL;
    size_t bounded = 0;
    for (size_t i = 0; i < read->all.count; i++) {
        bounded += job->order[i]->cut_short > 0;
        if (!isnan(job->order[i]->known.mean)) {
            highest = job->order[i];
            lowest = lowest ? lowest : highest;
        }
    }

    fprintf(page, "<p>%zu runs of %zu configuration%s.", read->runs, read->all.count,
            read->all.count == 1 ? "" : "s");
    if (lowest != highest) {
        int decimals = am_decimals_for(read);
        am_page_wrap(page,
                     bounded > 0 ? " Among those whose runs all finished, the mean " : " The mean ",
                     read->quantity, " is lowest for ");
        am_page_wrap(page, "<b>", lowest->label, "</b>");
        fprintf(page, ", at %.*f, and highest for ", decimals, lowest->known.mean);
        am_page_wrap(page, "<b>", highest->label, "</b>");
        fprintf(page, ", at %.*f.", decimals, highest->known.mean);
    }
    fputs(" A mix is written aggressive/neutral/passive, in percent.</p>\n", page);
}

static void write_job(FILE *page, const char *opening, const origin *from) {
    fprintf(page, "<p>%s ", opening);
    if (am_origin_doubt(from)) {
        am_page_wrap(page, "not known, as <code>", from->weakest_file, "</code> ");
        fprintf(page, "%s.</p>\n", am_origin_doubt(from));
        return;
    }
    const stamp *mark = &from->mark;
    am_page_wrap(page, "<code>", mark->scenario, "</code>");
    if (has_own_name(mark)) {
        am_page_wrap(page, " (", mark->name, ")");
    }
    for (size_t i = 0; i < mark->options.count; i++) {
        am_page_wrap(page, i == 0 ? " with <code>" : " <code>", mark->options.items[i], "</code>");
    }
    fputs(".</p>\n", page);
}

static void write_warning(void *page, const char *file, const char *message) {
    am_page_wrap(page, "<p class=\"warning\"><code>", file, "</code>: ");
    am_page_wrap(page, "", message, ".</p>\n");
}

// A figure such as 2e-04 must not be broken at its minus sign.
static void write_cell(FILE *page, const table_cell *cell) {
    static const char *const STRESSES[] = {
        [EMPHASIS_NONE] = "",
        [EMPHASIS_MARKED] = " marked",
        [EMPHASIS_ALARM] = " alarm",
    };
    const char *kind = cell->is_prose ? "text" : strchr(cell->text, ' ') ? "words" : "figure";
    fprintf(page, "<td class=\"%s%s\">", kind, STRESSES[cell->stress]);
    am_page_wrap(page, "", cell->text, "</td>");
}

static void write_table(FILE *page, const table *grid) {
    am_page_wrap(page, "<h2>", grid->title, "</h2>\n");
    am_page_wrap(page, "<p>", grid->caption, "</p>\n");
    if (grid->cells.count == 0) {
        return;
    }

    fputs("<div class=\"wide\"><table>\n<thead><tr>", page);
    for (size_t i = 0; i < grid->width; i++) {
        const table_cell *cell = &grid->cells.items[i];
        am_page_wrap(page, cell->is_prose ? "<th class=\"text\">" : "<th>", cell->text, "</th>");
    }
    fputs("</thead>\n<tbody>", page);
    for (size_t first = grid->width; first < grid->cells.count; first += grid->width) {
        const table_cell *row = &grid->cells.items[first];
        am_page_wrap(page, "\n<tr><th>", row->text, "</th>");
        for (const table_cell *cell = row + 1; cell < row + grid->width; cell++) {
            write_cell(page, cell);
        }
    }
    fputs("\n</table></div>\n", page);
}

bool am_analysis_write_report(FILE *stream, const analysis *study, problem *trouble) {
    const results *read = &study->ours;
    const series **order = HEAP_NEW(read->memory, const series *, read->all.count);
    if (!order) {
        return NO_MEMORY(trouble);
    }
    for (size_t i = 0; i < read->all.count; i++) {
        order[i] = &read->all.items[i];
    }
    qsort(order, read->all.count, sizeof(series *), compare_means);

    tables made;
    if (!am_tables_make(study, &made, trouble)) {
        return false;
    }
    charting job = {stream, read, order};
    const char *folder_end = strrchr(study->name, '/');
    am_page_begin(stream, folder_end ? folder_end + 1 : study->name);
    write_answer(&job);
    write_job(stream, "The scenario is", &read->from);
    if (study->other_name) {
        write_job(stream, "That of the runs that it is set against is", &study->theirs.from);
    }
    am_analysis_warn(study, write_warning, stream);
    am_chart_simplex(&job);
    am_chart_pareto(&job);
    am_chart_distributions(&job);
    for (size_t i = 0; i < made.count; i++) {
        write_table(stream, &made.items[i]);
    }
    am_page_end(stream);
    return true;
}
