// The order to a group: a place in the block for each member, where the target has room for it.

#include "agents/placing.h"
#include "map/ray.h"
#include "orders/briefs.h"
#include "orders/marching.h"
#include "orders/settling.h"
#include "traffic/standing.h"

static const double PITCH = 4.5; // radii between places in a square
static const double SCATTERED =
    12; // squares of that pitch for each member, in the floor that they cover
static const double LEAST_GAP = 0.5; // radii between two places

typedef struct forming {
    orders_state *orders;
    marcher *members;
    int32_t count;
    vec *offsets; // from the middle
    disc_index taken;
} forming;

// By the area of the rectangle that has the same spread.
static bool is_scattered(const forming *block, double pitch) {
    double xx = pitch * pitch / 12;
    double yy = xx;
    double xy = 0;
    for (const vec *offset = block->offsets; offset < block->offsets + block->count; offset++) {
        xx += offset->x * offset->x / block->count;
        yy += offset->y * offset->y / block->count;
        xy += offset->x * offset->y / block->count;
    }
    return 12 * sqrt(most(xx * yy - xy * xy, 0)) > SCATTERED * pitch * pitch * block->count;
}

static void lay_out_square(const forming *block, double pitch, vec ahead) {
    int32_t files = 1;
    while (files * files < block->count) {
        files++;
    }
    int32_t ranks = (block->count + files - 1) / files;
    for (int32_t i = 0; i < block->count; i++) {
        int32_t rank = i / files;
        int32_t abreast = rank + 1 < ranks ? files : block->count - rank * files;
        block->offsets[i] = vec_along(vec_scale(ahead, pitch * ((ranks - 1) / 2.0 - rank)),
                                      vec_left(ahead), pitch * (i % files - (abreast - 1) / 2.0));
    }
}

static void lay_out(const forming *block, vec target_point, vec facing) {
    const orders_state *orders = block->orders;
    vec middle = {0, 0};
    vec heading = {0, 0};
    double pitch = 0;
    for (const marcher *one = block->members; one < block->members + block->count; one++) {
        middle = vec_along(middle, one->at, 1.0 / block->count);
        heading = vec_along(heading, vec_widen(am_heading_of(orders->travel, one->index)),
                            1.0 / block->count);
        pitch = most(pitch, PITCH * orders->all->bodies[one->index].radius);
    }
    bool turns = vec_length(facing) > 0 && vec_length(heading) > 0.5;
    vec turn = turns
                   ? (vec){vec_dot(vec_unit(heading), facing), vec_cross(vec_unit(heading), facing)}
                   : (vec){1, 0};
    for (int32_t i = 0; i < block->count; i++) {
        vec offset = vec_sub(block->members[i].at, middle);
        block->offsets[i] = vec_along(vec_scale(offset, turn.x), vec_left(offset), turn.y);
    }
    if (is_scattered(block, pitch)) {
        vec ahead = vec_length(facing) > 0 ? facing : vec_unit(vec_sub(target_point, middle));
        lay_out_square(block, pitch, vec_length(ahead) > 0 ? ahead : (vec){1, 0});
    }
}

// Straight, or round a pillar by either side. If it is stopped, that is on the straight line.
static ray reach_out(const nav_state *nav, location middle, vec offset) {
    vec from = grid_metres(middle.at);
    grid_point to = grid_snap(vec_add(from, offset));
    ray straight = am_cast_ray(nav_mesh(nav), nav->shut.items, middle, to);
    for (int side = -1; straight.is_stopped && side <= 1; side += 2) {
        vec bend = vec_along(vec_along(from, offset, 0.5), vec_left(offset), 0.5 * side);
        ray out = am_cast_ray(nav_mesh(nav), nav->shut.items, middle, grid_snap(bend));
        out = out.is_stopped ? out : am_cast_ray(nav_mesh(nav), nav->shut.items, out.end, to);
        if (!out.is_stopped) {
            return out;
        }
    }
    return straight;
}

static vec push_from_taken(const void *context, location where, double radius) {
    return am_discs_push(context, grid_metres(where.at), 0, radius, NULL, NULL);
}

// Those whose places are free go first, and the others get the nearest that are left.
static void find_places(forming *block, location middle) {
    const nav_state *nav = block->orders->nav;
    for (int pass = 0; pass < 2; pass++) {
        for (int32_t i = 0; i < block->count; i++) {
            ray out = reach_out(nav, middle, block->offsets[i]);
            if (out.is_stopped != (pass == 1)) {
                continue;
            }
            double radius = block->orders->all->bodies[block->members[i].index].radius;
            vec back = vec_sub(grid_metres(middle.at), grid_metres(out.end.at));
            if (out.is_stopped) {
                vec short_of = vec_along(grid_metres(out.end.at), vec_unit(back),
                                         least(radius, vec_length(back)));
                out = am_cast_ray(nav_mesh(nav), nav->shut.items, middle, grid_snap(short_of));
            }
            room_request wanted = {
                .where = {nav_from_local(nav, out.end.at), out.end.surface},
                .radius = clamp(route_radius(radius), AMBLE_MIN_RADIUS, AMBLE_MAX_RADIUS),
                .leeway = 2 * PITCH * radius + vec_length(back),
                .push = push_from_taken,
                .bodies = &block->taken};
            location *goal = &block->members[i].goal;
            *goal = am_find_room(nav, wanted, goal, NULL) == AMBLE_OK ? *goal : middle;
            am_discs_put(&block->taken, (uint32_t)i, goal->at, 0,
                         (float)((1 + LEAST_GAP) * radius));
        }
    }
}

// Where the block's middle can be. False when memory runs out.
static bool find_middle(orders_state *orders, int32_t index, location *middle, brief *terms) {
    const body *self = &orders->all->bodies[index];
    bool is_cut_off = terms->seeks_nearest && am_reach(orders->traffic, index, *middle) != AMBLE_OK;
    if (am_connection_has_failed(&orders->travel->ties)) {
        return false;
    }
    if (is_cut_off) {
        terms->falls_short = true;
        orders->settled.reach.map.has_failed = false;
        return am_find_nearest_reachable(orders, index, *middle, false, middle);
    }
    fitting disc = {.mesh = nav_mesh(orders->nav),
                    .radius = route_radius(self->radius),
                    .leeway = self->radius + AMBLE_POINT_LEEWAY};
    location free;
    *middle = am_nearest_free_point(&disc, *middle, &free) ? free : *middle;
    return true;
}

static void send_members(forming *block, location middle, brief terms, keyed *scratch) {
    orders_state *orders = block->orders;
    lay_out(block, grid_metres(middle.at), vec_widen(terms.facing));
    if (am_mesh_locate_on(nav_mesh(orders->nav), middle) != NOWHERE) {
        find_places(block, middle);
    }
    am_match_goals(orders->all, block->members, block->count, scratch);
    terms.group = orders->last_group = orders->last_group % UINT32_MAX + 1;
    for (const marcher *one = block->members; one < block->members + block->count; one++) {
        am_order_send(orders, one->index,
                      (given_order){.point = block->members[one->match].goal, .state = GIVEN_ONCE},
                      terms);
        brief_of(orders, one->index)->falls_short = terms.falls_short;
    }
    orders->group_age = REVIEW_INTERVAL;
}

bool am_order_group(orders_state *orders, const int32_t *indices, int32_t count, location point,
                    brief terms) {
    heap scratch = am_heap_create(orders->all->memory->allocator);
    forming block = {orders, HEAP_NEW(&scratch, marcher, (size_t)count), count,
                     .offsets = HEAP_NEW(&scratch, vec, (size_t)count)};
    keyed *order = HEAP_NEW(&scratch, keyed, 3 * (size_t)count);
    bool is_ready = block.members && block.offsets && order &&
                    am_discs_reserve(&block.taken, &scratch, (size_t)count) &&
                    find_middle(orders, indices[0], &point, &terms);
    for (int32_t i = 0; is_ready && i < count; i++) {
        block.members[i] =
            (marcher){indices[i], grid_metres(orders->all->bodies[indices[i]].at), .goal = point};
        is_ready = am_reserve_brief(orders, indices[i]);
    }
    if (is_ready) {
        send_members(&block, point, terms, order);
    }
    am_heap_destroy(&scratch);
    return is_ready;
}
