// Telling UTF-8 from other bytes, which neither JSON nor a page may hold.

#ifndef AMBLE_TEXT_UTF8_H
#define AMBLE_TEXT_UTF8_H

#include <stdio.h>

// How many bytes at the start of the text are whole characters of UTF-8.
size_t am_utf8_span(const char *text, size_t length);

// Writes the text, with the replacement character for each byte that is not UTF-8.
void am_utf8_write(FILE *stream, const char *text, size_t length);

#endif
