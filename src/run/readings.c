// Keeps a run's survey and its usage, and its members' timesheets.

#include "run/run_state.h"
#include "survey/crossings.h"
#include "usage/queue_heads.h"

static const amble_quantity OF_LINES[] = {
    {"count", "agents", 0, .label = "count"},
    {"flow", "per s", 2, .label = "flow overall"},
    {"last", "s", 1, .label = "last"},
    {"busy_flow", "per s", 2, .label = "flow while busy"},
    {"to_left", "crossings", 0, .label = "to its left"},
    {"to_right", "crossings", 0, .label = "to its right"},
};
static const amble_quantity OF_AREAS[] = {
    {"density", "per m²", 2, .label = "density overall"},
    {"peak_density", "per m²", 2, .label = "peak density"},
    {"speed", "m/s", 2, .label = "speed"},
    {"busy_density", "per m²", 2, .label = "density while busy"},
    {"time_crowded", "s", 1, .label = "crowded for"},
};

const amble_quantity *am_quantities_of(const named_measure *measure) {
    return is_line_measure(measure) ? OF_LINES : OF_AREAS;
}

size_t am_reading_count(const named_measure *measure) {
    return is_line_measure(measure) ? COUNT_OF(OF_LINES) : COUNT_OF(OF_AREAS);
}

bool am_readings_open(run *play, problem *trouble) {
    const scenario *scene = play->scene;
    if (scene->has_details) {
        play->used = am_usage_open(&play->memory, scene, play->progress.agents);
        if (!play->used) {
            return NO_MEMORY(trouble);
        }
    }
    if (scene->measures.count > 0 &&
        amble_survey_create((amble_allocator){0}, &play->survey, NULL) != AMBLE_OK) {
        return NO_MEMORY(trouble);
    }

    // A step's time is a product, which may miss a round number by a hair.
    double hair = 1e-6 * scene->step;
    for (size_t i = 0; i < scene->measures.count; i++) {
        amble_measure_def def = scene->measures.items[i].def;
        def.map = play->scene->map;
        def.crowded = scene->crowded;
        def.from -= hair;
        def.until += hair;
        amble_status status = amble_survey_add(play->survey, &def);
        if (status != AMBLE_OK) {
            return PASS_ON(trouble, status, scene->measures.items[i].where,
                           amble_survey_error(play->survey));
        }
    }
    return am_readings_take(play, trouble);
}

// Of the shapes that it was last sent to, the one that it is in or nearest to.
static const amble_shape *exit_of(const run *play, const member *who) {
    return am_nearest_exit(am_plans_goal(play, who), timesheet_of(play, who)->end);
}

const amble_shape *am_run_exit(const run *play, uint32_t agent) {
    return amble_run_timesheet(play, agent).has_left ? exit_of(play, &play->members[agent - 1])
                                                     : NULL;
}

static bool see_off(run *play, amble_agent_id id) {
    amble_agent_state state = {0};
    amble_agent_read(play->world, id, &state);
    const member *who = &play->members[state.pose.tag];
    amble_shape point = {.kind = AMBLE_SHAPE_CIRCLE,
                         .circle = {am_plans_own_point(play, who).point, 0}};
    const amble_shape *exit = exit_of(play, who);
    return amble_survey_leave(play->survey, id, exit ? exit : &point) != AMBLE_OUT_OF_MEMORY;
}

static bool take_survey(run *play, amble_poses poses) {
    bool taken = amble_survey_take(play->survey, poses, play->progress.time) == AMBLE_OK;
    for (size_t i = 0; taken && i < play->leavers.count; i++) {
        taken = see_off(play, play->leavers.items[i]);
    }
    return taken;
}

static transit_job transit_job_of(run *play) {
    return (transit_job){&play->memory, play->scene, play->world, &play->used->transits,
                         play->progress.time};
}

static bool has_left(const run *play, uint64_t index) {
    return play->members[index].stage == MEMBER_DONE && play->timesheets[index].has_left;
}

static bool is_leaving(const run *play, const member *who) {
    return (who->next_step > 0 || who->order > 0) && step_of(play, who)->action == PLAN_LEAVE;
}

static bool find_queue_heads(run *play) {
    usage *used = play->used;
    transit_job job = transit_job_of(play);
    bool found =
        used->heads_due.count == 0 || am_queues_mark(&job, used->people.items, used->people.count);
    for (size_t i = 0; found && i < used->heads_due.count; i++) {
        const amble_agent_state *state = &used->people.items[used->heads_due.items[i]];
        const member *who = &play->members[state->pose.tag];
        found = am_queue_find_head(
            &job, state, is_leaving(play, who) ? am_plans_goal(play, who) : (amble_shapes){0});
    }
    return found;
}

// Lists the members who are on the ground, and sees who queues.
static bool look_at_members(run *play, amble_poses poses) {
    usage *used = play->used;
    transit_job job = transit_job_of(play);
    used->people.count = used->heads_due.count = 0;
    bool seen = ARRAY_RESERVE(&play->memory, used->people, poses.count);
    for (size_t i = 0; seen && i < poses.count; i++) {
        const amble_pose *pose = &poses.items[i];
        amble_agent_state *state = &used->people.items[used->people.count];
        if (is_member(play, pose->id, pose->tag) && !has_left(play, pose->tag) &&
            amble_agent_read(play->world, pose->id, state) == AMBLE_OK) {
            bool is_head_due;
            seen = am_transits_look(&job, state, &is_head_due);
            if (seen && state->activity != AMBLE_ACTIVITY_ON_LINK) {
                seen =
                    !is_head_due || ARRAY_PUSH(&play->memory, used->heads_due, used->people.count);
                used->people.count++;
            }
        }
    }
    return seen && find_queue_heads(play);
}

// There is one more look when all have finished, to find the floors clear. It stands for no time,
// and nor does the one at the start.
static bool look_if_due(run *play, amble_poses poses) {
    usage *used = play->used;
    const amble_progress *progress = &play->progress;
    bool is_due = progress->steps % steps_per_look(play->scene) == 0;
    if (!is_due && progress->arrived < progress->agents) {
        return true;
    }
    if (!look_at_members(play, poses)) {
        return false;
    }
    am_presence_look(play->scene, &used->heads, used->people.items, used->people.count,
                     progress->time);
    return !is_due || progress->steps == 0 ||
           am_service_look(&play->memory, play->scene, &used->service, used->people.items,
                           used->people.count);
}

static bool take_usage(run *play, amble_poses poses) {
    transit_job job = transit_job_of(play);
    bool taken = true;
    for (size_t i = 0; taken && i < poses.count; i++) {
        const amble_pose *pose = &poses.items[i];
        if (is_member(play, pose->id, pose->tag)) {
            taken = am_transits_follow(&job, pose) &&
                    (!has_left(play, pose->tag) ||
                     am_transits_see_off(&job, pose, exit_of(play, &play->members[pose->tag])));
        }
    }
    return taken && look_if_due(play, poses);
}

bool am_readings_take(run *play, problem *trouble) {
    if (!play->survey && !play->used) {
        return true;
    }
    amble_poses poses = amble_world_poses(play->world);
    return ((!play->survey || take_survey(play, poses)) &&
            (!play->used || take_usage(play, poses))) ||
           NO_MEMORY(trouble);
}

bool am_readings_hear(run *play, const amble_event *event, problem *trouble) {
    if (!play->used) {
        return true;
    }
    transit_job job = transit_job_of(play);
    return am_transits_hear(&job, event) || NO_MEMORY(trouble);
}

const amble_survey *amble_run_survey(const run *play) {
    return play ? play->survey : NULL;
}

amble_readings amble_run_readings(const run *play, size_t measure) {
    if (!play || measure >= play->scene->measures.count) {
        return (amble_readings){.values = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN}};
    }
    amble_area_figures inside;
    if (amble_survey_area(play->survey, measure, &inside) == AMBLE_OK) {
        return (amble_readings){COUNT_OF(OF_AREAS), OF_AREAS,
                                .values = {inside.density, inside.peak_density, inside.speed,
                                           inside.busy_density, inside.time_crowded}};
    }
    amble_line_figures line = {.flow = NAN, .busy_flow = NAN};
    amble_survey_line(play->survey, measure, &line);
    double last = line.count > 0 ? line.times[line.count - 1] : NAN;
    return (amble_readings){COUNT_OF(OF_LINES), OF_LINES,
                            .values = {(double)line.count, line.flow, last, line.busy_flow,
                                       (double)line.to_left, (double)line.to_right}};
}

static amble_timesheet read_clocks(const run *play, const member *who) {
    amble_agent_state state = {.pose = {.position = who->start.point, .floor = who->start.floor}};
    double outside = who->outside;
    if (who->stage == MEMBER_OUTSIDE) {
        outside = am_inflow_wait(play, (uint32_t)(who - play->members));
    } else {
        amble_agent_read(play->world, who->id, &state);
    }
    return (amble_timesheet){
        .travel = state.travel_time + outside,
        .waiting = state.waiting_time + outside,
        .outside = outside,
        .finished = NAN,
        .end = {state.pose.position, state.pose.floor},
    };
}

void am_readings_close_timesheet(const run *play, member *who) {
    amble_timesheet *times = timesheet_of(play, who);
    *times = read_clocks(play, who);
    times->finished = play->progress.time;
    times->has_left = times->travel > 0 && is_leaving(play, who);
}

amble_timesheet amble_run_timesheet(const run *play, uint32_t agent) {
    if (!play || play->study || agent == 0 || agent > play->progress.agents) {
        return (amble_timesheet){.finished = NAN};
    }
    const member *who = &play->members[agent - 1];
    amble_timesheet times =
        who->stage == MEMBER_DONE ? *timesheet_of(play, who) : read_clocks(play, who);
    times.crowd = who->crowd;
    return times;
}

void am_readings_sum_times(const run *play, amble_summary *totals) {
    double travellers = 0;
    for (uint32_t agent = 1; agent <= play->progress.agents; agent++) {
        amble_timesheet times = amble_run_timesheet(play, agent);
        travellers += times.travel > 0;
        totals->travel.mean += times.travel;
        totals->travel.most = most(totals->travel.most, times.travel);
        totals->waiting.mean += times.waiting;
        totals->waiting.most = most(totals->waiting.most, times.waiting);
    }
    if (travellers == 0) {
        totals->travel = totals->waiting = (amble_spread){NAN, NAN};
        return;
    }
    totals->travel.mean /= travellers;
    totals->waiting.mean /= travellers;
}
