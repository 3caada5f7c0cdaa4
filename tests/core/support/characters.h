// Setting up and watching a game's characters, a frame at a time.

#ifndef AMBLE_TESTS_CHARACTERS_H
#define AMBLE_TESTS_CHARACTERS_H

#include "support/ruler.h"
#include "support/stage.h"

static const double FRAME = 1.0 / 60;

static inline amble_agent_def unit_at(double x, double y, double speed) {
    amble_agent_def def = amble_agent_defaults();
    def.position = (amble_point){x, y};
    def.radius = 0.3;
    def.speed = speed;
    return def;
}

static inline amble_agent_id add(const stage *scene, amble_agent_def def) {
    amble_agent_id id;
    assert_ok(amble_agent_add(scene->world, &def, &id));
    return id;
}

static inline stage open_with(const amble_shape *walls, size_t count) {
    stage scene = stage_plan(amble_box(0, 0, 100, 40), walls, count);
    stage_open(&scene);
    return scene;
}

static inline amble_pose pose_of(const stage *scene, amble_agent_id id) {
    return stage_read(scene, id).pose;
}

static inline double speed_of(const stage *scene, amble_agent_id id) {
    return point_distance(pose_of(scene, id).velocity, (amble_point){0, 0});
}

static inline double distance_to(const stage *scene, amble_agent_id id, double x, double y) {
    return point_distance(pose_of(scene, id).position, (amble_point){x, y});
}

// Returns how many events there were.
static inline size_t play(const stage *scene, double seconds) {
    size_t events = 0;
    for (int frame = 0; frame < (int)(seconds / FRAME + 0.5); frame++) {
        assert_ok(amble_world_step(scene->world, FRAME));
        events += amble_world_events(scene->world).count;
    }
    return events;
}

// The next event must be this one. Returns the seconds until it came.
static inline double await(const stage *scene, amble_event_kind kind, uint32_t order) {
    int frames = 1;
    while (play(scene, FRAME) == 0) {
        assert_at_most(++frames * FRAME, 120);
    }
    assert_int_equal(amble_world_events(scene->world).items->kind, kind);
    assert_int_equal(amble_world_events(scene->world).items->order, order);
    return frames * FRAME;
}

#endif
