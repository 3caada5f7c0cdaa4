// What a change of the map means for each agent. Most are not concerned, and keep their routes.

#include "agents/placing.h"
#include "orders/settling.h"
#include "orders/state_machine.h"

// Whether a way that goes by what has changed could be as cheap as its own. With links, or to a
// place that may have other parts, there is no telling how far that is from the goal.
static bool may_gain(const orders_state *orders, int32_t index, const map_change *change) {
    const traveller *who = &orders->travel->travellers[index];
    const leg *now = &orders->legs[index];
    grid_point at = orders->all->bodies[index].at;
    tariff prices =
        tariff_for(&orders->nav->ways, nav_filter(orders->nav, orders->all->agents[index].filter));
    double to_go = metres_to_go(orders->travel, index) + orders->records[index].journey.beyond;
    double reach =
        to_go *
            most((who->price > 0 ? who->price : 1) / walking_price(am_least_price(&prices)), 1) +
        orders->all->bodies[index].radius;
    bool knows_end = orders->nav->links.laid == 0 && !seeks_place(now);
    bool may = is_near_boxes(&change->short_cuts, at, now->link != 0 ? INFINITY : reach);
    for (int i = 0; i < change->opened.count; i++) {
        grid_box box = change->opened.items[i];
        may |= now->link != 0 ||
               grid_distance_to_box(at, box) +
                       (knows_end ? grid_distance_to_box(who->way.end[0], box) : 0) <=
                   reach;
    }
    return may;
}

static void heed_carving(orders_state *orders, int32_t index, const map_change *change) {
    travel_state *travel = orders->travel;
    const body *self = &orders->all->bodies[index];
    if (is_on_route(&travel->travellers[index]) &&
        !am_renumber_route(travel, index, change->carved)) {
        set_reservation(orders->traffic, index, RESERVATION_NONE);
        drop_route(travel, index);
        ask_for_route(travel, index);
    } else if (is_on_route(&travel->travellers[index])) {
        am_renumber_reservation(orders->traffic, index, change->carved);
    }
    if (is_near_boxes(&change->blocked, self->at,
                      (FURTHEST_STRIDE + 2) * self->radius + self->speed * BEAT)) {
        am_end_stride(travel, index);
    }
}

static void heed_rules(orders_state *orders, int32_t index) {
    am_end_stride(orders->travel, index);
    am_note_climb(orders->all, index);
    hold_at_gate(orders->traffic, index, WALKS_FREELY);
    if (is_on_route(&orders->travel->travellers[index])) {
        am_note_doors(orders->travel, index);
    }
    if (!orders->all->strides[index].is_aloft) {
        am_steer_calmly(orders->travel, index);
    }
}

void am_heed_change(orders_state *orders, const map_change *change) {
    bool opens = change->opened.count + change->short_cuts.count > 0;
    for (int32_t i = 0; i < orders->all->count; i++) {
        const leg *now = &orders->legs[i];
        if (change->carved) {
            heed_carving(orders, i, change);
        }
        if (change->has_new_rules) {
            heed_rules(orders, i);
        }
        if (opens || change->has_new_rules) {
            am_note_opening(orders, i);
        }
        bool is_shut_out = now->link != 0 && link_with(&orders->nav->links, now->link - 1)->is_off;
        if (is_shut_out || (change->has_new_rules && has_order(now)) ||
            (opens && has_order(now) &&
             (now->refusal != AMBLE_OK ||
              (is_walking(orders->travel, i) && may_gain(orders, i, change))))) {
            am_reconsider(orders, i);
        }
    }
}
