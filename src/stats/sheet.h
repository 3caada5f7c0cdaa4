// A sheet: a CSV file as a spreadsheet may have saved it.

#ifndef AMBLE_STATS_SHEET_H
#define AMBLE_STATS_SHEET_H

#include "base/heap.h"
#include "scenario/problem.h"

enum {
    MAX_COLUMNS = 1000,
    MAX_ROWS = 1000000
};

typedef struct sheet_row {
    int32_t line;
    size_t first, count; // of its cells
} sheet_row;

// The header is its first row. Rows above that and empty rows are left out, and cells are trimmed.
typedef struct sheet {
    heap *memory;
    const char *path;
    char separator;
    char decimal_mark; // zero until a number has shown it
    ARRAY(sheet_row) rows;
    ARRAY(const char *) cells;
} sheet;

// The header is the first line that has both of these names, in any case.
bool am_sheet_read(heap *memory, const char *path, const char *name, const char *other_name,
                   sheet *table, problem *trouble);

// Empty past the end of the row.
const char *am_sheet_cell(const sheet *table, size_t row, size_t column);

// The column in the result is the cell's number, from 1.
source am_sheet_locate(const sheet *table, size_t row, size_t column);

// Whether the text is a number, with a point or a comma for its decimal mark.
bool am_sheet_parse_number(const char *text, double *number);

// These two refuse a cell that is something else, or that could be read in two ways.
bool am_sheet_number(sheet *table, size_t row, size_t column, double *number, problem *trouble);
bool am_sheet_truth(const sheet *table, size_t row, size_t column, bool *truth, problem *trouble);

#endif
