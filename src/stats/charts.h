// The charts of the report. Each writes a whole section, or nothing if the results do not allow it.

#ifndef AMBLE_STATS_CHARTS_H
#define AMBLE_STATS_CHARTS_H

#include "stats/analysis.h"

// `order` lists the series by rising mean, with those that have none last.
typedef struct charting {
    FILE *page;
    const results *read;
    const series *const *order;
} charting;

void am_chart_distributions(const charting *job);
void am_chart_simplex(const charting *job);
void am_chart_pareto(const charting *job);

#endif
