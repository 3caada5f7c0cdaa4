// A rota spreads a review over the steps of its interval, so that no step has all of it to do.

#ifndef AMBLE_TRAFFIC_ROTA_H
#define AMBLE_TRAFFIC_ROTA_H

#include "traffic/traffic.h"

// Of so many shares, those from `first` up to but not including `end` fall to the step in hand.
typedef struct shares_due {
    int32_t first, end;
} shares_due;

// The second is for when they have been done, and says whether that ends a round.
shares_due am_shares_due(rota round, float interval, int32_t shares);
bool am_advance_rota(rota *round, float interval);

// The seconds from one review of an agent to the next.
float am_rota_period(const traffic_state *traffic, float interval);

// For a review in which agents bear on each other, a large crowd on a large map is shared out in
// bands along x. Those in the margins of a band are taken into account, but nothing is decided for
// them.
typedef struct band {
    int64_t low, high; // in y; the second is outside it
    int64_t margin;
    int32_t number, count; // of the first band in it, and of all
} band;

// The margin is in radii.
band am_band_due(const traffic_state *traffic, rota round, float interval, double margin,
                 int32_t most_bands);

static inline bool band_is_empty(band due) {
    return due.low >= due.high;
}

static inline bool is_in_band(band due, grid_point at) {
    return at.y >= due.low && at.y < due.high;
}

static inline bool is_near_band(band due, grid_point at) {
    return at.y >= due.low - due.margin && at.y < due.high + due.margin;
}

#endif
