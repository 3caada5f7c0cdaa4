// Knows the columns of a batch by their names.

#include "stats/quantities.h"

#include "base/heap.h"

#include <string.h>

static const meaning KNOWN[] = {
    {"cross_time", "time until the last has arrived (s)", LESS_IS_BETTER, NULL, NULL, true},
    {"arrived", "number who finished their plan", MORE_IS_BETTER, NULL, NULL, false},
    {"wall_msec", "time to compute (ms)", LESS_IS_BETTER, NULL, NULL, false},
    {"overlap", "overlap (m·s)", LESS_IS_BETTER, NULL, NULL, true},
    {"detour", "detour (times the straight distance)", LESS_IS_BETTER, NULL, NULL, false},
    {"turning", "turning (rad per agent)", LESS_IS_BETTER, NULL, NULL, false},
    {"travel_time", "travel time (s)", LESS_IS_BETTER, NULL, NULL, true},
    {"waiting_time", "waiting time (s)", LESS_IS_BETTER, NULL, NULL, true},
    {".count", "count (agents)", MORE_IS_BETTER, NULL, NULL, false},
    {".flow", "flow overall (per s)", MORE_IS_BETTER, "overall", ".busy_flow", false},
    {".busy_flow", "flow while busy (per s)", MORE_IS_BETTER, "while busy", ".flow", false},
    {".last", "time of the last crossing (s)", LESS_IS_BETTER, NULL, NULL, true},
    {".density", "density overall (per m²)", LESS_IS_BETTER, "overall", ".busy_density", false},
    {".busy_density", "density while busy (per m²)", LESS_IS_BETTER, "while busy", ".density",
     false},
    {".peak_density", "peak density (per m²)", LESS_IS_BETTER, NULL, NULL, false},
    {".speed", "speed (m/s)", MORE_IS_BETTER, NULL, NULL, false},
    {".to_left", "crossings to the left", MORE_IS_BETTER, NULL, NULL, false},
    {".to_right", "crossings to the right", MORE_IS_BETTER, NULL, NULL, false},
    {".time_crowded", "time for which it was crowded (s)", LESS_IS_BETTER, NULL, NULL, true},
    {".agents", "number of agents", MORE_IS_BETTER, NULL, NULL, false},
    {".finished", "number who finished their plan", MORE_IS_BETTER, NULL, NULL, false},
    {".first_finish", "time at which the first finished (s)", LESS_IS_BETTER, NULL, NULL, true},
    {".finish_95", "time by which 95% had finished (s)", LESS_IS_BETTER, NULL, NULL, true},
    {".last_finish", "time at which the last finished (s)", LESS_IS_BETTER, NULL, NULL, true},
    {".travel_mean", "travel time (s)", LESS_IS_BETTER, NULL, NULL, true},
    {".travel_95", "95th percentile of travel time (s)", LESS_IS_BETTER, NULL, NULL, true},
    {".waiting_mean", "waiting time (s)", LESS_IS_BETTER, NULL, NULL, true},
    {".waiting_95", "95th percentile of waiting time (s)", LESS_IS_BETTER, NULL, NULL, true},
    {".crowded_mean", "time spent crowded (s)", LESS_IS_BETTER, NULL, NULL, true},
    {".up", "number who went up", MORE_IS_BETTER, NULL, NULL, false},
    {".down", "number who went down", MORE_IS_BETTER, NULL, NULL, false},
    {".peak_to_left", "peak minute to the left (per min)", MORE_IS_BETTER, NULL, NULL, false},
    {".peak_to_right", "peak minute to the right (per min)", MORE_IS_BETTER, NULL, NULL, false},
    {".peak_up", "peak minute upwards (per min)", MORE_IS_BETTER, NULL, NULL, false},
    {".peak_down", "peak minute downwards (per min)", MORE_IS_BETTER, NULL, NULL, false},
    {".peak_per_metre", "peak minute (per m·min)", MORE_IS_BETTER, NULL, NULL, false},
    {".longest_queue", "longest queue (agents)", LESS_IS_BETTER, NULL, NULL, false},
    {".peak", "most there at once (agents)", LESS_IS_BETTER, NULL, NULL, false},
    {".remaining", "number still there at the end", LESS_IS_BETTER, NULL, NULL, false},
    {".clear", "time at which it was clear (s)", LESS_IS_BETTER, NULL, NULL, true},
    {".time", "time spent there (agent-s)", LESS_IS_BETTER, NULL, NULL, true},
    {".share", "share of all waiting (%)", LESS_IS_BETTER, NULL, NULL, false},
    {".A", "time at level of service A (%)", MORE_IS_BETTER, NULL, NULL, false},
    {".B", "time at level of service B (%)", MORE_IS_BETTER, NULL, NULL, false},
    {".C", "time at level of service C (%)", MORE_IS_BETTER, NULL, NULL, false},
    {".D", "time at level of service D (%)", LESS_IS_BETTER, NULL, NULL, false},
    {".E", "time at level of service E (%)", LESS_IS_BETTER, NULL, NULL, false},
    {".F", "time at level of service F (%)", LESS_IS_BETTER, NULL, NULL, false},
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
