// Launchers: mpirun, srun and their like, which start a program many times over.

#ifndef AMBLE_BATCH_LAUNCHER_H
#define AMBLE_BATCH_LAUNCHER_H

// The name of the environment variable which shows that this process is one of several, or null.
const char *am_sign_of_other_ranks(void);

#endif
