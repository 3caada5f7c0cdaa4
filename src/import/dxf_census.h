// A count of what a drawing holds, taken before GDAL reads it. GDAL explodes blocks in memory with
// no limit, and skips without a word whatever it cannot draw.

#ifndef AMBLE_IMPORT_DXF_CENSUS_H
#define AMBLE_IMPORT_DXF_CENSUS_H

#include "io/text_file.h"

// An entity that GDAL will leave out.
typedef struct omission {
    const char *layer;
    const char *type;  // such as "REGION"
    const char *block; // or null; one that is missing or empty, as an external reference is
} omission;

typedef ARRAY(omission) omission_list;

// Refuses a drawing that is too large with its blocks exploded.
bool am_dxf_census(heap *memory, const text_file *file, omission_list *omitted, problem *trouble);

#endif
