// What a host does to a run's agents between steps: it adds, sends, drives and removes them.
//
// They are members like any other, and the host's order stands in for the plan. So they are timed,
// measured, watched and saved by the same code.

#include "map/shape.h"
#include "run/run_state.h"

static const source HOST = {.name = "amble"};

static bool can_be_directed(const run *play, problem *trouble) {
    return EXPECT(trouble, play, "there is no run") &&
           EXPECT(trouble, !play->study, "agents cannot be directed under the study's stepper") &&
           EXPECT(trouble, !play->is_broken, "the run cannot go on after a step that failed");
}

// Members.

bool am_directing_reserve(run *play, size_t more) {
    size_t wanted = play->progress.agents + more;
    if (more == 0 || wanted <= play->member_room) {
        return true;
    }
    heap *memory = &play->memory;
    size_t capacity = wanted + wanted / 2;
    bool has_grown = HEAP_RESIZE(memory, play->members, capacity) &&
                     HEAP_RESIZE(memory, play->timesheets, capacity) &&
                     HEAP_RESIZE(memory, play->profiles, capacity) &&
                     (!play->groups || HEAP_RESIZE(memory, play->groups, capacity)) &&
                     (!play->used || am_usage_reserve(memory, play->used, capacity));
    play->member_room = has_grown ? capacity : play->member_room;
    return has_grown;
}

member *am_directing_enrol(run *play) {
    uint32_t index = (uint32_t)play->progress.agents++;
    play->members[index] = (member){.crowd = (uint32_t)play->scene->crowd_count};
    play->profiles[index] = 0;
    if (play->groups) {
        play->groups[index] = (member_group){index, 1};
    }
    if (play->used) {
        am_usage_enrol(play->used);
    }
    return &play->members[index];
}

static bool find_member(run *play, uint32_t agent, member **found, problem *trouble) {
    if (!can_be_directed(play, trouble)) {
        return false;
    }
    amble_agent_state state;
    const char *fault = NULL;
    if (agent == 0 || agent > play->progress.agents) {
        fault = "does not exist";
    } else if (play->members[agent - 1].stage == MEMBER_OUTSIDE) {
        fault = "has not entered yet";
    } else if (amble_agent_read(play->world, play->members[agent - 1].id, &state) != AMBLE_OK) {
        fault = "has left, or was removed";
    }
    if (fault) {
        am_problem_describe(trouble, AMBLE_STALE_ID, HOST, "agent %u %s", agent, fault);
        return false;
    }
    *found = &play->members[agent - 1];
    return true;
}

static bool is_leaving(const run *play, const member *who) {
    return who->stage == MEMBER_DONE && timesheet_of(play, who)->has_left;
}

// Orders.

host_order am_directing_order(plan_action action, amble_shapes shapes) {
    plan_target goal = {.kind = shapes.count > 0 ? TARGET_AREA : TARGET_SHIFT};
    return (host_order){.step = {.where = HOST, .action = action, .goal = goal},
                        .shapes = shapes,
                        .fingerprint = am_shapes_fingerprint(shapes)};
}

// Gives its index plus one. An order that is like an earlier one is that one, and shares its place.
static bool find_order(run *play, plan_action action, amble_shapes shapes, uint32_t *number,
                       problem *trouble) {
    amble_error error;
    if (am_shapes_check(shapes, "the target", &error) != AMBLE_OK) {
        return REFUSE(trouble, HOST, "%s", error.message);
    }
    host_order wanted = am_directing_order(action, shapes);
    for (*number = (uint32_t)play->orders.count; *number > 0; --*number) {
        const host_order *known = &play->orders.items[*number - 1];
        if (known->fingerprint == wanted.fingerprint && known->step.action == action) {
            return true;
        }
    }

    if (!ARRAY_RESERVE(&play->memory, play->orders, play->orders.count + 1) ||
        (shapes.count > 0 && !am_shapes_copy(&play->memory, shapes, &wanted.shapes))) {
        return NO_MEMORY(trouble);
    }
    if (shapes.count > 0 &&
        !am_run_check(play, amble_place_add(play->world, shapes, &wanted.place), HOST, trouble)) {
        am_heap_release(&play->memory, (void *)wanted.shapes.items);
        return false;
    }
    play->orders.items[play->orders.count++] = wanted;
    *number = (uint32_t)play->orders.count;
    return true;
}

// The order of those who are going nowhere.
static bool find_rest(run *play, uint32_t *number, problem *trouble) {
    return find_order(play, PLAN_GO, (amble_shapes){0}, number, trouble);
}

// Puts the order in place of the member's plan. Its group goes on without it.
static bool replace_plan(run *play, member *who, uint32_t order, member_stage stage,
                         problem *trouble) {
    member_group group = group_of(play, (uint32_t)(who - play->members));
    bool leaves_group = who->order == 0 && group.count > 1;
    play->watch.stranded_count -= who->stage == MEMBER_STRANDED;
    play->progress.arrived -= who->stage == MEMBER_DONE;
    play->progress.arrived += stage == MEMBER_DONE;
    who->order = order;
    who->stage = stage;
    am_run_review_ending(play);
    if (!leaves_group) {
        return true;
    }
    amble_party_form(play->world, &who->id, 1);
    play->is_broken = !am_plans_set_off_if_gathered(play, group, trouble);
    return !play->is_broken;
}

// The public calls.

static bool add(run *play, amble_agent_def def, uint32_t *agent, problem *trouble) {
    uint32_t rest;
    amble_agent_id id;
    def.tag = play->progress.agents;
    if (!EXPECT(trouble, def.tag < AMBLE_MAX_AGENTS, "the run has had AMBLE_MAX_AGENTS agents") ||
        !(am_directing_reserve(play, 1) || NO_MEMORY(trouble)) ||
        !find_rest(play, &rest, trouble) ||
        !am_run_check(play, amble_agent_add(play->world, &def, &id), HOST, trouble)) {
        return false;
    }
    member *who = am_directing_enrol(play);
    who->id = id;
    who->order = rest;
    who->stage = MEMBER_DONE;
    am_readings_close_timesheet(play, who);
    who->start = timesheet_of(play, who)->end;
    play->present++;
    play->progress.entered++;
    play->progress.arrived++;
    *agent = (uint32_t)play->progress.agents;
    return true;
}

amble_status amble_run_add(run *play, const amble_agent_def *def, uint32_t *agent,
                           problem *trouble) {
    trouble = GIVEN_OR_SPARE(trouble);
    bool added =
        can_be_directed(play, trouble) &&
        EXPECT(trouble, def && agent, "adding needs a def, and somewhere for the number") &&
        add(play, *def, agent, trouble);
    return status_of(added, trouble);
}

static bool send(run *play, member *who, const amble_run_order *given, problem *trouble) {
    plan_action action = given->action == AMBLE_ACTION_LEAVE ? PLAN_LEAVE : PLAN_GO;
    uint32_t number;
    if (!find_order(play, action, given->shapes, &number, trouble) ||
        !am_plans_prepare_to_lose(play, who, trouble)) {
        return false;
    }
    bool is_point = given->shapes.count == 0;
    amble_location point = is_point ? given->point : who->start;
    amble_order order = {.place = play->orders.items[number - 1].place,
                         .point = is_point ? point.point : (vec){0, 0},
                         .floor = is_point ? point.floor : 0,
                         .pass = action == PLAN_LEAVE};
    if (!am_run_check(play, amble_agent_send(play->world, who->id, &order), HOST, trouble)) {
        return false;
    }
    who->start = point;
    return replace_plan(play, who, number, MEMBER_WALKING, trouble);
}

amble_status amble_run_send(run *play, uint32_t agent, const amble_run_order *order,
                            problem *trouble) {
    trouble = GIVEN_OR_SPARE(trouble);
    member *who;
    bool sent =
        EXPECT(trouble, order, "there is no order to give") &&
        EXPECT(trouble, RESERVED_IS_CLEAR(order), "the order " RESERVED_FAULT) &&
        EXPECT(trouble, order->action == AMBLE_ACTION_GO || order->action == AMBLE_ACTION_LEAVE,
               "the order's `action` is unknown") &&
        find_member(play, agent, &who, trouble) &&
        (is_leaving(play, who) || send(play, who, order, trouble));
    return status_of(sent, trouble);
}

static bool take_over(run *play, member *who, problem *trouble) {
    if (who->stage == MEMBER_DRIVEN || who->stage == MEMBER_DONE) {
        return true;
    }
    uint32_t rest;
    return find_rest(play, &rest, trouble) && am_plans_prepare_to_lose(play, who, trouble) &&
           am_run_check(play, amble_agent_stop(play->world, who->id), HOST, trouble) &&
           replace_plan(play, who, rest, MEMBER_DRIVEN, trouble);
}

amble_status amble_run_take_over(run *play, uint32_t agent, amble_agent_id *id, problem *trouble) {
    trouble = GIVEN_OR_SPARE(trouble);
    member *who;
    if (!find_member(play, agent, &who, trouble) || !take_over(play, who, trouble)) {
        return trouble->status;
    }
    if (id) {
        *id = who->id;
    }
    return AMBLE_OK;
}

// For a member that is out of the world, or about to be.
static bool write_off(run *play, member *who, uint32_t rest, problem *trouble) {
    if (who->stage != MEMBER_DONE) {
        am_readings_close_timesheet(play, who);
        timesheet_of(play, who)->has_left = false;
    }
    play->present--;
    return replace_plan(play, who, rest, MEMBER_DONE, trouble);
}

static bool remove_member(run *play, member *who, problem *trouble) {
    // Those who follow it are placed beside it, and then made a party with it.
    member_group group = group_of(play, (uint32_t)(who - play->members));
    uint32_t rest;
    return EXPECT(trouble, play->members[group.first + group.count - 1].stage != MEMBER_OUTSIDE,
                  "an agent cannot be removed until all of its group have entered") &&
           find_rest(play, &rest, trouble) && am_plans_prepare_to_lose(play, who, trouble) &&
           write_off(play, who, rest, trouble) &&
           am_run_check(play, amble_agent_remove(play->world, who->id), HOST, trouble);
}

amble_status amble_run_remove(run *play, uint32_t agent, problem *trouble) {
    trouble = GIVEN_OR_SPARE(trouble);
    member *who;
    bool removed = find_member(play, agent, &who, trouble) &&
                   (is_leaving(play, who) || remove_member(play, who, trouble));
    return status_of(removed, trouble);
}

bool am_directing_crushed(run *play, const amble_event *event, problem *trouble) {
    problem warning;
    am_problem_describe(&warning, AMBLE_BAD_INPUT, HOST,
                        "warning: an obstacle left agent %u no room, so it was removed",
                        (uint32_t)event->tag + 1);
    am_run_warn(play, warning.message);
    uint32_t rest;
    return find_rest(play, &rest, trouble) &&
           write_off(play, &play->members[event->tag], rest, trouble);
}
