// The guard: no body enters a wall or another body, whatever the method asked for.
//
// In one stride a body may close half of its gap to each other that is deciding too, and the whole
// of its gap to a wall, a fixed body or a claim. docs/explanation/guarantees.md has the argument
// that this is enough.

#include "avoid/climbing.h"
#include "avoid/kernels/program.h"

// Moves aim to leave the first gap, in metres, and are refused if they would leave less than the
// second. The difference absorbs rounding to the grid.
static const float AIMED_GAP = 1e-3F;
static const float LEAST_GAP = (float)AMBLE_LEAST_GAP;

// Lists what limits a move of this length, as half-planes of moves that leave LEAST_GAP.
static int32_t list_limits(group *agents, wide_mask moves, wide length) {
    const wide_body *self = &agents->self;
    const move_job *job = agents->job;
    int32_t count = 0;

    am_find_walls(agents, wide_only(moves, self->radius + length + 2 * AIMED_GAP));
    for (int32_t i = 0; i < agents->wall_count; i++) {
        const wall_row *row = &agents->walls[i];
        wide_mask near = row->gap < length + AIMED_GAP;
        agents->planes[count] = half_plane_only(near, row->normal, row->gap - LEAST_GAP);
        count += wide_any(near);
    }
    if (!job->guard) {
        return count;
    }

    int32_t listed = am_list_claims(agents, moves, length + AIMED_GAP, length);
    for (int32_t i = 0; i < listed; i++) {
        claim other = claim_of(agents, &agents->listed[i]);
        wide_mask near = other.is_there & (other.gap * other.share < length + AIMED_GAP / 2);

        // Somebody who ignores it may have walked into it. It then goes no deeper.
        wide room = wide_only(other.gap >= 0, (other.gap - LEAST_GAP) * other.share);
        agents->planes[count] = half_plane_only(near, other.normal, room);
        count += wide_any(near);
    }
    return count;
}

WIDE_INLINE wide_mask is_allowed(const half_plane *limits, int32_t count, wide_point units) {
    wide_vec move = {wide_from_int(units.x) * (float)GRID_UNIT,
                     wide_from_int(units.y) * (float)GRID_UNIT};
    wide_mask allowed = wide_all_int(-1);
    for (int32_t i = 0; i < count; i++) {
        allowed &= wide_dot(limits[i].normal, move) <= limits[i].limit;
    }
    return allowed;
}

// Rounds the move to the nearest grid point, or else to another beside it that is allowed, with no
// tolerance. Returns the lanes that are not refused; the others stay where they are. A move too
// short for the grid is not refused, so that an agent can still gather speed.
static wide_mask take_move(group *agents, int32_t count, wide_vec move, wide_point *to) {
    wide_vec exact = wide_times(move, (float)(1 / GRID_UNIT));
    wide_point below = {wide_round_down(exact.x), wide_round_down(exact.y)};
    wide_point units = {wide_round_down(exact.x + 0.5F), wide_round_down(exact.y + 0.5F)};
    wide_mask allowed = is_allowed(agents->planes, count, units);
    wide_mask moving = (units.x | units.y) != 0;

    for (int corner = 0; corner < 4 && wide_any(moving & ~allowed); corner++) {
        wide_mask open = moving & ~allowed;
        units.x = wide_pick_int(open, below.x + (corner & 1), units.x);
        units.y = wide_pick_int(open, below.y + (corner >> 1), units.y);
        allowed |= open & is_allowed(agents->planes, count, units);
    }

    to->x = agents->self.at.x + (allowed & units.x);
    to->y = agents->self.at.y + (allowed & units.y);
    return allowed | ~moving;
}

// Each lane's top speed. Only in a long step is that less than its body's.
static wide speed_limit(const group *agents) {
    const move_job *job = agents->job;
    const navmesh *mesh = job->barriers.mesh;
    wide limit = agents->self.speed;
    wide length = limit * agents->seconds;
    bool by_seams = job->grid->by_layers && has_seams(mesh);
    wide_mask is_long = (length > mesh->safe_move) |
                        (wide_all_int(-by_seams) & (length > MOVE_AT_SEAM * agents->self.radius));
    for (unsigned lanes = wide_bits(is_long); lanes; lanes &= lanes - 1) {
        int lane = __builtin_ctz(lanes);
        const body *self = &job->grid->bodies[agents->index[lane]];
        float longest = length[lane] > mesh->safe_move ? am_longest_climb(mesh, self, length[lane])
                                                       : length[lane];
        longest = by_seams ? am_longest_by_seams(mesh, self, longest) : longest;
        limit[lane] = longest < length[lane] ? longest / agents->seconds[lane] : limit[lane];
    }
    return limit;
}

// A stride of several steps must leave room to stray from its line, all along. Where there is none,
// it takes one step.
static void allow_for_straying(group *agents, int32_t count) {
    wide_mask is_several = agents->seconds > agents->job->seconds;
    if (!wide_any(is_several)) {
        return;
    }
    for (int32_t i = 0; i < count; i++) {
        is_several &= agents->planes[i].limit >= STRAY;
    }
    for (int32_t i = 0; i < count; i++) {
        agents->planes[i].limit -= wide_only(is_several, wide_all(STRAY));
    }
    agents->seconds = wide_pick(is_several, agents->seconds, wide_all(agents->job->seconds));
}

void am_guard(group *agents, wide_point *to) {
    wide speed = speed_limit(agents);
    wide_vec wanted = wide_cap(agents->chosen, speed);
    wide_vec move = wide_scale(wanted, agents->seconds);
    wide length = wide_length(move) + 2 * (float)GRID_UNIT;
    int32_t count = list_limits(agents, (move.x != 0) | (move.y != 0), length);
    allow_for_straying(agents, count);

    half_plane *aimed = agents->planes + count;
    for (int32_t i = 0; i < count; i++) {
        wide limit = wide_at_least(agents->planes[i].limit - AIMED_GAP / 2, 0);
        aimed[i] = (half_plane){agents->planes[i].normal, limit / agents->seconds};
    }
    solution nearest = am_nearest_allowed(aimed, count, wanted, speed);
    wide_vec velocity = wide_vec_only(nearest.found, nearest.velocity);

    wide_mask moved = take_move(agents, count, wide_scale(velocity, agents->seconds), to);
    agents->self.velocity = wide_vec_only(moved, velocity);
}
