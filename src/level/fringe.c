// Fills the fringe by an advancing front. Each edge of the outline that is not yet at a barrier
// gets a triangle, whose apex is just short of one, and whose other sides become the outline.
//
// A triangle is taken only if it meets no barrier and no other ground. So the outline never enters
// a wall, and nothing is joined that Recast left apart. Where none fits, the outline stays.

#include "level/fringe.h"

#include "level/front.h"

// All in metres. The skin is left between the outline and a barrier, and keeps the two sides of a
// wall without thickness more than a crack apart.
static const double SKIN = 0.004;
static const double NEAR_ENOUGH = 0.0085; // to a barrier, for an edge to stay
static const double PASSING = 0.013;      // a corner, too closely for a triangle to fit between
static const double TOUCHING = 0.001;
static const double LEVEL_ENOUGH = 0.03; // in height, for a corner to be cut off

// All in cells. Recast loses up to two at a drop, more at a slant, and some to straightening.
static const double REACH = 5;
static const double SEARCHED = 6; // so that the end of a barrier that is cut off is out of reach
static const double FURTHEST_MOVE = 8; // in all, as along a slit that Recast left out
static const double SHORTEST_HALVED = 3;

typedef struct apex {
    vec at;
    int32_t corner; // of the outline, or negative for a new one
    double rank;    // the least is tried first
} apex;

typedef struct stuck_edge {
    int32_t from, to;
} stuck_edge;

typedef struct filler {
    front outline;
    barrier_search *search;
    double cell;
    heap *ground_memory;
    mesh3d *ground;

    ARRAY(int32_t) pending; // corners, for their edges
    ARRAY(stuck_edge) stuck;
    ARRAY(apex) apexes; // for the edge in hand
    int32_t corner;     // at which that starts
    segment edge;
} filler;

static front_corner *corner_of(const filler *work, int32_t corner) {
    return &work->outline.corners.items[corner];
}

static vec barrier_end(const barrier_search *search, int number) {
    return number % 2 ? search->barriers[number / 2].to : search->barriers[number / 2].from;
}

// It may be infinite if it is more than PASSING.
static double clearance(const barrier_search *search, vec point) {
    double nearest = INFINITY;
    for (int i = 0; i < search->barrier_count; i++) {
        if (boxes_are_near(search->barriers[i], (segment){point, point}, PASSING)) {
            nearest = least(nearest, distance_from(search->barriers[i], point));
        }
    }
    return nearest;
}

static bool is_at_barrier(const barrier_search *search, segment edge) {
    bool is_near = clearance(search, edge.from) <= PASSING && clearance(search, edge.to) <= PASSING;
    for (int quarter = 1; is_near && quarter < 4; quarter++) {
        is_near = clearance(search, point_along(edge, quarter / 4.0)) <= NEAR_ENOUGH;
    }
    return is_near;
}

static double share_nearest(segment line, vec point) {
    vec span = vec_sub(line.to, line.from);
    return clamp(vec_dot(vec_sub(point, line.from), span) / vec_dot(span, span), 0, 1);
}

static double moved_to(const filler *work, vec point) {
    const front_corner *from = corner_of(work, work->corner);
    double share = share_nearest(work->edge, point);
    return from->moved + share * (corner_of(work, from->next)->moved - from->moved) +
           distance_from(work->edge, point);
}

// Apexes are ranked as by Delaunay, widest angle first, which keeps new edges clear of corners.
static bool offer(filler *work, vec at, int32_t corner) {
    segment edge = work->edge;
    double area = -side_of(edge, at); // doubled
    double longest = most(vec_distance(edge.from, edge.to),
                          most(vec_distance(at, edge.from), vec_distance(at, edge.to)));
    double thinnest = corner_of(work, work->corner)->is_part ? WIDEST_CRACK : THINNEST_TRIANGLE;
    if (area < thinnest * longest || distance_from(edge, at) > REACH * work->cell ||
        (corner < 0 && moved_to(work, at) > FURTHEST_MOVE * work->cell)) {
        return true;
    }
    double cotangent = vec_dot(vec_sub(edge.from, at), vec_sub(edge.to, at)) / area;
    return ARRAY_PUSH(work->outline.memory, work->apexes, (apex){at, corner, cotangent});
}

// Cutting off a corner must not flatten a step or a hump.
static bool offer_neighbour(filler *work, int32_t cut_off, int32_t neighbour) {
    const front_corner *middle = corner_of(work, cut_off);
    const front_corner *from = corner_of(work, middle->previous);
    const front_corner *to = corner_of(work, middle->next);
    double share = share_nearest((segment){from->at, to->at}, middle->at);
    double error = fabs(from->height + share * (to->height - from->height) - middle->height);
    return error > LEVEL_ENOUGH + distance_to_segment(middle->at, from->at, to->at) ||
           offer(work, corner_of(work, neighbour)->at, neighbour);
}

// The skin has two lines for each barrier, one on either side.
static segment skin_line(const barrier_search *search, int number) {
    segment line = search->barriers[number / 2];
    vec aside =
        vec_scale(vec_left(vec_unit(vec_sub(line.to, line.from))), number % 2 ? SKIN : -SKIN);
    return (segment){vec_add(line.from, aside), vec_add(line.to, aside)};
}

// Metres by which a point in line with a segment is past its nearer end; negative within it.
static double overshoot(segment line, vec point) {
    return vec_distance(point, point_along(line, 0.5)) - vec_distance(line.from, line.to) / 2;
}

// Two lines make a corner of the skin where both cross, or both are lengthened a little to meet.
static bool offer_meeting(filler *work, segment line, segment other) {
    if (!boxes_are_near(line, other, 4 * SKIN)) {
        return true;
    }
    double start = side_of(other, line.from);
    double end = side_of(other, line.to);
    vec at = point_along(line, start / (start - end));
    if (start == end || overshoot(line, at) > 2 * SKIN) {
        return true;
    }
    double further = most(overshoot(line, at), overshoot(other, at));
    double nearer = least(overshoot(line, at), overshoot(other, at));
    return further > 2 * SKIN || (further > SKIN / 2 && nearer < -SKIN / 2) || offer(work, at, -1);
}

// The skin is square round an end that meets no other barrier, or meets it at a sharp angle.
static bool offer_end(filler *work, vec end, vec other_end) {
    vec at = vec_along(end, vec_unit(vec_sub(end, other_end)), SKIN);
    return side_of(work->edge, at) >= 0 || clearance(work->search, at) < 1.4 * SKIN ||
           offer(work, at, -1);
}

// One that is all but at a corner, or at the edge's other end, would only make a sliver.
static bool offer_foot(filler *work, segment line, vec point, vec other_end) {
    vec at = nearest_on_segment(point, line.from, line.to);
    return overshoot(line, at) > -2 * PASSING ||
           (vec_distance(at, other_end) < 3 * PASSING && vec_distance(at, point) > 3 * PASSING) ||
           offer(work, at, -1);
}

// The corners of the barriers' skin, and the points of it that are nearest to the edge's ends.
static bool offer_skin(filler *work) {
    segment lines[2 * MOST_BARRIERS];
    bool offered = true;
    for (int i = 0; offered && i < 2 * work->search->barrier_count; i++) {
        segment line = lines[i] = skin_line(work->search, i);
        offered = offer_end(work, line.from, line.to) && offer_end(work, line.to, line.from) &&
                  offer_foot(work, line, work->edge.from, work->edge.to) &&
                  offer_foot(work, line, work->edge.to, work->edge.from);
        for (int k = 0; offered && k < i - i % 2; k++) {
            offered = offer_meeting(work, line, lines[k]);
        }
    }
    return offered;
}

// An end of the edge that touches a barrier is drawn back, to tell which side of that it is on.
static vec clear_of_barriers(const filler *work, vec end, vec other_end) {
    vec back = vec_add(vec_unit(vec_sub(other_end, end)), vec_left(work->search->along));
    return clearance(work->search, end) < TOUCHING ? vec_along(end, back, 2 * TOUCHING) : end;
}

// An edge that passed a barrier's corner closely, and left it again, could never be moved on.
static bool grazes(const barrier_search *search, segment line) {
    for (int i = 0; i < 2 * search->barrier_count; i++) {
        vec corner = barrier_end(search, i);
        if (boxes_are_near(line, (segment){corner, corner}, PASSING) &&
            distance_from(line, corner) <
                least(PASSING,
                      least(vec_distance(corner, line.from), vec_distance(corner, line.to)) / 2)) {
            return !is_at_barrier(search, line);
        }
    }
    return false;
}

static bool holds_barrier(const barrier_search *search, const vec corners[3]) {
    for (int i = 0; i < search->barrier_count; i++) {
        if (enters_triangle(search->barriers[i], corners)) {
            return true;
        }
    }
    return false;
}

// Of three corners in a row. Only as much of the notch is looked at as both its sides reach.
static bool is_open_notch(const barrier_search *search, vec before, vec middle, vec after) {
    double depth = least(vec_distance(before, middle), vec_distance(after, middle));
    const vec corners[] = {vec_along(middle, vec_unit(vec_sub(after, middle)), depth), middle,
                           vec_along(middle, vec_unit(vec_sub(before, middle)), depth)};
    return vec_distance(before, after) > THINNEST_TRIANGLE && !holds_barrier(search, corners);
}

static bool fits(const filler *work, segment base, apex tip) {
    const barrier_search *search = work->search;
    const vec corners[] = {base.to, base.from, tip.at};
    if (holds_barrier(search, corners) ||
        (tip.corner < 0 && clearance(search, tip.at) < SKIN - TOUCHING)) {
        return false;
    }
    const front_corner *from = corner_of(work, work->corner);
    if ((tip.corner != from->previous && grazes(search, (segment){work->edge.from, tip.at})) ||
        (tip.corner != corner_of(work, from->next)->next &&
         grazes(search, (segment){tip.at, work->edge.to}))) {
        return false;
    }
    vec before = corner_of(work, from->previous)->at;
    vec after = corner_of(work, corner_of(work, from->next)->next)->at;
    const bool may_close[] = {is_open_notch(search, before, work->edge.from, tip.at),
                              is_open_notch(search, tip.at, work->edge.to, after)};
    return am_front_has_room(&work->outline, work->corner, tip.at, tip.corner, may_close);
}

// Null if none of those on offer fits.
static const apex *best_apex(filler *work) {
    segment base = {clear_of_barriers(work, work->edge.from, work->edge.to),
                    clear_of_barriers(work, work->edge.to, work->edge.from)};
    const apex *best = NULL;
    for (size_t i = 0; i < work->apexes.count; i++) {
        const apex *one = &work->apexes.items[i];
        best = (!best || one->rank < best->rank) && fits(work, base, *one) ? one : best;
    }
    return best;
}

static bool list_edge(filler *work, int32_t corner) {
    front_corner *own = corner_of(work, corner);
    if (own->is_listed || own->is_gone || own->is_final) {
        return true;
    }
    own->is_listed = true;
    return ARRAY_PUSH(work->outline.memory, work->pending, corner);
}

// Of an edge that the last triangle has made. Its neighbours may now have a corner to cut off.
static bool list_new_edge(filler *work, int32_t corner) {
    front_corner *own = corner_of(work, corner);
    own->is_final = is_at_barrier(work->search, front_edge(&work->outline, corner).line);
    return list_edge(work, own->previous) && list_edge(work, own->next) && list_edge(work, corner);
}

static point3d point_of(const front_corner *corner) {
    return baked_point(corner->at, corner->height);
}

static bool advance(filler *work, apex tip) {
    const front_corner *from = corner_of(work, work->corner);
    front_corner third = tip.corner >= 0
                             ? *corner_of(work, tip.corner)
                             : (front_corner){.at = tip.at,
                                              .height = am_height_beyond(work->search, tip.at),
                                              .moved = moved_to(work, tip.at)};
    triangle3d added = {{point_of(corner_of(work, from->next)), point_of(from), point_of(&third)}};
    if (!ARRAY_PUSH(work->ground_memory, *work->ground, added)) {
        return false;
    }
    if (tip.corner < 0) {
        return am_front_insert(&work->outline, work->corner, third) &&
               list_new_edge(work, work->corner) &&
               list_new_edge(work, corner_of(work, work->corner)->next);
    }
    int32_t cut_off = tip.corner == from->previous ? work->corner : from->next;
    return am_front_remove(&work->outline, cut_off) &&
           list_new_edge(work, corner_of(work, cut_off)->previous);
}

// The share of the way along the edge at which it passes a barrier's corner closely, or else zero.
static double share_at_corner(const filler *work) {
    double length = vec_distance(work->edge.from, work->edge.to);
    for (int i = 0; i < 2 * work->search->barrier_count; i++) {
        vec corner = barrier_end(work->search, i);
        double share = share_nearest(work->edge, corner);
        if (least(share, 1 - share) * length > PASSING &&
            distance_from(work->edge, corner) < PASSING) {
            return share;
        }
    }
    return 0;
}

static bool split_edge(filler *work, int32_t corner, double share) {
    const front_corner *from = corner_of(work, corner);
    const front_corner *to = corner_of(work, from->next);
    front_corner middle = {.at = point_along((segment){from->at, to->at}, share),
                           .height = from->height + share * (to->height - from->height),
                           .moved = from->moved + share * (to->moved - from->moved),
                           .is_part = true};
    return list_edge(work, from->previous) && list_edge(work, from->next) &&
           am_front_insert(&work->outline, corner, middle) && list_edge(work, corner) &&
           list_edge(work, corner_of(work, corner)->next);
}

// It is halved later, unless a neighbour has taken it in by then. One half may have room.
static bool list_stuck(filler *work) {
    return vec_distance(work->edge.from, work->edge.to) < SHORTEST_HALVED * work->cell ||
           ARRAY_PUSH(work->outline.memory, work->stuck,
                      (stuck_edge){work->corner, corner_of(work, work->corner)->next});
}

static bool halve_if_stuck(filler *work, stuck_edge stuck) {
    const front_corner *from = corner_of(work, stuck.from);
    return from->is_gone || from->next != stuck.to || split_edge(work, stuck.from, 0.5);
}

static bool move_edge(filler *work, int32_t corner) {
    ground_edge edge = front_edge(&work->outline, corner);
    work->corner = corner;
    work->edge = edge.line;
    if (!am_find_barriers(work->search, edge, SEARCHED * work->cell)) {
        return list_stuck(work);
    }
    if (work->search->barrier_count == 0 || is_at_barrier(work->search, edge.line)) {
        corner_of(work, corner)->is_final = true;
        return true;
    }

    // A corner that the outline has already goes before any new one.
    int32_t next = corner_of(work, corner)->next;
    work->apexes.count = 0;
    if (!offer_neighbour(work, corner, corner_of(work, corner)->previous) ||
        !offer_neighbour(work, next, corner_of(work, next)->next)) {
        return false;
    }
    const apex *best = best_apex(work);
    if (!best) {
        work->apexes.count = 0;
        if (!offer_skin(work)) {
            return false;
        }
        best = best_apex(work);
    }
    if (best) {
        return advance(work, *best);
    }
    double share = share_at_corner(work);
    return share > 0 ? split_edge(work, corner, share) : list_stuck(work);
}

static bool fill(filler *work) {
    bool done = true;
    for (int32_t i = 0; done && i < (int32_t)work->outline.corners.count; i++) {
        done = list_edge(work, i);
    }
    while (done && work->pending.count + work->stuck.count > 0) {
        if (work->pending.count == 0) {
            done = halve_if_stuck(work, work->stuck.items[--work->stuck.count]);
            continue;
        }
        int32_t corner = work->pending.items[--work->pending.count];
        corner_of(work, corner)->is_listed = false;
        done = corner_of(work, corner)->is_gone || corner_of(work, corner)->is_final ||
               move_edge(work, corner);
    }
    return done;
}

bool am_add_fringe(heap *memory, const mesh3d *faces, const bool *is_ground,
                   const level_settings *settings, mesh3d *ground) {
    heap scratch = am_heap_create(memory->allocator);
    filler work = {.search = am_barrier_search_create(&scratch, faces, is_ground, settings),
                   .cell = settings->cell,
                   .ground_memory = memory,
                   .ground = ground};
    size_t first = ground->count;
    bool done = work.search && am_front_trace(&scratch, ground, &work.outline) && fill(&work);
    am_heap_destroy(&scratch);
    return done && am_drop_overlaps(memory->allocator, ground, first);
}
