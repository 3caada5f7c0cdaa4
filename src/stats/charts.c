// Draws the distributions, the simplex heat map and the Pareto front.

#include "stats/charts.h"

#include "page/data_link.h"
#include "page/figure.h"
#include "stats/tables.h"

#include <string.h>

enum {
    TIP_SIZE = LABEL_SIZE + 2 * ENDINGS_SIZE,
    MOST_DOTS = 200, // for one configuration
    MOST_STRIPS = 300,
};

// All in pixels.
static const double STRIP_HEIGHT = 22;    // with a label of one line
static const double TALLEST_STRIPS = 800; // in one figure, so that it fits on a printed page
static const double WIDEST_LABEL = 400;
static const double NOTE_WIDTH = 110;
static const double EDGE = 16;
static const double TRIANGLE_SIDE = 560;
static const double LARGEST_CELL = 84; // across
static const double LEAST_LABELLED_CELL = 36;
static const double PARETO_HEIGHT = 440;

static const char *describe_series(const charting *job, const series *one, char tip[TIP_SIZE]) {
    char endings[ENDINGS_SIZE];
    am_tally_describe(one->endings, endings);
    snprintf(tip, TIP_SIZE, "%s: mean %s%.*f of %zu runs%s%s", one->label,
             one->cut_short > 0 ? "at least " : "", am_decimals_for(job->read), one->figures.mean,
             one->values.at_least.count, endings[0] ? "; " : "", endings);
    return tip;
}

static bool has_doubtful_series(const results *read) {
    return read->unfinished > 0 || read->endings.runs[ENDING_STUCK] > 0;
}

// What stands to the right of its strip.
static const char *note_on(const series *one, char note[ENDINGS_SIZE]) {
    return is_doubtful(one) ? am_tally_describe(one->endings, note) : "";
}

static double strip_height(const series *one) {
    char note[ENDINGS_SIZE];
    return STRIP_HEIGHT - LINE_HEIGHT +
           most(am_text_height(one->label, WIDEST_LABEL),
                am_text_height(note_on(one, note), NOTE_WIDTH));
}

static void draw_strip(const charting *job, const plot *chart, const series *one, double y) {
    FILE *page = job->page;
    char text[TIP_SIZE];
    am_figure_label(page, (vec){chart->top_left.x - 8, y}, "end", one->label, WIDEST_LABEL);
    if (is_doubtful(one)) {
        am_figure_label(page, (vec){chart->bottom_right.x + 8, y}, "start alarm",
                        note_on(one, text), NOTE_WIDTH);
    }

    // Multiples of the golden ratio spread evenly, and the same way every time.
    size_t count = one->values.at_least.count;
    size_t dots = count < MOST_DOTS ? count : MOST_DOTS;
    for (size_t i = 0; i < dots; i++) {
        double value = one->values.at_least.values[dots > 1 ? i * (count - 1) / (dots - 1) : 0];
        double scatter = (fmod((double)i * 0.618034, 1) - 0.5) * STRIP_HEIGHT / 2;
        am_figure_dot(page, (vec){am_plot_point(chart, value, 0).x, y + scatter}, 2.5, "faint",
                      NULL);
    }

    if (!isnan(one->known.low)) {
        double low = am_plot_point(chart, most(one->figures.low, chart->x.low), 0).x;
        double high = am_plot_point(chart, least(one->figures.high, chart->x.high), 0).x;
        am_figure_line(page, (vec[]){{low, y}, {high, y}}, 2, "thick");
    }
    if (count > 0) {
        am_figure_dot(page, (vec){am_plot_point(chart, one->figures.mean, 0).x, y}, 3.5,
                      one->cut_short > 0 ? "hollow" : "", describe_series(job, one, text));
    }
}

// Draws as many strips as fit in one figure, and gives the first that is left.
static size_t draw_strips(const charting *job, plot chart, size_t first, size_t count) {
    size_t end = first;
    double height = 0;
    do {
        height += strip_height(job->order[end++]);
    } while (end < count && height + strip_height(job->order[end]) <= TALLEST_STRIPS);

    chart.bottom_right.y = height;
    am_figure_begin(job->page, height + am_plot_depth(&chart), "The runs of each configuration");
    am_plot_axes(job->page, &chart);
    double top = 0;
    for (size_t i = first; i < end; i++) {
        double strip = strip_height(job->order[i]);
        draw_strip(job, &chart, job->order[i], top + strip / 2);
        top += strip;
    }
    am_figure_end(job->page);
    return end;
}

// Only those whose values are exact.
static void offer_runs(const charting *job, size_t count) {
    am_data_begin(job->page, "runs", "configuration,value");
    for (size_t i = 0; i < count; i++) {
        sample runs = {job->order[i]->values.at_most.values, exact_count(job->order[i])};
        size_t shown = runs.count < MOST_DOTS ? runs.count : MOST_DOTS;
        for (size_t k = 0; k < shown; k++) {
            am_data_text(job->page, job->order[i]->label);
            DATA_ROW(job->page, runs.values[k * (runs.count - 1) / (shown > 1 ? shown - 1 : 1)]);
        }
    }
    am_data_end(job->page);
}

static void offer_means(const charting *job) {
    am_data_begin(
        job->page, "means",
        "configuration,aggressive,neutral,passive,n,mean,ci_low,ci_high,overlap,mean_at_least");
    for (size_t i = 0; i < job->read->all.count; i++) {
        const series *one = &job->read->all.items[i];
        am_data_text(job->page, one->label);
        DATA_ROW(job->page, one->mix[0], one->mix[1], one->mix[2], (double)exact_count(one),
                 one->known.mean, one->known.low, one->known.high,
                 one->cut_short > 0 ? NAN : one->overlap, one->figures.mean);
    }
    am_data_end(job->page);
}

void am_chart_distributions(const charting *job) {
    const results *read = job->read;
    size_t count = read->all.count < MOST_STRIPS ? read->all.count : MOST_STRIPS;
    double low = INFINITY;
    double high = -INFINITY;
    double label_width = 0;
    for (size_t i = 0; i < count; i++) {
        low = least(job->order[i]->figures.least, low);
        high = most(job->order[i]->figures.most, high);
        label_width = most(label_width, am_text_width(job->order[i]->label));
    }

    fputs("<h2>Distributions</h2>\n<p>A blue dot is a run. The black dot is the mean, and the bar "
          "its 95% confidence interval.",
          job->page);
    if (read->means.accrues && read->unfinished > 0) {
        fputs(" A run that did not finish is drawn as far as it got, so a hollow mean is only a "
              "lower bound.",
              job->page);
    }
    if (count < read->all.count) {
        fprintf(job->page, " These are the %zu configurations with the lowest means.", count);
    }
    fputs("</p>\n", job->page);

    plot chart = {
        .top_left = {least(label_width, WIDEST_LABEL) + EDGE, 0},
        .bottom_right.x = FIGURE_WIDTH - EDGE - (has_doubtful_series(read) ? NOTE_WIDTH : 0),
        .x = am_axis_around(read->quantity, low, high),
        .y = {NULL, 0, 1},
    };
    for (size_t first = 0; first < count;) {
        first = draw_strips(job, chart, first, count);
    }
    offer_runs(job, count);
}

// Aggressive is at the top, neutral at the bottom left and passive at the bottom right.
static vec simplex_point(const double mix[MIX_PARTS]) {
    vec top = {FIGURE_WIDTH / 2 - 3 * EDGE, LARGEST_CELL};
    return (vec){top.x + TRIANGLE_SIDE / 2 * (mix[2] - mix[1]) / 100,
                 top.y + TRIANGLE_SIDE * sqrt(3) / 2 * (mix[1] + mix[2]) / 100};
}

// Whether it has only built-in profiles, and is the same as the other in all but its mix.
static bool shares_triangle(const series *one, const series *other) {
    return fabs(one->mix[0] + one->mix[1] + one->mix[2] - 100) < 0.01 &&
           strcmp(one->variant, other->variant) == 0;
}

static void draw_cell(const charting *job, const series *one, double across, axis scale) {
    vec centre = simplex_point(one->mix);
    vec corners[6];
    for (size_t i = 0; i < COUNT_OF(corners); i++) {
        corners[i] = vec_along(centre, am_direction(((double)i + 0.5) / 6), across / sqrt(3));
    }
    char text[TIP_SIZE];
    double share = am_axis_share(scale, one->figures.mean);
    am_figure_patch(job->page, corners, COUNT_OF(corners), share, describe_series(job, one, text));

    bool labelled = across >= LEAST_LABELLED_CELL && has_values(one);
    const char *mark = is_doubtful(one) ? "!" : "";
    int decimals = scale.high < 10 ? 2 : scale.high < 1000;
    snprintf(text, sizeof text, "%s%.*f%s", one->cut_short > 0 ? "≥" : "", decimals,
             one->figures.mean, mark);
    if (labelled || mark[0]) {
        am_figure_text(job->page, centre, am_figure_is_dark(share) ? "middle light" : "middle",
                       labelled ? text : mark);
    }
}

static void draw_triangle(const charting *job, const series *model, double across, axis scale) {
    FILE *page = job->page;
    vec top = simplex_point((double[]){100, 0, 0});
    vec left = simplex_point((double[]){0, 100, 0});
    vec right = simplex_point((double[]){0, 0, 100});
    double clearance = across / sqrt(3) + EDGE;
    if (model->variant[0]) {
        am_page_wrap(page, "<h3>", model->variant, "</h3>\n");
    }

    am_figure_begin(page, left.y + clearance + EDGE, "The mean for each mix");
    am_figure_line(page, (vec[]){top, left, right, top}, 4, "grid thick");
    for (size_t i = 0; i < job->read->all.count; i++) {
        if (shares_triangle(&job->read->all.items[i], model)) {
            draw_cell(job, &job->read->all.items[i], across, scale);
        }
    }
    am_figure_text(page, (vec){top.x, top.y - clearance}, "middle title", "all aggressive");
    am_figure_text(page, (vec){left.x, left.y + clearance}, "middle title", "all neutral");
    am_figure_text(page, (vec){right.x, right.y + clearance}, "middle title", "all passive");
    am_figure_key(page, (vec){FIGURE_WIDTH - 6 * EDGE, top.y}, (left.y - top.y) * 0.6, scale);
    am_figure_end(page);
}

// The distance between the nearest two cells of the triangle that starts with this series. Zero if
// an earlier one starts it, or if it has too few cells to be worth drawing.
static double cell_size(const results *read, const series *model) {
    const series *end = ARRAY_END(read->all);
    double across = LARGEST_CELL;
    size_t cells = 0;
    for (const series *one = read->all.items; one < end; one++) {
        if (!shares_triangle(one, model)) {
            continue;
        }
        if (cells++ == 0 && one != model) {
            return 0;
        }
        for (const series *other = one + 1; other < end; other++) {
            double apart = vec_distance(simplex_point(one->mix), simplex_point(other->mix));
            across = apart < across && shares_triangle(other, model) ? apart : across;
        }
    }
    return cells >= MIX_PARTS ? across : 0;
}

static axis axis_of_means(const charting *job) {
    double high = -INFINITY;
    for (size_t i = 0; i < job->read->all.count; i++) {
        high = most(job->order[i]->figures.mean, high);
    }
    return am_axis_around(job->read->quantity, job->order[0]->figures.mean, high);
}

void am_chart_simplex(const charting *job) {
    bool introduced = false;
    for (size_t i = 0; i < job->read->all.count; i++) {
        double across = cell_size(job->read, &job->read->all.items[i]);
        if (across > 0 && !introduced) {
            fprintf(job->page,
                    "<h2>Mixes</h2>\n<p>Each cell is a mix, with its mean. The nearer it lies to a "
                    "corner, the more it has of that profile.%s</p>\n",
                    !has_doubtful_series(job->read) ? ""
                    : job->read->means.accrues
                        ? " A ! marks runs that did not finish, which make the mean a lower bound."
                        : " A ! marks runs that did not finish; in a grey cell none did.");
            introduced = true;
        }
        if (across > 0) {
            draw_triangle(job, &job->read->all.items[i], across, axis_of_means(job));
        }
    }
    if (introduced) {
        offer_means(job);
    }
}

// No dot lies below the front on its better side, so a label goes there if it fits, and otherwise
// where there is more room. Gives the label's lower edge, or `taken` if it would reach above that.
static double label_front(const charting *job, const series *one, vec at, double taken) {
    double room_left = at.x - PLOT_MARGIN - EDGE;
    double room_right = FIGURE_WIDTH - at.x - EDGE;
    bool prefers_left = job->read->means.better != MORE_IS_BETTER;
    bool fits = am_text_width(one->label) <= (prefers_left ? room_left : room_right);
    bool goes_left = fits ? prefers_left : room_left > room_right;
    double room = goes_left ? room_left : room_right;

    double half = am_text_height(one->label, room) / 2;
    double y = goes_left == prefers_left ? at.y + half - 4 : at.y - half - 2;
    y = most(least(y, PARETO_HEIGHT - half), half);
    if (y - half < taken) {
        return taken;
    }
    am_figure_label(job->page, (vec){at.x + (goes_left ? -9 : 9), y}, goes_left ? "end" : "start",
                    one->label, room);
    return y + half;
}

// From its best mean, which has the most overlap, downwards. It has labels where it is steep enough
// to leave them room.
static void draw_front(const charting *job, const plot *chart) {
    size_t count = job->read->all.count;
    vec last = {NAN, NAN};
    double taken = -INFINITY;
    for (size_t i = 0; i < count; i++) {
        const series *one =
            job->order[job->read->means.better == MORE_IS_BETTER ? count - 1 - i : i];
        if (!am_is_on_pareto_front(job->read, one)) {
            continue;
        }
        vec at = am_plot_point(chart, one->figures.mean, one->overlap);
        char tip[TIP_SIZE];
        if (!isnan(last.x)) {
            am_figure_line(job->page, (vec[]){last, at}, 2, "accent");
        }
        am_figure_dot(job->page, at, 4.5, "accent", describe_series(job, one, tip));
        bool is_steep = !(at.y - last.y < EDGE / 2);
        taken = is_steep ? label_front(job, one, at, taken) : taken;
        last = at;
    }
}

void am_chart_pareto(const charting *job) {
    const results *read = job->read;
    if (!read->has_overlap || strcasecmp(read->column, "overlap") == 0) {
        return;
    }
    double most_overlap = 0;
    for (size_t i = 0; i < read->all.count; i++) {
        most_overlap = most(read->all.items[i].overlap, most_overlap);
    }
    fputs("<h2>The price in overlap</h2>\n", job->page);
    if (most_overlap == 0) {
        fputs("<p>No bodies overlapped in any run that finished.</p>\n", job->page);
        return;
    }
    fprintf(job->page,
            "<p>Each dot is a configuration, by its means. Those on the line are the Pareto front: "
            "no other is better in one respect and as good in the other. Here %s.%s</p>\n",
            am_pareto_directions(read),
            has_doubtful_series(read)
                ? " Hollow ones had runs that did not finish, and take no part."
                : "");

    plot chart = {
        .top_left = {PLOT_MARGIN, EDGE},
        .bottom_right = {FIGURE_WIDTH - EDGE, PARETO_HEIGHT},
        .x = axis_of_means(job),
        .y = am_axis_around(am_meaning_of("overlap").label, 0, most_overlap),
    };
    am_figure_begin(job->page, PARETO_HEIGHT + am_plot_depth(&chart), "The Pareto front");
    am_plot_axes(job->page, &chart);
    for (const series *one = read->all.items; one < ARRAY_END(read->all); one++) {
        char tip[TIP_SIZE];
        if (has_values(one)) {
            am_figure_dot(job->page, am_plot_point(&chart, one->figures.mean, one->overlap), 4,
                          is_doubtful(one) ? "hollow" : "faint", describe_series(job, one, tip));
        }
    }
    draw_front(job, &chart);
    am_figure_end(job->page);
    offer_means(job);
}
