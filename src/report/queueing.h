// Queueing: one agent's waiting, carried along a queue until it is known what the queue was for.

#ifndef AMBLE_REPORT_QUEUEING_H
#define AMBLE_REPORT_QUEUEING_H

#include "report/cells.h"

// All zeros is an agent that is in no queue.
typedef struct queueing {
    delay so_far;
    amble_location held_at;    // where it was last held up
    amble_location bottleneck; // the middle of the narrowest gap that it has passed near there
    double width;              // of that; zero if it has passed none
} queueing;

// Follows a move. True if that has taken the agent out of its queue.
bool am_queueing_move(queueing *queue, const amble_map *map, amble_location from,
                      amble_location to);

// Adds what it has waited in the last `seconds`.
void am_queueing_wait(queueing *queue, amble_location at, delay waited, double seconds);

// The bottleneck, if there is one; otherwise where the agent was last held up.
amble_location am_queueing_head(const queueing *queue);

// Whether two heads that are near could be of one queue: not if a wall is between them, or the pier
// between two doors.
bool am_heads_adjoin(const amble_map *map, amble_location one, amble_location other);

#endif
