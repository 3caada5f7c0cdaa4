// Carries every field of a scenario, with the same code for writing and reading. The fields of
// plain keys come from the table of keys, and the rest are listed here, but for the sources.

#include "scenario/wire.h"

#include "base/codec.h"
#include "scenario/keys.h"

typedef struct wire {
    codec bytes;
    const scenario *scene; // as far as it has been carried
} wire;

// The loader has checked the ranges, and the codec's checksum sees that nothing has changed since.
#define WHOLE(line, field) CODE_WHOLE(&(line)->bytes, field, INT64_MIN, INT64_MAX)
#define REAL(line, field) CODE_REAL(&(line)->bytes, field, -INFINITY, INFINITY)
#define TEXT(line, field) am_code_text(&(line)->bytes, &(field))

#define LIST(line, items, count, carry)                                                            \
    CODE_LIST(&(line)->bytes, items, count, INT32_MAX);                                            \
    for (size_t i = 0; i < (count); i++) {                                                         \
        carry(line, (void *)&(items)[i]);                                                          \
    }

// A list that is null, or else as long as a count that has been carried already.
#define ITEMS(line, items, count, carry)                                                           \
    do {                                                                                           \
        size_t length = (items) ? (count) : 0;                                                     \
        LIST(line, items, length, carry)                                                           \
    } while (0)

static void carry_real(wire *line, double *number) {
    REAL(line, *number);
}

static void carry_text(wire *line, const char **text) {
    TEXT(line, *text);
}

static void carry_point(wire *line, vec *point) {
    REAL(line, point->x);
    REAL(line, point->y);
}

static void carry_ring(wire *line, amble_ring *ring) {
    LIST(line, ring->points, ring->count, carry_point);
}

static void carry_circle(wire *line, amble_circle_shape *circle) {
    carry_point(line, &circle->centre);
    REAL(line, circle->radius);
}

static void carry_shape(wire *line, amble_shape *shape) {
    WHOLE(line, shape->kind);
    WHOLE(line, shape->floor);
    switch (shape->kind) {
    case AMBLE_SHAPE_POLYGON:
        carry_ring(line, &shape->polygon.outline);
        LIST(line, shape->polygon.holes, shape->polygon.hole_count, carry_ring);
        break;
    case AMBLE_SHAPE_BOX:
        carry_point(line, &shape->box.corner);
        carry_point(line, &shape->box.opposite);
        break;
    case AMBLE_SHAPE_CIRCLE:
        carry_circle(line, &shape->circle);
        break;
    }
}

static void carry_shapes(wire *line, amble_shapes *shapes) {
    LIST(line, shapes->items, shapes->count, carry_shape);
}

static void carry_varying(wire *line, varying *number) {
    WHOLE(line, number->kind);
    REAL(line, number->mean);
    REAL(line, number->deviation);
    REAL(line, number->least);
    REAL(line, number->most);
}

static void carry_keys(wire *line, key_set set, void *record) {
    for (size_t i = 0; i < am_keys[set].count; i++) {
        const scenario_key *key = &am_keys[set].keys[i];
        void *field = key_field(key, record);
        switch (key->is_in_union ? KEY_FORM : key->type) {
        case KEY_FORM:
            break;
        case KEY_NUMBER:
            carry_real(line, field);
            break;
        case KEY_WHOLE:
        case KEY_SEED:
        case KEY_TRUTH:
        case KEY_WORD:
        case KEY_FLOOR:
            am_code_whole(&line->bytes, field, key->size, INT64_MIN, INT64_MAX, key->name);
            break;
        case KEY_TEXT:
            carry_text(line, field);
            break;
        case KEY_VARYING:
            carry_varying(line, field);
            break;
        case KEY_POINT:
            carry_point(line, field);
            break;
        case KEY_LINE:
            carry_point(line, &((amble_line *)field)->from);
            carry_point(line, &((amble_line *)field)->to);
            break;
        case KEY_MAPPING:
        case KEY_ALSO:
            carry_keys(line, key->inner, field);
            break;
        }
    }
}

static void carry_storey(wire *line, storey *level) {
    TEXT(line, level->name);
    carry_keys(line, KEYS_OF_FLOOR, level);
}

static void carry_stair(wire *line, stair *flight) {
    TEXT(line, flight->name);
    carry_keys(line, KEYS_OF_STAIR, flight);
    WHOLE(line, flight->kind);
}

static void carry_period(wire *line, period *span) {
    REAL(line, span->from);
    REAL(line, span->until);
}

static void carry_door(wire *line, door *entry) {
    TEXT(line, entry->name);
    carry_keys(line, KEYS_OF_DOOR, entry);
    REAL(line, entry->def.height);
    LIST(line, entry->closed.items, entry->closed.count, carry_period);
}

static void carry_location(wire *line, amble_location *at) {
    carry_point(line, &at->point);
    WHOLE(line, at->floor);
}

static void carry_link(wire *line, scenario_link *link) {
    TEXT(line, link->name);
    carry_keys(line, KEYS_OF_LINK, link);
    carry_location(line, &link->def.from);
    carry_location(line, &link->def.to);
    WHOLE(line, link->def.kind);
    LIST(line, link->closed.items, link->closed.count, carry_period);
}

static void carry_stop(wire *line, amble_lift_stop *stop) {
    carry_keys(line, KEYS_OF_STOP, stop);
}

static void carry_lift(wire *line, scenario_lift *lift) {
    TEXT(line, lift->name);
    carry_keys(line, KEYS_OF_LIFT, lift);
    LIST(line, lift->def.stops, lift->def.stop_count, carry_stop);
    REAL(line, lift->def.radius);
    WHOLE(line, lift->def.kind);
    WHOLE(line, lift->first_link);
}

static void carry_filter(wire *line, amble_filter_def *rates) {
    for (int kind = 0; kind < AMBLE_KINDS; kind++) {
        carry_real(line, &rates->costs[kind]);
    }
}

static void carry_float(wire *line, float *number) {
    REAL(line, *number);
}

static void carry_area(wire *line, scenario_area *zone) {
    carry_shapes(line, &zone->shapes);
    WHOLE(line, zone->is_target);
    WHOLE(line, zone->kind);
    carry_keys(line, KEYS_OF_PLACE, zone);
}

static void carry_spot(wire *line, amble_spot *place) {
    carry_keys(line, KEYS_OF_SPOT, place);
}

static void carry_owner(wire *line, spot_owner *owner) {
    WHOLE(line, owner->is_set);
    WHOLE(line, owner->crowd);
    WHOLE(line, owner->member);
}

static void carry_spots(wire *line, scenario_spots *set) {
    TEXT(line, set->name);
    LIST(line, set->def.spots, set->def.count, carry_spot);
    ITEMS(line, set->owners, set->def.count, carry_owner);
    LIST(line, set->def.queue, set->def.queue_count, carry_point);
    WHOLE(line, set->def.queue_floor);
    carry_keys(line, KEYS_OF_SPOTS, set);
}

static void carry_waypoint(wire *line, scenario_waypoint *point) {
    carry_keys(line, KEYS_OF_WAYPOINT, point);
    WHOLE(line, point->has_region);
    WHOLE(line, point->region);
}

static void carry_waypoint_link(wire *line, waypoint_link *link) {
    WHOLE(line, link->from);
    WHOLE(line, link->to);
}

static void carry_room(wire *line, room *space) {
    TEXT(line, space->name);
    carry_shapes(line, &space->shapes);
}

static void carry_building(wire *line, building *house) {
    TEXT(line, house->name);
    WHOLE(line, house->first_room);
    WHOLE(line, house->room_count);
    WHOLE(line, house->first_stair);
    WHOLE(line, house->stair_count);
}

static void carry_measure(wire *line, named_measure *measure) {
    TEXT(line, measure->name);
    carry_keys(line, KEYS_OF_MEASURE, measure);
    WHOLE(line, measure->def.line.floor);
    carry_shapes(line, &measure->def.area);
    REAL(line, measure->def.from);
    REAL(line, measure->def.until);
}

static void carry_target(wire *line, plan_target *goal) {
    WHOLE(line, goal->kind);
    WHOLE(line, goal->area);
    carry_keys(line, KEYS_OF_TARGET, goal);
    carry_keys(line, KEYS_OF_ROOM_TARGET, goal);
    WHOLE(line, goal->floor);
    REAL(line, goal->height);
    LIST(line, goal->choices, goal->choice_count, carry_target);
    ITEMS(line, goal->weights, goal->choice_count, carry_real);
    WHOLE(line, goal->is_known);
    WHOLE(line, goal->room);
}

static void carry_step_number(wire *line, uint32_t *number) {
    WHOLE(line, *number);
}

static void carry_step(wire *line, plan_step *step) {
    WHOLE(line, step->action);
    WHOLE(line, step->chosen_by);
    carry_keys(line, KEYS_OF_STEP, step);
    switch (step->action) {
    case PLAN_GO:
    case PLAN_VIA:
    case PLAN_LEAVE:
        carry_target(line, &step->goal);
        break;
    case PLAN_WAIT:
        carry_varying(line, &step->seconds);
        break;
    case PLAN_USE:
        WHOLE(line, step->use.spots);
        WHOLE(line, step->use.is_timed);
        carry_varying(line, &step->use.seconds);
        break;
    case PLAN_AWAIT:
        WHOLE(line, step->door);
        break;
    case PLAN_CHOOSE:
        LIST(line, step->choose.firsts, step->choose.count, carry_step_number);
        ITEMS(line, step->choose.weights, step->choose.count, carry_real);
        WHOLE(line, step->choose.depth);
        break;
    case PLAN_REPEAT:
        WHOLE(line, step->repeat.first);
        WHOLE(line, step->repeat.times);
        WHOLE(line, step->repeat.depth);
        break;
    case PLAN_JUMP:
        WHOLE(line, step->jump);
        break;
    }
}

static void carry_wave(wire *line, wave *arrival) {
    REAL(line, arrival->time);
    WHOLE(line, arrival->first);
}

static void carry_crowd(wire *line, crowd *people) {
    carry_keys(line, KEYS_OF_CROWD, people);
    WHOLE(line, people->placed);
    LIST(line, people->waves, people->wave_count, carry_wave);
    ITEMS(line, people->points, point_count(people), carry_point);
    carry_circle(line, &people->ring);
    REAL(line, people->height);
    WHOLE(line, people->area);
    WHOLE(line, people->filter.number);
    ITEMS(line, people->habits.mix, line->scene->profile_count, carry_real);
    LIST(line, people->plan.steps, people->plan.count, carry_step);
    WHOLE(line, people->plan.endless);
    WHOLE(line, people->home);
}

static void carry_setting(wire *line, amble_setting *setting) {
    TEXT(line, setting->name);
    REAL(line, setting->value);
}

static void carry_profile(wire *line, amble_profile *profile) {
    TEXT(line, profile->name);
    carry_keys(line, KEYS_OF_PROFILE, profile);
}

static void carry_rules(wire *line, scenario *scene) {
    carry_keys(line, KEYS_OF_SCENARIO, scene);
    TEXT(line, scene->method);
    LIST(line, scene->settings, scene->setting_count, carry_setting);

    LIST(line, scene->profiles, scene->profile_count, carry_profile);
    LIST(line, scene->batch.mixes, scene->batch.mix_count, carry_text);
    WHOLE(line, scene->fingerprint);
}

static void carry_scenario(wire *line, scenario *scene) {
    line->scene = scene;
    carry_rules(line, scene);

    carry_shapes(line, &scene->walkable);
    carry_shapes(line, &scene->obstacles);
    LIST(line, scene->level.numbers, scene->level.count, carry_float);
    REAL(line, scene->level.step);
    LIST(line, scene->floors.items, scene->floors.count, carry_storey);
    LIST(line, scene->stairs.items, scene->stairs.count, carry_stair);
    LIST(line, scene->doors.items, scene->doors.count, carry_door);
    LIST(line, scene->links.items, scene->links.count, carry_link);
    LIST(line, scene->lifts.items, scene->lifts.count, carry_lift);
    LIST(line, scene->filters.items, scene->filters.count, carry_filter);
    LIST(line, scene->rooms.items, scene->rooms.count, carry_room);
    LIST(line, scene->places.items, scene->places.count, carry_room);
    LIST(line, scene->buildings.items, scene->buildings.count, carry_building);

    LIST(line, scene->areas.items, scene->areas.count, carry_area);
    LIST(line, scene->spots.items, scene->spots.count, carry_spots);
    LIST(line, scene->waypoints.items, scene->waypoints.count, carry_waypoint);
    LIST(line, scene->waypoint_links.items, scene->waypoint_links.count, carry_waypoint_link);
    LIST(line, scene->measures.items, scene->measures.count, carry_measure);
    LIST(line, scene->crowds, scene->crowd_count, carry_crowd);
}

// Returns the size of the whole, whether or not it fits.
static size_t write_bytes(const scenario *scene, uint8_t *bytes, size_t capacity) {
    wire line = {.bytes = am_codec_writer(STORED_SCENARIO, bytes, capacity)};
    carry_scenario(&line, (scenario *)scene); // which a wire that writes never changes
    return am_codec_finish_writing(&line.bytes);
}

bool am_wire_write(heap *memory, const scenario *scene, byte_list *bytes) {
    size_t size = write_bytes(scene, NULL, 0);
    if (!ARRAY_RESERVE(memory, *bytes, size)) {
        return false;
    }
    bytes->count = write_bytes(scene, bytes->items, size);
    return true;
}

scenario *am_wire_read(const uint8_t *bytes, size_t size) {
    scenario *scene = am_scenario_create();
    if (!scene) {
        return NULL;
    }
    wire line = {.bytes = am_codec_reader(STORED_SCENARIO, bytes, size, &scene->memory, NULL)};
    carry_scenario(&line, scene);
    if (am_codec_finish_reading(&line.bytes) != AMBLE_OK) {
        amble_scenario_destroy(scene);
        return NULL;
    }
    return scene;
}
