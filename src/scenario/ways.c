// Adds a scenario's ways and areas through the public API.

#include "scenario/ways.h"

static bool check(const amble_world *world, amble_status status, source where, problem *trouble) {
    return status == AMBLE_OK || PASS_ON(trouble, status, where, amble_world_error(world));
}

vec am_door_direction(const door *entry) {
    vec left = vec_left(vec_unit(vec_sub(entry->def.line.to, entry->def.line.from)));
    return entry->one_way == SIDE_EITHER ? (vec){0, 0}
                                         : vec_scale(left, entry->one_way == SIDE_LEFT ? 1 : -1);
}

amble_door_rules am_door_rules(const door *entry, double service) {
    return (amble_door_rules){
        .service = service,
        .flow = entry->flow,
        .direction = am_door_direction(entry),
        .must_be_seen = !entry->is_known,
    };
}

static bool rule_doors(const scenario *scene, amble_world *world, problem *trouble) {
    bool ruled = true;
    for (size_t i = 0; ruled && i < scene->doors.count; i++) {
        const door *entry = &scene->doors.items[i];
        amble_door_rules rules = am_door_rules(entry, entry->service.least);
        bool is_plain = !is_gate(entry) && entry->one_way == SIDE_EITHER && entry->is_known;
        ruled =
            is_plain || check(world, amble_door_set_rules(world, i, &rules), entry->where, trouble);
    }
    return ruled;
}

// Rules make a world search for its routes in a slower way, so a plain stair is given none.
static bool rule_stairs(const scenario *scene, amble_world *world, problem *trouble) {
    bool ruled = true;
    for (size_t i = 0; ruled && i < scene->stairs.count; i++) {
        const stair *flight = &scene->stairs.items[i];
        amble_stair_rules rules = {
            .upwards = flight->upwards, .downwards = flight->downwards, .kind = flight->kind};
        if (flight->escalator != ESCALATOR_NONE) {
            rules.belt = flight->escalator == ESCALATOR_UP ? flight->speed : -flight->speed;
            rules.walking_share = flight->walking_share;
        }
        bool is_plain =
            rules.belt == 0 && rules.upwards == 1 && rules.downwards == 1 && rules.kind == 0;
        ruled = is_plain ||
                check(world, amble_stair_set_rules(world, i, &rules), flight->where, trouble);
    }
    return ruled;
}

bool am_add_ways(const scenario *scene, amble_world *world, problem *trouble) {
    bool added = rule_doors(scene, world, trouble) && rule_stairs(scene, world, trouble);
    for (size_t i = 0; added && i < scene->links.count; i++) {
        const scenario_link *link = &scene->links.items[i];
        added = check(world, amble_link_add(world, &link->def, NULL), link->where, trouble);
    }
    for (size_t i = 0; added && i < scene->lifts.count; i++) {
        const scenario_lift *lift = &scene->lifts.items[i];
        added = check(world, amble_lift_add(world, &lift->def, NULL), lift->where, trouble);
    }
    for (size_t i = 0; added && i < scene->filters.count; i++) {
        amble_filter_id id;
        added = check(world, amble_filter_add(world, &scene->filters.items[i], &id),
                      scene->floor_source, trouble);
    }
    return added;
}

bool am_add_area(const scenario_area *zone, amble_world *world, amble_place_id *place,
                 problem *trouble) {
    amble_status status = amble_place_add(world, zone->shapes, place);
    if (status == AMBLE_OK && zone->cost > 0) {
        status = amble_place_set_cost(world, *place, zone->cost);
    }
    if (status == AMBLE_OK && zone->kind > 0) {
        status = amble_place_set_kind(world, *place, zone->kind);
    }
    return check(world, status, zone->where, trouble);
}
