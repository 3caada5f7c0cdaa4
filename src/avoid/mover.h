// The mover: the avoidance stage as a whole. It finds neighbours, asks the method for velocities,
// guards them and moves the bodies.

#ifndef AMBLE_AVOID_MOVER_H
#define AMBLE_AVOID_MOVER_H

#include "avoid/move_job.h"
#include "base/stopwatch.h"

typedef struct mover {
    heap *memory;
    const task_runner *runner;
    stopwatch *watch;
    const kernel_set *kernels;
    move_job job;
    int32_t wall_cache_count;
    workspace *spaces;   // one per worker
    neighbour_grid grid; // as the last step found the agents
    spacing record;      // over every state that a step has started from
} mover;

// Reads the method, settings, guard and instruction set from `def`. The mover must stay where it
// is, and its memory goes with the heap.
amble_status am_mover_create(mover *stage, heap *memory, const task_runner *runner,
                             stopwatch *watch, const amble_world_def *def, amble_error *error);

// To be called whenever the mesh is another, or a door has changed.
void am_mover_set_barriers(mover *stage, const navmesh *mesh, const bool *shut);

// These are false, having changed no agent, when memory runs out.

// `method_states` is null if the method has none.
bool am_mover_step(mover *stage, body *bodies, method_state *method_states, int32_t count,
                   float seconds);

// After a step: puts the bodies and method states themselves into the order of its neighbour grid.
void am_mover_arrange(mover *stage);

// The record, with the bodies as they are now counted in.
bool am_mover_spacing(mover *stage, const body *bodies, int32_t count, spacing *result);

// Works out again what the agent at this index of the neighbour grid decided.
bool am_mover_explain(mover *stage, int32_t index, explanation *explained);

#endif
