// Reading a command's arguments, and explaining mistakes in them.

#include "cli/options.h"

#include "amble/world.h"
#include "base/heap.h"
#include "cli/terminal.h"
#include "document/fields.h"
#include "text/file_names.h"
#include "text/spelling.h"

#include <assert.h>
#include <inttypes.h>
#include <sched.h>
#include <string.h>

enum {
    MOST_OPTIONS = 64,   // of one command
    LONGEST_OPTION = 80, // bytes of its name, as typed
};

bool am_option_whole(source command, const char *name, uint64_t low, uint64_t high,
                     uint64_t *number, problem *trouble) {
    return (am_parse_unsigned(optarg, number) && *number >= low && *number <= high) ||
           REFUSE(trouble, command,
                  "%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'", name, low,
                  high, optarg);
}

bool am_option_file(source command, const char *name, const char *extension, const char **path,
                    problem *trouble) {
    *path = optarg;
    return !strchr(basename(optarg), '.') || am_has_extension(optarg, extension) ||
           REFUSE(trouble, command, "%s names the %s file to write, not '%s'", name, extension,
                  optarg);
}

uint64_t am_core_count(void) {
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return count < AMBLE_MAX_THREADS ? count : AMBLE_MAX_THREADS;
}

static bool refuse_unknown(const usage *how, const char *name, problem *trouble) {
    const char *names[MOST_OPTIONS];
    size_t count = 0;
    for (const struct option *known = how->options; known->name && count < MOST_OPTIONS; known++) {
        names[count++] = known->name;
    }
    return REFUSE_UNKNOWN(trouble, *how->command, "option", name, names, count);
}

// Null if there is none.
static const char *name_of(const usage *how, int code) {
    const struct option *known = how->options;
    while (known->name && known->val != code) {
        known++;
    }
    return known->name;
}

// Abbreviations are refused, though getopt_long takes them: a batch's --seed would be its --seeds,
// and each new option could break somebody's script.
static bool read_option(const usage *how, int code, char **arguments, void *request,
                        problem *trouble) {
    const char *word = arguments[optarg == arguments[optind - 1] ? optind - 2 : optind - 1];
    char typed[LONGEST_OPTION];
    word += strspn(word, "-");
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(word, "="), word);

    bool is_faulty = code == '?' || code == ':';
    const char *name = name_of(how, is_faulty ? optopt : code);
    if (!name && optopt) {
        return refuse_unknown(how, (char[]){(char)optopt, '\0'}, trouble);
    }
    if (!name || strcmp(name, typed) != 0) {
        return refuse_unknown(how, typed, trouble);
    }
    switch (code) {
    case ':':
        return REFUSE(trouble, *how->command, "--%s needs a value; see `%s --help`", name,
                      how->command->name);
    case '?':
        return REFUSE(trouble, *how->command, "--%s takes no value", name);
    default:
        return how->read_option(request, code, trouble);
    }
}

static bool is_repeatable(const usage *how, int code) {
    const int *known = how->repeatable;
    while (known && *known && *known != code) {
        known++;
    }
    return known && *known;
}

// A second value would silently replace the first. `values` has those so far, in the codes' order.
static bool check_repeat(const usage *how, int code, const char **values, problem *trouble) {
    assert(code >= FIRST_OPTION_CODE && code < FIRST_OPTION_CODE + MOST_OPTIONS);
    const char *first = values[code - FIRST_OPTION_CODE];
    values[code - FIRST_OPTION_CODE] = optarg;
    return !first || !optarg || strcmp(first, optarg) == 0 || is_repeatable(how, code) ||
           REFUSE(trouble, *how->command, "--%s is given twice, as '%s' and as '%s'; keep one",
                  name_of(how, code), first, optarg);
}

exit_status am_follow_usage(const usage *how, int count, char **arguments, void *request) {
    problem trouble;
    const char *values[MOST_OPTIONS] = {0};
    for (int code; (code = getopt_long(count, arguments, ":h", how->options, NULL)) != -1;) {
        if (code == 'h') {
            fputs(how->help, stdout);
            return STATUS_DONE;
        }
        if (!read_option(how, code, arguments, request, &trouble) ||
            !check_repeat(how, code, values, &trouble)) {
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
