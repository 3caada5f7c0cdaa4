// Requests are grouped by target. A group is served in rounds, each a search for the smallest body
// left, whose result also serves every slightly larger body that fits along it.

#include "route/router.h"

#include "amble/agent.h"
#include "route/free_point.h"
#include "route/sight.h"

#include <string.h>

static const double SIMILAR_SIZE = 1.5;  // bodies up to this many times the smallest share a search
static const double POINT_RADIUS = 1e-4; // metres: a disc that gets through any gap worth the name

// What an answer costs besides its search.
enum {
    REQUEST_EFFORT = 8,
    EDGES_PER_EFFORT = 4,
};

typedef struct batch {
    router *finder;
    allowance *left;
    const network *ways;
    bool heed_jams;
    route_receiver *receive;
    void *context;

    // Of the round in hand:
    double radius;
    bool has_point_goal_segments;
} batch;

static bool hand_over(batch *work, const route_request *request, const route *answer) {
    work->left->answers--;
    work->left->effort -= REQUEST_EFFORT + answer->edge_count / EDGES_PER_EFFORT;
    return work->receive(work->context, request, answer);
}

// With the guard off, a body can be inside a fixed one, and so off the network's floor.
static int32_t start_triangle(const navmesh *mesh, const route_request *request) {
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

static bool reaches_any(const navmesh *mesh, int32_t triangle,
                        const goal_segment_list *goal_segments, double radius) {
    for (size_t i = 0; triangle != NOWHERE && i < goal_segments->count; i++) {
        if (am_mesh_widest_way(mesh, triangle, goal_segments->items[i].triangle) >= 2 * radius) {
            return true;
        }
    }
    return false;
}

// Tells the requester whether a smaller body would have had a route.
static bool refuse(batch *work, const route_request *request, int32_t triangle) {
    router *finder = work->finder;
    const navmesh *mesh = work->ways->mesh;
    if (!work->has_point_goal_segments &&
        !am_find_goal_segments(finder->memory, mesh, request->goal, POINT_RADIUS,
                               &finder->point_goal_segments)) {
        return false;
    }
    work->has_point_goal_segments = true;
    bool narrow = reaches_any(mesh, triangle, &finder->point_goal_segments, POINT_RADIUS);
    return hand_over(work, request, &(route){.status = narrow ? AMBLE_TOO_WIDE : AMBLE_NO_ROUTE});
}

// Hands over the route in the router's `edges`, which are in walking order, if the body fits.
static bool deliver(batch *work, const route_request *request, route answer, bool *delivered) {
    const navmesh *mesh = work->ways->mesh;
    int32_t *edges = work->finder->edges.items;
    int32_t count = (int32_t)work->finder->edges.count;
    double radius = route_radius(request->radius);

    bool is_larger = radius > work->radius;
    *delivered = !is_larger || am_trim_goal_segment(mesh, &answer.end, radius);
    for (int32_t i = 0; is_larger && i < count; i++) {
        *delivered = *delivered && edge_length(mesh, edges[i]) >= 2 * radius;
    }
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
    return hand_over(work, request, &answer);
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
static goal_segment nearest_goal_segment(const batch *work, const area *place, vec from) {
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
static bool try_straight(batch *work, const route_request *request, int32_t triangle,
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
        if (mesh->twins[edge] == NOWHERE ||
            network_delay(work->ways, edge, work->heed_jams, work->radius) > 0 ||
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

static bool deliver_found(batch *work, const seeker *found, const route_request *request,
                          bool *delivered) {
    router *finder = work->finder;
    if (found->goal_segment == NOWHERE) {
        *delivered = true;
        return refuse(work, request, found->triangle);
    }

    const crossing *crossings = finder->state.crossings.items;
    finder->edges.count = 0;
    for (int32_t i = found->crossing; i != NOWHERE; i = crossings[i].parent) {
        if (!ARRAY_PUSH(finder->memory, finder->edges, crossings[i].edge)) {
            return false;
        }
    }
    route answer = {
        .triangle = found->triangle,
        .end = finder->goal_segments.items[found->goal_segment],
        .length = found->length,
        .delay = found->delay,
    };
    return deliver(work, request, answer, delivered);
}

// Answers the request if that needs no search, and otherwise lists it as a seeker.
static bool admit(batch *work, keyed *entries, int32_t index) {
    router *finder = work->finder;
    const route_request *request = &finder->requests.items[entries[index].item];
    int32_t triangle = start_triangle(work->ways->mesh, request);

    bool answered = false;
    if (!reaches_any(work->ways->mesh, triangle, &finder->goal_segments, work->radius)) {
        answered = true;
        if (!refuse(work, request, triangle)) {
            return false;
        }
    } else if (!try_straight(work, request, triangle, &answered)) {
        return false;
    }

    if (answered) {
        entries[index].item = NOWHERE;
        return true;
    }
    seeker looking = {.at = grid_metres(request->from.at), .triangle = triangle, .request = index};
    return ARRAY_PUSH(finder->memory, finder->seekers, looking);
}

// The entries are one target's, by rising radius; those that are answered become NOWHERE. The
// first is always answered.
static bool serve_round(batch *work, keyed *entries, int32_t count) {
    router *finder = work->finder;
    const route_request *requests = finder->requests.items;
    const route_request *smallest = &requests[entries[0].item];
    work->radius = route_radius(smallest->radius);
    if (!am_find_goal_segments(finder->memory, work->ways->mesh, smallest->goal, work->radius,
                               &finder->goal_segments)) {
        return false;
    }

    for (size_t i = 0; smallest->goal.place && i < finder->goal_segments.count; i++) {
        goal_segment *end = &finder->goal_segments.items[i];
        int32_t on = work->ways->mesh->surface_of[end->triangle];
        end->delay = am_network_bars(work->ways, end->edge.from, end->edge.to, on, work->radius)
                         ? SHUT_DELAY
                         : 0;
    }

    finder->seekers.count = 0;
    for (int32_t i = 0; i < count; i++) {
        if (entries[i].item != NOWHERE &&
            requests[entries[i].item].radius <= SIMILAR_SIZE * smallest->radius &&
            !admit(work, entries, i)) {
            return false;
        }
    }

    search_query query = {work->ways,
                          work->heed_jams,
                          work->radius,
                          &finder->goal_segments,
                          finder->seekers.items,
                          (int32_t)finder->seekers.count};
    finder->state.effort = 0;
    if (query.seeker_count > 0 && !am_search(&finder->state, finder->memory, &query)) {
        return false;
    }
    work->left->effort -= finder->state.effort;
    for (int32_t i = 0; i < query.seeker_count; i++) {
        keyed *entry = &entries[query.seekers[i].request];
        bool delivered;
        if (!deliver_found(work, &query.seekers[i], &requests[entry->item], &delivered)) {
            return false;
        }
        entry->item = delivered ? NOWHERE : entry->item;
    }
    return true;
}

static uint64_t target_key(const route_request *request) {
    if (request->goal.place) {
        return (uint64_t)1 << 63 | request->place_number;
    }
    return (uint64_t)(request->goal.point.at.x + GRID_LIMIT) << 32 |
           (uint64_t)(request->goal.point.at.y + GRID_LIMIT);
}

static bool same_target(const route_request *a, const route_request *b) {
    return target_key(a) == target_key(b) &&
           (a->goal.place || a->goal.point.surface == b->goal.point.surface);
}

// By the first request for the same target, then by radius. Positive floats sort as their bits do.
static bool sort_requests(router *finder) {
    const route_request *requests = finder->requests.items;
    size_t count = finder->requests.count;
    size_t slots = 2;
    while (slots < 2 * count) {
        slots *= 2;
    }
    if (!ARRAY_RESERVE(finder->memory, finder->order, 2 * count) ||
        !ARRAY_RESERVE(finder->memory, finder->firsts, slots)) {
        return false;
    }

    int32_t *firsts = memset(finder->firsts.items, 0xff, slots * sizeof *firsts); // all NOWHERE
    for (int32_t i = 0; i < (int32_t)count; i++) {
        size_t slot = hash_slot(target_key(&requests[i]), slots);
        while (firsts[slot] != NOWHERE && !same_target(&requests[firsts[slot]], &requests[i])) {
            slot = (slot + 1) & (slots - 1);
        }
        firsts[slot] = firsts[slot] == NOWHERE ? i : firsts[slot];

        uint32_t bits;
        memcpy(&bits, &requests[i].radius, sizeof bits);
        finder->order.items[i] = (keyed){(uint64_t)firsts[slot] << 32 | bits, i};
    }
    am_sort(finder->order.items, finder->order.items + count, count);
    return true;
}

static bool serve_all(batch *work) {
    router *finder = work->finder;
    if (!sort_requests(finder)) {
        return false;
    }

    keyed *order = finder->order.items;
    int32_t count = (int32_t)finder->requests.count;
    for (int32_t first = 0, end = 0; first < count && !allowance_is_spent(work->left); first++) {
        if (first == end) {
            work->has_point_goal_segments = false;
            while (end < count && order[end].key >> 32 == order[first].key >> 32) {
                end++;
            }
        }
        if (order[first].item != NOWHERE && !serve_round(work, order + first, end - first)) {
            return false;
        }
    }
    return true;
}

bool am_router_run_within(router *finder, allowance *left, const network *ways, bool heed_jams,
                          route_receiver *receive, void *context) {
    batch work = {finder, left, ways, heed_jams, receive, context, 0, false};
    bool served = finder->requests.count == 0 || serve_all(&work);
    finder->requests.count = 0;
    return served;
}

bool am_router_run(router *finder, const network *ways, bool heed_jams, route_receiver *receive,
                   void *context) {
    allowance endless = {.answers = INT64_MAX};
    return am_router_run_within(finder, &endless, ways, heed_jams, receive, context);
}
