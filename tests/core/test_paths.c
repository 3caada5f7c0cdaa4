// Routes on random untidy plans, against a brute-force visibility graph for discs.

#include "support/checks.h"
#include "support/plan_oracle.h"
#include "support/ruler.h"
#include "support/visibility_graph.h"

#include <inttypes.h>
#include <math.h>

#ifndef PLAN_COUNT
#define PLAN_COUNT 2000
#endif

enum {
    TRIPS_PER_PLAN = 2,
    TRIES_PER_END = 40,
};

// Welding may move a wall, so a gap within this of a body's width may be open or shut. In metres.
static const double SLACK = 0.5e-3;

// A body this thin passes every gap that is not a mere touch, and no touch.
static const double THINNEST = 1e-6;

static const double LONGEST_DETOUR = 1.02;

typedef struct trip {
    const random_plan *plan;
    const plan_oracle *oracle;
    amble_point from, to; // in the plan's frame
    double radius;
} trip;

typedef struct tally {
    int straight, winding, too_wide, no_route;
    int faults;
} tally;

static double shortest(const trip *way, double radius) {
    return shortest_disc_path(way->oracle->walls, way->oracle->wall_count, way->from, way->to,
                              radius);
}

static double path_clearance(const trip *way, amble_path path) {
    double clearance = INFINITY;
    for (size_t i = 1; i < path.count; i++) {
        amble_line leg = {plan_from_map(way->plan, path.points[i - 1]),
                          plan_from_map(way->plan, path.points[i]), 0};
        for (size_t wall = 0; wall < way->oracle->wall_count; wall++) {
            clearance = fmin(clearance, segment_distance(leg, way->oracle->walls[wall]));
        }
    }
    return clearance;
}

static double measure_length(amble_path path) {
    double length = 0;
    for (size_t i = 1; i < path.count; i++) {
        length += point_distance(path.points[i - 1], path.points[i]);
    }
    return length;
}

// These two say what is wrong with an answer; null if nothing is.

static const char *path_fault(const trip *way, amble_path path) {
    if (path.count < 2 ||
        point_distance(plan_from_map(way->plan, path.points[0]), way->from) > SLACK ||
        point_distance(plan_from_map(way->plan, path.points[path.count - 1]), way->to) > SLACK) {
        return "the path does not join its ends";
    }
    if (!(fabs(path.length - measure_length(path)) <= 1e-3 * path.length)) {
        return "the path's length is not that of its points";
    }
    if (!(path_clearance(way, path) >= way->radius - SLACK)) {
        return "the path comes nearer to a wall than the body's radius";
    }

    double kept = way->radius + AMBLE_ROUTE_MARGIN;
    double best = shortest(way, kept + SLACK);
    if (isinf(best) && isinf(shortest(way, kept - SLACK))) {
        return "there is a path, but the body does not fit";
    }
    return path.length <= LONGEST_DETOUR * best ? NULL : "the path is over 2% too long";
}

static const char *refusal_fault(const trip *way, amble_status status) {
    switch (status) {
    case AMBLE_NO_ROUTE:
        return isinf(shortest(way, SLACK)) ? NULL : "no route, but a thinner body has one";
    case AMBLE_TOO_WIDE:
        if (!isinf(shortest(way, way->radius + AMBLE_ROUTE_MARGIN + SLACK))) {
            return "too wide, but the body fits";
        }
        return isinf(shortest(way, THINNEST)) ? "too wide, but no body has a route" : NULL;
    default:
        return "neither a path nor a reason why there is none";
    }
}

static void check_trip(amble_query *query, const trip *way, tally *count) {
    amble_path path = {0};
    amble_status status =
        amble_query_path(query, (amble_location){plan_to_map(way->plan, way->from), 0},
                         (amble_location){plan_to_map(way->plan, way->to), 0}, way->radius, &path);
    const char *fault = status == AMBLE_OK ? path_fault(way, path) : refusal_fault(way, status);
    if (fault) {
        print_error("plan %" PRIu64 ", (%.4f, %.4f) to (%.4f, %.4f), radius %.4f: %s\n",
                    way->plan->seed, way->from.x, way->from.y, way->to.x, way->to.y, way->radius,
                    fault);
        count->faults++;
    }

    bool is_straight = path.length < point_distance(way->from, way->to) + SLACK;
    count->straight += status == AMBLE_OK && is_straight;
    count->winding += status == AMBLE_OK && !is_straight;
    count->too_wide += status == AMBLE_TOO_WIDE;
    count->no_route += status == AMBLE_NO_ROUTE;
}

// Finds a point where the body stands clear, so that the route has no need to move it.
static bool choose_end(const trip *way, dice *luck, amble_point *end) {
    for (int i = 0; i < TRIES_PER_END; i++) {
        *end = dice_point(luck, way->plan->bounds);
        if (oracle_clearance(way->oracle, *end) > way->radius + AMBLE_ROUTE_MARGIN + 2 * SLACK) {
            return true;
        }
    }
    return false;
}

// Lattice plans have gaps of 0.5 and 1 m, which some bodies fit or miss by a millimetre or two.
static double choose_radius(dice *luck) {
    if (dice_roll(luck, 0, 1) < 0.75) {
        return dice_roll(luck, 0.05, 0.7);
    }
    double half_gap = dice_roll(luck, 0, 1) < 0.5 ? 0.25 : 0.5;
    return half_gap - AMBLE_ROUTE_MARGIN + dice_roll(luck, -0.002, 0.002);
}

static void check_plan(const random_plan *plan, const amble_map *map, tally *count) {
    amble_world_def def = amble_world_defaults(map);
    amble_world *world = NULL;
    assert_ok(amble_world_create(&def, &world, NULL));
    amble_query *query = NULL;
    assert_ok(amble_query_create(world, (amble_allocator){0}, &query, NULL));
    plan_oracle oracle = oracle_create(plan);

    dice luck = {~plan->seed};
    for (int i = 0; i < TRIPS_PER_PLAN; i++) {
        trip way = {.plan = plan, .oracle = &oracle, .radius = choose_radius(&luck)};
        if (choose_end(&way, &luck, &way.from) && choose_end(&way, &luck, &way.to)) {
            check_trip(query, &way, count);
        }
    }
    oracle_destroy(&oracle);
    amble_query_destroy(query);
    amble_world_destroy(world);
}

static void check_seed(uint64_t seed, tally *count) {
    random_plan plan = plan_from_seed(seed);
    amble_map *map = NULL;
    if (plan_create_map(&plan, (amble_allocator){0}, &map, NULL) == AMBLE_OK) {
        check_plan(&plan, map, count);
    }
    amble_map_destroy(map);
}

static void routes_agree_with_a_visibility_graph(void **state) {
    (void)state;
    tally count = {0};
    for (uint64_t seed = 0; seed < PLAN_COUNT; seed++) {
        check_seed(seed, &count);
    }
    assert_int_equal(count.faults, 0);

    // Every kind of answer was put to the test.
    assert_at_least(count.straight, 0.1 * PLAN_COUNT);
    assert_at_least(count.winding, 0.4 * PLAN_COUNT);
    assert_at_least(count.too_wide, 0.05 * PLAN_COUNT);
    assert_at_least(count.no_route, 0.05 * PLAN_COUNT);
}

// Plans on which the second best way is easily taken for the best.
static void close_calls_between_two_ways_are_judged_rightly(void **state) {
    (void)state;
    tally count = {0};
    check_seed(3535, &count);
    check_seed(7788, &count);
    assert_int_equal(count.faults, 0);
    assert_at_least(count.winding, 2);
}

// The oracle itself, where the answer is known: two tangents and an arc round the end of a wall.
static void the_visibility_graph_rounds_a_corner_exactly(void **state) {
    (void)state;
    amble_line walls[] = {{{0, 0}, {0, -100}, 0}, {{-100, 2.5}, {100, 2.5}, 0}};
    amble_point from = {-2, 0};
    amble_point to = {2, 0};
    assert_near(shortest_disc_path(walls, 2, from, to, 1), 2 * sqrt(3) + acos(-1) / 3, 1e-9);
    assert_at_least(shortest_disc_path(walls, 2, from, to, 1.26), 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_visibility_graph_rounds_a_corner_exactly),
        cmocka_unit_test(routes_agree_with_a_visibility_graph),
        cmocka_unit_test(close_calls_between_two_ways_are_judged_rightly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
