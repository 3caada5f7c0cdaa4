// Keeps a run's survey, and its members' timesheets.

#include "scenario/run_state.h"

static const quantity OF_LINES[READINGS_PER_MEASURE] = {
    {"count", "agents", 0}, {"flow", "per s", 2}, {"last", "s", 1}};
static const quantity OF_AREAS[READINGS_PER_MEASURE] = {
    {"density", "per m²", 2}, {"peak_density", "per m²", 2}, {"speed", "m/s", 2}};

const quantity *am_quantities_of(const named_measure *measure) {
    return is_line_measure(measure) ? OF_LINES : OF_AREAS;
}

bool am_readings_open(run *play, problem *trouble) {
    const scenario *scene = play->scene;
    if (scene->measures.count > 0 &&
        amble_survey_create((amble_allocator){0}, &play->survey, NULL) != AMBLE_OK) {
        return NO_MEMORY(trouble);
    }

    // A step's time is a product, which may miss a round number by a hair.
    double hair = 1e-6 * scene->step;
    for (size_t i = 0; i < scene->measures.count; i++) {
        amble_measure_def def = scene->measures.items[i].def;
        def.from -= hair;
        def.until += hair;
        amble_status status = amble_survey_add(play->survey, &def);
        if (status != AMBLE_OK) {
            return PASS_ON(trouble, status, scene->measures.items[i].where,
                           amble_survey_error(play->survey));
        }
    }
    return am_readings_take(play, trouble);
}

bool am_readings_take(run *play, problem *trouble) {
    return !play->survey ||
           amble_survey_take(play->survey, amble_world_poses(play->world), play->progress.time) ==
               AMBLE_OK ||
           NO_MEMORY(trouble);
}

amble_line_figures am_run_crossings(const run *play, size_t measure) {
    amble_line_figures line = {.flow = NAN};
    amble_survey_line(play->survey, measure, &line);
    return line;
}

readings am_run_readings(const run *play, size_t measure) {
    amble_area_figures inside;
    if (amble_survey_area(play->survey, measure, &inside) == AMBLE_OK) {
        return (readings){{inside.density, inside.peak_density, inside.speed}};
    }
    amble_line_figures line = am_run_crossings(play, measure);
    double last = line.count > 0 ? line.times[line.count - 1] : NAN;
    return (readings){{(double)line.count, line.flow, last}};
}

static timesheet read_clocks(const run *play, const member *who) {
    amble_agent_state state;
    if (amble_agent_read(play->world, who->id, &state) != AMBLE_OK) {
        return (timesheet){.finished = NAN};
    }
    amble_location at = {state.pose.position, state.pose.floor};
    return (timesheet){state.travel_time, state.waiting_time, NAN, at, false};
}

void am_readings_close_timesheet(const run *play, member *who) {
    const plan *agenda = &play->scene->crowds[who->crowd].plan;
    who->times = read_clocks(play, who);
    who->times.finished = play->progress.time;
    who->times.has_left = who->next_step > 0 && who->times.travel > 0 &&
                          agenda->steps[who->next_step - 1].action == PLAN_LEAVE;
}

timesheet am_run_timesheet(const run *play, uint32_t agent) {
    if (play->study) {
        return (timesheet){.finished = NAN};
    }
    const member *who = &play->members[agent - 1];
    return who->stage == MEMBER_DONE ? who->times : read_clocks(play, who);
}

time_totals am_run_time_totals(const run *play) {
    time_totals totals = {0};
    double travellers = 0;
    for (uint32_t agent = 1; agent <= play->progress.agents; agent++) {
        timesheet times = am_run_timesheet(play, agent);
        travellers += times.travel > 0;
        totals.travel.mean += times.travel;
        totals.travel.most = most(totals.travel.most, times.travel);
        totals.waiting.mean += times.waiting;
        totals.waiting.most = most(totals.waiting.most, times.waiting);
    }
    if (travellers == 0) {
        return (time_totals){{NAN, NAN}, {NAN, NAN}};
    }
    totals.travel.mean /= travellers;
    totals.waiting.mean /= travellers;
    return totals;
}
