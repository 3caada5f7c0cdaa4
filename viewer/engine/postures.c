// Turns a tile's frames into postures to draw.

#include "reasons.h"
#include "run/insight.h"
#include "scenario/level.h"
#include "tile.h"

#include <string.h>

static const double PACE_LENGTH = 0.7;         // metres, at a usual walking speed
static const double SETTLING = 0.18;           // seconds in which a posture mostly follows a change
static const double LEAST_TURNING_SPEED = 0.2; // metres per second

typedef struct figure {
    bool is_shown;
    posture last;
    double waited; // seconds, when last shown

    // A seat is looked for once in each place where somebody rests.
    bool has_sought_seat;
    vec sought_at;
    const amble_spot *seat;
} figure;

bool tile_start_postures(tile *part, size_t agents) {
    part->figures = part->figures ? memset(part->figures, 0, agents * sizeof(figure))
                                  : HEAP_NEW(&part->memory, figure, agents);
    return part->figures != NULL;
}

static float ease(float from, double to, double share) {
    return (float)(from + (to - from) * share);
}

// Brings an angle within half a turn of zero.
static float wrap(double angle) {
    return (float)(angle - 2 * PI * (double)round_nearest(angle / (2 * PI)));
}

// The study's stepper has no world to say which way anybody faces, so there they face as they go.
static double angle_of(const figure *who, const amble_frame_row *row, const insight *seen,
                       vec velocity) {
    if (who->seat && vec_length(who->seat->facing) > 0) {
        return am_angle((vec){1, 0}, vec_unit(who->seat->facing));
    }
    bool faces_its_way = seen->state.pose.radius == 0 && vec_length(velocity) > LEAST_TURNING_SPEED;
    return am_angle((vec){1, 0}, faces_its_way ? vec_unit(velocity) : row->heading);
}

// What is left of a move without that of the lift or the escalator that carries the agent.
static vec own_move(const scenario *scene, const amble_frame_row *row, const insight *seen,
                    vec move, double seconds) {
    if (seen->state.activity == AMBLE_ACTIVITY_ON_LINK &&
        am_lift_of_link(scene, seen->state.link)) {
        return (vec){0, 0};
    }
    const stair *flight = is_a_stair(scene, row->floor)
                              ? &scene->stairs.items[(size_t)row->floor - scene->floors.count]
                              : NULL;
    if (!flight || flight->escalator == ESCALATOR_NONE) {
        return move;
    }
    amble_stair_def def = flight->def;
    vec ahead = vec_scale(
        vec_sub(vec_add(def.top.from, def.top.to), vec_add(def.bottom.from, def.bottom.to)), 0.5);
    double rise = scene->floors.items[def.top.floor].elevation -
                  scene->floors.items[def.bottom.floor].elevation;
    double share = flight->speed * seconds / vec_length((vec){vec_length(ahead), rise});
    return vec_along(move, ahead, flight->escalator == ESCALATOR_UP ? -share : share);
}

// Whoever starts on a seat sits on it until it sets off, though the run has not seated it.
static void find_seat(figure *who, const stage *set, const amble_frame_row *row,
                      const insight *seen) {
    bool may_sit = seen->state.seated || seen->state.travel_time < SETTLING;
    bool has_moved = vec_length(vec_sub(row->position, who->sought_at)) > 0;
    if (has_moved || may_sit != who->has_sought_seat) {
        who->seat =
            may_sit ? seat_at(&set->seats, (amble_location){row->position, row->floor}) : NULL;
        who->has_sought_seat = may_sit;
        who->sought_at = row->position;
    }
}

static bool is_sitting(const figure *who, const insight *seen) {
    return seen->state.seated || who->seat;
}

// The posture of somebody who has not been shown before, from the present moment alone.
static posture first_posture(const tile *part, const figure *who, const amble_frame_row *row,
                             const insight *seen) {
    float_vec at = vec_narrow(vec_sub(row->position, part->origin));
    vec velocity = own_move(&part->variant, row, seen, row->velocity, 1);
    amble_activity activity = seen->state.activity;
    bool is_on_its_way = activity == AMBLE_ACTIVITY_WALKING || activity == AMBLE_ACTIVITY_WAITING;
    return (posture){
        .x = at.x,
        .y = at.y,
        .z = (float)row->height,
        .angle = (float)angle_of(who, row, seen, velocity),
        .stride = (float)(row->agent % 7),
        .speed = (float)vec_length(velocity),
        .sitting = is_sitting(who, seen),
        .waiting =
            (float)(is_on_its_way && is_slow(part, &seen->state) && seen->state.waiting_time > 0),
    };
}

static void show(const tile *part, const stage *set, const amble_frame_row *row,
                 const insight *seen, double seconds, person *shown) {
    figure *who = &part->figures[row->agent - 1];
    find_seat(who, set, row, seen);
    if (!who->is_shown) {
        who->is_shown = true;
        who->waited = seen->state.waiting_time;
        shown->before = shown->after = who->last = first_posture(part, who, row, seen);
        return;
    }
    float_vec at = vec_narrow(vec_sub(row->position, part->origin));
    posture before = who->last;
    before.angle = wrap(before.angle);
    before.stride = wrap(before.stride);

    vec move =
        own_move(&part->variant, row, seen, (vec){at.x - before.x, at.y - before.y}, seconds);
    double per_second = seconds > 0 ? 1 / seconds : 0;
    double share = seconds / (seconds + SETTLING);
    double turn = wrap(angle_of(who, row, seen, vec_scale(move, per_second)) - before.angle);
    double pace = PACE_LENGTH * clamp(0.4 + 0.45 * before.speed, 0.5, 1.4);
    double waiting = least((seen->state.waiting_time - who->waited) * per_second, 1);

    who->waited = seen->state.waiting_time;
    who->last = (posture){
        .x = at.x,
        .y = at.y,
        .z = (float)row->height,
        .angle = (float)(before.angle + turn * least(2 * share, 1)),
        .stride = (float)(before.stride + PI * vec_length(move) / pace),
        .speed = ease(before.speed, vec_length(move) * per_second, share),
        .sitting = ease(before.sitting, is_sitting(who, seen), share),
        .waiting = ease(before.waiting, most(waiting, 0), share / 2),
    };
    shown->before = before;
    shown->after = who->last;
}

static bool ends_by_leaving(const plan *agenda) {
    return agenda->count > 0 && agenda->steps[agenda->count - 1].action == PLAN_LEAVE;
}

bool tile_show(tile *part, const stage *set, heap *memory, person_list *people, problem *trouble) {
    amble_frame picture;
    if (amble_run_frame(part->play, &picture, trouble) != AMBLE_OK ||
        !(ARRAY_RESERVE(memory, *people, people->count + picture.count) || NO_MEMORY(trouble))) {
        return false;
    }
    amble_run_ending ending = amble_run_progress(part->play).ending;
    double seconds = picture.time - part->shown_time;
    part->shown_time = picture.time;

    for (size_t i = 0; i < picture.count; i++) {
        const amble_frame_row *row = &picture.rows[i];
        if (ending == AMBLE_RUN_FINISHED &&
            ends_by_leaving(&part->variant.crowds[row->crowd].plan)) {
            continue;
        }
        insight seen = am_run_insight(part->play, row->agent);
        person *shown = &people->items[people->count++];
        *shown = (person){
            .radius = (float)row->radius,
            .cohort = (float)set->cohorts[row->crowd],
            .profile = (float)seen.profile,
            .number = (float)(part->first_number + row->agent - 1),
        };
        show(part, set, row, &seen, seconds, shown);
        if (ending != AMBLE_RUN_GOING) {
            // They stay on show, and not in mid-stride.
            shown->before.speed = shown->after.speed = 0;
        }
    }
    return true;
}
