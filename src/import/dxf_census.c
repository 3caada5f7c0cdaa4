// Lists a drawing's entities by block, and adds up their vertices from the model down.

#include "import/dxf_census.h"

#include "base/maths.h"
#include "io/names.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
    MAX_ENTITIES = 1000000,
    MAX_EXPLODED_VERTICES = 3000000,
    VERTICES_PER_ENTITY = 8, // what one counts for, besides its own
};

// A drawing is pairs of lines: one of these codes, and a value.
enum {
    CODE_TYPE = 0,
    CODE_NAME = 2,
    CODE_LAYER = 8,
    CODE_X = 10,
    CODE_COLUMNS = 70, // of an INSERT
    CODE_ROWS = 71,
};

typedef struct entity {
    const char *type, *name, *layer;
    double vertices, copies;
    double contents; // of a BLOCK, exploded; zero until they are counted
    int32_t line;
} entity;

typedef struct census {
    heap *memory;
    const char *path;
    ARRAY(entity) all; // with the marks that begin and end sections and blocks
    name_table block_names;
    ARRAY(size_t) blocks; // where each is in `all`
    omission_list *omitted;
    problem *trouble;
} census;

static bool is_a(const entity *one, const char *type) {
    return strcasecmp(one->type, type) == 0;
}

static bool gdal_knows(const entity *one) {
    static const char *const TYPES[] = {
        "LINE",   "LWPOLYLINE", "POLYLINE", "VERTEX",  "SEQEND",      "CIRCLE",
        "ARC",    "ELLIPSE",    "SPLINE",   "HATCH",   "SOLID",       "TRACE",
        "3DFACE", "MLINE",      "POINT",    "TEXT",    "MTEXT",       "ATTDEF",
        "ATTRIB", "DIMENSION",  "LEADER",   "MLEADER", "MULTILEADER", "VIEWPORT"};
    bool known = false;
    for (size_t i = 0; i < COUNT_OF(TYPES) && !known; i++) {
        known = is_a(one, TYPES[i]);
    }
    return known;
}

// Ends the line with a zero, and moves on to the next.
static const char *take_line(char **text) {
    char *line = *text;
    char *end = line + strcspn(line, "\r\n");
    *text = end + (*end != '\0') + (end[0] == '\r' && end[1] == '\n');
    *end = '\0';
    return line;
}

static void note_value(entity *one, long code, const char *value) {
    if (code == CODE_NAME && !one->name[0]) {
        one->name = value;
    } else if (code == CODE_LAYER) {
        one->layer = value;
    } else if (code == CODE_X) {
        one->vertices++;
    } else if ((code == CODE_COLUMNS || code == CODE_ROWS) && is_a(one, "INSERT")) {
        one->copies *= most((double)strtol(value, NULL, 10), 1);
    }
}

static bool list_entities(census *count, char *text) {
    for (int32_t line = 1; *text; line += 2) {
        long code = strtol(take_line(&text), NULL, 10);
        const char *value = take_line(&text);
        if (code != CODE_TYPE && count->all.count > 0) {
            note_value(&count->all.items[count->all.count - 1], code, value);
            continue;
        }
        entity one = {.type = value, .name = "", .layer = "0", .copies = 1, .line = line};
        if (count->all.count == MAX_ENTITIES) {
            return REFUSE(count->trouble, ((source){count->path, line, 1}),
                          "this drawing has more than the limit of %d entities", MAX_ENTITIES);
        }
        if (!ARRAY_PUSH(count->memory, count->all, one)) {
            return NO_MEMORY(count->trouble);
        }
    }
    return true;
}

static bool list_blocks(census *count) {
    for (size_t i = 0; i < count->all.count; i++) {
        const entity *one = &count->all.items[i];
        size_t earlier;
        if (is_a(one, "BLOCK") && !am_names_find(&count->block_names, one->name, &earlier) &&
            !(am_names_add(count->memory, &count->block_names, one->name) &&
              ARRAY_PUSH(count->memory, count->blocks, i))) {
            return NO_MEMORY(count->trouble);
        }
    }
    return true;
}

static bool omit(census *count, omission missed) {
    return ARRAY_PUSH(count->memory, *count->omitted, missed) || NO_MEMORY(count->trouble);
}

static bool count_contents(census *count, size_t head, const char *layer, int depth);

// What is on the layer 0 of a block takes the layer that the block is put on.
static bool count_entity(census *count, const entity *one, const char *layer, int depth,
                         double *vertices) {
    layer = strcmp(one->layer, "0") == 0 ? layer : one->layer;
    double contents = 0;
    size_t number;
    if ((is_a(one, "INSERT") || is_a(one, "DIMENSION")) &&
        am_names_find(&count->block_names, one->name, &number)) {
        size_t head = count->blocks.items[number];
        if (count->all.items[head].contents == 0 &&
            !count_contents(count, head, layer, depth + 1)) {
            return false;
        }
        contents = count->all.items[head].contents;
    }
    *vertices += one->copies * (one->vertices + contents) +
                 (is_a(one, "VERTEX") ? 0 : one->copies * VERTICES_PER_ENTITY);

    if (is_a(one, "INSERT")) {
        return contents > 0 || omit(count, (omission){layer, one->type, one->name});
    }
    return gdal_knows(one) || omit(count, (omission){layer, one->type, NULL});
}

static bool ends_contents(const entity *one) {
    return is_a(one, "ENDBLK") || is_a(one, "ENDSEC") || is_a(one, "BLOCK") || is_a(one, "SECTION");
}

// Of the block or section that begins at `head`.
static bool count_contents(census *count, size_t head, const char *layer, int depth) {
    source where = {count->path, count->all.items[head].line, 1};
    if (depth > MAX_DEPTH) {
        return REFUSE(count->trouble, where,
                      "the block '%.80s' holds itself, or lies deeper than the limit of %d levels",
                      count->all.items[head].name, MAX_DEPTH);
    }
    double vertices = 0;
    for (size_t i = head + 1; i < count->all.count && !ends_contents(&count->all.items[i]); i++) {
        if (!count_entity(count, &count->all.items[i], layer, depth, &vertices)) {
            return false;
        }
    }
    count->all.items[head].contents = vertices;
    return vertices <= MAX_EXPLODED_VERTICES ||
           REFUSE(count->trouble, where,
                  "with its blocks exploded, this drawing has more than the limit of %d vertices, "
                  "an entity counting as %d more; save only the layers that matter",
                  MAX_EXPLODED_VERTICES, VERTICES_PER_ENTITY);
}

bool am_dxf_census(heap *memory, const text_file *file, omission_list *omitted, problem *trouble) {
    census count = {.memory = memory, .path = file->path, .omitted = omitted, .trouble = trouble};
    char *text = HEAP_NEW(memory, char, file->size + 1);
    bool counted = (text || NO_MEMORY(trouble)) &&
                   list_entities(&count, memcpy(text, file->bytes, file->size)) &&
                   list_blocks(&count);
    bool has_entities = false;
    for (size_t i = 0; counted && i < count.all.count; i++) {
        const entity *one = &count.all.items[i];
        if (is_a(one, "SECTION") && strcasecmp(one->name, "ENTITIES") == 0) {
            counted = count_contents(&count, i, "0", 0);
            has_entities = true;
        }
    }
    return counted &&
           (has_entities || REFUSE(trouble, ((source){file->path, 1, 1}),
                                   "this drawing has no section ENTITIES, or an editor has added "
                                   "blank lines or spaces; save it again as DXF"));
}
