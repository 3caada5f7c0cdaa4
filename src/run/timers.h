// A queue of alarms, so that agents who wait cost nothing until their time comes.

#ifndef AMBLE_RUN_TIMERS_H
#define AMBLE_RUN_TIMERS_H

#include "base/heap.h"

typedef struct timer {
    int64_t due; // in steps
    uint32_t member;
} timer;

// A binary heap; all zeros is an empty one.
typedef ARRAY(timer) timer_queue;

// False when memory runs out.
bool am_timers_add(heap *memory, timer_queue *queue, timer alarm);

// Takes the earliest timer, if it is due by `now`. Ties go to the lower member.
bool am_timers_take(timer_queue *queue, int64_t now, timer *alarm);

#endif
