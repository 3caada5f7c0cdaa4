// Builds a layout's map, and decides how many start where.

#include "import/starter.h"

#include <stdlib.h>
#include <string.h>

// Where the drawing does not say: a crowd that is easy to place, and quick to run.
static const double STANDARD_DENSITY = 0.5; // agents per square metre
static const double MOST_STANDARD_COUNT = 50;

enum {
    SAMPLES = 64,    // along each side of a shape's box
    MAX_AREAS = 1000 // of each role that becomes places, and of journeys and texts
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

size_t am_area_at(const shape_list *areas, vec point) {
    size_t index = 0;
    while (index < areas->count && !am_shape_contains(&areas->items[index], point)) {
        index++;
    }
    return index;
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

static bool drop_areas_off_floor(layout *site, role part, const amble_map *map, problem *trouble) {
    shape_list *areas = &site->areas[part];
    double radius = part == ROLE_START ? amble_agent_defaults().radius : 0.01;
    size_t kept = 0;
    for (size_t i = 0; i < areas->count; i++) {
        vec point = {NAN, NAN};
        am_standing_room(map, &areas->items[i], radius, &point);
        vec corner = am_shapes_extent((amble_shapes){&areas->items[i], 1}).low;
        if (vec_is_finite(point) ||
            amble_map_clearance(map, (amble_location){corner, 0}, 1) > radius) {
            areas->items[kept++] = areas->items[i];
        } else if (!am_layout_warn(site, trouble,
                                   "%s: left out the one near (%.3f, %.3f), which has no floor to "
                                   "stand on; let it overlap the floor",
                                   am_role_word(part), corner.x, corner.y)) {
            return false;
        }
    }
    areas->count = kept;
    return true;
}

// Reads a line such as "number=20".
static bool read_parameter(layout *site, const char *line, party *group, problem *trouble) {
    const struct {
        const char *key;
        double *value, least, most;
    } known[] = {{"number", &group->count, 1, AMBLE_MAX_AGENTS},
                 {"radius", &group->radius, AMBLE_MIN_RADIUS, AMBLE_MAX_RADIUS},
                 {"speed", &group->speed, 0.01, AMBLE_MAX_SPEED}};
    char key[32] = "";
    char digits[32] = "";
    if (sscanf(line, " %31[^= ] = %31[^\n]", key, digits) < 1) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(known); i++) {
        if (strcasecmp(key, known[i].key) == 0) {
            char *end;
            *known[i].value = strtod(digits, &end);
            bool is_whole = known[i].value != &group->count || !strchr(digits, '.');
            return (!end[strspn(end, " ")] && is_whole &&
                    within(*known[i].value, known[i].least, known[i].most)) ||
                   REFUSE(
                       trouble, site->where,
                       "in the text '%s', %s must be from %g to %.0f, in plain digits with no unit",
                       line, key, known[i].least, known[i].most);
        }
    }
    return am_layout_warn(site, trouble,
                          "parameters: left out '%s', which is not number, radius or speed", line);
}

static bool read_parameters(layout *site, const char *text, party *group, problem *trouble) {
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        char line[80];
        length = strcspn(text, "\r\n;");
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        if (!read_parameter(site, line, group, trouble)) {
            return false;
        }
    }
    return true;
}

// A text speaks for the start area that it lies in. One that lies in none speaks for all, and is
// read into the last of `settings`.
static bool read_texts(layout *site, party *settings, problem *trouble) {
    const feature_list *texts = &site->drawn[ROLE_PARAMETERS];
    for (size_t i = 0; i < texts->count; i++) {
        const feature *one = &texts->items[i];
        size_t start = am_area_at(&site->areas[ROLE_START], one->rings.outline.points[0]);
        if (one->text && !read_parameters(site, one->text, &settings[start], trouble)) {
            return false;
        }
    }
    return true;
}

static double either(double own, double shared) {
    return own > 0 ? own : shared;
}

// The parties of a start area share its count evenly.
static void fill_start(starter *made, const amble_map *map, size_t start, party own, party shared) {
    double radius = either(own.radius, shared.radius);
    vec unused;
    double space = am_standing_room(map, &made->site->areas[ROLE_START].items[start],
                                    either(radius, amble_agent_defaults().radius), &unused);
    double drawn = either(own.count, shared.count);
    double left = either(drawn, clamp(floor(space * STANDARD_DENSITY), 1, MOST_STANDARD_COUNT));

    size_t sharers = 0;
    for (size_t i = 0; i < made->parties.count; i++) {
        sharers += made->parties.items[i].start == start;
    }
    for (size_t i = 0; i < made->parties.count; i++) {
        party *group = &made->parties.items[i];
        if (group->start == start) {
            group->count = ceil(left / (double)sharers--);
            group->count_is_drawn = drawn > 0;
            group->radius = radius;
            group->speed = either(own.speed, shared.speed);
            left -= group->count;
        }
    }
}

static bool fill_starts(starter *made, const amble_map *map, problem *trouble) {
    layout *site = made->site;
    size_t count = site->areas[ROLE_START].count;
    party *settings = HEAP_NEW(site->memory, party, count + 1);
    if (!(settings || NO_MEMORY(trouble)) || !read_texts(site, settings, trouble)) {
        return false;
    }
    for (size_t start = 0; start < count; start++) {
        fill_start(made, map, start, settings[start], settings[count]);
    }
    return true;
}

static bool check_counts(const layout *site, problem *trouble) {
    for (role part = ROLE_EXIT; part <= ROLE_PARAMETERS; part++) {
        if (site->drawn[part].count > MAX_AREAS) {
            return REFUSE(trouble, site->where, "there are more %s than the limit of %d",
                          am_role_word(part), MAX_AREAS);
        }
    }
    return true;
}

bool am_starter_make(layout *site, starter *made, problem *trouble) {
    *made = (starter){.site = site};
    amble_map *map = NULL;
    bool done = check_counts(site, trouble) && build_map(site, &map, trouble);
    for (role part = ROLE_EXIT; done && part <= ROLE_WAYPOINT; part++) {
        done = drop_areas_off_floor(site, part, map, trouble);
    }
    done = done && am_starter_fill_gaps(made, map, trouble) &&
           am_starter_follow_journeys(made, trouble) && fill_starts(made, map, trouble);
    made->floor_area = done ? amble_map_area(map) : 0;
    amble_map_destroy(map);
    return done;
}
