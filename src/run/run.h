// A run: one scenario, played from its start to its end.
//
//     while (am_run_progress(play).ending == RUN_GOING) {
//         am_run_step(play, &trouble);
//         am_run_frame(play, &picture, &trouble);
//     }
//     am_run_outcome(play, &result, &trouble);
//
// Agents are numbered from 1, in the order of their crowds.

#ifndef AMBLE_RUN_RUN_H
#define AMBLE_RUN_RUN_H

#include "scenario/scenario.h"

// An agent that has made no progress for this many seconds is blocked.
#define BLOCKED_TIME 60.0

typedef struct run run;

typedef struct run_options {
    int threads;
    const char *simd;                                 // null for the fastest
    void (*warn)(void *context, const char *message); // may be null
    void *context;
    amble_clock clock; // optional, for am_run_stages
} run_options;

typedef enum run_ending {
    RUN_GOING,
    RUN_FINISHED,    // every plan has
    RUN_OUT_OF_TIME, // the scenario's duration has passed
    RUN_STUCK,       // nothing can change any more
    RUN_STOPPED,     // by am_run_stop_at
} run_ending;

typedef struct run_progress {
    run_ending ending;
    int64_t steps;
    double time;
    size_t agents;  // in the scenario
    size_t entered; // the world
    size_t arrived; // at the end of their plans
    uint64_t agent_steps;

    // How much of that came from a snapshot:
    double restored_time;
    uint64_t restored_agent_steps;
} run_progress;

typedef struct frame_row {
    uint32_t agent, crowd;
    vec position, heading;
    double height, radius;
    int floor; // or stair; am_floor_name names it
} frame_row;

// Everyone in the world, by rising number, with those who reached their exit in the last step.
typedef struct frame {
    double time;
    const frame_row *rows;
    size_t count;
} frame;

typedef enum holdup_reason {
    HOLDUP_NO_ROUTE,
    HOLDUP_TOO_WIDE,
    HOLDUP_WAITING, // for a door, a spot or room to enter
    HOLDUP_BLOCKED,
    HOLDUP_OUT_OF_TIME,
    HOLDUP_REASON_COUNT,
} holdup_reason;

// For people, as the heading over those who have that reason.
const char *am_holdup_heading(holdup_reason reason);

// An agent that did not get on: where, why and behind whom.
typedef struct holdup {
    uint32_t agent, crowd;
    uint32_t blocker; // zero for nobody
    holdup_reason reason;
    vec position;   // for one that never entered, a point of its area
    int floor;      // or stair
    double seconds; // without progress
    double until;   // the time at which that was seen
} holdup;

// The lists last as long as the run.
typedef struct outcome {
    run_progress progress;
    amble_spacing spacing;
    uint64_t hash;

    // An endless plan counts as unfinished only if the agent is stuck.
    const holdup *unfinished;
    size_t unfinished_count;

    const holdup *waits; // the longest stalls of the run, the worst first
    size_t wait_count;

    amble_stages stages; // as from am_run_stages
} outcome;

// Places the crowds and gives them their first orders. The scenario and its map outlive the run.
bool am_run_create(const scenario *scene, const amble_map *map, run_options options, run **created,
                   problem *trouble);

// Null is allowed.
void am_run_destroy(run *play);

bool am_run_step(run *play, problem *trouble);
run_progress am_run_progress(const run *play);

// Ends a run that is going, if it has reached that time. Its snapshot goes on from there.
void am_run_stop_at(run *play, double seconds);

// The rows are valid until the next call.
bool am_run_frame(run *play, frame *picture, problem *trouble);

// Where the steps' time has gone: the world's stages, and then all the rest as "plans". Empty
// without a clock, or under the study's stepper. Valid until the next call.
bool am_run_stages(run *play, amble_stages *stages, problem *trouble);

bool am_run_outcome(run *play, outcome *result, problem *trouble);

// A run as stored bytes, in `memory`. One under the study's stepper is refused.
bool am_run_can_be_saved(const run *play, problem *trouble);
bool am_run_save(run *play, heap *memory, uint8_t **bytes, size_t *size, problem *trouble);

// Takes a run of the same scenario and seed to where the saved one was; `file` is blamed if it
// cannot. The run is then only fit to be destroyed.
bool am_run_restore(run *play, const uint8_t *bytes, size_t size, source file, problem *trouble);

#endif
