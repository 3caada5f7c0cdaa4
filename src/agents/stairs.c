// Which floor or stair a body is on, how high that puts it, and how fast it can go there.

#include "agents/placing.h"

static vec middle(const grid_point edge[2]) {
    return vec_scale(vec_add(grid_metres(edge[0]), grid_metres(edge[1])), 0.5);
}

// Between the speeds up and down, by how far its way leads uphill.
static double share_of_speed(const agent *who, const body *self, const surface *stair) {
    vec uphill = vec_unit(vec_sub(middle(stair->top), middle(stair->bottom)));
    double climbing = clamp(0.5 + vec_dot(vec_widen(self->direction), uphill), 0, 1);
    return who->downstairs + (who->upstairs - who->downstairs) * climbing;
}

void am_follow_stairs(const roster *all, int32_t index, grid_point from) {
    agent *who = &all->agents[index];
    body *self = &all->bodies[index];
    const navmesh *mesh = &all->nav->map->mesh;
    if (!has_stairs(mesh) || grid_equal(from, self->at)) {
        return;
    }
    who->triangle = triangle_reached(mesh, who->triangle, from, self->at);
    self->surface = mesh->surface_of[who->triangle];
    self->height = (float)mesh_height(mesh, location_of(self));
    if (self->surface < mesh->floor_count) {
        who->floor = self->surface;
        self->speed = who->speed;
    } else {
        self->speed = who->speed * (float)share_of_speed(who, self, &mesh->surfaces[self->surface]);
    }
}
