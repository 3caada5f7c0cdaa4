// The layout of a file of results: which of its columns holds what.

#ifndef AMBLE_STATS_LAYOUT_H
#define AMBLE_STATS_LAYOUT_H

#include "stats/results.h"
#include "stats/sheet.h"

// Every cell of it is empty.
#define NO_COLUMN SIZE_MAX

typedef struct layout {
    size_t seed, value, timed_out;
    size_t twin, overlap, ending, who_is_stuck; // each may be NO_COLUMN
    size_t *keys;                               // for each key of the results
} layout;

// The first file gives the results their keys, and the others must have the same.
bool am_layout_find(results *read, const sheet *table, bool is_first, layout *columns,
                    problem *trouble);

// Whether the column is a built-in profile's share.
bool am_is_mix_key(const char *name);

#endif
