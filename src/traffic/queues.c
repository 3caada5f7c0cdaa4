// Where those who wait for a spot stand: along the queue's line, and when that is full, nearby.

#include "traffic/standing.h"

#include <string.h>

// All in radii.
static const double QUEUE_GAP = 1.25; // between bodies in the line
static const double JOINING = 7.5;    // this near the tail, an agent has its place in the queue
static const double NEARBY = 12.5;    // how far a few waiters spread; more spread further
static const double PASSAGE_ROOM = 3; // left free beside the line and the spots

// How much a point loses, against radii of overlap with somebody else who waits.
static const double PER_RADIUS_AWAY = 0.02;
static const double OUT_OF_SIGHT = 1.5;
static const double IN_A_LANE = 15;

enum {
    DRAWS = 32,
    MOST_DRAWS = 400, // further and further out, while every point is in a lane
};

static int32_t index_of(const traffic_state *traffic, const waiter *one) {
    return index_in_slot(traffic->all, one->slot);
}

// The point so far along the line, and the direction towards its head. False past its tail.
static bool point_in_line(const spot_group *group, double along, location *point, vec *forward) {
    for (size_t i = 1; i < group->line_count; i++) {
        vec span = vec_sub(group->line[i], group->line[i - 1]);
        double length = vec_length(span);
        if (along <= length && length > 0) {
            vec at = vec_along(group->line[i - 1], span, along / length);
            *point = (location){grid_snap(at), group->line_floor};
            *forward = vec_scale(span, -1 / length);
            return true;
        }
        along -= length;
    }
    return false;
}

// Radii by which a body there would be in the way of the group's spots and its line.
static double encroachment(const spot_group *group, location where, double radius) {
    vec point = grid_metres(where.at);
    double worst = 0;
    double room = most(group->clearance, 2 * radius) + PASSAGE_ROOM * radius;
    for (box_search near = spots_round(group, point, room); box_search_next(&near);) {
        location there = group->spots[near.item].at;
        if (there.surface == where.surface) {
            worst = most(worst, room - location_distance(where, there));
        }
    }
    for (size_t i = 1; group->line_floor == where.surface && i < group->line_count; i++) {
        double distance = distance_to_segment(point, group->line[i - 1], group->line[i]);
        worst = most(worst, (2 + PASSAGE_ROOM) * radius - distance);
    }
    return worst / radius;
}

// Whether there is open floor beside the point, a body's width away from the walls.
static bool leaves_room_to_pass(const traffic_state *traffic, location where, double radius) {
    const int bearings = 6;
    const navmesh *mesh = traffic->nav->solid;
    for (int i = 0; i < bearings; i++) {
        vec beside =
            vec_along(grid_metres(where.at), am_direction((double)i / bearings), 2 * radius);
        location there = {grid_snap(beside), where.surface};
        if (am_mesh_wall_distance_on(mesh, there, 2 * radius) >= 2 * radius &&
            am_mesh_locate_on(mesh, there) != NOWHERE) {
            return true;
        }
    }
    return false;
}

// Whether there is floor at both, but no way between that is as wide as this.
static bool is_narrower(const traffic_state *traffic, location from, location to, double width) {
    const navmesh *mesh = nav_mesh(traffic->nav);
    int32_t start = am_mesh_locate_on(mesh, from);
    int32_t end = am_mesh_locate_on(mesh, to);
    am_connect_from(&traffic->travel->ties, traffic->memory, ways_of(traffic->travel), start, from,
                    width);
    return start != NOWHERE && end != NOWHERE && !am_is_connected(&traffic->travel->ties, end, to);
}

bool am_is_through_a_gap(const traffic_state *traffic, const body *self, location point) {
    return is_narrower(traffic, location_of(self), point, 2 * PASSAGE_ROOM * self->radius);
}

// Whether the agent would have to pass the point that it waits for, as at a line of gates.
static bool is_beyond(const traffic_state *traffic, int32_t index, location point,
                      location centre) {
    const navmesh *map = &traffic->nav->map->mesh;
    location from = location_of(&traffic->all->bodies[index]);
    int32_t start = am_mesh_locate_on(map, from);
    int32_t middle = am_mesh_locate_on(map, centre);
    int32_t end = am_mesh_locate_on(map, point);
    return start != NOWHERE && middle != NOWHERE && end != NOWHERE &&
           am_mesh_widest_way(map, start, end) <= 1.01 * am_mesh_widest_way(map, start, middle) &&
           location_distance(from, point) > location_distance(from, centre) &&
           is_narrower(traffic, centre, point,
                       2 * PASSAGE_ROOM * traffic->all->bodies[index].radius);
}

// The best of some random points round `centre`; where the agent is, if none will do.
static location pick_nearby(traffic_state *traffic, const spot_group *group, int32_t index,
                            location centre, double range) {
    const body *self = &traffic->all->bodies[index];
    random_stream random = choice_stream(traffic->all, index);
    next_choice(traffic->all, index);
    release_ground(traffic->all, index);

    location best = location_of(self);
    double fewest = INFINITY;
    for (int draw = 0; draw < DRAWS || (fewest >= IN_A_LANE && draw < MOST_DRAWS); draw++) {
        double distance = range * most(1, (double)draw / DRAWS) * sqrt(random_unit(&random));
        vec at = vec_along(grid_metres(centre.at), am_direction(random_unit(&random)), distance);
        location point = {grid_snap(at), centre.surface};
        double score =
            am_stop_drawbacks(traffic, index, point) + PER_RADIUS_AWAY * distance / self->radius;
        if (score >= fewest) {
            continue;
        }
        score += (is_beyond(traffic, index, point, centre) ? IN_A_LANE : 0) +
                 (leaves_room_to_pass(traffic, point, self->radius) ? 0 : IN_A_LANE) +
                 encroachment(group, point, self->radius) +
                 (am_is_straight_way(traffic->nav->solid, centre, point) ? 0 : OUT_OF_SIGHT);
        if (score < fewest) {
            fewest = score;
            best = point;
        }
    }
    claim_ground(traffic->all, index, best);
    return best;
}

location am_pick_clear_of(traffic_state *traffic, const spot_group *group, int32_t index) {
    const body *self = &traffic->all->bodies[index];
    location here = {self->at, traffic->all->agents[index].floor};
    return pick_nearby(traffic, group, index, here, group->clearance + (NEARBY + 2) * self->radius);
}

// The tail of the line, or without one the nearest spot that the waiter could use.
static location gathering_point(const traffic_state *traffic, const spot_group *group,
                                const waiter *one) {
    if (group->line_count > 0) {
        return (location){grid_snap(group->line[group->line_count - 1]), group->line_floor};
    }
    int32_t nearest = am_nearest_spot(traffic, group, index_of(traffic, one));
    return group->spots[nearest == NOWHERE ? 0 : nearest].at;
}

static void send_to_post(traffic_state *traffic, waiter *one, post_kind kind, location post,
                         vec facing, request_receiver orders) {
    if (is_reach_in_doubt(traffic)) {
        return;
    }
    int32_t index = index_of(traffic, one);
    one->kind = kind;
    one->post = post;
    orders.receive(orders.context, (traffic_request){REQUEST_WALK_TO, index, post});
    claim_ground(traffic->all, index, post);
    set_visit(traffic, index, traffic->visits[index], vec_narrow(facing));
}

// The nearer a waiter is to the head of the queue, the nearer it stands.
static void wait_nearby(traffic_state *traffic, const spot_group *group, waiter *one,
                        request_receiver orders) {
    int32_t index = index_of(traffic, one);
    double ahead = (double)(one - group->waiters.items);
    double spread = (NEARBY + 3 * sqrt(ahead + 1)) * traffic->all->bodies[index].radius;
    location centre = gathering_point(traffic, group, one);
    location post = pick_nearby(traffic, group, index, centre, group->clearance + spread);
    vec facing = vec_unit(vec_sub(grid_metres(centre.at), grid_metres(post.at)));
    send_to_post(traffic, one, POST_NEARBY, post, facing, orders);
}

// False if the line has no room for the waiter so far along.
static bool wait_in_line(traffic_state *traffic, const spot_group *group, waiter *one, double along,
                         request_receiver orders) {
    location post;
    vec forward;
    if (!point_in_line(group, along, &post, &forward)) {
        return false;
    }
    if (one->kind == POST_IN_LINE && grid_equal(one->post.at, post.at)) {
        return true;
    }
    if (am_reach(traffic, index_of(traffic, one), post) != AMBLE_OK) {
        return false;
    }
    send_to_post(traffic, one, POST_IN_LINE, post, forward, orders);
    return true;
}

static bool has_reached_post(const traffic_state *traffic, const waiter *one) {
    int32_t index = index_of(traffic, one);
    const travel_state *travel = traffic->travel;
    return one->kind != POST_NONE &&
           (!has_order(&travel->legs[index]) ||
            (is_walking(travel, index) && !travel->legs[index].diverted &&
             metres_to_go(travel, index) < JOINING * traffic->all->bodies[index].radius));
}

static void admit_newcomers(const traffic_state *traffic, spot_group *group) {
    waiter *waiters = group->waiters.items;
    for (size_t i = group->joined; i < group->waiters.count; i++) {
        if (has_reached_post(traffic, &waiters[i])) {
            waiter newcomer = waiters[i];
            waiter *tail = &waiters[group->joined];
            memmove(tail + 1, tail, (i - group->joined) * sizeof *tail);
            *tail = newcomer;
            group->joined++;
        }
    }
}

// All who are still on their way make for the one place behind the last in line.
void am_arrange_queue(traffic_state *traffic, spot_group *group, request_receiver orders) {
    admit_newcomers(traffic, group);

    double taken = 0; // metres of the line, up to where the next body may begin
    for (size_t i = 0; i < group->waiters.count; i++) {
        waiter *one = &group->waiters.items[i];
        int32_t index = index_of(traffic, one);
        if (traffic->visits[index].stage != VISIT_WAITING) {
            continue;
        }
        double radius = traffic->all->bodies[index].radius;
        double along = taken > 0 ? taken + radius : 0;
        if (!wait_in_line(traffic, group, one, along, orders) && one->kind != POST_NEARBY) {
            wait_nearby(traffic, group, one, orders);
        }
        taken = i < group->joined ? along + (1 + QUEUE_GAP) * radius : taken;
    }
}
