// Heaps, as a linked list of blocks from the user's allocator.

#define _DEFAULT_SOURCE // NOLINT: for madvise

#include "base/heap.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

#ifdef __linux__
#include <sys/mman.h>
#endif

enum {
    ALIGNMENT = 64 // a cache line, and enough for any vector
};

// Stands just before the memory that is handed out.
typedef struct heap_block {
    struct heap_block *previous, *next;
    void *start;
    size_t size; // as handed out
} heap_block;

static const size_t OVERHEAD = sizeof(heap_block) + ALIGNMENT;

// A large map and its crowd are read all over, and in small pages nearly every read would first
// have to look its page up. This is only advice, so it cannot fail.
static void ask_for_huge_pages(char *memory, size_t size) {
#ifdef MADV_HUGEPAGE
    const size_t huge = (size_t)2 << 20;
    size_t skipped = (huge - (uintptr_t)memory % huge) % huge;
    if (memory && size >= skipped + huge) {
        (void)madvise(memory + skipped, (size - skipped) / huge * huge, MADV_HUGEPAGE);
    }
#else
    (void)memory;
    (void)size;
#endif
}

static void *standard_allocate(void *context, size_t size) {
    (void)context;
    void *memory = malloc(size);
    ask_for_huge_pages(memory, size);
    return memory;
}

static void standard_release(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    free(memory);
}

amble_status am_check_allocator(amble_allocator allocator, amble_error *error) {
    if (!allocator.allocate != !allocator.release) {
        return FAIL(error, AMBLE_BAD_INPUT, "an allocator needs both `allocate` and `release`");
    }
    return AMBLE_OK;
}

heap am_heap_create(amble_allocator allocator) {
    if (!allocator.allocate) {
        allocator = (amble_allocator){standard_allocate, standard_release, NULL};
    }
    return (heap){.allocator = allocator};
}

void am_heap_destroy(heap *memory) {
    heap doomed = *memory;
    memory->blocks = NULL;
    while (doomed.blocks) {
        am_heap_release(&doomed, doomed.blocks + 1);
    }
}

static void link_block(heap *memory, heap_block *block) {
    block->previous = NULL;
    block->next = memory->blocks;
    if (block->next) {
        block->next->previous = block;
    }
    memory->blocks = block;
}

void am_heap_absorb(heap *memory, heap *other) {
    while (other->blocks) {
        heap_block *block = other->blocks;
        other->blocks = block->next;
        link_block(memory, block);
    }
}

static void *allocate_uninitialised(heap *memory, size_t count, size_t size) {
    if (size > 0 && count > (SIZE_MAX - OVERHEAD) / size) {
        return NULL;
    }
    char *start = memory->allocator.allocate(memory->allocator.context, count * size + OVERHEAD);
    if (!start) {
        return NULL;
    }

    void *items = start + OVERHEAD - (uintptr_t)(start + OVERHEAD) % ALIGNMENT;
    heap_block *block = (heap_block *)items - 1;
    *block = (heap_block){.start = start, .size = count * size};
    link_block(memory, block);
    return items;
}

void *am_heap_allocate(heap *memory, size_t count, size_t size) {
    void *items = allocate_uninitialised(memory, count, size);
    return items ? memset(items, 0, count * size) : NULL;
}

void am_heap_release(heap *memory, void *items) {
    if (!items) {
        return;
    }
    heap_block *block = (heap_block *)items - 1;
    if (block == memory->blocks) {
        memory->blocks = block->next;
    } else {
        block->previous->next = block->next;
    }
    if (block->next) {
        block->next->previous = block->previous;
    }
    memory->allocator.release(memory->allocator.context, block->start, block->size + OVERHEAD);
}

bool am_heap_resize(heap *memory, void *pointer, size_t count, size_t size) {
    void *items = allocate_uninitialised(memory, count, size);
    if (!items) {
        return false;
    }

    void *old;
    memcpy(&old, pointer, sizeof old);
    if (old) {
        size_t old_size = ((heap_block *)old - 1)->size;
        memcpy(items, old, old_size < count * size ? old_size : count * size);
        am_heap_release(memory, old);
    }
    memcpy(pointer, &items, sizeof items);
    return true;
}

bool am_heap_grow(heap *memory, void *pointer, size_t *capacity, size_t wanted, size_t size) {
    size_t doubled = *capacity < 8 ? 16 : 2 * *capacity;
    size_t count = wanted > doubled ? wanted : doubled;
    if (!am_heap_resize(memory, pointer, count, size)) {
        return false;
    }
    *capacity = count;
    return true;
}
