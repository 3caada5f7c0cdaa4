// Colours floor plans by Fruin's bands. Each figure is one floor, with a panel for each variant.

#include "report/service_maps.h"

#include "page/data_link.h"
#include "report/floor_plan.h"
#include "usage/usage.h"

#include <string.h>

// In pixels.
static const double TALLEST_PANEL = 380;
static const double TALLEST_FIGURE = 720; // so that it fits on a printed page
static const double PANEL_GAP = 12;
static const double LABEL_ROOM = 20;
static const double RULER_ROOM = 22;

static const double LEAST_SHARE = 0.65; // of their size, to which plans shrink for more columns

enum {
    BLANK = -1 // in place of a band
};

typedef enum map_layer {
    MAP_MOVING,
    MAP_QUEUES,
    MAP_CROWDED,
} map_layer;

// What all the figures share.
typedef struct atlas {
    FILE *page;
    heap memory;
    const service_map *maps;
    size_t count;
    service_grid *patches; // for each map; a patch's surface is the floor of its plan
    double patch_side;     // metres
    double heat_step;      // agent-seconds per square metre in each band of the time crowded
    extent view;

    // Of the figure in hand:
    extent shown;
    size_t columns; // of panels
    double scale;   // pixels per metre
} atlas;

// What a patch shows.
typedef struct shade {
    int band;
    double value;
} shade;

static double time_crowded(const atlas *job, size_t map, const service_cell *patch) {
    const service_map *own = &job->maps[map];
    return (double)patch->crowded * seconds_per_look(own->scene) / own->runs /
           (job->patch_side * job->patch_side);
}

static shade service_shade(const service_cell *patch, service_scale scale) {
    if (patch->met[scale].sightings == 0) {
        return (shade){BLANK, NAN};
    }
    double density = mean_density(patch->met[scale]);
    return (shade){am_service_level(scale, density), density};
}

// A patch at the end of a stair has a part of the floor too, and shows whichever had more use.
static shade shade_of(const atlas *job, map_layer layer, size_t map, const service_cell *patch) {
    if (layer == MAP_CROWDED) {
        double heat = time_crowded(job, map, patch);
        return (shade){heat > 0 ? (int)least(heat / job->heat_step, SERVICE_LEVELS - 1) : BLANK,
                       heat};
    }
    bool is_stair = patch->met[SCALE_STAIR].sightings > patch->met[SCALE_WALKWAY].sightings;
    return service_shade(patch, layer == MAP_QUEUES ? SCALE_QUEUE
                                : is_stair          ? SCALE_STAIR
                                                    : SCALE_WALKWAY);
}

static extent choose_view(const atlas *job) {
    extent site = NO_EXTENT;
    extent used = NO_EXTENT;
    for (const service_map *map = job->maps; map < job->maps + job->count; map++) {
        extent own = am_site_extent(map->scene);
        am_take_in(&site, own.low, 0);
        am_take_in(&site, own.high, 0);
        for (size_t i = 0; i < map->grid->cells.count; i++) {
            const service_cell *spot = &map->grid->cells.items[i];
            am_take_in(&used,
                       vec_scale((vec){(double)spot->column, (double)spot->row}, SERVICE_CELL), 0);
        }
    }
    return am_choose_view(site, used);
}

static bool gather_patches(atlas *job, size_t map, double cells_per_patch) {
    const service_map *own = &job->maps[map];
    for (size_t i = 0; i < own->grid->cells.count; i++) {
        const service_cell *spot = &own->grid->cells.items[i];
        service_cell *patch = am_service_cell(&job->memory, &job->patches[map],
                                              am_plan_floor(own->scene, spot->surface),
                                              round_down((double)spot->column / cells_per_patch),
                                              round_down((double)spot->row / cells_per_patch));
        if (!patch) {
            return false;
        }
        am_service_add(patch, spot);
    }
    am_service_sort(&job->patches[map]);
    return true;
}

// Variants may have other floors, so those go by their names. It is -1 if there is none.
static int floor_named(const scenario *scene, const char *name) {
    for (size_t i = 0; i < scene->floors.count; i++) {
        if (strcmp(scene->floors.items[i].name, name) == 0) {
            return (int)i;
        }
    }
    return -1;
}

static size_t rows_of_panels(const atlas *job, size_t columns) {
    return (job->count + columns - 1) / columns;
}

// Side by side, unless that makes the plans much smaller.
static void lay_out(atlas *job, const char *floor_name) {
    extent own = NO_EXTENT;
    for (const service_map *map = job->maps; map < job->maps + job->count; map++) {
        am_take_in_floor(&own, map->scene, floor_named(map->scene, floor_name));
    }
    job->shown = am_bordered(am_narrowed(job->view, own));
    double largest = 0;
    vec size = vec_sub(job->shown.high, job->shown.low);
    for (size_t columns = 1; columns <= job->count; columns++) {
        double width = (FIGURE_WIDTH + PANEL_GAP) / (double)columns - PANEL_GAP;
        double height = TALLEST_FIGURE / (double)rows_of_panels(job, columns) - LABEL_ROOM;
        double scale = least(width / size.x, least(height, TALLEST_PANEL) / size.y);
        largest = most(largest, scale);
        if (scale >= LEAST_SHARE * largest) {
            job->scale = scale;
            job->columns = columns;
        }
    }
}

static bool prepare(atlas *job) {
    job->view = choose_view(job);
    double cells_per_patch = (double)am_cells_per_patch(job->view);
    job->patch_side = cells_per_patch * SERVICE_CELL;

    job->patches = HEAP_NEW(&job->memory, service_grid, job->count);
    double hottest = 1;
    for (size_t map = 0; job->patches && map < job->count; map++) {
        if (!gather_patches(job, map, cells_per_patch)) {
            return false;
        }
        for (size_t i = 0; i < job->patches[map].cells.count; i++) {
            hottest = most(hottest, time_crowded(job, map, &job->patches[map].cells.items[i]));
        }
    }
    job->heat_step = am_round_number(hottest / (2 * SERVICE_LEVELS));
    return job->patches != NULL;
}

// Neighbours in a row that are alike make one box.
static void draw_band(const atlas *job, map_layer layer, size_t map, int floor, const plot *chart,
                      int band) {
    char style[16];
    snprintf(style, sizeof style, "%s%d", layer == MAP_CROWDED ? "heat" : "level", band);
    am_boxes_begin(job->page, style);
    const service_cell *all = job->patches[map].cells.items;
    size_t count = job->patches[map].cells.count;
    for (size_t first = 0, end = 0; first<count; first = end> first ? end : first + 1) {
        for (end = first; end < count && all[end].surface == floor &&
                          all[end].row == all[first].row &&
                          all[end].column == all[first].column + (int64_t)(end - first) &&
                          shade_of(job, layer, map, &all[end]).band == band;) {
            end++;
        }
        if (end > first) {
            vec low = {(double)all[first].column, (double)all[first].row};
            vec high = vec_add(low, (vec){(double)(end - first), 1});
            am_boxes_add(job->page, on_plan(chart, vec_scale(low, job->patch_side)),
                         on_plan(chart, vec_scale(high, job->patch_side)));
        }
    }
    am_boxes_end(job->page);
}

static bool draw_panel(atlas *job, map_layer layer, size_t map, int floor, vec top_left) {
    plot chart = am_plan_plot(job->shown, top_left, job->scale);
    for (int band = 0; band < SERVICE_LEVELS; band++) {
        draw_band(job, layer, map, floor, &chart, band);
    }
    return am_plan_building(job->page, &job->memory, job->maps[map].scene, &chart, floor);
}

static void draw_ruler(const atlas *job, double y) {
    double metres = am_round_number((job->shown.high.x - job->shown.low.x) / 12);
    vec end = {PANEL_GAP + metres * job->scale, y};
    char label[32];
    snprintf(label, sizeof label, "%g m", metres);
    am_figure_line(job->page, (vec[]){{PANEL_GAP, y}, end}, 2, "thick");
    am_figure_text(job->page, vec_add(end, (vec){6, 0}), "start", label);
}

static bool draw_floor(atlas *job, map_layer layer, const char *name) {
    lay_out(job, name);
    double label_room = job->maps[0].label ? LABEL_ROOM : 0;
    vec pitch = {(FIGURE_WIDTH + PANEL_GAP) / (double)job->columns,
                 (job->shown.high.y - job->shown.low.y) * job->scale + label_room};
    double height = pitch.y * (double)rows_of_panels(job, job->columns);
    am_figure_begin(job->page, height + RULER_ROOM,
                    layer == MAP_CROWDED ? "A plan that shows where people were crowded"
                                         : "A plan that shows the level of service");
    bool drawn = true;
    for (size_t map = 0; drawn && map < job->count; map++) {
        size_t row = map / job->columns;
        vec corner = {pitch.x * (double)(map % job->columns), pitch.y * (double)row};
        if (job->maps[map].label) {
            am_figure_label(job->page, vec_add(corner, (vec){PANEL_GAP, LABEL_ROOM / 2}),
                            "start title", job->maps[map].label, pitch.x - 2 * PANEL_GAP);
        }
        int floor = floor_named(job->maps[map].scene, name);
        drawn =
            floor < 0 || draw_panel(job, layer, map, floor, vec_add(corner, (vec){0, label_room}));
    }
    draw_ruler(job, height + RULER_ROOM / 3);
    am_figure_end(job->page);
    return drawn;
}

static void write_service_key(FILE *page, const char *title, service_scale scale) {
    fprintf(page, "<p class=\"key\">%s, in agents per m²: ", title);
    for (int level = 0; level < SERVICE_LEVELS; level++) {
        bool is_last = level == SERVICE_LEVELS - 1;
        fprintf(page, "<span><i class=\"level%d\"></i><b>%c</b> %s %.2f</span> ", level,
                'A' + level, is_last ? "over" : "to", am_service_limit(scale, level - is_last));
    }
    fputs("</p>\n", page);
}

static void write_key(const atlas *job, map_layer layer) {
    if (layer == MAP_QUEUES) {
        write_service_key(job->page, "Queues", SCALE_QUEUE);
    } else if (layer == MAP_MOVING) {
        write_service_key(job->page, "Walkways", SCALE_WALKWAY);
        if (job->maps[0].scene->stairs.count > 0) {
            write_service_key(job->page, "Stairs", SCALE_STAIR);
        }
    } else {
        fputs("<p class=\"key\">Agent-seconds per m²: ", job->page);
        for (int band = 0; band < SERVICE_LEVELS; band++) {
            bool is_last = band == SERVICE_LEVELS - 1;
            fprintf(job->page, "<span><i class=\"heat%d\"></i>%s %g</span> ", band,
                    is_last ? "over" : "to", job->heat_step * (band + !is_last));
        }
        fputs("</p>\n", job->page);
    }
}

static void offer(const atlas *job, map_layer layer) {
    static const char *const NAMES[] = {[MAP_MOVING] = "service-moving",
                                        [MAP_QUEUES] = "service-queues",
                                        [MAP_CROWDED] = "crowded"};
    char header[64];
    snprintf(header, sizeof header, "%sfloor,%s", job->maps[0].label ? "variant," : "",
             layer == MAP_CROWDED ? "x,y,agent_seconds_per_m2" : "level,x,y,density");
    am_data_begin(job->page, NAMES[layer], header);
    for (size_t map = 0; map < job->count; map++) {
        for (size_t i = 0; i < job->patches[map].cells.count; i++) {
            const service_cell *patch = &job->patches[map].cells.items[i];
            shade shown = shade_of(job, layer, map, patch);
            if (shown.band == BLANK) {
                continue;
            }
            if (job->maps[map].label) {
                am_data_text(job->page, job->maps[map].label);
            }
            am_data_text(job->page, am_floor_name(job->maps[map].scene, patch->surface));
            if (layer != MAP_CROWDED) {
                am_data_text(job->page, (char[]){(char)('A' + shown.band), '\0'});
            }
            DATA_ROW(job->page, ((double)patch->column + 0.5) * job->patch_side,
                     ((double)patch->row + 0.5) * job->patch_side, shown.value);
        }
    }
    am_data_end(job->page);
}

static bool shows_anything(const atlas *job, map_layer layer, const char *name) {
    for (size_t map = 0; map < job->count; map++) {
        int floor = floor_named(job->maps[map].scene, name);
        for (size_t i = 0; i < job->patches[map].cells.count; i++) {
            const service_cell *patch = &job->patches[map].cells.items[i];
            if (patch->surface == floor && shade_of(job, layer, map, patch).band != BLANK) {
                return true;
            }
        }
    }
    return false;
}

static bool is_in_earlier_map(const atlas *job, size_t map, const char *name) {
    bool is_there = false;
    for (size_t i = 0; i < map; i++) {
        is_there |= floor_named(job->maps[i].scene, name) >= 0;
    }
    return is_there;
}

static bool draw_layer(atlas *job, map_layer layer, const char *heading) {
    bool has_begun = false;
    for (size_t map = 0; map < job->count; map++) {
        const scenario *scene = job->maps[map].scene;
        for (size_t i = 0; i < scene->floors.count; i++) {
            const char *name = scene->floors.items[i].name;
            if (is_in_earlier_map(job, map, name) || !shows_anything(job, layer, name)) {
                continue;
            }
            fprintf(job->page, "<h3>%s", heading);
            am_page_wrap(job->page, scene->floors.count > 1 ? ": " : "",
                         scene->floors.count > 1 ? name : "", "</h3>\n");
            write_key(job, layer);
            if (!draw_floor(job, layer, name)) {
                return false;
            }
            has_begun = true;
        }
    }
    if (has_begun) {
        offer(job, layer);
    } else {
        fprintf(job->page, "<p>%s: there is nothing to show.</p>\n", heading);
    }
    return true;
}

bool am_draw_service_maps(FILE *page, const service_map *maps, size_t count) {
    atlas job = {
        .page = page, .memory = am_heap_create((amble_allocator){0}), .maps = maps, .count = count};
    char crowded[64];
    snprintf(crowded, sizeof crowded, "Time above %g per m²", maps[0].scene->crowded);
    fprintf(page,
            "<h2>Level of service</h2>\n<p>In Fruin's bands, from A for free movement to F for a "
            "crush. Each point has the mean density that the people who were there had about "
            "them%s, on the nearest %g m² of floor. Those who stand, shuffle or ride an "
            "escalator are rated as a queue.</p>\n",
            maps[0].runs > 1 ? ", over all seeds" : "", SERVICE_AREA);
    bool drawn = prepare(&job) && draw_layer(&job, MAP_MOVING, "Walkways and stairs") &&
                 draw_layer(&job, MAP_QUEUES, "Queues") && draw_layer(&job, MAP_CROWDED, crowded);
    am_heap_destroy(&job.memory);
    return drawn;
}
