// Lays a grid of tiles over a level, and gathers what Recast makes of each.

#include "level/bake.h"

#include "level/ceilings.h"
#include "level/fringe.h"
#include "level/patches.h"

static const double THINNEST_LAYER = 0.02; // metres; Recast has 8 bits for the headroom
static const double TALLEST = 800;         // metres, at which a layer is 0.1 m

// Each of these comes to about a minute of baking.
static const double MOST_CELLS = 36e6;    // in plan
static const double MOST_COVERED = 200e6; // summed over the faces

typedef struct baker {
    heap *memory;
    const mesh3d *faces;
    const level_settings *settings;
    bake_observer observer;
    mesh3d *ground;

    vec origin;  // the corner of the first tile
    double base; // the height of the lowest layer's underside
    int columns, rows;
    recast_job job;

    bool *is_ground;      // per face
    ARRAY(size_t) in_row; // the faces that the row of tiles in hand can see
    ARRAY(float) corners;
    ARRAY(bool) tile_ground;
} baker;

// `upward` is the part of the normal that lies along the axis that is up.
static bool is_gentle(const level_settings *settings, normal3d facing, double upward) {
    const double hair = 1e-6; // so that a slope of just the limit counts
    return fabs(upward) > (am_direction(settings->slope / 360).x - hair) * normal_length(facing);
}

bool am_seems_tipped(const mesh3d *faces, const level_settings *settings) {
    double as_given = 0;
    double otherwise = 0;
    for (size_t i = 0; i < faces->count; i++) {
        normal3d facing = triangle_normal(&faces->items[i]);
        as_given += is_gentle(settings, facing, facing.z) ? fabs(facing.z) : 0;
        otherwise += is_gentle(settings, facing, facing.y) ? fabs(facing.y) : 0;
    }
    box3d box = box_round(faces->items, faces->count);
    return otherwise > as_given && box.high.z - box.low.z > box.high.y - box.low.y;
}

static double cells_covered(const mesh3d *faces, double cell) {
    double covered = 0;
    for (size_t i = 0; i < faces->count; i++) {
        box3d box = box_round(&faces->items[i], 1);
        covered += fabs(triangle_normal(&faces->items[i]).z) / (2 * cell * cell) +
                   (box.high.x - box.low.x + box.high.y - box.low.y) / cell;
    }
    return covered;
}

static bool check_size(const mesh3d *faces, box3d box, double cell, source where,
                       problem *trouble) {
    vec sides = {box.high.x - box.low.x, box.high.y - box.low.y};
    if (box.high.z - box.low.z > TALLEST) {
        return REFUSE(trouble, where,
                      "the level is too large to bake: it is %.0f m tall, and the limit is %g m; "
                      "export it in metres, without its sky",
                      box.high.z - box.low.z, TALLEST);
    }
    double excess = most(sides.x * sides.y / (cell * cell) / MOST_CELLS,
                         cells_covered(faces, cell) / MOST_COVERED);
    return excess <= 1 ||
           REFUSE(trouble, where,
                  "the level is too large to bake: its %.0f by %.0f m take %.1f times the limit "
                  "with a `cell` of %g m; export it in metres, or raise `cell` to about %.2f",
                  sides.x, sides.y, excess, cell, 0.005 + cell * sqrt(excess));
}

// Walls tend to stand on round numbers, so the middles of cells are put there, and not their edges.
// The lowest ground is at the very top of a layer, and so keeps its height.
static void lay_grid(baker *work, box3d box) {
    const level_settings *settings = work->settings;
    double cell = settings->cell;
    double layer = most(THINNEST_LAYER, (box.high.z - box.low.z) / MOST_LAYERS);
    work->origin = (vec){((double)round_down(box.low.x / cell) - 1.5) * cell,
                         ((double)round_down(box.low.y / cell) - 1.5) * cell};
    work->base = box.low.z - 0.99 * layer;
    work->columns = 1 + (int)((box.high.x - work->origin.x) / (TILE_CELLS * cell));
    work->rows = 1 + (int)((box.high.y - work->origin.y) / (TILE_CELLS * cell));
    work->job = (recast_job){.cell = (float)cell,
                             .layer = (float)layer,
                             .climb = (int)round_nearest(settings->climb / layer),
                             .headroom = (int)round_nearest(settings->headroom / layer)};
}

static bool mark_ground(baker *work) {
    work->is_ground = HEAP_NEW(work->memory, bool, work->faces->count);
    for (size_t i = 0; work->is_ground && i < work->faces->count; i++) {
        normal3d facing = triangle_normal(&work->faces->items[i]);
        work->is_ground[i] = is_gentle(work->settings, facing, facing.z);
    }
    return work->is_ground && am_rule_out_ceilings(work->faces, work->is_ground);
}

// Whether the tiles of a column or a row can see something that reaches so far along that axis.
static bool is_seen(const baker *work, int index, double low, double high) {
    double cell = work->settings->cell;
    return high >= (index * TILE_CELLS - TILE_BORDER) * cell &&
           low <= ((index + 1) * TILE_CELLS + TILE_BORDER) * cell;
}

static bool list_row(baker *work) {
    work->in_row.count = 0;
    for (size_t i = 0; i < work->faces->count; i++) {
        box3d box = box_round(&work->faces->items[i], 1);
        if (is_seen(work, work->job.row, box.low.y - work->origin.y, box.high.y - work->origin.y) &&
            !ARRAY_PUSH(work->memory, work->in_row, i)) {
            return false;
        }
    }
    return ARRAY_RESERVE(work->memory, work->corners, 9 * work->in_row.count) &&
           ARRAY_RESERVE(work->memory, work->tile_ground, work->in_row.count);
}

static void list_tile(baker *work) {
    recast_job *job = &work->job;
    job->corners = work->corners.items;
    job->is_ground = work->tile_ground.items;
    job->count = 0;
    for (size_t i = 0; i < work->in_row.count; i++) {
        const triangle3d *face = &work->faces->items[work->in_row.items[i]];
        box3d box = box_round(face, 1);
        if (normal_length(triangle_normal(face)) == 0 ||
            !is_seen(work, job->column, box.low.x - work->origin.x, box.high.x - work->origin.x)) {
            continue;
        }
        for (size_t k = 0; k < 3; k++) {
            float *corner = work->corners.items + 9 * job->count + 3 * k;
            corner[0] = (float)(face->corners[k].x - work->origin.x);
            corner[1] = (float)(face->corners[k].z - work->base);
            corner[2] = (float)(face->corners[k].y - work->origin.y);
        }
        work->tile_ground.items[job->count++] = work->is_ground[work->in_row.items[i]];
    }
}

// Recast lifts its triangles by a layer.
static bool take_triangles(baker *work, const recast_tile *tile) {
    size_t first = work->ground->count;
    for (size_t i = 0; i < am_recast_patch_count(tile); i++) {
        if (!am_patch_triangles(work->memory, am_recast_patch(tile, i), work->ground)) {
            return false;
        }
    }
    for (size_t i = 3 * first; i < 3 * work->ground->count; i++) {
        point3d *at = &work->ground->items[i / 3].corners[i % 3];
        *at = baked_point(vec_add(work->origin, (vec){at->x, at->y}),
                          work->base + at->z - work->job.layer);
    }
    return true;
}

static bool bake_tile(baker *work, source where, problem *trouble) {
    list_tile(work);
    if (work->job.count == 0) {
        return true;
    }
    recast_tile tile;
    vec middle = vec_along(work->origin, (vec){work->job.column + 0.5, work->job.row + 0.5},
                           TILE_CELLS * work->settings->cell);
    bool baked = (am_recast_bake(&work->job, &tile) ||
                  REFUSE(trouble, where,
                         "Recast cannot bake the level near (%.1f, %.1f); simplify it there, or "
                         "try another `cell`",
                         middle.x, middle.y)) &&
                 (take_triangles(work, &tile) || NO_MEMORY(trouble));
    if (baked && work->observer.see) {
        work->observer.see(work->observer.context, &work->job, &tile, work->origin, work->base);
    }
    am_recast_destroy(&tile);
    return baked;
}

bool am_bake(heap *memory, const mesh3d *faces, const level_settings *settings,
             bake_observer observer, source where, mesh3d *ground, problem *trouble) {
    box3d box = box_round(faces->items, faces->count);
    if (!check_size(faces, box, settings->cell, where, trouble)) {
        return false;
    }
    *ground = (mesh3d){0};
    baker work = {memory, faces, settings, observer, .ground = ground};
    lay_grid(&work, box);

    bool baked = mark_ground(&work) || NO_MEMORY(trouble);
    for (; baked && work.job.row < work.rows; work.job.row++) {
        baked = list_row(&work) || NO_MEMORY(trouble);
        for (work.job.column = 0; baked && work.job.column < work.columns; work.job.column++) {
            baked = bake_tile(&work, where, trouble);
        }
    }
    if (baked && ground->count > 0) {
        baked =
            am_add_fringe(memory, faces, work.is_ground, settings, ground) || NO_MEMORY(trouble);
    }
    am_heap_release(memory, work.in_row.items);
    am_heap_release(memory, work.corners.items);
    am_heap_release(memory, work.tile_ground.items);
    am_heap_release(memory, work.is_ground);
    return baked &&
           (ground->count > 0 ||
            REFUSE(trouble, where,
                   "the level has no walkable ground: nothing that is a few cells of %g m wide "
                   "slopes by %g° or less and has %g m of headroom; check its units and `up`",
                   settings->cell, settings->slope, settings->headroom));
}
