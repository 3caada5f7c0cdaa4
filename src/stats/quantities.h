// What the columns of a batch mean: what each is called for people, and which way is better.

#ifndef AMBLE_STATS_QUANTITIES_H
#define AMBLE_STATS_QUANTITIES_H

#include <stdbool.h>

typedef enum direction {
    DIRECTION_UNKNOWN, // which is taken as less
    LESS_IS_BETTER,
    MORE_IS_BETTER,
} direction;

typedef struct meaning {
    const char *name;  // of the column; one that starts with a dot follows a measure's name
    const char *label; // with its unit; null for a column that a batch does not write
    direction better;

    // A flow or a density comes twice: as a mean over the whole run, and over its busy times.
    const char *period; // "overall" or "while busy"; null for other columns
    const char *twin;   // the name of the other

    // It mounts up as a run goes on, as times do, so a run that is cut short gives a lower bound.
    bool accrues;
} meaning;

// All zeros for a column that a batch does not write.
meaning am_meaning_of(const char *column);

#endif
