// Traffic: whatever agents wait for or share. It decides who may go through a narrow passage, who
// waits at a shut door, who is next at a gate or on a link, who gets which spot, who had better go
// round a jam, and who is in the way.
//
// It may hold a walker back, or change its route to the same goal. It never gives an agent another
// leg: for that it returns a request, which orders apply.

#ifndef AMBLE_TRAFFIC_TRAFFIC_H
#define AMBLE_TRAFFIC_TRAFFIC_H

#include "traffic/spots.h"
#include "travel/travel.h"

// An agent's standing at the next passage that is too narrow for two, or at a shut door.
typedef enum reservation_state {
    RESERVATION_NONE,
    RESERVATION_WAITING, // the passage is in use the other way
    RESERVATION_HALTED,  // likewise, and it is near enough to stop
    RESERVATION_GRANTED,
    RESERVATION_ENTERED, // it is past turning back
} reservation_state;

#define NO_PORTAL (1 << 30) // in place of the contested one, for a wait at a door

// Portals are given by their indices in the corridor.
typedef struct reservation {
    uint8_t state;
    uint8_t at_link, at_gate; // restraints, while it waits its turn at one
    bool is_busy;             // whether more than a few were lately bound through the same portals

    // That it has waited for its turn; or with a grant, that its side has kept others waiting.
    float seconds;
    float inside_for; // seconds since it was last granted

    int32_t passage_start, passage_end; // its first and last portals
    int32_t passage_exit;               // the last, as an edge
    int32_t contested;                  // while it is refused: a portal that the other side has
} reservation;

typedef struct jam_mark {
    int32_t portal;
    float delay;
} jam_mark;

// What traffic had written on a network when it was saved.
typedef struct network_marks {
    uint64_t mesh; // its fingerprint
    ARRAY(jam_mark) jams;
} network_marks;

// An agent that has left its own place to let another by.
typedef struct courtesy {
    amble_agent_id asker; // all zeros while it has not
    location own_place;
    location met_at; // where it was when it was asked
    float seconds;   // that it has stood, since that one first asked
    int32_t times;   // that it has made way on this order
} courtesy;

// A portal that walkers are bound through in the review in hand. Each array has an entry for either
// direction.
typedef struct portal_use {
    int32_t key;
    float largest_radius;
    uint32_t shown[2], heeded[2];          // teams
    int32_t bound[2], near[2], queuing[2]; // how many; and how many of those are slowed
    bool is_awaited[2];                    // by somebody who has halted for it
    bool held[2];
    float held_for[2], wanted_for[2]; // in seconds, the most of any reservation
} portal_use;

// One walker's way through such a portal.
typedef struct portal_crossing {
    int32_t key; // the portal's number
    int32_t use, side;
    int32_t portal; // the corridor's index
    float width;
    float distance; // along the route
} portal_crossing;

// A walker's crossings, and the run of them that it claims.
typedef struct passage_claim {
    int32_t index; // of the agent
    int32_t first, end;
} passage_claim;

// A walker's place in the queue for the bottleneck ahead of it.
typedef struct queue_place {
    int32_t bottleneck; // a portal, or NOWHERE
    float wait;         // seconds, for those ahead of it
    bool looks;         // for another way
} queue_place;

// How far a round of reviews has got, in seconds since it began.
typedef struct rota {
    float age;
    float done; // the age up to which it has been seen to
} rota;

typedef struct traffic_state {
    heap *memory;
    nav_state *nav;
    roster *all;
    travel_state *travel;

    // Columns of the roster:
    reservation *reservations;
    visit *visits;
    courtesy *courtesies;

    spot_book book;
    rota passage_rota, jam_rota, courtesy_rota, link_rota, gate_rota;
    gate_passes passes;
    uint8_t link_reviews; // since queues were last told to reconsider
    bool is_odd_round;    // of passages
    network_marks marks;  // only in a snapshot

    // Scratch:
    ARRAY(uint8_t) sifted;
    uint16_t review_count; // of passages; only its changing matters
    bool spares_the_quiet; // in every other round
    ARRAY(keyed) ranking;
    ARRAY(passage_claim) claims;
    ARRAY(portal_use) uses;
    ARRAY(int32_t) use_table;         // a hash table of their indices, from 1
    ARRAY(portal_crossing) crossings; // each worker has an equal share of its capacity
    ARRAY(queue_place) queue_places;
} traffic_state;

typedef enum request_kind {
    REQUEST_WALK_TO,    // a spot, or somewhere to wait for one
    REQUEST_MAKE_WAY,   // by going to the point
    REQUEST_ARRIVE,     // where it is
    REQUEST_GATHER,     // likewise, as one of those who have the same goal
    REQUEST_GO_BACK,    // to its own place
    REQUEST_RECONSIDER, // the link that it is making for
} request_kind;

typedef struct traffic_request {
    request_kind kind;
    int32_t index; // of the agent
    location point;
} traffic_request;

// Takes each request of a review, and applies it before the review goes on.
typedef struct request_receiver {
    void (*receive)(void *context, traffic_request request);
    void *context;
} request_receiver;

#define REVIEW_INTERVAL 0.2F // seconds between reviews of passages, of spots and of courtesies

// Steps that add up to the interval may fall short of it by rounding. All in seconds.
static inline bool is_due(float age, float interval) {
    const float rounding = 1e-4F;
    return age >= interval - rounding;
}

// Whether it makes less than half of its speed along its route.
static inline bool is_slowed(const body *self) {
    return vec_dot(vec_widen(self->velocity), vec_widen(self->direction)) < self->speed / 2;
}

static inline restraint restraint_of(const reservation *own) {
    restraint told = own->state == RESERVATION_HALTED    ? HALTS
                     : own->state == RESERVATION_WAITING ? GIVES_WAY
                                                         : WALKS_FREELY;
    told = own->at_gate > told ? own->at_gate : told;
    return own->at_link > told ? own->at_link : told;
}

// A reservation belongs to a route, so whoever gives an agent another route, or none, ends it
// first.
static inline void set_reservation(const traffic_state *traffic, int32_t index,
                                   reservation_state state) {
    traffic->reservations[index].state = (uint8_t)state;
    restrain(traffic->travel, index, restraint_of(&traffic->reservations[index]));
}

static inline void hold_at_link(const traffic_state *traffic, int32_t index, restraint told) {
    traffic->reservations[index].at_link = (uint8_t)told;
    restrain(traffic->travel, index, restraint_of(&traffic->reservations[index]));
}

static inline void hold_at_gate(const traffic_state *traffic, int32_t index, restraint told) {
    traffic->reservations[index].at_gate = (uint8_t)told;
    restrain(traffic->travel, index, restraint_of(&traffic->reservations[index]));
}

static inline void record_visit(const traffic_state *traffic, int32_t index, visit stay,
                                float_vec facing) {
    traffic->visits[index] = stay;
    traffic->travel->travellers[index].is_queuing = stay.stage == VISIT_WAITING;
    traffic->travel->travellers[index].facing = facing;
}

static inline void set_visit(const traffic_state *traffic, int32_t index, visit stay,
                             float_vec facing) {
    am_end_stride(traffic->travel, index);
    rouse(traffic->travel, index);
    record_visit(traffic, index, stay, facing);
}

static inline bool is_making_way(const traffic_state *traffic, int32_t index) {
    return traffic->courtesies[index].asker.generation != 0;
}

// Whatever the agent does next, it is not going back to a place that it left for somebody.
static inline void end_courtesy(const traffic_state *traffic, int32_t index) {
    traffic->courtesies[index] = (courtesy){0};
}

void am_traffic_connect(traffic_state *traffic, travel_state *travel);
void am_traffic_note_step(traffic_state *traffic);

// The reviews, each of which runs only when it is due. The first makes room for them all. They are
// false when memory runs out.
bool am_traffic_reserve(traffic_state *traffic);
bool am_review_jams(traffic_state *traffic);
bool am_review_passages(traffic_state *traffic);
bool am_review_gates(traffic_state *traffic);
void am_review_links(traffic_state *traffic, request_receiver orders);
bool am_review_spots(traffic_state *traffic, request_receiver orders);
void am_review_courtesies(traffic_state *traffic, request_receiver orders);

// Whether one who is at this end of a link may get on now. If so, its place is taken.
bool am_admit(const traffic_state *traffic, int32_t index, int32_t way);

// Moves lifts on by a step, and ends the rides of those who get out.
void am_run_lifts(traffic_state *traffic);

// The next on the agent's route, if that is near. Its door is NOWHERE if there is none.
wall am_next_gate(const traffic_state *traffic, int32_t index);

// Whether its route should go round jams.
bool am_heeds_jams(const traffic_state *traffic, int32_t index);

// What the agent is waiting for, if anything.
amble_wait am_wait_of(const traffic_state *traffic, int32_t index);

// The mesh has been carved, and the agent has kept its route.
void am_renumber_reservation(traffic_state *traffic, int32_t index, const carver *carved);

// The end of the agent's corridor has gained so many portals.
void am_shift_reservation(traffic_state *traffic, int32_t index, int32_t gained);

// Spots:

amble_status am_add_spots(traffic_state *traffic, const amble_spots_def *def, amble_spots_id *id,
                          amble_error *error);
spot_group *am_find_spots(const traffic_state *traffic,
                          amble_spots_id id); // null if there are none

amble_status am_check_visit(const traffic_state *traffic, int32_t index, amble_spots_id spots,
                            amble_error *error);

// Gives up any other visit, and joins the queue for these spots. On failure nothing changes.
amble_status am_begin_visit(traffic_state *traffic, int32_t index, amble_spots_id spots,
                            amble_error *error);
void am_end_visit(traffic_state *traffic, int32_t index);

// Whether it is bound for a spot behind a door that it takes to be shut for good, while another of
// the group, free or not, is behind none.
bool am_is_shut_out_of_spot(const traffic_state *traffic, int32_t index);

// Its body may have another radius, and so take up more of its spot.
void am_note_size(traffic_state *traffic, int32_t index);

// For an agent that has ended a walk. False if that was only to somewhere to wait.
bool am_visit_arrive(traffic_state *traffic, int32_t index);
void am_retake_spot(traffic_state *traffic, int32_t index); // after making way
bool am_is_seated(const traffic_state *traffic, int32_t index);

// Where to stop:

// Picks a point in one part of the agent's place. False if it finds none.
bool am_pick_stop(const traffic_state *traffic, int32_t index, int32_t part, location *point);

#endif
