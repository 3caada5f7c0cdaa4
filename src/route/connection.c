// Each flood takes next the triangle that is nearest to the other's source.

#include "route/connection.h"

bool am_may_be_connected(const navmesh *mesh, int32_t start, location from, int32_t end,
                         location to, double width) {
    const navmesh *map = mesh_base(mesh);
    if (start == NOWHERE || end == NOWHERE) {
        return false;
    }
    start = start < map->triangle_count ? start : am_mesh_locate_on(map, from);
    end = end < map->triangle_count ? end : am_mesh_locate_on(map, to);
    return start == NOWHERE || end == NOWHERE || am_mesh_widest_way(map, start, end) >= width;
}

void am_connect_from(connection *finder, heap *memory, const network *ways, int32_t triangle,
                     location from, double width) {
    finder->memory = memory;
    finder->ways = ways;
    finder->seen = NULL;
    finder->takes_links = false;
    finder->width = width;
    finder->start = triangle;
    finder->from = from;
    am_table_clear(&finder->out.reached);
    frontier_clear(&finder->out.open);
}

void am_connect_by_links(connection *finder, const filter *rates) {
    finder->rates = rates;
    finder->takes_links = finder->ways->links->by_triangle.count > 0;
}

void am_connect_by_open_doors(connection *finder, const network *seen) {
    finder->seen = seen;
}

static bool is_passable(const connection *finder, int32_t edge) {
    const navmesh *mesh = finder->ways->mesh;
    const network *seen = finder->seen;
    return mesh->twins[edge] != NOWHERE && edge_length(mesh, edge) >= finder->width &&
           !(seen && network_is_shut(seen, edge) && seen->door_waits[mesh->door_of[edge]] == 0);
}

// True if the other flood has it, or memory runs out.
static bool reach(connection *finder, flood *own, int32_t triangle, vec at, vec towards) {
    size_t before = own->reached.keys.count;
    const flood *other = own == &finder->out ? &finder->back : &finder->out;
    int32_t number = am_table_add(&own->reached, finder->memory, (uint64_t)triangle);
    open_branch entry = {.bound = (float)vec_distance(at, towards), .branch = triangle};
    bool has_failed = number < 0 || ((size_t)number == before &&
                                     !am_frontier_push(&own->open, finder->memory, entry));
    finder->has_failed |= has_failed;
    return has_failed || am_table_find(&other->reached, (uint64_t)triangle) >= 0;
}

// It takes in all of one triangle's neighbours even so, as the flood may be asked to go on.
static bool spread(connection *finder, flood *own, vec towards) {
    const navmesh *mesh = finder->ways->mesh;
    const link_list *links = finder->ways->links;
    int32_t triangle = am_frontier_pop(&own->open).branch;
    bool meets = false;
    for (int32_t edge = 3 * triangle; edge < 3 * triangle + 3; edge++) {
        if (is_passable(finder, edge)) {
            vec nearest =
                nearest_on_segment(towards, edge_right(mesh, edge), edge_left(mesh, edge));
            meets |= reach(finder, own, edge_triangle(mesh->twins[edge]), nearest, towards);
        }
    }
    for (const keyed *end = finder->takes_links ? am_first_end_in(links, triangle) : NULL;
         is_end_in(links, end, triangle); end++) {
        location far = link_end(links, end->item ^ 1);
        int32_t beyond = may_enter_by(links, end->item ^ (own == &finder->back), finder->rates)
                             ? am_mesh_locate_on(mesh, far)
                             : NOWHERE;
        meets |= beyond != NOWHERE && reach(finder, own, beyond, grid_metres(far.at), towards);
    }
    return meets;
}

bool am_is_connected(connection *finder, int32_t triangle, location to) {
    const navmesh *mesh = finder->ways->mesh;
    bool may_be =
        am_may_be_connected(mesh, finder->start, finder->from, triangle, to, finder->width);
    if (finder->start == NOWHERE || triangle == NOWHERE ||
        (may_be ? !mesh->base && !finder->seen : !finder->takes_links)) {
        return may_be;
    }

    vec from = grid_metres(finder->from.at);
    vec end = grid_metres(to.at);
    am_table_clear(&finder->back.reached);
    frontier_clear(&finder->back.open);
    bool meets = reach(finder, &finder->out, finder->start, from, end) ||
                 reach(finder, &finder->back, triangle, end, from);
    while (!meets && finder->out.open.queue.count > 0 && finder->back.open.queue.count > 0) {
        meets = spread(finder, &finder->back, from) || spread(finder, &finder->out, end);
    }
    return meets;
}

bool am_connection_has_failed(connection *finder) {
    bool has_failed = finder->has_failed;
    finder->has_failed = false;
    return has_failed;
}
