// Asks a map whether a body can get from a location into some shapes, and if not, why.

#ifndef AMBLE_REACH_REACH_H
#define AMBLE_REACH_REACH_H

#include "map/shape.h"
#include "scenario/scenario.h"

typedef enum hindrance {
    HINDRANCE_NONE,
    HINDRANCE_NO_DOOR,
    HINDRANCE_TOO_NARROW,
    HINDRANCE_NO_STAIR,
    HINDRANCE_DOOR_SHUT, // for the whole run
    HINDRANCE_NO_FLOOR,  // the shapes lie in a wall, or outside
    HINDRANCE_COUNT
} hindrance;

typedef struct reachability {
    const scenario *scene;
    const amble_map *map;
    const amble_map *barred; // the same, but for the doors that never open
} reachability;

typedef struct trial {
    amble_location from; // where the body fits
    amble_shapes to;
    double radius;
    bool near_will_do;     // where the body does not fit in the shapes, as for a plan's target
    const building *house; // whose stairs lead there; null for any
} trial;

typedef struct verdict {
    hindrance cause;
    amble_location at; // a point of the shapes
    double width;      // of the widest body that gets there, if the cause is that it is too narrow
} verdict;

// It lasts as long as `memory`. False when that runs out.
bool am_reach_open(heap *memory, const scenario *scene, const amble_map *map, reachability *opened);

verdict am_reach_try(const reachability *land, const trial *asked);

// Whether a body can get from one location where it fits to another.
bool am_reach_joins(const reachability *land, amble_location from, amble_location to,
                    double radius);

// Whether a body fits somewhere in the shape, within the box, that is not a nook.
bool am_reach_has_open_floor(const amble_map *map, const amble_shape *shape, extent box,
                             double radius);

// Writes up to `capacity` points of a shape, evenly spread, at which a body fits, and returns how
// many. A point where it does not fit stands for the nearest one within `leeway` metres.
size_t am_reach_footholds(const reachability *land, const amble_shape *shape, double radius,
                          double leeway, amble_location *found, size_t capacity);

#endif
