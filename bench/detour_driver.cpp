// A DetourCrowd on a navmesh of one tile, behind a C interface for detour.py.

#include "navmesh.hpp"

#include <DetourCrowd.h>

#include <chrono>
#include <memory>

namespace {

constexpr float longest_edge = 12; // metres, as in Recast's demo
constexpr float sight = 1.5F; // metres. Farther, a dense crowd overflows Detour's neighbour list.
constexpr float acceleration = 8; // metres per second squared

struct crowd {
    dtNavMesh mesh;
    dtCrowd agents;
};

} // namespace

extern "C" {

// The triangles cover where a centre may be. Null on failure.
crowd *crowd_create(const double *corners, int triangles, double cell, int capacity,
                    double radius) {
    auto made = std::make_unique<crowd>();
    navmesh_recipe recipe{
        corners, triangles, static_cast<float>(radius), static_cast<float>(cell), 0, longest_edge};
    if (!build_navmesh(recipe, made->mesh) ||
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
    body.height = body_height;
    body.maxAcceleration = acceleration;
    body.maxSpeed = static_cast<float>(speed);
    body.collisionQueryRange = sight;
    body.pathOptimizationRange = 30 * body.radius;
    body.updateFlags = DT_CROWD_ANTICIPATE_TURNS | DT_CROWD_OBSTACLE_AVOIDANCE |
                       DT_CROWD_OPTIMIZE_VIS | DT_CROWD_OPTIMIZE_TOPO;

    auto point = lifted(position);
    if (find_polygon(*self->agents.getNavMeshQuery(), point) == 0) {
        return -1;
    }
    return self->agents.addAgent(point.data(), &body);
}

bool crowd_send(crowd *self, int slot, const double *target) {
    auto point = lifted(target);
    dtPolyRef polygon = find_polygon(*self->agents.getNavMeshQuery(), point);
    return polygon != 0 && self->agents.requestMoveTarget(slot, polygon, point.data());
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
