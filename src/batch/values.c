// Expands lists, ranges and the simplex into their values.

#include "batch/values.h"

#include "document/names.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    MOST_IN_RANGE = 100000
};

// The share of a step by which a range may miss its end, for rounding errors.
static const double SLACK = 1e-9;

bool am_values_add(heap *memory, text_list *list, problem *trouble, const char *format, ...) {
    va_list values;
    va_start(values, format);
    char *text;
    int length = vasprintf(&text, format, values);
    va_end(values);
    if (length < 0) {
        return NO_MEMORY(trouble);
    }
    char *kept = HEAP_NEW(memory, char, (size_t)length + 1);
    bool added = kept && ARRAY_PUSH(memory, *list, memcpy(kept, text, (size_t)length));
    free(text);
    return added || NO_MEMORY(trouble);
}

// Reads a number, and the character that must follow it.
static bool take_number(const char **text, char ending, double *number) {
    char *end;
    *number = strtod(*text, &end);
    bool taken = end > *text && end == *text + strspn(*text, "0123456789+-.eE") && *end == ending;
    *text = end + 1;
    return taken && isfinite(*number);
}

bool am_values_number(const char *text, double *number) {
    return take_number(&text, '\0', number);
}

// Replaces the last text of the list by its numbers, if it is a range.
static bool expand_range(heap *memory, text_list *list, const char *option, problem *trouble) {
    const char *range = list->items[list->count - 1];
    const char *rest = range;
    double from;
    double to;
    double step;
    if (!take_number(&rest, ':', &from)) {
        return true;
    }
    if (!take_number(&rest, ':', &to) || !take_number(&rest, '\0', &step) || !(step > 0) ||
        !within((to - from) / step, 0, MOST_IN_RANGE)) {
        return REFUSE(trouble, BATCH_COMMAND,
                      "%s cannot use '%s'; a range is FROM:TO:STEP, as in 1:3:0.5, and rises in at "
                      "most %d steps",
                      option, range, MOST_IN_RANGE);
    }

    list->count--;
    for (int64_t i = 0; i <= round_down((to - from) / step + SLACK); i++) {
        double value = from + (double)i * step;
        if (!am_values_add(memory, list, trouble, "%.12g",
                           fabs(value) < SLACK * step ? 0 : value)) {
            return false;
        }
    }
    return true;
}

static size_t value_length(const char *text) {
    int depth = 0;
    char quote = '\0';
    size_t length = 0;
    for (; text[length] && (text[length] != ',' || depth > 0 || quote); length++) {
        char next = text[length];
        if (quote) {
            quote = next == quote ? '\0' : quote;
        } else if (length == 0 && strchr("\"'", next)) {
            quote = next;
        } else {
            depth += (next == '[' || next == '{') - (next == ']' || next == '}');
        }
    }
    return length;
}

bool am_values_split(heap *memory, text_list *list, const char *option, const char *text,
                     problem *trouble) {
    if (strpbrk(text, "\r\n")) {
        return REFUSE(trouble, BATCH_COMMAND, "write the values of %s on one line", option);
    }
    do {
        text += strspn(text, " ");
        size_t length = value_length(text);
        if (length == 0) {
            return REFUSE(trouble, BATCH_COMMAND, "%s has an empty value; is a comma too many?",
                          option);
        }
        if (!am_values_add(memory, list, trouble, "%.*s", (int)length, text) ||
            !expand_range(memory, list, option, trouble)) {
            return false;
        }
        text += length;
    } while (*text++);
    return true;
}

bool am_values_check_distinct(heap *memory, const text_list *list, const char *path,
                              problem *trouble) {
    text_list spellings = {0};
    name_table seen = {0};
    for (size_t i = 0; i < list->count; i++) {
        double number;
        if (!am_values_number(list->items[i], &number)) {
            continue;
        }
        if (!am_values_add(memory, &spellings, trouble, "%.15g", number)) {
            return false;
        }
        const char *spelling = spellings.items[spellings.count - 1];
        size_t earlier;
        if (am_names_find(&seen, spelling, &earlier)) {
            return REFUSE(trouble, BATCH_COMMAND, "%s=%s is asked for twice", path, spelling);
        }
        if (!am_names_add(memory, &seen, spelling)) {
            return NO_MEMORY(trouble);
        }
    }
    return true;
}

bool am_values_simplex(heap *memory, text_list *list, uint64_t step, problem *trouble) {
    if (100 % step != 0) {
        return REFUSE(trouble, BATCH_COMMAND,
                      "--simplex is a step in percent that divides 100, such as 5, 10 or 25");
    }
    for (int aggressive = 100; aggressive >= 0; aggressive -= (int)step) {
        for (int passive = 0; aggressive + passive <= 100; passive += (int)step) {
            if (!am_values_add(memory, list, trouble, "%d/%d/%d", aggressive,
                               100 - aggressive - passive, passive)) {
                return false;
            }
        }
    }
    return true;
}
