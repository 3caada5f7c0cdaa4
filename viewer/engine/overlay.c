// Works out the overlays.

#include "overlay.h"

#include "host.h"
#include "map/map.h"
#include "map/ray.h"
#include "reasons.h"
#include "run/insight.h"

#include <string.h>

enum {
    ARROW_SIZE = 6,
    LONGEST_QUEUE = 100, // agents, through whom a wait is traced
    SPOKES = 16,         // of a rating's disc, as in src/overlays.ts
};

static const double DISC_RADIUS = 0.7; // metres

static bool append(overlay *sheet, const float *numbers, size_t count) {
    if (!ARRAY_RESERVE(&sheet->memory, sheet->numbers, sheet->numbers.count + count)) {
        return false;
    }
    memcpy(sheet->numbers.items + sheet->numbers.count, numbers, count * sizeof *numbers);
    sheet->numbers.count += count;
    return true;
}

// Those who are on the ground. The study's stepper has no states, so there they come from its
// frame.
static bool list_people(overlay *sheet, tile *part, problem *trouble) {
    amble_frame picture;
    if (amble_run_frame(part->play, &picture, trouble) != AMBLE_OK ||
        !(ARRAY_RESERVE(&sheet->memory, sheet->people, picture.count) || NO_MEMORY(trouble))) {
        return false;
    }
    sheet->people.count = 0;
    for (size_t i = 0; i < picture.count; i++) {
        const amble_frame_row *row = &picture.rows[i];
        amble_agent_state state = am_run_insight(part->play, row->agent).state;
        state.pose.position = row->position;
        state.pose.velocity = row->velocity;
        if (state.activity != AMBLE_ACTIVITY_ON_LINK) {
            sheet->people.items[sheet->people.count++] = state;
        }
    }
    return true;
}

// How far a disc reaches along each spoke, anticlockwise from the east, before it meets a wall.
static void measure_spokes(const amble_map *map, const amble_pose *pose, float *spokes) {
    const vec turn = {0.9238795325112867, 0.3826834323650898}; // a sixteenth of a circle
    amble_location where = {pose->position, pose->floor};
    bool is_clear = amble_map_clearance(map, where, DISC_RADIUS) >= DISC_RADIUS;
    vec middle = vec_sub(pose->position, map->origin);
    location start = {grid_snap(middle), pose->floor};
    vec spoke = {DISC_RADIUS, 0};
    for (int i = 0; i < SPOKES; i++) {
        spokes[i] = (float)DISC_RADIUS;
        if (!is_clear) {
            ray cast = am_cast_ray(&map->mesh, NULL, start, grid_snap(vec_add(middle, spoke)));
            spokes[i] = (float)grid_distance(start.at, cast.end.at);
        }
        spoke = vec_along(vec_scale(spoke, turn.x), vec_left(spoke), turn.y);
    }
}

static bool add_ratings(overlay *sheet, tile *part) {
    size_t count = sheet->people.count;
    bool added = ARRAY_RESERVE(&sheet->memory, sheet->ratings, count) &&
                 am_service_rate(&sheet->memory, &part->variant, &sheet->gauge, sheet->people.items,
                                 count, sheet->ratings.items);
    for (size_t i = 0; added && i < count; i++) {
        const amble_pose *pose = &sheet->people.items[i].pose;
        service_rating rating = sheet->ratings.items[i];
        float_vec at = vec_narrow(vec_sub(pose->position, part->origin));
        float numbers[] = {at.x, at.y, (float)pose->height, (float)rating.density,
                           (float)rating.level};
        float spokes[SPOKES];
        measure_spokes(part->variant.map, pose, spokes);
        added = append(sheet, numbers, COUNT_OF(numbers)) && append(sheet, spokes, SPOKES);
    }
    return added;
}

static void write_arrow(float *arrow, const tile *part, const amble_pose *from, vec to,
                        double height) {
    float_vec tail = vec_narrow(vec_sub(from->position, part->origin));
    float_vec head = vec_narrow(vec_sub(to, part->origin));
    float numbers[ARROW_SIZE] = {tail.x, tail.y, (float)from->height,
                                 head.x, head.y, (float)height};
    memcpy(arrow, numbers, sizeof numbers);
}

static bool add_arrows(overlay *sheet, tile *part) {
    bool added = true;
    for (size_t i = 0; added && i < sheet->people.count; i++) {
        const amble_agent_state *state = &sheet->people.items[i];
        amble_agent_state blocker;
        if (find_blocker(part, state, &blocker)) {
            float arrow[ARROW_SIZE];
            write_arrow(arrow, part, &state->pose, blocker.pose.position, blocker.pose.height);
            added = append(sheet, arrow, ARROW_SIZE);
        }
    }
    return added;
}

static bool put_overlay(overlay *sheet, tile_set *tiles, const char *key,
                        bool (*add)(overlay *sheet, tile *part), problem *trouble) {
    sheet->numbers.count = 0;
    for (size_t i = 0; i < tiles->count; i++) {
        if (!list_people(sheet, &tiles->items[i], trouble) ||
            !(add(sheet, &tiles->items[i]) || NO_MEMORY(trouble))) {
            return false;
        }
    }
    put_floats(key, sheet->numbers.items, sheet->numbers.count);
    return true;
}

bool put_ratings(overlay *sheet, tile_set *tiles, problem *trouble) {
    return put_overlay(sheet, tiles, "ratings", add_ratings, trouble);
}

bool put_all_arrows(overlay *sheet, tile_set *tiles, problem *trouble) {
    return put_overlay(sheet, tiles, "arrows", add_arrows, trouble);
}

static bool is_among(const uint64_t *tags, size_t count, uint64_t tag) {
    bool is = false;
    for (size_t i = 0; i < count; i++) {
        is |= tags[i] == tag;
    }
    return is;
}

// It ends with one who waits for a thing or for nobody, or where it has come round in a ring.
void put_queue(tile *part, uint32_t agent) {
    uint64_t tags[LONGEST_QUEUE];
    float arrows[LONGEST_QUEUE][ARROW_SIZE];
    size_t count = 0;
    size_t arrow_count = 0;
    bool is_a_ring = false;
    amble_agent_state state = am_run_insight(part->play, agent).state;
    for (bool goes_on = state.pose.radius > 0; goes_on && count < LONGEST_QUEUE;) {
        tags[count++] = state.pose.tag;
        amble_wait_cause cause = state.wait.cause;
        amble_agent_state blocker;
        bool is_for_a_thing = cause != AMBLE_WAIT_NONE && cause != AMBLE_WAIT_BODY;
        goes_on = !is_for_a_thing && find_blocker(part, &state, &blocker);
        if (goes_on) {
            write_arrow(arrows[arrow_count++], part, &state.pose, blocker.pose.position,
                        blocker.pose.height);
            is_a_ring = is_among(tags, count, blocker.pose.tag);
            goes_on = !is_a_ring;
            state = blocker;
        } else if (is_for_a_thing) {
            write_arrow(arrows[arrow_count++], part, &state.pose, state.wait.where,
                        state.pose.height);
        }
    }

    put_floats("arrows", arrows[0], arrow_count * ARROW_SIZE);
    put_truth("isARing", is_a_ring);
    open_list("queue");
    for (size_t i = 1; i < count; i++) {
        put_number(NULL, (double)tags[i] + 1);
    }
    close_value();
    put_reason(part, "reason", agent);
    if (count > 1) {
        put_reason(part, "head", (uint32_t)tags[count - 1] + 1);
    }
}
