// Workers take the next chunk until none is left, so that uneven chunks even out.

#include "base/task_runner.h"

#include <stdatomic.h>

enum {
    CHUNKS_EACH = 16
};

typedef struct loop {
    task_work *work;
    void *data;
    int32_t count, chunk;
    atomic_int next;
} loop;

static void take_chunks(void *data, int worker) {
    loop *shared = data;
    for (;;) {
        int32_t first = atomic_fetch_add(&shared->next, shared->chunk);
        if (first >= shared->count) {
            return;
        }
        int32_t end = first + shared->chunk;
        shared->work(shared->data, worker, first, end < shared->count ? end : shared->count);
    }
}

void am_run_tasks(const task_runner *runner, task_work *work, void *data, int32_t count,
                  int32_t chunk) {
    int32_t chunks = (count + chunk - 1) / chunk;
    if (runner->size == 1 || chunks < 4) {
        work(data, 0, 0, count);
        return;
    }

    // Neighbouring items share memory, so a long loop is cut no finer than it takes to even out.
    int32_t share = count / (runner->size * CHUNKS_EACH);
    chunk = share > chunk ? share : chunk;
    loop shared = {.work = work, .data = data, .count = count, .chunk = chunk};
    int workers = chunks < runner->size ? chunks : runner->size;
    void *started = runner->tasks.start(runner->tasks.context, take_chunks, &shared, workers);
    runner->tasks.finish(runner->tasks.context, started);
}
