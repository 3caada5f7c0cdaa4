// A host's own task system and allocator. The result has the same bits as on one thread.

#include <amble/amble.h>

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

enum {
    WORKERS = 4
};

// amble calls these only on the thread that called it, so they need no lock.

static void *allocate(void *bytes_in_use, size_t size) {
    void *memory = malloc(size);
    *(size_t *)bytes_in_use += memory ? size : 0;
    return memory;
}

static void release(void *bytes_in_use, void *memory, size_t size) {
    *(size_t *)bytes_in_use -= size;
    free(memory);
}

// The simplest of task systems: a thread for each job. An engine would queue them for its pool.

typedef struct task {
    amble_job *job;
    void *data;
    int index;
    pthread_t thread;
    bool has_thread;
} task;

typedef struct task_system {
    task tasks[WORKERS];
    int count, total;
} task_system;

static void *run_task(void *data) {
    const task *one = data;
    one->job(one->data, one->index);
    return NULL;
}

static void *start(void *context, amble_job *job, void *data, int count) {
    task_system *system = context;
    system->count = count; // never more than the def's `threads`
    system->total += count;
    for (int i = 0; i < count; i++) {
        task *one = &system->tasks[i];
        *one = (task){.job = job, .data = data, .index = i};
        one->has_thread = pthread_create(&one->thread, NULL, run_task, one) == 0;
    }
    return system->tasks;
}

static void finish(void *context, void *started) {
    const task_system *system = context;
    task *tasks = started;
    for (int i = 0; i < system->count; i++) {
        if (tasks[i].has_thread) {
            pthread_join(tasks[i].thread, NULL);
        } else {
            run_task(&tasks[i]);
        }
    }
}

// Two thousand agents make for the middle. Returns the world's hash, or zero on failure.
static uint64_t simulate(const amble_world_def *def) {
    amble_error error;
    amble_world *world;
    if (amble_world_create(def, &world, &error) != AMBLE_OK) {
        fprintf(stderr, "%s\n", error.message);
        return 0;
    }

    bool fine = true;
    amble_agent_def walker = amble_agent_defaults();
    for (int x = -25; x < 25; x++) {
        for (int y = -20; fine && y < 20; y++) {
            amble_agent_id id;
            walker.position = (amble_point){x, y};
            fine = amble_agent_add(world, &walker, &id) == AMBLE_OK &&
                   amble_agent_go(world, id, (amble_point){0, 0}) == AMBLE_OK;
        }
    }
    for (int step = 0; fine && step < 10; step++) {
        fine = amble_world_step(world, 0.1) == AMBLE_OK;
    }

    uint64_t hash = fine ? amble_world_hash(world) : 0;
    amble_world_destroy(world);
    return hash;
}

int main(void) {
    amble_world_def def = amble_world_defaults(NULL);
    uint64_t alone = simulate(&def);

    size_t bytes_in_use = 0;
    task_system system = {0};
    def.allocator = (amble_allocator){allocate, release, &bytes_in_use};
    def.tasks = (amble_tasks){start, finish, &system};
    def.threads = WORKERS;
    bool same = alone != 0 && simulate(&def) == alone;

    printf("%d jobs, %zu bytes still in use, %s bits\n", system.total, bytes_in_use,
           same ? "the same" : "different");
    return same && system.total > 0 && bytes_in_use == 0 ? 0 : 1;
}
