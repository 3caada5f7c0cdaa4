// Failing with a status and a message in one statement.

#ifndef AMBLE_BASE_ERROR_H
#define AMBLE_BASE_ERROR_H

#include "amble/base.h"

// On Windows gcc takes `printf` to mean Microsoft's old one, but in standard C it links its own.
#if defined(__MINGW32__) && !defined(__clang__)
#define PRINTF_LIKE(text, first) __attribute__((format(gnu_printf, text, first)))
#elif defined(__GNUC__)
#define PRINTF_LIKE(text, first) __attribute__((format(printf, text, first)))
#else
#define PRINTF_LIKE(text, first)
#endif

// Writes the message, unless `error` is null.
void am_describe(amble_error *error, const char *format, ...) PRINTF_LIKE(2, 3);

// As in `return FAIL(error, AMBLE_BAD_INPUT, "the radius is %g", radius);`.
#define FAIL(error, status, ...) (am_describe(error, __VA_ARGS__), status)
#define OUT_OF_MEMORY(error) FAIL(error, AMBLE_OUT_OF_MEMORY, "out of memory")

// Whether the `reserved` words of a caller's struct are zeros. If they are not, it was never
// initialised, or it asks for something that only a later version can do.
#define RESERVED_IS_CLEAR(given) am_is_clear((given)->reserved, sizeof(given)->reserved)
#define RESERVED_FAULT "has a `reserved` field that is not zero; initialise it, or update amble"
bool am_is_clear(const uint64_t *words, size_t size);

#endif
