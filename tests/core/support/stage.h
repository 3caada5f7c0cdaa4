// Short ways to set up a map and a world, and to fill it. Each fails the test if a call fails.

#ifndef AMBLE_TESTS_STAGE_H
#define AMBLE_TESTS_STAGE_H

#include "support/checks.h"
#include "support/dice.h"

#define STAGE_STEP 0.05 // seconds

// A map with a world on it. Change `def` between stage_plan and stage_open.
typedef struct stage {
    amble_map *map;
    amble_world_def def;
    amble_world *world;
    amble_query *query;
} stage;

typedef struct stage_crowd {
    size_t count;
    amble_box_shape from; // where they start, or as near as there is room
    amble_box_shape to;   // each walks to a random point of this
    double least_radius, most_radius;
} stage_crowd;

stage stage_plan(amble_shape floor, const amble_shape *obstacles, size_t obstacle_count);
void stage_open(stage *scene);
void stage_clear(stage *scene); // it keeps its map, and can be opened again
void stage_close(stage *scene);

// An open stage with a bare floor from the origin to (width, height), and the default method.
stage stage_room(double width, double height);

// An agent with the defaults, but for its position.
amble_agent_id stage_agent(const stage *scene, double x, double y);

// Adds walkers of speeds from 0.8 to 1.8 m/s. Tags count the agents in the world, from 0.
void stage_add_crowd(const stage *scene, dice *luck, stage_crowd crowd);

amble_agent_state stage_read(const stage *scene, amble_agent_id id);

// The poses in the order of their tags, which must count from 0. The caller frees them.
amble_pose *stage_poses(const stage *scene);

void stage_run(const stage *scene, double seconds);

// Pedestrians take a long step in parts, between which they may turn.
bool stage_moves_straight(const stage *scene, double seconds);

bool same_agent(amble_agent_id a, amble_agent_id b);

#endif
