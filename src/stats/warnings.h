// What the reader of an analysis must know before trusting it. The terminal and the report give
// the same warnings.

#ifndef AMBLE_STATS_WARNINGS_H
#define AMBLE_STATS_WARNINGS_H

#include "stats/analysis.h"

// `file` is what the warning is about.
typedef void warning_handler(void *context, const char *file, const char *message);

void am_analysis_warn(const analysis *study, warning_handler *handle, void *context);

#endif
