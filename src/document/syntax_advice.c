// Looks for the usual causes of a syntax error on its line, the one before and the first.

#include "document/syntax_advice.h"

#include <stdbool.h>
#include <string.h>

static const char *next_line(const char *line) {
    line += strcspn(line, "\n");
    return *line ? line + 1 : line;
}

static bool starts_with(const char *line, const char *mark) {
    return strncmp(line + strspn(line, " "), mark, strlen(mark)) == 0;
}

static const char *advice_on(const char *line) {
    const char *space = strstr(line, NO_BREAK_SPACE);
    if (space && space < next_line(line)) {
        return NO_BREAK_ADVICE;
    }
    if (starts_with(line, "\t")) {
        return "indent with spaces, not tabs";
    }
    if (starts_with(line, "//")) {
        return "start comments with #, not //";
    }
    return starts_with(line, "```") ? "remove the ``` lines, which are Markdown" : NULL;
}

const char *am_syntax_advice(const char *text, size_t line, const char *context) {
    const char *first = text;
    const char *before = text;
    for (size_t i = 0; i < line; i++) {
        before = text;
        text = next_line(text);
    }
    const char *advice = advice_on(text) ? advice_on(text) : advice_on(before);
    advice = advice ? advice : advice_on(first); // a heading is only tripped over later
    if (advice) {
        return advice;
    }
    if (context && strstr(context, "flow")) {
        return "check that every [ and { is closed, with commas between the items";
    }
    if (context && strstr(context, "quoted")) {
        return "close the quotes, and put text that has a backslash in single quotes";
    }
    return "check the indentation, and put text that has a colon or a symbol in quotes";
}
