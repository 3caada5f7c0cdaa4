// What every part of the API shares: points, statuses, errors and the allocator.

#ifndef AMBLE_BASE_H
#define AMBLE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define AMBLE_VERSION "0.2.0"

#ifdef __cplusplus
#define AMBLE_LINKAGE extern "C"
#else
#define AMBLE_LINKAGE extern
#endif

#if defined(__GNUC__) && !defined(_WIN32)
#define AMBLE_API AMBLE_LINKAGE __attribute__((visibility("default")))
#else
#define AMBLE_API AMBLE_LINKAGE
#endif

// A position on the floor, or a velocity or direction along it.
typedef struct amble_point {
    double x, y;
} amble_point;

// A point on one of a map's floors, which are numbered from 0.
typedef struct amble_location {
    amble_point point;
    int floor;
} amble_location;

// A call that does not return AMBLE_OK has changed nothing. Later versions may add failures.
typedef enum amble_status {
    AMBLE_OK = 0,
    AMBLE_BAD_INPUT,
    AMBLE_OUT_OF_MEMORY, // or out of threads
    AMBLE_STALE_ID,      // what it names was removed, or the id was never given out
    AMBLE_NO_ROOM,       // no free spot for a body at or near the position
    AMBLE_NO_ROUTE,      // no body of any size could get there
    AMBLE_TOO_WIDE,      // there is a way, but not for this body
    AMBLE_SYSTEM_FAILED, // no fault of the input: a program that amble starts has failed, say
} amble_status;

// What went wrong, in words for a person. A function that creates something takes one of these, or
// null. Any other leaves its message in the world, query or survey that it was given, unless that
// is const: then the status says all.
typedef struct amble_error {
    char message[256];
} amble_error;

// Where memory comes from; all zeros means malloc and free. `allocate` returns memory aligned as
// malloc's is, or null. Both are called only on the thread that called into amble.
typedef struct amble_allocator {
    void *(*allocate)(void *context, size_t size);
    void (*release)(void *context, void *memory, size_t size);
    void *context;
} amble_allocator;

// The version of the library that is linked, as AMBLE_VERSION is that of the headers.
AMBLE_API const char *amble_version(void);

#endif
