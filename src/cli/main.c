// The amble program: finds the command and hands over to it.

#include "cli/command.h"
#include "text/spelling.h"

#include <errno.h>
#include <signal.h>
#include <string.h>

static const command *const COMMANDS[] = {&RUN,     &VIEW,     &BATCH,  &CHECK,
                                          &COMPARE, &GENERATE, &IMPORT, &STATS};

enum {
    COMMAND_COUNT = sizeof COMMANDS / sizeof(const command *)
};

static void print_help(FILE *stream) {
    fputs("amble, a crowd simulator\n\n"
          "Usage: amble COMMAND [ARGUMENTS]\n"
          "       amble --help | --version\n\n"
          "Commands:\n",
          stream);
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        fprintf(stream, "  %-10s%s\n", COMMANDS[i]->name, COMMANDS[i]->summary);
    }
    fputs("\nExamples:\n"
          "  amble run examples/demo.yaml\n"
          "  amble compare examples/circle.yaml\n"
          "  amble run --help\n",
          stream);
}

static exit_status dispatch(int count, char **arguments) {
    if (count < 2) {
        print_help(stderr);
        return STATUS_BAD_INPUT;
    }
    const char *word = arguments[1];
    if (strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0) {
        print_help(stdout);
        return STATUS_DONE;
    }
    if (strcmp(word, "--version") == 0) {
        printf("amble %s\n", amble_version());
        return STATUS_DONE;
    }

    const char *known[COMMAND_COUNT + 2] = {[COMMAND_COUNT] = "--help", "--version"};
    for (size_t i = 0; i < COMMAND_COUNT; i++) {
        if (strcmp(word, COMMANDS[i]->name) == 0) {
            return am_command_follow(COMMANDS[i], count - 1, arguments + 1);
        }
        known[i] = COMMANDS[i]->name;
    }
    problem trouble;
    am_describe_unknown(&trouble, (source){.name = "amble"}, "command", word, known,
                        COUNT_OF(known));
    return am_report(&trouble);
}

int main(int count, char **arguments) {
    // A limit on file size is then a failed write, to be reported like a full disk.
    signal(SIGXFSZ, SIG_IGN);

    exit_status status = dispatch(count, arguments);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        fprintf(stderr, "amble: cannot write the results: %s\n", strerror(errno));
        return STATUS_MACHINE_FAILED;
    }
    return (int)status;
}
