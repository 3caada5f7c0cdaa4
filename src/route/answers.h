// Answering one of the router's requests. Unless they are questions, these return false when memory
// runs out.

#ifndef AMBLE_ROUTE_ANSWERS_H
#define AMBLE_ROUTE_ANSWERS_H

#include "route/router.h"

typedef struct route_batch {
    router *finder;
    allowance *left;
    network *ways; // as those in the round know it
    bool heed_jams;
    route_receiver *receive;
    void *context;

    // Of the round in hand:
    double radius;
    bool has_point_goal_segments;
    bool weighs;        // costs or links
    bool pays_tolls;    // for stairs, if it does not weigh them
    double least_price; // of a metre
} route_batch;

int32_t am_start_triangle(const navmesh *mesh, const route_request *request);

// A quick test, which knows nothing of links. It may say yes where the search finds no way.
bool am_may_walk_there(const route_batch *work, const route_request *request, int32_t triangle);

// Whether a disc gets to any of the goal segments, by links too if the request allows them.
bool am_reaches_any(const route_batch *work, const route_request *request, int32_t triangle,
                    const goal_segment_list *all, double radius);

// Whether the body fits along a route that was found for the round's radius. It trims `end` to fit.
bool am_fits_along(const route_batch *work, const route_request *request, const int32_t *edges,
                   int32_t count, goal_segment *end);

// Gives the answer to the receiver, and charges it to the allowance.
bool am_hand_over(route_batch *work, const route_request *request, const route *answer);

bool am_refuse_route(route_batch *work, const route_request *request, int32_t triangle);

// These set `delivered` if the request has been answered.
bool am_try_straight(route_batch *work, const route_request *request, int32_t triangle,
                     bool *delivered);
bool am_deliver_found(route_batch *work, const seeker *found, const route_request *request,
                      bool *delivered);

#endif
