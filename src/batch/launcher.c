// Knows a launcher by the variables that it sets.

#include "batch/launcher.h"

#include "base/heap.h"

#include <stdlib.h>
#include <string.h>

// How many it has started. Slurm's comes last, as an mpirun within a job starts its helpers through
// srun. SLURM_NTASKS is no sign: a job's script has it too, and is run once.
static const char *const SIZES[] = {
    "PMI_SIZE",  "OMPI_COMM_WORLD_SIZE", "MV2_COMM_WORLD_SIZE",
    "PMIX_SIZE", "FLUX_JOB_SIZE",        "SLURM_STEP_NUM_TASKS",
};

// Some launchers tell only the rank, so even the first must reckon with others.
static const char *const RANKS[] = {"PMIX_RANK", "PMI_RANK", "PMI_ID", "PALS_RANKID",
                                    "ALPS_APP_PE"};

static const char *first_set(const char *const *names, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *value = getenv(names[i]);
        if (value && value[0]) {
            return names[i];
        }
    }
    return NULL;
}

static bool has_value(const char *name, const char *wanted) {
    const char *value = getenv(name);
    return value && strcmp(value, wanted) == 0;
}

const char *am_sign_of_other_ranks(void) {
    const char *size = first_set(SIZES, COUNT_OF(SIZES));
    const char *rank = first_set(RANKS, COUNT_OF(RANKS));
    if (size && !has_value(size, "1")) {
        return size;
    }
    return rank && !(size && has_value(rank, "0")) ? rank : NULL;
}
