// Words the warnings about runs that did not finish, and about files that are in doubt.

#include "stats/warnings.h"

#include <stdarg.h>
#include <string.h>

enum {
    MESSAGE_SIZE = 512, // bytes
    MOST_UNTESTED = 10  // configurations of one file that are named
};

typedef struct listener {
    warning_handler *handle;
    void *context;
} listener;

PRINTF_LIKE(3, 4) static void warn(listener to, const char *file, const char *format, ...) {
    char message[MESSAGE_SIZE];
    va_list values;
    va_start(values, format);
    vsnprintf(message, sizeof message, format, values);
    va_end(values);
    to.handle(to.context, file, message);
}

static void warn_of_ending(listener to, const results *read, const char *name, ending end) {
    size_t count = read->endings.runs[end];
    if (count == 0 || (read->keeps_timeouts && end != ENDING_STUCK)) {
        return;
    }
    if (read->keeps_timeouts) {
        warn(to, name, "%zu of %zu runs got stuck, and --keep-timeouts counts them too", count,
             read->runs);
        return;
    }
    bool is_time = strcasecmp(read->column, TIME_COLUMN) == 0;
    warn(to, name, "%zu of %zu runs %s, and %s; %s", count, read->runs, am_ending_phrase(end),
         read->means.accrues ? "give only lower bounds" : "are left out of every figure and test",
         end == ENDING_STUCK ? "more time would not help them"
         : is_time           ? "a longer --timeout may let them finish"
                             : "if they were not meant to finish, give --keep-timeouts");
}

static void warn_of(listener to, const results *read, const char *name) {
    for (ending end = ENDING_DURATION; end < ENDING_COUNT; end++) {
        warn_of_ending(to, read, name, end);
    }
    if (read->blanks > 0) {
        warn(to, name, "%zu of %zu runs have no value in the column, and are left out",
             read->blanks, read->runs);
    }
    if (read->file_count > 1 && read->from.weakest >= STAMP_OF_OTHER_ROWS) {
        warn(to, read->from.weakest_file,
             "it %s, so nothing shows that it is of the same job as the other files",
             am_origin_doubt(&read->from));
    }
    if (read->not_utf8) {
        warn(to, read->not_utf8,
             "it is not UTF-8, so some letters are unknown; name its encoding, as in --encoding "
             "windows-1252");
    }
}

static void warn_of_untested(listener to, const results *read, const pairing *pairings,
                             const char *name) {
    size_t count = 0;
    for (size_t i = 0; i < read->all.count; i++) {
        if (pairings[i] != TESTED && ++count <= MOST_UNTESTED) {
            warn(to, name, "not tested against the other file, as %s: %s",
                 pairings[i] == NO_PARTNER ? "it has no partner there"
                                           : "it or its partner has no runs that count",
                 read->all.items[i].label);
        }
    }
    if (count > MOST_UNTESTED) {
        warn(to, name, "not tested against the other file: %zu more, which --json lists",
             count - MOST_UNTESTED);
    }
}

void am_analysis_warn(const analysis *study, warning_handler *handle, void *context) {
    listener to = {handle, context};
    warn_of(to, &study->ours, study->name);
    if (study->other_name) {
        warn_of(to, &study->theirs, study->other_name);
        warn_of_untested(to, &study->ours, study->our_pairings, study->name);
        warn_of_untested(to, &study->theirs, study->their_pairings, study->other_name);
    }
}
