// Making and unmaking a world, and its step.

#include "world/world.h"

#include "base/error.h"

amble_world_def amble_world_defaults(const amble_map *map) {
    return (amble_world_def){.map = map, .seed = 1, .guard = true, .threads = 1};
}

static amble_status check_def(const amble_world_def *def, amble_error *error) {
    if (!RESERVED_IS_CLEAR(def)) {
        return FAIL(error, AMBLE_BAD_INPUT, "the world's def " RESERVED_FAULT);
    }
    if (def->threads < 1 || def->threads > AMBLE_MAX_THREADS) {
        return FAIL(error, AMBLE_BAD_INPUT, "the thread count is %d, but must be from 1 to %d",
                    def->threads, AMBLE_MAX_THREADS);
    }
    if (def->expected_agents > AMBLE_MAX_AGENTS) {
        return FAIL(error, AMBLE_BAD_INPUT, "a world holds at most %d agents", AMBLE_MAX_AGENTS);
    }
    if (!def->tasks.start != !def->tasks.finish) {
        return FAIL(error, AMBLE_BAD_INPUT, "a task system needs both `start` and `finish`");
    }
    return am_check_allocator(def->allocator, error);
}

static amble_status set_up(amble_world *world, const amble_world_def *def, amble_error *error) {
    world->map = def->map;
    world->solid = &def->map->mesh;
    world->seed = def->seed;
    world->runner = (task_runner){def->tasks, def->threads};
    world->watch = stopwatch_create(def->clock);
    world->finder.memory = &world->memory;
    world->corridors.memory = &world->memory;

    amble_status status = am_mover_create(&world->avoidance, &world->memory, &world->runner,
                                          &world->watch, def, error);
    if (status != AMBLE_OK) {
        return status;
    }
    world->shut = HEAP_NEW(&world->memory, bool, (size_t)def->map->mesh.door_count);
    am_mover_set_barriers(&world->avoidance, &def->map->mesh, world->shut);
    if (!world->shut || !am_network_create(&world->ways[NETWORK_PLAIN], def->allocator,
                                           &def->map->mesh, world->shut, (amble_shapes){0})) {
        return OUT_OF_MEMORY(error);
    }
    if (!am_reserve_roster(world, def->expected_agents, def->expected_agents)) {
        return OUT_OF_MEMORY(error);
    }
    if (def->threads > 1 && !def->tasks.start) {
        world->workers = am_pool_create(&world->memory, def->threads);
        if (!world->workers) {
            return FAIL(error, AMBLE_OUT_OF_MEMORY, "could not start %d threads", def->threads);
        }
        world->runner.tasks = am_pool_tasks(world->workers);
    }
    return AMBLE_OK;
}

static amble_status lay_plane(amble_world *world, amble_error *error) {
    amble_shape all =
        amble_box(-AMBLE_MAP_REACH, -AMBLE_MAP_REACH, AMBLE_MAP_REACH, AMBLE_MAP_REACH);
    amble_map_def def = {.walkable = {&all, 1}, .allocator = world->memory.allocator};
    return amble_map_create(&def, &world->plane, error);
}

amble_status amble_world_create(const amble_world_def *def, amble_world **world,
                                amble_error *error) {
    if (!def || !world) {
        return FAIL(error, AMBLE_BAD_INPUT, "`def` and `world` must not be null");
    }
    amble_status status = check_def(def, error);
    if (status != AMBLE_OK) {
        return status;
    }

    heap memory = am_heap_create(def->allocator);
    amble_world *created = HEAP_NEW(&memory, amble_world, 1);
    if (!created) {
        return OUT_OF_MEMORY(error);
    }
    created->memory = memory;
    amble_world_def mapped = *def;
    if (!def->map) {
        status = lay_plane(created, error);
        mapped.map = created->plane;
    }
    status = status == AMBLE_OK ? set_up(created, &mapped, error) : status;
    if (status != AMBLE_OK) {
        amble_world_destroy(created);
        return status;
    }
    *world = created;
    return AMBLE_OK;
}

void amble_world_destroy(amble_world *world) {
    if (world) {
        am_pool_destroy(world->workers);
        for (int i = 0; i < NETWORKS; i++) {
            am_network_destroy(&world->ways[i]);
        }
        am_heap_destroy(&world->carved);
        amble_map_destroy(world->plane);
        am_heap_destroy(&world->memory);
    }
}

const char *amble_world_error(const amble_world *world) {
    return world ? world->error.message : "the world is null";
}

amble_stages amble_world_stages(const amble_world *world) {
    bool timed = world && world->watch.clock.read;
    return timed ? (amble_stages){world->watch.stages, STAGE_COUNT} : (amble_stages){0};
}

// If memory runs out here, nobody has moved, and the next step takes up what is left.
// The ranking has one to spare, so that it is not null in an empty world.
static bool prepare_routes(amble_world *world) {
    size_t count = (size_t)world->all.count;
    if (!am_answer_repeats(world) || !am_update_networks(world) || !am_reserve_events(world) ||
        !ARRAY_RESERVE(&world->memory, world->ranking, 2 * count + 1) ||
        !ARRAY_RESERVE(&world->memory, world->finder.requests,
                       count < ROUTE_BATCH ? count : ROUTE_BATCH)) {
        return false;
    }
    am_review_spots(world);
    bool routed = am_give_routes(world) && am_avoid_costs(world);
    stopwatch_lap(&world->watch, STAGE_ROUTES);

    bool reviewed = routed && am_review_jams(world) && am_review_turns(world);
    stopwatch_lap(&world->watch, STAGE_REVIEWS);
    return reviewed;
}

static bool move_bodies(amble_world *world) {
    roster *all = &world->all;
    return am_mover_step(&world->avoidance, all->bodies, all->method_states, all->count,
                         world->seconds);
}

amble_status amble_world_step(amble_world *world, double seconds) {
    // Below this, a walker's step is less than the grid can hold.
    const double shortest_step = 1e-6;
    if (!world) {
        return AMBLE_BAD_INPUT;
    }
    if (!within(seconds, 0, AMBLE_MAX_STEP)) {
        return FAIL(&world->error, AMBLE_BAD_INPUT, "the step is %g s, but must be from 0 to %g",
                    seconds, AMBLE_MAX_STEP);
    }

    stopwatch_start(&world->watch);
    bool moving = seconds >= shortest_step;
    float last = world->seconds;
    world->seconds = (float)most(seconds, shortest_step);
    if (world->seconds > last) {
        am_steer_all(world); // paces were set so that a shorter step would not overshoot
    }
    world->events.count = world->unfinished_step ? world->events.count : 0;
    world->unfinished_step = !prepare_routes(world) || (moving && !move_bodies(world));
    if (world->unfinished_step) {
        return OUT_OF_MEMORY(&world->error);
    }
    if (moving) {
        am_arrange_roster(world);
        am_follow_moves(world);
        stopwatch_lap(&world->watch, STAGE_FOLLOW);
        world->occupied_is_current = false;
        world->revision++;
        am_see_to_notices(world);
        stopwatch_lap(&world->watch, STAGE_EVENTS);
        world->turns_age += world->seconds;
        world->jams_age += world->seconds;
        world->book.age += world->seconds;
    }
    return AMBLE_OK;
}
