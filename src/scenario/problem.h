// Problems: why a scenario could not be read, run or written, and which line is to blame.

#ifndef AMBLE_SCENARIO_PROBLEM_H
#define AMBLE_SCENARIO_PROBLEM_H

#include "amble/scenario.h"
#include "base/error.h"

// Where the user said something: in a file, or in a command-line option, which has no line.
typedef struct source {
    const char *name;
    int32_t line, column; // from 1
} source;

typedef amble_problem problem;

void am_problem_describe(problem *trouble, amble_status status, source where, const char *format,
                         ...) PRINTF_LIKE(4, 5);

// Adds to the message.
void am_problem_append(problem *trouble, const char *format, ...) PRINTF_LIKE(2, 3);

// Adds what to change at `where`. Without a source there is nothing to edit, so it adds nothing.
void am_problem_advise(problem *trouble, source where, const char *advice);

// Passes on a failure of the core library.
void am_problem_from_core(problem *trouble, amble_status status, source where, const char *message);

// Each of these is false, as in `return REFUSE(trouble, where, "the radius is %g", radius);`.
#define REFUSE(trouble, where, ...)                                                                \
    (am_problem_describe(trouble, AMBLE_BAD_INPUT, where, __VA_ARGS__), false)
#define REFUSE_AND_ADVISE(trouble, where, advice, ...)                                             \
    (am_problem_describe(trouble, AMBLE_BAD_INPUT, where, __VA_ARGS__),                            \
     am_problem_advise(trouble, where, advice), false)
#define BREAK_DOWN(trouble, where, ...)                                                            \
    (am_problem_describe(trouble, AMBLE_SYSTEM_FAILED, where, __VA_ARGS__), false)
#define NO_MEMORY(trouble) PASS_ON(trouble, AMBLE_OUT_OF_MEMORY, (source){0}, "out of memory")
#define PASS_ON(trouble, status, where, message)                                                   \
    (am_problem_from_core(trouble, status, where, message), false)

// For a public function, whose caller need not give a problem. It lasts until the block ends.
#define GIVEN_OR_SPARE(trouble) ((trouble) ? (trouble) : &(problem){0})

// Refuses a public function's arguments, unless they are sound.
#define EXPECT(trouble, is_sound, complaint)                                                       \
    ((is_sound) || REFUSE(trouble, (source){.name = "amble"}, complaint))

static inline amble_status status_of(bool succeeded, const problem *trouble) {
    return succeeded ? AMBLE_OK : trouble->status;
}

#endif
