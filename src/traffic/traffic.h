// Traffic: whatever agents wait for or share. It decides who may go through a narrow passage, who
// waits at a shut door, who gets which spot, who had better go round a jam, and who is in the way.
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

typedef struct reservation {
    uint8_t state;
    float waited;         // seconds for its turn, or since it entered
    int32_t passage_end;  // the corridor's index of the passage's last portal
    int32_t passage_exit; // and that portal
} reservation;

typedef struct jam_mark {
    int32_t portal;
    float delay;
} jam_mark;

typedef struct held_mark {
    int32_t edge;
    uint32_t reviews; // before the last, in an unbroken run of which it was held
} held_mark;

// What traffic had written on a network when it was saved.
typedef struct network_marks {
    uint64_t mesh; // its fingerprint; zero if the network is not in use
    ARRAY(jam_mark) jams;
    ARRAY(held_mark) held;
} network_marks;

// The order in which claims are settled.
typedef enum urgency {
    CLAIM_INSIDE,
    CLAIM_OVERDUE,
    CLAIM_GRANTED,
    CLAIM_NEAR,
    CLAIM_DISTANT
} urgency;

typedef struct passage_claim {
    int32_t index;       // of the agent
    int32_t first, last; // the corridor's indices of the passage's portals; first >= last
    float distance;
    urgency need;
} passage_claim;

// A walker's place in the queue for the bottleneck ahead of it.
typedef struct queue_place {
    int32_t bottleneck; // a portal, or NOWHERE
    float wait;         // metres' worth, for those ahead of it
    bool at_back;
} queue_place;

typedef struct traffic_state {
    heap *memory;
    nav_state *nav;
    roster *all;
    travel_state *travel;
    const neighbour_grid *grid; // of the last step

    // Columns of the roster:
    reservation *reservations;
    visit *visits;

    spot_book book;
    float passages_age, jams_age; // seconds since their last reviews
    uint32_t passage_reviews;
    network_marks marks[NETWORKS]; // only in a snapshot

    // Scratch:
    ARRAY(uint8_t) sifted;
    ARRAY(keyed) ranking;
    ARRAY(passage_claim) claims;
    ARRAY(queue_place) queue_places;
} traffic_state;

typedef enum request_kind {
    REQUEST_NOTHING,
    REQUEST_WALK_TO,    // a spot, or somewhere to wait for one
    REQUEST_CLEAR_SPOT, // by making the point its home
    REQUEST_MAKE_WAY,   // likewise, for a walker
    REQUEST_SKIRT,      // somebody seated, by passing the point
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

// Steps that add up to the interval may fall short of it by rounding. All in seconds.
static inline bool is_due(float age, float interval) {
    const float rounding = 1e-4F;
    return age >= interval - rounding;
}

// A reservation belongs to a route, so whoever gives an agent another route, or none, ends it
// first.
static inline void set_reservation(const traffic_state *traffic, int32_t index,
                                   reservation_state state) {
    traffic->reservations[index].state = (uint8_t)state;
    traffic->travel->travellers[index].restrained = state == RESERVATION_HALTED    ? HALTS
                                                    : state == RESERVATION_WAITING ? GIVES_WAY
                                                                                   : WALKS_FREELY;
}

static inline void set_visit(const traffic_state *traffic, int32_t index, visit stay,
                             float_vec facing) {
    traffic->visits[index] = stay;
    traffic->travel->travellers[index].is_queuing = stay.stage == VISIT_WAITING;
    traffic->travel->travellers[index].facing = facing;
}

void am_traffic_connect(traffic_state *traffic, travel_state *travel, const neighbour_grid *grid);
void am_traffic_note_step(traffic_state *traffic);

// The reviews, each of which runs only when it is due. The first makes room for them all. They are
// false when memory runs out.
bool am_traffic_reserve(traffic_state *traffic);
bool am_review_jams(traffic_state *traffic);
void am_review_passages(traffic_state *traffic);
void am_review_spots(traffic_state *traffic, request_receiver orders);

// The end of the agent's corridor has gained so many portals.
void am_shift_reservation(traffic_state *traffic, int32_t index, int32_t gained);

// Spots:

amble_status am_add_spots(traffic_state *traffic, const amble_spots_def *def, amble_spots_id *id,
                          amble_error *error);
spot_group *am_find_spots(const traffic_state *traffic,
                          amble_spots_id id); // null if there are none

// Gives up any other visit, and joins the queue for these spots. On failure nothing changes.
amble_status am_begin_visit(traffic_state *traffic, int32_t index, amble_spots_id spots,
                            amble_error *error);
void am_end_visit(traffic_state *traffic, int32_t index);

// Its body may have another radius, and so take up more of its spot.
void am_note_size(traffic_state *traffic, int32_t index);

// For an agent that has ended a walk. False if that was only to somewhere to wait.
bool am_visit_arrive(traffic_state *traffic, int32_t index);
bool am_is_seated(const traffic_state *traffic, int32_t index);

// Where to stop:

// Picks a point in one part of the agent's place. False if it finds none.
bool am_pick_stop(const traffic_state *traffic, int32_t index, int32_t part, location *point);

// For a walker who is held up by somebody standing:

// Whether its goal is taken, and it is as near as those there allow.
bool am_is_near_enough(traffic_state *traffic, int32_t index);

// May ask the other to make way; or the walker to go round, if the other is seated.
traffic_request am_clear_way(traffic_state *traffic, int32_t index);
traffic_request am_pass_sitter(const traffic_state *traffic, int32_t index);

#endif
