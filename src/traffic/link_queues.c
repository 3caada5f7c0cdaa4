// Taking turns at links. Walkers wait as they do at a narrow passage: the nearest few on the side
// whose turn it is go on, and the others give way, and halt short of the end.

#include "traffic/queue.h"
#include "traffic/rota.h"

// One side keeps a link until the other has waited so many seconds, and so many crossings.
static const float TURN = 10;
static const float TURN_CROSSINGS = 3;

// Seconds unused, after which something is taken to be in the way. Those who wait have stalled by
// then.
static const float BLOCKED = 15;

static const float LANDING = 1; // seconds overdue, for which a rider may well wait for room

static const float LEAST_HEADWAY = 0.5F; // seconds between two who get on at one point

enum {
    RECONSIDERING = 10, // reviews, after which the back of a long queue looks for another way
    BACK_SHARE = 8,     // one in so many
};

bool am_admit(const traffic_state *traffic, int32_t index, int32_t way) {
    const off_mesh_link *one = link_with(&traffic->nav->links, way);
    if (one->lift > 0) {
        return !one->is_off && am_admit_to_lift(traffic, index, way);
    }
    return !one->is_off && one->turn == way % 2 &&
           (one->riders == 0 || (one->way == way % 2 && one->riders < one->capacity));
}

// The end that it makes for, or the lift's stop.
static uint32_t subject_for(const traffic_state *traffic, int32_t index) {
    const link_list *links = &traffic->nav->links;
    int32_t way = traffic->travel->legs[index].link - 1;
    const lift *car = lift_with(links, way);
    return car ? FIRST_LIFT_STOP +
                     (uint32_t)(car->first_stop + link_with(links, way)->stops[way % 2])
               : (uint32_t)way;
}

static bool has_waiters(const traffic_state *traffic, queue line) {
    return line.count > 0 && distance_in(line.entries[0]) <
                                 QUEUING * traffic->all->bodies[line.entries[0].item].radius;
}

// How many will have landed in so many seconds.
static int32_t landing_within(const traffic_state *traffic, int32_t way, double seconds) {
    int32_t count = 0;
    for (size_t i = 0; i < traffic->travel->rides.count; i++) {
        const ride *one = &traffic->travel->rides.items[i];
        double overdue = ride_overdue(traffic->nav, one);
        count += one->way == way && overdue < 0 && overdue + seconds >= 0;
    }
    return count;
}

// Whether somebody is on this link, or in this lift, and has not been kept there.
static bool is_in_use(const traffic_state *traffic, int32_t way) {
    const link_list *links = &traffic->nav->links;
    const lift *car = lift_with(links, way);
    for (size_t i = 0; i < traffic->travel->rides.count; i++) {
        const ride *one = &traffic->travel->rides.items[i];
        if ((car ? lift_with(links, one->way) == car : one->way / 2 == way / 2) &&
            ride_overdue(traffic->nav, one) < LANDING) {
            return true;
        }
    }
    return false;
}

// The queue is moving, and that is progress for all who are held back in it.
static void note_moving(const traffic_state *traffic, queue line) {
    for (int32_t i = 0; i < line.count; i++) {
        if (traffic->reservations[line.entries[i].item].at_link != WALKS_FREELY) {
            restart_stall(traffic->travel, line.entries[i].item);
        }
    }
}

void am_keep_waiting(const traffic_state *traffic, keyed entry) {
    const body *self = &traffic->all->bodies[entry.item];
    const reservation *all = traffic->reservations;
    int32_t other = is_slowed(self) ? am_find_agent(traffic->all,
                                                    traffic->travel->travellers[entry.item].blocker)
                                    : NOBODY;
    bool is_behind = other != NOBODY && all[other].at_link == HALTS &&
                     subject_for(traffic, other) == subject_of(entry);
    double radii = distance_in(entry) / self->radius;
    hold_at_link(traffic, entry.item,
                 radii < HALTING || is_behind ? HALTS
                 : radii < QUEUING            ? GIVES_WAY
                                              : WALKS_FREELY);
}

// The next to get on sets off so as to be there when its place comes free.
static void grant(const traffic_state *traffic, int32_t way, queue line) {
    const off_mesh_link *one = link_with(&traffic->nav->links, way);
    int32_t free = 0;
    if (line.count > 0 && one->turn == way % 2 && (one->riders == 0 || one->way == way % 2)) {
        double walk =
            distance_in(line.entries[0]) / traffic->all->agents[line.entries[0].item].speed;
        free = one->capacity - one->riders +
               (one->riders > 0 ? landing_within(traffic, way, walk) : 0);
    }
    for (int32_t i = 0; i < line.count; i++) {
        int32_t crossings = (i + one->riders) / one->capacity; // that come before its own
        bool is_in_time = free > 0 && (float)crossings * one->time < LEAST_HEADWAY;
        if (i < free || is_in_time) {
            hold_at_link(traffic, line.entries[i].item, WALKS_FREELY);
        } else {
            am_keep_waiting(traffic, line.entries[i]);
        }
    }
}

static void review_link(traffic_state *traffic, int32_t first_end, const queue sides[2],
                        float period) {
    off_mesh_link *one = link_with(&traffic->nav->links, first_end);
    one->outwaited = has_waiters(traffic, sides[!one->turn]) ? one->outwaited + period : 0;
    if (one->outwaited > 0 && (!has_waiters(traffic, sides[one->turn]) ||
                               one->outwaited > TURN + TURN_CROSSINGS * one->time)) {
        one->turn = !one->turn;
        one->outwaited = 0;
    }
    grant(traffic, first_end, sides[0]);
    grant(traffic, first_end + 1, sides[1]);
    bool is_used = one->riders > 0 && is_in_use(traffic, first_end);
    if (is_used || one->unused_for == 0) {
        note_moving(traffic, sides[0]);
        note_moving(traffic, sides[1]);
    }
    bool is_unused = !is_used && has_waiters(traffic, sides[one->turn]);
    one->unused_for = is_unused ? one->unused_for + period : 0;
    one->wait = (float)(sides[0].count + sides[1].count - 1) *
                (float)most(one->time / (float)one->capacity, LEAST_HEADWAY);
    one->wait += one->unused_for >= BLOCKED ? 4 * one->unused_for : 0;
}

static void reconsider(const traffic_state *traffic, queue line, int32_t first,
                       request_receiver orders) {
    for (int32_t i = line.count - 1; i >= first; i--) {
        if (party_of(traffic->travel, line.entries[i].item) == 0) {
            orders.receive(orders.context, (traffic_request){.kind = REQUEST_RECONSIDER,
                                                             .index = line.entries[i].item});
        }
    }
}

// Where the back of a long queue begins, now and then; and otherwise its end.
static int32_t first_restless(const traffic_state *traffic, queue line, float wait) {
    int32_t first = line.count - 1 - line.count / BACK_SHARE;
    return traffic->link_reviews == 0 && wait > TURN / 2 ? (int32_t)most(first, 1) : line.count;
}

// All of a queue looks for another way each time that the link has been blocked for a while.
static void review_next_link(traffic_state *traffic, queue *all, float period,
                             request_receiver orders) {
    uint32_t first_end = subject_of(all->entries[0]) & ~1U;
    queue sides[2];
    sides[0] = take_queue(all, first_end);
    sides[1] = take_queue(all, first_end + 1);
    review_link(traffic, (int32_t)first_end, sides, period);

    const off_mesh_link *one = link_with(&traffic->nav->links, (int32_t)first_end);
    bool is_blocked =
        (int)(one->unused_for / BLOCKED) > (int)((one->unused_for - period) / BLOCKED);
    float wait = one->unused_for < BLOCKED / 2 ? one->wait : 0;
    for (int side = 0; side < 2; side++) {
        reconsider(traffic, sides[side],
                   is_blocked ? 0 : first_restless(traffic, sides[side], wait), orders);
    }
}

static void review_next_stop(traffic_state *traffic, queue *all, request_receiver orders) {
    queue line = take_queue(all, subject_of(all->entries[0]));
    int32_t way = traffic->travel->legs[line.entries[0].item].link - 1;
    float wait = am_review_lift_stop(traffic, line);
    if (lift_with(&traffic->nav->links, way)->phase == LIFT_MOVING || is_in_use(traffic, way)) {
        note_moving(traffic, line);
    }
    reconsider(traffic, line, first_restless(traffic, line, wait), orders);
}

static queue list_queues(traffic_state *traffic) {
    const travel_state *travel = traffic->travel;
    keyed *order = traffic->ranking.items;
    size_t count = 0;
    for (int32_t i = 0; i < traffic->all->count; i++) {
        if (travel->legs[i].link != 0 && is_on_route(&travel->travellers[i])) {
            order[count++] = queue_entry(subject_for(traffic, i), metres_to_go(travel, i), i);
        }
    }
    am_sort(order, order + count, count);
    return (queue){order, (int32_t)count};
}

void am_review_links(traffic_state *traffic, request_receiver orders) {
    link_list *links = &traffic->nav->links;
    float period = traffic->link_rota.age;
    if (links->laid == 0 || !am_advance_rota(&traffic->link_rota, REVIEW_INTERVAL)) {
        return;
    }
    traffic->link_reviews = (uint8_t)((traffic->link_reviews + 1) % RECONSIDERING);
    for (size_t i = 0; i < links->laid; i++) {
        links->all.items[i].wait = 0;
    }
    for (size_t i = 0; i < links->lifts.count; i++) {
        lift *car = &links->lifts.items[i];
        car->calls[0] = car->calls[1] = car->has_boarders = false;
    }
    for (queue all = list_queues(traffic); all.count > 0;) {
        if (subject_of(all.entries[0]) < FIRST_LIFT_STOP) {
            review_next_link(traffic, &all, period, orders);
        } else {
            review_next_stop(traffic, &all, orders);
        }
    }
}
