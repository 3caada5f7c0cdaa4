// Lays out a run's report: the answer first, then where the trouble was.

#include "report/report.h"

#include "report/assumptions.h"
#include "report/detail_tables.h"
#include "report/drawing.h"
#include "report/service_maps.h"
#include "report/tables.h"

#include <inttypes.h>

static void write_request(const drawing *job, run_request asked) {
    const scenario *scene = job->notes->scene;
    am_page_wrap(job->page, "<p>Scenario <code>", asked.scenario_path, "</code>");
    for (size_t i = 0; i < asked.assignment_count; i++) {
        am_page_wrap(job->page, i == 0 ? " with <code>--set " : " <code>--set ",
                     asked.assignments[i], "</code>");
    }
    fprintf(job->page,
            ". This is one run, with method %s, seed %" PRIu64 " and a step of %g s. Other seeds "
            "give other figures: <code>amble batch</code> shows by how much.</p>\n",
            scene->method, job->result->seed, scene->step);
}

static void write_answer(const drawing *job) {
    const amble_summary *result = job->result;
    const amble_progress *progress = &result->progress;
    FILE *page = job->page;
    if (progress->ending == AMBLE_RUN_FINISHED) {
        fprintf(page, "<p><b>All %zu finished in %.1f s.</b>", progress->agents, progress->time);
    } else {
        fprintf(page, "<p%s><b>%zu of %zu had finished when the run %s, at %.1f s.</b>",
                result->unfinished_count > 0 ? " class=\"warning\"" : "", progress->arrived,
                progress->agents, progress->ending == AMBLE_RUN_STUCK ? "got stuck" : "ended",
                progress->time);
    }

    size_t without_plan = 0;
    for (size_t i = 0; i < job->notes->scene->crowd_count; i++) {
        const crowd *group = &job->notes->scene->crowds[i];
        without_plan += group->plan.count == 0 ? group->count : 0;
    }
    if (without_plan > 0) {
        fprintf(page, " That includes %zu without a plan, who count as finished from the start.",
                without_plan);
    }

    if (!isnan(result->travel.mean)) {
        fprintf(page,
                " They were on their way for %.1f s on average, and waited for %.1f s of that; the "
                "most that anybody waited was %.1f s.",
                result->travel.mean, result->waiting.mean, result->waiting.most);
    }
    if (job->jams.count > 0) {
        fputs(" <b>The worst jam is at ", page);
        am_write_jam_location(job, job->jams.items[0].at);
        fprintf(page, "</b>, marked 1, with %.0f%% of all waiting.",
                100 * job->jams.items[0].caused.seconds / job->waited);
    }
    fputs("</p>\n", page);
}

static bool write_plans(const drawing *job) {
    const record *notes = job->notes;
    FILE *page = job->page;
    fputs("<h2>Where people waited</h2>\n<p>To wait is to get on at less than a third of one's own "
          "speed. Letters mark the exits that were used, and numbers the jams. A jam is "
          "marked at its head, and has all the waiting of the queue behind that.</p>\n",
          page);
    if (!am_draw_plans(job, LAYER_WAITING)) {
        return false;
    }
    am_write_jams(job);

    fprintf(page,
            "<h2>Density</h2>\n<p>The highest mean over %.0f s, on the %g m² of floor nearest to "
            "each point.</p>\n",
            DENSITY_WINDOW, DENSITY_AREA);
    if (!am_draw_plans(job, LAYER_DENSITY)) {
        return false;
    }

    service_map map = {notes->scene, &am_run_usage(job->play)->service.grid, 1, NULL};
    if (!am_draw_service_maps(page, &map, 1)) {
        return false;
    }

    fputs("<h2>Tracks</h2>\n<p>Each starts at a dot. <code>--trajectory</code> gives their data.",
          page);
    if (job->result->unfinished_count > 0) {
        fputs(" Red dots are those who did not finish.", page);
    }
    if (notes->track_every > 1) {
        fprintf(page, " One agent in %zu is shown.", notes->track_every);
    }
    if (isfinite(notes->tracked_until)) {
        fprintf(page, " They are shown up to %.0f s.", notes->tracked_until);
    }
    fputs("</p>\n", page);
    return am_draw_plans(job, LAYER_TRACKS);
}

static void write_charts(const drawing *job) {
    const scenario *scene = job->notes->scene;
    fputs("<h2>Evacuation curve</h2>\n", job->page);
    am_draw_evacuation(job);
    am_draw_timelines(job->page, &(timeline_group){NULL, &job->notes->counts, 1}, 1,
                      COUNT_FINISHED);

    bool has_flows = job->exits.count > 0;
    for (size_t i = 0; i < scene->measures.count; i++) {
        has_flows |= is_line_measure(&scene->measures.items[i]);
    }
    if (has_flows) {
        fputs("<h2>Flows</h2>\n<p>A long plateau means that something on the way is at its "
              "capacity.</p>\n",
              job->page);
        am_write_exits(job);
        am_draw_flows(job);
    }

    fputs("<h2>Speed against density</h2>\n<p>The mean and standard deviation of the speeds of all "
          "who were on their way, stairs apart, by the density about them. The dashed curve is "
          "Weidmann's (1993).</p>\n",
          job->page);
    am_draw_speeds(job);
}

bool am_report_write(FILE *page, record *notes, amble_run *play, const amble_summary *result,
                     run_request asked, problem *trouble) {
    drawing job = {.page = page, .notes = notes, .play = play, .result = result};
    for (uint32_t agent = 1; agent <= notes->agents; agent++) {
        job.waited += amble_run_timesheet(play, agent).waiting;
    }
    if (!am_jams_find(notes, job.waited, &job.jams) ||
        !am_exits_find(&notes->memory, play, &job.exits)) {
        return NO_MEMORY(trouble);
    }

    amble_details details;
    if (amble_run_details(play, &details, trouble) != AMBLE_OK) {
        return false;
    }

    am_page_begin(page, notes->scene->name);
    write_answer(&job);
    write_request(&job, asked);
    am_write_holdups(&job);
    if (!write_plans(&job)) {
        return NO_MEMORY(trouble);
    }
    write_charts(&job);
    am_write_measures(&job);
    am_write_details(page, notes->scene, details);
    assumptions assumed = {.scenes = (const scenario *[]){notes->scene},
                           .scene_count = 1,
                           .path = asked.scenario_path,
                           .prefix = "--set ",
                           .options = asked.assignments,
                           .option_count = asked.assignment_count,
                           .first_seed = result->seed,
                           .seeds = 1};
    if (!am_write_assumptions(page, &assumed)) {
        return NO_MEMORY(trouble);
    }
    am_page_end(page);
    return true;
}
