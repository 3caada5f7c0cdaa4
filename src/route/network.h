// A network: a world's own view of the map, which is what routes read.
//
// The map never changes. Whatever closes a way for good in one world is cut out of a copy of its
// mesh, and whatever only holds walkers up, a jam or a shut door, is a delay on a portal.

#ifndef AMBLE_ROUTE_NETWORK_H
#define AMBLE_ROUTE_NETWORK_H

#include "route/sight.h"

// Metres of walking that a shut door is worth: any open way is better, but it is still a way.
#define SHUT_DELAY 20000.0F

#define ROOMY 50.0 // metres

// How an edge is being used, in its own direction, by those who take turns at it.
typedef struct edge_use {
    uint32_t held, wanted; // the last review in which it was
    uint32_t held_since;   // the first of the unbroken run of reviews in which it was held
} edge_use;

typedef struct network {
    heap memory;
    const navmesh *mesh; // the map's own, until something is cut out of it; null if not in use
    const bool *shut;    // per door; null if none ever is

    // Both are indexed by portal_of.
    float *delays; // metres of walking that the jam there is worth
    float *rooms;  // the width of the way at the portal's middle; zero until it is asked for

    edge_use *uses; // per edge

    // Each has room for every edge.
    int32_t *jams; // the portals whose delays are above zero
    int32_t *held; // the edges that were held in the last review
    int32_t jam_count, held_count;
} network;

// The obstacles are in local coordinates. False when memory runs out.
bool am_network_create(network *ways, amble_allocator allocator, const navmesh *base,
                       const bool *shut, amble_shapes obstacles);
void am_network_destroy(network *ways);

// The delay is above zero.
void am_network_set_jam(network *ways, int32_t portal, float delay);
void am_network_clear_jams(network *ways);

// Notes that an edge is held in the review with this number.
void am_network_hold(network *ways, int32_t edge, uint32_t review);

// The width of the way at a portal's middle, or `ROOMY` if that is less. Not for several threads.
double am_network_room(const network *ways, int32_t edge);

// Whether a disc on this stretch of an area's edge would be up against a shut door. The area may
// then lie behind the door, so it does not count as reached from there.
bool am_network_bars(const network *ways, vec from, vec to, int32_t surface_number, double radius);

// Zero for a network that is not in use.
static inline int32_t network_edge_count(const network *ways) {
    return ways->mesh ? 3 * ways->mesh->triangle_count : 0;
}

static inline bool network_is_shut(const network *ways, int32_t edge) {
    const int32_t *door_of = ways->mesh->door_of;
    return door_of && ways->shut && door_of[edge] != NOWHERE && ways->shut[door_of[edge]];
}

static inline float network_delay(const network *ways, int32_t edge, bool heed_jams) {
    float jam = heed_jams && ways->jam_count > 0 ? ways->delays[portal_of(ways->mesh, edge)] : 0;
    return network_is_shut(ways, edge) ? SHUT_DELAY : jam;
}

#endif
