// An overlay: a workspace for GEOS that owns every geometry made in it.
//
// A failure is remembered, and gives an empty geometry, so that only the end result needs checking.

#ifndef AMBLE_IMPORT_OVERLAY_H
#define AMBLE_IMPORT_OVERLAY_H

#include "drawing/features.h"

#include <geos_c.h>

typedef ARRAY(const GEOSGeometry *) geometry_list;

typedef struct overlay {
    GEOSContextHandle_t geos;
    heap memory; // for whatever need not outlive it
    GEOSGeometry *empty;
    ARRAY(GEOSGeometry *) geometries;
    ARRAY(GEOSSTRtree *) trees;
    bool has_failed;
} overlay;

// Areas that can be searched by position.
typedef struct area_index {
    geometry_list areas;
    GEOSSTRtree *tree;
    ARRAY(size_t) found; // by the last search
} area_index;

overlay am_overlay_create(void);
void am_overlay_destroy(overlay *work);

// Takes over what a GEOS function gave.
const GEOSGeometry *am_overlay_keep(overlay *work, GEOSGeometry *made);

void am_overlay_push(overlay *work, geometry_list *list, const GEOSGeometry *added);

const GEOSGeometry *am_overlay_line(overlay *work, amble_ring line);

// What a polygon or a closed line encloses, even if it crosses itself. A point gives a small disc.
const GEOSGeometry *am_overlay_area(overlay *work, const feature *one);

const GEOSGeometry *am_overlay_collect(overlay *work, geometry_list parts);
const GEOSGeometry *am_overlay_union(overlay *work, geometry_list parts);

double am_overlay_size(overlay *work, const GEOSGeometry *region);

// Of the areas of some features, in their order.
area_index am_overlay_index(overlay *work, const feature_list *features);

// Finds the areas whose boxes meet that of `near`.
void am_overlay_search(overlay *work, area_index *index, const GEOSGeometry *near);

// Whether at least that share of any one of the indexed areas lies within `region`.
bool am_overlay_holds_one(overlay *work, const GEOSGeometry *region, area_index *index,
                          double share);

// Adds a geometry's parts to a list that is in `memory`.
void am_overlay_export(overlay *work, const GEOSGeometry *geometry, heap *memory,
                       feature_list *list);

#endif
