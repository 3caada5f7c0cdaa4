// A best-first search over trails. Each knows the true taut length along it, so the search is
// any-angle. A trail runs on for as long as there is only one way that can lead to a seeker, and
// waits in the queue at each fork. The first branch to leave a fork by a portal is followed. A
// later one is followed only if it is the best way to one of a few probe points along that portal.

#include "route/search.h"

#include "map/pockets.h"
#include "route/landmarks.h"
#include "route/pinches.h"

#include <string.h>

enum {
    LONGEST_RUN = 16, // portals without a fork, after which a trail takes its turn in the queue
    BRANCH_EFFORT = 4 // times that of a crossing
};

// What is left of a route counts for this much more than what is known of it. Where many ways are
// nearly as short, the search then follows one of them, and not all.
static const double LEAST_HASTE = 1.004;

// Among rooms or pillars there are ever more such ways. So a search for one seeker that drags on
// gets hastier, by a step for each so much effort. With landmarks the bound is close enough as it
// is.
static const double MOST_HASTE = 1.05;
static const float HASTE_STEP = 0.0075F;
enum {
    EFFORT_PER_HASTE = 450
};

typedef struct search {
    searcher *state;
    heap *memory;
    const search_query *query;
    const navmesh *mesh;

    // Of the seekers:
    extent box;
    bearings sighted;
    int32_t lowest_rank, rank_count;
    int32_t unfound; // how many have no route yet
    double costliest;

    double haste;
    int64_t hastens_at; // this effort
} search;

static int32_t seekers_below(const search *run, int32_t rank) {
    int32_t index = rank < run->lowest_rank ? 0 : rank - run->lowest_rank;
    return run->state->ranked_below.items[index < run->rank_count ? index : run->rank_count];
}

// Whether a seeker may be beyond an edge of a triangle. Either side of a pocket's mouth may have
// none.
static inline bool leads_to_seeker(const search *run, pocket here, int32_t edge) {
    int32_t twin = run->mesh->twins[edge];
    if (twin == NOWHERE) {
        return false;
    }
    pocket beyond = run->mesh->pockets[edge_triangle(twin)];
    bool is_inwards = beyond.rank > here.rank;
    pocket inner = is_inwards ? beyond : here;
    if (inner.end == 0) {
        return true;
    }
    int32_t inside = seekers_below(run, inner.end) - seekers_below(run, inner.rank);
    return is_inwards ? inside > 0 : inside < run->query->seeker_count;
}

// The search goes the other way than the walker.
static inline bool is_passable(const search *run, int32_t edge) {
    return edge_length(run->mesh, edge) >= 2 * run->query->radius &&
           !is_wrong_way(run->query->ways->rules, run->mesh, run->mesh->twins[edge]);
}

static bool leads_through_pinch(const search *run, const branch *next, int32_t edge) {
    const crossing *all = run->state->crossings.items;
    recent_portals way = {{edge}, 1};
    for (int32_t i = next->way.last;
         i != NOWHERE && look_back(run->mesh, &way, run->mesh->twins[all[i].edge]);) {
        i = all[i].parent;
    }
    return am_is_pinched(run->mesh, &way, run->query->radius);
}

static inline bool cross(search *run, branch *next, int32_t edge) {
    searcher *state = run->state;
    crossing through = {.corners = {edge_left(run->mesh, edge), edge_right(run->mesh, edge)},
                        .edge = run->mesh->twins[edge],
                        .parent = next->way.last};
    if (!ARRAY_PUSH(run->memory, state->crossings, through)) {
        return false;
    }
    am_trail_extend(&next->way, state->crossings.items, (int32_t)state->crossings.count - 1,
                    run->query->radius);
    next->delay += network_delay(run->query->ways, edge, run->query->heed_jams, run->query->radius);
    next->delay += run->query->pays_tolls ? stair_toll(run->mesh, edge) : 0;
    state->effort++;
    return true;
}

// Probes are evenly spaced over the part of a portal that a disc's centre can cross.
typedef struct probe_row {
    vec first, step;
} probe_row;

static probe_row probes_of(const search *run, int32_t edge) {
    int32_t portal = portal_of(run->mesh, edge);
    vec span = vec_sub(edge_left(run->mesh, portal), edge_right(run->mesh, portal));
    double margin = run->query->radius / vec_length(span);
    return (probe_row){vec_along(edge_right(run->mesh, portal), span, margin),
                       vec_scale(span, (1 - 2 * margin) / (PROBES - 1))};
}

static double distance_between(extent a, extent b) {
    return vec_length((vec){most(most(a.low.x - b.high.x, b.low.x - a.high.x), 0),
                            most(most(a.low.y - b.high.y, b.low.y - a.high.y), 0)});
}

// The shortest way from one point to another that touches a portal.
static double distance_by_way_of(vec from, vec to, vec left, vec right) {
    vec span = vec_sub(right, left);
    double before = fabs(vec_cross(span, vec_sub(from, left)));
    double after = fabs(vec_cross(span, vec_sub(to, left)));
    double along =
        (after * vec_dot(span, vec_sub(from, left)) + before * vec_dot(span, vec_sub(to, left))) /
        most((before + after) * vec_dot(span, span), 1e-30);
    vec touched = vec_along(left, span, clamp(along, 0, 1));
    return before + after > 0 ? vec_distance(from, touched) + vec_distance(touched, to) : 0;
}

// No route that follows the branch to a seeker costs less, but for the haste.
static open_branch bound_of(const search *run, const branch *next) {
    const crossing *through = &run->state->crossings.items[next->way.last];
    vec root = next->way.root.at;
    vec left = through->corners[LEFT];
    vec right = through->corners[RIGHT];
    extent portal = {{least(left.x, right.x), least(left.y, right.y)},
                     {most(left.x, right.x), most(left.y, right.y)}};
    double beyond = most(distance_between(portal, run->box),
                         am_distance_at_least(run->mesh, through->edge, &run->sighted));
    double rest = most(distance_to_segment(root, left, right) + beyond,
                       distance_between((extent){root, root}, run->box));
    rest = run->query->seeker_count == 1
               ? most(rest, distance_by_way_of(root, run->box.low, left, right))
               : rest;
    double known = next->way.length + next->delay - fabs(next->way.root.offset);
    return (open_branch){.bound = (float)(known + run->haste * rest), .rest = (float)rest};
}

static bool enqueue(search *run, const branch *waiting) {
    searcher *state = run->state;
    open_branch entry = bound_of(run, waiting);
    entry.branch = (int32_t)state->branches.count;
    state->effort += BRANCH_EFFORT;
    return ARRAY_PUSH(run->memory, state->branches, *waiting) &&
           am_frontier_push(&state->open, run->memory, entry);
}

// Lowers the record's costs to the branch's, and tells whether any was higher.
static bool improve(search *run, portal_record *record, const branch *tried) {
    probe_row row = probes_of(run, record->portal);
    bool gains = false;
    for (int probe = 0; probe < PROBES; probe++) {
        double length = am_trail_length(&tried->way, run->state->crossings.items,
                                        vec_along(row.first, row.step, probe), run->query->radius);
        float cost = (float)length + tried->delay;
        gains |= cost < record->costs[probe];
        record->costs[probe] = (float)least(record->costs[probe], cost);
    }
    run->state->effort += PROBES;
    return gains;
}

// Sets `gains` unless other branches have been better ways through a portal. Most portals see only
// one, so the first is not probed until a second comes.
static bool compare(search *run, const branch *tried, int32_t portal, bool *gains) {
    searcher *state = run->state;
    portal_record *record = am_frontier_record(&state->open, run->memory, portal);
    if (!record) {
        return false;
    }
    if (record->first == NOWHERE) {
        record->first = (int32_t)state->branches.count;
        *gains = true;
        return ARRAY_PUSH(run->memory, state->branches, *tried);
    }
    if (record->costs[0] == INFINITY) {
        improve(run, record, &state->branches.items[record->first]);
    }
    *gains = improve(run, record, tried);
    return true;
}

// Offers the branch to the seekers in a triangle, which is the one that it has reached.
static inline void offer(search *run, const branch *found, int32_t triangle) {
    int32_t index = run->mesh->pockets[triangle].rank - run->lowest_rank;
    if (index < 0 || index >= run->rank_count) {
        return;
    }
    const int32_t *below = &run->state->ranked_below.items[index];
    const segment *end = &run->query->goal_segments->items[found->goal_segment].edge;
    for (int32_t i = below[0]; i < below[1]; i++) {
        seeker *looking = &run->query->seekers[run->state->by_rank.items[i]];
        if (looking->triangle != triangle) {
            continue; // all of a patch has one rank
        }
        double length = found->way.last == NOWHERE
                            ? distance_to_segment(looking->at, end->from, end->to)
                            : am_trail_length(&found->way, run->state->crossings.items, looking->at,
                                              run->query->radius);
        run->state->effort++;
        if (looking->goal_segment == NOWHERE) {
            run->unfound--;
            run->costliest = most(run->costliest, length + found->delay);
        } else if (length + found->delay >= looking->length + looking->delay) {
            continue;
        }
        looking->length = length;
        looking->delay = found->delay;
        looking->goal_segment = found->goal_segment;
        looking->crossing = found->way.last;
    }
}

// Follows a branch through an edge of the triangle that it has reached, and on to the next fork.
static bool branch_off(search *run, branch next, int32_t edge) {
    for (int crossed = 1; is_passable(run, edge); crossed++) {
        if (may_pinch(run->mesh, edge) && leads_through_pinch(run, &next, edge)) {
            break;
        }
        bool gains = true;
        if (!cross(run, &next, edge) ||
            (crossed == 1 && !compare(run, &next, portal_of(run->mesh, edge), &gains))) {
            return false;
        }
        int32_t entry = run->mesh->twins[edge];
        offer(run, &next, edge_triangle(entry));

        pocket here = run->mesh->pockets[edge_triangle(entry)];
        bool goes_right = leads_to_seeker(run, here, edge_next(entry));
        bool goes_left = leads_to_seeker(run, here, edge_previous(entry));
        if (!gains || !(goes_right || goes_left)) {
            break;
        }
        if ((goes_right && goes_left) || crossed == LONGEST_RUN) {
            return enqueue(run, &next);
        }
        edge = goes_right ? edge_next(entry) : edge_previous(entry);
    }
    return true;
}

static bool follow(search *run, int32_t index) {
    int32_t entry = run->state->crossings.items[run->state->branches.items[index].way.last].edge;
    pocket here = run->mesh->pockets[edge_triangle(entry)];
    for (int32_t edge = edge_next(entry); edge != entry; edge = edge_next(edge)) {
        if (leads_to_seeker(run, here, edge) &&
            !branch_off(run, run->state->branches.items[index], edge)) {
            return false;
        }
    }
    return true;
}

// Trails start from the points of the goal segment that are nearest to the probes about it.
static bool start_from(search *run, int32_t goal_segment_index) {
    const goal_segment *goal = &run->query->goal_segments->items[goal_segment_index];
    branch start = {.way = trail_from(goal->edge.from),
                    .goal_segment = goal_segment_index,
                    .delay = goal->delay};
    offer(run, &start, goal->triangle);

    bool is_point = vec_distance(goal->edge.from, goal->edge.to) == 0;
    for (int32_t edge = 3 * goal->triangle; edge < 3 * goal->triangle + 3; edge++) {
        if (!leads_to_seeker(run, run->mesh->pockets[goal->triangle], edge) ||
            !is_passable(run, edge)) {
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

static int32_t rank_of(const search *run, int32_t seeker_index) {
    return run->mesh->pockets[run->query->seekers[seeker_index].triangle].rank;
}

static void survey_seekers(search *run) {
    extent *box = &run->box;
    *box = (extent){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    run->sighted = am_no_bearings();
    run->lowest_rank = INT32_MAX;
    int32_t highest_rank = 0;
    for (int32_t i = 0; i < run->query->seeker_count; i++) {
        seeker *looking = &run->query->seekers[i];
        looking->goal_segment = NOWHERE;
        box->low = (vec){least(box->low.x, looking->at.x), least(box->low.y, looking->at.y)};
        box->high = (vec){most(box->high.x, looking->at.x), most(box->high.y, looking->at.y)};
        am_take_bearings(run->mesh, looking->triangle, looking->at, &run->sighted);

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

static void hasten(search *run) {
    run->hastens_at += EFFORT_PER_HASTE;
    if (run->query->seeker_count == 1 && !run->mesh->landmarks &&
        run->haste + HASTE_STEP <= MOST_HASTE) {
        run->haste += HASTE_STEP;
        am_frontier_raise(&run->state->open, HASTE_STEP);
    }
}

bool am_search(searcher *state, heap *memory, const search_query *query) {
    search run = {.state = state,
                  .memory = memory,
                  .query = query,
                  .mesh = query->ways->mesh,
                  .unfound = query->seeker_count,
                  .haste = LEAST_HASTE,
                  .hastens_at = state->effort + EFFORT_PER_HASTE};
    state->crossings.count = 0;
    state->branches.count = 0;
    frontier_clear(&state->open);
    survey_seekers(&run);
    if (!rank_seekers(&run)) {
        return false;
    }

    for (size_t i = 0; i < query->goal_segments->count; i++) {
        if (!start_from(&run, (int32_t)i)) {
            return false;
        }
    }
    while (state->open.queue.count > 0) {
        if (state->effort > run.hastens_at) {
            hasten(&run);
        }
        open_branch next = am_frontier_pop(&state->open);
        if (run.unfound == 0 && next.bound >= run.costliest) {
            break;
        }
        if (!follow(&run, next.branch)) {
            return false;
        }
    }
    return true;
}
