// Requests are grouped by target. A group is served in rounds, each a search for the smallest body
// left, whose result also serves every slightly larger body that fits along it.
// The shortest route is tried first, and those that costs or links may better are then weighed.

#include "route/router.h"

#include "map/terrain.h"
#include "route/answers.h"

#include <string.h>

static const double SIMILAR_SIZE = 1.5; // bodies up to this many times the smallest share a search
static const double SAME_SIZE = 1.2;    // likewise, where routes have bends

// Its shortest route is then hardly ever the cheapest.
static bool must_take_dear_stairs(const route_batch *work, const route_request *request) {
    const goal_segment_list *all = &work->finder->goal_segments;
    bool must = has_stairs(work->ways->mesh);
    for (size_t i = 0; must && i < all->count; i++) {
        must = work->ways->mesh->surface_of[all->items[i].triangle] != request->from.surface;
    }
    return must;
}

// Answers the request if that needs no search, and otherwise lists it as a seeker.
static bool admit(route_batch *work, keyed *entries, int32_t index) {
    router *finder = work->finder;
    const route_request *request = &finder->requests.items[entries[index].item];
    int32_t triangle = am_start_triangle(work->ways->mesh, request);

    bool answered = false;
    if (!am_may_walk_there(work, request, triangle)) {
        entries[index].item = work->weighs ? entries[index].item : NOWHERE;
        return work->weighs || am_refuse_route(work, request, triangle);
    }
    if (work->weighs && must_take_dear_stairs(work, request)) {
        return true;
    }
    if (!am_try_straight(work, request, triangle, &answered)) {
        return false;
    }
    if (answered) {
        entries[index].item = NOWHERE;
        return true;
    }
    seeker looking = {.at = grid_metres(request->from.at), .triangle = triangle, .request = index};
    return ARRAY_PUSH(finder->memory, finder->seekers, looking);
}

static bool find_goal(route_batch *work, const route_request *smallest) {
    router *finder = work->finder;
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
    return true;
}

static search_query query_for_seekers(const route_batch *work) {
    router *finder = work->finder;
    return (search_query){work->ways,
                          work->heed_jams,
                          work->radius,
                          &finder->goal_segments,
                          finder->seekers.items,
                          (int32_t)finder->seekers.count,
                          work->pays_tolls};
}

static bool serve_shortest(route_batch *work, const route_request *smallest, keyed *entries,
                           int32_t count) {
    router *finder = work->finder;
    const route_request *requests = finder->requests.items;
    finder->seekers.count = 0;
    for (int32_t i = 0; i < count; i++) {
        if (entries[i].item != NOWHERE &&
            requests[entries[i].item].radius <= SIMILAR_SIZE * smallest->radius &&
            !admit(work, entries, i)) {
            return false;
        }
    }

    search_query query = query_for_seekers(work);
    finder->state.effort = 0;
    if (query.seeker_count > 0 && !am_search(&finder->state, finder->memory, &query)) {
        return false;
    }
    work->left->effort -= finder->state.effort;
    for (int32_t i = 0; i < query.seeker_count; i++) {
        keyed *entry = &entries[query.seekers[i].request];
        bool delivered;
        if (!am_deliver_found(work, &query.seekers[i], &requests[entry->item], &delivered)) {
            return false;
        }
        entry->item = delivered ? NOWHERE : entry->item;
    }
    return true;
}

static bool list_undecided(route_batch *work, const route_request *smallest, keyed *entries,
                           int32_t count) {
    router *finder = work->finder;
    bool listed = true;
    finder->seekers.count = 0;
    for (int32_t i = 0; listed && i < count; i++) {
        const route_request *request =
            entries[i].item == NOWHERE ? NULL : &finder->requests.items[entries[i].item];
        if (!request || request->radius > SAME_SIZE * smallest->radius) {
            continue;
        }
        seeker looking = {grid_metres(request->from.at),
                          am_start_triangle(work->ways->mesh, request), .request = i};
        if (am_may_walk_there(work, request, looking.triangle) ||
            am_reaches_any(work, request, looking.triangle, &finder->goal_segments, work->radius)) {
            listed = ARRAY_PUSH(finder->memory, finder->seekers, looking);
        } else {
            entries[i].item = NOWHERE;
            listed = am_refuse_route(work, request, looking.triangle);
        }
    }
    return listed;
}

static bool serve_cheapest(route_batch *work, const route_request *smallest, keyed *entries,
                           int32_t count) {
    router *finder = work->finder;
    weigher *scales = &finder->scales;
    if (!list_undecided(work, smallest, entries, count)) {
        return false;
    }
    weighed_query query = {query_for_seekers(work), smallest->rates, smallest->speed};
    scales->effort = 0;
    bool served = query.plain.seeker_count == 0 || am_weigh(scales, finder->memory, &query);
    work->left->effort -= scales->effort;
    for (int32_t i = 0; served && i < query.plain.seeker_count; i++) {
        keyed *entry = &entries[query.plain.seekers[i].request];
        const route_request *request = &finder->requests.items[entry->item];
        route answer;
        if (scales->boardings.items[i].station == NOWHERE) {
            served = am_refuse_route(work, request, query.plain.seekers[i].triangle);
        } else if (!am_trace_weighed(scales, finder->memory, &query, i, &answer)) {
            return false;
        } else if (am_fits_along(work, request, answer.edges, answer.edge_count, &answer.end) &&
                   (answer.link == 0 || link_takes(work->ways->links, answer.link - 1,
                                                   route_radius(request->radius)))) {
            served = am_hand_over(work, request, &answer);
        } else {
            continue;
        }
        entry->item = NOWHERE;
    }
    return served;
}

// The entries are one target's, by rising radius; those that are answered become NOWHERE. The
// first is always answered.
static bool serve_round(route_batch *work, keyed *entries, int32_t count) {
    router *finder = work->finder;
    const route_request *smallest = &finder->requests.items[entries[0].item];
    const network *ways = work->ways;
    tariff prices = tariff_for(ways, smallest->rates);
    work->ways->known = smallest->known;
    work->weighs = !smallest->is_on_foot &&
                   (smallest->rates || ways->costs->has_any || ways->rules->stairs.count > 0 ||
                    ways->links->by_triangle.count > 0 ||
                    (ways->mesh->terrain && !ways->mesh->terrain->is_plain));
    work->pays_tolls = !smallest->is_on_foot && !work->weighs && has_stairs(ways->mesh);
    work->least_price = work->weighs ? walking_price(am_least_price(&prices)) : 1;
    if (!find_goal(work, smallest)) {
        return false;
    }
    if (!work->weighs) {
        return serve_shortest(work, smallest, entries, count);
    }

    // Where there are roads, the shortest route is hardly ever the cheapest.
    am_cells_begin(&finder->scales.map, finder->memory, prices, work->radius);
    return (work->least_price < price_of(smallest->rates, 0, 1) ||
            serve_shortest(work, smallest, entries, count)) &&
           !finder->scales.map.has_failed && serve_cheapest(work, smallest, entries, count);
}

static uint64_t target_key(const route_request *request) {
    if (request->goal.place) {
        return (uint64_t)1 << 63 | request->place_number;
    }
    return (uint64_t)(request->goal.point.at.x + GRID_LIMIT) << 32 |
           (uint64_t)(request->goal.point.at.y + GRID_LIMIT);
}

static bool know_alike(const known_doors *a, const known_doors *b) {
    return a == b || (a && b && memcmp(a, b, sizeof *a) == 0);
}

static bool same_target(const route_request *a, const route_request *b) {
    return target_key(a) == target_key(b) && a->is_on_foot == b->is_on_foot &&
           a->filter_number == b->filter_number && know_alike(a->known, b->known) &&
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

static bool serve_all(route_batch *work) {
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
    network seen = *ways;
    route_batch work = {finder, left, &seen, heed_jams, receive, .context = context};
    bool served = finder->requests.count == 0 || serve_all(&work);
    finder->requests.count = 0;
    return !am_connection_has_failed(&finder->ties) && served;
}

bool am_router_run(router *finder, const network *ways, bool heed_jams, route_receiver *receive,
                   void *context) {
    allowance endless = {.answers = INT64_MAX};
    return am_router_run_within(finder, &endless, ways, heed_jams, receive, context);
}
