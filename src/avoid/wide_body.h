// Bodies, one per lane.

#ifndef AMBLE_AVOID_WIDE_BODY_H
#define AMBLE_AVOID_WIDE_BODY_H

#include "avoid/body.h"
#include "base/wide_vec.h"

typedef struct wide_point {
    wide_int x, y;
} wide_point;

typedef struct wide_body {
    BODY_FIELDS(wide, wide_int, wide_point, wide_vec)
} wide_body;

// In metres.
WIDE_INLINE wide_vec wide_offset(wide_point from, wide_point to) {
    return (wide_vec){wide_from_int(to.x - from.x) * (float)GRID_UNIT,
                      wide_from_int(to.y - from.y) * (float)GRID_UNIT};
}

#endif
