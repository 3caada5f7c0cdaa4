// Spots: points that one agent at a time may use, such as a desk, a seat or a place at a counter.
//
//     amble_spot taps[] = {{.at = {{5, 9}}}, {.at = {{7, 9}}}};
//     amble_spots_def bar = amble_spots_defaults();
//     bar.spots = taps;
//     bar.count = 2;
//
//     amble_spots_id coffee;
//     amble_spots_add(world, &bar, &coffee);
//     amble_agent_use(world, visitor, coffee); // AMBLE_EVENT_ARRIVED tells when it has one

#ifndef AMBLE_SPOT_H
#define AMBLE_SPOT_H

#include "amble/agent.h"

#define AMBLE_MAX_SPOT_SPACING 20.0 // metres

// A group of spots, any of which will do. It lasts as long as its world.
typedef struct amble_spots_id {
    uint32_t number;
} amble_spots_id;

typedef struct amble_spot {
    amble_location at;
    amble_point facing; // the direction in which its user turns; zero for none
    bool seat;          // whoever has arrived there is never pushed

    // An owned spot is for the agent with that tag alone, who uses only its own of the group.
    bool owned;
    uint64_t owner;
    uint64_t reserved[2];
} amble_spot;

typedef struct amble_spots_def {
    const amble_spot *spots;
    size_t count;

    // A line to wait along, from its head: no points, or two or more. Those for whom it has no
    // room wait near its tail, or without a line near the spots, clear of doors.
    const amble_point *queue;
    size_t queue_count;
    int queue_floor;

    // A spot is taken while somebody is on, or bound for, one of any group within `spacing` metres,
    // or anybody else's centre is within `clearance` metres. Larger bodies get the room they need.
    double spacing, clearance;
    uint64_t reserved[4];
} amble_spots_def;

// Spacing 0.9, clearance 0.6.
AMBLE_API amble_spots_def amble_spots_defaults(void);
AMBLE_API amble_status amble_spots_add(amble_world *world, const amble_spots_def *def,
                                       amble_spots_id *id);

// Replaces the agent's order: it reserves the nearest free spot, walks to it and stays. While none
// is free its activity is AMBLE_ACTIVITY_WAITING, and the first to reach the queue is served first.
// It keeps the spot or its turn until its next order, even if that is this one again, or until
// amble_agent_stop or its removal. If it is stopped, it steps away when it keeps somebody from a
// spot.
AMBLE_API amble_status amble_agent_use(amble_world *world, amble_agent_id id, amble_spots_id spots);

// Who is on, or bound for, one spot of a group; all zeros for nobody.
AMBLE_API amble_status amble_spots_holder(const amble_world *world, amble_spots_id spots,
                                          size_t index, amble_agent_id *holder);

#endif
