// The report of a batch: its variants side by side, over all their seeds.

#ifndef AMBLE_VARIANTS_VARIANT_REPORT_H
#define AMBLE_VARIANTS_VARIANT_REPORT_H

#include "report/assumptions.h"
#include "variants/variant_set.h"

// Once every run has been kept. The scenes of the assumptions are filled in from the set.
bool am_variant_report_write(FILE *page, const variant_set *set, assumptions given,
                             problem *trouble);

// variant_tables.c. A cell has the mean with its interval, and is marked if it has clearly changed.
void am_write_estimate(FILE *page, const estimate *found, int decimals);
void am_write_variant_tables(FILE *page, const variant_set *set);

// A row of data: the cells that follow the labels of a figure.
#define ESTIMATE_HEADER                                                                            \
    "variant,runs,mean,ci_low,ci_high,change,change_low,change_high,mean_at_least"
void am_offer_estimate(FILE *page, const char *variant, const estimate *found);

#endif
