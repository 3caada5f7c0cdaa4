// A variant has crowds of its own, and shares all else with its scenario.

#include "scenario/variant.h"

#include "scenario/mix.h"

#include <string.h>

variation am_variation_of(const scenario *scene) {
    variation same = {.seed = scene->seed, .method = scene->method, .guard = scene->guard};
    for (size_t i = 0; i < scene->crowd_count; i++) {
        same.agents += scene->crowds[i].count;
    }
    return same;
}

static bool resize(heap *memory, crowd *crowds, size_t count, size_t agents, problem *trouble) {
    double *weights = HEAP_NEW(memory, double, count);
    size_t *shares = HEAP_NEW(memory, size_t, count);
    if (!weights || !shares) {
        return NO_MEMORY(trouble);
    }
    size_t kept = 0;
    size_t scaled = 0;
    for (size_t i = 0; i < count; i++) {
        *(crowd_keeps_size(&crowds[i]) ? &kept : &scaled) += crowds[i].count;
        weights[i] = crowd_keeps_size(&crowds[i]) ? 0 : (double)crowds[i].count;
    }
    if (scaled == 0) {
        return REFUSE(trouble, (source){.name = "amble"}, "no crowd has a `count` to change");
    }
    if (agents <= kept || agents > AMBLE_MAX_AGENTS) {
        return REFUSE(trouble, (source){.name = "amble"}, "there must be from %zu to %d agents",
                      kept + 1, AMBLE_MAX_AGENTS);
    }

    am_apportion(agents - kept, weights, count, shares);
    for (size_t i = 0; i < count; i++) {
        crowds[i].count = weights[i] > 0 ? shares[i] : crowds[i].count;
    }
    return true;
}

bool am_scenario_vary(heap *memory, const scenario *scene, variation change, scenario *variant,
                      problem *trouble) {
    crowd *crowds = HEAP_NEW(memory, crowd, scene->crowd_count);
    if (!crowds) {
        return NO_MEMORY(trouble);
    }
    for (size_t i = 0; i < scene->crowd_count; i++) {
        crowds[i] = scene->crowds[i];
        crowds[i].habits.mix = change.mix ? change.mix : crowds[i].habits.mix;
    }

    bool keeps_method = strcmp(change.method, scene->method) == 0;
    *variant = *scene;
    variant->crowds = crowds;
    variant->seed = change.seed;
    variant->method = change.method;
    variant->setting_count = keeps_method ? scene->setting_count : 0;
    variant->guard = change.guard;
    if (!keeps_method || change.guard != scene->guard) {
        variant->stepper = STEPPER_WORLD;
    }
    return change.agents == am_variation_of(scene).agents ||
           resize(memory, crowds, scene->crowd_count, change.agents, trouble);
}
