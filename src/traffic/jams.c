// Routes that notice: every few seconds, jams are measured, and some agents look for a better way.
//
// Each walker counts towards the narrowest portal shortly ahead of it. Where many are slowed, the
// time to clear them becomes that portal's delay. Only the back of a queue looks for another way,
// only a clear gain is taken, and whoever changes keeps to it for a while; so nobody dithers. An
// agent that was swept off its route looks too, in case it is now nearer to a better one.

#include "route/sight.h"
#include "traffic/traffic.h"

static const float REVIEW_INTERVAL = 2; // seconds
static const float SETTLING_TIME = 12;  // seconds for which a changed route is kept

static const float BLOCKED_TIME = 20; // seconds without progress

static const double BLOCKAGE_RANGE = 1.5;   // metres
static const double LOOK_AHEAD = 25;        // metres
static const double WIDEST_BOTTLENECK = 6;  // metres: wider portals do not jam
static const double LEAST_BOTTLENECK = 0.6; // metres: narrower portals still pass one at a time
static const double WALKING_SPEED = 1.3;    // metres per second, to turn a wait into a distance
static const double SPECIFIC_FLOW = 1.9;    // agents per metre and second, as in laboratory runs

enum {
    LEAST_JAM = 6,         // slowed agents
    BOTTLENECK_SHIFT = 16, // a key is a bottleneck, and then the centimetres to it in so many bits
};

static const double SLOWED = 0.5;      // the share of its speed below which an agent is
static const double BACK_SHARE = 0.15; // of a queue, that looks for another way in one review

// Metres that a new route must save: by the same bottleneck, and by another.
static const double REPAIR_GAIN = 0.2;
static const double DETOUR_GAIN = 4;

static bool is_blocked(const traveller *who) {
    return who->stalled_for > BLOCKED_TIME && who->restrained == WALKS_FREELY;
}

static int32_t find_bottleneck(const navmesh *mesh, const corridor *way, vec at, double range) {
    const double tie = 0.01;
    int32_t bottleneck = NOWHERE;
    double narrowest = WIDEST_BOTTLENECK;
    for (int32_t i = way->count - 1; i >= 0 && way->narrowest < WIDEST_BOTTLENECK; i--) {
        if (edge_distance(mesh, way->edges[i], at) > range) {
            break;
        }
        double width = edge_length(mesh, way->edges[i]);
        if (width < narrowest - tie) {
            narrowest = width;
            bottleneck = portal_of(mesh, way->edges[i]);
        }
    }
    return bottleneck;
}

// A few who get nowhere for long are up against something that will not move. The time that they
// have lost is the guess at what more they would lose.
static void note_blockages(traffic_state *traffic, network *ways, const keyed *queue,
                           int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const traveller *who = &traffic->travel->travellers[queue[i].item];
        vec at = grid_metres(traffic->all->bodies[queue[i].item].at);
        int32_t bottleneck =
            is_blocked(who) ? find_bottleneck(ways->mesh, &who->way, at, BLOCKAGE_RANGE) : NOWHERE;
        if (bottleneck != NOWHERE) {
            float wait = (float)(WALKING_SPEED * who->stalled_for);
            am_network_set_jam(ways, bottleneck, (float)most(ways->delays[bottleneck], wait));
            traffic->queue_places.items[queue[i].item] =
                (queue_place){bottleneck, wait, who->settled_for <= 0};
        }
    }
}

// The entries are one bottleneck's walkers, nearest first.
static void measure_queue(traffic_state *traffic, network *ways, const keyed *queue,
                          int32_t count) {
    int32_t slowed = 0;
    for (int32_t i = 0; i < count; i++) {
        const body *self = &traffic->all->bodies[queue[i].item];
        slowed +=
            vec_dot(vec_widen(self->velocity), vec_widen(self->direction)) < SLOWED * self->speed;
    }
    if (slowed < LEAST_JAM) {
        note_blockages(traffic, ways, queue, count);
        return;
    }

    int32_t bottleneck = traffic->queue_places.items[queue[0].item].bottleneck;
    double width = most(edge_length(ways->mesh, bottleneck), LEAST_BOTTLENECK);
    double each = WALKING_SPEED / (SPECIFIC_FLOW * width);
    am_network_set_jam(ways, bottleneck, (float)(count * each));

    int32_t lookers = (int32_t)(BACK_SHARE * count) + 1;
    for (int32_t i = count - 1; i >= 0; i--) {
        queue_place *place = &traffic->queue_places.items[queue[i].item];
        place->wait = (float)(i * each);
        place->at_back = lookers > 0 && place->wait > DETOUR_GAIN &&
                         traffic->travel->travellers[queue[i].item].settled_for <= 0;
        lookers -= place->at_back;
    }
}

static void measure_jams(traffic_state *traffic, network *ways) {
    const navmesh *mesh = ways->mesh;
    am_network_clear_jams(ways);

    keyed *order = traffic->ranking.items;
    int32_t count = 0;
    for (int32_t i = 0; i < traffic->all->count; i++) {
        prefetch_routes(traffic->travel, i);
        const traveller *who = &traffic->travel->travellers[i];
        vec at = grid_metres(traffic->all->bodies[i].at);
        int32_t bottleneck =
            is_walking(traffic->travel, i) && network_of(traffic->travel, who) == ways
                ? find_bottleneck(mesh, &who->way, at, LOOK_AHEAD)
                : NOWHERE;
        traffic->queue_places.items[i] = (queue_place){.bottleneck = bottleneck};
        if (bottleneck != NOWHERE) {
            uint64_t centimetres = (uint64_t)(100 * edge_distance(mesh, bottleneck, at));
            order[count++] = (keyed){(uint64_t)bottleneck << BOTTLENECK_SHIFT | centimetres, i};
        }
    }
    am_sort(order, order + count, (size_t)count);

    for (int32_t first = 0, end = 0; first < count; first = end) {
        while (end < count &&
               order[end].key >> BOTTLENECK_SHIFT == order[first].key >> BOTTLENECK_SHIFT) {
            end++;
        }
        measure_queue(traffic, ways, order + first, end - first);
    }
}

// The delays along some portals, for an agent that keeps its place in its own queue.
static double delay_along(const network *ways, const queue_place *place, const int32_t *edges,
                          int32_t count, bool *same_bottleneck) {
    double delay = 0;
    *same_bottleneck = place->bottleneck == NOWHERE || ways->delays[place->bottleneck] == 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t portal = portal_of(ways->mesh, edges[i]);
        delay += portal == place->bottleneck && !network_is_shut(ways, edges[i])
                     ? place->wait
                     : network_delay(ways, edges[i], true);
        *same_bottleneck |= portal == place->bottleneck;
    }
    return delay;
}

static bool consider(void *context, const route_request *request, const route *found) {
    traffic_state *traffic = context;
    traveller *who = &traffic->travel->travellers[request->who];
    const queue_place *place = &traffic->queue_places.items[request->who];
    if (found->status != AMBLE_OK) {
        return true;
    }

    const network *ways = network_of(traffic->travel, who);
    bool same_bottleneck;
    double old_cost = metres_to_go(traffic->travel, request->who) +
                      delay_along(ways, place, who->way.edges, who->way.count, &same_bottleneck);
    double new_cost = found->length + found->end.delay +
                      delay_along(ways, place, found->edges, found->edge_count, &same_bottleneck);
    if (new_cost > old_cost - (same_bottleneck ? REPAIR_GAIN : DETOUR_GAIN)) {
        return true;
    }
    if (!same_bottleneck) {
        who->settled_for = SETTLING_TIME;
        drop_route(traffic->travel, request->who); // its progress counts afresh
        who->stalled_for = 0;
    }
    set_reservation(traffic, request->who, RESERVATION_NONE);
    return am_take_route(traffic->travel, request->who, who->network, found);
}

// Strays look without regard to jams, as they mostly want their own bottleneck again.
static bool look_for_routes(traffic_state *traffic, const network *ways, bool round_jams) {
    traffic->travel->finder.requests.count = 0;
    for (int32_t i = 0; i < traffic->all->count; i++) {
        prefetch_routes(traffic->travel, i);
        const traveller *who = &traffic->travel->travellers[i];
        bool looks = round_jams ? traffic->queue_places.items[i].at_back
                                : who->way.strayed > 0 && who->settled_for <= 0;
        if (looks && network_of(traffic->travel, who) == ways &&
            (traffic->reservations[i].state != RESERVATION_ENTERED || is_blocked(who)) &&
            !am_request_route(traffic->travel, i)) {
            return false;
        }
    }
    return am_router_run_within(&traffic->travel->finder, &traffic->travel->searching, ways,
                                round_jams, consider, traffic);
}

bool am_review_jams(traffic_state *traffic) {
    if (traffic->jams_age < REVIEW_INTERVAL) {
        return true;
    }
    for (network *ways = traffic->nav->ways; ways < traffic->nav->ways + NETWORKS && ways->mesh;
         ways++) {
        measure_jams(traffic, ways);
        if (!look_for_routes(traffic, ways, false) || !look_for_routes(traffic, ways, true)) {
            return false;
        }
    }

    for (int32_t i = 0; i < traffic->all->count; i++) {
        prefetch_routes(traffic->travel, i);
        traveller *who = &traffic->travel->travellers[i];
        who->settled_for = (float)most(who->settled_for - traffic->jams_age, 0);
    }
    traffic->jams_age = 0;
    return true;
}
