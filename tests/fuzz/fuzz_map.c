// Builds a map from shapes, stairs and doors that touch, nearly touch and cross, and asks it
// questions.

#include "amble/amble.h"
#include "base/heap.h"
#include "fuzz.h"

#include <math.h>

enum {
    MOST_ITEMS = 16,
    MOST_RINGS = 3,
    MOST_CORNERS = 12,
    MOST_FLOORS = 3
};

typedef struct reader {
    const uint8_t *data;
    size_t size;
    double pitch;
    amble_point origin;
    int floors;
} reader;

typedef struct drawing {
    amble_point points[2 * MOST_ITEMS * MOST_RINGS * MOST_CORNERS];
    amble_ring holes[2 * MOST_ITEMS * MOST_RINGS];
    size_t point_count, hole_count;
    amble_shape walkable[MOST_ITEMS], obstacles[MOST_ITEMS];
    amble_stair_def stairs[MOST_ITEMS];
    amble_door_def doors[MOST_ITEMS];
} drawing;

// Zero once the input is used up.
static int take(reader *in, int choices) {
    if (in->size == 0) {
        return 0;
    }
    in->size--;
    return *in->data++ % choices;
}

// Points on a coarse lattice often coincide or line up. Each is then nudged by up to a little more
// than the distance at which things are welded, or now and then is no number at all.
static double take_length(reader *in) {
    static const double ODD[] = {NAN, INFINITY, -1e300, 1e-300};
    double coarse = take(in, 32) * in->pitch;
    int nudge = take(in, 256);
    return nudge == 255 ? ODD[take(in, COUNT_OF(ODD))]
                        : coarse + (nudge < 128 ? 0 : (nudge - 192) * 7e-6);
}

static amble_point take_point(reader *in) {
    double x = in->origin.x + take_length(in);
    return (amble_point){x, in->origin.y + take_length(in)};
}

static amble_line take_line(reader *in) {
    amble_line line = {.floor = take(in, in->floors)};
    line.from = take_point(in);
    line.to = take_point(in);
    return line;
}

static amble_ring take_ring(reader *in, drawing *plan) {
    amble_ring ring = {&plan->points[plan->point_count], (size_t)take(in, MOST_CORNERS + 1)};
    for (size_t i = 0; i < ring.count; i++) {
        plan->points[plan->point_count++] = take_point(in);
    }
    return ring;
}

static amble_shape take_shape(reader *in, drawing *plan) {
    amble_shape shape = {.kind = (amble_shape_kind)take(in, AMBLE_SHAPE_CIRCLE + 1)};
    shape.floor = take(in, in->floors);
    if (shape.kind == AMBLE_SHAPE_BOX) {
        shape.box.corner = take_point(in);
        shape.box.opposite = take_point(in);
    } else if (shape.kind == AMBLE_SHAPE_CIRCLE) {
        shape.circle.centre = take_point(in);
        shape.circle.radius = take_length(in) / 2;
    } else {
        shape.polygon.outline = take_ring(in, plan);
        shape.polygon.holes = &plan->holes[plan->hole_count];
        shape.polygon.hole_count = (size_t)take(in, MOST_RINGS);
        for (size_t i = 0; i < shape.polygon.hole_count; i++) {
            plan->holes[plan->hole_count++] = take_ring(in, plan);
        }
    }
    return shape;
}

static void take_item(reader *in, drawing *plan, amble_map_def *def) {
    int kind = take(in, 8);
    if (kind < 3) {
        plan->walkable[def->walkable.count++] = take_shape(in, plan);
    } else if (kind < 6) {
        plan->obstacles[def->obstacles.count++] = take_shape(in, plan);
    } else if (kind == 6) {
        amble_stair_def *stair = &plan->stairs[def->stair_count++];
        stair->bottom = take_line(in);
        stair->top = take_line(in);
    } else {
        amble_door_def *door = &plan->doors[def->door_count++];
        door->line = take_line(in);
        door->leaf = (amble_leaf)take(in, AMBLE_LEAF_RIGHT + 1);
    }
}

// Each wall has a length, and lies near the shapes.
static void check_walls(const amble_map *map, int floor, amble_point origin) {
    size_t count = amble_map_walls(map, floor, NULL, 0);
    amble_line *walls = calloc(count + 1, sizeof *walls);
    REQUIRE(walls && amble_map_walls(map, floor, walls, count) == count);
    for (size_t i = 0; i < count; i++) {
        amble_line wall = walls[i];
        REQUIRE(fabs(wall.from.x - origin.x) + fabs(wall.from.y - origin.y) < 1e5);
        REQUIRE(wall.from.x != wall.to.x || wall.from.y != wall.to.y);
    }
    free(walls);
}

static void question(const amble_map *map, const reader *in) {
    REQUIRE(amble_map_area(map) > 0 && isfinite(amble_map_area(map)));
    amble_location last = {in->origin, 0};
    for (int floor = 0; floor < in->floors; floor++) {
        check_walls(map, floor, in->origin);
        for (int i = 0; i < 8; i++) {
            amble_point point = {in->origin.x + (4 * i + 0.5) * in->pitch,
                                 in->origin.y + (11 * i % 32 + 0.5) * in->pitch};
            amble_location here = {point, floor};
            double clearance = amble_map_clearance(map, here, INFINITY);
            REQUIRE(clearance >= 0 && isfinite(clearance));
            REQUIRE(amble_map_widest_way(map, last, here) >= 0);
            last = clearance > 0 ? here : last;
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    static const double PITCHES[] = {1, 0.25, 0.01, 0.0002, 37, 480};
    static const amble_point ORIGINS[] = {{0, 0}, {-3.3, 1e-3}, {691607.86, 5334760.39}};
    static const double ELEVATIONS[MOST_FLOORS] = {0, 2, 3};

    reader in = {.data = data, .size = size};
    in.pitch = PITCHES[take(&in, COUNT_OF(PITCHES))];
    in.origin = ORIGINS[take(&in, COUNT_OF(ORIGINS))];
    in.floors = 1 + take(&in, MOST_FLOORS);

    drawing plan = {0};
    amble_map_def def = amble_map_defaults();
    def.walkable.items = plan.walkable;
    def.obstacles.items = plan.obstacles;
    def.stairs = plan.stairs;
    def.doors = plan.doors;
    def.elevations = ELEVATIONS;
    def.floor_count = (size_t)in.floors;
    for (int i = 0; i < MOST_ITEMS && in.size > 0; i++) {
        take_item(&in, &plan, &def);
    }

    amble_map *map = NULL;
    amble_error error = {0};
    amble_status status = amble_map_create(&def, &map, &error);
    if (status == AMBLE_OK) {
        question(map, &in);
    } else {
        REQUIRE(status == AMBLE_BAD_INPUT && error.message[0]);
    }
    amble_map_destroy(map);
    return 0;
}
