// Telling the user which word they probably meant.

#ifndef AMBLE_TEXT_SPELLING_H
#define AMBLE_TEXT_SPELLING_H

#include "scenario/problem.h"

// Refuses `word` as an unknown `kind` of thing. It names the nearest of the known words, or lists
// them if none is near.
void am_describe_unknown(problem *trouble, source where, const char *kind, const char *word,
                         const char *const *known, size_t count);

#define REFUSE_UNKNOWN(...) (am_describe_unknown(__VA_ARGS__), false)

#endif
