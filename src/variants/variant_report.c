// Lays out a batch's report: the answer, the main figures, curves, maps, tables and assumptions.

#include "variants/variant_report.h"

#include "page/data_link.h"
#include "page/figure.h"
#include "report/service_maps.h"

#include <string.h>

// In pixels.
static const double STRIP_HEIGHT = 20;
static const double WIDEST_LABEL = 240;
static const double EDGE = 14;

// The main figures, which are all of everybody, and of which less is better.
typedef struct headline {
    const char *key, *label;
    bool has_chart;
} headline;

static const headline HEADLINES[] = {
    {"travel_mean", "Mean travel time (s)", true},
    {"travel_95", "95th percentile of travel time (s)", false},
    {"waiting_mean", "Mean wait (s)", true},
    {"waiting_95", "95th percentile of waits (s)", true},
    {"crowded_mean", "Mean time spent crowded (s)", false},
    {"last_finish", "The last finished at (s)", false},
};

static figure_id figure_named(detail_kind kind, const char *name, const char *quantity) {
    const detail_form *form = &am_detail_forms[kind];
    size_t index = 0;
    while (strcmp(form->quantities[index].name, quantity) != 0) {
        index++;
    }
    return (figure_id){form->key, name, index};
}

static estimate overall(const variant_set *set, size_t variant, const char *quantity) {
    return am_estimate(set, variant, figure_named(DETAIL_OVERALL, "", quantity));
}

static const char *hedge(const estimate *found) {
    return found->is_bound ? "at least " : "";
}

static void write_change(FILE *page, const char *what, const estimate *found, double before) {
    description change = found->change;
    fprintf(page, "%s is %s%.1f s", what, hedge(found), found->value.mean);
    if (is_clear_change(found) && !is_exact_change(found)) {
        fprintf(page, ", <b>at least %.1f s %s</b>", fabs(change.mean),
                change.mean < 0 ? "shorter" : "longer");
    } else if (is_clear_change(found)) {
        double sign = change.mean < 0 ? -1 : 1;
        fprintf(page, ", <b>%.1f s %s</b> (%.0f%%; 95%% interval %.1f to %.1f s)",
                fabs(change.mean), sign < 0 ? "shorter" : "longer",
                100 * fabs(change.mean) / most(before, 0.1),
                least(sign * change.low, sign * change.high),
                most(sign * change.low, sign * change.high));
    } else if (!is_exact_change(found)) {
        fputs(", which cannot be compared with the baseline's", page);
    } else if (!isnan(change.low)) {
        fputs(", which these seeds cannot tell from the baseline's", page);
    }
}

static void write_bottleneck(FILE *page, const variant_set *set, size_t variant) {
    const char *worst = NULL;
    double greatest = 0;
    for (size_t i = 0; i < WAITING_PLACES; i++) {
        const char *name = am_detail_name(set->items[variant].scene, DETAIL_WAITING, i);
        double share =
            am_estimate(set, variant, figure_named(DETAIL_WAITING, name, "share")).value.mean;
        if (share > greatest) {
            greatest = share;
            worst = i == ELSEWHERE ? NULL : name;
        }
    }
    if (worst) {
        fprintf(page, " The largest share of the waiting, %.0f%%, is at <b>%s</b>.", greatest,
                worst);
    }
}

static void write_verdict(FILE *page, const variant_set *set, size_t variant) {
    estimate travel = overall(set, variant, "travel_mean");
    estimate waiting = overall(set, variant, "waiting_mean");
    am_page_wrap(page, "<li><b>", set->items[variant].label, "</b>");
    if (travel.runs == 0) {
        fputs(": nobody travelled.\n", page);
        return;
    }
    if (variant == 0) {
        fprintf(page, "%s: people travel for %s%.1f s on average, and wait for %s%.1f s of that.",
                set->count > 1 ? ", the baseline" : "", hedge(&travel), travel.value.mean,
                hedge(&waiting), waiting.value.mean);
    } else {
        write_change(page, ": the mean travel time", &travel,
                     overall(set, 0, "travel_mean").value.mean);
        write_change(page, ". The mean wait", &waiting, overall(set, 0, "waiting_mean").value.mean);
        putc('.', page);
    }
    write_bottleneck(page, set, variant);
    putc('\n', page);
}

static void write_warning(FILE *page, const variant_set *set, const variant_runs *own) {
    size_t late = 0;
    size_t stuck = 0;
    for (size_t seed = 0; seed < set->seeds; seed++) {
        late += own->runs[seed].ending == AMBLE_RUN_OUT_OF_TIME;
        stuck += own->runs[seed].ending == AMBLE_RUN_STUCK;
    }
    if (late + stuck > 0) {
        am_page_wrap(page, "<p class=\"warning\">Not everybody finished in <b>", own->label,
                     "</b>");
        fprintf(page,
                ": of %zu runs, %zu ran out of time and %zu got stuck. Their times count only as "
                "far as they got, so its times are lower bounds, marked ≥.</p>\n",
                set->seeds, late, stuck);
    }
}

static void write_answer(FILE *page, const variant_set *set) {
    fprintf(page,
            "<p>%zu variant%s, %s on %s%zu seed%s. The <a href=\"#assumptions\">assumptions</a> "
            "are at the end.</p>\n<ul>\n",
            set->count, set->count == 1 ? "" : "s", set->count == 1 ? "run" : "each run",
            set->count == 1 ? "" : "the same ", set->seeds, set->seeds == 1 ? "" : "s");
    for (size_t i = 0; i < set->count; i++) {
        write_verdict(page, set, i);
    }
    fputs("</ul>\n", page);
    for (size_t i = 0; i < set->count; i++) {
        write_warning(page, set, &set->items[i]);
    }
}

static void write_headlines(FILE *page, const variant_set *set) {
    fputs(
        "<h2>Main figures</h2>\n<p>Each is the mean over the seeds, ± its 95% confidence interval. "
        "A shaded one differs from the baseline's by more than the seeds explain, seed by seed. "
        "Where nothing has changed, one in twenty is shaded by chance.</p>\n"
        "<div class=\"wide\"><table class=\"full short\">\n<thead><tr><th>",
        page);
    for (size_t i = 0; i < set->count; i++) {
        am_page_wrap(page, "<th class=\"name\">", set->items[i].label, "");
    }
    fputs("\n<tbody>", page);
    for (const headline *row = HEADLINES; row < HEADLINES + COUNT_OF(HEADLINES); row++) {
        fprintf(page, "<tr><th>%s", row->label);
        for (size_t i = 0; i < set->count; i++) {
            estimate found = overall(set, i, row->key);
            am_write_estimate(page, &found, 1);
        }
        putc('\n', page);
    }
    fputs("</table></div>\n", page);
}

static void draw_strip(FILE *page, const variant_set *set, size_t variant, figure_id figure,
                       const plot *chart, double y) {
    const variant_runs *own = &set->items[variant];
    for (size_t seed = 0; seed < set->seeds; seed++) {
        double value = am_kept_value(&own->runs[seed], figure);
        if (!isnan(value)) {
            am_figure_dot(page, (vec){am_plot_point(chart, value, 0).x, y}, 3, "faint", NULL);
        }
    }
    estimate found = am_estimate(set, variant, figure);
    description over_seeds = found.value;
    if (!isnan(over_seeds.low)) {
        vec ends[] = {{am_plot_point(chart, most(over_seeds.low, 0), 0).x, y},
                      {am_plot_point(chart, over_seeds.high, 0).x, y}};
        am_figure_line(page, ends, COUNT_OF(ends), "thick");
    }
    if (!isnan(over_seeds.mean)) {
        am_figure_dot(page, (vec){am_plot_point(chart, over_seeds.mean, 0).x, y}, 4.5,
                      found.is_bound ? "hollow" : am_series_style(variant).text, NULL);
    }
    am_figure_label(page, (vec){chart->top_left.x - EDGE / 2, y}, "end", own->label, WIDEST_LABEL);
}

static void draw_intervals(FILE *page, const variant_set *set, const headline *shown) {
    figure_id figure = figure_named(DETAIL_OVERALL, "", shown->key);
    double highest = 0;
    vec label = {0, STRIP_HEIGHT};
    for (size_t i = 0; i < set->count; i++) {
        description over_seeds = am_estimate(set, i, figure).value;
        highest = fmax(highest, fmax(over_seeds.most, over_seeds.high));
        label = (vec){most(label.x, am_text_width(set->items[i].label)),
                      most(label.y, am_text_height(set->items[i].label, WIDEST_LABEL))};
    }
    plot chart = {.top_left = {least(label.x, WIDEST_LABEL) + EDGE, EDGE / 2},
                  .bottom_right = {FIGURE_WIDTH - EDGE, EDGE / 2 + label.y * (double)set->count},
                  .x = am_axis_around(shown->label, 0, highest),
                  .y = {NULL, 0, 1}};
    am_figure_begin(page, chart.bottom_right.y + am_plot_depth(&chart), shown->label);
    am_plot_axes(page, &chart);
    for (size_t i = 0; i < set->count; i++) {
        draw_strip(page, set, i, figure, &chart, EDGE / 2 + label.y * ((double)i + 0.5));
    }
    am_figure_end(page);

    am_data_begin(page, shown->key, "variant,run,value");
    for (const variant_runs *own = set->items; own < ARRAY_END(*set); own++) {
        for (size_t seed = 0; seed < set->seeds; seed++) {
            am_data_text(page, own->label);
            DATA_ROW(page, (double)seed + 1, am_kept_value(&own->runs[seed], figure));
        }
    }
    am_data_end(page);
}

static void write_main_figures(FILE *page, const variant_set *set) {
    write_headlines(page, set);
    am_data_begin(page, "main-figures", "figure," ESTIMATE_HEADER);
    for (const headline *row = HEADLINES; row < HEADLINES + COUNT_OF(HEADLINES); row++) {
        for (size_t i = 0; i < set->count; i++) {
            estimate found = overall(set, i, row->key);
            am_data_text(page, row->key);
            am_offer_estimate(page, set->items[i].label, &found);
        }
    }
    am_data_end(page);

    fputs("<p>A small dot is a run. The large one is the mean, and the bar its interval. A hollow "
          "mean is only a lower bound.</p>\n",
          page);
    for (const headline *row = HEADLINES; row < HEADLINES + COUNT_OF(HEADLINES); row++) {
        if (row->has_chart) {
            draw_intervals(page, set, row);
        }
    }
}

bool am_variant_report_write(FILE *page, const variant_set *set, assumptions given,
                             problem *trouble) {
    const scenario *scenes[MOST_COMPARED];
    timeline_group curves[MOST_COMPARED];
    service_map maps[MOST_COMPARED];
    for (size_t i = 0; i < set->count; i++) {
        const variant_runs *own = &set->items[i];
        scenes[i] = own->scene;
        curves[i] = (timeline_group){own->label, own->timelines, set->seeds};
        maps[i] = (service_map){own->scene, &own->grid, (double)set->seeds, own->label};
    }
    given.scenes = scenes;
    given.scene_count = set->count;

    am_page_begin(page, set->items[0].scene->name);
    write_answer(page, set);
    write_main_figures(page, set);
    fputs("<h2>Over time</h2>\n<p>A line is the mean over the seeds, and its band reaches from the "
          "lowest to the highest.</p>\n",
          page);
    am_draw_timelines(page, curves, set->count, COUNT_KINDS);
    if (!am_draw_service_maps(page, maps, set->count)) {
        return NO_MEMORY(trouble);
    }
    fputs("<h2>Figures in detail</h2>\n<p>Means, intervals and shading are as in the main figures."
          "</p>\n",
          page);
    am_write_variant_tables(page, set);
    if (!am_write_assumptions(page, &given)) {
        return NO_MEMORY(trouble);
    }
    am_page_end(page);
    return true;
}
