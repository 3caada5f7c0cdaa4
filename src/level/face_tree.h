// Where a level's faces lie in a tree of blocks.

#ifndef AMBLE_LEVEL_FACE_TREE_H
#define AMBLE_LEVEL_FACE_TREE_H

#include "base/block_tree.h"
#include "level/mesh3d.h"

// With a margin in plan, in metres.
static inline grid_block block_round(box3d box, double margin) {
    const double scale = 0.25; // the grid reaches 8 km, and a level may be twice that from zero
    return (grid_block){grid_box_round(vec_scale((vec){box.low.x, box.low.y}, scale),
                                       vec_scale((vec){box.high.x, box.high.y}, scale),
                                       margin * scale),
                        box.low.z, box.high.z};
}

static inline grid_block face_block(const triangle3d *face) {
    return block_round(box_round(face, 1), 0);
}

#endif
