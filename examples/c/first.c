// A first program: one visitor walks round a pillar.

#include <amble/amble.h>

#include <stdio.h>

int main(void) {
    amble_shape hall = amble_box(0, 0, 20, 10);
    amble_shape pillar = amble_circle(10, 5, 1);
    amble_map_def plan = amble_map_defaults();
    plan.walkable = (amble_shapes){&hall, 1};
    plan.obstacles = (amble_shapes){&pillar, 1};

    amble_error error;
    amble_map *map = NULL;
    amble_world *world;
    amble_status status = amble_map_create(&plan, &map, &error);
    amble_world_def def = amble_world_defaults(map);
    if (status != AMBLE_OK || amble_world_create(&def, &world, &error) != AMBLE_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }

    amble_agent_def visitor = amble_agent_defaults();
    visitor.position = (amble_point){1, 5};
    amble_agent_id id;
    amble_agent_add(world, &visitor, &id);
    amble_agent_go(world, id, (amble_point){19, 5});

    while (amble_world_step(world, 0.1) == AMBLE_OK && amble_world_events(world).count == 0) {
        amble_point at = amble_world_poses(world).items[0].position;
        printf("%.2f %.2f\n", at.x, at.y);
    }
    amble_events events = amble_world_events(world);
    bool arrived = events.count > 0 && events.items[0].kind == AMBLE_EVENT_ARRIVED;
    amble_world_destroy(world);
    amble_map_destroy(map);
    return arrived ? 0 : 1;
}
