// The life of a run. Beyond the world's own step, an agent costs time only when it has news.

#include "base/stopwatch.h"
#include "run/run_state.h"
#include "scenario/mix.h"

enum {
    MAX_WARNINGS = 10
};

bool am_run_check(const run *play, amble_status status, source where, problem *trouble) {
    return status == AMBLE_OK || PASS_ON(trouble, status, where, amble_world_error(play->world));
}

void am_run_warn(run *play, const char *message) {
    play->warning_count++;
    if (play->options.warn && play->warning_count <= MAX_WARNINGS + 1) {
        bool too_many = play->warning_count > MAX_WARNINGS;
        play->options.warn(play->options.context,
                           too_many ? "amble: further warnings are left out" : message);
    }
}

static bool create_world(run *play, problem *trouble) {
    const scenario *scene = play->scene;
    amble_world_def def = amble_world_defaults(play->map);
    def.seed = scene->seed;
    def.method = scene->method;
    def.settings = scene->settings;
    def.setting_count = scene->setting_count;
    def.guard = scene->guard;
    for (size_t i = 0; i < scene->crowd_count; i++) {
        def.expected_agents += scene->crowds[i].rate > 0 ? 0 : scene->crowds[i].count;
    }
    def.threads = play->options.threads;
    def.simd = play->options.simd;
    def.clock = play->options.clock;

    amble_error error;
    amble_status status = amble_world_create(&def, &play->world, &error);
    return status == AMBLE_OK || PASS_ON(trouble, status, scene->method_source, error.message);
}

static run_ending find_ending(run *play) {
    if (play->progress.arrived == play->progress.agents) {
        return RUN_FINISHED;
    }
    if (am_watch_is_stuck(play)) {
        return RUN_STUCK;
    }
    bool time_is_up = play->progress.steps >= steps_to(play->scene, play->scene->duration);
    return time_is_up ? RUN_OUT_OF_TIME : RUN_GOING;
}

static bool start_world(run *play, problem *trouble) {
    if (!create_world(play, trouble) || !am_plans_add_places(play, trouble) ||
        !am_rooms_open(play, trouble) || !am_fixtures_add(play, trouble) ||
        !am_doors_schedule(play, trouble) || !am_doors_operate(play, trouble) ||
        !am_start_crowds(play, trouble) || !am_inflows_admit(play, trouble) ||
        !am_readings_open(play, trouble)) {
        return false;
    }
    play->progress.ending = find_ending(play);
    return true;
}

bool am_run_create(const scenario *scene, const amble_map *map, run_options options, run **created,
                   problem *trouble) {
    heap memory = am_heap_create((amble_allocator){0});
    run *play = HEAP_NEW(&memory, run, 1);
    if (!play) {
        return NO_MEMORY(trouble);
    }
    *play = (run){.memory = memory, .scene = scene, .map = map, .options = options};
    play->profiles = am_mix_deal(scene, &play->memory);

    if (!(play->profiles || NO_MEMORY(trouble)) ||
        !(scene->stepper == STEPPER_STUDY ? am_study_start : start_world)(play, trouble)) {
        am_run_destroy(play);
        return false;
    }
    *created = play;
    return true;
}

void am_run_destroy(run *play) {
    if (!play) {
        return;
    }
    for (size_t i = 0; i < play->inflows.count; i++) {
        am_region_destroy(&play->memory, &play->inflows.items[i].zone);
    }
    amble_survey_destroy(play->survey);
    amble_world_destroy(play->world);
    am_heap_destroy(&play->memory);
}

static bool remove_leavers(run *play, problem *trouble) {
    for (size_t i = 0; i < play->leavers.count; i++) {
        amble_status status = amble_agent_remove(play->world, play->leavers.items[i]);
        if (!am_run_check(play, status, play->scene->floor_source, trouble)) {
            return false;
        }
    }
    play->present -= play->leavers.count;
    play->leavers.count = 0;
    return true;
}

static bool step_world(run *play, problem *trouble) {
    play->progress.steps++;
    play->progress.time = (double)play->progress.steps * play->scene->step;
    play->progress.agent_steps += play->present;

    amble_status status = amble_world_step(play->world, play->scene->step);
    return am_run_check(play, status, play->scene->floor_source, trouble);
}

static bool handle_event(run *play, const amble_event *event, problem *trouble) {
    switch (event->kind) {
    case AMBLE_EVENT_ARRIVED:
        return am_plans_arrive(play, (uint32_t)event->tag, trouble);
    case AMBLE_EVENT_NO_ROUTE:
    case AMBLE_EVENT_TOO_WIDE:
        return am_plans_refused(play, event, trouble);
    case AMBLE_EVENT_STALLED:
        return am_watch_stalled(play, event, trouble);
    default: // a scenario adds no obstacles in play
        return true;
    }
}

static bool handle_events(run *play, problem *trouble) {
    amble_events events = amble_world_events(play->world);
    for (size_t i = 0; i < events.count; i++) {
        if (!handle_event(play, &events.items[i], trouble)) {
            return false;
        }
    }
    return true;
}

bool am_run_step(run *play, problem *trouble) {
    if (play->study) {
        am_study_step(play);
        return true;
    }
    double began = clock_read(play->options.clock);
    if (!remove_leavers(play, trouble) || !step_world(play, trouble) ||
        !handle_events(play, trouble) || !am_doors_operate(play, trouble) ||
        !am_plans_wake(play, trouble) || !am_inflows_admit(play, trouble) ||
        !am_readings_take(play, trouble)) {
        return false;
    }
    am_watch_waits(play);
    play->progress.ending = find_ending(play);
    play->step_seconds += clock_read(play->options.clock) - began;
    return true;
}

run_progress am_run_progress(const run *play) {
    return play->progress;
}

void am_run_stop_at(run *play, double seconds) {
    if (play->progress.ending == RUN_GOING && seconds < play->scene->duration &&
        play->progress.steps >= steps_to(play->scene, seconds)) {
        play->progress.ending = RUN_STOPPED;
    }
}

bool am_run_frame(run *play, frame *picture, problem *trouble) {
    if (play->study) {
        *picture = am_study_frame(play);
        return true;
    }
    amble_poses poses = amble_world_poses(play->world);
    *picture = (frame){.time = play->progress.time};
    if (poses.count == 0) {
        return true;
    }
    if (!ARRAY_RESERVE(&play->memory, play->frame_order, 2 * poses.count) ||
        !ARRAY_RESERVE(&play->memory, play->frame_rows, poses.count)) {
        return NO_MEMORY(trouble);
    }

    keyed *order = play->frame_order.items;
    for (size_t i = 0; i < poses.count; i++) {
        order[i] = (keyed){poses.items[i].tag, (int32_t)i};
    }
    am_sort(order, order + poses.count, poses.count);

    for (size_t i = 0; i < poses.count; i++) {
        const amble_pose *pose = &poses.items[order[i].item];
        play->frame_rows.items[i] = (frame_row){
            .agent = (uint32_t)pose->tag + 1,
            .crowd = play->members[pose->tag].crowd,
            .position = pose->position,
            .heading = pose->heading,
            .height = pose->height,
            .floor = pose->floor,
            .radius = pose->radius,
        };
    }
    picture->rows = play->frame_rows.items;
    picture->count = poses.count;
    return true;
}

bool am_run_stages(run *play, amble_stages *stages, problem *trouble) {
    *stages = amble_world_stages(play->world);
    if (stages->count == 0) {
        return true;
    }
    if (!ARRAY_RESERVE(&play->memory, play->stages, stages->count + 1)) {
        return NO_MEMORY(trouble);
    }

    amble_stage rest = {.name = "plans", .seconds = play->step_seconds};
    for (size_t i = 0; i < stages->count; i++) {
        play->stages.items[i] = stages->items[i];
        rest.seconds -= stages->items[i].seconds;
    }
    play->stages.items[stages->count] = rest;
    *stages = (amble_stages){play->stages.items, stages->count + 1};
    return true;
}

bool am_run_outcome(run *play, outcome *result, problem *trouble) {
    if (play->study) {
        *result = am_study_outcome(play);
        return true;
    }
    if (!am_watch_list_unfinished(play, trouble)) {
        return false;
    }
    *result = (outcome){
        .progress = play->progress,
        .hash = amble_world_hash(play->world),
        .unfinished = play->unfinished.items,
        .unfinished_count = play->unfinished.count,
        .waits = play->watch.worst,
        .wait_count = play->watch.worst_count,
    };
    amble_status status = amble_world_spacing(play->world, &result->spacing);
    return am_run_check(play, status, play->scene->floor_source, trouble) &&
           am_run_stages(play, &result->stages, trouble);
}
