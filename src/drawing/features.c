// Splits a text into its geometries, within limits, and hands each to the reader of its format.

#include "drawing/features.h"

#include "document/fields.h"

#include <string.h>
#include <strings.h>

static const char BYTE_ORDER_MARK[] = "\xef\xbb\xbf";

// A spreadsheet puts quotes round a cell that has commas, and GeoJSON sequences start each record
// with a separator.
static const char BETWEEN_GEOMETRIES[] = " \t\r\n,;\"\x1e";

static bool check_ring(const feature_set *set, amble_ring ring, problem *trouble) {
    for (size_t i = 0; i < ring.count; i++) {
        vec point = ring.points[i];
        if (!within(point.x, -MAX_FILE_COORDINATE, MAX_FILE_COORDINATE) ||
            !within(point.y, -MAX_FILE_COORDINATE, MAX_FILE_COORDINATE)) {
            return REFUSE(trouble, set->where, "the point (%g, %g) is beyond the limit of %g m",
                          point.x, point.y, MAX_COORDINATE);
        }
    }
    return true;
}

bool am_features_add(feature_set *set, feature added, problem *trouble) {
    for (size_t i = 0; i <= added.rings.hole_count; i++) {
        if (!check_ring(set, feature_ring(&added, i), trouble)) {
            return false;
        }
    }
    return ARRAY_PUSH(set->memory, set->all, added) || NO_MEMORY(trouble);
}

amble_shape am_feature_shape(const feature *one) {
    vec first = one->rings.outline.points[0];
    return one->kind == FEATURE_POINT
               ? amble_circle(first.x, first.y, 0)
               : (amble_shape){.kind = AMBLE_SHAPE_POLYGON, .polygon = one->rings};
}

static bool ends_with(const char *text, size_t length, const char *word) {
    return length >= strlen(word) &&
           strncasecmp(text + length - strlen(word), word, strlen(word)) == 0;
}

// Finds where the first geometry's brackets close, and adds to the count of values. The parsers
// would ignore what follows without a word, and have no limits of their own.
static bool measure_one(source where, const char *text, size_t *length, size_t *values,
                        problem *trouble) {
    int depth = 0;
    bool quoted = false;
    for (*length = 0; text[*length];) {
        char letter = text[(*length)++];
        if (quoted) {
            *length += letter == '\\' && text[*length];
            quoted = letter != '"';
        } else if (letter == '"') {
            quoted = true;
        } else if (strchr("([{,", letter) && ++*values > MAX_VALUES) {
            return REFUSE(trouble, where, "this geometry has more than the limit of %d values",
                          MAX_VALUES);
        } else if (strchr("([{", letter) && ++depth > MAX_DEPTH) {
            return REFUSE(trouble, where,
                          "this geometry is nested deeper than the limit of %d levels", MAX_DEPTH);
        } else if ((strchr(")]}", letter) && --depth <= 0) ||
                   (depth == 0 && ends_with(text, *length, " EMPTY"))) {
            break;
        }
    }
    return true;
}

static bool read_one(feature_set *set, const char *start, size_t length, problem *trouble) {
    char *text = HEAP_NEW(set->memory, char, length + 1);
    if (!text) {
        return NO_MEMORY(trouble);
    }
    memcpy(text, start, length);
    bool read = text[0] == '{' ? am_features_from_geojson(set, text, trouble)
                               : am_features_from_wkt(set, text, trouble);
    am_heap_release(set->memory, text);
    return read;
}

static bool go_through(feature_set *set, const char *text, bool reading, problem *trouble) {
    size_t values = 0;
    for (size_t length; *(text += strspn(text, BETWEEN_GEOMETRIES)); text += length) {
        if (!measure_one(set->where, text, &length, &values, trouble) ||
            (reading && !read_one(set, text, length, trouble))) {
            return false;
        }
    }
    return true;
}

const char *am_skip_byte_order_mark(const char *text) {
    size_t length = strlen(BYTE_ORDER_MARK);
    return strncmp(text, BYTE_ORDER_MARK, length) == 0 ? text + length : text;
}

// All of it is measured first, so that too much is refused at once.
bool am_features_read(feature_set *set, const char *text, problem *trouble) {
    text = am_skip_byte_order_mark(text);
    return go_through(set, text, false, trouble) && go_through(set, text, true, trouble) &&
           (set->all.count > 0 ||
            REFUSE(trouble, set->where, "this geometry is empty; give it a polygon or a point"));
}

bool am_is_dxf(const text_file *file) {
    const char *start = file->bytes + strspn(file->bytes, " \t\r\n\xef\xbb\xbf");
    return (start[0] == '0' || strncmp(start, "999", 3) == 0) && strstr(start, "SECTION");
}

bool am_features_read_file(feature_set *set, const text_file *file, problem *trouble) {
    set->where = (source){file->path, 1, 1};
    if (strncmp(file->bytes, "AC10", 4) == 0 || strncmp(file->bytes, "AutoCAD Binary", 14) == 0) {
        return REFUSE(trouble, set->where,
                      "this is DWG or binary DXF; save it as ASCII DXF, for `amble import`");
    }
    if (strlen(file->bytes) != file->size) {
        return REFUSE(trouble, set->where,
                      "this is UTF-16 or binary; save it as WKT or GeoJSON in UTF-8");
    }
    if (am_is_dxf(file)) {
        return REFUSE(trouble, set->where,
                      "this is DXF; make a scenario of it with `amble import`");
    }
    return am_features_read(set, file->bytes, trouble);
}

bool am_features_keep_text(feature_set *set, const char *text, const char **kept,
                           problem *trouble) {
    char *copy = text ? HEAP_NEW(set->memory, char, strlen(text) + 1) : NULL;
    *kept = copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
    return copy || !text || NO_MEMORY(trouble);
}

bool am_features_note_system(feature_set *set, const char *name, problem *trouble) {
    if (!set->system) {
        return am_features_keep_text(set, name, &set->system, trouble);
    }
    return strcasecmp(set->system, name) == 0 ||
           REFUSE(trouble, set->where,
                  "this names two coordinate systems, '%.80s' and '%.80s'; save it all in one",
                  set->system, name);
}
