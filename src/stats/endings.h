// How runs ended, counted and put into words.

#ifndef AMBLE_STATS_ENDINGS_H
#define AMBLE_STATS_ENDINGS_H

#include <stdbool.h>
#include <stddef.h>

typedef enum ending {
    ENDING_FINISHED,
    ENDING_DURATION,
    ENDING_STUCK,
    ENDING_UNKNOWN, // one of the last two, in a file that has only `timed_out`
    ENDING_COUNT,
} ending;

enum {
    ENDINGS_SIZE = 128 // bytes
};

typedef struct tally {
    size_t runs[ENDING_COUNT];
} tally;

// From a row's `timed_out`, which is true for any run that did not finish, and its `ending`.
ending am_ending_of(bool timed_out, const char *cell);

// As the column `ending` has it.
const char *am_ending_name(ending end);

// For people, as in "timed out".
const char *am_ending_phrase(ending end);

// Such as "2 timed out, 1 got stuck". Empty if all finished.
const char *am_tally_describe(tally counted, char text[ENDINGS_SIZE]);

#endif
