// Characters that a game directs: how they gather speed and turn, whom they heed, holding them,
// knocking them about, and sending them after another or as a block.
//
//     amble_agent_def tank = amble_agent_defaults();
//     tank.handling = (amble_handling){.acceleration = 2, .braking = 4, .turn_rate = 1};
//     tank.layers = (amble_layers){.on = RED, .resists = BLUE};
//     tank.priority = 10;
//     amble_agent_add(world, &tank, &id);
//
//     amble_agent_follow(world, id, player, 8, ATTACK);

#ifndef AMBLE_CHARACTER_H
#define AMBLE_CHARACTER_H

#include "amble/agent.h"

#define AMBLE_MAX_GROUP 10000
#define AMBLE_MAX_MOVE 100.0 // metres

// Where an agent is making for.
typedef struct amble_course {
    bool has_route;        // if not, both of these are where it is
    amble_location corner; // the point that it is walking straight towards
    amble_location end;    // of its route; beyond any link or waypoint, that is its target

    // False if the end is only as near as it can get to its target, or if it cannot get there.
    bool ends_at_target;
    uint32_t order; // the tag of its last order
    uint64_t reserved[4];
} amble_course;

AMBLE_API amble_status amble_agent_set_handling(amble_world *world, amble_agent_id id,
                                                amble_handling handling);

// If it is now in somebody whom it avoids, it is moved as by amble_agent_resize.
AMBLE_API amble_status amble_agent_set_layers(amble_world *world, amble_agent_id id,
                                              amble_layers layers, double leeway);

// An order to keep within so many metres of another agent, from body to body. Each time that it
// catches up, it raises AMBLE_EVENT_ARRIVED; or AMBLE_EVENT_STOPPED_SHORT, if it can get no nearer
// or has no way to the leader. It raises no other until the leader has drawn four radii further
// away, or a way opens. The second also ends the order when the leader is removed.
AMBLE_API amble_status amble_agent_follow(amble_world *world, amble_agent_id id,
                                          amble_agent_id leader, double within, uint32_t tag);

// Sends agents as a block, with its middle to the order's point. They keep their places in it at
// the pace of the slowest, flow through gaps, and swap places so that their paths do not cross.
// Those who are scattered form a square. With a `facing`, the block turns from the way that they
// face to that. Each raises its own event. The order has no place, and does not `pass`.
AMBLE_API amble_status amble_group_send(amble_world *world, const amble_agent_id *ids, size_t count,
                                        const amble_order *order);

// One that is held stands as a fixed agent does: nobody pushes it, and routes go round it. It keeps
// its order, or takes a new one, and goes on with that when it is let go. If it was waiting for a
// spot, it then joins the queue again. Each change costs as much as an obstacle. One that is on a
// link cannot be held.
AMBLE_API amble_status amble_agent_hold(amble_world *world, amble_agent_id id, bool held);

// Moves the agent at once by up to AMBLE_MAX_MOVE, sliding along walls and the bodies that it
// avoids, and taking stairs. It keeps its order, its velocity and its heading, but not a spot that
// it was on. This is for knock-back, root motion, and a body that an engine's physics moves.
// `placed` may be null. One that is on a link stays where it is.
AMBLE_API amble_status amble_agent_move(amble_world *world, amble_agent_id id,
                                        amble_point displacement, amble_location *placed);

// It only reads, so several threads may call it at once.
AMBLE_API amble_status amble_agent_course(const amble_world *world, amble_agent_id id,
                                          amble_course *course);

#endif
