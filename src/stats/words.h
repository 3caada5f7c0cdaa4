// Text that is put together in a heap.

#ifndef AMBLE_STATS_WORDS_H
#define AMBLE_STATS_WORDS_H

#include "base/error.h"
#include "base/heap.h"

#include <stdarg.h>

// As printf and vprintf. Null when memory runs out.
const char *am_words(heap *memory, const char *format, ...) PRINTF_LIKE(2, 3);
const char *am_words_of(heap *memory, const char *format, va_list values) PRINTF_LIKE(2, 0);

#endif
