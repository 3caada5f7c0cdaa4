// Getting past somebody who is seated, or a player who is standing still.
//
// People sit down and get up too often to be cut out of the mesh, so routes do not know of them. A
// route that hugs a table thus leads into the nook between the table and a sitter, where avoidance
// alone would stay. A walker who is held up by one is sent past its open side.

#include "traffic/traffic.h"

static const double BERTH = 0.4;      // metres between the two, at the point to pass
static const float HESITATION = 0.3F; // seconds for which avoidance may try alone

// Metres of free floor round a point beside the sitter; zero if a wall lies between them.
static double room_at(const traffic_state *traffic, const body *sitter, location point,
                      double limit) {
    const navmesh *mesh = nav_plain_mesh(traffic->nav);
    return am_is_straight_way(mesh, location_of(sitter), point)
               ? am_mesh_wall_distance_on(mesh, point, limit)
               : 0;
}

traffic_request am_pass_sitter(const traffic_state *traffic, int32_t index) {
    const travel_state *travel = traffic->travel;
    const body *self = &traffic->all->bodies[index];
    int32_t other = index_in_slot(traffic->all, (uint32_t)self->blocker);
    const body *sitter = &traffic->all->bodies[other];
    bool is_skirting = travel->legs[index].diverted == ROUND_A_SITTER;
    if (!(am_is_seated(traffic, other) || sitter->tier == TIER_PLANTED) ||
        !is_walking(travel, index) ||
        travel->travellers[index].stalled_for < (is_skirting ? AMBLE_STALL_TIME / 4 : HESITATION)) {
        return (traffic_request){0};
    }

    vec centre = grid_metres(sitter->at);
    vec aside = vec_left(vec_unit(vec_sub(centre, grid_metres(self->at))));
    double distance = self->radius + sitter->radius + BERTH;
    location left = {grid_snap(vec_along(centre, aside, distance)), sitter->surface};
    location right = {grid_snap(vec_along(centre, aside, -distance)), sitter->surface};
    double room_left = room_at(traffic, sitter, left, distance);
    double room_right = room_at(traffic, sitter, right, distance);
    return (traffic_request){most(room_left, room_right) > 0 ? REQUEST_SKIRT : REQUEST_NOTHING,
                             index, room_left > room_right ? left : right};
}
