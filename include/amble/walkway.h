// Walkways: a graph of waypoints, for designers who want agents on set ways and not the shortest.
//
// An agent walks straight to a goal that is in its own region and in sight. Otherwise it joins the
// graph at a waypoint of its region, takes the shortest run of links, and leaves it at a waypoint
// of the goal's region. Outside all regions, the nearest waypoint in sight serves. Where the graph
// has no way, or none that is open and wide enough, the agent finds its own.

#ifndef AMBLE_WALKWAY_H
#define AMBLE_WALKWAY_H

#include "amble/world.h"

// It lasts as long as its world.
typedef struct amble_waypoint_id {
    uint32_t number;
} amble_waypoint_id;

// `region` is a place, such as the room that the waypoint is in, or zero for none.
AMBLE_API amble_status amble_waypoint_add(amble_world *world, amble_location at,
                                          amble_place_id region, amble_waypoint_id *id);

// A link is straight and is walked both ways. It may run along a stair; through a wall it is
// AMBLE_BAD_INPUT.
AMBLE_API amble_status amble_waypoint_link(amble_world *world, amble_waypoint_id a,
                                           amble_waypoint_id b);

// The waypoints that an agent means to pass after its next one, and then its goal: as many as there
// is room for. There are none unless it is on the walkways.
AMBLE_API amble_status amble_agent_waypoints(amble_world *world, amble_agent_id id,
                                             amble_location *points, size_t room, size_t *count);

#endif
