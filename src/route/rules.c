// What the rules of doors and stairs mean for routes.

#include "route/rules.h"

// In metres per second, as seen from above.
static const double ON_THE_LEVEL = 1.34;
static const double ON_A_STAIR = 0.65;

vec am_belt_velocity(const stair_rule *rule, const surface *stair) {
    vec run = stair_run(stair);
    return vec_scale(run,
                     rule->belt / vec_length((vec){vec_length(run), stair->high - stair->low}));
}

// A belt counts as if it were walked. Those who stand are slower than on a stair, yet choose it.
double am_stair_cost(const stair_rule *rule, const surface *stair) {
    double walking = ON_THE_LEVEL + (ON_A_STAIR - ON_THE_LEVEL) * stair_steepness(stair);
    return ON_THE_LEVEL / (walking * (rule->upwards + rule->downwards) / 2 +
                           vec_length(am_belt_velocity(rule, stair)));
}

// It is in whole eighths of a metre, so that sums of tolls are exact.
static float half_toll(const navmesh *mesh, int32_t surface_number) {
    if (surface_number < mesh->floor_count) {
        return 0;
    }
    const surface *stair = &mesh->surfaces[surface_number];
    double half = (am_stair_cost(&PLAIN_STAIR, stair) - 1) * vec_length(stair_run(stair)) / 2;
    return (float)(int32_t)(8 * half) / 8;
}

float am_toll_between(const navmesh *mesh, int32_t one_surface, int32_t other) {
    return half_toll(mesh, one_surface) + half_toll(mesh, other);
}

float am_tolls_along(const navmesh *mesh, const int32_t *edges, int32_t count) {
    float sum = 0;
    for (int32_t i = 0; has_stairs(mesh) && i < count; i++) {
        sum += stair_toll(mesh, edges[i]);
    }
    return sum;
}

void am_count_door_rule(rule_book *rules, size_t door) {
    rules->has_gates |= is_gate(&rules->doors.items[door]);
    rules->has_one_way_doors |= is_one_way(&rules->doors.items[door]);
}

void am_count_stair_rule(rule_book *rules, const navmesh *mesh, size_t stair) {
    const stair_rule *rule = &rules->stairs.items[stair];
    double cost = am_stair_cost(rule, &mesh->surfaces[(size_t)mesh->floor_count + stair]);
    rules->has_belts |= rule->belt != 0;
    rules->least_costs[rule->kind] = (float)least(rules->least_costs[rule->kind], cost);
}

void am_sum_up_rules(rule_book *rules, const navmesh *mesh) {
    rules->has_gates = rules->has_one_way_doors = rules->has_belts = false;
    for (size_t door = 0; door < rules->doors.count; door++) {
        am_count_door_rule(rules, door);
    }
    for (int kind = 0; kind < AMBLE_KINDS; kind++) {
        rules->least_costs[kind] = INFINITY;
    }
    for (size_t stair = 0; stair < rules->stairs.count; stair++) {
        am_count_stair_rule(rules, mesh, stair);
    }
}

static bool is_against_belt(const rule_book *rules, const navmesh *mesh, int32_t surface_number,
                            int32_t edge) {
    const stair_rule *rule = rule_of_stair(rules, mesh, surface_number);
    vec across = vec_sub(grid_metres(edge_to(mesh, edge)), grid_metres(edge_from(mesh, edge)));
    return rule && vec_cross(am_belt_velocity(rule, &mesh->surfaces[surface_number]), across) < 0;
}

bool am_goes_against(const rule_book *rules, const navmesh *mesh, int32_t edge) {
    const door_rule *door =
        rules->has_one_way_doors ? rule_of_door(rules, mesh->door_of[edge]) : NULL;
    if (door && door_is_against(door, edge_from(mesh, edge), edge_to(mesh, edge))) {
        return true;
    }
    if (!rules->has_belts) {
        return false;
    }
    int32_t here = mesh->surface_of[edge_triangle(edge)];
    int32_t beyond = mesh->surface_of[edge_triangle(mesh->twins[edge])];
    return here != beyond &&
           (is_against_belt(rules, mesh, here, edge) || is_against_belt(rules, mesh, beyond, edge));
}
