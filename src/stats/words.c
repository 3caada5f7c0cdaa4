// Measures formatted text, and then writes it.

#include "stats/words.h"

#include <stdio.h>

const char *am_words_of(heap *memory, const char *format, va_list values) {
    va_list again;
    va_copy(again, values);
    size_t size = (size_t)vsnprintf(NULL, 0, format, again) + 1;
    va_end(again);

    char *text = HEAP_NEW(memory, char, size);
    if (text) {
        vsnprintf(text, size, format, values);
    }
    return text;
}

const char *am_words(heap *memory, const char *format, ...) {
    va_list values;
    va_start(values, format);
    const char *text = am_words_of(memory, format, values);
    va_end(values);
    return text;
}
