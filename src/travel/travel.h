// Travel: how each agent gets along the leg that it has been given. It keeps the corridor of its
// route, the point that it aims at, and the one record of whether it is getting on.

#ifndef AMBLE_TRAVEL_TRAVEL_H
#define AMBLE_TRAVEL_TRAVEL_H

#include "agents/roster.h"
#include "base/prefetch.h"
#include "route/aim.h"
#include "route/path.h"
#include "route/reachable.h"
#include "travel/leg.h"

// What traffic has told a walker.
typedef enum restraint {
    WALKS_FREELY,
    GIVES_WAY, // to everybody
    HALTS,
} restraint;

// Sixteen words, listed once for the traveller and for the struct with one per lane.
#define COURSE_FIELDS(real, point, pair)                                                           \
    point aim;                                                                                     \
    real alert_for;   /* seconds for which it still decides in every step */                       \
    real firm_for;    /* seconds for which, at rest, it lets nobody push it */                     \
    real beyond;      /* metres of route past the aim */                                           \
    real aim_lasts;   /* metres that it may walk before it aims again */                           \
    real uneventful;  /* and before it can arrive or cross a portal: only a hint */                \
    real sidling_for; /* seconds for which it still steps aside */                                 \
                                                                                                   \
    pair heading;                                                                                  \
    point anchor;   /* where it last was when it had moved a little */                             \
    real still_for; /* seconds since then */                                                       \
    real looks_in;  /* seconds until it may look about again */                                    \
    real record;    /* its fewest metres to go */                                                  \
    real stalled_for;

// Its times and distances are as its last stride left them.
typedef struct traveller {
    COURSE_FIELDS(float, grid_point, float_vec)

    _Alignas(CACHE_LINE) uint8_t restrained;
    bool aim_is_last : 1;   // whether the aim is on the goal segment
    bool aim_is_bend : 1;   // or just past the route's next bend
    bool behind_door : 1;   // whether its route leads through a shut door
    bool end_is_barred : 1; // or ends against one
    bool is_misled : 1;     // or either, by one that it does not know to be shut
    bool minded_doors : 1;  // whether any door was shut when it got its route
    bool stepped : 1;       // whether it has been through a step
    bool is_queuing : 1;    // so that its time counts, though it may have no order
    bool defers : 1;        // it presses on nobody for the rest of this walk
    bool squeezes : 1;      // its routes on this walk keep no margin from the walls
    float goal_speed;       // at which the end of its route has lately drawn away

    double travel_time, waiting_time;
    amble_agent_id blocker;
    corridor way; // it has edges while the agent follows a route

    float_vec facing; // while it stands; zero for any way
    float_vec aside;  // the way that it steps while it sidles
    cornering keeping;
    float price;  // of a metre of its route, on the whole; zero unless that was chosen by costs
    float regret; // metres that it has given up on this leg by changing its mind
} traveller;

// What a step has brought an agent, for orders to see to.
enum {
    FLAG_ARRIVED = 1,
    FLAG_STALLED = 2,
    FLAG_DISPLACED = 4,
    FLAG_CORRIDOR_FULL = 8,
    FLAG_IN_RANGE = 16, // as near as its order asks
    FLAG_HALTED = 32,
    ALL_FLAGS = 63,
};

// An agent's crossing of a link. Its body stays where it got on.
typedef struct ride {
    uint32_t slot;
    int32_t way;   // the end that it came by
    float elapsed; // seconds
    bool is_over;  // the caller has said so, or its lift
    uint8_t berth; // in a lift
} ride;

// Seconds for which it should have landed; negative before that.
static inline double ride_overdue(const nav_state *nav, const ride *one) {
    return one->elapsed - link_with(&nav->links, one->way)->time;
}

#define LEAST_HANDLING 0.01F
#define MOST_HANDLING 1000.0F

// What is asked of a character besides its route. All zeros is nothing.
typedef struct bearing {
    amble_handling handling;
    float_vec impetus; // the velocity that it last asked for
    float sharpness;   // of the corner at its aim: the sine, up to a right angle

    // From its order:
    float short_by; // metres of route that are left when it has arrived
    float top_pace; // to keep its place in a group; zero for any
    float veer;     // likewise: leftwards, for each unit forwards

    // Its party, if it is in one:
    uint32_t party; // the number
    uint8_t rank;

    bool tags_along; // with its group or party, and so keeps to its way through a jam
} bearing;

typedef struct travel_state {
    heap *memory;
    nav_state *nav;
    roster *all;
    const task_runner *runner;
    const neighbour_grid *grid; // as the last step found the bodies
    bool are_people; // as under the pedestrian method; the textbook ones get no help in the open
    float seconds;   // of the step in hand, or the last

    // Columns of the roster:
    const leg *legs;
    traveller *travellers;
    uint8_t *flags;
    bool *wants_route; // at the start of the next step

    corridor_store corridors;
    ARRAY(int32_t) saved_edges; // in a snapshot, those of all the corridors, which point into it

    bool routes_wanted; // by any agent
    router finder;
    allowance searching; // what is left to the step in hand
    connection ties;

    ARRAY(bearing) bearings;      // a slot table
    ARRAY(known_doors) knowledge; // likewise
    float glance_age;             // seconds since the misled last looked ahead
    ARRAY(ride) rides;            // by rising slot
    index_list bystanders;        // scratch, for landings
} travel_state;

// Null if it has none.
static inline bearing *bearing_of(const travel_state *travel, int32_t index) {
    return travel->bearings.count > 0
               ? SLOT_ENTRY(travel->bearings, travel->all->bodies[index].slot)
               : NULL;
}

static inline uint32_t party_of(const travel_state *travel, int32_t index) {
    const bearing *own = bearing_of(travel, index);
    return own ? own->party : 0;
}

// So many metres from its goal, a body is on it.
static inline double at_the_goal(const body *self) {
    return 0.02 * scale_of(self);
}

static inline bool is_on_route(const traveller *who) {
    return who->way.edges != NULL;
}

// On a route, for an order.
static inline bool is_walking(const travel_state *travel, int32_t index) {
    return is_on_route(&travel->travellers[index]) && has_order(&travel->legs[index]);
}

static inline const network *ways_of(const travel_state *travel) {
    return &travel->nav->ways;
}

static inline location route_end(const traveller *who) {
    return (location){who->way.end[0], who->way.end_surface};
}

static inline double metres_to_go(const travel_state *travel, int32_t index) {
    const traveller *who = &travel->travellers[index];
    return most(grid_distance(travel->all->bodies[index].at, who->aim) + who->beyond, 0);
}

// For a loop over all agents that reads little more than whether they are on routes.
static inline void prefetch_routes(const travel_state *travel, int32_t index) {
    prefetch(&travel->travellers[index_ahead(index, travel->all->count)].restrained);
}

// For a loop that reads corridors: the traveller of one agent, and the edges of one who comes
// sooner.
static inline void prefetch_way(const travel_state *travel, int32_t later, int32_t sooner) {
    prefetch(&travel->travellers[later].way);
    prefetch_item(&travel->all->bodies[later], sizeof(body));
    const corridor *way = &travel->travellers[sooner].way;
    if (way->edges) {
        prefetch_item(way->edges, (size_t)(way->count + 1) * sizeof *way->edges);
    }
}

// And then what the map has for some of the next portals. Those between mostly share their lines.
static inline void prefetch_portals(const travel_state *travel, int32_t index) {
    const traveller *who = &travel->travellers[index];
    const network *ways = ways_of(travel);
    for (int32_t i = 0; who->way.count > 0 && i < 16; i += 2) {
        int32_t edge = who->way.edges[who->way.count > i ? who->way.count - 1 - i : 0];
        prefetch(&ways->mesh->starts[edge]);
        prefetch(&ways->mesh->twins[edge]);
        prefetch(&ways->wanted[edge]);
    }
}

// It gets one at the start of the next step, and keeps any that it has until then.
static inline void ask_for_route(travel_state *travel, int32_t index) {
    travel->wants_route[index] = true;
    travel->routes_wanted = true;
}

// Ends the agent's stride where it is, and brings its traveller up to date. This comes before any
// change to what it is doing.
void am_end_stride(const travel_state *travel, int32_t index);

// Has it heed a change within a beat, though it was asleep or on a long stride.
static inline void rouse(const travel_state *travel, int32_t index) {
    stride *own = &travel->all->strides[index];
    body *self = &travel->all->bodies[index];
    own->is_cut |= stride_is_long(own->left);
    self->foresight = self->foresight < BEAT ? self->foresight : BEAT;
}

static inline void drop_route(travel_state *travel, int32_t index) {
    am_end_stride(travel, index);
    am_corridor_release(&travel->corridors, &travel->travellers[index].way);
}

static inline void restrain(travel_state *travel, int32_t index, restraint told) {
    if (travel->travellers[index].restrained != told) {
        travel->travellers[index].restrained = (uint8_t)told;
        rouse(travel, index);
    }
}

// It has made progress of some other kind than along its route.
static inline void restart_stall(const travel_state *travel, int32_t index) {
    travel->travellers[index].stalled_for = 0;
}

static inline void forget_blocker(travel_state *travel, int32_t index) {
    travel->travellers[index].blocker = (amble_agent_id){0};
}

static inline void forget_stillness(travel_state *travel, int32_t index) {
    travel->travellers[index].still_for = 0;
}

static inline void squeeze(travel_state *travel, int32_t index) {
    travel->travellers[index].squeezes = true;
}

static inline void defer(travel_state *travel, int32_t index) {
    travel->travellers[index].defers = true;
    rouse(travel, index);
}

// For while it stands; zero for any way.
static inline void turn_to_face(travel_state *travel, int32_t index, float_vec facing) {
    am_end_stride(travel, index);
    rouse(travel, index);
    travel->travellers[index].facing = facing;
}

static inline void note_goal_speed(travel_state *travel, int32_t index, double speed) {
    travel->travellers[index].goal_speed = (float)clamp(speed, 0, travel->all->bodies[index].speed);
}

static inline void stand_firm(travel_state *travel, int32_t index, float seconds) {
    travel->travellers[index].firm_for = seconds + travel->all->strides[index].elapsed;
    rouse(travel, index);
}

// Has a walker step this way for so many seconds, instead of towards its aim.
static inline void sidle(travel_state *travel, int32_t index, float_vec aside, float seconds) {
    seconds += seconds > 0 ? travel->all->strides[index].elapsed : 0;
    rouse(travel, index);
    travel->travellers[index].aside = aside;
    travel->travellers[index].sidling_for = seconds;
    travel->travellers[index].looks_in = (float)most(travel->travellers[index].looks_in, seconds);
}

// Those that return a bool are false when memory runs out, unless they say otherwise.

void am_travel_connect(travel_state *travel, nav_state *nav, roster *all, const task_runner *runner,
                       const neighbour_grid *grid);
void am_travel_enrol(travel_state *travel, int32_t index, const amble_agent_def *def);

// The agent's leg has become a new one to walk, or one of rest.
void am_begin_walk(travel_state *travel, int32_t index);
void am_end_walk(travel_state *travel, int32_t index);

// It is about to take quite another route, on which its progress counts afresh.
void am_change_mind(travel_state *travel, int32_t index, double regret);

// Adds the agent to the batch in `finder`; and gives it a route that has been found.
route_request am_route_request(const travel_state *travel, int32_t index);
bool am_request_route(travel_state *travel, int32_t index);
bool am_take_route(travel_state *travel, int32_t index, const route *found);

// Whether the route could be kept: its end is moved to the leg's point, which has moved a little;
// or its start follows a jump of the body.
bool am_stretch_route(travel_state *travel, int32_t index);
bool am_follow_jump(travel_state *travel, int32_t index, location from, bool is_resized);

// Whether its way back to its route is against a one-way door or a belt.
bool am_has_strayed_past_return(const travel_state *travel, int32_t index);

// Has every route found again; and those that doors which have changed may concern.
void am_drop_routes(travel_state *travel);
void am_heed_doors(travel_state *travel);
void am_note_doors(travel_state *travel, int32_t index);

// The network as the agent takes it to be. It lasts until the second, in which walkers learn of the
// shut doors that they can see.
network am_ways_known_to(const travel_state *travel, int32_t index);
bool am_discover_doors(travel_state *travel);

// After the mesh has been carved: gives the agent's corridor the new numbers. False if it goes
// through a patch that has changed, and so is no more.
bool am_renumber_route(travel_state *travel, int32_t index, const carver *carved);

typedef struct shut_door {
    int32_t number; // or NOWHERE, which is infinitely far
    vec middle;
    double distance;
} shut_door;

// The next on the agent's route that it is not already in.
shut_door am_next_shut_door(const travel_state *travel, int32_t index);
bool am_is_door_expected(const travel_state *travel, int32_t index); // to open

// Has `ties` answer for the agent, by ways of this width and the links that it may take.
void am_connect_agent(travel_state *travel, int32_t index, double width);

// Links. The first makes room for all who could be on them.
bool am_reserve_rides(travel_state *travel);
void am_begin_ride(travel_state *travel, int32_t index, int32_t way);
ride *am_ride_of(const travel_state *travel, int32_t index); // null if it is on none
void am_end_ride(travel_state *travel,
                 int32_t index); // if it is on one; its body stays where it is

// Puts a rider's body at the nearest free point to its link's far end. False if it must wait for
// one. It is for the end of a step, and `bystanders` begins with those who have landed in that.
bool am_land(travel_state *travel, int32_t index);

// Where a lift's car was so many seconds ago. Its location is the nearest stop's.
lift_stop am_lift_position(const link_list *links, const lift *car, double before);

// As it was so many seconds ago.
void am_pose_on_link(const travel_state *travel, int32_t index, double before, amble_pose *pose);

// The heading of one that has a turn rate, after so many seconds of its stride.
float_vec am_turn_at_rate(const travel_state *travel, int32_t index, double seconds);

// These are of this moment, though it be in the middle of a stride.
location am_next_corner(const travel_state *travel, int32_t index); // of its route
float_vec am_heading_of(const travel_state *travel, int32_t index);
amble_pose am_pose_of(const travel_state *travel, int32_t index);

// On a level, `footings` keeps each agent's guess for am_terrain_height_from between calls.
void am_poses_of_all(const travel_state *travel, amble_pose *poses, uint32_t *footings);

void am_read_times(const travel_state *travel, int32_t index, amble_agent_state *state);

// After a change: sets what the agent's body asks of the next step. It decides in that, and in
// each for a moment.
void am_steer(const travel_state *travel, int32_t index);

// Likewise, after a change that does not make it start or turn, and cannot come in every step.
void am_steer_calmly(const travel_state *travel, int32_t index);

// The parts of a step. The second comes once the neighbour grid is sorted, and ends the strides
// that a body or a door has come in the way of. The third sets the course of those on belts. The
// last moves everybody, follows them along their routes and sets their flags; and steers those
// whose strides have ended.
void am_set_step_length(travel_state *travel, float seconds);
void am_clear_claims(const travel_state *travel, neighbour_grid *grid);
void am_carry_on_belts(travel_state *travel, neighbour_grid *grid);
void am_take_strides(travel_state *travel);

#endif
