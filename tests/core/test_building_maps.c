// Maps of buildings: floors, stairs, doors and leaves, upright and turned off the axes.

#include "support/checks.h"
#include "support/dice.h"
#include "support/ration.h"

#include <math.h>
#include <string.h>

enum {
    MOST_ITEMS = 16,
    TURNS = 60,
};

static const double SLACK = 0.6e-3; // metres: two welds
static const double DEGREE = 3.14159265358979323846 / 180;

// Drawn upright. All that is added to it, and asked of it, is turned about the origin.
typedef struct building {
    double angle;
    double elevations[MOST_ITEMS];
    amble_point corners[2 * MOST_ITEMS][4];
    amble_shape walkable[MOST_ITEMS], obstacles[MOST_ITEMS];
    amble_stair_def stairs[MOST_ITEMS];
    amble_door_def doors[MOST_ITEMS];
    amble_map_def def;
    amble_map *map;
} building;

static amble_point turned(const building *house, double x, double y) {
    return (amble_point){x * cos(house->angle) - y * sin(house->angle),
                         x * sin(house->angle) + y * cos(house->angle)};
}

static amble_line line(const building *house, int floor, double x0, double y0, double x1,
                       double y1) {
    return (amble_line){turned(house, x0, y0), turned(house, x1, y1), floor};
}

static amble_shape box(building *house, int floor, double x0, double y0, double x1, double y1) {
    amble_point *corners = house->corners[house->def.walkable.count + house->def.obstacles.count];
    corners[0] = turned(house, x0, y0);
    corners[1] = turned(house, x1, y0);
    corners[2] = turned(house, x1, y1);
    corners[3] = turned(house, x0, y1);
    amble_shape shape = amble_polygon(corners, 4);
    shape.floor = floor;
    return shape;
}

static void start(building *house, int turn) {
    *house = (building){.angle = turn * 0.1047};
    house->def = (amble_map_def){.walkable.items = house->walkable,
                                 .obstacles.items = house->obstacles,
                                 .elevations = house->elevations,
                                 .stairs = house->stairs,
                                 .doors = house->doors};
}

static void add_floor(building *house, double elevation, double x0, double y0, double x1,
                      double y1) {
    amble_shape shape = box(house, (int)house->def.floor_count, x0, y0, x1, y1);
    house->walkable[house->def.walkable.count++] = shape;
    house->elevations[house->def.floor_count++] = elevation;
}

static void add_obstacle(building *house, int floor, double x0, double y0, double x1, double y1) {
    amble_shape shape = box(house, floor, x0, y0, x1, y1);
    house->obstacles[house->def.obstacles.count++] = shape;
}

static void add_stair(building *house, amble_line bottom, amble_line top) {
    house->stairs[house->def.stair_count++] = (amble_stair_def){.bottom = bottom, .top = top};
}

// A flight along x, from `x0` on one floor to `x1` on another.
static void add_flight(building *house, int bottom, int top, double x0, double y0, double x1,
                       double y1) {
    add_stair(house, line(house, bottom, x0, y0, x0, y1), line(house, top, x1, y0, x1, y1));
}

static void add_door(building *house, amble_leaf leaf, double x0, double y0, double x1, double y1) {
    house->doors[house->def.door_count++] =
        (amble_door_def){.line = line(house, 0, x0, y0, x1, y1), .leaf = leaf};
}

static void two_storeys(building *house, int turn) {
    start(house, turn);
    add_floor(house, 0, 0, 0, 20, 8);
    add_floor(house, 3, 0, 0, 20, 8);
}

// A wall from x = 10 to 10.2, with a gap from y = 3 to 4.
static void two_rooms(building *house, int turn) {
    start(house, turn);
    add_floor(house, 0, 0, 0, 20, 8);
    add_obstacle(house, 0, 10, 0, 10.2, 3);
    add_obstacle(house, 0, 10, 4, 10.2, 8);
}

static void build(building *house) {
    amble_error error;
    if (amble_map_create(&house->def, &house->map, &error) != AMBLE_OK) {
        fail_msg("turned by %g: %s", house->angle, error.message);
    }
}

static amble_location at(const building *house, int floor, double x, double y) {
    return (amble_location){turned(house, x, y), floor};
}

static double clearance(const building *house, int floor, double x, double y) {
    return amble_map_clearance(house->map, at(house, floor, x, y), INFINITY);
}

// From the west end of the first floor to the east end of the last.
static double width_through(building *house) {
    build(house);
    double width = amble_map_widest_way(house->map, at(house, 0, 1, 6),
                                        at(house, (int)house->def.floor_count - 1, 19, 6));
    amble_map_destroy(house->map);
    return width;
}

static void a_stair_is_cut_out_of_both_floors_and_open_at_its_ends(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        building house;
        two_storeys(&house, turn);
        add_flight(&house, 0, 1, 8, 3, 14, 5);
        build(&house);

        assert_near(amble_map_area(house.map), 2 * 160 - 12, 0.01);
        assert_near(clearance(&house, 0, 11, 4), 0, 0);
        assert_near(clearance(&house, 1, 11, 4), 0, 0);
        assert_near(clearance(&house, 2, 13.9, 4), 1, SLACK);
        assert_near(clearance(&house, 0, 7.9, 4), hypot(1, 0.1), SLACK);
        assert_near(clearance(&house, 1, 7.9, 4), 0.1, SLACK);
        assert_near(clearance(&house, 0, 14.1, 4), 0.1, SLACK);
        assert_int_equal(amble_map_walls(house.map, 2, NULL, 0), 2);
        amble_map_destroy(house.map);
        assert_near(width_through(&house), 2, SLACK);
    }
}

static void floors_without_a_stair_are_apart(void **state) {
    (void)state;
    building house;
    two_storeys(&house, 0);
    add_obstacle(&house, 1, 4, 3, 5, 5);
    assert_near(width_through(&house), 0, 0);

    build(&house);
    assert_near(clearance(&house, 0, 3.5, 4), 3.5, SLACK);
    assert_near(clearance(&house, 1, 3.5, 4), 0.5, SLACK);
    assert_near(clearance(&house, 2, 3.5, 4), 0, 0);
    assert_near(clearance(&house, -1, 3.5, 4), 0, 0);
    assert_near(amble_map_clearance(house.map, at(&house, 0, 3.5, 4), 1), 1, 0);
    assert_near(amble_map_clearance(house.map, at(&house, 1, 3.5, 4), 1), 0.5, SLACK);
    amble_map_destroy(house.map);
}

static void the_wall_under_a_low_stair_is_not_in_its_way(void **state) {
    (void)state;
    building house;
    start(&house, 0);
    add_floor(&house, 0, 0, 0, 20, 8);
    add_floor(&house, 0.6, 20, 0, 30, 8);
    add_flight(&house, 0, 1, 18, 3, 20, 5);
    build(&house);
    assert_near(clearance(&house, 2, 19.9, 4), 1, SLACK);
    amble_map_destroy(house.map);
}

static void what_blocks_part_of_an_edge_narrows_the_stair(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        building house;
        two_storeys(&house, turn);
        add_flight(&house, 0, 1, 8, 0, 14, 2);
        add_obstacle(&house, 1, 13, 1.3, 15, 3);
        assert_near(width_through(&house), 1.3, SLACK);
        add_obstacle(&house, 0, 8, 0, 8, 1.1); // a hairline
        assert_near(width_through(&house), 0.9, SLACK);
    }
}

static void a_tapered_stair_is_as_wide_as_its_narrowest_place(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        building house;
        two_storeys(&house, turn);
        add_stair(&house, line(&house, 0, 8, 2, 8, 5), line(&house, 1, 14, 4, 14, 3));
        assert_near(width_through(&house), 1, SLACK);

        // Slanting edges are longer than the stair is wide.
        two_storeys(&house, turn);
        add_stair(&house, line(&house, 0, 7, 3, 8, 4), line(&house, 1, 13, 3, 14, 4));
        assert_near(width_through(&house), 1, SLACK);
    }
}

static void flights_meet_across_a_landing_and_touch_side_by_side(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        building house;
        start(&house, turn);
        add_floor(&house, 0, 0, 0, 20, 8);
        add_floor(&house, 1.5, 11, 0, 12.1, 2.4);
        add_floor(&house, 3, 0, 0, 20, 8);
        add_obstacle(&house, 0, 11, 0, 12.1, 2.4);
        add_obstacle(&house, 2, 11, 0, 12.1, 2.4);
        add_flight(&house, 0, 1, 8, 0, 11, 1.2);
        add_flight(&house, 1, 2, 11, 1.2, 8, 2.4);
        assert_near(width_through(&house), 1.1, SLACK);
    }
}

static void flights_may_be_stacked(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        building house;
        two_storeys(&house, turn);
        add_floor(&house, 6, 0, 0, 20, 8);
        add_flight(&house, 0, 1, 8, 0, 14, 1.5);
        add_flight(&house, 1, 2, 8, 0, 14, 1.4);
        assert_near(width_through(&house), 1.4, SLACK);
    }
}

static void a_door_is_no_wall(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        building house;
        two_rooms(&house, turn);
        add_door(&house, AMBLE_LEAF_NONE, 10.1, 3.2, 10.1, turn % 2 ? 3.8 : 6);
        assert_near(width_through(&house), 1, SLACK);
        build(&house);
        assert_near(clearance(&house, 0, 10.1, 3.5), 0.5, SLACK);
        assert_near(amble_map_area(house.map), 160 - 1.4, 0.01);
        amble_map_destroy(house.map);
    }
}

// The leaf is hinged at (10.2, 3), and opens towards the east.
static void assert_leaf_rests_at(building *house, double degrees) {
    add_door(house, AMBLE_LEAF_RIGHT, 10.2, 3, 10.2, 4);
    build(house);
    amble_point along = {sin(degrees * DEGREE), cos(degrees * DEGREE)};
    assert_at_most(clearance(house, 0, 10.2 + 0.98 * along.x, 3 + 0.98 * along.y), 0.002);
    assert_between(clearance(house, 0, 10.2 + 1.02 * along.x, 3 + 1.02 * along.y), 0.02, 0.035);
    amble_map_destroy(house->map);
}

static void a_leaf_rests_15_degrees_short_of_what_stops_it(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        building house;
        two_rooms(&house, turn);
        assert_leaf_rests_at(&house, 165);

        two_rooms(&house, turn);
        add_obstacle(&house, 0, 10.2, 2.8, 15, 3);
        assert_leaf_rests_at(&house, 75);

        two_rooms(&house, turn);
        add_obstacle(&house, 0, 10.3, 1, 10.7, 2.5); // furniture, with a corner at 135 degrees
        assert_leaf_rests_at(&house, 120);
    }
}

static void a_leaf_that_cannot_open_far_narrows_the_doorway(void **state) {
    (void)state;
    building house;
    two_rooms(&house, 0);
    add_obstacle(&house, 0, 10.2, 2.8, 15, 3);
    add_door(&house, AMBLE_LEAF_RIGHT, 10.2, 3, 10.2, 4);
    assert_near(width_through(&house), sin(75 * DEGREE), SLACK);
}

static amble_world *world_on(building *house) {
    build(house);
    amble_world_def def = amble_world_defaults(house->map);
    amble_world *world = NULL;
    assert_ok(amble_world_create(&def, &world, NULL));
    return world;
}

// Routes go round a fixed agent by carving it out of the map.
static void add_statue(amble_world *world, amble_location where) {
    amble_agent_def def = amble_agent_defaults();
    def.position = where.point;
    def.floor = where.floor;
    def.radius = 0.3;
    def.leeway = 0;
    def.fixed = true;
    amble_agent_id id;
    assert_ok(amble_agent_add(world, &def, &id));
}

// The length of the way that width_through measures; infinite if there is none for this body.
static double length_through(const building *house, amble_world *world, double radius) {
    amble_query *query;
    assert_ok(amble_world_step(world, 0));
    assert_ok(amble_query_create(world, (amble_allocator){0}, &query, NULL));
    amble_path path;
    amble_status status =
        amble_query_path(query, at(house, 0, 1, 6), at(house, 1, 19, 6), radius, &path);
    amble_query_destroy(query);
    return status == AMBLE_OK ? path.length : INFINITY;
}

static void carving_keeps_stairs_joined_and_doors_numbered(void **state) {
    (void)state;
    for (int turn = 0; turn < TURNS; turn++) {
        // Each door has a narrow way round it, along the north wall.
        building house;
        two_storeys(&house, turn);
        add_obstacle(&house, 0, 10, 0, 10.2, 3);
        add_obstacle(&house, 0, 10, 4, 10.2, 7.5);
        add_flight(&house, 0, 1, 12, 0, 17, 2);
        add_flight(&house, 0, 1, 17, 7.5, 12, 8);
        add_door(&house, AMBLE_LEAF_NONE, 12, 0, 12, 2);
        add_door(&house, AMBLE_LEAF_LEFT, 10, 3.1, 10, 3.9);
        amble_world *world = world_on(&house);

        add_statue(world, at(&house, 0, 17.1, 5));
        assert_at_most(length_through(&house, world, 0.48), 25);
        add_statue(world, at(&house, 1, 17.1, 0.9)); // it leaves gaps of 0.6 m and 0.8 m
        assert_at_most(length_through(&house, world, 0.38), 25);
        assert_at_least(length_through(&house, world, 0.48), INFINITY);

        double direct = length_through(&house, world, 0.2);
        for (size_t door = 0; door < 2; door++) {
            assert_ok(amble_door_set_shut(world, door, true));
            double detour = length_through(&house, world, 0.2) - direct;
            assert_between(detour, door == 0 ? 5 : 1, door == 0 ? 10 : 5);
            assert_ok(amble_door_set_shut(world, door, false));
        }
        amble_world_destroy(world);
        amble_map_destroy(house.map);
    }
}

static void assert_refused(building *house, amble_map_item_kind kind, size_t index,
                           const char *words) {
    amble_map_item culprit;
    amble_error error = {0};
    amble_map_def def = house->def;
    def.culprit = &culprit;
    assert_int_equal(amble_map_create(&def, &house->map, &error), AMBLE_BAD_INPUT);
    if (!strstr(error.message, words)) {
        fail_msg("\"%s\" does not say \"%s\"", error.message, words);
    }
    assert_int_equal(culprit.kind, kind);
    assert_int_equal(culprit.index, index);
}

static void assert_flight_refused(int bottom, int top, double x0, double x1, const char *words) {
    building house;
    two_storeys(&house, 0);
    add_flight(&house, 0, 1, 8, 0, 14, 2);
    add_flight(&house, bottom, top, x0, 4, x1, 6);
    assert_refused(&house, AMBLE_ITEM_STAIR, 1, words);
}

static void bad_stairs_are_refused_by_number(void **state) {
    (void)state;
    assert_flight_refused(0, 1, 14, 20, "stair 2 of 2 reaches no floor at its top");
    assert_flight_refused(0, 1, -1, 5, "no floor at its bottom");
    assert_flight_refused(0, 1, 8, 8, "no length");
    assert_flight_refused(1, 0, 8, 14, "top below its bottom");
    assert_flight_refused(0, 1, 8, 9.7, "steeper");
    assert_flight_refused(0, 2, 8, 14, "a floor that the map does not have");
    assert_flight_refused(0, 1, NAN, 14, "finite");

    building house;
    two_storeys(&house, 0);
    add_stair(&house, line(&house, 0, 8, 2, 8, 4), line(&house, 1, 12, 3, 14, 3));
    assert_refused(&house, AMBLE_ITEM_STAIR, 0, "do not face");
}

static void assert_door_refused(double x0, double y0, double x1, double y1, const char *words) {
    building house;
    two_rooms(&house, 0);
    add_door(&house, AMBLE_LEAF_NONE, 10.1, 3, 10.1, 4);
    add_door(&house, AMBLE_LEAF_NONE, x0, y0, x1, y1);
    assert_refused(&house, AMBLE_ITEM_DOOR, 1, words);
}

static void bad_doors_are_refused_by_number(void **state) {
    (void)state;
    assert_door_refused(10.1, 5, 10.1, 6, "door 2 of 2 is not on the floor");
    assert_door_refused(5, 0, 5, 7.7, "meets no wall");
    assert_door_refused(10, 3, 10.2, 4, "another door");
    assert_door_refused(10.1, 4, 10.1, 3, "another door");
    assert_door_refused(5, 5, 5, 5, "no width");

    building house;
    two_storeys(&house, 0);
    add_flight(&house, 0, 1, 8, 0, 14, 2);
    add_door(&house, AMBLE_LEAF_RIGHT, 8, 0, 8, 2);
    assert_refused(&house, AMBLE_ITEM_DOOR, 0, "swing");
    house.doors[0].leaf = AMBLE_LEAF_LEFT;
    assert_near(width_through(&house), 2 * sin(75 * DEGREE), SLACK);
}

static void bad_floors_are_refused_by_number(void **state) {
    (void)state;
    building house;
    two_storeys(&house, 1);
    add_floor(&house, 4.7, 19.9, 0, 30, 8);
    assert_refused(&house, AMBLE_ITEM_FLOOR, 2, "floor 2 overlaps floor 1");
    house.elevations[2] = NAN;
    assert_refused(&house, AMBLE_ITEM_FLOOR, 2, "elevation");
    house.elevations[2] = 4.8;
    assert_near(width_through(&house), 0, 0);
    add_obstacle(&house, 3, 1, 1, 2, 2);
    assert_refused(&house, AMBLE_ITEM_NONE, 0, "obstacle shape 1 of 1 is on floor 3");
}

// Edges that miss each other by about as much as is welded are where a map is most likely to tear.
static void sloppy_joins_keep_their_width(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < 600; seed++) {
        dice luck = {seed};
        building house;
        two_storeys(&house, (int)seed);
        add_flight(&house, 0, 1, 8, 0, 14, 1.2);
        add_obstacle(&house, 0, 8, 1.2, 14, 1.4);
        add_obstacle(&house, 1, 8, 0, 14, 1.2);
        add_obstacle(&house, 0, 4, 0, 4.1, 3);
        add_obstacle(&house, 0, 4, 4.5, 4.1, 8);
        add_door(&house, AMBLE_LEAF_LEFT, 4, 3, 4, 4.5);
        add_door(&house, AMBLE_LEAF_NONE, 8, 0, 8, 1.2);
        for (size_t i = 0; i < 6; i++) {
            for (size_t k = 0; k < 4; k++) {
                house.corners[i][k].x += dice_roll(&luck, -8e-5, 8e-5);
                house.corners[i][k].y += dice_roll(&luck, -8e-5, 8e-5);
            }
        }
        assert_near(width_through(&house), 1.2, SLACK);
    }
}

static void any_allocation_for_a_building_may_fail(void **state) {
    (void)state;
    building house;
    two_rooms(&house, 1);
    add_floor(&house, 3, 0, 0, 20, 8);
    add_flight(&house, 0, 1, 12, 0, 17, 2);
    add_door(&house, AMBLE_LEAF_LEFT, 10, 3, 10, 4);
    for (size_t refused = 0;; refused++) {
        ration store = {.refused = refused};
        house.def.allocator = (amble_allocator){allocate_rationed, release_rationed, &store};
        house.map = NULL;
        amble_status status = amble_map_create(&house.def, &house.map, NULL);
        amble_map_destroy(house.map);
        assert_int_equal(store.bytes_out, 0);
        assert_int_equal(status, store.granted <= refused ? AMBLE_OK : AMBLE_OUT_OF_MEMORY);
        if (status == AMBLE_OK) {
            break;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stair_is_cut_out_of_both_floors_and_open_at_its_ends),
        cmocka_unit_test(floors_without_a_stair_are_apart),
        cmocka_unit_test(the_wall_under_a_low_stair_is_not_in_its_way),
        cmocka_unit_test(what_blocks_part_of_an_edge_narrows_the_stair),
        cmocka_unit_test(a_tapered_stair_is_as_wide_as_its_narrowest_place),
        cmocka_unit_test(flights_meet_across_a_landing_and_touch_side_by_side),
        cmocka_unit_test(flights_may_be_stacked),
        cmocka_unit_test(a_door_is_no_wall),
        cmocka_unit_test(a_leaf_rests_15_degrees_short_of_what_stops_it),
        cmocka_unit_test(a_leaf_that_cannot_open_far_narrows_the_doorway),
        cmocka_unit_test(carving_keeps_stairs_joined_and_doors_numbered),
        cmocka_unit_test(bad_stairs_are_refused_by_number),
        cmocka_unit_test(bad_doors_are_refused_by_number),
        cmocka_unit_test(bad_floors_are_refused_by_number),
        cmocka_unit_test(sloppy_joins_keep_their_width),
        cmocka_unit_test(any_allocation_for_a_building_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
