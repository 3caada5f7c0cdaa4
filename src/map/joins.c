// Joins triangles through their portals, widest first, as Kruskal's algorithm does.
//
// The smaller tree always goes under the larger, so trees are shallow. Paths are never compressed,
// so each link keeps the width at which it was made, and widths never grow towards a root.

#include "map/joins.h"

#include "base/sort.h"
#include "map/predicates.h"

typedef struct join {
    double width; // zero for a root
    int32_t parent;
    int32_t size;
} join;

static int32_t find_root(const join *joins, int32_t triangle) {
    while (joins[triangle].parent != NOWHERE) {
        triangle = joins[triangle].parent;
    }
    return triangle;
}

static void join_through(navmesh *mesh, int32_t portal) {
    join *joins = mesh->joins;
    int32_t one = find_root(joins, edge_triangle(portal));
    int32_t other = find_root(joins, edge_triangle(mesh->twins[portal]));
    if (one == other) {
        return;
    }

    int32_t smaller = joins[one].size < joins[other].size ? one : other;
    int32_t larger = smaller == one ? other : one;
    joins[smaller].parent = larger;
    joins[smaller].width = edge_length(mesh, portal);
    joins[larger].size += joins[smaller].size;
}

bool am_mesh_join(heap *memory, heap *scratch, navmesh *mesh) {
    int32_t edge_count = 3 * mesh->triangle_count;
    keyed *portals = HEAP_NEW(scratch, keyed, (size_t)edge_count); // and as many spare
    mesh->joins = HEAP_NEW(memory, join, (size_t)mesh->triangle_count);
    if (!portals || !mesh->joins) {
        return false;
    }

    size_t count = 0;
    for (int32_t edge = 0; edge < edge_count; edge++) {
        if (mesh->twins[edge] > edge) {
            grid_point end = edge_to(mesh, edge);
            portals[count++] = (keyed){(uint64_t)dot_at(edge_from(mesh, edge), end, end), edge};
        }
    }
    am_sort(portals, portals + count, count);

    for (int32_t triangle = 0; triangle < mesh->triangle_count; triangle++) {
        mesh->joins[triangle] = (join){.parent = NOWHERE, .size = 1};
    }
    while (count > 0) {
        join_through(mesh, portals[--count].item);
    }
    am_heap_release(scratch, portals);
    return true;
}

bool am_mesh_bar_doors(heap *memory, const navmesh *base, const bool *shut, navmesh *barred) {
    *barred = *base;
    barred->twins = HEAP_NEW(memory, int32_t, 3 * (size_t)base->triangle_count);
    for (int32_t edge = 0; barred->twins && edge < 3 * base->triangle_count; edge++) {
        int32_t door = base->door_of ? base->door_of[edge] : NOWHERE;
        barred->twins[edge] = door != NOWHERE && shut[door] ? NOWHERE : base->twins[edge];
    }
    return barred->twins && am_mesh_join(memory, memory, barred);
}

double am_mesh_widest_way(const navmesh *mesh, int32_t from, int32_t to) {
    const join *joins = mesh->joins;
    double width = INFINITY;
    while (from != to && width > 0) {
        int32_t *climber = joins[from].width > joins[to].width ? &from : &to;
        width = joins[*climber].width;
        *climber = joins[*climber].parent;
    }
    return width;
}

int32_t am_mesh_part(const navmesh *mesh, int32_t triangle, double width) {
    while (mesh->joins[triangle].width >= width) {
        triangle = mesh->joins[triangle].parent;
    }
    return triangle;
}
