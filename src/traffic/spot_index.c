// Finding spots by where they are and by who owns them, in a group of any size.

#include "traffic/spots.h"

bool am_index_spots(heap *memory, spot_group *group) {
    grid_box *boxes = HEAP_NEW(memory, grid_box, group->count);
    keyed *scratch = HEAP_NEW(memory, keyed, group->count);
    group->by_owner = HEAP_NEW(memory, keyed, group->count);
    bool indexed = boxes && scratch && group->by_owner;
    for (uint32_t i = 0; indexed && i < group->count; i++) {
        const spot *one = &group->spots[i];
        boxes[i] = (grid_box){one->at.at, one->at.at};
        if (one->is_owned) {
            group->by_owner[group->owned++] = (keyed){one->owner, (int32_t)i};
        }
    }
    if (indexed) {
        am_sort(group->by_owner, scratch, group->owned);
        indexed = am_box_tree_build(memory, boxes, (int32_t)group->count, &group->tree);
    }
    am_heap_release(memory, boxes);
    am_heap_release(memory, scratch);
    return indexed;
}

// Where the tag's spots begin in the list by owners, or would.
static uint32_t first_owned_by(const spot_group *group, uint64_t tag) {
    uint32_t first = 0;
    for (uint32_t end = group->owned; first < end;) {
        uint32_t middle = first + (end - first) / 2;
        first = group->by_owner[middle].key < tag ? middle + 1 : first;
        end = group->by_owner[middle].key < tag ? end : middle;
    }
    return first;
}

bool am_owns_spot(const spot_group *group, uint64_t tag) {
    uint32_t first = first_owned_by(group, tag);
    return first < group->owned && group->by_owner[first].key == tag;
}

typedef struct shared_search {
    const spot_group *group;
    item_cost *cost;
    void *context;
} shared_search;

static double cost_if_shared(void *context, int32_t number, double best) {
    const shared_search *search = context;
    return search->group->spots[number].is_owned ? INFINITY
                                                 : search->cost(search->context, number, best);
}

int32_t am_cheapest_spot(const spot_group *group, uint64_t tag, vec from, item_cost *cost,
                         void *context) {
    if (!am_owns_spot(group, tag)) {
        return am_box_tree_cheapest(&group->tree, from, cost_if_shared,
                                    &(shared_search){group, cost, context});
    }
    int32_t found = NOWHERE;
    double best = INFINITY;
    for (uint32_t i = first_owned_by(group, tag); i < group->owned && group->by_owner[i].key == tag;
         i++) {
        double own = cost(context, group->by_owner[i].item, best);
        found = own < best ? group->by_owner[i].item : found;
        best = least(best, own);
    }
    return found;
}
