// The program's commands, and the exit statuses that they share.

#ifndef AMBLE_CLI_COMMANDS_H
#define AMBLE_CLI_COMMANDS_H

typedef enum exit_status {
    STATUS_DONE = 0,
    STATUS_MACHINE_FAILED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_BAD_NEWS = 3, // it ran, and somebody did not finish
} exit_status;

// Each takes the arguments from its own name on.
exit_status am_command_run(int count, char **arguments);
exit_status am_command_batch(int count, char **arguments);
exit_status am_command_check(int count, char **arguments);
exit_status am_command_compare(int count, char **arguments);
exit_status am_command_generate(int count, char **arguments);
exit_status am_command_import(int count, char **arguments);
exit_status am_command_stats(int count, char **arguments);
exit_status am_command_view(int count, char **arguments);

#endif
