// Reads numbers and truth values as spreadsheets write them.

#include "stats/sheet.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// As bits.
enum {
    MARK_POINT = 1,
    MARK_COMMA = 2,
};

// No time or measure comes near this, and sums of squares below it cannot overflow.
static const double LARGEST_NUMBER = 1e15;

static const char DIGITS[] = "0123456789";

bool am_sheet_parse_number(const char *text, double *number) {
    char plain[NUMBER_SIZE];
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

static uint8_t mark_of(const char *text) {
    const char *mark = strpbrk(text, ".,");
    return !mark ? 0 : *mark == '.' ? MARK_POINT : MARK_COMMA;
}

// As 1,200 and 12.345 do, but not 0,125 or 1234.567.
static bool looks_grouped(const char *text) {
    const size_t group = 3; // digits
    text += *text == '-' || *text == '+';
    size_t leading = strspn(text, DIGITS);
    const char *mark = text + leading;
    return leading >= 1 && leading <= group && *text != '0' && (*mark == '.' || *mark == ',') &&
           strspn(mark + 1, DIGITS) == group && !mark[1 + group];
}

void am_sheet_find_marks(sheet *table) {
    for (size_t row = 1; row < table->rows.count; row++) {
        for (size_t column = 0; column < table->rows.items[row].count; column++) {
            const char *text = am_sheet_cell(table, row, column);
            uint8_t news = mark_of(text) & ~table->marks_shown[column];
            double number;
            if (news && !looks_grouped(text) && am_sheet_parse_number(text, &number)) {
                table->marks_shown[column] |= news;
                table->all_marks_shown |= news;
            }
        }
    }
}

// The column's other numbers say what its mark is, or else those of the whole file. Between
// commas, as a batch writes it, a point needs no such proof.
static bool is_decimal_mark(const sheet *table, size_t column, uint8_t mark) {
    if (table->marks_shown[column]) {
        return table->marks_shown[column] == mark;
    }
    return table->all_marks_shown == mark ||
           (mark == MARK_POINT && table->separator == ',' && table->all_marks_shown != MARK_COMMA);
}

static bool check_grouping(const sheet *table, size_t row, size_t column, problem *trouble) {
    const char *text = am_sheet_cell(table, row, column);
    return !looks_grouped(text) || is_decimal_mark(table, column, mark_of(text)) ||
           REFUSE(trouble, am_sheet_locate(table, row, column),
                  "the %s in '%s' may mark decimals or thousands; save %s with no thousands "
                  "separator, and with more or fewer than three decimals",
                  mark_of(text) == MARK_POINT ? "point" : "comma", text,
                  am_sheet_cell(table, 0, column));
}

bool am_sheet_number(sheet *table, size_t row, size_t column, double *number, problem *trouble) {
    const char *text = am_sheet_cell(table, row, column);
    source where = am_sheet_locate(table, row, column);
    if (!am_sheet_parse_number(text, number) || fabs(*number) > LARGEST_NUMBER) {
        return REFUSE(trouble, where,
                      "%s must be a number, not '%.80s'; write it with no unit and no thousands "
                      "separator",
                      am_sheet_cell(table, 0, column), text);
    }

    const char *mark = strpbrk(text, ".,");
    if (!mark) {
        return true;
    }
    if (!check_grouping(table, row, column, trouble)) {
        return false;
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

// Spreadsheets translate these words when they save.
static const char *const TRUTHS[][2] = {
    {"false", "true"},      {"falsch", "wahr"},      {"faux", "vrai"},   {"falso", "vero"},
    {"falso", "verdadero"}, {"falso", "verdadeiro"}, {"onwaar", "waar"},
};

// `words` are pairs of one for false and one for true.
static bool parse_truth(const char *text, const char *const words[][2], size_t count, bool *truth) {
    for (size_t i = 0; i < count; i++) {
        *truth = strcasecmp(text, words[i][1]) == 0;
        if (*truth || strcasecmp(text, words[i][0]) == 0) {
            return true;
        }
    }
    return false;
}

bool am_sheet_truth(const sheet *table, size_t row, size_t column, bool *truth, problem *trouble) {
    static const char *const TYPED[][2] = {{"0", "1"}, {"no", "yes"}};
    const char *text = am_sheet_cell(table, row, column);
    return parse_truth(text, TRUTHS, COUNT_OF(TRUTHS), truth) ||
           parse_truth(text, TYPED, COUNT_OF(TYPED), truth) ||
           REFUSE(trouble, am_sheet_locate(table, row, column),
                  "%s must be true or false, not '%.80s'", am_sheet_cell(table, 0, column), text);
}

bool am_sheet_setting(const sheet *table, size_t row, size_t column, char spare[NUMBER_SIZE],
                      const char **setting, problem *trouble) {
    *setting = am_sheet_cell(table, row, column);
    double number;
    bool truth;
    if (am_sheet_parse_number(*setting, &number)) {
        snprintf(spare, NUMBER_SIZE, "%.15g", number);
        *setting = spare;
    } else if (parse_truth(*setting, TRUTHS, COUNT_OF(TRUTHS), &truth)) {
        *setting = TRUTHS[0][truth];
    }
    return check_grouping(table, row, column, trouble);
}
