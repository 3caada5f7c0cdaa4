// Puts problems into words.

#include "scenario/problem.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

static void append(problem *trouble, const char *format, va_list arguments) {
    size_t used = strlen(trouble->message);
    vsnprintf(trouble->message + used, sizeof trouble->message - used, format, arguments);
}

void am_problem_append(problem *trouble, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    append(trouble, format, arguments);
    va_end(arguments);
}

void am_problem_describe(problem *trouble, amble_status status, source where, const char *format,
                         ...) {
    trouble->status = status;
    trouble->message[0] = '\0';
    if (where.line > 0) {
        am_problem_append(trouble, "%.1000s:%d:%d: ", where.name, where.line, where.column);
    } else if (where.name) {
        am_problem_append(trouble, "%.1000s: ", where.name);
    }

    va_list arguments;
    va_start(arguments, format);
    append(trouble, format, arguments);
    va_end(arguments);
}

void am_problem_advise(problem *trouble, source where, const char *advice) {
    if (where.line > 0 || where.name) {
        am_problem_append(trouble, "; %s", advice);
    }
}

void am_problem_from_core(problem *trouble, amble_status status, source where,
                          const char *message) {
    source blamed = status == AMBLE_OUT_OF_MEMORY ? (source){.name = "amble"} : where;
    am_problem_describe(trouble, status, blamed, "%s", message);
}
