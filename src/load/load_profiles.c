// Reads profiles, and the mixes that deal them out.

#include "load/loader.h"
#include "text/spelling.h"

#include <string.h>

static const bounds SHARES = {0, MAX_WEIGHT};

// Past the last profile if there is none of that name.
static size_t find_profile(const scenario *scene, const char *name) {
    size_t index = 0;
    while (index < scene->profile_count && strcmp(scene->profiles[index].name, name) != 0) {
        index++;
    }
    return index;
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
        const node *value = node_value(mapping, i);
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
            (value->kind != NODE_NULL &&
             !am_load_keys(in, KEYS_OF_PROFILE, value, &profiles[index]))) {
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
