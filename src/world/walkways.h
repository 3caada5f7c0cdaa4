// What the world keeps of its graph of waypoints, and of an agent's way along it.

#ifndef AMBLE_WORLD_WALKWAYS_H
#define AMBLE_WORLD_WALKWAYS_H

#include "amble/walkway.h"
#include "map/mesh.h"

typedef struct waypoint {
    location at;
    int32_t triangle;   // of the map's own mesh
    uint32_t region;    // a place's number, or zero
    int32_t first_link; // or NOWHERE

    // Of the search that last reached it:
    uint32_t search;
    int32_t onward; // the next waypoint towards the goal; NOWHERE for the goal itself
    double to_go;   // metres
    bool is_open;
} waypoint;

// One direction of a link.
typedef struct walkway {
    int32_t to;
    int32_t next_link; // from the same waypoint, or NOWHERE
    double length;
    double width; // of the narrowest gap on it
    bool has_door;
} walkway;

typedef struct walkway_graph {
    ARRAY(waypoint) waypoints;
    ARRAY(walkway) links;
    ARRAY(uint32_t) regions; // each once
    ARRAY(int32_t) open;     // a search's frontier, with room for every waypoint
    uint32_t searches;
} walkway_graph;

// While an agent is diverted, by the graph or round somebody seated, its errand is to pass a point,
// and its order is kept here. All zeros is an order for which the graph has not been considered
// yet.
typedef struct trip {
    uint32_t waypoint; // the number of the one that it makes for, or zero
    bool is_planned;
    bool is_skirting; // somebody seated
    uint8_t skirted;  // how often it has, on this order
    uint8_t errand;
    uint32_t place;
    location point;
    location goal; // where the order's own route would end
    float beyond;  // metres from the waypoint to there
} trip;

static inline bool is_diverted(const trip *journey) {
    return journey->waypoint != 0 || journey->is_skirting;
}

// walkways.c: whether a straight walk leads from the one to the other, with all doors open.
bool am_is_straight_way(const navmesh *mesh, location from, location to);

// walkways.c: whether a link of the waypoint leads through a door that is shut.
bool am_link_is_shut(const amble_world *world, const waypoint *from, const walkway *link);

// trips.c: for an agent that has just got the shortest route for its order, turns it to the graph
// if it should go by that.
void am_begin_trip(amble_world *world, int32_t index);

// trips.c: for one that has passed the point that it was diverted to.
void am_continue_trip(amble_world *world, int32_t index);

// trips.c: the points that one on the graph means to pass after the one that it is diverted to,
// ending with its goal. Returns how many it wrote. Only a search's scratch in the world changes.
size_t am_trip_ahead(amble_world *world, int32_t index, location *points, size_t room);

// trips.c: diverts it to pass a point first.
void am_skirt(amble_world *world, int32_t index, location point);

// trips.c: gives it back its order, and has it find its own way.
void am_resume_order(amble_world *world, int32_t index);

#endif
