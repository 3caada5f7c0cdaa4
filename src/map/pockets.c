// Finds pockets as the bridges of a depth-first walk over the triangles (Tarjan 1974).

#include "map/pockets.h"

// A triangle that the walk has entered and not yet left.
typedef struct descent {
    int32_t edge;    // the last that it has looked through; at first, the one that it came in by
    int32_t untried; // edges
    int32_t lowest;  // rank that it, or any triangle entered from it, has a further portal to
} descent;

// Ranks all that can be reached from the root, and returns the last rank given.
static int32_t walk_from(navmesh *mesh, int32_t root, int32_t rank, descent *stack) {
    pocket *pockets = mesh->pockets;
    pockets[root].rank = ++rank;
    stack[0] = (descent){3 * root, 3, rank};

    for (int32_t depth = 0; depth >= 0;) {
        descent *top = &stack[depth];
        if (top->untried == 0) {
            pocket *done = &pockets[edge_triangle(top->edge)];
            done->end = top->lowest == done->rank ? rank + 1 : 0;
            if (--depth >= 0 && top->lowest < stack[depth].lowest) {
                stack[depth].lowest = top->lowest;
            }
            continue;
        }

        top->untried--;
        top->edge = edge_next(top->edge);
        int32_t twin = mesh->twins[top->edge];
        pocket *beyond = twin == NOWHERE ? NULL : &pockets[edge_triangle(twin)];
        if (beyond && beyond->rank == 0) {
            beyond->rank = ++rank;
            stack[++depth] = (descent){twin, 2, rank};
        } else if (beyond && beyond->rank < top->lowest) {
            top->lowest = beyond->rank;
        }
    }
    return rank;
}

bool am_mesh_find_pockets(heap *memory, heap *scratch, navmesh *mesh) {
    descent *stack = NULL;
    mesh->pockets = HEAP_NEW(memory, pocket, (size_t)mesh->triangle_count);
    if (!mesh->pockets || !HEAP_RESIZE(scratch, stack, (size_t)mesh->triangle_count)) {
        return false;
    }

    int32_t rank = 0;
    for (int32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        if (mesh->pockets[triangle].rank == 0) {
            rank = walk_from(mesh, triangle, rank, stack);
        }
    }
    am_heap_release(scratch, stack);
    return true;
}
