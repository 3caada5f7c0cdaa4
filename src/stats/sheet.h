// A sheet: a CSV file as a spreadsheet may have saved it.

#ifndef AMBLE_STATS_SHEET_H
#define AMBLE_STATS_SHEET_H

#include "base/heap.h"
#include "scenario/problem.h"

enum {
    MAX_COLUMNS = 1000,
    MAX_ROWS = 1000000,
    NUMBER_SIZE = 64, // bytes
};

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

typedef struct sheet_row {
    int32_t line;
    size_t first, count; // of its cells
} sheet_row;

// The header is its first row. Rows above that and empty rows are left out, and cells are trimmed.
typedef struct sheet {
    heap *memory;
    const char *path;
    const char *text; // the whole file, after any byte order mark
    char separator;
    uint8_t marks_shown[MAX_COLUMNS]; // the decimal marks that each column has beyond doubt
    uint8_t all_marks_shown;
    char decimal_mark; // zero until a number has shown it
    ARRAY(sheet_row) rows;
    ARRAY(const char *) cells;
} sheet;

// The header is the first row that has both of these names, in any case. The encoding is one that
// iconv knows; if it is null, the bytes are taken as they are.
bool am_sheet_read(heap *memory, const char *path, const char *encoding, const char *name,
                   const char *other_name, sheet *table, problem *trouble);

// Empty past the end of the row.
const char *am_sheet_cell(const sheet *table, size_t row, size_t column);

// The column in the result is the cell's number, from 1.
source am_sheet_locate(const sheet *table, size_t row, size_t column);

// sheet_values.c

// Notes the decimal marks that the cells show, by which the likes of 1,200 are then read.
void am_sheet_find_marks(sheet *table);

// Whether the text is a number, with a point or a comma for its decimal mark.
bool am_sheet_parse_number(const char *text, double *number);

// These two refuse a cell that is something else, or that could be read in two ways.
bool am_sheet_number(sheet *table, size_t row, size_t column, double *number, problem *trouble);
bool am_sheet_truth(const sheet *table, size_t row, size_t column, bool *truth, problem *trouble);

// A cell that may hold anything, spelt one way however a spreadsheet saved it: 0,50 as 0.5, and
// WAHR as true. Refuses a number that could be read in two ways.
bool am_sheet_setting(const sheet *table, size_t row, size_t column, char spare[NUMBER_SIZE],
                      const char **setting, problem *trouble);

#endif
