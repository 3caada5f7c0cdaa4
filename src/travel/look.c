// Using the space: a walker who is hindered, or in company, looks about twice a second.
//
// It divides the floor ahead into lanes, and makes for the one in which it would get furthest. That
// overtakes, and goes round whoever stands or sits. And it counts those who are abreast of it on
// the inside of the next corner, and leaves them room.

#include "route/retarget.h"
#include "route/sight.h"
#include "travel/walkers.h"

// Both in seconds.
static const float INTERVAL = 0.5F;
static const float CONTESTED_INTERVAL = 1.5F;

// All in radii.
static const float HORIZON = 20;
static const float LANE_BREADTH = 0.5F;
static const float ELBOW_ROOM = 0.25F; // beside whoever is passed
static const float ABREAST = 7.5F;     // in their distances from a corner
static const float FILE_BREADTH = 2.5F;
static const float CORNER_RANGE = 60;

static const float SAME_WAY = 0.5F; // the cosine of the angle between two directions

// Shares of its speed, below which somebody ahead is held up; and as good as stands.
static const float HELD_UP = 0.75F;
static const float STIRRING = 0.1F;

// All as shares of the horizon.
static const float LEAST_GAIN = 0.1F; // that another lane must bring
static const float CROWD_GAIN = 0.3F; // more, at a crowding of one agent per square metre
static const float CLEAR = 0.8F;      // how far a lane must lead, to be worth leaving a queue for
static const float BARRED = 4;        // what a lane loses that is barred for good
static const float EDGING = 0.3F;     // what is made good behind somebody who can step aside

enum {
    SEVERAL = 4,     // who go other ways, of whom those oncoming count twice
    MOST_PARTS = 16, // of a place, that are looked at
    SIDE_LANES = 50, // to each side of its own
    NEAR_LANES = 8,  // of those, that are looked at first
    LANES_ACROSS = 2 * SIDE_LANES + 1
};

// What a walker sees. Lengths are in its radii, ahead along its route and to the left of that.
typedef struct view {
    const body *self;
    vec ahead;
    float horizon;
    float per_radius;
    float reach[LANES_ACROSS]; // how far it would get in the time that the horizon takes alone
    float first[LANES_ACROSS]; // where it would first meet anybody
    int rightmost, leftmost;   // lanes that it can get to
    bool is_in_queue;          // whether those ahead in its own lane are held up too

    float_vec corner;
    float from_corner;
    float inside, outside; // how many are abreast of it there
} view;

static vec offset_in_radii(const view *seen, vec point) {
    return vec_scale(vec_sub(point, grid_metres(seen->self->at)), seen->per_radius);
}

static inline int stands(const body *other) {
    return (other->pace == 0) | (other->tier >= TIER_STANDING);
}

// The last two are its direction and its velocity, along the way of the one who looks.
static inline int is_oncoming(const body *other, float agreement, float headway) {
    return (agreement < -SAME_WAY) & (headway < -STIRRING * other->speed);
}

// It cannot pull out past a body that is fixed beside it, and will not into the way of one that is
// oncoming. Avoiding those, and any who come across, is for the method.
static void note_obstruction(view *seen, const body *other, float x, float y) {
    float touching = 1 + other->radius * seen->per_radius;
    bool is_standing = stands(other);
    float agreement = (float)vec_dot(seen->ahead, vec_widen(other->direction));
    float headway = (float)vec_dot(seen->ahead, vec_widen(other->velocity));
    if ((is_oncoming(other, agreement, headway) && x > -touching) ||
        (is_immovable(other) && fabsf(x) < touching / 2)) {
        int lane = (int)(SIDE_LANES + (y > 0 ? y - touching : y + touching) / LANE_BREADTH);
        seen->leftmost = y > 0 ? (int)clamp(lane, SIDE_LANES, seen->leftmost) : seen->leftmost;
        seen->rightmost = y > 0 ? seen->rightmost : (int)clamp(lane, seen->rightmost, SIDE_LANES);
    }
    if (x <= 0 || x + touching > seen->horizon || !(is_standing || agreement > SAME_WAY)) {
        return;
    }

    float free = (float)most(x - touching, 0);
    float share = is_standing ? EDGING : (float)clamp(headway / seen->self->speed, 0, 1);
    float reach = is_immovable(other) ? -BARRED * HORIZON
                  : is_standing       ? free + share * (seen->horizon - free)
                                      : free + share * seen->horizon;
    float breadth = touching + (is_immovable(other) ? 0 : ELBOW_ROOM);
    int low = (int)most(round_down(SIDE_LANES + (y - breadth) / LANE_BREADTH) + 1, 0);
    int high = (int)least(round_down(SIDE_LANES + (y + breadth) / LANE_BREADTH), LANES_ACROSS - 1);
    bool is_held_up =
        is_standing || vec_dot(vec_widen(other->velocity), vec_widen(other->velocity)) <
                           HELD_UP * HELD_UP * other->speed * other->speed;
    seen->is_in_queue |= is_held_up && low <= SIDE_LANES && SIDE_LANES <= high;
    for (int lane = low; lane <= high && reach < seen->horizon; lane++) {
        seen->reach[lane] = reach < seen->reach[lane] ? reach : seen->reach[lane];
        seen->first[lane] = free < seen->first[lane] ? free : seen->first[lane];
    }
}

// The offset is from the walker.
static void note_companion(view *seen, const body *other, float_vec offset, bool corner_on_left) {
    float_vec to_corner = {seen->corner.x - offset.x, seen->corner.y - offset.y};
    float distance = sqrtf(to_corner.x * to_corner.x + to_corner.y * to_corner.y) + 1e-9F;
    float weight = 1 - fabsf(distance - seen->from_corner) * (1 / ABREAST);
    float leftwards = (to_corner.x * offset.y - to_corner.y * offset.x) / (2 * distance);
    float inwards = (float)clamp(corner_on_left ? leftwards : -leftwards, -1, 1);
    int counts = (vec_dot(seen->ahead, vec_widen(other->direction)) > 0) &
                 (other->tier < TIER_WAITING) & (weight > 0);
    seen->inside += (float)counts * weight * (float)most(inwards, 0);
    seen->outside += (float)counts * weight * (float)most(-inwards, 0);
}

// Whether the body could walk to this point of its view, and from there see on to the horizon.
static bool is_open(const view *seen, const navmesh *mesh, int32_t triangle, double x, double y) {
    const body *self = seen->self;
    vec aside = vec_scale(vec_left(seen->ahead), y > 0 ? self->radius : -self->radius);
    vec middle =
        vec_along(vec_along(grid_metres(self->at), seen->ahead, x * self->radius), aside, fabs(y));
    grid_point shoulder = grid_snap(vec_add(middle, aside));
    if (!in_sight(mesh, triangle, self->at, shoulder)) {
        return false;
    }
    grid_point on = grid_snap(
        vec_along(grid_metres(self->at), seen->ahead, (seen->horizon - 1) * self->radius));
    grid_point level = grid_snap(vec_along(vec_add(middle, aside), seen->ahead, 3 * self->radius));
    int32_t there = triangle_reached(mesh, triangle, self->at, shoulder);
    return in_sight(mesh, there, shoulder, level) && in_sight(mesh, there, shoulder, on);
}

typedef struct lane_choice {
    float score;
    vec heading; // in its view
} lane_choice;

// Looks outwards on one side, until a wall is in the way.
static void pick_lane(const view *seen, const navmesh *mesh, int32_t triangle, int side,
                      float bonus, lane_choice *best) {
    float first = seen->first[SIDE_LANES];
    for (int lane = SIDE_LANES + side; lane >= seen->rightmost && lane <= seen->leftmost;
         lane += side) {
        float y = (float)(lane - SIDE_LANES) * LANE_BREADTH;
        float detour = sqrtf(first * first + y * y) - first + fabsf(y) / 4;
        if (seen->horizon - detour + bonus <= best->score) {
            return;
        }
        bool will_do = !seen->is_in_queue || seen->reach[SIDE_LANES] < 0 ||
                       seen->reach[lane] > CLEAR * seen->horizon;
        if (will_do && seen->reach[lane] - detour + bonus > best->score) {
            if (!is_open(seen, mesh, triangle, first, y)) {
                return;
            }
            *best = (lane_choice){seen->reach[lane] - detour + bonus, {first + 1, y}};
        }
        first = seen->first[lane] < first ? seen->first[lane] : first;
    }
}

static void change_lane(const travel_state *travel, traveller *who, const view *seen) {
    const navmesh *mesh = network_of(travel, who)->mesh;
    float gain =
        (LEAST_GAIN + (seen->is_in_queue ? CROWD_GAIN * seen->self->crowding : 0)) * seen->horizon;
    float leftwards =
        who->sidling_for > 0 ? (float)vec_cross(seen->ahead, vec_widen(who->aside)) : 0;
    lane_choice best = {seen->reach[SIDE_LANES] + gain, {0, 0}};
    pick_lane(seen, mesh, who->way.triangle, 1, leftwards > 0 ? gain : 0, &best);
    pick_lane(seen, mesh, who->way.triangle, -1, leftwards < 0 ? gain : 0, &best);
    if (best.heading.y == 0) {
        who->sidling_for = 0;
        return;
    }
    vec heading =
        vec_along(vec_scale(seen->ahead, best.heading.x), vec_left(seen->ahead), best.heading.y);
    who->aside = vec_narrow(vec_unit(heading));
    who->sidling_for = 2 * INTERVAL;

    // It looks again by the time that it is in the lane.
    who->looks_in =
        (float)least(INTERVAL, vec_length(best.heading) * seen->self->radius / seen->self->speed);
}

// A crowd that is bound for a place would otherwise all make for the point that was nearest at
// first.
static void make_for_nearest_edge(const travel_state *travel, int32_t index) {
    traveller *who = &travel->travellers[index];
    const body *self = &travel->all->bodies[index];
    const area *place = nav_place(travel->nav, travel->legs[index].place);
    const network *ways = network_of(travel, who);
    vec at = grid_metres(self->at);
    location nearest = route_end(who);
    double shortest = grid_distance(self->at, who->aim) - self->radius / 4;
    for (int32_t i = 0; i < place->part_count && i < MOST_PARTS; i++) {
        const area_part *part = &place->parts[i];
        if (part->shape.floor == self->surface && !part_is_point(part)) {
            vec edge = am_shape_nearest_edge(&part->shape, at);
            if (vec_distance(at, edge) < shortest) {
                shortest = vec_distance(at, edge);
                nearest = (location){grid_snap(edge), self->surface};
            }
        }
    }
    double radius = route_radius(self->radius);
    if (!location_equal(nearest, route_end(who)) &&
        am_mesh_wall_distance_on(ways->mesh, nearest, radius) >= radius &&
        in_sight(ways->mesh, who->way.triangle, self->at, nearest.at) &&
        am_corridor_retarget(&who->way, ways, nearest, radius)) {
        who->uneventful = 0;
        am_aim_again(travel, index);
    }
}

// Goes through those ahead of a walker, within so many lanes of its own.
typedef struct ahead_scan {
    neighbour_scan scan;
    float breadth, furthest; // in radii: of the widest pair of bodies, and to either side
    int count;
    const body *bodies[RUN_LENGTH];
    float xs[RUN_LENGTH], ys[RUN_LENGTH];
} ahead_scan;

static void begin_scan(ahead_scan *found, const view *seen, const neighbour_grid *grid, int lanes) {
    const body *self = seen->self;
    found->breadth = 1 + grid->largest_radius * seen->per_radius + ELBOW_ROOM;
    found->furthest = (float)lanes * LANE_BREADTH + found->breadth;
    vec middle = vec_along(grid_metres(self->at), seen->ahead,
                           (seen->horizon - found->breadth) / 2 * self->radius);
    vec size = {fabs(seen->ahead.x), fabs(seen->ahead.y)};
    vec half = vec_scale(vec_along(vec_scale(size, (seen->horizon + found->breadth) / 2),
                                   (vec){size.y, size.x}, found->furthest),
                         self->radius);
    found->scan = neighbours_in(
        grid, grid_box_round(vec_sub(middle, half), vec_add(middle, half), 0), self->height);
}

// Lists some more of them. False after the last.
static bool scan_on(ahead_scan *found, const view *seen) {
    if (!next_run(&found->scan)) {
        return false;
    }
    const neighbour_grid *grid = found->scan.grid;
    const body self = *seen->self;
    float_vec ahead = vec_narrow(vec_scale(seen->ahead, GRID_UNIT * seen->per_radius));
    float behind = -found->breadth;
    float horizon = seen->horizon;
    float furthest = found->furthest;
    int count = 0;
    for (int32_t i = found->scan.next, end = found->scan.run_end; i < end; i++) {
        const body *other = &grid->bodies[i];
        float_vec units = {(float)(other->at.x - self.at.x), (float)(other->at.y - self.at.y)};
        float x = ahead.x * units.x + ahead.y * units.y;
        float y = ahead.x * units.y - ahead.y * units.x;
        found->bodies[count] = other;
        found->xs[count] = x;
        found->ys[count] = y;
        count += (x > behind) & (x < horizon) & (fabsf(y) <= furthest) &
                 (other->slot != self.slot) &
                 (fabsf(other->height - self.height) < (float)AMBLE_HEADROOM);
    }
    found->count = count;
    return true;
}

typedef enum prospect {
    WAY_IS_CLEAR,
    WAY_IS_CONTESTED, // on open floor, by several who go other ways, among whom no lane is any
                      // better
    WAY_IS_HINDERED,
} prospect;

// A quick look along its own lane and those beside it.
static prospect glance(const view *seen, const neighbour_grid *grid, bool is_in_the_open) {
    float_vec ahead = vec_narrow(seen->ahead);
    int in_the_way = 0;
    int is_hindered = false;
    int is_barred = false;
    ahead_scan found;
    for (begin_scan(&found, seen, grid, NEAR_LANES); scan_on(&found, seen);) {
        for (int i = 0; i < found.count; i++) {
            const body *other = found.bodies[i];
            float agreement = ahead.x * other->direction.x + ahead.y * other->direction.y;
            float headway = ahead.x * other->velocity.x + ahead.y * other->velocity.y;
            int is_in_lane = (found.xs[i] > 0) & (fabsf(found.ys[i]) < found.breadth);
            in_the_way += is_oncoming(other, agreement, headway) +
                          ((1 - stands(other)) & (agreement < SAME_WAY));
            is_hindered |= is_in_lane & (stands(other) | (agreement > SAME_WAY));
            is_barred |= is_in_lane & is_immovable(other);
        }
    }
    return is_in_the_open && in_the_way >= SEVERAL && !is_barred ? WAY_IS_CONTESTED
           : is_hindered                                         ? WAY_IS_HINDERED
                                                                 : WAY_IS_CLEAR;
}

static void survey_lanes(view *seen, const neighbour_grid *grid) {
    for (int lane = 0; lane < LANES_ACROSS; lane++) {
        seen->reach[lane] = seen->first[lane] = seen->horizon;
    }
    ahead_scan found;
    for (begin_scan(&found, seen, grid, SIDE_LANES); scan_on(&found, seen);) {
        for (int i = 0; i < found.count; i++) {
            note_obstruction(seen, found.bodies[i], found.xs[i], found.ys[i]);
        }
    }
}

// Counts those who are abreast of it, on their way round the same corner.
static void count_companions(view *seen, const neighbour_grid *grid, bool corner_on_left) {
    const body *self = seen->self;
    neighbour_scan scan = neighbours_round(grid, grid_metres(self->at), self->height,
                                           SIDE_LANES * LANE_BREADTH * self->radius);
    float_vec corner = seen->corner;
    float unit = (float)GRID_UNIT * seen->per_radius;
    float inner = (float)most(seen->from_corner - ABREAST, 0);
    float outer = seen->from_corner + ABREAST;
    while (next_run(&scan)) {
        int32_t chosen[RUN_LENGTH];
        int count = 0;
        for (int32_t i = scan.next; i < scan.run_end; i++) {
            float x = corner.x - (float)(grid->xs[i] - self->at.x) * unit;
            float y = corner.y - (float)(grid->ys[i] - self->at.y) * unit;
            chosen[count] = i;
            count += (x * x + y * y > inner * inner) & (x * x + y * y < outer * outer) &
                     (grid->ys[i] >= scan.box.low.y) & (grid->ys[i] <= scan.box.high.y);
        }
        for (int i = 0; i < count; i++) {
            const body *other = &grid->bodies[chosen[i]];
            if (other->slot != self->slot && fabsf(other->height - self->height) < AMBLE_HEADROOM) {
                note_companion(seen, other,
                               vec_narrow(offset_in_radii(seen, grid_metres(other->at))),
                               corner_on_left);
            }
        }
    }
}

void am_look_about(const travel_state *travel, int32_t index) {
    traveller *who = &travel->travellers[index];
    const body *self = &travel->all->bodies[index];
    who->looks_in = INTERVAL;
    if (who->restrained != WALKS_FREELY) {
        return;
    }

    if (who->aim_is_last && seeks_place(&travel->legs[index]) && !who->behind_door &&
        who->network == NETWORK_PLAIN) {
        make_for_nearest_edge(travel, index);
    }

    view seen = {.self = self, .per_radius = 1 / self->radius, .leftmost = LANES_ACROSS - 1};
    vec to_aim = offset_in_radii(&seen, grid_metres(who->aim));
    seen.ahead = vec_unit(to_aim);
    seen.horizon = (float)least(HORIZON, vec_length(to_aim) + (who->aim_is_last ? 0 : 2));

    seen.corner = vec_narrow(offset_in_radii(&seen, grid_metres(who->keeping.corner)));
    seen.from_corner = (float)vec_length(vec_widen(seen.corner));
    if (who->keeping.has_corner && seen.from_corner < CORNER_RANGE) {
        count_companions(&seen, travel->grid, who->keeping.on_left);
    }

    float berth = FILE_BREADTH * seen.inside * self->radius;
    who->keeping.berth = berth > FREE_BERTH * self->radius ? berth : 0;
    who->keeping.share = seen.inside > 0 ? seen.inside / (seen.inside + seen.outside) : 0;
    prospect way = glance(&seen, travel->grid, who->way.narrowest > HORIZON * self->radius);
    if (way == WAY_IS_HINDERED) {
        survey_lanes(&seen, travel->grid);
        change_lane(travel, who, &seen);
    } else {
        who->sidling_for = 0;
        who->looks_in =
            way == WAY_IS_CONTESTED && who->keeping.berth == 0 ? CONTESTED_INTERVAL : INTERVAL;
    }
    if (who->keeping.berth > 0 || who->keeping.extra > 0) {
        am_aim_again(travel, index);
    }
}
