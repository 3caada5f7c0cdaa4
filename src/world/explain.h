// More of an agent's last decision than amble_agent_explain gives, for the viewer.

#ifndef AMBLE_WORLD_EXPLAIN_H
#define AMBLE_WORLD_EXPLAIN_H

#include "amble/explain.h"

// A velocity goes from `answer` through the decision's `chosen` to `guarded`.
typedef struct workings {
    amble_decision decision;
    amble_point answer;  // the method's, before the agent's profile or its driver had a say
    amble_point guarded; // what walls, and with the guard bodies, leave of the chosen velocity
    amble_point taken;   // what the agent has now, which a stride or a link may have set instead
    bool is_driven;      // so that it takes the preferred velocity, whatever the method answers
    bool has_guard;
} workings;

// As amble_agent_explain. With the name of another method than the world's, it is what that one
// would have decided in the same place, with its default settings. Null is the world's own. A
// method that keeps a state from step to step cannot stand in for another.
amble_status am_agent_workings(amble_world *world, amble_agent_id id, const char *method_name,
                               workings *result);

// The agent's top speed where it is now, which a stair or a slope lowers and a belt raises. Zero if
// there is no such agent.
double am_agent_speed_here(const amble_world *world, amble_agent_id id);

#endif
