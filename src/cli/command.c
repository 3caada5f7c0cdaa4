// Reads a command's arguments by its table, explains mistakes in them, and prints its help.

#include "cli/command.h"

#include "document/fields.h"
#include "text/file_names.h"
#include "text/spelling.h"

#include <assert.h>
#include <getopt.h>
#include <inttypes.h>
#include <sched.h>
#include <string.h>

enum {
    MOST_OPTIONS = 64, // of one command
    LONGEST_NAME = 80, // bytes of a command's name, or of an option's as typed
    FIRST_CODE = 256,  // that getopt_long gives for a row of the table, past every letter
    HELP_INDENT = 24,  // columns before what an option does
};

heap am_command_memory;

typedef struct reading {
    const command *chosen;
    source where;
    struct option known[MOST_OPTIONS + 1]; // the table's, and then --help
    const char *values[MOST_OPTIONS];      // the last that each was given
    problem trouble;
} reading;

static bool may_repeat(const command_option *row) {
    return row->list || row->repeats;
}

static void print_help(const command *chosen) {
    printf("Usage: amble %s %s\n\n%s\nOptions:\n", chosen->name, chosen->arguments, chosen->about);
    for (const command_option *row = chosen->options; row->name; row++) {
        int width = printf("  --%s %s", row->name, row->value ? row->value : "");
        printf("%*s", HELP_INDENT - width, "");
        for (const char *letter = row->help; *letter; letter++) {
            printf("%c%*s", *letter, *letter == '\n' ? HELP_INDENT : 0, "");
        }
        puts(may_repeat(row) ? "; may be repeated" : "");
    }
    printf("%-*sshow this help\n\n%s", HELP_INDENT, "  -h, --help", chosen->notes);
}

static bool store(reading *in, const command_option *row, const char *value) {
    if (row->given) {
        *row->given = true;
    }
    if (row->text) {
        *row->text = value;
        return !row->extension || !strchr(basename(value), '.') ||
               am_has_extension(value, row->extension) ||
               REFUSE(&in->trouble, in->where, "--%s names the %s file to write, not '%s'",
                      row->name, row->extension, value);
    }
    if (row->whole) {
        return (am_parse_unsigned(value, row->whole) && *row->whole >= row->least &&
                *row->whole <= row->most) ||
               REFUSE(&in->trouble, in->where,
                      "--%s must be a whole number from %" PRIu64 " to %" PRIu64 ", not '%s'",
                      row->name, row->least, row->most, value);
    }
    if (row->list) {
        return ARRAY_PUSH(&am_command_memory, *row->list, value) || NO_MEMORY(&in->trouble);
    }
    return !row->read || row->read(value, &in->trouble);
}

// A second value would silently replace the first.
static bool check_repeat(reading *in, int index, const char *value) {
    const command_option *row = &in->chosen->options[index];
    const char *first = in->values[index];
    in->values[index] = value;
    return !first || !value || strcmp(first, value) == 0 || may_repeat(row) ||
           REFUSE(&in->trouble, in->where, "--%s is given twice, as '%s' and as '%s'; keep one",
                  row->name, first, value);
}

static bool refuse_unknown(reading *in, const char *name) {
    const char *names[MOST_OPTIONS];
    size_t count = 0;
    for (; in->known[count].name; count++) {
        names[count] = in->known[count].name;
    }
    return REFUSE_UNKNOWN(&in->trouble, in->where, "option", name, names, count);
}

// Null if there is none.
static const char *name_of(const reading *in, int code) {
    return code >= FIRST_CODE ? in->known[code - FIRST_CODE].name : code == 'h' ? "help" : NULL;
}

// Abbreviations are refused, though getopt_long takes them: a batch's --seed would be its --seeds,
// and each new option could break somebody's script.
static bool read_option(reading *in, int code, char **arguments) {
    const char *word = arguments[optarg == arguments[optind - 1] ? optind - 2 : optind - 1];
    char typed[LONGEST_NAME];
    word += strspn(word, "-");
    snprintf(typed, sizeof typed, "%.*s", (int)strcspn(word, "="), word);

    const char *name = name_of(in, code == '?' || code == ':' ? optopt : code);
    if (!name && optopt) {
        return refuse_unknown(in, (char[]){(char)optopt, '\0'});
    }
    if (!name || strcmp(name, typed) != 0) {
        return refuse_unknown(in, typed);
    }
    switch (code) {
    case ':':
        return REFUSE(&in->trouble, in->where, "--%s needs a value; see `%s --help`", name,
                      in->where.name);
    case '?':
        return REFUSE(&in->trouble, in->where, "--%s takes no value", name);
    default:
        return store(in, &in->chosen->options[code - FIRST_CODE], optarg) &&
               check_repeat(in, code - FIRST_CODE, optarg);
    }
}

static exit_status follow(reading *in, int count, char **arguments) {
    for (int code; (code = getopt_long(count, arguments, ":h", in->known, NULL)) != -1;) {
        if (code == 'h') {
            print_help(in->chosen);
            return STATUS_DONE;
        }
        if (!read_option(in, code, arguments)) {
            return am_report(&in->trouble);
        }
    }

    operands given = {(const char *const *)arguments + optind, (size_t)(count - optind),
                      arguments - 1};
    if (given.count == 0 || (given.count > 1 && !in->chosen->takes_many)) {
        am_problem_describe(&in->trouble, AMBLE_BAD_INPUT, in->where, "%s", in->chosen->advice);
        return am_report(&in->trouble);
    }
    return in->chosen->perform(given);
}

exit_status am_command_follow(const command *chosen, int count, char **arguments) {
    char name[LONGEST_NAME];
    snprintf(name, sizeof name, "amble %s", chosen->name);
    reading in = {.chosen = chosen, .where.name = name};
    am_command_memory = am_heap_create((amble_allocator){0});
    int rows = 0;
    for (const command_option *row = chosen->options; row->name; row++, rows++) {
        assert(rows + 1 < MOST_OPTIONS);
        int takes = row->value ? required_argument : no_argument;
        in.known[rows] = (struct option){row->name, takes, NULL, FIRST_CODE + rows};
    }
    in.known[rows] = (struct option){"help", no_argument, NULL, 'h'};

    exit_status status = follow(&in, count, arguments);
    am_heap_destroy(&am_command_memory);
    return status;
}

uint64_t am_core_count(void) {
    cpu_set_t cores;
    int count = sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
    return count < AMBLE_MAX_THREADS ? count : AMBLE_MAX_THREADS;
}
