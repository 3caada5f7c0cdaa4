// Barriers: the walls and shut doors that hold bodies, and the memos that spare most searches.
//
// A memo lists the walls near a point, and a little further than was asked for. It answers any
// question that lies within it, whoever asks. So memos change no result, and need no saving.

#ifndef AMBLE_AVOID_BARRIERS_H
#define AMBLE_AVOID_BARRIERS_H

#include "avoid/body.h"
#include "map/mesh.h"

typedef struct barriers {
    const mesh *floor;
    const bool *shut; // per door
    uint32_t era;     // counts the changes to those two, from 1
} barriers;

enum {
    MEMO_WALLS = 26
};

// Metres that a body may climb or descend before its memo is out of date.
#define MEMO_CLIMB 0.4F

typedef struct wall_memo {
    uint32_t era;
    grid_point centre;
    float height;
    float reach; // metres
    int32_t count;
    int32_t walls[MEMO_WALLS];
} wall_memo;

// Asks for the walls within `reach` metres of a body's centre. Their numbers are written `stride`
// apart, and those past `room` are only counted.
typedef struct wall_query {
    const body *self;
    float reach;
    int32_t *found;
    int32_t stride, room;
} wall_query;

// As walls_near, but it searches the map, and renews the memo if the answer fits.
int32_t am_search_for_walls(const barriers *all, wall_memo *memo, const wall_query *query);

// Whether a wall or a shut door faces a body and stands between it and a point.
bool am_is_walled_off(const barriers *all, const body *self, grid_point point);

// Returns how many there are. They come in the order of the map's tree, and some may be too far.
static inline int32_t walls_near(const barriers *all, wall_memo *memo, const wall_query *query) {
    if (memo->era != all->era) {
        return am_search_for_walls(all, memo, query);
    }
    float x = (float)(query->self->at.x - memo->centre.x);
    float y = (float)(query->self->at.y - memo->centre.y);
    float spare = (memo->reach - query->reach) * (float)(1 / GRID_UNIT);
    if (spare < 0 || x * x + y * y > spare * spare ||
        fabsf(query->self->height - memo->height) > MEMO_CLIMB) {
        return am_search_for_walls(all, memo, query);
    }
    int32_t count = memo->count;
    int32_t *found = query->found;
    for (int32_t i = 0, stride = query->stride; i < count; i++, found += stride) {
        *found = memo->walls[i];
    }
    return count;
}

#endif
