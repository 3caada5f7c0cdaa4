// What the world keeps of an agent besides its body.

#ifndef AMBLE_WORLD_AGENT_H
#define AMBLE_WORLD_AGENT_H

#include "amble/agent.h"
#include "base/prefetch.h"
#include "route/aim.h"
#include "world/spots.h"
#include "world/walkways.h"

// What an agent is about.
typedef enum errand {
    ERRAND_NONE,   // it stands at its home, and edges back there if nudged
    ERRAND_RETURN, // it was pushed further, and walks back
    ERRAND_EVADE,  // it was in somebody's way with no room to step aside, and walks to a new home
    ERRAND_DRIVEN, // it moves as the caller wishes, as far as the guard allows
    ERRAND_GUIDED, // likewise, as far as the method allows
    ERRAND_STOP,   // it walks to its point, and stops
    ERRAND_ENTER,  // it walks to its place, to stop there, but has no point in it yet
    ERRAND_PASS,   // it walks to its place, or else its point, and does not slow
} errand;

// Its standing at the next passage that is too narrow for two.
typedef enum turn_state {
    TURN_NONE,
    TURN_WAITING, // the passage is in use the other way
    TURN_HALTED,  // likewise, and it is near enough to stop
    TURN_GRANTED,
    TURN_ENTERED, // it is past turning back
} turn_state;

typedef enum order_state {
    ORDER_NONE,
    ORDER_GIVEN,
    ORDER_REPEATED, // after it arrived, which the next step is to say again
} order_state;

// The caller's last order, for as long as the agent is carrying it out or stands where it led.
typedef struct given_order {
    location point;
    uint32_t place;
    float drift; // metres that the point has moved since the last search
    uint8_t state;
    bool pass;
} given_order;

// How an agent is getting along its route: sixteen words, listed once for the agent and for the
// struct with one per lane.
#define COURSE_FIELDS(real, point, pair)                                                           \
    point last_at; /* before the step in hand */                                                   \
    point aim;                                                                                     \
    real beyond;      /* metres of route past the aim */                                           \
    real aim_lasts;   /* metres that it may walk before it aims again */                           \
    real uneventful;  /* and before it can arrive or cross a portal: only a hint */                \
    real sidling_for; /* seconds for which it still steps aside */                                 \
                                                                                                   \
    pair heading;                                                                                  \
    point anchor;    /* where it last was when it had moved a little */                            \
    real still_for;  /* seconds since then */                                                      \
    real pushed_for; /* how many of those it has had a blocker for */                              \
    real record;     /* its fewest metres to go */                                                 \
    real stalled_for;

// What every step reads comes first, so that it takes as few cache lines as it can.
typedef struct agent {
    COURSE_FIELDS(float, grid_point, float_vec)

    _Alignas(CACHE_LINE) uint8_t errand;
    uint8_t turn;
    uint8_t network; // that its route is on
    int8_t priority;
    bool aim_is_last; // whether the aim is on the goal segment
    bool behind_door; // whether its route leads through a shut door
    bool wants_route; // at the start of the next step
    bool stepped;     // whether it has been through a step

    double travel_time, waiting_time;

    amble_agent_id blocker;

    float waited;      // seconds for its turn, or since it entered
    float settled_for; // seconds for which it keeps its route whatever the jams
    corridor way;      // it has edges while the agent follows a route

    location home; // where it stands, or the point for which it stopped as near as it could
    float slack;   // metres by which it stopped short of that
    visit stay;

    float_vec aside;      // a way to step: out of the lane while it waits, or round a gathering
    int32_t passage_end;  // the corridor's index of the passage's last portal
    int32_t passage_exit; // and that portal

    cornering keeping;

    float speed; // on the level
    float upstairs, downstairs;
    int32_t triangle; // of the map's own mesh; kept only if that has stairs
    int32_t floor;    // the one that it is on, or was last on

    amble_agent_id id;
    uint64_t tag;

    uint32_t orders; // how many it has had, which keys its random choices
    uint32_t place;
    location point;
    given_order given;
    float_vec wish;     // the velocity that it is driven or guided at
    float cost_across;  // of its route across costly places, while it looks for one round them
    uint8_t refusal;    // AMBLE_OK, or why its order has no route; it then stands
    uint8_t redraws;    // of its point in a place, after ones behind shut doors
    bool stop_is_point; // whether the part of its place that it stops in is a mere point
    bool end_is_barred; // whether its route ends against a shut door
    bool minded_doors;  // whether any door was shut when it got its route
    bool ignores_walkways;

    trip journey;
} agent;

// The bytes of its course, and of all that first part.
#define COURSE_SIZE offsetof(agent, errand)
#define AGENT_FRONT offsetof(agent, way.capacity)

#endif
