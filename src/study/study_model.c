// The model of the crosswalk study, with all of its quirks. Every constant is the study's own.
//
// Besides what its research note says, three things decide its results:
//
// 1. The clock stops 4.4 m past the far curb. The scenario's targets lie there.
// 2. The velocity that ORCA takes for an agent's current one is its own last answer, not the one
//    with which the agent moved. So each walker has a *shadow*, which is all that ORCA sees.
// 3. Shadows are updated in place, one after another: each sees the new velocity of those before
//    it, and their positions advanced by it.

#include "scenario/mix.h"
#include "study/study.h"

// A crowd stands in rows, from the edge of its area that is nearest to its target. In metres.
enum {
    COLUMNS = 8
};
static const double SPACING = 0.85;
static const double JITTER_ACROSS = 0.3;
static const double JITTER_ALONG = 0.08;

// A goal lies across the street from the start, give or take a drift. A few stray further.
static const double DRIFT = 0.45; // metres
static const double STRAY_SHARE = 0.08;
static const double LEAST_STRAY = 0.45; // metres
static const double MOST_STRAY = 1.4;
static const double THERE = 0.05; // metres short of the goal's y

static const double TURN = 3.0 / 360; // of a circle, towards the side that a walker keeps
static const double TOP_SPEED = 2.05; // metres per second, of ORCA's answer

// In each step, two bodies with less than this gap both move apart by a share of what it lacks.
static const double WANTED_GAP = 0.08; // metres
static const double PUSH_SHARE = 0.3;
static const double MOST_PUSH = 0.03; // metres

static double between(random_stream *stream, double low, double high) {
    return low + (high - low) * random_unit(stream);
}

static double draw(const scenario *scene, const varying *number, random_purpose purpose,
                   uint32_t index) {
    random_stream stream = random_start(scene->seed, purpose, index);
    return am_varying_draw(number, &stream);
}

static void choose_start_and_goal(const scenario *scene, const crowd *people, uint32_t rank,
                                  walker *who) {
    extent from = am_shapes_extent(scene->areas.items[people->area].shapes);
    extent to = am_shapes_extent(scene->areas.items[people->plan.steps[0].goal.area].shapes);
    who->forwards = to.low.y > from.low.y ? 1 : -1;
    double front = who->forwards > 0 ? from.high.y : from.low.y;
    uint32_t row = rank / COLUMNS;
    double column = rank % COLUMNS - (COLUMNS - 1) / 2.0;

    random_stream stream = random_start(scene->seed, RANDOM_POSITION, who->index);
    double x = (from.low.x + from.high.x) / 2 + SPACING * column;
    x = clamp(x + between(&stream, -JITTER_ACROSS, JITTER_ACROSS), from.low.x, from.high.x);
    double y = front - who->forwards * SPACING * row;
    who->position = (vec){x, y + between(&stream, -JITTER_ALONG, JITTER_ALONG)};

    x += between(&stream, -DRIFT, DRIFT);
    if (random_unit(&stream) < STRAY_SHARE) {
        double side = random_unit(&stream) < 0.5 ? -1 : 1;
        x += side * between(&stream, LEAST_STRAY, MOST_STRAY);
    }
    who->goal = (vec){clamp(x, from.low.x, from.high.x), who->forwards > 0 ? to.low.y : to.high.y};
}

void am_study_place(const scenario *scene, const crowd *people, uint32_t rank, walker *who) {

    choose_start_and_goal(scene, people, rank, who);

    who->radius = draw(scene, &people->radius, RANDOM_RADIUS, who->index);
    who->speed = draw(scene, &people->speed, RANDOM_SPEED, who->index) * who->profile->speed;
    who->turn = am_direction(am_mix_keeps_left(scene, people, who->index) ? TURN : -TURN);
    who->gait = people->habits.gait;
    who->gait.sideways *= who->profile->lateral;

    double delay = draw(scene, &people->delay, RANDOM_DELAY, who->index);
    who->first_step = steps_to(scene, scene->signal + delay) + 1;
}

static void meet(study *street, walker *first, walker *second) {
    vec offset = vec_sub(second->position, first->position);
    double distance = vec_length(offset);
    double overlap = first->radius + second->radius - distance;
    street->spacing.closest_distance = least(street->spacing.closest_distance, distance);
    street->spacing.deepest_overlap = most(street->spacing.deepest_overlap, overlap);

    if (overlap > -WANTED_GAP && distance > 0 && !first->arrived && !second->arrived) {
        double push = least(PUSH_SHARE * (overlap + WANTED_GAP), MOST_PUSH) / distance;
        first->push = vec_along(first->push, offset, -push);
        second->push = vec_along(second->push, offset, push);
    }
}

// Works out the next step's pushes, and keeps the record of spacing.
void am_study_measure_gaps(study *street) {
    double widest = 0;
    for (size_t i = 0; i < street->count; i++) {
        widest = most(widest, street->walkers[i].radius);
    }
    double reach = most(2 * widest + WANTED_GAP, street->spacing.closest_distance);

    walker *end = street->walkers + street->count;
    for (walker *first = street->walkers; first < end; first++) {
        vec position = first->position;
        for (walker *second = first + 1; second < end; second++) {
            vec offset = vec_sub(second->position, position);
            if (vec_dot(offset, offset) < reach * reach) {
                meet(street, first, second);
            }
        }
    }
}

// Those who wait have shadows too, which dodge although their bodies stay put.
static vec move_shadow(study *street, uint32_t index, vec preferred, double step) {
    const walker *who = &street->walkers[index];
    orca_agent *shadow = &street->shadows[index];
    const orca_agent *neighbours[ORCA_MOST_NEIGHBOURS];
    orca_question asked = {
        .self = shadow,
        .neighbours = neighbours,
        .count = am_study_neighbours(street, index, neighbours),
        .preferred = vec_along(vec_scale(preferred, who->turn.x), vec_left(preferred), who->turn.y),
        .top_speed = TOP_SPEED,
        .horizon = street->horizon * who->profile->horizon,
        .step = step,
    };
    shadow->velocity = am_orca_velocity(&asked);
    shadow->position = vec_along(shadow->position, shadow->velocity, step);
    return shadow->velocity;
}

static void move_body(const study *street, walker *who, vec preferred, vec advised, double step) {
    vec velocity = vec_along(preferred, vec_sub(advised, preferred), who->profile->compliance);
    velocity.x = clamp(velocity.x, -who->gait.sideways, who->gait.sideways);
    velocity.y = who->forwards * most(who->forwards * velocity.y, -who->gait.backwards);

    who->position = vec_along(who->position, velocity, step);
    who->position.x = clamp(who->position.x, street->street.low.x + who->radius,
                            street->street.high.x - who->radius);
    who->arrived = who->forwards * (who->goal.y - who->position.y) <= THERE;
}

size_t am_study_move(study *street, int64_t number, double step) {
    size_t arrived = 0;

    for (size_t i = 0; i < street->count; i++) {
        walker *who = &street->walkers[i];
        who->position = vec_add(who->position, who->push);
        who->push = (vec){0, 0};
        street->shadows[i].position = who->position;
        street->shadows[i].radius = who->radius + street->padding * who->profile->padding;
    }

    for (uint32_t i = 0; i < street->count; i++) {
        walker *who = &street->walkers[i];
        bool walks = number >= who->first_step;
        vec direction = vec_unit(vec_sub(who->goal, who->position));
        vec preferred = vec_scale(direction, walks ? who->speed : 0);
        vec advised = move_shadow(street, i, preferred, step);
        if (walks) {
            move_body(street, who, preferred, advised, step);
            arrived += who->arrived;
        }
    }
    return arrived;
}
