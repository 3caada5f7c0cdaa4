// What stops a body that steps off an edge of the baked ground: the model's walls, low ceilings and
// drops, as exact segments in plan.

#ifndef AMBLE_LEVEL_BARRIERS_H
#define AMBLE_LEVEL_BARRIERS_H

#include "level/face_tree.h"
#include "scenario/scenario.h"

// An edge of the baked ground, which is on its left.
typedef struct ground_edge {
    segment line;
    double heights[2];
} ground_edge;

enum {
    MOST_BARRIERS = 256,
    MOST_SUPPORTS = 2048,
    MOST_CUT_CORNERS = 12,
};

// A face, or what is left of one between some planes.
typedef struct cut_face {
    int count;
    struct {
        vec at;
        double height;
    } corners[MOST_CUT_CORNERS];
} cut_face;

// Ground of the model that is within a step of the edge. It runs anticlockwise.
typedef struct support {
    cut_face shape;
    vec low, high;
} support;

typedef struct barrier_search {
    const mesh3d *faces;
    const bool *is_ground; // per face
    const level_settings *settings;
    block_tree tree;

    // Of the last search:
    ground_edge edge;
    vec along; // of length one
    double length, reach;
    segment barriers[MOST_BARRIERS];
    support supports[MOST_SUPPORTS];
    int barrier_count, support_count;
    bool is_full;
} barrier_search;

// Null when memory runs out.
barrier_search *am_barrier_search_create(heap *memory, const mesh3d *faces, const bool *is_ground,
                                         const level_settings *settings);

// Finds all within `reach` metres of the edge, beyond it and past its ends. False if the model has
// too much detail there.
bool am_find_barriers(barrier_search *search, ground_edge edge, double reach);

// The height that baked ground would have at a point in reach of the last edge.
double am_height_beyond(const barrier_search *search, vec point);

static inline double side_of(segment line, vec point) {
    return vec_cross(vec_sub(line.to, line.from), vec_sub(point, line.from));
}

static inline double distance_from(segment line, vec point) {
    return distance_to_segment(point, line.from, line.to);
}

static inline vec point_along(segment line, double share) {
    return vec_along(line.from, vec_sub(line.to, line.from), share);
}

static inline bool boxes_are_near(segment a, segment b, double gap) {
    return least(a.from.x, a.to.x) - gap <= most(b.from.x, b.to.x) &&
           least(b.from.x, b.to.x) - gap <= most(a.from.x, a.to.x) &&
           least(a.from.y, a.to.y) - gap <= most(b.from.y, b.to.y) &&
           least(b.from.y, b.to.y) - gap <= most(a.from.y, a.to.y);
}

// Shares of the way along a segment. It is empty unless `first` is the less.
typedef struct stretch {
    double first, last;
} stretch;

// The part of it in which something is positive that goes from `start` to `end` along the segment.
static inline stretch where_positive(stretch part, double start, double end) {
    if (start <= 0 && end <= 0) {
        return (stretch){1, 0};
    }
    return (stretch){start < 0 ? most(part.first, start / (start - end)) : part.first,
                     end < 0 ? least(part.last, start / (start - end)) : part.last};
}

static inline stretch part_left_of(segment border, segment line, stretch part) {
    return where_positive(part, side_of(border, line.from), side_of(border, line.to));
}

#endif
