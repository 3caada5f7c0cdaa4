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

// How quickly an agent changes its course of its own accord, with an order or driven. To keep clear
// of others it may do so more quickly. Each is from 0.01 to 1000; or zero, for what suits its
// speed.
typedef struct amble_handling {
    float acceleration, braking; // metres per second squared
    float turn_rate; // radians per second; with an order, it slows until it faces its way
} amble_handling;

// Teams and layers, as bits that are yours to name. All zeros is on the first, and heeds everybody.
// Two who avoid each other never overlap.
typedef struct amble_layers {
    uint32_t on;      // zero stands for 1
    uint32_t ignores; // it walks through those who are on no layers but these
    uint32_t resists; // under the pedestrian method, it never makes way for those on any of these
    bool is_ghost;    // it avoids nobody, and nobody avoids it
} amble_layers;

typedef struct amble_agent_def {
    amble_point position;
    int floor; // or stair

    // If `position` is taken, too near a wall or off the floor, the agent is put at the nearest
    // free one within this many metres; its pose tells where. Failing that, AMBLE_NO_ROOM. It is
    // never put beyond a wall or a shut door, but only where a walk of that length leads.
    // A position is free if the body there is AMBLE_LEAST_GAP from every wall and body.
    double leeway;

    double radius;
    double speed; // how fast it likes to walk, which is also the fastest that it moves on the level

    // From -AMBLE_MAX_PRIORITY to AMBLE_MAX_PRIORITY. Under the pedestrian method, a walker gives
    // way to one of higher priority, and those who stand part ahead of one above zero.
    int priority;

    const amble_profile *profile; // null for neutral; it is copied, and it multiplies `speed`
    amble_gait gait;
    bool keeps_left; // of those who come the other way, under the pedestrian method

    // Its speeds on stairs, over the ground, as shares of `speed`: from 0.01 to 2. They hold on any
    // slope of 40% or more. From there it gets evenly quicker, to its full speed at 4% up or 15%
    // down.
    double upstairs, downstairs;

    bool ignores_walkways; // it takes the shortest way even where the world has waypoints

    bool fixed;   // it never moves and takes no orders, and routes go round it
    uint64_t tag; // yours: it comes back in poses and events

    amble_filter_id filter; // its own costs; see amble/filter.h
    amble_handling handling;
    amble_point heading; // the way that it faces at first, of any length; zero for along x
    amble_layers layers;
    uint64_t reserved[2];
} amble_agent_def;

#define AMBLE_ORDER_VIA 1U
#define AMBLE_ORDER_NEAREST 2U

// Where to go: a place if one is given, otherwise the point.
typedef struct amble_order {
    amble_place_id place;
    amble_point point;
    int floor; // or stair, of the point

    // False: the agent stops, at a free point of the place picked at random, or as near to the
    // point as those already there allow. True: it has arrived, without slowing, as soon as it
    // enters the place or passes the point; give it its next order before the next step.
    bool pass;

    // With `pass`, AMBLE_ORDER_VIA says that the target is only on the way: a runner turns just
    // before it, and where there is room, a crowd passes it up to 15 radii wide.
    //
    // With AMBLE_ORDER_NEAREST, an agent that has no route goes as near as it can, and raises
    // AMBLE_EVENT_STOPPED_SHORT there. It goes on if a way opens.
    uint64_t flags;

    float within;    // it has arrived when so many metres of its route are left
    uint32_t tag;    // yours: it comes back as the `order` of events
    float facing[2]; // x and y of the way that it turns to once it has stopped; zero for any
    uint64_t reserved[1];
} amble_order;

// Later versions may add activities.
typedef enum amble_activity {
    AMBLE_ACTIVITY_STANDING, // it has no order, or has arrived
    AMBLE_ACTIVITY_WALKING,
    AMBLE_ACTIVITY_WAITING,  // for its turn at a narrow passage, for a door, a spot or a link
    AMBLE_ACTIVITY_NO_ROUTE, // it stands, and sets off if a way opens
    AMBLE_ACTIVITY_TOO_WIDE, // likewise
    AMBLE_ACTIVITY_DRIVEN,   // by amble_agent_drive or amble_agent_prefer
    AMBLE_ACTIVITY_ON_LINK,
    AMBLE_ACTIVITY_HELD, // by amble_agent_hold
} amble_activity;

// Later versions may add causes.
typedef enum amble_wait_cause {
    AMBLE_WAIT_NONE,
    AMBLE_WAIT_TURN, // at a way that is too narrow for two, and is in use from the other side
    AMBLE_WAIT_DOOR,
    AMBLE_WAIT_SPOT,
    AMBLE_WAIT_BODY, // the state's `blocker`, who has held it up for a second or more
    AMBLE_WAIT_LINK, // for its turn at one, for a lift, or for room to land
    AMBLE_WAIT_GATE, // to be served; `which` is the door
} amble_wait_cause;

// What an agent is waiting for.
typedef struct amble_wait {
    amble_wait_cause cause;
    uint32_t which;    // the door's index in the map's def, or the number of the spots or the link
    amble_point where; // the middle of the narrow place or the door; the first spot; the body; the
                       // link's end
} amble_wait;

typedef struct amble_agent_state {
    amble_pose pose;
    amble_activity activity;
    bool seated;            // it has arrived on a spot that is a seat
    double remaining;       // metres of route left
    double stalled_for;     // seconds since it last made progress; zero while standing
    amble_agent_id blocker; // who last held it up or pushed it aside, if anybody

    // Seconds, since it was added: with an order or waiting for a spot; and of those, standing or
    // getting on at less than a third of the speed that it would have alone.
    double travel_time, waiting_time;

    double speed; // that it likes to walk at, its profile included; zero if it is fixed
    int priority;
    amble_wait wait;
    amble_link_id link; // that it is on or is making for, if any
    uint64_t reserved[4];
} amble_agent_state;

// Radius 0.2, speed 1.34, leeway 10, and no limits to its gait.
AMBLE_API amble_agent_def amble_agent_defaults(void);

// `id` may be null.
AMBLE_API amble_status amble_agent_add(amble_world *world, const amble_agent_def *def,
                                       amble_agent_id *id);
AMBLE_API amble_status amble_agent_remove(amble_world *world, amble_agent_id id);

// Replaces the agent's order. A point where the body does not fit stands for the nearest one where
// it does, within its radius plus AMBLE_POINT_LEEWAY, or beside a fixed agent that is on it; beyond
// that there is no route.
//
// It may be called every frame. The order that the agent already has changes nothing, except that
// if it has arrived or has no route, the next step says so again; to have it pick another point of
// the same place, stop it first. If only the point has moved, by up to 2 m, the agent carries on
// and its route is mended, mostly without a search.
AMBLE_API amble_status amble_agent_send(amble_world *world, amble_agent_id id,
                                        const amble_order *order);

// The commonest order: walk to a point of the floor that it is on, or was last on, and stop there.
AMBLE_API amble_status amble_agent_go(amble_world *world, amble_agent_id id, amble_point point);

// Ends its order, its use of a spot, or its being driven. It stands where it is, and steps aside
// for others. One that is running, or has a `braking`, brakes first.
AMBLE_API amble_status amble_agent_stop(amble_world *world, amble_agent_id id);

// For a player. Until it is told otherwise, the agent moves at this velocity, or at its own speed
// if that is less. It avoids nobody and is never pushed, but it slides along walls and bodies, and
// takes stairs. Others avoid it, and under the pedestrian method all give way to it while it moves.
AMBLE_API amble_status amble_agent_drive(amble_world *world, amble_agent_id id,
                                         amble_point velocity);

// For avoidance alone. Likewise, but this is only the velocity that it prefers: the world's method
// picks a safe one near it, which is in its pose after the step.
AMBLE_API amble_status amble_agent_prefer(amble_world *world, amble_agent_id id,
                                          amble_point velocity);

// Puts the agent at the nearest free position within `leeway` metres of `to`, as when it is added,
// and writes that to `placed` unless it is null. Failing that, AMBLE_NO_ROOM. It keeps its order
// and its velocity, but not a spot that it was on.
AMBLE_API amble_status amble_agent_teleport(amble_world *world, amble_agent_id id,
                                            amble_location to, double leeway, amble_point *placed);

// If the new body does not fit where the agent is, it is moved likewise.
AMBLE_API amble_status amble_agent_resize(amble_world *world, amble_agent_id id, double radius,
                                          double leeway, amble_point *placed);

// As in amble_agent_def, but no profile multiplies this speed.
AMBLE_API amble_status amble_agent_set_speed(amble_world *world, amble_agent_id id, double speed);
AMBLE_API amble_status amble_agent_set_priority(amble_world *world, amble_agent_id id,
                                                int priority);

// It only reads, so several threads may call it at once.
AMBLE_API amble_status amble_agent_read(const amble_world *world, amble_agent_id id,
                                        amble_agent_state *state);

#endif
