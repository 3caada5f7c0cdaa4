// What the commands share in reading their arguments with getopt_long.

#ifndef AMBLE_CLI_OPTIONS_H
#define AMBLE_CLI_OPTIONS_H

#include "cli/commands.h"
#include "scenario/problem.h"

#include <getopt.h>

// The codes of long options start here, past every letter.
enum {
    FIRST_OPTION_CODE = 256
};

// The arguments that are not options, which are mostly files.
typedef struct operands {
    const char *const *items;
    size_t count;
} operands;

// How a command is used. Its functions share a request, which is the command's own affair.
typedef struct usage {
    const source *command;
    const char *help;
    const struct option *options; // among them "help", with the code 'h'
    bool (*read_option)(void *request, int code, problem *trouble); // the value is in optarg
    const int *repeatable; // the codes of options whose values add up, then a zero; may be null
    bool takes_many;       // one operand or more, rather than just one
    const char *advice;    // for when there are too few or too many
    exit_status (*perform)(void *request, operands given);
} usage;

// Reads the arguments, and then reports a mistake in them, prints the help or performs the command.
exit_status am_follow_usage(const usage *how, int count, char **arguments, void *request);

// Reads the value of the option that getopt_long has just returned.
bool am_option_whole(source command, const char *name, uint64_t low, uint64_t high,
                     uint64_t *number, problem *trouble);

// Likewise the name of a file to write, which may have no other extension. So `--report *.csv`
// replaces none of them, and `--report a.pdf` does not seem to work.
bool am_option_file(source command, const char *name, const char *extension, const char **path,
                    problem *trouble);

// The cores that this process may use, which is the default for --threads.
uint64_t am_core_count(void);

#endif
