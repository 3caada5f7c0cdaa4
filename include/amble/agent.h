// Agents: adding and removing them, telling them where to go, and asking how they fare.
// All of it is allowed at any time between steps. On failure, amble_world_error says why.

#ifndef AMBLE_AGENT_H
#define AMBLE_AGENT_H

#include "amble/profile.h"
#include "amble/world.h"

#define AMBLE_MAX_AGENTS 16000000
#define AMBLE_MIN_RADIUS 0.01 // metres
#define AMBLE_MAX_RADIUS 10.0
#define AMBLE_MAX_SPEED 50.0 // metres per second
#define AMBLE_MAX_PRIORITY 100

typedef struct amble_agent_def {
    amble_point position;
    int floor;

    // If `position` is taken, too near a wall or off the floor, the agent is put at the nearest
    // free one within this many metres; its pose tells where. Failing that, AMBLE_NO_ROOM.
    // A position is free if the body there is AMBLE_LEAST_GAP from every wall and body.
    double leeway;

    double radius;
    double speed; // how fast it likes to walk, which is also the fastest it ever moves

    // From -AMBLE_MAX_PRIORITY to AMBLE_MAX_PRIORITY. Under the pedestrian method, a walker gives
    // way to one of higher priority.
    int priority;

    const amble_profile *profile; // null for neutral; it is copied, and it multiplies `speed`
    amble_gait gait;
    bool keeps_left; // of those who come the other way, under the pedestrian method

    // Its speeds on stairs, over the ground, as shares of `speed`.
    double upstairs, downstairs;

    bool ignores_walkways; // it takes the shortest way even where the world has waypoints

    bool fixed;   // it never moves and takes no orders, and routes go round it
    uint64_t tag; // yours: it comes back in poses and events
    uint64_t reserved[8];
} amble_agent_def;

// Where to go: a place if one is given, otherwise the point.
typedef struct amble_order {
    amble_place_id place;
    amble_point point;
    int floor; // of the point

    // False: the agent stops, at a free point of the place picked at random, or as near to the
    // point as those already there allow. True: it has arrived, without slowing, as soon as it
    // enters the place or passes the point; give it its next order before the next step.
    bool pass;
    uint64_t reserved[4];
} amble_order;

// Later versions may add activities.
typedef enum amble_activity {
    AMBLE_ACTIVITY_STANDING, // it has no order, or has arrived
    AMBLE_ACTIVITY_WALKING,
    AMBLE_ACTIVITY_WAITING,  // for its turn at a narrow passage, for a door or for a spot
    AMBLE_ACTIVITY_NO_ROUTE, // it stands, and sets off if a way opens
    AMBLE_ACTIVITY_TOO_WIDE, // likewise
} amble_activity;

typedef struct amble_agent_state {
    amble_pose pose;
    amble_activity activity;
    double remaining;       // metres of route left
    double stalled_for;     // seconds since it last made progress; zero while standing
    amble_agent_id blocker; // who last held it up or pushed it aside, if anybody

    // Seconds, since it was added: with an order or waiting for a spot; and of those, standing or
    // getting on at less than a third of the speed that it would have alone.
    double travel_time, waiting_time;
    uint64_t reserved[8];
} amble_agent_state;

// Radius 0.2, speed 1.34, leeway 10, and no limits to its gait.
AMBLE_API amble_agent_def amble_agent_defaults(void);
AMBLE_API amble_status amble_agent_add(amble_world *world, const amble_agent_def *def,
                                       amble_agent_id *id);
AMBLE_API amble_status amble_agent_remove(amble_world *world, amble_agent_id id);

// Replaces the agent's order; giving the one that it is still carrying out changes nothing. A point
// where the body does not fit stands for the nearest one where it does, within its radius plus half
// a metre, or beside a fixed agent that is on it; beyond that there is no route.
AMBLE_API amble_status amble_agent_send(amble_world *world, amble_agent_id id,
                                        const amble_order *order);

// The commonest order: walk to a point of the floor that it is on, or was last on, and stop there.
AMBLE_API amble_status amble_agent_go(amble_world *world, amble_agent_id id, amble_point point);

AMBLE_API amble_status amble_agent_read(const amble_world *world, amble_agent_id id,
                                        amble_agent_state *state);

#endif
