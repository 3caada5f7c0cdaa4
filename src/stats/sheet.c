// Finds the header, and lets libcsv split the rest.

#include "stats/sheet.h"

#include "output/stamp.h"
#include "text/text_file.h"

#include <csv.h>
#include <iconv.h>
#include <string.h>

static const char SEPARATORS[] = ",;\t|";
static const char NO_BREAK_SPACE[] = "\xc2\xa0";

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

// A line break within a cell becomes \n, whatever the file's line ends are.
static char *copy_cell(char *cell, const char *text, size_t length) {
    char *end = cell;
    for (size_t i = 0; i < length; i++) {
        if (text[i] != '\r') {
            *end++ = text[i];
        } else if (text[i + 1] != '\n') {
            *end++ = '\n';
        }
    }
    return cell;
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
    if (!ARRAY_PUSH(table->memory, table->cells, copy_cell(cell, text, length))) {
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

// A row that may be the header, before its separator is known.
typedef struct candidate {
    size_t length;  // with its line end
    char separator; // the commonest outside quotes, or zero if there is none
} candidate;

// The quotation mark that closes the one here, or null.
static const char *closing_quote(const char *opening) {
    const char *quote = strchr(opening + 1, '"');
    while (quote && quote[1] == '"') {
        quote = strchr(quote + 2, '"');
    }
    return quote;
}

// A quoted cell may hold line breaks and separators, as the name of a profile may.
static candidate scan_row(const char *text) {
    size_t counts[sizeof SEPARATORS] = {0};
    const char *at = text;
    for (bool starts_cell = true; *at && *at != '\r' && *at != '\n'; at++) {
        const char *closing = starts_cell && *at == '"' ? closing_quote(at) : NULL;
        at = closing ? closing : at;
        const char *separator = strchr(SEPARATORS, *at);
        if (separator) {
            counts[separator - SEPARATORS]++;
        }
        starts_cell = separator || (starts_cell && *at == ' ');
    }

    candidate row = {.length = (size_t)(at - text) + line_length(at)};
    size_t record = 0;
    for (size_t i = 0; SEPARATORS[i]; i++) {
        if (counts[i] > record) {
            row.separator = SEPARATORS[i];
            record = counts[i];
        }
    }
    return row;
}

static bool row_has(const char *row, size_t length, const char *name) {
    size_t size = strlen(name);
    for (size_t i = 0; i + size <= length; i++) {
        if (strncasecmp(row + i, name, size) == 0) {
            return true;
        }
    }
    return false;
}

static bool decode(heap *memory, text_file *file, const char *encoding, problem *trouble) {
    const size_t longest_character = 4; // bytes of UTF-8
    size_t room = longest_character * file->size;
    char *decoded = HEAP_NEW(memory, char, room + 1);
    if (!decoded) {
        return NO_MEMORY(trouble);
    }
    iconv_t decoder = iconv_open("UTF-8", encoding);
    if ((intptr_t)decoder == -1) {
        return REFUSE(trouble, (source){.name = "amble stats"},
                      "there is no encoding '%s'; `iconv -l` lists them", encoding);
    }
    char *end = decoded;
    bool whole = iconv(decoder, &file->bytes, &file->size, &end, &room) != (size_t)-1;
    iconv_close(decoder);
    *file = (text_file){file->path, decoded, (size_t)(end - decoded)};
    return whole || REFUSE(trouble, am_text_file_locate(file, file->size),
                           "this is not %s; give the right --encoding", encoding);
}

static bool read_text(sheet *table, const char *encoding, problem *trouble) {
    text_file file;
    if (!am_text_file_read(table->memory, table->path, (source){.name = "amble"}, &file, trouble) ||
        (encoding && !decode(table->memory, &file, encoding, trouble))) {
        return false;
    }
    table->text = file.bytes + (strncmp(file.bytes, BYTE_ORDER_MARK, 3) == 0 ? 3 : 0);
    return strlen(file.bytes) == file.size ||
           REFUSE(trouble, ((source){table->path, 1, 1}),
                  "this is UTF-16 or a workbook; save it as CSV in UTF-8, or give --encoding "
                  "utf-16");
}

bool am_sheet_read(heap *memory, const char *path, const char *encoding, const char *name,
                   const char *other_name, sheet *table, problem *trouble) {
    *table = (sheet){.memory = memory, .path = path};
    stamp mark;
    if (!read_text(table, encoding, trouble) ||
        !am_stamp_parse(memory, table->text, &mark, trouble)) {
        return false;
    }

    // The stamp at the top of a journal is not CSV.
    bool is_journal = mark.format != NO_STAMP;
    const char *text = table->text + (is_journal ? line_length(table->text) : 0);
    for (int32_t line = 1 + is_journal; *text;) {
        candidate row = scan_row(text);
        if (row.separator && row_has(text, row.length, name) &&
            row_has(text, row.length, other_name)) {
            table->separator = row.separator;
            return split(table, text, line, trouble);
        }
        for (const char *end = text + row.length; text < end; text += line_length(text)) {
            line++;
        }
    }
    return REFUSE(trouble, ((source){path, 1, 1}),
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
