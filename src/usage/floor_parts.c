// Sorts the triangles that touch each cell into those that are joined within it.
//
// A cell includes its edges, and the tests are exact. So two parts meet if they share a triangle,
// even where a wall or a portal runs along the grid.

#include "usage/floor_parts.h"

#include "map/cover.h"
#include "map/sight.h"

static grid_box box_of(floor_cell cell) {
    vec low = {cell.column * FLOOR_CELL, cell.row * FLOOR_CELL};
    return (grid_box){grid_snap(low), grid_snap(vec_add(low, (vec){FLOOR_CELL, FLOOR_CELL}))};
}

static grid_box box_of_edge(const navmesh *mesh, int32_t edge) {
    grid_point from = edge_from(mesh, edge);
    grid_point to = edge_to(mesh, edge);
    return grid_box_union((grid_box){from, from}, (grid_box){to, to});
}

// Whether any of the box is on the line through two points, or to its left.
static bool reaches_left_of(grid_box box, grid_point from, grid_point to) {
    grid_point leftmost = {to.y > from.y ? box.low.x : box.high.x,
                           to.x > from.x ? box.high.y : box.low.y};
    return grid_side(from, to, leftmost) >= 0;
}

static bool edge_touches(const navmesh *mesh, int32_t edge, grid_box box) {
    grid_point right = edge_from(mesh, edge);
    grid_point left = edge_to(mesh, edge);
    return grid_boxes_meet(box, box_of_edge(mesh, edge)) && reaches_left_of(box, right, left) &&
           reaches_left_of(box, left, right);
}

static bool triangle_touches(const navmesh *mesh, int32_t triangle, grid_box box) {
    int32_t first = 3 * triangle;
    bool touches = grid_boxes_meet(
        box, grid_box_union(box_of_edge(mesh, first), box_of_edge(mesh, first + 1)));
    for (int32_t edge = first; touches && edge < first + 3; edge++) {
        touches = reaches_left_of(box, edge_from(mesh, edge), edge_to(mesh, edge));
    }
    return touches;
}

static bool is_open_within(const navmesh *mesh, int32_t edge, grid_box box) {
    return mesh->twins[edge] != NOWHERE && (!mesh->door_of || mesh->door_of[edge] == NOWHERE) &&
           edge_touches(mesh, edge, box);
}

// Makes a part of the triangle at `first` in the list, and of the later ones that are joined to it,
// which it moves up behind that one. With none left, the part is empty.
static floor_part gather_part(const navmesh *mesh, floor_cell cell, index_list *list,
                              int32_t first) {
    grid_box box = box_of(cell);
    int32_t *triangles = list->items;
    int32_t count = (int32_t)list->count;
    int32_t end = first < count ? first + 1 : first;
    double size = 0;
    for (int32_t i = first; i < end; i++) {
        size += am_triangle_size_in(mesh, triangles[i], box);
        for (int32_t edge = 3 * triangles[i]; edge < 3 * triangles[i] + 3; edge++) {
            int32_t beyond =
                is_open_within(mesh, edge, box) ? edge_triangle(mesh->twins[edge]) : NOWHERE;
            for (int32_t k = end; beyond != NOWHERE && k < count; k++) {
                if (triangles[k] == beyond) {
                    triangles[k] = triangles[end];
                    triangles[end++] = beyond;
                    break;
                }
            }
        }
    }
    return (floor_part){.cell = cell, .triangles = {first, end - first}, .size = size};
}

// It adds at least one part, so that even a point off the floor has one.
static bool cut_cell(heap *memory, const navmesh *mesh, floor_parts *parts, floor_cell cell) {
    grid_box box = box_of(cell);
    int32_t next = (int32_t)parts->triangles.count;
    for (block_search near = triangles_in(mesh, cell.surface, box); block_search_next(&near);) {
        if (mesh->surface_of[near.item] == cell.surface && triangle_touches(mesh, near.item, box) &&
            !ARRAY_PUSH(memory, parts->triangles, near.item)) {
            return false;
        }
    }
    do {
        floor_part part = gather_part(mesh, cell, &parts->triangles, next);
        next += part.triangles.count;
        if (!ARRAY_PUSH(memory, parts->all, part)) {
            return false;
        }
    } while ((size_t)next < parts->triangles.count);
    return true;
}

// There are none when memory runs out.
static index_range parts_of(heap *memory, const navmesh *mesh, floor_parts *parts,
                            floor_cell cell) {
    uint64_t key = cell_key(cell.surface, cell.column, cell.row);
    int32_t index = am_table_find(&parts->index, key);
    if (index >= 0) {
        return parts->cells.items[index];
    }
    int32_t first = (int32_t)parts->all.count;
    if (!ARRAY_RESERVE(memory, parts->cells, parts->cells.count + 1) ||
        !cut_cell(memory, mesh, parts, cell) || am_table_add(&parts->index, memory, key) < 0) {
        return (index_range){0};
    }
    index_range own = {first, (int32_t)parts->all.count - first};
    parts->cells.items[parts->cells.count++] = own;
    return own;
}

static bool holds(const navmesh *mesh, const floor_parts *parts, int32_t part, grid_point point) {
    index_range own = parts->all.items[part].triangles;
    for (int32_t i = own.first; i < own.first + own.count; i++) {
        if (exit_edge(mesh, parts->triangles.items[i], point, point) == NOWHERE) {
            return true;
        }
    }
    return false;
}

int32_t am_part_under(heap *memory, const amble_map *map, floor_parts *parts,
                      amble_location where) {
    grid_point at = grid_snap(vec_sub(where.point, map->origin));
    floor_cell cell = {where.floor, (int32_t)round_down(grid_metres(at).x / FLOOR_CELL),
                       (int32_t)round_down(grid_metres(at).y / FLOOR_CELL)};
    index_range own = parts_of(memory, &map->mesh, parts, cell);
    for (int32_t part = own.first + 1; part < own.first + own.count; part++) {
        if (holds(&map->mesh, parts, part, at)) {
            return part;
        }
    }
    return own.count > 0 ? own.first : NOWHERE;
}

static bool share_a_triangle(const floor_parts *parts, int32_t one, int32_t other) {
    index_range a = parts->all.items[one].triangles;
    index_range b = parts->all.items[other].triangles;
    for (int32_t i = a.first; i < a.first + a.count; i++) {
        for (int32_t k = b.first; k < b.first + b.count; k++) {
            if (parts->triangles.items[i] == parts->triangles.items[k]) {
                return true;
            }
        }
    }
    return false;
}

bool am_part_link(heap *memory, const amble_map *map, floor_parts *parts, int32_t part) {
    static const struct {
        int32_t column, row;
    } AROUND[] = {{-1, -1}, {0, -1}, {1, -1}, {-1, 0}, {1, 0}, {-1, 1}, {0, 1}, {1, 1}};

    floor_cell own = parts->all.items[part].cell;
    int32_t first = (int32_t)parts->links.count;
    for (size_t i = 0; i < COUNT_OF(AROUND); i++) {
        floor_cell cell = {own.surface, own.column + AROUND[i].column, own.row + AROUND[i].row};
        index_range beside = parts_of(memory, &map->mesh, parts, cell);
        if (beside.count == 0) {
            return false;
        }
        for (int32_t other = beside.first; other < beside.first + beside.count; other++) {
            if (share_a_triangle(parts, part, other) && !ARRAY_PUSH(memory, parts->links, other)) {
                return false;
            }
        }
    }
    parts->all.items[part].links = (index_range){first, (int32_t)parts->links.count - first};
    parts->all.items[part].is_linked = true;
    return true;
}
