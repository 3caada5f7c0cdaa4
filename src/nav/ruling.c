// Giving doors and stairs their rules.

#include "base/error.h"
#include "base/slot_table.h"
#include "nav/saving.h"

static amble_status check_door_rules(const amble_door_rules *rules, amble_error *error) {
    if (!rules) {
        return FAIL(error, AMBLE_BAD_INPUT, "`rules` must not be null");
    }
    if (!RESERVED_IS_CLEAR(rules)) {
        return FAIL(error, AMBLE_BAD_INPUT, "the door's rules " RESERVED_FAULT);
    }
    if (!within(rules->service, 0, LONGEST_SERVICE)) {
        return FAIL(error, AMBLE_BAD_INPUT, "the service time is %g s, but must be from 0 to %g",
                    rules->service, LONGEST_SERVICE);
    }
    if (rules->flow != 0 && !within(rules->flow, LEAST_FLOW, MOST_FLOW)) {
        return FAIL(error, AMBLE_BAD_INPUT,
                    "the flow is %g a second, but must be from %g to %g, or zero for any",
                    rules->flow, LEAST_FLOW, MOST_FLOW);
    }
    return vec_is_finite(rules->direction)
               ? AMBLE_OK
               : FAIL(error, AMBLE_BAD_INPUT, "the door's direction is not finite");
}

amble_status am_set_door_rules(nav_state *nav, size_t door, const amble_door_rules *rules,
                               amble_error *error) {
    if (door >= nav->shut.count) {
        return FAIL(error, AMBLE_BAD_INPUT, "the map has no door %zu", door);
    }
    if (check_door_rules(rules, error) != AMBLE_OK) {
        return AMBLE_BAD_INPUT;
    }
    if (!SLOT_COVER(nav->memory, nav->rules.doors, nav->shut.count - 1)) {
        return OUT_OF_MEMORY(error);
    }
    door_rule *rule = &nav->rules.doors.items[door];
    door_rule given = {(float)rules->service, (float)rules->flow, vec_direction(rules->direction),
                       .must_be_seen = rules->must_be_seen};
    bool is_alike = (rule->service > 0) == (given.service > 0) && rule->flow == given.flow &&
                    rule->direction.x == given.direction.x &&
                    rule->direction.y == given.direction.y &&
                    rule->must_be_seen == given.must_be_seen;
    if (is_alike) {
        rule->service = given.service; // for the next person; routes are kept
    } else {
        *rule = given;
        am_count_door_rule(&nav->rules, door);
        am_note_door(nav, door);
        nav->rules.has_changed = true;
    }
    return AMBLE_OK;
}

static bool is_factor(double given) {
    return given == 0 || within(given, LEAST_STAIR_FACTOR, MOST_STAIR_FACTOR);
}

static amble_status check_stair_rules(const amble_stair_rules *rules, amble_error *error) {
    if (!rules) {
        return FAIL(error, AMBLE_BAD_INPUT, "`rules` must not be null");
    }
    if (!RESERVED_IS_CLEAR(rules)) {
        return FAIL(error, AMBLE_BAD_INPUT, "the stair's rules " RESERVED_FAULT);
    }
    if (rules->belt != 0 && !within(fabs(rules->belt), SLOWEST_BELT, FASTEST_BELT)) {
        return FAIL(error, AMBLE_BAD_INPUT,
                    "the belt's speed is %g m/s, but must be from %g to %g either way, or zero",
                    rules->belt, SLOWEST_BELT, FASTEST_BELT);
    }
    if (!within(rules->walking_share, 0, 1)) {
        return FAIL(error, AMBLE_BAD_INPUT, "the share who walk is %g, but must be from 0 to 1",
                    rules->walking_share);
    }
    if (!is_factor(rules->upwards) || !is_factor(rules->downwards)) {
        return FAIL(error, AMBLE_BAD_INPUT,
                    "the factors on speeds are %g and %g, but must be from %g to %g, or zero for 1",
                    rules->upwards, rules->downwards, LEAST_STAIR_FACTOR, MOST_STAIR_FACTOR);
    }
    return am_check_kind(rules->kind, error);
}

static size_t stair_count(const nav_state *nav) {
    return (size_t)(nav->identity.surface_count - nav->identity.floor_count);
}

bool am_give_stairs_rules(nav_state *nav) {
    rule_book *rules = &nav->rules;
    if (!ARRAY_RESERVE(nav->memory, rules->stairs, stair_count(nav))) {
        return false;
    }
    while (rules->stairs.count < stair_count(nav)) {
        rules->stairs.items[rules->stairs.count++] = PLAIN_STAIR;
        rules->has_changed = true;
    }
    return true;
}

amble_status am_set_stair_rules(nav_state *nav, size_t stair, const amble_stair_rules *rules,
                                amble_error *error) {
    if (stair >= stair_count(nav)) {
        return FAIL(error, AMBLE_BAD_INPUT, "the map has no stair %zu", stair);
    }
    if (check_stair_rules(rules, error) != AMBLE_OK) {
        return AMBLE_BAD_INPUT;
    }
    if (!am_give_stairs_rules(nav)) {
        return OUT_OF_MEMORY(error);
    }
    nav->rules.stairs.items[stair] =
        (stair_rule){(float)rules->belt, (float)rules->walking_share,
                     rules->upwards > 0 ? (float)rules->upwards : 1,
                     rules->downwards > 0 ? (float)rules->downwards : 1, (uint8_t)rules->kind};
    am_count_stair_rule(&nav->rules, &nav->map->mesh, stair);
    nav->rules.has_changed = true;
    return AMBLE_OK;
}
