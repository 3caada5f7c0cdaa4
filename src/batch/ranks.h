// Ranks: the processes that mpirun has started. Each has workers. The first also keeps the journal
// and gives out the runs, one at a time to whoever asks.
//
// MPI's libraries install signal handlers as they are loaded, so `amble` does not link them. It
// links ranks/alone.c, which under mpirun hands over to `amble-mpi`: the same with ranks/mpi.c.

#ifndef AMBLE_BATCH_RANKS_H
#define AMBLE_BATCH_RANKS_H

#include "batch/workers.h"

typedef struct ranks {
    int own, count;
    int on_this_machine; // with those of other shards
} ranks;

#define NO_SHARD 0

// Joins the ranks that were given the same --shard, or none. If a launcher has started several that
// cannot reach one another, only those with a shard carry on. `arguments` are main's.
bool am_ranks_join(char **arguments, uint64_t shard, ranks *all, problem *trouble);

// On the first rank: passes the others' deliveries to the team, until all of them have left.
void am_ranks_serve(const ranks *all, workers *team);

// On the others: the way to the first.
dispatcher am_ranks_dispatcher(void);

void am_ranks_leave(const ranks *all);

#endif
