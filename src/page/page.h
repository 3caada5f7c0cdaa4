// A report's page: one HTML file that needs no network and runs no script.
//
// The caller writes the body, in plain HTML. Whatever a user wrote goes through am_page_text.
// A table's first column wraps, and so does a cell of the class "text", for words of any length.
// On paper other cells wrap too, unless they are of the class "figure".

#ifndef AMBLE_PAGE_PAGE_H
#define AMBLE_PAGE_PAGE_H

#include <stdio.h>

// Writes the head, the style sheet and the title as a heading.
void am_page_begin(FILE *page, const char *title);
void am_page_end(FILE *page);

// Writes text that stays text, in an element or in a quoted attribute.
void am_page_text(FILE *page, const char *text);

// The same for so many bytes of it.
void am_page_excerpt(FILE *page, const char *text, size_t length);

// Writes the text between two pieces of markup.
void am_page_wrap(FILE *page, const char *before, const char *text, const char *after);

#endif
