// A game loop: a player walks through a door with three friends behind, and bars it with a crate
// against the guards who give chase. Frames vary in length; steps do not.

#include <amble/amble.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#define STEP (1.0 / 30) // seconds

// Agents' tags, and the letters that they are drawn as.
enum {
    PLAYER,
    FRIEND,
    GUARD
};
static const char LETTERS[] = "@fG";

enum {
    FRIENDS = 3,
    GUARDS = 2
};

typedef struct game {
    amble_map *map;
    amble_world *world;
    amble_query *query;
    amble_agent_id player, friends[FRIENDS], guards[GUARDS];
    bool alarmed, barred;
    int foiled; // guards who have given up
} game;

static void check(amble_status status, const char *message) {
    if (status != AMBLE_OK) {
        fprintf(stderr, "%s\n", message);
        exit(1);
    }
}

static amble_agent_id spawn(game *play, uint64_t tag, amble_point position, double speed) {
    amble_agent_def def = amble_agent_defaults();
    def.position = position; // if that is taken, it gets the nearest free one
    def.speed = speed;
    def.tag = tag;
    amble_agent_id id;
    check(amble_agent_add(play->world, &def, &id), amble_world_error(play->world));
    return id;
}

static void start(game *play) {
    const amble_shape yard = amble_box(0, 0, 30, 10);
    const amble_shape wall[] = {amble_box(20, 0, 20.2, 4), amble_box(20, 5.2, 20.2, 10)};
    amble_map_def plan = amble_map_defaults();
    plan.walkable = (amble_shapes){&yard, 1};
    plan.obstacles = (amble_shapes){wall, 2};

    amble_error error;
    check(amble_map_create(&plan, &play->map, &error), error.message);
    amble_world_def def = amble_world_defaults(play->map);
    check(amble_world_create(&def, &play->world, &error), error.message);
    check(amble_query_create(play->world, def.allocator, &play->query, &error), error.message);

    play->player = spawn(play, PLAYER, (amble_point){15, 1}, 2);
    for (int i = 0; i < FRIENDS; i++) {
        play->friends[i] = spawn(play, FRIEND, (amble_point){14, 1}, 2.5);
    }
    for (int i = 0; i < GUARDS; i++) {
        play->guards[i] = spawn(play, GUARD, (amble_point){1, 8}, 1.5);
    }
}

// False if the agent has been removed.
static bool find(const game *play, amble_agent_id id, amble_location *where) {
    amble_agent_state state = {0};
    amble_status status = amble_agent_read(play->world, id, &state);
    *where = (amble_location){state.pose.position, state.pose.floor};
    return status == AMBLE_OK;
}

// In place of a joystick. It leads into the wall, along which the player slides to the door.
static amble_point read_stick(amble_location player) {
    return player.point.x < 27 ? (amble_point){1.8, 0.6} : (amble_point){0, 0};
}

static void think(game *play) {
    amble_location player;
    find(play, play->player, &player);
    amble_agent_drive(play->world, play->player, read_stick(player));

    // An order may be given every frame, with a point that moves.
    amble_order chase = {.point = player.point, .floor = player.floor};
    bool all_through = true;
    for (int i = 0; i < FRIENDS; i++) {
        amble_location at;
        find(play, play->friends[i], &at);
        all_through &= at.point.x > 21;
        if (hypot(at.point.x - player.point.x, at.point.y - player.point.y) > 1.2) {
            amble_agent_send(play->world, play->friends[i], &chase);
        } else {
            amble_agent_stop(play->world, play->friends[i]);
        }
    }

    for (int i = 0; i < GUARDS; i++) {
        amble_location at;
        amble_sight sight;
        if (find(play, play->guards[i], &at)) {
            amble_query_sight(play->query, at, player, &sight);
            play->alarmed |= sight.clear;
        }
        if (play->alarmed) {
            amble_agent_send(play->world, play->guards[i], &chase); // a stale id does no harm
        }
    }

    if (all_through && !play->barred) {
        amble_shape crate = amble_box(19.5, 3.9, 20.7, 5.3);
        play->barred = amble_obstacle_add(play->world, (amble_shapes){&crate, 1}, NULL) == AMBLE_OK;
    }
}

// The events stay valid until the next step, even if their agents are removed.
static void react(game *play) {
    amble_events events = amble_world_events(play->world);
    for (size_t i = 0; i < events.count; i++) {
        if (events.items[i].kind == AMBLE_EVENT_NO_ROUTE && events.items[i].tag == GUARD) {
            amble_agent_remove(play->world, events.items[i].agent);
            play->foiled++;
        }
    }
}

static void draw(amble_poses poses) {
    for (size_t i = 0; i < poses.count; i++) {
        const amble_pose *pose = &poses.items[i];
        printf("%c %5.2f %4.2f   ", LETTERS[pose->tag], pose->position.x, pose->position.y);
    }
    printf("\n");
}

int main(void) {
    game play = {0};
    start(&play);

    double ahead = 0; // seconds by which the world is ahead of the screen
    for (int frame = 0; frame < 900; frame++) {
        ahead -= frame % 7 ? 0.013 : 0.04; // in place of a clock
        while (ahead < 0) {
            think(&play);
            check(amble_world_step(play.world, STEP), amble_world_error(play.world));
            react(&play);
            ahead += STEP;
        }
        if (frame % 60 == 0) {
            draw(amble_world_poses_before(play.world, ahead));
        }
    }

    amble_query_destroy(play.query);
    amble_world_destroy(play.world);
    amble_map_destroy(play.map);
    return play.foiled == GUARDS ? 0 : 1;
}
