// Finds the header, lets libcsv split the rest, and reads cells as spreadsheets write them.

#include "stats/sheet.h"

#include "base/maths.h"
#include "io/text_file.h"

#include <csv.h>
#include <stdlib.h>
#include <string.h>

static const char SEPARATORS[] = ",;\t|";
static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";
static const char NO_BREAK_SPACE[] = "\xc2\xa0";

// No time or measure comes near this, and sums of squares below it cannot overflow.
static const double LARGEST_NUMBER = 1e15;

// What libcsv's callbacks share.
typedef struct filling {
    sheet *table;
    sheet_row row;
    int32_t line;
    char *spare; // for the cells, which with their zeros are no longer than the file
    bool row_has_text, out_of_memory, too_wide;
} filling;

// With its line end.
static size_t line_length(const char *line) {
    size_t length = strcspn(line, "\r\n");
    return length + (line[length] != '\0') + (line[length] == '\r' && line[length + 1] == '\n');
}

static size_t padding_at(const char *text) {
    return strncmp(text, NO_BREAK_SPACE, 2) == 0 ? 2 : *text == ' ';
}

static void take_cell(void *bytes, size_t length, void *context) {
    filling *fill = context;
    sheet *table = fill->table;
    if (fill->row.count == MAX_COLUMNS) {
        fill->too_wide |= length > 0;
        return;
    }
    const char *text = length > 0 ? bytes : "";
    while (padding_at(text)) {
        text += padding_at(text);
    }
    length = 0;
    for (size_t i = 0; text[i]; i += padding_at(text + i) ? padding_at(text + i) : 1) {
        length = padding_at(text + i) ? length : i + 1;
    }

    // An apostrophe in front is how a spreadsheet is told that a cell is text.
    if (text[0] == '\'' && !strchr(text + 1, '\'')) {
        text++;
        length--;
    }
    char *cell = fill->spare;
    fill->spare += length + 1;
    if (!ARRAY_PUSH(table->memory, table->cells, memcpy(cell, text, length))) {
        fill->out_of_memory = true;
        return;
    }
    fill->row.line = fill->row.count++ == 0 ? fill->line : fill->row.line;
    fill->row_has_text |= length > 0;
}

static void end_row(int line_end, void *context) {
    (void)line_end;
    filling *fill = context;
    sheet *table = fill->table;
    if (fill->row_has_text && !ARRAY_PUSH(table->memory, table->rows, fill->row)) {
        fill->out_of_memory = true;
    }
    table->cells.count = fill->row_has_text ? table->cells.count : fill->row.first;
    fill->row = (sheet_row){.first = table->cells.count};
    fill->row_has_text = false;
}

// Feeds the parser a line at a time, so as to know the line of each row.
static bool split(sheet *table, const char *text, int32_t line, problem *trouble) {
    filling fill = {
        .table = table, .line = line - 1, .spare = HEAP_NEW(table->memory, char, strlen(text) + 1)};
    if (!fill.spare) {
        return NO_MEMORY(trouble);
    }
    struct csv_parser parser;
    csv_init(&parser, CSV_APPEND_NULL | CSV_STRICT | CSV_STRICT_FINI);
    csv_set_delim(&parser, (unsigned char)table->separator);

    bool parsed = true;
    for (size_t length; parsed && (length = line_length(text)) > 0; text += length) {
        fill.line++;
        parsed = csv_parse(&parser, text, length, take_cell, end_row, &fill) == length &&
                 !fill.too_wide && table->rows.count <= MAX_ROWS;
    }
    parsed = parsed && csv_fini(&parser, take_cell, end_row, &fill) == 0;
    fill.out_of_memory |= csv_error(&parser) == CSV_ENOMEM;
    csv_free(&parser);

    if (fill.out_of_memory) {
        return NO_MEMORY(trouble);
    }
    if (fill.too_wide || table->rows.count > MAX_ROWS) {
        return REFUSE(trouble, ((source){table->path, fill.line, 1}),
                      "there are more %s than the limit of %d", fill.too_wide ? "columns" : "rows",
                      fill.too_wide ? MAX_COLUMNS : MAX_ROWS);
    }
    source where = {table->path, fill.row.count > 0 ? fill.row.line : fill.line, 1};
    return parsed || REFUSE(trouble, where, "a quotation mark is stray or is never closed");
}

static bool line_has(const char *line, size_t length, const char *name) {
    size_t size = strlen(name);
    for (size_t i = 0; i + size <= length; i++) {
        if (strncasecmp(line + i, name, size) == 0) {
            return true;
        }
    }
    return false;
}

// The commonest of the separators, or zero if there is none.
static char find_separator(const char *line, size_t length) {
    char commonest = '\0';
    size_t record = 0;
    for (const char *separator = SEPARATORS; *separator; separator++) {
        size_t count = 0;
        for (size_t i = 0; i < length; i++) {
            count += line[i] == *separator;
        }
        if (count > record) {
            commonest = *separator;
            record = count;
        }
    }
    return commonest;
}

bool am_sheet_read(heap *memory, const char *path, const char *name, const char *other_name,
                   sheet *table, problem *trouble) {
    *table = (sheet){.memory = memory, .path = path};
    text_file file;
    if (!am_text_file_read(memory, path, (source){.name = "amble"}, &file, trouble)) {
        return false;
    }
    source start = {path, 1, 1};
    if (strlen(file.bytes) != file.size) {
        return REFUSE(trouble, start, "this is UTF-16 or a workbook; save it as CSV in UTF-8");
    }

    const char *text = file.bytes;
    text += strncmp(text, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0;
    for (int32_t line = 1; *text; line++) {
        size_t length = line_length(text);
        table->separator = find_separator(text, length);
        if (table->separator && line_has(text, length, name) &&
            line_has(text, length, other_name)) {
            return split(table, text, line, trouble);
        }
        text += length;
    }
    return REFUSE(trouble, start,
                  "there is no header with the columns `%s` and `%s`, as `amble batch` writes it",
                  name, other_name);
}

const char *am_sheet_cell(const sheet *table, size_t row, size_t column) {
    const sheet_row *cells = &table->rows.items[row];
    return column < cells->count ? table->cells.items[cells->first + column] : "";
}

source am_sheet_locate(const sheet *table, size_t row, size_t column) {
    return (source){table->path, table->rows.items[row].line, (int32_t)column + 1};
}

bool am_sheet_parse_number(const char *text, double *number) {
    char plain[64];
    size_t length = strspn(text, "0123456789+-.,eE");
    if (text[length] || length >= sizeof plain) {
        return false;
    }
    for (size_t i = 0; i <= length; i++) {
        plain[i] = text[i] == ',' ? '.' : text[i];
    }
    char *end;
    *number = strtod(plain, &end);
    return end > plain && !*end && isfinite(*number);
}

bool am_sheet_number(sheet *table, size_t row, size_t column, double *number, problem *trouble) {
    const char *text = am_sheet_cell(table, row, column);
    const char *name = am_sheet_cell(table, 0, column);
    source where = am_sheet_locate(table, row, column);
    if (!am_sheet_parse_number(text, number) || fabs(*number) > LARGEST_NUMBER) {
        return REFUSE(trouble, where,
                      "%s must be a number, not '%.80s'; write it with no unit and no thousands "
                      "separator",
                      name, text);
    }

    const char *mark = strpbrk(text, ".,");
    if (!mark) {
        return true;
    }
    bool might_group = *mark == ',' && strlen(mark) == strlen(",000") && mark - text <= 3;
    if (might_group && table->separator == ',' && table->decimal_mark != ',') {
        return REFUSE(trouble, where,
                      "the comma in '%s' may mark decimals or thousands; write %s with a decimal "
                      "point and no thousands separator",
                      text, name);
    }
    if (table->decimal_mark && table->decimal_mark != *mark) {
        return REFUSE(trouble, where,
                      "'%s' has '%c' where the numbers before it have '%c'; use one decimal mark, "
                      "and no thousands separator",
                      text, *mark, table->decimal_mark);
    }
    table->decimal_mark = *mark;
    return true;
}

bool am_sheet_truth(const sheet *table, size_t row, size_t column, bool *truth, problem *trouble) {
    // Spreadsheets translate these words when they save.
    static const char *const WORDS[][2] = {
        {"false", "true"},  {"0", "1"},        {"no", "yes"},          {"falsch", "wahr"},
        {"faux", "vrai"},   {"falso", "vero"}, {"falso", "verdadero"}, {"falso", "verdadeiro"},
        {"onwaar", "waar"},
    };
    const char *text = am_sheet_cell(table, row, column);
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        *truth = strcasecmp(text, WORDS[i][1]) == 0;
        if (*truth || strcasecmp(text, WORDS[i][0]) == 0) {
            return true;
        }
    }
    return REFUSE(trouble, am_sheet_locate(table, row, column),
                  "%s must be true or false, not '%.80s'", am_sheet_cell(table, 0, column), text);
}
