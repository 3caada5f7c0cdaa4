// Sorts transits by their ways, and finds each way's peaks, queue and waits.

#include "usage/way_figures.h"

#include "base/sort.h"
#include "map/cover.h"
#include "scenario/level.h"

#include <stdlib.h>

// A hair short, as a gate that passes one in every 2.4 s passes 25 in a minute, and not 26.
static const double MINUTE = 60 - 1e-6; // seconds

static int least_first(const void *first, const void *second) {
    double a = *(const double *)first;
    double b = *(const double *)second;
    return (a > b) - (a < b);
}

duration_spread am_spread_of(double *seconds, size_t count) {
    if (count == 0) {
        return (duration_spread){NAN, NAN};
    }
    qsort(seconds, count, sizeof *seconds, least_first);
    double sum = 0;
    for (size_t i = 0; i < count; i++) {
        sum += seconds[i];
    }
    double rank = 0.95 * (double)(count - 1);
    size_t below = (size_t)rank;
    double step = below + 1 < count ? seconds[below + 1] - seconds[below] : 0;
    return (duration_spread){sum / (double)count, seconds[below] + step * (rank - (double)below)};
}

// The transits of one way, in order of time, and capacity for a number for each.
typedef struct way_record {
    const transit *items;
    size_t count;
    double *spare;
    double *owed; // for each agent: seconds waited that are not yet listed, so zero between uses
} way_record;

// Those that did not go the `other` way. `total`, unless null, gets their number.
static size_t peak_minute(way_record used, transit_direction other, size_t *total) {
    size_t count = 0;
    size_t first = 0;
    size_t peak = 0;
    for (const transit *made = used.items; made < ARRAY_END(used); made++) {
        if (made->direction != TRANSIT_NONE && made->direction != other) {
            used.spare[count++] = made->time;
            while (made->time - used.spare[first] > MINUTE) {
                first++;
            }
            peak = count - first > peak ? count - first : peak;
        }
    }
    if (total) {
        *total = count;
    }
    return peak;
}

// It is longest just before somebody leaves it.
static size_t longest_queue(way_record used) {
    size_t count = 0;
    for (size_t i = 0; i < used.count; i++) {
        if (is_queueing(used.items[i].before)) {
            used.spare[count++] = used.items[i].before.joined;
        }
    }
    qsort(used.spare, count, sizeof *used.spare, least_first);

    size_t joined = 0;
    size_t left = 0;
    size_t longest = 0;
    for (const transit *made = used.items; made < ARRAY_END(used); made++) {
        while (joined < count && used.spare[joined] < made->time) {
            joined++;
        }
        longest = joined > left + longest ? joined - left : longest;
        left += is_queueing(made->before);
    }
    return longest;
}

// Lists a wait for each passage, and one for each agent that has waited since in vain. So somebody
// who drops out of the queue and joins it again has one wait, and not several short ones.
static size_t list_waits(way_record used) {
    size_t count = 0;
    for (const transit *made = used.items; made < ARRAY_END(used); made++) {
        used.owed[made->agent] += made->before.waited;
        if (made->direction != TRANSIT_NONE) {
            used.spare[count++] = used.owed[made->agent];
            used.owed[made->agent] = 0;
        }
    }
    for (const transit *made = used.items; made < ARRAY_END(used); made++) {
        if (used.owed[made->agent] > 0) {
            used.spare[count++] = used.owed[made->agent];
            used.owed[made->agent] = 0;
        }
    }
    return count;
}

static way_figures figures_of(way_record used) {
    way_figures found = {.longest_queue = longest_queue(used)};
    found.peak_forwards = peak_minute(used, TRANSIT_BACKWARDS, &found.forwards);
    found.peak_backwards = peak_minute(used, TRANSIT_FORWARDS, &found.backwards);
    found.peak_both = peak_minute(used, TRANSIT_NONE, NULL);
    for (size_t i = 0; i < used.count; i++) {
        found.waited += used.items[i].before.waited;
    }
    found.waiting = am_spread_of(used.spare, list_waits(used));
    return found;
}

static double length_of(amble_line line) {
    return vec_distance(line.from, line.to);
}

// A door's line may run on into the walls.
static double width_of(const scenario *scene, size_t way) {
    if (way >= first_lift_way(scene)) {
        return NAN;
    }
    if (way >= first_stair_way(scene)) {
        const amble_stair_def *def = &scene->stairs.items[way - first_stair_way(scene)].def;
        return least(length_of(def->bottom), length_of(def->top));
    }
    const amble_door_def *def = &scene->doors.items[way].def;
    amble_line line = am_lay_line(scene, def->line, def->height);
    surface_cover open = {.surface_number = line.floor};
    am_cover_line(scene->map, line, am_cover_of(&open));
    return open.amount > 0 ? least(open.amount, length_of(line)) : length_of(line);
}

// Leaves out those that were taken back, and adds the waits that are not over.
static size_t gather(const transit_job *job, size_t agents, transit *all) {
    size_t count = 0;
    for (size_t i = 0; i < job->log->all.count; i++) {
        const transit *made = &job->log->all.items[i];
        if (made->direction != TRANSIT_NONE || made->before.waited > 0) {
            all[count++] = *made;
        }
    }
    for (uint32_t agent = 0; agent < agents; agent++) {
        const wayfarer *who = &job->log->people[agent];
        if (who->awaited) {
            all[count++] = (transit){who->awaited - 1, agent, TRANSIT_NONE, job->time, who->stay};
        }
    }
    return count;
}

bool am_way_figures(const transit_job *job, size_t agents, way_figures *figures) {
    heap scratch = am_heap_create(job->memory->allocator);
    size_t capacity = job->log->all.count + agents;
    transit *all = HEAP_NEW(&scratch, transit, capacity);
    transit *sorted = HEAP_NEW(&scratch, transit, capacity);
    keyed *order = HEAP_NEW(&scratch, keyed, 2 * capacity);
    double *spare = HEAP_NEW(&scratch, double, capacity);
    double *owed = HEAP_NEW(&scratch, double, agents);
    if (!all || !sorted || !order || !spare || !owed) {
        am_heap_destroy(&scratch);
        return false;
    }

    size_t count = gather(job, agents, all);
    for (size_t i = 0; i < count; i++) {
        order[i] = (keyed){all[i].way, (int32_t)i};
    }
    am_sort(order, order + count, count);
    for (size_t i = 0; i < count; i++) {
        sorted[i] = all[order[i].item];
    }
    for (size_t way = 0, end = 0; way < way_count(job->scene); way++) {
        size_t first = end;
        while (end < count && sorted[end].way == way) {
            end++;
        }
        figures[way] = figures_of((way_record){sorted + first, end - first, spare, owed});
        figures[way].width = width_of(job->scene, way);
    }
    am_heap_destroy(&scratch);
    return true;
}
