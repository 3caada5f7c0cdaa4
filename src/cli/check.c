// `amble check`: says which rooms, spots and targets of a scenario cannot be reached, and why.

#include "cli/commands.h"
#include "cli/options.h"
#include "cli/terminal.h"
#include "load/load.h"
#include "output/file_guard.h"
#include "output/findings_json.h"

static const char HELP[] =
    "Usage: amble check SCENARIO [OPTIONS]\n"
    "\n"
    "Without running the scenario, reports each room, spot and target that the largest of those\n"
    "who need it cannot reach: where it is, and why.\n"
    "\n"
    "Options:\n"
    "  --set PATH=VALUE    override or add a key of the file; may be repeated\n"
    "  --json              print the results as JSON\n"
    "  -h, --help          show this help\n"
    "\n"
    "Examples:\n"
    "  amble check examples/lab.yaml\n"
    "  amble check examples/demo.yaml --set crowds.0.radius=0.45 --json\n"
    "\n"
    "Exit status: 0 all can be reached, 1 the machine failed, 2 bad input, 3 something cannot.\n";

typedef enum option_code {
    SET = FIRST_OPTION_CODE,
    JSON
} option_code;

static const struct option OPTIONS[] = {
    {"set", required_argument, NULL, SET},
    {"json", no_argument, NULL, JSON},
    {"help", no_argument, NULL, 'h'},
    {0},
};

static const source COMMAND_LINE = {.name = "amble check"};

typedef struct request {
    heap memory;
    ARRAY(const char *) assignments;
    bool json;
} request;

static bool read_option(void *context, int code, problem *trouble) {
    request *asked = context;
    switch ((option_code)code) {
    case SET:
        return ARRAY_PUSH(&asked->memory, asked->assignments, optarg) || NO_MEMORY(trouble);
    case JSON:
        asked->json = true;
        return true;
    }
    return true;
}

static void describe_subject(problem *line, const finding *item) {
    static const char *const KINDS[FINDING_KIND_COUNT] = {[FINDING_ROOM] = "room",
                                                          [FINDING_BUILDING] = "building",
                                                          [FINDING_SPOT] = "a spot of",
                                                          [FINDING_TARGET] = "this target"};
    const char *name = item->kind == FINDING_BUILDING ? item->building : item->name;
    am_problem_describe(line, PROBLEM_INPUT, item->where, "%s", KINDS[item->kind]);
    if (name) {
        am_problem_append(line, " '%.100s'", name);
    }
    if (item->kind == FINDING_ROOM && item->building) {
        am_problem_append(line, " of '%.100s'", item->building);
    }
}

static void print_finding(const scenario *scene, const finding *item) {
    static const char *const CAUSES[HINDRANCE_COUNT] = {
        [HINDRANCE_NO_DOOR] = "no door",
        [HINDRANCE_TOO_NARROW] = "too narrow",
        [HINDRANCE_NO_STAIR] = "no stair",
        [HINDRANCE_DOOR_SHUT] = "a door that never opens",
        [HINDRANCE_NO_FLOOR] = "there is no floor there",
    };
    amble_location at = item->why.at;
    problem line;
    describe_subject(&line, item);
    am_problem_append(&line, " at (%.2f, %.2f) on '%.100s' cannot be reached", at.point.x,
                      at.point.y, am_floor_name(scene, at.floor));
    if (item->crowd) {
        am_problem_append(&line, " by crowd '%.100s' from (%.2f, %.2f)", item->crowd,
                          item->from.point.x, item->from.point.y);
    }
    am_problem_append(&line, ": %s", CAUSES[item->why.cause]);
    if (item->why.cause == HINDRANCE_TOO_NARROW) {
        am_problem_append(&line, ", with room for a body %.2f m wide but not %.2f m",
                          item->why.width, 2 * item->radius);
    }
    am_print_plain(stdout, line.message);
    putchar('\n');
}

static void print_count(size_t count, const char *noun, const char *after) {
    printf("%zu %s%s%s", count, noun, count == 1 ? "" : "s", after);
}

static void print_findings(const scenario *scene, const finding_list *found) {
    for (size_t i = 0; i < found->count; i++) {
        print_finding(scene, &found->items[i]);
    }
    print_count(scene->buildings.count, "building", ", ");
    print_count(scene->rooms.count, "room", ", ");
    print_count(scene->doors.count, "door", ", ");
    print_count(scene->stairs.count, "stair", ": ");
    if (found->count == 0) {
        puts("every room, spot and target can be reached");
    } else {
        print_count(found->count, "thing", " cannot be reached\n");
    }
}

static exit_status perform(void *context, operands given) {
    request *asked = context;
    overrides changes = {.assignments = asked->assignments.items,
                         .assignment_count = asked->assignments.count};
    scenario *scene = NULL;
    amble_map *map = NULL;
    finding_list found = {0};
    problem trouble;
    file_guard files = {.command = COMMAND_LINE};
    bool done =
        am_scenario_load(given.items[0], changes, am_file_guard_check(&files), &scene, &trouble) &&
        am_scenario_map(scene, &map, &trouble) &&
        am_check_scenario(&asked->memory, scene, map, &found, &trouble);
    if (done && asked->json) {
        done = am_findings_write_json(stdout, scene, &found, &trouble);
    } else if (done) {
        print_findings(scene, &found);
    }
    amble_map_destroy(map);
    am_scenario_destroy(scene);

    if (!done) {
        return am_report(&trouble);
    }
    return found.count > 0 ? STATUS_BAD_NEWS : STATUS_DONE;
}

static const usage USAGE = {
    .command = &COMMAND_LINE,
    .help = HELP,
    .options = OPTIONS,
    .read_option = read_option,
    .repeatable = (const int[]){SET, 0},
    .advice = "give one scenario file, as in `amble check examples/lab.yaml`",
    .perform = perform,
};

exit_status am_command_check(int count, char **arguments) {
    request asked = {.memory = am_heap_create((amble_allocator){0})};
    exit_status status = am_follow_usage(&USAGE, count, arguments, &asked);
    am_heap_destroy(&asked.memory);
    return status;
}
