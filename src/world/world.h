// The world's own state, and the stages of its step. Private to this folder.

#ifndef AMBLE_WORLD_WORLD_H
#define AMBLE_WORLD_WORLD_H

#include "avoid/mover.h"
#include "base/pool.h"
#include "base/random.h"
#include "map/map.h"
#include "route/path.h"
#include "world/agent.h"
#include "world/disc_index.h"
#include "world/obstacles.h"
#include "world/profiles.h"

// A speed of zero marks a fixed body, so any other has at least this, in metres per second.
#define LEAST_SPEED 1e-6

// Of an agent's speed on the level, that it may have on stairs.
#define LEAST_STAIR_SHARE 0.01
#define MOST_STAIR_SHARE 2.0

typedef struct slot {
    uint32_t generation;
    int32_t index; // of the agent, or NOBODY
} slot;

// Agents are packed: agents[i], bodies[i], method states[i] and notices[i] are the same one's.
typedef struct roster {
    int32_t count, capacity;
    agent *agents;
    body *bodies;
    method_state *method_states; // null if the method keeps none
    uint8_t *notices;
    ARRAY(slot) slots;
    ARRAY(uint32_t) free_slots;

    // Of the last time that they were put in the order of the neighbour grid:
    float arranged_age; // seconds since
    int32_t arranged_count;
} roster;

// What following the moves leaves for the events to see to. At other times, notices are scratch.
enum {
    NOTICE_ARRIVED = 1,
    NOTICE_HELD_UP = 2, // by somebody, who may have taken its goal or may have to make way
    NOTICE_STALLED = 4,
    NOTICE_DISPLACED = 8,
    NOTICE_CORRIDOR_FULL = 16,
};

// Those after the first have costly places cut out, from some cost upwards, and are there only as
// far as the world has different costs.
enum {
    NETWORK_PLAIN,
    NETWORKS = 5
};

typedef struct cut_body {
    location where;
    float radius;
} cut_body;

typedef struct cut_place {
    uint32_t number;
    float cost;
} cut_place;

// The fixed agents and costly places as they were when the networks were built.
typedef struct cutouts {
    ARRAY(cut_body) bodies;
    ARRAY(cut_place) places;
} cutouts;

// How many agents' routes are found together. Those with the same target share a search.
enum {
    ROUTE_BATCH = 4096
};

typedef struct passage_claim passage_claim;
typedef struct queue_place queue_place;

struct amble_world {
    heap memory;
    amble_error error;
    const amble_map *map;
    amble_map *plane;     // its own, if it was given none
    const navmesh *solid; // what holds bodies: the map's mesh, less any obstacles added in play
    uint64_t revision;    // it rises whenever a body moves, comes or goes, and never falls
    uint64_t seed;
    float seconds;        // of the step in hand, or the last
    bool unfinished_step; // memory ran out, so the events so far are kept for the next

    pool *workers;
    task_runner runner;
    stopwatch watch;
    mover avoidance;

    roster all;
    profile_parameters_table profiles;
    ARRAY(area) places;
    disc_index occupied; // the bodies; out of date after a step
    bool occupied_is_current;
    disc_index claimed; // where agents stand or mean to stop

    spot_book book;
    walkway_graph graph;

    obstacle_list obstacles;
    heap carved; // holds `solid`, unless that is the map's mesh

    network ways[NETWORKS];
    cutouts cut;
    bool cutouts_changed;   // since the networks were built
    ARRAY(uint32_t) costly; // the numbers of such places
    bool *shut;             // per door
    int32_t shut_count;
    bool doors_changed, door_opened;    // since the last step
    bool routes_wanted, detours_wanted; // by any agent
    bool orders_repeated;               // likewise
    int32_t next_routed; // the agent that is served first, if the last step left some waiting
    allowance searching; // what is left to the step in hand
    router finder;
    corridor_store corridors;
    point_list path; // of a route that is being weighed

    // For the reviews of turns and jams:
    float turns_age, jams_age; // seconds since the last
    ARRAY(keyed) ranking;
    ARRAY(passage_claim) claims;
    uint32_t turn_reviews;
    ARRAY(queue_place) queue_places;

    // What callers are lent:
    ARRAY(amble_event) events;
    ARRAY(amble_pose) poses;
    ARRAY(amble_agent_id) neighbours;
    ARRAY(amble_factor) factors;
};

static inline vec world_to_local(const amble_world *world, amble_point point) {
    return vec_sub(point, world->map->origin);
}

static inline amble_point world_from_local(const amble_world *world, grid_point point) {
    return vec_add(grid_metres(point), world->map->origin);
}

static inline location world_snap(const amble_world *world, amble_location given) {
    return (location){grid_snap(world_to_local(world, given.point)), given.floor};
}

static inline location location_of(const body *self) {
    return (location){self->at, self->surface};
}

// As a float, the least radius is a little less than a caller may ask for.
static inline double radius_as_given(const body *self) {
    return most(self->radius, AMBLE_MIN_RADIUS);
}

static inline const network *network_of(const amble_world *world, const agent *who) {
    return &world->ways[who->network];
}

// Notes where an agent stands or means to stop, for others to keep clear of.
static inline void claim_ground(amble_world *world, const body *self, location where) {
    float height = (float)mesh_height(&world->map->mesh, where);
    am_discs_put(&world->claimed, (uint32_t)self->slot, where.at, height, self->radius);
}

// It gets one at the start of the next step, and keeps any that it has until then.
static inline void ask_for_route(amble_world *world, agent *who) {
    who->wants_route = true;
    world->routes_wanted = true;
}

// Steps that add up to the interval may fall short of it by rounding. All in seconds.
static inline bool is_due(float age, float interval) {
    const float rounding = 1e-4F;
    return age >= interval - rounding;
}

// For a loop over all agents that reads only their errands and whether they are on routes.
static inline void prefetch_errands(const roster *all, int32_t index) {
    prefetch(&all->agents[index_ahead(index, all->count)].errand);
}

// One that is seated has a speed, though its body has none.
static inline bool is_fixed(const agent *who) {
    return who->speed == 0;
}

static inline bool is_on_route(const agent *who) {
    return who->way.edges != NULL;
}

// Whether it has an order that it has not finished.
static inline bool has_order(const agent *who) {
    return who->errand >= ERRAND_STOP;
}

static inline bool is_driven(const agent *who) {
    return who->errand == ERRAND_DRIVEN || who->errand == ERRAND_GUIDED;
}

static inline bool is_walking(const agent *who) {
    return is_on_route(who) && has_order(who);
}

// The stages that may allocate are false when memory runs out.

// roster.c: the index of an agent, or NOBODY.
int32_t am_find_agent(const amble_world *world, amble_agent_id id);
#define NO_SUCH_AGENT "there is no such agent; was it removed?"

// roster.c: how a call about an agent begins. The world may be null. The second refuses one that is
// fixed.
amble_status am_check_agent(amble_world *world, amble_agent_id id, int32_t *index);
amble_status am_check_walker(amble_world *world, amble_agent_id id, int32_t *index);
amble_status am_check_speed(double speed, amble_error *error);
amble_status am_check_priority(int priority, amble_error *error);

// roster.c: makes room for so many agents and slots, in all but the table of profile parameters.
// The world may be a snapshot's, which has no map or method.
bool am_reserve_roster(amble_world *world, size_t count, size_t slots);

// roster.c: to be called whenever that table has moved, or has come or gone.
void am_note_profiles(amble_world *world);

// roster.c: after the bodies have moved, now and then stores the agents by where they are.
void am_arrange_roster(amble_world *world);

// reading.c
amble_pose am_pose_of(const amble_world *world, int32_t index);

// placing.c: AMBLE_BAD_INPUT with a message, unless the map has such a floor.
amble_status am_check_floor(amble_world *world, int floor);

// placing.c: likewise, unless the point is finite and on a floor or stair that the map has.
amble_status am_check_location(const amble_world *world, amble_location given, const char *what,
                               amble_error *error);

// placing.c: finds a caller's point on the map, or is AMBLE_BAD_INPUT with a message about `what`.
amble_status am_locate(amble_world *world, amble_location given, const char *what, location *at);

typedef struct room_request {
    amble_location where;
    double radius, leeway;
    double present_radius;    // of a body that is there now, and passes no narrower gap; or zero
    const disc_index *bodies; // null if they do not count
    const navmesh *seen_on;   // the walls that it should not pass; null for those there are now
    bool may_pass_walls;      // if there is no room on this side of them
} room_request;

// placing.c: checks the request, and finds the nearest free point on its own side of the walls.
amble_status am_find_room(const amble_world *world, room_request wanted, location *found,
                          amble_error *error);

// placing.c: moves a body without walking. Its route and its home are for the caller to see to.
void am_put_body(amble_world *world, int32_t index, location where);

// placing.c: fills an index, which has room for them, with the bodies; and does so for `occupied`
// if that is out of date.
void am_index_bodies(const amble_world *world, disc_index *index);
void am_update_occupied(amble_world *world);

// changes.c: gives an agent the place and the radius asked for, clear of the other bodies.
amble_status am_relocate(amble_world *world, int32_t index, room_request wanted,
                         amble_error *error);

// driving.c: what steering and following a move come to, for an agent that is driven.
void am_steer_driven(const amble_world *world, const agent *who, body *self);
void am_follow_driven(const amble_world *world, agent *who, body *self);

// following.c: takes the order as a change to the one that the agent has. False if it is a new one.
bool am_amend_order(amble_world *world, int32_t index, given_order order);
bool am_answer_repeats(amble_world *world);

// orders.c: AMBLE_STALE_ID with a message, unless the world has such a place.
amble_status am_check_place(amble_world *world, amble_place_id place);

// orders.c: sets an agent off for a place, or if that is zero, a point.
void am_give_order(amble_world *world, int32_t index, errand kind, uint32_t place, location point);

// overlay.c: brings the networks up to date, and has routes found again where they have changed.
bool am_update_networks(amble_world *world);

// overlay.c: builds networks, which are all zeros, for the world's cutouts; or else none.
bool am_build_networks(const amble_world *world, const navmesh *solid, network ways[NETWORKS]);
void am_drop_routes(amble_world *world); // so that each is found again

// doors.c: notes the shut ones on an agent's route; and after any has changed, on everybody's.
void am_note_doors(amble_world *world, int32_t index);
void am_mind_doors(amble_world *world);

// costs.c: has those who have just got routes across costly places look for ones round them.
bool am_weigh_route(amble_world *world, int32_t index, const route *found);
bool am_avoid_costs(amble_world *world);

// stairs.c: follows a move from floor to stair to floor, and sets the body's height and speed.
void am_follow_stairs(const amble_world *world, agent *who, body *self, grid_point from);

// routing.c
bool am_give_routes(amble_world *world);
bool am_request_route(amble_world *world, int32_t index);
bool am_take_route(amble_world *world, int32_t index, int network_number, const route *found);

// stopping.c: picks a point for the agent in one part of its place. False if it finds none.
bool am_pick_stop(amble_world *world, int32_t index, int32_t part);

// Likewise, a new home nearby for an agent that is in the walker's way.
bool am_pick_refuge(amble_world *world, int32_t index, int32_t walker);

// stopping.c: zero for a good point for the agent to stop at, and infinite if it cannot.
double am_stop_drawbacks(const amble_world *world, int32_t index, location point);
random_stream am_stopping_stream(const amble_world *world, const agent *who);

// turns.c and jams.c
bool am_review_turns(amble_world *world);
bool am_review_jams(amble_world *world);

// steering.c
void am_steer(const amble_world *world, agent *who, body *self);
void am_steer_all(amble_world *world);
void am_steer_home(const amble_world *world, const agent *who, body *self);
void am_aim_again(const amble_world *world, agent *who, const body *self);
double am_metres_to_go(const agent *who, const body *self);

// tracking.c
void am_follow_moves(amble_world *world);

// bystanders.c, for an agent that is held up: whether its goal is taken and it is as near as those
// there allow; and sending away somebody who stands in its way and cannot step aside.
bool am_is_near_enough(amble_world *world, int32_t index);
void am_clear_way(amble_world *world, int32_t index);

// events.c. The first makes room for one more event per agent, which the second relies on.
bool am_reserve_events(amble_world *world);
void am_raise(amble_world *world, int32_t index, amble_event_kind kind);
void am_stand(amble_world *world, int32_t index);
void am_see_to_notices(amble_world *world);

#endif
