// Checks each file against its stamp, and the stamps against each other.

#include "stats/origin.h"

#include <string.h>

// A journal has its stamp as its first line, and a finished file has it beside it.
static bool find_stamp(heap *memory, const char *path, const char *text, stamp *mark,
                       evidence *found, problem *trouble) {
    if (!am_stamp_parse(memory, text, mark, trouble)) {
        return false;
    }
    bool is_journal = mark->format != NO_STAMP;
    if (!is_journal && !am_stamp_read(memory, path, mark, trouble)) {
        return false;
    }
    if (mark->format == STAMP_FORMAT) {
        bool fits = is_journal || mark->rows == am_digest_lines(text);
        *found = fits ? STAMP_FITS : STAMP_OF_OTHER_ROWS;
    } else {
        *found = mark->format == NO_STAMP ? STAMP_MISSING : STAMP_NAMES_NOTHING;
    }
    return true;
}

// The first option of one stamp that the other lacks, or null.
static const char *option_only_of(const stamp *one, const stamp *other) {
    for (size_t i = 0; i < one->options.count; i++) {
        bool shared = false;
        for (size_t k = 0; !shared && k < other->options.count; k++) {
            shared = strcmp(one->options.items[i], other->options.items[k]) == 0;
        }
        if (!shared) {
            return one->options.items[i];
        }
    }
    return NULL;
}

static void append_difference(problem *trouble, const stamp *ours, const stamp *theirs) {
    const char *our_option = option_only_of(ours, theirs);
    const char *their_option = option_only_of(theirs, ours);
    if (ours->format != theirs->format) {
        am_problem_append(trouble, "amble 0.1 made only one of them");
    } else if (ours->format == STAMP_OF_0_1) {
        am_problem_append(trouble, "their scenarios or their options differ");
    } else if (our_option && their_option) {
        am_problem_append(trouble, "it has `%.200s`, and that has `%.200s`", our_option,
                          their_option);
    } else if (our_option || their_option) {
        am_problem_append(trouble, "only %s has `%.200s`", our_option ? "this one" : "that one",
                          our_option ? our_option : their_option);
    } else if (strcmp(ours->scenario, theirs->scenario) != 0) {
        am_problem_append(trouble, "it is of '%.200s', and that is of '%.200s'", ours->scenario,
                          theirs->scenario);
    } else {
        am_problem_append(trouble, "the scenario, a file that it names, --measure or amble's "
                                   "version changed between them");
    }
}

static bool refuse_to_pool(const origin *from, const char *path, const stamp *mark, bool is_stale,
                           problem *trouble) {
    am_problem_describe(trouble, AMBLE_BAD_INPUT, (source){.name = path},
                        "by its stamp this is of another job than '%s': ", from->marked_file);
    append_difference(trouble, mark, &from->mark);
    am_problem_append(trouble, ". Compare them with --against, or join them into one file if "
                               "they do belong together");
    if (is_stale || (from->mark.format == STAMP_FORMAT && !from->mark_fits)) {
        am_problem_append(trouble,
                          ". '%s' has changed since it was stamped; if it was replaced, delete "
                          "its " STAMP_SUFFIX " file",
                          is_stale ? path : from->marked_file);
    }
    return false;
}

// A stamp of other rows still keeps jobs apart, as a spreadsheet changes every row that it saves.
bool am_origin_add(heap *memory, origin *from, const char *path, const char *text,
                   problem *trouble) {
    stamp mark;
    evidence found;
    if (!find_stamp(memory, path, text, &mark, &found, trouble)) {
        return false;
    }
    if (found > from->weakest) {
        from->weakest = found;
        from->weakest_file = path;
    }
    if (from->mark.format == NO_STAMP) {
        from->mark = mark;
        from->marked_file = path;
        from->mark_fits = found == STAMP_FITS;
    }
    return found == STAMP_MISSING || mark.job == from->mark.job ||
           refuse_to_pool(from, path, &mark, found == STAMP_OF_OTHER_ROWS, trouble);
}

const char *am_origin_doubt(const origin *from) {
    static const char *const DOUBTS[] = {
        [STAMP_FITS] = NULL,
        [STAMP_NAMES_NOTHING] = "has a stamp of amble 0.1, which names no scenario",
        [STAMP_OF_OTHER_ROWS] = "has changed since it was stamped",
        [STAMP_MISSING] = "has no stamp",
    };
    return DOUBTS[from->weakest];
}
