// Who gets which spot. It is decided a few times a second on one thread, group by group and down
// each queue. A spot is reserved before the walk to it, so no two ever make for the same one.

#include "route/free_point.h"
#include "world/world.h"

static const float REVIEW_INTERVAL = 0.2F; // seconds

// All in metres.
static const double BODY_GAP = 0.02;  // between bodies too large for the group's own distances
static const double ROUNDING = 0.001; // so that spots exactly `spacing` apart are far enough

// What one waiter finds among the spots that it may use.
typedef struct prospect {
    int32_t free;     // the nearest free spot, or NOWHERE
    int32_t loiterer; // an idle agent who alone keeps it from a spot, or NOBODY
} prospect;

amble_status am_reach(const amble_world *world, int32_t index, location point) {
    const navmesh *mesh = world->ways[NETWORK_PLAIN].mesh;
    const body *self = &world->all.bodies[index];
    double radius = route_radius(self->radius);
    fitting disc = {.mesh = mesh, .radius = radius, .leeway = radius + AMBLE_POINT_LEEWAY};

    location end;
    bool fits = am_nearest_free_point(&disc, point, &end);
    int32_t from = am_mesh_locate_on(mesh, location_of(self));
    int32_t to = am_mesh_locate_on(mesh, fits ? end : point);
    double width = from == NOWHERE || to == NOWHERE ? 0 : am_mesh_widest_way(mesh, from, to);
    if (width == 0) {
        return AMBLE_NO_ROUTE;
    }
    return fits && width >= 2 * radius ? AMBLE_OK : AMBLE_TOO_WIDE;
}

// Notes whether the waiter has a route to any of its spots, and raises an event if that is news.
static void check_routes(amble_world *world, const spot_group *group, const waiter *next) {
    int32_t index = world->all.slots.items[next->slot].index;
    agent *who = &world->all.agents[index];
    visit_stage stage = VISIT_NO_ROUTE;
    for (uint32_t i = 0; i < group->count && stage != VISIT_WAITING; i++) {
        if (may_use(&group->spots[i], next, who->tag)) {
            amble_status status = am_reach(world, index, group->spots[i].at);
            stage = status == AMBLE_OK         ? VISIT_WAITING
                    : status == AMBLE_TOO_WIDE ? VISIT_TOO_WIDE
                                               : stage;
        }
    }
    if (stage != who->stay.stage && stage != VISIT_WAITING) {
        am_raise(world, index,
                 stage == VISIT_NO_ROUTE ? AMBLE_EVENT_NO_ROUTE : AMBLE_EVENT_TOO_WIDE);
    }
    who->stay.stage = (uint8_t)stage;
}

// The slot of somebody else in the index who is too near the spot, or NOBODY.
static int32_t intruder(const amble_world *world, const disc_index *others, const body *self,
                        location at, double distance) {
    disc_probe probe = {
        .centre = grid_metres(at.at),
        .height = mesh_height(&world->map->mesh, at),
        .radius = self->radius + BODY_GAP,
        .distance = distance - ROUNDING,
        .ignored = self->slot,
    };
    return am_discs_find(others, probe);
}

static bool is_idle(const agent *who) {
    return who->errand == ERRAND_NONE && !is_fixed(who) && !holds_spot(&who->stay);
}

static prospect look_for_spot(const amble_world *world, const spot_group *group,
                              const waiter *next) {
    int32_t index = world->all.slots.items[next->slot].index;
    const body *self = &world->all.bodies[index];
    prospect found = {NOWHERE, NOBODY};
    double nearest = INFINITY;

    for (uint32_t i = 0; i < group->count; i++) {
        const spot *candidate = &group->spots[i];
        double distance = grid_distance(self->at, candidate->at.at) +
                          fabs(mesh_height(&world->map->mesh, candidate->at) - self->height);
        if (candidate->holder.generation != 0 || distance >= nearest ||
            !may_use(candidate, next, world->all.agents[index].tag) ||
            intruder(world, &world->book.reserved, self, candidate->at, group->spacing) != NOBODY ||
            am_reach(world, index, candidate->at) != AMBLE_OK) {
            continue;
        }
        int32_t other = intruder(world, &world->occupied, self, candidate->at, group->clearance);
        if (other == NOBODY) {
            found.free = (int32_t)i;
            nearest = distance;
        } else if (is_idle(&world->all.agents[world->all.slots.items[other].index])) {
            found.loiterer = world->all.slots.items[other].index;
        }
    }
    return found;
}

static void reserve(amble_world *world, spot_group *group, int32_t index, uint32_t number) {
    agent *who = &world->all.agents[index];
    spot *given = &group->spots[number];
    given->holder = who->id;
    group->held++;
    am_discs_put(&world->book.reserved, who->id.slot, given->at.at,
                 (float)mesh_height(&world->map->mesh, given->at), world->all.bodies[index].radius);
    who->stay = (visit){.group = who->stay.group, .spot = number, .stage = VISIT_BOUND};
    am_give_order(world, index, ERRAND_STOP, 0, given->at);
}

// False if the waiter has to wait on.
static bool serve(amble_world *world, spot_group *group, const waiter *next) {
    if (group->held == group->count) {
        return false;
    }
    am_update_occupied(world);
    prospect found = look_for_spot(world, group, next);
    if (found.free != NOWHERE) {
        reserve(world, group, world->all.slots.items[next->slot].index, (uint32_t)found.free);
    } else if (found.loiterer != NOBODY) {
        am_clear_spot(world, group, found.loiterer);
    }
    return found.free != NOWHERE;
}

// Nobody gets a shared spot before somebody ahead in the queue. Owners wait only for their own.
static void serve_queue(amble_world *world, spot_group *group) {
    size_t kept = 0;
    size_t joined = 0;
    bool held_up = false;
    for (size_t i = 0; i < group->waiters.count; i++) {
        waiter next = group->waiters.items[i];
        const agent *who = &world->all.agents[world->all.slots.items[next.slot].index];
        if (next.kind == POST_NONE) {
            check_routes(world, group, &next);
        }
        if (who->stay.stage == VISIT_WAITING && (next.is_owner || !held_up)) {
            if (serve(world, group, &next)) {
                continue;
            }
            held_up |= !next.is_owner;
        }
        joined += i < group->joined;
        group->waiters.items[kept++] = next;
    }
    group->waiters.count = kept;
    group->joined = joined;
}

void am_review_spots(amble_world *world) {
    spot_book *book = &world->book;
    if (!book->asked && !is_due(book->age, REVIEW_INTERVAL)) {
        return;
    }
    for (size_t i = 0; i < book->groups.count; i++) {
        if (book->groups.items[i].waiters.count > 0) {
            serve_queue(world, &book->groups.items[i]);
            am_arrange_queue(world, &book->groups.items[i]);
        }
    }
    book->asked = false;
    book->age = 0;
}
