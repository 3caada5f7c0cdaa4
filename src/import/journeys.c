// Turns the lines that run from start areas, by waypoints, to exits into parties with plans.

#include "import/starter.h"

static bool add_party(starter *made, party group, problem *trouble) {
    return ARRAY_PUSH(made->site->memory, made->parties, group) || NO_MEMORY(trouble);
}

// It may have been drawn from either end. A corner that lies in no waypoint is only a bend.
static bool follow(starter *made, amble_ring line, problem *trouble) {
    layout *site = made->site;
    const shape_list *starts = &site->areas[ROLE_START];
    const shape_list *waypoints = &site->areas[ROLE_WAYPOINT];
    const shape_list *exits = &site->areas[ROLE_EXIT];
    bool backwards = am_area_at(starts, line.points[0]) == starts->count;
    vec first = line.points[backwards ? line.count - 1 : 0];
    vec last = line.points[backwards ? 0 : line.count - 1];

    party group = {.start = am_area_at(starts, first), .exit = am_area_at(exits, last)};
    if (group.start == starts->count) {
        return am_layout_warn(
            site, trouble,
            "journeys: left out the one from (%.3f, %.3f), as neither end is in a "
            "start area",
            last.x, last.y);
    }
    for (size_t i = 1; i < line.count; i++) {
        size_t stop = am_area_at(waypoints, line.points[backwards ? line.count - 1 - i : i]);
        size_t count = group.waypoints.count;
        bool is_new =
            stop < waypoints->count && (count == 0 || group.waypoints.items[count - 1] != stop);
        if (is_new && !ARRAY_PUSH(site->memory, group.waypoints, stop)) {
            return NO_MEMORY(trouble);
        }
    }
    if (group.exit < exits->count) {
        return add_party(made, group, trouble);
    }
    group.exit = ANY_EXIT;
    return add_party(made, group, trouble) &&
           am_layout_warn(
               site, trouble,
               "journeys: the one to (%.3f, %.3f) ends in no exit, so its crowd takes the "
               "quickest",
               last.x, last.y);
}

static bool is_same_line(amble_ring a, amble_ring b) {
    bool is_same = a.count == b.count;
    for (size_t i = 0; is_same && i < a.count; i++) {
        is_same = vec_distance(a.points[i], b.points[i]) <= DRAWING_TOLERANCE;
    }
    return is_same;
}

// A copy would take a second share of its start area's people.
static bool is_copy(const feature_list *journeys, size_t index) {
    bool found = false;
    for (size_t i = 0; !found && i < index; i++) {
        found =
            is_same_line(journeys->items[i].rings.outline, journeys->items[index].rings.outline);
    }
    return found;
}

bool am_starter_follow_journeys(starter *made, problem *trouble) {
    const feature_list *journeys = &made->site->drawn[ROLE_JOURNEY];
    for (size_t i = 0; i < journeys->count; i++) {
        if (journeys->items[i].kind == FEATURE_LINE && !is_copy(journeys, i) &&
            !follow(made, journeys->items[i].rings.outline, trouble)) {
            return false;
        }
    }

    for (size_t start = 0; start < made->site->areas[ROLE_START].count; start++) {
        bool has_party = false;
        for (size_t i = 0; i < made->parties.count; i++) {
            has_party |= made->parties.items[i].start == start;
        }
        if (!has_party && !add_party(made, (party){.start = start, .exit = ANY_EXIT}, trouble)) {
            return false;
        }
    }
    return true;
}
