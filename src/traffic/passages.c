// Passage reservations: taking turns where the way is too narrow for two, and waiting at shut
// doors.
//
// A passage is found on each agent's own route: a run of narrow portals with no room to pass
// between them. An agent claims all of a passage or none of it. Claims are settled afresh a few
// times a second: those past turning back first, then those who have waited long, then the rest.
// Whoever finds a portal marked the other way waits short of the passage, and gives way to all.

#include "route/sight.h"
#include "traffic/traffic.h"

#include <stdatomic.h>

static const float REVIEW_INTERVAL = 0.2F; // seconds
static const float PATIENCE = 12;          // seconds after which the other side must stop

static const float CORNERED_TIME = 4; // seconds of being pushed in vain, after which a waiter goes

// All in metres.
static const double PASSING_ROOM = 0.15; // besides two bodies, for a way to count as two lanes
static const double LOOK_AHEAD = 8;
static const double CLAIMING = 2.5;  // from this near, an agent asks for the passage
static const double HALTING = 1.5;   // this near, it stops if refused
static const double LANE_LENGTH = 4; // before the passage, that those who wait keep clear
static const double COMMITTED = 0.6; // this near, a grant is not taken back
static const double CLEARED = 0.7;   // this far past the end, it lets the passage go
static const double SHORT_BREAK = 2; // narrow portals this near each other are one passage

// What stands in the way of a claim.
typedef struct opposition {
    bool held, wanted;
    float tenure; // seconds for which the other side has had the passage
} opposition;

typedef struct review {
    traffic_state *traffic;
    network *ways;
    const navmesh *mesh;
    traveller *travellers;
    double narrow; // metres: a way of less than this has one lane

    uint32_t number;
} review;

static bool is_narrow(const review *pass, int32_t edge) {
    return edge_length(pass->mesh, edge) < pass->narrow;
}

static bool is_confined(const review *pass, int32_t edge) {
    return pass->mesh->twins[edge] == NOWHERE || am_network_room(pass->ways, edge) < pass->narrow;
}

static int32_t passage_end(const review *pass, const corridor *way, int32_t first) {
    int32_t last = first;
    bool confined = true;
    for (int32_t i = first - 1; i >= 0; i--) {
        vec end = vec_scale(vec_add(edge_left(pass->mesh, way->edges[last]),
                                    edge_right(pass->mesh, way->edges[last])),
                            0.5);
        confined = confined && is_confined(pass, way->edges[i]);
        if (!confined && edge_distance(pass->mesh, way->edges[i], end) > SHORT_BREAK) {
            break;
        }
        if (is_narrow(pass, way->edges[i])) {
            last = i;
            confined = true;
        }
    }
    return last;
}

// False if there is no passage within LOOK_AHEAD.
static bool find_passage(const review *pass, const corridor *way, vec at, passage_claim *claim) {
    double distance = 0;
    for (int32_t i = way->count - 1; i >= 0 && distance <= LOOK_AHEAD; i--) {
        distance = most(distance, edge_distance(pass->mesh, way->edges[i], at));
        if (distance <= LOOK_AHEAD && is_narrow(pass, way->edges[i])) {
            claim->first = i;
            claim->last = passage_end(pass, way, i);
            claim->distance = (float)distance;
            return true;
        }
    }
    return false;
}

// Whether there is no room to let anybody by between the agent and the passage.
static bool is_hemmed_in(const review *pass, const corridor *way, int32_t first) {
    bool confined = true;
    for (int32_t edge = 3 * way->triangle; edge < 3 * way->triangle + 3; edge++) {
        confined = confined && is_confined(pass, edge);
    }
    for (int32_t i = first; confined && i < way->count; i++) {
        confined = is_confined(pass, way->edges[i]);
    }
    return confined;
}

static bool is_still_inside(const review *pass, const traveller *who, const reservation *own,
                            vec at) {
    // One that gets nowhere for long has to ask again.
    if (own->state != RESERVATION_ENTERED || least(who->stalled_for, own->waited) > 2 * PATIENCE) {
        return false;
    }
    return who->way.count > own->passage_end ||
           edge_distance(pass->mesh, own->passage_exit, at) < CLEARED;
}

// As of the given review.
static opposition opposition_to(const review *pass, const corridor *way, const passage_claim *claim,
                                uint32_t number) {
    opposition against = {0};
    for (int32_t i = claim->last; i <= claim->first; i++) {
        const edge_use *use = &pass->ways->uses[pass->mesh->twins[way->edges[i]]];
        against.wanted |= use->wanted == number;
        if (use->held == number) {
            against.held = true;
            against.tenure = (float)most(against.tenure, (float)(number - use->held_since) *
                                                             pass->traffic->passages_age);
        }
    }
    return against;
}

static urgency urgency_of(const review *pass, const passage_claim *claim) {
    const traveller *who = &pass->travellers[claim->index];
    const reservation *own = &pass->traffic->reservations[claim->index];
    bool was_granted = own->state == RESERVATION_GRANTED;
    bool is_cornered = own->state == RESERVATION_HALTED && who->pushed_for > CORNERED_TIME;
    if ((was_granted && claim->distance < COMMITTED) || is_cornered ||
        (own->state == RESERVATION_NONE && is_hemmed_in(pass, &who->way, claim->first))) {
        return CLAIM_INSIDE;
    }
    if (claim->distance > CLAIMING) {
        return CLAIM_DISTANT;
    }
    if (was_granted) {
        return CLAIM_GRANTED;
    }
    // A whole side becomes overdue at once. One agent's own wait counts too, as a long passage
    // may be held in parts by streams that each have it only briefly.
    float tenure = opposition_to(pass, &who->way, claim, pass->number - 1).tenure;
    return tenure > PATIENCE || own->waited > 3 * PATIENCE ||
                   pass->traffic->all->agents[claim->index].priority > 0
               ? CLAIM_OVERDUE
               : CLAIM_NEAR;
}

static double distance_to_shut_door(const review *pass, int32_t index) {
    const traveller *who = &pass->travellers[index];
    const body *self = &pass->traffic->all->bodies[index];
    double distance = 0;
    for (int32_t i = who->way.count - 1; i >= 0 && distance <= LOOK_AHEAD; i--) {
        distance =
            most(distance, edge_distance(pass->mesh, who->way.edges[i], grid_metres(self->at)));
        if (distance > self->radius && network_is_shut(pass->ways, who->way.edges[i])) {
            return distance;
        }
    }
    return who->end_is_barred ? metres_to_go(pass->traffic->travel, index) : INFINITY;
}

// Those whose way is through a shut door wait as they would for their turn, unless they are in it.
static bool waits_for_door(const review *pass, int32_t index) {
    traveller *who = &pass->travellers[index];
    double distance = who->behind_door ? distance_to_shut_door(pass, index) : INFINITY;
    if (distance > LOOK_AHEAD) {
        return false;
    }
    set_reservation(pass->traffic, index,
                    distance < HALTING ? RESERVATION_HALTED : RESERVATION_WAITING);
    who->pushed_for = 0;
    return true;
}

// False if the agent has no passage to claim.
static bool make_claim(const review *pass, int32_t index, passage_claim *claim) {
    const traveller *who = &pass->travellers[index];
    reservation *own = &pass->traffic->reservations[index];
    vec at = grid_metres(pass->traffic->all->bodies[index].at);
    *claim = (passage_claim){.index = index};
    if (own->state == RESERVATION_GRANTED && who->way.count <= own->passage_end) {
        set_reservation(pass->traffic, index, RESERVATION_ENTERED);
    }
    if (is_still_inside(pass, who, own, at)) {
        claim->first = who->way.count - 1;
        claim->last = own->passage_end;
        return true;
    }

    if (who->way.narrowest > pass->narrow || !find_passage(pass, &who->way, at, claim)) {
        set_reservation(pass->traffic, index, RESERVATION_NONE);
        own->waited = 0;
        return false;
    }
    own->passage_end = claim->last;
    own->passage_exit = who->way.edges[claim->last];
    claim->need = urgency_of(pass, claim);
    return true;
}

static void mark_edge(const review *pass, int32_t edge, bool held) {
    if (held) {
        am_network_hold(pass->ways, edge, pass->number);
    } else {
        pass->ways->uses[edge].wanted = pass->number;
    }
}

static void mark(const review *pass, const passage_claim *claim, bool held) {
    const traveller *who = &pass->travellers[claim->index];
    mark_edge(pass, pass->traffic->reservations[claim->index].passage_exit, held);
    for (int32_t i = claim->last; i <= claim->first; i++) {
        if (is_narrow(pass, who->way.edges[i])) {
            mark_edge(pass, who->way.edges[i], held);
        }
    }
}

// The way to step so as to leave those coming out a lane, or zero if the agent is clear of it.
static float_vec out_of_lane(const review *pass, int32_t mouth, const body *self) {
    vec left = edge_left(pass->mesh, mouth);
    vec right = edge_right(pass->mesh, mouth);
    vec across = vec_unit(vec_sub(left, right));
    vec offset = vec_sub(grid_metres(self->at), vec_scale(vec_add(left, right), 0.5));
    double aside = vec_dot(offset, across);
    bool is_in_lane = fabs(aside) < pass->narrow / 2 + self->radius &&
                      within(vec_cross(across, offset), 0, LANE_LENGTH);
    return is_in_lane ? vec_narrow(vec_scale(across, aside > 0 ? 1 : -1)) : (float_vec){0, 0};
}

static void settle(const review *pass, const passage_claim *claim) {
    const traffic_state *traffic = pass->traffic;
    int32_t index = claim->index;
    const traveller *who = &pass->travellers[index];
    reservation *own = &traffic->reservations[index];
    opposition against = opposition_to(pass, &who->way, claim, pass->number);
    if (claim->need != CLAIM_INSIDE && (against.held || against.wanted)) {
        set_reservation(traffic, index,
                        claim->distance < HALTING ? RESERVATION_HALTED : RESERVATION_WAITING);
        float_vec aside =
            out_of_lane(pass, who->way.edges[claim->first], &traffic->all->bodies[index]);
        bool is_in_lane = aside.x != 0 || aside.y != 0;
        sidle(traffic->travel, index, aside,
              is_in_lane ? traffic->passages_age + traffic->travel->seconds * 1.5F : 0);
        own->waited += claim->need == CLAIM_DISTANT ? 0 : traffic->passages_age;
        if (claim->need == CLAIM_OVERDUE && !against.wanted) {
            mark(pass, claim, false);
        }
    } else if (claim->need == CLAIM_DISTANT) {
        set_reservation(traffic, index, RESERVATION_NONE);
    } else {
        bool stays = own->state == RESERVATION_ENTERED && claim->need == CLAIM_INSIDE;
        own->waited = stays ? own->waited + traffic->passages_age : 0;
        set_reservation(traffic, index,
                        claim->need == CLAIM_INSIDE ? RESERVATION_ENTERED : RESERVATION_GRANTED);
        mark(pass, claim, true);
    }
}

// By urgency, then the longest wait, then the nearest.
static uint64_t order_of(const reservation *own, const passage_claim *claim) {
    uint64_t waited = (uint64_t)least(own->waited * 10, UINT16_MAX);
    return (uint64_t)claim->need << 32 | (UINT16_MAX - waited) << 16 |
           (uint64_t)(claim->distance * 100);
}

// The bodies that can move. Radii are whole multiples of 2^-30 m, so their sum is exact in any
// order.
typedef struct body_tally {
    const roster *all;
    atomic_llong count, radii;
} body_tally;

static const double RADIUS_UNIT = 0x1p-30;

static void count_bodies(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    body_tally *total = data;
    const body *bodies = total->all->bodies;
    int64_t count = 0;
    int64_t radii = 0;
    for (int32_t i = first; i < end; i++) {
        count += bodies[i].speed > 0;
        radii += bodies[i].speed > 0 ? (int64_t)(bodies[i].radius / RADIUS_UNIT) : 0;
    }
    total->count += count;
    total->radii += radii;
}

// One width for everybody, so that all see the same passages.
static double one_lane_width(const traffic_state *traffic) {
    body_tally total = {.all = traffic->all};
    am_run_tasks(traffic->travel->runner, count_bodies, &total, traffic->all->count, LIGHT_CHUNK);
    double sum = (double)total.radii * RADIUS_UNIT;
    return total.count > 1 ? 4 * sum / (double)total.count + PASSING_ROOM : 0;
}

// Picks out each walker that may have a passage or a door ahead, or has just had one.
static void sift_walkers(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    const review *pass = data;
    const traffic_state *traffic = pass->traffic;
    for (int32_t i = first; i < end; i++) {
        prefetch_routes(traffic->travel, i);
        const traveller *who = &pass->travellers[i];
        const reservation *own = &traffic->reservations[i];
        traffic->sifted.items[i] = is_walking(traffic->travel, i) &&
                                   network_of(traffic->travel, who) == pass->ways &&
                                   (who->way.narrowest <= pass->narrow || who->behind_door ||
                                    own->state != RESERVATION_NONE || own->waited != 0);
    }
}

static void review_network(traffic_state *traffic, network *ways) {
    ways->held_count = 0;
    review pass = {.traffic = traffic,
                   .ways = ways,
                   .mesh = ways->mesh,
                   .travellers = traffic->travel->travellers,
                   .narrow = one_lane_width(traffic),
                   .number = traffic->passage_reviews + 2};
    am_run_tasks(traffic->travel->runner, sift_walkers, &pass, traffic->all->count, LIGHT_CHUNK);

    keyed *order = traffic->ranking.items;
    passage_claim *claims = traffic->claims.items;
    int32_t count = 0;
    for (int32_t i = 0; i < traffic->all->count; i++) {
        if (traffic->sifted.items[i] && !waits_for_door(&pass, i) &&
            make_claim(&pass, i, &claims[count])) {
            order[count] = (keyed){order_of(&traffic->reservations[i], &claims[count]), count};
            count++;
        }
    }
    am_sort(order, order + count, (size_t)count);
    for (int32_t i = 0; i < count; i++) {
        settle(&pass, &claims[order[i].item]);
    }
}

void am_review_passages(traffic_state *traffic) {
    if (!is_due(traffic->passages_age, REVIEW_INTERVAL)) {
        return;
    }
    for (int i = 0; i < NETWORKS && traffic->nav->ways[i].mesh; i++) {
        review_network(traffic, &traffic->nav->ways[i]);
    }
    traffic->passage_reviews++;
    traffic->passages_age = 0;
}

// Portals are counted from the end.
void am_shift_reservation(traffic_state *traffic, int32_t index, int32_t gained) {
    reservation *own = &traffic->reservations[index];
    own->passage_end = (int32_t)most(own->passage_end + gained, 0);
}
