// Jams: the places that held people up, each with the waiting of its own queue.

#ifndef AMBLE_REPORT_JAMS_H
#define AMBLE_REPORT_JAMS_H

#include "report/record.h"

enum {
    MOST_JAMS = 5
};

typedef struct jam {
    amble_location at; // the head of the queue
    delay caused;
} jam;

typedef struct jam_list {
    jam items[MOST_JAMS]; // the worst first
    size_t count;
} jam_list;

// `waited` is all the waiting of the run, of which a jam has a fair share. False when memory runs
// out.
bool am_jams_find(const record *notes, double waited, jam_list *found);

#endif
