// A shortest path for a disc is made of arcs round the ends of walls, and of tangents between those
// arcs. This tries every tangent against every wall, and runs Dijkstra's algorithm on what is left.

#include "support/visibility_graph.h"

#include "support/ruler.h"

#include <math.h>
#include <stdlib.h>

static const double ROUNDING = 1e-8; // metres, or radians

typedef struct pivot {
    amble_point centre;
    double radius;      // zero for the two ends of the path
    amble_point facing; // the middle of the directions in which no wall of its own is in the way
    double spread;      // how far those directions go either side of it, in radians
} pivot;

// Where a tangent touches a pivot's circle. Nodes 2i and 2i + 1 are the ends of one tangent.
typedef struct node {
    size_t pivot;
    amble_point position;
    double angle; // from the way that the pivot faces
    double distance;
    bool done;
} node;

typedef struct graph {
    const amble_line *walls;
    size_t wall_count;
    double radius;
    pivot *pivots; // the path's start, its end, then corners
    size_t pivot_count;
    node *nodes;
    size_t node_count, node_capacity;
} graph;

static amble_point offset(amble_point from, amble_point to) {
    return (amble_point){to.x - from.x, to.y - from.y};
}

static double angle_between(amble_point a, amble_point b) {
    return atan2(a.x * b.y - a.y * b.x, a.x * b.x + a.y * b.y);
}

static bool same_point(amble_point a, amble_point b) {
    return a.x == b.x && a.y == b.y;
}

double segment_distance(amble_line a, amble_line b) {
    if (crosses_wall(a.from, a.to, b)) {
        return 0;
    }
    return fmin(fmin(wall_distance(a.from, b), wall_distance(a.to, b)),
                fmin(wall_distance(b.from, a), wall_distance(b.to, a)));
}

// A path can turn round the end of a wall only if all the walls there lie within half a turn.
static void add_corner(graph *ways, amble_point centre, amble_point other_end) {
    for (size_t i = 2; i < ways->pivot_count; i++) {
        if (same_point(ways->pivots[i].centre, centre)) {
            return;
        }
    }

    amble_point along = offset(centre, other_end);
    double least = 0;
    double most = 0;
    for (size_t i = 0; i < ways->wall_count; i++) {
        amble_line wall = ways->walls[i];
        if (same_point(wall.from, centre) || same_point(wall.to, centre)) {
            amble_point end = same_point(wall.from, centre) ? wall.to : wall.from;
            least = fmin(least, angle_between(along, offset(centre, end)));
            most = fmax(most, angle_between(along, offset(centre, end)));
        }
    }

    double spread = (acos(-1) - (most - least)) / 2;
    double middle = atan2(along.y, along.x) + (least + most) / 2;
    if (spread > ROUNDING) {
        ways->pivots[ways->pivot_count++] =
            (pivot){centre, ways->radius, {-cos(middle), -sin(middle)}, spread};
    }
}

static bool boxes_are_apart(amble_line a, amble_line b, double gap) {
    return fmin(a.from.x, a.to.x) > fmax(b.from.x, b.to.x) + gap ||
           fmin(b.from.x, b.to.x) > fmax(a.from.x, a.to.x) + gap ||
           fmin(a.from.y, a.to.y) > fmax(b.from.y, b.to.y) + gap ||
           fmin(b.from.y, b.to.y) > fmax(a.from.y, a.to.y) + gap;
}

static bool line_is_clear(const graph *ways, amble_line line) {
    for (size_t i = 0; i < ways->wall_count; i++) {
        if (!boxes_are_apart(line, ways->walls[i], ways->radius) &&
            segment_distance(line, ways->walls[i]) < ways->radius - ROUNDING) {
            return false;
        }
    }
    return true;
}

// Both ends of the arc are clear, so a wall blocks it only if its nearest point faces the arc.
static bool arc_is_clear(const graph *ways, const pivot *corner, double from, double to) {
    for (size_t i = 0; i < ways->wall_count; i++) {
        amble_point start = offset(corner->centre, ways->walls[i].from);
        amble_point span = offset(ways->walls[i].from, ways->walls[i].to);
        double share = -(start.x * span.x + start.y * span.y) / (span.x * span.x + span.y * span.y);
        share = fmin(fmax(share, 0), 1);
        amble_point nearest = {start.x + share * span.x, start.y + share * span.y};

        double distance = sqrt(nearest.x * nearest.x + nearest.y * nearest.y);
        if (distance > ROUNDING && distance < 2 * ways->radius) {
            double angle = angle_between(corner->facing, nearest);
            if (angle > fmin(from, to) && angle < fmax(from, to)) {
                return false;
            }
        }
    }
    return true;
}

// False if the pivot's own walls are in the way.
static bool touch(const graph *ways, size_t index, amble_point normal, double reach, node *end) {
    const pivot *corner = &ways->pivots[index];
    amble_point arm = {normal.x * reach, normal.y * reach};
    *end = (node){.pivot = index,
                  .position = {corner->centre.x + arm.x, corner->centre.y + arm.y},
                  .distance = index == 0 ? 0 : INFINITY};
    if (corner->radius == 0) {
        return true;
    }
    if (arm.x * corner->facing.x + arm.y * corner->facing.y < -ROUNDING) {
        return false;
    }
    end->angle = angle_between(corner->facing, arm);
    return fabs(end->angle) <= corner->spread + ROUNDING;
}

// A reach is a pivot's radius, positive if the tangent passes to the left of it.
static void add_tangent(graph *ways, size_t a, double reach_a, size_t b, double reach_b) {
    amble_point span = offset(ways->pivots[a].centre, ways->pivots[b].centre);
    double squared = span.x * span.x + span.y * span.y;
    double along = reach_a - reach_b;
    if (squared <= along * along) {
        return;
    }
    double across = sqrt(squared - along * along);
    amble_point normal = {(span.x * along - span.y * across) / squared,
                          (span.y * along + span.x * across) / squared};

    node start;
    node end;
    if (!touch(ways, a, normal, reach_a, &start) || !touch(ways, b, normal, reach_b, &end) ||
        !line_is_clear(ways, (amble_line){.from = start.position, .to = end.position})) {
        return;
    }
    if (ways->node_count == ways->node_capacity) {
        ways->node_capacity = 2 * ways->node_capacity + 64;
        node *grown = realloc(ways->nodes, ways->node_capacity * sizeof *grown);
        if (!grown) {
            abort();
        }
        ways->nodes = grown;
    }
    ways->nodes[ways->node_count++] = start;
    ways->nodes[ways->node_count++] = end;
}

static void add_tangents(graph *ways) {
    for (size_t a = 0; a < ways->pivot_count; a++) {
        for (size_t b = a + 1; b < ways->pivot_count; b++) {
            double radius_a = ways->pivots[a].radius;
            double radius_b = ways->pivots[b].radius;
            add_tangent(ways, a, radius_a, b, radius_b);
            add_tangent(ways, a, radius_a, b, -radius_b);
            add_tangent(ways, a, -radius_a, b, radius_b);
            add_tangent(ways, a, -radius_a, b, -radius_b);
        }
    }
}

static void expand(graph *ways, size_t index) {
    node *here = &ways->nodes[index];
    node *far_end = &ways->nodes[index ^ 1];
    here->done = true;
    far_end->distance =
        fmin(far_end->distance, here->distance + point_distance(here->position, far_end->position));

    const pivot *corner = &ways->pivots[here->pivot];
    for (node *other = ways->nodes; other < ways->nodes + ways->node_count; other++) {
        double distance = here->distance + corner->radius * fabs(other->angle - here->angle);
        if (other->pivot == here->pivot && distance < other->distance &&
            arc_is_clear(ways, corner, here->angle, other->angle)) {
            other->distance = distance;
        }
    }
}

static double search(graph *ways) {
    for (size_t expanded = 0; expanded < ways->node_count; expanded++) {
        size_t nearest = 0;
        double distance = INFINITY;
        for (size_t i = 0; i < ways->node_count; i++) {
            if (!ways->nodes[i].done && ways->nodes[i].distance < distance) {
                nearest = i;
                distance = ways->nodes[i].distance;
            }
        }
        if (isinf(distance) || ways->nodes[nearest].pivot == 1) {
            return distance;
        }
        expand(ways, nearest);
    }
    return INFINITY;
}

double shortest_disc_path(const amble_line *walls, size_t wall_count, amble_point from,
                          amble_point to, double radius) {
    graph ways = {.walls = walls, .wall_count = wall_count, .radius = radius};
    if (line_is_clear(&ways, (amble_line){.from = from, .to = to})) {
        return point_distance(from, to);
    }

    ways.pivots = calloc(2 * wall_count + 2, sizeof *ways.pivots);
    if (!ways.pivots) {
        abort();
    }
    ways.pivots[ways.pivot_count++] = (pivot){.centre = from};
    ways.pivots[ways.pivot_count++] = (pivot){.centre = to};
    for (size_t i = 0; i < wall_count; i++) {
        add_corner(&ways, walls[i].from, walls[i].to);
        add_corner(&ways, walls[i].to, walls[i].from);
    }

    add_tangents(&ways);
    double length = search(&ways);
    free(ways.pivots);
    free(ways.nodes);
    return length;
}
