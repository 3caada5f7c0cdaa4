// Finding the bodies near a group, and each lane's own among them.

#include "avoid/kernels/group.h"

// How far values lie outside a range.
WIDE_INLINE wide outside(wide_int value, int32_t low, int32_t high) {
    return wide_at_least(wide_most(wide_from_int(low - value), wide_from_int(value - high)), 0);
}

// As lineup_first_from. Groups go along a strip, so the last answer is seldom far short of it.
static int32_t scan_start(group *agents, int32_t strip, int32_t x) {
    const neighbour_grid *grid = agents->job->grid;
    int32_t *hint = &agents->scan_starts[(size_t)strip % COUNT_OF(agents->scan_starts)];
    int32_t edge = neighbours_column_start(grid, x);
    int32_t end = grid->strip_starts.items[strip + 1];
    int32_t i = *hint;
    if (i <= grid->strip_starts.items[strip] || i > end || grid->xs[i - 1] >= edge) {
        *hint = neighbours_first_from(grid, strip, x);
        return *hint;
    }
    for (int passed = LANES; passed == LANES; i += passed) {
        wide_mask before = (wide_load_int(grid->xs + i) < edge) & (i + wide_lane_numbers() < end);
        passed = __builtin_ctz(~wide_bits(before));
    }
    *hint = i;
    return i;
}

// Lists the agents within `reach` grid units of the group's box, and returns how many there are.
static int32_t list_bodies(group *agents, double reach) {
    const neighbour_grid *grid = agents->job->grid;
    grid_box box = agents->extent;
    grid_box all = grid->extent;
    int32_t left = (int32_t)most(box.low.x - reach, all.low.x);
    int32_t right = neighbours_column_end(grid, (int32_t)least(box.high.x + reach, all.high.x));
    int32_t lowest = neighbours_strip(grid, (int32_t)most(box.low.y - reach, all.low.y));
    int32_t highest = neighbours_strip(grid, (int32_t)least(box.high.y + reach, all.high.y));
    float squared = (float)(reach * reach);
    const int32_t *xs = grid->xs;
    const int32_t *ys = grid->ys;
    int32_t *indices = agents->body_indices;
    int32_t room = agents->space->rows;

    int32_t found = 0;
    for (int32_t strip = lowest; strip <= highest; strip++) {
        int32_t end = grid->strip_starts.items[strip + 1];
        for (int32_t i = scan_start(agents, strip, left); i < end && xs[i] <= right; i += LANES) {
            wide_vec apart = {outside(wide_load_int(xs + i), box.low.x, box.high.x),
                              outside(wide_load_int(ys + i), box.low.y, box.high.y)};
            wide_int index = i + wide_lane_numbers();
            wide_mask near = (wide_dot(apart, apart) <= squared) & (index < end);
            found += wide_pack(indices + (found < room ? found : room), index, near);
        }
    }
    return found;
}

WIDE_INLINE void measure_distances(group *agents, bool layered) {
    const neighbour_grid *grid = agents->job->grid;
    const int32_t *xs = grid->xs;
    const int32_t *ys = grid->ys;
    const int32_t *indices = agents->body_indices;
    wide *rows = agents->squared;
    wide_point at = agents->self.at;
    wide_int own = agents->index;
    wide closest = wide_all(INFINITY);
    for (int32_t row = 0, count = agents->body_count; row < count; row++) {
        int32_t index = indices[row];
        wide_vec units = {wide_from_int(xs[index] - at.x), wide_from_int(ys[index] - at.y)};
        wide_mask meets = own != index;
        if (layered) {
            meets &=
                wide_abs(agents->self.height - grid->bodies[index].height) < (float)AMBLE_HEADROOM;
        }
        wide squared = wide_pick(meets, wide_dot(units, units) * (float)(GRID_UNIT * GRID_UNIT),
                                 wide_all(INFINITY));
        rows[row] = squared;
        closest = wide_least(closest, squared);
    }
    agents->closest = closest;
}

void am_find_bodies(group *agents, float reach) {
    if (reach <= agents->body_reach) {
        return;
    }
    agents->body_reach = reach;
    agents->body_count =
        rows_that_fit(agents->space, list_bodies(agents, reach * SEARCH_SLACK / GRID_UNIT + 2));
    if (agents->job->grid->layered) {
        measure_distances(agents, true);
    } else {
        measure_distances(agents, false);
    }
}

// Each lane takes the lowest bit of its own word, and goes on to a later word when that is empty.
int32_t am_list_marked(group *agents, const int32_t *indices, int32_t length) {
    const wide_word *marks = agents->marks;
    int32_t words = (length + 31) / 32;
    wide_int bits = {0};
    wide_int word = wide_all_int(-1);
    for (int32_t count = 0;; count++) {
        wide_int emptied = wide_pick_int(bits == 0, word, wide_all_int(words));
        for (int32_t later = words - 1; later >= 0; later--) {
            wide_mask takes = (emptied < later) & (marks[later] != 0);
            bits = wide_pick_int(takes, (wide_int)marks[later], bits);
            word = wide_pick_int(takes, wide_all_int(later), word);
        }
        wide_mask present = bits != 0;
        if (!wide_any(present)) {
            return count;
        }

        wide_int row = present & ((word << 5) + wide_lowest_bit((wide_word)bits));
        agents->listed[count] = wide_pick_int(present, wide_look_up(indices, row), agents->index);
        bits &= (wide_int)((wide_word)bits - 1);
    }
}

void am_explain_neighbour(const group *agents, int32_t index) {
    const body *bodies = agents->job->grid->bodies;
    int64_t x = bodies[index].at.x - bodies[agents->first].at.x;
    int64_t y = bodies[index].at.y - bodies[agents->first].at.y;
    explanation *explained = agents->job->explained;
    explained->neighbours[explained->neighbour_count++] = (keyed){(uint64_t)(x * x + y * y), index};
}
