// Writes the report's tables: of those who were held up, and of jams, exits and measures.

#include "report/tables.h"

#include "report/queueing.h"
#include "survey/crossings.h"

enum {
    LISTED_PER_REASON = 20
};

static const double LEAST_WAIT_TO_ENTER = 1; // seconds that a crowd waits in all, to be mentioned
static const double AT_A_DOOR = 1.5; // metres: a jam's head is at the mouth of a gate's aisle

// For a user's text, which may be long.
static const char TEXT_CELL[] = "<td class=\"text\">";

void am_write_location(const drawing *job, amble_location at) {
    const scenario *scene = job->notes->scene;
    fprintf(job->page, "(%.1f, %.1f)", (double)round_nearest(10 * at.point.x) / 10,
            (double)round_nearest(10 * at.point.y) / 10); // never -0.0
    fputs(am_word_height(scene, at).text, job->page);
    if (scene->floors.count > 1) {
        am_page_wrap(job->page, " on ", am_floor_name(scene, at.floor), "");
    }
}

static void write_figure(FILE *page, int decimals, double value) {
    fprintf(page, isnan(value) ? "<td>unknown" : "<td>%.*f", decimals, value);
}

#define HOLDUP_COLUMNS                                                                             \
    "<tr><th>Agent<th class=\"text\">Crowd<th>At (m)<th>Behind agent<th class=\"text\">Waiting "   \
    "for"

static void write_holdup(const drawing *job, const amble_holdup *held) {
    fprintf(job->page, "<tr><th>%u", held->agent);
    am_page_wrap(job->page, TEXT_CELL, job->notes->scene->crowds[held->crowd].name, "<td>");
    am_write_location(job, (amble_location){held->position, held->floor});
    fprintf(job->page, held->blocker ? "<td>%u" : "<td>", held->blocker);
    am_page_wrap(job->page, TEXT_CELL, am_word_wait(job->notes->scene, held).text, "");
}

static void write_unfinished(const drawing *job, amble_holdup_reason reason) {
    const amble_summary *result = job->result;
    size_t count = 0;
    for (size_t i = 0; i < result->unfinished_count; i++) {
        count += result->unfinished[i].reason == reason;
    }
    if (count == 0) {
        return;
    }

    fprintf(job->page, "<h3>%s: %zu agent%s</h3>\n<table>\n" HOLDUP_COLUMNS "\n",
            am_holdup_heading(reason), count, count == 1 ? "" : "s");
    size_t listed = 0;
    for (size_t i = 0; i < result->unfinished_count && listed < LISTED_PER_REASON; i++) {
        if (result->unfinished[i].reason == reason) {
            write_holdup(job, &result->unfinished[i]);
            putc('\n', job->page);
            listed++;
        }
    }
    fputs("</table>\n", job->page);
    if (count > listed) {
        fprintf(job->page, "<p>And %zu more, which <code>--json</code> lists.</p>\n",
                count - listed);
    }
}

void am_write_holdups(const drawing *job) {
    const amble_summary *result = job->result;
    if (result->unfinished_count > 0) {
        fputs("<h2>Who did not finish</h2>\n", job->page);
    }
    for (int reason = 0; reason < HOLDUP_REASON_COUNT; reason++) {
        write_unfinished(job, (amble_holdup_reason)reason);
    }
    if (result->wait_count == 0) {
        return;
    }

    fputs("<h2>Longest waits without progress</h2>\n<table>\n" HOLDUP_COLUMNS
          "<th>For (s)<th>Until (s)\n",
          job->page);
    for (size_t i = 0; i < result->wait_count; i++) {
        write_holdup(job, &result->waits[i]);
        fprintf(job->page, "<td>%.0f<td>%.0f\n", result->waits[i].seconds, result->waits[i].until);
    }
    fputs("</table>\n", job->page);
}

// That waiting is on no plan, as those who did it were not yet anywhere.
static void write_waits_to_enter(const drawing *job) {
    const scenario *scene = job->notes->scene;
    uint32_t agent = 1;
    for (size_t i = 0; i < scene->crowd_count; i++) {
        double waited = 0;
        for (size_t k = 0; k < scene->crowds[i].count; k++) {
            waited += amble_run_timesheet(job->play, agent++).outside;
        }
        if (waited >= LEAST_WAIT_TO_ENTER) {
            am_page_wrap(job->page, "<p>Crowd ", scene->crowds[i].name, "");
            fprintf(job->page,
                    " waited outside for room to enter: %.0f agent-s, or %.0f%% of all waiting."
                    "</p>\n",
                    waited, 100 * waited / job->waited);
        }
    }
}

// The nearest with no wall between, or null.
static const door *door_at(const record *notes, amble_location at) {
    const door *found = NULL;
    double nearest = AT_A_DOOR;
    for (const door *entry = notes->scene->doors.items; entry < ARRAY_END(notes->scene->doors);
         entry++) {
        amble_line line = entry->def.line;
        amble_location middle = {vec_scale(vec_add(line.from, line.to), 0.5), line.floor};
        double distance = distance_to_segment(at.point, line.from, line.to);
        if (line.floor == at.floor && distance < nearest &&
            am_heads_adjoin(notes->map, at, middle)) {
            found = entry;
            nearest = distance;
        }
    }
    return found;
}

void am_write_jam_location(const drawing *job, amble_location at) {
    const door *entry = door_at(job->notes, at);
    am_write_location(job, at);
    if (entry) {
        am_page_wrap(job->page, is_gate(entry) ? ", at the gate " : ", at the door ", entry->name,
                     "");
    }
}

void am_write_jams(const drawing *job) {
    FILE *page = job->page;
    if (job->jams.count == 0) {
        fputs("<p>There was no jam.</p>\n", page);
    } else {
        fputs("<table>\n<tr><th>Jam<th>At (m)<th>Waiting (agent-s)<th>Share of all"
              "<th>Until (s)<th>Peak density (per m²)\n",
              page);
        for (size_t i = 0; i < job->jams.count; i++) {
            delay caused = job->jams.items[i].caused;
            fprintf(page, "<tr><th>%zu<td>", i + 1);
            am_write_jam_location(job, job->jams.items[i].at);
            fprintf(page, "<td>%.0f<td>%.0f%%<td>%.0f<td>%.1f\n", caused.seconds,
                    100 * caused.seconds / job->waited, caused.until, caused.peak);
        }
        fputs("</table>\n", page);
    }
    write_waits_to_enter(job);
}

void am_write_exits(const drawing *job) {
    FILE *page = job->page;
    if (job->exits.count == 0) {
        return;
    }
    fputs("<table>\n<tr><th>Mark<th class=\"text\">Exit<th>Left<th>At (m)<th>First (s)<th>Last (s)"
          "<th>Flow overall (per s)<th>Flow while busy (per s)\n",
          page);
    for (size_t i = 0; i < job->exits.count; i++) {
        const way_out *way = &job->exits.items[i];
        const double *times = way->times.items;
        fprintf(page, "<tr><th>%s", way->label);
        am_page_wrap(page, TEXT_CELL, way->name ? way->name : "(no name)", "");
        fprintf(page, "<td>%zu<td>", way->times.count);
        am_write_location(job, way->at);
        write_figure(page, 1, times[0]);
        write_figure(page, 1, times[way->times.count - 1]);
        write_figure(page, 2, am_flow(times, way->times.count));
        write_figure(page, 2, am_busy_flow(times, way->times.count));
        putc('\n', page);
    }
    am_page_wrap(page, "</table>\n<p>", OVERALL_AND_BUSY, "");
    if (job->exits.elsewhere > 0) {
        fprintf(page, " Another %zu left at points of their own.", job->exits.elsewhere);
    }
    if (job->exits.count > MOST_CHARTED_EXITS) {
        fprintf(page, " The %d busiest exits have charts.", MOST_CHARTED_EXITS);
    }
    fputs("</p>\n", page);
}

static void write_measures_of_kind(const drawing *job, bool lines) {
    const scenario *scene = job->notes->scene;
    bool has_begun = false;
    for (size_t i = 0; i < scene->measures.count; i++) {
        const named_measure *measure = &scene->measures.items[i];
        const amble_quantity *quantities = am_quantities_of(measure);
        if (is_line_measure(measure) != lines) {
            continue;
        }
        if (!has_begun) {
            fprintf(job->page, "<h3>%s</h3>\n<table>\n<tr><th>#<th class=\"text\">Name",
                    lines ? "Lines" : "Areas");
            for (size_t k = 0; k < am_reading_count(measure); k++) {
                fprintf(job->page, "<th>%s (%s)", quantities[k].label, quantities[k].unit);
            }
            has_begun = true;
        }
        fprintf(job->page, "\n<tr><th>%zu", i + 1);
        am_page_wrap(job->page, TEXT_CELL, measure->name, "");
        amble_readings read = amble_run_readings(job->play, i);
        for (size_t k = 0; k < am_reading_count(measure); k++) {
            write_figure(job->page, quantities[k].decimals, read.values[k]);
        }
    }
    fputs(has_begun ? "\n</table>\n" : "", job->page);
}

void am_write_measures(const drawing *job) {
    if (job->notes->scene->measures.count > 0) {
        am_page_wrap(job->page, "<h2>Measures</h2>\n<p>", OVERALL_AND_BUSY, "</p>\n");
        write_measures_of_kind(job, true);
        write_measures_of_kind(job, false);
    }
}
