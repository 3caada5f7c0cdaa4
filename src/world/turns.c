// Taking turns at passages that are too narrow for two.
//
// A passage is found on each agent's own route: a run of narrow portals with no room to pass
// between them. An agent claims all of a passage or none of it. Claims are settled afresh a few
// times a second: those past turning back first, then those who have waited long, then the rest.
// Whoever finds a portal marked the other way waits short of the passage, and gives way to all.

#include "route/sight.h"
#include "world/world.h"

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

// The order in which claims are settled.
typedef enum urgency {
    INSIDE,
    OVERDUE,
    GRANTED,
    NEAR,
    DISTANT
} urgency;

struct passage_claim {
    int32_t index;       // of the agent
    int32_t first, last; // the corridor's indices of the passage's portals; first >= last
    float distance;
    urgency need;
};

typedef struct review {
    amble_world *world;
    network *ways;
    const navmesh *mesh;
    double narrow; // metres: a way of less than this has one lane

    uint32_t number;
} review;

static bool is_narrow(const review *turns, int32_t edge) {
    return edge_length(turns->mesh, edge) < turns->narrow;
}

static bool is_confined(const review *turns, int32_t edge) {
    return turns->mesh->twins[edge] == NOWHERE ||
           am_network_room(turns->ways, edge) < turns->narrow;
}

static int32_t passage_end(const review *turns, const corridor *way, int32_t first) {
    int32_t last = first;
    bool confined = true;
    for (int32_t i = first - 1; i >= 0; i--) {
        vec end = vec_scale(vec_add(edge_left(turns->mesh, way->edges[last]),
                                    edge_right(turns->mesh, way->edges[last])),
                            0.5);
        confined = confined && is_confined(turns, way->edges[i]);
        if (!confined && edge_distance(turns->mesh, way->edges[i], end) > SHORT_BREAK) {
            break;
        }
        if (is_narrow(turns, way->edges[i])) {
            last = i;
            confined = true;
        }
    }
    return last;
}

// False if there is no passage within LOOK_AHEAD.
static bool find_passage(const review *turns, const corridor *way, vec at, passage_claim *claim) {
    double distance = 0;
    for (int32_t i = way->count - 1; i >= 0 && distance <= LOOK_AHEAD; i--) {
        distance = most(distance, edge_distance(turns->mesh, way->edges[i], at));
        if (distance <= LOOK_AHEAD && is_narrow(turns, way->edges[i])) {
            claim->first = i;
            claim->last = passage_end(turns, way, i);
            claim->distance = (float)distance;
            return true;
        }
    }
    return false;
}

// Whether there is no room to let anybody by between the agent and the passage.
static bool is_hemmed_in(const review *turns, const corridor *way, int32_t first) {
    bool confined = true;
    for (int32_t edge = 3 * way->triangle; edge < 3 * way->triangle + 3; edge++) {
        confined = confined && is_confined(turns, edge);
    }
    for (int32_t i = first; confined && i < way->count; i++) {
        confined = is_confined(turns, way->edges[i]);
    }
    return confined;
}

static bool is_still_inside(const review *turns, const agent *who, vec at) {
    // One that gets nowhere for long has to ask again.
    if (who->turn != TURN_ENTERED || least(who->stalled_for, who->waited) > 2 * PATIENCE) {
        return false;
    }
    return who->way.count > who->passage_end ||
           edge_distance(turns->mesh, who->passage_exit, at) < CLEARED;
}

// As of the given review.
static opposition opposition_to(const review *turns, const corridor *way,
                                const passage_claim *claim, uint32_t number) {
    opposition against = {0};
    for (int32_t i = claim->last; i <= claim->first; i++) {
        const edge_use *use = &turns->ways->uses[turns->mesh->twins[way->edges[i]]];
        against.wanted |= use->wanted == number;
        if (use->held == number) {
            against.held = true;
            against.tenure = (float)most(against.tenure, (float)(number - use->held_since) *
                                                             turns->world->turns_age);
        }
    }
    return against;
}

static urgency urgency_of(const review *turns, const agent *who, const passage_claim *claim) {
    bool was_granted = who->turn == TURN_GRANTED;
    bool is_cornered = who->turn == TURN_HALTED && who->pushed_for > CORNERED_TIME;
    if ((was_granted && claim->distance < COMMITTED) || is_cornered ||
        (who->turn == TURN_NONE && is_hemmed_in(turns, &who->way, claim->first))) {
        return INSIDE;
    }
    if (claim->distance > CLAIMING) {
        return DISTANT;
    }
    if (was_granted) {
        return GRANTED;
    }
    // A whole side becomes overdue at once. One agent's own wait counts too, as a long passage
    // may be held in parts by streams that each have it only briefly.
    float tenure = opposition_to(turns, &who->way, claim, turns->number - 1).tenure;
    return tenure > PATIENCE || who->waited > 3 * PATIENCE || who->priority > 0 ? OVERDUE : NEAR;
}

static double distance_to_shut_door(const review *turns, const agent *who, const body *self) {
    double distance = 0;
    for (int32_t i = who->way.count - 1; i >= 0 && distance <= LOOK_AHEAD; i--) {
        distance =
            most(distance, edge_distance(turns->mesh, who->way.edges[i], grid_metres(self->at)));
        if (distance > self->radius && network_is_shut(turns->ways, who->way.edges[i])) {
            return distance;
        }
    }
    return who->end_is_barred ? am_metres_to_go(who, self) : INFINITY;
}

// Those whose way is through a shut door wait as they would for their turn, unless they are in it.
static bool waits_for_door(const review *turns, agent *who, const body *self) {
    double distance = who->behind_door ? distance_to_shut_door(turns, who, self) : INFINITY;
    if (distance > LOOK_AHEAD) {
        return false;
    }
    who->turn = distance < HALTING ? TURN_HALTED : TURN_WAITING;
    who->pushed_for = 0;
    return true;
}

// False if the agent has no passage to claim.
static bool make_claim(const review *turns, int32_t index, passage_claim *claim) {
    agent *who = &turns->world->all.agents[index];
    vec at = grid_metres(turns->world->all.bodies[index].at);
    *claim = (passage_claim){.index = index};
    if (who->turn == TURN_GRANTED && who->way.count <= who->passage_end) {
        who->turn = TURN_ENTERED;
    }
    if (is_still_inside(turns, who, at)) {
        claim->first = who->way.count - 1;
        claim->last = who->passage_end;
        return true;
    }

    if (who->way.narrowest > turns->narrow || !find_passage(turns, &who->way, at, claim)) {
        who->turn = TURN_NONE;
        who->waited = 0;
        return false;
    }
    who->passage_end = claim->last;
    who->passage_exit = who->way.edges[claim->last];
    claim->need = urgency_of(turns, who, claim);
    return true;
}

static void mark_edge(const review *turns, int32_t edge, bool held) {
    if (held) {
        am_network_hold(turns->ways, edge, turns->number);
    } else {
        turns->ways->uses[edge].wanted = turns->number;
    }
}

static void mark(const review *turns, const agent *who, const passage_claim *claim, bool held) {
    mark_edge(turns, who->passage_exit, held);
    for (int32_t i = claim->last; i <= claim->first; i++) {
        if (is_narrow(turns, who->way.edges[i])) {
            mark_edge(turns, who->way.edges[i], held);
        }
    }
}

// The way to step so as to leave those coming out a lane, or zero if the agent is clear of it.
static float_vec out_of_lane(const review *turns, int32_t mouth, const body *self) {
    vec left = edge_left(turns->mesh, mouth);
    vec right = edge_right(turns->mesh, mouth);
    vec across = vec_unit(vec_sub(left, right));
    vec offset = vec_sub(grid_metres(self->at), vec_scale(vec_add(left, right), 0.5));
    double aside = vec_dot(offset, across);
    bool is_in_lane = fabs(aside) < turns->narrow / 2 + self->radius &&
                      within(vec_cross(across, offset), 0, LANE_LENGTH);
    return is_in_lane ? vec_narrow(vec_scale(across, aside > 0 ? 1 : -1)) : (float_vec){0, 0};
}

static void settle(const review *turns, const passage_claim *claim) {
    agent *who = &turns->world->all.agents[claim->index];
    opposition against = opposition_to(turns, &who->way, claim, turns->number);
    if (claim->need != INSIDE && (against.held || against.wanted)) {
        who->turn = claim->distance < HALTING ? TURN_HALTED : TURN_WAITING;
        who->aside = out_of_lane(turns, who->way.edges[claim->first],
                                 &turns->world->all.bodies[claim->index]);
        bool is_in_lane = who->aside.x != 0 || who->aside.y != 0;
        who->sidling_for = is_in_lane ? turns->world->turns_age + turns->world->seconds * 1.5F : 0;
        who->waited += claim->need == DISTANT ? 0 : turns->world->turns_age;
        if (claim->need == OVERDUE && !against.wanted) {
            mark(turns, who, claim, false);
        }
    } else if (claim->need == DISTANT) {
        who->turn = TURN_NONE;
    } else {
        bool stays = who->turn == TURN_ENTERED && claim->need == INSIDE;
        who->waited = stays ? who->waited + turns->world->turns_age : 0;
        who->turn = claim->need == INSIDE ? TURN_ENTERED : TURN_GRANTED;
        mark(turns, who, claim, true);
    }
}

// By urgency, then the longest wait, then the nearest.
static uint64_t order_of(const agent *who, const passage_claim *claim) {
    uint64_t waited = (uint64_t)least(who->waited * 10, UINT16_MAX);
    return (uint64_t)claim->need << 32 | (UINT16_MAX - waited) << 16 |
           (uint64_t)(claim->distance * 100);
}

// The bodies that can move. Radii are whole multiples of 2^-30 m, so their sum is exact in any
// order.
typedef struct census {
    const roster *all;
    atomic_llong count, radii;
} census;

static const double RADIUS_UNIT = 0x1p-30;

static void count_bodies(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    census *total = data;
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
static double one_lane_width(const amble_world *world) {
    census total = {.all = &world->all};
    am_run_tasks(&world->runner, count_bodies, &total, world->all.count, LIGHT_CHUNK);
    double sum = (double)total.radii * RADIUS_UNIT;
    return total.count > 1 ? 4 * sum / (double)total.count + PASSING_ROOM : 0;
}

// Gives a notice to each walker that may have a passage or a door ahead, or has just had one.
static void sift_walkers(void *data, int worker, int32_t first, int32_t end) {
    (void)worker;
    const review *turns = data;
    const roster *all = &turns->world->all;
    for (int32_t i = first; i < end; i++) {
        prefetch_errands(all, i);
        const agent *who = &all->agents[i];
        all->notices[i] = is_walking(who) && network_of(turns->world, who) == turns->ways &&
                          (who->way.narrowest <= turns->narrow || who->behind_door ||
                           who->turn != TURN_NONE || who->waited != 0);
    }
}

static void review_network(amble_world *world, network *ways) {
    ways->held_count = 0;
    roster *all = &world->all;
    review turns = {world, ways, ways->mesh, one_lane_width(world), world->turn_reviews + 2};
    am_run_tasks(&world->runner, sift_walkers, &turns, all->count, LIGHT_CHUNK);

    keyed *order = world->ranking.items;
    passage_claim *claims = world->claims.items;
    int32_t count = 0;
    for (int32_t i = 0; i < all->count; i++) {
        if (all->notices[i] && !waits_for_door(&turns, &all->agents[i], &all->bodies[i]) &&
            make_claim(&turns, i, &claims[count])) {
            order[count] = (keyed){order_of(&all->agents[i], &claims[count]), count};
            count++;
        }
    }
    am_sort(order, order + count, (size_t)count);
    for (int32_t i = 0; i < count; i++) {
        settle(&turns, &claims[order[i].item]);
    }
}

bool am_review_turns(amble_world *world) {
    if (!ARRAY_RESERVE(&world->memory, world->claims, world->all.count)) {
        return false;
    }
    if (!is_due(world->turns_age, REVIEW_INTERVAL)) {
        return true;
    }
    for (int i = 0; i < NETWORKS && world->ways[i].mesh; i++) {
        review_network(world, &world->ways[i]);
    }
    world->turn_reviews++;
    world->turns_age = 0;
    return true;
}
