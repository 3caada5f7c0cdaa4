// A best-first search over points along the windows (Lanthier, Maheshwari and Sack 1996), with two
// changes that make a few points enough. Within one price a way runs straight on from where it last
// turned, whichever points it goes by. And where the price changes, it may slide along the cheap
// side of the window, to cross the dear one at the angle that Snell's law gives.

#include "route/weighing.h"

#include "map/pockets.h"
#include "route/free_point.h"
#include "route/pinches.h"

enum {
    // Points on a window. There are more if it is long beside the trip.
    FEWEST_POINTS = 3,
    MOST_POINTS = 16,
    POINTS_PER_TRIP = 24,

    CELL_EFFORT = 12,        // a point counts as one
    RECKONING_INTERVAL = 64, // stations
};

static const double HASTE = 1.004; // as in search.c

typedef struct search {
    weigher *state;
    heap *memory;
    const weighed_query *query;
    const link_list *links;
    cell_map *map;
    double least_price, spacing;

    extent box;                        // of the seekers
    int32_t lowest_rank, highest_rank; // of their triangles, and those of links
    int32_t unfound;

    // No way from the seekers that takes a short cut costs less than `to_cut` and the walk from
    // `cuts`.
    double to_cut;
    extent cuts;
} search;

static double distance_to_box(vec point, extent box) {
    return vec_length((vec){most(most(box.low.x - point.x, point.x - box.high.x), 0),
                            most(most(box.low.y - point.y, point.y - box.high.y), 0)});
}

static extent widened(extent box, vec point) {
    return (extent){{least(box.low.x, point.x), least(box.low.y, point.y)},
                    {most(box.high.x, point.x), most(box.high.y, point.y)}};
}

static void enqueue(search *run, int32_t number) {
    const station *one = &run->state->stations.items[number];
    double rest = run->least_price * distance_to_box(one->at, run->box);
    rest = run->to_cut < rest
               ? least(rest, run->to_cut + run->least_price * distance_to_box(one->at, run->cuts))
               : rest;
    open_branch entry = {.bound = (float)(one->cost + HASTE * rest), .branch = number};
    run->map->has_failed |= !am_frontier_push(&run->state->open, run->memory, entry);
}

static bool add_station(search *run, station added) {
    run->map->has_failed |= !ARRAY_PUSH(run->memory, run->state->stations, added);
    return !run->map->has_failed;
}

// Where a way from `dear` should meet a line, to go on along that to `cheap`, which is on it. The
// ratio is of the two prices, and below one.
static vec refract(vec dear, vec cheap, segment line, double ratio) {
    vec along = vec_unit(vec_sub(line.to, line.from));
    double foot = vec_dot(vec_sub(dear, cheap), along);
    double slant = fabs(vec_cross(along, vec_sub(dear, cheap))) * ratio / sqrt(1 - ratio * ratio);
    double slide = foot > 0 ? most(foot - slant, 0) : least(foot + slant, 0);
    return vec_along(cheap, along,
                     clamp(slide, vec_dot(vec_sub(line.from, cheap), along),
                           vec_dot(vec_sub(line.to, cheap), along)));
}

// A straight stretch to a point, from a station or from its root.
typedef struct approach {
    vec origin;
    double cost;    // there
    vec rays[2];    // between which it may go on straight; both zero if any way will do
    int32_t source; // as a station's
} approach;

static bool is_between(const vec rays[2], vec offset) {
    return vec_cross(rays[RIGHT], offset) > 0 && vec_cross(rays[LEFT], offset) < 0;
}

static approach approach_to(const search *run, const station *from, vec point) {
    if (from->parent < 0) {
        return (approach){nearest_on_segment(point, from->at, from->root), from->cost,
                          .source = NOWHERE};
    }
    if (from->source != NOWHERE) {
        const cell *cells = run->map->cells.items;
        const window *verge = &run->map->windows.items[from->source];
        double cheap = walking_price(cells[verge->from].price);
        vec origin =
            refract(point, from->root, verge->span, cheap / walking_price(cells[verge->to].price));
        approach way = {origin, from->root_cost + cheap * vec_distance(from->root, origin),
                        .source = from->source};
        if (from->window == from->source) {
            return way;
        }
        segment last = run->map->windows.items[from->window].span;
        vec through_last[2] = {
            [RIGHT] = vec_sub(last.from, origin), [LEFT] = vec_sub(last.to, origin)};
        for (int side = 0; side < 2; side++) {
            way.rays[side] = vec_sub(vec_add(from->root, from->rays[side]), origin);
        }
        if (is_between(way.rays, vec_sub(point, origin)) &&
            is_between(through_last, vec_sub(point, origin))) {
            return way;
        }
    }
    return is_between(from->rays, vec_sub(point, from->root))
               ? (approach){from->root,
                            from->root_cost,
                            {from->rays[0], from->rays[1]},
                            from->source}
               : (approach){from->at, from->cost, .source = NOWHERE};
}

static int32_t point_count(const search *run, const window *gap) {
    const cell *cells = run->map->cells.items;
    double spread = vec_distance(gap->span.from, gap->span.to) / run->spacing;
    spread *= cells[gap->from].price == cells[gap->to].price ? 0.5 : 1;
    return FEWEST_POINTS + (int32_t)least(spread, MOST_POINTS - FEWEST_POINTS);
}

static void mark_window(search *run, int32_t number) {
    window *gap = &run->map->windows.items[number];
    int32_t count = point_count(run, gap);
    gap->mark = (int32_t)run->state->stations.count;
    for (int32_t i = 0; i < count; i++) {
        vec at = vec_along(gap->span.from, vec_sub(gap->span.to, gap->span.from),
                           (double)i / (count - 1));
        add_station(
            run,
            (station){
                .at = at, .cell = gap->to, .window = number, .link = NOWHERE, .cost = INFINITY});
    }
}

static void look_through(station *to, const window *gap, approach way) {
    to->root = way.origin;
    to->source = way.source;
    to->rays[RIGHT] = vec_sub(gap->span.from, way.origin);
    to->rays[LEFT] = vec_sub(gap->span.to, way.origin);
    if (vec_cross(to->rays[RIGHT], way.rays[RIGHT]) > 0) {
        to->rays[RIGHT] = way.rays[RIGHT];
    }
    if (vec_cross(to->rays[LEFT], way.rays[LEFT]) < 0) {
        to->rays[LEFT] = way.rays[LEFT];
    }
    if (vec_cross(to->rays[RIGHT], to->rays[LEFT]) <= 0) {
        to->rays[RIGHT] = to->rays[LEFT] = (vec){0, 0};
    }
}

static void cross_window(search *run, int32_t parent, const station *from, int32_t number) {
    const search_query *plain = &run->query->plain;
    if (run->map->windows.items[number].mark == NOWHERE) {
        mark_window(run, number);
    }
    const window *gap = &run->map->windows.items[number];
    double here = walking_price(run->map->cells.items[gap->from].price);
    double beyond = walking_price(run->map->cells.items[gap->to].price);
    double delay = gap->edge == NOWHERE
                       ? 0
                       : network_delay(plain->ways, gap->edge, plain->heed_jams, plain->radius);
    int32_t count = point_count(run, gap);
    run->state->effort += 1 + count;
    for (int32_t i = gap->mark; !run->map->has_failed && i < gap->mark + count; i++) {
        station *to = &run->state->stations.items[i];
        if (to->is_done) {
            continue;
        }
        approach way = approach_to(run, from, to->at);
        vec entry_point = to->at;
        if (beyond < here) {
            way = approach_to(
                run, from,
                refract(from->parent < 0 || way.source != NOWHERE ? way.origin : from->root, to->at,
                        gap->span, beyond / here));
            entry_point = refract(way.origin, to->at, gap->span, beyond / here);
        }
        double cost = way.cost + delay + here * vec_distance(way.origin, entry_point) +
                      (beyond < here ? beyond * vec_distance(entry_point, to->at) : 0);
        if (cost >= to->cost) {
            continue;
        }
        *to = (station){to->at,
                        gap->to,
                        number,
                        NOWHERE,
                        parent,
                        .cost = cost,
                        .delay = from->delay + delay,
                        .entry_point = entry_point,
                        .root = to->at,
                        .source = beyond > here ? number : NOWHERE,
                        .root_cost = cost};
        if (beyond == here) {
            look_through(to, gap, way);
            to->root_cost = way.cost + delay;
        }
        enqueue(run, i);
    }
}

// The cost from a point of a station's cell, and where that way crosses the station's window.
static double cost_from(const search *run, const station *from, vec point, vec *entry_point) {
    approach way = approach_to(run, from, point);
    *entry_point =
        from->parent >= 0 && from->source == from->window ? way.origin : from->entry_point;
    return way.cost +
           walking_price(run->map->cells.items[from->cell].price) * vec_distance(way.origin, point);
}

static void offer(search *run, int32_t number, const station *from) {
    boarding *all = run->state->boardings.items;
    for (int32_t i = run->map->cells.items[from->cell].mark; i != NOWHERE;
         i = all[i].next_in_cell) {
        vec entry_point;
        double cost = cost_from(run, from, run->query->plain.seekers[i].at, &entry_point);
        run->unfound -= all[i].station == NOWHERE;
        run->state->effort++;
        if (cost < all[i].cost) {
            all[i] = (boarding){all[i].next_in_cell, from->cell, number, cost, entry_point};
        }
    }
}

// Where a body of this size gets on or off a link. False if it fits nowhere near.
static bool find_footing(const search *run, int32_t end, location *found) {
    const search_query *plain = &run->query->plain;
    fitting disc = {.mesh = plain->ways->mesh,
                    .radius = plain->radius,
                    .leeway = plain->radius + AMBLE_POINT_LEEWAY};
    return am_mesh_locate_on(disc.mesh, link_end(run->links, end)) != NOWHERE &&
           am_nearest_free_point(&disc, link_end(run->links, end), found);
}

// The station at which a link is entered, which is made when it is first asked for; or NOWHERE if
// the body does not fit at both ends.
static int32_t station_of_link(search *run, int32_t end) {
    weigher *state = run->state;
    int32_t number = am_table_add(&state->links, run->memory, (uint64_t)end);
    run->map->has_failed |=
        number < 0 || !ARRAY_RESERVE(run->memory, state->link_stations, state->links.keys.count);
    if (run->map->has_failed || (size_t)number < state->link_stations.count) {
        return run->map->has_failed ? NOWHERE : state->link_stations.items[number];
    }
    location start;
    int32_t made = (int32_t)state->stations.count;
    bool fits = link_takes(run->links, end, run->query->plain.radius) &&
                find_footing(run, end ^ 1, &start) && find_footing(run, end, &start);
    vec at = fits ? grid_metres(start.at) : (vec){0, 0};
    int32_t in =
        fits ? am_cell_at(run->map, am_mesh_locate_on(run->query->plain.ways->mesh, start), at)
             : NOWHERE;
    fits = in != NOWHERE && add_station(run, (station){at, in, NOWHERE, end, .cost = INFINITY,
                                                       .root = at, .source = NOWHERE});
    return state->link_stations.items[state->link_stations.count++] = fits ? made : NOWHERE;
}

// The search goes along a link backwards, from where the walker would leave it.
static void follow_links(search *run, int32_t parent, const station *from) {
    const weighed_query *query = run->query;
    int32_t triangle = run->map->cells.items[from->cell].triangle;
    for (const keyed *exit = am_first_end_in(run->links, triangle);
         is_end_in(run->links, exit, triangle); exit++) {
        vec at = grid_metres(link_end(run->links, exit->item).at);
        int32_t number = may_enter_by(run->links, exit->item ^ 1, query->rates) &&
                                 am_cell_at(run->map, triangle, at) == from->cell
                             ? station_of_link(run, exit->item ^ 1)
                             : NOWHERE;
        if (number == NOWHERE) {
            continue;
        }
        const off_mesh_link *one = link_with(run->links, exit->item);
        station *to = &run->state->stations.items[number];
        double delay = query->plain.heed_jams ? one->wait * query->speed : 0;
        vec entry_point;
        double cost = cost_from(run, from, at, &entry_point) +
                      link_price(one, query->rates, query->speed) + delay;
        if (!to->is_done && cost < to->cost &&
            may_pass(run->map->cells.items[to->cell].price,
                     run->map->cells.items[from->cell].price)) {
            to->cost = to->root_cost = cost;
            to->delay = from->delay + delay;
            to->parent = parent;
            enqueue(run, number);
        }
    }
}

// As in search.c, but by the range of the ranks alone. It holds only where the portal costs the
// least, as otherwise it may pay to go into a pocket and out again.
static bool may_lead_on(const search *run, int32_t edge) {
    const navmesh *mesh = run->query->plain.ways->mesh;
    pocket here = mesh->pockets[edge_triangle(edge)];
    pocket beyond = mesh->pockets[edge_triangle(mesh->twins[edge])];
    if (beyond.rank > here.rank) {
        return beyond.end == 0 ||
               (run->highest_rank >= beyond.rank && run->lowest_rank < beyond.end);
    }
    return here.end == 0 || run->lowest_rank < here.rank || run->highest_rank >= here.end;
}

static bool leads_through_pinch(const search *run, const station *from, int32_t edge) {
    const navmesh *mesh = run->query->plain.ways->mesh;
    if (!may_pinch(mesh, edge)) {
        return false;
    }
    recent_portals way = {{edge}, 1};
    for (; from->window != NOWHERE; from = &run->state->stations.items[from->parent]) {
        int32_t crossed = run->map->windows.items[from->window].edge;
        if (crossed != NOWHERE && !look_back(mesh, &way, crossed)) {
            break;
        }
    }
    return am_is_pinched(mesh, &way, run->query->plain.radius);
}

static void go_on_from(search *run, int32_t number) {
    const network *ways = run->query->plain.ways;
    run->state->stations.items[number].is_done = true;
    const station from = run->state->stations.items[number];
    cell here = am_open_cell(run->map, from.cell);
    int32_t behind = from.window == NOWHERE ? NOWHERE : run->map->windows.items[from.window].from;
    bool is_cheapest = am_is_all_at(run->map, here.triangle, run->least_price);
    offer(run, number, &from);
    follow_links(run, number, &from);
    for (int32_t i = here.first_window;
         !run->map->has_failed && i < here.first_window + here.window_count; i++) {
        const window *gap = &run->map->windows.items[i];
        double beyond = run->map->cells.items[gap->to].price;
        if ((gap->to != behind || beyond > here.price) && may_pass(beyond, here.price) &&
            (gap->edge == NOWHERE ||
             ((!is_cheapest || may_lead_on(run, gap->edge)) &&
              !leads_through_pinch(run, &from, gap->edge) &&
              !is_wrong_way(ways->rules, ways->mesh, ways->mesh->twins[gap->edge])))) {
            cross_window(run, number, &from, i);
        }
    }
}

static void note_rank(search *run, int32_t triangle) {
    int32_t rank = run->query->plain.ways->mesh->pockets[triangle].rank;
    run->lowest_rank = rank < run->lowest_rank ? rank : run->lowest_rank;
    run->highest_rank = rank > run->highest_rank ? rank : run->highest_rank;
}

static void place_seekers(search *run) {
    const search_query *plain = &run->query->plain;
    run->map->has_failed |=
        !ARRAY_RESERVE(run->memory, run->state->boardings, (size_t)plain->seeker_count);
    for (int32_t i = 0; !run->map->has_failed && i < plain->seeker_count; i++) {
        int32_t in = am_cell_at(run->map, plain->seekers[i].triangle, plain->seekers[i].at);
        if (in != NOWHERE) {
            run->state->boardings.items[i] =
                (boarding){run->map->cells.items[in].mark, in, NOWHERE, .cost = INFINITY};
            run->map->cells.items[in].mark = i;
        }
        run->box = widened(run->box, plain->seekers[i].at);
        note_rank(run, plain->seekers[i].triangle);
    }
}

static void survey_links(search *run) {
    const weighed_query *query = run->query;
    for (size_t i = 0; i < run->links->by_triangle.count; i++) {
        keyed entry = run->links->by_triangle.items[i];
        vec start = grid_metres(link_end(run->links, entry.item).at);
        vec end = grid_metres(link_end(run->links, entry.item ^ 1).at);
        double price = link_price(link_with(run->links, entry.item), query->rates, query->speed);
        note_rank(run, (int32_t)entry.key);
        if (may_enter_by(run->links, entry.item, query->rates) &&
            price < run->least_price * vec_distance(start, end)) {
            run->to_cut =
                least(run->to_cut, price + run->least_price * distance_to_box(start, run->box));
            run->cuts = widened(run->cuts, end);
        }
    }
}

// A station on a goal segment stands for all of it that is in one cell, from `at` to `root`.
static void start_from_goals(search *run) {
    const goal_segment_list *goals = run->query->plain.goal_segments;
    double trip = INFINITY;
    for (int32_t i = 0; i < (int32_t)goals->count; i++) {
        const goal_segment *goal = &goals->items[i];
        trip = least(
            trip, distance_to_box(nearest_on_segment(run->box.low, goal->edge.from, goal->edge.to),
                                  run->box));
        am_cells_along(run->map, goal->triangle, goal->edge);
        for (size_t k = 0; k < run->map->stretches.count; k++) {
            stretch part = run->map->stretches.items[k];
            station start = {part.span.from,
                             part.cell,
                             NOWHERE,
                             NOWHERE,
                             ~i,
                             .cost = goal->delay,
                             .delay = goal->delay,
                             .root = part.span.to};
            if (add_station(run, start)) {
                open_branch entry = {.bound = goal->delay,
                                     .branch = (int32_t)run->state->stations.count - 1};
                run->map->has_failed |= !am_frontier_push(&run->state->open, run->memory, entry);
            }
        }
    }
    run->spacing = most(trip / POINTS_PER_TRIP, run->query->plain.radius);
}

static double costliest(const search *run) {
    double cost = 0;
    for (int32_t i = 0; i < run->query->plain.seeker_count; i++) {
        cost = most(cost, run->state->boardings.items[i].cost);
    }
    return cost;
}

bool am_weigh(weigher *state, heap *memory, const weighed_query *query) {
    const extent nothing = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    tariff prices = tariff_for(query->plain.ways, query->rates);
    search run = {state,
                  memory,
                  query,
                  query->plain.ways->links,
                  &state->map,
                  walking_price(am_least_price(&prices)),
                  .box = nothing,
                  .lowest_rank = INT32_MAX,
                  .unfound = query->plain.seeker_count,
                  .to_cut = INFINITY,
                  .cuts = nothing};
    am_cells_begin(&state->map, memory, prices, query->plain.radius);
    frontier_clear(&state->open);
    am_table_clear(&state->links);
    state->stations.count = state->link_stations.count = 0;
    place_seekers(&run);
    survey_links(&run);
    start_from_goals(&run);

    double enough = INFINITY;
    int32_t interval = 1 + query->plain.seeker_count / RECKONING_INTERVAL;
    for (int32_t done = 0; !state->map.has_failed && state->open.queue.count > 0; done++) {
        open_branch next = am_frontier_pop(&state->open);
        enough = run.unfound == 0 && done % interval == 0 ? costliest(&run) : enough;
        if (next.bound >= enough) {
            break;
        }
        if (!state->stations.items[next.branch].is_done) {
            go_on_from(&run, next.branch);
        }
    }
    state->effort += CELL_EFFORT * (int64_t)state->map.cells.count;
    return !state->map.has_failed;
}
