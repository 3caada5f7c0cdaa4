// Checks that no floor lies so close above another that people on the two would meet.

#include "map/blueprint.h"

#include "map/predicates.h"

// Floors may overlap by this much, in metres, as welding moves each on its own.
static const double OVERLAP_SLACK = 0.002;

// So that floors at 0.1 m and 1.9 m count as 1.8 m apart.
static const double HEIGHT_SLACK = 1e-6;

static vec corner_of(const mesh *floor, int32_t edge) {
    return grid_metres(edge_from(floor, edge));
}

// Whether the other triangle reaches well inside each edge of this one.
static bool reaches_into(const mesh *floor, int32_t triangle, int32_t other) {
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        vec start = corner_of(floor, edge);
        vec along = vec_unit(vec_sub(corner_of(floor, edge_next(edge)), start));
        double depth = 0;
        for (int32_t k = 3 * other; k < 3 * other + 3; k++) {
            depth = most(depth, vec_cross(along, vec_sub(corner_of(floor, k), start)));
        }
        if (depth <= OVERLAP_SLACK) {
            return false;
        }
    }
    return true;
}

static bool are_too_close(const mesh *floor, int32_t one, int32_t other) {
    double gap = floor->surfaces[one].low - floor->surfaces[other].low;
    return one != other && most(gap, -gap) < AMBLE_LEAST_STOREY - HEIGHT_SLACK;
}

// A triangle of a floor that is too close and overlaps this one; NOWHERE if there is none.
static int32_t find_overlap(const mesh *floor, int32_t triangle) {
    grid_box box = triangle_box(edge_from(floor, 3 * triangle), edge_from(floor, 3 * triangle + 1),
                                edge_from(floor, 3 * triangle + 2));
    grid_block near = block_on(floor, floor->surface_of[triangle], box, AMBLE_LEAST_STOREY);
    for (block_search search = am_block_search(&floor->triangle_tree, near);
         block_search_next(&search);) {
        int32_t other = floor->surface_of[search.item];
        if (other < floor->floor_count &&
            are_too_close(floor, floor->surface_of[triangle], other) &&
            reaches_into(floor, triangle, search.item) &&
            reaches_into(floor, search.item, triangle)) {
            return search.item;
        }
    }
    return NOWHERE;
}

// Of two floors, the simpler is searched from: a landing rather than a whole storey.
static bool needs_search(const mesh *floor, int32_t on) {
    const boundary *edges = floor->outlines->surfaces;
    for (int32_t other = 0; other < floor->floor_count; other++) {
        if (are_too_close(floor, on, other) &&
            edges[on].points.count <= edges[other].points.count) {
            return true;
        }
    }
    return false;
}

static amble_status refuse(const blueprint *plan, const mesh *floor, int32_t triangle,
                           int32_t other) {
    int32_t earlier = floor->surface_of[triangle < other ? triangle : other];
    int32_t later = floor->surface_of[triangle < other ? other : triangle];
    double gap = floor->surfaces[later].low - floor->surfaces[earlier].low;
    vec near = vec_add(corner_of(floor, 3 * triangle), plan->origin);
    return REFUSE_ITEM(
        plan, AMBLE_ITEM_FLOOR, later,
        "floor %d overlaps floor %d near (%.2f, %.2f), with %g m between them; they need "
        "%g m, so change an elevation or cut one out of the other",
        later, earlier, near.x, near.y, most(gap, -gap), AMBLE_LEAST_STOREY);
}

amble_status am_check_storeys(const blueprint *plan, const mesh *floor) {
    int32_t triangle = 0;
    for (int32_t on = 0; on < floor->floor_count; on++) {
        bool searched = needs_search(floor, on);
        for (; triangle < floor->triangle_count && floor->surface_of[triangle] == on; triangle++) {
            int32_t other = searched ? find_overlap(floor, triangle) : NOWHERE;
            if (other != NOWHERE) {
                return refuse(plan, floor, triangle, other);
            }
        }
    }
    return AMBLE_OK;
}
