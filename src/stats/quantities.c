// Knows the columns of a batch by their names.

#include "stats/quantities.h"

#include "base/heap.h"

#include <string.h>

static const meaning KNOWN[] = {
    {"cross_time", "time until the last has arrived (s)", LESS_IS_BETTER, NULL, NULL},
    {"arrived", "number who finished their plan", MORE_IS_BETTER, NULL, NULL},
    {"wall_msec", "time to compute (ms)", LESS_IS_BETTER, NULL, NULL},
    {"overlap", "overlap (m·s)", LESS_IS_BETTER, NULL, NULL},
    {"detour", "detour (times the straight distance)", LESS_IS_BETTER, NULL, NULL},
    {"turning", "turning (rad per agent)", LESS_IS_BETTER, NULL, NULL},
    {"travel_time", "travel time (s)", LESS_IS_BETTER, NULL, NULL},
    {"waiting_time", "waiting time (s)", LESS_IS_BETTER, NULL, NULL},
    {".count", "count (agents)", MORE_IS_BETTER, NULL, NULL},
    {".flow", "flow overall (per s)", MORE_IS_BETTER, "overall", ".busy_flow"},
    {".busy_flow", "flow while busy (per s)", MORE_IS_BETTER, "while busy", ".flow"},
    {".last", "time of the last crossing (s)", LESS_IS_BETTER, NULL, NULL},
    {".density", "density overall (per m²)", LESS_IS_BETTER, "overall", ".busy_density"},
    {".busy_density", "density while busy (per m²)", LESS_IS_BETTER, "while busy", ".density"},
    {".peak_density", "peak density (per m²)", LESS_IS_BETTER, NULL, NULL},
    {".speed", "speed (m/s)", MORE_IS_BETTER, NULL, NULL},
};

meaning am_meaning_of(const char *column) {
    const char *last_dot = strrchr(column, '.');
    for (size_t i = 0; i < COUNT_OF(KNOWN); i++) {
        if (strcasecmp(last_dot ? last_dot : column, KNOWN[i].name) == 0) {
            return KNOWN[i];
        }
    }
    return (meaning){0};
}
