// Talking to the person at the terminal: messages, the progress bar and Ctrl-C.

#ifndef AMBLE_CLI_TERMINAL_H
#define AMBLE_CLI_TERMINAL_H

#include "scenario/problem.h"

#include <stdio.h>

typedef enum exit_status {
    STATUS_DONE = 0,
    STATUS_MACHINE_FAILED = 1,
    STATUS_BAD_INPUT = 2,
    STATUS_BAD_NEWS = 3, // it ran, and somebody did not finish
} exit_status;

// Seconds since some fixed moment.
double am_clock(void);

// Prints text from a user's file, with nothing in it that a terminal would obey.
void am_print_plain(FILE *stream, const char *text);

// Prints the problem, and gives the status to exit with.
exit_status am_report(const problem *trouble);

// A line on standard error that is redrawn in place, and only on a terminal.
typedef struct progress_bar {
    bool wanted, showing;
    double next_draw;
} progress_bar;

progress_bar am_progress_start(void);
bool am_progress_is_due(const progress_bar *bar);
void am_progress_draw(progress_bar *bar, double share, const char *caption);
void am_progress_clear(progress_bar *bar);

// Prints a run's warning, where the progress bar was.
void am_warn(void *bar, const char *message);

// From now on Ctrl-C and its like only make am_interrupted true, so that drafts can be removed.
// A second one ends the program at once.
void am_defer_interrupts(void);
bool am_interrupted(void);

// Ends the program as the interrupt would have, if there was one. Later ones are not deferred.
void am_obey_interrupt(void);

#endif
