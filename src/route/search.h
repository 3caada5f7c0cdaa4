// The search: from a target outwards, until it has found everybody who is looking for it.

#ifndef AMBLE_ROUTE_SEARCH_H
#define AMBLE_ROUTE_SEARCH_H

#include "route/frontier.h"
#include "route/goal_segment.h"
#include "route/network.h"
#include "route/trail.h"

typedef struct seeker {
    vec at;
    int32_t triangle;
    int32_t request; // the caller's

    // Of the best route:
    double length;
    float delay;
    int32_t goal_segment; // where it ends; NOWHERE if there is none
    int32_t crossing;     // its first; NOWHERE if the goal segment is in the seeker's own triangle
} seeker;

// A trail, with where it began and what has held it up.
typedef struct branch {
    trail way;
    int32_t goal_segment;
    float delay; // metres that jams and tolls on the way are worth
} branch;

// Memory that is kept from one search to the next. All zeros is ready for use.
typedef struct searcher {
    ARRAY(crossing) crossings; // of the last search
    ARRAY(branch) branches;
    frontier open;
    ARRAY(int32_t) by_rank;      // the seekers, in the order of their triangles' ranks
    ARRAY(int32_t) ranked_below; // how many are below each rank, from the lowest that has one

    int64_t effort; // each search adds to it, in units of about the work of crossing one portal
} searcher;

typedef struct search_query {
    const network *ways;
    bool heed_jams;
    double radius;
    const goal_segment_list *goal_segments;
    seeker *seekers;
    int32_t seeker_count; // at least one
    bool pays_tolls;      // for stairs, which then count among the delays
} search_query;

// Writes only to the searcher and the seekers. False when memory runs out.
bool am_search(searcher *state, heap *memory, const search_query *query);

#endif
