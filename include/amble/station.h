// What a station has: gates, escalators, lifts, and people who keep together.
//
//     amble_door_set_rules(world, 0, &(amble_door_rules){.service = 2.4, .direction = {1, 0}});
//     amble_stair_set_rules(world, 0, &(amble_stair_rules){.belt = 0.5, .walking_share = 0.3});
//     amble_lift_add(world, &lift, NULL);
//     amble_party_form(world, family, 4);
//
// Routes take whichever way is expected to be quickest, queues included. Rules may be changed at
// any time, and hold from the next step.

#ifndef AMBLE_STATION_H
#define AMBLE_STATION_H

#include "amble/link.h"

#define AMBLE_MAX_LIFT_STOPS 64
#define AMBLE_MAX_LIFT_CAPACITY 100
#define AMBLE_MAX_PARTY 16

// All zeros is an ordinary door. One with a service time or a flow is a *gate*: a wall to all but
// those whom it has served, which raises AMBLE_EVENT_SERVED. It serves only those who have a route
// through it, nearest first, so it holds a player.
typedef struct amble_door_rules {
    double service; // seconds for each, up to 3600, for which they wait at the line
    double flow;    // the most per second, from 0.001 to 100; nobody waits while it is not busy

    // If not zero, it can be passed only to the side that this points to.
    amble_point direction;

    // Whether an agent learns that it has shut only when it can see it, or has long been held up.
    bool must_be_seen;
    uint64_t reserved[4];
} amble_door_rules;

// All zeros is an ordinary stair. Routes count each stair for the time that it takes.
typedef struct amble_stair_rules {
    // For an escalator or a moving walkway: metres per second along the slope, from 0.1 to 3. It is
    // negative for one that goes from the top to the bottom. It carries whoever is on it, and no
    // route goes against it.
    double belt;
    double walking_share; // of those on it, who walk on the left and do not stand on the right

    double upwards, downwards; // factors on walkers' speeds, from 0.1 to 10; zero for 1
    int kind;                  // see amble/filter.h
    uint64_t reserved[4];
} amble_stair_rules;

// Doors and stairs are numbered as in amble_map_def.
AMBLE_API amble_status amble_door_set_rules(amble_world *world, size_t door,
                                            const amble_door_rules *rules);
AMBLE_API amble_status amble_stair_set_rules(amble_world *world, size_t stair,
                                             const amble_stair_rules *rules);

// It lasts as long as its world. Zero is none.
typedef struct amble_lift_id {
    uint32_t number;
} amble_lift_id;

typedef struct amble_lift_stop {
    amble_location at; // where people get in and out, as for a link's end
    amble_point car;   // the middle of the car when it is there, which should be off the floor
} amble_lift_stop;

// A lift is a link between each two of its stops, with the events of those. Riders step into the
// car at once, stand in it in rows, and have its height. It keeps going one way while anybody wants
// it to, and stops for those who are going that way.
typedef struct amble_lift_def {
    const amble_lift_stop *stops; // from 2, in any order; it starts at the first
    size_t stop_count;
    int capacity;
    double radius; // of the largest body that it takes

    double speed;     // metres per second, from 0.05 to 20
    double door_time; // seconds to open, and again to close, up to 60
    double transfer;  // seconds for each who gets in or out, from 0.5 to 60
    int kind;         // see amble/filter.h
    uint64_t reserved[4];
} amble_lift_def;

typedef struct amble_lift_state {
    amble_point car; // its middle
    double height;
    double side; // of the car, which is square and lies along the axes
    bool is_open;
    int riders;

    // Its links have these numbers. The one between stops i and j, with i < j, is the
    // j(j - 1)/2 + i th of them, and goes from i.
    amble_link_id first_link;
    uint32_t link_count;
    uint64_t reserved[4];
} amble_lift_state;

// For 8, of radius up to 0.3 m, at 1 m/s; 2 s for the doors, and 1.2 s for each person.
AMBLE_API amble_lift_def amble_lift_defaults(void);

// The side of its car, in metres.
AMBLE_API double amble_lift_side(const amble_lift_def *def);

// `id` may be null.
AMBLE_API amble_status amble_lift_add(amble_world *world, const amble_lift_def *def,
                                      amble_lift_id *id);
AMBLE_API amble_status amble_lift_read(const amble_world *world, amble_lift_id lift,
                                       amble_lift_state *state);

// Makes agents a party, in place of any that they were in; one alone is in none. Give each its own
// orders. Those who have the same one take the way of the first, to the same end and by the same
// lift. They walk abreast or in file as there is room, a little slower than alone, and wait for
// each other.
AMBLE_API amble_status amble_party_form(amble_world *world, const amble_agent_id *ids,
                                        size_t count);

#endif
