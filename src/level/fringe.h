// The fringe: the ground between the outline that Recast finds, which keeps to whole cells, and the
// model's own walls and drops.

#ifndef AMBLE_LEVEL_FRINGE_H
#define AMBLE_LEVEL_FRINGE_H

#include "level/mesh3d.h"
#include "scenario/scenario.h"

// Adds it to `ground`, which is in `memory` and enters no wall. `is_ground` is per face. False when
// memory runs out.
bool am_add_fringe(heap *memory, const mesh3d *faces, const bool *is_ground,
                   const level_settings *settings, mesh3d *ground);

#endif
