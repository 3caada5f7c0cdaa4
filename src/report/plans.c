// Draws the floors to scale, with waiting, density or tracks on them, and the landmarks on top.

#include "report/drawing.h"

// In pixels.
static const double TALLEST = 620;
static const double KEY_ROOM = 90;
static const double LEAST_KEY_HEIGHT = 200;
static const double TOP_ROOM = 16;
static const double BADGE_RADIUS = 10;

static const double BORDER = 0.03;   // of the plan's longer side, left clear round it
static const double FLATTEST = 0.25; // the least ratio of a plot's shorter side to its longer
static const double LEAST_DENSITY_SCALE = 4; // agents per square metre, so that thin crowds look it
static const double FAINTEST = 0.01;         // share of the scale below which a cell is left blank

static plot frame_plan(const record *notes) {
    vec size = vec_sub(notes->box.high, notes->box.low);
    vec middle = vec_along(notes->box.low, size, 0.5);
    double longer = most(size.x, size.y);
    size = (vec){most(size.x + 2 * BORDER * longer, FLATTEST * longer),
                 most(size.y + 2 * BORDER * longer, FLATTEST * longer)};

    double scale = least((FIGURE_WIDTH - PLOT_MARGIN - KEY_ROOM) / size.x, TALLEST / size.y);
    vec top_left = {PLOT_MARGIN, TOP_ROOM};
    return (plot){top_left,
                  vec_along(top_left, size, scale),
                  {"x (m)", middle.x - size.x / 2, middle.x + size.x / 2},
                  {"y (m)", middle.y - size.y / 2, middle.y + size.y / 2}};
}

static vec on_plan(const plot *chart, vec point) {
    return am_plot_point(chart, point.x, point.y);
}

static void draw_segment(FILE *page, const plot *chart, vec from, vec to, const char *style) {
    am_figure_line(page, (vec[]){on_plan(chart, from), on_plan(chart, to)}, 2, style);
}

static double heat_of(const record *notes, const cell *spot, plan_layer layer) {
    return layer == LAYER_DENSITY ? spot->peak : spot->waited / (notes->side * notes->side);
}

// All floors share it.
static axis heat_scale(const record *notes, plan_layer layer) {
    double hottest = layer == LAYER_DENSITY ? LEAST_DENSITY_SCALE : 10;
    for (size_t floor = 0; floor < notes->scene->floors.count; floor++) {
        for (int i = 0; notes->grids[floor] && i < notes->rows * notes->columns; i++) {
            hottest = most(hottest, heat_of(notes, &notes->grids[floor][i], layer));
        }
    }
    return am_axis_around(layer == LAYER_DENSITY ? "peak density (agents per m²)"
                                                 : "waiting (agent-seconds per m²)",
                          0, hottest);
}

static void draw_heat(const drawing *job, const plot *chart, int floor, plan_layer layer) {
    const record *notes = job->notes;
    const double reach = 1.04; // cells overlap a little, so that no seams show
    axis scale = heat_scale(notes, layer);
    for (int row = 0; row < notes->rows; row++) {
        for (int column = 0; column < notes->columns; column++) {
            double heat = heat_of(notes, cell_at(notes, floor, column, row), layer);
            double share = am_axis_share(scale, heat);
            if (share >= FAINTEST) {
                vec low = on_plan(chart, grid_position(notes, column, row));
                vec high = on_plan(chart, grid_position(notes, column + reach, row + reach));
                am_figure_patch(job->page, (vec[]){low, {high.x, low.y}, high, {low.x, high.y}}, 4,
                                share, NULL);
            }
        }
    }
    double height = most(chart->bottom_right.y - TOP_ROOM, LEAST_KEY_HEIGHT);
    am_figure_key(job->page, (vec){chart->bottom_right.x + KEY_ROOM / 2 - 8, TOP_ROOM}, height,
                  scale);
}

static bool draw_tracks(const drawing *job, const plot *chart, int floor) {
    record *notes = job->notes;
    vec *points = HEAP_NEW(&notes->memory, vec, notes->footprints.count);
    const footprint *all = notes->footprints.items;
    for (size_t last = 0; points && last < notes->footprints.count; last++) {
        if (all[last].is_last && all[last].floor == floor) {
            size_t count = 0;
            for (int32_t i = (int32_t)last; i >= 0; i = all[i].before) {
                points[count++] = on_plan(chart, all[i].at);
            }
            am_figure_line(job->page, points, count, "faint");
            am_figure_dot(job->page, points[count - 1], 1.5, "faint", NULL);
        }
    }
    am_heap_release(&notes->memory, points);
    return points != NULL;
}

static bool draw_walls(const drawing *job, const plot *chart, int surface) {
    size_t count = amble_map_walls(job->notes->map, surface, NULL, 0);
    amble_line *walls = HEAP_NEW(&job->notes->memory, amble_line, count);
    if (!walls) {
        return false;
    }
    amble_map_walls(job->notes->map, surface, walls, count);
    for (size_t i = 0; i < count; i++) {
        draw_segment(job->page, chart, walls[i].from, walls[i].to, "wall");
    }
    am_heap_release(&job->notes->memory, walls);
    return true;
}

static bool draw_building(const drawing *job, const plot *chart, int floor) {
    const scenario *scene = job->notes->scene;
    bool drawn = draw_walls(job, chart, floor);
    for (size_t i = 0; drawn && i < scene->stairs.count; i++) {
        const amble_stair_def *flight = &scene->stairs.items[i].def;
        if (flight->bottom.floor == floor) {
            drawn = draw_walls(job, chart, (int)(scene->floors.count + i));
            draw_segment(job->page, chart, flight->bottom.from, flight->bottom.to, "dashed");
        }
        if (flight->top.floor == floor) {
            draw_segment(job->page, chart, flight->top.from, flight->top.to, "dashed");
        }
    }
    return drawn;
}

static void draw_badge(FILE *page, vec at, const char *style, char label) {
    am_figure_dot(page, at, BADGE_RADIUS, style, NULL);
    am_figure_text(page, at, "middle light title", (char[]){label, '\0'});
}

static void draw_landmarks(const drawing *job, const plot *chart, int floor, plan_layer layer) {
    const scenario *scene = job->notes->scene;
    for (size_t i = 0; layer == LAYER_TRACKS && i < scene->measures.count; i++) {
        const named_measure *measure = &scene->measures.items[i];
        amble_line line = measure->def.line;
        if (is_line_measure(measure) && am_plan_floor(scene, line.floor) == floor) {
            draw_segment(job->page, chart, line.from, line.to, "accent");
            am_figure_text(job->page, vec_add(on_plan(chart, line.to), (vec){4, -8}), "start alarm",
                           measure->name);
        }
    }
    for (size_t i = 0; i < job->marks.exit_count; i++) {
        amble_location at = job->marks.exits[i].at;
        if (am_plan_floor(scene, at.floor) == floor) {
            draw_badge(job->page, on_plan(chart, at.point), "exit", exit_letter(i));
        }
    }

    // A jam's badge stands off to one side, so as not to hide it.
    const vec aside = {2.5 * BADGE_RADIUS, -2.5 * BADGE_RADIUS};
    for (size_t i = 0; layer != LAYER_TRACKS && i < job->marks.jam_count; i++) {
        amble_location at = job->marks.jams[i].at;
        if (at.floor == floor) {
            vec centre = on_plan(chart, at.point);
            vec badge = vec_add(centre, aside);
            badge.y = most(badge.y, BADGE_RADIUS);
            am_figure_line(job->page, (vec[]){centre, badge}, 2, "accent");
            draw_badge(job->page, badge, "accent", (char)('1' + i));
        }
    }
}

static bool draw_plan(const drawing *job, int floor, plan_layer layer) {
    static const char *const DESCRIPTIONS[] = {
        [LAYER_WAITING] = "A plan that shows where people waited",
        [LAYER_DENSITY] = "A plan that shows the peak density",
        [LAYER_TRACKS] = "A plan with people's tracks",
    };
    plot chart = frame_plan(job->notes);
    double height = most(chart.bottom_right.y + PLOT_MARGIN, 2 * TOP_ROOM + LEAST_KEY_HEIGHT);
    am_figure_begin(job->page, height, DESCRIPTIONS[layer]);
    am_plot_axes(job->page, &chart);
    if (layer != LAYER_TRACKS) {
        draw_heat(job, &chart, floor, layer);
    }
    bool drawn = (layer != LAYER_TRACKS || draw_tracks(job, &chart, floor)) &&
                 draw_building(job, &chart, floor);
    draw_landmarks(job, &chart, floor, layer);
    am_figure_end(job->page);
    return drawn;
}

bool am_draw_plans(const drawing *job, plan_layer layer) {
    const scenario *scene = job->notes->scene;
    bool drawn = true;
    for (int floor = 0; drawn && floor < (int)scene->floors.count; floor++) {
        if (!job->notes->grids[floor]) {
            continue;
        }
        if (scene->floors.count > 1) {
            am_page_wrap(job->page, "<h3>Floor ", am_floor_name(scene, floor), "</h3>\n");
        }
        drawn = draw_plan(job, floor, layer);
    }
    return drawn;
}
