// A command of the program, as one table. That drives the reading of its arguments and its --help,
// from which `make reference` writes its part of the man page and of docs/reference/commands.md.

#ifndef AMBLE_CLI_COMMAND_H
#define AMBLE_CLI_COMMAND_H

#include "cli/terminal.h"
#include "text/text_list.h"

typedef struct command_option {
    const char *name;  // without its dashes
    const char *value; // what the help calls it; null if the option takes none
    const char *help;  // which may have several lines

    // Where it goes. `given` may stand beside one of the others.
    bool *given;
    const char **text;
    uint64_t *whole;
    text_list *list; // so the option may be repeated
    bool (*read)(const char *value, problem *trouble);

    uint64_t least, most; // of a whole number
    bool repeats;         // whether `read` adds its values up

    // The only one that a file to write may have. So `--report *.csv` replaces none of them, and
    // `--report a.pdf` does not seem to work.
    const char *extension;
} command_option;

// The arguments that are not options, which are mostly files.
typedef struct operands {
    const char *const *items;
    size_t count;
    char **program; // all of the program's arguments, for one that starts another in its place
} operands;

typedef struct command {
    const char *name;
    const char *summary;           // for the list of commands
    const char *arguments;         // for the line of usage
    const char *about;             // the help before the options
    const command_option *options; // and then one without a name
    const char *notes;             // the help after them

    bool takes_many;    // one operand or more, rather than just one
    const char *advice; // for when there are too few or too many
    exit_status (*perform)(operands given);
} command;

extern const command RUN, VIEW, BATCH, CHECK, COMPARE, GENERATE, IMPORT, STATS;

// For whatever lasts as long as the command. A process performs only one.
extern heap am_command_memory;

// Reads the arguments, from the command's name on. Then it reports a mistake in them, prints the
// help or performs the command.
exit_status am_command_follow(const command *chosen, int count, char **arguments);

// The cores that this process may use, which is the default for --threads.
uint64_t am_core_count(void);

#endif
