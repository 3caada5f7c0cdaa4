// Queue heads: the way that somebody in a queue is waiting for, before they have got to it.
//
// It is the first door, stair or lift on their route, if the queue reaches that far. So a jam in a
// bare corridor is not charged to a door far beyond it.

#ifndef AMBLE_USAGE_QUEUE_HEADS_H
#define AMBLE_USAGE_QUEUE_HEADS_H

#include "usage/transits.h"

// Notes where these people queue, for the function below. Both are false when memory runs out.
bool am_queues_mark(const transit_job *job, const amble_agent_state *people, size_t count);

// Sets the wayfarer's `awaited`, if there is such a way. `exits` are the shapes that it leaves by
// at the end of its route, if it does.
bool am_queue_find_head(const transit_job *job, const amble_agent_state *who, amble_shapes exits);

#endif
