// Takes each member through its plan: it moves on when the agent arrives or its timer is due.

#include "run/run_state.h"

#include "scenario/ways.h"

#include <string.h>

// After a choice that has no route, an agent pauses for this many seconds and chooses again.
static const double SECOND_THOUGHTS = 1;

// After so many such choices in a row it stands by the last, so that a hopeless run can end.
enum {
    MAX_REFUSALS = 100
};

bool am_plans_add_places(run *play, problem *trouble) {
    const scenario *scene = play->scene;
    play->places = HEAP_NEW(&play->memory, amble_place_id, scene->areas.count);
    if (!play->places) {
        return NO_MEMORY(trouble);
    }
    for (size_t i = 0; i < scene->areas.count; i++) {
        const scenario_area *goal = &scene->areas.items[i];
        if ((goal->is_target || is_priced(goal)) &&
            !am_add_area(goal, play->world, &play->places[i], trouble)) {
            return false;
        }
    }
    return true;
}

// Without weights, all are as likely.
static size_t draw_choice(member *who, const double *weights, size_t count) {
    if (!weights) {
        return random_below(&who->choices, count);
    }
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += weights[i];
    }

    double left = sum * random_unit(&who->choices);
    size_t chosen = 0;
    for (size_t i = 0; i < count && left >= 0; i++) {
        chosen = weights[i] > 0 ? i : chosen;
        left -= weights[i];
    }
    return chosen;
}

amble_shapes am_plans_goal(const run *play, const member *who) {
    const scenario *scene = play->scene;
    if (who->order > 0) {
        return play->orders.items[who->order - 1].shapes;
    }
    if (who->goal > scene->areas.count) {
        return scene->rooms.items[who->goal - scene->areas.count - 1].shapes;
    }
    return who->goal > 0 ? scene->areas.items[who->goal - 1].shapes : (amble_shapes){0};
}

// Which of several own points was drawn is not kept, so then it is where the member has got to.
amble_location am_plans_own_point(const run *play, const member *who) {
    if (who->order > 0) {
        return who->start;
    }
    const plan_target *goal = &step_of(play, who)->goal;
    bool is_own = goal->kind == TARGET_MIRROR || goal->kind == TARGET_SHIFT;
    return is_own ? am_relative_target(play->scene, goal, who->start)
                  : timesheet_of(play, who)->end;
}

static bool walk_to(run *play, member *who, const plan_step *step, const plan_target *goal,
                    problem *trouble) {
    amble_order order = {
        .pass = step->action != PLAN_GO,
        .flags = step->action == PLAN_VIA ? AMBLE_ORDER_VIA : 0,
    };
    if (goal->kind == TARGET_MIRROR || goal->kind == TARGET_SHIFT) {
        amble_location own = am_relative_target(play->scene, goal, who->start);
        order.point = own.point;
        order.floor = own.floor;
        who->goal = 0;
    } else if (goal->kind == TARGET_AREA) {
        order.place = play->places[goal->area];
        who->goal = (uint32_t)goal->area + 1;
    } else if (!am_rooms_choose(play, who, goal, &order.place, trouble)) {
        return false;
    }

    who->stage = MEMBER_WALKING;
    amble_agent_stop(play->world, who->id); // so that the order is a new one, even if like the last
    return am_run_check(play, amble_agent_send(play->world, who->id, &order), step->where, trouble);
}

static const plan_target *draw_target(member *who, const plan_step *step) {
    const plan_target *goal = &step->goal;
    while (goal->kind == TARGET_ANY) {
        goal = &goal->choices[draw_choice(who, goal->weights, goal->choice_count)];
    }
    return goal;
}

static bool walk(run *play, member *who, const plan_step *step, problem *trouble) {
    return walk_to(play, who, step, draw_target(who, step), trouble);
}

// All that anybody knows, of a target of which the member knows less; or null.
static const plan_target *all_that_is_known(const plan_target *goal, const member *who) {
    const plan_target *found = NULL;
    for (size_t i = 0; !found && goal->kind == TARGET_ANY && i < goal->choice_count; i++) {
        const plan_target *last = &goal->choices[goal->choice_count - 1];
        bool knows_less =
            goal->is_known && goal->choices[i].area + 1 == who->goal && last->area + 1 != who->goal;
        found = knows_less ? last : all_that_is_known(&goal->choices[i], who);
    }
    return found;
}

bool am_plans_learn(run *play, uint32_t index, problem *trouble) {
    member *who = &play->members[index];
    if (who->stage != MEMBER_WALKING) {
        return true;
    }
    const plan_step *step = step_of(play, who);
    const plan_target *all = step->action == PLAN_USE ? NULL : all_that_is_known(&step->goal, who);
    return !all || walk_to(play, who, step, all, trouble);
}

static bool use_spot(run *play, member *who, const plan_step *step, problem *trouble) {
    who->stage = MEMBER_WALKING;
    amble_status status = amble_agent_use(play->world, who->id, play->spots[step->use.spots]);
    return am_run_check(play, status, step->where, trouble);
}

// A pause lasts at least one step, so that no plan can loop without time passing.
static bool set_alarm(run *play, uint32_t index, double seconds, problem *trouble) {
    int64_t steps = steps_to(play->scene, seconds);
    timer alarm = {play->progress.steps + (steps > 1 ? steps : 1), index};
    return am_timers_add(&play->memory, &play->timers, alarm) || NO_MEMORY(trouble);
}

static bool pause_for(run *play, uint32_t index, double seconds, problem *trouble) {
    play->members[index].stage = MEMBER_PAUSED;
    return set_alarm(play, index, seconds, trouble);
}

static void end_lap(member *who, repetition repeat) {
    if (repeat.times == 0 || ++who->laps[repeat.depth] < repeat.times) {
        who->next_step = repeat.first;
    } else {
        who->laps[repeat.depth] = 0;
    }
}

// Puts a member at the same place in the plan, with the same draws. Returns the step to take.
static const plan_step *join_leader(const run *play, member *who, const member *leader) {
    who->choices = leader->choices;
    who->next_step = leader->next_step;
    who->building = leader->building;
    memcpy(who->laps, leader->laps, sizeof who->laps);
    return &play->scene->crowds[leader->crowd].plan.steps[leader->next_step - 1];
}

bool am_plans_set_off_if_gathered(run *play, member_group group, problem *trouble) {
    const member *found;
    if (!am_group_has_gathered(play, group, &found)) {
        return true;
    }
    const member leader = *found;
    for (uint32_t i = 0; i < group.count; i++) {
        member *who = &play->members[group.first + i];
        if (who->stage == MEMBER_GATHERING &&
            !walk(play, who, join_leader(play, who, &leader), trouble)) {
            return false;
        }
    }
    return true;
}

// Setting off takes memory only to make a place of a room, so copies of the members draw theirs.
bool am_plans_prepare_to_lose(run *play, member *lost, problem *trouble) {
    member_group group = group_of(play, (uint32_t)(lost - play->members));
    member_stage stage = lost->stage;
    const member *leader;
    lost->stage = MEMBER_DONE;
    bool sets_off = lost->order == 0 && am_group_has_gathered(play, group, &leader);
    bool is_ready = true;
    for (uint32_t i = 0; sets_off && is_ready && i < group.count; i++) {
        member copy = play->members[group.first + i];
        if (copy.stage == MEMBER_GATHERING) {
            const plan_target *goal = draw_target(&copy, join_leader(play, &copy, leader));
            is_ready = goal->kind != TARGET_ROOM ||
                       am_rooms_choose(play, &copy, goal, &(amble_place_id){0}, trouble);
        }
    }
    lost->stage = stage;
    return is_ready;
}

// One who waits for the others gives up any spot, which they may be waiting for.
static bool gather(run *play, uint32_t index, problem *trouble) {
    play->members[index].stage = MEMBER_GATHERING;
    amble_agent_stop(play->world, play->members[index].id);
    return am_plans_set_off_if_gathered(play, group_of(play, index), trouble);
}

bool am_plans_finish(run *play, uint32_t index, problem *trouble) {
    member *who = &play->members[index];
    am_readings_close_timesheet(play, who);
    who->stage = MEMBER_DONE;
    play->progress.arrived++;
    play->watch.last_finish = play->progress.time;
    return am_plans_set_off_if_gathered(play, group_of(play, index), trouble);
}

// A group sets off on each walk together, unless it is passing through and so is together already.
static bool take_next_step(run *play, uint32_t index, bool is_passing, problem *trouble) {
    member *who = &play->members[index];
    const plan *agenda = &crowd_of(play, index)->plan;

    while (who->order == 0 && who->next_step < agenda->count) {
        const plan_step *step = &agenda->steps[who->next_step++];
        switch (step->action) {
        case PLAN_GO:
        case PLAN_VIA:
        case PLAN_LEAVE:
            return is_passing || group_of(play, index).count == 1 ? walk(play, who, step, trouble)
                                                                  : gather(play, index, trouble);
        case PLAN_WAIT:
            return pause_for(play, index, am_varying_draw(&step->seconds, &who->choices), trouble);
        case PLAN_USE:
            return use_spot(play, who, step, trouble);
        case PLAN_AWAIT:
            return pause_for(play, index, am_doors_time_to_open(play, step->door), trouble);
        case PLAN_CHOOSE:
            who->next_step =
                step->choose.firsts[draw_choice(who, step->choose.weights, step->choose.count)];
            break;
        case PLAN_JUMP:
            who->next_step = step->jump;
            break;
        case PLAN_REPEAT:
            end_lap(who, step->repeat);
            break;
        }
    }
    return am_plans_finish(play, index, trouble);
}

bool am_plans_begin(run *play, uint32_t index, problem *trouble) {
    const crowd *people = crowd_of(play, index);
    member *who = &play->members[index];
    uint32_t first = group_of(play, index).first;
    who->choices = random_start(play->scene->seed, RANDOM_PLAN, first);
    who->start = play->members[first].start; // from which a `mirror` or a `shift` is taken
    if (!am_groups_form(play, index, trouble)) {
        return false;
    }

    random_stream stream = random_start(play->scene->seed, RANDOM_DELAY, first);
    double until_signal = most(play->scene->signal - play->progress.time, 0);
    double delay = until_signal + am_varying_draw(&people->delay, &stream);
    if (delay > 0 && people->plan.count > 0) {
        return pause_for(play, index, delay, trouble);
    }
    return take_next_step(play, index, false, trouble);
}

bool am_plans_arrive(run *play, uint32_t index, problem *trouble) {
    member *who = &play->members[index];
    if (who->stage == MEMBER_STRANDED) {
        play->watch.stranded_count--;
    } else if (who->stage != MEMBER_WALKING) {
        return true;
    }

    const plan_step *step = step_of(play, who);
    who->refusals = 0;
    who->building = who->bound_for;
    if (step->action == PLAN_USE && step->use.is_timed) {
        who->stage = MEMBER_USING;
        return set_alarm(play, index, am_varying_draw(&step->use.seconds, &who->choices), trouble);
    }
    if (step->action == PLAN_LEAVE) {
        return am_plans_finish(play, index, trouble) &&
               (ARRAY_PUSH(&play->memory, play->leavers, who->id) || NO_MEMORY(trouble));
    }
    return take_next_step(play, index, step->action == PLAN_VIA, trouble);
}

static bool is_drawn(const plan_target *goal) {
    return goal->kind == TARGET_ANY || (goal->kind == TARGET_ROOM && goal->which != NAMED_ROOM);
}

// Takes the member back to the choice that led to its present step. False if none did.
static bool rewind_to_choice(member *who, const plan *agenda) {
    const plan_step *step = &agenda->steps[who->next_step - 1];
    bool drew_target = step->action != PLAN_USE && is_drawn(&step->goal);

    // Every other time, a drawn target gives way to the branch, in case all its choices are barred.
    if (drew_target && (step->chosen_by == 0 || who->refusals % 2 == 0)) {
        who->next_step--;
        return true;
    }
    if (step->chosen_by == 0) {
        return false;
    }
    who->next_step = step->chosen_by - 1;
    for (uint32_t i = agenda->steps[who->next_step].choose.depth; i < MAX_REPEAT_DEPTH; i++) {
        who->laps[i] = 0;
    }
    return true;
}

bool am_plans_refused(run *play, const amble_event *event, problem *trouble) {
    uint32_t index = (uint32_t)event->tag;
    member *who = &play->members[index];
    if (who->stage == MEMBER_WALKING && who->order == 0 && who->refusals < MAX_REFUSALS &&
        rewind_to_choice(who, &play->scene->crowds[who->crowd].plan)) {
        who->refusals++;
        who->bound_for = who->building;
        return pause_for(play, index, SECOND_THOUGHTS, trouble);
    }
    am_watch_stranded(play, event);
    return true;
}

static bool wake(run *play, uint32_t index, problem *trouble) {
    const member *who = &play->members[index];
    if (who->stage == MEMBER_USING) {
        amble_status status = amble_agent_stop(play->world, who->id);
        if (!am_run_check(play, status, crowd_of(play, index)->where, trouble)) {
            return false;
        }
    }
    return take_next_step(play, index, false, trouble);
}

bool am_plans_wake(run *play, problem *trouble) {
    timer alarm;
    while (am_timers_take(&play->timers, play->progress.steps, &alarm)) {
        if (play->members[alarm.member].order == 0 && !wake(play, alarm.member, trouble)) {
            return false;
        }
    }
    return true;
}
