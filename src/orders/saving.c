// The stored fields of orders and legs, each with its range. Enums are stored as their numbers.

#include "agents/saving.h"
#include "base/copying.h"
#include "orders/orders.h"

STORED_SIZE_IS(sizeof(orders_state) - sizeof(settlement), 168);
STORED_SIZE_IS(sizeof(brief), 56);
STORED_SIZE_IS(sizeof(leg), 52);
STORED_SIZE_IS(sizeof(order_record), 72);

bool am_orders_prepare_copy(orders_state *to, const orders_state *from) {
    return ARRAY_RESERVE(to->all->memory, to->briefs, from->briefs.count);
}

void am_orders_commit_copy(orders_state *to, const orders_state *from) {
    COPY_ARRAY(briefs);
    to->last_group = from->last_group;
    to->last_party = from->last_party;
    to->party_age = from->party_age;
    to->group_age = from->group_age;
    to->any_repeated = from->any_repeated;
    to->next_routed = from->next_routed;
}

void am_code_pending_orders(codec *bytes, orders_state *orders) {
    CODE_FLAG(bytes, orders->any_repeated);
    CODE_WHOLE(bytes, orders->next_routed, 0, AMBLE_MAX_AGENTS);
}

void am_code_order(codec *bytes, orders_state *orders, int32_t index) {
    const nav_state *nav = orders->nav;
    leg *now = &orders->legs[index];
    CODE_INDEX(bytes, now->state, MOVE_STATES);
    am_code_choices(bytes, orders->all, index);
    CODE_WHOLE(bytes, now->place, 0, nav->places.count);
    am_code_location(bytes, nav, &now->point);
    am_code_location(bytes, nav, &now->home);
    CODE_REAL(bytes, now->slack, 0, VAST);
    am_code_velocity(bytes, &now->wish);
    CODE_WHOLE(bytes, now->refusal, 0, AMBLE_TOO_WIDE);
    CODE_WHOLE(bytes, orders->records[index].redraws, 0, UINT8_MAX);
    CODE_FLAG(bytes, now->stop_is_point);

    given_order *given = &orders->records[index].given;
    CODE_WHOLE(bytes, given->state, 0, GIVEN_AGAIN);
    am_code_location(bytes, nav, &given->point);
    CODE_WHOLE(bytes, given->place, 0, nav->places.count);
    CODE_REAL(bytes, given->drift, 0, VAST);
    CODE_FLAG(bytes, given->pass);
    if (bytes->version >= 2) {
        CODE_FLAG(bytes, given->is_waypoint);
        CODE_FLAG(bytes, now->is_waypoint);
        CODE_FLAG(bytes, now->evades);
        CODE_FLAG(bytes, now->was_pushed);
        CODE_FLAG(bytes, now->is_gathered);
        CODE_WHOLE(bytes, now->link, 0, 2 * nav->links.laid);
    } else {
        now->evades = now->state == MOVE_EVADE;
        now->was_pushed = now->state == MOVE_RETURN;
        now->is_gathered = now->slack > 0 && !has_order(now);
        now->point = now->is_gathered ? location_of(&orders->all->bodies[index]) : now->point;
    }
}

void am_code_trip(codec *bytes, orders_state *orders, int32_t index) {
    const nav_state *nav = orders->nav;
    leg *now = &orders->legs[index];
    trip *journey = &orders->records[index].journey;
    suspended_leg *suspended = &orders->records[index].suspended;
    CODE_WHOLE(bytes, journey->waypoint, 0, nav->walkways.waypoints.count);
    CODE_FLAG(bytes, journey->is_planned);
    CODE_FLAG(bytes, now->diverted);
    if (bytes->version < 2) {
        SKIP_WHOLE(bytes, UINT8_MAX);
        now->diverted |= journey->waypoint != 0;
        now->is_waypoint = now->diverted;
    }
    CODE_INDEX(bytes, suspended->state, MOVE_STATES);
    CODE_WHOLE(bytes, suspended->place, 0, nav->places.count);
    am_code_location(bytes, nav, &suspended->point);
    am_code_location(bytes, nav, &journey->goal);
    CODE_REAL(bytes, journey->beyond, 0, VAST);
}

void am_code_briefs(codec *bytes, orders_state *orders) {
    CODE_WHOLE(bytes, orders->last_group, 0, UINT32_MAX);
    CODE_REAL(bytes, orders->group_age, 0, VAST);
    CODE_WHOLE(bytes, orders->last_party, 0, UINT32_MAX);
    CODE_REAL(bytes, orders->party_age, 0, VAST);
    CODE_ARRAY(bytes, orders->briefs, orders->travel->bearings.count);
    for (size_t i = 0; i < orders->briefs.count; i++) {
        brief *own = &orders->briefs.items[i];
        CODE_REAL(bytes, own->within, 0, VAST);
        am_code_direction(bytes, &own->facing);
        CODE_FLAG(bytes, own->seeks_nearest);
        am_code_agent_id(bytes, &own->leader);
        CODE_WHOLE(bytes, own->group, 0, UINT32_MAX);
        CODE_WHOLE(bytes, own->settlings, 0, 3);
        CODE_FLAG(bytes, own->falls_short);
        CODE_FLAG(bytes, own->is_cut_off);
        CODE_REAL(bytes, own->shortfall, 0, VAST);
        CODE_REAL(bytes, own->looks_in, 0, VAST);
        CODE_WHOLE(bytes, own->told, 0, UINT8_MAX);
        CODE_REAL(bytes, own->told_gap, 0, VAST);
        CODE_WHOLE(bytes, own->resumes, 0, RESUMES_SPOTS);
        CODE_WHOLE(bytes, own->spots, 0, orders->traffic->book.groups.count);
    }
}

const char *am_orders_fault(const orders_state *orders) {
    for (int32_t i = 0; i < orders->all->count; i++) {
        const leg *now = &orders->legs[i];
        const suspended_leg *suspended = &orders->records[i].suspended;
        leg own =
            now->diverted ? (leg){.state = suspended->state, .place = suspended->place} : *now;
        if (is_fixed(&orders->all->agents[i]) && now->state != MOVE_REST) {
            return "a fixed agent is on the move";
        }
        const agent *who = &orders->all->agents[i];
        const brief *terms = brief_of(orders, i);
        if (is_held(who) ? !terms : is_fixed(who) && terms && terms->leader.generation != 0) {
            return "an agent is held or fixed, and its order disagrees";
        }
        if (now->link != 0 && !now->diverted) {
            return "an agent makes for a link on no order";
        }
        if (own.state == MOVE_ENTER && !own.place) {
            return "an agent is to enter no place";
        }
        if (now->diverted && (!has_order(now) || now->state == MOVE_ENTER || !has_order(&own))) {
            return "an agent is diverted from no order";
        }
    }
    return NULL;
}
