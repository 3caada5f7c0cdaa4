// The way that an agent faces, which follows the way that it goes.

#ifndef AMBLE_TRAVEL_TURNING_H
#define AMBLE_TRAVEL_TURNING_H

#include "avoid/wide_body.h"

#define TURNING_SPEED 0.1F // metres per second, from which it faces the way it moves
#define TURNING_TIME 0.15F // seconds

// The heading after so many seconds. One that does not face ahead, or is being pushed back, turns
// towards `facing` unless that is zero.
WIDE_INLINE wide_vec turned(wide_vec heading, const wide_body *self, wide_mask faces_ahead,
                            wide_vec facing, wide seconds) {
    wide speed = wide_length(self->velocity);
    wide_mask goes_ahead = faces_ahead & (speed >= TURNING_SPEED / USUAL_RADIUS * self->radius) &
                           (wide_dot(self->velocity, self->direction) > 0);
    wide_vec wanted =
        wide_vec_pick(goes_ahead, wide_scale(self->velocity, wide_inverse(speed)), facing);
    wide_mask turns = (wanted.x != 0) | (wanted.y != 0);
    wide side = wide_pick(wide_cross(heading, wanted) < 0, wide_all(-1), wide_all(1));
    wanted =
        wide_vec_pick(wide_dot(heading, wanted) < 0, wide_scale(wide_left(heading), side), wanted);

    wide share = wide_at_most(seconds * (1 / TURNING_TIME), 1);
    wide_vec next = wide_unit(wide_along(heading, wide_sub(wanted, heading), share));

    // What is left of a part that dies away becomes zero, and not a subnormal number.
    next = (wide_vec){wide_only(wide_abs(next.x) > 1e-9F, next.x),
                      wide_only(wide_abs(next.y) > 1e-9F, next.y)};
    return wide_vec_pick(turns, next, heading);
}

#endif
