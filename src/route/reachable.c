// Flooding cells, and picking points in them.

#include "route/reachable.h"

#include "amble/agent.h"
#include "base/random.h"
#include "route/free_point.h"
#include "route/pinches.h"

enum {
    MOST_DRAWS = 2000
};

static const double INSIDE = 0.01; // metres from a cell's side, so that there is no doubt about it

amble_status am_fit_start(const navmesh *mesh, route_request *request) {
    fitting disc = {.mesh = mesh,
                    .radius = route_radius(request->radius),
                    .leeway = request->radius + AMBLE_POINT_LEEWAY};
    location start;
    if (am_nearest_free_point(&disc, request->from, &start)) {
        request->from = start;
        return AMBLE_OK;
    }
    return am_mesh_locate_on(mesh, request->from) == NOWHERE ? AMBLE_NO_ROUTE : AMBLE_TOO_WIDE;
}

// A cell's mark is the window that it was reached by, plus one; or zero.
static void reach(cell_flood *state, int32_t number, int32_t by) {
    cell_map *map = &state->map;
    if (number != NOWHERE && map->cells.items[number].mark == NOWHERE) {
        map->cells.items[number].mark = by + 1;
        map->has_failed |= !ARRAY_PUSH(map->memory, state->cells, number);
    }
}

static void reach_by_links(cell_flood *state, const link_list *links, const route_request *request,
                           int32_t number) {
    cell_map *map = &state->map;
    cell here = map->cells.items[number];
    for (const keyed *end = am_first_end_in(links, here.triangle);
         is_end_in(links, end, here.triangle); end++) {
        route_request on = *request;
        route_request off = *request;
        on.from = link_end(links, end->item);
        off.from = link_end(links, end->item ^ 1);
        if (may_enter_by(links, end->item, request->rates) &&
            am_cell_at(map, here.triangle, grid_metres(on.from.at)) == number &&
            am_mesh_locate_on(map->prices.mesh, off.from) != NOWHERE &&
            am_fit_start(map->prices.mesh, &on) == AMBLE_OK &&
            am_fit_start(map->prices.mesh, &off) == AMBLE_OK) {
            int32_t there = am_cell_at(map, am_mesh_locate_on(map->prices.mesh, off.from),
                                       grid_metres(off.from.at));
            reach(state,
                  there != NOWHERE && may_pass(here.price, map->cells.items[there].price) ? there
                                                                                          : NOWHERE,
                  NOWHERE);
        }
    }
}

static bool leads_through_pinch(const cell_map *map, const window *gap) {
    const navmesh *mesh = map->prices.mesh;
    if (gap->edge == NOWHERE || !may_pinch(mesh, gap->edge)) {
        return false;
    }
    recent_portals way = {{gap->edge}, 1};
    while (map->cells.items[gap->from].mark > 0) {
        gap = &map->windows.items[map->cells.items[gap->from].mark - 1];
        if (gap->edge != NOWHERE && !look_back(mesh, &way, gap->edge)) {
            break;
        }
    }
    return am_is_pinched(mesh, &way, map->radius);
}

bool am_flood(cell_flood *state, heap *memory, const network *ways, const route_request *request,
              double range) {
    cell_map *map = &state->map;
    vec start = grid_metres(request->from.at);
    am_cells_begin(map, memory, tariff_for(ways, request->rates), route_radius(request->radius));
    state->cells.count = 0;
    reach(state, am_cell_at(map, am_mesh_locate_on(map->prices.mesh, request->from), start),
          NOWHERE);
    for (size_t next = 0; !map->has_failed && next < state->cells.count; next++) {
        cell here = am_open_cell(map, state->cells.items[next]);
        for (int32_t i = here.first_window;
             !map->has_failed && i < here.first_window + here.window_count; i++) {
            const window *gap = &map->windows.items[i];
            if (may_pass(here.price, map->cells.items[gap->to].price) &&
                (gap->edge == NOWHERE || !is_wrong_way(ways->rules, ways->mesh, gap->edge)) &&
                distance_to_segment(start, gap->span.from, gap->span.to) <= range &&
                !leads_through_pinch(map, gap)) {
                reach(state, gap->to, i);
            }
        }
        if (!request->is_on_foot) {
            reach_by_links(state, ways->links, request, state->cells.items[next]);
        }
    }
    return !map->has_failed && ARRAY_RESERVE(memory, state->ranking, 2 * state->cells.count);
}

bool am_is_reached(cell_flood *state, location where) {
    cell_map *map = &state->map;
    int32_t triangle = am_mesh_locate_on(map->prices.mesh, where);
    int32_t number =
        triangle == NOWHERE ? NOWHERE : am_cell_at(map, triangle, grid_metres(where.at));
    return number != NOWHERE && map->cells.items[number].mark != NOWHERE &&
           map->cells.items[number].price < INFINITY &&
           am_mesh_wall_distance_on(map->prices.mesh, where, map->radius) >= map->radius;
}

static double distance_in_space(const cell_map *map, location one, location other,
                                double other_height) {
    return vec_length((vec){location_distance(one, other),
                            mesh_height(mesh_base(map->prices.mesh), one) - other_height});
}

static location nearest_in_cell(const cell_map *map, int32_t number, location target_point) {
    const cell *one = &map->cells.items[number];
    vec nearest = am_cell_nearest(map, one, grid_metres(target_point.at));
    vec inwards = vec_sub(am_cell_middle(map, one), nearest);
    nearest = vec_along(nearest, vec_unit(inwards), least(INSIDE, vec_length(inwards)));
    return (location){grid_snap(nearest), map->prices.mesh->surface_of[one->triangle]};
}

// Cells are tried nearest first, until none could have a better point.
location am_nearest_reached(cell_flood *state, location target_point, location otherwise) {
    cell_map *map = &state->map;
    double height = mesh_height(mesh_base(map->prices.mesh), target_point);
    keyed *order = state->ranking.items;
    for (size_t i = 0; i < state->cells.count; i++) {
        location near = nearest_in_cell(map, state->cells.items[i], target_point);
        order[i] =
            (keyed){(uint64_t)(distance_in_space(map, near, target_point, height) / GRID_UNIT),
                    state->cells.items[i]};
    }
    am_sort(order, order + state->cells.count, state->cells.count);

    fitting disc = {
        .mesh = map->prices.mesh, .radius = map->radius + INSIDE, .leeway = 4 * map->radius};
    location best = otherwise;
    double nearest = distance_in_space(map, best, target_point, height);
    for (size_t i = 0; i < state->cells.count && (double)order[i].key * GRID_UNIT < nearest; i++) {
        location free;
        if (am_nearest_free_point(&disc, nearest_in_cell(map, order[i].item, target_point),
                                  &free) &&
            distance_in_space(map, free, target_point, height) < nearest &&
            am_is_reached(state, free)) {
            nearest = distance_in_space(map, free, target_point, height);
            best = free;
        }
    }
    return best;
}

static extent bounds_within(const cell_map *map, int32_t number, vec centre, double range) {
    extent box = am_cell_bounds(map, &map->cells.items[number]);
    box.low = (vec){most(box.low.x, centre.x - range), most(box.low.y, centre.y - range)};
    box.high = (vec){most(least(box.high.x, centre.x + range), box.low.x),
                     most(least(box.high.y, centre.y + range), box.low.y)};
    return box;
}

// A cell is picked by the size of its box, and a point in that counts only if it is in the cell.
static bool draw(cell_flood *state, vec centre, double range, random_stream *random,
                 location *found) {
    const cell_map *map = &state->map;
    const keyed *sums = state->ranking.items;
    uint64_t drawn = (uint64_t)(random_unit(random) * (double)sums[state->cells.count - 1].key);
    size_t first = 0;
    for (size_t last = state->cells.count - 1; first < last;) {
        size_t middle = first + (last - first) / 2;
        first = sums[middle].key > drawn ? first : middle + 1;
        last = sums[middle].key > drawn ? middle : last;
    }
    const cell *one = &map->cells.items[sums[first].item];
    extent box = bounds_within(map, sums[first].item, centre, range);
    vec point = box.low;
    point.x += (box.high.x - box.low.x) * random_unit(random);
    point.y += (box.high.y - box.low.y) * random_unit(random);
    *found = (location){grid_snap(point), map->prices.mesh->surface_of[one->triangle]};
    return vec_distance(grid_metres(found->at), centre) <= range &&
           vec_distance(am_cell_nearest(map, one, point), point) == 0 &&
           am_is_reached(state, *found);
}

bool am_draw_reached(cell_flood *state, vec centre, double range, uint64_t seed, location *found) {
    uint64_t sum = 0; // square millimetres
    for (size_t i = 0; i < state->cells.count; i++) {
        extent box = bounds_within(&state->map, state->cells.items[i], centre, range);
        sum += 1 + (uint64_t)(1e6 * (box.high.x - box.low.x) * (box.high.y - box.low.y));
        state->ranking.items[i] = (keyed){sum, state->cells.items[i]};
    }
    random_stream random = random_start(seed, RANDOM_POSITION, 0);
    for (int i = 0; i < MOST_DRAWS && !state->map.has_failed; i++) {
        if (draw(state, centre, range, &random, found)) {
            return true;
        }
    }
    return false;
}
