// Reads rooms, and the targets that choose among them.

#include "load/loader.h"

#include <string.h>

static const char ANY_ROOM[] = "any";

bool am_load_room(loader *in, const node *name, const node *value, room *space) {
    *space = (room){.where = name->where};
    if (strcmp(name->text, ANY_ROOM) == 0) {
        return REFUSE(in->trouble, name->where,
                      "`room: any` means whichever room; rename this one");
    }
    return am_read_text(name, "a room's name", &in->scene->memory, &space->name, in->trouble) &&
           am_load_shapes(in, value, &space->shapes) &&
           am_check_has_area(in, value, "rooms", space->shapes) &&
           (am_names_add(&in->tree.memory, &in->room_names, space->name) || NO_MEMORY(in->trouble));
}

static bool add_own_room(loader *in, const node *name, const node *value) {
    room space;
    return am_load_room(in, name, value, &space) &&
           (ARRAY_PUSH(&in->scene->memory, in->scene->rooms, space) || NO_MEMORY(in->trouble));
}

bool am_load_own_rooms(loader *in, const node *root) {
    scenario *scene = in->scene;
    if (!am_load_each(in, am_node_find(root, "rooms"), ROOM_EXAMPLE, add_own_room)) {
        return false;
    }
    building own = {.room_count = scene->rooms.count, .stair_count = scene->stairs.count};
    return own.room_count == 0 || ARRAY_PUSH(&scene->memory, scene->buildings, own) ||
           NO_MEMORY(in->trouble);
}

bool am_load_room_target(loader *in, const node *mapping, plan_target *goal) {
    const node *name = am_node_find(mapping, "room");
    const node *which = am_node_find(mapping, "building");
    in->room_target = mapping;
    *goal = (plan_target){.kind = TARGET_ROOM, .which = IN_SAME_BUILDING};
    if (!am_load_keys(in, KEYS_OF_ROOM_TARGET, mapping, goal)) {
        return false;
    }
    if (strcmp(name->text, ANY_ROOM) == 0) {
        return true;
    }
    if (which) {
        return REFUSE(in->trouble, which->where,
                      "a room with a name is always in the agent's own building; remove "
                      "`building`, or write `room: any`");
    }
    goal->which = NAMED_ROOM;
    return am_names_read(&in->room_names, name, "room", "rooms", &goal->room, in->trouble);
}
