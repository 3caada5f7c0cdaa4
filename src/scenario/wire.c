// Lists every field of a scenario, once for writing and reading alike.

#include "scenario/wire_fields.h"

static void carry_point(wire *line, vec *point) {
    REAL(line, point->x);
    REAL(line, point->y);
}

static void carry_location(wire *line, amble_location *at) {
    carry_point(line, &at->point);
    WHOLE(line, at->floor);
}

static void carry_line(wire *line, amble_line *ends) {
    carry_point(line, &ends->from);
    carry_point(line, &ends->to);
    WHOLE(line, ends->floor);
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

static void carry_storey(wire *line, storey *level) {
    am_carry_source(line, &level->where);
    TEXT(line, level->name);
    REAL(line, level->elevation);
}

static void carry_stair(wire *line, stair *flight) {
    am_carry_source(line, &flight->where);
    TEXT(line, flight->name);
    carry_line(line, &flight->def.bottom);
    carry_line(line, &flight->def.top);
}

static void carry_period(wire *line, period *span) {
    REAL(line, span->from);
    REAL(line, span->until);
}

static void carry_door(wire *line, door *entry) {
    am_carry_source(line, &entry->where);
    TEXT(line, entry->name);
    carry_line(line, &entry->def.line);
    WHOLE(line, entry->def.leaf);
    LIST(line, entry->closed, entry->closed_count, carry_period);
}

static void carry_area(wire *line, scenario_area *zone) {
    am_carry_source(line, &zone->where);
    carry_shapes(line, &zone->shapes);
    WHOLE(line, zone->is_target);
    REAL(line, zone->cost);
}

static void carry_spot(wire *line, amble_spot *place) {
    carry_location(line, &place->at);
    carry_point(line, &place->facing);
    WHOLE(line, place->seat);
}

static void carry_owner(wire *line, spot_owner *owner) {
    WHOLE(line, owner->is_set);
    WHOLE(line, owner->crowd);
    WHOLE(line, owner->member);
}

static void carry_spot_group(wire *line, scenario_spots *people) {
    am_carry_source(line, &people->where);
    TEXT(line, people->name);
    LIST(line, people->def.spots, people->def.count, carry_spot);
    ITEMS(line, people->owners, people->def.count, carry_owner);
    LIST(line, people->def.queue, people->def.queue_count, carry_point);
    WHOLE(line, people->def.queue_floor);
    REAL(line, people->def.spacing);
    REAL(line, people->def.clearance);
}

static void carry_waypoint(wire *line, scenario_waypoint *point) {
    am_carry_source(line, &point->where);
    carry_location(line, &point->at);
    WHOLE(line, point->has_region);
    WHOLE(line, point->region);
}

static void carry_link(wire *line, waypoint_link *link) {
    am_carry_source(line, &link->where);
    WHOLE(line, link->from);
    WHOLE(line, link->to);
}

static void carry_room(wire *line, room *space) {
    am_carry_source(line, &space->where);
    TEXT(line, space->name);
    carry_shapes(line, &space->shapes);
}

static void carry_building(wire *line, building *house) {
    am_carry_source(line, &house->where);
    TEXT(line, house->name);
    WHOLE(line, house->first_room);
    WHOLE(line, house->room_count);
    WHOLE(line, house->first_stair);
    WHOLE(line, house->stair_count);
}

static void carry_measure(wire *line, named_measure *measure) {
    am_carry_source(line, &measure->where);
    TEXT(line, measure->name);
    carry_line(line, &measure->def.line);
    carry_shapes(line, &measure->def.area);
    REAL(line, measure->def.from);
    REAL(line, measure->def.until);
}

static void carry_target(wire *line, plan_target *goal) {
    WHOLE(line, goal->kind);
    WHOLE(line, goal->area);
    carry_point(line, &goal->point);
    WHOLE(line, goal->floor);
    LIST(line, goal->choices, goal->choice_count, carry_target);
    ITEMS(line, goal->weights, goal->choice_count, am_carry_real);
    WHOLE(line, goal->which);
    WHOLE(line, goal->room);
}

static void carry_step_number(wire *line, uint32_t *number) {
    WHOLE(line, *number);
}

static void carry_step(wire *line, plan_step *step) {
    am_carry_source(line, &step->where);
    WHOLE(line, step->action);
    WHOLE(line, step->chosen_by);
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
    case PLAN_CHOOSE:
        LIST(line, step->choose.firsts, step->choose.count, carry_step_number);
        ITEMS(line, step->choose.weights, step->choose.count, am_carry_real);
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

static void carry_habits(wire *line, habits *ways) {
    ITEMS(line, ways->mix, line->scene->profile_count, am_carry_real);
    REAL(line, ways->left_share);
    REAL(line, ways->gait.sideways);
    REAL(line, ways->gait.backwards);
}

static void carry_crowd(wire *line, crowd *people) {
    am_carry_source(line, &people->where);
    TEXT(line, people->name);
    WHOLE(line, people->count);
    WHOLE(line, people->placed);
    ITEMS(line, people->points, people->count, carry_point);
    carry_circle(line, &people->ring);
    WHOLE(line, people->floor);
    WHOLE(line, people->area);
    REAL(line, people->rate);

    carry_varying(line, &people->radius);
    carry_varying(line, &people->speed);
    carry_varying(line, &people->delay);
    carry_habits(line, &people->habits);
    carry_varying(line, &people->upstairs);
    carry_varying(line, &people->downstairs);
    WHOLE(line, people->priority);
    WHOLE(line, people->fixed);
    WHOLE(line, people->ignores_walkways);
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
    REAL(line, profile->compliance);
    REAL(line, profile->horizon);
    REAL(line, profile->padding);
    REAL(line, profile->lateral);
    REAL(line, profile->speed);
    REAL(line, profile->tint);
}

static void carry_rules(wire *line, scenario *scene) {
    TEXT(line, scene->name);
    WHOLE(line, scene->seed);
    REAL(line, scene->step);
    REAL(line, scene->duration);
    TEXT(line, scene->method);
    LIST(line, scene->settings, scene->setting_count, carry_setting);
    WHOLE(line, scene->guard);
    am_carry_source(line, &scene->method_source);

    LIST(line, scene->profiles, scene->profile_count, carry_profile);
    REAL(line, scene->signal);
    WHOLE(line, scene->stepper);
    am_carry_source(line, &scene->stepper_source);
    REAL(line, scene->batch.seeds);
    REAL(line, scene->batch.timeout);
    LIST(line, scene->batch.mixes, scene->batch.mix_count, am_carry_text);
    WHOLE(line, scene->fingerprint);
}

static void carry_scenario(wire *line, scenario *scene) {
    line->scene = scene;
    carry_rules(line, scene);

    carry_shapes(line, &scene->walkable);
    carry_shapes(line, &scene->obstacles);
    am_carry_source(line, &scene->floor_source);
    LIST(line, scene->floors.items, scene->floors.count, carry_storey);
    LIST(line, scene->stairs.items, scene->stairs.count, carry_stair);
    LIST(line, scene->doors.items, scene->doors.count, carry_door);
    LIST(line, scene->rooms.items, scene->rooms.count, carry_room);
    LIST(line, scene->places.items, scene->places.count, carry_room);
    LIST(line, scene->buildings.items, scene->buildings.count, carry_building);

    LIST(line, scene->areas.items, scene->areas.count, carry_area);
    LIST(line, scene->spots.items, scene->spots.count, carry_spot_group);
    LIST(line, scene->waypoints.items, scene->waypoints.count, carry_waypoint);
    LIST(line, scene->waypoint_links.items, scene->waypoint_links.count, carry_link);
    LIST(line, scene->measures.items, scene->measures.count, carry_measure);
    LIST(line, scene->crowds, scene->crowd_count, carry_crowd);
}

bool am_wire_write(heap *memory, const scenario *scene, byte_list *bytes) {
    wire line = {.memory = memory, .written = bytes};
    carry_scenario(&line, (scenario *)scene); // which a wire that writes never changes
    return !line.failed;
}

scenario *am_wire_read(const uint8_t *bytes, size_t size) {
    scenario *scene = am_scenario_create();
    if (!scene) {
        return NULL;
    }
    wire line = {.memory = &scene->memory, .unread = bytes, .unread_count = size};
    carry_scenario(&line, scene);
    if (line.failed) {
        am_scenario_destroy(scene);
        return NULL;
    }
    return scene;
}
