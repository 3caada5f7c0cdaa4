// Lets crowds enter over time, by their timetable, at their rate and as there is room.

#include "run/run_state.h"

// Points tried in one step for an agent that enters over time; and for one who is to enter at the
// same moment as others.
enum {
    ADMISSION_TRIES = 8,
    THOROUGH_TRIES = 200
};

bool am_inflow_open(run *play, const crowd *people, uint32_t first, extent floor_box,
                    problem *trouble) {
    inflow opened = {
        .people = people,
        .stream = random_start(play->scene->seed, RANDOM_POSITION, first),
        .first = first,
    };
    if (!ARRAY_PUSH(&play->memory, play->inflows, opened)) {
        return NO_MEMORY(trouble);
    }

    if (people->placed != PLACED_OVER_TIME) {
        for (uint32_t i = 0; i < people->count; i++) {
            play->members[first + i].start = am_given_start(play->scene, people, i);
        }
        return true;
    }

    inflow *flow = &play->inflows.items[play->inflows.count - 1];
    if (!am_region_create(&play->memory, &play->shutting_doors,
                          &play->scene->areas.items[people->area], play->scene->map, floor_box,
                          &flow->zone, trouble)) {
        return false;
    }

    double widest = 0;
    for (uint32_t i = 0; i < people->count; i++) {
        widest = most(widest, am_member_radius(play, first + i));
    }
    amble_location entrance;
    if (!am_region_draw(&flow->zone, widest, &flow->stream, &entrance)) {
        return REFUSE_NO_FREE_FLOOR(trouble, people->where);
    }
    for (uint32_t i = 0; i < people->count; i++) {
        play->members[first + i].start = entrance;
    }
    return true;
}

static amble_status try_to_enter(run *play, inflow *flow, uint32_t index, bool has_waited) {
    const crowd *people = flow->people;
    if (people->placed != PLACED_OVER_TIME) {
        amble_location at = am_given_start(play->scene, people, index - flow->first);
        return am_member_add(play, index, at, amble_agent_defaults().leeway);
    }
    bool follows = group_of(play, index).first != index;
    bool is_urgent = follows || (people->rate == 0 && !has_waited);
    return am_member_add_within(play, index, &flow->zone,
                                is_urgent ? THOROUGH_TRIES : ADMISSION_TRIES, &flow->stream);
}

// A group is due when its first member is.
static int64_t step_due(const run *play, uint32_t index) {
    const crowd *people = crowd_of(play, index);
    size_t in_crowd = group_of(play, index).first - play->firsts[play->members[index].crowd];
    wave own = am_wave_of(people, in_crowd);
    double in_line = people->rate > 0 ? (double)(in_crowd - own.first) / people->rate : 0;
    return steps_to(play->scene, own.time + in_line);
}

bool am_inflow_is_due(const run *play, uint32_t index) {
    return step_due(play, index) <= play->progress.steps;
}

// Before the signal nobody has anywhere to go, inside or out.
double am_inflow_wait(const run *play, uint32_t index) {
    if (!enters_over_time(crowd_of(play, index))) {
        return 0;
    }
    double since = most((double)step_due(play, index) * play->scene->step, play->scene->signal);
    return most(play->progress.time - since, 0);
}

static bool admit(run *play, inflow *flow, problem *trouble) {
    bool has_waited = flow->held_up;
    flow->held_up = false;
    while (flow->entered < flow->people->count &&
           am_inflow_is_due(play, flow->first + flow->entered)) {
        uint32_t index = flow->first + flow->entered;
        amble_status status = try_to_enter(play, flow, index, has_waited);
        if (status == AMBLE_NO_ROOM) {
            flow->held_up = true;
            return true;
        }
        play->members[index].outside = am_inflow_wait(play, index);
        if (!am_run_check(play, status, flow->people->where, trouble) ||
            !am_plans_begin(play, index, trouble)) {
            return false;
        }
        flow->entered++;
    }
    return true;
}

bool am_inflows_admit(run *play, problem *trouble) {
    for (size_t i = 0; i < play->inflows.count; i++) {
        if (!admit(play, &play->inflows.items[i], trouble)) {
            return false;
        }
    }
    return true;
}
