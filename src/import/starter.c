// Builds a layout's map, and decides how many start where.

#include "import/starter.h"

#include "import/parameters.h"

// Where the drawing does not say: a crowd that is easy to place, and quick to run.
static const double STANDARD_DENSITY = 0.5; // agents per square metre
static const double MOST_STANDARD_COUNT = 50;

enum {
    SAMPLES = 64 // along each side of a shape's box
};

double am_standing_room(const amble_map *map, const amble_shape *shape, double radius, vec *point) {
    extent box = am_shapes_extent((amble_shapes){shape, 1});
    vec cell = vec_scale(vec_sub(box.high, box.low), 1.0 / SAMPLES);
    int found = 0;
    for (int row = 0; row < SAMPLES; row++) {
        for (int column = 0; column < SAMPLES; column++) {
            vec at = {box.low.x + (column + 0.5) * cell.x, box.low.y + (row + 0.5) * cell.y};
            if (amble_map_clearance(map, (amble_location){at, 0}, 2 * radius) > radius &&
                am_shape_contains(shape, at)) {
                *point = at;
                found++;
            }
        }
    }
    return found * cell.x * cell.y;
}

static double size_of(const amble_shape *shape) {
    if (shape->kind != AMBLE_SHAPE_POLYGON) {
        return M_PI * shape->circle.radius * shape->circle.radius;
    }
    return am_dimensions_of(&(feature){.kind = FEATURE_POLYGON, .rings = shape->polygon}, 1).area;
}

size_t am_area_at(const shape_list *areas, vec point) {
    size_t smallest = areas->count;
    double least_size = INFINITY;
    for (size_t i = 0; i < areas->count; i++) {
        double size =
            am_shape_contains(&areas->items[i], point) ? size_of(&areas->items[i]) : INFINITY;
        if (size < least_size) {
            smallest = i;
            least_size = size;
        }
    }
    return smallest;
}

static bool build_map(const layout *site, amble_map **map, problem *trouble) {
    const shape_list *floor = &site->areas[ROLE_FLOOR];
    const shape_list *obstacles = &site->areas[ROLE_OBSTACLE];
    amble_map_def def = amble_map_defaults();
    def.walkable = (amble_shapes){floor->items, floor->count};
    def.obstacles = (amble_shapes){obstacles->items, obstacles->count};
    amble_error error;
    amble_status status = amble_map_create(&def, map, &error);
    return status == AMBLE_OK || PASS_ON(trouble, status, site->where, error.message);
}

static bool drop_areas_off_floor(layout *site, role part, const amble_map *map,
                                 shape_list *left_out, problem *trouble) {
    shape_list *areas = &site->areas[part];
    feature_list *drawn = &site->drawn[part];
    double radius = part == ROLE_START ? amble_agent_defaults().radius : 0.01;
    size_t kept = 0;
    for (size_t i = 0; i < areas->count; i++) {
        vec point = {NAN, NAN};
        am_standing_room(map, &areas->items[i], radius, &point);
        vec corner = am_shapes_extent((amble_shapes){&areas->items[i], 1}).low;
        if (vec_is_finite(point) ||
            amble_map_clearance(map, (amble_location){corner, 0}, 1) > radius) {
            drawn->items[kept] = drawn->items[i];
            areas->items[kept++] = areas->items[i];
        } else if (!ARRAY_PUSH(site->memory, *left_out, areas->items[i])) {
            return NO_MEMORY(trouble);
        } else if (!am_layout_warn(site, trouble,
                                   "%s: left out the one near (%.3f, %.3f), which has no floor to "
                                   "stand on; let it overlap the floor",
                                   am_role_word(part), corner.x, corner.y)) {
            return false;
        }
    }
    areas->count = drawn->count = kept;
    return true;
}

static double either(double drawn, double otherwise) {
    return isnan(drawn) ? otherwise : drawn;
}

// The parties of a start area share its count evenly.
static void fill_start(starter *made, const amble_map *map, size_t start, start_parameters drawn) {
    double radius = drawn.values[PARAMETER_RADIUS];
    double number = drawn.values[PARAMETER_NUMBER];
    vec unused;
    double space = am_standing_room(map, &made->site->areas[ROLE_START].items[start],
                                    either(radius, amble_agent_defaults().radius), &unused);
    double left = either(number, clamp(floor(space * STANDARD_DENSITY), 1, MOST_STANDARD_COUNT));

    size_t sharers = 0;
    for (size_t i = 0; i < made->parties.count; i++) {
        sharers += made->parties.items[i].start == start;
    }
    for (size_t i = 0; i < made->parties.count; i++) {
        party *group = &made->parties.items[i];
        if (group->start == start) {
            group->count = ceil(left / (double)sharers--);
            group->count_is_drawn = !isnan(number);
            group->radius = either(radius, 0);
            group->speed = either(drawn.values[PARAMETER_SPEED], 0);
            left -= group->count;
        }
    }
}

static bool fill_starts(starter *made, const amble_map *map, const shape_list *left_out,
                        problem *trouble) {
    layout *site = made->site;
    size_t count = site->areas[ROLE_START].count;
    start_parameters *drawn = HEAP_NEW(site->memory, start_parameters, count);
    if (!drawn) {
        return NO_MEMORY(trouble);
    }
    if (!am_parameters_read(site, left_out, drawn, trouble)) {
        return false;
    }
    for (size_t start = 0; start < count; start++) {
        fill_start(made, map, start, drawn[start]);
    }
    return true;
}

static bool check_counts(const layout *site, problem *trouble) {
    bool fits = true;
    for (role part = ROLE_JOURNEY; fits && part <= ROLE_PARAMETERS; part++) {
        fits = am_layout_check_count(site, part, site->drawn[part].count, trouble);
    }
    return fits;
}

bool am_starter_make(layout *site, starter *made, problem *trouble) {
    *made = (starter){.site = site};
    amble_map *map = NULL;
    shape_list left_out[AREA_ROLE_COUNT] = {0};
    bool done = check_counts(site, trouble) && build_map(site, &map, trouble);
    for (role part = ROLE_EXIT; done && part <= ROLE_WAYPOINT; part++) {
        done = drop_areas_off_floor(site, part, map, &left_out[part], trouble);
    }
    done = done && am_starter_fill_gaps(made, map, trouble) &&
           am_starter_follow_journeys(made, trouble) &&
           fill_starts(made, map, &left_out[ROLE_START], trouble) &&
           am_layout_warn_of_properties(site, trouble);
    made->floor_area = done ? amble_map_area(map) : 0;
    amble_map_destroy(map);
    return done;
}
