// Finds the nearest buildings by searching ever larger squares of a box tree.

#include "scenario/directory.h"

#include "map/shape.h"

// The tree is on a grid that reaches 8 km, and one building may be twice that from another.
static const double SCALE = 0.25;

static const double FIRST_REACH = 40; // metres

static vec scaled(const directory *town, vec point) {
    return vec_scale(vec_sub(point, town->origin), SCALE);
}

bool am_directory_create(heap *memory, const scenario *scene, directory *created) {
    size_t count = scene->buildings.count;
    *created = (directory){.scene = scene, .middles = HEAP_NEW(memory, vec, count)};
    grid_box *boxes = HEAP_NEW(memory, grid_box, count);
    if (!created->middles || !boxes) {
        return false;
    }

    for (size_t i = 0; i < count; i++) {
        extent box =
            am_shapes_extent(scene->rooms.items[scene->buildings.items[i].first_room].shapes);
        created->middles[i] = vec_scale(vec_add(box.low, box.high), 0.5);
        created->origin = created->middles[0];
        grid_point middle = grid_snap(scaled(created, created->middles[i]));
        boxes[i] = (grid_box){middle, middle};
    }
    bool built = am_box_tree_build(memory, boxes, (int32_t)count, &created->tree);
    am_heap_release(memory, boxes);
    return built;
}

typedef struct shortlist {
    size_t count, wanted;
    size_t buildings[NEIGHBOUR_COUNT + 1];
    double distances[NEIGHBOUR_COUNT + 1];
} shortlist;

static void consider(shortlist *best, size_t index, double distance) {
    size_t rank = best->count;
    for (; rank > 0 && best->distances[rank - 1] > distance; rank--) {
        best->buildings[rank] = best->buildings[rank - 1];
        best->distances[rank] = best->distances[rank - 1];
    }
    best->buildings[rank] = index;
    best->distances[rank] = distance;
    best->count += best->count < best->wanted;
}

static shortlist find_nearest(const directory *town, vec point, size_t wanted, size_t left_out) {
    vec middle = grid_metres(grid_snap(scaled(town, point)));
    for (int doubling = 0;; doubling++) {
        double reach = FIRST_REACH * (1 << doubling);
        shortlist best = {.wanted = wanted};
        box_search search =
            box_search_start(&town->tree, grid_box_round(middle, middle, SCALE * reach));
        while (box_search_next(&search)) {
            if ((size_t)search.item != left_out) {
                consider(&best, (size_t)search.item,
                         vec_distance(point, town->middles[search.item]));
            }
        }
        bool saw_all = SCALE * reach > 2 * GRID_LIMIT * GRID_UNIT;
        if (saw_all || (best.count == wanted && best.distances[wanted - 1] <= reach)) {
            return best;
        }
    }
}

size_t am_directory_neighbours(const directory *town, size_t of,
                               size_t neighbours[NEIGHBOUR_COUNT]) {
    shortlist best = find_nearest(town, town->middles[of], NEIGHBOUR_COUNT, of);
    for (size_t i = 0; i < best.count; i++) {
        neighbours[i] = best.buildings[i];
    }
    return best.count;
}

size_t am_directory_home(const directory *town, const crowd *people, vec start) {
    if (people->home > 0) {
        return people->home - 1;
    }
    bool has_own_rooms = !town->scene->buildings.items[0].name;
    return has_own_rooms ? 0 : find_nearest(town, start, 1, SIZE_MAX).buildings[0];
}
