// Has GEOS cut the plane along all of a plan's rings, and unite the faces that are floor. Its
// boolean operations would refuse rings that cross themselves.

#include "support/plan_oracle.h"

#include "support/checks.h"
#include "support/ruler.h"

#include <math.h>
#include <stdlib.h>

// Crossings are rounded to this, in metres, so that three edges through a point meet at one.
static const double NODING_GRID = 0x1p-30;

static GEOSGeometry *checked(GEOSGeometry *geometry) {
    assert_non_null(geometry);
    return geometry;
}

// The first point is repeated thrice, as GEOS can mistake a ring of five points for a rectangle.
static GEOSCoordSequence *closed_sequence(GEOSContextHandle_t geos, const plan_ring *ring) {
    GEOSCoordSequence *sequence = GEOSCoordSeq_create_r(geos, (unsigned)ring->count + 3, 2);
    for (unsigned i = 0; i < ring->count + 3; i++) {
        amble_point point = ring->points[i < ring->count ? i : 0];
        GEOSCoordSeq_setXY_r(geos, sequence, i, point.x, point.y);
    }
    return sequence;
}

static bool is_point(const plan_ring *ring) {
    for (size_t i = 1; i < ring->count; i++) {
        if (point_distance(ring->points[0], ring->points[i]) > 0) {
            return false;
        }
    }
    return true;
}

static GEOSGeometry *ring_lines(GEOSContextHandle_t geos, const random_plan *plan,
                                bool obstacles_only) {
    GEOSGeometry *lines[PLAN_MAX_RINGS];
    unsigned count = 0;
    for (size_t i = 0; i < plan->ring_count; i++) {
        if ((plan->rings[i].is_obstacle || !obstacles_only) && !is_point(&plan->rings[i])) {
            GEOSCoordSequence *sequence = closed_sequence(geos, &plan->rings[i]);
            lines[count++] = checked(GEOSGeom_createLineString_r(geos, sequence));
        }
    }
    return checked(GEOSGeom_createCollection_r(geos, GEOS_MULTILINESTRING, lines, count));
}

// GEOS locates a point in a prepared polygon by the even-odd rule, valid or not.
typedef struct ring_area {
    GEOSGeometry *polygon;
    const GEOSPreparedGeometry *prepared;
} ring_area;

// The point is nudged, as it could lie just on a spike that juts into the face.
static GEOSGeometry *point_within(GEOSContextHandle_t geos, const GEOSGeometry *face) {
    GEOSGeometry *middle = checked(GEOSPointOnSurface_r(geos, face));
    amble_point at;
    GEOSGeomGetX_r(geos, middle, &at.x);
    GEOSGeomGetY_r(geos, middle, &at.y);
    GEOSGeom_destroy_r(geos, middle);
    return checked(GEOSGeom_createPointFromXY_r(geos, at.x + 1e-11, at.y + 0.37e-11));
}

static bool is_floor(GEOSContextHandle_t geos, const random_plan *plan, const ring_area *areas,
                     const GEOSGeometry *face) {
    GEOSGeometry *point = point_within(geos, face);
    bool on_floor = false;
    for (size_t i = 0; i < plan->ring_count;) {
        bool is_obstacle = plan->rings[i].is_obstacle;
        bool inside = GEOSPreparedIntersects_r(geos, areas[i].prepared, point) == 1;
        for (i++; i < plan->ring_count && plan->rings[i].is_hole; i++) {
            inside = inside && GEOSPreparedIntersects_r(geos, areas[i].prepared, point) != 1;
        }
        on_floor = inside ? !is_obstacle : on_floor;
    }
    GEOSGeom_destroy_r(geos, point);
    return on_floor;
}

static GEOSGeometry *floor_faces(GEOSContextHandle_t geos, const random_plan *plan,
                                 const GEOSGeometry *faces) {
    ring_area areas[PLAN_MAX_RINGS];
    for (size_t i = 0; i < plan->ring_count; i++) {
        GEOSCoordSequence *sequence = closed_sequence(geos, &plan->rings[i]);
        GEOSGeometry *shell = checked(GEOSGeom_createLinearRing_r(geos, sequence));
        areas[i].polygon = checked(GEOSGeom_createPolygon_r(geos, shell, NULL, 0));
        areas[i].prepared = GEOSPrepare_r(geos, areas[i].polygon);
    }

    int face_count = GEOSGetNumGeometries_r(geos, faces);
    GEOSGeometry **kept = calloc((size_t)face_count + 1, sizeof(GEOSGeometry *));
    unsigned kept_count = 0;
    for (int i = 0; kept && i < face_count; i++) {
        const GEOSGeometry *face = GEOSGetGeometryN_r(geos, faces, i);
        if (is_floor(geos, plan, areas, face)) {
            kept[kept_count++] = GEOSGeom_clone_r(geos, face);
        }
    }
    GEOSGeometry *floor = GEOSGeom_createCollection_r(geos, GEOS_MULTIPOLYGON, kept, kept_count);

    free(kept);
    for (size_t i = 0; i < plan->ring_count; i++) {
        GEOSPreparedGeom_destroy_r(geos, areas[i].prepared);
        GEOSGeom_destroy_r(geos, areas[i].polygon);
    }
    return checked(floor);
}

static GEOSGeometry *find_floor(GEOSContextHandle_t geos, const random_plan *plan) {
    GEOSGeometry *lines = ring_lines(geos, plan, false);
    GEOSGeometry *noded = checked(GEOSUnaryUnionPrec_r(geos, lines, NODING_GRID));
    const GEOSGeometry *input = noded;
    GEOSGeometry *faces = checked(GEOSPolygonize_r(geos, &input, 1));
    GEOSGeometry *kept = floor_faces(geos, plan, faces);

    // The union of a coverage is far quicker, but now and then gives up or is invalid.
    GEOSGeometry *floor = GEOSCoverageUnion_r(geos, kept);
    if (!floor || GEOSisValid_r(geos, floor) != 1) {
        GEOSGeom_destroy_r(geos, floor);
        floor = checked(GEOSUnaryUnion_r(geos, kept));
    }

    GEOSGeom_destroy_r(geos, lines);
    GEOSGeom_destroy_r(geos, noded);
    GEOSGeom_destroy_r(geos, faces);
    GEOSGeom_destroy_r(geos, kept);
    return floor;
}

static void add_walls(plan_oracle *oracle, const GEOSGeometry *lines) {
    GEOSContextHandle_t geos = oracle->geos;
    for (int line = 0; line < GEOSGetNumGeometries_r(geos, lines); line++) {
        const GEOSGeometry *string = GEOSGetGeometryN_r(geos, lines, line);
        const GEOSCoordSequence *points = GEOSGeom_getCoordSeq_r(geos, string);
        for (int i = 1; i < GEOSGetNumCoordinates_r(geos, string); i++) {
            amble_line wall;
            GEOSCoordSeq_getXY_r(geos, points, (unsigned)i - 1, &wall.from.x, &wall.from.y);
            GEOSCoordSeq_getXY_r(geos, points, (unsigned)i, &wall.to.x, &wall.to.y);
            if (wall.from.x != wall.to.x || wall.from.y != wall.to.y) {
                oracle->walls[oracle->wall_count++] = wall;
            }
        }
    }
}

plan_oracle oracle_create(const random_plan *plan) {
    GEOSContextHandle_t geos = GEOS_init_r();
    plan_oracle oracle = {.geos = geos, .floor = find_floor(geos, plan)};
    oracle.obstacle_rings = ring_lines(geos, plan, true);
    GEOSArea_r(geos, oracle.floor, &oracle.area);
    GEOSLength_r(geos, oracle.floor, &oracle.perimeter);

    if (oracle.area == 0) {
        return oracle;
    }

    GEOSGeometry *edge = checked(GEOSBoundary_r(geos, oracle.floor));
    int most_walls =
        GEOSGetNumCoordinates_r(geos, edge) + GEOSGetNumCoordinates_r(geos, oracle.obstacle_rings);
    oracle.walls = calloc((size_t)most_walls + 1, sizeof *oracle.walls);
    assert_non_null(oracle.walls);
    add_walls(&oracle, edge);
    add_walls(&oracle, oracle.obstacle_rings);
    GEOSGeom_destroy_r(geos, edge);
    return oracle;
}

void oracle_destroy(plan_oracle *oracle) {
    free(oracle->walls);
    GEOSGeom_destroy_r(oracle->geos, oracle->floor);
    GEOSGeom_destroy_r(oracle->geos, oracle->obstacle_rings);
    GEOS_finish_r(oracle->geos);
}

static double distance(GEOSContextHandle_t geos, const GEOSGeometry *point,
                       const GEOSGeometry *other) {
    double metres = INFINITY;
    if (!GEOSisEmpty_r(geos, other)) {
        assert_true(GEOSDistance_r(geos, point, other, &metres));
    }
    return metres;
}

static double clearance_on(const plan_oracle *oracle, const GEOSGeometry *floor, amble_point at) {
    GEOSContextHandle_t geos = oracle->geos;
    GEOSGeometry *point = checked(GEOSGeom_createPointFromXY_r(geos, at.x, at.y));
    double clearance = 0;
    if (distance(geos, point, floor) == 0) {
        GEOSGeometry *edge = checked(GEOSBoundary_r(geos, floor));
        clearance =
            fmin(distance(geos, point, edge), distance(geos, point, oracle->obstacle_rings));
        GEOSGeom_destroy_r(geos, edge);
    }
    GEOSGeom_destroy_r(geos, point);
    return clearance;
}

double oracle_clearance(const plan_oracle *oracle, amble_point point) {
    return clearance_on(oracle, oracle->floor, point);
}

double oracle_grown_clearance(const plan_oracle *oracle, amble_point point, double growth) {
    GEOSGeometry *grown = checked(GEOSBuffer_r(oracle->geos, oracle->floor, growth, 2));
    double clearance = clearance_on(oracle, grown, point);
    GEOSGeom_destroy_r(oracle->geos, grown);
    return clearance;
}
