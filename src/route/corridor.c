// Keeping corridors.

#include "route/corridor.h"

#include "route/sight.h"

#include <string.h>

enum {
    SPARE_EDGES = 3,
    SLAB_SIZE = 1 << 16, // bytes
};

bool am_corridor_follow(corridor *way, const navmesh *mesh, grid_point from, grid_point to) {
    for (;;) {
        int32_t edge = exit_edge(mesh, way->triangle, from, to);
        if (edge == NOWHERE || mesh->twins[edge] == NOWHERE) {
            return true;
        }
        if (way->count > 0 && way->edges[way->count - 1] == edge) {
            way->count--;
            way->strayed -= way->strayed > 0;
        } else if (way->count < way->capacity) {
            way->edges[way->count++] = mesh->twins[edge];
            way->strayed++;
            way->narrowest = (float)least(way->narrowest, edge_length(mesh, edge));
        } else {
            return false;
        }
        way->triangle = edge_triangle(mesh->twins[edge]);
    }
}

static int size_class(int32_t count) {
    int power = 2;
    while (1 << power < count) {
        power++;
    }
    return power;
}

static int32_t *cut_block(corridor_store *store, int power) {
    size_t size = sizeof(int32_t) << power;
    if (size > store->slab_left) {
        size_t slab_size = size > SLAB_SIZE ? size : SLAB_SIZE;
        char *slab = HEAP_NEW(store->memory, char, slab_size);
        if (!slab) {
            return NULL;
        }
        store->slab = slab;
        store->slab_left = slab_size;
    }
    store->slab_left -= size;
    void *block = store->slab + store->slab_left;
    return block;
}

// An unused block starts with a pointer to the next.
static int32_t *take_block(corridor_store *store, int power) {
    void *block = store->unused[power];
    if (!block) {
        return cut_block(store, power);
    }
    memcpy(&store->unused[power], block, sizeof block);
    return block;
}

static void return_block(corridor_store *store, const corridor *way) {
    if (way->edges) {
        void **list = &store->unused[size_class(way->capacity)];
        memcpy(way->edges, list, sizeof *list);
        *list = way->edges;
    }
}

bool am_corridor_reserve(corridor_store *store, corridor *way, int32_t count) {
    if (count + SPARE_EDGES <= way->capacity) {
        return true;
    }
    int power = size_class(count + SPARE_EDGES);
    int32_t *edges = take_block(store, power);
    if (!edges) {
        return false;
    }
    if (way->edges) {
        memcpy(edges, way->edges, (size_t)way->count * sizeof *edges);
    }
    return_block(store, way);
    way->edges = edges;
    way->capacity = 1 << power;
    return true;
}

void am_corridor_release(corridor_store *store, corridor *way) {
    return_block(store, way);
    *way = (corridor){0};
}

bool am_corridor_stock(corridor_store *store, int32_t capacity, int32_t count) {
    int power = size_class(capacity);
    for (void *block = store->unused[power]; block && count > 0; count--) {
        memcpy(&block, block, sizeof block);
    }
    for (; count > 0; count--) {
        corridor spare = {.edges = cut_block(store, power), .capacity = capacity};
        if (!spare.edges) {
            return false;
        }
        return_block(store, &spare);
    }
    return true;
}

void am_corridor_own(corridor_store *store, corridor *way) {
    int32_t *edges = take_block(store, size_class(way->capacity));
    way->edges = memcpy(edges, way->edges, (size_t)way->count * sizeof *edges);
}
