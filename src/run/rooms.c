// Chooses the room that a member goes to next.

#include "run/run_state.h"

enum {
    NO_ROOM = -1
};

bool am_rooms_open(run *play, problem *trouble) {
    const scenario *scene = play->scene;
    play->room_places = HEAP_NEW(&play->memory, amble_place_id, scene->rooms.count);
    return (play->room_places && am_directory_create(&play->memory, scene, &play->town)) ||
           NO_MEMORY(trouble);
}

static int64_t room_at(const scenario *scene, const building *house, amble_pose pose) {
    for (size_t i = 0; i < house->room_count; i++) {
        amble_shapes shapes = scene->rooms.items[house->first_room + i].shapes;
        for (size_t k = 0; k < shapes.count; k++) {
            if (shapes.items[k].floor == pose.floor &&
                am_shape_contains(&shapes.items[k], pose.position)) {
                return (int64_t)i;
            }
        }
    }
    return NO_ROOM;
}

// Any room but the one that the member is in, if there is another.
static size_t draw_room(const run *play, member *who, const building *house) {
    amble_agent_state state = {0};
    amble_agent_read(play->world, who->id, &state);
    int64_t present = house->room_count > 1 ? room_at(play->scene, house, state.pose) : NO_ROOM;
    size_t drawn = random_below(&who->choices, house->room_count - (present != NO_ROOM));
    return drawn + (present != NO_ROOM && drawn >= (size_t)present);
}

static size_t choose_building(const run *play, member *who, room_choice which) {
    bool needs_home = who->building == 0 || which == IN_HOME_BUILDING || which == NAMED_ROOM;
    size_t from = needs_home ? am_directory_home(&play->town, &play->scene->crowds[who->crowd],
                                                 who->start.point)
                             : who->building - 1;
    if (which != IN_OTHER_BUILDING) {
        return from;
    }
    size_t neighbours[NEIGHBOUR_COUNT];
    size_t count = am_directory_neighbours(&play->town, from, neighbours);
    return count > 0 ? neighbours[random_below(&who->choices, count)] : from;
}

// A room becomes a place when somebody first wants it.
bool am_rooms_choose(run *play, member *who, const plan_target *goal, amble_place_id *place,
                     problem *trouble) {
    size_t chosen = choose_building(play, who, goal->which);
    const building *house = &play->scene->buildings.items[chosen];
    size_t index =
        house->first_room + (goal->which == NAMED_ROOM ? goal->room : draw_room(play, who, house));
    who->bound_for = (uint32_t)chosen + 1;
    who->goal = (uint32_t)(play->scene->areas.count + index) + 1;

    const room *space = &play->scene->rooms.items[index];
    amble_place_id *known = &play->room_places[index];
    amble_status status =
        known->number > 0 ? AMBLE_OK : amble_place_add(play->world, space->shapes, known);
    *place = *known;
    return am_run_check(play, status, space->where, trouble);
}
