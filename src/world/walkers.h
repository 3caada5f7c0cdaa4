// What every walker does in every step: it turns, sets its pace for its aim, and notes whether it
// is getting on. Branches on such things cannot be foreseen, so a few walkers are taken at a time.

#ifndef AMBLE_WORLD_WALKERS_H
#define AMBLE_WORLD_WALKERS_H

#include "world/world.h"

#define AT_THE_GOAL 0.02 // metres from it
#define BRAKING 1.5F     // metres per second squared, before a stop

// What is asked of one agent, in four words.
#define CUE_FIELDS(whole, pair)                                                                    \
    pair facing; /* the way to turn, of length one; or zero */                                     \
    whole flags;                                                                                   \
    whole tier;

typedef struct cue {
    CUE_FIELDS(int32_t, float_vec)
} cue;

enum {
    CUE_WALKS = 1, // along a route; without this, it only turns
    CUE_PASSES = 2,
    CUE_ON_LAST_LEG = 4,
    CUE_HALTS = 8,
    CUE_EVADES = 16,
    CUE_FACES_AHEAD = 32, // the way it moves, unless it is being pushed back
};

static inline void cue_walker(const agent *who, cue *asked) {
    bool waits = (who->turn == TURN_WAITING) | (who->turn == TURN_HALTED);
    asked->flags = CUE_WALKS | CUE_FACES_AHEAD | (who->errand == ERRAND_PASS) * CUE_PASSES |
                   who->aim_is_last * CUE_ON_LAST_LEG | (who->turn == TURN_HALTED) * CUE_HALTS |
                   (who->errand == ERRAND_EVADE) * CUE_EVADES;
    asked->tier = waits ? TIER_WAITING : -who->priority;
    asked->tier = who->errand == ERRAND_RETURN ? TIER_RETURNING : asked->tier;
    asked->tier = who->errand == ERRAND_EVADE ? TIER_EVADING : asked->tier;
}

// Sets what a walker with a fresh aim asks of the next step.
void am_steer_walker(agent *who, body *self, float seconds);

// After a step, for `count` agents from `first` on, each with its cue. It adds to their notices.
void am_advance_walkers(const amble_world *world, int32_t first, int32_t count, const cue *cues);

#endif
