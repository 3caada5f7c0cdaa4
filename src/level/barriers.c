// Cuts the faces near an edge down to the heights that matter there, and takes their outlines.

#include "level/barriers.h"

// All in metres.
static const double HAIR = 0.001;         // by which faces may miss each other, and be in line
static const double BEHIND = 0.02;        // the edge, that is searched too
static const double HEIGHT_DOUBT = 0.1;   // by which baked ground may be higher than the model's
static const double CEILING_DOUBT = 0.02; // likewise, where it is level
static const double SHORTEST_RUN = 0.5;   // over which an edge's rise tells the slope

barrier_search *am_barrier_search_create(heap *memory, const mesh3d *faces, const bool *is_ground,
                                         const level_settings *settings) {
    barrier_search *search = HEAP_NEW(memory, barrier_search, 1);
    grid_block *blocks = HEAP_NEW(memory, grid_block, faces->count);
    for (size_t i = 0; blocks && i < faces->count; i++) {
        blocks[i] = face_block(&faces->items[i]);
    }
    if (!search || !blocks ||
        !am_block_tree_build(memory, blocks, (int32_t)faces->count, &search->tree)) {
        return NULL;
    }
    am_heap_release(memory, blocks);
    search->faces = faces;
    search->is_ground = is_ground;
    search->settings = settings;
    return search;
}

// Metres along the edge, and beyond it.
static vec offset_of(const barrier_search *search, vec point) {
    vec offset = vec_sub(point, search->edge.line.from);
    return (vec){vec_dot(offset, search->along), vec_cross(offset, search->along)};
}

// Of the plane that slopes as the edge does.
static double plane_height(const barrier_search *search, vec point) {
    const double *heights = search->edge.heights;
    double slope = (heights[1] - heights[0]) / most(search->length, SHORTEST_RUN);
    return (heights[0] + heights[1]) / 2 +
           slope * (offset_of(search, point).x - search->length / 2);
}

// Keeps the part in which `values`, one for each corner, is not negative.
static void cut(cut_face *face, const double *values) {
    cut_face whole = *face;
    face->count = 0;
    for (int i = 0; i < whole.count && face->count + 2 <= MOST_CUT_CORNERS; i++) {
        int next = (i + 1) % whole.count;
        if (values[i] >= 0) {
            face->corners[face->count++] = whole.corners[i];
        }
        if (values[i] * values[next] < 0) {
            double share = values[i] / (values[i] - values[next]);
            face->corners[face->count].at =
                point_along((segment){whole.corners[i].at, whole.corners[next].at}, share);
            face->corners[face->count++].height =
                whole.corners[i].height +
                share * (whole.corners[next].height - whole.corners[i].height);
        }
    }
}

// The part of a face that is between two heights above the edge's plane.
static cut_face slice(const barrier_search *search, const triangle3d *face, double low,
                      double high) {
    cut_face part = {.count = 3};
    bool is_flipped = triangle_normal(face).z < 0;
    for (int k = 0; k < 3; k++) {
        point3d at = face->corners[is_flipped ? 2 - k : k];
        part.corners[k].at = (vec){at.x, at.y};
        part.corners[k].height = at.z;
    }
    for (int side = 0; side < 2; side++) {
        double values[MOST_CUT_CORNERS];
        for (int i = 0; i < part.count; i++) {
            double above = part.corners[i].height - plane_height(search, part.corners[i].at);
            values[i] = side == 0 ? above - low : high - above;
        }
        cut(&part, values);
    }
    return part;
}

static segment side_at(const cut_face *face, int corner) {
    return (segment){face->corners[corner].at, face->corners[(corner + 1) % face->count].at};
}

// False if none of it is in reach.
static bool trim_to_reach(const barrier_search *search, segment *line) {
    vec from = offset_of(search, line->from);
    vec to = offset_of(search, line->to);
    double reach = search->reach;
    stretch part = where_positive((stretch){0, 1}, from.y + BEHIND, to.y + BEHIND);
    part = where_positive(part, reach - from.y, reach - to.y);
    part = where_positive(part, from.x + reach, to.x + reach);
    part = where_positive(part, search->length + reach - from.x, search->length + reach - to.x);
    *line = (segment){point_along(*line, part.first), point_along(*line, part.last)};
    return part.first < part.last && vec_distance(line->from, line->to) > HAIR / 10;
}

// Lengthens `line` to take in another that overlaps it, or goes straight on from it.
static bool absorb(segment *line, segment other) {
    double length = vec_distance(line->from, line->to);
    double other_length = vec_distance(other.from, other.to);
    segment longer = length > other_length ? *line : other;
    segment shorter = length > other_length ? other : *line;
    length = most(length, other_length);
    if (most(fabs(side_of(longer, shorter.from)), fabs(side_of(longer, shorter.to))) >
        HAIR / 2 * length) {
        return false;
    }
    vec along = vec_scale(vec_sub(longer.to, longer.from), 1 / length);
    double start = vec_dot(vec_sub(shorter.from, longer.from), along);
    double end = vec_dot(vec_sub(shorter.to, longer.from), along);
    if (least(start, end) > length + HAIR || most(start, end) < -HAIR) {
        return false;
    }
    shorter = start < end ? shorter : (segment){shorter.to, shorter.from};
    *line = (segment){least(start, end) < 0 ? shorter.from : longer.from,
                      most(start, end) > length ? shorter.to : longer.to};
    return true;
}

// A straight wall is one barrier, however many faces it has.
static void add_barrier(barrier_search *search, segment line) {
    for (int i = search->barrier_count - 1; i >= 0; i--) {
        if (boxes_are_near(line, search->barriers[i], HAIR) && absorb(&line, search->barriers[i])) {
            search->barriers[i] = search->barriers[--search->barrier_count];
        }
    }
    search->is_full |= search->barrier_count == MOST_BARRIERS;
    if (!search->is_full) {
        search->barriers[search->barrier_count++] = line;
    }
}

static double highest_step(const level_settings *settings) {
    return most(settings->climb - HEIGHT_DOUBT, settings->climb / 2);
}

// A steep face that is too high to step on is in the way from its foot up.
static void add_wall(barrier_search *search, const triangle3d *face, bool is_ground) {
    double ceiling = search->settings->headroom - CEILING_DOUBT;
    cut_face part = slice(search, face, highest_step(search->settings), ceiling);
    if (part.count > 0 && !is_ground) {
        part = slice(search, face, 0, ceiling);
    }
    for (int i = 0; i < part.count; i++) {
        segment line = side_at(&part, i);
        if (trim_to_reach(search, &line)) {
            add_barrier(search, line);
        }
    }
}

static void add_support(barrier_search *search, const triangle3d *face) {
    const level_settings *settings = search->settings;
    support one = {slice(search, face, -settings->climb, highest_step(settings)),
                   {INFINITY, INFINITY},
                   {-INFINITY, -INFINITY}};
    for (int i = 0; i < one.shape.count; i++) {
        vec at = one.shape.corners[i].at;
        one.low = (vec){least(one.low.x, at.x), least(one.low.y, at.y)};
        one.high = (vec){most(one.high.x, at.x), most(one.high.y, at.y)};
    }
    search->is_full |= search->support_count == MOST_SUPPORTS;
    if (one.shape.count >= 3 && !search->is_full) {
        search->supports[search->support_count++] = one;
    }
}

static stretch part_over(const support *one, segment line) {
    stretch part = {0, boxes_are_near(line, (segment){one->low, one->high}, 0)};
    for (int i = 0; part.first < part.last && i < one->shape.count; i++) {
        part = part_left_of(side_at(&one->shape, i), line, part);
    }
    return part;
}

// Adds as barriers the parts of a support's side that have no ground just beyond them. A crack of
// under half a cell is no drop, as Recast does not see one. The support's neighbours in the list
// tend to be its neighbours on the ground, so they are tried first.
static void add_drops(barrier_search *search, int own, segment line) {
    int count = search->support_count;
    vec outwards = vec_left(vec_unit(vec_sub(line.from, line.to)));
    double hair = HAIR / vec_distance(line.from, line.to);
    for (double done = 0; done < 1 - hair;) {
        stretch next = {1, 1}; // the first that has ground beyond it
        for (int i = 0; i < 2 * count && next.first > done + hair; i++) {
            double gap = i < count ? HAIR : search->settings->cell / 2;
            int away = (i % count + 1) / 2;
            stretch part = part_over(
                &search->supports[(own + (i % count % 2 ? away : count - away)) % count],
                (segment){vec_along(line.from, outwards, gap), vec_along(line.to, outwards, gap)});
            bool is_ahead = part.last > most(part.first, done);
            next = is_ahead && part.first < next.first ? part : next;
        }
        if (next.first > done + hair) {
            add_barrier(search, (segment){point_along(line, done), point_along(line, next.first)});
        }
        done = next.last;
    }
}

static grid_block block_in_reach(const barrier_search *search) {
    const ground_edge *edge = &search->edge;
    double rise = fabs(edge->heights[1] - edge->heights[0]) * search->reach /
                  most(search->length, SHORTEST_RUN);
    box3d box = {
        {(float)edge->line.from.x, (float)edge->line.from.y,
         (float)(least(edge->heights[0], edge->heights[1]) - rise - search->settings->climb)},
        {(float)edge->line.to.x, (float)edge->line.to.y,
         (float)(most(edge->heights[0], edge->heights[1]) + rise + search->settings->headroom)}};
    return block_round(box, search->reach * (fabs(search->along.x) + fabs(search->along.y)) +
                                search->settings->cell);
}

// The tree's blocks are square to the axes, and the edge may not be.
static bool is_out_of_reach(const barrier_search *search, const triangle3d *face) {
    double spare = search->settings->cell; // for ground beyond a crack
    vec low = {INFINITY, INFINITY};
    vec high = {-INFINITY, -INFINITY};
    for (int k = 0; k < 3; k++) {
        vec at = offset_of(search, (vec){face->corners[k].x, face->corners[k].y});
        low = (vec){least(low.x, at.x), least(low.y, at.y)};
        high = (vec){most(high.x, at.x), most(high.y, at.y)};
    }
    return high.y < -BEHIND - spare || low.y > search->reach + spare ||
           high.x < -search->reach - spare || low.x > search->length + search->reach + spare;
}

bool am_find_barriers(barrier_search *search, ground_edge edge, double reach) {
    search->edge = edge;
    search->along = vec_unit(vec_sub(edge.line.to, edge.line.from));
    search->length = vec_distance(edge.line.from, edge.line.to);
    search->reach = reach;
    search->barrier_count = search->support_count = 0;
    search->is_full = false;
    for (block_search near = am_block_search(&search->tree, block_in_reach(search));
         !search->is_full && block_search_next(&near);) {
        const triangle3d *face = &search->faces->items[near.item];
        if (is_out_of_reach(search, face)) {
            continue;
        }
        if (normal_length(triangle_normal(face)) > 0) {
            add_wall(search, face, search->is_ground[near.item]);
        }
        if (search->is_ground[near.item]) {
            add_support(search, face);
        }
    }
    for (int i = 0; !search->is_full && i < search->support_count; i++) {
        for (int k = 0; k < search->supports[i].shape.count; k++) {
            segment line = side_at(&search->supports[i].shape, k);
            if (trim_to_reach(search, &line)) {
                add_drops(search, i, line);
            }
        }
    }
    return !search->is_full;
}

// Of the highest support there; minus infinity if there is none.
static double model_height(const barrier_search *search, vec point) {
    double height = -INFINITY;
    for (int i = 0; i < search->support_count; i++) {
        const cut_face *face = &search->supports[i].shape;
        for (int k = 2; k < face->count; k++) {
            const int corners[] = {0, k - 1, k};
            double sum = 0;
            double area = 0;
            bool holds = true;
            for (int j = 0; j < 3; j++) {
                double weight = side_of((segment){face->corners[corners[(j + 1) % 3]].at,
                                                  face->corners[corners[(j + 2) % 3]].at},
                                        point);
                holds &= weight >= 0;
                area += weight;
                sum += weight * face->corners[corners[j]].height;
            }
            height = holds && area > 0 ? most(height, sum / area) : height;
        }
    }
    return height;
}

// It is as far above the model as the nearest point of the edge is.
double am_height_beyond(const barrier_search *search, vec point) {
    const ground_edge *edge = &search->edge;
    double share = clamp(offset_of(search, point).x / search->length, 0, 1);
    double rise =
        model_height(search, point) - model_height(search, point_along(edge->line, share));
    return edge->heights[0] + share * (edge->heights[1] - edge->heights[0]) +
           (isfinite(rise) ? rise : 0);
}
