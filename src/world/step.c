// The step.

#include "base/step_parts.h"
#include "world/world.h"

// Below this many seconds, a walker's step is less than the grid can hold.
static const double SHORTEST_STEP = 1e-6;

// If memory runs out, nobody has moved in this part, and the next step takes up what is left.
#define OR_GIVE_UP(part)                                                                           \
    if (!(part)) {                                                                                 \
        return false;                                                                              \
    }

static bool heed_changes(amble_world *world) {
    cut_bodies fixed = {0};
    map_change change;
    OR_GIVE_UP(am_reserve_events(&world->all))
    OR_GIVE_UP(!world->nav.fixed_changed || am_list_fixed(&world->all, &fixed))
    OR_GIVE_UP(am_nav_update(&world->nav, fixed, &change))
    am_heed_change(&world->orders, &change);
    if (change.carved || change.has_new_rules) {
        am_world_note_barriers(world);
    }
    if (change.solid) {
        am_displace_covered(world, &change);
    }
    return true;
}

static bool update_map(amble_world *world) {
    nav_state *nav = &world->nav;
    OR_GIVE_UP(!nav_has_changed(nav) || heed_changes(world))
    if (nav->doors_changed) {
        am_heed_doors(&world->travel);
        nav_settle_doors(nav);
    }
    return true;
}

static bool decide(amble_world *world) {
    OR_GIVE_UP(am_answer_repeats(&world->orders))
    OR_GIVE_UP(update_map(world))
    OR_GIVE_UP(am_discover_doors(&world->travel))
    OR_GIVE_UP(am_review_briefs(&world->orders))
    OR_GIVE_UP(am_reserve_events(&world->all))
    OR_GIVE_UP(am_traffic_reserve(&world->traffic))
    OR_GIVE_UP(am_reserve_rides(&world->travel))
    am_take_turns_at_links(&world->orders);
    OR_GIVE_UP(am_hand_out_spots(&world->orders))
    OR_GIVE_UP(am_give_routes(&world->orders))
    stopwatch_lap(&world->watch, STAGE_ROUTES);

    OR_GIVE_UP(am_review_jams(&world->traffic))
    OR_GIVE_UP(am_review_parties(&world->orders))
    OR_GIVE_UP(am_review_passages(&world->traffic))
    OR_GIVE_UP(am_review_gates(&world->traffic))
    // This also reports a failure in making way, which came after everybody had last moved.
    OR_GIVE_UP(!am_connection_has_failed(&world->travel.ties))
    stopwatch_lap(&world->watch, STAGE_REVIEWS);
    return true;
}

static bool move(amble_world *world) {
    roster *all = &world->all;
    float seconds = world->travel.seconds;
    OR_GIVE_UP(am_mover_line_up(am_world_mover(world), crowd_of_roster(all)))
    am_clear_claims(&world->travel, &world->avoidance.grid);
    am_carry_on_belts(&world->travel, &world->avoidance.grid);
    OR_GIVE_UP(am_mover_decide(&world->avoidance, seconds))

    // Those who wait for routes keep their turns.
    am_roster_note_step(all, &world->avoidance, seconds, world->orders.next_routed == 0);
    am_take_strides(&world->travel);
    stopwatch_lap(&world->watch, STAGE_FOLLOW);

    am_carry_riders(&world->orders);
    am_see_to_flags(&world->orders);
    am_note_settlers_step(&world->orders);
    am_traffic_note_step(&world->traffic);
    am_make_way(&world->orders);
    am_nav_note_step(&world->nav, seconds);
    stopwatch_lap(&world->watch, STAGE_EVENTS);
    return true;
}

static bool take_parts(amble_world *world, int parts, bool moves) {
    OR_GIVE_UP(am_reserve_long_step(world, parts))
    for (int part = 0; part < parts; part++) {
        OR_GIVE_UP(decide(world))
        if (part == 0 && parts > 1) {
            am_begin_long_step(world);
        }
        OR_GIVE_UP(!moves || move(world))
        am_note_part(world);
    }
    return true;
}

amble_status amble_world_step(amble_world *world, double seconds) {
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    if (!within(seconds, 0, AMBLE_MAX_STEP)) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "the step is %g s, but must be from 0 to %g",
                    seconds, AMBLE_MAX_STEP);
    }

    stopwatch_start(&world->watch);
    int parts = world->travel.are_people ? step_parts(seconds) : 1;
    am_set_step_length(&world->travel, (float)most(seconds / parts, SHORTEST_STEP));
    if (!world->unfinished_step) {
        clear_events(&world->all);
    }
    world->unfinished_step = !take_parts(world, parts, seconds >= SHORTEST_STEP);
    return world->unfinished_step ? OUT_OF_MEMORY(&world->error) : AMBLE_OK;
}
