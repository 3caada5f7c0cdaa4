// Reads what makes a scenario an experiment: its signal, its stepper and the defaults of its batch.
// Also takes the fingerprint by which a batch knows its scenario again.

#include "load/loader.h"
#include "text/spelling.h"

#include <string.h>

static bool load_stepper(loader *in, const node *name) {
    static const char *const NAMES[] = {[STEPPER_WORLD] = "world", [STEPPER_STUDY] = "study"};
    if (!name) {
        return true;
    }
    in->scene->stepper_source = name->where;
    for (size_t i = 0; i < COUNT_OF(NAMES); i++) {
        if (strcmp(name->text, NAMES[i]) == 0) {
            in->scene->stepper = (stepper)i;
            return true;
        }
    }
    return REFUSE_UNKNOWN(in->trouble, name->where, "stepper", name->text, NAMES, COUNT_OF(NAMES));
}

static bool load_batch_mixes(loader *in, const node *list, batch_defaults *batch) {
    if (!am_read_list(list, "mixes", "[100/0/0, 50/0/50]", in->trouble)) {
        return false;
    }
    const char **mixes = HEAP_NEW(&in->scene->memory, const char *, list->count);
    if (!mixes) {
        return NO_MEMORY(in->trouble);
    }
    batch->mixes = mixes;
    batch->mix_count = list->count;

    for (size_t i = 0; i < list->count; i++) {
        const double *checked;
        if (!am_load_mix(in, list->items[i], &checked) ||
            !am_read_text(list->items[i], "a batch's mix", &in->scene->memory, &mixes[i],
                          in->trouble)) {
            return false;
        }
    }
    return true;
}

static bool load_batch(loader *in, const node *mapping) {
    static const char *const KEYS[] = {"seeds", "timeout", "mixes"};
    batch_defaults *batch = &in->scene->batch;
    if (!mapping) {
        return true;
    }
    const node *mixes = am_node_find(mapping, "mixes");
    return am_read_keys(mapping, "batch", KEYS, COUNT_OF(KEYS), in->trouble) &&
           am_read_whole(am_node_find(mapping, "seeds"), "seeds", (bounds){1, MAX_BATCH_RUNS},
                         &batch->seeds, in->trouble) &&
           am_read_number(am_node_find(mapping, "timeout"), "timeout",
                          (bounds){LEAST_TIMEOUT, MAX_SECONDS}, &batch->timeout, in->trouble) &&
           (!mixes || load_batch_mixes(in, mixes, batch));
}

void am_fingerprint_text(loader *in, const char *text) {
    in->scene->fingerprint = hash_text(in->scene->fingerprint, text);
}

// Comments and layout are not in the tree, so they may change.
static void fingerprint_tree(loader *in, const node *value) {
    in->scene->fingerprint = hash_mix(hash_mix(in->scene->fingerprint, value->kind), value->count);
    am_fingerprint_text(in, value->kind == NODE_TEXT ? value->text : "");
    size_t children = value->kind == NODE_MAPPING ? 2 * value->count : value->count;
    for (size_t i = 0; i < children; i++) {
        fingerprint_tree(in, value->items[i]);
    }
}

bool am_load_experiment(loader *in, const node *root) {
    const double *checked;
    fingerprint_tree(in, root);
    return am_load_profiles(in, am_node_find(root, "profiles")) &&
           am_load_mix(in, am_node_find(root, "mix"), &checked) &&
           am_read_number(am_node_find(root, "signal"), "signal", (bounds){0, MAX_SECONDS},
                          &in->scene->signal, in->trouble) &&
           load_stepper(in, am_node_find(root, "stepper")) &&
           load_batch(in, am_node_find(root, "batch"));
}
