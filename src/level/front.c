// Finds the outline as the core will, by stitching the ground, and keeps its edges in a grid.

#include "level/front.h"

#include "level/bake.h"
#include "meshing/level.h"

#include <string.h>

static const double SQUARE = 2; // metres

typedef struct square_range {
    int64_t left, right, front, back;
} square_range;

static square_range squares_near(vec a, vec b, vec c) {
    return (square_range){round_down((least(a.x, least(b.x, c.x)) - WIDEST_CRACK) / SQUARE),
                          round_down((most(a.x, most(b.x, c.x)) + WIDEST_CRACK) / SQUARE),
                          round_down((least(a.y, least(b.y, c.y)) - WIDEST_CRACK) / SQUARE),
                          round_down((most(a.y, most(b.y, c.y)) + WIDEST_CRACK) / SQUARE)};
}

static uint64_t square_key(int64_t x, int64_t y) {
    return (uint64_t)x << 32 | (uint32_t)y;
}

static bool enter_edge(front *outline, int32_t corner) {
    segment line = front_edge(outline, corner).line;
    square_range range = squares_near(line.from, line.to, line.to);
    for (int64_t x = range.left; x <= range.right; x++) {
        for (int64_t y = range.front; y <= range.back; y++) {
            int32_t square = am_table_add(&outline->squares, outline->memory, square_key(x, y));
            if (square < 0 ||
                ((size_t)square == outline->first_entries.count &&
                 !ARRAY_PUSH(outline->memory, outline->first_entries, 0)) ||
                !ARRAY_PUSH(outline->memory, outline->entries,
                            (front_entry){corner, outline->first_entries.items[square]})) {
                return false;
            }
            outline->first_entries.items[square] = (int32_t)outline->entries.count;
        }
    }
    return true;
}

// False of a vertex that was put in the triangle's side by stitching.
static bool has_corner_at(const triangle3d *own, vec at) {
    for (int k = 0; k < 3; k++) {
        if (vec_distance(at, (vec){own->corners[k].x, own->corners[k].y}) < 2 * LEVEL_WELD) {
            return true;
        }
    }
    return false;
}

static vec vertex_position(const level_draft *draft, int32_t vertex) {
    return vec_add(draft->plan->origin, grid_metres(draft->vertices.items[vertex].at));
}

// A vertex of a stitched draft starts one wall at most, so the corners take their numbers.
static bool copy_outline(const level_draft *draft, const mesh3d *ground, front *outline) {
    if (!ARRAY_RESERVE(outline->memory, outline->corners, draft->vertices.count)) {
        return false;
    }
    front_corner *corners = outline->corners.items;
    while (outline->corners.count < draft->vertices.count) {
        corners[outline->corners.count++] = (front_corner){.is_gone = true};
    }
    for (int32_t edge = 0; edge < 3 * (int32_t)draft->tiles.count; edge++) {
        if (tile_twin(draft, edge) != NOWHERE) {
            continue;
        }
        const tile *own = &draft->tiles.items[edge / 3];
        int32_t from = tile_vertex(draft, edge);
        int32_t to = tile_vertex(draft, edge_next(edge));
        const triangle3d *whole = &ground->items[own->polygon];
        corners[from].at = vertex_position(draft, from);
        corners[from].height = own->ground.heights[edge % 3];
        corners[from].next = to;
        corners[from].is_gone = false;
        corners[from].is_part = !has_corner_at(whole, corners[from].at) ||
                                !has_corner_at(whole, vertex_position(draft, to));
        corners[to].previous = from;
    }
    bool entered = true;
    for (int32_t i = 0; entered && i < (int32_t)outline->corners.count; i++) {
        entered = corners[i].is_gone || enter_edge(outline, i);
    }
    return entered;
}

// The ground as the core has it after stitching. It points into itself, and so is never copied.
typedef struct stitched {
    heap memory;
    amble_level_def def;
    amble_error error;
    blueprint drawn;
    level_draft draft;
} stitched;

// Destroy its memory whatever the outcome.
static amble_status stitch(amble_allocator allocator, const mesh3d *ground, stitched *made) {
    made->memory = am_heap_create(allocator);
    size_t count = 3 * ground->count;
    float *numbers = HEAP_NEW(&made->memory, float, 3 * count);
    uint32_t *indices = HEAP_NEW(&made->memory, uint32_t, count);
    made->def = (amble_level_def){.vertices = numbers,
                                  .vertex_count = count,
                                  .indices = indices,
                                  .polygon_count = ground->count,
                                  .up = AMBLE_UP_Z,
                                  .step = BAKED_STEP};
    made->drawn = (blueprint){.error = &made->error};
    made->draft = (level_draft){.memory = &made->memory, .def = &made->def, .plan = &made->drawn};
    if (!numbers || !indices) {
        return AMBLE_OUT_OF_MEMORY;
    }
    memcpy(numbers, ground->items, ground->count * sizeof *ground->items);
    for (size_t i = 0; i < count; i++) {
        indices[i] = (uint32_t)i;
    }
    amble_status status = am_level_check(&made->def, &made->drawn.origin, &made->error);
    if (status != AMBLE_OK) {
        return status;
    }
    return am_level_cut_tiles(&made->draft) ? am_level_stitch(&made->draft) : AMBLE_OUT_OF_MEMORY;
}

bool am_front_trace(heap *memory, const mesh3d *ground, front *outline) {
    *outline = (front){.memory = memory};
    stitched made;
    amble_status status = stitch(memory->allocator, ground, &made);
    bool traced = status == AMBLE_OK ? copy_outline(&made.draft, ground, outline)
                                     : status != AMBLE_OUT_OF_MEMORY;
    am_heap_destroy(&made.memory);
    return traced;
}

bool am_drop_overlaps(amble_allocator allocator, mesh3d *ground, size_t first) {
    const int most_dropped = 32; // singly, as each takes a stitching of the whole
    for (int dropped = 0; ground->count > first; dropped++) {
        stitched made;
        amble_status status = stitch(allocator, ground, &made);
        am_heap_destroy(&made.memory);
        if (status != AMBLE_BAD_INPUT) {
            return status == AMBLE_OK;
        }
        if (made.draft.overlapping > first && dropped < most_dropped) {
            ground->items[made.draft.overlapping - 1] = ground->items[--ground->count];
        } else {
            ground->count = first;
        }
    }
    return true;
}

bool am_front_insert(front *outline, int32_t before, front_corner added) {
    int32_t number = (int32_t)outline->corners.count;
    added.previous = before;
    added.next = outline->corners.items[before].next;
    if (!ARRAY_PUSH(outline->memory, outline->corners, added)) {
        return false;
    }
    front_corner *corners = outline->corners.items;
    corners[before].next = corners[added.next].previous = number;
    corners[before].is_part = added.is_part;
    return enter_edge(outline, before) && enter_edge(outline, number);
}

bool am_front_remove(front *outline, int32_t corner) {
    front_corner *corners = outline->corners.items;
    int32_t before = corners[corner].previous;
    int32_t after = corners[corner].next;
    corners[before].next = after;
    corners[after].previous = before;
    corners[corner].is_gone = true;
    corners[before].is_part = false;
    corners[before].is_gone = corners[after].is_gone = corners[after].next == before; // a hole shut
    return corners[before].is_gone || enter_edge(outline, before);
}

typedef struct new_triangle {
    int32_t numbers[3]; // the end of the edge, its start, and the apex
    vec corners[3];
    double low, high; // the heights at which other ground could be joined to it
    const bool *may_close;
} new_triangle;

static bool is_corner_of(const new_triangle *one, int32_t corner) {
    return corner == one->numbers[0] || corner == one->numbers[1] || corner == one->numbers[2];
}

// Whether the core could join this edge to the triangle, where that may do harm.
static bool leaves_crack(const front *outline, int32_t corner, const new_triangle *one) {
    const front_corner *own = &outline->corners.items[corner];
    int32_t before = outline->corners.items[one->numbers[1]].previous;
    bool is_before = one->may_close[0] && corner == before;
    bool starts_after = one->may_close[1] && own->previous == one->numbers[0];
    bool is_beside = is_before || (one->may_close[1] && corner == one->numbers[0]);
    bool is_next_but_one = starts_after || (one->may_close[0] && own->next == before);
    const vec *at = one->corners;
    if (one->numbers[2] < 0 && !is_beside &&
        distance_from(front_edge(outline, corner).line, at[2]) <
            (is_next_but_one ? THINNEST_TRIANGLE : WIDEST_CRACK)) {
        return true;
    }
    return !is_corner_of(one, corner) &&
           ((!starts_after && distance_to_segment(own->at, at[0], at[2]) < WIDEST_CRACK) ||
            (!is_before && distance_to_segment(own->at, at[1], at[2]) < WIDEST_CRACK));
}

static bool is_in_the_way(const front *outline, int32_t corner, const new_triangle *one) {
    const front_corner *own = &outline->corners.items[corner];
    if (own->is_gone || (is_corner_of(one, corner) && is_corner_of(one, own->next))) {
        return false;
    }
    ground_edge edge = front_edge(outline, corner);
    if (most(edge.heights[0], edge.heights[1]) < one->low ||
        least(edge.heights[0], edge.heights[1]) > one->high) {
        return false;
    }
    const vec *at = one->corners;
    bool touches_base =
        distance_from(edge.line, vec_scale(vec_add(at[0], at[1]), 0.5)) < LEVEL_WELD / 2;
    return touches_base || enters_triangle(edge.line, at) || leaves_crack(outline, corner, one);
}

bool am_front_has_room(const front *outline, int32_t corner, vec apex, int32_t apex_corner,
                       const bool may_close[2]) {
    const double apart = 1.5 * BAKED_STEP; // in height, with some to spare for the apex's
    ground_edge edge = front_edge(outline, corner);
    new_triangle one = {{outline->corners.items[corner].next, corner, apex_corner},
                        {edge.line.to, edge.line.from, apex},
                        least(edge.heights[0], edge.heights[1]) - apart,
                        most(edge.heights[0], edge.heights[1]) + apart,
                        may_close};
    square_range range = squares_near(edge.line.from, edge.line.to, apex);
    for (int64_t x = range.left; x <= range.right; x++) {
        for (int64_t y = range.front; y <= range.back; y++) {
            int32_t square = am_table_find(&outline->squares, square_key(x, y));
            for (int32_t i = square < 0 ? 0 : outline->first_entries.items[square]; i > 0;
                 i = outline->entries.items[i - 1].next) {
                if (is_in_the_way(outline, outline->entries.items[i - 1].corner, &one)) {
                    return false;
                }
            }
        }
    }
    return true;
}
