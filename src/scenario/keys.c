// The table of keys: each one's name, meaning, type, range and default. After a change, run
// `make reference`, which writes the schema and docs/reference/keys.md from it.

#include "scenario/keys.h"

#include "base/codec.h"
#include "scenario/part.h"

#include <stddef.h>
#include <string.h>

// A TYPED field stops the build if it is not of that type.
#define FIELD(record, field) .offset = offsetof(record, field), .size = sizeof((record *)0)->field
// NOLINTBEGIN(bugprone-macro-parentheses): a type cannot be parenthesised
#define TYPED(record, field, c_type)                                                               \
    .offset = _Generic(((record *)0)->field, c_type : offsetof(record, field))
// NOLINTEND(bugprone-macro-parentheses)

#define NUMBER(record, field, ...) KEY_NUMBER, TYPED(record, field, double), .range = {__VA_ARGS__}
#define WHOLE(record, field, ...) KEY_WHOLE, FIELD(record, field), .range = {__VA_ARGS__}
#define VARYING(record, field, ...)                                                                \
    KEY_VARYING, TYPED(record, field, varying), .range = {__VA_ARGS__}
#define TRUTH(record, field) KEY_TRUTH, FIELD(record, field)
#define WORD(record, field, list)                                                                  \
    KEY_WORD, FIELD(record, field), .words = (list), .word_count = COUNT_OF(list)
#define TEXT(record, field) KEY_TEXT, TYPED(record, field, const char *)
#define POINT(record, field) KEY_POINT, TYPED(record, field, vec)
#define LINE(record, field) KEY_LINE, TYPED(record, field, amble_line)
#define FLOOR(record, field) KEY_FLOOR, FIELD(record, field)
#define MAPPING(record, field, set) KEY_MAPPING, FIELD(record, field), .inner = (set)
#define FORM(name) KEY_FORM, .form = (name)
#define ALSO(set) .type = KEY_ALSO, .inner = (set)

#define DEFAULT(value) .has_standard = true, .standard = {VARYING_CONSTANT, value, 0, value, value}
#define DEFAULT_IS(words) .default_in_words = (words)
#define REQUIRED(complaint) .if_missing = (complaint)
#define CHOICE .is_choice = true

#define SECONDS 0, MAX_SECONDS
#define FACTORS AMBLE_MIN_PROFILE_FACTOR, AMBLE_MAX_PROFILE_FACTOR

static const char WHICH_FLOOR[] = "The floor that it is on.";
static const char WHICH_HEIGHT[] =
    "On a `level`, in place of `floor`: use the surface nearest this height.";
static const char WHICH_KIND[] = "A label of your own, for a crowd's `costs` and `avoids`.";
static const char WHEN_CLOSED[] =
    "When it is shut. `[[20, 60], [90]]` is from 20 s to 60 s, and from 90 s on.";
static const char BOTH_ENDS[] = "a link needs both ends, as in `from: [4, 1], to: [6, 1]`";
static const char WHICH_WAY[] = "Whether agents keep to the walkways or take the shortest route.";
static const char WHAT_AND_WHERE[] =
    "say what to build and where, as in `{part: hut, at: [10, 0]}`";

static const char *const ROUTINGS[] = {[false] = "walkways", [true] = "shortest"};
static const char *const STEPPERS[] = {[STEPPER_WORLD] = "world", [STEPPER_STUDY] = "study"};
static const char *const AXES[] = {[AMBLE_UP_Y] = "y", [AMBLE_UP_Z] = "z"};
static const char *const LEAVES[] = {
    [AMBLE_LEAF_NONE] = "none", [AMBLE_LEAF_LEFT] = "left", [AMBLE_LEAF_RIGHT] = "right"};
static const char *const SIDES[] = {
    [SIDE_EITHER] = "none", [SIDE_LEFT] = "left", [SIDE_RIGHT] = "right"};
static const char *const ESCALATORS[] = {
    [ESCALATOR_NONE] = "none", [ESCALATOR_UP] = "up", [ESCALATOR_DOWN] = "down"};
static const char *const BUILDINGS[] = {
    [IN_SAME_BUILDING] = "same", [IN_OTHER_BUILDING] = "other", [IN_HOME_BUILDING] = "home"};

static const scenario_key SCENARIO_KEYS[] = {
    {"amble", "The version of the file format.", FORM("version"),
     REQUIRED("the format version is missing; start with `amble: 1`")},
    {"name", "A title for the summary.", TEXT(scenario, name), DEFAULT_IS("the file's path")},
    {"seed", "The seed of every random draw.", KEY_SEED, FIELD(scenario, seed), DEFAULT(1)},
    {"step", "The time step, in seconds.", NUMBER(scenario, step, 0.0001, AMBLE_MAX_STEP),
     DEFAULT(0.05)},
    {"duration", "The longest that a run may last, in simulated seconds.",
     NUMBER(scenario, duration, SECONDS), DEFAULT(3600)},
    {"method", "How agents avoid each other: a name, or a name with settings.", FORM("method"),
     DEFAULT_IS("`pedestrian`")},
    {"guard", "Keep bodies from overlapping, whatever the method does. Walls hold either way.",
     TRUTH(scenario, guard), DEFAULT(true)},
    {ALSO(KEYS_OF_GROUND)},
    {"floors", "Floors by name, in place of `walkable` and `obstacles`.", FORM("floor by name"),
     DEFAULT_IS("one, named `ground`")},
    {"level", "A 3D model, in place of `walkable` or `floors`.", FORM("level")},
    {"stairs", "Stairs, by name.", FORM("stair by name")},
    {"doors", "Doors, by name.", FORM("door by name")},
    {"links", "Ladders, jumps, drops and teleporters, by name.", FORM("link by name")},
    {"lifts", "Lifts, by name.", FORM("lift by name")},
    {"places", "Named shapes, for use wherever a shape is wanted.", FORM("place by name")},
    {"spots", "Groups of seats or service points, each used by one agent at a time.",
     FORM("spots by name")},
    {"walkways", "A graph of waypoints for agents to keep to.", FORM("walkways")},
    {"routing", WHICH_WAY, WORD(scenario, ignores_walkways, ROUTINGS),
     DEFAULT_IS("`walkways`, if there are any")},
    {"crowds", "The agents: where they start, and what they do.", FORM("crowds")},
    {"profiles", "Personalities, by name.", FORM("profile by name")},
    {"mix", "The mix of profiles for every crowd that has none of its own.", FORM("mix"),
     DEFAULT_IS("`neutral`")},
    {"signal",
     "Seconds until any plan may start. `delay` and a batch's `cross_time` count from then.",
     NUMBER(scenario, signal, SECONDS), DEFAULT(0)},
    {"stepper", "The simulation to use: amble's own, or the model of the crosswalk study.",
     WORD(scenario, stepper, STEPPERS), DEFAULT_IS("`world`")},
    {"batch", "Defaults for `amble batch`.", MAPPING(scenario, batch, KEYS_OF_BATCH)},
    {"variants", "Alternative designs, each a named set of changes to this scenario.",
     FORM("changes by name")},
    {"variant", "Which of the `variants` to run.", TEXT(scenario, variant)},
    {"rooms", "Named rooms, which plans can pick as targets.", FORM("shape by name")},
    {"parts", "Buildings that are drawn once, to be placed many times.", FORM("part by name")},
    {"buildings", "Where the parts are placed.", FORM("list of building")},
    {"measures", "Lines and areas to measure, by name.", FORM("measure by name")},
    {"details", "Keep figures for each crowd, exit, door, stair, lift, floor and place.",
     TRUTH(scenario, has_details), DEFAULT_IS("`true` with a gate, an escalator or a lift")},
    {"crowded", "The density above which time counts as crowded, in agents per square metre.",
     NUMBER(scenario, crowded, 0.01, 100), DEFAULT(2)},
};

static const scenario_key BATCH_KEYS[] = {
    {"seeds", "How many runs of each configuration.",
     WHOLE(batch_defaults, seeds, 1, MAX_BATCH_RUNS), DEFAULT_IS("as for `--seeds`")},
    {"timeout", "Seconds from the signal until a run is given up.",
     NUMBER(batch_defaults, timeout, LEAST_TIMEOUT, MAX_SECONDS), DEFAULT_IS("until `duration`")},
    {"mixes", "The mixes to try, such as 50/0/50.", FORM("list of text")},
};

static const scenario_key PROFILE_KEYS[] = {
    {"compliance", "How readily an agent goes out of its way for others.",
     NUMBER(amble_profile, compliance, 0, 1)},
    {"horizon", "A factor on how far ahead an agent looks.",
     NUMBER(amble_profile, horizon, FACTORS)},
    {"padding", "A factor on its personal space.", NUMBER(amble_profile, padding, FACTORS)},
    {"lateral", "A factor on the `sideways` limit of its gait, if it has one.",
     NUMBER(amble_profile, lateral, FACTORS)},
    {"speed", "A factor on its speed.", NUMBER(amble_profile, speed, FACTORS)},
    {"tint", "Its shade when drawn, from black to white. It does not affect the run.",
     NUMBER(amble_profile, tint, -1, 1)},
};

static const scenario_key SHAPE_KEYS[] = {
    {"point", "A point. It has no area, so it serves only as a target.", FORM("point"), CHOICE},
    {"box", "A rectangle, by any two opposite corners.", FORM("box"), CHOICE},
    {"circle", "A circle, by its centre and radius.", FORM("circle"), CHOICE},
    {"polygon", "A polygon, by its corners in order.", FORM("polygon"), CHOICE},
    {"wkt", "Polygons and points as well-known text.", FORM("text"), CHOICE},
    {"file", "A file of WKT or GeoJSON in UTF-8, relative to the scenario.", FORM("text"), CHOICE},
    {"union", "Several shapes as one.", FORM("shape"), CHOICE},
    {"floor", WHICH_FLOOR, FORM("name"), DEFAULT_IS("the first")},
    {"z", WHICH_HEIGHT, FORM("height"), DEFAULT_IS("the lowest")},
    {"units", "The unit of the coordinates in `file` or `wkt`.", FORM("units"),
     DEFAULT_IS("the file's own, or `m`")},
};

static const scenario_key PLACE_KEYS[] = {
    {ALSO(KEYS_OF_SHAPE)},
    {"cost", "When routes are chosen, each metre across the place counts as this many.",
     NUMBER(scenario_area, cost, AMBLE_MIN_COST, AMBLE_MAX_COST), DEFAULT_IS("1")},
    {"kind", WHICH_KIND, FORM("name")},
};

static const scenario_key GROUND_KEYS[] = {
    {"walkable", "The floor, before its obstacles are taken out.", FORM("shape")},
    {"obstacles", "Walls, columns and furniture, which are cut out of `walkable`.",
     FORM("obstacles")},
};

static const scenario_key LEVEL_KEYS[] = {
    {"file", "A file of Wavefront OBJ in metres, relative to the scenario.", FORM("text"),
     REQUIRED("the level's file is missing, as in `level: {file: dungeon.obj}`")},
    {"up", "The file's axis that points up.", WORD(level_settings, up, AXES), DEFAULT_IS("`y`")},
    {"slope", "The steepest walkable ground, in degrees.", NUMBER(level_settings, slope, 1, 60),
     DEFAULT(45)},
    {"climb", "The highest step that can be climbed, in metres.",
     NUMBER(level_settings, climb, 0.05, 1), DEFAULT(0.4)},
    {"headroom", "The lowest ceiling that can be walked under, in metres.",
     NUMBER(level_settings, headroom, AMBLE_HEADROOM, 5), DEFAULT(1.8)},
    {"cell", "The resolution at which the walkable surface is found (baked), in metres.",
     NUMBER(level_settings, cell, 0.02, 2), DEFAULT(0.1)},
    {"baked", "The file is the walkable surface itself, and is taken as it is.",
     TRUTH(level_settings, is_baked), DEFAULT(false)},
};

static const scenario_key FLOOR_KEYS[] = {
    {ALSO(KEYS_OF_GROUND)},
    {"elevation", "Its height, in metres. Every floor but the first must have one.",
     NUMBER(storey, elevation, -AMBLE_MAP_REACH, AMBLE_MAP_REACH), DEFAULT_IS("0")},
};

static const scenario_key STAIR_KEYS[] = {
    {"bottom", "Its lower end.", MAPPING(stair, def.bottom, KEYS_OF_STAIR_END),
     REQUIRED("a stair needs both ends; add `bottom: {floor: NAME, edge: [[x, y], [x, y]]}`")},
    {"top", "Its upper end.", MAPPING(stair, def.top, KEYS_OF_STAIR_END),
     REQUIRED("a stair needs both ends; add `top: {floor: NAME, edge: [[x, y], [x, y]]}`")},
    {"escalator", "Makes it an escalator. `up` carries people from `bottom` to `top`.",
     WORD(stair, escalator, ESCALATORS), DEFAULT_IS("`none`")},
    {"speed", "An escalator's speed along the slope, in metres per second.",
     NUMBER(stair, speed, 0.1, 3), DEFAULT(0.5)},
    {"walking", "The share of an escalator's riders who walk.", NUMBER(stair, walking_share, 0, 1),
     DEFAULT(0.25)},
    {"upwards", "A factor on walking speed up this stair.", NUMBER(stair, upwards, 0.1, 10),
     DEFAULT(1)},
    {"downwards", "A factor on walking speed down this stair.", NUMBER(stair, downwards, 0.1, 10),
     DEFAULT(1)},
    {"kind", WHICH_KIND, FORM("name"), DEFAULT_IS("`stairs` or `escalators`")},
};

static const scenario_key STAIR_END_KEYS[] = {
    {"edge", "The line at which the stair meets the floor.", .type = KEY_LINE,
     REQUIRED("give two points, as in `edge: [[4, 0], [4, 1]]`")},
    {"floor", WHICH_FLOOR, FLOOR(amble_line, floor), DEFAULT_IS("the first")},
};

static const scenario_key DOOR_KEYS[] = {
    {"line", "The doorway, from wall to wall.", LINE(door, def.line),
     REQUIRED("give two points, as in `line: [[4, 0], [4, 1]]`")},
    {"floor", WHICH_FLOOR, FLOOR(door, def.line.floor), DEFAULT_IS("the first")},
    {"z", WHICH_HEIGHT, FORM("height"), DEFAULT_IS("the lowest")},
    {"closed", WHEN_CLOSED, FORM("closed"), DEFAULT_IS("`false`")},
    {"leaf",
     "The side to which its leaf swings, looking along `line` from the hinge, its first point.",
     WORD(door, def.leaf, LEAVES), DEFAULT_IS("`none`")},
    {"open", "In place of `closed`: when it opens, and for how long.", FORM("openings")},
    {"known", "Whether everybody knows that it is shut without having seen it.",
     TRUTH(door, is_known), DEFAULT_IS("`true` if it is only shut from the start")},
    {"service", "Makes it a gate that holds each person for this many seconds.",
     VARYING(door, service, 0.01, 3600)},
    {"flow", "Makes it a gate that passes at most this many people per second.",
     NUMBER(door, flow, 0.001, 100)},
    {"one-way", "The side towards which people may pass, looking along `line`.",
     WORD(door, one_way, SIDES), DEFAULT_IS("both ways")},
};

static const scenario_key OPENINGS_KEYS[] = {
    {ALSO(KEYS_OF_RECURRENCE), FIELD(door_openings, recurs)},
    {"for", "Seconds that it stays open.", NUMBER(door_openings, seconds, 0.001, MAX_SECONDS),
     REQUIRED("say how long it stays open, as in `open: {start: 30, for: 40}`")},
};

static const scenario_key RECURRENCE_KEYS[] = {
    {"start", "Seconds until it first happens.", NUMBER(recurrence, start, SECONDS), DEFAULT(0)},
    {"every", "Seconds between repeats. It needs `times`.",
     NUMBER(recurrence, every, 0.001, MAX_SECONDS)},
    {"times", "How many times it happens in all. It needs `every`.",
     WHOLE(recurrence, times, 1, MAX_RECURRENCES), DEFAULT(1)},
};

static const scenario_key LINK_KEYS[] = {
    {"from", "The point at which it starts.", FORM("shape"), REQUIRED(BOTH_ENDS)},
    {"to", "The point at which it ends.", FORM("shape"), REQUIRED(BOTH_ENDS)},
    {"time", "Seconds that it takes to cross.",
     NUMBER(scenario_link, def.time, 0, AMBLE_MAX_LINK_TIME), DEFAULT(1)},
    {"one-way", "It only leads from `from` to `to`.", TRUTH(scenario_link, def.one_way),
     DEFAULT(false)},
    {"capacity", "How many agents may be on it at once.",
     WHOLE(scenario_link, def.capacity, 1, AMBLE_MAX_AGENTS), DEFAULT(1)},
    {"kind", WHICH_KIND, FORM("name")},
    {"closed", WHEN_CLOSED, FORM("closed"), DEFAULT_IS("`false`")},
};

static const scenario_key LIFT_KEYS[] = {
    {"stops", "Where it stops. It starts at the first.", FORM("stops"),
     REQUIRED("list where the lift stops, as in `stops: [{floor: NAME, at: [x, y]}, ...]`")},
    {"capacity", "How many people the car holds.",
     WHOLE(scenario_lift, def.capacity, 1, AMBLE_MAX_LIFT_CAPACITY)},
    {"speed", "The car's speed, in metres per second.", NUMBER(scenario_lift, def.speed, 0.05, 20)},
    {"door-time", "Seconds for its doors to open, and again to close.",
     NUMBER(scenario_lift, def.door_time, 0, 60)},
    {"transfer", "Seconds for each person to get in or out.",
     NUMBER(scenario_lift, def.transfer, 0.5, 60)},
    {"kind", WHICH_KIND, FORM("name"), DEFAULT_IS("`lifts`")},
};

static const scenario_key STOP_KEYS[] = {
    {"at", "Where people get in and out.", POINT(amble_lift_stop, at.point),
     REQUIRED("say where people get in and out, as in `at: [10, 9]`")},
    {"floor", WHICH_FLOOR, FLOOR(amble_lift_stop, at.floor), DEFAULT_IS("the first")},
    {"z", WHICH_HEIGHT, FORM("height"), DEFAULT_IS("the lowest")},
    {"car", "The middle of the car at this stop.", POINT(amble_lift_stop, car),
     DEFAULT_IS("beside `at`")},
};

static const scenario_key SPOTS_KEYS[] = {
    {"at", "The spots.", FORM("list of spot"),
     REQUIRED("list the spots' points, as in `at: [[2, 7], [3, 7]]`")},
    {ALSO(KEYS_OF_SPOT_TRAITS), FIELD(scenario_spots, usual)},
    {"queue", "The line along which agents queue, head first, on the first spot's floor.",
     FORM("queue")},
    {"spacing", "A spot counts as taken while another within this many metres is reserved.",
     NUMBER(scenario_spots, def.spacing, 0, AMBLE_MAX_SPOT_SPACING)},
    {"clearance", "A spot counts as taken while somebody else's centre is within this many metres.",
     NUMBER(scenario_spots, def.clearance, 0, AMBLE_MAX_SPOT_SPACING)},
};

static const scenario_key SPOT_KEYS[] = {
    {"at", "Where it is.", POINT(amble_spot, at.point), CHOICE},
    {ALSO(KEYS_OF_SPOT_TRAITS)},
};

static const scenario_key SPOT_TRAITS_KEYS[] = {
    {"seat", "Makes it a seat: an agent that sits on it is never pushed.", TRUTH(amble_spot, seat),
     DEFAULT(false)},
    {"facing", "The direction that an agent on the spot faces.", POINT(amble_spot, facing)},
    {"towards", "In place of `facing`: a point that the agent faces.", FORM("point")},
    {"owner", "The crowd whose agents own the spots, one each and in order.", FORM("name")},
    {"floor", WHICH_FLOOR, FLOOR(amble_spot, at.floor), DEFAULT_IS("the first")},
    {"z", WHICH_HEIGHT, FORM("height"), DEFAULT_IS("the lowest")},
};

static const scenario_key WALKWAYS_KEYS[] = {
    {"waypoints", "Waypoints, by name.", FORM("waypoint by name")},
    {"links", "Each list joins every waypoint in it to the next.", FORM("list of chain")},
};

static const scenario_key WAYPOINT_KEYS[] = {
    {"at", "Where it is.", POINT(scenario_waypoint, at.point), CHOICE},
    {"region", "Agents in this shape join or leave the graph here.", FORM("shape")},
    {"floor", "The floor that it is on.", FLOOR(scenario_waypoint, at.floor),
     DEFAULT_IS("that of `region`, or the first")},
    {"z", WHICH_HEIGHT, FORM("height"), DEFAULT_IS("the lowest")},
};

static const scenario_key MEASURE_KEYS[] = {
    {"line", "A line at which to count agents and measure their flow.",
     LINE(named_measure, def.line), CHOICE},
    {"area", "An area in which to measure density and speed.", FORM("shape"), CHOICE},
    {"floor", "The floor or stair that it is on.", FORM("name")},
    {"z", WHICH_HEIGHT, FORM("height"), DEFAULT_IS("the lowest")},
    {"during", "The period to measure, in seconds.", FORM("during"), DEFAULT_IS("the whole run")},
};

static const scenario_key PART_KEYS[] = {
    {ALSO(KEYS_OF_GROUND)},
    {"floors", "Its `walkable` and `obstacles` on each of the scenario's floors.",
     FORM("ground by name")},
    {"stairs", "Stairs, by name.", FORM("stair by name")},
    {"doors", "Doors, by name.", FORM("door by name")},
    {"rooms", "Rooms, by name.", FORM("shape by name")},
    {"residents", "The crowds that each copy brings.", FORM("list of residents")},
};

static const scenario_key BUILDING_KEYS[] = {
    {"part", "The part to place.", FORM("name"), REQUIRED(WHAT_AND_WHERE)},
    {"at", "Where the part's origin goes.", POINT(siting, at), REQUIRED(WHAT_AND_WHERE)},
    {"turn", "Its rotation, in degrees anticlockwise.", NUMBER(siting, turn, -360, 360),
     DEFAULT(0)},
    {"mirror", "Reflect it in its own y axis, before it is turned.", TRUTH(siting, mirror),
     DEFAULT(false)},
    {"name", "Its name in results.", FORM("name"), DEFAULT_IS("`PART-N`, for the Nth copy")},
    {"residents", "How many agents each of the part's crowds has in this copy.", FORM("counts"),
     DEFAULT_IS("the part's counts")},
};

static const scenario_key CROWD_KEYS[] = {
    {ALSO(KEYS_OF_TRAITS)},
    {"in", "Agents start at random points of this shape.", FORM("shape"), CHOICE},
    {"at", "One agent starts on each point.", FORM("points"), CHOICE},
    {"ring", "Agents start evenly spaced round this circle, anticlockwise from the east.",
     FORM("circle"), CHOICE},
    {"rate", "Agents enter one after another, this many per second.",
     NUMBER(crowd, rate, 1e-6, 1e6), DEFAULT_IS("all at once")},
    {ALSO(KEYS_OF_RECURRENCE), FIELD(crowd, recurs)},
    {"arrivals", "A CSV file with the columns `time` and `count`, and optionally `from` and `to`.",
     FORM("text")},
    {"floor", "The floor of `at` and `ring`, and the default for `in`.", FLOOR(crowd, floor),
     DEFAULT_IS("the first")},
    {"z", WHICH_HEIGHT, FORM("height"), DEFAULT_IS("the lowest")},
};

static const scenario_key RESIDENTS_KEYS[] = {
    {ALSO(KEYS_OF_TRAITS)},
    {"in", "The rooms that they start in.", FORM("list of name"), DEFAULT_IS("all rooms")},
};

static const scenario_key TRAITS_KEYS[] = {
    {"count", "How many agents.", WHOLE(crowd, count, 0, AMBLE_MAX_AGENTS)},
    {"name", "The crowd's name in results and in `--set`.", TEXT(crowd, name),
     DEFAULT_IS("its index from 0, or its part's name")},
    {"radius", "The radius of a body, in metres.",
     VARYING(crowd, radius, AMBLE_MIN_RADIUS, AMBLE_MAX_RADIUS)},
    // The mean and the deviation are Weidmann's (1993), as other simulators quote them.
    {"speed", "The preferred walking speed, in metres per second.",
     VARYING(crowd, speed, 0.01, AMBLE_MAX_SPEED), .has_standard = true,
     .standard = {VARYING_NORMAL, .mean = 1.34, .deviation = 0.26, .least = 0.7, .most = 2.0}},
    {"upstairs", "Horizontal speed up stairs, as a share of `speed`.",
     VARYING(crowd, upstairs, 0.01, 2)},
    {"downstairs", "Horizontal speed down stairs, as a share of `speed`.",
     VARYING(crowd, downstairs, 0.01, 2)},
    {"delay", "The reaction time: seconds from entering until the plan starts.",
     VARYING(crowd, delay, SECONDS), DEFAULT(0)},
    {"group", "The size of the groups in which agents walk together.",
     VARYING(crowd, group, 1, AMBLE_MAX_PARTY), DEFAULT(1)},
    {"priority", "Right of way: under `pedestrian`, a walker gives way to a higher priority.",
     WHOLE(crowd, priority, -AMBLE_MAX_PRIORITY, AMBLE_MAX_PRIORITY), DEFAULT(0)},
    {"acceleration", "The greatest acceleration, in metres per second squared.",
     NUMBER(crowd, acceleration, 0.01, 1000), DEFAULT_IS("to suit the speed")},
    {"braking", "The deceleration before a stop, in metres per second squared.",
     NUMBER(crowd, braking, 0.01, 1000), DEFAULT_IS("to suit the speed")},
    {"turn-rate", "The fastest turn, in degrees per second.", NUMBER(crowd, turn_rate, 1, 50000),
     DEFAULT_IS("to suit the speed")},
    {"ghost", "The agents avoid nobody, and nobody avoids them.", TRUTH(crowd, is_ghost),
     DEFAULT(false)},
    {"fixed", "The agents never move, and routes go round them.", TRUTH(crowd, fixed),
     DEFAULT(false)},
    {"mix", "The crowd's mix of profiles.", FORM("mix"), DEFAULT_IS("the scenario's")},
    {"keep-left", "Each agent's chance of keeping left of oncoming people.",
     NUMBER(crowd, habits.left_share, 0, 1), DEFAULT(0)},
    {"gait", "Limits to side-steps and back-steps.", MAPPING(crowd, habits.gait, KEYS_OF_GAIT)},
    {"routing", WHICH_WAY, WORD(crowd, ignores_walkways, ROUTINGS), DEFAULT_IS("the scenario's")},
    {"costs", "A factor on the cost of routes through each `kind` of place or link.",
     FORM("cost by name")},
    {"avoids", "Kinds that its routes never use: `stairs`, `escalators`, `lifts` or your own.",
     FORM("names")},
    {"plan", "What each agent does, step by step.", FORM("plan")},
};

static const scenario_key GAIT_KEYS[] = {
    {"sideways", "The top speed across the route, in metres per second.",
     NUMBER(amble_gait, sideways, 0, AMBLE_MAX_SPEED), DEFAULT_IS("no limit")},
    {"backwards", "The top speed back along the route, in metres per second.",
     NUMBER(amble_gait, backwards, 0, AMBLE_MAX_SPEED), DEFAULT_IS("no limit")},
};

static const scenario_key STEP_KEYS[] = {
    [PLAN_GO] = {"go", "Walk there and stop.", FORM("target"), CHOICE},
    [PLAN_VIA] = {"via", "Pass through without stopping.", FORM("target"), CHOICE},
    [PLAN_LEAVE] = {"leave", "Walk there and leave the simulation.", FORM("target"), CHOICE},
    [PLAN_WAIT] = {"wait", "Stand for this many seconds.", VARYING(plan_step, seconds, SECONDS),
                   CHOICE, .is_in_union = true},
    [PLAN_USE] = {"use", "Reserve a spot of this group, and walk to it.", FORM("name"), CHOICE},
    [PLAN_AWAIT] = {"await", "Stand until this door is open.", FORM("name"), CHOICE},
    [PLAN_CHOOSE] = {"choose", "Follow one of these branches, at random.", FORM("list of branch"),
                     CHOICE},
    [PLAN_REPEAT] = {"repeat", "Repeat these steps.", FORM("list of step"), CHOICE},
    {"times", "With `repeat`: how many times.", WHOLE(plan_step, repeat.times, 1, 1e9),
     .is_in_union = true, DEFAULT_IS("for ever")},
    {"for", "With `use`: seconds to stay at the spot.", VARYING(plan_step, use.seconds, SECONDS),
     .called = "`for`", .is_in_union = true, DEFAULT_IS("until the agent next walks")},
};

static const scenario_key BRANCH_KEYS[] = {
    {"plan", "Its steps.", FORM("list of step"), CHOICE},
    {"weight", "Its chance, relative to the other branches.",
     NUMBER(plan_branch, weight, 0, MAX_WEIGHT), DEFAULT(1)},
};

static const scenario_key TARGET_KEYS[] = {
    {"any", "One of these targets, drawn at random each time that the step begins.",
     FORM("list of target"), CHOICE},
    {"mirror", "The agent's start, reflected through this point.", POINT(plan_target, point),
     CHOICE},
    {"shift", "The agent's start, moved by this offset.", POINT(plan_target, point), CHOICE},
    {ALSO(KEYS_OF_SHAPE)},
    {"weights", "With `any`: the relative chance of each target.", FORM("weights"),
     DEFAULT_IS("equal")},
};

static const scenario_key ROOM_TARGET_KEYS[] = {
    {"room", "A room of the agent's home by its name, or `any` for a random room.", FORM("name"),
     CHOICE},
    {"building", "With `room: any`: the building to choose from.",
     WORD(plan_target, which, BUILDINGS), DEFAULT_IS("`same`")},
};

static const scenario_key KNOWN_TARGET_KEYS[] = {
    {"known", "The share of the crowd that knows each place.", FORM("share by name"), CHOICE},
};

#define ROWS(keys) keys, COUNT_OF(keys)

const mapping_keys am_keys[KEY_SETS] = {
    [KEYS_OF_SCENARIO] = {"scenario", "a scenario", ROWS(SCENARIO_KEYS)},
    [KEYS_OF_BATCH] = {"batch", "batch", ROWS(BATCH_KEYS)},
    [KEYS_OF_PROFILE] = {"profile", "a profile", ROWS(PROFILE_KEYS)},
    [KEYS_OF_SHAPE] = {"shape", "a shape", ROWS(SHAPE_KEYS)},
    [KEYS_OF_PLACE] = {"place", "a shape", ROWS(PLACE_KEYS)},
    [KEYS_OF_GROUND] = {"ground", "a part's floor", ROWS(GROUND_KEYS)},
    [KEYS_OF_LEVEL] = {"level", "a level", ROWS(LEVEL_KEYS)},
    [KEYS_OF_FLOOR] = {"floor", "a floor", ROWS(FLOOR_KEYS)},
    [KEYS_OF_STAIR] = {"stair", "a stair", ROWS(STAIR_KEYS)},
    [KEYS_OF_STAIR_END] = {"stair-end", "a stair's end", ROWS(STAIR_END_KEYS)},
    [KEYS_OF_DOOR] = {"door", "a door", ROWS(DOOR_KEYS)},
    [KEYS_OF_OPENINGS] = {"openings", "`open`", ROWS(OPENINGS_KEYS)},
    [KEYS_OF_RECURRENCE] = {"recurrence", "a timetable", ROWS(RECURRENCE_KEYS)},
    [KEYS_OF_LINK] = {"link", "a link", ROWS(LINK_KEYS)},
    [KEYS_OF_LIFT] = {"lift", "a lift", ROWS(LIFT_KEYS)},
    [KEYS_OF_STOP] = {"stop", "a lift's stop", ROWS(STOP_KEYS)},
    [KEYS_OF_SPOTS] = {"spots", "a group of spots", ROWS(SPOTS_KEYS)},
    [KEYS_OF_SPOT] = {"spot", "a spot", ROWS(SPOT_KEYS)},
    [KEYS_OF_SPOT_TRAITS] = {"spot-traits", "a spot", ROWS(SPOT_TRAITS_KEYS)},
    [KEYS_OF_WALKWAYS] = {"walkways", "`walkways`", ROWS(WALKWAYS_KEYS)},
    [KEYS_OF_WAYPOINT] = {"waypoint", "a waypoint", ROWS(WAYPOINT_KEYS)},
    [KEYS_OF_MEASURE] = {"measure", "a measure", ROWS(MEASURE_KEYS)},
    [KEYS_OF_PART] = {"part", "a part", ROWS(PART_KEYS)},
    [KEYS_OF_BUILDING] = {"building", "a building", ROWS(BUILDING_KEYS)},
    [KEYS_OF_CROWD] = {"crowd", "a crowd", ROWS(CROWD_KEYS)},
    [KEYS_OF_RESIDENTS] = {"residents", "a crowd", ROWS(RESIDENTS_KEYS)},
    [KEYS_OF_TRAITS] = {"traits", "a crowd", ROWS(TRAITS_KEYS)},
    [KEYS_OF_GAIT] = {"gait", "a gait", ROWS(GAIT_KEYS)},
    [KEYS_OF_STEP] = {"step", "a step", ROWS(STEP_KEYS)},
    [KEYS_OF_BRANCH] = {"branch", "a branch of `choose`", ROWS(BRANCH_KEYS)},
    [KEYS_OF_TARGET] = {"target", "a target", ROWS(TARGET_KEYS)},
    [KEYS_OF_ROOM_TARGET] = {"room-target", "a room as a target", ROWS(ROOM_TARGET_KEYS)},
    [KEYS_OF_KNOWN_TARGET] = {"known-target", "a target with `known`", ROWS(KNOWN_TARGET_KEYS)},
};

void am_key_set_number(const scenario_key *key, void *record, double number) {
    if (key->type == KEY_NUMBER) {
        memcpy(key_field(key, record), &number, sizeof number);
    } else {
        am_store_whole(key_field(key, record), key->size, (int64_t)number);
    }
}

void am_keys_set_defaults(key_set set, void *record) {
    for (size_t i = 0; i < am_keys[set].count; i++) {
        const scenario_key *key = &am_keys[set].keys[i];
        if (key->type == KEY_MAPPING || key->type == KEY_ALSO) {
            am_keys_set_defaults(key->inner, key_field(key, record));
        } else if (key->has_standard && key->type == KEY_VARYING) {
            memcpy(key_field(key, record), &key->standard, sizeof key->standard);
        } else if (key->has_standard) {
            am_key_set_number(key, record, key->standard.mean);
        }
    }
}
