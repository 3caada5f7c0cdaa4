// Estimates the width of text, and breaks it into lines.

#include "page/lettering.h"

#include <math.h>
#include <string.h>

// In pixels, rounded up from DejaVu Sans at the 12 px of the style sheet.
static const double NARROW = 5;
static const double USUAL = 7.7;
static const double CAPITAL = 9.5;
static const double WIDE = 12.5;

// In UTF-8, a character's whole width goes to its first byte.
static double width_of(unsigned char byte) {
    if (byte >= 0x80) {
        return byte >= 0xe0 ? WIDE : byte >= 0xc0 ? CAPITAL : 0;
    }
    if (strchr(" !'(),-./:;I[]fijlrt|", byte)) {
        return NARROW;
    }
    if (strchr("#%+<=>@MW^mw~", byte)) {
        return WIDE;
    }
    return byte >= '&' && byte <= 'Z' && (byte < '0' || byte > '9') ? CAPITAL : USUAL;
}

text_line am_first_line(const char *text, double width) {
    text_line line = {0};
    text_line words = {0};
    for (; text[line.length]; line.length++) {
        double next = width_of((unsigned char)text[line.length]);
        if (line.length > 0 && next > 0 && line.width + next > width) {
            return words.length > 0 ? words : line;
        }
        line.width += next;
        if (text[line.length] == ' ') {
            words = (text_line){line.length + 1, line.width};
        }
    }
    return line;
}

double am_text_width(const char *text) {
    return am_first_line(text, INFINITY).width;
}

double am_text_height(const char *text, double width) {
    double height = 0;
    do {
        text += am_first_line(text, width).length;
        height += LINE_HEIGHT;
    } while (*text);
    return height;
}
