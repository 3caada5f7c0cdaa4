// Passage reservations: taking turns where the way is too narrow for two, and waiting at shut
// doors.
//
// As on a railway's single track, a walker claims the way from the next narrow portal to the first
// place where there is room to wait, all of it or none. Claims are settled afresh a few times a
// second: of those who are already inside, then of those who have waited longest. Whoever finds a
// portal held the other way waits short of it, and gives way to all.

#include "route/sight.h"
#include "traffic/crossings.h"

// One side keeps a passage until the other has waited so many seconds, and so many times as long as
// the passage takes to walk.
static const float TURN = 30;
static const float TURN_WALKS = 2;

enum {
    MOST_SKIPS = 4
};

// In radii.
static const double CLAIMING = 12.5;   // from this near, an agent asks for the passage
static const double HALTING = 7.5;     // this near, it stops if refused
static const double LANE_MARGIN = 1.5; // that it keeps from those who come out

static bool has_halted_at_door(const traffic_state *traffic, int32_t index) {
    const reservation *own = &traffic->reservations[index];
    return own->state == RESERVATION_HALTED && own->contested == NO_PORTAL &&
           traffic->travel->travellers[index].behind_door;
}

// Those whose way is through a shut door wait as they would for their turn, unless they are in it.
// Each halts at the door, or behind one who has.
static bool waits_for_door(const traffic_state *traffic, int32_t index) {
    const traveller *who = &traffic->travel->travellers[index];
    const body *self = &traffic->all->bodies[index];
    shut_door door = am_next_shut_door(traffic->travel, index);
    if (door.number == NOWHERE) {
        return false;
    }
    int32_t other = is_slowed(self) ? am_find_agent(traffic->all, who->blocker) : NOBODY;
    bool halts = door.distance < HALTING * self->radius || has_halted_at_door(traffic, index) ||
                 (other != NOBODY && has_halted_at_door(traffic, other) &&
                  am_next_shut_door(traffic->travel, other).number == door.number);
    if (!halts && door.distance > LOOK_AHEAD * self->radius) {
        return false;
    }
    set_reservation(traffic, index, halts ? RESERVATION_HALTED : RESERVATION_WAITING);
    traffic->reservations[index].contested = NO_PORTAL;
    return true;
}

// A walker that has stepped out of a knot stays there until the other is by.
static bool waits_in_refuge(const traffic_state *traffic, int32_t index) {
    bool waits = is_making_way(traffic, index) && has_order(&traffic->travel->legs[index]);
    if (waits) {
        set_reservation(traffic, index, RESERVATION_HALTED);
    }
    return waits;
}

// Has the walker step aside, if it is in the lane of those who are coming out.
static void leave_lane(const traffic_state *traffic, int32_t index, const portal_crossing *mouth) {
    const traveller *who = &traffic->travel->travellers[index];
    const body *self = &traffic->all->bodies[index];
    const navmesh *mesh = network_of(traffic->travel, who)->mesh;
    int32_t edge = mouth->portal < who->way.count ? who->way.edges[mouth->portal]
                                                  : traffic->reservations[index].passage_exit;
    vec left = edge_left(mesh, edge);
    vec right = edge_right(mesh, edge);
    vec across = vec_unit(vec_sub(left, right));
    vec offset = vec_sub(grid_metres(self->at), vec_scale(vec_add(left, right), 0.5));
    double aside = vec_dot(offset, across);
    double lane = most(mouth->width, TWO_LANES * traffic->uses.items[mouth->use].largest_radius);
    double outside = (fabs(aside) - lane / 2) / self->radius - LANE_MARGIN;
    bool halts = traffic->reservations[index].state == RESERVATION_HALTED;
    bool is_near_lane = outside < (halts ? 0 : LANE_MARGIN) &&
                        within(vec_cross(across, offset), 0, LOOK_AHEAD * self->radius);

    // Until it halts it comes on too, along the lane's edge.
    vec heading = vec_scale(across, outside < 0 ? (aside > 0 ? 1 : -1) : 0);
    heading = vec_unit(vec_along(heading, vec_left(across), halts ? 0 : -1));
    sidle(traffic->travel, index, vec_narrow(heading),
          is_near_lane ? traffic->passages_age + traffic->travel->seconds * 1.5F : 0);
}

// Whoever holds up somebody inside a passage is in it too. It is marked so among the sifted.
enum {
    URGED_ON = 2
};

static void urge_blocker(const traffic_state *traffic, int32_t index) {
    const traveller *who = &traffic->travel->travellers[index];
    bool is_held_up = traffic->reservations[index].state == RESERVATION_ENTERED &&
                      who->still_for > AMBLE_STALL_TIME / 2;
    int32_t other = is_held_up ? am_find_agent(traffic->all, who->blocker) : NOBODY;
    if (other != NOBODY) {
        traffic->sifted.items[other] = URGED_ON;
    }
}

// Whether it is too late for the walker to wait outside.
static bool is_committed(const traffic_state *traffic, const passage_claim *claim) {
    const portal_crossing *first = &traffic->crossings.items[claim->first];
    bool is_granted = traffic->reservations[claim->index].state == RESERVATION_GRANTED;
    return traffic->sifted.items[claim->index] == URGED_ON ||
           first->distance <
               (is_granted ? COMMITTED : 1) * traffic->all->bodies[claim->index].radius ||
           (is_granted && first->portal < traffic->reservations[claim->index].passage_start);
}

static bool has_grant(const reservation *own) {
    return own->state == RESERVATION_GRANTED || own->state == RESERVATION_ENTERED;
}

// Before any claim is settled: how long each side has had its portals, or has wanted them.
static void note_times(const traffic_state *traffic, const passage_claim *claim) {
    const reservation *own = &traffic->reservations[claim->index];
    bool is_urgent = traffic->all->agents[claim->index].priority > 0 && own->seconds > 0;
    for (int32_t i = claim->first; i < claim->end; i++) {
        const portal_crossing *one = &traffic->crossings.items[i];
        portal_use *use = &traffic->uses.items[one->use];
        float *longest = has_grant(own) ? &use->held_for[one->side] : &use->wanted_for[one->side];
        *longest = is_urgent && !has_grant(own) ? INFINITY : (float)most(*longest, own->seconds);
    }
}

// What the portals of a claim say, taken together.
typedef struct passage_use {
    bool is_held_against;
    int32_t contested;    // the first portal that is, or else the passage's first
    float held_for;       // by the walker's own side
    float wanted_against; // for so long, by the other
} passage_use;

static passage_use use_of(const traffic_state *traffic, const passage_claim *claim) {
    passage_use all = {.contested = traffic->crossings.items[claim->first].portal};
    for (int32_t i = claim->first; i < claim->end; i++) {
        const portal_crossing *one = &traffic->crossings.items[i];
        const portal_use *use = &traffic->uses.items[one->use];
        if (am_is_narrow(traffic, one)) {
            all.contested =
                all.is_held_against || !use->held[!one->side] ? all.contested : one->portal;
            all.is_held_against |= use->held[!one->side];
            all.held_for = (float)most(all.held_for, use->held_for[one->side]);
            all.wanted_against = (float)most(all.wanted_against, use->wanted_for[!one->side]);
        }
    }
    return all;
}

// A long passage may be held in parts by streams that each have it only briefly, so a very long
// wait ends their turns too.
static bool is_turn_over(const traffic_state *traffic, const passage_claim *claim,
                         passage_use use) {
    const portal_crossing *all = traffic->crossings.items;
    const reservation *own = &traffic->reservations[claim->index];
    float length = all[claim->end - 1].distance - all[claim->first].distance;
    float turn =
        TURN + TURN_WALKS * length / (USUAL_PACE * traffic->all->bodies[claim->index].radius);
    bool is_outwaited = use.wanted_against > 3 * turn && use.wanted_against > own->seconds &&
                        !has_grant(own) && traffic->all->agents[claim->index].priority <= 0;
    return (use.wanted_against > 0 && use.held_for > turn) || is_outwaited;
}

static void hold(const traffic_state *traffic, const passage_claim *claim, float held_for) {
    traffic->reservations[claim->index].seconds = held_for + traffic->passages_age;
    for (int32_t i = claim->first; i < claim->end; i++) {
        const portal_crossing *one = &traffic->crossings.items[i];
        traffic->uses.items[one->use].held[one->side] = true;
    }
}

static void settle(const traffic_state *traffic, const passage_claim *claim) {
    int32_t index = claim->index;
    reservation *own = &traffic->reservations[index];
    const portal_crossing *first = &traffic->crossings.items[claim->first];
    const corridor *way = &traffic->travel->travellers[index].way;
    double distance = first->distance / traffic->all->bodies[index].radius;
    passage_use use = use_of(traffic, claim);
    float held_for = use.wanted_against > 0 ? use.held_for : 0;
    bool goes_on = am_is_in_two_lanes(traffic, claim);
    bool enters = goes_on || is_committed(traffic, claim);
    if (am_is_inside(traffic, index, first)) {
        own->inside_for += traffic->passages_age;
        hold(traffic, claim, held_for);
    } else if ((use.is_held_against && !goes_on) ||
               (!enters && is_turn_over(traffic, claim, use))) {
        own->seconds = (has_grant(own) ? 0 : own->seconds) +
                       (distance <= CLAIMING ? traffic->passages_age : 0);
        set_reservation(traffic, index,
                        distance < HALTING ? RESERVATION_HALTED : RESERVATION_WAITING);
        own->contested = use.contested;
        leave_lane(traffic, index, first);
    } else if (distance > CLAIMING && !goes_on) {
        own->seconds = 0;
        set_reservation(traffic, index, RESERVATION_NONE);
    } else {
        int32_t last = traffic->crossings.items[claim->end - 1].portal;
        set_reservation(traffic, index, enters ? RESERVATION_ENTERED : RESERVATION_GRANTED);
        own->inside_for = 0;
        own->passage_start = first->portal;
        own->passage_exit = last < way->count ? way->edges[last] : own->passage_exit;
        own->passage_end = last < way->count ? last : own->passage_end;
        hold(traffic, claim, held_for);
    }
}

// Those inside, those with a grant, and the rest: by priority, wait and distance.
static uint64_t order_of(const traffic_state *traffic, const passage_claim *claim) {
    const portal_crossing *first = &traffic->crossings.items[claim->first];
    const reservation *own = &traffic->reservations[claim->index];
    double distance = first->distance / traffic->all->bodies[claim->index].radius;
    uint64_t urgency = am_is_inside(traffic, claim->index, first)                           ? 0
                       : own->state == RESERVATION_GRANTED                                  ? 1
                       : is_committed(traffic, claim) || am_is_in_two_lanes(traffic, claim) ? 2
                       : distance <= CLAIMING                                               ? 3
                                                                                            : 4;
    uint64_t priority =
        (uint64_t)(AMBLE_MAX_PRIORITY - traffic->all->agents[claim->index].priority);
    uint64_t waited = has_grant(own) ? 0 : (uint64_t)least(own->seconds * 10, UINT16_MAX);
    return urgency << 40 | priority << 32 | (UINT16_MAX - waited) << 16 |
           (uint64_t)least(distance * 20, UINT16_MAX);
}

// Picks out each walker that may have a passage or a door ahead, or has just had one.
static void sift_walkers(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    const traffic_state *traffic = data;
    const travel_state *travel = traffic->travel;
    for (int32_t i = first; i < end; i++) {
        prefetch_routes(travel, i);
        const traveller *who = &travel->travellers[i];
        const reservation *own = &traffic->reservations[i];
        traffic->sifted.items[i] =
            is_on_route(who) && !travel->legs[i].evades &&
            (who->behind_door || is_making_way(traffic, i) || own->state != RESERVATION_NONE ||
             own->seconds != 0 ||
             who->way.narrowest < MAYBE_NARROW * traffic->all->bodies[i].radius);
    }
}

// Most walkers meet nobody, and for them one review in a few is enough.
static bool is_passed_over(const traffic_state *traffic, int32_t index) {
    reservation *own = &traffic->reservations[index];
    bool is_calm = own->skips > 0 && own->seconds <= 2 * REVIEW_INTERVAL &&
                   traffic->travel->travellers[index].restrained == WALKS_FREELY &&
                   !am_may_be_opposed(traffic, index);
    own->skips -= is_calm;
    return is_calm;
}

// Returns how many claims there are, or -1 when memory runs out.
static int32_t list_claims(traffic_state *traffic) {
    am_run_tasks(traffic->travel->runner, sift_walkers, traffic, traffic->all->count, LIGHT_CHUNK);
    am_clear_crossings(traffic);
    for (int32_t i = 0; i < traffic->all->count; i++) {
        if (traffic->sifted.items[i]) {
            am_announce_way(traffic, i);
        }
    }

    int32_t count = 0;
    for (int32_t i = 0; i < traffic->all->count; i++) {
        if (!traffic->sifted.items[i] || waits_in_refuge(traffic, i) ||
            waits_for_door(traffic, i) || is_passed_over(traffic, i)) {
            continue;
        }
        int32_t first = (int32_t)traffic->crossings.count;
        if (!am_list_crossings(traffic, i)) {
            return -1;
        }
        traffic->claims.items[count++] =
            (passage_claim){i, first, (int32_t)traffic->crossings.count};
    }
    return count;
}

bool am_review_passages(traffic_state *traffic) {
    if (!is_due(traffic->passages_age, REVIEW_INTERVAL)) {
        return true;
    }
    int32_t listed = list_claims(traffic);
    if (listed < 0) {
        return false;
    }

    passage_claim *claims = traffic->claims.items;
    keyed *order = traffic->ranking.items;
    size_t count = 0;
    for (int32_t i = 0; i < listed; i++) {
        if (am_find_passage(traffic, &claims[i])) {
            note_times(traffic, &claims[i]);
            urge_blocker(traffic, claims[i].index);
            order[count++] = (keyed){order_of(traffic, &claims[i]), i};
        } else {
            set_reservation(traffic, claims[i].index, RESERVATION_NONE);
            traffic->reservations[claims[i].index].seconds = 0;
        }
    }
    am_sort(order, order + count, count);
    for (size_t i = 0; i < count; i++) {
        settle(traffic, &claims[order[i].item]);
    }
    for (int32_t i = 0; i < listed; i++) {
        traffic->reservations[claims[i].index].skips = MOST_SKIPS;
    }
    traffic->passages_age = 0;
    return true;
}

// Portals are counted from the end.
void am_shift_reservation(traffic_state *traffic, int32_t index, int32_t gained) {
    reservation *own = &traffic->reservations[index];
    own->passage_start = (int32_t)most(own->passage_start + gained, 0);
    own->passage_end = (int32_t)most(own->passage_end + gained, 0);
}
