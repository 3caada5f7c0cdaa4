// Walks a crowd of mixed sizes over a level, and compares amble's routes there with Detour's.
//
//     build/bin/levels LEVEL.obj [CLIMB [CELL [SEED]]]
//
// The level has y up. It exits with 1 unless all arrive, without overlap and near the baked
// surface, by routes that are hardly longer than Detour's; and unless the two agree on what is
// joined.

#include "levels_bake.h"

#include <DetourCommon.h>
#include <DetourNavMeshBuilder.h>
#include <DetourNavMeshQuery.h>
#include <Recast.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>
#include <cstdlib>
#include <map>
#include <random>
#include <vector>

namespace {

constexpr int agent_count = 200;
constexpr double least_radius = 0.2; // metres
constexpr double most_radius = 0.6;
constexpr double least_trip = 10;
constexpr double step_seconds = 0.05;
constexpr double longest_run = 1200; // seconds

// What must hold:
constexpr double most_height_error = 0.25; // metres
constexpr double most_excess = 1.02;       // of a route over Detour's

constexpr int most_polygons = 8192;

using point = std::array<float, 3>; // in Detour's axes

struct detour_level {
    dtNavMesh mesh;
    dtNavMeshQuery query;
    amble_point origin{};
    double base = 0;
    bool has_tiles = false;
};

void require(bool holds, const char *otherwise) {
    if (!holds) {
        std::fprintf(stderr, "levels: %s\n", otherwise);
        std::exit(2);
    }
}

void add_tile(void *context, const recast_job *job, const recast_tile *tile, amble_point origin,
              double base) {
    auto &level = *static_cast<detour_level *>(context);
    const rcPolyMesh &polygons = *tile->polygons;
    if (polygons.npolys == 0) {
        return;
    }
    if (!level.has_tiles) {
        dtNavMeshParams grid{{0, 0, 0}, TILE_CELLS * job->cell, TILE_CELLS * job->cell, 4096, 1024};
        require(dtStatusSucceed(level.mesh.init(&grid)), "Detour cannot make a mesh");
        level.has_tiles = true;
        level.origin = origin;
        level.base = base;
    }
    std::vector<unsigned short> walkable(polygons.npolys, 1);
    dtNavMeshCreateParams made{};
    made.verts = polygons.verts;
    made.vertCount = polygons.nverts;
    made.polys = polygons.polys;
    made.polyAreas = polygons.areas;
    made.polyFlags = walkable.data();
    made.polyCount = polygons.npolys;
    made.nvp = polygons.nvp;
    made.detailMeshes = tile->detail->meshes;
    made.detailVerts = tile->detail->verts;
    made.detailVertsCount = tile->detail->nverts;
    made.detailTris = tile->detail->tris;
    made.detailTriCount = tile->detail->ntris;
    made.walkableHeight = static_cast<float>(job->headroom) * job->layer;
    made.walkableClimb = static_cast<float>(job->climb) * job->layer;
    made.cs = polygons.cs;
    made.ch = polygons.ch;
    made.tileX = job->column;
    made.tileY = job->row;
    std::copy_n(polygons.bmin, 3, made.bmin);
    std::copy_n(polygons.bmax, 3, made.bmax);

    unsigned char *data = nullptr;
    int size = 0;
    require(dtCreateNavMeshData(&made, &data, &size) &&
                dtStatusSucceed(level.mesh.addTile(data, size, DT_TILE_FREE_DATA, 0, nullptr)),
            "the level has too many tiles for Detour; raise the cell");
}

// Moves the point on to the surface.
dtPolyRef find_polygon(const detour_level &level, amble_point at, double height, point &found) {
    const point wanted = {static_cast<float>(at.x - level.origin.x),
                          static_cast<float>(height - level.base),
                          static_cast<float>(at.y - level.origin.y)};
    const float reach[] = {0.05F, 20, 0.05F}; // a hill may rise far above its polygon
    dtQueryFilter everywhere;
    dtPolyRef polygon = 0;
    level.query.findNearestPoly(wanted.data(), reach, &everywhere, &polygon, found.data());
    return polygon;
}

struct trip {
    amble_location from, to;
    double radius;
};

// In plan; NaN if there is no whole path.
double detour_length(const detour_level &level, const amble_map *map, const trip &way) {
    std::vector<dtPolyRef> polygons(most_polygons);
    std::vector<point> points(most_polygons);
    point from;
    point to;
    dtPolyRef first = find_polygon(level, way.from.point, amble_map_height(map, way.from), from);
    dtPolyRef last = find_polygon(level, way.to.point, amble_map_height(map, way.to), to);
    dtQueryFilter everywhere;
    int count = 0;
    dtStatus status = level.query.findPath(first, last, from.data(), to.data(), &everywhere,
                                           polygons.data(), &count, most_polygons);
    status |=
        level.query.findStraightPath(from.data(), to.data(), polygons.data(), count,
                                     points[0].data(), nullptr, nullptr, &count, most_polygons);
    double length = 0;
    for (int i = 1; i < count; i++) {
        length += dtVdist2D(points[i - 1].data(), points[i].data());
    }
    return status == DT_SUCCESS ? length : NAN;
}

// The triangles of the bake, by the square metres that their boxes cover.
class surface {
  public:
    surface(const float *numbers, size_t count) {
        for (const float *one = numbers; one < numbers + count; one += 9) {
            auto [left, right] = std::minmax({one[0], one[3], one[6]});
            auto [bottom, top] = std::minmax({one[1], one[4], one[7]});
            for (long x = std::lround(left); x <= std::lround(right); x++) {
                for (long y = std::lround(bottom); y <= std::lround(top); y++) {
                    squares[{x, y}].push_back(one);
                }
            }
        }
    }

    // To the nearest that is straight above or below.
    double distance(amble_point at, double height) {
        const double crack = 0.01; // metres
        double nearest = INFINITY;
        for (const float *one : squares[{std::lround(at.x), std::lround(at.y)}]) {
            std::array<double, 3> shares{};
            bool is_inside = true;
            for (size_t k = 0; k < 3; k++) {
                const float *a = one + 3 * ((k + 1) % 3);
                const float *b = one + 3 * ((k + 2) % 3);
                shares[k] = (a[0] - at.x) * (b[1] - at.y) - (a[1] - at.y) * (b[0] - at.x);
                is_inside &= shares[k] >= -crack * std::hypot(a[0] - b[0], a[1] - b[1]);
            }
            double own = (shares[0] * one[2] + shares[1] * one[5] + shares[2] * one[8]) /
                         (shares[0] + shares[1] + shares[2]);
            nearest = is_inside ? std::fmin(nearest, std::fabs(own - height)) : nearest;
        }
        return nearest;
    }

  private:
    std::map<std::pair<long, long>, std::vector<const float *>> squares;
};

// Draws points evenly from a level's ground.
class scatter {
  public:
    scatter(const amble_map *level, unsigned seed)
        : map(level), facets(amble_map_facets(level, nullptr, 0)), dice(seed) {
        amble_map_facets(map, facets.data(), facets.size());
        std::vector<double> sizes;
        for (const amble_facet &one : facets) {
            const amble_point *at = one.corners;
            sizes.push_back((at[1].x - at[0].x) * (at[2].y - at[0].y) -
                            (at[1].y - at[0].y) * (at[2].x - at[0].x));
        }
        pick = {sizes.begin(), sizes.end()};
    }

    amble_location operator()() {
        const amble_facet &one = facets[pick(dice)];
        double far = std::sqrt(unit(dice));
        double side = unit(dice);
        const double shares[] = {1 - far, far * side, far * (1 - side)};
        amble_point at{};
        double height = 0;
        for (int k = 0; k < 3; k++) {
            at = {at.x + shares[k] * one.corners[k].x, at.y + shares[k] * one.corners[k].y};
            height += shares[k] * one.heights[k];
        }
        return amble_map_locate(map, at, height);
    }

  private:
    const amble_map *map;
    std::vector<amble_facet> facets;
    std::mt19937 dice;
    std::discrete_distribution<size_t> pick;
    std::uniform_real_distribution<double> unit;
};

// Detour has only Recast's polygons, without the fringe that takes amble's ground out to the walls.
amble_location draw_on_both(const detour_level &level, const amble_map *map, scatter &draw) {
    for (;;) {
        amble_location at = draw();
        point nearest;
        double height = amble_map_height(map, at);
        if (find_polygon(level, at.point, height, nearest) != 0 &&
            std::fabs(nearest[1] + level.base - height) < AMBLE_HEADROOM &&
            std::hypot(nearest[0] + level.origin.x - at.point.x,
                       nearest[2] + level.origin.y - at.point.y) < 0.001) {
            return at;
        }
    }
}

bool compare_joins(const detour_level &level, const amble_map *map, scatter &draw) {
    constexpr int pairs = 1000;
    int only_ours = 0;
    int only_theirs = 0;
    for (int i = 0; i < pairs; i++) {
        trip way{draw_on_both(level, map, draw), draw_on_both(level, map, draw), 0};
        bool ours = amble_map_widest_way(map, way.from, way.to) > 0;
        bool theirs = !std::isnan(detour_length(level, map, way));
        only_ours += ours && !theirs;
        only_theirs += theirs && !ours;
    }
    std::printf("joins     of %d pairs, %d only for amble and %d only for Detour\n", pairs,
                only_ours, only_theirs);
    return only_ours + only_theirs == 0;
}

// No two starts are in each other's way, and no two ends.
std::vector<trip> draw_trips(const amble_map *map, scatter &draw) {
    auto apart = [](amble_location a, amble_location b) {
        return std::hypot(a.point.x - b.point.x, a.point.y - b.point.y);
    };

    std::vector<trip> trips;
    for (int tries = 0; trips.size() < agent_count; tries++) {
        require(tries < 1000000, "the level has too little joined ground for the crowd");
        double share = static_cast<double>(trips.size()) / (agent_count - 1);
        trip way{draw(), draw(), least_radius + share * (most_radius - least_radius)};
        double room = way.radius + 2 * AMBLE_ROUTE_MARGIN;
        auto clashes = [&](const trip &other) {
            return std::min(apart(way.from, other.from), apart(way.to, other.to)) <
                   room + other.radius;
        };
        if (apart(way.from, way.to) >= least_trip &&
            amble_map_clearance(map, way.from, room) >= room &&
            amble_map_clearance(map, way.to, room) >= room &&
            amble_map_widest_way(map, way.from, way.to) >= 2 * room &&
            std::none_of(trips.begin(), trips.end(), clashes)) {
            trips.push_back(way);
        }
    }
    return trips;
}

// Detour's paths are for a point, so amble's are for the least body that it takes.
bool compare_routes(const detour_level &level, amble_world *world, const amble_map *map,
                    const std::vector<trip> &trips) {
    amble_query *query = nullptr;
    require(amble_query_create(world, {}, &query, nullptr) == AMBLE_OK, "out of memory");
    double sum = 0;
    double worst = 0;
    size_t compared = 0;
    for (const trip &way : trips) {
        amble_path path{};
        amble_status status = amble_query_path(query, way.from, way.to, AMBLE_MIN_RADIUS, &path);
        double ratio = status == AMBLE_OK ? path.length / detour_length(level, map, way) : NAN;
        if (!std::isnan(ratio)) {
            compared++;
            sum += ratio;
            worst = std::max(worst, ratio);
        }
    }
    amble_query_destroy(query);
    std::printf("routes    %zu of %zu found by both; amble's are %.4f of Detour's, at most %.4f\n",
                compared, trips.size(), sum / static_cast<double>(compared), worst);
    return compared == trips.size() && worst <= most_excess;
}

bool walk(amble_world *world, const std::vector<trip> &trips, surface &ground) {
    for (size_t i = 0; i < trips.size(); i++) {
        amble_agent_def def = amble_agent_defaults();
        def.position = trips[i].from.point;
        def.floor = trips[i].from.floor;
        def.radius = trips[i].radius;
        def.tag = i;
        amble_order order{};
        order.point = trips[i].to.point;
        order.floor = trips[i].to.floor;
        amble_agent_id id;
        require(amble_agent_add(world, &def, &id) == AMBLE_OK &&
                    amble_agent_send(world, id, &order) == AMBLE_OK,
                amble_world_error(world));
    }

    std::vector<bool> has_arrived(trips.size());
    size_t arrived = 0;
    double height_error = 0;
    int steps = 0;
    for (; arrived < trips.size() && steps * step_seconds < longest_run; steps++) {
        require(amble_world_step(world, step_seconds) == AMBLE_OK, amble_world_error(world));
        amble_events events = amble_world_events(world);
        for (const amble_event *one = events.items; one < events.items + events.count; one++) {
            if (one->kind == AMBLE_EVENT_ARRIVED && !has_arrived[one->tag]) {
                has_arrived[one->tag] = true;
                arrived++;
            }
        }
        amble_poses poses = amble_world_poses(world);
        for (const amble_pose *one = poses.items; one < poses.items + poses.count; one++) {
            height_error = std::max(height_error, ground.distance(one->position, one->height));
        }
    }

    amble_poses poses = amble_world_poses(world);
    for (const amble_pose *one = poses.items; one < poses.items + poses.count; one++) {
        if (!has_arrived[one->tag]) {
            std::printf("late      radius %.2f at (%.2f, %.2f, %.2f)\n", one->radius,
                        one->position.x, one->position.y, one->height);
        }
    }
    amble_spacing spacing{};
    amble_world_spacing(world, &spacing);
    std::printf("crowd     %zu of %zu arrived in %.1f s\n"
                "overlap   %.4f m\n"
                "height    within %.3f m of the baked surface\n",
                arrived, trips.size(), steps * step_seconds, spacing.deepest_overlap, height_error);
    return arrived == trips.size() && spacing.deepest_overlap == 0 &&
           height_error <= most_height_error;
}

} // namespace

int main(int count, char **arguments) {
    require(count >= 2 && count <= 5, "usage: levels LEVEL.obj [CLIMB [CELL [SEED]]]");
    auto number = [&](int i) { return i < count ? std::strtod(arguments[i], nullptr) : 0; };
    detour_level level;
    baked_level baked;
    amble_problem problem{};
    require(bake_level(arguments[1], number(2), number(3), add_tile, &level, &baked, &problem),
            problem.message);
    require(dtStatusSucceed(level.query.init(&level.mesh, UINT16_MAX)), "out of memory");
    const amble_map *map = amble_scenario_describe(baked.scene).map;
    std::printf("level     %.0f m² in %zu triangles\n", amble_map_area(map), baked.count / 9);

    amble_world_def def = amble_world_defaults(map);
    amble_world *world = nullptr;
    require(amble_world_create(&def, &world, nullptr) == AMBLE_OK, "out of memory");
    scatter draw(map, static_cast<unsigned>(number(4)));
    std::vector<trip> trips = draw_trips(map, draw);
    surface ground(baked.numbers, baked.count);
    bool holds = compare_joins(level, map, draw);
    holds &= compare_routes(level, world, map, trips);
    holds &= walk(world, trips, ground);
    amble_world_destroy(world);
    amble_scenario_destroy(baked.scene);
    return holds ? 0 : 1;
}
