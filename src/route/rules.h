// The rules that a world has for its doors and stairs. Most worlds have none.

#ifndef AMBLE_ROUTE_RULES_H
#define AMBLE_ROUTE_RULES_H

#include "amble/filter.h"
#include "map/mesh.h"

// As in amble/station.h.
typedef struct door_rule {
    float service, flow;
    float_vec direction; // of length one, or zero
    bool must_be_seen;

    // Traffic's, in seconds until it may serve again. They are a little below zero if it could have
    // done so since the last review.
    float service_left, headway_left;
    bool is_serving;
} door_rule;

typedef struct stair_rule {
    float belt, walking_share, upwards, downwards;
    uint8_t kind;
} stair_rule;

#define PLAIN_STAIR ((stair_rule){.upwards = 1, .downwards = 1})

// Each list is empty, or has all of the map's.
typedef struct rule_book {
    ARRAY(door_rule) doors;
    ARRAY(stair_rule) stairs;
    bool has_changed; // since the last step

    // What follows from those:
    bool has_gates, has_one_way_doors, has_belts;
    float least_costs[AMBLE_KINDS]; // of stairs; infinite for a kind that none has
} rule_book;

// The first works that out. The others only add to it, for one that has just been given a rule.
void am_sum_up_rules(rule_book *rules, const navmesh *mesh);
void am_count_door_rule(rule_book *rules, size_t door);
void am_count_stair_rule(rule_book *rules, const navmesh *mesh, size_t stair);

// How many times as long as a metre of floor a metre of the stair takes, as seen from above.
double am_stair_cost(const stair_rule *rule, const surface *stair);

// A search that knows only lengths counts a plain stair's slowness as a toll, in metres, of which
// half is paid at each end. These give the toll at one portal, and at all of a route's.
float am_toll_between(const navmesh *mesh, int32_t one_surface, int32_t other);
float am_tolls_along(const navmesh *mesh, const int32_t *edges, int32_t count);

static inline bool has_stairs(const navmesh *mesh) {
    return mesh->surface_count > mesh->floor_count;
}

static inline float stair_toll(const navmesh *mesh, int32_t edge) {
    int32_t here = mesh->surface_of[edge_triangle(edge)];
    int32_t beyond = mesh->surface_of[edge_triangle(mesh->twins[edge])];
    return here == beyond ? 0 : am_toll_between(mesh, here, beyond);
}

// The velocity of its belt, as seen from above.
vec am_belt_velocity(const stair_rule *rule, const surface *stair);

static inline bool has_one_ways(const rule_book *rules) {
    return rules && (rules->has_one_way_doors | rules->has_belts);
}

// Whether a walker who leaves a triangle by this portal goes against a one-way door or a belt.
bool am_goes_against(const rule_book *rules, const navmesh *mesh, int32_t edge);

static inline bool is_wrong_way(const rule_book *rules, const navmesh *mesh, int32_t edge) {
    return has_one_ways(rules) && am_goes_against(rules, mesh, edge);
}

// Each of these is null if there is none. The book may be null, and the door NOWHERE.
static inline const door_rule *rule_of_door(const rule_book *rules, int32_t door) {
    return rules && (size_t)door < rules->doors.count ? &rules->doors.items[door] : NULL;
}

static inline const stair_rule *rule_of_stair(const rule_book *rules, const navmesh *mesh,
                                              int32_t surface_number) {
    size_t stair = (size_t)(surface_number - mesh->floor_count);
    return rules && stair < rules->stairs.count ? &rules->stairs.items[stair] : NULL;
}

static inline bool is_gate(const door_rule *rule) {
    return rule && rule->service + rule->flow > 0;
}

static inline bool is_one_way(const door_rule *rule) {
    return rule && (rule->direction.x != 0 || rule->direction.y != 0);
}

static inline const door_rule *gate_on(const rule_book *rules, const navmesh *mesh, int32_t edge) {
    const door_rule *rule =
        rules && rules->has_gates ? rule_of_door(rules, mesh->door_of[edge]) : NULL;
    return is_gate(rule) ? rule : NULL;
}

// In agents per second.
static inline double gate_rate(const door_rule *gate) {
    return 1 / most(gate->service, gate->flow > 0 ? 1 / gate->flow : 0);
}

// Whether it bars one who crosses this line from its left.
static inline bool door_is_against(const door_rule *rule, grid_point from, grid_point to) {
    return vec_cross(vec_widen(rule->direction), vec_sub(grid_metres(to), grid_metres(from))) < 0;
}

// Whether that face of it stops somebody who has no pass.
static inline bool rule_bars(const door_rule *rule, const wall *face) {
    return rule && (is_gate(rule) || door_is_against(rule, face->from, face->to));
}

static inline bool is_belt(const rule_book *rules, const navmesh *mesh, int32_t surface_number) {
    const stair_rule *rule = rule_of_stair(rules, mesh, surface_number);
    return rule && rule->belt != 0;
}

#endif
