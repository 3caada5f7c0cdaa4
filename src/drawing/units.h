// The units of a plan: their names, and telling from its numbers that they cannot be metres.

#ifndef AMBLE_DRAWING_UNITS_H
#define AMBLE_DRAWING_UNITS_H

#include "drawing/features.h"
#include "map/shape.h"

typedef struct unit {
    char words[32]; // in full, such as "millimetres"
    double metres;  // zero for longitude and latitude
} unit;

extern const unit am_metres, am_centimetres, am_millimetres, am_inches, am_feet, am_degrees;

// Reads a short name, such as "mm".
bool am_unit_read(const char *name, source where, const unit **read, problem *trouble);

// Whether they are the same for a plan's purposes, as the foot and the US survey foot are.
bool am_units_agree(const unit *a, const unit *b);

static inline bool unit_is_degrees(const unit *measure) {
    return measure->metres == 0;
}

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
bool am_features_scale(feature_set *set, const unit *measure, problem *trouble);

#endif
