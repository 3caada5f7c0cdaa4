// A task runner shares a loop among threads.

#ifndef AMBLE_BASE_TASK_RUNNER_H
#define AMBLE_BASE_TASK_RUNNER_H

#include "amble/world.h"

typedef struct task_runner {
    amble_tasks tasks;
    int size;
} task_runner;

// The fewest items per chunk. A thread takes some 20 microseconds to wake, so a loop of under four
// chunks is not shared.
enum {
    HEAVY_CHUNK = 256,
    LIGHT_CHUNK = 2048
};

// Does the items from `first` up to but not including `end`. No two calls at once have the same
// `worker`, which is below the task runner's size.
typedef void task_work(void *data, int worker, int32_t first, int32_t end);

void am_run_tasks(const task_runner *runner, task_work *work, void *data, int32_t count,
                  int32_t chunk);

#endif
