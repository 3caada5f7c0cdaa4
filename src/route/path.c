// A route is pulled taut for a point, and each leg of that is then bent round the corners that a
// disc would touch on the way.

#include "route/path.h"

enum {
    MOST_STRAYS = 32 // corners about each end that are on none of the route's portals
};

static const double ARC_ERROR = 1e-3; // metres by which the path may stay outside a corner's circle

bool am_corridor_adopt(corridor_store *store, corridor *way, const navmesh *mesh,
                       const route *found) {
    int32_t bends = found->bend_count < MOST_BENDS ? found->bend_count : MOST_BENDS;
    if (!am_corridor_reserve(store, way, found->edge_count, bends)) {
        return false;
    }
    for (; way->bend_count < bends; way->bend_count++) {
        *bend_of(way, way->bend_count) = found->bends[found->bend_count - bends + way->bend_count];
    }
    way->narrowest = INFINITY;
    for (int32_t i = 0; i < found->edge_count; i++) {
        way->edges[i] = found->edges[i];
        way->narrowest = (float)least(way->narrowest, edge_length(mesh, found->edges[i]));
    }
    way->count = found->edge_count;
    way->triangle = found->triangle;
    way->strayed = 0;
    way->end_surface = mesh->surface_of[found->end.triangle];
    way->end[0] = grid_snap(found->end.edge.from);
    way->end[1] = grid_snap(found->end.edge.to);
    return true;
}

// Portals are counted from the start.
typedef struct pin {
    pivot corner;
    int32_t portal; // one that ends at the corner, or else the nearest
} pin;

typedef struct tracing {
    heap *memory;
    const navmesh *mesh;
    const route *found;
    double radius;
    point_list *points;

    pin last;    // that the path has reached
    vec heading; // on reaching it

    // A route's ends can lie so near the side of the corridor that the disc reaches into the
    // triangles beyond.
    vec strays[2][MOST_STRAYS];
    int stray_counts[2];
} tracing;

static int32_t portal_edge(const tracing *trace, int32_t portal) {
    return trace->found->edges[trace->found->edge_count - 1 - portal];
}

static pin left_pin(const tracing *trace, int32_t portal) {
    return (pin){{edge_left(trace->mesh, portal_edge(trace, portal)), trace->radius}, portal};
}

static pin right_pin(const tracing *trace, int32_t portal) {
    return (pin){{edge_right(trace->mesh, portal_edge(trace, portal)), -trace->radius}, portal};
}

static bool is_same(vec a, vec b) {
    return (a.x == b.x) & (a.y == b.y);
}

static pin end_pin(const tracing *trace, vec from) {
    segment end = trace->found->end.edge;
    return (pin){{nearest_on_segment(from, end.from, end.to), 0}, trace->found->edge_count};
}

// Positive if b is to the left of a.
static double turn(vec from, pin a, pin b) {
    return vec_cross(vec_sub(a.corner.at, from), vec_sub(b.corner.at, from));
}

// The next corner that a point would bend round, with the last portal that ends at it; or the end.
static pin next_corner(const tracing *trace, pin apex) {
    vec from = apex.corner.at;
    int32_t count = trace->found->edge_count;
    int32_t first = apex.portal;
    while (first < count && turn(from, right_pin(trace, first), left_pin(trace, first)) <= 0) {
        first++; // a portal that it stands on is as good as crossed
    }
    if (first >= count) {
        return end_pin(trace, from);
    }

    pin left = left_pin(trace, first);
    pin right = right_pin(trace, first);
    for (int32_t i = first + 1; i <= count; i++) {
        pin next_left = i < count ? left_pin(trace, i) : end_pin(trace, from);
        pin next_right = i < count ? right_pin(trace, i) : next_left;
        if (turn(from, left, next_right) > 0) {
            return left;
        }
        if (turn(from, right, next_left) < 0) {
            return right;
        }
        left = i < count && turn(from, left, next_left) <= 0 ? next_left : left;
        right = i < count && turn(from, right, next_right) >= 0 ? next_right : right;
    }
    return end_pin(trace, from);
}

// Lists the corners of the triangle at one end, and of those beyond it that come within `reach`.
static void find_strays(tracing *trace, int end, int32_t triangle, vec point) {
    const navmesh *mesh = trace->mesh;
    int32_t edges[MOST_STRAYS] = {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
    int count = 3;
    int found = 0;
    for (; found < 3; found++) {
        trace->strays[end][found] = edge_right(mesh, edges[found]);
    }
    for (int i = 0; i < count && count + 2 <= MOST_STRAYS; i++) {
        int32_t twin = mesh->twins[edges[i]];
        if (twin != NOWHERE && edge_distance(mesh, twin, point) < trace->radius) {
            trace->strays[end][found++] = edge_right(mesh, edge_previous(twin));
            edges[count++] = edge_next(twin);
            edges[count++] = edge_previous(twin);
        }
    }
    trace->stray_counts[end] = found;
}

// The corner that reaches furthest into a leg, of those tried so far.
typedef struct pinch {
    tangent_line line;
    pin worst; // at first, the tangent_line's end
    double depth;
} pinch;

static inline void try_corner(const tracing *trace, pinch *found, pin tried) {
    double aside = vec_cross(found->line.direction, vec_sub(tried.corner.at, found->line.start));
    double depth = trace->radius - (tried.corner.offset > 0 ? aside : -aside);
    if (depth > found->depth && leg_is_pinched(found->line, tried.corner, trace->radius)) {
        found->worst = tried;
        found->depth = depth;
    }
}

// A stray has no side of its own.
static void try_strays(const tracing *trace, pinch *found, int end, int32_t portal) {
    for (int i = 0; i < trace->stray_counts[end]; i++) {
        vec corner = trace->strays[end][i];
        bool on_left = vec_cross(found->line.direction, vec_sub(corner, found->line.start)) > 0;
        try_corner(trace, found, (pin){{corner, on_left ? trace->radius : -trace->radius}, portal});
    }
}

static bool ends_at(const tracing *trace, int32_t portal, vec corner) {
    return is_same(left_pin(trace, portal).corner.at, corner) ||
           is_same(right_pin(trace, portal).corner.at, corner);
}

// Tries every portal from the first that ends at the last pin to the last that ends at the next.
static pinch find_pinch(const tracing *trace, pin next) {
    const double rounding = 1e-6;
    pinch found = {leg_between(trace->last.corner, next.corner), next, rounding};
    int32_t count = trace->found->edge_count;
    int32_t first = trace->last.portal < next.portal ? trace->last.portal : next.portal;
    int32_t last = trace->last.portal + next.portal - first;
    while (first > 0 && ends_at(trace, first - 1, trace->last.corner.at)) {
        first--;
    }
    while (last + 1 < count && ends_at(trace, last + 1, next.corner.at)) {
        last++;
    }

    for (int32_t i = first; i <= last && i < count; i++) {
        try_corner(trace, &found, left_pin(trace, i));
        try_corner(trace, &found, right_pin(trace, i));
    }
    if (first == 0) {
        try_strays(trace, &found, 0, 0);
    }
    if (last + 1 >= count) {
        try_strays(trace, &found, 1, count);
    }
    return found;
}

// Adds the point at which the tangents to the last pin's circle along two headings meet.
static bool add_bend(tracing *trace, vec heading) {
    vec outwards = vec_left(vec_add(trace->heading, heading));
    double scale = -trace->last.corner.offset / (1 + vec_dot(trace->heading, heading));
    trace->heading = heading;
    return ARRAY_PUSH(trace->memory, *trace->points,
                      vec_along(trace->last.corner.at, outwards, scale));
}

// Goes round the last pin, outside its circle, until the path has this heading.
static bool go_round(tracing *trace, vec heading) {
    double side = trace->last.corner.offset > 0 ? 1 : -1;
    double half_cosine = trace->radius / (trace->radius + ARC_ERROR);
    double cosine = 2 * half_cosine * half_cosine - 1; // of the sharpest bend allowed
    for (;;) {
        // A pin that the path barely touches may seem to be turned away from.
        double ahead = vec_dot(trace->heading, heading);
        if (ahead >= cosine || (ahead > 0 && side * vec_cross(trace->heading, heading) < 0)) {
            return add_bend(trace, heading);
        }
        double sine = side * sqrt(1 - cosine * cosine);
        vec turned = vec_along(vec_scale(trace->heading, cosine), vec_left(trace->heading), sine);
        if (!add_bend(trace, turned)) {
            return false;
        }
    }
}

// Takes the path on to the first corner that a disc touches on its way to `goal`, or else to that.
static bool advance(tracing *trace, pin goal) {
    const int most_tries = 16; // each is nearer than the last
    pinch found = find_pinch(trace, goal);
    for (int i = 0; i < most_tries && !is_same(found.worst.corner.at, goal.corner.at); i++) {
        goal = found.worst;
        found = find_pinch(trace, goal);
    }

    vec heading = leg_between(trace->last.corner, goal.corner).direction;
    bool has_heading = vec_dot(heading, heading) > 0;
    if (trace->last.corner.offset != 0 && has_heading && !go_round(trace, heading)) {
        return false;
    }
    trace->last = goal;
    trace->heading = has_heading ? heading : trace->heading;
    return true;
}

// Adds the points of a route that has no bends, but for the first.
static bool trace_stretch(heap *memory, const navmesh *mesh, const route *found, vec from,
                          double radius, point_list *points) {
    tracing trace = {memory,           mesh, found, radius, points, .last = {{from, 0}, 0},
                     .heading = {1, 0}};
    find_strays(&trace, 0, found->triangle, from);

    // No corner is touched twice, so this ends the trace even if rounding should lead it in
    // circles.
    int32_t pins_left = found->edge_count + 2 * MOST_STRAYS;
    pin apex = trace.last;
    do {
        apex = next_corner(&trace, apex);
        if (apex.portal + 1 >= found->edge_count || trace.stray_counts[1] == 0) {
            find_strays(&trace, 1, found->end.triangle, end_pin(&trace, apex.corner.at).corner.at);
        }
        do {
            if (!advance(&trace, apex)) {
                return false;
            }
        } while (!is_same(trace.last.corner.at, apex.corner.at) && --pins_left > 0);
    } while (apex.corner.offset != 0);
    return ARRAY_PUSH(memory, *points, apex.corner.at);
}

bool am_trace_route(heap *memory, const navmesh *mesh, const route *found, vec from, double radius,
                    point_list *points) {
    points->count = 0;
    bool traced = ARRAY_PUSH(memory, *points, from);
    route rest = *found;
    for (int32_t i = found->bend_count - 1; traced && i >= 0; i--) {
        route_bend next = found->bends[i];
        vec at = grid_metres(next.at);
        route part = {.triangle = rest.triangle,
                      .edges = rest.edge_count > 0 ? rest.edges + next.portals : NULL,
                      .edge_count = rest.edge_count - next.portals};
        rest.triangle = part.edge_count > 0 ? edge_triangle(mesh->twins[found->edges[next.portals]])
                                            : rest.triangle;
        rest.edge_count = next.portals;
        part.end = (goal_segment){{at, at}, .triangle = rest.triangle};
        traced = trace_stretch(memory, mesh, &part, from, radius, points);
        from = at;
    }
    return traced && trace_stretch(memory, mesh, &rest, from, radius, points);
}
