// A packed tree of boxes, built once: which items lie near here?

#ifndef AMBLE_BASE_BOX_TREE_H
#define AMBLE_BASE_BOX_TREE_H

#include "base/grid.h"
#include "base/heap.h"

// Nodes are stored depth first, so that a search needs no stack.
typedef struct box_node {
    grid_box box;
    int32_t item; // -1 for an inner node
    int32_t skip; // the first node that is not below this one
} box_node;

typedef struct box_tree {
    box_node *nodes;
    int32_t node_count;
} box_tree;

// A point's place along the Z-order curve (Morton 1966). No two points have the same.
uint64_t am_z_order(grid_point point);

// Item i has boxes[i]. False when memory runs out.
bool am_box_tree_build(heap *memory, const grid_box *boxes, int32_t count, box_tree *tree);

// What an item costs, which is no less than the distance to its box, in metres. Anything above
// `best` will do for one that costs more than that.
typedef double item_cost(void *context, int32_t item, double best);

// The cheapest item, and the first of equals; -1 if all cost infinitely much.
int32_t am_box_tree_cheapest(const box_tree *tree, vec point, item_cost *cost, void *context);

// Visits the items whose boxes meet a box. Their order depends on the tree alone, and the box may
// be shrunk along the way:
//
//     for (box_search search = box_search_start(tree, box); box_search_next(&search);) {
//         use(search.item);
//     }
typedef struct box_search {
    const box_tree *tree;
    grid_box box;
    int32_t node;
    int32_t item;
} box_search;

static inline box_search box_search_start(const box_tree *tree, grid_box box) {
    return (box_search){.tree = tree, .box = box};
}

static inline bool box_search_next(box_search *search) {
    while (search->node < search->tree->node_count) {
        const box_node *node = &search->tree->nodes[search->node];
        bool meets = grid_boxes_meet(node->box, search->box);
        search->node = meets ? search->node + 1 : node->skip;
        if (meets && node->item >= 0) {
            search->item = node->item;
            return true;
        }
    }
    return false;
}

#endif
