// Lettering: how much room text takes in a figure, and where it breaks into lines.
//
// SVG wraps nothing, and the reader's font is unknown, so widths are those of a broad font.

#ifndef AMBLE_PAGE_LETTERING_H
#define AMBLE_PAGE_LETTERING_H

#include <stddef.h>

#define LINE_HEIGHT 14.0 // pixels

// As much of a text as fits on one line.
typedef struct text_line {
    size_t length; // in bytes; zero only for an empty text
    double width;  // pixels
} text_line;

// It ends after a space if it can, and otherwise within a word.
text_line am_first_line(const char *text, double width);

// In pixels: the text's width on one line, and its height in lines of that width.
double am_text_width(const char *text);
double am_text_height(const char *text, double width);

#endif
