// Reads texts and properties such as "number=20", and finds the start areas that each is for.

#include "import/parameters.h"

#include "import/starter.h"

#include <stdlib.h>
#include <string.h>

enum {
    LINE_SIZE = 80, // bytes
    ORIGIN_SIZE = LINE_SIZE + 80
};

static const struct {
    const char *key;
    double least, most;
} KNOWN[PARAMETER_COUNT] = {
    [PARAMETER_NUMBER] = {"number", 1, AMBLE_MAX_AGENTS},
    [PARAMETER_RADIUS] = {"radius", AMBLE_MIN_RADIUS, AMBLE_MAX_RADIUS},
    [PARAMETER_SPEED] = {"speed", 0.01, AMBLE_MAX_SPEED},
};

typedef struct statement {
    double value;
    char origin[ORIGIN_SIZE]; // as in "the text 'number=20' at (1.000, 2.000)"; empty if unsaid
} statement;

// What is said of one start area, or of all.
typedef struct statements {
    statement of[PARAMETER_COUNT];
    bool is_for_all;
} statements;

static bool is_said(const statement *one) {
    return one->origin[0] != '\0';
}

// PARAMETER_COUNT if there is none.
static parameter parameter_named(const char *key) {
    parameter which = 0;
    while (which < PARAMETER_COUNT && strcasecmp(key, KNOWN[which].key) != 0) {
        which++;
    }
    return which;
}

static bool read_value(const layout *site, parameter which, const char *digits, statement *said,
                       problem *trouble) {
    char *end;
    said->value = strtod(digits, &end);
    bool is_whole = which != PARAMETER_NUMBER || !strchr(digits, '.');
    return (!end[strspn(end, " ")] && is_whole &&
            within(said->value, KNOWN[which].least, KNOWN[which].most)) ||
           REFUSE(trouble, site->where,
                  "in %s, %s must be from %g to %.0f, in plain digits with no unit", said->origin,
                  KNOWN[which].key, KNOWN[which].least, KNOWN[which].most);
}

static bool add_statement(const layout *site, statements *known, parameter which,
                          const statement *said, problem *trouble) {
    statement *earlier = &known->of[which];
    if (is_said(earlier) && earlier->value != said->value) {
        return REFUSE(trouble, site->where, "%s and %s %s; remove or move one", earlier->origin,
                      said->origin,
                      known->is_for_all ? "lie in no start area, so both are for all"
                                        : "are for the same start area");
    }
    *earlier = *said;
    return true;
}

static bool read_line(layout *site, const char *line, vec at, statements *known, problem *trouble) {
    char key[LINE_SIZE] = "";
    char digits[LINE_SIZE] = "";
    if (!line[strspn(line, " \t")]) {
        return true;
    }
    sscanf(line, " %79[^= ] = %79[^\n]", key, digits);
    parameter which = parameter_named(key);
    if (which == PARAMETER_COUNT) {
        return am_layout_warn(
            site, trouble, "parameters: left out '%s', which is not number, radius or speed", line);
    }
    statement said;
    snprintf(said.origin, sizeof said.origin, "the text '%s' at (%.3f, %.3f)", line, at.x, at.y);
    return read_value(site, which, digits, &said, trouble) &&
           add_statement(site, known, which, &said, trouble);
}

static bool read_text(layout *site, const char *text, vec at, statements *known, problem *trouble) {
    for (size_t length; *text; text += length + (text[length] != '\0')) {
        char line[LINE_SIZE];
        length = strcspn(text, "\r\n;");
        snprintf(line, sizeof line, "%.*s", (int)length, text);
        if (!read_line(site, line, at, known, trouble)) {
            return false;
        }
    }
    return true;
}

// `known` has an item for each start area, and then one for all.
static bool read_texts(layout *site, const shape_list *left_out, statements *known,
                       problem *trouble) {
    const feature_list *texts = &site->drawn[ROLE_PARAMETERS];
    bool read = true;
    for (size_t i = 0; read && i < texts->count; i++) {
        const char *text = texts->items[i].text;
        vec at = texts->items[i].rings.outline.points[0];
        statements *home = &known[am_area_at(&site->areas[ROLE_START], at)];
        read = home->is_for_all && am_area_at(left_out, at) < left_out->count
                   ? am_layout_warn(site, trouble,
                                    "parameters: left out the text at (%.3f, %.3f), along with "
                                    "its start area",
                                    at.x, at.y)
                   : read_text(site, text, at, home, trouble);
    }
    return read;
}

// The parts of a MultiPolygon share its number of people, in proportion to their areas.
static double share_of(const feature_list *starts, size_t start, double number) {
    double before = 0;
    double whole = 0;
    for (size_t i = 0; i < starts->count; i++) {
        if (starts->items[i].properties == starts->items[start].properties) {
            whole += am_dimensions_of(&starts->items[i], 1).area;
            before = i < start ? whole : before;
        }
    }
    double own = am_dimensions_of(&starts->items[start], 1).area;
    return whole > 0 ? round(number * (before + own) / whole) - round(number * before / whole)
                     : number;
}

static bool read_properties(layout *site, size_t start, statements *known, problem *trouble) {
    const feature_list *starts = &site->drawn[ROLE_START];
    property_list *properties = starts->items[start].properties;
    for (size_t i = 0; properties && i < properties->count; i++) {
        property *one = &properties->items[i];
        parameter which = parameter_named(one->key);
        if (which == PARAMETER_COUNT) {
            continue;
        }
        vec at = starts->items[start].rings.outline.points[0];
        statement said;
        snprintf(said.origin, sizeof said.origin, "the property '%s=%.40s' at (%.3f, %.3f)",
                 one->key, one->value, at.x, at.y);
        if (!read_value(site, which, one->value, &said, trouble)) {
            return false;
        }
        said.value = which == PARAMETER_NUMBER ? share_of(starts, start, said.value) : said.value;
        one->is_used = true;
        if (!add_statement(site, known, which, &said, trouble)) {
            return false;
        }
    }
    return true;
}

// A start area's own value comes before the one for all.
static bool settle(layout *site, const statements *known, parameter which, start_parameters *starts,
                   problem *trouble) {
    size_t count = site->areas[ROLE_START].count;
    const statement *shared = &known[count].of[which];
    bool is_shared_used = false;
    for (size_t i = 0; i < count; i++) {
        const statement *own = &known[i].of[which];
        starts[i].values[which] = is_said(own) ? own->value : is_said(shared) ? shared->value : NAN;
        is_shared_used |= !is_said(own);
    }
    return !is_said(shared) || is_shared_used ||
           am_layout_warn(site, trouble,
                          "parameters: left out %s, as it lies in no start area, and each has its "
                          "own %s",
                          shared->origin, KNOWN[which].key);
}

bool am_parameters_read(layout *site, const shape_list *left_out, start_parameters *starts,
                        problem *trouble) {
    size_t count = site->areas[ROLE_START].count;
    statements *known = HEAP_NEW(site->memory, statements, count + 1);
    if (!known) {
        return NO_MEMORY(trouble);
    }
    known[count].is_for_all = true;

    bool read = true;
    for (size_t i = 0; read && i < site->drawn[ROLE_START].count; i++) {
        read = read_properties(site, i, &known[i], trouble);
    }
    read = read && read_texts(site, left_out, known, trouble);
    for (parameter which = 0; read && which < PARAMETER_COUNT; which++) {
        read = settle(site, known, which, starts, trouble);
    }
    return read;
}
