// Indexing costly places, and looking prices up.

#include "route/costs.h"

#include "map/terrain.h"

// The second tree takes up to so many items, and this share of the first's.
enum {
    FEW_ITEMS = 256,
    SETTLED_PER_RECENT = 32
};

static bool add_item(cost_index *index, heap *memory, cost_item item, int floor, vec one,
                     vec other) {
    return ARRAY_PUSH(memory, index->items, item) &&
           ARRAY_PUSH(memory, index->blocks,
                      (grid_block){grid_box_round(one, other, 0), (float)floor, (float)floor});
}

static bool add_part(cost_index *index, heap *memory, cost_item item, const area_part *part) {
    int floor = part->shape.floor;
    bool added = add_item(index, memory, item, floor, part->bounds.low, part->bounds.high);
    for (item.ring = 0; (size_t)item.ring <= part->shape.polygon.hole_count; item.ring++) {
        amble_ring ring = part_ring(part, (size_t)item.ring);
        for (item.corner = 0; added && (size_t)item.corner < ring.count; item.corner++) {
            added = add_item(index, memory, item, floor, ring.points[item.corner],
                             ring.points[(size_t)(item.corner + 1) % ring.count]);
        }
    }
    return added;
}

static void release_tree(heap *memory, block_tree *tree) {
    am_heap_release(memory, tree->nodes);
    am_heap_release(memory, tree->items);
    *tree = (block_tree){0};
}

// A tree that is replaced goes only once the new ones are whole.
static bool replant(cost_index *index, heap *memory) {
    size_t count = index->items.count;
    bool is_whole =
        !index->trees || count - index->settled > FEW_ITEMS + index->settled / SETTLED_PER_RECENT;
    size_t settled = is_whole ? count : index->settled;
    block_tree fresh[2] = {0};
    bool built = (!is_whole ||
                  am_block_tree_build(memory, index->blocks.items, (int32_t)count, &fresh[0])) &&
                 am_block_tree_build(memory, index->blocks.items + settled,
                                     (int32_t)(count - settled), &fresh[1]) &&
                 (index->trees || (index->trees = HEAP_NEW(memory, block_tree, 2)));
    for (int i = !is_whole; i < 2; i++) {
        release_tree(memory, built ? &index->trees[i] : &fresh[i]);
        if (built) {
            index->trees[i] = fresh[i];
        }
    }
    if (built) {
        for (size_t i = 0; i < count - settled; i++) {
            index->trees[1].items[i] += (int32_t)settled;
        }
        index->trees[0].next = &index->trees[1];
        index->settled = settled;
    }
    return built;
}

bool am_index_costs(cost_index *index, heap *memory, const area_list *places) {
    size_t before = index->items.count;
    bool added = ARRAY_RESERVE(memory, index->has_place, places->count);
    while (added && index->has_place.count < places->count) {
        index->has_place.items[index->has_place.count++] = false;
    }
    for (int32_t i = 0; added && i < (int32_t)places->count; i++) {
        const area *place = &places->items[i];
        for (int32_t k = 0;
             added && !index->has_place.items[i] && is_costly(place) && k < place->part_count;
             k++) {
            added = part_is_point(&place->parts[k]) ||
                    add_part(index, memory, (cost_item){i, k, NOWHERE, 0}, &place->parts[k]);
        }
    }
    if (!added || (index->items.count > before && !replant(index, memory))) {
        index->items.count = index->blocks.count = before;
        return false;
    }
    for (size_t i = 0; i < places->count; i++) {
        index->has_place.items[i] |= is_costly(&places->items[i]);
    }
    am_sum_up_costs(index, places);
    return true;
}

void am_sum_up_costs(cost_index *index, const area_list *places) {
    index->has_any = false;
    for (int kind = 0; kind < AMBLE_KINDS; kind++) {
        index->least_costs[kind] = INFINITY;
    }
    for (const area *place = places->items; index->trees && place < ARRAY_END(*places); place++) {
        if (is_costly(place)) {
            index->least_costs[place->kind] =
                (float)least(index->least_costs[place->kind], place->cost);
            index->has_any = true;
        }
    }
}

void am_release_costs(cost_index *index, heap *memory) {
    for (int i = 0; index->trees && i < 2; i++) {
        release_tree(memory, &index->trees[i]);
    }
    am_heap_release(memory, index->trees);
    am_heap_release(memory, index->items.items);
    am_heap_release(memory, index->blocks.items);
    am_heap_release(memory, index->has_place.items);
    *index = (cost_index){0};
}

static block_search items_in(const tariff *prices, int32_t surface_number, grid_box box) {
    return am_block_search(prices->index->trees,
                           (grid_block){box, (float)surface_number, (float)surface_number});
}

double am_price_at(const tariff *prices, location where) {
    if (where.surface >= prices->mesh->floor_count) {
        const stair_rule *own = rule_of_stair(prices->rules, prices->mesh, where.surface);
        stair_rule rule = own ? *own : PLAIN_STAIR;
        return price_of(prices->rates, rule.kind,
                        (float)am_stair_cost(&rule, &prices->mesh->surfaces[where.surface]));
    }
    double price = 0;
    if (prices->index->has_any) {
        for (block_search search = items_in(prices, where.surface, (grid_box){where.at, where.at});
             block_search_next(&search);) {
            cost_item item = prices->index->items.items[search.item];
            const area *place = &prices->places->items[item.place];
            double own = price_of(prices->rates, place->kind, place->cost);
            if (item.ring == NOWHERE && is_costly(place) && own > price &&
                am_part_contains(&place->parts[item.part], where)) {
                price = own;
            }
        }
    }
    const navmesh *map = mesh_base(prices->mesh);
    if (price == 0 && map->terrain && !map->terrain->is_plain) {
        double distance;
        const facet *ground = am_facet_at(map, where, &distance);
        return price_of(prices->rates, ground->kind, ground->cost);
    }
    return price > 0 ? price : price_of(prices->rates, 0, 1);
}

double am_least_price(const tariff *prices) {
    const terrain *land = prices->mesh->terrain;
    double price = land ? INFINITY : price_of(prices->rates, 0, 1);
    for (int kind = 0; kind < AMBLE_KINDS; kind++) {
        double cost = least(prices->index->has_any ? prices->index->least_costs[kind] : INFINITY,
                            land ? land->least_costs[kind] : INFINITY);
        cost = prices->rules ? least(cost, prices->rules->least_costs[kind]) : cost;
        price = least(price, price_of(prices->rates, kind, cost));
    }
    return price;
}

verge_search am_verges_in(const tariff *prices, int32_t surface_number, grid_box box) {
    const terrain *land = prices->mesh->terrain;
    verge_search search = {.prices = prices,
                           .has_places = prices->index->has_any,
                           .has_level = land && !land->is_plain};
    if (search.has_places) {
        search.of_places = items_in(prices, surface_number, box);
    }
    if (land && search.has_level) {
        search.of_level = am_block_search(&land->verge_tree, (grid_block){box, 0, 0});
    }
    return search;
}

bool am_next_verge(verge_search *search) {
    const tariff *prices = search->prices;
    while (search->has_places && (search->has_places = block_search_next(&search->of_places))) {
        cost_item item = prices->index->items.items[search->of_places.item];
        const area *place = &prices->places->items[item.place];
        if (item.ring != NOWHERE && is_costly(place)) {
            amble_ring ring = part_ring(&place->parts[item.part], (size_t)item.ring);
            search->found = (segment){ring.points[item.corner],
                                      ring.points[(size_t)(item.corner + 1) % ring.count]};
            return true;
        }
    }
    if (search->has_level && (search->has_level = block_search_next(&search->of_level))) {
        search->found = prices->mesh->terrain->verges[search->of_level.item];
    }
    return search->has_level;
}
