// Names the ways in which a run ends.

#include "stats/endings.h"

#include <stdio.h>
#include <string.h>

static const struct {
    const char *name, *phrase;
} WORDS[ENDING_COUNT] = {
    [ENDING_FINISHED] = {"finished", "finished"},
    [ENDING_DURATION] = {"duration", "timed out"},
    [ENDING_STUCK] = {"stuck", "got stuck"},
    [ENDING_UNKNOWN] = {"unknown", "timed out or got stuck"},
};

ending am_ending_of(bool timed_out, const char *cell) {
    if (!timed_out) {
        return ENDING_FINISHED;
    }
    ending end = ENDING_DURATION;
    while (end < ENDING_UNKNOWN && strcasecmp(cell, WORDS[end].name) != 0) {
        end++;
    }
    return end;
}

const char *am_ending_name(ending end) {
    return WORDS[end].name;
}

const char *am_ending_phrase(ending end) {
    return WORDS[end].phrase;
}

const char *am_tally_describe(tally counted, char text[ENDINGS_SIZE]) {
    text[0] = '\0';
    for (ending end = ENDING_DURATION; end < ENDING_COUNT; end++) {
        size_t length = strlen(text);
        if (counted.runs[end] > 0) {
            snprintf(text + length, ENDINGS_SIZE - length, "%s%zu %s", length ? ", " : "",
                     counted.runs[end], WORDS[end].phrase);
        }
    }
    return text;
}
