// The tables of an analysis, as cells of text. The terminal and the report lay out the same ones.

#ifndef AMBLE_STATS_TABLES_H
#define AMBLE_STATS_TABLES_H

#include "stats/analysis.h"

typedef enum emphasis {
    EMPHASIS_NONE,
    EMPHASIS_MARKED, // a difference that is significant
    EMPHASIS_ALARM,  // runs that did not finish
} emphasis;

typedef struct table_cell {
    const char *text;
    emphasis stress;
    bool is_prose; // it goes to the left, and may be broken into lines
} table_cell;

// Its first row is the header, and its first column the labels. It may have no cells at all.
typedef struct table {
    heap *memory;
    const char *title;
    const char *caption; // in lines, with nothing in it that a user wrote
    size_t width;
    ARRAY(table_cell) cells; // row by row
    bool out_of_memory;
} table;

typedef struct tables {
    table items[4];
    size_t count;
} tables;

// The figures, who is stuck, the tests between pairs and the tests against another file, as far as
// there are any.
bool am_tables_make(const analysis *study, tables *made, problem *trouble);

// How many decimals show the values of these results well.
int am_decimals_for(const results *read);

#endif
