// Scores as a table for a person to read.

#ifndef AMBLE_CLI_SCORE_TABLE_H
#define AMBLE_CLI_SCORE_TABLE_H

#include "output/comparison.h"

// The scores are in runs of `method_count`, one run for each scenario.
void am_print_scores(const score *scores, size_t count, size_t method_count);

#endif
