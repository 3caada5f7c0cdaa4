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
    int32_t reached = mesh->surface_of[who->triangle];
    if (reached != self->surface) {
        self->surface = reached;
        who->floor = reached < mesh->floor_count ? reached : who->floor;
        all->strides[index].is_cut = true;
        am_note_climb(all, index);
    }
}

void am_note_climb(const roster *all, int32_t index) {
    const agent *who = &all->agents[index];
    body *self = &all->bodies[index];
    const navmesh *mesh = &all->nav->map->mesh;
    bool is_level = self->surface < mesh->floor_count;
    self->height = (float)mesh_height(mesh, location_of(self));
    self->speed = who->speed *
                  (is_level ? 1 : (float)share_of_speed(who, self, &mesh->surfaces[self->surface]));
}
