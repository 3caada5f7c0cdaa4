// Transits: who went through which door, stair or lift, when, and after how long a wait.
//
// Those three are *ways*, numbered in that order. Somebody's waiting is carried along a queue, and
// is booked to the way that they pass at its head. So it does not matter whom they stood behind.
// If they give up, or are still there, it is booked to the way that they were waiting for.

#ifndef AMBLE_USAGE_TRANSITS_H
#define AMBLE_USAGE_TRANSITS_H

#include "base/box_tree.h"
#include "base/key_table.h"
#include "scenario/scenario.h"

#define FREE_WALK 3.0 // metres; whoever gets so far without waiting has left the queue

typedef enum transit_direction {
    TRANSIT_NONE,      // it waited, but did not pass
    TRANSIT_FORWARDS,  // to a door's left, or up
    TRANSIT_BACKWARDS, // to its right, or down
} transit_direction;

// Somebody's time in a queue. All zeros is none.
typedef struct queue_stay {
    double joined; // the time
    double waited; // seconds
} queue_stay;

// Seconds. Whoever has only got going, or checked their step, is in no queue.
#define SHORTEST_STAY 0.5

static inline bool is_queueing(queue_stay stay) {
    return stay.waited >= SHORTEST_STAY;
}

typedef struct transit {
    uint32_t way;
    uint32_t agent; // its tag
    transit_direction direction;
    double time; // of crossing the door's line, or of stepping on or in
    queue_stay before;
} transit;

// One agent. All zeros is one that is not in the world.
typedef struct wayfarer {
    bool is_seen, is_riding; // the second on a link or in a lift
    amble_location at;       // after the last step
    double clock;            // its `waiting_time`, when that was last read

    queue_stay stay;
    vec held_at;      // where it last waited
    uint32_t awaited; // one more than the way that it is known to wait for, or zero

    // One more than the transits that it may still turn back from, or zero.
    uint32_t in_doorway, on_stair;
} wayfarer;

typedef struct transit_log {
    ARRAY(transit) all; // in order of time
    wayfarer *people;   // for each tag

    box_tree doors;
    double *door_heights; // on a level

    key_table queued_cells; // at the look in hand; see usage/queue_heads.h
} transit_log;

// What the functions here work on. Those that give a truth value are false when memory runs out.
typedef struct transit_job {
    heap *memory;
    const scenario *scene;
    const amble_world *world;
    transit_log *log;
    double time;
} transit_job;

static inline size_t first_stair_way(const scenario *scene) {
    return scene->doors.count;
}

static inline size_t first_lift_way(const scenario *scene) {
    return scene->doors.count + scene->stairs.count;
}

static inline size_t way_count(const scenario *scene) {
    return first_lift_way(scene) + scene->lifts.count;
}

bool am_transits_open(heap *memory, const scenario *scene, size_t agents, transit_log *log);

// These give one more than a way, or zero for none: the door or stair that a short move passes or
// steps onto, and the lift that a link is part of.
uint32_t am_way_between(const transit_job *job, amble_location from, amble_location to);
uint32_t am_way_of_link(const scenario *scene, amble_link_id link);

// For everybody, after every step.
bool am_transits_follow(const transit_job *job, const amble_pose *pose);

// For everybody, now and then. `is_head_due` says whether to look for the head of its queue.
bool am_transits_look(const transit_job *job, const amble_agent_state *who, bool *is_head_due);

// For the events of links.
bool am_transits_hear(const transit_job *job, const amble_event *event);

// For one who has left by this shape, and is taken to walk on through it. It may be null.
bool am_transits_see_off(const transit_job *job, const amble_pose *pose, const amble_shape *exit);

#endif
