// A crew shares a loop among threads.

#ifndef AMBLE_BASE_CREW_H
#define AMBLE_BASE_CREW_H

#include "amble/world.h"

typedef struct crew {
    amble_tasks tasks;
    int size;
} crew;

// The fewest items per chunk. A thread takes some 20 microseconds to wake, so a loop of under four
// chunks is not shared.
enum {
    HEAVY_CHUNK = 256,
    LIGHT_CHUNK = 2048
};

// Does the items from `first` up to but not including `end`. No two calls at once have the same
// `worker`, which is below the crew's size.
typedef void crew_work(void *data, int worker, int32_t first, int32_t end);

void am_crew_run(const crew *team, crew_work *work, void *data, int32_t count, int32_t chunk);

#endif
