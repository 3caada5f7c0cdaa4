// `amble generate`: writes a scenario file for a city.

#include "base/heap.h"
#include "city/city.h"
#include "cli/commands.h"
#include "cli/options.h"
#include "cli/scenario_output.h"
#include "cli/terminal.h"
#include "output/file_guard.h"
#include "text/spelling.h"

#include "amble/agent.h"

#include <string.h>

static const char HELP[] =
    "Usage: amble generate city [OPTIONS] --out FILE\n"
    "\n"
    "Writes a scenario: furnished houses and offices along streets, with people who wander from\n"
    "room to room.\n"
    "\n"
    "Options:\n"
    "  --buildings N        how many buildings, up to 30000 (default: 100)\n"
    "  --agents N           how many people (default: 7 for every 2 buildings)\n"
    "  --visitors PERCENT   how many of them also call on their neighbours (default: 0)\n"
    "  --seed N             which city (default: 1)\n"
    "  --out FILE           where to write it\n"
    "  -h, --help           show this help\n"
    "\n"
    "Examples:\n"
    "  amble generate city --out town.yaml\n"
    "  amble generate city --buildings 14000 --agents 50000 --visitors 10 --out city.yaml\n";

typedef enum option_code {
    BUILDINGS = FIRST_OPTION_CODE,
    AGENTS,
    VISITORS,
    SEED,
    OUT
} option_code;

static const struct option OPTIONS[] = {
    {"buildings", required_argument, NULL, BUILDINGS},
    {"agents", required_argument, NULL, AGENTS},
    {"visitors", required_argument, NULL, VISITORS},
    {"seed", required_argument, NULL, SEED},
    {"out", required_argument, NULL, OUT},
    {"help", no_argument, NULL, 'h'},
    {0},
};

static const source COMMAND_LINE = {.name = "amble generate"};

static const char ADVICE[] =
    "say what to make and where, as in `amble generate city --out town.yaml`";

typedef struct request {
    city_def city;
    const char *path;
    bool has_agents;
} request;

static bool read_option(void *context, int code, problem *trouble) {
    request *asked = context;
    city_def *city = &asked->city;
    switch ((option_code)code) {
    case BUILDINGS:
        return am_option_whole(COMMAND_LINE, "--buildings", 1, CITY_MOST_BUILDINGS,
                               &city->buildings, trouble);
    case AGENTS:
        asked->has_agents = true;
        return am_option_whole(COMMAND_LINE, "--agents", 0, AMBLE_MAX_AGENTS, &city->agents,
                               trouble);
    case VISITORS:
        return am_option_whole(COMMAND_LINE, "--visitors", 0, 100, &city->visitors, trouble);
    case SEED:
        return am_option_whole(COMMAND_LINE, "--seed", 0, UINT64_MAX, &city->seed, trouble);
    case OUT:
        asked->path = optarg;
        return true;
    }
    return true;
}

static bool complete_request(request *asked, const char *subject, problem *trouble) {
    static const char *const SUBJECTS[] = {"city"};
    if (!asked->has_agents) {
        asked->city.agents = asked->city.buildings * 7 / 2;
    }
    if (!asked->path) {
        return REFUSE(trouble, COMMAND_LINE, "%s", ADVICE);
    }
    return strcmp(subject, SUBJECTS[0]) == 0 ||
           REFUSE_UNKNOWN(trouble, COMMAND_LINE, "subject", subject, SUBJECTS, COUNT_OF(SUBJECTS));
}

static bool write_city(FILE *stream, const void *city, problem *trouble) {
    return am_city_write(stream, city, trouble);
}

static exit_status perform(void *context, operands subject) {
    request *asked = context;
    problem trouble;
    file_guard files = {.command = COMMAND_LINE, .writes_scenarios = true};
    bool done = complete_request(asked, subject.items[0], &trouble) &&
                am_file_guard_output(&files, "--out", asked->path, &trouble) &&
                am_output_scenario(&files, asked->path, write_city, &asked->city, &trouble);
    return done ? STATUS_DONE : am_report(&trouble);
}

static const usage USAGE = {
    .command = &COMMAND_LINE,
    .help = HELP,
    .options = OPTIONS,
    .read_option = read_option,
    .advice = ADVICE,
    .perform = perform,
};

exit_status am_command_generate(int count, char **arguments) {
    request asked = {.city = {.where = COMMAND_LINE, .seed = 1, .buildings = 100}};
    return am_follow_usage(&USAGE, count, arguments, &asked);
}
