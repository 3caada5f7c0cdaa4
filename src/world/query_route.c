// The route that an agent has left, found by walking a copy of its corridor to the end.

#include "base/error.h"
#include "world/query.h"
#include "world/route_walk.h"
#include "world/world.h"

static const double HOP = 0.25;       // metres; so near to its end is a stair's slope begun
static const double OVERSHOOT = 0.02; // metres past a corner's tangent, so that each hop gets on

// Aiming is at the mercy of rounding, so the walk is given an end: this many times what is left.
static const double LONGEST = 3;

// One agent's walk. `reach` is told of each point, and of whether a line of the route needs it, and
// gives whether to go on.
typedef struct route_walk {
    const roster *all;
    const travel_state *travel;
    int32_t index;
    bool (*reach)(void *context, location at, bool is_worth_keeping);
    void *context;
} route_walk;

// False when memory runs out.
static bool walk_corridor(const route_walk *walk, corridor_store *store, corridor *way) {
    const body *self = &walk->all->bodies[walk->index];
    const navmesh *mesh = ways_of(walk->travel)->mesh;
    location at = location_of(self);
    double metres_left = LONGEST * (metres_to_go(walk->travel, walk->index) + 1);
    bool is_worth_keeping = true;

    for (bool has_ended = false; !has_ended;) {
        vec from = grid_metres(at.at);
        corridor ahead = corridor_to_bend(way);
        aim next = am_aim(&ahead, mesh, from, route_radius(self->radius), &(cornering){0});
        if (next.is_last && way->bend_count > 0 && next.line.length <= OVERSHOOT) {
            am_corridor_pass_bend(way, mesh);
            continue;
        }
        double length = least(next.line.length + (next.is_last ? 0 : OVERSHOOT), HOP);
        location to = {.at = grid_snap(vec_along(from, next.line.direction, length))};
        while (!am_corridor_follow(way, mesh, at.at, to.at)) {
            if (!am_corridor_copy(store, way, way)) {
                return false;
            }
        }
        to.surface = mesh->surface_of[way->triangle];

        bool changes_surface = to.surface != at.surface;
        if (!walk->reach(walk->context, at, is_worth_keeping || changes_surface)) {
            return true;
        }
        is_worth_keeping = changes_surface || next.line.length <= HOP || mesh->terrain;
        metres_left -= length;
        has_ended =
            (next.is_last && next.line.length <= HOP && way->bend_count == 0) || metres_left < 0;
        at = to;
    }
    walk->reach(walk->context, at, true);
    return true;
}

// Likewise.
static bool walk_route(const route_walk *walk, amble_allocator allocator) {
    const traveller *who = &walk->travel->travellers[walk->index];
    heap scratch = am_heap_create(allocator);
    corridor_store store = {.memory = &scratch};
    corridor way;
    bool walked = !is_on_route(who) ||
                  (am_corridor_copy(&store, &who->way, &way) && walk_corridor(walk, &store, &way));
    am_heap_destroy(&scratch);
    return walked;
}

typedef struct tracing {
    amble_query *query;
    bool has_room;
} tracing;

static bool trace(void *context, location at, bool is_worth_keeping) {
    tracing *line = context;
    line->has_room = !is_worth_keeping || add_to_path(line->query, grid_metres(at.at), at.surface);
    return line->has_room;
}

amble_status amble_query_route(amble_query *query, amble_agent_id id, amble_path *path) {
    if (!query) {
        return AMBLE_BAD_INPUT;
    }
    if (!path) {
        return FAIL(&query->error, AMBLE_BAD_INPUT, "a route needs `path` to fill in");
    }
    int32_t index = am_find_agent(query->all, id);
    if (index == NOBODY) {
        return FAIL(&query->error, AMBLE_STALE_ID, NO_SUCH_AGENT);
    }

    clear_path(query);
    tracing line = {query, true};
    route_walk walk = {query->all, query->travel, index, trace, &line};
    if (!walk_route(&walk, query->memory.allocator) || !line.has_room) {
        return OUT_OF_MEMORY(&query->error);
    }
    *path = lend_path(query);
    return AMBLE_OK;
}

typedef struct visiting {
    route_visitor visitor;
    vec origin;
} visiting;

static bool tell_visitor(void *context, location at, bool is_worth_keeping) {
    (void)is_worth_keeping;
    const visiting *guest = context;
    amble_location where = {vec_add(grid_metres(at.at), guest->origin), at.surface};
    return guest->visitor.visit(guest->visitor.context, where);
}

bool am_walk_route(const amble_world *world, amble_allocator allocator, amble_agent_id id,
                   route_visitor visitor) {
    visiting guest = {visitor, world->nav.map->origin};
    route_walk walk = {&world->all, &world->travel, am_find_agent(&world->all, id), tell_visitor,
                       &guest};
    return walk.index == NOBODY || walk_route(&walk, allocator);
}
