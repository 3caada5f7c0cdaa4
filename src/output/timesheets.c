// Writes a row for each agent: how long it travelled and waited, and when it finished.

#include "output/timesheets.h"

#include "output/csv.h"
#include "run/readings.h"

void am_timesheets_write(FILE *stream, const scenario *scene, const amble_run *play) {
    fputs("id,crowd,travel_time,waiting_time,finish_time\n", stream);
    uint32_t agent = 1;
    for (size_t i = 0; i < scene->crowd_count; i++) {
        for (size_t k = 0; k < scene->crowds[i].count; k++, agent++) {
            amble_timesheet times = amble_run_timesheet(play, agent);
            fprintf(stream, "%u,", agent);
            am_csv_put_text(stream, scene->crowds[i].name);
            fprintf(stream, "%.4f,%.4f,", times.travel, times.waiting);
            if (!isnan(times.finished)) {
                fprintf(stream, "%.4f", times.finished);
            }
            putc('\n', stream);
        }
    }
}
