// Grows neighbourhoods by a breadth-first search of floor parts, and counts the people in them.

#include "usage/neighbourhood.h"

// Square metres. A neighbourhood that rounding leaves this much short needs no further ring.
static const double ROUNDING = 1e-6;

// Lists the parts next to this one that the search has not reached, and adds up their size.
static bool reach_from(heap *memory, const amble_map *map, neighbourhood_finder *finder,
                       int32_t part, double *size) {
    floor_parts *parts = &finder->parts;
    if (!parts->all.items[part].is_linked && !am_part_link(memory, map, parts, part)) {
        return false;
    }
    index_range links = parts->all.items[part].links;
    if (!ARRAY_RESERVE(memory, finder->reached, finder->reached.count + (size_t)links.count)) {
        return false;
    }
    for (int32_t i = links.first; i < links.first + links.count; i++) {
        floor_part *next = &parts->all.items[parts->links.items[i]];
        if (next->visit != finder->searches) {
            next->visit = finder->searches;
            finder->reached.items[finder->reached.count++] = parts->links.items[i];
            *size += next->size;
        }
    }
    return true;
}

bool am_neighbourhood_find(heap *memory, const amble_map *map, neighbourhood_finder *finder,
                           int32_t centre, double size, neighbourhood *found) {
    index_list *reached = &finder->reached;
    reached->count = 0;
    if (!ARRAY_PUSH(memory, *reached, centre)) {
        return false;
    }
    finder->parts.all.items[centre].visit = ++finder->searches;

    size_t inner = 0;
    double inner_size = 0;
    double ring_size = finder->parts.all.items[centre].size;
    while (inner < reached->count && inner_size + ring_size < size - ROUNDING) {
        inner_size += ring_size;
        ring_size = 0;
        for (size_t end = reached->count; inner < end; inner++) {
            if (!reach_from(memory, map, finder, reached->items[inner], &ring_size)) {
                return false;
            }
        }
    }
    bool has_spare = inner_size + ring_size > size + ROUNDING;
    *found = (neighbourhood){
        .parts = reached->items,
        .inner = inner,
        .count = reached->count,
        .last_share = has_spare ? (size - inner_size) / ring_size : 1,
        .size = inner < reached->count ? size : inner_size,
    };
    return true;
}

bool am_heads_add(heap *memory, part_heads *heads, int32_t part) {
    if (!ARRAY_RESERVE(memory, heads->counts, (size_t)part + 1)) {
        return false;
    }
    while (heads->counts.count <= (size_t)part) {
        heads->counts.items[heads->counts.count++] = 0;
    }
    if (heads->counts.items[part] == 0 && !ARRAY_PUSH(memory, heads->occupied, part)) {
        return false;
    }
    heads->counts.items[part]++;
    return true;
}

void am_heads_clear(part_heads *heads) {
    for (size_t i = 0; i < heads->occupied.count; i++) {
        heads->counts.items[heads->occupied.items[i]] = 0;
    }
    heads->occupied.count = 0;
}

static uint32_t heads_on(const part_heads *heads, const int32_t *parts, size_t count) {
    uint32_t sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += (size_t)parts[i] < heads->counts.count ? heads->counts.items[parts[i]] : 0;
    }
    return sum;
}

double am_heads_in(const part_heads *heads, const neighbourhood *around) {
    return heads_on(heads, around->parts, around->inner) +
           around->last_share *
               heads_on(heads, around->parts + around->inner, around->count - around->inner);
}
