// Messages, the progress bar and interrupts, on POSIX.

#include "cli/terminal.h"

#include "base/heap.h"

#include <signal.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

static const double REDRAW_INTERVAL = 0.1; // seconds
enum {
    BAR_WIDTH = 24,
    LINE_WIDTH = 100
};

static const int SIGNALS[] = {SIGINT, SIGTERM, SIGHUP};
static volatile sig_atomic_t interrupt;

double am_clock(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

void am_print_plain(FILE *stream, const char *text) {
    for (; *text; text++) {
        putc((unsigned char)*text < ' ' || *text == '\x7f' ? ' ' : *text, stream);
    }
}

exit_status am_report(const problem *trouble) {
    am_print_plain(stderr, trouble->message);
    putc('\n', stderr);
    bool is_machine =
        trouble->status == AMBLE_SYSTEM_FAILED || trouble->status == AMBLE_OUT_OF_MEMORY;
    return is_machine ? STATUS_MACHINE_FAILED : STATUS_BAD_INPUT;
}

progress_bar am_progress_start(void) {
    return (progress_bar){.wanted = isatty(STDERR_FILENO)};
}

bool am_progress_is_due(const progress_bar *bar) {
    return bar->wanted && am_clock() >= bar->next_draw;
}

void am_progress_draw(progress_bar *bar, double share, const char *caption) {
    char filling[BAR_WIDTH + 1] = "";
    for (int i = 0; i < BAR_WIDTH; i++) {
        filling[i] = i + 0.5 < share * BAR_WIDTH ? '#' : '.';
    }
    char line[LINE_WIDTH];
    snprintf(line, sizeof line, "[%s] %s", filling, caption);

    // A line that wrapped could not be redrawn.
    struct winsize size = {0};
    ioctl(STDERR_FILENO, TIOCGWINSZ, &size);
    fprintf(stderr, "\r%.*s\033[K", size.ws_col > 0 ? size.ws_col - 1 : LINE_WIDTH, line);

    bar->showing = true;
    bar->next_draw = am_clock() + REDRAW_INTERVAL;
}

void am_progress_clear(progress_bar *bar) {
    if (bar->showing) {
        fputs("\r\033[K", stderr);
        bar->showing = false;
    }
}

void am_warn(void *bar, const char *message) {
    am_progress_clear(bar);
    am_print_plain(stderr, message);
    putc('\n', stderr);
}

static void note_interrupt(int number) {
    interrupt = number;
}

static void handle_interrupts(void (*handler)(int)) {
    struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESETHAND};
    for (size_t i = 0; i < COUNT_OF(SIGNALS); i++) {
        struct sigaction old;
        // What was ignored, as under nohup, stays so.
        if (sigaction(SIGNALS[i], NULL, &old) == 0 && old.sa_handler != SIG_IGN) {
            sigaction(SIGNALS[i], &action, NULL);
        }
    }
}

void am_defer_interrupts(void) {
    handle_interrupts(note_interrupt);
}

bool am_interrupted(void) {
    return interrupt != 0;
}

void am_obey_interrupt(void) {
    handle_interrupts(SIG_DFL);
    if (interrupt) {
        raise(interrupt);
    }
}
