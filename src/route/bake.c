// Makes a map: its mesh, and then landmarks on it, if they would pay.

#include "base/error.h"
#include "map/map.h"
#include "map/pockets.h"
#include "route/search.h"

// Landmarks pay on a network of long ways. On a small one any search is quick; on an open floor,
// where most triangles are forks, the straight line is a good bound; and where most of the floor is
// in pockets, they would cost time and memory for routes that have no choice to make.
enum {
    FEWEST_FORKS = 64,
    TRIANGLES_PER_FORK = 8,     // of the network, at least
    TRIANGLES_PER_NETWORKED = 4 // of the mesh, at most
};

// The triangles that no pocket's mouth parts from each other.
typedef struct block {
    int32_t triangle; // one of them
    int32_t size, forks;
    int32_t end; // of its ranks, which take in those of the pockets that open off it
} block;

static bool is_fork(const navmesh *mesh, int32_t triangle) {
    pocket here = mesh->pockets[triangle];
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (mesh->twins[edge] == NOWHERE) {
            return false;
        }
        pocket beyond = mesh->pockets[edge_triangle(mesh->twins[edge])];
        if ((beyond.rank > here.rank ? beyond : here).end != 0) {
            return false;
        }
    }
    return true;
}

// Pockets nest, so in the order of ranks the blocks that are open make a stack.
static bool find_largest_block(heap *scratch, const navmesh *mesh, block *largest) {
    int32_t *by_rank = HEAP_NEW(scratch, int32_t, (size_t)mesh->triangle_count + 1);
    ARRAY(block) open = {0};
    for (int32_t triangle = 0; by_rank && triangle < mesh->triangle_count; triangle++) {
        by_rank[mesh->pockets[triangle].rank] = triangle;
    }

    for (int32_t rank = 1; by_rank && rank <= mesh->triangle_count; rank++) {
        int32_t triangle = by_rank[rank];
        int32_t end = mesh->pockets[triangle].end;
        while (open.count > 0 && open.items[open.count - 1].end <= rank) {
            open.count--;
        }
        if ((end != 0 || open.count == 0) &&
            !ARRAY_PUSH(scratch, open, (block){triangle, 0, 0, end})) {
            return false;
        }
        block *inner = &open.items[open.count - 1];
        inner->size++;
        inner->forks += is_fork(mesh, triangle);
        *largest = inner->size > largest->size ? *inner : *largest;
    }
    return by_rank != NULL;
}

typedef struct charting {
    heap *scratch;
    const navmesh *mesh;
    searcher state;
    ARRAY(seeker) vertices; // those that get distances
} charting;

// Every triangle of so small a pocket has a corner at its mouth, which is enough to take bearings
// from. Leaving out its other corners spares the search a fork.
static bool is_in_nook(const navmesh *mesh, int32_t triangle) {
    pocket here = mesh->pockets[triangle];
    return here.end != 0 && here.end - here.rank <= 2;
}

// A vertex on both sides of a hairline, or where two corners touch, has no one distance.
static bool list_vertices(charting *work, int32_t reached) {
    const navmesh *mesh = work->mesh;
    int32_t *walls = HEAP_NEW(work->scratch, int32_t, (size_t)mesh->vertex_count);
    for (int32_t edge = 0; walls && edge < 3 * mesh->triangle_count; edge++) {
        walls[mesh->starts[edge]] += mesh->twins[edge] == NOWHERE;
    }

    for (int32_t edge = 0; walls && edge < 3 * mesh->triangle_count; edge++) {
        seeker vertex = {edge_right(mesh, edge), edge_triangle(edge),
                         .request = mesh->starts[edge]};
        if (walls[vertex.request] != 1 || is_in_nook(mesh, vertex.triangle)) {
            continue;
        }
        walls[vertex.request] = 0; // so that it is listed once
        if (am_mesh_widest_way(mesh, reached, vertex.triangle) > 0 &&
            !ARRAY_PUSH(work->scratch, work->vertices, vertex)) {
            return false;
        }
    }
    return walls != NULL;
}

static bool measure_from(charting *work, int32_t triangle) {
    const navmesh *mesh = work->mesh;
    vec corners = vec_add(vec_add(edge_left(mesh, 3 * triangle), edge_right(mesh, 3 * triangle)),
                          edge_left(mesh, 3 * triangle + 1));
    vec centre = vec_scale(corners, 1.0 / 3);
    goal_segment start = {.edge = {centre, centre}, .triangle = triangle};
    search_query query = {.ways = &(network){.mesh = mesh},
                          .goal_segments = &(goal_segment_list){&start, 1, 1},
                          .seekers = work->vertices.items,
                          .seeker_count = (int32_t)work->vertices.count};
    return am_search(&work->state, work->scratch, &query);
}

// The triangle of the vertex that is furthest from the nearest of the first few landmarks.
static int32_t furthest_from(const charting *work, const landmarks *marks, int count) {
    int32_t triangle = NOWHERE;
    double furthest = -1;
    for (size_t i = 0; i < work->vertices.count; i++) {
        const seeker *vertex = &work->vertices.items[i];
        double nearest = INFINITY;
        for (int mark = 0; mark < count; mark++) {
            nearest = least(nearest, marks->distances[vertex->request][mark]);
        }
        if (nearest > furthest) {
            furthest = nearest;
            triangle = vertex->triangle;
        }
    }
    return triangle;
}

static bool chart(charting *work, landmarks *marks, int32_t triangle) {
    for (int32_t vertex = 0; vertex < work->mesh->vertex_count; vertex++) {
        marks->distances[vertex][0] = -1;
    }
    for (int mark = 0; mark < LANDMARKS; mark++) {
        if (!measure_from(work, triangle)) {
            return false;
        }
        for (size_t i = 0; i < work->vertices.count; i++) {
            const seeker *vertex = &work->vertices.items[i];
            marks->distances[vertex->request][mark] = (float)vertex->length;
        }
        triangle = furthest_from(work, marks, mark + 1);
    }
    return true;
}

static bool place_landmarks(heap *memory, heap *scratch, navmesh *mesh) {
    block ways = {0};
    if (!find_largest_block(scratch, mesh, &ways)) {
        return false;
    }
    if (ways.forks < FEWEST_FORKS || ways.size / TRIANGLES_PER_FORK < ways.forks ||
        mesh->triangle_count / TRIANGLES_PER_NETWORKED > ways.size) {
        return true;
    }

    charting work = {.scratch = scratch, .mesh = mesh};
    landmarks *marks = HEAP_NEW(memory, landmarks, 1);
    if (!marks || !list_vertices(&work, ways.triangle)) {
        return false;
    }
    if (work.vertices.count == 0) {
        return true;
    }
    marks->mesh = mesh;
    marks->distances =
        am_heap_allocate(memory, (size_t)mesh->vertex_count, sizeof *marks->distances);
    if (!marks->distances || !chart(&work, marks, ways.triangle)) {
        return false;
    }
    mesh->landmarks = marks;
    return true;
}

amble_status amble_map_create(const amble_map_def *def, amble_map **map, amble_error *error) {
    if (!def || !map) {
        return FAIL(error, AMBLE_BAD_INPUT, "amble_map_create was given a null pointer");
    }
    amble_map *built;
    amble_status status = am_map_build(def, &built, error);
    if (status != AMBLE_OK) {
        return status;
    }

    heap scratch = am_heap_create(def->allocator);
    bool placed = place_landmarks(&built->memory, &scratch, &built->mesh);
    am_heap_destroy(&scratch);
    if (!placed) {
        amble_map_destroy(built);
        return OUT_OF_MEMORY(error);
    }
    *map = built;
    return AMBLE_OK;
}
