// Where results come from: the job that their stamps name.

#ifndef AMBLE_STATS_ORIGIN_H
#define AMBLE_STATS_ORIGIN_H

#include "output/stamp.h"

#include <string.h>

// How far a file's stamp can be believed, from best to worst.
typedef enum evidence {
    STAMP_FITS,          // it was made for these very rows
    STAMP_NAMES_NOTHING, // amble 0.1 wrote it, with only the job's fingerprint
    STAMP_OF_OTHER_ROWS, // the file was edited or replaced since
    STAMP_MISSING,
} evidence;

// All zeros is that of no files.
typedef struct origin {
    stamp mark; // the first that any of the files has
    const char *marked_file;
    bool mark_fits;

    evidence weakest; // of all the files; the mark speaks for them only if this is STAMP_FITS
    const char *weakest_file;
} origin;

// Adds a file, of which this is the text. Refuses one whose stamp is of another job than theirs.
bool am_origin_add(heap *memory, origin *from, const char *path, const char *text,
                   problem *trouble);

// Why the job is not known, to follow the name of the weakest file. Null if it is known.
const char *am_origin_doubt(const origin *from);

// Whether the scenario calls itself something other than its file.
static inline bool has_own_name(const stamp *mark) {
    return mark->name[0] && strcmp(mark->name, mark->scenario) != 0;
}

#endif
