// Finds the reason for what an agent does: in its plan, in what the world has it wait for, or in
// the body ahead.

#include "reasons.h"

#include "host.h"
#include "run/insight.h"
#include "run/wording.h"
#include "scenario/level.h"
#include "world/explain.h"

#include <string.h>

static const double IN_THE_WAY = 4; // radii between two bodies, within which one holds up another

bool is_slow(const tile *part, const amble_agent_state *state) {
    double alone = am_agent_speed_here(amble_run_world(part->play), state->pose.id);
    return vec_length(state->pose.velocity) < alone / 3;
}

static bool has_an_order(const amble_agent_state *state) {
    return state->activity == AMBLE_ACTIVITY_WALKING || state->activity == AMBLE_ACTIVITY_WAITING;
}

// The world remembers who last held it up or pushed it, however long ago that was.
static bool is_by_last_blocker(const tile *part, const amble_agent_state *state,
                               amble_agent_state *blocker) {
    if (!has_an_order(state) ||
        amble_agent_read(amble_run_world(part->play), state->blocker, blocker) != AMBLE_OK) {
        return false;
    }
    vec offset = vec_sub(blocker->pose.position, state->pose.position);
    double gap = vec_length(offset) - state->pose.radius - blocker->pose.radius;
    bool is_in_the_way =
        gap < IN_THE_WAY * state->pose.radius && vec_dot(offset, state->pose.heading) > 0;
    return (state->wait.cause == AMBLE_WAIT_BODY &&
            vec_distance(state->wait.where, blocker->pose.position) < blocker->pose.radius) ||
           (is_in_the_way && is_slow(part, state));
}

static bool goes_by_priority(const tile *part) {
    return strcmp(part->variant.method, "priority") == 0;
}

// Under `priority` the world's blocker is merely the nearest agent, so the method is asked whom it
// stops for. It names nobody if only the guard holds the agent back.
static bool find_whom_it_stops_for(const tile *part, const amble_agent_state *state,
                                   amble_agent_state *blocker) {
    amble_world *world = amble_run_world(part->play);
    amble_decision decision;
    bool is_halted = state->wait.cause == AMBLE_WAIT_BODY || is_slow(part, state);
    if (!has_an_order(state) || !is_halted ||
        amble_agent_explain(world, state->pose.id, &decision) != AMBLE_OK) {
        return false;
    }
    for (size_t i = 0; i < decision.factor_count; i++) {
        if (decision.factors[i].cause == AMBLE_CAUSE_AGENT) {
            return amble_agent_read(world, decision.factors[i].agent, blocker) == AMBLE_OK;
        }
    }
    return false;
}

bool is_held_up(const tile *part, const amble_agent_state *state) {
    amble_agent_state blocker;
    return is_by_last_blocker(part, state, &blocker);
}

bool find_blocker(tile *part, const amble_agent_state *state, amble_agent_state *blocker) {
    return goes_by_priority(part) ? find_whom_it_stops_for(part, state, blocker)
                                  : is_by_last_blocker(part, state, blocker);
}

static bool put_pause(const tile *part, uint32_t agent) {
    static const char *const KINDS[] = {
        [PAUSE_NOT_DUE] = "not-due", [PAUSE_NO_ROOM] = "no-room", [PAUSE_SIGNAL] = "signal",
        [PAUSE_DELAY] = "delay",     [PAUSE_WAIT] = "wait",       [PAUSE_AWAIT] = "await",
        [PAUSE_USE] = "use",         [PAUSE_CHOICE] = "choice",   [PAUSE_GROUP] = "group",
    };
    plan_pause pause = am_run_pause(part->play, agent);
    if (pause.kind == PAUSE_NONE) {
        return false;
    }
    put_text("kind", KINDS[pause.kind]);
    put_number(pause.kind == PAUSE_NO_ROOM ? "lasted" : "left", pause.seconds);
    if (pause.kind == PAUSE_AWAIT || pause.kind == PAUSE_USE) {
        amble_named kind = pause.kind == PAUSE_USE ? AMBLE_NAMED_SPOTS : AMBLE_NAMED_DOOR;
        put_text("name", amble_scenario_name(&part->variant, kind, pause.which));
    }
    return true;
}

static const char *kind_of_wait(const scenario *scene, amble_wait wait) {
    static const char *const CAUSES[] = {
        [AMBLE_WAIT_TURN] = "turn", [AMBLE_WAIT_DOOR] = "door", [AMBLE_WAIT_SPOT] = "spot",
        [AMBLE_WAIT_BODY] = "body", [AMBLE_WAIT_LINK] = "link", [AMBLE_WAIT_GATE] = "gate"};
    bool is_lift =
        wait.cause == AMBLE_WAIT_LINK && am_lift_of_link(scene, (amble_link_id){wait.which});
    return is_lift ? "lift" : CAUSES[wait.cause];
}

static void put_ride(const scenario *scene, amble_link_id link) {
    put_text("kind", am_lift_of_link(scene, link) ? "in-lift" : "on-link");
    put_text("name", amble_scenario_name(scene, AMBLE_NAMED_LINK, link.number - 1));
}

static bool is_on_an_escalator(const scenario *scene, int floor) {
    return is_a_stair(scene, floor) &&
           scene->stairs.items[(size_t)floor - scene->floors.count].escalator != ESCALATOR_NONE;
}

static const char *kind_without_wait(tile *part, const insight *seen) {
    const amble_agent_state *state = &seen->state;
    amble_agent_state blocker;
    switch (state->activity) {
    case AMBLE_ACTIVITY_NO_ROUTE:
        return "no-route";
    case AMBLE_ACTIVITY_TOO_WIDE:
        return "too-wide";
    case AMBLE_ACTIVITY_WALKING:
    case AMBLE_ACTIVITY_WAITING:
        if (is_on_an_escalator(&part->variant, state->pose.floor)) {
            return "escalator";
        }
        if (is_held_up(part, state) || find_blocker(part, state, &blocker)) {
            return "body";
        }
        return is_slow(part, state) ? "slow" : "walking";
    default:
        return state->speed == 0 ? "fixed" : state->seated ? "sitting" : "standing";
    }
}

static void put_doing(tile *part, const insight *seen) {
    const scenario *scene = &part->variant;
    const amble_agent_state *state = &seen->state;
    if (state->pose.radius == 0) {
        put_text("kind", amble_run_world(part->play) ? "gone" : "unknown");
    } else if (has_an_order(state) && amble_run_progress(part->play).steps == 0) {
        put_text("kind", "starting"); // it gets its route, or its spot, in the first step
    } else if (state->wait.cause != AMBLE_WAIT_NONE) {
        put_text("kind", kind_of_wait(scene, state->wait));
        put_text("name", am_wait_name(scene, state->wait));
        put_number("away", vec_distance(state->pose.position, state->wait.where));
        if (state->wait.cause == AMBLE_WAIT_DOOR) {
            put_number("opensIn", am_run_time_to_open(part->play, state->wait.which));
        }
        put_truth("isMoving", !is_slow(part, state));
    } else if (state->activity == AMBLE_ACTIVITY_ON_LINK) {
        put_ride(scene, state->link);
    } else {
        put_text("kind", kind_without_wait(part, seen));
    }
    put_number("lasted", state->stalled_for);
}

void put_reason(tile *part, const char *key, uint32_t agent) {
    insight seen = am_run_insight(part->play, agent);
    open_object(key);
    put_number("agent", agent);
    put_truth("isSeated", seen.state.seated);
    if (!put_pause(part, agent)) {
        put_doing(part, &seen);
    }
    close_value();
}
