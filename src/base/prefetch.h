// Asking for memory before it is needed. A large crowd does not fit in any cache, and a load that
// misses takes longer than all the arithmetic for one agent.

#ifndef AMBLE_BASE_PREFETCH_H
#define AMBLE_BASE_PREFETCH_H

#include <stddef.h>
#include <stdint.h>

#define CACHE_LINE ((size_t)64)

// For bytes that start a cache line, or whose last few do not matter.
static inline void prefetch_bytes(const void *start, size_t size) {
    for (size_t offset = 0; offset < size; offset += CACHE_LINE) {
        __builtin_prefetch((const char *)start + offset);
    }
}

// For an item that lies on two cache lines at most.
static inline void prefetch_item(const void *item, size_t size) {
    __builtin_prefetch(item);
    __builtin_prefetch((const char *)item + size - 1);
}

// The item to ask for, in a loop that is at `index` and stops before `end`.
static inline int32_t index_ahead(int32_t index, int32_t end) {
    const int32_t lead = 24;
    return index + lead < end ? index + lead : end - 1;
}

#endif
