// Orders: what each agent is doing. This module alone decides which leg an agent is on. It takes
// the caller's orders, travel's flags and traffic's requests, and state_machine.c makes every
// change.

#ifndef AMBLE_ORDERS_ORDERS_H
#define AMBLE_ORDERS_ORDERS_H

#include "base/codec.h"
#include "traffic/traffic.h"

typedef enum given_state {
    GIVEN_NONE,
    GIVEN_ONCE,
    GIVEN_AGAIN, // after it arrived, which the next step is to say again
} given_state;

// The caller's last order, for as long as the agent is carrying it out or stands where it led.
typedef struct given_order {
    location point;
    uint32_t place;
    float drift; // metres that the point has moved since the last search
    uint8_t state;
    bool pass, is_waypoint;
} given_order;

// An agent's legs are a stack of two. While a diversion is on top, the order's own leg waits here.
typedef struct suspended_leg {
    uint8_t state;
    uint32_t place;
    location point;
} suspended_leg;

// An order's way along the walkways. All zeros is one for which they have not been considered yet.
typedef struct trip {
    uint32_t waypoint; // the number of the one that it makes for, or zero
    bool is_planned;
    location goal; // where the order's own route would end
    float beyond;  // metres from the diversion's point to there
} trip;

typedef struct order_record {
    given_order given;
    suspended_leg suspended;
    trip journey;
    uint8_t redraws; // of its point in a place, after ones behind shut doors
} order_record;

// What a held agent goes on with.
typedef enum resumption {
    RESUMES_NOTHING,
    RESUMES_ORDER,
    RESUMES_DRIVEN,
    RESUMES_GUIDED,
    RESUMES_SPOTS,
} resumption;

// The terms of an order that few have. All zeros is none.
typedef struct brief {
    float within; // metres
    float_vec facing;
    bool seeks_nearest;
    amble_agent_id leader;
    uint32_t group; // its number

    // How it is going:
    uint8_t settlings; // times that it has taken another point for one that it cannot reach
    bool falls_short;
    bool is_cut_off; // from its target, so that being in range of that is not arriving
    float shortfall; // metres from the point that it took to its target
    float looks_in;  // seconds until it sees whether a way has opened; zero if none may have
    uint8_t told;    // a follower's last event, plus one; zero once it is worth another
    float told_gap;  // metres to its leader then
    uint8_t resumes;
    uint32_t spots; // their number, if it resumes those
} brief;

// The last point that was found for one who cannot reach its target. Others share it in one step.
typedef struct settlement {
    cell_flood reach;
    bool is_current;
    route_request request;
    location point;
} settlement;

typedef struct orders_state {
    nav_state *nav;
    roster *all;
    travel_state *travel;
    traffic_state *traffic;

    // Columns of the roster:
    leg *legs;
    order_record *records;

    ARRAY(brief) briefs; // a slot table
    uint32_t last_group, last_party;
    float group_age, party_age; // seconds since those were reviewed

    // Scratch:
    settlement settled;
    ARRAY(struct marcher) marchers;
    ARRAY(keyed) ranking;
    index_list spliced; // edges

    bool any_repeated;
    int32_t next_routed; // the agent that is served first, if the last step left some waiting
} orders_state;

// Null if it has none.
static inline brief *brief_of(const orders_state *orders, int32_t index) {
    return orders->briefs.count > 0 ? SLOT_ENTRY(orders->briefs, orders->all->bodies[index].slot)
                                    : NULL;
}

void am_orders_connect(orders_state *orders, traffic_state *traffic);

// What the caller asks of an agent. Each has been checked.
// Terms other than none need the first, which is false when memory runs out.
bool am_reserve_brief(orders_state *orders, int32_t index);
void am_order_send(orders_state *orders, int32_t index, given_order given, brief terms);
bool am_order_group(orders_state *orders, const int32_t *indices, int32_t count, location point,
                    brief terms);
bool am_form_party(orders_state *orders, const int32_t *indices, int32_t count);
amble_status am_order_hold(orders_state *orders, int32_t index, bool held, amble_error *error);
void am_order_drive(orders_state *orders, int32_t index, move_state state, vec velocity);
void am_order_stop(orders_state *orders, int32_t index);
void am_order_filter(orders_state *orders, int32_t index, uint16_t number);
amble_status am_order_use(orders_state *orders, int32_t index, amble_spots_id spots,
                          amble_error *error);

// The agent has just been added; has been moved or resized without walking; or is to be removed.
void am_orders_enrol(orders_state *orders, int32_t index);
void am_orders_note_jump(orders_state *orders, int32_t index, location from, bool is_resized);
void am_orders_forget(orders_state *orders, int32_t index);

// The parts of a step. Those that return a bool are false when memory runs out.
bool am_answer_repeats(orders_state *orders);
bool am_review_briefs(orders_state *orders);
void am_note_settlers_step(orders_state *orders); // once it can no longer fail and be retried
void am_heed_change(orders_state *orders, const map_change *change);
void am_take_turns_at_links(orders_state *orders);
bool am_hand_out_spots(orders_state *orders);
bool am_give_routes(orders_state *orders);
bool am_review_parties(orders_state *orders);
void am_see_to_flags(orders_state *orders);
void am_carry_riders(orders_state *orders);
void am_make_way(orders_state *orders);

// The points that one on the walkways means to pass after the one that it is diverted to, ending
// with its goal. Returns how many it wrote. Only a search's scratch changes.
size_t am_trip_ahead(orders_state *orders, int32_t index, amble_location *points, size_t room);

// Saving and restoring. The roster copies the columns. The last says what is wrong with a state
// that has been decoded, or is null.
bool am_orders_prepare_copy(orders_state *to, const orders_state *from);
void am_orders_commit_copy(orders_state *to, const orders_state *from);
void am_code_pending_orders(codec *bytes, orders_state *orders);
void am_code_order(codec *bytes, orders_state *orders, int32_t index);
void am_code_trip(codec *bytes, orders_state *orders, int32_t index);
void am_code_briefs(codec *bytes, orders_state *orders);
const char *am_orders_fault(const orders_state *orders);

#endif
