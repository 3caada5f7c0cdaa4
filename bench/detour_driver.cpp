// A Recast navmesh of a flat floor, and a DetourCrowd on it, behind a C interface for detour.py.
// Callers give points as (x, y). Recast's y points up, so here they become (x, 0, y).

#include <DetourCrowd.h>
#include <DetourNavMeshBuilder.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <memory>
#include <vector>

namespace {

constexpr float height = 2;      // metres, of every body
constexpr float cell_height = 1; // metres; the floor is flat
constexpr float sight = 1.5F; // metres. Farther, a dense crowd overflows Detour's neighbour list.
constexpr float acceleration = 8; // metres per second squared

struct crowd {
    dtNavMesh mesh;
    dtCrowd agents;
};

template <typename T> using owned = std::unique_ptr<T, void (*)(T *)>;

std::array<float, 3> lifted(const double *point) {
    return {static_cast<float>(point[0]), 0, static_cast<float>(point[1])};
}

bool rasterise(rcContext &context, const double *corners, int triangles, float cell,
               rcHeightfield &field) {
    std::vector<float> vertices;
    for (int i = 0; i < 3 * triangles; i++) {
        auto vertex = lifted(&corners[2 * i]);
        vertices.insert(vertices.end(), vertex.begin(), vertex.end());
    }
    std::vector<unsigned char> areas(triangles, RC_WALKABLE_AREA);

    float low[3];
    float high[3];
    rcCalcBounds(vertices.data(), 3 * triangles, low, high);
    high[1] += height;

    int columns = 0;
    int rows = 0;
    rcCalcGridSize(low, high, cell, &columns, &rows);
    return rcCreateHeightfield(&context, field, columns, rows, low, high, cell, cell_height) &&
           rcRasterizeTriangles(&context, vertices.data(), areas.data(), triangles, field);
}

// Recast's usual pipeline, with watershed regions.
bool build_polygons(const double *corners, int triangles, float cell, rcPolyMesh &polygons) {
    constexpr int headroom = 2;            // cells
    constexpr int least_region = 8 * 8;    // cells
    constexpr int merged_region = 20 * 20; // cells
    constexpr float outline_error = 1.3F;  // cells
    constexpr float longest_edge = 12;     // metres

    rcContext context(false);
    owned<rcHeightfield> field(rcAllocHeightfield(), rcFreeHeightField);
    owned<rcCompactHeightfield> compact(rcAllocCompactHeightfield(), rcFreeCompactHeightfield);
    owned<rcContourSet> outlines(rcAllocContourSet(), rcFreeContourSet);

    return rasterise(context, corners, triangles, cell, *field) &&
           rcBuildCompactHeightfield(&context, headroom, 1, *field, *compact) &&
           rcBuildDistanceField(&context, *compact) &&
           rcBuildRegions(&context, *compact, 0, least_region, merged_region) &&
           rcBuildContours(&context, *compact, outline_error, static_cast<int>(longest_edge / cell),
                           *outlines) &&
           rcBuildPolyMesh(&context, *outlines, DT_VERTS_PER_POLYGON, polygons);
}

bool build_navmesh(const rcPolyMesh &polygons, float radius, dtNavMesh &mesh) {
    std::vector<unsigned short> walkable(polygons.npolys, 1);

    dtNavMeshCreateParams tile{};
    tile.verts = polygons.verts;
    tile.vertCount = polygons.nverts;
    tile.polys = polygons.polys;
    tile.polyAreas = polygons.areas;
    tile.polyFlags = walkable.data();
    tile.polyCount = polygons.npolys;
    tile.nvp = polygons.nvp;
    tile.walkableHeight = height;
    tile.walkableRadius = radius;
    tile.walkableClimb = cell_height;
    tile.cs = polygons.cs;
    tile.ch = polygons.ch;
    std::copy_n(polygons.bmin, 3, tile.bmin);
    std::copy_n(polygons.bmax, 3, tile.bmax);

    unsigned char *data = nullptr;
    int size = 0;
    return dtCreateNavMeshData(&tile, &data, &size) &&
           dtStatusSucceed(mesh.init(data, size, DT_TILE_FREE_DATA));
}

// False if no polygon is near. Otherwise the point is moved on to the nearest one.
bool find_polygon(const dtCrowd &agents, std::array<float, 3> &point, dtPolyRef &polygon) {
    const float reach[] = {0.5F, height, 0.5F};
    const std::array<float, 3> wanted = point;
    dtStatus status = agents.getNavMeshQuery()->findNearestPoly(
        wanted.data(), reach, agents.getFilter(0), &polygon, point.data());
    return dtStatusSucceed(status) && polygon != 0;
}

} // namespace

extern "C" {

// The triangles cover where a centre may be. Null on failure.
crowd *crowd_create(const double *corners, int triangles, double cell, int capacity,
                    double radius) {
    auto made = std::make_unique<crowd>();
    owned<rcPolyMesh> polygons(rcAllocPolyMesh(), rcFreePolyMesh);
    if (!build_polygons(corners, triangles, static_cast<float>(cell), *polygons) ||
        !build_navmesh(*polygons, static_cast<float>(radius), made->mesh) ||
        !made->agents.init(capacity, static_cast<float>(radius), &made->mesh)) {
        return nullptr;
    }
    return made.release();
}

void crowd_destroy(crowd *self) {
    delete self;
}

// Velocities are sampled in `rings` of `divisions` each, refined `depth` times.
void crowd_sample(crowd *self, int divisions, int rings, int depth) {
    dtObstacleAvoidanceParams avoidance = *self->agents.getObstacleAvoidanceParams(0);
    avoidance.velBias = 0.5F;
    avoidance.adaptiveDivs = static_cast<unsigned char>(divisions);
    avoidance.adaptiveRings = static_cast<unsigned char>(rings);
    avoidance.adaptiveDepth = static_cast<unsigned char>(depth);
    self->agents.setObstacleAvoidanceParams(0, &avoidance);
}

// The agent's slot; negative on failure.
int crowd_add(crowd *self, const double *position, double radius, double speed) {
    dtCrowdAgentParams body{};
    body.radius = static_cast<float>(radius);
    body.height = height;
    body.maxAcceleration = acceleration;
    body.maxSpeed = static_cast<float>(speed);
    body.collisionQueryRange = sight;
    body.pathOptimizationRange = 30 * body.radius;
    body.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                       DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;

    auto point = lifted(position);
    dtPolyRef polygon = 0;
    if (!find_polygon(self->agents, point, polygon)) {
        return -1;
    }
    return self->agents.addAgent(point.data(), &body);
}

bool crowd_send(crowd *self, int slot, const double *target) {
    auto point = lifted(target);
    dtPolyRef polygon = 0;
    return find_polygon(self->agents, point, polygon) &&
           self->agents.requestMoveTarget(slot, polygon, point.data());
}

void crowd_remove(crowd *self, int slot) {
    self->agents.removeAgent(slot);
}

// Writes a point for each slot in use, and gives the seconds that the update itself took.
double crowd_step(crowd *self, double seconds, double *positions) {
    auto began = std::chrono::steady_clock::now();
    self->agents.update(static_cast<float>(seconds), nullptr);
    std::chrono::duration<double> taken = std::chrono::steady_clock::now() - began;

    for (int slot = 0; slot < self->agents.getAgentCount(); slot++) {
        const dtCrowdAgent *agent = self->agents.getAgent(slot);
        if (agent->active) {
            positions[2 * slot] = agent->npos[0];
            positions[2 * slot + 1] = agent->npos[2];
        }
    }
    return taken.count();
}

} // extern "C"
