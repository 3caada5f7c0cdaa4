// Looks into a run, and changes nothing in it.

#include "run/insight.h"

#include "run/run_state.h"

// The study's stepper keeps no members, and its plans have one step.
static insight insight_in_study(const run *play, uint32_t index) {
    insight seen = {.profile = play->profiles[index], .steps_begun = 1};
    for (size_t rest = index; rest >= play->scene->crowds[seen.crowd].count; seen.crowd++) {
        rest -= play->scene->crowds[seen.crowd].count;
    }
    return seen;
}

insight am_run_insight(const run *play, uint32_t agent) {
    uint32_t index = agent - 1;
    if (play->study) {
        return insight_in_study(play, index);
    }
    const member *who = &play->members[index];
    insight seen = {
        .crowd = who->crowd,
        .profile = play->profiles[index],
        .steps_begun = who->next_step,
        .is_done = who->stage == MEMBER_DONE,
    };
    amble_agent_read(play->world, who->id, &seen.state);
    return seen;
}

amble_spacing am_run_spacing(run *play) {
    if (play->study) {
        return play->study->spacing;
    }
    amble_spacing spacing = {.closest_distance = INFINITY};
    amble_world_spacing(play->world, &spacing);
    return spacing;
}
