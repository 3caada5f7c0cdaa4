// A scenario as plain data: a floor plan, the crowds on it and what they mean to do.
//
// Running a scenario never changes it, so many runs may share one. docs/reference/scenarios.md
// describes the file that it is read from.

#ifndef AMBLE_SCENARIO_SCENARIO_H
#define AMBLE_SCENARIO_SCENARIO_H

#include "amble/amble.h"
#include "base/heap.h"
#include "scenario/experiment.h"
#include "scenario/problem.h"
#include "scenario/varying.h"

// What the floor of a scenario without `floors` is called.
#define FLOOR_NAME "ground"

enum {
    MAX_MEASURES = 64,
    MAX_MEASURE_NAME = 200, // bytes
    MAX_REPEAT_DEPTH = 4,
    MAX_RECURRENCES = 10000
};

typedef ARRAY(amble_shape) shape_list;

typedef struct storey {
    source where;
    const char *name;
    double elevation;
} storey;

typedef enum escalator_way {
    ESCALATOR_NONE,
    ESCALATOR_UP, // from its bottom to its top, which for a moving walkway are on one floor
    ESCALATOR_DOWN,
} escalator_way;

typedef struct stair {
    source where;
    const char *name;
    amble_stair_def def;
    escalator_way escalator;
    double speed;              // of an escalator, in metres per second along the slope
    double walking_share;      // of those on an escalator
    double upwards, downwards; // factors on walkers' speeds
    int kind;                  // zero unless some crowd has a cost for it
} stair;

// A stretch of time, in seconds from the start. It may end at infinity.
typedef struct period {
    double from, until;
} period;

// Something that happens at `start` seconds, and again after each `every`, `times` in all.
typedef struct recurrence {
    double start, every;
    uint32_t times;
} recurrence;

// When a door or a link is closed: in order, and not overlapping.
typedef struct closures {
    const period *items;
    size_t count;
} closures;

static inline bool is_closed_throughout(closures closed, period span) {
    bool is_so = false;
    for (size_t i = 0; !is_so && i < closed.count; i++) {
        is_so = closed.items[i].from <= span.from && closed.items[i].until >= span.until;
    }
    return is_so;
}

// Looking from a line's first point to its second.
typedef enum door_side {
    SIDE_EITHER,
    SIDE_LEFT,
    SIDE_RIGHT,
} door_side;

typedef struct door {
    source where;
    const char *name;
    amble_door_def def;
    closures closed;
    varying service;   // seconds for each; zero for none
    double flow;       // the most per second; zero for any
    door_side one_way; // to which it may be passed
    bool is_known;     // whether all know at once when it is shut, without seeing it
} door;

static inline bool is_gate(const door *entry) {
    return entry->service.most > 0 || entry->flow > 0;
}

typedef struct scenario_link {
    source where;
    const char *name;
    amble_link_def def;
    closures closed;
} scenario_link;

// In a world, the lifts' links follow the scenario's own, lift by lift. amble_lift_state says how
// those of one lift are ordered.
typedef struct scenario_lift {
    source where;
    const char *name;
    amble_lift_def def;
    uint32_t first_link; // the number of its amble_link_id
} scenario_lift;

static inline uint32_t links_of_lift(const scenario_lift *lift) {
    return (uint32_t)(lift->def.stop_count * (lift->def.stop_count - 1) / 2);
}

// How a level's file is read and baked.
typedef struct level_settings {
    amble_up up;
    double slope;                 // degrees
    double climb, headroom, cell; // metres
    bool is_baked;                // already
} level_settings;

// A level's walkable surface, once it is baked.
typedef struct scenario_level {
    const float *numbers; // x, y and z of each corner of each triangle
    size_t count;         // of those; zero for a scenario with floors
    double step;          // as in amble_level_def
} scenario_level;

// Somewhere that crowds start or go, or that has a cost or a kind. No two of a scenario's areas
// have the same shapes.
typedef struct scenario_area {
    source where;
    amble_shapes shapes;
    bool is_target;
    double cost; // of a metre across it; zero if it has none
    int kind;    // likewise
} scenario_area;

// The member of a crowd who owns a spot. If the crowd has too few, nobody may use it.
typedef struct spot_owner {
    bool is_set;
    size_t crowd, member;
} spot_owner;

typedef struct scenario_spots {
    source where;
    const char *name;
    amble_spots_def def;      // but for who owns the spots
    amble_spot usual;         // what the group says of all its spots
    const spot_owner *owners; // per spot
} scenario_spots;

typedef struct scenario_waypoint {
    source where;
    amble_location at;
    bool has_region;
    size_t region; // an area
} scenario_waypoint;

typedef struct waypoint_link {
    source where;
    size_t from, to;
} waypoint_link;

typedef struct room {
    source where;
    const char *name;
    amble_shapes shapes;
} room;

// A placed part that has rooms. The scenario's own rooms are the first building, with no name.
typedef struct building {
    source where;
    const char *name;
    size_t first_room, room_count;
    size_t first_stair, stair_count;
} building;

// All but the last choose at random, and never the room that the agent is in.
typedef enum room_choice {
    IN_SAME_BUILDING, // as it last reached a room of; at first, its home
    IN_OTHER_BUILDING,
    IN_HOME_BUILDING,
    NAMED_ROOM, // of its home
} room_choice;

typedef struct named_measure {
    source where;
    const char *name;
    amble_measure_def def;
} named_measure;

static inline bool is_line_measure(const named_measure *measure) {
    return measure->def.area.count == 0;
}

typedef enum target_kind {
    TARGET_AREA,
    TARGET_ANY,    // one of the choices, at random
    TARGET_MIRROR, // the agent's start, reflected through the point
    TARGET_SHIFT,  // the agent's start, plus the point
    TARGET_ROOM,
} target_kind;

typedef struct plan_target {
    target_kind kind;
    size_t area;
    vec point;
    int floor;     // of a mirrored or shifted start; -1 for the one that the agent started on
    double height; // in its place on a level; infinite for that of the start
    const struct plan_target *choices;
    const double *weights; // per choice; null if all are alike
    size_t choice_count;
    bool is_known; // whether the choices are what agents know; the last then has all of that
    room_choice which;
    size_t room; // a named one, counted within its building
} plan_target;

typedef enum plan_action {
    PLAN_GO,
    PLAN_VIA,
    PLAN_LEAVE,
    PLAN_WAIT,
    PLAN_USE,
    PLAN_AWAIT,

    // These only decide which step comes next:
    PLAN_CHOOSE,
    PLAN_REPEAT,
    PLAN_JUMP,
} plan_action;

// Stands after the steps that it repeats, and jumps back to the first of them.
typedef struct repetition {
    uint32_t first;
    uint32_t times; // zero is for ever
    uint32_t depth; // how many other repetitions hold this one
} repetition;

typedef struct spot_use {
    size_t spots;
    bool is_timed; // if not, the agent goes straight on, and keeps the spot until it next walks
    varying seconds;
} spot_use;

// Stands before its branches, and jumps to the first step of one. Each ends in a jump past the
// last.
typedef struct branching {
    const uint32_t *firsts;
    const double *weights;
    size_t count;
    uint32_t depth; // how many repetitions hold it
} branching;

typedef struct plan_step {
    source where;
    plan_action action;
    uint32_t chosen_by; // one more than the index of the innermost `choose` that holds it, or zero
    union {
        plan_target goal;
        spot_use use;
        size_t door; // that is awaited
        branching choose;
        uint32_t jump; // to this step
        varying seconds;
        repetition repeat;
    };
} plan_step;

typedef struct plan {
    const plan_step *steps;
    size_t count;
    bool endless;
} plan;

typedef enum placement {
    PLACED_AT_POINTS,
    PLACED_ON_RING,
    PLACED_IN_AREA,
    PLACED_OVER_TIME, // in an area, at a rate or by a timetable
} placement;

// Members of a crowd who are due at one time, as from a train. They end where the next wave begins.
typedef struct wave {
    double time;
    size_t first; // counted within the crowd
} wave;

typedef struct crowd {
    source where;
    const char *name; // its index, if the user gave none
    size_t count;     // of all its waves together

    placement placed;
    const vec *points;
    amble_circle_shape ring;
    int floor;     // of the points or the ring
    double height; // likewise on a level
    size_t area;
    double rate;       // agents per second, within each wave; zero for all at once
    recurrence recurs; // as it was written; the waves are made from it, or from a file
    const wave *waves; // in order of time; none for a crowd without a timetable
    size_t wave_count;
    varying group; // how many in a row walk together

    varying radius, speed, delay;
    habits habits;
    varying upstairs, downstairs; // shares of the speed
    int priority;
    double acceleration, braking, turn_rate; // zero unless given; the last in degrees per second
    bool is_ghost;
    bool fixed;
    bool ignores_walkways;
    amble_filter_id filter; // one more than its index among the scenario's, or zero
    plan plan;
    size_t home; // for residents, one more than the index of their building; otherwise zero
} crowd;

static inline bool enters_over_time(const crowd *people) {
    return people->rate > 0 || people->wave_count > 0;
}

// How many points or places on a ring a crowd has, which each of its waves takes anew.
static inline size_t point_count(const crowd *people) {
    return people->wave_count > 1 ? people->waves[1].first : people->count;
}

typedef struct amble_scenario {
    heap memory; // holds the scenario and all that it points to
    const char *name;
    uint64_t seed;
    double step, duration;

    const char *method;
    const amble_setting *settings;
    size_t setting_count;
    bool guard;
    source method_source;
    bool ignores_walkways; // as crowds do unless they say

    const amble_profile *profiles;
    size_t profile_count;
    double signal; // the time before which no plan starts
    stepper stepper;
    source stepper_source;
    bool has_details; // whether its runs keep them
    double crowded;   // the density above which people are, in agents per square metre
    batch_defaults batch;
    ARRAY(named_variant) variants;
    const char *variant;  // the name of the one whose changes have been made, if any
    uint64_t fingerprint; // of all that its files say

    amble_shapes walkable, obstacles; // of all floors
    scenario_level level;             // in their place
    source floor_source;
    ARRAY(storey) floors; // at least one
    ARRAY(stair) stairs;
    ARRAY(door) doors;
    ARRAY(scenario_link) links;
    ARRAY(scenario_lift) lifts;
    ARRAY(amble_filter_def) filters;
    ARRAY(room) rooms;
    ARRAY(room) places; // those with names, for whoever draws the scenario
    ARRAY(building) buildings;

    ARRAY(scenario_area) areas;
    ARRAY(scenario_spots) spots;
    ARRAY(scenario_waypoint) waypoints;
    ARRAY(waypoint_link) waypoint_links;
    ARRAY(named_measure) measures;

    const crowd *crowds;
    size_t crowd_count;

    amble_map *map; // null until am_scenario_build_map, which reading a level calls
} scenario;

// The number of whole steps that first reaches this many seconds, rounding errors aside.
static inline int64_t steps_to(const scenario *scene, double seconds) {
    return -round_down(1e-6 - seconds / scene->step);
}

// The wave of a member, who is counted within the crowd. Without a timetable, all are of one.
wave am_wave_of(const crowd *people, size_t member);

// Where one of a crowd that starts on points or on a ring is to stand.
amble_location am_given_start(const scenario *scene, const crowd *people, size_t member);

// A bell curve with no `max` is taken to end three deviations above its mean.
double am_largest_radius(const crowd *people);

// The lift that a world's link is part of; null for one of the scenario's own links.
const scenario_lift *am_lift_of_link(const scenario *scene, amble_link_id link);

// An empty scenario with every default in place; null when memory runs out.
scenario *am_scenario_create(void);

// The name of a floor or a stair, by the number that a pose gives it.
const char *am_floor_name(const scenario *scene, int floor);

// Builds its map unless it has one, and checks that the measures lie on it.
bool am_scenario_build_map(scenario *scene, problem *trouble);

// Refuses a measure that lies off its floor, and says which it may mean.
bool am_measures_check(const scenario *scene, const amble_map *map, problem *trouble);

#endif
