// Restoring a world from a snapshot. All that can fail comes before anything is changed.

#include "base/error.h"
#include "route/sight.h"
#include "world/snapshot.h"

#include <string.h>

typedef struct restoring {
    amble_world *world;
    const amble_snapshot *snapshot;
    copying copy;

    // The snapshot's state, lent the world's map, and the meshes that the world is to have.
    amble_world view;
    bool has_new_solid, has_new_ways;

    // Another version may have cut the same floor into other triangles.
    bool keeps_routes;
} restoring;

static amble_status check_lineage(amble_world *world, const lineage *theirs) {
    amble_error *error = &world->error;
    lineage ours = am_lineage_of(world);
    if (theirs->map != ours.map || theirs->floor_count != ours.floor_count ||
        theirs->surface_count != ours.surface_count || theirs->door_count != ours.door_count) {
        return FAIL(error, AMBLE_BAD_INPUT, "the snapshot is from another map");
    }
    if (strcmp(theirs->method, ours.method) != 0) {
        return FAIL(error, AMBLE_BAD_INPUT, "the snapshot is of the method '%s', not '%s'",
                    theirs->method, ours.method);
    }
    if (theirs->settings != ours.settings) {
        return FAIL(error, AMBLE_BAD_INPUT, "the snapshot has other settings for the method '%s'",
                    ours.method);
    }
    if (theirs->guard != ours.guard) {
        return FAIL(error, AMBLE_BAD_INPUT, "the snapshot was saved with the guard %s",
                    theirs->guard ? "on" : "off");
    }
    return AMBLE_OK;
}

static bool same_bytes(const void *a, const void *b, size_t size) {
    return size == 0 || memcmp(a, b, size) == 0;
}

static bool is_carved(const obstacle_list *list, size_t ring) {
    return ring < list->rings.count && list->rings.items[ring].is_carved;
}

// Those that are carved come first.
static bool carve_alike(const obstacle_list *a, const obstacle_list *b) {
    size_t points = 0;
    size_t i = 0;
    for (; is_carved(a, i) && is_carved(b, i); i++) {
        obstacle_ring one = a->rings.items[i];
        obstacle_ring other = b->rings.items[i];
        if (one.role != other.role || one.radius != other.radius || one.surface != other.surface ||
            one.point_count != other.point_count) {
            return false;
        }
        points += one.point_count;
    }
    return !is_carved(a, i) && !is_carved(b, i) &&
           same_bytes(a->points.items, b->points.items, points * sizeof(vec));
}

static bool cut_alike(const cutouts *a, const cutouts *b, size_t same_places) {
    for (size_t i = 0; i < a->places.count; i++) {
        if (a->places.items[i].number > same_places) {
            return false;
        }
    }
    return a->bodies.count == b->bodies.count && a->places.count == b->places.count &&
           same_bytes(a->bodies.items, b->bodies.items, a->bodies.count * sizeof(cut_body)) &&
           same_bytes(a->places.items, b->places.items, a->places.count * sizeof(cut_place));
}

static bool prepare_meshes(restoring *work) {
    const amble_world *world = work->world;
    amble_world *view = &work->view;
    view->solid = world->solid;
    if (!carve_alike(&view->obstacles, &world->obstacles)) {
        carving carved;
        if (!am_carve_obstacles(view, false, &carved)) {
            return false;
        }
        work->has_new_solid = true;
        view->carved = carved.memory;
        view->solid = carved.mesh;
    }

    work->has_new_ways =
        work->has_new_solid || !cut_alike(&view->cut, &world->cut, work->copy.same_places);
    if (!work->has_new_ways) {
        memcpy(view->ways, world->ways, sizeof view->ways);
    } else if (!am_build_networks(view, view->solid, view->ways)) {
        return false;
    }

    work->keeps_routes = true;
    for (int i = 0; i < NETWORKS; i++) {
        const navmesh *mesh = view->ways[i].mesh;
        work->keeps_routes &= work->snapshot->marks[i].mesh == (mesh ? mesh->fingerprint : 0);
    }
    return true;
}

static void count_corridors(const roster *all, int32_t each, int32_t counts[CORRIDOR_SIZES]) {
    for (int32_t i = 0; i < all->count; i++) {
        if (is_on_route(&all->agents[i])) {
            counts[__builtin_ctz((unsigned)all->agents[i].way.capacity)] += each;
        }
    }
}

// The blocks that the world's agents have now will be free by then.
static bool stock_corridors(const restoring *work) {
    int32_t lacking[CORRIDOR_SIZES] = {0};
    count_corridors(&work->view.all, 1, lacking);
    count_corridors(&work->world->all, -1, lacking);
    for (int power = 0; power < CORRIDOR_SIZES; power++) {
        if (lacking[power] > 0 &&
            !am_corridor_stock(&work->world->corridors, 1 << power, lacking[power])) {
            return false;
        }
    }
    return true;
}

static amble_status prepare(restoring *work) {
    amble_world *world = work->world;
    const amble_snapshot *snapshot = work->snapshot;
    work->view.map = world->map;
    work->view.memory = am_heap_create(world->memory.allocator);
    work->view.shut = world->shut;

    const char *fault = snapshot->is_decoded ? am_snapshot_floor_fault(&work->view) : NULL;
    if (!fault &&
        !(am_copy_prepare(&work->copy, world, &snapshot->state) && prepare_meshes(work))) {
        return OUT_OF_MEMORY(&world->error);
    }
    if (!fault && snapshot->is_decoded && work->keeps_routes) {
        fault = am_snapshot_route_fault(snapshot, &work->view);
    }
    if (fault) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "the snapshot makes no sense: %s", fault);
    }
    return !work->keeps_routes || stock_corridors(work) ? AMBLE_OK : OUT_OF_MEMORY(&world->error);
}

static void give_up(restoring *work) {
    am_heap_destroy(&work->copy.fresh);
    am_heap_destroy(&work->view.carved);
    for (int i = 0; work->has_new_ways && i < NETWORKS; i++) {
        am_network_destroy(&work->view.ways[i]);
    }
}

static void commit_meshes(const restoring *work) {
    amble_world *world = work->world;
    for (int i = 0; work->has_new_ways && i < NETWORKS; i++) {
        am_network_destroy(&world->ways[i]);
        world->ways[i] = work->view.ways[i];
    }
    if (work->has_new_solid) {
        am_heap_destroy(&world->carved);
        world->carved = work->view.carved;
        world->solid = work->view.solid;
    }

    world->shut_count = 0;
    for (size_t door = 0; door < work->snapshot->shut.count; door++) {
        world->shut[door] = work->snapshot->shut.items[door];
        world->shut_count += world->shut[door];
    }
    am_mover_set_barriers(&world->avoidance, world->solid, world->shut);
}

static void restore_marks(network *ways, const network_marks *marks, uint32_t review) {
    for (size_t i = 0; i < marks->jams.count; i++) {
        am_network_set_jam(ways, marks->jams.items[i].portal, marks->jams.items[i].delay);
    }
    for (size_t i = 0; i < marks->held.count; i++) {
        held_mark mark = marks->held.items[i];
        am_network_hold(ways, mark.edge, review);
        ways->uses[mark.edge].held_since = review - mark.reviews;
    }
}

// Reviews of turns are counted on, never back. So what any edge says of earlier ones is stale, and
// the snapshot's marks pass for those of one more.
static void commit_routes(const restoring *work) {
    amble_world *world = work->world;
    world->turn_reviews++;
    for (int i = 0; i < NETWORKS; i++) {
        am_network_clear_jams(&world->ways[i]);
        world->ways[i].held_count = 0;
        if (work->keeps_routes) {
            restore_marks(&world->ways[i], &work->snapshot->marks[i], world->turn_reviews + 1);
        }
    }

    for (int32_t i = 0; i < world->all.count; i++) {
        corridor *way = &world->all.agents[i].way;
        if (!work->keeps_routes) {
            *way = (corridor){0};
        } else if (way->edges) {
            am_corridor_own(&world->corridors, way);
        }
    }
    if (!work->keeps_routes) {
        am_drop_routes(world);
    }
}

// Those that another version stored start afresh.
static void commit_method_states(amble_world *world, const amble_snapshot *snapshot) {
    roster *all = &world->all;
    bool has_method_states = world->avoidance.job.method->has_method_state;
    if (has_method_states && snapshot->method_state_layout == METHOD_STATE_LAYOUT &&
        snapshot->method_states.count == (size_t)all->count) {
        copy_items(all->method_states, snapshot->method_states.items, snapshot->method_states.count,
                   sizeof(method_state));
        return;
    }
    for (int32_t i = 0; all->method_states && i < all->count; i++) {
        all->method_states[i] = (method_state){0};
    }
    for (int32_t i = 0; has_method_states && i < all->count; i++) {
        all->bodies[i].fresh = -1;
    }
}

static bool is_in(const navmesh *mesh, int32_t triangle, location where) {
    return triangle < mesh->triangle_count && mesh->surface_of[triangle] == where.surface &&
           exit_edge(mesh, triangle, where.at, where.at) == NOWHERE;
}

// What stored bytes leave out, or may have from another version.
static void complete_decoded(amble_world *world) {
    const navmesh *mesh = &world->map->mesh;
    for (int32_t i = 0; i < world->all.count; i++) {
        agent *who = &world->all.agents[i];
        body *self = &world->all.bodies[i];
        self->height = (float)mesh_height(mesh, location_of(self));
        who->last_at = self->at;
        if (has_stairs(mesh) && !is_in(mesh, who->triangle, location_of(self))) {
            who->triangle = am_mesh_locate_on(mesh, location_of(self));
        }
    }
    for (size_t i = 0; i < world->graph.waypoints.count; i++) {
        waypoint *point = &world->graph.waypoints.items[i];
        point->triangle = am_mesh_locate_on(mesh, point->at);
    }
}

static void commit(restoring *work) {
    amble_world *world = work->world;
    for (int32_t i = 0; i < world->all.count; i++) {
        am_corridor_release(&world->corridors, &world->all.agents[i].way);
    }
    am_copy_commit(&work->copy);
    commit_meshes(work);
    commit_routes(work);
    commit_method_states(world, work->snapshot);
    if (work->snapshot->is_decoded) {
        complete_decoded(world);
    }
    world->avoidance.grid.count = 0; // it is of a step that has been undone
    world->occupied_is_current = false;
    world->revision++;
}

amble_status amble_world_restore(amble_world *world, const amble_snapshot *snapshot) {
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    if (!snapshot || !snapshot->is_filled) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "the snapshot is empty; save a world in it");
    }
    amble_status status = check_lineage(world, &snapshot->origin);
    if (status != AMBLE_OK) {
        return status;
    }

    restoring work = {.world = world, .snapshot = snapshot, .view = snapshot->state};
    status = prepare(&work);
    if (status == AMBLE_OK) {
        commit(&work);
    } else {
        give_up(&work);
    }
    return status;
}
