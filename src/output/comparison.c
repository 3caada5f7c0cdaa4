// Writes scores as JSON or as CSV, with the same columns in both.

#include "output/comparison.h"

#include "output/csv.h"
#include "output/json.h"

#include <cjson/cJSON.h>

static const char *const FIGURES[] = {
    "seeds",  "jams",    "arrived",           "agents", "time", "overlap",
    "detour", "turning", "ns_per_agent_step",
};

// Rounded to millionths, which spares the reader 0.15000000000000002.
static double figure(const score *row, size_t column) {
    const double values[COUNT_OF(FIGURES)] = {
        (double)row->seeds,
        (double)row->jams,
        row->arrived,
        row->agents,
        row->time,
        row->quality.overlap,
        row->quality.detour,
        row->quality.turning,
        row->ns_per_agent_step,
    };
    double value = values[column];
    return within(value, 0, 1e12) ? (double)round_nearest(value * 1e6) / 1e6 : value;
}

// cJSON writes NaN as null.
static bool add_score(cJSON *list, const score *row) {
    cJSON *object = cJSON_CreateObject();
    bool added = cJSON_AddItemToArray(list, object) &&
                 cJSON_AddStringToObject(object, "scenario", row->scenario) &&
                 cJSON_AddStringToObject(object, "method", row->method) &&
                 cJSON_AddBoolToObject(object, "guard", row->guard);
    for (size_t column = 0; added && column < COUNT_OF(FIGURES); column++) {
        added = cJSON_AddNumberToObject(object, FIGURES[column], figure(row, column));
    }
    return added;
}

bool am_scores_write_json(FILE *stream, const score *scores, size_t count, problem *trouble) {
    cJSON *list = cJSON_CreateArray();
    bool added = list != NULL;
    for (size_t i = 0; added && i < count; i++) {
        added = add_score(list, &scores[i]);
    }
    return am_json_write(stream, list, added, trouble);
}

void am_scores_write_csv(FILE *stream, const score *scores, size_t count) {
    fputs("scenario,method,guard", stream);
    for (size_t column = 0; column < COUNT_OF(FIGURES); column++) {
        fprintf(stream, ",%s", FIGURES[column]);
    }
    putc('\n', stream);

    for (const score *row = scores; row < scores + count; row++) {
        am_csv_put_text(stream, row->scenario);
        fprintf(stream, "%s,%s", row->method, row->guard ? "true" : "false");
        for (size_t column = 0; column < COUNT_OF(FIGURES); column++) {
            double value = figure(row, column);
            putc(',', stream);
            if (!isnan(value)) {
                fprintf(stream, "%.15g", value);
            }
        }
        putc('\n', stream);
    }
}
