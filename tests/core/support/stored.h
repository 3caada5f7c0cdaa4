// Snapshots and maps as bytes, for tests. Each function fails the test if a call fails.

#ifndef AMBLE_TESTS_STORED_H
#define AMBLE_TESTS_STORED_H

#include "support/stage.h"

// The caller frees the items.
typedef struct stored {
    uint8_t *items;
    size_t size;
} stored;

amble_snapshot *snapshot_of(amble_world *world);
stored store_snapshot(const amble_snapshot *snapshot);
stored store_world(amble_world *world);
stored store_map(const amble_map *map);

// Decodes and restores, either of which may rightly be refused.
amble_status load_world(amble_world *world, stored bytes, amble_error *error);

// Whether the world would be stored as these bytes.
bool is_stored_as(amble_world *world, stored bytes);

// Gives a new stage of the meddler's something of every kind that a snapshot holds, and runs it
// until all that is under way. Tags count from 0, and the kinds of agent come in this order.
enum {
    BUSY_WALKERS = 6,                             // one of whom waits for door 0, which is shut
    BUSY_GUESTS = 4,                              // at two spots, and in their queue
    BUSY_AGENTS = BUSY_WALKERS + BUSY_GUESTS + 2, // with one that is driven, and one fixed
};
void make_busy(const stage *scene);

#endif
