// What the caller's orders and changes mean for an agent, whatever it was doing.

#include "orders/amending.h"
#include "orders/briefs.h"
#include "orders/settling.h"
#include "orders/state_machine.h"

void am_orders_enrol(orders_state *orders, int32_t index) {
    am_set_home(orders, index, location_of(&orders->all->bodies[index]), 0);
}

void am_orders_forget(orders_state *orders, int32_t index) {
    am_end_visit(orders->traffic, index);
    drop_route(orders->travel, index);
    am_end_ride(orders->travel, index);
    SLOT_CLEAR(orders->traffic->passes, orders->all->bodies[index].slot);
    SLOT_CLEAR(orders->briefs, orders->all->bodies[index].slot);
}

void am_pursue(orders_state *orders, int32_t index, given_order given) {
    if (!am_amend_order(orders, index, given)) {
        move_state stopping = given.place ? MOVE_ENTER : MOVE_STOP;
        am_end_visit(orders->traffic, index);
        am_set_off(orders, index, given.pass ? MOVE_PASS : stopping, given.place, given.point);
        orders->records[index].given = given;
        orders->legs[index].is_waypoint = given.is_waypoint;
        brief *own = brief_of(orders, index);
        if (own) {
            own->falls_short = own->falls_short && own->group != 0 && own->settlings == 0;
            own->settlings = 0;
            own->is_cut_off = false;
            own->shortfall = own->looks_in = 0;
        }
    }
}

// Returns whether it is held, and so will only do this when it is let go.
static bool defer_if_held(orders_state *orders, int32_t index, resumption resumes) {
    bool waits = is_held(&orders->all->agents[index]);
    if (waits) {
        brief_of(orders, index)->resumes = (uint8_t)resumes;
    }
    return waits;
}

void am_order_send(orders_state *orders, int32_t index, given_order given, brief terms) {
    am_set_brief(orders, index, terms);
    if (defer_if_held(orders, index, RESUMES_ORDER)) {
        orders->records[index].given = given;
    } else {
        am_pursue(orders, index, given);
    }
}

static void give_up_order(orders_state *orders, int32_t index) {
    am_stand(orders, index);
    orders->legs[index].is_gathered = false;
    orders->records[index].given.state = GIVEN_NONE;
}

// Without squaring a number that may be vast.
static vec within_limit(vec velocity) {
    double larger = most(fabs(velocity.x), fabs(velocity.y));
    return larger > AMBLE_MAX_SPEED ? vec_scale(velocity, AMBLE_MAX_SPEED / larger) : velocity;
}

void am_order_drive(orders_state *orders, int32_t index, move_state state, vec velocity) {
    am_set_brief(orders, index, (brief){0});
    if (defer_if_held(orders, index, state == MOVE_DRIVEN ? RESUMES_DRIVEN : RESUMES_GUIDED)) {
        am_keep_wish(orders, index, vec_narrow(within_limit(velocity)));
        return;
    }
    if (!is_driven(&orders->legs[index]) || orders->legs[index].state == MOVE_HALT) {
        am_end_visit(orders->traffic, index);
        give_up_order(orders, index);
        release_ground(orders->all, index);
    }
    am_drive(orders, index, state, vec_narrow(within_limit(velocity)));
}

// One that is only making way for others, or coming back from that, carries on.
void am_order_stop(orders_state *orders, int32_t index) {
    const leg *now = &orders->legs[index];
    am_set_brief(orders, index, (brief){0});
    if (has_order(now) || (is_driven(now) && now->state != MOVE_HALT) ||
        orders->traffic->visits[index].stage != VISIT_NONE) {
        am_end_visit(orders->traffic, index);
        am_halt(orders, index);
    }
    orders->records[index].given.state = GIVEN_NONE;
}

void am_order_filter(orders_state *orders, int32_t index, uint16_t number) {
    bool is_other = orders->all->agents[index].filter != number;
    orders->all->agents[index].filter = number;
    if (is_other && has_order(&orders->legs[index])) {
        am_reconsider(orders, index);
    }
    if (is_other) {
        am_note_opening(orders, index);
    }
}

amble_status am_order_use(orders_state *orders, int32_t index, amble_spots_id spots,
                          amble_error *error) {
    bool waits = is_held(&orders->all->agents[index]);
    amble_status status = waits ? am_check_visit(orders->traffic, index, spots, error)
                                : am_begin_visit(orders->traffic, index, spots, error);
    if (status != AMBLE_OK) {
        return status;
    }
    am_set_brief(orders, index, (brief){0});
    if (defer_if_held(orders, index, RESUMES_SPOTS)) {
        brief_of(orders, index)->spots = spots.number;
    } else {
        give_up_order(orders, index);
    }
    return AMBLE_OK;
}

bool am_hand_out_spots(orders_state *orders) {
    return am_review_spots(orders->traffic, (request_receiver){am_apply_request, orders});
}

void am_make_way(orders_state *orders) {
    am_review_courtesies(orders->traffic, (request_receiver){am_apply_request, orders});
}

static void find_route_anew(orders_state *orders, int32_t index) {
    const leg *now = &orders->legs[index];
    if (now->diverted) {
        am_resume_order(orders, index);
    }
    orders->records[index].journey = (trip){0};
    am_set_home(orders, index, location_of(&orders->all->bodies[index]), now->slack);
    set_reservation(orders->traffic, index, RESERVATION_NONE);
    drop_route(orders->travel, index);
    ask_for_route(orders->travel, index);
}

// One without an order is at home where it now is, unless it has a place in a queue to go back to.
static void stand_anew(orders_state *orders, int32_t index) {
    const visit *stay = &orders->traffic->visits[index];
    location post = orders->legs[index].home;
    if (stay->stage == VISIT_THERE) {
        am_end_visit(orders->traffic, index);
    }
    end_courtesy(orders->traffic, index);
    give_up_order(orders, index);
    if (stay->stage == VISIT_WAITING) {
        am_set_home(orders, index, post, 0);
    }
}

void am_orders_note_jump(orders_state *orders, int32_t index, location from, bool is_resized) {
    const leg *now = &orders->legs[index];
    bool has_moved = !location_equal(from, location_of(&orders->all->bodies[index]));
    am_end_ride(orders->travel, index);
    am_end_stride(orders->travel, index);
    am_note_opening(orders, index);
    if (!am_follow_jump(orders->travel, index, from, is_resized) && !is_driven(now)) {
        if (has_order(now)) {
            find_route_anew(orders, index);
        } else if (has_moved || is_on_route(&orders->travel->travellers[index])) {
            stand_anew(orders, index);
        }
    }
    am_steer(orders->travel, index);
}
