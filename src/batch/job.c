// Turns what the user asked for into a list of configurations.

#include "batch/job.h"

#include "batch/columns.h"
#include "batch/values.h"
#include "io/fields.h"
#include "io/spelling.h"
#include "scenario/mix.h"
#include "scenario/variant.h"

#include <stdlib.h>
#include <string.h>

enum {
    STANDARD_SEEDS = 100, // as in the crosswalk study's runner
    MOST_CONFIGURATIONS = 100000,
};

// What is swept, from what changes most slowly down the rows to what changes fastest. A list that
// is empty leaves the scenario as it is.
typedef struct axes {
    text_list paths;
    text_list *values; // for each path
    text_list agents;
    text_list mixes;
} axes;

bool am_job_load(const job *work, const text_list *assignments, scenario **scene,
                 problem *trouble) {
    overrides changes = {work->def->method, assignments->items, assignments->count};
    return am_scenario_load(work->def->path, changes, work->def->files, scene, trouble);
}

static bool split_each(job *work, const text_list *given, const char *option, text_list *values,
                       problem *trouble) {
    for (size_t i = 0; i < given->count; i++) {
        if (!am_values_split(&work->memory, values, option, given->items[i], trouble)) {
            return false;
        }
    }
    return true;
}

static bool is_listed(const text_list *list, size_t count, const char *text) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(list->items[i], text) == 0) {
            return true;
        }
    }
    return false;
}

static bool read_measures(job *work, problem *trouble) {
    text_list wanted = {0};
    text_list known = {0};
    if (!split_each(work, &work->def->measures, "--measure", &wanted, trouble)) {
        return false;
    }
    for (size_t i = 0; am_measure_name(i); i++) {
        if (!ARRAY_PUSH(&work->memory, known, am_measure_name(i)) ||
            (is_listed(&wanted, wanted.count, am_measure_name(i)) &&
             !ARRAY_PUSH(&work->memory, work->measures, i))) {
            return NO_MEMORY(trouble);
        }
    }
    for (size_t i = 0; i < wanted.count; i++) {
        if (!is_listed(&known, known.count, wanted.items[i])) {
            return REFUSE_UNKNOWN(trouble, BATCH_COMMAND, "measure", wanted.items[i], known.items,
                                  known.count);
        }
    }
    return true;
}

static bool read_sweeps(job *work, axes *swept, problem *trouble) {
    const text_list *sweeps = &work->def->sweeps;
    swept->values = HEAP_NEW(&work->memory, text_list, sweeps->count);
    if (!swept->values) {
        return NO_MEMORY(trouble);
    }
    for (size_t i = 0; i < sweeps->count; i++) {
        const char *sweep = sweeps->items[i];
        int length = (int)strcspn(sweep, "=\r\n");
        if (sweep[length] != '=') {
            return REFUSE(trouble, BATCH_COMMAND,
                          "write --sweep PATH=VALUES, as in crowds.0.speed=1,1.2,1.4");
        }
        if (!am_values_add(&work->memory, &swept->paths, trouble, "%.*s", length, sweep) ||
            !am_values_split(&work->memory, &swept->values[i], "--sweep", sweep + length + 1,
                             trouble)) {
            return false;
        }
        const char *path = swept->paths.items[i];
        if (is_listed(&swept->paths, i, path) || strcmp(path, "seed") == 0) {
            return REFUSE(trouble, BATCH_COMMAND, "%s is swept already", path);
        }
    }
    return true;
}

// Whether any of these assignments has a `mix` in its path.
static bool touches_mix(const text_list *assignments) {
    for (size_t i = 0; i < assignments->count; i++) {
        const char *key = assignments->items[i];
        do {
            size_t length = strcspn(key, ".=");
            if (length == strlen("mix") && strncmp(key, "mix", length) == 0) {
                return true;
            }
            key += length;
        } while (*key++ == '.');
    }
    return false;
}

static bool read_mixes(job *work, const scenario *base, text_list *mixes, problem *trouble) {
    const job_def *def = work->def;
    if (!split_each(work, &def->mixes, "--mix", mixes, trouble) ||
        (def->simplex && !am_values_simplex(&work->memory, mixes, def->simplex, trouble))) {
        return false;
    }
    if (touches_mix(&def->assignments) || touches_mix(&def->sweeps)) {
        return mixes->count == 0 ||
               REFUSE(trouble, BATCH_COMMAND,
                      "--mix and --simplex replace every mix, so leave out the one in --set or "
                      "--sweep");
    }
    size_t standard_count = mixes->count == 0 ? base->batch.mix_count : 0;
    for (size_t i = 0; i < standard_count; i++) {
        if (!am_values_add(&work->memory, mixes, trouble, "%s", base->batch.mixes[i])) {
            return false;
        }
    }
    return true;
}

// The buildings' residents come after the file's `crowds`, and have no entry there.
static bool assign_mix(job *work, const scenario *scene, const char *mix, text_list *assignments,
                       problem *trouble) {
    bool added = am_values_add(&work->memory, assignments, trouble, "mix=%s", mix);
    for (size_t i = 0; added && i < scene->crowd_count && !scene->crowds[i].home; i++) {
        added = am_values_add(&work->memory, assignments, trouble, "crowds.%zu.mix=", i);
    }
    return added;
}

// Residents, and crowds that are fixed or stand on given points, keep their size; the others share
// the rest.
static bool assign_agents(job *work, const scenario *scene, const char *text,
                          text_list *assignments, problem *trouble) {
    double *weights = HEAP_NEW(&work->memory, double, scene->crowd_count);
    size_t *counts = HEAP_NEW(&work->memory, size_t, scene->crowd_count);
    if (!weights || !counts) {
        return NO_MEMORY(trouble);
    }
    size_t kept = 0;
    size_t scaled = 0;
    for (size_t i = 0; i < scene->crowd_count; i++) {
        const crowd *group = &scene->crowds[i];
        bool keeps_size = crowd_keeps_size(group);
        *(keeps_size ? &kept : &scaled) += group->count;
        weights[i] = keeps_size ? 0 : (double)group->count;
    }

    uint64_t total;
    if (scaled == 0) {
        return REFUSE(trouble, BATCH_COMMAND, "--agents needs a crowd with a `count` to scale");
    }
    if (!am_parse_unsigned(text, &total) || total <= kept || total > AMBLE_MAX_AGENTS) {
        return REFUSE(trouble, BATCH_COMMAND,
                      "--agents must be a whole number from %zu to %d, not '%s'", kept + 1,
                      AMBLE_MAX_AGENTS, text);
    }
    am_apportion(total - kept, weights, scene->crowd_count, counts);
    for (size_t i = 0; i < scene->crowd_count; i++) {
        if (weights[i] > 0 && !am_values_add(&work->memory, assignments, trouble,
                                             "crowds.%zu.count=%zu", i, counts[i])) {
            return false;
        }
    }
    return true;
}

// Takes the last digit off a number in which each list's length is a digit's base.
static const char *take_value(const text_list *list, size_t *index) {
    if (list->count == 0) {
        return NULL;
    }
    const char *value = list->items[*index % list->count];
    *index /= list->count;
    return value;
}

// Lists the assignments of the configuration with this index, and its value for each path.
static bool choose(job *work, const axes *swept, size_t index, text_list *assignments,
                   text_list *values, problem *trouble) {
    heap *memory = &work->memory;
    const char *mix = take_value(&swept->mixes, &index);
    const char *agents = take_value(&swept->agents, &index);
    values->count = swept->paths.count;
    values->items = HEAP_NEW(memory, const char *, values->count);
    if (!values->items) {
        return NO_MEMORY(trouble);
    }
    for (size_t i = values->count; i-- > 0;) {
        values->items[i] = take_value(&swept->values[i], &index);
    }

    bool listed = true;
    for (size_t i = 0; listed && i < work->def->assignments.count; i++) {
        listed = am_values_add(memory, assignments, trouble, "%s", work->def->assignments.items[i]);
    }
    for (size_t i = 0; listed && i < values->count; i++) {
        listed = am_values_add(memory, assignments, trouble, "%s=%s", swept->paths.items[i],
                               values->items[i]);
    }

    scenario *scene = NULL;
    listed = listed && (!(mix || agents) || am_job_load(work, assignments, &scene, trouble)) &&
             (!mix || assign_mix(work, scene, mix, assignments, trouble)) &&
             (!agents || assign_agents(work, scene, agents, assignments, trouble));
    am_scenario_destroy(scene);
    return listed;
}

// Sets the configuration's cells and, from the first configuration, the job's header.
static bool label(job *work, const scenario *scene, const text_list *paths, const text_list *values,
                  configuration *chosen, problem *trouble) {
    char *text = NULL;
    size_t size;
    FILE *stream = open_memstream(&text, &size);
    if (!stream) {
        return NO_MEMORY(trouble);
    }
    am_columns_put_header(stream, work, scene, paths);
    putc('\0', stream);
    am_columns_put_configuration(stream, scene, values);
    char *header = fclose(stream) == 0 ? HEAP_NEW(&work->memory, char, size + 1) : NULL;
    if (header) {
        memcpy(header, text, size);
    }
    free(text);
    if (!header) {
        return NO_MEMORY(trouble);
    }

    chosen->cells = header + strlen(header) + 1;
    work->reading_count = READINGS_PER_MEASURE * scene->measures.count;
    work->header = work->header ? work->header : header;
    return strcmp(work->header, header) == 0 ||
           REFUSE(trouble, BATCH_COMMAND,
                  "every configuration needs the same profiles and measures, as they have columns");
}

static bool add_configuration(job *work, const axes *swept, size_t index, problem *trouble) {
    configuration chosen = {0};
    text_list values = {0};
    scenario *scene;
    if (!choose(work, swept, index, &chosen.assignments, &values, trouble) ||
        !am_job_load(work, &chosen.assignments, &scene, trouble)) {
        return false;
    }
    for (size_t i = 0; i < scene->crowd_count; i++) {
        chosen.agents += scene->crowds[i].count;
    }
    chosen.fingerprint = scene->fingerprint;
    work->fingerprint = hash_mix(work->fingerprint, scene->fingerprint);

    bool added = label(work, scene, &swept->paths, &values, &chosen, trouble) &&
                 (ARRAY_PUSH(&work->memory, work->configurations, chosen) || NO_MEMORY(trouble));
    am_scenario_destroy(scene);
    return added;
}

static bool list_configurations(job *work, const axes *swept, problem *trouble) {
    double count = most((double)swept->mixes.count, 1) * most((double)swept->agents.count, 1);
    for (size_t i = 0; i < swept->paths.count; i++) {
        count *= (double)swept->values[i].count;
    }
    if (count > MOST_CONFIGURATIONS || count * (double)work->seeds > MAX_BATCH_RUNS) {
        return REFUSE(trouble, BATCH_COMMAND,
                      "that is %.0f runs of %.0f configurations; the limits are %d and %d",
                      count * (double)work->seeds, count, MAX_BATCH_RUNS, MOST_CONFIGURATIONS);
    }
    for (size_t i = 0; i < (size_t)count; i++) {
        if (!add_configuration(work, swept, i, trouble)) {
            return false;
        }
    }
    return true;
}

static int compare_cells(const void *first, const void *second) {
    const configuration *a = *(const configuration *const *)first;
    const configuration *b = *(const configuration *const *)second;
    int order = strcmp(a->cells, b->cells);
    return order ? order : (a->agents > b->agents) - (a->agents < b->agents);
}

static bool index_configurations(job *work, problem *trouble) {
    size_t count = work->configurations.count;
    const configuration **sorted = HEAP_NEW(&work->memory, const configuration *, count);
    if (!sorted) {
        return NO_MEMORY(trouble);
    }
    for (size_t i = 0; i < count; i++) {
        sorted[i] = &work->configurations.items[i];
    }
    qsort(sorted, count, sizeof(configuration *), compare_cells);
    work->by_cells = sorted;

    for (size_t i = 1; i < count; i++) {
        if (compare_cells(&sorted[i - 1], &sorted[i]) == 0) {
            return REFUSE(trouble, BATCH_COMMAND,
                          "the configuration '%s' with %zu agents is asked for twice",
                          sorted[i]->cells, sorted[i]->agents);
        }
    }
    return true;
}

static bool plan_job(job *work, const scenario *base, problem *trouble) {
    const job_def *def = work->def;
    int64_t standard_seeds = base->batch.seeds > 0 ? (int64_t)base->batch.seeds : STANDARD_SEEDS;
    work->first_seed = base->seed;
    work->seeds = def->seeds ? (int64_t)def->seeds : standard_seeds;
    work->timeout = def->timeout > 0 ? def->timeout : base->batch.timeout;

    axes swept = {0};
    if (!read_measures(work, trouble) || !read_sweeps(work, &swept, trouble) ||
        !split_each(work, &def->agents, "--agents", &swept.agents, trouble) ||
        !read_mixes(work, base, &swept.mixes, trouble) ||
        !list_configurations(work, &swept, trouble) || !index_configurations(work, trouble)) {
        return false;
    }

    uint64_t runs = work->configurations.count * (uint64_t)work->seeds;
    work->first = (int64_t)(runs * (def->shard - 1) / def->shards);
    work->end = (int64_t)(runs * def->shard / def->shards);

    uint64_t timeout_bits;
    memcpy(&timeout_bits, &work->timeout, sizeof timeout_bits);
    work->fingerprint = hash_text(hash_mix(work->fingerprint, timeout_bits), work->header);
    work->fingerprint = hash_text(work->fingerprint, amble_version());
    return true;
}

bool am_job_create(const job_def *def, job *work, problem *trouble) {
    *work = (job){.memory = am_heap_create((amble_allocator){0}), .def = def};
    scenario *base = NULL;
    bool planned =
        am_job_load(work, &def->assignments, &base, trouble) && plan_job(work, base, trouble);
    am_scenario_destroy(base);
    return planned;
}

void am_job_destroy(job *work) {
    am_heap_destroy(&work->memory);
}

int64_t am_job_find(const job *work, const char *cells, uint64_t seed, size_t agents) {
    const configuration *wanted = &(configuration){.cells = cells, .agents = agents};
    const configuration *const *found = bsearch(&wanted, work->by_cells, work->configurations.count,
                                                sizeof(configuration *), compare_cells);
    uint64_t seed_index = seed - work->first_seed;
    if (!found || seed_index >= (uint64_t)work->seeds) {
        return NO_RUN;
    }
    int64_t number = (*found - work->configurations.items) * work->seeds + (int64_t)seed_index;
    return number >= work->first && number < work->end ? number : NO_RUN;
}
