// Rollback, as in a networked game. A remote player's input arrives late, so each step is taken on
// a guess, and taken again when the guess turns out wrong. At the end, a latecomer joins from
// bytes.

#include <amble/amble.h>

#include <stdio.h>
#include <stdlib.h>

enum {
    STEPS = 100,
    LAG = 4, // steps by which the input is late
    KEPT = LAG + 1,
};

typedef struct game {
    amble_world *world;
    amble_agent_id player;
} game;

static void check(amble_status status) {
    if (status != AMBLE_OK) {
        fprintf(stderr, "a call failed with status %d\n", (int)status);
        exit(1);
    }
}

static amble_world *empty_world(const amble_map *map) {
    amble_world *world;
    amble_world_def def = amble_world_defaults(map);
    check(amble_world_create(&def, &world, NULL));
    return world;
}

static game start_game(const amble_map *map) {
    game play = {.world = empty_world(map)};
    amble_agent_def def = amble_agent_defaults();
    def.position = (amble_point){4, 5};
    check(amble_agent_add(play.world, &def, &play.player));
    for (int i = 0; i < 20; i++) {
        amble_agent_id walker;
        def.position = (amble_point){10, 3 + 0.2 * i};
        check(amble_agent_add(play.world, &def, &walker));
        check(amble_agent_go(play.world, walker, (amble_point){1, 0.5 + 0.45 * i}));
    }
    return play;
}

// What the remote player really does: it zigzags into the crowd.
static double swerve_at(int step) {
    return step / 15 % 2 ? 0.7 : -0.7;
}

static void advance(game play, double swerve) {
    check(amble_agent_drive(play.world, play.player, (amble_point){1, swerve}));
    check(amble_world_step(play.world, 0.05));
}

// The world before step n is kept in `history[n % KEPT]`. The guess is always the last input heard.
static int play_with_lag(game play, amble_snapshot *history[KEPT]) {
    int rollbacks = 0;
    int next = 0;
    double guess = 0;
    for (int now = 0; now < STEPS + LAG; now++) {
        int heard = now - LAG;
        if (heard >= 0 && swerve_at(heard) != guess) {
            check(amble_world_restore(play.world, history[heard % KEPT]));
            guess = swerve_at(heard);
            next = heard;
            rollbacks++;
        }
        for (; next <= now && next < STEPS; next++) {
            check(amble_world_save(play.world, history[next % KEPT]));
            advance(play, guess);
        }
    }
    return rollbacks;
}

// The bytes could as well go through a file or a socket, to any platform.
static amble_world *join(const amble_map *map, const amble_snapshot *sent) {
    size_t size = amble_snapshot_encode(sent, NULL, 0);
    void *bytes = malloc(size);
    check(bytes ? AMBLE_OK : AMBLE_OUT_OF_MEMORY);
    amble_snapshot_encode(sent, bytes, size);

    amble_snapshot *received;
    amble_world *world = empty_world(map);
    check(amble_snapshot_decode(bytes, size, (amble_allocator){0}, &received, NULL));
    check(amble_world_restore(world, received));
    amble_snapshot_destroy(received);
    free(bytes);
    return world;
}

int main(void) {
    amble_shape hall = amble_box(0, 0, 14, 10);
    amble_map_def plan = amble_map_defaults();
    plan.walkable = (amble_shapes){&hall, 1};
    amble_map *map;
    check(amble_map_create(&plan, &map, NULL));

    game remote = start_game(map);
    for (int step = 0; step < STEPS; step++) {
        advance(remote, swerve_at(step));
    }

    amble_snapshot *history[KEPT];
    for (int i = 0; i < KEPT; i++) {
        check(amble_snapshot_create((amble_allocator){0}, &history[i], NULL));
    }
    game local = start_game(map);
    int rollbacks = play_with_lag(local, history);
    check(amble_world_save(local.world, history[0]));
    amble_world *latecomer = join(map, history[0]);

    uint64_t truth = amble_world_hash(remote.world);
    bool agree = amble_world_hash(local.world) == truth && amble_world_hash(latecomer) == truth;
    printf("After %d rollbacks the three worlds %s.\n", rollbacks, agree ? "agree" : "differ");

    for (int i = 0; i < KEPT; i++) {
        amble_snapshot_destroy(history[i]);
    }
    amble_world_destroy(latecomer);
    amble_world_destroy(local.world);
    amble_world_destroy(remote.world);
    amble_map_destroy(map);
    return agree ? 0 : 1;
}
