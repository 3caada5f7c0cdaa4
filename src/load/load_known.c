// Reads a target of places that not everybody knows. It becomes a weighted choice among the sets of
// them that an agent may know, each set being a union, of which agents take the quickest part.

#include "load/loader.h"

#include <string.h>

enum {
    MAX_DOUBTFUL = 8 // each doubles the sets, and each set has a search of its own
};

static bool is_doubtful(double share) {
    return share > 0 && share < 1;
}

static bool load_shares(loader *in, const node *mapping, double *shares, size_t *doubtful) {
    bool one_is_sure = false;
    for (size_t i = 0; i < mapping->count; i++) {
        amble_shapes unused; // read so that a wrong name is found even if nobody knows the place
        if (!am_load_shapes(in, node_key(mapping, i), &unused) ||
            !am_read_number(node_value(mapping, i), "the share who know a place", (bounds){0, 1},
                            &shares[i], in->trouble)) {
            return false;
        }
        one_is_sure |= shares[i] == 1;
        *doubtful += is_doubtful(shares[i]);
    }
    if (*doubtful > MAX_DOUBTFUL) {
        return REFUSE(in->trouble, mapping->where,
                      "at most %d places may have a share between 0 and 1; split the crowd",
                      MAX_DOUBTFUL);
    }
    return one_is_sure || REFUSE(in->trouble, mapping->where,
                                 "some would know no way at all; give a place the share 1, such as "
                                 "the door that they came in by");
}

// A key is a name even if it is a number, so it goes into the list as if it were in quotes.
static bool add_name(loader *in, const node *key, node *names) {
    node *name = am_node_text(&in->tree, key->where, key->text, strlen(key->text));
    if (!name) {
        return NO_MEMORY(in->trouble);
    }
    name->is_quoted = true;
    names->items[names->count++] = name;
    return true;
}

// `set` has a bit for each doubtful place in turn.
static bool load_set(loader *in, const node *mapping, const double *shares, size_t set,
                     plan_target *goal, double *weight) {
    node *names = am_node_container(&in->tree, mapping->where, NODE_LIST, mapping->count);
    if (!names) {
        return NO_MEMORY(in->trouble);
    }
    names->count = 0;
    *weight = 1;
    for (size_t i = 0; i < mapping->count; i++) {
        bool is_known = is_doubtful(shares[i]) ? set & 1 : shares[i] == 1;
        set >>= is_doubtful(shares[i]);
        *weight *= is_known ? shares[i] : 1 - shares[i];
        if (is_known && !add_name(in, node_key(mapping, i), names)) {
            return false;
        }
    }

    goal->kind = TARGET_AREA;
    if (!am_load_area(in, names, &goal->area)) {
        return false;
    }
    in->scene->areas.items[goal->area].is_target = true;
    return true;
}

bool am_load_known_target(loader *in, const node *value, plan_target *goal) {
    const node *mapping = am_node_find(value, "known");
    if (!am_check_keys(in, KEYS_OF_KNOWN_TARGET, value, NULL)) {
        return false;
    }
    if (mapping->kind != NODE_MAPPING) {
        return REFUSE(in->trouble, mapping->where,
                      "give the share who know each place, as in `known: {main: 1, side: 0.3}`");
    }
    double *shares = HEAP_NEW(&in->tree.memory, double, mapping->count);
    size_t doubtful = 0;
    if (!(shares || NO_MEMORY(in->trouble)) || !load_shares(in, mapping, shares, &doubtful)) {
        return false;
    }

    size_t sets = (size_t)1 << doubtful;
    plan_target *choices = HEAP_NEW(&in->scene->memory, plan_target, sets);
    double *weights = HEAP_NEW(&in->scene->memory, double, sets);
    if (!choices || !weights) {
        return NO_MEMORY(in->trouble);
    }
    *goal = (plan_target){.kind = TARGET_ANY,
                          .choices = choices,
                          .weights = weights,
                          .choice_count = sets,
                          .is_known = true};
    for (size_t set = 0; set < sets; set++) {
        if (!load_set(in, mapping, shares, set, &choices[set], &weights[set])) {
            return false;
        }
    }
    return true;
}
