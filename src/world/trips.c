// Taking an agent along the graph of waypoints.
//
// The graph only picks the next point to pass. Each leg is an ordinary route, so it keeps the
// body's distance from corners. The search is made again at every waypoint, so nothing is stored
// and a door that shuts is heeded. It is A*, run from the goal towards the agent.

#include "world/world.h"

typedef struct graph_search {
    amble_world *world;
    walkway_graph *graph;
    location from;
    double width; // that the body needs
} graph_search;

// The waypoints at which a trip may join or leave the graph: those of a region that are in sight,
// or failing that, one.
typedef struct gateway {
    location at;
    uint32_t region;
    int32_t only; // or NOWHERE
} gateway;

// Where regions overlap, the first that was given a waypoint counts. Zero for none.
static uint32_t region_at(const amble_world *world, location where) {
    for (size_t i = 0; i < world->graph.regions.count; i++) {
        uint32_t region = world->graph.regions.items[i];
        if (am_area_part_at(&world->places.items[region - 1], where) >= 0) {
            return region;
        }
    }
    return 0;
}

static bool sees(const amble_world *world, location from, const waypoint *to) {
    return am_is_straight_way(&world->map->mesh, from, to->at);
}

static gateway gateway_at(const amble_world *world, location where) {
    gateway gate = {where, region_at(world, where), NOWHERE};
    double nearest = INFINITY;
    for (size_t i = 0; i < world->graph.waypoints.count; i++) {
        const waypoint *point = &world->graph.waypoints.items[i];
        bool is_own = gate.region != 0 && point->region == gate.region;
        if (is_own && sees(world, where, point)) {
            gate.only = NOWHERE;
            break;
        }
        double distance = location_distance(where, point->at);
        if (distance < nearest && (is_own || (gate.region == 0 && sees(world, where, point)))) {
            nearest = distance;
            gate.only = (int32_t)i;
        }
    }
    return gate;
}

static bool is_gate(const amble_world *world, const gateway *gate, int32_t index) {
    if (gate->only != NOWHERE || gate->region == 0) {
        return index == gate->only;
    }
    const waypoint *point = &world->graph.waypoints.items[index];
    return point->region == gate->region && sees(world, gate->at, point);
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
        if (link->width >= search->width && !am_link_is_shut(search->world, point, link)) {
            reach(graph, link->to, index, point->to_go + link->length);
        }
    }
}

// The waypoint of `entry` that starts the shortest way to `exit`, or NOWHERE.
static int32_t find_way(amble_world *world, const body *self, const gateway *entry,
                        const gateway *exit) {
    walkway_graph *graph = &world->graph;
    graph_search search = {world, graph, entry->at, 2 * route_radius(self->radius)};
    graph->searches++;
    graph->open.count = 0;
    for (int32_t i = 0; i < (int32_t)graph->waypoints.count; i++) {
        if (is_gate(world, exit, i)) {
            reach(graph, i, NOWHERE, location_distance(graph->waypoints.items[i].at, exit->at));
        }
    }

    int32_t index = take_most_promising(&search);
    while (index != NOWHERE && !is_gate(world, entry, index)) {
        spread_from(&search, index);
        index = take_most_promising(&search);
    }
    return index;
}

static void start_leg(amble_world *world, agent *who) {
    am_corridor_release(&world->corridors, &who->way);
    who->stalled_for = 0;
    ask_for_route(world, who);
}

static void divert(amble_world *world, agent *who, location point) {
    if (!is_diverted(&who->journey)) {
        who->journey.errand = who->errand;
        who->journey.place = who->place;
        who->journey.point = who->point;
    }
    who->errand = ERRAND_PASS;
    who->place = 0;
    who->point = point;
    start_leg(world, who);
}

static void make_for(amble_world *world, agent *who, int32_t index) {
    const waypoint *point = &world->graph.waypoints.items[index];
    divert(world, who, point->at);
    who->journey.waypoint = (uint32_t)index + 1;
    who->journey.beyond = (float)point->to_go;
}

void am_skirt(amble_world *world, int32_t index, location point) {
    agent *who = &world->all.agents[index];
    if (!is_diverted(&who->journey)) {
        who->journey.beyond = (float)am_metres_to_go(who, &world->all.bodies[index]);
    }
    divert(world, who, point);
    who->journey.is_skirting = true;
    who->journey.skirted++;
}

// Whether the goal is in sight in the same region or, outside them all, nearer than the graph is.
static bool is_close_by(const amble_world *world, const gateway *entry, const gateway *exit) {
    if (entry->region != exit->region ||
        !am_is_straight_way(&world->map->mesh, entry->at, exit->at)) {
        return false;
    }
    if (entry->region != 0 || entry->only == NOWHERE || exit->only == NOWHERE) {
        return true;
    }
    const waypoint *points = world->graph.waypoints.items;
    return location_distance(entry->at, exit->at) <=
           location_distance(entry->at, points[entry->only].at) +
               location_distance(exit->at, points[exit->only].at);
}

void am_begin_trip(amble_world *world, int32_t index) {
    agent *who = &world->all.agents[index];
    const body *self = &world->all.bodies[index];
    if (world->graph.waypoints.count == 0 || who->ignores_walkways || who->journey.is_planned ||
        who->journey.is_skirting || !has_order(who)) {
        return;
    }
    vec end = vec_scale(vec_add(grid_metres(who->way.end[0]), grid_metres(who->way.end[1])), 0.5);
    who->journey.is_planned = true;
    who->journey.goal = (location){grid_snap(end), who->way.end_surface};

    gateway entry = gateway_at(world, location_of(self));
    gateway exit = gateway_at(world, who->journey.goal);
    int32_t first =
        is_close_by(world, &entry, &exit) ? NOWHERE : find_way(world, self, &entry, &exit);
    if (first != NOWHERE) {
        make_for(world, who, first);
    }
}

void am_continue_trip(amble_world *world, int32_t index) {
    agent *who = &world->all.agents[index];
    if (who->journey.waypoint == 0) {
        am_resume_order(world, index);
        return;
    }
    int32_t passed = (int32_t)who->journey.waypoint - 1;
    const waypoint *point = &world->graph.waypoints.items[passed];
    if (who->journey.is_skirting) {
        who->journey.is_skirting = false;
        divert(world, who, point->at);
        return;
    }

    gateway entry = {.at = point->at, .only = passed};
    gateway exit = gateway_at(world, who->journey.goal);
    if (find_way(world, &world->all.bodies[index], &entry, &exit) != NOWHERE &&
        point->onward != NOWHERE) {
        make_for(world, who, point->onward);
    } else {
        am_resume_order(world, index);
    }
}

size_t am_trip_ahead(amble_world *world, int32_t index, location *points, size_t room) {
    const trip *journey = &world->all.agents[index].journey;
    if (journey->waypoint == 0) {
        return 0;
    }
    const waypoint *all = world->graph.waypoints.items;
    int32_t next = (int32_t)journey->waypoint - 1;
    gateway entry = {.at = all[next].at, .only = next};
    gateway exit = gateway_at(world, journey->goal);
    if (find_way(world, &world->all.bodies[index], &entry, &exit) == NOWHERE) {
        return 0;
    }

    size_t count = 0;
    next = journey->is_skirting ? next : all[next].onward;
    for (; next != NOWHERE && count < room; next = all[next].onward) {
        points[count++] = all[next].at;
    }
    if (count < room) {
        points[count++] = journey->goal;
    }
    return count;
}

void am_resume_order(amble_world *world, int32_t index) {
    agent *who = &world->all.agents[index];
    who->errand = who->journey.errand;
    who->place = who->journey.place;
    who->point = who->journey.point;
    who->journey = (trip){.is_planned = true, .skirted = who->journey.skirted};
    start_leg(world, who);
}
