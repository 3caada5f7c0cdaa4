// `amble generate`: writes a scenario file for a city.

#include "city/city.h"
#include "cli/command.h"
#include "cli/scenario_output.h"
#include "output/file_guard.h"
#include "text/spelling.h"

#include <string.h>

static const source COMMAND_LINE = {.name = "amble generate"};

static const char ADVICE[] =
    "say what to make and where, as in `amble generate city --out town.yaml`";

// What the options say.
static struct {
    city_def city;
    const char *path;
    bool has_agents;
} asked = {.city = {.seed = 1, .buildings = 100}};

static bool complete_request(const char *subject, problem *trouble) {
    static const char *const SUBJECTS[] = {"city"};
    if (!asked.has_agents) {
        asked.city.agents = asked.city.buildings * 7 / 2;
    }
    if (!asked.path) {
        return REFUSE(trouble, COMMAND_LINE, "%s", ADVICE);
    }
    return strcmp(subject, SUBJECTS[0]) == 0 ||
           REFUSE_UNKNOWN(trouble, COMMAND_LINE, "subject", subject, SUBJECTS, COUNT_OF(SUBJECTS));
}

static bool write_city(FILE *stream, const void *city, problem *trouble) {
    return am_city_write(stream, city, trouble);
}

static exit_status perform(operands subject) {
    asked.city.where = COMMAND_LINE;
    problem trouble;
    file_guard files = {.command = COMMAND_LINE, .writes_scenarios = true};
    bool done = complete_request(subject.items[0], &trouble) &&
                am_file_guard_output(&files, "--out", asked.path, &trouble) &&
                am_output_scenario(&files, asked.path, write_city, &asked.city, &trouble);
    return done ? STATUS_DONE : am_report(&trouble);
}

static const command_option OPTIONS[] = {
    {"buildings", "N", "how many buildings, up to 30000 (default: 100)",
     .whole = &asked.city.buildings, .least = 1, .most = CITY_MOST_BUILDINGS},
    {"agents", "N", "how many people (default: 7 for every 2 buildings)",
     .given = &asked.has_agents, .whole = &asked.city.agents, .most = AMBLE_MAX_AGENTS},
    {"visitors", "PERCENT", "how many of them also call on their neighbours (default: 0)",
     .whole = &asked.city.visitors, .most = 100},
    {"seed", "N", "the seed of the random layout (default: 1)", .whole = &asked.city.seed,
     .most = UINT64_MAX},
    {"out", "FILE", "where to write it", .text = &asked.path},
    {0},
};

const command GENERATE = {
    .name = "generate",
    .summary = "write a scenario: a city",
    .arguments = "city [OPTIONS] --out FILE",
    .about = "Writes a scenario: furnished houses and offices along streets, with people who "
             "wander from\n"
             "room to room.\n",
    .options = OPTIONS,
    .notes =
        "Examples:\n"
        "  amble generate city --out town.yaml\n"
        "  amble generate city --buildings 14000 --agents 50000 --visitors 10 --out city.yaml\n",
    .advice = ADVICE,
    .perform = perform,
};
