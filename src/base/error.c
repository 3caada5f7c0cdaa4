// Error messages, and the library's version.

#include "base/error.h"

#include <stdarg.h>
#include <stdio.h>

void am_describe(amble_error *error, const char *format, ...) {
    if (!error) {
        return;
    }
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

bool am_is_clear(const uint64_t *words, size_t size) {
    uint64_t bits = 0;
    for (size_t i = 0; i < size / sizeof *words; i++) {
        bits |= words[i];
    }
    return bits == 0;
}

const char *amble_version(void) {
    return AMBLE_VERSION;
}
