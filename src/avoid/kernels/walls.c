// Finding the walls near each agent of a group.

#include "avoid/kernels/group.h"

// Where a wall is put, in metres, for a lane that it does not stand in the way of.
static const float OUT_OF_SIGHT = 1e5F;

// A group that is spread wider than this, in metres, is hardly ever clear of walls as a whole.
static const double WIDEST_CLEARING = 40;

bool am_is_in_the_open(group *agents, float reach) {
    grid_box box = agents->extent;
    if (reach <= agents->clearing) {
        return true;
    }
    if (agents->is_walled || (box.high.x - box.low.x) * GRID_UNIT > WIDEST_CLEARING) {
        return false;
    }
    grid_block near = {
        grid_box_round(grid_metres(box.low), grid_metres(box.high), reach * SEARCH_SLACK),
        -wide_greatest(-agents->self.height) - (float)AMBLE_HEADROOM,
        wide_greatest(agents->self.height) + (float)AMBLE_HEADROOM};
    block_search search = am_block_search(&agents->job->barriers.floor->wall_tree, near);
    agents->is_walled = block_search_next(&search);
    agents->clearing = agents->is_walled ? agents->clearing : reach;
    return !agents->is_walled;
}

// Writes each lane's walls to `listed`, and their number to `counts`. Returns the greatest.
static int32_t list_walls(group *agents, wide_int *counts) {
    const move_job *job = agents->job;
    int32_t *listed = (int32_t *)agents->listed;
    int32_t longest = 0;
    for (int32_t lane = 0; lane < agents->count; lane++) {
        int32_t index = agents->first + lane;
        wall_memo unkept;
        unkept.era = 0;
        wall_memo *memo = job->memos ? &job->memos[job->line->sources[index]] : &unkept;
        wall_query query = {&job->line->bodies[index], agents->wall_reach[lane] * SEARCH_SLACK,
                            listed + lane, LANES, agents->space->rows};
        int32_t count = walls_near(&job->barriers, memo, &query);
        (*counts)[lane] = count;
        longest = count > longest ? count : longest;
    }
    return longest;
}

WIDE_INLINE wide_int fill_spare_lanes(const group *agents, const wide_int *values) {
    int32_t last = ((const lane_int *)values)[agents->count - 1];
    return wide_pick_int(wide_lane_numbers() < agents->count, *values, wide_all_int(last));
}

typedef struct wide_wall {
    wide_point from, to;
    wide low, high;
    wide_int surface, door;
} wide_wall;

_Static_assert(sizeof(wide_wall) == LANES * sizeof(wall), "a wall is gathered word for word");

// Only the face of another surface's wall counts, as a stair passes over the back of one.
// A shut door holds those who are clear of it, and lets those who are in it get out.
// False if no lane has a wall here.
WIDE_INLINE bool see_wall(const group *agents, const wide_wall *piece, wide_mask stands,
                          wall_row *row) {
    const wide_body *self = &agents->self;
    wide_vec from = offset_to(agents, piece->from);
    wide_vec to = offset_to(agents, piece->to);
    wide_vec nearest = wide_nearest_on_segment(from, to);
    wide distance = wide_length(nearest);
    wide gap = distance - self->radius;
    wide facing = wide_cross(from, to);
    stands &=
        (distance <= agents->wall_reach) & (self->height > piece->low - (float)AMBLE_HEADROOM) &
        (self->height < piece->high + (float)AMBLE_HEADROOM) &
        ((self->surface == piece->surface) | (facing > 0)) & ((piece->door == NOWHERE) | (gap > 0));

    wide_vec away = {wide_all(OUT_OF_SIGHT), wide_all(0)};
    *row = (wall_row){wide_vec_pick(stands, from, away), wide_vec_pick(stands, to, away),
                      wide_vec_only(stands, wide_scale(nearest, wide_inverse(distance))),
                      wide_pick(stands, gap, away.x), wide_only(stands, facing)};
    return wide_any(stands);
}

void am_find_walls(group *agents, wide reach) {
    reach *= SEARCH_SLACK;
    if (!wide_any(reach > wide_at_least(agents->wall_reach, agents->clearing)) ||
        am_is_in_the_open(agents, wide_greatest(reach))) {
        return;
    }
    agents->wall_reach = wide_most(reach, agents->wall_reach);
    wide_int counts = {0};
    int32_t longest = rows_that_fit(agents->space, list_walls(agents, &counts));
    counts = fill_spare_lanes(agents, &counts);
    for (int32_t i = 0; i < longest; i++) {
        agents->listed[i] = fill_spare_lanes(agents, &agents->listed[i]) & (i < counts);
    }

    int32_t count = 0;
    for (int32_t i = 0; i < longest; i++) {
        wide_wall piece;
        wide_gather(&piece, 0, sizeof(wall), agents->job->barriers.floor->walls, sizeof(wall),
                    &agents->listed[i]);
        count += see_wall(agents, &piece, i < counts, &agents->walls[count]);
    }
    agents->wall_count = count;
}
