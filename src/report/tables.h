// The tables of a run's report. Each writes nothing where it has nothing to say.

#ifndef AMBLE_REPORT_TABLES_H
#define AMBLE_REPORT_TABLES_H

#include "report/drawing.h"

void am_write_location(const drawing *job, amble_location at);

// Who did not finish, where and why; and the longest waits without progress.
void am_write_holdups(const drawing *job);

// Where it is, and at which door or gate, if any.
void am_write_jam_location(const drawing *job, amble_location at);

void am_write_jams(const drawing *job);
void am_write_exits(const drawing *job);
void am_write_measures(const drawing *job);

#endif
