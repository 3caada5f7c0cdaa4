// Avoidance alone, with no map: preferred velocities go in, and safe ones come out. Two rows walk
// through each other between two walls.

#include <amble/amble.h>

#include <stdio.h>

enum {
    AGENTS = 8
};

int main(void) {
    amble_world_def def = amble_world_defaults(NULL);
    def.method = "orca";
    def.settings = (amble_setting[]){{"range", 5}, {"horizon", 3}};
    def.setting_count = 2;
    amble_error error;
    amble_world *world;
    if (amble_world_create(&def, &world, &error) != AMBLE_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    amble_obstacle_add_wall(world, (amble_line){.from = {-20, 0}, .to = {20, 0}}, NULL);
    amble_obstacle_add_wall(world, (amble_line){.from = {-20, 5}, .to = {20, 5}}, NULL);

    for (int i = 0; i < AGENTS; i++) {
        double way = i % 2 ? -1 : 1;
        amble_agent_def walker = amble_agent_defaults();
        walker.position = (amble_point){-way * (4 + 0.2 * i), 0.8 + 0.45 * i};
        walker.radius = 0.3;
        walker.tag = (uint64_t)i;
        amble_agent_id id;
        amble_agent_add(world, &walker, &id);
        amble_agent_prefer(world, id, (amble_point){way, 0}); // it holds until it is changed
    }

    for (int step = 0; step < 160; step++) {
        amble_world_step(world, 0.1);
    }

    int across = 0;
    amble_poses poses = amble_world_poses(world);
    for (size_t i = 0; i < poses.count; i++) {
        const amble_pose *pose = &poses.items[i];
        printf("at %5.2f %4.2f, moving %5.2f %5.2f\n", pose->position.x, pose->position.y,
               pose->velocity.x, pose->velocity.y);
        across += (pose->tag % 2 ? -pose->position.x : pose->position.x) > 4;
    }
    amble_world_destroy(world);
    return across == AGENTS ? 0 : 1;
}
