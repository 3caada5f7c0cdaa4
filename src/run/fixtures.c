// Puts a scenario's spots and walkways into its world.

#include "run/run_state.h"

// `firsts` has each crowd's first member, whose index is its tag.
static bool add_set(run *play, heap *scratch, const size_t *firsts, size_t index,
                    problem *trouble) {
    const scenario_spots *set = &play->scene->spots.items[index];
    amble_spots_def def = set->def;
    amble_spot *spots = HEAP_NEW(scratch, amble_spot, def.count);
    if (!spots) {
        return NO_MEMORY(trouble);
    }
    for (size_t i = 0; i < def.count; i++) {
        spots[i] = def.spots[i];
        spot_owner owner = set->owners[i];
        if (owner.is_set) {
            bool exists = owner.member < play->scene->crowds[owner.crowd].count;
            spots[i].owned = true;
            spots[i].owner = exists ? firsts[owner.crowd] + owner.member : UINT64_MAX;
        }
    }
    def.spots = spots;
    amble_status status = amble_spots_add(play->world, &def, &play->spots[index]);
    return am_run_check(play, status, set->where, trouble);
}

static bool add_spots(run *play, heap *scratch, problem *trouble) {
    const scenario *scene = play->scene;
    size_t *firsts = HEAP_NEW(scratch, size_t, scene->crowd_count);
    play->spots = HEAP_NEW(&play->memory, amble_spots_id, scene->spots.count);
    if (!firsts || !play->spots) {
        return NO_MEMORY(trouble);
    }
    for (size_t i = 1; i < scene->crowd_count; i++) {
        firsts[i] = firsts[i - 1] + scene->crowds[i - 1].count;
    }
    for (size_t i = 0; i < scene->spots.count; i++) {
        if (!add_set(play, scratch, firsts, i, trouble)) {
            return false;
        }
    }
    return true;
}

static bool add_walkways(run *play, heap *scratch, problem *trouble) {
    const scenario *scene = play->scene;
    amble_waypoint_id *ids = HEAP_NEW(scratch, amble_waypoint_id, scene->waypoints.count);
    if (!ids) {
        return NO_MEMORY(trouble);
    }
    for (size_t i = 0; i < scene->waypoints.count; i++) {
        const scenario_waypoint *point = &scene->waypoints.items[i];
        amble_place_id place =
            point->has_region ? play->places[point->region] : (amble_place_id){0};
        amble_status status = amble_waypoint_add(play->world, point->at, place, &ids[i]);
        if (!am_run_check(play, status, point->where, trouble)) {
            return false;
        }
    }
    for (size_t i = 0; i < scene->waypoint_links.count; i++) {
        const waypoint_link *link = &scene->waypoint_links.items[i];
        amble_status status = amble_waypoint_link(play->world, ids[link->from], ids[link->to]);
        if (!am_run_check(play, status, link->where, trouble)) {
            return false;
        }
    }
    return true;
}

bool am_fixtures_add(run *play, problem *trouble) {
    heap scratch = am_heap_create((amble_allocator){0});
    bool added = add_spots(play, &scratch, trouble) && add_walkways(play, &scratch, trouble);
    am_heap_destroy(&scratch);
    return added;
}
