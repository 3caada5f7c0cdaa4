// Voxels, regions, outlines, polygons and then heights. Nothing is eroded by an agent's radius, as
// one map serves bodies of every size.

#include "level/recast.h"

#include <Recast.h>
#include <RecastAlloc.h>

#include <cmath>
#include <cstring>

namespace {

constexpr int least_region = 5 * 5;   // cells, of an island
constexpr float outline_error = 1.5F; // cells: enough to straighten a slanting wall
constexpr float wall_margin = 0.015F; // metres
constexpr int polygon_corners = 6;
constexpr float sample_spacing = 3;   // cells, between the points whose heights are looked at
constexpr float height_error = 0.05F; // metres, at those points

// A wall is made stouter, by drawing it shifted four ways. Ground that all but touched it would
// leave no room for a fringe, on this side or the other.
bool rasterize(rcContext &context, const recast_job &job, size_t face, rcHeightfield &solid) {
    bool is_ground = job.is_ground[face];
    float shift = is_ground ? 0 : rcMin(wall_margin, job.cell / 2);
    bool done = true;
    for (int way = 0; done && way < (is_ground ? 1 : 4); way++) {
        float corners[3][3];
        std::memcpy(corners, job.corners + 9 * face, sizeof corners);
        for (float *corner : corners) {
            corner[0] += way % 2 == 0 ? shift : -shift;
            corner[2] += way / 2 == 0 ? shift : -shift;
        }
        done = rcRasterizeTriangle(&context, corners[0], corners[1], corners[2],
                                   is_ground ? RC_WALKABLE_AREA : RC_NULL_AREA, solid, job.climb);
    }
    return done;
}

// Whether a body on this span could lean into a column, and find nothing there to step on.
bool is_drop(const recast_job &job, const rcSpan &from, const rcSpan *column) {
    int floor = static_cast<int>(from.smax);
    int beneath = -MOST_LAYERS;
    for (; column && static_cast<int>(column->smin) < floor + job.headroom; column = column->next) {
        beneath = static_cast<int>(column->smax);
    }
    return beneath < floor - job.climb;
}

// Recast looks for drops only along the axes, which leaves the corners of cells hanging over some.
void filter_diagonal_ledges(const recast_job &job, rcHeightfield &solid) {
    for (int z = 1; z < solid.height - 1; z++) {
        for (int x = 1; x < solid.width - 1; x++) {
            for (rcSpan *span = solid.spans[x + z * solid.width]; span; span = span->next) {
                for (int way = 0; span->area != RC_NULL_AREA && way < 4; way++) {
                    int other = x + (way % 2 * 2 - 1) + (z + (way / 2 * 2 - 1)) * solid.width;
                    span->area =
                        is_drop(job, *span, solid.spans[other]) ? RC_NULL_AREA : span->area;
                }
            }
        }
    }
}

// The filter of ledges takes a cell off the top of every drop. So ground that Recast does not join
// never shares an edge, and the core can join all that does.
bool find_ground(rcContext &context, const recast_job &job, rcCompactHeightfield &ground) {
    constexpr int side = TILE_CELLS + 2 * TILE_BORDER;
    const float low[] = {static_cast<float>(job.column * TILE_CELLS - TILE_BORDER) * job.cell, 0,
                         static_cast<float>(job.row * TILE_CELLS - TILE_BORDER) * job.cell};
    const float high[] = {low[0] + side * job.cell, (MOST_LAYERS + 2) * job.layer,
                          low[2] + side * job.cell};
    rcHeightfield solid;
    bool done = rcCreateHeightfield(&context, solid, side, side, low, high, job.cell, job.layer);
    for (size_t i = 0; done && i < job.count; i++) {
        done = rasterize(context, job, i, solid);
    }
    if (!done) {
        return false;
    }
    rcFilterLowHangingWalkableObstacles(&context, job.climb, solid);
    rcFilterLedgeSpans(&context, job.headroom, job.climb, solid);
    filter_diagonal_ledges(job, solid);
    rcFilterWalkableLowHeightSpans(&context, job.headroom, solid);
    return rcBuildCompactHeightfield(&context, job.headroom, job.climb, solid, ground);
}

// Twice the area of a triangle of an outline's corners. It is positive at a corner that juts out.
int turn_of(const int *a, const int *b, const int *c) {
    return (b[2] - a[2]) * (c[0] - a[0]) - (b[0] - a[0]) * (c[2] - a[2]);
}

const int *corner_of(const rcContour &outline, int index) {
    return outline.verts + ptrdiff_t{4} * ((index + outline.nverts) % outline.nverts);
}

// Cells that the outline draws back if it loses this corner; infinite if it cannot.
float loss_without(const rcContour &outline, int index) {
    const int *a = corner_of(outline, index - 1);
    const int *b = corner_of(outline, index);
    const int *c = corner_of(outline, index + 1);
    bool is_between_walls = ((a[3] | b[3]) & RC_CONTOUR_REG_MASK) == 0;
    if (!is_between_walls || turn_of(a, b, c) < 0) {
        return INFINITY;
    }
    for (int i = 2; turn_of(a, b, c) > 0 && i < outline.nverts - 1; i++) {
        const int *other = corner_of(outline, index + i);
        if (turn_of(a, b, other) >= 0 && turn_of(b, c, other) >= 0 && turn_of(c, a, other) >= 0) {
            return INFINITY;
        }
    }
    return static_cast<float>(turn_of(a, b, c)) /
           std::sqrt(static_cast<float>(rcSqr(c[0] - a[0]) + rcSqr(c[2] - a[2])));
}

// Cuts off the corners of a stepped outline. Unlike Recast's own way, that only ever takes ground
// away, so the outline enters no wall.
bool straighten(rcContour &outline) {
    auto count = static_cast<size_t>(outline.nverts);
    rcScopedDelete<float> block(
        static_cast<float *>(rcAlloc(count * sizeof(float), RC_ALLOC_TEMP)));
    float *lost = block; // cells, by the edge from each corner
    if (!lost) {
        return false;
    }
    std::memset(lost, 0, count * sizeof *lost);
    for (int i = 0, kept = 0; outline.nverts > 3 && kept < outline.nverts;) {
        i %= outline.nverts;
        int before = (i + outline.nverts - 1) % outline.nverts;
        float loss = loss_without(outline, i) + rcMax(lost[before], lost[i]);
        if (!(loss <= outline_error)) {
            i++;
            kept++;
            continue;
        }
        lost[before] = loss;
        auto after = static_cast<size_t>(--outline.nverts - i);
        int *corner = outline.verts + ptrdiff_t{4} * i;
        std::memmove(lost + i, lost + i + 1, after * sizeof *lost);
        std::memmove(corner, corner + 4, 4 * after * sizeof *corner);
        i++;
        kept = 0;
    }
    return true;
}

// Recast would take out the corners where regions meet at the tile's border. By a wall that may
// leave a long crack in open ground, and the core joins tiles whose corners differ anyway.
void keep_border_corners(rcContour &outline) {
    for (int i = 0; i < outline.nverts; i++) {
        outline.verts[4 * i + 3] &= ~RC_BORDER_VERTEX;
    }
}

// Monotone regions have no holes. Round a hole, Recast may make polygons that overlap.
bool find_polygons(rcContext &context, rcCompactHeightfield &ground, rcPolyMesh &polygons) {
    rcContourSet outlines;
    bool done = rcBuildRegionsMonotone(&context, ground, TILE_BORDER, least_region, 0) &&
                rcBuildContours(&context, ground, 0, 0, outlines);
    for (int i = 0; done && i < outlines.nconts; i++) {
        keep_border_corners(outlines.conts[i]);
        done = straighten(outlines.conts[i]);
    }
    return done &&
           (outlines.nconts == 0 || rcBuildPolyMesh(&context, outlines, polygon_corners, polygons));
}

// That of the nearest point on the polygon's outline.
float outline_height(const recast_patch &patch, const float *point) {
    float height = 0;
    float nearest = INFINITY;
    for (size_t i = 0; i < patch.corner_count; i++) {
        const float *from = patch.vertices + 3 * i;
        const float *to = patch.vertices + 3 * ((i + 1) % patch.corner_count);
        const float span[] = {to[0] - from[0], 0, to[2] - from[2]};
        const float offset[] = {point[0] - from[0], 0, point[2] - from[2]};
        float share = rcClamp(rcVdot(span, offset) / rcVdot(span, span), 0.0F, 1.0F);
        float distance = rcSqr(offset[0] - share * span[0]) + rcSqr(offset[2] - share * span[2]);
        if (distance < nearest) {
            nearest = distance;
            height = from[1] + share * (to[1] - from[1]);
        }
    }
    return height;
}

// Of a region's ground within two cells of a point, the height that is nearest to the wanted one.
// It is infinite if there is none.
float ground_height(const rcCompactHeightfield &ground, int region, const float *point,
                    float wanted) {
    constexpr int reach = 2;
    int column = static_cast<int>((point[0] - ground.bmin[0]) / ground.cs);
    int row = static_cast<int>((point[2] - ground.bmin[2]) / ground.cs);
    float found = INFINITY;
    for (int z = rcMax(row - reach, 0); z <= rcMin(row + reach, ground.height - 1); z++) {
        for (int x = rcMax(column - reach, 0); x <= rcMin(column + reach, ground.width - 1); x++) {
            rcCompactCell cell = ground.cells[x + z * ground.width];
            for (int i = 0; i < cell.count; i++) {
                rcCompactSpan span = ground.spans[cell.index + i];
                float height = static_cast<float>(span.y + 1) * ground.ch;
                bool is_own = region == RC_MULTIPLE_REGS || span.reg == region;
                found = is_own && rcAbs(height - wanted) < rcAbs(found - wanted) ? height : found;
            }
        }
    }
    return found;
}

// By a polygon's edge, Recast may take a height from the storey above or below, or find none.
void mend_heights(const rcCompactHeightfield &ground, const recast_tile &tile) {
    float storey = static_cast<float>(ground.walkableHeight) * ground.ch;
    for (size_t i = 0; i < am_recast_patch_count(&tile); i++) {
        recast_patch patch = am_recast_patch(&tile, i);
        for (size_t k = patch.corner_count; k < patch.vertex_count; k++) {
            float *vertex = tile.detail->verts + 3 * (tile.detail->meshes[4 * i] + k);
            float wanted = outline_height(patch, vertex);
            float own = ground_height(ground, tile.polygons->regs[i], vertex, wanted);
            own = own < INFINITY ? own : wanted;
            vertex[1] = rcAbs(vertex[1] - own) < storey ? vertex[1] : own;
        }
    }
}

} // namespace

bool am_recast_bake(const recast_job *job, recast_tile *tile) {
    rcContext context(false);
    rcCompactHeightfield ground;
    *tile = {rcAllocPolyMesh(), rcAllocPolyMeshDetail()};
    if (!tile->polygons || !tile->detail || !find_ground(context, *job, ground)) {
        return false;
    }
    bool done = ground.spanCount == 0 ||
                (find_polygons(context, ground, *tile->polygons) &&
                 rcBuildPolyMeshDetail(&context, *tile->polygons, ground,
                                       sample_spacing * job->cell, height_error, *tile->detail));
    if (done) {
        mend_heights(ground, *tile);
    }
    return done;
}

void am_recast_destroy(recast_tile *tile) {
    rcFreePolyMesh(tile->polygons);
    rcFreePolyMeshDetail(tile->detail);
}

size_t am_recast_patch_count(const recast_tile *tile) {
    return tile->detail->nmeshes;
}

recast_patch am_recast_patch(const recast_tile *tile, size_t index) {
    const unsigned *parts = tile->detail->meshes + 4 * index;
    const unsigned short *corners = tile->polygons->polys + 2 * index * polygon_corners;
    size_t count = 0;
    while (count < polygon_corners && corners[count] != RC_MESH_NULL_IDX) {
        count++;
    }
    return {tile->detail->verts + size_t{3} * parts[0], tile->detail->tris + size_t{4} * parts[2],
            count, parts[1], parts[3]};
}
