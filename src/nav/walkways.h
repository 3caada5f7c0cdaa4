// The graph of waypoints that agents prefer to walk by.

#ifndef AMBLE_NAV_WALKWAYS_H
#define AMBLE_NAV_WALKWAYS_H

#include "amble/walkway.h"
#include "map/mesh.h"

typedef struct nav_state nav_state;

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

amble_status am_add_waypoint(nav_state *nav, amble_location at, amble_place_id region,
                             amble_waypoint_id *id, amble_error *error);
amble_status am_link_waypoints(nav_state *nav, amble_waypoint_id a, amble_waypoint_id b,
                               amble_error *error);

// Whether a straight walk leads from the one to the other, with all doors open.
bool am_is_straight_way(const navmesh *mesh, location from, location to);

// Whether a link of the waypoint leads through a door that is shut.
bool am_link_is_shut(const nav_state *nav, const waypoint *from, const walkway *link);

// These search for the shortest way to the goal for a body of this radius, and leave it in the
// waypoints' `onward` and `to_go`. The first gives the waypoint at which it joins the graph, or
// NOWHERE if it had better not. The second is false if no way leads on from that waypoint.
int32_t am_join_walkways(nav_state *nav, location from, location goal, double radius);
bool am_follow_walkways(nav_state *nav, int32_t from, location goal, double radius);

#endif
