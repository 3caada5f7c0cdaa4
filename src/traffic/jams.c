// Choosing by the true wait: every few seconds, queues are measured, and some agents look for a
// better way.
//
// Each walker counts towards the portal ahead of it that can pass fewest. Its wait there follows
// from how many are nearer, and how fast that queue really moves. The time until the queue has
// cleared becomes the portal's delay. Only the back of a queue looks for another way, and only a
// clear gain is taken. Each change of mind makes the next need more, so nobody dithers for ever.

#include "agents/placing.h"
#include "map/sight.h"
#include "traffic/rota.h"

static const float JAM_INTERVAL = 2; // seconds

// Radii from a gate's line within which a walker is at the head of its queue.
static const double AT_A_GATE = 7;

// All in radii.
static const double LOOK_AHEAD = 125; // and further, while no bottleneck has been found
static const double WIDEST_BOTTLENECK = 30;
static const double LEAST_BOTTLENECK = 3; // narrower portals still pass one at a time
static const double REPAIR_GAIN = 1;      // that a new route must save, by the same bottleneck
static const double DETOUR_GAIN = 20;     // and by another

static const double PATIENCE = 0.85; // what a second in its own queue counts for, against another
static const double SPECIFIC_FLOW = 0.4; // agents per radius and second, as in laboratory runs
static const double STAIR_SHARE = 0.5;   // of that flow
static const double BELT_SHARE = 0.75;
static const double BACK_SHARE = 0.2; // of a queue, that looks for another way in one review

enum {
    MOST_BANDS = 15,
    LEAST_JAM = 6,         // slowed agents
    QUEUE_HEAD = 40,       // agents, by whom a queue's rate is measured
    BOTTLENECK_SHIFT = 24, // a key is a bottleneck, and then the millimetres to it in so many bits
};

// The width of level floor that passes as many.
static double useful_width(const network *ways, int32_t edge) {
    const navmesh *mesh = ways->mesh;
    int32_t surface_number = mesh->surface_of[edge_triangle(mesh->twins[edge])];
    double steepness =
        surface_number >= mesh->floor_count ? stair_steepness(&mesh->surfaces[surface_number]) : 0;
    double share =
        is_belt(ways->rules, mesh, surface_number) ? BELT_SHARE : 1 - steepness * (1 - STAIR_SHARE);
    const door_rule *turnstile = gate_on(ways->rules, mesh, edge);
    return least(edge_length(mesh, edge) * share,
                 turnstile ? gate_rate(turnstile) * USUAL_RADIUS / SPECIFIC_FLOW : INFINITY);
}

// One that has changed its mind for a far queue is counted there at once.
static int32_t find_bottleneck(const network *ways, const traveller *who, const body *self) {
    const navmesh *mesh = ways->mesh;
    const double tie = 0.95;
    const corridor *way = &who->way;
    double furthest = (who->regret > 0 ? 4 : 2) * LOOK_AHEAD;
    int32_t found = NOWHERE;
    double narrowest = WIDEST_BOTTLENECK * self->radius;
    for (int32_t i = way->count - 1; i >= 0 && way->narrowest < WIDEST_BOTTLENECK * self->radius;
         i--) {
        double range = (found == NOWHERE ? furthest : LOOK_AHEAD) * self->radius;
        if (edge_distance(mesh, way->edges[i], grid_metres(self->at)) > range) {
            break;
        }
        double width = useful_width(ways, way->edges[i]);
        if (width < tie * narrowest) {
            narrowest = width;
            found = way->edges[i];
        }
    }
    return found;
}

static double distance_in(keyed entry) {
    return (double)(entry.key & ((1 << BOTTLENECK_SHIFT) - 1)) / 1000;
}

// In agents per second.
static double expected_rate(const network *ways, int32_t edge, double radius) {
    const door_rule *turnstile = gate_on(ways->rules, ways->mesh, edge);
    double rate = SPECIFIC_FLOW * most(useful_width(ways, edge) / radius, LEAST_BOTTLENECK);
    return turnstile ? least(rate, gate_rate(turnstile)) : rate;
}

// Likewise: between what the width should pass and, where there is a queue, what it
// does. A queue's flow is the sum of its speeds over its depth (Edie 1963).
static double rate_of(const traffic_state *traffic, const network *ways, int32_t edge,
                      const keyed *queue, int32_t count) {
    int32_t head = count < QUEUE_HEAD ? count : QUEUE_HEAD;
    int32_t slowed = 0;
    double speeds = 0;
    double radii = 0;
    for (int32_t i = 0; i < head; i++) {
        const body *self = &traffic->all->bodies[queue[i].item];
        double headway = vec_dot(vec_widen(self->velocity), vec_widen(self->direction));
        slowed += is_slowed(self);
        speeds += most(headway, 0);
        radii += self->radius;
    }
    double expected = expected_rate(ways, edge, radii / head);
    double measured = speeds / most(distance_in(queue[head - 1]), radii / head);
    return slowed < LEAST_JAM ? expected : (expected + least(measured, 1.2 * expected)) / 2;
}

// The entries are one bottleneck's walkers, nearest first.
static void measure_queue(traffic_state *traffic, network *ways, const keyed *queue,
                          int32_t count) {
    int32_t edge = (int32_t)(queue[0].key >> BOTTLENECK_SHIFT);
    double each = 1 / rate_of(traffic, ways, edge, queue, count);
    const door_rule *turnstile = gate_on(ways->rules, ways->mesh, edge);
    double own_service = turnstile ? turnstile->service : 0; // which every route counts anyway
    double through = 0; // the time at which the one in hand will be
    float longest = 0;
    float clears_in = 0;
    for (int32_t i = 0; i < count; i++) {
        double walk = distance_in(queue[i]) / traffic->all->agents[queue[i].item].speed;
        through = most(through + each, walk);
        traffic->queue_places.items[queue[i].item].wait =
            (float)most(through - walk - own_service, 0);
        clears_in = through - walk > longest / 2 ? (float)through : clears_in;
        longest = (float)most(longest, through - walk);
    }
    if ((count < LEAST_JAM && !turnstile) || longest < 1) {
        return;
    }
    int32_t portal = portal_of(ways->mesh, edge);
    am_network_set_jam(ways, portal, ways->delays[portal] + clears_in);

    int32_t lookers = (int32_t)(BACK_SHARE * count) + 1;
    for (int32_t i = count - 1; i >= 0 && lookers > 0; i--) {
        queue_place *place = &traffic->queue_places.items[queue[i].item];
        place->looks = place->wait * USUAL_PACE > DETOUR_GAIN;
        lookers -= place->looks;
    }
}

// By a body that cannot move.
static bool is_barred(const traffic_state *traffic, int32_t index) {
    int32_t other = am_find_agent(traffic->all, traffic->travel->travellers[index].blocker);
    return other != NOBODY && is_immovable(&traffic->all->bodies[other]);
}

// Whether anybody is getting on, of those who hold it up or hold them up in turn.
static bool is_behind_movers(const traffic_state *traffic, int32_t index) {
    const traveller *all = traffic->travel->travellers;
    for (int i = 0;
         i < QUEUE_HEAD && (index = am_find_agent(traffic->all, all[index].blocker)) != NOBODY;
         i++) {
        if (is_walking(traffic->travel, index) && all[index].stalled_for < AMBLE_STALL_TIME) {
            return true;
        }
    }
    return false;
}

// Somebody who gets nowhere is up against something that will not move. Twice the time that it has
// lost is the guess at what more it would lose; and at once much, if that is a body that cannot
// move.
static void note_blockage(traffic_state *traffic, network *ways, int32_t index) {
    const traveller *who = &traffic->travel->travellers[index];
    const body *self = &traffic->all->bodies[index];
    bool is_for_good = is_barred(traffic, index);
    if (who->way.count == 0 || who->restrained != WALKS_FREELY ||
        (!is_for_good && is_behind_movers(traffic, index)) ||
        who->stalled_for < (is_for_good ? JAM_INTERVAL / 2 : 2 * AMBLE_STALL_TIME)) {
        return;
    }
    int32_t edge = who->way.edges[who->way.count - 1];
    for (int32_t i = who->way.count - 2;
         i >= 0 && edge_distance(ways->mesh, who->way.edges[i], grid_metres(self->at)) <
                       2 * DETOUR_GAIN * self->radius;
         i--) {
        edge = edge_length(ways->mesh, who->way.edges[i]) < edge_length(ways->mesh, edge)
                   ? who->way.edges[i]
                   : edge;
    }
    int32_t portal = portal_of(ways->mesh, edge);
    float wait =
        (is_for_good ? 2 * AMBLE_STALL_TIME : 0) + (is_for_good ? 2 : 1) * who->stalled_for;
    am_network_set_jam(ways, portal, (float)most(ways->delays[portal], wait));
    traffic->queue_places.items[index] =
        (queue_place){.bottleneck = portal, .wait = wait, .looks = true};
}

// Likewise, one who is kept waiting for its turn expects as long again.
static void note_refusal(traffic_state *traffic, network *ways, int32_t index) {
    const traveller *who = &traffic->travel->travellers[index];
    const reservation *own = &traffic->reservations[index];
    if (who->restrained == WALKS_FREELY || who->behind_door || own->at_gate != WALKS_FREELY ||
        own->seconds == 0 || own->contested >= who->way.count) {
        return;
    }
    int32_t portal = portal_of(ways->mesh, who->way.edges[own->contested]);
    float wait = 2 * own->seconds + AMBLE_STALL_TIME;
    am_network_set_jam(ways, portal, (float)most(ways->delays[portal], wait));
    queue_place *place = &traffic->queue_places.items[index];
    *place = (queue_place){.bottleneck = portal, .wait = wait + place->wait, .looks = true};
}

// Whether it has changed its mind, but cannot get out of the crowd.
static bool is_swept_along(const traveller *who) {
    return who->regret > 0 && who->stalled_for > 2 * JAM_INTERVAL &&
           who->restrained == WALKS_FREELY;
}

// Goes through the agents who are in the band that is due, or near it.
static int32_t next_near(const traffic_state *traffic, int32_t index) {
    return next_set(traffic->sifted.items, index, traffic->all->count);
}

static bool portal_is_in(band due, const navmesh *mesh, int32_t edge) {
    return is_in_band(due, edge_from(mesh, portal_of(mesh, edge)));
}

static void clear_jams(network *ways, band due) {
    int32_t kept = 0;
    for (int32_t i = 0; i < ways->jam_count; i++) {
        int32_t portal = ways->jams[i];
        bool stays = !portal_is_in(due, ways->mesh, portal);
        ways->delays[portal] = stays ? ways->delays[portal] : 0;
        ways->jams[kept] = portal;
        kept += stays;
    }
    ways->jam_count = kept;
}

typedef struct jam_review {
    const traffic_state *traffic;
    const network *ways;
    band due;
} jam_review;

// Gives each agent that is near the band its key in the ranking, or none.
static void find_bottlenecks(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    const jam_review *part = data;
    const traffic_state *traffic = part->traffic;
    const navmesh *mesh = part->ways->mesh;
    keyed *order = traffic->ranking.items;
    for (int32_t place = first; place < end; place++) {
        int32_t i = order[place].item;
        prefetch_way(traffic->travel, order[index_ahead(place, end)].item,
                     order[index_soon(place, end)].item);
        prefetch_portals(traffic->travel, order[place + 2 < end ? place + 2 : place].item);
        const traveller *who = &traffic->travel->travellers[i];
        const body *self = &traffic->all->bodies[i];
        bool is_here = is_on_route(who);
        int32_t edge = is_here ? find_bottleneck(part->ways, who, self) : NOWHERE;
        traffic->queue_places.items[i] =
            (queue_place){.bottleneck = edge == NOWHERE ? NOWHERE : portal_of(mesh, edge)};
        order[place].key =
            edge != NOWHERE && portal_is_in(part->due, mesh, edge)
                ? (uint64_t)edge << BOTTLENECK_SHIFT |
                      (uint64_t)(1000 * edge_distance(mesh, edge, grid_metres(self->at)))
                : UINT64_MAX;
    }
}

// Lists the walkers by the bottlenecks in the band that they are bound for, nearest first, and
// returns how many they are.
static int32_t list_queues(traffic_state *traffic, const network *ways, band due) {
    keyed *order = traffic->ranking.items;
    int32_t near = 0;
    for (int32_t i = next_near(traffic, 0); i < traffic->all->count;
         i = next_near(traffic, i + 1)) {
        order[near++].item = i;
    }
    am_run_tasks(traffic->travel->runner, find_bottlenecks, &(jam_review){traffic, ways, due}, near,
                 HEAVY_CHUNK);
    int32_t count = 0;
    for (int32_t place = 0; place < near; place++) {
        order[count] = order[place];
        count += order[place].key != UINT64_MAX;
    }
    am_sort(order, order + count, (size_t)count);
    return count;
}

static void measure_jams(traffic_state *traffic, network *ways, band due) {
    const travel_state *travel = traffic->travel;
    const keyed *order = traffic->ranking.items;
    clear_jams(ways, due);
    int32_t count = list_queues(traffic, ways, due);
    for (int32_t first = 0, end = 0; first < count; first = end) {
        while (end < count &&
               order[end].key >> BOTTLENECK_SHIFT == order[first].key >> BOTTLENECK_SHIFT) {
            end++;
        }
        measure_queue(traffic, ways, order + first, end - first);
    }
    for (int32_t i = next_near(traffic, 0); i < traffic->all->count;
         i = next_near(traffic, i + 1)) {
        const traveller *who = &travel->travellers[i];
        if (is_in_band(due, traffic->all->bodies[i].at) && is_walking(travel, i)) {
            note_blockage(traffic, ways, i);
            note_refusal(traffic, ways, i);
            traffic->queue_places.items[i].looks |=
                is_swept_along(who) || (who->behind_door && am_is_door_expected(travel, i));
        }
    }
}

// The seconds that an agent would wait along some portals, keeping its place in its own queue. The
// others drain while it walks to them, and while it waits at the slowest.
static double wait_along(const network *ways, const queue_place *place, const body *self,
                         double speed, const int32_t *edges, int32_t count, bool *same_bottleneck) {
    double in_queues = 0;
    double at_doors = 0;
    *same_bottleneck = place->bottleneck == NOWHERE || ways->delays[place->bottleneck] == 0;
    for (int32_t i = 0; i < count; i++) {
        int32_t portal = portal_of(ways->mesh, edges[i]);
        at_doors += network_delay(ways, edges[i], false, speed / USUAL_PACE) / speed;
        if (portal == place->bottleneck) {
            in_queues = most(in_queues, PATIENCE * place->wait);
            *same_bottleneck = true;
        } else if (ways->delays[portal] > 0) {
            double walk = edge_distance(ways->mesh, edges[i], grid_metres(self->at)) / speed;
            in_queues = most(in_queues, ways->delays[portal] - walk);
        }
    }
    return in_queues + at_doors;
}

// It counts at once, or all who look in one review would make the same choice.
static void join_queue(traffic_state *traffic, int32_t index) {
    const traveller *who = &traffic->travel->travellers[index];
    const body *self = &traffic->all->bodies[index];
    network *ways = &traffic->nav->ways;
    int32_t edge = find_bottleneck(ways, who, self);
    if (edge == NOWHERE) {
        return;
    }
    int32_t portal = portal_of(ways->mesh, edge);
    double walk =
        edge_distance(ways->mesh, edge, grid_metres(self->at)) / traffic->all->agents[index].speed;
    double each = 1 / expected_rate(ways, edge, self->radius);
    am_network_set_jam(ways, portal,
                       (float)((ways->delays[portal] > 0 ? ways->delays[portal] : walk) + each));
}

// Metres to the nearest gate on a route; infinite if it has none.
static double distance_to_gate(const network *ways, const body *self, const int32_t *edges,
                               int32_t count) {
    double nearest = INFINITY;
    for (int32_t i = 0; ways->rules->has_gates && i < count; i++) {
        if (gate_on(ways->rules, ways->mesh, edges[i])) {
            nearest = least(nearest, edge_distance(ways->mesh, edges[i], grid_metres(self->at)));
        }
    }
    return nearest;
}

static bool consider(void *context, const route_request *request, const route *found) {
    traffic_state *traffic = context;
    int32_t index = request->who;
    traveller *who = &traffic->travel->travellers[index];
    const body *self = &traffic->all->bodies[index];
    const queue_place *place = &traffic->queue_places.items[index];
    if (found->status != AMBLE_OK || found->link != 0) {
        return true;
    }

    const network known = am_ways_known_to(traffic->travel, index);
    const network *ways = &known;
    bool same;
    double speed = traffic->all->agents[index].speed;
    double to_go = metres_to_go(traffic->travel, index);
    double old_cost =
        (who->price > 0 ? to_go * who->price
                        : to_go + am_tolls_along(ways->mesh, who->way.edges, who->way.count)) +
        speed * wait_along(ways, place, self, speed, who->way.edges, who->way.count, &same);
    double new_cost =
        found->cost + found->tolls + found->end.delay +
        speed * wait_along(ways, place, self, speed, found->edges, found->edge_count, &same);
    same &= found->length < to_go + DETOUR_GAIN * self->radius;
    double gain = same ? REPAIR_GAIN * self->radius
                       : DETOUR_GAIN * self->radius + (is_swept_along(who) ? 0 : who->regret);

    // Whoever is at the head of a gate's queue takes that gate, whichever it was bound for. It
    // could not back out against the others, and would bar their way.
    double old_gate = distance_to_gate(ways, self, who->way.edges, who->way.count);
    double new_gate = distance_to_gate(ways, self, found->edges, found->edge_count);
    bool keeps_gate = old_gate < least(new_gate, AT_A_GATE * self->radius) && !who->behind_door &&
                      who->stalled_for < 2 * AMBLE_STALL_TIME;
    bool takes_gate = new_gate < least(old_gate, AT_A_GATE * self->radius) && !isinf(old_gate);
    if (!takes_gate && (keeps_gate || new_cost > old_cost - gain)) {
        return true;
    }
    if (!same) {
        am_change_mind(traffic->travel, index,
                       DETOUR_GAIN * self->radius + most(found->length - to_go, 0) / 2);
    }
    set_reservation(traffic, index, RESERVATION_NONE);
    if (!am_take_route(traffic->travel, index, found)) {
        return false;
    }
    if (!same) {
        join_queue(traffic, index);
    }
    return true;
}

// A refuge was picked for the shortest way there, which may well be where the jam is. And the way
// round to a spot that is near may be through the very gate that the spot stands for.
bool am_heeds_jams(const traffic_state *traffic, int32_t index) {
    const leg *now = &traffic->travel->legs[index];
    const body *self = &traffic->all->bodies[index];
    bool is_near_spot = traffic->visits[index].stage != VISIT_NONE &&
                        grid_distance(self->at, now->point.at) < LOOK_AHEAD / 2 * self->radius;
    const bearing *own = bearing_of(traffic->travel, index);
    bool tags_along = own && own->tags_along && is_walking(traffic->travel, index) &&
                      traffic->travel->travellers[index].stalled_for < 2 * AMBLE_STALL_TIME;
    return has_order(now) && !now->evades && !is_near_spot && !tags_along;
}

// One that was swept off its route looks too, without regard to jams, as it mostly wants its own
// bottleneck again.
static bool look_for_routes(traffic_state *traffic, const network *ways, band due,
                            bool round_jams) {
    travel_state *travel = traffic->travel;
    travel->finder.requests.count = 0;
    for (int32_t i = next_near(traffic, 0); i < traffic->all->count;
         i = next_near(traffic, i + 1)) {
        const traveller *who = &travel->travellers[i];
        if (!round_jams && who->way.strayed > 0 && am_has_strayed_past_return(travel, i) &&
            !is_belt(ways->rules, ways->mesh, traffic->all->bodies[i].surface)) {
            ask_for_route(travel, i);
        }
        bool looks = round_jams
                         ? traffic->queue_places.items[i].looks &&
                               (am_heeds_jams(traffic, i) || is_barred(traffic, i))
                         : who->way.strayed > 0 && is_in_band(due, traffic->all->bodies[i].at);
        looks = looks && (traffic->reservations[i].state != RESERVATION_ENTERED ||
                          who->stalled_for > JAM_INTERVAL / 2);
        if (looks && !am_request_route(travel, i)) {
            return false;
        }
    }
    return am_router_run_within(&travel->finder, &travel->searching, ways, round_jams, consider,
                                traffic);
}

static void sift_band(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    const jam_review part = *(const jam_review *)data;
    uint8_t *sifted = part.traffic->sifted.items;
    const body *bodies = part.traffic->all->bodies;
    for (int32_t i = first; i < end; i++) {
        sifted[i] = is_near_band(part.due, bodies[i].at);
    }
}

static bool review_band(traffic_state *traffic, band due) {
    am_run_tasks(traffic->travel->runner, sift_band, &(jam_review){.traffic = traffic, .due = due},
                 traffic->all->count, LIGHT_CHUNK);
    network *ways = &traffic->nav->ways;
    measure_jams(traffic, ways, due);
    return look_for_routes(traffic, ways, due, false) && look_for_routes(traffic, ways, due, true);
}

bool am_review_jams(traffic_state *traffic) {
    band due = am_band_due(traffic, traffic->jam_rota, JAM_INTERVAL, 2 * LOOK_AHEAD, MOST_BANDS);
    if (!band_is_empty(due) && !review_band(traffic, due)) {
        return false;
    }
    am_advance_rota(&traffic->jam_rota, JAM_INTERVAL);
    return true;
}
