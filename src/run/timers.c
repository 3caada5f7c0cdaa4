// The timer queue, as a binary heap.

#include "run/timers.h"

static bool earlier(timer a, timer b) {
    return a.due != b.due ? a.due < b.due : a.member < b.member;
}

bool am_timers_add(heap *memory, timer_queue *queue, timer alarm) {
    if (!ARRAY_PUSH(memory, *queue, alarm)) {
        return false;
    }
    size_t hole = queue->count - 1;
    while (hole > 0 && earlier(alarm, queue->items[(hole - 1) / 2])) {
        queue->items[hole] = queue->items[(hole - 1) / 2];
        hole = (hole - 1) / 2;
    }
    queue->items[hole] = alarm;
    return true;
}

bool am_timers_take(timer_queue *queue, int64_t now, timer *alarm) {
    if (queue->count == 0 || queue->items[0].due > now) {
        return false;
    }
    *alarm = queue->items[0];

    timer last = queue->items[--queue->count];
    size_t hole = 0;
    for (size_t child = 1; child < queue->count; child = 2 * hole + 1) {
        if (child + 1 < queue->count && earlier(queue->items[child + 1], queue->items[child])) {
            child++;
        }
        if (!earlier(queue->items[child], last)) {
            break;
        }
        queue->items[hole] = queue->items[child];
        hole = child;
    }
    queue->items[hole] = last;
    return true;
}
