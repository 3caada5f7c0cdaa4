// Checking callers' locations, and finding room for a body near one.

#include "base/error.h"
#include "map/blueprint.h"
#include "route/free_point.h"
#include "world/world.h"

amble_status am_check_floor(amble_world *world, int floor) {
    int32_t count = world->map->mesh.floor_count;
    if (floor < 0 || floor >= count) {
        return FAIL(&world->error, AMBLE_BAD_INPUT,
                    "there is no floor %d; the map's are from 0 to %d", floor, count - 1);
    }
    return AMBLE_OK;
}

amble_status am_check_location(const amble_world *world, amble_location given, const char *what,
                               amble_error *error) {
    int32_t count = world->map->mesh.surface_count;
    if (!vec_is_finite(given.point)) {
        return FAIL(error, AMBLE_BAD_INPUT, "%s is not a finite point", what);
    }
    if (given.floor < 0 || given.floor >= count) {
        return FAIL(error, AMBLE_BAD_INPUT,
                    "there is no floor %d; the map's floors and stairs are from 0 to %d",
                    given.floor, count - 1);
    }
    return AMBLE_OK;
}

amble_status am_locate(amble_world *world, amble_location given, const char *what, location *at) {
    if (!vec_is_finite(given.point)) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "%s is not finite", what);
    }
    if (am_check_floor(world, given.floor) != AMBLE_OK) {
        return AMBLE_BAD_INPUT;
    }
    *at = world_snap(world, given);
    if (am_mesh_locate_on(&world->map->mesh, *at) == NOWHERE) {
        return FAIL(
            &world->error, AMBLE_BAD_INPUT,
            "%s at (%.10g, %.10g) is off the floor or in an obstacle; move it onto free floor",
            what, given.point.x, given.point.y);
    }
    return AMBLE_OK;
}

void am_index_bodies(const amble_world *world, disc_index *index) {
    am_discs_clear(index);
    for (int32_t i = 0; i < world->all.count; i++) {
        const body *self = &world->all.bodies[i];
        am_discs_put(index, (uint32_t)self->slot, self->at, self->height, self->radius);
    }
}

void am_update_occupied(amble_world *world) {
    if (!world->occupied_is_current) {
        am_index_bodies(world, &world->occupied);
        world->occupied_is_current = true;
    }
}

static amble_status check_request(const amble_world *world, room_request wanted,
                                  amble_error *error) {
    if (!within(wanted.radius, AMBLE_MIN_RADIUS, AMBLE_MAX_RADIUS)) {
        return FAIL(error, AMBLE_BAD_INPUT, "the radius is %g m, but must be from %g to %g",
                    wanted.radius, AMBLE_MIN_RADIUS, AMBLE_MAX_RADIUS);
    }
    if (!(wanted.leeway >= 0)) {
        return FAIL(error, AMBLE_BAD_INPUT, "the leeway is %g m, but must be 0 or more",
                    wanted.leeway);
    }
    return am_check_location(world, wanted.where, "the position", error);
}

// The nearest point in sight of `from` or, failing that, within the leeway on foot.
static bool find_on_this_side(fitting disc, location start, location from, location *found) {
    disc.seen_from = &from;
    if (am_nearest_free_point(&disc, start, found)) {
        return true;
    }
    stroll walk;
    am_stroll_take(&walk, (stroll_def){disc.seen_on ? disc.seen_on : disc.mesh, disc.shut, from,
                                       disc.leeway, disc.least_gap});
    disc.on_foot = &walk;
    return disc.leeway > 0 && am_nearest_free_point(&disc, start, found);
}

// The walls decide which side of them the body is on. Other bodies only move it about on that side.
static bool look_for_room(const amble_world *world, room_request wanted, location *found) {
    location start = world_snap(world, wanted.where);
    vec local = world_to_local(world, wanted.where.point);
    if (vec_distance(local, grid_metres(start.at)) > wanted.leeway + GRID_UNIT) {
        return false;
    }

    fitting disc = {
        .mesh = world->solid,
        .radius = (float)wanted.radius + AMBLE_LEAST_GAP,
        .leeway = least(wanted.leeway, 4 * AMBLE_MAP_REACH),
        .shut = world->shut,
        .seen_on = wanted.seen_on,
        .least_gap = 2 * least(wanted.present_radius, wanted.radius),
    };
    if (!disc.seen_on && world->solid != &world->map->mesh &&
        am_mesh_locate_on(world->solid, start) == NOWHERE) {
        disc.seen_on = &world->map->mesh; // so that it leaves an obstacle on this side of a wall
    }
    location foothold;
    bool has_foothold = find_on_this_side(disc, start, start, &foothold);
    if (has_foothold && !wanted.bodies) {
        *found = foothold;
        return true;
    }

    disc.push_from_bodies = wanted.bodies ? am_discs_push : NULL;
    disc.context = wanted.bodies;
    disc.seen_on = NULL;
    disc.least_gap = 2 * wanted.radius;
    if (has_foothold && find_on_this_side(disc, start, foothold, found)) {
        return true;
    }
    disc.through_walls = true;
    return wanted.may_pass_walls && wanted.leeway > 0 && am_nearest_free_point(&disc, start, found);
}

amble_status am_find_room(const amble_world *world, room_request wanted, location *found,
                          amble_error *error) {
    amble_status status = check_request(world, wanted, error);
    if (status != AMBLE_OK || look_for_room(world, wanted, found)) {
        return status;
    }
    return FAIL(error, AMBLE_NO_ROOM,
                "there is no room for a body of radius %g within %g m of (%.10g, %.10g)",
                wanted.radius, wanted.leeway, wanted.where.point.x, wanted.where.point.y);
}

// A stair counts as the floor at its foot, for an agent that did not walk onto it.
static int32_t floor_of(const navmesh *mesh, int32_t surface_number) {
    const gate_list *openings = &mesh->outlines->openings;
    int32_t foot = 2 * (surface_number - mesh->floor_count);
    for (size_t i = 0; foot >= 0 && i < openings->count; i++) {
        if (openings->items[i].number == foot) {
            return openings->items[i].floor;
        }
    }
    return foot < 0 ? surface_number : 0;
}

void am_put_body(amble_world *world, int32_t index, location where) {
    agent *who = &world->all.agents[index];
    body *self = &world->all.bodies[index];
    const navmesh *mesh = &world->map->mesh;
    if (where.surface != self->surface) {
        who->floor = floor_of(mesh, where.surface);
    }
    who->triangle = am_mesh_locate_on(mesh, where);
    who->last_at = where.at;

    self->at = where.at;
    self->surface = where.surface;
    self->height = (float)mesh_height(mesh, where);
    am_discs_put(&world->occupied, who->id.slot, self->at, self->height, self->radius);
    world->revision++;
}
