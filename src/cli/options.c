// Reading a command's arguments, and explaining mistakes in them.

#include "cli/options.h"

#include "amble/world.h"
#include "cli/terminal.h"
#include "io/fields.h"
#include "io/spelling.h"

#include <inttypes.h>
#include <sched.h>
#include <string.h>

enum {
    MOST_OPTIONS = 64 // of one command, among which to look for a misspelt one
};

bool am_option_whole(source command, const char *name, uint64_t low, uint64_t high,
                     uint64_t *number, problem *trouble) {
    return (am_parse_unsigned(optarg, number) && *number >= low && *number <= high) ||
           REFUSE(trouble, command,
                  "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name, low,
                  high, optarg);
}

uint64_t am_core_count(void) {
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return count < AMBLE_MAX_THREADS ? count : AMBLE_MAX_THREADS;
}

// `word` is the last argument that getopt_long has passed.
static bool refuse_option(const usage *how, const char *word, problem *trouble) {
    const char *names[MOST_OPTIONS];
    size_t count = 0;
    for (const struct option *known = how->options; known->name && count < MOST_OPTIONS; known++) {
        if (known->val == optopt) {
            return REFUSE(trouble, *how->command, "--%s takes no value", known->name);
        }
        names[count++] = known->name;
    }
    char letter[] = {(char)optopt, '\0'};
    return REFUSE_UNKNOWN(trouble, *how->command, "option",
                          optopt ? letter : word + strspn(word, "-"), names, count);
}

static bool read_option(const usage *how, int code, const char *word, void *request,
                        problem *trouble) {
    switch (code) {
    case ':':
        return REFUSE(trouble, *how->command, "%s needs a value; see `%s --help`", word,
                      how->command->name);
    case '?':
        return refuse_option(how, word, trouble);
    default:
        return how->read_option(request, code, trouble);
    }
}

exit_status am_follow_usage(const usage *how, int count, char **arguments, void *request) {
    problem trouble;
    for (int code; (code = getopt_long(count, arguments, ":h", how->options, NULL)) != -1;) {
        if (code == 'h') {
            fputs(how->help, stdout);
            return STATUS_DONE;
        }
        if (!read_option(how, code, arguments[optind - 1], request, &trouble)) {
            return am_report(&trouble);
        }
    }

    operands given = {(const char *const *)arguments + optind, (size_t)(count - optind)};
    if (given.count == 0 || (given.count > 1 && !how->takes_many)) {
        am_problem_describe(&trouble, PROBLEM_INPUT, *how->command, "%s", how->advice);
        return am_report(&trouble);
    }
    return how->perform(request, given);
}
