// Copying a module's state into a snapshot, or back. A copy comes in two halves, so that it happens
// whole or not at all: the first makes room, which may fail but changes no state, and the second
// cannot fail.

#ifndef AMBLE_BASE_COPYING_H
#define AMBLE_BASE_COPYING_H

#include "base/heap.h"

#include <string.h>

// With no items, the pointers may be null.
static inline void copy_items(void *to, const void *from, size_t count, size_t size) {
    if (count > 0) {
        memcpy(to, from, count * size);
    }
}

// The two halves for an ARRAY that is a member of `to` and of `from`.
#define RESERVE_LIKE(array) ARRAY_RESERVE(to->memory, to->array, from->array.count)
#define COPY_ARRAY(array)                                                                          \
    (copy_items(to->array.items, from->array.items, from->array.count, sizeof *to->array.items),   \
     to->array.count = from->array.count)

#endif
