// People react within a tenth of a second, so for them a longer step is taken in several parts.

#ifndef AMBLE_BASE_STEP_PARTS_H
#define AMBLE_BASE_STEP_PARTS_H

// Both lengths are in seconds, with a little to spare for rounding.
static inline int step_parts(double seconds) {
    const double longest_whole = 0.101;
    const double longest_part = 0.0501; // at which the pedestrian method is fitted
    return seconds < longest_whole ? 1 : 1 + (int)(seconds / longest_part);
}

#endif
