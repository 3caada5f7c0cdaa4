// Optimal reciprocal collision avoidance (van den Berg, Guy, Lin and Manocha 2011), with its linear
// programs solved one constraint at a time.

#include "study/study_orca.h"

// The sine of an angle below which two edges count as parallel.
static const double PARALLEL = 1e-5;

// The velocities v with normal . v <= limit. The normal is of length one.
typedef struct constraint {
    vec normal;
    double limit;
} constraint;

typedef struct program {
    const constraint *constraints;
    int count;
    double top_speed;
    vec aim;
    bool aim_is_direction; // go as far that way as possible, not as near to it
} program;

static double excess(constraint allowed, vec velocity) {
    return vec_dot(allowed.normal, velocity) - allowed.limit;
}

// Our half of the least change that takes the closing velocity out of the velocity obstacle: a
// cone, cut off by a disc at the horizon. Bodies that overlap have only this step to part in.
static constraint avoid(const orca_agent *self, const orca_agent *other, double per_horizon,
                        double per_step) {
    vec offset = vec_sub(other->position, self->position);
    vec closing = vec_sub(self->velocity, other->velocity);
    double touching = self->radius + other->radius;
    double squared = vec_dot(offset, offset);
    bool apart = squared > touching * touching;

    double rate = apart ? per_horizon : per_step;
    vec to_disc = vec_sub(vec_scale(offset, rate), closing);
    double ahead = vec_dot(to_disc, offset);
    double to_disc_squared = vec_dot(to_disc, to_disc);

    vec normal;
    double room;
    if (!apart || (ahead > 0 && ahead * ahead > touching * touching * to_disc_squared)) {
        double distance = sqrt(to_disc_squared);
        normal = distance > 0 ? vec_scale(to_disc, 1 / distance) : (vec){1, 0};
        room = distance - touching * rate;
    } else {
        double leg = copysign(sqrt(squared - touching * touching), vec_cross(offset, to_disc));
        normal = vec_along(vec_scale(offset, touching), vec_left(offset), leg);
        normal = vec_scale(normal, 1 / squared);
        room = -vec_dot(normal, closing);
    }
    return (constraint){normal, vec_dot(normal, self->velocity) + room / 2};
}

// Finds the best velocity on the edge of one constraint that keeps all before it.
static bool solve_on_edge(const program *task, int index, vec *velocity) {
    constraint edge = task->constraints[index];
    double half_chord_squared = task->top_speed * task->top_speed - edge.limit * edge.limit;
    if (half_chord_squared < 0) {
        return false;
    }
    vec middle = vec_scale(edge.normal, edge.limit);
    vec along = vec_left(edge.normal);
    double high = sqrt(half_chord_squared);
    double low = -high;

    for (int i = 0; i < index; i++) {
        double slope = vec_dot(task->constraints[i].normal, along);
        double slack = -excess(task->constraints[i], middle);
        if (fabs(slope) > PARALLEL) {
            double crossing = slack / slope;
            double never = copysign(INFINITY, slope);
            high = least(high, most(crossing, -never));
            low = most(low, least(crossing, -never));
        } else if (slack < 0) {
            return false;
        }
    }
    if (low > high) {
        return false;
    }

    double wanted = vec_dot(task->aim, along);
    wanted = task->aim_is_direction ? copysign(INFINITY, wanted) : wanted;
    *velocity = vec_along(middle, along, clamp(wanted, low, high));
    return true;
}

// Returns how many constraints, from the first, the velocity keeps.
static int solve(const program *task, vec *velocity) {
    double length = vec_length(task->aim);
    bool at_top_speed = task->aim_is_direction || length > task->top_speed;
    *velocity = at_top_speed ? vec_scale(task->aim, task->top_speed / length) : task->aim;

    int kept = 0;
    while (kept < task->count && (excess(task->constraints[kept], *velocity) <= 0 ||
                                  solve_on_edge(task, kept, velocity))) {
        kept++;
    }
    return kept;
}

// The velocity whose worst excess is least, given one that keeps the first so many constraints.
static vec least_violating(const program *task, int kept, vec velocity) {
    double worst = 0;
    for (int i = kept; i < task->count; i++) {
        constraint broken = task->constraints[i];
        if (excess(broken, velocity) <= worst) {
            continue;
        }

        // Get as far into this one as is possible while no earlier one is broken by more.
        constraint no_worse[ORCA_MOST_NEIGHBOURS];
        program inner = {no_worse, 0, task->top_speed, vec_scale(broken.normal, -1), true};
        for (int j = 0; j < i; j++) {
            vec normal = vec_sub(task->constraints[j].normal, broken.normal);
            double length = vec_length(normal);
            if (length > PARALLEL) {
                double scale = 1 / length;
                double limit = task->constraints[j].limit - broken.limit;
                no_worse[inner.count++] = (constraint){vec_scale(normal, scale), limit * scale};
            }
        }
        vec better;
        if (solve(&inner, &better) == inner.count) {
            velocity = better;
        }
        worst = excess(broken, velocity);
    }
    return velocity;
}

vec am_orca_velocity(const orca_question *asked) {
    double per_horizon = 1 / asked->horizon;
    double per_step = 1 / asked->step;
    constraint constraints[ORCA_MOST_NEIGHBOURS];
    for (int i = 0; i < asked->count; i++) {
        constraints[i] = avoid(asked->self, asked->neighbours[i], per_horizon, per_step);
    }

    program task = {constraints, asked->count, asked->top_speed, asked->preferred, false};
    vec velocity;
    int kept = solve(&task, &velocity);
    return least_violating(&task, kept, velocity);
}
