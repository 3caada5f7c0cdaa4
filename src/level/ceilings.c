// Gathers faces into patches by the corners that they share, and looks beneath and above each.

#include "level/ceilings.h"

#include "amble/map.h"
#include "base/key_table.h"
#include "base/random.h"
#include "level/face_tree.h"

#include <float.h>

// Of a patch's area. With less facing up, as where a vault touches the top of a beam, it faces
// down.
static const double LEAST_UP_SHARE = 0.25;

typedef struct patch {
    size_t parent; // each face starts as a patch, and a root is its own parent
    double area, up_area;
    bool is_overhead, is_uncovered;
} patch;

static size_t root_of(patch *patches, size_t face) {
    while (patches[face].parent != face) {
        face = patches[face].parent = patches[patches[face].parent].parent;
    }
    return face;
}

static uint64_t key_of(point3d at) {
    const double parts = 1000; // of a metre
    uint64_t key = hash_mix(0, (uint64_t)round_nearest(parts * at.x));
    return hash_mix(hash_mix(key, (uint64_t)round_nearest(parts * at.y)),
                    (uint64_t)round_nearest(parts * at.z));
}

static bool join_patches(heap *memory, const mesh3d *faces, const bool *is_ground, patch *patches) {
    key_table corners = {0};
    ARRAY(size_t) first_faces = {0}; // per corner
    for (size_t i = 0; i < faces->count; i++) {
        patches[i].parent = i;
        for (int k = 0; is_ground[i] && k < 3; k++) {
            int32_t corner = am_table_add(&corners, memory, key_of(faces->items[i].corners[k]));
            if (corner < 0 ||
                ((size_t)corner >= first_faces.count && !ARRAY_PUSH(memory, first_faces, i))) {
                return false;
            }
            size_t other = root_of(patches, first_faces.items[corner]);
            patches[root_of(patches, i)].parent = other;
        }
    }
    return true;
}

static bool has_any_beneath(const block_tree *floors, const triangle3d *face) {
    grid_block own = face_block(face);
    block_search search =
        am_block_search(floors, (grid_block){own.box, -FLT_MAX, own.low - (float)AMBLE_HEADROOM});
    return block_search_next(&search);
}

static bool has_any_above(const block_tree *floors, const triangle3d *face) {
    const float thinnest = 0.01F; // metres, of a solid
    grid_block own = face_block(face);
    grid_point middle = {own.box.low.x / 2 + own.box.high.x / 2,
                         own.box.low.y / 2 + own.box.high.y / 2};
    block_search search =
        am_block_search(floors, (grid_block){{middle, middle}, own.high + thinnest, FLT_MAX});
    return block_search_next(&search);
}

static bool rule_out(heap *memory, const mesh3d *faces, bool *is_ground) {
    patch *patches = HEAP_NEW(memory, patch, faces->count);
    grid_block *blocks = HEAP_NEW(memory, grid_block, faces->count);
    if (!patches || !blocks || !join_patches(memory, faces, is_ground, patches)) {
        return false;
    }
    int32_t count = 0;
    for (size_t i = 0; i < faces->count; i++) {
        patch *own = &patches[root_of(patches, i)];
        double upward = is_ground[i] ? triangle_normal(&faces->items[i]).z : 0;
        own->area += fabs(upward);
        if (upward > 0) {
            own->up_area += upward;
            blocks[count++] = face_block(&faces->items[i]);
        }
    }
    block_tree floors;
    if (!am_block_tree_build(memory, blocks, count, &floors)) {
        return false;
    }
    for (size_t i = 0; i < faces->count; i++) {
        patch *own = &patches[root_of(patches, i)];
        bool faces_down = own->up_area < LEAST_UP_SHARE * own->area;
        own->is_overhead |=
            is_ground[i] && faces_down && has_any_beneath(&floors, &faces->items[i]);
        own->is_uncovered |=
            is_ground[i] && !(faces_down && has_any_above(&floors, &faces->items[i]));
    }
    for (size_t i = 0; i < faces->count; i++) {
        const patch *own = &patches[root_of(patches, i)];
        is_ground[i] &=
            (own->is_uncovered && !own->is_overhead) || triangle_normal(&faces->items[i]).z > 0;
    }
    return true;
}

bool am_rule_out_ceilings(const mesh3d *faces, bool *is_ground) {
    heap scratch = am_heap_create((amble_allocator){0});
    bool done = rule_out(&scratch, faces, is_ground);
    am_heap_destroy(&scratch);
    return done;
}
