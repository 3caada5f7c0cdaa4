// Searching the map for the walls that hold a body.

#include "avoid/barriers.h"

// How much further than asked a memo reaches, in metres. A wider one lasts longer, but its walls
// are looked at in every step.
static const float MARGIN = 0.4F;
static const float OPEN_MARGIN = 1.2F;

enum {
    FEW_WALLS = 3 // in a memo, so that the next can afford the wider margin
};

// In metres, well above what rounding can lose.
static const float TOLERANCE = 0.01F;

static bool is_standing(const barriers *all, const wall *piece) {
    return piece->door == NOWHERE || all->shut[piece->door];
}

// The walls in a box that a body could meet after climbing or descending so far.
static block_search search_round(const barriers *all, const body *self, grid_box box, float climb) {
    float span = (float)AMBLE_HEADROOM + climb + TOLERANCE;
    return am_block_search(&all->floor->wall_tree,
                           (grid_block){box, self->height - span, self->height + span});
}

static bool is_within(const wall *piece, grid_point at, float units) {
    float x = (float)(at.x - piece->from.x);
    float y = (float)(at.y - piece->from.y);
    float run = (float)(piece->to.x - piece->from.x);
    float rise = (float)(piece->to.y - piece->from.y);
    float share = (x * run + y * rise) / (run * run + rise * rise + 1);
    share = share < 0 ? 0 : share;
    share = share > 1 ? 1 : share;
    x -= share * run;
    y -= share * rise;
    return x * x + y * y <= units * units;
}

int32_t am_search_for_walls(const barriers *all, wall_memo *memo, const wall_query *query) {
    const body *self = query->self;
    bool is_open = memo->era == all->era && memo->count <= FEW_WALLS;
    float reach = query->reach + (is_open ? OPEN_MARGIN : MARGIN);
    float units = (reach + TOLERANCE) * (float)(1 / GRID_UNIT);
    vec at = grid_metres(self->at);

    int32_t count = 0;
    for (block_search search =
             search_round(all, self, grid_box_round(at, at, reach + TOLERANCE), MEMO_CLIMB);
         block_search_next(&search);) {
        const wall *piece = &all->floor->walls[search.item];
        if (count < query->room) {
            query->found[(ptrdiff_t)count * query->stride] = search.item;
        }
        count += is_standing(all, piece) & is_within(piece, self->at, units);
    }

    if (count > MEMO_WALLS) {
        memo->era = 0;
        return count;
    }
    *memo = (wall_memo){all->era, self->at, self->height, reach, count, {0}};
    for (int32_t i = 0; i < count; i++) {
        memo->walls[i] = query->found[(ptrdiff_t)i * query->stride];
    }
    return count;
}

bool am_is_walled_off(const barriers *all, const body *self, grid_point point) {
    grid_point at = self->at;
    grid_box box = grid_box_round(grid_metres(at), grid_metres(point), 0);
    for (block_search search = search_round(all, self, box, 0); block_search_next(&search);) {
        const wall *piece = &all->floor->walls[search.item];
        if (grid_side(piece->from, piece->to, at) > 0 &&
            grid_side(piece->from, piece->to, point) < 0 &&
            grid_side(at, piece->from, point) >= 0 && grid_side(at, point, piece->to) >= 0 &&
            wall_is_at_height(piece, self->height) && is_standing(all, piece)) {
            return true;
        }
    }
    return false;
}
