// Finds the point that stands in for a target, and later whether there is a better one.

#include "orders/settling.h"

#include "map/ray.h"
#include "orders/briefs.h"
#include "orders/state_machine.h"
#include "route/free_point.h"

static const double WORTH_GOING = 0.5; // radii nearer, for which one who has settled goes on

// Looking may take a flood. So agents take turns, which also keeps an obstacle that moves in every
// step from costing one each time.
static const float LOOKING_TURN = 0.1F; // seconds
enum {
    LOOKING_TURNS = 5
};

static const double SHARING = 1.25; // bodies up to so many times as large share a flood

// The ways to find a point in place of a target, each dearer than the last.
enum {
    BY_NEAREST_FLOOR,
    BY_SHARED_FLOOD,
    BY_OWN_FLOOD,
    SETTLINGS
};

double am_distance_apart(const nav_state *nav, location from, location to) {
    double climb =
        from.surface == to.surface ? 0 : fabs(nav_height(nav, from) - nav_height(nav, to));
    return location_distance(from, to) + (climb < AMBLE_HEADROOM ? 0 : climb);
}

bool am_find_nearest_reachable(orders_state *orders, int32_t index, location target_point,
                               bool may_share, location *found) {
    settlement *last = &orders->settled;
    route_request own = am_route_request(orders->travel, index);
    own.is_on_foot = false;
    own.goal = (target){.point = target_point};
    *found = own.from;
    if (am_fit_start(nav_mesh(orders->nav), &own) != AMBLE_OK) {
        return true;
    }
    bool is_flooded = may_share && last->is_current &&
                      own.filter_number == last->request.filter_number &&
                      within(own.radius, last->request.radius, SHARING * last->request.radius) &&
                      am_is_reached(&last->reach, own.from);
    if (!is_flooded) {
        last->is_current =
            am_flood(&last->reach, orders->all->memory, &orders->nav->ways, &own, INFINITY);
        last->reach.map.has_failed |= !last->is_current;
    }
    if (last->is_current &&
        !(is_flooded && location_equal(target_point, last->request.goal.point))) {
        own.radius = is_flooded ? last->request.radius : own.radius;
        last->request = own;
        last->point = am_nearest_reached(&last->reach, target_point, own.from);
        orders->travel->searching.effort -= (is_flooded ? 2 : 8) * (int64_t)last->reach.cells.count;
    }
    *found = last->point;
    return !last->reach.map.has_failed;
}

static location middle_of(const area_part *part) {
    return (location){grid_snap(vec_scale(vec_add(part->bounds.low, part->bounds.high), 0.5)),
                      part->shape.floor};
}

// For a place, the middle of its nearest part.
static location point_of_order(const orders_state *orders, int32_t index) {
    const given_order *given = &orders->records[index].given;
    const area *place = given->place ? nav_place(orders->nav, given->place) : NULL;
    location nearest = given->point;
    for (int32_t i = 0; place && i < place->part_count; i++) {
        location middle = middle_of(&place->parts[i]);
        grid_point at = orders->all->bodies[index].at;
        nearest = i == 0 || grid_distance(at, middle.at) < grid_distance(at, nearest.at) ? middle
                                                                                         : nearest;
    }
    return nearest;
}

static bool find_nearest_floor(const orders_state *orders, int32_t index, location wanted,
                               location *found) {
    fitting disc = {.mesh = nav_mesh(orders->nav),
                    .radius = route_radius(orders->all->bodies[index].radius),
                    .leeway = AMBLE_MAX_DISPLACEMENT,
                    .through_walls = true};
    return am_nearest_free_point(&disc, wanted, found);
}

// A target that is itself in a wall or an obstacle is behind none.
static bool is_behind_wall(const nav_state *nav, location from, location wanted) {
    return am_mesh_locate_on(nav->solid, wanted) != NOWHERE &&
           am_cast_ray(nav->solid, NULL, from, wanted.at).is_stopped;
}

bool am_settle_for_less(orders_state *orders, int32_t index) {
    brief *own = brief_of(orders, index);
    const leg *now = &orders->legs[index];
    if (!own || !own->seeks_nearest || !has_order(now) || now->refusal != AMBLE_OK ||
        own->settlings == SETTLINGS) {
        return false;
    }
    location wanted = point_of_order(orders, index);
    location found;
    bool is_found = own->settlings == BY_NEAREST_FLOOR &&
                    find_nearest_floor(orders, index, wanted, &found) &&
                    !location_equal(found, wanted);
    own->settlings += !is_found && own->settlings == BY_NEAREST_FLOOR;
    if (!is_found && !am_find_nearest_reachable(orders, index, wanted,
                                                own->settlings == BY_SHARED_FLOOD, &found)) {
        return false;
    }
    own->settlings++;
    own->falls_short = true;
    own->is_cut_off = !is_found || is_behind_wall(orders->nav, found, wanted);
    own->shortfall = (float)am_distance_apart(orders->nav, found, wanted);
    am_settle_for(orders, index, found);
    return true;
}

void am_note_opening(orders_state *orders, int32_t index) {
    brief *own = brief_of(orders, index);
    if (own && own->settlings > 0 && own->looks_in == 0) {
        own->looks_in = LOOKING_TURN * (float)(1 + orders->all->bodies[index].slot % LOOKING_TURNS);
    }
}

// Sets `gains` if it can get nearer to its target. It finds its point the way that it last did.
static bool look_towards(orders_state *orders, int32_t index, bool *gains) {
    location wanted = point_of_order(orders, index);
    const brief *own = brief_of(orders, index);
    double enough =
        most(own->shortfall - WORTH_GOING * orders->all->bodies[index].radius, own->shortfall / 2);
    location found;
    if (own->settlings == BY_NEAREST_FLOOR + 1) {
        *gains = find_nearest_floor(orders, index, wanted, &found) &&
                 am_distance_apart(orders->nav, found, wanted) < enough;
        return true;
    }
    if (!am_find_nearest_reachable(orders, index, wanted, own->settlings != SETTLINGS, &found)) {
        return false;
    }
    *gains = am_distance_apart(orders->nav, found, wanted) < enough;
    return true;
}

// Likewise, if it can get into some other part of its place than the nearest.
static bool look_into_parts(orders_state *orders, int32_t index, bool *gains) {
    uint32_t number = orders->records[index].given.place;
    const area *place = number ? nav_place(orders->nav, number) : NULL;
    for (int32_t i = 0; place && place->part_count > 1 && !*gains && i < place->part_count; i++) {
        location found;
        if (!am_find_nearest_reachable(orders, index, middle_of(&place->parts[i]), true, &found)) {
            return false;
        }
        *gains = am_area_part_at(place, found) >= 0;
    }
    return true;
}

void am_note_settlers_step(orders_state *orders) {
    float seconds = orders->travel->seconds;
    for (brief *own = orders->briefs.items; own < ARRAY_END(orders->briefs); own++) {
        own->looks_in -= own->looks_in > seconds ? seconds : 0;
    }
}

bool am_look_for_opening(orders_state *orders, int32_t index) {
    brief *own = brief_of(orders, index);
    if (is_held(&orders->all->agents[index]) || orders->all->strides[index].is_aloft) {
        return true;
    }
    if (own->looks_in > (float)orders->travel->seconds) {
        return true;
    }
    given_order given = orders->records[index].given;
    bool is_over =
        !has_order(&orders->legs[index]) &&
        (given.state == GIVEN_NONE || am_kind_of_arrival(orders, index) == AMBLE_EVENT_ARRIVED);
    bool gains = false;
    if (!is_over &&
        !(look_towards(orders, index, &gains) && look_into_parts(orders, index, &gains))) {
        return false;
    }
    own->looks_in = 0;
    if (gains) {
        orders->records[index].given.state = GIVEN_NONE; // or it would be taken for a repeat
        given.state = GIVEN_ONCE;
        am_pursue(orders, index, given);
    }
    return true;
}
