// The units of a plan: their names, and telling from its numbers that they cannot be metres.

#ifndef AMBLE_IO_UNITS_H
#define AMBLE_IO_UNITS_H

#include "io/features.h"
#include "map/shape.h"

typedef enum unit {
    UNIT_METRE,
    UNIT_CENTIMETRE,
    UNIT_MILLIMETRE,
    UNIT_INCH,
    UNIT_FOOT,
    UNIT_DEGREE, // longitude and latitude
    UNIT_COUNT,
} unit;

// Reads a short name, such as "mm".
bool am_unit_read(const char *name, source where, unit *read, problem *trouble);

// In full, such as "millimetres".
const char *am_unit_words(unit measure);

// Of all but degrees.
double am_unit_metres(unit measure);

// The size of some features, in their own units.
typedef struct dimensions {
    extent box;
    double length; // of the box's longer side
    double area;   // of the polygons, less their holes
    double width;  // twice the area over the perimeter: that of a corridor, or half that of a hall
} dimensions;

dimensions am_dimensions_of(const feature *features, size_t count);

// Whether it would be absurd in metres: kilometres of nothing but vast spaces, or a speck.
bool am_looks_like_millimetres(dimensions size);
bool am_looks_like_degrees(dimensions size);

// Moves each point of the features, which must be the caller's to change.
void am_features_move(feature *features, size_t count, vec (*move)(vec point, const void *context),
                      const void *context);

// Converts to metres, from anything but degrees, and refuses what is then too far out.
bool am_features_scale(feature_set *set, unit measure, problem *trouble);

#endif
