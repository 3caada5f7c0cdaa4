// Follows a route through a queue, until it meets a way or comes out onto free floor.

#include "usage/queue_heads.h"

#include "scenario/level.h"
#include "survey/crossings.h"
#include "usage/floor_parts.h"
#include "world/route_walk.h"

static const double QUEUE_CELL = 1; // metres along a side

static uint64_t key_at(int floor, double x, double y) {
    return cell_key(floor, round_down(x / QUEUE_CELL), round_down(y / QUEUE_CELL));
}

bool am_queues_mark(const transit_job *job, const amble_agent_state *people, size_t count) {
    am_table_clear(&job->log->queued_cells);
    for (size_t i = 0; i < count; i++) {
        const wayfarer *who = &job->log->people[people[i].pose.tag];
        if (is_queueing(who->stay) &&
            am_table_add(&job->log->queued_cells, job->memory,
                         key_at(who->at.floor, who->held_at.x, who->held_at.y)) < 0) {
            return false;
        }
    }
    return true;
}

// In any of the four nearest cells.
static bool is_in_a_queue(const transit_log *log, amble_location at) {
    for (int corner = 0; corner < 4; corner++) {
        double x = at.point.x + (corner & 1 ? QUEUE_CELL : -QUEUE_CELL) / 2;
        double y = at.point.y + (corner & 2 ? QUEUE_CELL : -QUEUE_CELL) / 2;
        if (am_table_find(&log->queued_cells, key_at(at.floor, x, y)) >= 0) {
            return true;
        }
    }
    return false;
}

typedef struct queue_walk {
    const transit_job *job;
    amble_location at;
    vec heading;
    bool has_begun;
    double free;  // metres since it was last in a queue
    uint32_t way; // one more than the way that it has met, or zero
} queue_walk;

static bool goes_on(const queue_walk *walk) {
    return !walk->way && walk->free < FREE_WALK;
}

static bool visit(void *context, amble_location to) {
    queue_walk *walk = context;
    double length = vec_distance(walk->at.point, to.point);
    walk->way = am_way_between(walk->job, walk->at, to);
    walk->free = is_in_a_queue(walk->job->log, to) ? 0 : walk->free + length;
    walk->heading = length > 0 ? vec_unit(vec_sub(to.point, walk->at.point)) : walk->heading;
    walk->at = to;
    walk->has_begun = true;
    return goes_on(walk);
}

// A route ends before a link, and at the edge of an exit that may have a door in it.
static uint32_t way_at_end(const queue_walk *walk, const amble_agent_state *who,
                           amble_shapes exits) {
    if (who->link.number != 0) {
        return am_way_of_link(walk->job->scene, who->link);
    }
    const amble_shape *exit = am_nearest_exit(exits, walk->at);
    if (!exit) {
        return 0;
    }
    vec before = vec_along(walk->at.point, walk->heading, -who->pose.radius);
    amble_location beyond = {am_beyond_exit(exit, before, walk->at.point), walk->at.floor};
    return am_way_between(walk->job, walk->at, beyond);
}

bool am_queue_find_head(const transit_job *job, const amble_agent_state *who, amble_shapes exits) {
    queue_walk walk = {job, {who->pose.position, who->pose.floor}, .heading = who->pose.heading};
    if (!am_walk_route(job->world, job->memory->allocator, who->pose.id,
                       (route_visitor){visit, &walk})) {
        return false;
    }
    job->log->people[who->pose.tag].awaited =
        walk.has_begun && goes_on(&walk) ? way_at_end(&walk, who, exits) : walk.way;
    return true;
}
