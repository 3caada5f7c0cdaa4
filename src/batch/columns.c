// Writes the cells of a batch's rows, and knows a row again by them.

#include "batch/columns.h"

#include "batch/values.h"
#include "io/csv.h"
#include "io/fields.h"

#include <string.h>

enum {
    NAME_SIZE = MAX_MEASURE_NAME + 32 // bytes, with the quantity's
};

static const struct {
    const char *name;
    size_t offset;
} MEASURES[] = {
    {"overlap", offsetof(findings, measured.overlap)},
    {"detour", offsetof(findings, measured.detour)},
    {"turning", offsetof(findings, measured.turning)},
    {"travel_time", offsetof(findings, times.travel.mean)},
    {"waiting_time", offsetof(findings, times.waiting.mean)},
};

const char *am_measure_name(size_t index) {
    return index < COUNT_OF(MEASURES) ? MEASURES[index].name : NULL;
}

void am_columns_put_header(FILE *stream, const job *work, const scenario *scene,
                           const text_list *paths) {
    for (size_t i = 0; i < scene->profile_count; i++) {
        am_csv_put_text(stream, scene->profiles[i].name);
    }
    for (size_t i = 0; i < paths->count; i++) {
        am_csv_put_text(stream, paths->items[i]);
    }
    fputs("seed,agents,cross_time,arrived,timed_out,wall_msec", stream);
    for (size_t i = 0; i < work->measures.count; i++) {
        fprintf(stream, ",%s", MEASURES[work->measures.items[i]].name);
    }
    for (size_t i = 0; i < scene->measures.count; i++) {
        const named_measure *measure = &scene->measures.items[i];
        for (size_t k = 0; k < READINGS_PER_MEASURE; k++) {
            char name[NAME_SIZE];
            snprintf(name, sizeof name, "%s.%s", measure->name, am_quantities_of(measure)[k].name);
            putc(',', stream);
            am_csv_put_last_text(stream, name);
        }
    }
}

// Of all agents, as the mixes ask for it: before each crowd rounds it to whole agents.
static double percentage(const scenario *scene, size_t profile) {
    double agents = 0;
    double having = 0;
    for (size_t i = 0; i < scene->crowd_count; i++) {
        const crowd *group = &scene->crowds[i];
        const double *mix = group->habits.mix;
        agents += (double)group->count;
        having += (double)group->count * (mix ? mix[profile] : profile == AMBLE_PROFILE_NEUTRAL);
    }
    return 100 * having / most(agents, 1);
}

void am_columns_put_configuration(FILE *stream, const scenario *scene, const text_list *values) {
    for (size_t i = 0; i < scene->profile_count; i++) {
        fprintf(stream, "%.6g,", percentage(scene, i));
    }
    for (size_t i = 0; i < values->count; i++) {
        double number;
        if (am_values_number(values->items[i], &number)) {
            fprintf(stream, "%s,", values->items[i]);
        } else {
            am_csv_put_text(stream, values->items[i]);
        }
    }
}

void am_columns_format_result(char cells[RESULT_SIZE], const job *work, const findings *found) {
    const run_progress *progress = &found->progress;
    int length =
        snprintf(cells, RESULT_SIZE, "%zu,%.4f,%zu,%s,%.0f", progress->agents,
                 most(progress->time - found->signal, 0), progress->arrived,
                 progress->ending == RUN_FINISHED ? "false" : "true", 1000 * found->wall_seconds);

    for (size_t i = 0; i < work->measures.count; i++) {
        double value;
        memcpy(&value, (const char *)found + MEASURES[work->measures.items[i]].offset,
               sizeof value);
        length += snprintf(cells + length, RESULT_SIZE - (size_t)length,
                           isnan(value) ? "," : ",%.4f", value);
    }
    for (size_t i = 0; i < work->reading_count; i++) {
        double value = found->read[i / READINGS_PER_MEASURE].values[i % READINGS_PER_MEASURE];
        length += snprintf(cells + length, RESULT_SIZE - (size_t)length,
                           isnan(value) ? "," : ",%.6g", value);
    }
}

bool am_columns_timed_out(const job *work, const char *row) {
    const size_t cells_after = 1 + work->measures.count + work->reading_count;
    const char *comma = row + strlen(row);
    for (size_t i = 0; i <= cells_after; i++) {
        comma = memrchr(row, ',', (size_t)(comma - row));
    }
    return comma[1] == 't';
}

// It works from the end, as only the configuration's cells can have commas in them.
int64_t am_columns_identify(const job *work, char *row) {
    char *agents = row;
    for (size_t i = 0; i < RESULT_COLUMNS + work->measures.count + work->reading_count; i++) {
        agents = strrchr(row, ',');
        if (!agents) {
            return NO_RUN;
        }
        *agents++ = '\0';
    }

    char *comma = strrchr(row, ',');
    uint64_t seed;
    uint64_t count;
    if (!comma || !am_parse_unsigned(comma + 1, &seed) || !am_parse_unsigned(agents, &count)) {
        return NO_RUN;
    }
    comma[1] = '\0';
    return am_job_find(work, row, seed, count);
}
