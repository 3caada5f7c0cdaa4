// Reads what makes a scenario an experiment: its profiles, and the mixes of its batch.
// Also takes the fingerprint by which a batch knows its scenario again.

#include "load/loader.h"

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
    const node *stepper_name = am_node_find(root, "stepper");
    const node *batch = am_node_find(root, "batch");
    const node *mixes = batch ? am_node_find(batch, "mixes") : NULL;
    in->scene->stepper_source = stepper_name ? stepper_name->where : (source){0};
    fingerprint_tree(in, root);
    return am_load_profiles(in, am_node_find(root, "profiles")) &&
           am_load_mix(in, am_node_find(root, "mix"), &checked) &&
           (!mixes || load_batch_mixes(in, mixes, &in->scene->batch));
}
