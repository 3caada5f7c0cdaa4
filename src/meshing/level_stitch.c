// Joins a level's tiles edge to edge, also where one's corner is in the middle of another's edge.

#include "meshing/level.h"

#include "base/key_table.h"
#include "map/predicates.h"

// In metres. Slivers that were left out may leave a crack of a few times their breadth.
static const double CRACK = 3 * LEVEL_WELD;
static const double SAME_GROUND = 0.3; // in height

static uint64_t edge_key(int32_t from, int32_t to) {
    return (uint64_t)from << 32 | (uint32_t)to;
}

static grid_point centre_of(const facet *ground) {
    const grid_point *corners = ground->corners;
    return (grid_point){(corners[0].x + corners[1].x + corners[2].x) / 3,
                        (corners[0].y + corners[1].y + corners[2].y) / 3};
}

static amble_status refuse_overlap(level_draft *draft, const tile *one, const tile *other,
                                   grid_point near) {
    vec at = vec_add(grid_metres(near), draft->plan->origin);
    draft->overlapping = 1 + (one->polygon > other->polygon ? one->polygon : other->polygon);
    return FAIL(
        draft->plan->error, AMBLE_BAD_INPUT,
        "polygons %u and %u of the level run into each other near (%.2f, %.2f), at the height "
        "%.2f; they may only meet at their edges, so bake the level, or cut one out of the other",
        one->polygon + 1, other->polygon + 1, at.x, at.y, am_facet_height(&one->ground, near));
}

// A tile that has an edge of an earlier one lies on top of it, and is dropped if it is the same
// ground.
static amble_status list_edges(level_draft *draft, key_table *edges) {
    tile *tiles = draft->tiles.items;
    size_t kept = 0;
    for (size_t i = 0; i < draft->tiles.count; i++) {
        const int32_t *vertices = tiles[i].vertices;
        int32_t taken = NOWHERE;
        for (int k = 0; k < 3 && taken == NOWHERE; k++) {
            taken = am_table_find(edges, edge_key(vertices[k], vertices[(k + 1) % 3]));
        }
        if (taken != NOWHERE) {
            const tile *earlier = &tiles[edge_triangle(taken)];
            grid_point centre = centre_of(&tiles[i].ground);
            if (fabs(am_facet_height(&earlier->ground, centre) -
                     am_facet_height(&tiles[i].ground, centre)) > AMBLE_HEADROOM / 2) {
                return refuse_overlap(draft, earlier, &tiles[i],
                                      earlier->ground.corners[taken % 3]);
            }
            continue;
        }
        for (int k = 0; k < 3; k++) {
            if (am_table_add(edges, draft->memory, edge_key(vertices[k], vertices[(k + 1) % 3])) <
                0) {
                return OUT_OF_MEMORY(draft->plan->error);
            }
        }
        tiles[kept++] = tiles[i];
    }
    draft->tiles.count = kept;
    return AMBLE_OK;
}

amble_status am_level_pair(level_draft *draft) {
    key_table edges = {0};
    amble_status status = list_edges(draft, &edges);
    for (size_t i = 0; status == AMBLE_OK && i < draft->tiles.count; i++) {
        tile *one = &draft->tiles.items[i];
        for (int k = 0; k < 3; k++) {
            one->twins[k] =
                am_table_find(&edges, edge_key(one->vertices[(k + 1) % 3], one->vertices[k]));
        }
    }
    am_heap_release(draft->memory, edges.keys.items);
    am_heap_release(draft->memory, edges.slots.items);
    return status;
}

// The vertices at which loose edges start.
typedef struct loose_ends {
    ARRAY(int32_t) vertices;
    block_tree tree;
} loose_ends;

static bool list_loose_ends(const level_draft *draft, loose_ends *ends) {
    ARRAY(grid_block) blocks = {0};
    for (int32_t edge = 0; edge < 3 * (int32_t)draft->tiles.count; edge++) {
        level_vertex start = draft->vertices.items[tile_vertex(draft, edge)];
        if (tile_twin(draft, edge) == NOWHERE &&
            !(ARRAY_PUSH(draft->memory, ends->vertices, tile_vertex(draft, edge)) &&
              ARRAY_PUSH(draft->memory, blocks,
                         (grid_block){{start.at, start.at}, start.height, start.height}))) {
            return false;
        }
    }
    return am_block_tree_build(draft->memory, blocks.items, (int32_t)blocks.count, &ends->tree);
}

static float height_along(const facet *ground, int side, grid_point point) {
    grid_point from = ground->corners[side];
    grid_point to = ground->corners[(side + 1) % 3];
    double share = (double)dot_at(from, to, point) / (double)dot_at(from, to, to);
    return (float)(ground->heights[side] +
                   share * (ground->heights[(side + 1) % 3] - ground->heights[side]));
}

// Of the loose ends that lie on one side of a tile, the nearest to its middle; or NOWHERE.
static int32_t end_on_side(const level_draft *draft, const loose_ends *ends, const facet *ground,
                           int side) {
    grid_point from = ground->corners[side];
    grid_point to = ground->corners[(side + 1) % 3];
    grid_point apex = ground->corners[(side + 2) % 3];
    float step = (float)(draft->def->step + LEVEL_WELD);
    grid_block near = {grid_box_round(grid_metres(from), grid_metres(to), CRACK),
                       (float)least(ground->heights[side], ground->heights[(side + 1) % 3]) - step,
                       (float)most(ground->heights[side], ground->heights[(side + 1) % 3]) + step};
    int32_t found = NOWHERE;
    int64_t furthest = 0;
    for (block_search search = am_block_search(&ends->tree, near); block_search_next(&search);) {
        int32_t vertex = ends->vertices.items[search.item];
        level_vertex end = draft->vertices.items[vertex];
        int64_t inside = -dot_at(end.at, from, to);
        if (inside > furthest &&
            distance_to_segment(grid_metres(end.at), grid_metres(from), grid_metres(to)) <= CRACK &&
            fabsf(height_along(ground, side, end.at) - end.height) <= step &&
            grid_side(from, end.at, apex) > 0 && grid_side(end.at, to, apex) > 0) {
            furthest = inside;
            found = vertex;
        }
    }
    return found;
}

// The tile keeps the first part of that side. The new edge between the two is not loose.
static bool split_side(level_draft *draft, size_t index, int side, int32_t vertex) {
    tile *one = &draft->tiles.items[index];
    tile other = *one;
    int next = (side + 1) % 3;
    grid_point at = draft->vertices.items[vertex].at;
    other.ground.heights[side] = one->ground.heights[next] = height_along(&one->ground, side, at);
    other.ground.corners[side] = one->ground.corners[next] = at;
    other.vertices[side] = one->vertices[next] = vertex;
    other.twins[(side + 2) % 3] = one->twins[next] = 0;
    return ARRAY_PUSH(draft->memory, draft->tiles, other);
}

static bool mend_junctions(level_draft *draft) {
    loose_ends ends = {0};
    if (!list_loose_ends(draft, &ends)) {
        return false;
    }
    size_t most_tiles = draft->tiles.count + 2 * ends.vertices.count;
    for (size_t i = 0; i < draft->tiles.count; i++) {
        for (int side = 0; side < 3 && draft->tiles.count < most_tiles;) {
            const tile *one = &draft->tiles.items[i];
            int32_t vertex = one->twins[side] == NOWHERE
                                 ? end_on_side(draft, &ends, &one->ground, side)
                                 : NOWHERE;
            if (vertex == NOWHERE) {
                side++;
            } else if (!split_side(draft, i, side, vertex)) {
                return false;
            }
        }
    }
    return true;
}

// Tiles that touch only at a corner get a vertex each there.
static bool part_fans(level_draft *draft) {
    int32_t edge_count = 3 * (int32_t)draft->tiles.count;
    bool *is_done = HEAP_NEW(draft->memory, bool, (size_t)edge_count);
    level_draft parted = {.memory = draft->memory};
    for (int32_t first = 0; is_done && first < edge_count; first++) {
        if (is_done[first]) {
            continue;
        }
        if (!ARRAY_PUSH(draft->memory, parted.vertices,
                        draft->vertices.items[tile_vertex(draft, first)])) {
            return false;
        }
        int32_t edge = first;
        while (tile_twin(draft, edge) != NOWHERE && edge_next(tile_twin(draft, edge)) != first) {
            edge = edge_next(tile_twin(draft, edge));
        }
        for (; edge != NOWHERE && !is_done[edge]; edge = tile_twin(draft, edge_previous(edge))) {
            is_done[edge] = true;
            draft->tiles.items[edge / 3].vertices[edge % 3] = (int32_t)parted.vertices.count - 1;
        }
    }
    draft->vertices = parted.vertices;
    return is_done != NULL;
}

static grid_block block_of(const facet *ground) {
    const float *heights = ground->heights;
    return (grid_block){triangle_box(ground->corners[0], ground->corners[1], ground->corners[2]),
                        (float)least(heights[0], least(heights[1], heights[2])),
                        (float)most(heights[0], most(heights[1], heights[2]))};
}

// Another tile that is at the same height just inside a wall; null if there is none.
static const tile *tile_across(const level_draft *draft, const block_tree *tree, int32_t edge,
                               grid_point *near) {
    const double inside = 0.02; // metres
    const tile *own = &draft->tiles.items[edge / 3];
    vec from = grid_metres(own->ground.corners[edge % 3]);
    vec span = vec_sub(grid_metres(own->ground.corners[(edge + 1) % 3]), from);
    *near = grid_snap(vec_along(vec_along(from, span, 0.5), vec_unit(vec_left(span)), inside));
    double height = am_facet_height(&own->ground, *near);
    grid_block block = {
        {*near, *near}, (float)(height - SAME_GROUND), (float)(height + SAME_GROUND)};
    for (block_search search = am_block_search(tree, block);
         corners_hold(own->ground.corners, *near) && block_search_next(&search);) {
        const tile *other = &draft->tiles.items[search.item];
        bool is_joined = false;
        for (int k = 0; k < 9; k++) {
            is_joined |= own->vertices[k / 3] == other->vertices[k % 3];
        }
        if (!is_joined && corners_hold(other->ground.corners, *near) &&
            fabs(am_facet_height(&other->ground, *near) - height) < SAME_GROUND) {
            return other;
        }
    }
    return NULL;
}

// Slabs that were only pushed into each other would have walls where they seem to join.
static amble_status check_overlaps(level_draft *draft) {
    int32_t count = (int32_t)draft->tiles.count;
    grid_block *blocks = HEAP_NEW(draft->memory, grid_block, (size_t)count);
    for (int32_t i = 0; blocks && i < count; i++) {
        blocks[i] = block_of(&draft->tiles.items[i].ground);
    }
    block_tree tree;
    if (!blocks || !am_block_tree_build(draft->memory, blocks, count, &tree)) {
        return OUT_OF_MEMORY(draft->plan->error);
    }
    for (int32_t edge = 0; edge < 3 * count; edge++) {
        grid_point near;
        const tile *other =
            tile_twin(draft, edge) == NOWHERE ? tile_across(draft, &tree, edge, &near) : NULL;
        if (other) {
            return refuse_overlap(draft, &draft->tiles.items[edge / 3], other, near);
        }
    }
    am_heap_release(draft->memory, blocks);
    return AMBLE_OK;
}

amble_status am_level_stitch(level_draft *draft) {
    if (draft->tiles.count == 0) {
        return FAIL(
            draft->plan->error, AMBLE_BAD_INPUT,
            "there is no floor: none of the level's polygons has any area, as seen from above");
    }
    amble_status status = am_level_pair(draft);
    if (status == AMBLE_OK) {
        status = mend_junctions(draft) ? am_level_pair(draft) : OUT_OF_MEMORY(draft->plan->error);
    }
    if (status == AMBLE_OK) {
        status = part_fans(draft) ? check_overlaps(draft) : OUT_OF_MEMORY(draft->plan->error);
    }
    return status;
}
