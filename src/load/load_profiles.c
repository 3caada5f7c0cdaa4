// Reads profiles, and the habits of crowds: their mix, the side that they keep and their gait.

#include "load/loader.h"
#include "text/spelling.h"

#include <string.h>

static const bounds FACTORS = {AMBLE_MIN_PROFILE_FACTOR, AMBLE_MAX_PROFILE_FACTOR};
static const bounds SHARES = {0, 1e9};

// Past the last profile if there is none of that name.
static size_t find_profile(const scenario *scene, const char *name) {
    size_t index = 0;
    while (index < scene->profile_count && strcmp(scene->profiles[index].name, name) != 0) {
        index++;
    }
    return index;
}

static bool load_profile(loader *in, const node *mapping, amble_profile *profile) {
    static const char *const KEYS[] = {"compliance", "horizon", "padding",
                                       "lateral",    "speed",   "tint"};
    const bounds ranges[] = {{0, 1}, FACTORS, FACTORS, FACTORS, FACTORS, {-1, 1}};
    double *const fields[] = {&profile->compliance, &profile->horizon, &profile->padding,
                              &profile->lateral,    &profile->speed,   &profile->tint};
    bool read = mapping->kind == NODE_NULL ||
                am_read_keys(mapping, "a profile", KEYS, COUNT_OF(KEYS), in->trouble);
    for (size_t i = 0; read && i < COUNT_OF(KEYS); i++) {
        read = am_read_number(am_node_find(mapping, KEYS[i]), KEYS[i], ranges[i], fields[i],
                              in->trouble);
    }
    return read;
}

bool am_load_profiles(loader *in, const node *mapping) {
    scenario *scene = in->scene;
    amble_profile *profiles = HEAP_NEW(&scene->memory, amble_profile, MAX_PROFILES);
    if (!profiles) {
        return NO_MEMORY(in->trouble);
    }
    scene->profiles = profiles;
    for (size_t i = 0; amble_profile_at(i); i++) {
        profiles[scene->profile_count++] = *amble_profile_at(i);
    }
    if (mapping && mapping->kind != NODE_MAPPING) {
        return REFUSE(in->trouble, mapping->where,
                      "profiles are written by name, such as `tourist: {speed: 0.7}`");
    }

    for (size_t i = 0; mapping && i < mapping->count; i++) {
        const node *name = node_key(mapping, i);
        size_t index = find_profile(scene, name->text);
        if (index == MAX_PROFILES) {
            return REFUSE(in->trouble, name->where,
                          "a scenario has at most %d profiles, counting the built-in ones",
                          MAX_PROFILES);
        }
        if (index == scene->profile_count) {
            profiles[scene->profile_count++] = *amble_profile_at(AMBLE_PROFILE_NEUTRAL);
        }
        if (!am_read_text(name, "a profile's name", &scene->memory, &profiles[index].name,
                          in->trouble) ||
            !load_profile(in, node_value(mapping, i), &profiles[index])) {
            return false;
        }
    }
    return true;
}

// Reads "50/0/50".
static bool load_shares_in_order(loader *in, const node *value, double *shares) {
    const char *text = value->text;
    for (size_t i = 0; i < in->scene->profile_count; i++) {
        size_t length = strcspn(text, "/");
        const node *share = am_node_text(&in->tree, value->where, text, length);
        if (!share) {
            return NO_MEMORY(in->trouble);
        }
        if (!am_read_number(share, "a share", SHARES, &shares[i], in->trouble)) {
            return false;
        }
        if (!text[length] && i >= AMBLE_PROFILE_PASSIVE) {
            return true;
        }
        if (!text[length]) {
            break;
        }
        text += length + 1;
    }
    return REFUSE(in->trouble, value->where,
                  "write a mix as aggressive/neutral/passive, such as 50/0/50, followed by at most "
                  "one share for each of your own profiles");
}

static bool load_shares(loader *in, const node *value, double *shares) {
    const scenario *scene = in->scene;
    const char *names[MAX_PROFILES] = {0};
    for (size_t i = 0; i < scene->profile_count; i++) {
        names[i] = scene->profiles[i].name;
    }

    if (value->kind == NODE_TEXT) {
        size_t index = find_profile(scene, value->text);
        if (index < scene->profile_count) {
            shares[index] = 1;
            return true;
        }
        return strchr(value->text, '/') ? load_shares_in_order(in, value, shares)
                                        : REFUSE_UNKNOWN(in->trouble, value->where, "profile",
                                                         value->text, names, scene->profile_count);
    }
    bool read = am_read_keys(value, "a mix", names, scene->profile_count, in->trouble);
    for (size_t i = 0; read && i < scene->profile_count; i++) {
        read = am_read_number(am_node_find(value, names[i]), "a share", SHARES, &shares[i],
                              in->trouble);
    }
    return read;
}

bool am_load_mix(loader *in, const node *value, const double **mix) {
    if (!value) {
        return true;
    }
    double *shares = HEAP_NEW(&in->scene->memory, double, in->scene->profile_count);
    if (!shares) {
        return NO_MEMORY(in->trouble);
    }
    if (!load_shares(in, value, shares)) {
        return false;
    }

    double sum = 0;
    for (size_t i = 0; i < in->scene->profile_count; i++) {
        sum += shares[i];
    }
    for (size_t i = 0; sum > 0 && i < in->scene->profile_count; i++) {
        shares[i] /= sum;
    }
    *mix = shares;
    return sum > 0 || REFUSE(in->trouble, value->where, "a mix needs a share above 0");
}

static bool load_gait(loader *in, const node *mapping, amble_gait *gait) {
    static const char *const KEYS[] = {"sideways", "backwards"};
    const bounds speeds = {0, AMBLE_MAX_SPEED};
    return !mapping || (am_read_keys(mapping, "a gait", KEYS, COUNT_OF(KEYS), in->trouble) &&
                        am_read_number(am_node_find(mapping, "sideways"), "sideways", speeds,
                                       &gait->sideways, in->trouble) &&
                        am_read_number(am_node_find(mapping, "backwards"), "backwards", speeds,
                                       &gait->backwards, in->trouble));
}

bool am_load_habits(loader *in, const node *mapping, habits *read) {
    const node *mix = am_node_find(mapping, "mix");
    *read = (habits){.gait = amble_agent_defaults().gait};
    return am_load_mix(in, mix ? mix : am_node_find(in->tree.root, "mix"), &read->mix) &&
           am_read_number(am_node_find(mapping, "keep-left"), "keep-left", (bounds){0, 1},
                          &read->left_share, in->trouble) &&
           load_gait(in, am_node_find(mapping, "gait"), &read->gait);
}
