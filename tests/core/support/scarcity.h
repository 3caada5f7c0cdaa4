// Plays a script again and again, and each time refuses it another of its requests for memory.
//
// Most requests come from loops, and failing in one turn is much like failing in another. So only
// the first request is refused that comes by each chain of calls, among all of a program's scripts.
// With REFUSE_ALL in the environment every request is, which is worth doing before a release.
//
// An array that doubles seldom asks for memory, so most places that add to one would never fail.
// So the linker's --wrap sends the calls of base/heap.h here, where short arrays grow only as far
// as needed.

#ifndef AMBLE_TESTS_SCARCITY_H
#define AMBLE_TESTS_SCARCITY_H

#include "support/checks.h"

// What a script returns if it has met the refusal, and has nothing to compare after it.
#define GAVE_UP UINT64_C(0)

// A script releases all that it makes, and returns a digest of its results. The test fails if a
// refusal changes the digest or leaks, or if the script has no request to refuse.
void refuse_new_requests(uint64_t (*script)(const void *context), const void *context);

// As with REFUSE_ALL. It is for a short script whose calls have their own ways to recover.
void refuse_every_request(uint64_t (*script)(const void *context), const void *context);

// Counts requests, and makes the refusal. Outside a script it is malloc and free.
amble_allocator scarce_allocator(void);

// For a program that stands in for malloc and free themselves: whether a request is to be granted,
// and a note of each block that is released.
bool grant_request(void);
void note_release(void);

// Whether the script's requests count, as they do when it starts. It turns that off for its checks.
void set_scarce(bool is_scarce);

// False for AMBLE_OK. The test fails for any other status, unless that and the message say that
// memory ran out, and it is the first report of a refusal.
bool ran_out_of_memory(amble_status status, const char *message);

// Makes a call again if it runs out.
#define INSIST(call, message)                                                                      \
    while (ran_out_of_memory(call, message)) {                                                     \
    }

#endif
