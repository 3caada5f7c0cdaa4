// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha 2011).
//
// Each neighbour and each wall allows a half-plane of velocities, and the agent takes the allowed
// velocity nearest to the one it prefers. If there is none, the walls stay hard, and it takes the
// velocity that goes least far outside any neighbour's half-plane.

#include "avoid/kernels/classic.h"
#include "avoid/kernels/program.h"

enum {
    NEIGHBOURS,
    RANGE,
    HORIZON,
    WALL_HORIZON,
    PADDING
};

static const amble_setting_info SETTINGS[] = {
    [NEIGHBOURS] = NEIGHBOURS_SETTING,
    [RANGE] = RANGE_SETTING(3),
    [HORIZON] = {"horizon", "how far ahead collisions with agents are avoided, in seconds", 2, 0.01,
                 100, false},
    [WALL_HORIZON] = {"wall-horizon", "how far ahead collisions with walls are avoided, in seconds",
                      0.5, 0.01, 10, false},
    [PADDING] = {"padding", "metres added to each radius when avoiding agents", 0, 0, 10, false},
};

// The unit normal, pointing into the cone, of the line from the origin that touches a disc.
// `side` is 1 for the cone's left edge and -1 for its right.
WIDE_INLINE wide_vec cone_normal(wide_vec centre, wide radius, wide side) {
    wide squared = wide_dot(centre, centre);
    wide leg = wide_sqrt(wide_at_least(squared - radius * radius, 0));
    wide_vec normal = wide_along(wide_scale(centre, radius), wide_left(centre), -side * leg);
    return wide_scale(normal, wide_inverse(squared));
}

WIDE_INLINE half_plane avoid_agent(const group *agents, const wide_int *index, wide per_horizon) {
    const wide_body *self = &agents->self;
    wide_body other;
    gather_bodies(agents, index, offsetof(body, remaining), &other);

    wide_vec offset = offset_to(agents, other.at);
    wide_vec closing = wide_sub(self->velocity, other.velocity);
    wide padding = agents->job->settings[PADDING] * agents->profile.padding;
    wide touching = self->radius + other.radius + 2 * padding;
    wide centres = wide_dot(offset, offset);
    wide_mask apart = centres > touching * touching;

    // The velocity obstacle is a cone, cut off by a disc at the horizon. Bodies that overlap have
    // only this step to part in.
    wide rate = wide_pick(apart, per_horizon, wide_all(1 / agents->job->seconds));
    wide_vec to_disc = wide_sub(wide_scale(offset, rate), closing);
    wide squared = wide_dot(to_disc, to_disc);
    wide ahead = wide_dot(to_disc, offset);
    wide_mask by_disc = ~apart | ((ahead > 0) & (ahead * ahead > touching * touching * squared));

    // One square root and one division serve for the disc or for the cone's edge, as in
    // cone_normal.
    wide root =
        wide_sqrt(wide_pick(by_disc, squared, wide_at_least(centres - touching * touching, 0)));
    wide side = wide_pick(wide_cross(offset, to_disc) < 0, wide_all(1), wide_all(-1));
    wide_vec from_edge = wide_along(wide_scale(offset, touching), wide_left(offset), -side * root);
    wide_vec normal = wide_scale(wide_vec_pick(by_disc, to_disc, from_edge),
                                 wide_inverse(wide_pick(by_disc, root, centres)));
    wide room = wide_pick(by_disc, root - touching * rate, -wide_dot(normal, closing));

    wide share = wide_pick(other.speed > 0, wide_all(0.5F), wide_all(1));
    return half_plane_only(*index != agents->index, normal,
                           wide_dot(normal, self->velocity) + share * room);
}

// Any line between the body and the wall gives a safe half-plane. Of the likely ones, this takes
// that which leaves the preferred velocity most room.
static half_plane avoid_wall(const group *agents, const wall_row *row, float horizon) {
    wide radius = agents->self.radius;
    wide_vec wish = wide_times(preferred_velocity(agents), horizon);
    wide_vec normals[] = {
        wide_unit(wide_nearest_on_segment(wide_sub(row->from, wish), wide_sub(row->to, wish))),
        cone_normal(row->from, radius, wide_all(1)),
        cone_normal(row->from, radius, wide_all(-1)),
        cone_normal(row->to, radius, wide_all(1)),
        cone_normal(row->to, radius, wide_all(-1)),
    };

    half_plane best = {row->normal, row->gap};
    for (size_t i = 0; i < COUNT_OF(normals); i++) {
        wide gap =
            wide_least(wide_dot(normals[i], row->from), wide_dot(normals[i], row->to)) - radius;
        wide_mask better = (gap > -1e-5F) & (gap - wide_dot(normals[i], wish) >
                                             best.limit - wide_dot(best.normal, wish));
        best.normal = wide_vec_pick(better, normals[i], best.normal);
        best.limit = wide_pick(better, gap, best.limit);
    }
    return (half_plane){best.normal, wide_at_least(best.limit, 0) / horizon};
}

static int32_t avoid_walls(group *agents) {
    float horizon = (float)most(agents->job->settings[WALL_HORIZON], agents->job->seconds);
    wide reach = agents->self.speed * horizon;
    am_find_walls(agents, agents->self.radius + reach);

    int32_t count = 0;
    for (int32_t i = 0; i < agents->wall_count; i++) {
        const wall_row *row = &agents->walls[i];
        wide_mask near = (row->gap < reach) & (row->facing > 0);
        if (wide_any(near)) {
            half_plane plane = avoid_wall(agents, row, horizon);
            explain_half_plane(agents, BY_WALL, plane);
            agents->planes[count++] = half_plane_only(near, plane.normal, plane.limit);
        }
    }
    return count;
}

static void choose(group *agents) {
    const float *settings = agents->job->settings;
    wide_int nearest[MOST_NEAREST];
    int count = am_find_nearest(agents, settings[RANGE], (int)settings[NEIGHBOURS], nearest);

    int32_t wall_count = avoid_walls(agents);
    half_plane *planes = agents->planes;
    wide per_horizon = 1 / (settings[HORIZON] * agents->profile.horizon);
    for (int i = 0; i < count; i++) {
        planes[wall_count + i] = avoid_agent(agents, &nearest[i], per_horizon);
        explain_half_plane(agents, nearest[i][0], planes[wall_count + i]);
    }

    wide speed = agents->self.speed;
    solution best =
        am_nearest_allowed(planes, wall_count + count, preferred_velocity(agents), speed);
    agents->chosen = best.velocity;
    if (wide_any(~best.found)) {
        half_plane *soft = planes + wall_count + MOST_ROUNDS;
        memmove(soft, planes + wall_count, (size_t)count * sizeof *soft);
        wide_vec fallback = am_least_violating(planes, wall_count, soft, count, speed, ~best.found);
        agents->chosen = wide_vec_pick(best.found, best.velocity, fallback);
    }
    blame_nearest(agents, nearest, count);
}

const method WIDE(am_orca) = {
    {"orca", "optimal reciprocal collision avoidance, as in RVO2", SETTINGS, COUNT_OF(SETTINGS)},
    false,
    choose,
};
