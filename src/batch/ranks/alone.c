// Ranks in a program without MPI: there is one, or else `amble-mpi` takes over.

#include "batch/ranks.h"

#include "batch/launcher.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const char SUFFIX[] = "-mpi";

bool am_ranks_join(char **arguments, uint64_t shard, ranks *all, problem *trouble) {
    *all = (ranks){.count = 1, .on_this_machine = 1};
    const char *sign = am_sign_of_other_ranks();
    if (!sign) {
        return true;
    }

    char path[PATH_MAX + sizeof SUFFIX] = "";
    if (realpath("/proc/self/exe", path)) {
        memcpy(path + strlen(path), SUFFIX, sizeof SUFFIX);
        execv(path, arguments);
    }
    return shard != NO_SHARD ||
           REFUSE(
               trouble, BATCH_COMMAND,
               "%s says that this is one of several ranks, and sharing runs among them needs "
               "'%s': %s; build it with `make MPI=ON`, or give each rank its own --shard and --out",
               sign, path, strerror(errno));
}

void am_ranks_serve(const ranks *all, workers *team) {
    (void)all;
    (void)team;
}

dispatcher am_ranks_dispatcher(void) {
    return (dispatcher){0};
}

void am_ranks_leave(const ranks *all) {
    (void)all;
}
