// Names the figures of each kind of detail, and finds details in a list.

#include "run/details.h"

#include <string.h>

static const amble_quantity OF_CROWDS[] = {
    {"agents", "agents", 0, .label = "size"},
    {"finished", "agents", 0, .label = "finished"},
    {"last_finish", "s", 1, .label = "last finished"},
    {"travel_mean", "s", 1, .label = "mean travel"},
    {"travel_95", "s", 1, .label = "95th pct. travel"},
    {"waiting_mean", "s", 1, .label = "mean wait"},
    {"waiting_95", "s", 1, .label = "95th pct. wait"},
    {"crowded_mean", "s", 1, .label = "mean time crowded"},
};

static const amble_quantity OF_EXITS[] = {
    {"count", "agents", 0, .label = "left"},
    {"first_finish", "s", 1, .label = "first"},
    {"finish_95", "s", 1, .label = "95% by"},
    {"last_finish", "s", 1, .label = "last"},
    {"travel_mean", "s", 1, .label = "mean travel"},
    {"travel_95", "s", 1, .label = "95th pct. travel"},
    {"waiting_mean", "s", 1, .label = "mean wait"},
    {"waiting_95", "s", 1, .label = "95th pct. wait"},
};

static const amble_quantity OF_WAITING[] = {
    {"time", "agent-s", 0, .label = "time spent"},
    {"share", "%", 1, .label = "share of all"},
};

static const amble_quantity OF_DOORS[] = {
    {"to_left", "agents", 0, .label = "to its left"},
    {"to_right", "agents", 0, .label = "to its right"},
    {"peak_to_left", "per min", 0, .label = "peak to left"},
    {"peak_to_right", "per min", 0, .label = "peak to right"},
    {"longest_queue", "agents", 0, .label = "longest queue"},
    {"waiting_mean", "s", 1, .label = "mean wait"},
    {"waiting_95", "s", 1, .label = "95th pct. wait"},
    {"peak_per_metre", "per m·min", 1, .label = "peak minute"},
};

// A lift has no width, and so lacks the last.
static const amble_quantity OF_STAIRS[] = {
    {"up", "agents", 0, .label = "up"},
    {"down", "agents", 0, .label = "down"},
    {"peak_up", "per min", 0, .label = "peak up"},
    {"peak_down", "per min", 0, .label = "peak down"},
    {"longest_queue", "agents", 0, .label = "longest queue"},
    {"waiting_mean", "s", 1, .label = "mean wait"},
    {"waiting_95", "s", 1, .label = "95th pct. wait"},
    {"peak_per_metre", "per m·min", 1, .label = "peak minute"},
};

static const amble_quantity OF_PLACES[] = {
    {"peak", "agents", 0, .label = "most at once"},
    {"remaining", "agents", 0, .label = "still there"},
    {"clear", "s", 1, .label = "clear at"},
};

static const amble_quantity OF_SERVICE[] = {
    {"time", "agent-s", 0, .label = "time spent"},
    {"A", "%", 1, .label = "at A"},
    {"B", "%", 1, .label = "at B"},
    {"C", "%", 1, .label = "at C"},
    {"D", "%", 1, .label = "at D"},
    {"E", "%", 1, .label = "at E"},
    {"F", "%", 1, .label = "at F"},
};

enum {
    BY_THE_FIRST = 1 << 0,
    BY_TRANSITS_AND_QUEUE = 1 << 0 | 1 << 1 | 1 << 4,
};

const detail_form am_detail_forms[DETAIL_KINDS] = {
    [DETAIL_OVERALL] = {"overall", "Everybody", OF_CROWDS, COUNT_OF(OF_CROWDS), BY_THE_FIRST},
    [DETAIL_CROWD] = {"crowds", "Crowds", OF_CROWDS, COUNT_OF(OF_CROWDS), BY_THE_FIRST},
    [DETAIL_EXIT] = {"exits", "Exits", OF_EXITS, COUNT_OF(OF_EXITS), BY_THE_FIRST},
    [DETAIL_WAITING] = {"waiting", "Waiting", OF_WAITING, COUNT_OF(OF_WAITING), BY_THE_FIRST},
    [DETAIL_DOOR] = {"doors", "Doors and gates", OF_DOORS, COUNT_OF(OF_DOORS),
                     BY_TRANSITS_AND_QUEUE},
    [DETAIL_STAIR] = {"stairs", "Stairs and escalators", OF_STAIRS, COUNT_OF(OF_STAIRS),
                      BY_TRANSITS_AND_QUEUE},
    [DETAIL_LIFT] = {"lifts", "Lifts", OF_STAIRS, COUNT_OF(OF_STAIRS) - 1, BY_TRANSITS_AND_QUEUE},
    [DETAIL_FLOOR] = {"floors", "Floors", OF_PLACES, COUNT_OF(OF_PLACES), BY_THE_FIRST},
    [DETAIL_PLACE] = {"places", "Places", OF_PLACES, COUNT_OF(OF_PLACES), BY_THE_FIRST},
    [DETAIL_SERVICE] = {"service", "Level of service", OF_SERVICE, COUNT_OF(OF_SERVICE),
                        BY_THE_FIRST},
};

const char *am_detail_name(const scenario *scene, detail_kind kind, size_t index) {
    static const char *const SCALES[SERVICE_SCALES] = {
        [SCALE_WALKWAY] = "walkways", [SCALE_STAIR] = "stairs", [SCALE_QUEUE] = "queues"};
    static const char *const PLACES[WAITING_PLACES] = {
        [AT_GATES] = "gates",   [AT_DOORS] = "doors", [AT_ESCALATORS] = "escalators",
        [AT_STAIRS] = "stairs", [AT_LIFTS] = "lifts", [ELSEWHERE] = "elsewhere"};
    switch (kind) {
    case DETAIL_OVERALL:
        return index == 0 ? "" : NULL;
    case DETAIL_CROWD:
        return amble_scenario_name(scene, AMBLE_NAMED_CROWD, index);
    case DETAIL_WAITING:
        return index < WAITING_PLACES ? PLACES[index] : NULL;
    case DETAIL_DOOR:
        return amble_scenario_name(scene, AMBLE_NAMED_DOOR, index);
    case DETAIL_STAIR:
        return index < scene->stairs.count ? scene->stairs.items[index].name : NULL;
    case DETAIL_LIFT:
        return amble_scenario_name(scene, AMBLE_NAMED_LIFT, index);
    case DETAIL_FLOOR: // AMBLE_NAMED_FLOOR would count the stairs too
        return index < scene->floors.count ? scene->floors.items[index].name : NULL;
    case DETAIL_EXIT:
    case DETAIL_PLACE:
        return amble_scenario_name(scene, AMBLE_NAMED_PLACE, index);
    default:
        return index < SERVICE_SCALES ? SCALES[index] : NULL;
    }
}

amble_details am_details_of_kind(amble_details all, detail_kind kind) {
    amble_details own = {all.items, 0};
    for (size_t i = all.count; i-- > 0;) {
        if (all.items[i].kind == am_detail_forms[kind].key) {
            own = (amble_details){&all.items[i], own.count + 1};
        }
    }
    return own;
}

const amble_detail *am_detail_find(amble_details all, detail_kind kind, const char *name) {
    for (size_t i = 0; i < all.count; i++) {
        const amble_detail *thing = &all.items[i];
        if (thing->kind == am_detail_forms[kind].key && strcmp(thing->name, name) == 0) {
            return thing;
        }
    }
    return NULL;
}

double am_detail_use(detail_kind kind, const amble_detail *thing) {
    double use = 0;
    for (size_t i = 0; i < thing->readings.count; i++) {
        use += am_detail_forms[kind].telling >> i & 1 ? thing->readings.values[i] : 0;
    }
    return use;
}

size_t am_details_pick(amble_details all, detail_kind kind, const amble_detail **picked,
                       size_t limit) {
    amble_details own = am_details_of_kind(all, kind);
    size_t used = 0;
    for (size_t i = 0; i < own.count; i++) {
        const amble_detail *next = &own.items[i];
        double use = am_detail_use(kind, next);
        if (use == 0) {
            continue;
        }
        if (used++ < limit) {
            picked[used - 1] = next;
            continue;
        }
        size_t idlest = 0;
        for (size_t k = 1; k < limit; k++) {
            bool is_idler = am_detail_use(kind, picked[k]) <= am_detail_use(kind, picked[idlest]);
            idlest = is_idler ? k : idlest;
        }
        if (use > am_detail_use(kind, picked[idlest])) {
            for (size_t k = idlest; k + 1 < limit; k++) {
                picked[k] = picked[k + 1];
            }
            picked[limit - 1] = next;
        }
    }
    return used;
}
