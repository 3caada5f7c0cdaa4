// Finds the stairs within a body's reach, and what each allows.

#include "avoid/climbing.h"

static double distance_to_end(vec point, const grid_point end[2]) {
    return distance_to_segment(point, grid_metres(end[0]), grid_metres(end[1]));
}

// A flight is steepest where its two ends are nearest each other.
static double safe_move_on(const surface *stair) {
    double run = INFINITY;
    for (int i = 0; i < 2; i++) {
        run = least(run, least(distance_to_end(grid_metres(stair->bottom[i]), stair->top),
                               distance_to_end(grid_metres(stair->top[i]), stair->bottom)));
    }
    double rise = stair->high - stair->low;
    return rise > 0 ? MOST_CLIMB * most(run / rise, 1 / STEEPEST_RISE) : INFINITY;
}

float am_safe_move(const navmesh *mesh) {
    double shortest = INFINITY;
    for (int32_t on = mesh->floor_count; on < mesh->surface_count; on++) {
        shortest = least(shortest, safe_move_on(&mesh->surfaces[on]));
    }
    return (float)shortest;
}

static double distance_to_ends(vec at, const surface *stair) {
    return least(distance_to_end(at, stair->bottom), distance_to_end(at, stair->top));
}

static double allowed_by(const surface *stair, bool is_on_it, vec at) {
    return (is_on_it ? 0 : distance_to_ends(at, stair)) + safe_move_on(stair);
}

float am_longest_move(const navmesh *mesh, const body *self, float length) {
    vec at = grid_metres(self->at);
    grid_block reach = {grid_box_round(at, at, length), self->height - MOST_CLIMB,
                        self->height + MOST_CLIMB};
    double longest = length;
    for (block_search search = am_block_search(&mesh->triangle_tree, reach);
         block_search_next(&search);) {
        int32_t on = mesh->surface_of[search.item];
        if (on >= mesh->floor_count) {
            longest = least(longest, allowed_by(&mesh->surfaces[on], on == self->surface, at));
        }
    }
    return (float)longest;
}
