// An agent as the caller sees it.

#include "base/prefetch.h"
#include "map/sight.h"
#include "map/terrain.h"
#include "travel/travel.h"
#include "travel/turning.h"

// For up to LANES agents in a row. Each turns all through a stride, though its traveller is told
// only at the end.
WIDE_INLINE void find_headings(const travel_state *travel, int32_t first, int count,
                               float_vec *headings) {
    wide_body self; // `turned` reads only what is set here
    self.velocity = self.direction = (wide_vec){0};
    self.radius = (wide){0};
    wide_vec before = {0};
    wide_vec facing = {0};
    wide_mask faces_ahead = {0};
    float elapsed[LANES];
    for (int lane = 0; lane < LANES; lane++) {
        int32_t index = first + (lane < count ? lane : 0);
        const traveller *who = &travel->travellers[index];
        const body *own = &travel->all->bodies[index];
        self.velocity.x[lane] = own->velocity.x;
        self.velocity.y[lane] = own->velocity.y;
        self.direction.x[lane] = own->direction.x;
        self.direction.y[lane] = own->direction.y;
        self.radius[lane] = own->radius;
        before.x[lane] = who->heading.x;
        before.y[lane] = who->heading.y;
        facing.x[lane] = is_on_route(who) ? 0 : who->facing.x;
        facing.y[lane] = is_on_route(who) ? 0 : who->facing.y;
        faces_ahead[lane] = -is_on_route(who);
        elapsed[lane] = travel->all->strides[index].elapsed;
    }
    wide seconds = wide_load(elapsed);
    wide_vec after =
        wide_vec_pick(seconds == 0, before, turned(before, &self, faces_ahead, facing, seconds));
    for (int lane = 0; lane < count; lane++) {
        const bearing *own = bearing_of(travel, first + lane);
        headings[lane] = own && own->handling.turn_rate > 0 && elapsed[lane] != 0
                             ? am_turn_at_rate(travel, first + lane, elapsed[lane])
                             : (float_vec){after.x[lane], after.y[lane]};
    }
}

float_vec am_heading_of(const travel_state *travel, int32_t index) {
    float_vec heading;
    find_headings(travel, index, 1, &heading);
    return heading;
}

location am_next_corner(const travel_state *travel, int32_t index) {
    const traveller *who = &travel->travellers[index];
    const body *self = &travel->all->bodies[index];
    const navmesh *mesh = nav_mesh(travel->nav);
    corridor ahead = corridor_to_bend(&who->way);
    aim next =
        am_aim(&ahead, mesh, grid_metres(self->at), route_radius(self->radius), &(cornering){0});
    grid_point corner = grid_snap(leg_end(next.line));
    return (location){
        corner, mesh->surface_of[triangle_reached(mesh, who->way.triangle, self->at, corner)]};
}

static void write_pose(const travel_state *travel, int32_t index, float height, float_vec heading,
                       amble_pose *pose) {
    const agent *who = &travel->all->agents[index];
    const body *self = &travel->all->bodies[index];
    *pose = (amble_pose){
        .id = who->id,
        .tag = who->tag,
        .position = nav_from_local(travel->nav, self->at),
        .height = height,
        .floor = self->surface,
        .velocity = vec_widen(self->velocity),
        .heading = vec_widen(heading),
        .radius = self->radius,
    };
    if (travel->all->strides[index].is_aloft) {
        am_pose_on_link(travel, index, 0, pose);
    }
}

static float height_of(const travel_state *travel, const body *self) {
    return is_uneven(&travel->nav->map->mesh, self->surface)
               ? (float)nav_height(travel->nav, location_of(self))
               : self->height;
}

amble_pose am_pose_of(const travel_state *travel, int32_t index) {
    amble_pose pose;
    write_pose(travel, index, height_of(travel, &travel->all->bodies[index]),
               am_heading_of(travel, index), &pose);
    return pose;
}

void am_poses_of_all(const travel_state *travel, amble_pose *poses, uint32_t *footings) {
    const navmesh *mesh = &travel->nav->map->mesh;
    int32_t count = travel->all->count;
    float_vec headings[LANES] = {0};
    for (int32_t i = 0; i < count; i++) {
        prefetch_bytes(&travel->travellers[index_ahead(i, count)], 2 * CACHE_LINE);
        prefetch(&travel->all->bodies[index_ahead(i, count)]);
        prefetch(bearing_of(travel, index_soon(i, count))); // stored by slot, so out of order
        if (i % LANES == 0) {
            find_headings(travel, i, count - i < LANES ? count - i : LANES, headings);
        }
        const body *self = &travel->all->bodies[i];
        float height = mesh->terrain && self->surface < mesh->floor_count
                           ? (float)am_terrain_height_from(mesh, location_of(self), &footings[i])
                           : height_of(travel, self);
        write_pose(travel, i, height, headings[i % LANES], &poses[i]);
    }
}
