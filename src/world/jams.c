// Routes that notice: every few seconds, jams are measured, and some agents look for a better way.
//
// Each walker counts towards the narrowest portal shortly ahead of it. Where many are slowed, the
// time to clear them becomes that portal's delay. Only the back of a queue looks for another way,
// only a clear gain is taken, and whoever changes keeps to it for a while; so nobody dithers. An
// agent that was swept off its route looks too, in case it is now nearer to a better one.

#include "route/sight.h"
#include "world/world.h"

static const float REVIEW_INTERVAL = 2; // seconds
static const float SETTLING_TIME = 12;  // seconds for which a changed route is kept

static const float BLOCKED_TIME = 20; // seconds without progress

static const double BLOCKAGE_RANGE = 1.5; // metres
static const double LOOK_AHEAD = 25;      // metres
static const double WIDEST_NECK = 6;      // metres: wider portals do not jam
static const double LEAST_NECK = 0.6;     // metres: narrower portals still pass one at a time
static const double WALKING_SPEED = 1.3;  // metres per second, to turn a wait into a distance
static const double SPECIFIC_FLOW = 1.9;  // agents per metre and second, as in laboratory runs

enum {
    LEAST_JAM = 6,   // slowed agents
    NECK_SHIFT = 16, // a key is a neck, and then the centimetres to it in so many bits
};

static const double SLOWED = 0.5;      // the share of its speed below which an agent is
static const double BACK_SHARE = 0.15; // of a queue, that looks for another way in one review

// Metres that a new route must save: by the same neck, and by another.
static const double REPAIR_GAIN = 0.2;
static const double DETOUR_GAIN = 4;

struct queue_place {
    int32_t neck; // a portal, or NOWHERE
    float wait;   // metres' worth, for those ahead of it
    bool at_back;
};

static bool is_blocked(const agent *who) {
    return who->stalled_for > BLOCKED_TIME && who->turn != TURN_WAITING && who->turn != TURN_HALTED;
}

static int32_t find_neck(const navmesh *mesh, const corridor *way, vec at, double range) {
    const double tie = 0.01;
    int32_t neck = NOWHERE;
    double narrowest = WIDEST_NECK;
    for (int32_t i = way->count - 1; i >= 0 && way->narrowest < WIDEST_NECK; i--) {
        if (edge_distance(mesh, way->edges[i], at) > range) {
            break;
        }
        double width = edge_length(mesh, way->edges[i]);
        if (width < narrowest - tie) {
            narrowest = width;
            neck = portal_of(mesh, way->edges[i]);
        }
    }
    return neck;
}

// A few who get nowhere for long are up against something that will not move. The time that they
// have lost is the guess at what more they would lose.
static void note_blockages(amble_world *world, network *ways, const keyed *queue, int32_t count) {
    for (int32_t i = 0; i < count; i++) {
        const agent *who = &world->all.agents[queue[i].item];
        vec at = grid_metres(world->all.bodies[queue[i].item].at);
        int32_t neck =
            is_blocked(who) ? find_neck(ways->mesh, &who->way, at, BLOCKAGE_RANGE) : NOWHERE;
        if (neck != NOWHERE) {
            float wait = (float)(WALKING_SPEED * who->stalled_for);
            am_network_set_jam(ways, neck, (float)most(ways->delays[neck], wait));
            world->queue_places.items[queue[i].item] =
                (queue_place){neck, wait, who->settled_for <= 0};
        }
    }
}

// The entries are one neck's walkers, nearest first.
static void measure_queue(amble_world *world, network *ways, const keyed *queue, int32_t count) {
    int32_t slowed = 0;
    for (int32_t i = 0; i < count; i++) {
        const body *self = &world->all.bodies[queue[i].item];
        slowed +=
            vec_dot(vec_widen(self->velocity), vec_widen(self->direction)) < SLOWED * self->speed;
    }
    if (slowed < LEAST_JAM) {
        note_blockages(world, ways, queue, count);
        return;
    }

    int32_t neck = world->queue_places.items[queue[0].item].neck;
    double width = most(edge_length(ways->mesh, neck), LEAST_NECK);
    double each = WALKING_SPEED / (SPECIFIC_FLOW * width);
    am_network_set_jam(ways, neck, (float)(count * each));

    int32_t lookers = (int32_t)(BACK_SHARE * count) + 1;
    for (int32_t i = count - 1; i >= 0; i--) {
        queue_place *place = &world->queue_places.items[queue[i].item];
        place->wait = (float)(i * each);
        place->at_back = lookers > 0 && place->wait > DETOUR_GAIN &&
                         world->all.agents[queue[i].item].settled_for <= 0;
        lookers -= place->at_back;
    }
}

static void measure_jams(amble_world *world, network *ways) {
    const navmesh *mesh = ways->mesh;
    am_network_clear_jams(ways);

    keyed *order = world->ranking.items;
    int32_t count = 0;
    for (int32_t i = 0; i < world->all.count; i++) {
        prefetch_errands(&world->all, i);
        const agent *who = &world->all.agents[i];
        vec at = grid_metres(world->all.bodies[i].at);
        int32_t neck = is_walking(who) && network_of(world, who) == ways
                           ? find_neck(mesh, &who->way, at, LOOK_AHEAD)
                           : NOWHERE;
        world->queue_places.items[i] = (queue_place){.neck = neck};
        if (neck != NOWHERE) {
            uint64_t centimetres = (uint64_t)(100 * edge_distance(mesh, neck, at));
            order[count++] = (keyed){(uint64_t)neck << NECK_SHIFT | centimetres, i};
        }
    }
    am_sort(order, order + count, (size_t)count);

    for (int32_t first = 0, end = 0; first < count; first = end) {
        while (end < count && order[end].key >> NECK_SHIFT == order[first].key >> NECK_SHIFT) {
            end++;
        }
        measure_queue(world, ways, order + first, end - first);
    }
}

// The delays along some portals, for an agent that keeps its place in its own queue.
static double delay_along(const network *ways, const queue_place *place, const int32_t *edges,
                          int32_t count, bool *same_neck) {
    double delay = 0;
    *same_neck = place->neck == NOWHERE || ways->delays[place->neck] == 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t portal = portal_of(ways->mesh, edges[i]);
        delay += portal == place->neck && !network_is_shut(ways, edges[i])
                     ? place->wait
                     : network_delay(ways, edges[i], true);
        *same_neck |= portal == place->neck;
    }
    return delay;
}

static bool consider(void *context, const route_request *request, const route *found) {
    amble_world *world = context;
    agent *who = &world->all.agents[request->who];
    const queue_place *place = &world->queue_places.items[request->who];
    if (found->status != AMBLE_OK) {
        return true;
    }

    const network *ways = network_of(world, who);
    bool same_neck;
    double old_cost = am_metres_to_go(who, &world->all.bodies[request->who]) +
                      delay_along(ways, place, who->way.edges, who->way.count, &same_neck);
    double new_cost = found->length + found->end.delay +
                      delay_along(ways, place, found->edges, found->edge_count, &same_neck);
    if (new_cost > old_cost - (same_neck ? REPAIR_GAIN : DETOUR_GAIN)) {
        return true;
    }
    if (!same_neck) {
        who->settled_for = SETTLING_TIME;
        am_corridor_release(&world->corridors, &who->way); // its progress counts afresh
        who->stalled_for = 0;
    }
    return am_take_route(world, request->who, who->network, found);
}

// Strays look without regard to jams, as they mostly want their own neck again.
static bool look_for_routes(amble_world *world, const network *ways, bool round_jams) {
    world->finder.requests.count = 0;
    for (int32_t i = 0; i < world->all.count; i++) {
        prefetch_errands(&world->all, i);
        const agent *who = &world->all.agents[i];
        bool looks = round_jams ? world->queue_places.items[i].at_back
                                : who->way.strayed > 0 && who->settled_for <= 0;
        if (looks && network_of(world, who) == ways &&
            (who->turn != TURN_ENTERED || is_blocked(who)) && !am_request_route(world, i)) {
            return false;
        }
    }
    return am_router_run_within(&world->finder, &world->searching, ways, round_jams, consider,
                                world);
}

bool am_review_jams(amble_world *world) {
    if (!ARRAY_RESERVE(&world->memory, world->queue_places, world->all.count)) {
        return false;
    }
    if (world->jams_age < REVIEW_INTERVAL) {
        return true;
    }
    for (network *ways = world->ways; ways < world->ways + NETWORKS && ways->mesh; ways++) {
        measure_jams(world, ways);
        if (!look_for_routes(world, ways, false) || !look_for_routes(world, ways, true)) {
            return false;
        }
    }

    for (int32_t i = 0; i < world->all.count; i++) {
        prefetch_errands(&world->all, i);
        agent *who = &world->all.agents[i];
        who->settled_for = (float)most(who->settled_for - world->jams_age, 0);
    }
    world->jams_age = 0;
    return true;
}
