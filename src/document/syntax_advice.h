// Guessing what to do about an error of YAML syntax, which libyaml only describes.

#ifndef AMBLE_DOCUMENT_SYNTAX_ADVICE_H
#define AMBLE_DOCUMENT_SYNTAX_ADVICE_H

#include <stddef.h>

// It comes with text that is pasted from web pages, and cannot be seen.
#define NO_BREAK_SPACE "\xc2\xa0"
#define NO_BREAK_ADVICE "replace the no-break spaces with plain ones"

// `line` counts from 0, and `context`, which may be null, is what libyaml says it was parsing.
const char *am_syntax_advice(const char *text, size_t line, const char *context);

#endif
