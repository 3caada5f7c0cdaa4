// One file of a plan, on its way into a layout.

#ifndef AMBLE_IMPORT_PLAN_FILE_H
#define AMBLE_IMPORT_PLAN_FILE_H

#include "import/dxf.h"
#include "import/layout.h"

typedef struct plan_file {
    text_file file;
    bool is_first, is_dxf;
    feature_set set;
    dxf_summary summary; // all zeros unless it is DXF
    role *roles;         // per feature
} plan_file;

// layers.c: gives each feature its role, and keeps those that are of use. All the rest is added to
// the layout's tally, and warned of unless it is hidden or ignored.
bool am_plan_file_sort(plan_file *input, const casting *given, layout *site, problem *trouble);

#endif
