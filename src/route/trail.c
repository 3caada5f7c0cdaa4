// The funnel algorithm (Lee and Preparata 1984), one portal at a time. Corners are chosen as for a
// point, which is robust, and lengths are measured round circles at those corners.

#include "route/trail.h"

static double sign_of(int side) {
    return side == LEFT ? 1 : -1;
}

static pivot bound_of(const trail *way, const crossing *crossings, int side, double radius) {
    return (pivot){crossings[way->bounds[side]].corners[side], sign_of(side) * radius};
}

// How far a point is outside one bound of the view, as a cross product; negative inside, and zero
// if there is no such bound.
static double outside(const trail *way, int side, vec point) {
    return sign_of(side) * vec_cross(way->rays[side], vec_sub(point, way->root.at));
}

// Makes a corner of crossings[index] the bound, if it narrows the view by at least `slack`.
static inline void narrow(trail *way, const crossing *crossings, int32_t index, int side,
                          double slack) {
    vec corner = crossings[index].corners[side];
    vec ray = vec_sub(corner, way->root.at);
    if ((outside(way, side, corner) <= -slack || way->bounds[side] == NOWHERE) &&
        vec_dot(ray, ray) > 0) {
        way->bounds[side] = index;
        way->rays[side] = ray;
    }
}

// The length up to the end of a leg that leaves the root.
static double length_along(const trail *way, tangent_line line) {
    if (way->root.offset == 0) {
        return way->length + line.length;
    }
    // A route turns towards the corner, and round the end of a wall by more than half a turn.
    double turn = am_angle(way->heading, line.direction) * (way->root.offset > 0 ? 1 : -1);
    turn += turn < -PI / 2 ? 2 * PI : 0;
    return way->length + turn * fabs(way->root.offset) + line.length;
}

// The first leg starts on no circle, so it swings out to its corner, and may meet a nearer one on
// the same side that a point would clear. That then becomes the bound.
static tangent_line first_leg(trail *way, const crossing *crossings, int side, double radius) {
    tangent_line line = leg_between(way->root, bound_of(way, crossings, side, radius));
    for (int32_t index = way->bounds[side]; index != NOWHERE; index = crossings[index].parent) {
        pivot corner = {crossings[index].corners[side], sign_of(side) * radius};
        if (leg_is_pinched(line, corner, radius)) {
            way->bounds[side] = index;
            line = leg_between(way->root, corner);
        }
    }
    return line;
}

// Moves the root on to one of the bounds, and finds the new bounds among the portals beyond it.
static void bend(trail *way, const crossing *crossings, int side, double radius) {
    tangent_line line = way->root.offset == 0 && radius > 0
                            ? first_leg(way, crossings, side, radius)
                            : leg_between(way->root, bound_of(way, crossings, side, radius));
    int other = 1 - side;
    if (way->bounds[other] != NOWHERE &&
        leg_is_pinched(line, bound_of(way, crossings, other, radius), radius)) {
        side = other; // the disc meets the opposite corner first
        line = leg_between(way->root, bound_of(way, crossings, side, radius));
    }

    int32_t first = way->bounds[side];
    *way = (trail){.root = bound_of(way, crossings, side, radius),
                   .heading = line.direction,
                   .length = length_along(way, line),
                   .bounds = {NOWHERE, NOWHERE},
                   .last = way->last};
    for (int32_t index = way->last; index != first; index = crossings[index].parent) {
        narrow(way, crossings, index, LEFT, 1e-12);
        narrow(way, crossings, index, RIGHT, 1e-12);
    }
}

void am_trail_extend(trail *way, const crossing *crossings, int32_t index, double radius) {
    const vec *corners = crossings[index].corners;
    for (;;) {
        if (outside(way, LEFT, corners[RIGHT]) > 0) {
            bend(way, crossings, LEFT, radius);
        } else if (outside(way, RIGHT, corners[LEFT]) > 0) {
            bend(way, crossings, RIGHT, radius);
        } else {
            break;
        }
    }
    narrow(way, crossings, index, LEFT, 0);
    narrow(way, crossings, index, RIGHT, 0);
    way->last = index;
}

// The side whose bound is in the way of the last leg, or NOWHERE.
static int side_in_the_way(const trail *way, const crossing *crossings, vec point,
                           tangent_line line, double radius) {
    const double rounding = 1e-7; // a point on a portal that ends at the root is on a bound
    for (int side = LEFT; side <= RIGHT; side++) {
        if (outside(way, side, point) > rounding) {
            return side;
        }
    }
    for (int side = LEFT; side <= RIGHT; side++) {
        if (way->bounds[side] != NOWHERE &&
            leg_is_pinched(line, bound_of(way, crossings, side, radius), radius)) {
            return side;
        }
    }
    return NOWHERE;
}

double am_trail_length(const trail *way, const crossing *crossings, vec point, double radius) {
    trail rest = *way;
    for (;;) {
        tangent_line line = leg_between(rest.root, (pivot){point, 0});
        int side = side_in_the_way(&rest, crossings, point, line, radius);
        if (side == NOWHERE) {
            return length_along(&rest, line);
        }
        bend(&rest, crossings, side, radius);
    }
}
