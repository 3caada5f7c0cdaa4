// Coding a world's snapshot as a part of other stored bytes, such as a run's.

#ifndef AMBLE_WORLD_SNAPSHOT_BYTES_H
#define AMBLE_WORLD_SNAPSHOT_BYTES_H

#include "amble/snapshot.h"
#include "base/codec.h"

// A snapshot that is read into is a new one, and is only fit to be destroyed after a fault.
void am_code_snapshot(codec *bytes, amble_snapshot *snapshot);

#endif
