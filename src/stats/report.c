// Writes the report of an analysis: the answer first, then the charts, then the tables.

#include "page/page.h"
#include "stats/charts.h"
#include "stats/tables.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char *quantity_of(const char *column) {
    static const char *const KNOWN[][2] = {
        {"cross_time", "time until the last has arrived (s)"},
        {"overlap", "overlap (m·s)"},
        {"turning", "turning (rad per agent)"},
    };
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (strcasecmp(column, KNOWN[i][0]) == 0) {
            return KNOWN[i][1];
        }
    }
    return column;
}

static int compare_means(const void *first, const void *second) {
    const series *a = *(const series *const *)first;
    const series *b = *(const series *const *)second;
    double a_mean = a->finished.count > 0 ? a->figures.mean : INFINITY;
    double b_mean = b->finished.count > 0 ? b->figures.mean : INFINITY;
    return a_mean != b_mean ? (a_mean > b_mean) - (a_mean < b_mean) : (a > b) - (a < b);
}

static void write_answer(const charting *job) {
    const results *read = job->read;
    FILE *page = job->page;
    size_t ranked = 0;
    while (ranked < read->all.count && job->order[ranked]->finished.count > 0) {
        ranked++;
    }

    fprintf(page, "<p>%zu runs of %zu configuration%s.", read->runs, read->all.count,
            read->all.count == 1 ? "" : "s");
    if (ranked > 1) {
        int decimals = am_decimals_for(read);
        am_page_wrap(page, " The mean ", job->quantity, " is lowest for ");
        am_page_wrap(page, "<b>", job->order[0]->label, "</b>");
        fprintf(page, ", at %.*f, and highest for ", decimals, job->order[0]->figures.mean);
        am_page_wrap(page, "<b>", job->order[ranked - 1]->label, "</b>");
        fprintf(page, ", at %.*f.", decimals, job->order[ranked - 1]->figures.mean);
    }
    fputs(" A mix is written aggressive/neutral/passive, in percent.</p>\n", page);

    if (read->timeouts > 0) {
        fprintf(page,
                "<p class=\"warning\">%zu of %zu runs timed out. They are left out of every figure "
                "and test, so the configurations that had any look quicker than they are.</p>\n",
                read->timeouts, read->runs);
    }
}

static void write_table(FILE *page, const table *grid) {
    static const char *const OPENINGS[] = {
        [EMPHASIS_NONE] = "<td>",
        [EMPHASIS_MARKED] = "<td class=\"marked\">",
        [EMPHASIS_ALARM] = "<td class=\"alarm\">",
    };
    am_page_wrap(page, "<h2>", grid->title, "</h2>\n");
    am_page_wrap(page, "<p>", grid->caption, "</p>\n");
    if (grid->cells.count == 0) {
        return;
    }

    fputs("<div class=\"wide\"><table>\n<thead><tr>", page);
    for (size_t i = 0; i < grid->width; i++) {
        am_page_wrap(page, "<th>", grid->cells.items[i].text, "</th>");
    }
    fputs("</thead>\n<tbody>", page);
    for (size_t first = grid->width; first < grid->cells.count; first += grid->width) {
        const table_cell *row = &grid->cells.items[first];
        am_page_wrap(page, "\n<tr><th>", row->text, "</th>");
        for (const table_cell *cell = row + 1; cell < row + grid->width; cell++) {
            am_page_wrap(page, OPENINGS[cell->stress], cell->text, "</td>");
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
    charting job = {stream, read, order, quantity_of(read->column)};
    const char *folder_end = strrchr(study->name, '/');
    am_page_begin(stream, folder_end ? folder_end + 1 : study->name);
    write_answer(&job);
    am_chart_simplex(&job);
    am_chart_pareto(&job);
    am_chart_distributions(&job);
    for (size_t i = 0; i < made.count; i++) {
        write_table(stream, &made.items[i]);
    }
    am_page_end(stream);
    return true;
}
