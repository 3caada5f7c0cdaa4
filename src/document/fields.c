// Turns nodes into numbers, truth values and text. Numbers need the "C" locale, which load.c sets.

#include "document/fields.h"

#include "document/syntax_advice.h"
#include "text/spelling.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char DIGITS[] = "0123456789";

static bool is_digits(const char *text) {
    return text[0] && !text[strspn(text, DIGITS)];
}

static bool check_key(const node *key, const node *value, const char *const *known, size_t count,
                      problem *trouble) {
    for (size_t i = 0; i < count; i++) {
        if (strcmp(key->text, known[i]) == 0) {
            return true;
        }
    }
    // In braces, `radius: 0,25` reads as a radius of 0 and a key "25".
    if (is_digits(key->text) && value->kind == NODE_NULL) {
        return REFUSE(trouble, key->where,
                      "a stray '%.80s'; write decimals with a point, not a comma", key->text);
    }
    if (strstr(key->text, NO_BREAK_SPACE)) {
        return REFUSE(trouble, key->where, "unknown key '%.80s'; " NO_BREAK_ADVICE, key->text);
    }
    if (strchr(key->text, ':')) {
        return REFUSE(trouble, key->where, "'%.80s' needs a space after the colon", key->text);
    }
    return REFUSE_UNKNOWN(trouble, key->where, "key", key->text, known, count);
}

bool am_read_keys(const node *mapping, const char *what, const char *const *known, size_t count,
                  problem *trouble) {
    if (mapping->kind != NODE_MAPPING) {
        return REFUSE(trouble, mapping->where,
                      "%s is written as keys and values, such as `%s: ...`", what, known[0]);
    }
    for (size_t i = 0; i < mapping->count; i++) {
        if (!check_key(node_key(mapping, i), node_value(mapping, i), known, count, trouble)) {
            return false;
        }
    }
    return true;
}

bool am_read_choice(const node *mapping, const char *what, const char *const *keys, size_t count,
                    size_t *chosen, problem *trouble) {
    *chosen = count;
    for (size_t i = 0; i < count; i++) {
        const node *value = am_node_find(mapping, keys[i]);
        if (value && *chosen < count) {
            return REFUSE(trouble, value->where,
                          "%s cannot have both `%s` and `%s`; give each its own", what,
                          keys[*chosen], keys[i]);
        }
        *chosen = value ? i : *chosen;
    }
    if (*chosen < count) {
        return true;
    }

    am_problem_describe(trouble, AMBLE_BAD_INPUT, mapping->where, "%s needs a value for", what);
    for (size_t i = 0; i < count; i++) {
        am_problem_append(trouble, "%s `%s`", i == 0 ? "" : i + 1 < count ? "," : " or", keys[i]);
    }
    return false;
}

bool am_read_list(const node *list, const char *what, const char *example, problem *trouble) {
    return (list->kind == NODE_LIST && list->count > 0) ||
           REFUSE(trouble, list->where, "%s must be a list with at least one item, such as %s",
                  what, example);
}

bool am_read_text(const node *value, const char *what, heap *memory, const char **text,
                  problem *trouble) {
    if (!value) {
        return true;
    }
    if (value->kind != NODE_TEXT) {
        return REFUSE(trouble, value->where, "%s must be text; put it in quotes", what);
    }
    size_t size = strlen(value->text) + 1;
    char *copy = HEAP_NEW(memory, char, size);
    if (!copy) {
        return NO_MEMORY(trouble);
    }
    *text = memcpy(copy, value->text, size);
    return true;
}

bool am_read_truth(const node *value, const char *what, bool *truth, problem *trouble) {
    static const char *const WORDS[] = {"false", "true", "no", "yes", "off", "on"};
    if (!value) {
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(WORDS); i++) {
        if (strcasecmp(value->text, WORDS[i]) == 0) {
            *truth = i % 2;
            return true;
        }
    }
    return REFUSE(trouble, value->where, "%s must be true or false", what);
}

bool am_read_number(const node *value, const char *what, bounds range, double *number,
                    problem *trouble) {
    if (!value) {
        return true;
    }
    if (value->kind != NODE_TEXT) {
        return REFUSE(trouble, value->where, "%s must be a single number", what);
    }

    // strtod alone would take "nan", "inf" and hexadecimal too.
    const char *text = value->text;
    char *end;
    double parsed = strtod(text, &end);
    if (end == text || *end || text[strspn(text, "0123456789+-.eE")]) {
        return REFUSE(trouble, value->where, "%s must be a number, not '%.80s'; %s", what, text,
                      strchr(text, ',') ? "write decimals with a point, and no comma anywhere"
                                        : "write plain digits, in metres and seconds with no unit");
    }
    if (!within(parsed, range.least, range.most)) {
        return REFUSE(trouble, value->where, "%s must be from %.10g to %.10g, not %.80s", what,
                      range.least, range.most, text);
    }
    *number = parsed;
    return true;
}

bool am_read_whole(const node *value, const char *what, bounds range, double *number,
                   problem *trouble) {
    if (!value) {
        return true;
    }
    if (!am_read_number(value, what, range, number, trouble)) {
        return false;
    }
    // Where the point separates thousands, 1.000 is not one.
    const char *point = strchr(value->text, '.');
    bool ambiguous = point && strcmp(point, ".000") == 0;
    return (!ambiguous && *number == (double)round_down(*number)) ||
           REFUSE(trouble, value->where, "%s must be a whole number, not %.80s; write digits only",
                  what, value->text);
}

static bool check_length(const node *list, const char *form, size_t count, problem *trouble) {
    if (list->kind != NODE_LIST) {
        return REFUSE(trouble, list->where, "expected %s, with the brackets", form);
    }
    return list->count == count ||
           REFUSE(trouble, list->where, "expected %s, which is %zu numbers, but found %u; %s", form,
                  count, list->count,
                  list->count > count ? "remove the rest, and write decimals with a point"
                                      : "put commas between them");
}

bool am_read_numbers(const node *list, const char *form, double *numbers, size_t count,
                     problem *trouble) {
    if (!check_length(list, form, count, trouble)) {
        return false;
    }
    for (size_t i = 0; i < count; i++) {
        bounds range = {-MAX_COORDINATE, MAX_COORDINATE};
        if (!am_read_number(list->items[i], "a coordinate", range, &numbers[i], trouble)) {
            return false;
        }
    }
    return true;
}

bool am_read_point(const node *list, vec *point, problem *trouble) {
    double numbers[2] = {0};
    bool read = am_read_numbers(list, "[x, y]", numbers, 2, trouble);
    *point = (vec){numbers[0], numbers[1]};
    return read;
}

bool am_read_points(const node *list, heap *memory, const vec **points, problem *trouble) {
    vec *read = HEAP_NEW(memory, vec, list->count);
    if (!read) {
        return NO_MEMORY(trouble);
    }
    *points = read;
    for (size_t i = 0; i < list->count; i++) {
        if (!am_read_point(list->items[i], &read[i], trouble)) {
            return false;
        }
    }
    return true;
}

bool am_read_circle(const node *list, amble_circle_shape *circle, problem *trouble) {
    double numbers[3] = {0};
    if (!am_read_numbers(list, "[x, y, radius]", numbers, 3, trouble)) {
        return false;
    }
    circle->centre = (vec){numbers[0], numbers[1]};
    return am_read_number(list->items[2], "the radius", (bounds){0, AMBLE_MAP_REACH},
                          &circle->radius, trouble);
}

static bool read_uniform(const node *value, const char *what, bounds range, varying *number,
                         problem *trouble) {
    static const char *const KEYS[] = {"uniform"};
    const node *ends = am_node_find(value, "uniform");
    return am_read_keys(value, what, KEYS, COUNT_OF(KEYS), trouble) &&
           check_length(ends, "[least, most]", 2, trouble) &&
           am_read_number(ends->items[0], what, range, &number->least, trouble) &&
           am_read_number(ends->items[1], what, range, &number->most, trouble);
}

static bool read_bell(const node *value, const node *moments, const char *what, bounds range,
                      varying *number, problem *trouble) {
    bounds spread = {0, range.most};
    if (!check_length(moments, "[mean, standard deviation]", 2, trouble) ||
        !am_read_number(moments->items[0], what, range, &number->mean, trouble) ||
        !am_read_number(moments->items[1], "the deviation", spread, &number->deviation, trouble) ||
        !am_read_number(am_node_find(value, "min"), what, range, &number->least, trouble) ||
        !am_read_number(am_node_find(value, "max"), what, range, &number->most, trouble)) {
        return false;
    }
    return number->kind != VARYING_LOGNORMAL || number->mean >= 1e-9 ||
           REFUSE(trouble, moments->where,
                  "give the mean of the number itself, which is above 0, not of its logarithm");
}

bool am_read_varying(const node *value, const char *what, bounds range, varying *number,
                     problem *trouble) {
    static const char *const KEYS[] = {"uniform", "normal", "lognormal", "min", "max"};
    static const varying_kind KINDS[] = {VARYING_UNIFORM, VARYING_NORMAL, VARYING_LOGNORMAL};
    if (!value) {
        return true;
    }
    if (value->kind == NODE_LIST) {
        return REFUSE(trouble, value->where,
                      "%s must be a number; for a range, write {uniform: [a, b]}", what);
    }
    if (value->kind != NODE_MAPPING) {
        double constant = 0;
        bool read = am_read_number(value, what, range, &constant, trouble);
        *number = varying_constant(constant);
        return read;
    }

    size_t chosen;
    if (!am_read_keys(value, what, KEYS, COUNT_OF(KEYS), trouble) ||
        !am_read_choice(value, what, KEYS, COUNT_OF(KINDS), &chosen, trouble)) {
        return false;
    }
    *number = (varying){.kind = KINDS[chosen], .least = range.least, .most = range.most};
    bool read =
        number->kind == VARYING_UNIFORM
            ? read_uniform(value, what, range, number, trouble)
            : read_bell(value, am_node_find(value, KEYS[chosen]), what, range, number, trouble);
    return read &&
           (number->least <= number->most ||
            REFUSE(trouble, value->where, "the least %s, %g, is above the most, %g; swap them",
                   what, number->least, number->most));
}

bool am_parse_unsigned(const char *text, uint64_t *number) {
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return is_digits(text) && errno == 0;
}
