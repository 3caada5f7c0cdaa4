// The ledger: which runs of a job are done, and their rows, kept where a kill cannot lose them.
//
// Rows for FILE are first appended to a journal, FILE.part, in the order in which they come. Only
// when all are there is FILE replaced, with FILE.stamp beside it to tell which job it is of. Rows
// for standard output or a pipe are written as soon as those before them have been.

#ifndef AMBLE_BATCH_LEDGER_H
#define AMBLE_BATCH_LEDGER_H

#include "batch/job.h"
#include "io/output_file.h"

typedef struct ledger {
    heap memory;
    const job *work;
    const char *name;                                  // of the output
    char journal_name[PATH_MAX], stamp_name[PATH_MAX]; // empty for a pipe or a device
    char backup_name[PATH_MAX]; // empty unless a file of amble 0.1 has been resumed

    FILE *journal; // one of these two is open
    FILE *stream;

    const char **rows; // for each run of the shard; null until it is done
    int64_t done;
    int64_t found, resumed; // the rows that --resume has read, and those of them that it has kept
    int64_t next_to_give, next_to_stream;
    bool finished;
} ledger;

// Names the files and tells the guard of them, but touches none. A null name is standard output.
// Whether or not it succeeds, the ledger is to be closed.
bool am_ledger_create(ledger *book, const char *name, file_guard *files, problem *trouble);

bool am_ledger_open(ledger *book, const job *work, bool resume, problem *trouble);

// Counts a run as done. The row is in the ledger's memory.
void am_ledger_enter(ledger *book, int64_t number, const char *row);

// The next run that is neither done nor given out, or NO_RUN.
int64_t am_ledger_give(ledger *book);

bool am_ledger_record(ledger *book, int64_t number, const char *result, problem *trouble);

// Writes the output, once every run is done.
bool am_ledger_finish(ledger *book, problem *trouble);

// Returns whether it leaves a journal with rows in it.
bool am_ledger_close(ledger *book);

#endif
