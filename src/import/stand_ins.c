// Makes up a start area and an exit for a plan that has none, so that its scenario runs at once.

#include "import/starter.h"

// All in metres.
static const double LARGEST_START = 5; // radius
static const double EXIT_RADIUS = 0.5;
static const double LEAST_WAY = 0.45;             // for a standard body, with some to spare
static const double LONGEST_WALK = 300;           // as the crow flies
static const double OFFSETS[] = {0.5, 1, 2.5, 5}; // from a wall, of the places that are tried

enum {
    MOST_WALLS_TRIED = 400
};

typedef ARRAY(amble_circle_shape) clearing_list;

// Lists some discs of free floor, in front of walls from all over the map.
static bool find_clearings(heap *memory, const amble_map *map, clearing_list *found) {
    size_t count = amble_map_walls(map, 0, NULL, 0);
    amble_line *walls = HEAP_NEW(memory, amble_line, count);
    if (!walls) {
        return false;
    }
    amble_map_walls(map, 0, walls, count);

    for (size_t i = 0; i < count; i += 1 + count / MOST_WALLS_TRIED) {
        vec along = vec_sub(walls[i].to, walls[i].from);
        vec middle = vec_along(walls[i].from, along, 0.5);
        for (size_t step = 0; step < COUNT_OF(OFFSETS); step++) {
            vec centre = vec_along(middle, vec_left(vec_unit(along)), OFFSETS[step]);
            centre = (vec){round(centre.x * 100) / 100, round(centre.y * 100) / 100};
            double radius = amble_map_clearance(map, (amble_location){centre, 0}, LARGEST_START);
            amble_circle_shape disc = {centre, floor(radius * 100) / 100};
            if (radius > LEAST_WAY / 2 && !ARRAY_PUSH(memory, *found, disc)) {
                return false;
            }
        }
    }
    return true;
}

// The best clearing that can be walked to from `anchor`, if that is finite. A start should be roomy
// and an exit far off. The radius is zero if there is none.
static amble_circle_shape choose(const amble_map *map, const clearing_list *clearings, vec anchor,
                                 role part) {
    amble_circle_shape best = {0};
    double record = -1;
    for (size_t i = 0; i < clearings->count; i++) {
        amble_circle_shape disc = clearings->items[i];
        bool is_tied = vec_is_finite(anchor);
        double distance = is_tied ? vec_distance(anchor, disc.centre) : 0;
        double merit = part == ROLE_EXIT ? LONGEST_WALK - fabs(distance - LONGEST_WALK)
                       : is_tied         ? least(disc.radius, distance / 2)
                                         : disc.radius;
        if (merit > record &&
            (!is_tied || amble_map_widest_way(map, (amble_location){anchor, 0},
                                              (amble_location){disc.centre, 0}) >= LEAST_WAY)) {
            best = (amble_circle_shape){disc.centre,
                                        part == ROLE_EXIT ? EXIT_RADIUS : floor(merit * 100) / 100};
            record = merit;
        }
    }
    return best;
}

// Ties it to the first area of the other role, if there is one.
static bool make_up(layout *site, const amble_map *map, const clearing_list *clearings, role part,
                    problem *trouble) {
    const shape_list *others = &site->areas[part == ROLE_EXIT ? ROLE_START : ROLE_EXIT];
    vec anchor = {NAN, NAN};
    if (others->count > 0) {
        am_standing_room(map, &others->items[0], amble_agent_defaults().radius, &anchor);
    }
    amble_circle_shape disc = choose(map, clearings, anchor, part);
    if (disc.radius == 0) {
        return REFUSE(trouble, site->where,
                      "amble finds no room to walk on this floor; check its units, or draw a start "
                      "area and an exit");
    }
    return ARRAY_PUSH(site->memory, site->areas[part],
                      amble_circle(disc.centre.x, disc.centre.y, disc.radius)) ||
           NO_MEMORY(trouble);
}

bool am_starter_fill_gaps(starter *made, const amble_map *map, problem *trouble) {
    layout *site = made->site;
    made->made_start = site->areas[ROLE_START].count == 0;
    made->made_exit = site->areas[ROLE_EXIT].count == 0;
    clearing_list clearings = {0};
    if ((made->made_start || made->made_exit) && !find_clearings(site->memory, map, &clearings)) {
        return NO_MEMORY(trouble);
    }
    return (!made->made_start || make_up(site, map, &clearings, ROLE_START, trouble)) &&
           (!made->made_exit || make_up(site, map, &clearings, ROLE_EXIT, trouble));
}
