// The inside of a run, shared by the files of this folder that carry it out.

#ifndef AMBLE_RUN_RUN_STATE_H
#define AMBLE_RUN_RUN_STATE_H

#include "base/sort.h"
#include "run/readings.h"
#include "run/region.h"
#include "run/run.h"
#include "run/timers.h"
#include "scenario/directory.h"
#include "scenario/level.h"
#include "study/study.h"
#include "usage/usage.h"

// An agent that has made no progress for this many seconds is blocked.
#define BLOCKED_TIME 60.0

#define REFUSE_NO_FREE_FLOOR(trouble, where)                                                       \
    REFUSE_AND_ADVISE(trouble, where, "move or enlarge it, or lower `radius`",                     \
                      "this crowd's `in` has no free floor wide enough for a body")

enum {
    WORST_WAITS = 5,
    MAX_WARNINGS = 10
};

typedef enum member_stage {
    MEMBER_OUTSIDE,
    MEMBER_PAUSED, // until its timer is due
    MEMBER_USING,  // a spot, likewise
    MEMBER_WALKING,
    MEMBER_STRANDED, // it has an order, but no route that it fits
    MEMBER_DONE,
    MEMBER_GATHERING, // until the rest of its group can set off with it
    MEMBER_DRIVEN,    // by the host, who has ended its plan
} member_stage;

// One agent of the run. Its index is its tag in the world, and one less than its number.
typedef struct member {
    amble_agent_id id;
    amble_location start;  // or the point to which the host has sent it
    random_stream choices; // of targets and waiting times
    uint32_t crowd;
    uint32_t next_step;
    uint32_t laps[MAX_REPEAT_DEPTH]; // of each repetition that it is in
    uint32_t refusals;               // choices in a row that had no route
    uint32_t building, bound_for; // indices plus one, or zero: where it last got to, and was sent
    uint32_t goal;  // likewise, of the area that it was last sent to; the rooms follow the areas
    uint32_t order; // likewise, of the host's order that has replaced its plan
    member_stage stage;
    bool watched;   // whether it is among the stalled
    double outside; // seconds that it waited to enter
} member;

// A plan of one step, which all members share whom the host has sent alike.
typedef struct host_order {
    plan_step step;
    amble_shapes shapes; // none if each has a point of its own
    uint64_t fingerprint;
    amble_place_id place;
} host_order;

// Members in a row who walk together. One who walks alone is a group of one.
typedef struct member_group {
    uint32_t first, count;
} member_group;

// A crowd that enters over time.
typedef struct inflow {
    const crowd *people;
    region zone; // none if it enters on points
    random_stream stream;
    uint32_t first; // member
    uint32_t entered;
    bool held_up; // the next member is due, but has found no room
} inflow;

// The times at which doors and links shut and open. A key is a step; an item is twice the number,
// with the links after the doors, plus one if it shuts.
typedef struct door_timetable {
    ARRAY(keyed) changes; // in order
    size_t next;
    int64_t last_opening; // in steps
} door_timetable;

typedef struct stall_watch {
    ARRAY(uint32_t) stalled;
    amble_holdup worst[WORST_WAITS];
    size_t worst_count;
    size_t stranded_count;
    uint32_t witness;   // the member that was last seen to be getting on
    double last_entry;  // a time
    double last_finish; // likewise: of a plan, of a service at a gate, or of a boarding or a ride
                        // in a lift
    double last_hope;   // the time at which something other than waiting was last seen to go on
} stall_watch;

// Of 64 members in a row: who is in the frame, and how many are before them.
typedef struct roll_word {
    uint64_t present;
    size_t before;
} roll_word;

struct amble_run {
    heap memory;
    const scenario *scene; // a variant of the def's, with its seed
    amble_run_def def;
    amble_world *world;
    study *study; // in place of the world, under the study's stepper
    amble_progress progress;
    size_t warning_count;
    bool is_broken; // by a step that failed half way

    member *members;    // the scenario's, and then those whom the host has added
    size_t member_room; // in this and the like arrays; zero until the host adds one
    amble_timesheet
        *timesheets;      // each member's, once it is done; until then they take up no memory
    uint32_t *firsts;     // each crowd's first member
    uint8_t *profiles;    // each member's, as an index into the scenario's
    member_group *groups; // each member's; null if all walk alone
    size_t present;       // in the world
    ARRAY(inflow) inflows;
    ARRAY(host_order) orders;
    line_list shutting_doors; // those that are ever shut

    amble_place_id *places;      // for each area that is a target, or has a cost or a kind
    amble_spots_id *spots;       // for each group
    amble_place_id *room_places; // for each room, once somebody has gone there
    directory town;
    timer_queue timers;
    ARRAY(amble_agent_id) leavers; // they stay for the frame in which they arrive

    door_timetable timetable;
    stall_watch watch;
    amble_survey *survey; // null if there are no measures
    usage *used;          // null if it keeps no details
    heap detail_memory;   // of those that were last asked for

    ARRAY(roll_word) roll;
    ARRAY(amble_frame_row) frame_rows;
    ARRAY(amble_holdup) unfinished;
    ARRAY(uint8_t) saved;

    double step_seconds; // by the clock of the def
    ARRAY(amble_stage) stages;
};

static inline const crowd *crowd_of(const run *play, uint32_t index) {
    static const crowd ADDED = {.name = "", .where = {.name = "amble"}};
    uint32_t number = play->members[index].crowd;
    return number < play->scene->crowd_count ? &play->scene->crowds[number] : &ADDED;
}

// The step that a member has last begun, if it has begun one.
static inline const plan_step *step_of(const run *play, const member *who) {
    return who->order > 0 ? &play->orders.items[who->order - 1].step
                          : &play->scene->crowds[who->crowd].plan.steps[who->next_step - 1];
}

static inline amble_timesheet *timesheet_of(const run *play, const member *who) {
    return &play->timesheets[who - play->members];
}

static inline member_group group_of(const run *play, uint32_t index) {
    return play->groups ? play->groups[index] : (member_group){index, 1};
}

// The subjects of random streams are members. This one is of something else that has an index.
static inline uint64_t other_subject(size_t index, uint32_t occasion) {
    return ((uint64_t)index + 1) << 32 | occasion;
}

// A host may add agents of its own to the world, with any tags.
static inline bool is_member(const run *play, amble_agent_id id, uint64_t tag) {
    const member *who = tag < play->progress.agents ? &play->members[tag] : NULL;
    return who && who->id.slot == id.slot && who->id.generation == id.generation;
}

// run.c
bool am_run_check(const run *play, amble_status status, source where, problem *trouble);
void am_run_warn(run *play, const char *message);
void am_run_stop_if_due(run *play);

// After the host has changed who has something to do.
void am_run_review_ending(run *play);

// directing.c

// Makes room for so many more members, or else changes nothing.
bool am_directing_reserve(run *play, size_t more);

// Takes in one for whom there is room. It has yet to enter the world.
member *am_directing_enrol(run *play);
host_order am_directing_order(plan_action action, amble_shapes shapes);

// For a member that an obstacle has taken out of the world.
bool am_directing_crushed(run *play, const amble_event *event, problem *trouble);

// member.c
double am_member_radius(const run *play, uint32_t index);
amble_status am_member_add(run *play, uint32_t index, amble_location at, double leeway);

// Adds it at the first of so many random points of the region that is free, and near the first of
// its group, who must be in the world. Failing that, AMBLE_NO_ROOM.
amble_status am_member_add_within(run *play, uint32_t index, const region *zone, int tries,
                                  random_stream *stream);

// groups.c
bool am_groups_draw(run *play, problem *trouble);

// Tells the world of a group once this member, its last, has entered.
bool am_groups_form(run *play, uint32_t index, problem *trouble);

// Whether some of the group are gathering, and the rest are done. The first of those leads.
bool am_group_has_gathered(const run *play, member_group group, const member **leader);

// start.c
bool am_start_crowds(run *play, problem *trouble);

// doors.c
bool am_doors_schedule(run *play, problem *trouble);
bool am_doors_operate(run *play, problem *trouble);
bool am_doors_will_open(const run *play);

// Draws how long a gate whose service varies takes over the next person.
bool am_doors_draw_service(run *play, size_t index, problem *trouble);

// Seconds until a door next opens; zero if it is open, or never will be.
double am_doors_time_to_open(const run *play, size_t index);

// fixtures.c
bool am_fixtures_add(run *play, problem *trouble);

// inflow.c
bool am_inflow_open(run *play, const crowd *people, uint32_t first, extent floor_box,
                    problem *trouble);
bool am_inflows_admit(run *play, problem *trouble);

// Of a member that enters over time: whether it is due by now, and for how long it has waited if it
// is still outside.
bool am_inflow_is_due(const run *play, uint32_t index);
double am_inflow_wait(const run *play, uint32_t index);

// plans.c
bool am_plans_add_places(run *play, problem *trouble);
bool am_plans_begin(run *play, uint32_t index, problem *trouble);
bool am_plans_arrive(run *play, uint32_t index, problem *trouble);
bool am_plans_refused(run *play, const amble_event *event, problem *trouble);
bool am_plans_wake(run *play, problem *trouble);
bool am_plans_finish(run *play, uint32_t index, problem *trouble);

// Sends off a group, if all that are left of it are ready. They start from the same place in the
// plan, with the same draws.
bool am_plans_set_off_if_gathered(run *play, member_group group, problem *trouble);

// Makes all that a member's group needs to set off without it, so that this cannot then run out of
// memory half way. No member is changed.
bool am_plans_prepare_to_lose(run *play, member *lost, problem *trouble);

// For a member that has waited at a shut door: it learns the places that others of its crowd know.
bool am_plans_learn(run *play, uint32_t index, problem *trouble);

// Where a member was last sent: to these shapes or, if there are none, to a point of its own.
amble_shapes am_plans_goal(const run *play, const member *who);
amble_location am_plans_own_point(const run *play, const member *who);

// readings.c
bool am_readings_open(run *play, problem *trouble);
bool am_readings_take(run *play, problem *trouble);
bool am_readings_hear(run *play, const amble_event *event, problem *trouble);
void am_readings_close_timesheet(const run *play, member *who);
void am_readings_sum_times(const run *play, amble_summary *totals);

// rooms.c
bool am_rooms_open(run *play, problem *trouble);
bool am_rooms_choose(run *play, member *who, const plan_target *goal, amble_place_id *place,
                     problem *trouble);

// study_run.c
bool am_study_start(run *play, problem *trouble);
void am_study_step(run *play);
amble_frame am_study_frame(run *play);
amble_summary am_study_summary(run *play);

// watch.c
void am_watch_stranded(run *play, const amble_event *event);
void am_watch_served(run *play);
bool am_watch_stalled(run *play, const amble_event *event, problem *trouble);
bool am_watch_waits(run *play, problem *trouble);
bool am_watch_is_stuck(run *play);
bool am_watch_list_unfinished(run *play, problem *trouble);

#endif
