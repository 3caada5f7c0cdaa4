// Reads the parts, and the list of buildings that places them.

#include "load/loader.h"

#include <stdio.h>
#include <string.h>

// A short file can place a large part many times, so what it expands to has a limit of its own.
enum {
    MAX_TOTAL_WEIGHT = 30000000,
    LONGEST_NAME = 100,
};

static const bounds COUNTS = {0, AMBLE_MAX_AGENTS};

// A part, and what is needed to place it.
typedef struct listed_part {
    part drawn;
    size_t weight;
    size_t copies;
} listed_part;

typedef struct catalogue {
    listed_part *parts; // numbered as their names are
    name_table part_names, building_names;
    size_t weight, agents, stairs, doors; // so far
} catalogue;

// Names within a part are copied for every building.
static bool load_short_name(loader *in, const node *name, const char **text) {
    return am_read_text(name, "a name", &in->scene->memory, text, in->trouble) &&
           ((strlen(*text) <= LONGEST_NAME && !strchr(*text, '/')) ||
            REFUSE(in->trouble, name->where, "this name may have at most %d bytes, and no '/'",
                   LONGEST_NAME));
}

static bool lay_floor(loader *in, const node *mapping, int floor) {
    return am_load_ground(in, mapping, floor, &in->tree.memory, &in->part->walkable,
                          &in->part->obstacles);
}

static bool add_floor(loader *in, const node *name, const node *mapping) {
    int floor = 0;
    return am_load_floor(in, name, &floor) && am_check_keys(in, KEYS_OF_GROUND, mapping, NULL) &&
           lay_floor(in, mapping, floor);
}

static bool add_stair(loader *in, const node *name, const node *mapping) {
    stair flight = {.where = name->where};
    return load_short_name(in, name, &flight.name) && am_load_stair(in, mapping, &flight) &&
           (ARRAY_PUSH(&in->tree.memory, in->part->stairs, flight) || NO_MEMORY(in->trouble));
}

static bool add_door(loader *in, const node *name, const node *mapping) {
    door entry = {.where = name->where};
    return load_short_name(in, name, &entry.name) && am_load_door(in, mapping, &entry) &&
           (ARRAY_PUSH(&in->tree.memory, in->part->doors, entry) || NO_MEMORY(in->trouble));
}

static bool add_room(loader *in, const node *name, const node *value) {
    room space;
    return am_load_room(in, name, value, &space) &&
           (ARRAY_PUSH(&in->tree.memory, in->part->rooms, space) || NO_MEMORY(in->trouble));
}

// Without a list, residents start in any room.
static bool load_start_rooms(loader *in, const node *list, household *family) {
    size_t room_count = in->part->rooms.count;
    bool *starts_in = HEAP_NEW(&in->tree.memory, bool, room_count);
    if (!starts_in) {
        return NO_MEMORY(in->trouble);
    }
    family->starts_in = starts_in;
    if (!list) {
        memset(starts_in, true, room_count);
        return true;
    }

    if (!am_read_list(list, "the residents' `in`", "[kitchen, bedroom]", in->trouble)) {
        return false;
    }
    for (size_t i = 0; i < list->count; i++) {
        size_t index;
        if (!am_names_read(&in->room_names, list->items[i], "room", "rooms", &index, in->trouble)) {
            return false;
        }
        starts_in[index] = true;
    }
    return true;
}

static bool add_household(loader *in, const node *mapping) {
    static const char *const OTHER_PLACEMENTS[] = {"at", "ring", "rate", "floor"};

    for (size_t i = 0; i < COUNT_OF(OTHER_PLACEMENTS); i++) {
        const node *stray = am_node_find(mapping, OTHER_PLACEMENTS[i]);
        if (stray) {
            return REFUSE(
                in->trouble, stray->where,
                "residents start in their rooms; remove `%s`, and name the rooms under `in`",
                OTHER_PLACEMENTS[i]);
        }
    }

    household family;
    return am_load_residents(in, mapping, &family.people) &&
           load_start_rooms(in, am_node_find(mapping, "in"), &family) &&
           (ARRAY_PUSH(&in->tree.memory, in->part->residents, family) || NO_MEMORY(in->trouble));
}

static bool load_residents(loader *in, const node *list) {
    if (!list) {
        return true;
    }
    if (in->part->rooms.count == 0) {
        return REFUSE(in->trouble, list->where,
                      "residents need somewhere to start; give this part `rooms`");
    }
    bool read = am_read_list(list, "`residents`", "[{count: 3}]", in->trouble);
    for (size_t i = 0; read && i < list->count; i++) {
        read = add_household(in, list->items[i]);
    }
    return read;
}

static bool load_part(loader *in, const node *name, const node *mapping, part *drawn) {
    in->part = drawn;
    in->room_names = (name_table){0};
    bool read = load_short_name(in, name, &drawn->name) &&
                am_load_keys(in, KEYS_OF_PART, mapping, drawn) && lay_floor(in, mapping, 0) &&
                am_load_each(in, am_node_find(mapping, "floors"),
                             "ground: {walkable: {box: [0, 0, 8, 6]}}", add_floor) &&
                am_load_each(in, am_node_find(mapping, "stairs"), "main: {bottom: ..., top: ...}",
                             add_stair) &&
                am_load_each(in, am_node_find(mapping, "doors"), "front: {line: [[4, 0], [5, 0]]}",
                             add_door) &&
                am_load_each(in, am_node_find(mapping, "rooms"), ROOM_EXAMPLE, add_room) &&
                load_residents(in, am_node_find(mapping, "residents"));
    in->part = NULL;
    return read;
}

static bool load_catalogue(loader *in, const node *parts, catalogue *stock) {
    if (parts && parts->kind != NODE_MAPPING) {
        return REFUSE(in->trouble, parts->where,
                      "parts are written by name, such as `hut: {walkable: {box: [0, 0, 4, 3]}}`");
    }
    stock->parts = HEAP_NEW(&in->tree.memory, listed_part, parts ? parts->count : 0);
    if (!stock->parts) {
        return NO_MEMORY(in->trouble);
    }

    for (size_t i = 0; parts && i < parts->count; i++) {
        listed_part *entry = &stock->parts[i];
        if (!load_part(in, node_key(parts, i), node_value(parts, i), &entry->drawn)) {
            return false;
        }
        entry->weight = am_part_weight(&entry->drawn);
        if (!am_names_add(&in->tree.memory, &stock->part_names, entry->drawn.name)) {
            return NO_MEMORY(in->trouble);
        }
    }
    return true;
}

// `residents` is a count for each of the part's crowds; a single one needs no list.
static bool load_counts(loader *in, const node *value, const part *drawn, siting *place) {
    size_t wanted = drawn->residents.count;
    bool is_list = value && value->kind == NODE_LIST;
    if (value && (is_list ? value->count : 1) != wanted) {
        return REFUSE(in->trouble, value->where,
                      "give one count for each crowd under the `residents` of '%s', which has %zu",
                      drawn->name, wanted);
    }
    size_t *counts = HEAP_NEW(&in->tree.memory, size_t, wanted);
    if (!counts) {
        return NO_MEMORY(in->trouble);
    }
    place->counts = counts;

    for (size_t i = 0; i < wanted; i++) {
        double count = (double)drawn->residents.items[i].people.count;
        if (!am_read_whole(is_list ? value->items[i] : value, "residents", COUNTS, &count,
                           in->trouble)) {
            return false;
        }
        counts[i] = (size_t)count;
    }
    return true;
}

// Unless it is given one, the third copy of "hut" is called "hut-3".
static bool name_building(loader *in, const node *name, listed_part *entry, catalogue *stock,
                          siting *place) {
    char numbered[LONGEST_NAME + 24];
    snprintf(numbered, sizeof numbered, "%s-%zu", entry->drawn.name, ++entry->copies);
    node standard = {.kind = NODE_TEXT, .text = numbered};
    if (name ? !load_short_name(in, name, &place->name)
             : !am_read_text(&standard, "name", &in->scene->memory, &place->name, in->trouble)) {
        return false;
    }

    size_t namesake;
    if (am_names_find(&stock->building_names, place->name, &namesake)) {
        return REFUSE(in->trouble, place->where,
                      "another building is called '%s'; give this one another `name`", place->name);
    }
    return am_names_add(&in->tree.memory, &stock->building_names, place->name) ||
           NO_MEMORY(in->trouble);
}

static bool check_totals(loader *in, catalogue *stock, const listed_part *entry,
                         const siting *place) {
    stock->weight += entry->weight;
    stock->stairs += entry->drawn.stairs.count;
    stock->doors += entry->drawn.doors.count;
    for (size_t i = 0; i < entry->drawn.residents.count; i++) {
        stock->agents += place->counts[i];
    }

    const struct {
        size_t total, limit;
        const char *unit;
    } totals[] = {{stock->weight, MAX_TOTAL_WEIGHT, "vertices, a shape counting as 8 more"},
                  {stock->stairs, AMBLE_MAP_MAX_STAIRS, "stairs"},
                  {stock->doors, AMBLE_MAP_MAX_DOORS, "doors"},
                  {stock->agents, AMBLE_MAX_AGENTS, "agents"}};
    for (size_t i = 0; i < COUNT_OF(totals); i++) {
        if (totals[i].total > totals[i].limit) {
            return REFUSE(in->trouble, place->where,
                          "with this building there are more than the limit of %zu %s; place fewer",
                          totals[i].limit, totals[i].unit);
        }
    }
    return true;
}

// One line of `buildings`.
typedef struct order {
    const part *drawn;
    siting place;
} order;

static bool load_order(loader *in, const node *mapping, catalogue *stock, order *read) {
    siting *place = &read->place;
    size_t index;
    place->where = mapping->where;
    if (!am_load_keys(in, KEYS_OF_BUILDING, mapping, place) ||
        !am_names_read(&stock->part_names, am_node_find(mapping, "part"), "part", "parts", &index,
                       in->trouble)) {
        return false;
    }
    listed_part *entry = &stock->parts[index];
    read->drawn = &entry->drawn;
    return name_building(in, am_node_find(mapping, "name"), entry, stock, place) &&
           load_counts(in, am_node_find(mapping, "residents"), &entry->drawn, place) &&
           check_totals(in, stock, entry, place);
}

// All are read before any is built, so that too many are refused at once.
static bool load_buildings(loader *in, const node *list, catalogue *stock) {
    if (!am_read_list(list, "`buildings`", "[{part: hut, at: [10, 0]}]", in->trouble)) {
        return false;
    }
    order *orders = HEAP_NEW(&in->tree.memory, order, list->count);
    building_site site;
    if (!orders || !am_site_open(in->scene, &site)) {
        return NO_MEMORY(in->trouble);
    }
    for (size_t i = 0; i < list->count; i++) {
        if (!load_order(in, list->items[i], stock, &orders[i])) {
            return false;
        }
    }
    for (size_t i = 0; i < list->count; i++) {
        if (!am_site_place(&site, orders[i].drawn, &orders[i].place)) {
            return NO_MEMORY(in->trouble);
        }
    }
    return true;
}

bool am_load_parts(loader *in, const node *root) {
    const scenario *scene = in->scene;
    const node *buildings = am_node_find(root, "buildings");
    const node *room_target = in->room_target; // of the scenario's own crowds
    catalogue stock = {.stairs = scene->stairs.count, .doors = scene->doors.count};
    for (size_t i = 0; i < scene->crowd_count; i++) {
        stock.agents += scene->crowds[i].count;
    }

    return load_catalogue(in, am_node_find(root, "parts"), &stock) &&
           (!buildings || load_buildings(in, buildings, &stock)) &&
           (!room_target || scene->rooms.count > 0 ||
            REFUSE(in->trouble, room_target->where,
                   "there are no rooms to go to; add some under `rooms`, such as `%s`",
                   ROOM_EXAMPLE));
}
