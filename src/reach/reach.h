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
    HINDRANCE_NO_WAY,    // on a level, in place of no door and no stair
    HINDRANCE_LINK_CLOSED,
    HINDRANCE_AVOIDED, // a way or a place of a kind that the body keeps off
    HINDRANCE_ONE_WAY,
    HINDRANCE_COUNT
} hindrance;

typedef enum crossing_kind {
    CROSSING_LINK,
    CROSSING_LIFT,
    CROSSING_DOOR,
    CROSSING_STAIR,
    CROSSING_ESCALATOR,
} crossing_kind;

// One direction of something that joins two pieces of ground, and that not all may pass both ways:
// a link, a lift between two stops, or a portal of a one-way door or at the foot of a stair.
typedef struct crossing {
    crossing_kind what;
    const char *name;
    size_t way;             // of a link: twice its index, plus one from its end; otherwise NO_LINK
    amble_location ends[2]; // from and to
    double width;           // of a portal; zero for the rest, whose ends are points to stand by
    bool is_against_its_way;
    int kind;
    closures closed;

    // For the radius of the last trial:
    bool fits;
    amble_location footholds[2];
} crossing;

// A point of some ground that crossings lead to, and what is in the way if they do not quite.
typedef struct landing {
    amble_location at;
    hindrance cause;
    const crossing *blamed; // for that cause
} landing;

typedef struct reachability {
    const scenario *scene;
    const amble_map *map;
    const amble_map *barred; // the same, but for the doors that never open and the crossings
    period during;           // in which a link must be open at some time

    ARRAY(crossing) crossings;

    // Of the last trial:
    double radius;
    amble_filter_id rates;
    landing *landings; // its start first, and those without a cause before the others
    size_t landing_count;
} reachability;

typedef struct trial {
    amble_location from; // where the body fits
    amble_shapes to;
    double radius;
    bool near_will_do;     // where the body does not fit in the shapes, as for a plan's target
    const building *house; // whose stairs lead there; null for any
    amble_filter_id rates; // one of the scenario's
} trial;

#define NO_LINK SIZE_MAX

typedef struct verdict {
    hindrance cause;
    amble_location at;      // a point of the shapes; if nothing is in the way, one that is reached
    const crossing *blamed; // null unless one is to blame
    size_t way;             // that one's; NO_LINK unless it is a link
    double width; // of the widest body that gets there, if the cause is that it is too narrow
} verdict;

// It lasts as long as `memory`. False when that runs out.
bool am_reach_open(heap *memory, const scenario *scene, const amble_map *map, period during,
                   reachability *opened);

verdict am_reach_try(reachability *land, const trial *asked);

// crossings.c: lists them, and makes `barred`. False when memory runs out.
bool am_reach_find_crossings(heap *memory, reachability *land);

// landings.c: lists the trial's landings.
void am_reach_follow_crossings(reachability *land, const trial *asked);

static inline amble_shape point_shape(amble_location at) {
    amble_shape shape = amble_circle(at.point.x, at.point.y, 0);
    shape.floor = at.floor;
    return shape;
}

// Whether a body can walk from one location where it fits to another, without crossings.
bool am_reach_joins(const reachability *land, amble_location from, amble_location to,
                    double radius);

// Whether a body fits somewhere in the shape, within the box, that is not a nook.
bool am_reach_has_open_floor(const amble_map *map, const amble_shape *shape, extent box,
                             double radius);

// Writes up to `capacity` points of a shape, evenly spread, at which a body fits, and returns how
// many. A point where it does not fit stands for the nearest one within `leeway` metres.
size_t am_reach_footholds(const reachability *land, const amble_shape *shape, double radius,
                          double leeway, amble_location *found, size_t capacity);

// The same number for all locations that `am_reach_joins` joins.
int32_t am_reach_part(const reachability *land, amble_location at, double radius);

typedef ARRAY(amble_location) location_list;

// Adds a point of the shape at which the body fits, for each connected part of the floor that has
// one. It looks at each triangle under the shape once. False when memory runs out.
bool am_reach_footholds_apart(heap *memory, const reachability *land, const amble_shape *shape,
                              double radius, location_list *found);

#endif
