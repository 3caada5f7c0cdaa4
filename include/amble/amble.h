// amble, a crowd simulator: the whole public API. Units are metres and seconds.
//
//     amble_shape hall = amble_box(0, 0, 20, 10);
//     amble_shape pillar = amble_circle(10, 5, 1);
//     amble_map_def plan = amble_map_defaults();
//     plan.walkable = (amble_shapes){&hall, 1};
//     plan.obstacles = (amble_shapes){&pillar, 1};
//
//     amble_error error;
//     amble_map *map;
//     if (amble_map_create(&plan, &map, &error) != AMBLE_OK) {
//         return fail(error.message);
//     }
//
//     amble_world *world;
//     amble_world_def def = amble_world_defaults(map);
//     if (amble_world_create(&def, &world, &error) != AMBLE_OK) {
//         return fail(error.message);
//     }
//
//     amble_agent_def visitor = amble_agent_defaults();
//     visitor.position = (amble_point){1, 5};
//     amble_agent_id id;
//     amble_agent_add(world, &visitor, &id);
//     amble_agent_go(world, id, (amble_point){19, 5});
//
//     while (playing) {
//         amble_world_step(world, 1.0 / 60);
//         draw(amble_world_poses(world));
//         react(amble_world_events(world));
//     }
//
//     amble_world_destroy(world);
//     amble_map_destroy(map);
//
// Start every `def` from its defaults function, and any other struct from zeros or a designated
// initialiser. No struct will ever change its size: later versions take new fields from the
// `reserved` words, which must be zero. The library has no global state, and never prints, exits or
// aborts. docs/reference/api.md has the rules that all functions share.

#ifndef AMBLE_AMBLE_H
#define AMBLE_AMBLE_H

#include "amble/agent.h"
#include "amble/base.h"
#include "amble/character.h"
#include "amble/explain.h"
#include "amble/filter.h"
#include "amble/level.h"
#include "amble/link.h"
#include "amble/map.h"
#include "amble/method.h"
#include "amble/obstacle.h"
#include "amble/profile.h"
#include "amble/query.h"
#include "amble/shape.h"
#include "amble/snapshot.h"
#include "amble/spot.h"
#include "amble/station.h"
#include "amble/survey.h"
#include "amble/walkway.h"
#include "amble/world.h"

#endif
