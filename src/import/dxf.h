// Reading DXF, through ezdxf. The reader itself is src/drawing/python/dxf.py.

#ifndef AMBLE_IMPORT_DXF_H
#define AMBLE_IMPORT_DXF_H

#include "drawing/units.h"

// Entities of one kind on one layer, which show but could not be read.
typedef struct omission {
    const char *layer;
    const char *what; // such as "REGION"
    const char *why;  // a clause, with what to do about it
    size_t count;
} omission;

// What a drawing has besides its features.
typedef struct dxf_summary {
    int units_code; // the header's $INSUNITS
    size_t hidden;  // entities that are off, frozen, invisible, clipped away or on paper
    ARRAY(omission) omitted;
} dxf_summary;

// Adds what can be seen in model space, with blocks exploded and curves made of short lines.
bool am_dxf_read(const text_file *file, feature_set *set, dxf_summary *summary, problem *trouble);

// The units that the header states, or null if it does not say.
bool am_dxf_units(const dxf_summary *summary, source where, const unit **stated, problem *trouble);

#endif
