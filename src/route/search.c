// A best-first search over trails. Each knows the true taut length along it, so the search is
// any-angle. A trail runs on for as long as there is only one way that can lead to a seeker. At a
// fork, each branch is kept only if it is the best way to one of a few probe points on its portal.

#include "route/search.h"

#include "map/pockets.h"
#include "route/landmarks.h"

#include <string.h>

enum {
    LONGEST_RUN = 48,  // portals without a fork, after which a trail takes its turn in the queue
    BRANCH_EFFORT = 12 // times that of a crossing
};

typedef struct search {
    searcher *state;
    heap *memory;
    const search_query *query;
    const mesh *floor;

    // Of the seekers:
    extent box;
    bearings sighted;
    int32_t lowest_rank, rank_count;
    int32_t unfound; // how many have no route yet
    double costliest;
} search;

static int32_t seekers_below(const search *run, int32_t rank) {
    int32_t index = rank < run->lowest_rank ? 0 : rank - run->lowest_rank;
    return run->state->ranked_below.items[index < run->rank_count ? index : run->rank_count];
}

// Whether a seeker may be beyond a portal. Either side of a pocket's mouth may have none.
static bool leads_to_seeker(const search *run, int32_t edge) {
    pocket here = run->floor->pockets[edge_triangle(edge)];
    pocket beyond = run->floor->pockets[edge_triangle(run->floor->twins[edge])];
    bool is_inwards = beyond.rank > here.rank;
    pocket inner = is_inwards ? beyond : here;
    if (inner.end == 0) {
        return true;
    }
    int32_t inside = seekers_below(run, inner.end) - seekers_below(run, inner.rank);
    return is_inwards ? inside > 0 : inside < run->query->seeker_count;
}

static inline bool is_worth_crossing(const search *run, int32_t edge) {
    return run->floor->twins[edge] != NOWHERE && leads_to_seeker(run, edge) &&
           edge_length(run->floor, edge) >= 2 * run->query->radius;
}

static inline bool cross(search *run, branch *next, int32_t edge) {
    searcher *state = run->state;
    crossing through = {.corners = {edge_left(run->floor, edge), edge_right(run->floor, edge)},
                        .edge = run->floor->twins[edge],
                        .parent = next->way.last};
    if (!ARRAY_PUSH(run->memory, state->crossings, through)) {
        return false;
    }
    am_trail_extend(&next->way, state->crossings.items, (int32_t)state->crossings.count - 1,
                    run->query->radius);
    next->delay += network_delay(run->query->ways, edge, run->query->heed_jams);
    state->effort++;
    return true;
}

// Probes are evenly spaced over the part of a portal that a disc's centre can cross.
typedef struct probe_row {
    vec first, step;
    double spacing;
} probe_row;

static probe_row probes_of(const search *run, int32_t edge) {
    int32_t portal = portal_of(run->floor, edge);
    vec span = vec_sub(edge_left(run->floor, portal), edge_right(run->floor, portal));
    double width = vec_length(span);
    vec along = vec_scale(span, 1 / width);
    double spacing = (width - 2 * run->query->radius) / (PROBES - 1);
    return (probe_row){vec_along(edge_right(run->floor, portal), along, run->query->radius),
                       vec_scale(along, spacing), spacing};
}

static double distance_to_box(extent box, vec point) {
    return vec_length((vec){most(most(box.low.x - point.x, point.x - box.high.x), 0),
                            most(most(box.low.y - point.y, point.y - box.high.y), 0)});
}

// No route that follows the branch to a seeker costs less.
static double bound_of(const search *run, const branch *next, int32_t edge, probe_row row) {
    double as_the_crow_flies = INFINITY;
    double so_far = INFINITY;
    for (int probe = 0; probe < PROBES; probe++) {
        double rest = distance_to_box(run->box, vec_along(row.first, row.step, probe));
        as_the_crow_flies = least(as_the_crow_flies, next->costs[probe] + rest);
        so_far = least(so_far, next->costs[probe]);
    }
    double by_landmarks = so_far + am_distance_at_least(run->floor, edge, &run->sighted);
    return most(as_the_crow_flies, by_landmarks) - row.spacing;
}

// Takes a branch on through an edge of the triangle that it has reached, if that is any gain.
static bool branch_off(search *run, branch next, int32_t edge) {
    searcher *state = run->state;
    next.record = am_frontier_record(&state->open, run->memory, portal_of(run->floor, edge));
    if (next.record < 0 || !cross(run, &next, edge)) {
        return false;
    }
    state->effort += BRANCH_EFFORT;

    probe_row row = probes_of(run, edge);
    float *best = state->open.records.items[next.record].costs;
    bool gains = false;
    for (int probe = 0; probe < PROBES; probe++) {
        double length = am_trail_length(&next.way, state->crossings.items,
                                        vec_along(row.first, row.step, probe), run->query->radius);
        next.costs[probe] = (float)length + next.delay;
        gains |= next.costs[probe] < best[probe];
        best[probe] = (float)least(best[probe], next.costs[probe]);
    }
    if (!gains) {
        return true;
    }
    open_branch entry = {(float)bound_of(run, &next, edge, row), (int32_t)state->branches.count};
    return ARRAY_PUSH(run->memory, state->branches, next) &&
           am_frontier_push(&state->open, run->memory, entry);
}

// Offers the branch to the seekers in a triangle, which is the one that it has reached.
static inline void offer(search *run, const branch *found, int32_t triangle) {
    int32_t index = run->floor->pockets[triangle].rank - run->lowest_rank;
    if (index < 0 || index >= run->rank_count) {
        return;
    }
    const int32_t *below = &run->state->ranked_below.items[index];
    const segment *end = &run->query->sills->items[found->sill].edge;
    for (int32_t i = below[0]; i < below[1]; i++) {
        seeker *looking = &run->query->seekers[run->state->by_rank.items[i]];
        double length = found->way.last == NOWHERE
                            ? distance_to_segment(looking->at, end->from, end->to)
                            : am_trail_length(&found->way, run->state->crossings.items,
                                              looking->at, run->query->radius);
        run->state->effort++;
        if (looking->sill == NOWHERE) {
            run->unfound--;
            run->costliest = most(run->costliest, length + found->delay);
        } else if (length + found->delay >= looking->length + looking->delay) {
            continue;
        }
        looking->length = length;
        looking->delay = found->delay;
        looking->sill = found->sill;
        looking->crossing = found->way.last;
    }
}

// Trails start from the points of the sill that are nearest to the probes about it.
static bool start_from(search *run, int32_t sill_index) {
    const sill *goal = &run->query->sills->items[sill_index];
    branch start = {.way = trail_from(goal->edge.from), .sill = sill_index, .delay = goal->delay};
    offer(run, &start, goal->triangle);

    bool is_point = vec_distance(goal->edge.from, goal->edge.to) == 0;
    for (int32_t edge = 3 * goal->triangle; edge < 3 * goal->triangle + 3; edge++) {
        if (!is_worth_crossing(run, edge)) {
            continue;
        }
        probe_row row = probes_of(run, edge);
        for (int probe = 0; probe < (is_point ? 1 : PROBES); probe++) {
            vec toward = vec_along(row.first, row.step, probe);
            start.way = trail_from(nearest_on_segment(toward, goal->edge.from, goal->edge.to));
            if (!branch_off(run, start, edge)) {
                return false;
            }
        }
    }
    return true;
}

static bool is_outdone(const search *run, const branch *taken) {
    const float *best = run->state->open.records.items[taken->record].costs;
    for (int probe = 0; probe < PROBES; probe++) {
        if (taken->costs[probe] <= best[probe]) {
            return false;
        }
    }
    return true;
}

// Follows a branch to the next fork.
static bool follow(search *run, branch taken) {
    int32_t entry = run->state->crossings.items[taken.way.last].edge;
    offer(run, &taken, edge_triangle(entry));
    if (is_outdone(run, &taken)) {
        return true;
    }

    for (int crossed = 0;; crossed++) {
        int32_t right = edge_next(entry);
        int32_t left = edge_previous(entry);
        bool goes_right = is_worth_crossing(run, right);
        bool goes_left = is_worth_crossing(run, left);
        if (goes_right == goes_left || crossed == LONGEST_RUN) {
            return (!goes_right || branch_off(run, taken, right)) &&
                   (!goes_left || branch_off(run, taken, left));
        }

        int32_t edge = goes_right ? right : left;
        if (!cross(run, &taken, edge)) {
            return false;
        }
        entry = run->floor->twins[edge];
        offer(run, &taken, edge_triangle(entry));
    }
}

static int32_t rank_of(const search *run, int32_t seeker_index) {
    return run->floor->pockets[run->query->seekers[seeker_index].triangle].rank;
}

static void survey_seekers(search *run) {
    extent *box = &run->box;
    *box = (extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    run->sighted = am_no_bearings();
    run->lowest_rank = INT32_MAX;
    int32_t highest_rank = 0;
    for (int32_t i = 0; i < run->query->seeker_count; i++) {
        seeker *looking = &run->query->seekers[i];
        looking->sill = NOWHERE;
        box->low = (vec){least(box->low.x, looking->at.x), least(box->low.y, looking->at.y)};
        box->high = (vec){most(box->high.x, looking->at.x), most(box->high.y, looking->at.y)};
        am_take_bearings(run->floor, looking->triangle, looking->at, &run->sighted);

        int32_t rank = rank_of(run, i);
        run->lowest_rank = rank < run->lowest_rank ? rank : run->lowest_rank;
        highest_rank = rank > highest_rank ? rank : highest_rank;
    }
    run->rank_count = highest_rank - run->lowest_rank + 1;
}

// A counting sort.
static bool rank_seekers(search *run) {
    searcher *state = run->state;
    int32_t count = run->query->seeker_count;
    if (!ARRAY_RESERVE(run->memory, state->by_rank, (size_t)count) ||
        !ARRAY_RESERVE(run->memory, state->ranked_below, (size_t)run->rank_count + 1)) {
        return false;
    }

    int32_t *below = state->ranked_below.items;
    memset(below, 0, ((size_t)run->rank_count + 1) * sizeof *below);
    for (int32_t i = 0; i < count; i++) {
        below[rank_of(run, i) - run->lowest_rank]++;
    }
    for (int32_t index = 0; index < run->rank_count; index++) {
        below[index + 1] += below[index];
    }
    for (int32_t i = count - 1; i >= 0; i--) {
        state->by_rank.items[--below[rank_of(run, i) - run->lowest_rank]] = i;
    }
    return true;
}

bool am_search(searcher *state, heap *memory, const search_query *query) {
    search run = {.state = state,
                  .memory = memory,
                  .query = query,
                  .floor = query->ways->floor,
                  .unfound = query->seeker_count};
    state->crossings.count = 0;
    state->branches.count = 0;
    frontier_clear(&state->open);
    survey_seekers(&run);
    if (!rank_seekers(&run)) {
        return false;
    }

    for (size_t i = 0; i < query->sills->count; i++) {
        if (!start_from(&run, (int32_t)i)) {
            return false;
        }
    }
    while (state->open.queue.count > 0) {
        open_branch next = am_frontier_pop(&state->open);
        if (run.unfound == 0 && next.bound >= run.costliest) {
            break;
        }
        if (!follow(&run, state->branches.items[next.branch])) {
            return false;
        }
    }
    return true;
}
