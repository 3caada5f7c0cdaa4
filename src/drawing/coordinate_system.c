// Has python/coordinate_system.py look a system up, and remembers its last answer.

#include "drawing/coordinate_system.h"

#include "drawing/python.h"

#include <cJSON.h>
#include <stdio.h>
#include <string.h>

// An answer holds this far from its site, in the plan's units.
static const double ANSWER_REACH = 10000;

enum {
    LONGEST_NAME = 4096 // a name may be a whole definition
};

typedef struct answer {
    char question[LONGEST_NAME];
    coordinate_system system; // of the kind SYSTEM_NONE if it is unknown
} answer;

static double number_at(const cJSON *object, const char *key) {
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, key));
}

static const char *text_at(const cJSON *object, const char *key) {
    const char *text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text ? text : "";
}

static vec pair_at(const cJSON *object, const char *key) {
    const cJSON *pair = cJSON_GetObjectItem(object, key);
    return (vec){cJSON_GetNumberValue(cJSON_GetArrayItem(pair, 0)),
                 cJSON_GetNumberValue(cJSON_GetArrayItem(pair, 1))};
}

static coordinate_system read_answer(const cJSON *reply, vec site) {
    const char *kind = text_at(reply, "kind");
    coordinate_system found = {
        .kind = strcmp(kind, "degrees") == 0     ? SYSTEM_DEGREES
                : strcmp(kind, "true") == 0      ? SYSTEM_TRUE
                : strcmp(kind, "stretched") == 0 ? SYSTEM_STRETCHED
                                                 : SYSTEM_NONE,
        .measure.metres = number_at(reply, "metres"),
        .stretch = number_at(reply, "stretch"),
        .site = site,
        .origin = pair_at(reply, "origin"),
        .along_x = pair_at(reply, "x"),
        .along_y = pair_at(reply, "y"),
    };
    snprintf(found.name, sizeof found.name, "%s", text_at(reply, "name"));
    snprintf(found.measure.words, sizeof found.measure.words, "%s", text_at(reply, "unit"));
    if (found.kind == SYSTEM_DEGREES) {
        found.measure = am_degrees;
    }
    return found;
}

static bool is_sound(const coordinate_system *found) {
    const double longest_unit = 1e6; // metres
    bool has_unit = found->measure.metres > 0 && found->measure.metres <= longest_unit;
    bool has_site = isfinite(found->stretch + found->origin.x + found->origin.y) &&
                    vec_length(found->along_x) + vec_length(found->along_y) <= longest_unit;
    return found->kind == SYSTEM_TRUE ? has_unit
                                      : found->kind != SYSTEM_STRETCHED || (has_unit && has_site);
}

static bool ask(const feature_set *set, vec site, answer *given, problem *trouble) {
    char input[2 * LONGEST_NAME];
    snprintf(input, sizeof input, "%.17g %.17g\n%s", site.x, site.y, set->system);
    python_job job = {"coordinate_system", "looking up a coordinate system", input, set->where,
                      NULL};
    char *output = NULL;
    if (!am_python_run(set->memory, job, &output, trouble)) {
        return false;
    }
    cJSON *reply = cJSON_Parse(output);
    am_heap_release(set->memory, output);
    coordinate_system found = read_answer(reply, site);
    bool is_read = reply && is_sound(&found);
    cJSON_Delete(reply);
    if (!is_read) {
        return am_python_refuse_output(job.purpose, trouble);
    }
    snprintf(given->question, sizeof given->question, "%s", set->system);
    given->system = found;
    return true;
}

bool am_coordinate_system_of(const feature_set *set, const unit *given, coordinate_system *found,
                             problem *trouble) {
    // A scenario may name one system in many shapes, and a batch loads it many times.
    static _Thread_local answer last;

    *found = (coordinate_system){0};
    if (!set->system || set->all.count == 0) {
        return true;
    }
    vec site = set->all.items[0].rings.outline.points[0];
    bool is_known = strcmp(last.question, set->system) == 0 &&
                    vec_distance(last.system.site, site) <= ANSWER_REACH;
    if (!is_known && !ask(set, site, &last, trouble)) {
        return false;
    }
    if (!given || am_units_agree(given, &last.system.measure)) {
        *found = last.system;
    }
    return given || found->kind != SYSTEM_NONE ||
           REFUSE(trouble, set->where,
                  "PROJ does not know the coordinate system '%.80s', or this plan does not lie in "
                  "it; if its lengths are true, say what they are in, with --units for `amble "
                  "import` or `units` in a scenario",
                  set->system);
}
