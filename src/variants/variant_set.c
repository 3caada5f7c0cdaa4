// Keeps each run's figures as it is handed in, and estimates a figure from them.

#include "variants/variant_set.h"

#include "stats/quantities.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    SUFFIX_SIZE = 64 // bytes, for a dot and the name of a quantity
};

bool am_variant_set_create(variant_set *set, size_t seeds, problem *trouble) {
    *set = (variant_set){.memory = am_heap_create((amble_allocator){0}),
                         .turn = PTHREAD_MUTEX_INITIALIZER,
                         .seeds = seeds};
    set->spare = HEAP_NEW(&set->memory, double, seeds);
    return set->spare || NO_MEMORY(trouble);
}

// Null when memory runs out.
static void *copy_of(variant_set *set, const void *items, size_t count, size_t size) {
    void *copy = am_heap_allocate(&set->memory, count, size);
    return copy && count > 0 ? memcpy(copy, items, count * size) : copy;
}

static const char *copy_text(variant_set *set, const char *text) {
    return copy_of(set, text, strlen(text) + 1, 1);
}

bool am_variant_set_add(variant_set *set, const char *label, scenario *scene, problem *trouble) {
    variant_runs *added = &set->items[set->count++];
    *added = (variant_runs){.label = copy_text(set, label),
                            .scene = scene,
                            .runs = HEAP_NEW(&set->memory, kept_run, set->seeds),
                            .timelines = HEAP_NEW(&set->memory, timeline, set->seeds)};
    return (added->label && added->runs && added->timelines) || NO_MEMORY(trouble);
}

void am_variant_set_destroy(variant_set *set) {
    for (size_t i = 0; i < set->count; i++) {
        amble_scenario_destroy(set->items[i].scene);
    }
    am_heap_destroy(&set->memory);
}

// The names are copied, as they are those of a worker's own scenario.
static bool keep_details(variant_set *set, const scenario *scene, const amble_run *play,
                         amble_details *details) {
    amble_detail *all =
        HEAP_NEW(&set->memory, amble_detail, details->count + scene->measures.count);
    if (!all) {
        return false;
    }
    size_t count = 0;
    for (; count < details->count; count++) {
        all[count] = details->items[count];
        all[count].name = copy_text(set, all[count].name);
        if (!all[count].name) {
            return false;
        }
    }
    for (size_t i = 0; i < scene->measures.count; i++) {
        all[count++] = (amble_detail){KIND_OF_MEASURES, scene->measures.items[i].name,
                                      .readings = amble_run_readings(play, i)};
    }
    *details = (amble_details){all, count};
    return true;
}

bool am_variant_set_keep(variant_set *set, size_t variant, size_t seed, amble_run *play,
                         const timeline *counts, problem *trouble) {
    variant_runs *own = &set->items[variant];
    kept_run *kept = &own->runs[seed];
    kept->ending = amble_run_progress(play).ending;
    if (amble_run_details(play, &kept->details, trouble) != AMBLE_OK) {
        return false;
    }

    pthread_mutex_lock(&set->turn);
    timeline *line = &own->timelines[seed];
    *line = *counts;
    line->moments.items =
        copy_of(set, counts->moments.items, counts->moments.count, sizeof(moment));
    line->moments.capacity = line->moments.count;
    bool is_kept = line->moments.items && keep_details(set, own->scene, play, &kept->details) &&
                   am_service_pool(&set->memory, &own->grid, &am_run_usage(play)->service.grid);
    pthread_mutex_unlock(&set->turn);
    return is_kept || NO_MEMORY(trouble);
}

const amble_detail *am_kept_detail(const kept_run *kept, const char *kind, const char *name) {
    for (size_t i = 0; i < kept->details.count; i++) {
        const amble_detail *thing = &kept->details.items[i];
        if (strcmp(thing->kind, kind) == 0 && strcmp(thing->name, name) == 0) {
            return thing;
        }
    }
    return NULL;
}

double am_kept_value(const kept_run *kept, figure_id figure) {
    const amble_detail *thing = am_kept_detail(kept, figure.kind, figure.name);
    return thing ? thing->readings.values[figure.index] : NAN;
}

static int least_first(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

// Less the same figure of the `other` runs, unless those are null.
static sample collect(const variant_set *set, const kept_run *runs, const kept_run *other,
                      figure_id figure) {
    size_t count = 0;
    for (size_t seed = 0; seed < set->seeds; seed++) {
        double value =
            am_kept_value(&runs[seed], figure) - (other ? am_kept_value(&other[seed], figure) : 0);
        if (!isnan(value)) {
            set->spare[count++] = value;
        }
    }
    qsort(set->spare, count, sizeof *set->spare, least_first);
    return (sample){set->spare, count};
}

static bool is_cut_short(const variant_set *set, const kept_run *runs, figure_id figure) {
    const amble_detail *thing = NULL;
    bool is_unfinished = false;
    for (size_t seed = 0; seed < set->seeds; seed++) {
        thing = thing ? thing : am_kept_detail(&runs[seed], figure.kind, figure.name);
        is_unfinished |=
            runs[seed].ending == AMBLE_RUN_OUT_OF_TIME || runs[seed].ending == AMBLE_RUN_STUCK;
    }
    if (!thing || !is_unfinished) {
        return false;
    }
    char suffix[SUFFIX_SIZE];
    snprintf(suffix, sizeof suffix, ".%s", thing->readings.quantities[figure.index].name);
    return am_meaning_of(suffix).accrues;
}

estimate am_estimate(const variant_set *set, size_t variant, figure_id figure) {
    const kept_run *runs = set->items[variant].runs;
    sample values = collect(set, runs, NULL, figure);
    estimate found = {.runs = values.count, .value = am_describe_sample(values)};
    found.change = am_describe_sample(collect(set, runs, set->items[0].runs, figure));
    for (size_t seed = 0; seed < set->seeds; seed++) {
        found.is_spoilt |= runs[seed].ending == AMBLE_RUN_STUCK ||
                           set->items[0].runs[seed].ending == AMBLE_RUN_STUCK;
    }
    found.is_bound = is_cut_short(set, runs, figure);
    found.baseline_is_bound = is_cut_short(set, set->items[0].runs, figure);
    if (found.is_bound) {
        found.value.low = found.value.high = NAN;
    }
    return found;
}
