// Finds which strokes of a sketch are borders. The sketch is triangulated, and a walk through all
// the triangles keeps count of the rings that it is inside.

#include "map/sketch.h"

#include "map/triangulation.h"

typedef struct ring_state {
    bool inside;
    bool was_inside;      // while a hairline is being tried
    int32_t holes_inside; // for an outline: how many of its shape's holes the walk is in
} ring_state;

typedef struct tracer {
    const sketch *drawing;
    triangulation net; // an edge's mark is the first of the strokes along it

    ring_state *rings;
    int32_t floors, obstacles; // how many shapes of each sort the walk is in

    bool *is_floor;   // per triangle
    bool *is_blocked; // per edge: something too thin to have triangles lies along it
} tracer;

static bool is_in_shape(const ring_state *outline) {
    return outline->inside && outline->holes_inside == 0;
}

static bool is_on_floor(const tracer *walk) {
    return walk->floors > 0 && walk->obstacles == 0;
}

static void set_inside(tracer *walk, int32_t ring, bool inside) {
    if (walk->rings[ring].inside == inside) {
        return;
    }
    sketch_ring drawn = walk->drawing->rings.items[ring];
    ring_state *outline = &walk->rings[drawn.outline];
    int32_t *shapes = drawn.is_obstacle ? &walk->obstacles : &walk->floors;

    *shapes -= is_in_shape(outline);
    walk->rings[ring].inside = inside;
    if (drawn.kind == RING_HOLE) {
        outline->holes_inside += inside ? 1 : -1;
    }
    *shapes += is_in_shape(outline);
}

typedef struct stroke_run {
    const stroke *first, *end;
} stroke_run;

static stroke_run strokes_along(const tracer *walk, int32_t edge) {
    half_edge half = walk->net.edges.items[edge];
    if (half.mark == MARK_FREE) {
        return (stroke_run){NULL, NULL};
    }

    int32_t mark = half.mark == MARK_BEHIND ? walk->net.edges.items[half.twin].mark : half.mark;
    const stroke *strokes = walk->drawing->strokes.items;
    stroke_run run = {strokes + mark, strokes + mark};
    while (run.end < strokes + walk->drawing->strokes.count &&
           strokes_coincide(*run.first, *run.end)) {
        run.end++;
    }
    return run;
}

static void cross(tracer *walk, int32_t edge) {
    stroke_run run = strokes_along(walk, edge);
    for (const stroke *line = run.first; line != run.end; line++) {
        if (!line->doubled) {
            set_inside(walk, line->ring, !walk->rings[line->ring].inside);
        }
    }
}

// Treats the edge as a strip of no width, which belongs to every obstacle that touches it, and to
// every hole that has collapsed onto it. Walkable outlines are left alone, so rooms that touch
// join.
static bool is_hairline(tracer *walk, int32_t edge) {
    stroke_run run = strokes_along(walk, edge);
    for (const stroke *line = run.first; line != run.end; line++) {
        sketch_ring ring = walk->drawing->rings.items[line->ring];
        walk->rings[line->ring].was_inside = walk->rings[line->ring].inside;
        if (ring.is_obstacle) {
            set_inside(walk, line->ring, ring.kind == RING_OUTLINE);
        } else if (line->doubled && ring.kind != RING_OUTLINE) {
            set_inside(walk, line->ring, ring.kind == RING_HOLE);
        }
    }

    bool blocked = !is_on_floor(walk);
    for (const stroke *line = run.first; line != run.end; line++) {
        set_inside(walk, line->ring, walk->rings[line->ring].was_inside);
    }
    return blocked;
}

static void label(tracer *walk, int32_t triangle) {
    walk->is_floor[triangle] = is_on_floor(walk);
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        walk->is_blocked[edge] = !walk->is_floor[triangle] || is_hairline(walk, edge);
    }
}

// Depth first, from the frame, which is outside every ring. Each triangle remembers its way back.
static bool label_triangles(tracer *walk) {
    const half_edge *edges = walk->net.edges.items;
    size_t count = walk->net.edges.count / 3;
    int32_t *entries = HEAP_NEW(walk->drawing->memory, int32_t, count);
    if (!entries) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        entries[i] = NOWHERE;
    }

    int32_t start = 0;
    while (edges[start].twin != NOWHERE) {
        start++;
    }
    entries[edge_triangle(start)] = start;
    label(walk, edge_triangle(start));

    for (int32_t edge = edge_next(start); edge != start; edge = edge_next(edge)) {
        int32_t twin = edges[edge].twin;
        if (edge == entries[edge_triangle(edge)]) {
            cross(walk, edge);
            edge = twin;
        } else if (twin != NOWHERE && entries[edge_triangle(twin)] == NOWHERE) {
            cross(walk, edge);
            edge = twin;
            entries[edge_triangle(edge)] = edge;
            label(walk, edge_triangle(edge));
        }
    }
    am_heap_release(walk->drawing->memory, entries);
    return true;
}

// The opening along an edge of the floor, unless a hairline lies across it.
static int32_t opening_along(const tracer *walk, int32_t edge) {
    if (walk->is_floor[edge_triangle(walk->net.edges.items[edge].twin)]) {
        return NOWHERE;
    }

    int32_t opening = NOWHERE;
    stroke_run run = strokes_along(walk, edge);
    for (const stroke *line = run.first; line != run.end; line++) {
        sketch_ring ring = walk->drawing->rings.items[line->ring];
        if (line->doubled && (ring.is_obstacle || ring.kind == RING_HOLE)) {
            return NOWHERE;
        }
        if (ring.kind == RING_OPENING && opening == NOWHERE) {
            opening = ring.threshold;
        }
    }
    return opening;
}

static bool list_pieces_along(const tracer *walk, int32_t edge, border_list *pieces) {
    heap *memory = walk->drawing->memory;
    const half_edge *edges = walk->net.edges.items;
    int32_t from = edges[edge].start;
    int32_t to = edges[edge_next(edge)].start;

    bool may_be_door = edge < edges[edge].twin;
    if (walk->is_blocked[edge] || walk->is_blocked[edges[edge].twin]) {
        int32_t opening = opening_along(walk, edge);
        may_be_door = opening != NOWHERE;
        if (!ARRAY_PUSH(memory, *pieces, (border){from, to, opening, NOWHERE})) {
            return false;
        }
    }

    stroke_run run = strokes_along(walk, edge);
    for (const stroke *line = run.first; may_be_door && line != run.end; line++) {
        sketch_ring ring = walk->drawing->rings.items[line->ring];
        if (ring.kind == RING_DOOR &&
            !ARRAY_PUSH(memory, *pieces, (border){from, to, NOWHERE, ring.threshold})) {
            return false;
        }
    }
    return true;
}

static bool list_pieces(const tracer *walk, border_list *pieces) {
    for (int32_t edge = 0; edge < (int32_t)walk->net.edges.count; edge++) {
        if (walk->is_floor[edge_triangle(edge)] && walk->net.edges.items[edge].mark != MARK_FREE &&
            !list_pieces_along(walk, edge, pieces)) {
            return false;
        }
    }
    return true;
}

bool am_sketch_trace(const sketch *drawing, border_list *pieces) {
    heap *memory = drawing->memory;
    tracer walk = {.drawing = drawing};
    if (!am_triangulate(memory, drawing->points.items, drawing->points.count, &walk.net)) {
        return false;
    }

    const stroke *strokes = drawing->strokes.items;
    for (size_t i = 0; i < drawing->strokes.count; i++) {
        if (i == 0 || !strokes_coincide(strokes[i], strokes[i - 1])) {
            am_triangulation_fix(&walk.net, strokes[i].from, strokes[i].to, (int32_t)i);
        }
    }

    *pieces = (border_list){0};
    walk.rings = HEAP_NEW(memory, ring_state, drawing->rings.count);
    walk.is_floor = HEAP_NEW(memory, bool, walk.net.edges.count / 3);
    walk.is_blocked = HEAP_NEW(memory, bool, walk.net.edges.count);
    bool traced = walk.rings && walk.is_floor && walk.is_blocked && label_triangles(&walk) &&
                  list_pieces(&walk, pieces);
    am_triangulation_release(&walk.net);
    return traced;
}
