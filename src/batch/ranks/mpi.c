// Ranks over MPI. If a call fails or a rank dies, MPI ends them all, and --resume carries on.

#include "batch/ranks.h"

#include "batch/launcher.h"

#include <mpi.h>
#include <time.h>

enum {
    FIRST_RANK = 0
};

typedef enum message_tag {
    TAG_DELIVERY,
    TAG_NEXT_RUN,
    TAG_FAREWELL,
} message_tag;

// MPI's own waiting spins, which would take a core from the workers.
static const struct timespec POLL_INTERVAL = {.tv_nsec = 200000};

// The ranks that share this one's shard.
static MPI_Comm sharers;

static MPI_Status await(int sender, int tag) {
    for (;;) {
        int arrived;
        MPI_Status status;
        MPI_Iprobe(sender, tag, sharers, &arrived, &status);
        if (arrived) {
            return status;
        }
        nanosleep(&POLL_INTERVAL, NULL);
    }
}

bool am_ranks_join(char **arguments, uint64_t shard, ranks *all, problem *trouble) {
    (void)arguments;
    int threading;
    int reached;
    MPI_Init_thread(NULL, NULL, MPI_THREAD_SERIALIZED, &threading);
    MPI_Comm_size(MPI_COMM_WORLD, &reached);
    if (threading < MPI_THREAD_SERIALIZED) {
        MPI_Finalize();
        return REFUSE(trouble, BATCH_COMMAND, "this needs MPICH with support for threads");
    }
    const char *sign = am_sign_of_other_ranks();
    if (sign && reached == 1 && shard == NO_SHARD) {
        MPI_Finalize();
        return REFUSE(trouble, BATCH_COMMAND,
                      "%s says that this is one of several ranks, but it cannot reach the others, "
                      "so each would make every run; start them with MPICH's own mpirun, or give "
                      "each its own --shard and --out (a lone one takes --shard 1/1)",
                      sign);
    }

    MPI_Comm_split(MPI_COMM_WORLD, (int)shard, 0, &sharers);
    MPI_Comm_rank(sharers, &all->own);
    MPI_Comm_size(sharers, &all->count);

    MPI_Comm machine;
    MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
    MPI_Comm_size(machine, &all->on_this_machine);
    MPI_Comm_free(&machine);
    return true;
}

void am_ranks_serve(const ranks *all, workers *team) {
    for (int present = all->count - 1; present > 0;) {
        MPI_Status status = await(MPI_ANY_SOURCE, MPI_ANY_TAG);
        delivery done;
        MPI_Recv(&done, sizeof done, MPI_BYTE, status.MPI_SOURCE, status.MPI_TAG, sharers,
                 MPI_STATUS_IGNORE);
        if (status.MPI_TAG == TAG_FAREWELL) {
            present--;
            continue;
        }
        int64_t next = am_workers_deliver(team, &done);
        MPI_Send(&next, 1, MPI_INT64_T, status.MPI_SOURCE, TAG_NEXT_RUN, sharers);
    }
}

static int64_t ask_first_rank(void *context, const delivery *done) {
    (void)context;
    int64_t next;
    MPI_Send(done, sizeof *done, MPI_BYTE, FIRST_RANK, TAG_DELIVERY, sharers);
    await(FIRST_RANK, TAG_NEXT_RUN);
    MPI_Recv(&next, 1, MPI_INT64_T, FIRST_RANK, TAG_NEXT_RUN, sharers, MPI_STATUS_IGNORE);
    return next;
}

dispatcher am_ranks_dispatcher(void) {
    return (dispatcher){.exchange = ask_first_rank};
}

void am_ranks_leave(const ranks *all) {
    if (all->own != FIRST_RANK) {
        MPI_Send(NULL, 0, MPI_BYTE, FIRST_RANK, TAG_FAREWELL, sharers);
    }
    MPI_Comm_free(&sharers);
    MPI_Finalize();
}
