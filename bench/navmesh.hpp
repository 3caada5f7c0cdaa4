// Recast navmeshes of a flat floor. Callers give points as (x, y). Recast's y points up, so here
// they become (x, 0, y).

#ifndef AMBLE_BENCH_NAVMESH_HPP
#define AMBLE_BENCH_NAVMESH_HPP

#include <DetourNavMesh.h>
#include <DetourNavMeshQuery.h>

#include <array>

constexpr float body_height = 2; // metres

using lifted_point = std::array<float, 3>;

inline lifted_point lifted(const double *point) {
    return {static_cast<float>(point[0]), 0, static_cast<float>(point[1])};
}

struct navmesh_recipe {
    const double *corners; // of triangles that cover where a centre may be
    int triangles;
    float radius;       // metres, of a body
    float cell;         // metres
    int tile_cells;     // along a tile's side; zero for one tile over everything
    float longest_edge; // metres, along a wall; zero for no limit
};

bool build_navmesh(const navmesh_recipe &recipe, dtNavMesh &mesh);

// Zero if no polygon is near. Otherwise the point is moved on to the nearest one.
dtPolyRef find_polygon(const dtNavMeshQuery &query, lifted_point &point);

#endif
