// Getting past somebody who is seated, or a player who is standing still.
//
// People sit down and get up too often to be cut out of the mesh, so routes do not know of them. A
// route that hugs a table thus leads into the nook between the table and a sitter, where avoidance
// alone would stay. A walker who is held up by one is sent past its open side.

#include "world/world.h"

static const double BERTH = 0.4;      // metres between the two, at the point to pass
static const float HESITATION = 0.3F; // seconds for which avoidance may try alone

// Past this many on one order the walker is going round in circles, and had better be seen to
// stall.
enum {
    MOST_SKIRTS = 32
};

// Metres of free floor round a point beside the sitter; zero if a wall lies between them.
static double room_at(const amble_world *world, const body *sitter, location point, double limit) {
    const navmesh *mesh = world->ways[NETWORK_PLAIN].mesh;
    return am_is_straight_way(mesh, location_of(sitter), point)
               ? am_mesh_wall_distance_on(mesh, point, limit)
               : 0;
}

bool am_is_seated(const amble_world *world, const visit *stay) {
    return stay->stage == VISIT_THERE &&
           world->book.groups.items[stay->group].spots[stay->spot].is_seat;
}

void am_pass_sitter(amble_world *world, int32_t index) {
    const agent *who = &world->all.agents[index];
    const body *self = &world->all.bodies[index];
    int32_t other = world->all.slots.items[self->blocker].index;
    const body *sitter = &world->all.bodies[other];
    bool is_seated = am_is_seated(world, &world->all.agents[other].stay);
    if (!(is_seated || sitter->tier == TIER_PLANTED) || !is_walking(who) ||
        who->stalled_for < (who->journey.is_skirting ? AMBLE_STALL_TIME / 4 : HESITATION) ||
        who->journey.skirted == MOST_SKIRTS) {
        return;
    }

    vec centre = grid_metres(sitter->at);
    vec aside = vec_left(vec_unit(vec_sub(centre, grid_metres(self->at))));
    double distance = self->radius + sitter->radius + BERTH;
    location left = {grid_snap(vec_along(centre, aside, distance)), sitter->surface};
    location right = {grid_snap(vec_along(centre, aside, -distance)), sitter->surface};
    double room_left = room_at(world, sitter, left, distance);
    double room_right = room_at(world, sitter, right, distance);
    if (most(room_left, room_right) > 0) {
        am_skirt(world, index, room_left > room_right ? left : right);
    }
}
