// The shortest way along the graph of waypoints: A*, run from the goal towards the walker.

#include "nav/nav.h"
#include "route/router.h"

typedef struct graph_search {
    nav_state *nav;
    walkway_graph *graph;
    location from;
    double width; // that the body needs
} graph_search;

// The waypoints at which a trip may join or leave the graph: those of a region that are in sight,
// or failing that, one.
typedef struct graph_access {
    location at;
    uint32_t region;
    int32_t only; // or NOWHERE
} graph_access;

// Where regions overlap, the first that was given a waypoint counts. Zero for none.
static uint32_t region_at(const nav_state *nav, location where) {
    for (size_t i = 0; i < nav->walkways.regions.count; i++) {
        uint32_t region = nav->walkways.regions.items[i];
        if (am_area_part_at(nav_place(nav, region), where) >= 0) {
            return region;
        }
    }
    return 0;
}

static bool sees(const nav_state *nav, location from, const waypoint *to) {
    return am_is_straight_way(&nav->map->mesh, from, to->at);
}

static graph_access access_at(const nav_state *nav, location where) {
    graph_access access = {where, region_at(nav, where), NOWHERE};
    double nearest = INFINITY;
    for (size_t i = 0; i < nav->walkways.waypoints.count; i++) {
        const waypoint *point = &nav->walkways.waypoints.items[i];
        bool is_own = access.region != 0 && point->region == access.region;
        if (is_own && sees(nav, where, point)) {
            access.only = NOWHERE;
            break;
        }
        double distance = location_distance(where, point->at);
        if (distance < nearest && (is_own || (access.region == 0 && sees(nav, where, point)))) {
            nearest = distance;
            access.only = (int32_t)i;
        }
    }
    return access;
}

static bool is_entrance(const nav_state *nav, const graph_access *access, int32_t index) {
    if (access->only != NOWHERE || access->region == 0) {
        return index == access->only;
    }
    const waypoint *point = &nav->walkways.waypoints.items[index];
    return point->region == access->region && sees(nav, access->at, point);
}

static void reach(walkway_graph *graph, int32_t index, int32_t onward, double to_go) {
    waypoint *point = &graph->waypoints.items[index];
    bool is_known = point->search == graph->searches;
    if (is_known && point->to_go <= to_go) {
        return;
    }
    if (!is_known || !point->is_open) {
        graph->open.items[graph->open.count++] = index;
    }
    point->search = graph->searches;
    point->onward = onward;
    point->to_go = to_go;
    point->is_open = true;
}

// The frontier of a graph in the plane is short, so it is simply scanned. NOWHERE if it is empty.
static int32_t take_most_promising(const graph_search *search) {
    walkway_graph *graph = search->graph;
    size_t best = 0;
    double shortest = INFINITY;
    for (size_t i = 0; i < graph->open.count; i++) {
        const waypoint *point = &graph->waypoints.items[graph->open.items[i]];
        double length = point->to_go + location_distance(point->at, search->from);
        if (length < shortest) {
            shortest = length;
            best = i;
        }
    }
    if (graph->open.count == 0) {
        return NOWHERE;
    }
    int32_t index = graph->open.items[best];
    graph->open.items[best] = graph->open.items[--graph->open.count];
    graph->waypoints.items[index].is_open = false;
    return index;
}

static void spread_from(const graph_search *search, int32_t index) {
    walkway_graph *graph = search->graph;
    const waypoint *point = &graph->waypoints.items[index];
    for (int32_t i = point->first_link; i != NOWHERE; i = graph->links.items[i].next_link) {
        const walkway *link = &graph->links.items[i];
        if (link->width >= search->width && !am_link_is_shut(search->nav, point, link)) {
            reach(graph, link->to, index, point->to_go + link->length);
        }
    }
}

// The waypoint of `entry` that starts the shortest way to `exit`, or NOWHERE.
static int32_t find_way(nav_state *nav, double radius, const graph_access *entry,
                        const graph_access *exit) {
    walkway_graph *graph = &nav->walkways;
    graph_search search = {nav, graph, entry->at, 2 * route_radius(radius)};
    graph->searches++;
    graph->open.count = 0;
    for (int32_t i = 0; i < (int32_t)graph->waypoints.count; i++) {
        if (is_entrance(nav, exit, i)) {
            reach(graph, i, NOWHERE, location_distance(graph->waypoints.items[i].at, exit->at));
        }
    }

    int32_t index = take_most_promising(&search);
    while (index != NOWHERE && !is_entrance(nav, entry, index)) {
        spread_from(&search, index);
        index = take_most_promising(&search);
    }
    return index;
}

// Whether the goal is in sight in the same region or, outside them all, nearer than the graph is.
static bool is_close_by(const nav_state *nav, const graph_access *entry, const graph_access *exit) {
    if (entry->region != exit->region ||
        !am_is_straight_way(&nav->map->mesh, entry->at, exit->at)) {
        return false;
    }
    if (entry->region != 0 || entry->only == NOWHERE || exit->only == NOWHERE) {
        return true;
    }
    const waypoint *points = nav->walkways.waypoints.items;
    return location_distance(entry->at, exit->at) <=
           location_distance(entry->at, points[entry->only].at) +
               location_distance(exit->at, points[exit->only].at);
}

int32_t am_join_walkways(nav_state *nav, location from, location goal, double radius) {
    graph_access entry = access_at(nav, from);
    graph_access exit = access_at(nav, goal);
    return is_close_by(nav, &entry, &exit) ? NOWHERE : find_way(nav, radius, &entry, &exit);
}

bool am_follow_walkways(nav_state *nav, int32_t from, location goal, double radius) {
    graph_access entry = {.at = nav->walkways.waypoints.items[from].at, .only = from};
    graph_access exit = access_at(nav, goal);
    return find_way(nav, radius, &entry, &exit) != NOWHERE;
}
