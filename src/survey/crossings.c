// Works out flows from the times at which agents passed, and where an exit lets them out.

#include "survey/crossings.h"

#include "map/shape.h"

// A gap between two agents is a lull if it is longer than both of these. Where arrivals are random,
// that is one gap in 32, and the door of a crowded room has none.
static const double SHORTEST_LULL = 2; // seconds
static const double LULL_FACTOR = 5;   // times the median gap

static const double PAST_THE_EDGE = 0.01; // metres: enough to cross a line that is drawn on it
static const double ROUNDING = 1e-6;      // metres

enum {
    FEWEST_IN_SPELL = 5, // agents; fewer are a family, not a flow
    HALVINGS = 40,       // find the median gap to a millionth of a millionth of the whole time
};

// So many agents followed each other in so many seconds.
typedef struct passage {
    double agents, seconds;
} passage;

// The first and last tenth are left out: they come before the queue has formed, or straggle.
static passage middle_of(const double *times, size_t count) {
    size_t first = count / 10;
    size_t last = count - 1 - first;
    return (passage){(double)(last - first), times[last] - times[first]};
}

static double rate_of(passage passed) {
    return passed.seconds > 0 ? passed.agents / passed.seconds : NAN;
}

double am_flow(const double *times, size_t count) {
    return count > 1 ? rate_of(middle_of(times, count)) : NAN;
}

// By bisection, which needs no memory to sort in.
static double median_gap(const double *times, size_t count) {
    double low = 0;
    double high = times[count - 1] - times[0];
    for (int i = 0; i < HALVINGS; i++) {
        double middle = (low + high) / 2;
        size_t shorter = 0;
        for (size_t k = 1; k < count; k++) {
            shorter += times[k] - times[k - 1] <= middle;
        }
        *(2 * shorter >= count - 1 ? &high : &low) = middle;
    }
    return high;
}

double am_busy_flow(const double *times, size_t count) {
    if (count < FEWEST_IN_SPELL) {
        return NAN;
    }
    double lull = most(SHORTEST_LULL, LULL_FACTOR * median_gap(times, count));
    passage busy = {0, 0};
    for (size_t first = 0, end = 1; end <= count; end++) {
        if (end < count && times[end] - times[end - 1] <= lull) {
            continue;
        }
        if (end - first >= FEWEST_IN_SPELL) {
            passage spell = middle_of(times + first, end - first);
            busy = (passage){busy.agents + spell.agents, busy.seconds + spell.seconds};
        }
        first = end;
    }
    return rate_of(busy);
}

int am_side_crossed_to(amble_line line, vec from, vec to) {
    vec along = vec_sub(line.to, line.from);
    double before = vec_cross(along, vec_sub(from, line.from));
    double after = vec_cross(along, vec_sub(to, line.from));
    if (after == 0 || before * after > 0) {
        return 0;
    }
    vec move = vec_sub(to, from);
    double ends =
        vec_cross(move, vec_sub(line.from, from)) * vec_cross(move, vec_sub(line.to, from));
    return ends > 0 ? 0 : after > 0 ? 1 : -1;
}

const amble_shape *am_nearest_exit(amble_shapes shapes, amble_location at) {
    const amble_shape *nearest = NULL;
    double least_distance = INFINITY;
    for (size_t i = 0; i < shapes.count; i++) {
        const amble_shape *shape = &shapes.items[i];
        double distance = am_shape_contains(shape, at.point)
                              ? 0
                              : vec_distance(at.point, am_shape_nearest_edge(shape, at.point));
        distance += shape->floor == at.floor ? 0 : 2 * AMBLE_MAP_REACH; // as from a stair's end
        nearest = distance < least_distance ? shape : nearest;
        least_distance = least(least_distance, distance);
    }
    return nearest;
}

vec am_beyond_exit(const amble_shape *exit, vec before, vec at) {
    vec entrance = am_shape_nearest_edge(exit, before);
    vec inwards = vec_unit(am_shape_contains(exit, before) ? vec_sub(before, entrance)
                                                           : vec_sub(entrance, before));
    inwards = vec_length(inwards) > 0 ? inwards : vec_unit(vec_sub(at, before));
    vec far_side = am_shape_far_side(exit, entrance, inwards);
    return vec_along(at, inwards, most(vec_dot(vec_sub(far_side, at), inwards), 0) + PAST_THE_EDGE);
}

static vec nearest_in(const amble_shape *shape, vec point) {
    return am_shape_contains(shape, point) ? point : am_shape_nearest_edge(shape, point);
}

bool am_leaves_over(const amble_shape *exit, amble_line line, vec at) {
    vec middle = vec_scale(vec_add(line.from, line.to), 0.5);
    vec along = vec_sub(line.to, line.from);
    double across = vec_dot(vec_sub(nearest_in(exit, at), middle), vec_unit(along));
    return line.floor == exit->floor &&
           vec_distance(middle, nearest_in(exit, middle)) <= PAST_THE_EDGE &&
           fabs(across) <= vec_length(along) / 2 + ROUNDING;
}

bool am_lines_adjoin(amble_line a, amble_line b) {
    double gap = least(least(vec_distance(a.from, b.from), vec_distance(a.from, b.to)),
                       least(vec_distance(a.to, b.from), vec_distance(a.to, b.to)));
    double apart = vec_distance(vec_add(a.from, a.to), vec_add(b.from, b.to)) / 2;
    double in_a_row = (vec_distance(a.from, a.to) + vec_distance(b.from, b.to)) / 2;
    return a.floor == b.floor && gap <= PAST_THE_EDGE && apart >= in_a_row - PAST_THE_EDGE;
}
