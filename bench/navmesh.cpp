// Recast's usual pipeline, with watershed regions, one tile at a time.

#include "navmesh.hpp"

#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <memory>
#include <vector>

namespace {

constexpr float cell_height = 1; // metres; the floor is flat
constexpr int tile_border = 3;   // cells that a tile sees of its neighbours

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

struct tile {
    int column, row;
    int columns, rows, border; // in cells; the first two take in the border
    lifted_point low, high;
};

bool build_polygons(const navmesh_recipe &recipe, const std::vector<float> &vertices,
                    const tile &area, rcPolyMesh &polygons) {
    constexpr int headroom = 2;            // cells
    constexpr int least_region = 8 * 8;    // cells
    constexpr int merged_region = 20 * 20; // cells
    constexpr float outline_error = 1.3F;  // cells

    rcContext context(false);
    owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);
    std::vector<unsigned char> kinds(recipe.triangles, RC_WALKABLE_AREA);

    if (!rcCreateHeightfield(&context, *field, area.columns, area.rows, area.low.data(),
                             area.high.data(), recipe.cell, cell_height) ||
        !rcRasterizeTriangles(&context, vertices.data(), kinds.data(), recipe.triangles, *field)) {
        return false;
    }
    if (rcGetHeightFieldSpanCount(&context, *field) == 0) {
        return true;
    }
    return rcBuildCompactHeightfield(&context, headroom, 1, *field, *compact) &&
           rcBuildDistanceField(&context, *compact) &&
           rcBuildRegions(&context, *compact, area.border, least_region, merged_region) &&
           rcBuildContours(&context, *compact, outline_error,
                           static_cast<int>(recipe.longest_edge / recipe.cell), *outlines) &&
           rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, polygons);
}

bool add_tile(const rcPolyMesh &polygons, const tile &area, float radius, dtNavMesh &mesh) {
    std::vector<unsigned short> walkable(polygons.npolys, 1);

    dtNavMeshCreateParams made{};
    made.verts = polygons.verts;
    made.vertCount = polygons.nverts;
    made.polys = polygons.polys;
    made.polyAreas = polygons.areas;
    made.polyFlags = walkable.data();
    made.polyCount = polygons.npolys;
    made.nvp = polygons.nvp;
    made.walkableHeight = body_height;
    made.walkableRadius = radius;
    made.walkableClimb = cell_height;
    made.cs = polygons.cs;
    made.ch = polygons.ch;
    made.tileX = area.column;
    made.tileY = area.row;
    std::copy_n(polygons.bmin, 3, made.bmin);
    std::copy_n(polygons.bmax, 3, made.bmax);

    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&made, &data, &size) &&
           dtStatusSucceed(area.border == 0
                               ? mesh.init(data, size, DT_TILE_FREE_DATA)
                               : mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr));
}

// Readies the navmesh for the tiles that it returns; none if it cannot take so many.
std::vector<tile> cut_into_tiles(const navmesh_recipe &recipe, const tile &whole, dtNavMesh &mesh) {
    constexpr int most_polygons = 1024; // in a tile
    int columns = (whole.columns + recipe.tile_cells - 1) / recipe.tile_cells;
    int rows = (whole.rows + recipe.tile_cells - 1) / recipe.tile_cells;
    float side = static_cast<float>(recipe.tile_cells) * recipe.cell;
    dtNavMeshParams grid{
        {whole.low[0], whole.low[1], whole.low[2]}, side, side, columns * rows, most_polygons};
    if (dtStatusFailed(mesh.init(&grid))) {
        return {};
    }

    std::vector<tile> tiles;
    int cells = recipe.tile_cells + 2 * tile_border;
    float margin = tile_border * recipe.cell;
    for (int row = 0; row < rows; row++) {
        for (int column = 0; column < columns; column++) {
            float x = whole.low[0] + static_cast<float>(column) * side;
            float y = whole.low[2] + static_cast<float>(row) * side;
            lifted_point low = {x - margin, whole.low[1], y - margin};
            lifted_point high = {x + side + margin, whole.high[1], y + side + margin};
            tiles.push_back({column, row, cells, cells, tile_border, low, high});
        }
    }
    return tiles;
}

} // namespace

bool build_navmesh(const navmesh_recipe &recipe, dtNavMesh &mesh) {
    std::vector<float> vertices;
    for (ptrdiff_t i = 0; i < ptrdiff_t{3} * recipe.triangles; i++) {
        lifted_point vertex = lifted(&recipe.corners[2 * i]);
        vertices.insert(vertices.end(), vertex.begin(), vertex.end());
    }

    tile whole{};
    rcCalcBounds(vertices.data(), 3 * recipe.triangles, whole.low.data(), whole.high.data());
    whole.high[1] += body_height;
    rcCalcGridSize(whole.low.data(), whole.high.data(), recipe.cell, &whole.columns, &whole.rows);

    bool any = false;
    for (const tile &area :
         recipe.tile_cells > 0 ? cut_into_tiles(recipe, whole, mesh) : std::vector{whole}) {
        owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
        if (!build_polygons(recipe, vertices, area, *polygons) ||
            (polygons->npolys > 0 && !add_tile(*polygons, area, recipe.radius, mesh))) {
            return false;
        }
        any |= polygons->npolys > 0;
    }
    return any;
}

dtPolyRef find_polygon(const dtNavMeshQuery &query, lifted_point &point) {
    const float reach[] = {0.5F, body_height, 0.5F};
    const lifted_point wanted = point;
    dtQueryFilter everywhere;
    dtPolyRef polygon = 0;
    query.findNearestPoly(wanted.data(), reach, &everywhere, &polygon, point.data());
    return polygon;
}
