// cmocka, with assertions on real numbers that fail for NaN, which its own let pass.

#ifndef AMBLE_TESTS_CHECKS_H
#define AMBLE_TESTS_CHECKS_H

#include "amble/amble.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define LENGTH(items) (sizeof(items) / sizeof *(items))

#define assert_ok(call) assert_int_equal(call, AMBLE_OK)
#define assert_between(value, low, high) check_between(value, low, high, #value, __FILE__, __LINE__)
#define assert_at_least(value, low) assert_between(value, low, __builtin_inf())
#define assert_at_most(value, high) assert_between(value, -__builtin_inf(), high)
#define assert_near(value, wanted, slack)                                                          \
    assert_between(value, (wanted) - (slack), (wanted) + (slack))

// Opens a long test that does all its work on one thread, where the thread sanitizer, which is
// slow, can find nothing.
#ifdef THREAD_SANITIZER
#define uses_one_thread() skip()
#else
#define uses_one_thread() (void)0
#endif

void check_between(double value, double low, double high, const char *name, const char *file,
                   int line);

#endif
