// Finds in a first play which requests come by new chains, and keeps the accounts of the others.

#include "support/scarcity.h"

#include "base/heap.h"

#include <execinfo.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_CALLS = 16,    // enough to get past those of the allocator and the heap
    LONGEST_EXACT = 48, // items; a longer array doubles, as copying it each time takes too long
    MOST_CHAINS = 1 << 14,
    MOST_REQUESTS = 1 << 16,
};

// Static, as a stand-in for malloc has no context.
static struct {
    bool is_scarce, is_reported;
    size_t requests;
    size_t refused; // its number, from 1; zero in the first play
    size_t blocks;
    void *asker; // the return address of the latest call to a heap
    bool is_new[MOST_REQUESTS];
    uint64_t chains[MOST_CHAINS]; // a hash set, in which zero is an empty slot
    size_t chain_count;
} accounts;

// A chain is the place that asks a heap for memory, and the place that called that one's function.
static bool comes_by_a_new_chain(void) {
    void *calls[MOST_CALLS];
    int count = backtrace(calls, MOST_CALLS);
    int asker = 0;
    while (asker < count && calls[asker] != accounts.asker) {
        asker++;
    }
    uintptr_t caller = asker + 1 < count ? (uintptr_t)calls[asker + 1] : 0;
    uint64_t chain = ((uintptr_t)accounts.asker * UINT64_C(0x9e3779b97f4a7c15)) ^ caller;
    size_t slot = chain % MOST_CHAINS;
    while (accounts.chains[slot] != 0 && accounts.chains[slot] != chain) {
        slot = (slot + 1) % MOST_CHAINS;
    }
    bool is_new = accounts.chains[slot] == 0;
    accounts.chains[slot] = chain;
    accounts.chain_count += is_new;
    assert_true(accounts.chain_count < MOST_CHAINS);
    return is_new;
}

bool grant_request(void) {
    if (accounts.is_scarce && ++accounts.requests == accounts.refused) {
        return false;
    }
    if (accounts.is_scarce && accounts.refused == 0) {
        assert_true(accounts.requests < MOST_REQUESTS);
        accounts.is_new[accounts.requests] = comes_by_a_new_chain();
    }
    accounts.blocks++;
    return true;
}

void note_release(void) {
    accounts.blocks--;
}

void set_scarce(bool is_scarce) {
    accounts.is_scarce = is_scarce;
}

// NOLINTBEGIN(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp): the linker's names
void *__real_am_heap_allocate(heap *memory, size_t count, size_t size);
bool __real_am_heap_resize(heap *memory, void *pointer, size_t count, size_t size);
bool __real_am_heap_grow(heap *memory, void *pointer, size_t *capacity, size_t wanted, size_t size);
void *__wrap_am_heap_allocate(heap *memory, size_t count, size_t size);
bool __wrap_am_heap_resize(heap *memory, void *pointer, size_t count, size_t size);
bool __wrap_am_heap_grow(heap *memory, void *pointer, size_t *capacity, size_t wanted, size_t size);

void *__wrap_am_heap_allocate(heap *memory, size_t count, size_t size) {
    accounts.asker = __builtin_return_address(0);
    return __real_am_heap_allocate(memory, count, size);
}

bool __wrap_am_heap_resize(heap *memory, void *pointer, size_t count, size_t size) {
    accounts.asker = __builtin_return_address(0);
    return __real_am_heap_resize(memory, pointer, count, size);
}

bool __wrap_am_heap_grow(heap *memory, void *pointer, size_t *capacity, size_t wanted,
                         size_t size) {
    accounts.asker = __builtin_return_address(0);
    if (wanted > LONGEST_EXACT) {
        return __real_am_heap_grow(memory, pointer, capacity, wanted, size);
    }
    bool has_grown = __real_am_heap_resize(memory, pointer, wanted, size);
    *capacity = has_grown ? wanted : *capacity;
    return has_grown;
}
// NOLINTEND(bugprone-reserved-identifier,cert-dcl37-c,cert-dcl51-cpp)

static void *allocate(void *context, size_t size) {
    (void)context;
    void *memory = grant_request() ? malloc(size) : NULL;
    return memory ? memset(memory, 0xA5, size) : NULL; // so that nothing can rely on zeros
}

static void release(void *context, void *memory, size_t size) {
    (void)context;
    (void)size;
    note_release();
    free(memory);
}

amble_allocator scarce_allocator(void) {
    return (amble_allocator){allocate, release, NULL};
}

bool ran_out_of_memory(amble_status status, const char *message) {
    if (status == AMBLE_OK) {
        return false;
    }
    bool is_due = accounts.refused > 0 && accounts.requests >= accounts.refused;
    if (status != AMBLE_OUT_OF_MEMORY || !strstr(message, "out of memory") || !is_due ||
        accounts.is_reported) {
        fail_msg("refusing request %zu gave status %d: %s", accounts.refused, status, message);
    }
    accounts.is_reported = true;
    return true;
}

static uint64_t play(uint64_t (*script)(const void *), const void *context, size_t refused) {
    size_t blocks = accounts.blocks;
    accounts.requests = 0;
    accounts.refused = refused;
    accounts.is_reported = false;
    accounts.is_scarce = true;
    uint64_t digest = script(context);
    accounts.is_scarce = false;
    if (accounts.blocks != blocks) {
        fail_msg("refusing request %zu leaked %zu blocks", refused, accounts.blocks - blocks);
    }
    assert_true(accounts.requests >= refused);
    return digest;
}

static void refuse(uint64_t (*script)(const void *), const void *context, bool wants_all) {
    uint64_t expected = play(script, context, 0);
    size_t requests = accounts.requests;
    assert_true(requests > 0);
    for (size_t refused = 1; refused <= requests; refused++) {
        if (!wants_all && !accounts.is_new[refused]) {
            continue;
        }
        uint64_t digest = play(script, context, refused);
        if (digest != expected && !(digest == GAVE_UP && accounts.is_reported)) {
            fail_msg("refusing request %zu changed the outcome", refused);
        }
    }
}

void refuse_new_requests(uint64_t (*script)(const void *context), const void *context) {
    refuse(script, context, getenv("REFUSE_ALL") != NULL);
}

void refuse_every_request(uint64_t (*script)(const void *context), const void *context) {
    refuse(script, context, true);
}
