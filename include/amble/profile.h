// Profiles and gaits: how one agent's way of walking differs from the next one's.
// docs/reference/profiles.md says what each method makes of them.

#ifndef AMBLE_PROFILE_H
#define AMBLE_PROFILE_H

#include "amble/base.h"

#define AMBLE_MIN_PROFILE_FACTOR 0.01
#define AMBLE_MAX_PROFILE_FACTOR 10.0

// A personality. Make your own by changing a copy of a built-in.
typedef struct amble_profile {
    const char *name;
    double compliance; // how readily it goes out of its way for others, from 0 to 1

    // Factors, from AMBLE_MIN_PROFILE_FACTOR to AMBLE_MAX_PROFILE_FACTOR, and 1 if neutral:
    double horizon; // on how far ahead in time it looks
    double padding; // on the space that it keeps about its body
    double lateral; // on its gait's sideways limit
    double speed;   // on its speed

    double tint; // for whoever draws it: from -1, which is black, through 0 to 1, which is white
    uint64_t reserved[4];
} amble_profile;

typedef enum amble_built_in_profile {
    AMBLE_PROFILE_AGGRESSIVE,
    AMBLE_PROFILE_NEUTRAL,
    AMBLE_PROFILE_PASSIVE,
} amble_built_in_profile;

// The built-in profiles in turn, from 0; null past the last.
AMBLE_API const amble_profile *amble_profile_at(size_t index);

// The fastest that an agent chooses to move across its route and back along it, in metres per
// second. Infinity is no limit.
typedef struct amble_gait {
    double sideways, backwards;
} amble_gait;

#endif
