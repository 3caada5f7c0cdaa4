// Reading DXF, through GDAL's program ogr2ogr. As a program of its own it costs nothing until it is
// needed, and nothing that it is linked with becomes part of amble.

#ifndef AMBLE_IMPORT_DXF_H
#define AMBLE_IMPORT_DXF_H

#include "io/units.h"

// Adds what can be seen in model space, with blocks exploded and curves made of short lines.
// `complaint` is set to a fault that GDAL read past, or else emptied.
bool am_dxf_read(const text_file *file, feature_set *set, amble_error *complaint, problem *trouble);

// The units that the header states, or UNIT_COUNT if it does not say.
bool am_dxf_units(const text_file *file, unit *stated, problem *trouble);

#endif
