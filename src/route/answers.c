// Answering one request: with a refusal, a straight line, or a route that a search has found.

#include "route/answers.h"

#include "amble/agent.h"
#include "map/sight.h"
#include "route/free_point.h"

static const double POINT_RADIUS = 1e-4; // metres: a disc that gets through any gap worth the name

// What an answer costs besides its search.
enum {
    REQUEST_EFFORT = 8,
    EDGES_PER_EFFORT = 4,
};

bool am_hand_over(route_batch *work, const route_request *request, const route *answer) {
    work->left->answers--;
    work->left->effort -= REQUEST_EFFORT + answer->edge_count / EDGES_PER_EFFORT;
    return work->receive(work->context, request, answer);
}

// With the guard off, a body can be inside a fixed one, and so off the network's floor.
int32_t am_start_triangle(const navmesh *mesh, const route_request *request) {
    int32_t triangle = am_mesh_locate_on(mesh, request->from);
    fitting disc = {.mesh = mesh,
                    .radius = POINT_RADIUS,
                    .leeway = 2 * AMBLE_MAX_RADIUS,
                    .through_walls = true};
    location free;
    if (triangle == NOWHERE && am_nearest_free_point(&disc, request->from, &free)) {
        return am_mesh_locate_on(mesh, free);
    }
    return triangle;
}

static location location_on(const navmesh *mesh, const goal_segment *end) {
    return (location){grid_snap(vec_scale(vec_add(end->edge.from, end->edge.to), 0.5)),
                      mesh->surface_of[end->triangle]};
}

bool am_may_walk_there(const route_batch *work, const route_request *request, int32_t triangle) {
    const navmesh *mesh = work->ways->mesh;
    const goal_segment_list *all = &work->finder->goal_segments;
    bool may = false;
    for (const goal_segment *end = all->items; !may && end < ARRAY_END(*all); end++) {
        may = am_may_be_connected(mesh, triangle, request->from, end->triangle,
                                  location_on(mesh, end), 2 * work->radius);
    }
    return may;
}

bool am_reaches_any(const route_batch *work, const route_request *request, int32_t triangle,
                    const goal_segment_list *all, double radius) {
    connection *ties = &work->finder->ties;
    am_connect_from(ties, work->finder->memory, work->ways, triangle, request->from, 2 * radius);
    if (!request->is_on_foot) {
        am_connect_by_links(ties, request->rates);
    }
    bool reaches = false;
    for (const goal_segment *end = all->items; !reaches && end < ARRAY_END(*all); end++) {
        reaches = am_is_connected(ties, end->triangle, location_on(work->ways->mesh, end));
    }
    return reaches;
}

// Tells the requester whether a smaller body would have had a route. If its own would, but for its
// filter or a rule, then it has none.
bool am_refuse_route(route_batch *work, const route_request *request, int32_t triangle) {
    router *finder = work->finder;
    const navmesh *mesh = work->ways->mesh;
    if (!work->has_point_goal_segments &&
        !am_find_goal_segments(finder->memory, mesh, request->goal, POINT_RADIUS,
                               &finder->point_goal_segments)) {
        return false;
    }
    work->has_point_goal_segments = true;
    bool narrow =
        am_reaches_any(work, request, triangle, &finder->point_goal_segments, POINT_RADIUS) &&
        !((request->rates || has_one_ways(work->ways->rules)) &&
          am_reaches_any(work, request, triangle, &finder->goal_segments, work->radius));
    return !finder->ties.has_failed &&
           am_hand_over(work, request,
                        &(route){.status = narrow ? AMBLE_TOO_WIDE : AMBLE_NO_ROUTE});
}

// No route by way of a link costs less.
static double least_by_link(const route_batch *work, const route_request *request) {
    const link_list *links = work->ways->links;
    const goal_segment_list *goals = &work->finder->goal_segments;
    double before = INFINITY;
    double after = goals->count == 1 ? INFINITY : 0;
    for (size_t i = 0; i < links->by_triangle.count; i++) {
        int32_t end = links->by_triangle.items[i].item;
        if (may_enter_by(links, end, request->rates)) {
            before = least(
                before, work->least_price * location_distance(request->from, link_end(links, end)) +
                            link_price(link_with(links, end), request->rates, request->speed));
            after =
                least(after, distance_to_segment(grid_metres(link_end(links, end ^ 1).at),
                                                 goals->items->edge.from, goals->items->edge.to));
        }
    }
    return before + work->least_price * after;
}

// Whether the shortest route, which is in the router's `edges`, is the cheapest too.
static bool is_cheapest(const route_batch *work, const route_request *request,
                        const route *answer) {
    router *finder = work->finder;
    bool is_plain = am_is_all_at(&finder->scales.map, answer->triangle, work->least_price);
    for (size_t i = 0; is_plain && i < finder->edges.count; i++) {
        is_plain = am_is_all_at(&finder->scales.map,
                                edge_triangle(work->ways->mesh->twins[finder->edges.items[i]]),
                                work->least_price);
    }
    return is_plain &&
           work->least_price * answer->length + answer->delay <= least_by_link(work, request);
}

bool am_fits_along(const route_batch *work, const route_request *request, const int32_t *edges,
                   int32_t count, goal_segment *end) {
    double radius = route_radius(request->radius);
    bool is_larger = radius > work->radius;
    bool fits = !is_larger || am_trim_goal_segment(work->ways->mesh, end, radius);
    for (int32_t i = 0; is_larger && i < count; i++) {
        fits = fits && edge_length(work->ways->mesh, edges[i]) >= 2 * radius;
    }
    return fits;
}

// Hands over the route in the router's `edges`, which are in walking order, if the body fits.
static bool deliver(route_batch *work, const route_request *request, route answer,
                    bool *delivered) {
    int32_t *edges = work->finder->edges.items;
    int32_t count = (int32_t)work->finder->edges.count;
    *delivered = am_fits_along(work, request, edges, count, &answer.end) &&
                 (!work->weighs || is_cheapest(work, request, &answer));
    if (!*delivered) {
        return true;
    }

    for (int32_t i = 0; i < count / 2; i++) {
        int32_t edge = edges[i];
        edges[i] = edges[count - 1 - i];
        edges[count - 1 - i] = edge;
    }
    answer.edges = edges;
    answer.edge_count = count;
    answer.cost = work->least_price * answer.length;
    return am_hand_over(work, request, &answer);
}

typedef struct segment_search {
    const goal_segment_list *goal_segments;
    vec from;
    double slack; // metres by which one may lie outside its part
    size_t nearest;
    double distance;
} segment_search;

static void try_segment(segment_search *search, size_t index) {
    const goal_segment *end = &search->goal_segments->items[index];
    double distance = distance_to_segment(search->from, end->edge.from, end->edge.to) + end->delay;
    if (distance < search->distance || (distance == search->distance && index < search->nearest)) {
        search->distance = distance;
        search->nearest = index;
    }
}

// Goal segments are in the order of their parts.
static double try_part(void *context, int32_t part, double best) {
    (void)best;
    segment_search *search = context;
    const goal_segment_list *all = search->goal_segments;
    size_t first = 0;
    for (size_t end = all->count; first < end;) {
        size_t middle = first + (end - first) / 2;
        first = all->items[middle].part < part ? middle + 1 : first;
        end = all->items[middle].part < part ? end : middle;
    }
    for (; first < all->count && all->items[first].part == part; first++) {
        try_segment(search, first);
    }
    return search->distance + search->slack;
}

// The goal segment that is nearest as the crow flies, which may be on another floor.
static goal_segment nearest_goal_segment(const route_batch *work, const area *place, vec from) {
    segment_search search = {&work->finder->goal_segments, from,
                             2 * work->radius + AMBLE_POINT_LEEWAY, 0, INFINITY};
    if (place && place->tree.node_count > 0) {
        am_box_tree_cheapest(&place->tree, from, try_part, &search);
    } else {
        for (size_t i = 0; i < search.goal_segments->count; i++) {
            try_segment(&search, i);
        }
    }
    return search.goal_segments->items[search.nearest];
}

// Most short routes are straight, and need no search. That is also exact however long the goal
// segment is.
bool am_try_straight(route_batch *work, const route_request *request, int32_t triangle,
                     bool *delivered) {
    router *finder = work->finder;
    const navmesh *mesh = work->ways->mesh;
    vec from = grid_metres(request->from.at);
    goal_segment end = nearest_goal_segment(work, request->goal.place, from);
    vec goal = nearest_on_segment(from, end.edge.from, end.edge.to);
    route answer = {.triangle = triangle, .end = end, .length = vec_distance(from, goal)};
    if (end.delay > 0) {
        return true;
    }

    finder->edges.count = 0;
    grid_point to = grid_snap(goal);
    for (int32_t edge; (edge = exit_edge(mesh, triangle, request->from.at, to)) != NOWHERE;) {
        if (mesh->twins[edge] == NOWHERE || is_wrong_way(work->ways->rules, mesh, edge) ||
            network_delay(work->ways, edge, work->heed_jams, work->radius) > 0 ||
            (work->pays_tolls && stair_toll(mesh, edge) > 0) ||
            distance_to_segment(edge_left(mesh, edge), from, goal) < work->radius ||
            distance_to_segment(edge_right(mesh, edge), from, goal) < work->radius) {
            return true;
        }
        if (!ARRAY_PUSH(finder->memory, finder->edges, edge)) {
            return false;
        }
        triangle = edge_triangle(mesh->twins[edge]);
    }
    if (mesh->surface_of[triangle] != mesh->surface_of[end.triangle]) {
        return true; // it is above or below the goal
    }
    answer.end.triangle = triangle;
    return deliver(work, request, answer, delivered);
}

bool am_deliver_found(route_batch *work, const seeker *found, const route_request *request,
                      bool *delivered) {
    router *finder = work->finder;
    if (found->goal_segment == NOWHERE) {
        *delivered = !work->weighs;
        return work->weighs || am_refuse_route(work, request, found->triangle);
    }

    const crossing *crossings = finder->state.crossings.items;
    finder->edges.count = 0;
    for (int32_t i = found->crossing; i != NOWHERE; i = crossings[i].parent) {
        if (!ARRAY_PUSH(finder->memory, finder->edges, crossings[i].edge)) {
            return false;
        }
    }
    float tolls = work->pays_tolls ? am_tolls_along(work->ways->mesh, finder->edges.items,
                                                    (int32_t)finder->edges.count)
                                   : 0;
    route answer = {
        .triangle = found->triangle,
        .end = finder->goal_segments.items[found->goal_segment],
        .length = found->length,
        .tolls = tolls,
        .delay = most(found->delay - tolls, 0),
    };
    return deliver(work, request, answer, delivered);
}
