// Follows each agent through doors, onto stairs and into lifts.

#include "usage/transits.h"

#include "map/map.h"
#include "scenario/level.h"
#include "survey/crossings.h"

static grid_box box_round(const scenario *scene, vec from, vec to) {
    return grid_box_round(vec_sub(from, scene->map->origin), vec_sub(to, scene->map->origin), 0);
}

bool am_transits_open(heap *memory, const scenario *scene, size_t agents, transit_log *log) {
    size_t count = scene->doors.count;
    *log = (transit_log){.people = HEAP_NEW(memory, wayfarer, agents),
                         .door_heights = HEAP_NEW(memory, double, count)};
    grid_box *boxes = HEAP_NEW(memory, grid_box, count);
    if (!log->people || !log->door_heights || !boxes) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        const amble_door_def *def = &scene->doors.items[i].def;
        amble_line line = am_lay_line(scene, def->line, def->height);
        vec middle = vec_scale(vec_add(line.from, line.to), 0.5);
        log->door_heights[i] = am_level_height(scene, (amble_location){middle, line.floor});
        boxes[i] = box_round(scene, line.from, line.to);
    }
    bool built = am_box_tree_build(memory, boxes, (int32_t)count, &log->doors);
    am_heap_release(memory, boxes);
    return built;
}

static void read_clock(const transit_job *job, wayfarer *who, const amble_agent_state *state) {
    double waited = state->waiting_time - who->clock;
    who->clock = state->waiting_time;
    if (waited > 0 && !who->is_riding) {
        who->stay.joined = who->stay.waited > 0 ? who->stay.joined : most(job->time - waited, 0);
        who->stay.waited += waited;
        who->held_at = state->pose.position;
    }
}

static void catch_up(const transit_job *job, wayfarer *who, amble_agent_id id) {
    amble_agent_state state;
    if (amble_agent_read(job->world, id, &state) == AMBLE_OK) {
        read_clock(job, who, &state);
    }
}

static bool book(const transit_job *job, wayfarer *who, size_t way, transit_direction direction) {
    transit made = {(uint32_t)way, (uint32_t)(who - job->log->people), direction, job->time,
                    who->stay};
    who->stay = (queue_stay){0};
    who->awaited = 0;
    return ARRAY_PUSH(job->memory, job->log->all, made);
}

// It was pushed back, or thought better of it, and so is in its queue again.
static void take_back(const transit_job *job, wayfarer *who, uint32_t number) {
    transit *made = &job->log->all.items[number - 1];
    if (made->before.waited > 0) {
        who->stay = (queue_stay){made->before.joined, made->before.waited + who->stay.waited};
        who->held_at = who->at.point;
    }
    made->direction = TRANSIT_NONE;
    made->before = (queue_stay){0};
}

static bool is_by_door(const transit_job *job, size_t index, int from_floor, int to_floor,
                       double height) {
    int floor = job->scene->doors.items[index].def.line.floor;
    return has_level(job->scene) ? fabs(job->log->door_heights[index] - height) < AMBLE_HEADROOM
                                 : floor == from_floor || floor == to_floor;
}

static bool pass_door(const transit_job *job, wayfarer *who, size_t index, int side) {
    transit_direction direction = side > 0 ? TRANSIT_FORWARDS : TRANSIT_BACKWARDS;
    const transit *last = who->in_doorway ? &job->log->all.items[who->in_doorway - 1] : NULL;
    if (last && last->way == index && last->direction != direction) {
        take_back(job, who, who->in_doorway);
        who->in_doorway = 0;
        return true;
    }
    bool booked = book(job, who, index, direction);
    who->in_doorway = booked ? (uint32_t)job->log->all.count : 0;
    return booked;
}

static bool pass_doors(const transit_job *job, wayfarer *who, const amble_pose *pose) {
    const door *doors = job->scene->doors.items;
    if (who->in_doorway &&
        am_is_clear_of(doors[job->log->all.items[who->in_doorway - 1].way].def.line, who->at.point,
                       pose->radius)) {
        who->in_doorway = 0;
    }
    grid_box move = box_round(job->scene, who->at.point, pose->position);
    for (box_search near = box_search_start(&job->log->doors, move); box_search_next(&near);) {
        size_t index = (size_t)near.item;
        int side = am_side_crossed_to(doors[index].def.line, who->at.point, pose->position);
        if (side != 0 && is_by_door(job, index, who->at.floor, pose->floor, pose->height)) {
            catch_up(job, who, pose->id);
            if (!pass_door(job, who, index, side)) {
                return false;
            }
        }
    }
    return true;
}

// The way that somebody goes who steps onto the stair there.
static transit_direction direction_from(const scenario *scene, int floor, vec at) {
    const amble_stair_def *def = &scene->stairs.items[(size_t)floor - scene->floors.count].def;
    return distance_to_segment(at, def->bottom.from, def->bottom.to) <
                   distance_to_segment(at, def->top.from, def->top.to)
               ? TRANSIT_FORWARDS
               : TRANSIT_BACKWARDS;
}

static size_t way_of_stair(const scenario *scene, int floor) {
    return first_stair_way(scene) + (size_t)floor - scene->floors.count;
}

static bool change_surface(const transit_job *job, wayfarer *who, const amble_pose *pose) {
    const scenario *scene = job->scene;
    if (who->on_stair && is_a_stair(scene, who->at.floor) &&
        job->log->all.items[who->on_stair - 1].direction ==
            direction_from(scene, who->at.floor, pose->position)) {
        take_back(job, who, who->on_stair);
    }
    who->on_stair = 0;
    if (!is_a_stair(scene, pose->floor)) {
        return true;
    }
    catch_up(job, who, pose->id);
    bool booked = book(job, who, way_of_stair(scene, pose->floor),
                       direction_from(scene, pose->floor, who->at.point));
    who->on_stair = booked ? (uint32_t)job->log->all.count : 0;
    return booked;
}

bool am_transits_follow(const transit_job *job, const amble_pose *pose) {
    wayfarer *who = &job->log->people[pose->tag];
    bool followed = !who->is_seen || who->is_riding ||
                    (pass_doors(job, who, pose) &&
                     (pose->floor == who->at.floor || change_surface(job, who, pose)));
    who->is_seen = true;
    who->at = (amble_location){pose->position, pose->floor};
    return followed;
}

static size_t way_of_lift(const scenario *scene, const scenario_lift *lift) {
    return first_lift_way(scene) + (size_t)(lift - scene->lifts.items);
}

uint32_t am_way_between(const transit_job *job, amble_location from, amble_location to) {
    const scenario *scene = job->scene;
    grid_box move = box_round(scene, from.point, to.point);
    for (box_search near = box_search_start(&job->log->doors, move); box_search_next(&near);) {
        size_t index = (size_t)near.item;
        if (am_side_crossed_to(scene->doors.items[index].def.line, from.point, to.point) != 0 &&
            is_by_door(job, index, from.floor, to.floor,
                       has_level(scene) ? am_level_height(scene, to) : 0)) {
            return (uint32_t)index + 1;
        }
    }
    bool steps_on = to.floor != from.floor && is_a_stair(scene, to.floor);
    return steps_on ? (uint32_t)way_of_stair(scene, to.floor) + 1 : 0;
}

uint32_t am_way_of_link(const scenario *scene, amble_link_id link) {
    const scenario_lift *lift = am_lift_of_link(scene, link);
    return lift ? (uint32_t)way_of_lift(scene, lift) + 1 : 0;
}

// One more than the way, or zero if it is none.
static uint32_t way_awaited(const scenario *scene, amble_wait wait) {
    if (wait.cause == AMBLE_WAIT_DOOR || wait.cause == AMBLE_WAIT_GATE) {
        return wait.which < scene->doors.count ? wait.which + 1 : 0;
    }
    return wait.cause == AMBLE_WAIT_LINK ? am_way_of_link(scene, (amble_link_id){wait.which}) : 0;
}

static bool leave_queue(const transit_job *job, wayfarer *who) {
    if (who->awaited && who->stay.waited > 0) {
        return book(job, who, who->awaited - 1, TRANSIT_NONE);
    }
    who->stay = (queue_stay){0};
    return true;
}

// Whether a wait has just reached the shortest stay, or twice that, or four times, and so on.
static bool has_doubled(double before, double now) {
    double mark = SHORTEST_STAY;
    while (mark <= before) {
        mark *= 2;
    }
    return now >= mark;
}

// Following a route is dear, so a head that was not found is looked for ever less often.
bool am_transits_look(const transit_job *job, const amble_agent_state *state, bool *is_head_due) {
    wayfarer *who = &job->log->people[state->pose.tag];
    double before = who->stay.waited;
    *is_head_due = false;
    read_clock(job, who, state);
    if (who->stay.waited == 0) {
        return true;
    }
    uint32_t awaited = way_awaited(job->scene, state->wait);
    who->awaited = awaited ? awaited : who->awaited;
    bool queues = state->activity != AMBLE_ACTIVITY_STANDING &&
                  vec_distance(state->pose.position, who->held_at) < FREE_WALK;
    *is_head_due = queues && !who->awaited && has_doubled(before, who->stay.waited);
    return queues || leave_queue(job, who);
}

static double height_of(const scenario *scene, amble_location at) {
    return has_level(scene) ? am_level_height(scene, at) : scene->floors.items[at.floor].elevation;
}

// amble_lift_state says which stops each of a lift's links joins.
static transit_direction direction_of_ride(const scenario *scene, const scenario_lift *lift,
                                           const amble_event *event) {
    size_t first = event->link.number - lift->first_link;
    size_t second = 1;
    for (; first >= second; second++) {
        first -= second;
    }
    bool rises =
        height_of(scene, lift->def.stops[second].at) >= height_of(scene, lift->def.stops[first].at);
    return rises != event->is_backwards ? TRANSIT_FORWARDS : TRANSIT_BACKWARDS;
}

bool am_transits_hear(const transit_job *job, const amble_event *event) {
    wayfarer *who = &job->log->people[event->tag];
    catch_up(job, who, event->agent);
    who->is_riding = event->kind == AMBLE_EVENT_LINK_ENTERED;
    who->is_seen = false; // it has not walked from where it was to where it will be seen next
    const scenario_lift *lift = am_lift_of_link(job->scene, event->link);
    if (who->is_riding && lift) {
        return book(job, who, way_of_lift(job->scene, lift),
                    direction_of_ride(job->scene, lift, event));
    }
    return leave_queue(job, who);
}

bool am_transits_see_off(const transit_job *job, const amble_pose *pose, const amble_shape *exit) {
    wayfarer *who = &job->log->people[pose->tag];
    amble_pose beyond = *pose;
    if (exit) {
        vec before = vec_along(pose->position, pose->heading, -pose->radius);
        beyond.position = am_beyond_exit(exit, before, pose->position);
    }
    bool passed = pass_doors(job, who, &beyond);
    *who = (wayfarer){0};
    return passed;
}
