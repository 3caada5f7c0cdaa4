// Shuts and opens the doors at the times that the scenario gives.

#include "run/run_state.h"

static bool add_change(run *play, double time, size_t door_index, bool shuts) {
    if (time > play->scene->duration) {
        return true;
    }
    door_timetable *table = &play->timetable;
    int64_t step = steps_to(play->scene, time);
    if (!shuts && step > table->last_opening) {
        table->last_opening = step;
    }
    keyed change = {(uint64_t)step, (int32_t)(2 * door_index + shuts)};
    return ARRAY_PUSH(&play->memory, table->changes, change);
}

bool am_doors_schedule(run *play, problem *trouble) {
    for (size_t i = 0; i < play->scene->doors.count; i++) {
        const door *entry = &play->scene->doors.items[i];
        for (size_t j = 0; j < entry->closed_count; j++) {
            if (!add_change(play, entry->closed[j].from, i, true) ||
                !add_change(play, entry->closed[j].until, i, false)) {
                return NO_MEMORY(trouble);
            }
        }
    }

    door_timetable *table = &play->timetable;
    size_t count = table->changes.count;
    if (count == 0) {
        return true;
    }
    if (!ARRAY_RESERVE(&play->memory, table->changes, 2 * count)) {
        return NO_MEMORY(trouble);
    }
    am_sort(table->changes.items, table->changes.items + count, count);
    return true;
}

bool am_doors_operate(run *play, problem *trouble) {
    door_timetable *table = &play->timetable;
    for (; table->next < table->changes.count; table->next++) {
        keyed change = table->changes.items[table->next];
        if (change.key > (uint64_t)play->progress.steps) {
            break;
        }
        size_t index = (size_t)change.item / 2;
        amble_status status = amble_door_set_shut(play->world, index, change.item % 2 == 1);
        if (!am_run_check(play, status, play->scene->doors.items[index].where, trouble)) {
            return false;
        }
    }
    return true;
}

// One that has only just opened counts too, as nobody has had a step in which to notice.
bool am_doors_will_open(const run *play) {
    return play->timetable.last_opening > 0 && play->timetable.last_opening >= play->progress.steps;
}
