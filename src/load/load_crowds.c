// Reads the crowds: how many, where they start and what they are like.

#include "load/loader.h"

#include <stdio.h>

static const bounds RADII = {AMBLE_MIN_RADIUS, AMBLE_MAX_RADIUS};
static const bounds SPEEDS = {0.01, AMBLE_MAX_SPEED};
static const bounds STAIR_SHARES = {0.01, 2};
static const bounds PRIORITIES = {-AMBLE_MAX_PRIORITY, AMBLE_MAX_PRIORITY};
static const bounds RATES = {1e-6, 1e6};

static bool load_name(loader *in, const node *name, size_t index, crowd *people) {
    char number[24];
    snprintf(number, sizeof number, "%zu", index);
    node standard = {.kind = NODE_TEXT, .text = number};
    return am_read_text(name ? name : &standard, "name", &in->scene->memory, &people->name,
                        in->trouble);
}

static bool load_points(loader *in, const node *list, const node *count, crowd *people) {
    if (list->kind != NODE_LIST || (list->count > 0 && list->items[0]->kind != NODE_LIST)) {
        return REFUSE(in->trouble, list->where,
                      "`at` is a list of points, such as [[1, 2], [3, 2]]");
    }
    if (count && people->count != list->count) {
        return REFUSE(in->trouble, count->where,
                      "count is %zu, but `at` places %u, one on each point; leave `count` out",
                      people->count, list->count);
    }
    vec *points = HEAP_NEW(&in->scene->memory, vec, list->count);
    if (!points) {
        return NO_MEMORY(in->trouble);
    }
    people->placed = PLACED_AT_POINTS;
    people->points = points;
    people->count = list->count;

    for (size_t i = 0; i < list->count; i++) {
        if (!am_read_point(list->items[i], &points[i], in->trouble)) {
            return false;
        }
    }
    return true;
}

static bool load_start_area(loader *in, const node *value, const node *rate, crowd *people) {
    people->placed = rate ? PLACED_OVER_TIME : PLACED_IN_AREA;
    int outer_floor = in->floor;
    in->floor = people->floor;
    bool read = am_load_area(in, value, &people->area);
    in->floor = outer_floor;
    return read &&
           am_check_has_area(in, value, "in", in->scene->areas.items[people->area].shapes) &&
           am_read_number(rate, "rate", RATES, &people->rate, in->trouble);
}

static bool load_placement(loader *in, const node *mapping, crowd *people) {
    enum {
        IN,
        AT,
        RING
    };
    static const char *const WAYS[] = {[IN] = "in", [AT] = "at", [RING] = "ring"};
    const node *count = am_node_find(mapping, "count");
    const node *rate = am_node_find(mapping, "rate");

    size_t way;
    double number = 0;
    people->floor = in->floor;
    if (!am_load_floor_key(in, mapping, &people->floor) ||
        !am_read_choice(mapping, "a crowd", WAYS, COUNT_OF(WAYS), &way, in->trouble) ||
        !am_read_whole(count, "count", (bounds){0, AMBLE_MAX_AGENTS}, &number, in->trouble)) {
        return false;
    }
    people->count = (size_t)number;
    if (rate && way != IN) {
        return REFUSE(in->trouble, rate->where, "`rate` needs an area to enter; use `in`, not `%s`",
                      WAYS[way]);
    }
    if (!count && way != AT) {
        return REFUSE(in->trouble, mapping->where,
                      "say how many are in this crowd, as in `count: 20`");
    }

    const node *value = am_node_find(mapping, WAYS[way]);
    if (way == RING) {
        people->placed = PLACED_ON_RING;
        return am_read_circle(value, &people->ring, in->trouble);
    }
    return way == AT ? load_points(in, value, count, people)
                     : load_start_area(in, value, rate, people);
}

static bool load_traits(loader *in, const node *mapping, crowd *people) {
    problem *trouble = in->trouble;
    bounds delays = {0, MAX_SECONDS};
    double priority = 0;
    bool read =
        am_read_varying(am_node_find(mapping, "radius"), "radius", RADII, &people->radius,
                        trouble) &&
        am_read_varying(am_node_find(mapping, "speed"), "speed", SPEEDS, &people->speed, trouble) &&
        am_read_varying(am_node_find(mapping, "upstairs"), "upstairs", STAIR_SHARES,
                        &people->upstairs, trouble) &&
        am_read_varying(am_node_find(mapping, "downstairs"), "downstairs", STAIR_SHARES,
                        &people->downstairs, trouble) &&
        am_read_varying(am_node_find(mapping, "delay"), "delay", delays, &people->delay, trouble) &&
        am_read_whole(am_node_find(mapping, "priority"), "priority", PRIORITIES, &priority,
                      trouble) &&
        am_read_truth(am_node_find(mapping, "fixed"), "fixed", &people->fixed, trouble);
    people->priority = (int)priority;
    return read;
}

static bool check_fixed(loader *in, const crowd *people) {
    for (size_t i = 0; people->fixed && i < people->plan.count; i++) {
        const plan_step *step = &people->plan.steps[i];
        if (step->action != PLAN_WAIT && step->action < PLAN_CHOOSE) {
            return REFUSE(in->trouble, step->where,
                          "a fixed crowd cannot walk; remove `fixed` or the plan");
        }
    }
    return true;
}

static bool load_crowd(loader *in, const node *mapping, size_t index, crowd *people) {
    static const char *const KEYS[] = {"count", "name",      "in",    "at",       "ring",
                                       "rate",  "radius",    "speed", "priority", "fixed",
                                       "delay", "plan",      "floor", "upstairs", "downstairs",
                                       "mix",   "keep-left", "gait",  "routing"};
    *people = am_crowd_defaults();
    people->where = mapping->where;
    people->ignores_walkways = in->ignores_walkways;
    return am_read_keys(mapping, "a crowd", KEYS, COUNT_OF(KEYS), in->trouble) &&
           load_name(in, am_node_find(mapping, "name"), index, people) &&
           (in->part || load_placement(in, mapping, people)) && load_traits(in, mapping, people) &&
           am_load_routing(in, mapping, &people->ignores_walkways) &&
           am_load_habits(in, mapping, &people->habits) &&
           am_load_plan(in, am_node_find(mapping, "plan"), &people->plan) &&
           check_fixed(in, people);
}

// A part's residents are placed by its rooms.
bool am_load_unplaced_crowd(loader *in, const node *mapping, crowd *people) {
    return load_crowd(in, mapping, 0, people);
}

bool am_load_crowds(loader *in, const node *list) {
    if (!list) {
        return true;
    }
    if (list->kind != NODE_LIST) {
        return REFUSE(in->trouble, list->where,
                      "crowds must be a list; start each crowd with `- `");
    }
    crowd *crowds = HEAP_NEW(&in->scene->memory, crowd, list->count);
    if (!crowds) {
        return NO_MEMORY(in->trouble);
    }
    in->scene->crowds = crowds;
    in->scene->crowd_count = list->count;

    size_t agents = 0;
    for (size_t i = 0; i < list->count; i++) {
        if (!load_crowd(in, list->items[i], i, &crowds[i])) {
            return false;
        }
        agents += crowds[i].count;
        if (agents > AMBLE_MAX_AGENTS) {
            return REFUSE(in->trouble, crowds[i].where,
                          "the crowds come to more than the limit of %d agents", AMBLE_MAX_AGENTS);
        }
    }
    return true;
}
