// Reads the groups of spots, with their queues and their owners.

#include "load/loader.h"

// One spot may have the first few. On a group, those stand for each of its spots.
static const char *const KEYS[] = {"at",    "seat",  "facing",  "towards",  "owner",
                                   "floor", "queue", "spacing", "clearance"};
enum {
    SPOT_KEY_COUNT = 6
};

// What is needed to find the owners.
typedef struct crowd_directory {
    name_table names;
    size_t *crowds; // per name: the first that has it
    size_t *dealt;  // per crowd: how many spots of the group in hand it has been given
} crowd_directory;

static bool load_facing(loader *in, const node *mapping, amble_spot *one) {
    const node *facing = am_node_find(mapping, "facing");
    const node *towards = am_node_find(mapping, "towards");
    if (facing && towards) {
        return REFUSE(in->trouble, towards->where,
                      "give a direction as `facing` or a point as `towards`, not both");
    }
    if (!towards) {
        return !facing || am_read_point(facing, &one->facing, in->trouble);
    }
    bool read = am_read_point(towards, &one->facing, in->trouble);
    one->facing = vec_sub(one->facing, one->at.point);
    return read;
}

static bool load_traits(loader *in, const node *mapping, amble_spot *one) {
    return am_load_floor_key(in, mapping, &one->at.floor) && load_facing(in, mapping, one) &&
           am_read_truth(am_node_find(mapping, "seat"), "seat", &one->seat, in->trouble);
}

static bool load_spot(loader *in, const node *set, const node *value, amble_spot *one) {
    size_t key;
    bool is_bare = value->kind != NODE_MAPPING;
    if (!is_bare && (!am_read_keys(value, "a spot", KEYS, SPOT_KEY_COUNT, in->trouble) ||
                     !am_read_choice(value, "a spot", KEYS, 1, &key, in->trouble))) {
        return false;
    }
    return am_read_point(is_bare ? value : am_node_find(value, "at"), &one->at.point,
                         in->trouble) &&
           load_traits(in, set, one) && load_traits(in, value, one);
}

static bool load_members(loader *in, const node *mapping, amble_spots_def *def) {
    const node *list = am_node_find(mapping, "at");
    if (!list || list->kind != NODE_LIST || list->count == 0 || list->items[0]->kind == NODE_TEXT) {
        return REFUSE(in->trouble, (list ? list : mapping)->where,
                      "list the spots' points, as in `at: [[2, 7], [3, 7]]`");
    }
    amble_spot *spots = HEAP_NEW(&in->scene->memory, amble_spot, list->count);
    if (!spots) {
        return NO_MEMORY(in->trouble);
    }
    def->spots = spots;
    def->count = list->count;
    for (size_t i = 0; i < list->count; i++) {
        if (!load_spot(in, mapping, list->items[i], &spots[i])) {
            return false;
        }
    }
    return true;
}

static bool load_queue(loader *in, const node *mapping, amble_spots_def *def) {
    const node *list = am_node_find(mapping, "queue");
    if (!list) {
        return true;
    }
    if (list->kind != NODE_LIST || list->count < 2 || list->items[0]->kind != NODE_LIST) {
        return REFUSE(
            in->trouble, list->where,
            "a queue is a line of two or more points from its head, such as [[2, 6], [2, 1]]");
    }
    vec *points = HEAP_NEW(&in->scene->memory, vec, list->count);
    if (!points) {
        return NO_MEMORY(in->trouble);
    }
    def->queue = points;
    def->queue_count = list->count;
    def->queue_floor = def->spots[0].at.floor;
    for (size_t i = 0; i < list->count; i++) {
        if (!am_read_point(list->items[i], &points[i], in->trouble)) {
            return false;
        }
    }
    return true;
}

static bool add_spots(loader *in, const node *name, const node *mapping) {
    const bounds distances = {0, AMBLE_MAX_SPOT_SPACING};
    heap *memory = &in->scene->memory;
    problem *trouble = in->trouble;
    scenario_spots set = {.where = name->where, .def = amble_spots_defaults()};
    amble_spots_def *def = &set.def;
    if (!am_read_text(name, "the name of some spots", memory, &set.name, trouble) ||
        !am_read_keys(mapping, "a group of spots", KEYS, COUNT_OF(KEYS), trouble) ||
        !load_members(in, mapping, def) || !load_queue(in, mapping, def) ||
        !am_read_number(am_node_find(mapping, "spacing"), "spacing", distances, &def->spacing,
                        trouble) ||
        !am_read_number(am_node_find(mapping, "clearance"), "clearance", distances, &def->clearance,
                        trouble)) {
        return false;
    }
    return (am_names_add(&in->tree.memory, &in->spot_names, set.name) &&
            ARRAY_PUSH(memory, in->scene->spots, set)) ||
           NO_MEMORY(trouble);
}

bool am_load_spots(loader *in, const node *root) {
    return am_load_each(in, am_node_find(root, "spots"), "coffee: {at: [[2, 7], [3, 7]]}",
                        add_spots);
}

static bool list_crowds(loader *in, crowd_directory *known) {
    heap *memory = &in->tree.memory;
    known->crowds = HEAP_NEW(memory, size_t, in->scene->crowd_count);
    known->dealt = HEAP_NEW(memory, size_t, in->scene->crowd_count);
    if (!known->crowds || !known->dealt) {
        return NO_MEMORY(in->trouble);
    }
    for (size_t i = 0; i < in->scene->crowd_count; i++) {
        const char *name = in->scene->crowds[i].name;
        size_t number = known->names.names.count;
        if (am_names_find(&known->names, name, &number)) {
            continue;
        }
        known->crowds[number] = i;
        if (!am_names_add(memory, &known->names, name)) {
            return NO_MEMORY(in->trouble);
        }
    }
    return true;
}

// A crowd's members get the spots that name it in turn.
static bool deal_spots(loader *in, const node *mapping, crowd_directory *known,
                       scenario_spots *set) {
    spot_owner *owners = HEAP_NEW(&in->scene->memory, spot_owner, set->def.count);
    if (!owners) {
        return NO_MEMORY(in->trouble);
    }
    set->owners = owners;

    const node *list = am_node_find(mapping, "at");
    for (size_t i = 0; i < list->count; i++) {
        const node *name = am_node_find(list->items[i], "owner");
        name = name ? name : am_node_find(mapping, "owner");
        if (!name) {
            continue;
        }
        size_t number;
        if (!am_names_read(&known->names, name, "crowd", "crowds", &number, in->trouble)) {
            return false;
        }
        size_t crowd_index = known->crowds[number];
        owners[i] = (spot_owner){true, crowd_index, known->dealt[crowd_index]++};
    }

    for (size_t i = 0; i < list->count; i++) {
        if (owners[i].is_set) {
            known->dealt[owners[i].crowd] = 0;
        }
    }
    return true;
}

bool am_load_spot_owners(loader *in, const node *root) {
    const node *sets = am_node_find(root, "spots");
    crowd_directory known = {0};
    if (sets && !list_crowds(in, &known)) {
        return false;
    }
    for (size_t i = 0; sets && i < sets->count; i++) {
        if (!deal_spots(in, node_value(sets, i), &known, &in->scene->spots.items[i])) {
            return false;
        }
    }
    return true;
}
