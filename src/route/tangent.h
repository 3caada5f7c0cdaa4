// A taut route is made of straight legs that touch circles round the corners it passes.

#ifndef AMBLE_ROUTE_TANGENT_H
#define AMBLE_ROUTE_TANGENT_H

#include "base/maths.h"

// A corner that a route bends round, or one of its ends.
typedef struct pivot {
    vec at;
    double offset; // how far to the route's left the corner stays: negative on the right, or zero
} pivot;

typedef struct tangent_line {
    vec start;
    vec direction;
    double length;
} tangent_line;

// If the circles overlap, the leg has no length and runs between them.
static inline tangent_line leg_between(pivot from, pivot to) {
    vec span = vec_sub(to.at, from.at);
    double squared = vec_dot(span, span);
    if (squared == 0) {
        return (tangent_line){.start = from.at};
    }
    double shift = to.offset - from.offset;
    double length = sqrt(most(squared - shift * shift, 0));
    vec direction = vec_along(vec_scale(span, length), vec_left(span), -shift);
    direction = length > 0 ? vec_scale(direction, 1 / squared) : vec_unit(direction);
    return (tangent_line){vec_along(from.at, vec_left(direction), -from.offset), direction, length};
}

static inline vec leg_end(tangent_line line) {
    return vec_along(line.start, line.direction, line.length);
}

// Whether a corner lies beside the leg, and less far to its side than it should. One that is more
// than `beyond` over on the wrong side belongs to another part of the route.
static inline bool leg_is_pinched(tangent_line line, pivot corner, double beyond) {
    const double rounding = 1e-6;
    vec offset = vec_sub(corner.at, line.start);
    double along = vec_dot(offset, line.direction);
    double aside = vec_cross(line.direction, offset) * (corner.offset > 0 ? 1 : -1);
    return along > 0 && along < line.length && aside < fabs(corner.offset) - rounding &&
           aside > -beyond;
}

#endif
