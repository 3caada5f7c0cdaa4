// Builds a document from libyaml's events, within limits on depth, size and aliases.

#include "document/document.h"
#include "document/syntax_advice.h"
#include "document/yaml_tags.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>
#include <yaml.h>

// A node, and how large it would be with its aliases expanded.
typedef struct subtree {
    const node *top;
    size_t values;
    int height;
} subtree;

typedef struct anchor {
    const char *name;
    subtree value;
} anchor;

// A key and its value, on the way into a mapping.
typedef struct pair {
    const node *key, *value;
    size_t order;
    bool merged; // it came through `<<`, and gives way to an earlier key of its name
} pair;

typedef struct parser {
    document *tree;
    const text_file *file;
    bool has_lines;
    problem *trouble;

    yaml_parser_t yaml;
    yaml_event_t event;
    heap scratch;
    size_t values;
    ARRAY(anchor) anchors;
    ARRAY(const node *) open; // the items of the containers that have not ended yet
    ARRAY(pair) pairs;
} parser;

static source source_at(const parser *in, yaml_mark_t mark) {
    if (!in->has_lines) {
        return (source){.name = in->file->path};
    }
    return (source){in->file->path, (int32_t)mark.line + 1, (int32_t)mark.column + 1};
}

static bool refuse_syntax(parser *in) {
    const yaml_parser_t *yaml = &in->yaml;
    if (yaml->error == YAML_MEMORY_ERROR) {
        return NO_MEMORY(in->trouble);
    }
    if (yaml->error == YAML_READER_ERROR) {
        source where = in->has_lines ? am_text_file_locate(in->file, yaml->problem_offset)
                                     : source_at(in, yaml->mark);
        return REFUSE(in->trouble, where, "%s; save the file as plain text in UTF-8",
                      yaml->problem);
    }
    source where = source_at(in, yaml->problem_mark);
    const char *advice = am_syntax_advice(in->file->bytes, yaml->problem_mark.line, yaml->context);
    if (yaml->context && in->has_lines && yaml->context_mark.line != yaml->problem_mark.line) {
        return REFUSE(in->trouble, where, "%s %s from line %zu; %s", yaml->problem, yaml->context,
                      yaml->context_mark.line + 1, advice);
    }
    return REFUSE(in->trouble, where, "%s; %s", yaml->problem, advice);
}

static bool advance(parser *in) {
    yaml_event_delete(&in->event);
    return yaml_parser_parse(&in->yaml, &in->event) || refuse_syntax(in);
}

static bool count_values(parser *in, source where, size_t values) {
    in->values += values;
    return in->values <= MAX_VALUES ||
           REFUSE(in->trouble, where,
                  "the file has more than the limit of %d values, with its aliases expanded",
                  MAX_VALUES);
}

static bool check_depth(parser *in, source where, int depth) {
    return depth <= MAX_DEPTH ||
           REFUSE(in->trouble, where, "this is nested deeper than the limit of %d levels",
                  MAX_DEPTH);
}

static int by_order(const void *a, const void *b) {
    const pair *first = a;
    const pair *second = b;
    return (first->order > second->order) - (first->order < second->order);
}

static int by_key(const void *a, const void *b) {
    const pair *first = a;
    const pair *second = b;
    int names = strcmp(first->key->text, second->key->text);
    int merged = first->merged - second->merged;
    return names ? names : merged ? merged : by_order(a, b);
}

static bool add_pair(parser *in, const node *key, const node *value, bool merged) {
    if (key->kind == NODE_LIST || key->kind == NODE_MAPPING) {
        return REFUSE(in->trouble, key->where, "a key must be a word; look for doubled brackets");
    }
    pair entry = {key, value, in->pairs.count, merged};
    return ARRAY_PUSH(&in->scratch, in->pairs, entry) || NO_MEMORY(in->trouble);
}

static bool merge_pairs(parser *in, const node *from) {
    if (from->kind != NODE_LIST && from->kind != NODE_MAPPING) {
        return REFUSE(in->trouble, from->where, "`<<` merges a mapping, as in `<<: *defaults`");
    }
    for (size_t i = 0; i < from->count; i++) {
        if (from->kind == NODE_LIST ? !merge_pairs(in, from->items[i])
                                    : !add_pair(in, node_key(from, i), node_value(from, i), true)) {
            return false;
        }
    }
    return true;
}

static bool drop_repeated_pairs(parser *in) {
    pair *pairs = in->pairs.items;
    if (in->pairs.count < 2) {
        return true;
    }
    qsort(pairs, in->pairs.count, sizeof *pairs, by_key);

    size_t kept = 1;
    for (size_t i = 1; i < in->pairs.count; i++) {
        const node *key = pairs[i].key;
        if (strcmp(key->text, pairs[kept - 1].key->text) != 0) {
            pairs[kept++] = pairs[i];
        } else if (!pairs[i].merged) {
            return REFUSE(in->trouble, key->where, "the key '%.80s' is given twice; keep one",
                          key->text);
        }
    }
    in->pairs.count = kept;
    qsort(pairs, kept, sizeof *pairs, by_order);
    return true;
}

// Makes a mapping of the open items from `first` on.
static bool close_mapping(parser *in, source where, size_t first, const node **made) {
    in->pairs.count = 0;
    bool has_merged = false;
    for (size_t i = first; i + 1 < in->open.count; i += 2) {
        const node *key = in->open.items[i];
        const node *value = in->open.items[i + 1];
        bool merges = !key->is_quoted && strcmp(key->text, "<<") == 0;
        if (merges && has_merged) {
            return REFUSE(in->trouble, key->where,
                          "the key '<<' is given twice; write one, as in `<<: [*first, *second]`, "
                          "where the first wins");
        }
        has_merged |= merges;
        if (merges ? !merge_pairs(in, value) : !add_pair(in, key, value, false)) {
            return false;
        }
    }
    if (!drop_repeated_pairs(in)) {
        return false;
    }

    node *mapping = am_node_container(in->tree, where, NODE_MAPPING, in->pairs.count);
    if (!mapping) {
        return NO_MEMORY(in->trouble);
    }
    for (size_t i = 0; i < in->pairs.count; i++) {
        mapping->items[2 * i] = in->pairs.items[i].key;
        mapping->items[2 * i + 1] = in->pairs.items[i].value;
    }
    *made = mapping;
    return true;
}

static bool close_list(parser *in, source where, size_t first, const node **made) {
    node *list = am_node_container(in->tree, where, NODE_LIST, in->open.count - first);
    if (!list) {
        return NO_MEMORY(in->trouble);
    }
    for (size_t i = 0; i < list->count; i++) {
        list->items[i] = in->open.items[first + i];
    }
    *made = list;
    return true;
}

static bool parse_node(parser *in, int depth, subtree *result);

static bool parse_container(parser *in, source where, int depth, subtree *result) {
    bool is_list = in->event.type == YAML_SEQUENCE_START_EVENT;
    size_t first = in->open.count;
    if (!check_depth(in, where, depth + 1) || !count_values(in, where, 1) || !advance(in)) {
        return false;
    }

    result->height = 1;
    while (in->event.type != YAML_SEQUENCE_END_EVENT && in->event.type != YAML_MAPPING_END_EVENT) {
        subtree item = {0};
        if (!parse_node(in, depth + 1, &item) || !advance(in)) {
            return false;
        }
        // NOLINTNEXTLINE(bugprone-sizeof-expression): the items are pointers
        if (!ARRAY_PUSH(&in->scratch, in->open, item.top)) {
            return NO_MEMORY(in->trouble);
        }
        result->height = item.height < result->height ? result->height : item.height + 1;
    }

    bool closed = (is_list ? close_list : close_mapping)(in, where, first, &result->top);
    in->open.count = first;
    return closed;
}

static bool parse_scalar(parser *in, source where, subtree *result) {
    const char *text = (const char *)in->event.data.scalar.value;
    size_t length = in->event.data.scalar.length;
    if (strlen(text) != length) {
        return REFUSE(in->trouble, where, "this text holds a zero byte; remove it");
    }
    node *scalar = am_node_text(in->tree, where, text, length);
    if (!scalar) {
        return NO_MEMORY(in->trouble);
    }
    scalar->is_quoted = am_yaml_is_string(&in->event);
    if (!scalar->is_quoted &&
        (length == 0 || strcmp(text, "~") == 0 || strcasecmp(text, "null") == 0)) {
        scalar->kind = NODE_NULL;
    }
    result->top = scalar;
    return count_values(in, where, 1 + length / BYTES_PER_VALUE);
}

static bool parse_alias(parser *in, source where, int depth, subtree *result) {
    const char *name = (const char *)in->event.data.alias.anchor;
    for (size_t i = in->anchors.count; i-- > 0;) {
        if (strcmp(in->anchors.items[i].name, name) == 0) {
            *result = in->anchors.items[i].value;
            return check_depth(in, where, depth + result->height) &&
                   count_values(in, where, result->values);
        }
    }
    return REFUSE(in->trouble, where, "no value before this one is marked &%.80s", name);
}

static const char *anchor_of(const yaml_event_t *event) {
    switch (event->type) {
    case YAML_SCALAR_EVENT:
        return (const char *)event->data.scalar.anchor;
    case YAML_SEQUENCE_START_EVENT:
        return (const char *)event->data.sequence_start.anchor;
    default:
        return (const char *)event->data.mapping_start.anchor;
    }
}

// Reads from the present event to the last one of its node.
static bool parse_node(parser *in, int depth, subtree *result) {
    source where = source_at(in, in->event.start_mark);
    if (in->event.type == YAML_ALIAS_EVENT) {
        return parse_alias(in, where, depth, result);
    }

    if (!am_yaml_check_tag(&in->event, where, in->trouble)) {
        return false;
    }

    const char *marked = anchor_of(&in->event);
    const node *name = marked ? am_node_text(in->tree, where, marked, strlen(marked)) : NULL;
    if (marked && !name) {
        return NO_MEMORY(in->trouble);
    }

    size_t values_before = in->values;
    if (in->event.type == YAML_SCALAR_EVENT ? !parse_scalar(in, where, result)
                                            : !parse_container(in, where, depth, result)) {
        return false;
    }
    result->values = in->values - values_before;

    if (name && in->anchors.count == MAX_ANCHORS) {
        return REFUSE(in->trouble, where, "the file has more than the limit of %d anchors",
                      MAX_ANCHORS);
    }
    return !name || ARRAY_PUSH(&in->scratch, in->anchors, (anchor){name->text, *result}) ||
           NO_MEMORY(in->trouble);
}

// Empty documents, as a stray `---` makes, do not count.
static bool parse_stream(parser *in, const node **root) {
    *root = am_node_container(in->tree, source_at(in, (yaml_mark_t){0}), NODE_NULL, 0);
    if (!*root) {
        return NO_MEMORY(in->trouble);
    }
    while (in->event.type != YAML_STREAM_END_EVENT) {
        bool opens_document = in->event.type == YAML_DOCUMENT_START_EVENT;
        subtree whole = {0};
        if (!advance(in) || (opens_document && !parse_node(in, 0, &whole))) {
            return false;
        }
        if (whole.top && whole.top->kind != NODE_NULL) {
            if ((*root)->kind != NODE_NULL) {
                return REFUSE(in->trouble, whole.top->where,
                              "a second document starts here; remove the `---` before it");
            }
            *root = whole.top;
        }
    }
    return true;
}

bool am_document_parse(document *tree, const text_file *file, bool has_lines, const node **root,
                       problem *trouble) {
    parser in = {
        .tree = tree,
        .file = file,
        .has_lines = has_lines,
        .trouble = trouble,
        .scratch = am_heap_create((amble_allocator){0}),
    };
    if (!yaml_parser_initialize(&in.yaml)) {
        return NO_MEMORY(trouble);
    }
    yaml_parser_set_input_string(&in.yaml, (const unsigned char *)file->bytes, file->size);

    bool parsed = parse_stream(&in, root);

    yaml_event_delete(&in.event);
    yaml_parser_delete(&in.yaml);
    am_heap_destroy(&in.scratch);
    return parsed;
}
