// Scenarios: load one from a file or from text, run it, and read how it went.
//
//     amble_scenario_def file = amble_scenario_defaults();
//     file.path = "examples/demo.yaml";
//     file.overrides = (const char *[]){"crowds.0.count=50"};
//     file.override_count = 1;
//
//     amble_problem problem;
//     amble_scenario *scenario;
//     if (amble_scenario_load(&file, &scenario, &problem) != AMBLE_OK) {
//         return fail(problem.message);
//     }
//
//     amble_run *run;
//     amble_run_def def = amble_run_defaults(scenario);
//     def.seed = 7;
//     if (amble_run_create(&def, &run, &problem) != AMBLE_OK) {
//         return fail(problem.message);
//     }
//
//     while (amble_run_progress(run).ending == AMBLE_RUN_GOING) {
//         if (amble_run_step(run, &problem) != AMBLE_OK) {
//             return fail(problem.message);
//         }
//         draw(amble_world_poses(amble_run_world(run)));
//     }
//
//     amble_summary summary;
//     if (amble_run_summary(run, &summary, &problem) == AMBLE_OK) {
//         printf("%zu finished in %.1f s\n", summary.progress.arrived, summary.progress.time);
//     }
//
//     amble_run_destroy(run);
//     amble_scenario_destroy(scenario);
//
// These functions are in a library of their own, libamble_scenario, so amble.h leaves this header
// out. docs/reference/scenarios.md describes the file. A run gives the same bits as `amble run`
// does.
//
// A scenario never changes, so any number of runs and threads may share one. A run is for one
// thread at a time. Its agents are numbered from 1, in the order of their crowds.

#ifndef AMBLE_SCENARIO_H
#define AMBLE_SCENARIO_H

#include "amble/amble.h"

typedef struct amble_scenario amble_scenario;
typedef struct amble_run amble_run;

// What went wrong. It stands in for amble_error here, as a message may name files and list choices.
// A function writes to the one that you pass, if any, only when it fails.
typedef struct amble_problem {
    amble_status status;
    char message[2048]; // starts with FILE:LINE:COLUMN, or the override, where one is to blame
} amble_problem;

// Is asked before each file is read: the scenario's own, and the plans, level or timetables that it
// names. To refuse one, `allows` returns false, and may fill in the problem. Without a function,
// all may be read.
typedef struct amble_file_check {
    bool (*allows)(const void *context, const char *path, amble_problem *problem);
    const void *context;
} amble_file_check;

typedef struct amble_scenario_def {
    // The file to read, or else the text itself, in YAML or JSON. If there are both, the path is
    // not read: it names the text in messages, and the plans that the text names are beside it.
    const char *path;
    const char *text;

    // Changes to what it says, made in this order.
    const char *method;           // as --method: another than its own drops its settings
    const char *const *overrides; // as --set, such as "crowds.0.count=200"
    size_t override_count;

    amble_file_check files; // optional
    uint64_t reserved[8];
} amble_scenario_def;

// What it lends lasts as long as the scenario.
typedef struct amble_scenario_info {
    const char *name, *method;
    const amble_map *map;
    uint64_t seed;
    double step, duration;
    size_t agents;      // in all crowds
    size_t floor_count; // without the stairs; a level counts as one
    bool guard;
    uint64_t reserved[8];
} amble_scenario_info;

// The things of a scenario that have names. Each kind is numbered from 0.
typedef enum amble_named {
    AMBLE_NAMED_CROWD,
    AMBLE_NAMED_FLOOR, // and then the stairs, as in a pose; all of a level's have one name
    AMBLE_NAMED_DOOR,  // as amble_door_set_shut numbers them
    AMBLE_NAMED_MEASURE,
    AMBLE_NAMED_SPOTS, // a group of them; its amble_spots_id has this number plus one
    AMBLE_NAMED_LINK,  // likewise its amble_link_id; the lifts' links follow, with their names
    AMBLE_NAMED_LIFT,  // likewise its amble_lift_id
    AMBLE_NAMED_PLACE,
} amble_named;

typedef struct amble_run_def {
    const amble_scenario *scenario; // it must outlive the run
    uint64_t seed;
    double stop_at; // a simulated time at which to end early

    // As in amble_world_def. No result depends on them.
    int threads;
    const char *simd;
    amble_clock clock;

    // Optional. It is told of the first few things that look amiss, such as an agent with no route.
    void (*warn)(void *context, const char *message);
    void *context;
    uint64_t reserved[8];
} amble_run_def;

typedef enum amble_run_ending {
    AMBLE_RUN_GOING,
    AMBLE_RUN_FINISHED,    // every plan has
    AMBLE_RUN_OUT_OF_TIME, // the scenario's duration has passed
    AMBLE_RUN_STUCK,       // nothing can change any more, unless you change it
    AMBLE_RUN_STOPPED,     // at its `stop_at`; a run that is restored from it goes on
} amble_run_ending;

typedef struct amble_progress {
    amble_run_ending ending;
    int64_t steps;
    double time;
    size_t agents;        // in the scenario, and from amble_run_add
    size_t entered;       // the world
    size_t arrived;       // at the end of their plans
    uint64_t agent_steps; // the agents in the world, summed over the steps

    // How much of that came from amble_run_restore:
    double restored_time;
    uint64_t restored_agent_steps;
    uint64_t reserved[3];
} amble_progress;

typedef struct amble_frame_row {
    uint32_t agent, crowd;
    amble_agent_id id; // in the run's world
    amble_point position, heading;
    double height, radius;
    int floor; // or stair
    amble_point velocity;
    uint64_t reserved[2];
} amble_frame_row;

// The run's agents who are in the world, by rising number, as a trajectory has them. Those who
// reached their exit in the last step are still among them.
typedef struct amble_frame {
    double time;
    const amble_frame_row *rows;
    size_t count;
} amble_frame;

typedef enum amble_holdup_reason {
    AMBLE_HOLDUP_NO_ROUTE,
    AMBLE_HOLDUP_TOO_WIDE,
    AMBLE_HOLDUP_WAITING, // for a door, a gate, a spot, a link, a turn, its group or room to enter
    AMBLE_HOLDUP_BLOCKED, // for a minute or more
    AMBLE_HOLDUP_OUT_OF_TIME,
} amble_holdup_reason;

// An agent that did not get on: where, why and behind whom.
typedef struct amble_holdup {
    uint32_t agent, crowd;
    uint32_t blocker; // zero for none of the scenario's agents
    amble_holdup_reason reason;
    amble_point position; // for one that never entered, a point of its area
    int floor;            // or stair
    double seconds;       // without progress
    double until;         // the time at which that was seen

    // For one that did not finish, and stands behind others, it is what the first of them waits
    // for. For one without a route, it is any closed link that would give it one.
    amble_wait wait;
    uint64_t reserved[2];
} amble_holdup;

// Seconds, over those who have had anywhere to go; NaN if nobody has.
typedef struct amble_spread {
    double mean, most;
} amble_spread;

// How a run has gone so far, as `amble run --json` tells it.
typedef struct amble_summary {
    amble_progress progress;
    uint64_t seed, hash;
    amble_spacing spacing;
    amble_spread travel, waiting;

    // An endless plan counts as unfinished only if the agent is stuck.
    const amble_holdup *unfinished;
    size_t unfinished_count;

    const amble_holdup *waits; // the longest stalls of the run, the worst first
    size_t wait_count;

    // With a clock, where the steps' time has gone: the world's stages, and the rest as "plans".
    amble_stages stages;
    uint64_t reserved[8];
} amble_summary;

// How one agent has fared. The times stop when its plan ends.
typedef struct amble_timesheet {
    double travel, waiting; // as in amble_agent_state, and both with `outside`
    double outside;         // how long it has waited for room to enter
    double finished;        // the time at which its plan ended; NaN until then
    amble_location end;     // where it did, or else where it is
    bool has_left;          // by an exit
    uint32_t crowd;
    uint64_t reserved[2];
} amble_timesheet;

typedef struct amble_quantity {
    const char *name, *unit; // such as "flow" and "per s"
    int decimals;            // worth showing
    const char *label;       // for people, which says over what time a mean is taken
    uint64_t reserved[2];
} amble_quantity;

// What one of the scenario's measures has shown so far.
typedef struct amble_readings {
    size_t count;
    const amble_quantity *quantities; // what each value is of; they last for ever
    double values[8];                 // NaN where there is nothing to go on
    uint64_t reserved[2];
} amble_readings;

// The figures of one crowd, exit, door, stair, lift, floor or place. docs/reference/measures.md
// lists them.
typedef struct amble_detail {
    const char *kind; // as in `amble run --json`, such as "doors"; later versions may add kinds
    const char *name; // empty for the kind "overall"
    amble_readings readings;
    uint64_t reserved[2];
} amble_detail;

typedef struct amble_details {
    const amble_detail *items; // those of one kind stand together
    size_t count;
} amble_details;

// As the steps of a plan with those names.
typedef enum amble_run_action {
    AMBLE_ACTION_GO,
    AMBLE_ACTION_LEAVE,
} amble_run_action;

// Where to go: to the shapes if there are any, which are copied, and otherwise to the point.
typedef struct amble_run_order {
    amble_run_action action;
    amble_shapes shapes;
    amble_location point;
    uint64_t reserved[4];
} amble_run_order;

// No file, and no changes.
AMBLE_API amble_scenario_def amble_scenario_defaults(void);

// Reads a scenario and builds its map. For a plan in DXF, or one that names a coordinate system, it
// starts Python as a process; docs/guides/installing.md says which.
AMBLE_API amble_status amble_scenario_load(const amble_scenario_def *def, amble_scenario **scenario,
                                           amble_problem *problem);

// Null is allowed.
AMBLE_API void amble_scenario_destroy(amble_scenario *scenario);

// All zeros for a null scenario.
AMBLE_API amble_scenario_info amble_scenario_describe(const amble_scenario *scenario);

// Null past the last of that kind.
AMBLE_API const char *amble_scenario_name(const amble_scenario *scenario, amble_named kind,
                                          size_t index);

// The shapes of a named place, which last as long as the scenario. None past the last.
AMBLE_API amble_shapes amble_scenario_place(const amble_scenario *scenario, size_t index);

// Where a door is. All zeros past the last.
AMBLE_API amble_line amble_scenario_door(const amble_scenario *scenario, size_t index);

// The scenario's own seed, to its end, on one thread.
AMBLE_API amble_run_def amble_run_defaults(const amble_scenario *scenario);

// Places the crowds and gives them their first orders.
AMBLE_API amble_status amble_run_create(const amble_run_def *def, amble_run **run,
                                        amble_problem *problem);

// Null is allowed.
AMBLE_API void amble_run_destroy(amble_run *run);

// Advances by the scenario's step. A run that is finished or stuck may be stepped on, and is going
// again once you have opened a door, say. One that has reached its `duration` or its `stop_at` is
// AMBLE_BAD_INPUT. Any other failure leaves the step half done: the run can then still be read, but
// neither stepped nor saved.
AMBLE_API amble_status amble_run_step(amble_run *run, amble_problem *problem);

// It costs next to nothing. A null run is AMBLE_RUN_STOPPED, with nobody in it.
AMBLE_API amble_progress amble_run_progress(const amble_run *run);

// The run's world, in which an agent's tag is one less than its number. It is null under `stepper:
// study`, which has no world, and so no timesheets, measures or saving either.
//
// Between steps you may ask it anything, shut doors, add obstacles, and teleport agents or change
// their speeds. Leave stepping, restoring and destroying it to the run. To add, remove or order
// agents, use the next four functions, or the run does not know: an agent that you add to the world
// is in no frame, one that you send takes its arrival as that of its plan, and a step that has an
// order for one that you removed is AMBLE_STALE_ID.
AMBLE_API amble_world *amble_run_world(amble_run *run);

// Adds an agent that has no plan, and gives it the next number. Its tag is the run's to choose, and
// its crowd is one past the scenario's last. It is in frames, measures, times and saved bytes.
AMBLE_API amble_status amble_run_add(amble_run *run, const amble_agent_def *def, uint32_t *agent,
                                     amble_problem *problem);

// These three end an agent's plan for good, and take it out of its group. For one that is not in
// the world they are AMBLE_STALE_ID. One that reached its exit in the last step leaves regardless.
//
// After the first, it has finished when it arrives. After the second, it has finished now. After
// the third it stands, and is yours to drive by its `id`; if it had not finished, it does not until
// you send or remove it.
AMBLE_API amble_status amble_run_send(amble_run *run, uint32_t agent, const amble_run_order *order,
                                      amble_problem *problem);
AMBLE_API amble_status amble_run_remove(amble_run *run, uint32_t agent, amble_problem *problem);
AMBLE_API amble_status amble_run_take_over(amble_run *run, uint32_t agent, amble_agent_id *id,
                                           amble_problem *problem);

// What these two lend is valid until the next call of the same function, or the next step.
AMBLE_API amble_status amble_run_frame(amble_run *run, amble_frame *frame, amble_problem *problem);
AMBLE_API amble_status amble_run_summary(amble_run *run, amble_summary *summary,
                                         amble_problem *problem);

// By an agent's number. If there is no such agent, the times are zero and it has not finished.
AMBLE_API amble_timesheet amble_run_timesheet(const amble_run *run, uint32_t agent);

// By a measure's number. If there is no such measure, the count is zero and no value is a number.
AMBLE_API amble_readings amble_run_readings(const amble_run *run, size_t measure);

// The survey behind those, with the same numbers, which also has the time of each crossing. It is
// null if the scenario has no measures.
AMBLE_API const amble_survey *amble_run_survey(const amble_run *run);

// How the building has been used so far. There are none unless the scenario has `details`, which a
// gate, an escalator or a lift implies. They are valid until the next call of this function.
AMBLE_API amble_status amble_run_details(amble_run *run, amble_details *details,
                                         amble_problem *problem);

// Lends the run as stored bytes, as `--save` writes them, until it is next saved. If you have
// added or removed agents in its world, and not through the run, it is AMBLE_BAD_INPUT.
AMBLE_API amble_status amble_run_save(amble_run *run, const void **bytes, size_t *size,
                                      amble_problem *problem);

// Creates a run that goes on from a saved one, which had the same scenario, overrides and seed.
// Other bytes are AMBLE_BAD_INPUT; `name` is what the message calls them, and may be null.
AMBLE_API amble_status amble_run_restore(const amble_run_def *def, const void *bytes, size_t size,
                                         const char *name, amble_run **run, amble_problem *problem);

#endif
