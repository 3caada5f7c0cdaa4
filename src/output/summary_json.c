// Writes the summary of a run through cJSON.

#include "output/summary_json.h"

#include "output/json.h"
#include "run/details.h"
#include "run/wording.h"
#include "scenario/level.h"

#include <cjson/cJSON.h>
#include <inttypes.h>

static const char *const REASONS[HOLDUP_REASON_COUNT] = {
    [AMBLE_HOLDUP_NO_ROUTE] = "no-route",       [AMBLE_HOLDUP_TOO_WIDE] = "too-wide",
    [AMBLE_HOLDUP_WAITING] = "waiting",         [AMBLE_HOLDUP_BLOCKED] = "blocked",
    [AMBLE_HOLDUP_OUT_OF_TIME] = "out-of-time",
};

static const char *const ENDINGS[] = {
    [AMBLE_RUN_GOING] = "going",          [AMBLE_RUN_FINISHED] = "finished",
    [AMBLE_RUN_OUT_OF_TIME] = "duration", [AMBLE_RUN_STUCK] = "stuck",
    [AMBLE_RUN_STOPPED] = "stopped",
};

// Rounds to millionths, which spares the reader 0.15000000000000002. Infinity becomes null.
static bool add_measure(cJSON *object, const char *key, double value) {
    double rounded = isfinite(value) ? (double)round_nearest(value * 1e6) / 1e6 : value;
    return cJSON_AddNumberToObject(object, key, rounded);
}

// A double cannot hold every seed.
static bool add_whole(cJSON *object, const char *key, uint64_t value) {
    char digits[24];
    snprintf(digits, sizeof digits, "%" PRIu64, value);
    return cJSON_AddRawToObject(object, key, digits);
}

static bool add_wait(cJSON *holdup, const scenario *scene, amble_wait wait) {
    static const char *const CAUSES[] = {
        [AMBLE_WAIT_TURN] = "turn", [AMBLE_WAIT_DOOR] = "door", [AMBLE_WAIT_SPOT] = "spot",
        [AMBLE_WAIT_BODY] = "body", [AMBLE_WAIT_LINK] = "link", [AMBLE_WAIT_GATE] = "gate"};
    if (wait.cause == AMBLE_WAIT_NONE) {
        return cJSON_AddNullToObject(holdup, "waiting_for");
    }
    const char *name = am_wait_name(scene, wait);
    cJSON *object = cJSON_AddObjectToObject(holdup, "waiting_for");
    return cJSON_AddStringToObject(object, "cause", CAUSES[wait.cause]) &&
           (!name || cJSON_AddStringToObject(object, "name", name)) &&
           add_measure(object, "x", wait.where.x) && add_measure(object, "y", wait.where.y);
}

static bool describe_holdup(cJSON *object, const scenario *scene, const amble_holdup *held,
                            bool is_wait) {
    double height = am_level_height(scene, (amble_location){held->position, held->floor});
    return add_whole(object, "id", held->agent) &&
           cJSON_AddStringToObject(object, "crowd", scene->crowds[held->crowd].name) &&
           (is_wait ? add_measure(object, "seconds", held->seconds) &&
                          add_measure(object, "until", held->until)
                    : cJSON_AddStringToObject(object, "reason", REASONS[held->reason]) != NULL) &&
           add_measure(object, "x", held->position.x) &&
           add_measure(object, "y", held->position.y) &&
           (!has_level(scene) || add_measure(object, "z", height)) &&
           cJSON_AddStringToObject(object, "floor", am_floor_name(scene, held->floor)) &&
           (held->blocker ? add_whole(object, "behind", held->blocker)
                          : cJSON_AddNullToObject(object, "behind") != NULL) &&
           add_wait(object, scene, held->wait);
}

static bool add_holdups(cJSON *list, const scenario *scene, const amble_holdup *holdups,
                        size_t count, bool are_waits) {
    bool added = list != NULL;
    for (size_t i = 0; added && i < count; i++) {
        cJSON *object = cJSON_CreateObject();
        added = am_json_add_as_text(list, object,
                                    describe_holdup(object, scene, &holdups[i], are_waits));
    }
    return added;
}

static bool add_spread(cJSON *object, amble_spread times) {
    return add_measure(object, "mean", times.mean) && add_measure(object, "max", times.most);
}

static bool add_values(cJSON *object, const amble_readings *read) {
    bool added = true;
    for (size_t i = 0; added && i < read->count; i++) {
        added = add_measure(object, read->quantities[i].name, read->values[i]);
    }
    return added;
}

// By kind, and then by name if they have names.
static bool add_details(cJSON *object, amble_details details) {
    cJSON *all = details.count > 0 ? cJSON_AddObjectToObject(object, "details") : NULL;
    bool added = true;
    for (detail_kind kind = 0; added && details.count > 0 && kind < DETAIL_KINDS; kind++) {
        cJSON *group = cJSON_AddObjectToObject(all, am_detail_forms[kind].key);
        amble_details own = am_details_of_kind(details, kind);
        added = group != NULL;
        for (size_t i = 0; added && i < own.count; i++) {
            const amble_detail *thing = &own.items[i];
            added = add_values(kind == DETAIL_OVERALL ? group
                                                      : cJSON_AddObjectToObject(group, thing->name),
                               &thing->readings);
        }
    }
    return added;
}

static bool add_readings(cJSON *object, const scenario *scene, const amble_run *play,
                         const amble_summary *result) {
    bool added = add_spread(cJSON_AddObjectToObject(object, "travel_time"), result->travel) &&
                 add_spread(cJSON_AddObjectToObject(object, "waiting_time"), result->waiting);

    cJSON *all = cJSON_AddObjectToObject(object, "measures");
    for (size_t i = 0; added && i < scene->measures.count; i++) {
        const named_measure *measure = &scene->measures.items[i];
        amble_readings read = amble_run_readings(play, i);
        added = add_values(cJSON_AddObjectToObject(all, measure->name), &read);
    }
    return added && all;
}

static bool add_stages(cJSON *object, amble_stages stages) {
    cJSON *all = stages.count > 0 ? cJSON_AddObjectToObject(object, "stages") : NULL;
    bool added = true;
    for (size_t i = 0; added && i < stages.count; i++) {
        added = add_measure(all, stages.items[i].name, stages.items[i].seconds);
    }
    return added;
}

static bool describe(cJSON *object, const scenario *scene, const amble_run *play,
                     const amble_summary *result, amble_details details, double step_seconds) {
    const amble_progress *progress = &result->progress;
    char hash[17];
    snprintf(hash, sizeof hash, "%016" PRIx64, result->hash);

    return cJSON_AddStringToObject(object, "method", scene->method) &&
           (!scene->variant || cJSON_AddStringToObject(object, "variant", scene->variant)) &&
           add_whole(object, "seed", result->seed) &&
           cJSON_AddStringToObject(object, "ending", ENDINGS[progress->ending]) &&
           add_whole(object, "agents", progress->entered) &&
           add_whole(object, "arrived", progress->arrived) &&
           add_measure(object, "time", progress->time) &&
           add_measure(object, "closest_distance", result->spacing.closest_distance) &&
           add_measure(object, "deepest_overlap", result->spacing.deepest_overlap) &&
           cJSON_AddStringToObject(object, "hash", hash) &&
           add_whole(object, "agent_steps", progress->agent_steps) &&
           add_whole(object, "timed_agent_steps",
                     progress->agent_steps - progress->restored_agent_steps) &&
           add_measure(object, "step_seconds", step_seconds) &&
           add_stages(object, result->stages) && add_readings(object, scene, play, result) &&
           add_details(object, details) &&
           add_holdups(cJSON_AddArrayToObject(object, "worst_waits"), scene, result->waits,
                       result->wait_count, true) &&
           add_holdups(cJSON_AddArrayToObject(object, "unfinished"), scene, result->unfinished,
                       result->unfinished_count, false);
}

bool am_summary_write_json(FILE *stream, const scenario *scene, amble_run *play,
                           const amble_summary *result, double step_seconds, problem *trouble) {
    amble_details details;
    if (amble_run_details(play, &details, trouble) != AMBLE_OK) {
        return false;
    }
    cJSON *object = cJSON_CreateObject();
    return am_json_write(stream, object,
                         describe(object, scene, play, result, details, step_seconds), trouble);
}
