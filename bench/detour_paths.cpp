// Detour's path queries behind a C interface, for routing.py.

#include "navmesh.hpp"

#include <DetourCommon.h>

#include <chrono>
#include <cmath>
#include <memory>
#include <vector>

namespace {

constexpr int most_nodes = 65535; // Detour's limit; so many that no search is cut short
constexpr int most_polygons = 8192;

struct paths {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    std::vector<dtPolyRef> polygons = std::vector<dtPolyRef>(most_polygons);
    std::vector<lifted_point> points = std::vector<lifted_point>(most_polygons);
};

// The length, or NaN if there is no whole path. Finding the polygons at the ends is not timed.
double find_path(paths &self, lifted_point from, lifted_point to, double &seconds) {
    dtPolyRef first = find_polygon(self.query, from);
    dtPolyRef last = find_polygon(self.query, to);
    dtQueryFilter everywhere;
    int polygons = 0;
    int points = 0;

    auto began = std::chrono::steady_clock::now();
    dtStatus status = self.query.findPath(first, last, from.data(), to.data(), &everywhere,
                                          self.polygons.data(), &polygons, most_polygons);
    status |= self.query.findStraightPath(from.data(), to.data(), self.polygons.data(), polygons,
                                          self.points[0].data(), nullptr, nullptr, &points,
                                          most_polygons);
    seconds += std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();

    double length = 0;
    for (int i = 1; i < points; i++) {
        length += dtVdist2D(self.points[i - 1].data(), self.points[i].data());
    }
    return status == DT_SUCCESS ? length : NAN;
}

} // namespace

extern "C" {

// The triangles cover where a centre may be. Null on failure.
paths *paths_create(const double *corners, int triangles, double radius, double cell,
                    int tile_cells) {
    auto made = std::make_unique<paths>();
    navmesh_recipe recipe{
        corners, triangles, static_cast<float>(radius), static_cast<float>(cell), tile_cells, 0};
    bool built = build_navmesh(recipe, made->mesh) &&
                 dtStatusSucceed(made->query.init(&made->mesh, most_nodes));
    return built ? made.release() : nullptr;
}

void paths_destroy(paths *self) {
    delete self;
}

// Each trip is two points. Writes their lengths, and returns the seconds taken.
double paths_find(paths *self, const double *trips, int count, double *lengths) {
    double seconds = 0;
    for (ptrdiff_t i = 0; i < count; i++) {
        lengths[i] = find_path(*self, lifted(&trips[4 * i]), lifted(&trips[4 * i + 2]), seconds);
    }
    return seconds;
}

} // extern "C"
