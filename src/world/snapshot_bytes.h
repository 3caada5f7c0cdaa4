// Coding a world's snapshot or a survey as a part of other stored bytes, such as a run's.

#ifndef AMBLE_WORLD_SNAPSHOT_BYTES_H
#define AMBLE_WORLD_SNAPSHOT_BYTES_H

#include "amble/snapshot.h"
#include "amble/survey.h"
#include "base/codec.h"

// Far beyond any seconds or metres that a world comes to, yet a float holds its square.
#define VAST 1e12

// Stops the build when a struct has gained or lost a field that its snapshot does not know of. Code
// the field, or see that it needs no saving; then put the new size here.
#define STORED_SIZE_IS(size, expected)                                                             \
    _Static_assert(sizeof(void *) != 8 || (size) == (expected),                                    \
                   "snapshots must learn of this change; see docs/stored-formats.md")

// A snapshot that is read into is a new one, and is only fit to be destroyed after a fault.
void am_code_snapshot(codec *bytes, amble_snapshot *snapshot);

// What a survey has counted, up to that time at the latest. One that is read into has the same
// measures already.
void am_code_survey(codec *bytes, amble_survey *survey, double until);

void am_code_agent_id(codec *bytes, amble_agent_id *id);

#endif
