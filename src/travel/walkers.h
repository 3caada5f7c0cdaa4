// What every walker does in every step: it turns, sets its pace for its aim, and notes whether it
// is getting on. Branches on such things cannot be foreseen, so a few walkers are taken at a time.

#ifndef AMBLE_TRAVEL_WALKERS_H
#define AMBLE_TRAVEL_WALKERS_H

#include "travel/travel.h"

#define BRAKING 1.5F // metres per second squared, before a stop

// What is asked of one agent, in four words.
#define STEERING_FIELDS(whole, pair)                                                               \
    pair facing; /* the way to turn, of length one; or zero */                                     \
    whole flags;                                                                                   \
    whole tier;

typedef struct steering {
    STEERING_FIELDS(int32_t, float_vec)
} steering;

enum {
    STEER_WALKS = 1, // along a route; without this, it only turns
    STEER_PASSES = 2,
    STEER_ON_LAST_STRETCH = 4,
    STEER_HALTS = 8,
    STEER_CHASES = 16,      // a goal that is moving away
    STEER_FACES_AHEAD = 32, // the way it moves, unless it is being pushed back
};

static inline void set_walker_steering(const traveller *who, const leg *now, int priority,
                                       steering *asked) {
    asked->flags = STEER_WALKS | STEER_FACES_AHEAD | (now->state == MOVE_PASS) * STEER_PASSES |
                   who->aim_is_last * STEER_ON_LAST_STRETCH |
                   (who->restrained == HALTS) * STEER_HALTS | (who->goal_speed > 0) * STEER_CHASES;
    asked->tier = who->restrained != WALKS_FREELY ? TIER_WAITING : -priority;
    asked->tier = ((now->state == MOVE_RETURN) & now->was_pushed) ? TIER_RETURNING : asked->tier;
    asked->tier = who->defers ? TIER_STANDING : asked->tier;
    asked->tier = now->evades ? TIER_EVADING : asked->tier;
}

// The ways to set what an agent asks of the next step. A walker's aim must be fresh.
void am_aim_again(const travel_state *travel, int32_t index);
void am_look_about(const travel_state *travel, int32_t index);
void am_steer_walker(const travel_state *travel, int32_t index);
void am_steer_home(const travel_state *travel, int32_t index);
void am_steer_driven(const travel_state *travel, int32_t index);
void am_follow_driven(const travel_state *travel, int32_t index);

// After a step, for `count` agents from `first` on, each with its steering. It adds to their flags.
void am_advance_walkers(const travel_state *travel, int32_t first, int32_t count,
                        const steering *steerings);

#endif
